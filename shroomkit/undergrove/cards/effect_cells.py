"""Reading a sheet's cell as effects, however loosely it was typed. It needs no change for a new effect."""

import re
from functools import partial

from shroomkit.core.errors import BadFile
from shroomkit.core.sheets import gather, unknown_word
from shroomkit.core.sheets.cells import folded
from shroomkit.undergrove.cards.effects import AFTER_OR, Effect, Either, Vocabulary


def read_effects(text: str, vocabulary: Vocabulary, column: str = "effect") -> tuple[Effect, ...]:
    """The effects in a cell such as 'gain 1N 1P; ready blue'."""
    phrases = [
        " ".join(phrase.split())
        for phrase in re.sub(r"(?<=\d)[.,]0\b", "", text).split(";")
        if phrase.strip()
    ]
    readers = {str(n): partial(_read, phrase, vocabulary, column) for n, phrase in enumerate(phrases or [""])}
    return tuple(gather(**readers).values())


def _read(phrase: str, vocabulary: Vocabulary, column: str) -> Effect:
    options = re.split("(?i) or ", phrase)
    if len(options) > 1 and Either in vocabulary:
        return Either(tuple((option, _read(option, AFTER_OR, column)) for option in options))
    plain = " ".join(word for word in folded(phrase).replace(",", " ").split() if word != "and")
    for kind in vocabulary:
        if kind is not Either and (found := re.fullmatch(kind.pattern, plain)):
            return kind.read(*found.groups(""))
    examples = [example for kind in vocabulary for example in kind.examples]
    raise BadFile(f"{column}: {unknown_word(phrase, examples)}")
