"""One player's board and pieces."""

from dataclasses import dataclass, field

from shroomkit.undergrove.forest.grid import Corner, Root, Square
from shroomkit.undergrove.pieces import TYPES


@dataclass(slots=True, eq=False)
class Player:
    """All that lies face up. Hands and bonus tiles are secrets, which the state keeps."""

    stock: dict[str, int]
    """Carbon, N, P and K."""
    used: frozenset[str] = frozenset()
    """The activation tokens that are flipped."""
    seedlings: dict[Corner, int] = field(default_factory=dict)
    """The carbon on each seedling that has not become a tree."""
    trees: tuple[Corner, ...] = ()
    roots: tuple[Root, ...] = ()
    track: int = 0
    """The stone reached. An end space counts as one more than the last stone."""
    end_space: int | None = None
    track_points: int = 0

    # Deeds that goals may count
    carbon_by_turn: tuple[int, ...] = ()
    carbon_moves: tuple[int, ...] = ()
    nitrogen_converted: int = 0
    root_pairs: int = 0
    full_readies: int = 0

    def copy(self) -> "Player":
        return Player(
            self.stock.copy(),
            self.used,
            self.seedlings.copy(),
            self.trees,
            self.roots,
            self.track,
            self.end_space,
            self.track_points,
            self.carbon_by_turn,
            self.carbon_moves,
            self.nitrogen_converted,
            self.root_pairs,
            self.full_readies,
        )

    @property
    def plants(self) -> tuple[Corner, ...]:
        """Where the trees and seedlings stand."""
        return (*self.trees, *self.seedlings)

    @property
    def rooted(self) -> dict[Square, None]:
        """The tiles with a root on them, each once and oldest first."""
        return {root.square: None for root in self.roots}

    @property
    def cubes(self) -> int:
        return self.stock["N"] + self.stock["P"] + self.stock["K"]

    @property
    def ready(self) -> tuple[str, ...]:
        return tuple(token for token in TYPES if token not in self.used)

    @property
    def means(self) -> int:
        """How many payments of 'a token or a cube' the player could make."""
        return self.cubes + len(TYPES) - len(self.used)
