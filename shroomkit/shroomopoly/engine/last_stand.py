"""The last stand: at the round's end, rescue cards can put a player with no tile back on the board."""

from shroomkit.core.moves import Move
from shroomkit.shroomopoly.engine import hands
from shroomkit.shroomopoly.engine.events import Rescued
from shroomkit.shroomopoly.engine.set_up import place_on
from shroomkit.shroomopoly.engine.state import Phase, State
from shroomkit.shroomopoly.engine.turns import END


def begin(state: State, seat: int) -> None:
    state.phase = Phase.LAST_STAND
    if _options(state, seat):
        state.waiting = (seat,)


def moves(state: State, seat: int) -> tuple[Move, ...]:
    return (*_options(state, seat), END)


def play(state: State, seat: int, move: Move) -> None:
    if move.verb == "play":
        card = hands.play(state, seat, move)
        state.to_place = min(state.to_place + card.rescue, state.pools[seat])
    elif move.verb == "place":
        state.to_place -= 1
        state.pools[seat] -= 1
        state.put(seat, move.args[0])
        state.routed = tuple(other for other in state.routed if other != seat)
        state.events.append(Rescued(seat, move.args[0]))
    if move == END or not _options(state, seat):
        hands.discard_spent(state)
        state.to_place, state.waiting = 0, ()


def _options(state: State, seat: int) -> list[Move]:
    empty = state.empty_tiles()
    if not empty:
        return []
    cards = state.cards[seat]
    rescues = [move for move in hands.moves(state, seat) if cards[move.args[0]].rescue]
    return [place_on(tile) for tile in empty if state.to_place] + rescues
