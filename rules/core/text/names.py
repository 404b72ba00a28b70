"""Finding things by the names that people type."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Generic, TypeVar

from rules.core.memo import memo
from rules.errors import Refusal, UnknownName

T = TypeVar("T")

LONGEST_NAME = 60
MOST_LISTED = 10
# Ends a stored name to keep it apart from a secret of the same name. It has no width, is left out
# of what people read, and need not be typed.
SILENT_MARK = "\u206a"
# As the `most` of a search whose results may fill a menu, which must leave nothing out.
EVERY = 0
# Normalising a run of accents takes quadratic time, so long text is folded a piece at a time.
_PIECE = 200
_DROPPED = re.compile(r"['‘’‚‛ʼ`´\u0300-\u036f\u200b-\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_BREAKS = re.compile(r"[\s,./()\-‐‑–—_:\"“”]+")
_RUN_ON = re.compile(r"(.{1,60}) ([+−-]\d{1,4})")
# Control characters, and the marks that reverse or hide the text around them.
_UNSEEN = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u061c\u200b\u200e\u200f\u202a-\u202e"
    r"\u2060-\u2069\ufeff\ud800-\udfff]"
)


@memo
def fold(name: str) -> str:
    """What is left of a name without its case, accents, quotes and punctuation."""
    name = name.replace("´", "")
    pieces = (name[at : at + _PIECE] for at in range(0, len(name), _PIECE))
    plain = _DROPPED.sub("", "".join(unicodedata.normalize("NFKD", piece) for piece in pieces))
    return _BREAKS.sub(" ", plain.casefold()).strip().replace(f" {SILENT_MARK}", SILENT_MARK)


def as_shown(text: str) -> str:
    return text.replace(SILENT_MARK, "")


def one_line(text: str) -> str:
    return " ".join(_UNSEEN.sub("", text).split())


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"


def clean_name(text: str) -> str:
    """A name that a person chose, fit to store."""
    name = one_line(text)
    if len(name.removesuffix(SILENT_MARK)) > LONGEST_NAME:
        raise Refusal(f"A name can have at most {LONGEST_NAME} characters.")
    if not fold(as_shown(name)):
        raise Refusal("A name needs at least one letter or digit.")
    return name


def file_stem(name: str, otherwise: str, most: int | None = None) -> str:
    """A name as the start of a file's, or `otherwise` if it has no Latin letter or digit."""
    return re.sub(r"[^a-z0-9]+", "-", fold(name))[:most].strip("-") or otherwise


def first_few(every: Sequence[T], most: int, more: str = "and {} more") -> list[T | str]:
    """Up to `most` of these, and then `more`, with the number of any that are left out."""
    left_out = len(every) - most
    return [*every[:most], more.format(left_out)] if left_out > 0 else [*every]


def listed(names: Iterable[str], joiner: str = "or") -> str:
    """`a, b or c`, cut short when there are many."""
    shown = first_few(list(names), MOST_LISTED, "{} more")
    comma = "; " if any("," in name for name in shown) else ", "
    return f" {joiner} ".join(filter(None, [comma.join(shown[:-1]), *shown[-1:]]))


class Names(Generic[T]):
    """Values by name. An exact name beats a whole word, which beats a start, then any part,
    and last a plural.

    `what` is the noun that refusals use. A value may stand under several names; the first is
    the one shown.
    """

    def __init__(self, what: str, named: Iterable[tuple[str, T]]) -> None:
        self.what = what
        self._entries = [(fold(name), name, value) for name, value in named]
        self._exact = {entry[0]: entry for entry in reversed(self._entries)}

    def get(self, name: str) -> T | None:
        """The value with exactly this name, give or take case and punctuation."""
        exact = self._exact.get(key := fold(name)) or self._exact.get(key + SILENT_MARK)
        return exact[2] if exact else None

    def matches(self, typed: str) -> list[tuple[str, T]]:
        """The names that fit best. One is a match; more are ambiguous."""
        key = fold(typed)
        if exact := self._exact.get(key) or self._exact.get(key + SILENT_MARK):
            shared = self._shared.get(key)
            return _distinct(shared) if shared else [exact[1:]]
        found = next((tier for tier in map(_distinct, self._tiers(key)) if tier), [])
        return found or _distinct([entry for entry in self._entries if f"{entry[0]}s" == key])

    @cached_property
    def _shared(self) -> dict[str, list[tuple[str, str, T]]]:
        """The entries of each name that stands more than once."""
        shared: dict[str, list[tuple[str, str, T]]] = {}
        for entry in self._entries if len(self._exact) < len(self._entries) else ():
            if (first := self._exact[entry[0]]) is not entry:
                shared.setdefault(entry[0], [first]).append(entry)
        return shared

    def find(self, typed: str) -> T:
        if (exact := self.get(typed)) is not None:
            return exact
        found = self.matches(typed) if fold(typed) else []
        if len(found) == 1:
            return found[0][1]
        if found:
            raise Refusal(f"“{typed}” could be {listed(name for name, _ in found)}. Which one?")
        message = f"There is no {self.what} called “{typed}”.{self._hint(typed)}"
        raise UnknownName(message, self.what, typed)

    def search(self, typed: str, most: int = 25) -> list[str]:
        """Names to suggest, best first."""
        key = fold(typed)
        found = chain.from_iterable(self._tiers(key)) if key else self._entries
        return [name for name, _ in _distinct(found, most)]

    def starting(self, typed: str) -> list[str]:
        """Every name that starts so, even if its value has another that fits better."""
        start = fold(typed)
        return [name for key, name, _ in self._entries if key.startswith(start)]

    def _tiers(self, key: str) -> Iterator[list[tuple[str, str, T]]]:
        words = sorted(key.split())
        near = self._entries
        for word in set(words):
            near = [entry for entry in near if word in entry[0]]
        yield [entry for entry in near if entry[0] == key]
        # In each tier but the last, every typed word starts a word of the name.
        begun = near
        for start in {f" {word}" for word in words}:
            begun = [entry for entry in begun if start in f" {entry[0]}"]
        yield [entry for entry in begun if sorted(entry[0].split()) == words]
        yield [entry for entry in begun if f" {key} " in f" {entry[0]} "]
        yield [entry for entry in begun if f" {key}" in f" {entry[0]}"]
        yield begun
        yield near

    def _hint(self, typed: str) -> str:
        if self.what == "modifier" and (run_on := _RUN_ON.fullmatch(typed)):
            return f" Put a comma before the number, as in: {run_on[1]}, {run_on[2]}."
        names = [name for name, _ in _distinct(self._entries)]
        if len(names) <= MOST_LISTED:
            return f" Choose {listed(names)}." if names else ""
        from rapidfuzz import fuzz, process

        close = process.extract(
            typed, names, scorer=fuzz.ratio, processor=fold, limit=3, score_cutoff=65
        )
        if close:
            return f" Did you mean {listed(name for name, _, _ in close)}?"
        return " Check the spelling, or try just a part of the name."


def _distinct(entries: Iterable[tuple[str, str, T]], most: int = 0) -> list[tuple[str, T]]:
    found: dict[int, tuple[str, T]] = {}
    for _, name, value in entries:
        found.setdefault(id(value), (name, value))
        if len(found) == most:
            break
    return list(found.values())


def among(what: str, names: Iterable[str]) -> Names[str]:
    """Plain names, each standing for itself."""
    return Names(what, ((name, name) for name in names))


def matching(typed: str, names: Iterable[str], most: int = 25) -> list[str]:
    """Those of these names to suggest, best first."""
    return Names("", ((name, name) for name in names)).search(typed, most)
