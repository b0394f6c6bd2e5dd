"""Setting up: the starting markers, the order of play, the hands and the Druid's pool."""

from shroomkit.core.moves import Move, moves_of
from shroomkit.shroomopoly.cards.decks import deck_of
from shroomkit.shroomopoly.engine.events import Placed, RolledForFirst
from shroomkit.shroomopoly.engine.state import State
from shroomkit.shroomopoly.pieces import DRUID, DRUID_POOL, DRUID_TILES, HAND

place_on = moves_of("place")


def lay_out(state: State) -> None:
    layout = state.scenario.layout
    if layout is None:
        state.waiting = (DRUID,)
        return
    for tile in layout.druid:
        _place(state, DRUID, tile)
    for seat, tile in enumerate(layout.peasants, 1):
        _place(state, seat, tile)


def moves(state: State, seat: int) -> tuple[Move, ...]:
    return tuple(map(place_on, state.empty_tiles()))


def play(state: State, seat: int, move: Move) -> None:
    _place(state, seat, move.args[0])
    if seat != DRUID or state.tiles[DRUID] == DRUID_TILES:
        state.waiting = tuple(state.seats[seat + 1 : seat + 2])


def deal(state: State) -> None:
    first = _roll_for_first(state)
    state.order = (*state.seats[first:], *state.seats[:first])
    for seat in state.order:
        for _ in range(HAND):
            if card := state.draw(deck_of(seat)):
                state.hands[seat].append(card)
    state.add_to_pool(DRUID, DRUID_POOL)
    state.control = (tuple(state.tiles),)


def _place(state: State, seat: int, tile: str) -> None:
    state.put(seat, tile)
    state.events.append(Placed(seat, tile))


def _roll_for_first(state: State) -> int:
    rolling = list(state.seats)
    while len(rolling) > 1:
        rolls = {seat: state.chance.roll() for seat in rolling}
        state.events.append(RolledForFirst(rolls))
        rolling = [seat for seat, roll in rolls.items() if roll == max(rolls.values())]
    return rolling[0]
