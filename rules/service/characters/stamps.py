"""What a character's files said when they left, so that an import can tell edits from play.

A file's stamp is the character's id, the export's id, and a digest of what was written.
"""

from collections.abc import Mapping, Sequence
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
    # The names that mean plain items in each, even if homebrew takes such a name later.
    plain: dict[str, tuple[str, ...]] = {}


EXPORTED = Kind("exported", ExportHistory)
# A file that has been imported is its own base from then on. Undo takes that back.
IMPORTED = Kind("imported", ExportHistory)


def _history(context: Context, kind: Kind[ExportHistory], character: Character) -> ExportHistory:
    kept = context.tx.get(kind, character.id)
    return kept if kept and kept.owner == character.owner else ExportHistory(character.owner)


def _with_form(
    history: ExportHistory, stamp: str, form: PlainForm, plain: Sequence[str]
) -> ExportHistory:
    others = [pair for pair in history.forms.items() if pair[0] != stamp]
    forms = dict(others[1 - FILES_KEPT :]) | {stamp: msgspec.Raw(encode(form))}
    names = history.plain | {stamp: tuple(plain)}
    return ExportHistory(history.owner, forms, {key: names[key] for key in forms if names.get(key)})


def _digest(context: Context, who: int, form: Mapping[str, Any]) -> str:
    whole = msgspec.json.encode([context.caller.server, who, form], order="sorted")
    return blake2b(whole, digest_size=6).hexdigest()


def exported(context: Context, character: Character, form: PlainForm, plain: Sequence[str]) -> str:
    """Keep the form of a file that is going out, and return its stamp."""
    digest, used = _digest(context, character.id, form), _history(context, IMPORTED, character)
    history = _history(context, EXPORTED, character)
    same = (s for s in history.forms if s.endswith(digest) and s not in used.forms)
    stamp = next(same, "") or f"{character.id}-{context.tx.new_id():x}-{digest}"
    context.tx.put(EXPORTED, character.id, _with_form(history, stamp, form, plain))
    # Undoing a character's creation leaves theirs behind.
    for who in context.tx.all(EXPORTED, character.owner):
        if not context.tx.document(CHARACTER.name, who):
            context.tx.put(EXPORTED, who, None)
    return stamp


def imported(
    context: Context, character: Character, stamp: str, form: PlainForm, plain: Sequence[str]
) -> None:
    if base_of(context, character, stamp) is not None:
        kept = _with_form(_history(context, IMPORTED, character), stamp, form, plain)
        context.tx.put(IMPORTED, character.id, kept, undoable=True)


def base_of(context: Context, character: Character, stamp: str) -> PlainForm | None:
    kind = IMPORTED if was_imported(context, character, stamp) else EXPORTED
    return kept_form(context, kind, character, stamp)


def was_imported(context: Context, character: Character, stamp: str) -> bool:
    return stamp in _history(context, IMPORTED, character).forms


def kept_form(
    context: Context, kind: Kind[ExportHistory], character: Character, stamp: str
) -> PlainForm | None:
    raw = _history(context, kind, character).forms.get(stamp)
    form = None if raw is None else msgspec.json.decode(raw)
    return as_text(form) if isinstance(form, dict) else None


def plain_in(context: Context, character: Character, stamp: str) -> tuple[str, ...]:
    """The names that meant plain items when a file was last imported, or else exported."""
    histories = (_history(context, kind, character) for kind in (IMPORTED, EXPORTED))
    return next((kept.plain.get(stamp, ()) for kept in histories if stamp in kept.forms), ())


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
