"""What a character's files said when they left, so that an import can tell edits from play.

A file's stamp is the character's id, the export's id, and a digest of what was written.
"""

from collections.abc import Mapping
from hashlib import blake2b
from typing import Any

import msgspec

from rules.core.catalogue.book import FrozenStruct
from rules.core.character.model import Character
from rules.core.files.character_file import as_text
from rules.core.files.merging import PlainForm
from rules.service.context import Context
from rules.service.storage.documents import CHARACTER, Kind, encode

FILES_KEPT = 5


class ExportHistory(FrozenStruct, frozen=True):
    """A character's latest exported files by stamp, oldest first. Stored under their id."""

    owner: int
    forms: dict[str, msgspec.Raw] = {}


EXPORTED = Kind("exported", ExportHistory)
# A file that has been imported is its own base from then on. Undo takes that back.
IMPORTED = Kind("imported", ExportHistory)


def _forms(
    context: Context, kind: Kind[ExportHistory], character: Character
) -> dict[str, msgspec.Raw]:
    kept = context.tx.get(kind, character.id)
    return kept.forms if kept and kept.owner == character.owner else {}


def _with_form(
    context: Context, kind: Kind[ExportHistory], character: Character, stamp: str, form: PlainForm
) -> ExportHistory:
    others = [pair for pair in _forms(context, kind, character).items() if pair[0] != stamp]
    return ExportHistory(
        character.owner, dict(others[1 - FILES_KEPT :]) | {stamp: msgspec.Raw(encode(form))}
    )


def _digest(context: Context, who: int, form: Mapping[str, Any]) -> str:
    whole = msgspec.json.encode([context.caller.server, who, form], order="sorted")
    return blake2b(whole, digest_size=6).hexdigest()


def exported(context: Context, character: Character, form: PlainForm) -> str:
    """Keep the form of a file that is going out, and return its stamp."""
    digest, used = _digest(context, character.id, form), _forms(context, IMPORTED, character)
    same = (s for s in _forms(context, EXPORTED, character) if s.endswith(digest) and s not in used)
    stamp = next(same, "") or f"{character.id}-{context.tx.new_id():x}-{digest}"
    context.tx.put(EXPORTED, character.id, _with_form(context, EXPORTED, character, stamp, form))
    # Undoing a character's creation leaves theirs behind.
    for who in context.tx.all(EXPORTED, character.owner):
        if not context.tx.document(CHARACTER.name, who):
            context.tx.put(EXPORTED, who, None)
    return stamp


def imported(context: Context, character: Character, stamp: str, form: PlainForm) -> None:
    if base_of(context, character, stamp) is not None:
        kept = _with_form(context, IMPORTED, character, stamp, form)
        context.tx.put(IMPORTED, character.id, kept, undoable=True)


def base_of(context: Context, character: Character, stamp: str) -> PlainForm | None:
    for kind in (IMPORTED, EXPORTED):
        if (raw := _forms(context, kind, character).get(stamp)) is not None:
            form = msgspec.json.decode(raw)
            return as_text(form) if isinstance(form, dict) else None
    return None


def source_of(stamp: str) -> int:
    """The id of the character whom a file claims to be an export of, or 0."""
    who = stamp.partition("-")[0]
    return int(who) if who.isdecimal() else 0


def is_unedited(context: Context, stamp: str, form: Mapping[str, Any]) -> bool:
    """Whether a file still matches the digest in its stamp, which works for a file of any age."""
    return bool(stamp) and stamp.endswith(_digest(context, source_of(stamp), form))


def forget(context: Context, who: int) -> None:
    context.tx.put(EXPORTED, who, None, undoable=True)
    context.tx.put(IMPORTED, who, None, undoable=True)
