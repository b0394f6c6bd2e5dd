"""Undergrove: two to four trees trade with the fungi of a growing forest."""

from shroomkit.undergrove.forest.graph import carbon_route, corners_of, shared_fungi
from shroomkit.undergrove.game import Game
from shroomkit.undergrove.rules import Rules
from shroomkit.undergrove.scenario import Scenario, read_bonus_tiles, read_goals, read_mushrooms, read_track

__all__ = [
    "Game",
    "Rules",
    "Scenario",
    "carbon_route",
    "corners_of",
    "read_bonus_tiles",
    "read_goals",
    "read_mushrooms",
    "read_track",
    "shared_fungi",
]
