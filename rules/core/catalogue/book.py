"""Game data: rows in YAML, checked when loaded, with a server's homebrew laid over them."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache, partial, wraps
from pathlib import Path
from typing import (
    Any,
    ClassVar,
    Concatenate,
    Generic,
    ParamSpec,
    Self,
    TypeVar,
    get_args,
    get_origin,
    get_type_hints,
)

import msgspec
import yaml

from rules.core.text.names import Names, fold
from rules.errors import refuse_all

# Beside a game's data, but no part of its rulebook: see `glossary.py`.
GLOSSARY_FILE = "glossary.yaml"
RawSections = Mapping[str, Sequence[Mapping[str, Any]]]


class FrozenStruct(
    msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False
):
    """Any value inside a row or a stored document.

    Plain data forms no cycle, so the garbage collector skips it. Otherwise a full collection, which
    stops every command, would grow with each sheet in memory. A subclass that caches figures in a
    `dict` can form a cycle, and sets `gc=True`.
    """


class Row(FrozenStruct, frozen=True, kw_only=True):
    """One entry of a catalogue. Its name is its id, which characters store."""

    name: str
    aliases: tuple[str, ...] = ()
    about: str = ""
    # A row of a removed homebrew pack: whoever has it keeps it, and nobody else can get it.
    retired: bool = False
    # A weapon or armour of /homebrew item. With no price, it is the GM's secret and not for sale.
    named: bool = False


R = TypeVar("R", bound=Row)
# By section, then by folded name.
RowsBySection = dict[str, dict[str, Row]]


class Catalogue(Names[R], Generic[R]):
    """`rows[name]` reads a stored id; `find` and `search` take what a person typed."""

    def __init__(self, what: str, rows: Sequence[R]) -> None:
        # With the retired rows. Build on this any catalogue that will be given stored ids.
        self.every = list(rows)
        self.rows = [row for row in rows if not row.retired]
        names = [(row.name, row) for row in self.rows]
        super().__init__(what, names + [(a, row) for row in self.rows for a in row.aliases])
        self._by_id = {key: row for row in rows for key in (fold(row.name), row.name)}

    def __getitem__(self, name: str) -> R:
        return self._by_id.get(name) or self._by_id[fold(name)]

    def __contains__(self, name: str) -> bool:
        return fold(name) in self._by_id

    def __iter__(self) -> Iterator[R]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)


class Rulebook:
    """A system's catalogues. A subclass annotates each section: `skills: Catalogue[Skill]`.

    Each file in `folder` maps section names to lists of rows. A homebrew pack has the same
    shape, and its rows add to those or replace them by name.
    """

    folder: ClassVar[Path]

    def __init__(self, packs: Iterable[RawSections] = ()) -> None:
        problems: list[str] = []
        homebrew: RowsBySection = {section: {} for section in self.sections()}
        for pack in packs:
            _read_rows(self.sections(), pack, homebrew, problems)
        refuse_all("These entries cannot be used:", problems)
        self._lay(homebrew)
        refuse_all("These entries cannot be used:", list(self.problems()))

    @classmethod
    def with_rows(cls, homebrew: RowsBySection) -> Self:
        """A book with these homebrew rows, unchecked so that it loads even if they now clash."""
        book = cls.__new__(cls)
        book._lay(homebrew)
        return book

    def _lay(self, homebrew: RowsBySection) -> None:
        self.remembered: dict[object, Callable[..., Any]] = {}
        self.homebrew = {section: rows for section, rows in homebrew.items() if rows}
        for section, built_in in self.built_in().items():
            catalogue = self._plain(section)
            if section in self.homebrew:
                catalogue = Catalogue(catalogue.what, _overlaid(built_in, homebrew[section]))
            setattr(self, section, catalogue)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker is sent only the homebrew, and reads the rest for itself."""
        return self.with_rows, (self.homebrew,)

    def catalogue(self, section: str) -> Catalogue[Row]:
        found: Catalogue[Row] = getattr(self, section)
        return found

    @classmethod
    @cache
    def _plain(cls, section: str) -> Catalogue[Row]:
        """A section's built-in catalogue, shared by every book with no homebrew in it."""
        what = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cls.sections()[section].__name__).lower()
        return Catalogue(what, list(cls.built_in()[section].values()))

    @classmethod
    @cache
    def sections(cls) -> dict[str, type[Row]]:
        hints = get_type_hints(cls).items()
        return {name: get_args(hint)[0] for name, hint in hints if get_origin(hint) is Catalogue}

    @classmethod
    @cache
    def built_in(cls) -> RowsBySection:
        tables: RowsBySection = {section: {} for section in cls.sections()}
        problems: list[str] = []
        for path in sorted({*cls.folder.glob("*.yaml")} - {cls.folder / GLOSSARY_FILE}):
            raw = yaml.load(path.read_bytes(), yaml.CSafeLoader)
            _read_rows(cls.sections(), raw, tables, problems)
        if problems:
            raise ValueError("\n".join(problems))
        return tables

    def problems(self) -> Iterable[str]:
        """What a row's types cannot check, such as a weapon that names no real skill."""
        return ()


B = TypeVar("B", bound=Rulebook)
P = ParamSpec("P")
T = TypeVar("T")


def per_book(work: Callable[Concatenate[B, P], T]) -> Callable[Concatenate[B, P], T]:
    """Remember results on the book itself. A shared cache would keep discarded books alive."""

    @wraps(work)
    def remembering(book: B, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if work not in book.remembered:
            book.remembered[work] = lru_cache(maxsize=256)(partial(work, book))
        result: T = book.remembered[work](*args, **kwargs)
        return result

    return remembering


def _overlaid(built_in: dict[str, Row], homebrew: dict[str, Row]) -> list[Row]:
    """The built-in rows with homebrew over them. A homebrew name wins over a built-in alias."""
    live = {key for key, row in homebrew.items() if not row.retired}
    rows = {}
    for key, row in built_in.items():
        aliases = tuple(alias for alias in row.aliases if fold(alias) not in live)
        rows[key] = row if aliases == row.aliases else msgspec.structs.replace(row, aliases=aliases)
    rows |= {key: row for key, row in homebrew.items() if key in live or key not in built_in}
    return list(rows.values())


def _read_rows(
    sections: Mapping[str, type[Row]],
    raw: RawSections,
    tables: RowsBySection,
    problems: list[str],
) -> None:
    for section, rows in raw.items():
        if section not in sections:
            problems.append(f"{section}: no such section. Use one of {', '.join(sections)}.")
            continue
        seen = set()
        for number, entry in enumerate(rows, 1):
            try:
                row = msgspec.convert(entry, sections[section])
            except msgspec.ValidationError as error:
                problems.append(f"{section}, {entry.get('name', f'entry {number}')}: {error}")
                continue
            if fold(row.name) in seen:
                problems.append(f"{section}, {row.name}: listed twice.")
            seen.add(fold(row.name))
            tables[section][fold(row.name)] = row
