"""Undergrove's box."""

from shroomkit.core.bots import Random
from shroomkit.core.box import Box
from shroomkit.undergrove.bots import Greedy
from shroomkit.undergrove.game import Game
from shroomkit.undergrove.scenario import PLAYERS, SCENARIOS, Scenario
from shroomkit.undergrove.search import Search

BOX = Box(
    game=Game,
    scenario=Scenario,
    seats=PLAYERS,
    scenarios={name: about for name, (about, _) in SCENARIOS.items()},
    named=Scenario.named,
    bots=lambda seat: {"greedy": Greedy, "random": Random, "search": Search},
    levels=lambda seat: {"easy": "random", "normal": "greedy", "hard": "search"},
)
