"""Setting the table, and dealing its secrets afresh for a bot that wants to look ahead."""

from bisect import insort
from dataclasses import dataclass

from shroomkit.core.chance import Chance
from shroomkit.undergrove.bonus import KeepBonusTile
from shroomkit.undergrove.forest import Forest, Layout
from shroomkit.undergrove.goals import Goal
from shroomkit.undergrove.grid import CENTRE, STARTS, beside, touching
from shroomkit.undergrove.growing import PlantSeedling
from shroomkit.undergrove.pieces import CARBON, CUBES
from shroomkit.undergrove.player import Player
from shroomkit.undergrove.scenario import GOALS_DEALT, Scenario
from shroomkit.undergrove.state import BonusPile, Chore, State, Turn
from shroomkit.undergrove.turns import NextRound, carry_on, draw_up


def set_up(scenario: Scenario, chance: Chance) -> State:
    seats, rules = range(scenario.players), scenario.rules
    first = chance.draw(list(seats), "first player")
    starters = Layout({STARTS[tile.start]: tile for tile in scenario.mushrooms if tile.start})
    stock = {CARBON: rules.starting_carbon} | dict.fromkeys(CUBES, rules.starting_cubes)
    bag = list(scenario.bonus_bag)
    state = State(
        scenario=scenario,
        chance=chance,
        forest=Forest(starters, carbon=dict.fromkeys(beside(CENTRE), 1), stored={}),
        players=[Player(stock.copy()) for _ in seats],
        goals=_deal_goals(scenario, chance),
        first=first,
        seat=first,
        deck=sorted(tile.name for tile in scenario.mushrooms if not tile.start),
        hands=[() for _ in seats],
        bonus_piles={
            stone: BonusPile(tuple(chance.draw(bag, "bonus tiles") for _ in range(scenario.bonus_per_stone)))
            for stone in scenario.bonus_stones
        },
        bonus_held=[() for _ in seats],
        discards=(),
        turn=Turn(),
        todo=[NextToPlant(), PlantSeedling(on=CENTRE)],
        options={},
        events=[],
        track_history=(),
    )
    for seat in seats:
        draw_up(state, seat)
    state.note("starts")
    carry_on(state)
    return state


def _deal_goals(scenario: Scenario, chance: Chance) -> tuple[Goal, ...]:
    cards = sorted({goal.card for goal in scenario.goals})
    dealt = []
    for card in sorted(chance.draw(cards, "goals") for _ in range(GOALS_DEALT)):
        sides = {goal.side: goal for goal in scenario.goals if goal.card == card}
        dealt.append(sides[chance.draw(list(sides), "goals")])
    return tuple(dealt)


@dataclass(frozen=True)
class NextToPlant(Chore):
    """First seedlings go down in turn order. Neutral ones take the centre's remaining corners."""

    def run(self, state: State) -> None:
        state.turn = Turn()
        state.seat = (state.seat + 1) % len(state.players)
        if state.seat != state.first:
            state.then(PlantSeedling(on=CENTRE), self)
            return
        taken = [corner for player in state.players for corner in player.seedlings]
        state.forest.neutral = tuple(corner for corner in touching(CENTRE) if corner not in taken)
        state.then(NextRound())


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
