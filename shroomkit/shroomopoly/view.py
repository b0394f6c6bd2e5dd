"""What one seat may know about a game of Shroomopoly. Bots and screens see only this."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from shroomkit.core import view
from shroomkit.shroomopoly.boards.board import Board
from shroomkit.shroomopoly.cards.actions import Action
from shroomkit.shroomopoly.cards.policies import Bill, Terms
from shroomkit.shroomopoly.drawing import draw_board
from shroomkit.shroomopoly.engine import attacks, log, secrets, voting
from shroomkit.shroomopoly.engine.events import (
    Attacked,
    Earned,
    Placed,
    Rescued,
    Result,
    RoundBegan,
    Settled,
    Vote,
)
from shroomkit.shroomopoly.engine.state import TURN, Phase
from shroomkit.shroomopoly.pieces import DRUID
from shroomkit.shroomopoly.rules import Rules
from shroomkit.shroomopoly.scenario import Scenario

if TYPE_CHECKING:
    from shroomkit.shroomopoly.game import Game  # noqa: F401 (named in a string below)


class Capture(NamedTuple):
    round: int
    seat: int
    tile: str


class View(view.View["Game"]):
    """What one seat may know. A figure for each seat is in seat order, and a secret is None."""

    @property
    def scenario(self) -> Scenario:
        return self._game.state.scenario

    @property
    def rules(self) -> Rules:
        return self._game.state.rules

    @property
    def board(self) -> Board:
        return self._game.state.board

    @property
    def phase(self) -> Phase:
        return self._game.state.phase

    @property
    def order(self) -> tuple[int, ...]:
        """The seats in the order of play. It is empty until the starting markers are placed."""
        return self._game.state.order

    @property
    def result(self) -> Result | None:
        return self._game.state.result

    @property
    def status(self) -> str:
        return self.scenario.say(log.status(self._game.state, self.players), self.names)

    # The board

    @property
    def owners(self) -> Mapping[str, int]:
        """The seat that holds each occupied tile."""
        return MappingProxyType(self._game.state.owner)

    @property
    def tiles(self) -> tuple[int, ...]:
        """How many tiles each seat holds."""
        return tuple(self._game.state.tiles)

    @property
    def empty_tiles(self) -> int:
        """How many tiles nobody holds."""
        state = self._game.state
        return len(state.board.positions) - len(state.owner)

    def held_by(self, seat: int) -> set[str]:
        """A seat's tiles, as a set that is yours to change."""
        return self._game.state.held[seat].copy()

    def tiles_of(self, seat: int) -> list[str]:
        """A seat's tiles, sorted."""
        return sorted(self._game.state.held[seat])

    @property
    def attacked(self) -> frozenset[str]:
        """The tiles already attacked this turn."""
        return frozenset(self._game.state.attacked)

    @property
    def routed(self) -> tuple[int, ...]:
        """The seats with no tile left, in the order of loss."""
        return self._game.state.routed

    @property
    def to_place(self) -> int:
        """The markers that may still be placed in this last stand."""
        return self._game.state.to_place

    @property
    def targets(self) -> list[str]:
        """The tiles that this seat may attack now, in the order of its legal moves."""
        state = self._game.state
        if state.phase is TURN and self.seat in state.waiting:
            return list(attacks.targets(state, self.seat))
        return []

    @property
    def paths(self) -> Mapping[str, tuple[str, ...]]:
        """The tiles that each of this seat's `spread` moves would take."""
        return attacks.paths(self._game.state, self.seat) if self.seat in self.waiting_for else {}

    def cost(self, seat: int, tile: str) -> int:
        """The markers that an attack would cost."""
        return attacks.cost(self._game.state, seat, tile)

    def chance(self, seat: int, tile: str) -> float:
        """How likely an attack would be to win."""
        if tile not in self._game.state.owner:
            return 1.0
        edge = self.terms(seat).attack - self.terms(self._game.state.owner[tile]).defence
        return attacks.chance_to_win(edge, self.rules.ties)

    # Markers and cards

    @property
    def pools(self) -> tuple[int | None, ...]:
        """Each seat's pool. The Druid's is None while a purchase is secret."""
        return self._hiding_purchase(self._game.state.pools)

    @property
    def supplies(self) -> tuple[int | None, ...]:
        """Each seat's markers left in the box. The Druid's is None while a purchase is secret."""
        return self._hiding_purchase([self._game.state.supply(seat) for seat in self._game.state.seats])

    @property
    def pool(self) -> int:
        """This seat's own pool."""
        return 0 if self.seat is None else self._game.state.pools[self.seat]

    @property
    def supply(self) -> int:
        """This seat's own markers left in the box."""
        return 0 if self.seat is None else self._game.state.supply(self.seat)

    @property
    def hand(self) -> tuple[Action, ...]:
        state, seat = self._game.state, self.seat
        if seat is None or not state.hands[seat]:
            return ()
        cards = state.cards[seat]
        return tuple([cards[card] for card in state.hands[seat]])

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        return tuple(map(len, self._game.state.hands))

    # Policy and the vote

    @property
    def policy(self) -> Bill | None:
        """The policy in force."""
        return self._game.state.policy

    @property
    def proposal(self) -> Bill | None:
        """The policy being voted on."""
        return self._game.state.proposal

    def terms(self, seat: int) -> Terms:
        """How the policy in force treats a seat, allowing for any exemption."""
        return self._game.state.terms[seat]

    @property
    def exempt(self) -> frozenset[int]:
        return frozenset(self._game.state.exempt)

    @property
    def vote_price(self) -> int:
        return self._game.state.vote_price()

    @property
    def bought(self) -> int | None:
        """The votes that the Druid has bought for this vote, or None while that is secret."""
        return None if secrets.purchase_hidden(self._game.state, self.seat) else self._game.state.bought

    @property
    def fund(self) -> int:
        """The markers in the Peasants' fund, once everyone has paid."""
        return sum(self._game.state.pledges.values()) if self.phase is Phase.BALLOT else 0

    @property
    def fund_votes(self) -> int:
        return voting.affordable(self._game.state, self.fund)

    # The story so far

    @property
    def votes(self) -> tuple[Vote, ...]:
        """The votes counted so far."""
        return secrets.announced_votes(self._game.state)

    @property
    def control(self) -> tuple[tuple[int, ...], ...]:
        """Tiles by seat: at set-up, and after each round."""
        return self._game.state.control

    def captures(self) -> list[Capture]:
        """Every tile taken, in order. The starting tiles count as taken in round 0."""
        found, now = [], 0
        for event in self._game.state.events:
            if isinstance(event, RoundBegan):
                now = event.round
            elif isinstance(event, Placed | Settled | Rescued) or (isinstance(event, Attacked) and event.won):
                found.append(Capture(now, event.seat, event.tile))
        return found

    def last_roll(self) -> Earned | Attacked | None:
        return next((e for e in reversed(self._game.state.events) if isinstance(e, Earned | Attacked)), None)

    def svg(self) -> str:
        return self.scenario.say(draw_board(self.board, self.owners, self.scenario.sides))

    def _tell(self, event: Any) -> str:
        return self.scenario.say(log.tell(event, self._game.state, self.players, self.seat), self.names)

    def _hiding_purchase(self, markers: list[int]) -> tuple[int | None, ...]:
        hidden = secrets.purchase_hidden(self._game.state, self.seat)
        return (None if hidden else markers[DRUID], *markers[1:])
