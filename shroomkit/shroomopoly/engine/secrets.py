"""What a seat may not know, and how to guess it afresh."""

from shroomkit.shroomopoly.cards.decks import deck_of
from shroomkit.shroomopoly.engine import voting
from shroomkit.shroomopoly.engine.events import Vote
from shroomkit.shroomopoly.engine.state import Phase, State
from shroomkit.shroomopoly.pieces import DRUID


def purchase_hidden(state: State, seat: int | None) -> bool:
    """Without disclosure, the purchase and so the Druid's pool and supply are secret until the count."""
    return seat != DRUID and not state.rules.disclosure and state.proposal is not None


def as_announced(state: State, vote: Vote) -> Vote:
    """A secret ballot also hides whether money swung it, as that would show how the Druid voted."""
    return vote._replace(ballots=None, swung=None) if state.rules.secret_ballot else vote


def announced_votes(state: State) -> tuple[Vote, ...]:
    return tuple([as_announced(state, vote) for vote in state.votes])


def redeal(state: State, seat: int | None) -> None:
    _redeal_hands(state, seat)
    state.votes = announced_votes(state)
    if purchase_hidden(state, seat) and state.phase is not Phase.BUYING:
        pool = state.pools[DRUID] + state.bought * state.vote_price()
        state.bought = state.chance.draw(list(range(voting.affordable(state, pool) + 1)), "guesses")
        state.pools[DRUID] = pool - state.bought * state.vote_price()
    # Others' unseen pledges and ballots are not guessed: those seats decide again.
    if state.phase is Phase.FUND:
        state.waiting = _ask_again(state, set(state.pledges) - {seat})
        state.pledges = {who: markers for who, markers in state.pledges.items() if who == seat}
    elif state.phase is Phase.BALLOT:
        state.waiting = _ask_again(state, set(state.ballots) - {seat})
        state.ballots = {who: ballot for who, ballot in state.ballots.items() if who == seat}


def _ask_again(state: State, seats: set[int]) -> tuple[int, ...]:
    return tuple(seat for seat in state.order if seat in seats or seat in state.waiting)


def _redeal_hands(state: State, seat: int | None) -> None:
    others = [other for other in state.seats if other != seat]
    for other in others:
        state.piles[deck_of(other)] += state.hands[other]
    for pile in state.piles.values():
        pile.sort()
    for other in others:
        pile = state.piles[deck_of(other)]
        state.hands[other] = [state.chance.draw(pile, "guesses") for _ in state.hands[other]]
