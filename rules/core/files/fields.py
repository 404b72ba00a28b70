"""Reading a mapping that a person wrote, gathering every problem instead of stopping at one."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

import msgspec

from rules.core.requests import whole_number
from rules.core.text.names import LONGEST_NAME, fold, one_line
from rules.errors import Refusal

T = TypeVar("T")
MOST_ENTRIES = 500
_EMPTY = ("", "~", "null", "Null", "NULL", None)
_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def number_within(typed: str, least: int, most: int) -> int | None:
    number = whole_number(typed)
    return number if number is not None and least <= number <= most else None


def bounded_number(what: str, typed: str, least: int, most: int) -> int:
    """`what` begins the refusal."""
    if (number := number_within(typed, least, most)) is None:
        raise Refusal(f"{what} is a whole number from {least:,} to {most:,}.")
    return number


class Fields:
    """One mapping of a file whose scalars are all text. Keys forgive case and punctuation.

    A reader gets a harmless value in place of a bad one. Keys that nobody read are problems too.
    """

    def __init__(self, raw: object, path: str = "", parent: Fields | None = None) -> None:
        self.path = path
        self._problems: list[str] = parent._problems if parent else []
        self._family: list[Fields] = parent._family if parent else []
        self._family.append(self)
        self._values: dict[str, tuple[str, Any]] = {}
        self._read: set[str] = set()
        if isinstance(raw, Mapping):
            for key, value in raw.items():
                if fold(key) in self._values:
                    self.problem(key, "listed twice.")
                self._values[fold(key)] = (key, value)
        elif raw not in _EMPTY:
            self.problem("", "should be a set of “name: value” lines.")

    def __contains__(self, key: str) -> bool:
        return fold(key) in self._values

    def __iter__(self) -> Iterator[str]:
        """The keys as typed, for a mapping of names such as skills."""
        self._read.update(self._values)
        return iter(self._capped("", [key for key, _ in self._values.values()]))

    def problem(self, key: str, message: str) -> None:
        self._problems.append(f"{self._where(key) or 'The file'}: {message}")

    def problems(self) -> list[str]:
        unread = [
            f"{fields._where(key)}: not a known field."
            for fields in self._family
            for folded, (key, _) in fields._values.items()
            if folded not in fields._read
        ]
        return self._problems + unread

    def raw(self, key: str) -> Any:
        """Text, a list or a mapping; None if missing or empty."""
        self._read.add(fold(key))
        value = self._values.get(fold(key), (key, None))[1]
        return None if value in _EMPTY else value

    def number(self, key: str, least: int, most: int, default: int | None = None) -> int:
        """Required unless it has a default."""
        value = self.raw(key)
        if value is None and default is not None:
            return default
        number = number_within(value, least, most) if isinstance(value, str) else None
        if number is None:
            fault = "missing. Give" if value is None else "should be"
            self.problem(key, f"{fault} a whole number from {least:,} to {most:,}.")
            return least if default is None else default
        return number

    def text(self, key: str, default: str | None = None, longest: int = LONGEST_NAME) -> str:
        """One line. Required unless it has a default."""
        value = self.raw(key)
        if value is None and default is None and key in self:
            # A character may be called Null.
            value = self._values[fold(key)][1] or None
        if value is None:
            if default is None:
                self.problem(key, "missing.")
        elif isinstance(value, str) and len(line := one_line(value)) <= longest:
            return line
        else:
            self.problem(key, f"should be text of at most {longest} characters.")
        return default or ""

    def flag(self, key: str, default: bool = False) -> bool:
        value = self.raw(key)
        if value is not None and fold(str(value)) not in _FLAGS:
            self.problem(key, "should be yes or no.")
        return _FLAGS.get(fold(str(value)), default)

    def section(self, key: str) -> Fields:
        return Fields(self.raw(key), self._where(key), self)

    def sections(self, key: str, bare: str = "name") -> list[Fields]:
        """A list of mappings. An entry that is just text stands for `{bare: text}`."""
        value = self.raw(key) or []
        entries = self._capped(key, value if isinstance(value, list) else [value])
        return [
            Fields({bare: entry} if isinstance(entry, str) else entry, self._where(key, n), self)
            for n, entry in enumerate(entries, 1)
            if entry not in _EMPTY
        ]

    def texts(self, key: str) -> list[str]:
        return [entry.text("name", longest=100) for entry in self.sections(key)]

    def typed(self, key: str, kind: type[T], default: T) -> T:
        """A value that the bot wrote and people seldom touch, checked by its msgspec type."""
        value = self.raw(key)
        if value is None:
            return default
        try:
            return msgspec.convert(value, kind, strict=False)
        except msgspec.ValidationError as error:
            self.problem(key, f"{error}.")
            return default

    def attempt(self, key: str, read: Callable[[str], T], typed: str) -> T | None:
        """`read(typed)`, such as a catalogue's `find`, with its refusal noted as a problem."""
        try:
            return read(typed)
        except Refusal as refusal:
            self.problem(key, str(refusal))
            return None

    def _where(self, key: str, number: int = 0) -> str:
        key = f"{key[:LONGEST_NAME]} {number}" if number else key[:LONGEST_NAME]
        return " › ".join(filter(None, [self.path, key]))

    def _capped(self, key: str, entries: list[T]) -> list[T]:
        if len(entries) > MOST_ENTRIES:
            self.problem(key, f"can have at most {MOST_ENTRIES} entries.")
            return []
        return entries
