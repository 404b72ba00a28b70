"""Splitting a typed list whose names may have commas of their own."""

import re
from collections.abc import Iterable, Iterator

from rules.core.catalogue.book import Rulebook, per_book
from rules.core.text.names import fold

_SEPARATOR = re.compile(r"[,;]")
# In one name, as far as autocomplete looks.
_MOST_COMMAS = 3
_BRACKETED = re.compile(r"\([^()]*\)")
# The words of a name on either side of one of its commas.
_Halves = tuple[list[str], list[str]]


def split_list(typed: str, names: Iterable[str] = ()) -> list[str]:
    """The parts between commas or semicolons, except those in brackets or in one of `names`.

    A name may be only a piece of its part, as in `cast Aided Defence, Basic on Barry`.
    """
    pieces = _SEPARATOR.split(typed)
    if len(pieces) == 1:
        return [typed.strip()] if typed.strip() else []
    bracketed = {at for found in _BRACKETED.finditer(typed) for at in range(*found.span())}
    halves: dict[tuple[str, str], list[_Halves]] = {}
    for left, right in _halves(names):
        halves.setdefault((left[-1], right[0]), []).append((left, right))
    spelt = [fold(piece).split() for piece in pieces]
    words = [word for each in spelt for word in each]
    parts, start, before = [], 0, 0
    for mark, piece in zip(_SEPARATOR.finditer(typed), spelt, strict=False):
        before += len(piece)
        fitting = (
            halves.get((words[before - 1], words[before]), ()) if 0 < before < len(words) else ()
        )
        in_a_name = any(
            words[max(before - len(left), 0) : before + len(right)] == left + right
            for left, right in fitting
        )
        if not in_a_name and mark.start() not in bracketed:
            parts.append(typed[start : mark.start()])
            start = mark.end()
    return list(filter(None, map(str.strip, [*parts, typed[start:]])))


def split_last(typed: str, names: Iterable[str] = ()) -> tuple[str, str]:
    """For autocomplete: the finished part of a list with its comma, and the name being typed."""
    marks = [mark.end() for mark in _SEPARATOR.finditer(typed)]
    if not marks:
        return "", typed.strip()
    known = {fold(name): bool(_SEPARATOR.search(name)) for name in names}
    split = [key for key, has_comma in known.items() if has_comma]
    start = marks[-1]
    for at in [0, *marks[:-1]][-_MOST_COMMAS:]:
        rest = fold(typed[at:].replace(";", ","))
        finished = rest in known and not typed[marks[-1] :].strip()
        if rest and finished:
            break
        if rest and any(key.startswith(rest) for key in split):
            start = at
            break
    return f"{typed[: start - 1].strip()}, " if start else "", typed[start:].strip()


def _halves(names: Iterable[str]) -> Iterator[_Halves]:
    for name in names:
        for mark in _SEPARATOR.finditer(name):
            left, right = fold(name[: mark.start()]).split(), fold(name[mark.end() :]).split()
            if left and right:
                yield left, right


@per_book
def names_with_commas(book: Rulebook) -> tuple[str, ...]:
    """Every name in a rulebook that `split_list` must keep whole."""
    rows = (row for section in book.sections() for row in getattr(book, section))
    return tuple(n for row in rows for n in (row.name, *row.aliases) if _SEPARATOR.search(n))
