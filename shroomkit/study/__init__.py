"""Many games at once: simulate, compare, hold tournaments and chart."""

from shroomkit.study.comparison import Comparison, Sweep
from shroomkit.study.experiments import compare, replay, simulate, sweep
from shroomkit.study.intervals import win_rate
from shroomkit.study.results import Results
from shroomkit.study.tournaments import Tournament, tournament
from shroomkit.study.votes import Ledger, ledger

__all__ = [
    "Comparison",
    "Ledger",
    "Results",
    "Sweep",
    "Tournament",
    "compare",
    "ledger",
    "replay",
    "simulate",
    "sweep",
    "tournament",
    "win_rate",
]
