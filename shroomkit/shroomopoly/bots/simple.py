"""What the simple bots do alike. A Druid or a Peasant fills in the judgements."""

from abc import ABC, abstractmethod

from shroomkit.core.moves import Move
from shroomkit.shroomopoly.bots import tactics
from shroomkit.shroomopoly.engine.state import BALLOT, BUYING, FUND, SET_UP, TURN
from shroomkit.shroomopoly.engine.turns import END, attack_on
from shroomkit.shroomopoly.engine.voting import AGAINST, FOR
from shroomkit.shroomopoly.pieces import DRUID
from shroomkit.shroomopoly.view import View

CORNERED = 6
"""With this few tiles, a player could lose them all in a round."""


class SimpleBot(ABC):
    """A bot remembers nothing, so it can take over a seat at any point of any game."""

    _leaves_allies = CORNERED
    """It takes nothing from an ally with this few tiles, since one elimination sinks the side."""

    def choose(self, view: View) -> Move:
        """A move, from the judgement that this phase calls for."""
        seat, phase = view.seat or DRUID, view.phase
        if phase is TURN:
            card = tactics.card_to_play(view, seat, view.empty_tiles > 0 and self._keeps_rescue(view))
            return card or self._attack(view, seat) or END
        if phase is BALLOT:
            return FOR if self.supports(view, seat) else AGAINST
        if phase is BUYING:
            return Move("buy", self.votes_to_buy(view))
        if phase is FUND:
            return Move("pay", self.payment(view, seat))
        return self._place(view, seat)

    def _attack(self, view: View, seat: int) -> Move | None:
        tiles = view.targets
        if not tiles:
            return None
        owners = view.owners
        if view.routed:
            empty = [tile for tile in tiles if tile not in owners]
            if (view.routed[0] == DRUID) == (seat == DRUID):  # An ally is out: leave room for a rescue.
                tiles = [tile for tile in tiles if tile in owners]
            elif empty and view.empty_tiles <= view.pool:  # No empty tile, no rescue.
                return attack_on(empty[0])

        prey, savings = self.prey(view, tiles), self.savings(view)
        if savings and (self._has_no_future(view, seat) or tactics.can_finish(view, seat, prey)):
            savings = 0
        if view.pool <= savings:
            return None
        tile = tactics.best_target(view, seat, tiles, prey, self._leaves_allies)
        if tile is None:
            return None
        if tile not in owners and view.rules.spreading and not tactics.can_finish(view, seat, prey):
            return tactics.path_towards(view, prey, view.pool - savings) or attack_on(tile)
        return attack_on(tile)

    def _has_no_future(self, view: View, seat: int) -> bool:
        """Savings are no use in the last round, or when cornered with no room for a rescue."""
        doomed = view.empty_tiles == 0 and view.tiles[seat] <= CORNERED
        return doomed or view.round == view.rules.round_cap

    def _place(self, view: View, seat: int) -> Move:
        """Set up, or make a last stand with every rescue card in hand."""
        moves = view.legal_moves()
        if card := next((move for move in moves if move.verb == "play"), None):
            return card
        places = [move for move in moves if move.verb == "place"]
        if view.phase is SET_UP and seat == DRUID:
            return tactics.middle(view, places)
        return tactics.refuge(view, seat, places)

    def votes_to_buy(self, view: View) -> int:
        """How many votes the Druid buys now."""
        return 0

    def payment(self, view: View, seat: int) -> int:
        """The markers that a Peasant pays into the fund."""
        return 0

    @abstractmethod
    def supports(self, view: View, seat: int) -> bool:
        """Whether to vote for the proposal."""

    @abstractmethod
    def savings(self, view: View) -> int:
        """The markers to keep back for the next vote."""

    @abstractmethod
    def prey(self, view: View, tiles: list[str]) -> int:
        """The seat to go after, given the tiles that may be attacked."""

    @abstractmethod
    def _keeps_rescue(self, view: View) -> bool:
        """Whether to hold on to a last rescue card while the board has room for one."""
