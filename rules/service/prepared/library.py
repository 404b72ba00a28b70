"""A server's tables and encounters: those that its packs hold, and those that its GMs saved."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Generic, TypeVar

import msgspec

from rules.core.catalogue.book import Row
from rules.core.game import AnySystem
from rules.core.prepared.pack_sections import ENCOUNTERS, TABLES
from rules.core.prepared.stored import Encounter, RandomTable
from rules.core.text.names import LONGEST_NAME, Names, fold
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.homebrew.books import key_of
from rules.service.storage.documents import (
    ENCOUNTER,
    PACKS,
    TABLE,
    Kind,
    Packs,
    Prepared,
    StoredRows,
)

R = TypeVar("R", bound=Row)
MOST_KEPT = 100


@dataclass(frozen=True, eq=False)
class Library(Generic[R]):
    """One that a GM saved comes before a pack's of the same name."""

    noun: str
    section: str
    row_type: type[R]
    kind: Kind[Prepared[R]]
    # As stored, for those that the GMs of one game have saved.
    most_bytes: int

    def in_packs(self, packs: Packs) -> dict[str, R]:
        """By folded name. One that this version cannot read is left out."""
        found: dict[str, R] = {}
        for rows in packs.packs.values():
            for entry in rows.get(self.section, ()):
                with suppress(msgspec.ValidationError):
                    row = msgspec.convert(entry, self.row_type)
                    found[fold(row.name)] = row
        return found

    def saved(self, context: Context, system: AnySystem | None = None) -> dict[str, R]:
        key = (system or context.system).key
        held = context.tx.all(self.kind).values()
        return {fold(one.entry.name): one.entry for one in held if one.system == key}

    def all(self, context: Context, system: AnySystem | None = None) -> dict[str, R]:
        packs = context.tx.body(PACKS.name, key_of(system or context.system))
        return {**(_in_stored_packs(self, packs) if packs else {}), **self.saved(context, system)}

    def names(self, held: Mapping[str, R]) -> Names[R]:
        return Names(self.noun, ((held[key].name, held[key]) for key in sorted(held)))

    def save(self, context: Context, entry: R, system: AnySystem | None = None) -> None:
        key, system = fold(entry.name), system or context.system
        self.require_room(len(self.all(context, system).keys() | {key}))
        self.require_size(list((self.saved(context, system) | {key: entry}).values()))
        context.tx.put(self.kind, key_of(system, entry.name), Prepared(system.key, entry))

    def file_name(self, entry: R) -> str:
        """The `name` of the file in which one is downloaded by itself. See `is_loose`."""
        mark = f" ({self.noun})"
        return entry.name[: LONGEST_NAME - len(mark)].strip() + mark

    def require_size(self, saved: list[R]) -> None:
        if len(msgspec.json.encode(saved)) > self.most_bytes:
            raise Refusal(
                f"The saved {self.section} of a game can hold {self.most_bytes // 1000:,} kB in "
                "all. Remove one first."
            )

    def require_room(self, count: int) -> None:
        if count > MOST_KEPT:
            raise Refusal(f"A server can have {MOST_KEPT} {self.section} for a game.")

    def remove(self, context: Context, name: str) -> None:
        if fold(name) not in self.saved(context):
            raise Refusal(
                f"No GM saved the {self.noun} {name}. If it is in a pack, /homebrew download the "
                "pack, take it out, and upload the pack again."
            )
        context.tx.put(self.kind, key_of(context.system, name), None)


@lru_cache(maxsize=8)
def _in_stored_packs(library: Library[Any], packs: bytes) -> Mapping[str, Any]:
    return library.in_packs(PACKS.decode(packs))


tables = Library("table", TABLES, RandomTable, TABLE, 300_000)
encounters = Library("encounter", ENCOUNTERS, Encounter, ENCOUNTER, 1_000_000)
BOTH: tuple[Library[Any], ...] = (tables, encounters)


def is_loose(name: str, rows: StoredRows) -> bool:
    """Whether a file is a downloaded table or encounter, which is saved and makes no pack."""
    marked = name.casefold().endswith(tuple(f"({kind.noun})" for kind in BOTH))
    return marked and bool(rows) and rows.keys() <= {kind.section for kind in BOTH}
