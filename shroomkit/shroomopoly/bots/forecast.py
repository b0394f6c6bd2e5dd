"""What a policy is worth to each player, and so how a vote is likely to go."""

from collections.abc import Sequence
from functools import lru_cache

from shroomkit.shroomopoly.cards.policies import Bill, Terms
from shroomkit.shroomopoly.engine.attacks import chance_to_win
from shroomkit.shroomopoly.engine.state import NO_TERMS
from shroomkit.shroomopoly.engine.voting import tally
from shroomkit.shroomopoly.pieces import DRUID
from shroomkit.shroomopoly.view import View

BySeat = tuple[Terms, ...]

AVERAGE_ROLL = 3.5

MARKERS_PER_TILE = 3.5
"""The most that a bot pays, once, for a policy that brings it one more tile a round."""


def odds(attacker: Terms, defender: Terms, ties: str) -> float:
    """The tiles that a marker wins, on average."""
    return chance_to_win(attacker.attack - defender.defence, ties) / (1 + attacker.toll)


def income(terms: Terms, tiles: int, from_cards: float) -> float:
    """The markers that a turn brings, on average."""
    return max(0, AVERAGE_ROLL + terms.extra_income(tiles)) + from_cards


def gains(view: View) -> list[float]:
    """The tiles a round that each seat stands to gain if the proposal passes."""
    return list(_gains(view, view.policy, view.proposal, view.tiles))


def ballots(gain: Sequence[float], loyal: Sequence[bool]) -> list[bool]:
    """A loyal Peasant votes for whatever hurts the Druid. Everyone else votes for their own gain."""
    return [gain[DRUID] < 0 if for_side else mine > 0 for mine, for_side in zip(gain, loyal, strict=True)]


def everyone(view: View, *, loyal: bool) -> list[bool]:
    """A table at which every Peasant is loyal, or none is."""
    return [False] + [loyal] * view.scenario.peasants


def loyalties(view: View) -> list[bool]:
    """Who voted for the side, the last time that it and their own gain pulled different ways."""
    nobody, everybody = everyone(view, loyal=False), everyone(view, loyal=True)
    loyal, policy = nobody, None
    for vote in view.votes:
        gain = _gains(view, policy, vote.bill, view.control[vote.round - 1])
        own, side = ballots(gain, nobody), ballots(gain, everybody)
        if vote.ballots:
            loyal = [
                was if own[seat] == side[seat] else vote.ballots[seat] == side[seat]
                for seat, was in enumerate(loyal)
            ]
        elif own != side:  # A secret ballot shows only totals, so the table is judged as a whole.
            selfish_ayes, _ = tally(view.rules, own, vote.bought, vote.fund_votes)
            loyal = everyone(view, loyal=vote.ayes != selfish_ayes)
        if vote.passed:
            policy = vote.bill
    return loyal


def druid_prevails(view: View, cast: Sequence[bool], bought: int, fund_votes: int = 0) -> bool:
    return view.rules.passes(*tally(view.rules, cast, bought, fund_votes)) == cast[DRUID]


def deciding_votes(view: View, cast: Sequence[bool], markers: float, fund_votes: int = 0) -> int | None:
    """The fewest votes that get the Druid's way, or None if that many markers cannot buy them."""
    most = view.rules.votes_for(int(markers), view.vote_price)
    return next((votes for votes in range(most + 1) if druid_prevails(view, cast, votes, fund_votes)), None)


def opponents(cast: Sequence[bool]) -> list[int]:
    """The Peasants who vote the other way from the Druid."""
    return [seat for seat, ballot in enumerate(cast) if ballot != cast[DRUID]]


def _gains(view: View, policy: Bill | None, proposal: Bill | None, tiles: tuple[int, ...]) -> Sequence[float]:
    decks = view.scenario.decks
    card_incomes = decks.card_income(DRUID), decks.card_income(DRUID + 1)
    old, new = policy.terms if policy else None, proposal.terms if proposal else None
    return _change(old, new, tiles, card_incomes, view.rules.ties)


@lru_cache(maxsize=1024)  # Every seat asks the same question, and the Druid asks again in later rounds.
def _change(
    old: BySeat | None,
    new: BySeat | None,
    tiles: tuple[int, ...],
    card_incomes: tuple[float, float],
    ties: str,
) -> tuple[float, ...]:
    before, after = _outlook(old, tiles, card_incomes, ties), _outlook(new, tiles, card_incomes, ties)
    # Rounded, or a float's last digit would decide the vote of a player who gains nothing.
    return tuple([round(then - now, 6) for now, then in zip(before, after, strict=True)])


def _outlook(
    terms: BySeat | None, tiles: Sequence[int], card_incomes: tuple[float, float], ties: str
) -> tuple[float, ...]:
    terms = terms or (NO_TERMS,) * len(tiles)
    markers = [income(mine, tiles[seat], card_incomes[seat != DRUID]) for seat, mine in enumerate(terms)]
    return _tiles_a_round(terms, tuple(markers), ties)


@lru_cache(maxsize=4096)
def _tiles_a_round(terms: BySeat, markers: tuple[float, ...], ties: str) -> tuple[float, ...]:
    """Tiles won less tiles lost, if each Peasant attacks the Druid and the Druid attacks them all alike."""
    share = markers[DRUID] / (len(terms) - 1)
    peasants = [
        spent * odds(mine, terms[DRUID], ties) - share * odds(terms[DRUID], mine, ties)
        for mine, spent in zip(terms[1:], markers[1:], strict=True)
    ]
    return -sum(peasants), *peasants
