"""`Greedy` plays like a sensible beginner: it takes whatever looks best now, and never looks ahead."""

from dataclasses import replace
from typing import Any

from shroomkit.core.moves import Move
from shroomkit.undergrove import effects as fx
from shroomkit.undergrove.absorbing import ChooseSeedling
from shroomkit.undergrove.grid import Corner, Root, Square, touching
from shroomkit.undergrove.mushrooms import Mushroom
from shroomkit.undergrove.pieces import CARBON, CUBES
from shroomkit.undergrove.view import View


class Greedy:
    """Gives each move a rough worth in points, and plays the best."""

    def choose(self, view: View) -> Move:
        options = view.options
        if len(options) == 1:
            return next(iter(options))
        worths = self.worths(view)
        best = max(worths.values())
        return view.luck.choice([move for move, worth in worths.items() if worth == best])

    def worths(self, view: View) -> dict[Move, float]:
        """Each legal move's rough worth in points. Declining, with `done`, is worth 0."""
        options = view.options
        if not options:
            return {}
        judge = _Judge(view)
        return {move: judge.worth(move, choice) for move, choice in options.items()}


class _Judge:
    def __init__(self, view: View) -> None:
        self.view, self.forest, self.rules = view, view.forest, view.rules
        self.players = view.boards
        self.me = self.players[view.waiting_for[0]]
        # The leader needs about two rounds for each stone left.
        stones_left = len(view.scenario.stones) + 1 - max(player.track for player in self.players)
        self.rounds_left = view.last_round - view.round if view.last_round else 2 * stones_left

    def worth(self, move: Move, choice: Any) -> float:
        match move.verb:
            case "activate":
                return max(map(self.mushroom, self.view.usable_mushrooms))
            case "absorb":
                return self.absorbing() - 0.5 - 0.8 * min(self.view.carbon_prices.values())
            case "reproduce":
                return self.reproducing()
            case "partner":
                return self.partnering()
            case "photosynthesize":
                return self.view.sunlight * self.resource(CARBON) + 0.4 * len(self.me.used)
            case "use" | "copy":
                return self.mushroom(choice)
            case "carbon":
                return self.absorbing() - 0.8 * self.view.carbon_prices[choice]
            case "into":
                return self.delivering(choice)
            case "tile":
                return self.view.scenario.mushroom[choice].points[0] - 1.5 * self.resource(self.spare_cube())
            case "place":
                return self.placing(choice)
            case "seedling":
                return self.corner(choice)
            case "root":
                return self.root(choice)
            case "pay":
                return -self.resource(choice, -1)
            case "flip":
                return -0.1 * sum(self.forest.tiles[root.square].type == choice for root in self.me.roots)
            case "take":
                return self.resource(choice)
            case "swap":
                return self.resource(choice[1]) - self.resource(choice[0], -1) - 0.01
            case "convert":
                return self.converting(choice)
            case "store":
                return float(choice)
            case "discard":
                return 1.5 - self.view.scenario.mushroom[choice].points[-1]
            case "choose":
                return self.effect(choice)
            case "keep":
                return self.effect(self.view.scenario.bonus_tile[choice].effect)
            case "end":
                return sum(map(self.effect, self.view.scenario.end_spaces[choice].effects))
            case "spend":
                tile = next(tile for tile in self.view.bonus_tiles if tile.name == " ".join(move.args))
                return 99 if self.effect(tile.effect) >= 0.5 else -99
        return 0

    # Resources

    def resource(self, resource: str, extra: int = 0) -> float:
        """One more is worth half a point at the end, and more before then if it is short."""
        held = self.me.stock[resource] + extra
        wanted = {CARBON: 2, "N": 0, "P": 2 * self.wants_seedling(), "K": 2 * self.wants_roots()}[resource]
        if held >= wanted or not self.rounds_left:
            return 0.5 - 0.01 * held
        return 4 if resource == "P" and not self.me.seedlings else 1.4

    def converting(self, nitrogen: int) -> float:
        goals = self.goal_steps(
            nitrogen_converted=self.me.nitrogen_converted + nitrogen,
            carbon_by_turn=(*self.me.carbon_by_turn, self.view.sunlight + nitrogen),
        )
        return sum(self.resource(CARBON, extra) - 0.55 for extra in range(nitrogen)) + goals

    def goal_steps(self, **changes: Any) -> int:
        """How far the goals' counts would rise if its board were changed like this."""
        after = replace(self.me, **changes)
        return sum(g.count(after, self.forest) - g.count(self.me, self.forest) for g in self.view.goals)

    def spare_cube(self) -> str:
        return min((cube for cube in CUBES if self.me.stock[cube]), key=self.resource, default="N")

    def wants_seedling(self) -> bool:
        return len(self.me.seedlings) < 2 and len(self.me.plants) < self.rules.seedlings

    def wants_roots(self) -> bool:
        return len(self.me.roots) < min(self.rules.roots - 2, 4 * len(self.me.plants))

    # Mushrooms

    def mushroom(self, square: Square) -> float:
        tile = self.forest.tiles[square]
        if tile.copies:
            return 1
        price = tile.cost_carbon * self.resource(CARBON, -1) + 0.5 * tile.cost_cubes + 0.2 * tile.flips_token
        # Carbon paid onto a seedling's own mushroom can be absorbed next turn without moving it.
        feeds = tile.cost_carbon and min(self.view.carbon_prices.values(), default=0) > 0
        feeds = feeds and any(r.square == square and r.corner in self.me.seedlings for r in self.me.roots)
        # Acting again is no gain in itself: the tile must also ready something.
        readies = any(self.effect(effect) for effect in tile.ability if isinstance(effect, fx.Ready))
        again = readies and square not in self.view.granted
        gains = sum(self.effect(effect, again) for effect in tile.ability)
        return gains - price + 2 * feeds

    def effect(self, effect: fx.Effect, again: bool = True) -> float:
        match effect:
            case fx.Gain(amounts, free):
                fixed = sum(self.resource(what, n) for what, number in amounts for n in range(number))
                choices = sorted(self.resource(cube, n) for cube in CUBES for n in range(free))
                return fixed + sum(choices[len(choices) - free :])
            case fx.Ready(tokens):
                return 0.25 * len(self.me.used.intersection(tokens))
            case fx.Absorb(most):
                return most * self.absorbing() * 0.9
            case fx.Either(options):
                return max(self.effect(option, again) for _, option in options)
            case fx.ExtraAction():
                return 8 if again else 0
            case fx.Score(points):
                return points
            case fx.FreeRoot():
                return max(self.free_roots(), default=0)
            case fx.StoreOwn() | fx.StoreFromSupply():
                return 0.5
        return 0

    def promise(self, tile: Mushroom) -> float:
        """What a tile offers besides its points."""
        return 0.05 * self.rounds_left * (2 * bool(tile.absorbs) + bool(tile.ability))

    # Growing

    def carbon_into(self, corner: Corner) -> float:
        """The points that one more carbon would bring a seedling."""
        carbon = self.me.seedlings[corner]
        worths = sorted(self.forest.worth(root.square) for root in self.me.roots if root.corner == corner)
        unscored = worths[::-1][carbon:]
        grows = carbon + 1 >= self.rules.tree_carbon and len(self.me.trees) < self.rules.trees
        return sum(unscored if grows else unscored[:1]) + 0.5 * min(carbon, 2)

    def absorbing(self) -> float:
        """Climbing the track counts too, and never less than passing the time."""
        points = max(map(self.carbon_into, self.me.seedlings), default=0)
        return 0.6 * points + (4 if self.me.end_space is None else 1)

    def delivering(self, root: Root) -> float:
        decision = self.view.decision
        assert isinstance(decision, ChooseSeedling)
        return self.carbon_into(root.corner) - 1.5 * decision.price(self.forest, root)

    def root(self, root: Root) -> float:
        goals = self.goal_steps(roots=(*self.me.roots, root))
        return self.root_points(root) + self.promise(self.forest.tiles[root.square]) + 0.7 * goals

    def root_points(self, root: Root) -> float:
        """A seedling's root scores only if the carbon comes in time."""
        sure = root.corner in self.me.trees or self.me.seedlings.get(root.corner, 0) > sum(
            other.corner == root.corner for other in self.me.roots
        )
        return self.forest.worth(root.square) * (1 if sure else min(0.8, 0.15 * self.rounds_left))

    def free_roots(self) -> list[float]:
        roots = [Root(corner, square) for corner in self.me.plants for square in touching(corner)]
        free = [root for root in roots if root.square in self.forest.tiles and root not in self.me.roots]
        return sorted(map(self.root_points, free), reverse=True)

    def partnering(self) -> float:
        # The last roots are kept for seedlings, without which the track could never be finished.
        spare = self.rules.roots - len(self.me.roots) - 2 * (self.me.end_space is None)
        if spare < 2 and self.rounds_left > 1:
            return -1
        return sum([*self.free_roots(), 2.5][:2]) * 1.1

    def reproducing(self) -> float:
        if self.rounds_left < 1 + bool(self.me.seedlings):
            return -1
        return (12, 6, 1)[min(2, len(self.me.seedlings))]

    def corner(self, corner: Corner) -> float:
        worths = [self.forest.worth(square) for square in touching(corner) if square in self.forest.tiles]
        return sum(worths) + self.goal_steps(seedlings={**self.me.seedlings, corner: 0})

    def placing(self, square: Square) -> float:
        """Beside its own plants, or failing that where a new seedling would touch most tiles."""
        theirs = {corner for player in self.players for corner in player.plants}
        worth = 0.0
        for corner in touching(square):
            if corner in self.me.plants:
                worth += 3
            elif corner in theirs:
                worth -= 1
            elif self.view.action == "reproduce":
                worth += 0.5 * sum(near in self.forest.tiles for near in touching(corner))
        return worth
