"""A move is its own notation."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Self


class Move(str):
    """One small decision, such as ``attack C4``: a `verb` and its `args`.

    It is a string, so it prints, compares and saves as the words that a person would type.
    """

    __slots__ = ("args", "verb")

    verb: str
    args: tuple[str, ...]

    def __new__(cls, *words: object) -> Self:
        parts = " ".join(map(str, words)).split()
        move = super().__new__(cls, " ".join(parts))
        move.verb = parts[0].casefold() if parts else ""
        move.args = tuple(parts[1:])
        return move


def moves_of(verb: str) -> Callable[..., Move]:
    """Makes a verb's moves from their arguments, each only once."""
    return lru_cache(maxsize=8192)(partial(Move, verb))
