from collections import Counter

import pytest

from shroomkit.undergrove import Scenario
from shroomkit.undergrove.engine.growing import PlaceTile
from shroomkit.undergrove.forest.grid import touching
from tests.conformance import Conformance

SCENARIOS = {
    "two": lambda: Scenario(players=2),
    "three, costly": lambda: Scenario.named("costly", 3),
    "four, rich and short of pieces": lambda: Scenario(players=4).with_rules(
        starting_cubes=9, starting_carbon=9, seedlings=3, roots=7, trees=1, tree_carbon=2, round_cap=14
    ),
}


def check_pieces(game):
    state, rules = game.state, game.rules
    tiles = [tile.name for tile in state.forest.tiles.values()] + state.deck + list(state.discards)
    tiles += [name for hand in state.hands for name in hand]
    tiles += [step.name for step in state.todo if isinstance(step, PlaceTile)]
    assert sorted(tiles) == sorted(game.scenario.mushroom)

    dealt = Counter(name for pile in state.bonus_piles.values() for name in pile.tiles)
    assert dealt.total() == 3 * (4 if len(state.players) == 4 else 3)
    assert all(number <= game.scenario.bonus_tile[name].copies for name, number in dealt.items())

    corners = [*state.forest.neutral, *(corner for player in state.players for corner in player.plants)]
    assert len(set(corners)) == len(corners) and set(corners) <= set(state.forest.tiles.corners)
    assert all(amount > 0 for amount in state.forest.carbon.values())
    assert all(state.forest.space_to_store(square) >= 0 for square in state.forest.stored)
    for player, hand in zip(state.players, state.hands, strict=True):
        assert len(player.plants) <= rules.seedlings and len(player.trees) <= rules.trees
        assert len(set(player.roots)) == len(player.roots) <= rules.roots
        assert all(
            c in player.plants and s in touching(c) and s in state.forest.tiles for c, s in player.roots
        )
        assert min(player.stock.values()) >= 0 and len(hand) <= rules.hand_size
        absorbed = sum(player.seedlings.values()) + rules.tree_carbon * len(player.trees)
        assert absorbed == len(player.carbon_moves)


class TestUndergrove(Conformance):
    @pytest.fixture(params=SCENARIOS)
    def scenario(self, request):
        return SCENARIOS[request.param]()

    def check_pieces(self, game):
        check_pieces(game)

    def secrets(self, game, seat):
        return [hand for other, hand in enumerate(game.state.hands) if other != seat], game.state.bonus_piles
