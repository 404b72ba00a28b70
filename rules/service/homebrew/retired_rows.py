"""Keeping the rows of removed packs, for the characters who still have them."""

from collections.abc import Sequence
from typing import Any

from rules.core.catalogue import comparison
from rules.core.game import AnySystem
from rules.core.prepared.pack_sections import READERS
from rules.core.text.names import fold
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.homebrew import books
from rules.service.homebrew.books import MOST_BYTES
from rules.service.storage.documents import (
    CHARACTER,
    DRAFT,
    OFFER,
    RETIRED,
    STASH,
    Kind,
    RetiredRows,
    StoredRows,
    encode,
)

_HOLDING_ROWS: tuple[Kind[Any], ...] = (CHARACTER, DRAFT, OFFER, STASH)
# By section and folded name.
_Rows = dict[tuple[str, str], dict[str, Any]]


def after_adding(
    context: Context, system: AnySystem, held: Sequence[StoredRows], adding: StoredRows
) -> RetiredRows:
    """The rows kept so far, and those of these packs. When full, the oldest unused go."""
    old = context.tx.get(RETIRED, books.key_of(system)) or RetiredRows()
    rows: _Rows = {}
    for stored in (old.rows, *held, adding):
        # Nobody has a table or an encounter on their sheet.
        for section in [section for section in stored if section not in READERS]:
            for entry in stored[section]:
                key = (section, fold(str(entry.get("name"))))
                rows.pop(key, None)
                if key[1] not in system.book_type.built_in().get(section, ()):
                    rows[key] = entry
    if (size := len(encode(list(rows.values())))) > MOST_BYTES:
        needed = _needed(context, system, [*held, adding], rows)
        for key in [key for key in rows if key[1] not in needed]:
            size -= len(encode(rows.pop(key))) if size > MOST_BYTES else 0
        if adding and size > 2 * MOST_BYTES:
            raise Refusal(
                "Characters still hold too much from packs that were removed. Take some of it "
                "off their sheets first."
            )
    retired: StoredRows = {}
    for (section, _), entry in rows.items():
        retired.setdefault(section, []).append(entry)
    return RetiredRows(retired)


def _needed(
    context: Context, system: AnySystem, packs: Sequence[StoredRows], rows: _Rows
) -> set[str]:
    """The rows that any document names, and the rows that those name in turn."""
    documents = [context.tx.all(kind) for kind in _HOLDING_ROWS]
    saved = books.saved_templates(context.tx, system)
    needed = more = comparison.names_in([documents, saved, packs])
    while more:
        more = comparison.names_in([row for key, row in rows.items() if key[1] in more]) - needed
        needed = needed | more
    return needed
