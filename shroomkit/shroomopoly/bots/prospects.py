"""A rough guess at the Druid's chance, just after a vote. It lets the search stop an imagined game early."""

from math import exp, log1p
from typing import NamedTuple

from shroomkit.shroomopoly.bots.forecast import AVERAGE_ROLL, odds
from shroomkit.shroomopoly.game import Game
from shroomkit.shroomopoly.pieces import DRUID

VOTES_WORTH_HAVING = 6


class Signs(NamedTuple):
    """What tells most about who will win."""

    constant: float
    druid_tiles: float
    smallest_peasant: float
    edge: float
    """Tiles a round that the Druid wins, less those lost, under the policy in force."""
    druid_blow: float
    """Tiles that the Druid's pool would win now."""
    peasant_pools: float
    killing_blow: float
    """The chance of finishing a Peasant this turn, on a board with no room for a rescue."""
    votes_in_hand: float
    cheapness: float
    loyalty: float
    """The share of the Peasants who refuse bribes."""
    cheapness_if_loyal: float


WEIGHTS = Signs(
    constant=-1.722,
    druid_tiles=0.055,
    smallest_peasant=-0.619,
    edge=0.182,
    druid_blow=0.042,
    peasant_pools=-0.009,
    killing_blow=2.798,
    votes_in_hand=0.232,
    cheapness=5.867,
    loyalty=0.083,
    cheapness_if_loyal=-4.334,
)
"""A logistic regression on simple bots' games, from ``python -m tools.prospects``."""


def druid_chance(game: Game, loyalty: float) -> float:
    score = sum(weight * sign for weight, sign in zip(WEIGHTS, signs(game, loyalty), strict=True))
    return 1 / (1 + exp(-max(-30, min(score, 30))))


def signs(game: Game, loyalty: float) -> Signs:
    """Only for imagined games, since it looks at every hand."""
    table = game.view(DRUID)
    rules, tiles, seats = table.rules, table.tiles, range(game.scenario.seats)
    terms = [table.terms(seat) for seat in seats]
    pools = [view.pool + sum(card.gain for card in view.hand) for view in map(game.view, seats)]
    incomes = [
        max(0, AVERAGE_ROLL + terms[seat].extra_income(tiles[seat])) + game.scenario.decks.card_income(seat)
        for seat in seats
    ]
    druid, peasants = terms[DRUID], seats[1:]
    attack = {seat: odds(druid, terms[seat], rules.ties) for seat in peasants}
    won = incomes[DRUID] * sum(attack.values()) / len(peasants)
    lost = sum(incomes[seat] * odds(terms[seat], druid, rules.ties) for seat in peasants)
    markers, cost = pools[DRUID] + incomes[DRUID], 1 + druid.toll
    kills = [(attack[seat] * cost) ** tiles[seat] for seat in peasants if tiles[seat] * cost <= markers]
    for_sale = rules.votes_for(2 * table.vote_price, table.vote_price) == 2
    cheapness = 1 / table.vote_price if for_sale else 0
    return Signs(
        constant=1,
        druid_tiles=tiles[DRUID],
        smallest_peasant=log1p(min(tiles[1:])),
        edge=won - lost,
        druid_blow=markers * max(attack.values()),
        peasant_pools=sum(pools[1:]),
        killing_blow=0 if table.empty_tiles else max(kills, default=0),
        votes_in_hand=min(VOTES_WORTH_HAVING, pools[DRUID] * cheapness),
        cheapness=cheapness,
        loyalty=loyalty,
        cheapness_if_loyal=cheapness * loyalty,
    )
