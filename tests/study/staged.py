"""A game whose first vote goes as a test says."""

from dataclasses import replace

from shroomkit.core.bots import play_out
from shroomkit.shroomopoly.cards.policies import Policy
from tests.study.players import Plain, short

EFFECT = "druid income +20; druid attack +9; largest income +1; largest attack -1; others income -6"


def staged(bought=2, ballots=(True, False, False), card="Landgrab", finish=True, **rules):
    """Two Peasants, one policy that all but wins for the Druid, and 10 markers to spend at 5 a vote."""
    scenario = short(**rules)
    decks = replace(scenario.decks, policies=(Policy(card, Policy.read_effects(EFFECT)),))
    game = scenario.changed(decks=decks).new_game(1)
    if not game.rules.ban:
        game.play(f"buy {bought}")
    for seat, ballot in enumerate(ballots):
        game.play("vote for" if ballot else "vote against", seat)
    if finish:
        play_out(game, [Plain()] * 3)
    return game
