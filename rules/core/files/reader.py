"""The forgiving reader of files that people write: character files and homebrew packs.

It gathers every problem instead of stopping at the first, so that one edit can mend them all.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, TypeVar

import msgspec

from rules.core.text.names import LONGEST_NAME, SILENT_MARK, fold, one_line
from rules.core.text.values import number_within, number_words, yes_or_no
from rules.errors import Refusal

T = TypeVar("T")
V = TypeVar("V")
MOST_ENTRIES = 500
NOT_A_MAPPING = "should be a set of “name: value” lines."
_POINT_ZERO = re.compile(r"\.00?$")


def is_empty(value: object) -> bool:
    return value is None or (isinstance(value, str) and value.strip().lower() in ("", "~", "null"))


def quoted(typed: str) -> str:
    """Their own text, short enough to repeat in a problem."""
    return one_line(typed)[:LONGEST_NAME]


def entries_of(value: object) -> list[tuple[int, Any]]:
    """A list's entries, numbered, without the empty ones. A lone value is a list of one."""
    entries = value if isinstance(value, list) else [value]
    return [(number, entry) for number, entry in enumerate(entries, 1) if not is_empty(entry)]


def read_number(value: object, least: int, most: int) -> int:
    # A spreadsheet or a program may save 3 as 3.0.
    text = _POINT_ZERO.sub("", value.strip()) if isinstance(value, str) else ""
    number = number_within(text, least, most)
    if number is None:
        raise Refusal(f"should be {number_words(least, most)}.")
    return number


def read_flag(value: object) -> bool:
    answer = yes_or_no(value) if isinstance(value, str) else None
    if answer is None:
        raise Refusal("should be yes or no.")
    return answer


def read_text(value: object, longest: int) -> str:
    if not isinstance(value, str):
        raise Refusal("should be one value, not a list. Put quotes around text.")
    if len((line := one_line(value)).removesuffix(SILENT_MARK)) > longest:
        raise Refusal(f"can have at most {longest:,} characters.")
    return line


def _within(path: str, key: str) -> str:
    return " › ".join(filter(None, [path, quoted(key)]))


class Reader:
    """One mapping of a file whose scalars are all text. Keys forgive case and punctuation.

    A bad value is noted as a problem, and the caller gets a harmless one in its place. Keys that
    nobody read are problems too. The readers of one file share their problems.
    """

    def __init__(self, raw: object, path: str = "", parent: Reader | None = None) -> None:
        self.path = path
        self.noted: list[str] = parent.noted if parent else []
        self._values: dict[str, tuple[str, Any]] = {}
        self._read: set[str] = set()
        # Each reader's path, values and keys read. The readers themselves would form a cycle,
        # which only the garbage collector could free, holding up every server as it did.
        self._family: list[tuple[str, dict[str, tuple[str, Any]], set[str]]] = (
            parent._family if parent else []
        )
        self._family.append((path, self._values, self._read))
        self._sections: dict[str, Reader] = {}
        if isinstance(raw, Mapping):
            for key, value in raw.items():
                if fold(key) in self._values:
                    self.problem(key, "listed twice.")
                self._values[fold(key)] = (key, value)
        elif not is_empty(raw):
            self.problem("", NOT_A_MAPPING)

    # Keys.

    def __contains__(self, key: str) -> bool:
        return fold(key) in self._values

    def __iter__(self) -> Iterator[str]:
        """The keys as typed, for a mapping of names such as skills."""
        self._read.update(self._values)
        return iter(self._capped("", [key for key, _ in self._values.values()]))

    def keys_among(self, known: Collection[str], noun: str) -> Iterator[str]:
        """The `known` keys that the file has, in its order. Any other that has not been read
        yet is a problem."""
        spellings, read_before = {fold(key): key for key in known}, set(self._read)
        for typed in self:
            if fold(typed) in spellings:
                yield spellings[fold(typed)]
            elif fold(typed) not in read_before:
                self.problem(typed, f"not a {noun}. Use {', '.join(known)}.")

    # Problems.

    def problem(self, key: str, message: str) -> None:
        self.noted.append(f"{self._where(key) or 'The file'}: {message}")

    def problems(self) -> list[str]:
        """Those of the whole file, once it has been read."""
        unread = [
            f"{_within(path, key)}: not a known field."
            for path, values, read in self._family
            for folded, (key, _) in values.items()
            if folded not in read
        ]
        return self.noted + unread

    def attempt(self, key: str, read: Callable[[V], T], value: V) -> T | None:
        """`read(value)`, such as a catalogue's `find`, with its refusal noted as a problem."""
        try:
            return read(value)
        except Refusal as refusal:
            self.problem(key, str(refusal))
            return None

    # Values.

    def as_written(self, key: str) -> Any:
        """Text, a list or a mapping; None if missing."""
        self._read.add(fold(key))
        return self._values.get(fold(key), (key, None))[1]

    def raw(self, key: str) -> Any:
        """Text, a list or a mapping; None if missing or empty."""
        value = self.as_written(key)
        return None if is_empty(value) else value

    def optional(self, key: str, read: Callable[[Any], T], default: T) -> T:
        """`read(value)`, or the default if the value is missing, empty or refused."""
        value = self.raw(key)
        found = None if value is None else self.attempt(key, read, value)
        return default if found is None else found

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        """Required unless it has a default."""
        if default is None and self.raw(key) is None:
            self.problem(key, f"missing. Give {number_words(least, most)}.")
        harmless = least if default is None else default
        return self.optional(key, lambda value: read_number(value, least, most), harmless)

    def text(self, key: str, default: str | None = None, longest: int = LONGEST_NAME) -> str:
        """One line. Required unless it has a default."""
        if default is not None:
            return self.optional(key, lambda value: read_text(value, longest), default)
        # Not `raw`, since a character may be called Null.
        if (value := self.as_written(key)) in (None, ""):
            self.problem(key, "missing.")
            return ""
        return self.attempt(key, lambda value: read_text(value, longest), value) or ""

    def flag(self, key: str, default: bool = False) -> bool:
        return self.optional(key, read_flag, default)

    def typed(self, key: str, kind: type[T], default: T) -> T:
        """A value that the bot wrote and people seldom touch, checked by its msgspec type."""
        return self.optional(key, lambda value: converted(value, kind), default)

    # Mappings and lists inside this one.

    def within(self, key: str, raw: object) -> Reader:
        """A reader of `raw`, whose problems are placed under `key`."""
        return Reader(raw, self._where(key), self)

    def section(self, key: str) -> Reader:
        if fold(key) not in self._sections:
            self._sections[fold(key)] = self.within(key, self.raw(key))
        return self._sections[fold(key)]

    def sections(self, key: str, bare: str = "name") -> list[Reader]:
        """A list of mappings. An entry that is just text stands for `{bare: text}`."""
        return [
            self.within(f"{key} {number}", {bare: entry} if isinstance(entry, str) else entry)
            for number, entry in self._capped(key, entries_of(self.raw(key) or []))
        ]

    def texts(self, key: str) -> list[str]:
        return [entry.text("name", longest=100) for entry in self.sections(key)]

    def _where(self, key: str) -> str:
        return _within(self.path, key)

    def _capped(self, key: str, entries: list[T]) -> list[T]:
        if len(entries) > MOST_ENTRIES:
            self.problem(key, f"can have at most {MOST_ENTRIES} entries.")
            return []
        return entries


def converted(value: object, kind: type[T]) -> T:
    """Plain data as a msgspec type, whose own checks become a refusal."""
    try:
        return msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError as error:
        raise Refusal(f"{str(error).replace('`', '')}.") from None
