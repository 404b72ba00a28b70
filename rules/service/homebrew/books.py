"""The rulebook and NPC templates that a server plays with."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import blake2b
from threading import Lock

import msgspec

from rules.core.catalogue.book import Row, RowsBySection, Rulebook
from rules.core.character.model import Character
from rules.core.game import AnySystem
from rules.core.text.names import fold
from rules.errors import Refusal
from rules.service.storage.documents import PACKS, RETIRED, TEMPLATE, Packs, RetiredRows, StoredRows
from rules.service.storage.transaction import Transaction

BOOKS_KEPT, BYTES_KEPT = 64, 4_000_000
# As stored, for one system's packs together. Its retired rows may come to twice this.
MOST_BYTES = 300_000

# A system with its stored packs and retired rows. Bytes remember their hash, so a look-up is quick.
_Source = tuple[AnySystem, bytes, bytes]
_kept: OrderedDict[_Source, Rulebook] = OrderedDict()
_keeping = Lock()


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


def _source(tx: Transaction, system: AnySystem) -> _Source:
    key = key_of(system)
    return system, tx.body(PACKS.name, key) or b"", tx.body(RETIRED.name, key) or b""


def _size(source: _Source) -> int:
    return len(source[1]) + len(source[2])


def is_assembled(tx: Transaction, system: AnySystem) -> bool:
    source = _source(tx, system)
    return not _size(source) or source in _kept


def rulebook(tx: Transaction, system: AnySystem) -> Rulebook:
    _, packs, retired = source = _source(tx, system)
    if not (packs or retired):
        return built_in(system)
    with _keeping:
        if source in _kept:
            _kept.move_to_end(source)
            return _kept[source]
    if _size(source) > 4 * MOST_BYTES:
        # Only a campaign file that was edited by hand can hold so much.
        raise Refusal(f"A server's packs for a game can hold {MOST_BYTES // 1000} kB in all.")
    book = assemble(
        system,
        PACKS.decode(packs) if packs else Packs(),
        RETIRED.decode(retired) if retired else RetiredRows(),
    )
    with _keeping:
        _kept[source] = book
        while len(_kept) > BOOKS_KEPT or sum(map(_size, _kept)) > BYTES_KEPT:
            _kept.popitem(last=False)
    return book


def assemble(system: AnySystem, packs: Packs, retired: RetiredRows) -> Rulebook:
    tables: RowsBySection = {section: {} for section in system.book_type.sections()}
    for stored in packs.packs.values():
        for section, row in rows_of(system, stored):
            tables[section][fold(row.name)] = row
    for section, row in rows_of(system, retired.rows):
        if fold(row.name) not in tables[section]:
            tables[section][fold(row.name)] = msgspec.structs.replace(row, retired=True)
    book: Rulebook = system.book_type.with_rows(tables)
    return book


def rows_of(system: AnySystem, stored: StoredRows) -> Iterator[tuple[str, Row]]:
    """The stored rows that this version can read. A field that it no longer has is ignored."""
    sections = system.book_type.sections()
    for section in filter(sections.__contains__, stored):
        known = sections[section].__struct_fields__
        for entry in stored[section]:
            with suppress(msgspec.ValidationError):
                fields = {name: value for name, value in entry.items() if name in known}
                yield section, msgspec.convert(fields, sections[section])


def saved_templates(tx: Transaction, system: AnySystem) -> Sequence[Character]:
    return [saved for saved in tx.all(TEMPLATE).values() if saved.system == system.key]
