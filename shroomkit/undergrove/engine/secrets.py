"""What a seat may not know, and how to guess it afresh."""

from bisect import insort

from shroomkit.undergrove.engine.bonus import KeepBonusTile
from shroomkit.undergrove.engine.state import BonusPile, State
from shroomkit.undergrove.engine.turns import carry_on


def redeal(state: State, seat: int | None) -> None:
    """Shuffle all that `seat` has not seen: other hands, the deck and face-down bonus tiles."""
    others = [other for other in range(len(state.players)) if other != seat]
    state.deck = sorted([*state.deck, *(name for other in others for name in state.hands[other])])
    for other in others:
        state.hands[other] = tuple(state.chance.draw(state.deck, "mushrooms") for _ in state.hands[other])
    _redeal_bonus_tiles(state, seat)
    carry_on(state)


def _redeal_bonus_tiles(state: State, seat: int | None) -> None:
    unseen, draw = list(state.scenario.bonus_bag), state.chance.draw
    hidden: dict[int, list[tuple[int, list[str]]]] = {}
    for stone, pile in state.bonus_piles.items():
        first_seen, known = _first_seen(state, seat, stone), _known_places(state, seat, stone)
        glimpsed: list[str] = []
        hidden[stone] = []
        for place, name in enumerate(pile.tiles):
            if place in known:
                unseen.remove(name)
            elif place >= first_seen:
                unseen.remove(name)
                insort(glimpsed, name)
                hidden[stone].append((place, glimpsed))
            else:
                hidden[stone].append((place, unseen))
    for stone, pile in state.bonus_piles.items():
        tiles = list(pile.tiles)
        for place, could_be in hidden[stone]:
            tiles[place] = draw(could_be, "bonus tiles")
        state.bonus_piles[stone] = BonusPile(tuple(tiles), pile.visitors)


def _first_seen(state: State, seat: int | None, stone: int) -> int:
    """A seat that looked at a pile saw its tiles from this place on, but not who took which later."""
    pile = state.bonus_piles[stone]
    if seat in pile.visitors:
        return pile.visitors.index(seat)
    if seat == state.seat and KeepBonusTile(stone) in state.todo:
        return len(pile.visitors)
    return len(pile.tiles)


def _known_places(state: State, seat: int | None, stone: int) -> list[int]:
    """The seat's own tile, and tiles that were spent or turned up for scoring."""
    return [
        place
        for place, visitor in enumerate(state.bonus_piles[stone].visitors)
        if visitor == seat or stone not in state.bonus_held[visitor] or not state.todo
    ]
