"""Character files in and out, and the approval of what they change."""

import asyncio
import dataclasses
from contextlib import suppress
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from rules.core.catalogue.book import Rulebook
from rules.core.catalogue.comparison import names_in
from rules.core.catalogue.secret_items import secret_names, without_secrets
from rules.core.character.model import Character
from rules.core.events.facts import FATES, Fact
from rules.core.events.health import health_facts
from rules.core.events.kinds import Health
from rules.core.files.character_file import (
    STAMP,
    as_text,
    form_of,
    from_form,
    notes_on,
    open_character,
    players_book,
    read_character,
    write_character,
)
from rules.core.files.updates import Update, update
from rules.core.files.yaml_file import check_size, comment_notes, read_yaml, write_yaml
from rules.core.game import AnySystem, Imported
from rules.core.gear.plain_items import kept_plain, marked_plain, plain_names, told_apart
from rules.core.text.names import as_shown, clean_name, file_stem, fold
from rules.core.text.render import Text, User, render_lines
from rules.core.text.values import yes_or_no
from rules.errors import Refusal
from rules.service import finding
from rules.service.characters import managing, portraits, stamps
from rules.service.characters.import_replies import (
    ImportResult,
    ask,
    bullets,
    checksum,
    open_list,
    unchanged,
)
from rules.service.characters.ledger import enter_xp
from rules.service.context import Context
from rules.service.homebrew import books
from rules.service.journal.recording import announce, announce_lines, offer
from rules.service.reports import Report
from rules.service.storage import pictures
from rules.service.storage.documents import CHARACTER, OFFER, TEMPLATE, Approval, encode
from rules.service.storage.store import EVERYONE
from rules.systems import SYSTEMS, find_system, refuse_foreign_file

MOST_NOTES = 30
_ANOTHER = "This is a new character. A sheet updates one only if their names are the same."


@dataclass(frozen=True, slots=True)
class Upload:
    character: Character
    notes: list[str]
    foreign: bool
    stamp: str = ""
    # Whether it is this server's export, just as it was written.
    unedited: bool = False
    # The copy to keep of the picture in another program's file.
    portrait: bytes = b""
    # The names that mean plain items, in the file and in its base.
    plain: tuple[str, ...] = ()


def export(context: Context, character: Character, *, stamped: bool = False) -> tuple[str, bytes]:
    context.require_control(character)
    system = SYSTEMS[character.system]
    book = context.book(system)
    document = write_character(system, book, character, for_player=not context.is_gm)
    if stamped and character.owner:
        plain = _plain_names(system, book, character)
        document[STAMP] = stamps.exported(context, character, as_text(document), plain)
    return f"{file_stem(character.name, 'character')}.yaml", write_yaml(document)


def _plain_names(system: AnySystem, book: Rulebook, character: Character) -> list[str]:
    return plain_names(system.inventory, book, character) if system.inventory else []


def export_stamped(context: Context, who: int) -> tuple[str, bytes]:
    """Export a character, and store a copy with which to compare the file when it comes back."""
    return export(context, context.character(who), stamped=True)


async def read_upload(context: Context, filename: str, content: bytes) -> Upload:
    """Read a character file, off the event loop and outside any transaction since it can be
    slow."""
    check_size(len(content))
    imported: Imported[Character]
    for system in SYSTEMS.values():
        if system.read_foreign and filename.lower().endswith(system.foreign_suffix):
            book = await asyncio.to_thread(_readable_book, context, system)
            imported = await asyncio.to_thread(system.read_foreign, book, filename, content)
            named = replace(imported.character, name=clean_name(imported.character.name))
            portrait, notes = await _portrait(context, imported.portrait)
            return Upload(named, [*notes, *imported.notes], foreign=True, portrait=portrait)
    refuse_foreign_file(filename)
    raw = await asyncio.to_thread(read_yaml, content)
    typed, fields = await asyncio.to_thread(open_character, raw)
    system, stamp = find_system(typed), fields.text(STAMP, "")
    # Before the rest is read, since a player's book lacks what only NPCs can have.
    if yes_or_no(str(fields.raw("npc"))):
        _require_gm_for_npc_file(context)
    source = context.characters.get(stamps.source_of(stamp))
    plain = stamps.plain_in(context, source, stamp) if source and context.controls(source) else ()
    book = await asyncio.to_thread(_readable_book, context, system, stamp)
    imported = await asyncio.to_thread(read_character, system, book, fields)
    character, whole = imported.character, context.book(system)
    plain += tuple(await asyncio.to_thread(_plain_names, system, book, character))
    character = await asyncio.to_thread(kept_plain, system, whole, character, plain)
    unedited = stamps.is_unedited(context, stamp, {key: raw[key] for key in raw if key != STAMP})
    notes = [*await asyncio.to_thread(comment_notes, content), *imported.notes]
    return Upload(character, notes, False, stamp, unedited, plain=plain)


