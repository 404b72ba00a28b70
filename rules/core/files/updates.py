"""What an edited file makes of a character who has been played since it was exported."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.core.catalogue.book import Rulebook
from rules.core.character.model import Character
from rules.core.files.character_file import form_of, from_form
from rules.core.files.merging import FileDifference, Path, PlainForm, differences, merge
from rules.core.game import AnySystem
from rules.core.gear.plain_items import kept_plain
from rules.core.text.names import fold
from rules.errors import Refusal


@dataclass(frozen=True, slots=True)
class Update:
    character: Character
    # Always from the character as they now are, so nothing in a file can hide one.
    changes: list[FileDifference]
    # The same, without what only the owner and GMs may read.
    open_changes: list[FileDifference]
    # Where the edit overrides something that happened in play.
    clashes: list[Path]
    # The file's own form, which is the base for any later edit of it.
    filed: PlainForm
    # Where the file reads as its export did, though an earlier import of that export did not.
    # Either it was changed back or this is a fresh copy, and only a person can say which.
    taken_back: Sequence[Path] = ()
    # Whether it also holds an edit that takes nothing back.
    has_new_edits: bool = False
    # Whether there was an earlier import, and the export is no longer kept to compare with.
    export_forgotten: bool = False

    def clashes_at(self, change: FileDifference) -> bool:
        return _touches(change, self.clashes)

    def takes_back_at(self, change: FileDifference) -> bool:
        return _touches(change, self.taken_back)

    @property
    def takes_back(self) -> bool:
        return any(map(self.takes_back_at, self.changes))


def _touches(change: FileDifference, paths: Sequence[Path]) -> bool:
    return any(path[: len(change.path)] == change.path[: len(path)] for path in paths)


def update(
    system: AnySystem,
    book: Rulebook,
    old: Character,
    new: Character,
    base: PlainForm,
    plain: Sequence[str],
    exported: PlainForm | None = None,
    *,
    new_only: bool = False,
) -> Update:
    """`old` with the edits that turned `base` into `new`. A large sheet takes a while.

    `plain` are the names that meant plain items in `base`. If `base` is an earlier import,
    `exported` is the file that both began as, and `new_only` takes back none of that import.
    """

    def tidied(form: PlainForm) -> PlainForm:
        """Reading tidies a file, and that is no edit."""
        with suppress(Refusal):
            was = kept_plain(system, book, from_form(system, book, form), plain)
            return form_of(system, book, _as(old, was))
        return form

    new = _as(old, new)
    now, sent, base = form_of(system, book, old), form_of(system, book, new), tidied(base)
    both = merge(tidied(exported), sent, base)[0] if exported else sent
    filed = both if new_only else sent
    merged, clashes = merge(base, filed, now)
    if not any(differences(now, merged)):
        return Update(old, [], [], [], filed)
    try:
        read = new if merged == sent else _as(old, from_form(system, book, merged))
    except Refusal as refusal:
        raise Refusal(
            f"The file's edits do not fit what has happened to {old.name} since it was exported. "
            f"Export again, and edit that file.\n{refusal}"
        ) from None
    with suppress(Refusal):
        read = _with_unwritten(old, _as(old, from_form(system, book, now)), read)
    dead = [system.condition(book, each).dead for each in (old, new, read)]
    if dead == [False, False, True]:
        raise Refusal(f"With the wounds taken since, that would kill {old.name}. Heal them first.")
    after = form_of(system, book, read)
    # Such as a weapon that the file puts in their hand, though they have given it away.
    clashes += [change.path for change in differences(merged, after)]
    before, will_be = (form_of(system, book, each.without_personal()) for each in (old, read))
    changes, open_changes = _listed(system, now, after), _listed(system, before, will_be)
    taken_back = [change.path for change in differences(filed, both)]
    has_new_edits = any(differences(base, both))
    return Update(read, changes, open_changes, clashes, filed, taken_back, has_new_edits)


def _listed(system: AnySystem, old: PlainForm, new: PlainForm) -> list[FileDifference]:
    """The record of another program's last file is mentioned only if nothing else changes."""
    every = list(differences(old, new))
    if figures := [change for change in every if change.path[0] != system.foreign_record]:
        return figures
    record = FileDifference(("the file that later ones are compared with:",), "the last", "this")
    return [record] if every else []


def _as(old: Character, new: Character) -> Character:
    """The character with the old one's identity and owner, which a file cannot change."""
    name = new.name if fold(new.name) == fold(old.name) else old.name
    return replace(new, id=old.id, name=name, owner=old.owner, npc=old.npc)


def _with_unwritten(old: Any, reread: Any, new: Any) -> Any:
    """`new`, with the fields of `old` that no file holds. `reread` is `old` written and read
    back."""
    if new == reread:
        return old
    if isinstance(new, msgspec.Struct) and type(old) is type(reread) is type(new):
        fields = {
            name: _with_unwritten(*(getattr(each, name) for each in (old, reread, new)))
            for name in new.__struct_fields__
        }
        return replace(new, **fields)
    return new
