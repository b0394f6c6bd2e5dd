"""Ways to spend a turn, for the search to choose between. Each is a simple bot with its mind made up."""

from dataclasses import dataclass

from shroomkit.core.bots import Bot
from shroomkit.core.moves import Move
from shroomkit.shroomopoly.bots import tactics
from shroomkit.shroomopoly.bots.druids import Lobbyist
from shroomkit.shroomopoly.bots.peasants import Bloc
from shroomkit.shroomopoly.bots.player import Player
from shroomkit.shroomopoly.pieces import DRUID, DRUID_MARKERS
from shroomkit.shroomopoly.view import View


def for_turn(view: View, usual: Player) -> list[Bot]:
    """The plans that could differ here, the usual one first."""
    plans: list[Bot] = [usual, *([Settle(usual)] if view.empty_tiles else [])]
    if view.seat != DRUID:
        return [*plans, Wait(), Borrow()]
    by_size = sorted(
        (seat for seat, held in enumerate(view.tiles) if seat and held), key=view.tiles.__getitem__
    )
    plans += [Hunt(quarry, keep) for quarry in by_size[:2] for keep in (0, usual.savings(view))]
    return plans + [Hunt(quarry, keep) for quarry in by_size[:1] for keep in (view.pool // 2, view.pool)]


@dataclass
class Hunt(Lobbyist):
    """The Druid goes after one Peasant, and keeps back some markers unless a killing blow is on."""

    quarry: int
    keep: int

    def prey(self, view: View, tiles: list[str]) -> int:
        return self.quarry if view.tiles[self.quarry] else super().prey(view, tiles)

    def savings(self, view: View) -> int:
        return self.keep


class Wait(Bloc):
    """A Peasant saves its markers for better odds."""

    def savings(self, view: View) -> int:
        return DRUID_MARKERS


class Borrow(Bloc):
    """A Peasant takes tiles from a much larger ally, because the side is as safe as its smallest member."""

    def prey(self, view: View, tiles: list[str]) -> int:
        held, seat = view.tiles, view.seat or DRUID
        lenders = {view.owners.get(tile, DRUID) for tile in tiles} - {DRUID}
        lender = max(sorted(lenders), key=held.__getitem__, default=DRUID)
        return lender if held[lender] > held[seat] + 2 else DRUID


@dataclass
class Settle:
    """Takes an empty tile, far from the other side, in place of each attack that `usual` would make."""

    usual: Player

    def choose(self, view: View) -> Move:
        move = self.usual.choose(view)
        if move.verb not in ("attack", "spread") or view.routed:
            return move
        empty = [one for one in view.legal_moves() if one.verb == "attack" and one.args[0] not in view.owners]
        return tactics.refuge(view, view.seat or DRUID, empty) if empty else move