def _require_gm_for_npc_file(context: Context) -> None:
    if not context.is_gm:
        raise Refusal(
            "Only a GM can import an NPC. If this one is yours to play, delete the file's "
            "“npc” line."
        )


def _readable_book(context: Context, system: AnySystem, stamp: str = "") -> Rulebook:
    """All that the sender may know of. That includes what their character had when exported."""
    book = context.book(system)
    if context.is_gm:
        return book
    if secret_names(book, system):
        holders = context.party_and_stash(system)
        old = context.characters.get(stamps.source_of(stamp))
        if old and context.owns(old) and (base := stamps.base_of(context, old, stamp)):
            with suppress(Refusal):
                was, plain = from_form(system, book, base), stamps.plain_in(context, old, stamp)
                holders.append(kept_plain(system, book, was, plain))
        book = without_secrets(book, system, holders)
    return players_book(system, book)


async def _portrait(context: Context, picture: bytes) -> tuple[bytes, list[str]]:
    """A file's picture, shrunk, or a note of why not. The character is imported either way."""
    try:
        return (await portraits.shrunk(context.caller.user, picture) if picture else b""), []
    except Refusal as refusal:
        return b"", [f"Their portrait was left out. Add it with /character portrait. {refusal}"]


async def submit(context: Context, upload: Upload, npc: bool) -> ImportResult:
    new, user = upload.character, context.caller.user
    if npc or new.npc:
        if new.npc:
            _require_gm_for_npc_file(context)
        context.require_gm("import an NPC")
        new = replace(new, npc=True)
    old = _renamed(context, upload, new) or _namesake(context, new, user)
    if not (old and old.name == new.name):
        managing.require_not_reserved(new.name)
    # An edited file's notes wait until it is known what the edits make of the character.
    notes = upload.notes[:MOST_NOTES] if old is None or upload.foreign else []
    if new.system != context.system.key:
        notes = [*notes, f"Playable where the game is {SYSTEMS[new.system].title}."]
    # A portrait that they have here is never replaced by a file's.
    if upload.portrait and not (old and old.portrait):
        owner = old.owner if old and not old.npc else user
        try:
            new = replace(new, portrait=pictures.keep(context, upload.portrait, owner))
        except Refusal as refusal:
            notes = [f"Their portrait was left out. {refusal}", *notes]
    if old is None:
        if new.npc and not new.portrait:
            new = replace(new, portrait=_portrait_of_template(context, new))
        theirs = (c for c in finding.own(context) if c.system == new.system)
        if upload.foreign and not new.npc and any(theirs):
            notes = [_ANOTHER, *notes]
        if context.trusted:
            return ImportResult(_add(context, new, user, notes))
        body, channel = msgspec.Raw(encode(new)), context.caller.channel
        key = offer(context, Approval(user, body, upload.foreign, channel=channel))
        asks = Text("{} asks to import {}. A GM can approve it.", User(user), new)
        return ImportResult(Report(render_lines([asks, *bullets(notes)])), key)
    used = stamps.was_imported(context, old, upload.stamp)
    if upload.unedited and stamps.source_of(upload.stamp) == old.id and not used:
        return unchanged(old, upload.stamp, "has not been edited since it was exported")
    _require_peace(context, old)
    if upload.foreign:
        played = await _with_play(context, old, new)
        notes = [note for note in notes if not note.startswith(played.outdated)]
        notes = [*played.notes[:MOST_NOTES], *notes]
    system, base = SYSTEMS[old.system], stamps.base_of(context, old, upload.stamp)
    waiting = Approval(
        user,
        msgspec.Raw(encode(new)),
        upload.foreign,
        replaces=old.id,
        base=base or form_of(system, context.book(system), old),
        stamp=upload.stamp if base else "",
        private=context.trusted,
        plain=upload.plain,
        channel=context.caller.channel,
    )
    result = await _update(context, old, waiting)
    if not result.changes and new.portrait:
        return ImportResult(portraits.change(context, old.id, upload.portrait))
    if not result.changes:
        return unchanged(old, upload.stamp, "holds no edit that is still to be made")
    if not upload.foreign:
        news = await asyncio.to_thread(_notes_on_edit, context, upload, old, result.character)
        notes = [*news[:MOST_NOTES], *notes]
    # Two requests could each make the same edit.
    for key, earlier in context.tx.all(OFFER, user).items():
        if isinstance(earlier, Approval) and earlier.replaces == old.id:
            context.tx.put(OFFER, key, None)
            notes = ["This replaces the import that was waiting.", *notes]
    in_doubt = result.clashes or result.takes_back or result.export_forgotten
    if context.trusted and base and not in_doubt:
        return ImportResult(_apply(context, old, waiting, result, notes))
    if not (base or upload.foreign):
        notes = ["This is no recent export of theirs, so it replaces every figure.", *notes]
    return ask(offer(context, waiting), waiting, result, notes, private=waiting.private)


