"""Marks in stored text that say whose name, or whose own words, a piece of it is.

Erasure finds people by these, so it never has to guess from spelling. They are control characters,
which nobody's own text can hold once it has been escaped.
"""

import re
from collections.abc import Container

from rules.core.text.placeholders import PlaceholderKind, filled, placeholder

SOMEONE = "Someone"
NAME, WORDS = ":", "="

_IN_THEIR_PLACE = {NAME: SOMEONE, WORDS: "(erased)"}
_MARKED = re.compile("\x02([0-9]{1,19})([:=])([^\x02\x03]*)\x03")
_MARKS = re.compile("\x02(?:[0-9]{1,19}[:=])?|\x03")


def marked(markdown: str, whose: int, kind: str = NAME) -> str:
    """`whose` is a character's id or a person's."""
    return f"\x02{whose}{kind}{markdown}\x03" if whose else markdown


def unmarked(stored: str) -> str:
    return _MARKS.sub("", stored) if "\x02" in stored else stored


def ids_in(stored: str) -> set[int]:
    return {int(whose) for whose, _, _ in _MARKED.findall(stored)}


def names_in(stored: str) -> dict[int, str]:
    """Each marked name, as markdown, by whose it is."""
    return {int(whose): name for whose, kind, name in _MARKED.findall(stored) if kind == NAME}


def words_in(stored: str, whose: int = 0) -> str:
    """The first piece that is this person's own words or, with no id, anybody's."""
    found = _MARKED.findall(stored)
    return next((text for by, kind, text in found if kind == WORDS and whose in (0, int(by))), "")


def with_words(stored: str, words: str) -> str:
    """The text with other words in place of somebody's own."""
    return _MARKED.sub(lambda m: marked(words, int(m[1]), WORDS) if m[2] == WORDS else m[0], stored)


def without(stored: str, erased: Container[int]) -> str:
    """The text with the names, words and mentions of these characters and people taken out."""
    kept = _MARKED.sub(lambda m: _IN_THEIR_PLACE[m[2]] if int(m[1]) in erased else m[0], stored)

    def draw(kind: PlaceholderKind, number: int) -> str:
        return SOMEONE if kind == "user" and number in erased else placeholder(kind, number)

    return filled(kept, draw)
