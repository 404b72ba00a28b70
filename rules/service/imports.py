"""Character files in and out, and a GM's approval of a player's."""

import asyncio
import re
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from rules.core.character import Character
from rules.core.character_file import open_character, read_character, write_character
from rules.core.files import check_size, read_yaml, write_yaml
from rules.core.names import clean_name, fold
from rules.core.system import Imported
from rules.core.text import Arg, Text, render_lines
from rules.errors import Refusal
from rules.service import characters, journal
from rules.service.documents import CHARACTER, OFFER, Approval, encode
from rules.service.ledger import enter_xp
from rules.service.recording import announce, announce_lines, offer
from rules.service.reports import Report
from rules.service.store import EVERYONE
from rules.service.table import Table
from rules.systems import SYSTEMS, find_system

MOST_NOTES = 30


@dataclass(frozen=True, slots=True)
class Upload:
    character: Character
    notes: list[str]
    foreign: bool


def export(table: Table, character: Character) -> tuple[str, bytes]:
    table.require_control(character)
    system = SYSTEMS[character.system]
    content = write_yaml(write_character(system, table.book(system), character))
    return f"{file_stem(character.name)}.yaml", content


def file_stem(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "-", fold(name)).strip("-") or "character"


async def read_upload(table: Table, filename: str, content: bytes) -> Upload:
    """Off the event loop and outside any transaction, since a large file takes a while."""
    check_size(len(content))
    imported: Imported[Character]
    for system in SYSTEMS.values():
        if system.foreign_suffix and filename.lower().endswith(system.foreign_suffix):
            book = table.book(system)
            imported = await asyncio.to_thread(system.read_foreign, book, filename, content)
            named = replace(imported.character, name=clean_name(imported.character.name))
            return Upload(named, list(imported.notes), foreign=True)
    typed, fields = open_character(await asyncio.to_thread(read_yaml, content))
    system = find_system(typed)
    imported = await asyncio.to_thread(read_character, system, table.book(system), fields)
    return Upload(imported.character, list(imported.notes), foreign=False)


def submit(table: Table, upload: Upload, npc: bool) -> tuple[Report, int]:
    """Also returns the id of the approval that it waits for, if it does."""
    character, user = upload.character, table.caller.user
    if npc or character.npc:
        table.require_gm("import an NPC")
        character = replace(character, npc=True)
    old = _replaced(table, character, user)
    notes = upload.notes[:MOST_NOTES]
    if character.system != table.system.key:
        notes = [*notes, f"Playable where the game is {SYSTEMS[character.system].title}."]
    if table.trusted:
        return _store(table, character, user, old, upload.foreign, notes), 0
    if old and upload.foreign:
        notes = [*_merged(table, old, character).notes[:MOST_NOTES], *notes]
    waiting = Approval(user, msgspec.Raw(encode(character)), upload.foreign)
    if old:
        waiting = replace(waiting, replaces=old.id, checksum=journal.checksum(table, old.id))
    verb = "update" if old else "import"
    lines = [Text("<@{}> asks to {} {}. A GM can approve it.", user, verb, character)]
    text = render_lines(lines + [Text("• {}", note) for note in notes])
    return Report(text), offer(table, waiting)


def _replaced(table: Table, character: Character, owner: int) -> Character | None:
    """The character of the same name that this import would update."""
    old = characters.namesake(table, character.name)
    if old is None:
        characters.require_room(table, owner)
        return None
    theirs = (old.owner == owner and not old.npc) or (table.is_gm and owner == table.caller.user)
    if not theirs or old.system != character.system or character.npc > old.npc:
        raise Refusal(f"The name {character.name} is taken on this server. Change it in the file.")
    characters.require_peace(table, old)
    return old


def _merged(table: Table, old: Character, new: Character) -> Imported[Character]:
    """Another program's file knows nothing of what has happened in play."""
    kept = {
        name: getattr(old, name) for name in ("xp", "description", "notes", "defence", "effects")
    }
    system = SYSTEMS[new.system]
    return system.merge_foreign(table.book(system), old, replace(new, **kept))


def _store(
    table: Table, new: Character, owner: int, old: Character | None, foreign: bool, notes: list[str]
) -> Report:
    if old is None:
        stored = characters.add(table, new, new.name, owner, npc=new.npc)
        return characters.announce_new(table, stored, " from a file", notes)
    if foreign:
        merged = _merged(table, old, new)
        new, notes = merged.character, [*merged.notes[:MOST_NOTES], *notes]
    new = replace(new, id=old.id, owner=old.owner, npc=old.npc)
    table.tx.put(CHARACTER, old.id, new)
    if new.xp != old.xp:
        enter_xp(table, old, new, "Updated from a file.")
    lines: list[Arg] = [Text("<@{}> updated {} from a file.", owner, new)]
    lines += [Text("• {}", note) for note in notes]
    return announce_lines(table, characters.audience_for(new), lines)


def _approval(table: Table, key: int) -> tuple[Approval, Character]:
    waiting = table.tx.get(OFFER, key)
    if not isinstance(waiting, Approval):
        raise Refusal("That import has already been settled.")
    return waiting, CHARACTER.decode(waiting.character)


def preview(table: Table, key: int) -> Character:
    return _approval(table, key)[1]


def approve(table: Table, key: int) -> Report:
    table.require_gm("approve an import")
    waiting, character = _approval(table, key)
    old = _replaced(table, character, waiting.owner)
    moved_on = old and not waiting.foreign and journal.checksum(table, old.id) != waiting.checksum
    if moved_on or (old.id if old else 0) != waiting.replaces:
        raise Refusal(
            f"{character.name} has changed since this file was sent, and approving it would lose "
            "that. Ask for a fresh import."
        )
    table.tx.put(OFFER, key, None)
    report = _store(table, character, waiting.owner, old, waiting.foreign, ["Approved by the GM."])
    report.ping = (waiting.owner,)
    return report


def decline(table: Table, key: int) -> Report:
    waiting, character = _approval(table, key)
    if waiting.owner != table.caller.user:
        table.require_gm("decline someone else's import")
    table.tx.put(OFFER, key, None)
    return announce(table, EVERYONE, "The import of {} was declined.", character)
