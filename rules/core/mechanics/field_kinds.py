"""The kinds of value that a character's field can hold, as typed in a command or in a file."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any

from rules.core.catalogue.book import Rulebook
from rules.core.files.reader import Reader, read_number, read_text
from rules.core.gear.money import Currency
from rules.core.text.names import LONGEST_NAME, among, fold, matching, one_line
from rules.core.text.thousands import without_thousands
from rules.core.text.values import NO, YES, bounded_number, means_none, require_yes_or_no
from rules.errors import Refusal


class Kind(ABC):
    @abstractmethod
    def parse(self, book: Rulebook, label: str, typed: str) -> Any:
        """The value that a command's text means. `label` names the field in a refusal."""

    def read(self, book: Rulebook, reader: Reader, key: str, default: Any) -> Any:
        """The value under this key of a file."""
        parse = partial(self.parse, book, "This")
        return reader.optional(key, lambda value: parse(read_text(value, LONGEST_NAME)), default)

    def write(self, value: Any) -> Any:
        """The value as a file shows it, or None if the file leaves it out."""
        return value or None

    def suggest(self, book: Rulebook, typed: str) -> Iterable[str]:
        return ()


@dataclass(frozen=True, slots=True)
class Number(Kind):
    """A whole number, which may be written as a sheet shows it, such as `1,200 kg`."""

    least: int
    most: int
    unit: str = ""

    def parse(self, book: Rulebook, label: str, typed: str) -> int:
        return bounded_number(label, self._bare(typed), self.least, self.most)

    def read(self, book: Rulebook, reader: Reader, key: str, default: Any) -> Any:
        def number(value: object) -> int:
            return read_number(self._bare(read_text(value, LONGEST_NAME)), self.least, self.most)

        return reader.optional(key, number, default)

    def _bare(self, typed: str) -> str:
        plain = without_thousands(typed) if typed[:1].isdigit() else typed
        return plain.lower().removesuffix(self.unit)


class Override(Number):
    """A number that replaces a usual figure unless it is None, so a file shows even 0."""

    def write(self, value: Any) -> Any:
        return value


@dataclass(frozen=True, slots=True)
class Money(Kind):
    currency: Currency

    def parse(self, book: Rulebook, label: str, typed: str) -> int:
        return self.currency.read(typed)

    def write(self, value: Any) -> Any:
        whole, part = divmod(value, self.currency.unit)
        return f"{whole}.{part:0{self.currency.decimals}}" if part else whole or None


class YesOrNo(Kind):
    def parse(self, book: Rulebook, label: str, typed: str) -> bool:
        return require_yes_or_no(typed)

    def read(self, book: Rulebook, reader: Reader, key: str, default: Any) -> bool:
        return reader.flag(key, default)

    def suggest(self, book: Rulebook, typed: str) -> Iterable[str]:
        return matching(typed, (YES, NO))


class Line(Kind):
    """A few words of their own. Punctuation alone clears it."""

    def parse(self, book: Rulebook, label: str, typed: str) -> str:
        if len(line := one_line(typed)) > LONGEST_NAME:
            raise Refusal(f"That can have at most {LONGEST_NAME} characters.")
        return line if fold(line) else ""


@dataclass(frozen=True, slots=True)
class OneOf(Kind):
    noun: str
    words: tuple[str, ...]

    def parse(self, book: Rulebook, label: str, typed: str) -> str:
        return among(self.noun, self.words).find(typed)

    def suggest(self, book: Rulebook, typed: str) -> Iterable[str]:
        return matching(typed, self.words)


@dataclass(frozen=True, slots=True)
class RowName(Kind):
    """The name of a row in this section of the rulebook."""

    section: str

    def parse(self, book: Rulebook, label: str, typed: str) -> str:
        return book.catalogue(self.section).find(typed).name

    def read(self, book: Rulebook, reader: Reader, key: str, default: Any) -> Any:
        rows, typed = book.catalogue(self.section), reader.text(key, "")
        # An exact name finds even a retired row, which its owner keeps.
        if typed in rows:
            return rows[typed].name
        row = reader.attempt(key, rows.find, typed) if typed else None
        return row.name if row else default

    def suggest(self, book: Rulebook, typed: str) -> Iterable[str]:
        return book.catalogue(self.section).search(typed)


@dataclass(frozen=True, slots=True)
class Parsed(Kind):
    """Whatever the game's own function makes of the text, such as dice."""

    parser: Callable[[str], Any]

    def parse(self, book: Rulebook, label: str, typed: str) -> Any:
        return self.parser(typed)


@dataclass(frozen=True, slots=True)
class Record(Kind):
    """State that the bot writes to a file, checked by its msgspec type when it is read back."""

    shape: Any

    def parse(self, book: Rulebook, label: str, typed: str) -> Any:
        raise Refusal(f"{label} can be changed only in a character file.")

    def read(self, book: Rulebook, reader: Reader, key: str, default: Any) -> Any:
        return reader.typed(key, self.shape, default)


@dataclass(frozen=True, slots=True)
class OrNone(Kind):
    """Another kind, which the word `none` sets back to `blank`."""

    kind: Kind
    blank: Any = None

    def parse(self, book: Rulebook, label: str, typed: str) -> Any:
        return self.blank if means_none(typed) else self.kind.parse(book, label, typed)

    def read(self, book: Rulebook, reader: Reader, key: str, default: Any) -> Any:
        return self.kind.read(book, reader, key, default)

    def write(self, value: Any) -> Any:
        return None if value == self.blank else value

    def suggest(self, book: Rulebook, typed: str) -> Iterable[str]:
        return self.kind.suggest(book, typed)


YES_OR_NO = YesOrNo()
LINE = Line()
