"""What a character's files said when they left, so that an import can tell edits from play.

A file's stamp is the character's id, the export's id, and a digest of what was written.
"""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

import msgspec

from rules.core.catalogue import Part
from rules.core.character import Character
from rules.core.character_file import as_text
from rules.core.merging import Form
from rules.service.documents import CHARACTER, Kind, encode
from rules.service.table import Table

FILES_KEPT = 5


class Bases(Part, frozen=True):
    """Under the character's id: the forms of their latest files by stamp, oldest first."""

    owner: int
    forms: dict[str, msgspec.Raw] = {}


EXPORTED = Kind("exported", Bases)
# A file that has been imported is its own base from then on. Undo takes that back.
IMPORTED = Kind("imported", Bases)


def _forms(table: Table, kind: Kind[Bases], character: Character) -> dict[str, msgspec.Raw]:
    kept = table.tx.get(kind, character.id)
    return kept.forms if kept and kept.owner == character.owner else {}


def _with_form(
    table: Table, kind: Kind[Bases], character: Character, stamp: str, form: Form
) -> Bases:
    others = [pair for pair in _forms(table, kind, character).items() if pair[0] != stamp]
    return Bases(
        character.owner, dict(others[1 - FILES_KEPT :]) | {stamp: msgspec.Raw(encode(form))}
    )


def _digest(table: Table, who: int, form: Mapping[str, Any]) -> str:
    whole = msgspec.json.encode([table.caller.server, who, form], order="sorted")
    return blake2b(whole, digest_size=6).hexdigest()


def exported(table: Table, character: Character, form: Form) -> str:
    """Keep the form of a file that is going out, and return its stamp."""
    digest, used = _digest(table, character.id, form), _forms(table, IMPORTED, character)
    same = (s for s in _forms(table, EXPORTED, character) if s.endswith(digest) and s not in used)
    stamp = next(same, "") or f"{character.id}-{table.tx.new_id():x}-{digest}"
    table.tx.put(EXPORTED, character.id, _with_form(table, EXPORTED, character, stamp, form))
    # Undoing a character's creation leaves theirs behind.
    for who in table.tx.all(EXPORTED, character.owner):
        if not table.tx.document(CHARACTER.name, who):
            table.tx.put(EXPORTED, who, None)
    return stamp


def imported(table: Table, character: Character, stamp: str, form: Form) -> None:
    if base_of(table, character, stamp) is not None:
        kept = _with_form(table, IMPORTED, character, stamp, form)
        table.tx.put(IMPORTED, character.id, kept, undoable=True)


def base_of(table: Table, character: Character, stamp: str) -> Form | None:
    for kind in (IMPORTED, EXPORTED):
        if (raw := _forms(table, kind, character).get(stamp)) is not None:
            form = msgspec.json.decode(raw)
            return as_text(form) if isinstance(form, dict) else None
    return None


def source_of(stamp: str) -> int:
    """The id of the character whom a file claims to be an export of, or 0."""
    who = stamp.partition("-")[0]
    return int(who) if who.isdecimal() else 0


def is_unedited(table: Table, stamp: str, form: Mapping[str, Any]) -> bool:
    """It needs nothing stored, so it holds for a file of any age."""
    return bool(stamp) and stamp.endswith(_digest(table, source_of(stamp), form))


def forget(table: Table, who: int) -> None:
    table.tx.put(EXPORTED, who, None)
    table.tx.put(IMPORTED, who, None, undoable=True)
