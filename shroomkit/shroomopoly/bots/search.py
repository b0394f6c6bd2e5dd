"""What the search needs to know about Shroomopoly."""

from collections.abc import Hashable

from shroomkit.core import search
from shroomkit.core.bots import Bot
from shroomkit.core.moves import Move
from shroomkit.core.search import Just
from shroomkit.shroomopoly.bots import forecast
from shroomkit.shroomopoly.bots.druids import Lobbyist
from shroomkit.shroomopoly.bots.peasants import Bloc, Selfish
from shroomkit.shroomopoly.game import Game
from shroomkit.shroomopoly.pieces import DRUID
from shroomkit.shroomopoly.state import Phase
from shroomkit.shroomopoly.view import View


class Search(search.Search):
    BUDGET = 15_000

    def plans(self, view: View) -> list[Bot]:
        usual = self.players(view)[view.seat or DRUID]
        if view.phase in (Phase.BUYING, Phase.BALLOT):
            return [Just(move) for move in dict.fromkeys([Move(usual.choose(view)), *view.legal_moves()])]
        return [usual]

    def occasion(self, view: View) -> Hashable:
        return None

    def players(self, view: View) -> list[Bot]:
        loyal = forecast.loyalties(view)
        return [
            Lobbyist(),
            *(Bloc() if loyal[seat] or seat == view.seat else Selfish() for seat in range(1, len(loyal))),
        ]

    def far_enough(self, view: View, imagined: View) -> bool:
        return False

    def worth(self, imagined: Game, seat: int) -> float:
        return imagined.result is not None and seat in imagined.result.winners