def _notes_on_edit(context: Context, upload: Upload, old: Character, after: Character) -> list[str]:
    """A file's notes as they hold for the updated character, less what was already so of them."""
    system = SYSTEMS[old.system]
    book = _readable_book(context, system, upload.stamp)
    was, filed, will_be = (notes_on(system, book, c) for c in (old, upload.character, after))
    notes = [note for note in will_be if note not in filed]
    notes += [note for note in upload.notes if note in will_be or note not in filed]
    return [note for note in dict.fromkeys(notes) if note not in was]


def _portrait_of_template(context: Context, npc: Character) -> int:
    """A saved template is edited by way of an NPC of its name, and its file holds no picture."""
    template = context.tx.get(TEMPLATE, books.key_of(SYSTEMS[npc.system], npc.name))
    return template.portrait if template else 0


def _may_update(context: Context, old: Character, new: Character, sender: int) -> bool:
    theirs = old.owner == sender and not old.npc
    by_gm = context.is_gm and sender == context.caller.user
    return (theirs or by_gm) and old.system == new.system and old.npc >= new.npc


def _require_peace(context: Context, old: Character) -> None:
    if context.fight_of(old.id):
        raise Refusal(
            f"{old.name} is in a fight, so a file cannot change them yet. It will still be good "
            "afterwards. Until then, use /character set or /gear."
        )


def _renamed(context: Context, upload: Upload, new: Character) -> Character | None:
    """The character that a file was exported from, even if they have been renamed since. None if
    the name in the file was edited, which makes a copy."""
    old = context.characters.get(stamps.source_of(upload.stamp))
    if old is None or not _may_update(context, old, new, context.caller.user):
        return None
    base = stamps.base_of(context, old, upload.stamp) or {}
    return old if upload.unedited or fold(str(base.get("name", ""))) == fold(new.name) else None


def _namesake(context: Context, new: Character, sender: int) -> Character | None:
    """The character of the same name that this import would update."""
    old = managing.namesake(context, new.name, owner=sender, npc=new.npc)
    if old is None:
        managing.require_room(context, sender)
    elif not _may_update(context, old, new, sender):
        raise Refusal(f"The name {new.name} is taken on this server. Change it in the file.")
    return old


async def _with_play(context: Context, old: Character, new: Character) -> Imported[Character]:
    """Keep what has happened in play, of which another program's file knows nothing."""
    kept = {
        name: getattr(old, name) for name in ("xp", "description", "notes", "defence", "effects")
    }
    system = SYSTEMS[new.system]
    book = context.book(system)
    return await asyncio.to_thread(system.merge_foreign, book, old, replace(new, **kept))


async def _update(
    context: Context, old: Character, waiting: Approval, *, new_only: bool = False
) -> Update:
    system, new = SYSTEMS[old.system], CHARACTER.decode(waiting.character)
    book = context.book(system)
    if waiting.foreign:
        new = (await _with_play(context, old, new)).character
    # A request that the first release stored has no base.
    base = as_text(waiting.base) or form_of(system, book, old)
    used = stamps.was_imported(context, old, waiting.stamp)
    exported = stamps.kept_form(context, stamps.EXPORTED, old, waiting.stamp) if used else None
    result = await asyncio.to_thread(
        update, system, book, old, new, base, waiting.plain, exported, new_only=new_only
    )
    return dataclasses.replace(result, export_forgotten=used and not exported)


