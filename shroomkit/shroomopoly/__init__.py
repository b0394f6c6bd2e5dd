"""Shroomopoly: one Druid, who can buy votes, against one to four Peasants."""

from shroomkit.shroomopoly.boards.board import Board, Layout
from shroomkit.shroomopoly.cards.decks import Decks
from shroomkit.shroomopoly.game import Game
from shroomkit.shroomopoly.pieces import DRUID
from shroomkit.shroomopoly.rules import Rules
from shroomkit.shroomopoly.scenario import Scenario

__all__ = ["DRUID", "Board", "Decks", "Game", "Layout", "Rules", "Scenario"]
