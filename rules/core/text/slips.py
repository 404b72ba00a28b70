"""Pointing out a new name that may be a slip for one already in use."""

import re
from collections.abc import Iterable

from rules.core.text.names import fold
from rules.core.text.render import Arg, Text

# Out of 100. Two swapped letters in four score 75.
_NEAR = 75
_SERIAL = re.compile(r" ?[0-9]+$| [a-z]$| [ivx]+$")


def slip_note(name: str, in_use: Iterable[str]) -> Arg:
    """A line for whoever has just saved something under `name`, or nothing. Names in a series,
    such as Crypt 1 and Crypt 2, are no slip."""
    from rapidfuzz import fuzz, process

    others, stem = list(in_use), _SERIAL.sub("", fold(name))
    if fold(name) in map(fold, others):
        return ""
    others = [other for other in others if _SERIAL.sub("", fold(other)) != stem]
    near = process.extractOne(name, others, scorer=fuzz.ratio, processor=fold, score_cutoff=_NEAR)
    if near is None:
        return ""
    return Text("This is a new one. If you meant **{}**, `/undo` this first.", near[0])