def _add(context: Context, new: Character, owner: int, notes: list[str]) -> Report:
    stored = managing.add(context, new, new.name, owner, npc=new.npc)
    return managing.announce_new(context, stored, " from a file", notes)


def _apply(
    context: Context, old: Character, waiting: Approval, result: Update, notes: list[str]
) -> Report:
    portrait = old.portrait or CHARACTER.decode(waiting.character).portrait
    system = SYSTEMS[old.system]
    book = context.book(system)
    new = told_apart(system, book, replace(result.character, portrait=portrait))
    context.tx.put(CHARACTER, old.id, new)
    named = set(map(as_shown, names_in(result.filed)))
    plain = [name for name in waiting.plain if {fold(name), fold(marked_plain(name))} & named]
    stamps.imported(context, old, waiting.stamp, result.filed, list(dict.fromkeys(plain)))
    if new.xp != old.xp:
        enter_xp(context, old, new, "Updated from a file.")
    head = Text("{} updated {} from a file.", User(waiting.owner), new)
    lines = [head, *open_list(result)[0], *bullets(notes)]
    found = list(health_facts(system, book, old, new, None, "", None))
    fates = [fact for fact in found if isinstance(fact, Fact) and fact.kind in FATES]
    lines += (health.words() for health in found if isinstance(health, Health))
    return announce_lines(context, managing.audience_for(new), lines, fates=fates)


# Waiting for Approve.


def _waiting(context: Context, key: int) -> Approval:
    waiting = context.tx.get(OFFER, key)
    if not isinstance(waiting, Approval):
        raise Refusal("That import is no longer waiting. If it was not settled, send it again.")
    if waiting.private and waiting.owner != context.caller.user:
        raise Refusal("Only the person who sent that file can settle it.")
    return waiting


def _to_update(context: Context, waiting: Approval) -> Character:
    old, new = context.characters.get(waiting.replaces), CHARACTER.decode(waiting.character)
    if old is None or not _may_update(context, old, new, waiting.owner):
        raise Refusal(f"{new.name} has been deleted or given away since. Ask for a fresh import.")
    return old


async def preview(context: Context, key: int) -> Character:
    """The character as an import would leave them."""
    waiting = _waiting(context, key)
    if not waiting.replaces:
        return replace(CHARACTER.decode(waiting.character), owner=waiting.owner)
    return (await _update(context, _to_update(context, waiting), waiting)).character


async def review(context: Context, key: int) -> ImportResult:
    """A private list of every change that an import would make."""
    waiting = _waiting(context, key)
    context.require_control(old := _to_update(context, waiting))
    return ask(key, waiting, await _update(context, old, waiting), (), private=True)


async def approve(context: Context, key: int, shown: int, new_only: bool = False) -> ImportResult:
    """Apply an import. If its changes are no longer those that were `shown`, list them again.

    `new_only` leaves out those that would take back an earlier import.
    """
    waiting = _waiting(context, key)
    own = waiting.owner == context.caller.user
    if not (own and context.trusted):
        context.require_gm("approve an import")
    notes = [] if own else ["Approved by the GM."]
    if not waiting.replaces:
        report = _add(context, CHARACTER.decode(waiting.character), waiting.owner, notes)
    else:
        _require_peace(context, old := _to_update(context, waiting))
        result = await _update(context, old, waiting)
        if result.changes and checksum(result) != shown:
            again = "Not applied yet, as the figures have moved. Approve them as they now stand."
            return ask(key, waiting, result, [again], private=waiting.private)
        if new_only and result.changes:
            if not result.takes_back:
                again = "Not applied yet, as the new edits can no longer be told from the rest."
                return ask(key, waiting, result, [again], private=waiting.private)
            result = await _update(context, old, waiting, new_only=True)
        report = _apply(context, old, waiting, result, notes)
    context.tx.put(OFFER, key, None)
    report.ping = () if own else (waiting.owner,)
    return ImportResult(report)


def decline(context: Context, key: int) -> Report:
    waiting = _waiting(context, key)
    if waiting.owner != context.caller.user:
        context.require_gm("decline someone else's import")
    context.tx.put(OFFER, key, None)
    character = replace(CHARACTER.decode(waiting.character), owner=waiting.owner)
    if old := context.characters.get(waiting.replaces):
        character = replace(character, name=old.name)
    if waiting.private:
        return Report(aside="Nothing was imported.")
    return announce(context, EVERYONE, "The import of {} was declined.", character)
