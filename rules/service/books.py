"""The rulebook and NPC templates that a server plays with."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import blake2b

import msgspec

from rules.core.catalogue import Row, Rulebook, Tables
from rules.core.character import Character
from rules.core.names import fold
from rules.core.system import AnySystem
from rules.errors import Refusal
from rules.service.documents import ATTIC, PACKS, TEMPLATE, Attic, Packs, StoredRows
from rules.service.transaction import Transaction

BOOKS_KEPT = 64
# As stored, for one system's packs together. Its attic may come to twice this.
MOST_BYTES = 300_000


@cache
def built_in(system: AnySystem) -> Rulebook:
    book: Rulebook = system.book_type()
    return book


@lru_cache(maxsize=16)
def key_of(system: AnySystem, name: str = "") -> int:
    """Where a system's packs are kept, or its template of that name.

    Since a name has just one key, undo cannot bring back a template beside its namesake.
    """
    return int.from_bytes(blake2b(f"{system.key} {fold(name)}".encode(), digest_size=6).digest())


def rulebook(tx: Transaction, system: AnySystem) -> Rulebook:
    key = key_of(system)
    packs, attic = tx.body(PACKS.name, key), tx.body(ATTIC.name, key)
    return _assembled(system, packs, attic) if packs or attic else built_in(system)


@lru_cache(maxsize=BOOKS_KEPT)
def _assembled(system: AnySystem, packs: bytes | None, attic: bytes | None) -> Rulebook:
    """Bytes remember their hash, so finding a book again does not read them."""
    if len(packs or b"") + len(attic or b"") > 4 * MOST_BYTES:
        # Only a campaign file that was edited by hand can hold so much.
        raise Refusal(f"A server's packs for a game can hold {MOST_BYTES // 1000} kB in all.")
    return assemble(
        system, PACKS.decode(packs) if packs else Packs(), ATTIC.decode(attic) if attic else Attic()
    )


def assemble(system: AnySystem, packs: Packs, attic: Attic) -> Rulebook:
    tables: Tables = {section: {} for section in system.book_type.sections()}
    for stored in packs.packs.values():
        for section, row in rows_of(system, stored):
            tables[section][fold(row.name)] = row
    for section, row in rows_of(system, attic.rows):
        if fold(row.name) not in tables[section]:
            tables[section][fold(row.name)] = msgspec.structs.replace(row, retired=True)
    book: Rulebook = system.book_type.with_rows(tables)
    return book


def rows_of(system: AnySystem, stored: StoredRows) -> Iterator[tuple[str, Row]]:
    """Those that this version can read. A field that it no longer has is passed over."""
    sections = system.book_type.sections()
    for section in filter(sections.__contains__, stored):
        known = sections[section].__struct_fields__
        for entry in stored[section]:
            with suppress(msgspec.ValidationError):
                fields = {name: value for name, value in entry.items() if name in known}
                yield section, msgspec.convert(fields, sections[section])


def saved_templates(tx: Transaction, system: AnySystem) -> Sequence[Character]:
    return [saved for saved in tx.all(TEMPLATE).values() if saved.system == system.key]
