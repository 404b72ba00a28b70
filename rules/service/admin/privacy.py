"""What is held about one person, as a file for them."""

import asyncio
import base64
import json
from typing import Any

import msgspec

from rules.core.character.model import Character
from rules.core.combat.fight import Orders, Play
from rules.core.files.character_file import write_character
from rules.core.text import marks
from rules.core.text.placeholders import utc_time
from rules.core.text.render import User, plain, render
from rules.service.admin.erasure import played_by
from rules.service.admin.retention import PENDING
from rules.service.characters import stamps
from rules.service.context import Caller, Context
from rules.service.journal import entries
from rules.service.play.call_notices import CALL_NOTICE
from rules.service.service import Service
from rules.service.storage import pictures
from rules.service.storage.documents import (
    CHARACTER,
    DRAFT,
    FIGHT,
    FORMER,
    LEDGER,
    MACROS,
    OFFER,
    PROPOSAL,
    SEEN,
    SERVER,
    SETTINGS,
    Approval,
    Kind,
    Ledger,
    OpenQuestion,
    Server,
)
from rules.service.storage.store import EVERYONE, Entry, journal_pages
from rules.systems import SYSTEMS

UNREADABLE = "(Only a GM can read this.)"
# It stands for a name, so it must read as one in “… now plays Barry”.
THEIR_MENTION = "@you"
# What is held under a person's id and only counted, in words that they can follow.
COUNTED: dict[Kind[Any], str] = {
    CHARACTER: "NPCs that you made",
    FORMER: "deleted characters, of which only an id is kept",
    OFFER: "questions, calls and spoils that wait for a button",
    PROPOSAL: "homebrew changes that wait for a button",
    PENDING: "campaign files that wait to be imported",
    CALL_NOTICE: "tallies of checks that you called for",
    SEEN: "bookmarks of how far /status has read",
    stamps.EXPORTED: "characters whose latest exported files are kept",
    stamps.IMPORTED: "characters whose latest imported files are kept",
}


async def servers_of(service: Service, caller: Caller) -> list[int]:
    """This server or, by DM, every one that names the caller, and their DM macros."""
    return await service.store.servers_naming(caller.user) if caller.dm else [caller.server]


async def export(service: Service, caller: Caller) -> bytes:
    """JSON. It holds nothing that the caller could not read at the table."""
    places = []
    for server in await servers_of(service, caller):
        await service.store.read(server, fresh=True)
        there = Caller(server, 0, caller.user, dm=True, sight=caller.sight) if caller.dm else caller
        if held := await _held(await service.read(there)):
            places.append(held)
    whole = {"format": "roundkeeper personal data", "version": 1, "user": str(caller.user)}
    return await asyncio.to_thread(_as_json, whole | {"places": places})


def _as_json(whole: dict[str, Any]) -> bytes:
    """A piece at a time, since one long call would hold every thread."""
    encoder = json.JSONEncoder(ensure_ascii=False, indent=2, default=msgspec.to_builtins)
    out = bytearray()
    for piece in encoder.iterencode(whole):
        out += piece.encode()
    return bytes(out + b"\n")


async def _held(context: Context) -> dict[str, Any]:
    tx, user, server = context.tx, context.caller.user, context.caller.server
    macros, settings = tx.get(MACROS, user), tx.get(SETTINGS, 0)
    held: dict[str, Any] = {
        "named as a GM": settings.gms.get(user) if settings else None,
        "characters": [
            await asyncio.to_thread(_character, context, character)
            for character in played_by(context, user).values()
        ],
        "being built": [
            {
                "system": draft.system,
                "name": draft.name,
                "choices": msgspec.json.decode(draft.state),
            }
            for draft in tx.all(DRAFT, user).values()
        ],
        "imports that wait for approval": await asyncio.to_thread(_waiting_imports, context),
        "copies of files that you exported": _copies(context, stamps.EXPORTED),
        "copies of files that you imported": _copies(context, stamps.IMPORTED),
        "words not yet said": _unsaid(context),
        "macros": macros.rolls if macros else None,
        "pictures": await _pictures(context),
        "other things under your id": _counts(context),
        "log": [
            exported
            async for page in journal_pages(context.store, server)
            for entry in page
            if (exported := await _entry_for_export(context, entry))
        ],
    }
    if not (held := {key: value for key, value in held.items() if value}):
        return {}
    name = "Direct messages" if server == user else (tx.get(SERVER, 0) or Server()).name
    return {"server": str(server), "name": name, **held}


def _waiting_imports(context: Context) -> list[dict[str, Any]]:
    offers = context.tx.all(OFFER, context.caller.user).values()
    sent = (CHARACTER.decode(offer.character) for offer in offers if isinstance(offer, Approval))
    return [_file(context, character) for character in sent if not character.npc]


def _copies(context: Context, kind: Kind[stamps.ExportHistory]) -> list[object]:
    """Only of characters that are still theirs, and so theirs to read."""
    user = context.caller.user
    played = played_by(context, user)
    kept = [history for who, history in context.tx.all(kind, user).items() if who in played]
    return [msgspec.json.decode(form) for history in kept for form in history.forms.values()]


def _counts(context: Context) -> dict[str, int]:
    tx, user = context.tx, context.caller.user
    counts = {words: len(tx.all(kind, user)) for kind, words in COUNTED.items()}
    counts[COUNTED[CHARACTER]] -= len(played_by(context, user))
    counts[COUNTED[OFFER]] -= sum(
        isinstance(offer, Approval) and not CHARACTER.decode(offer.character).npc
        for offer in tx.all(OFFER, user).values()
    )
    return {words: count for words, count in counts.items() if count}


def _unsaid(context: Context) -> list[dict[str, str]]:
    """Their words in character that wait in orders, or for the answer to a question."""
    waiting: list[tuple[int, Orders | Play | None]] = [
        (offer.channel, offer.question.play)
        for offer in context.tx.all(OFFER).values()
        if isinstance(offer, OpenQuestion)
    ]
    for channel, fight in context.tx.all(FIGHT).items():
        waiting.append((channel, fight.question.play if fight.question else None))
        for combatant in fight.combatants.values():
            waiting += [(channel, one) for one in (*combatant.all_orders, combatant.last_orders)]
    theirs = (
        (channel, held.say)
        for channel, held in waiting
        if held and held.say and held.said_by == context.caller.user
    )
    return [{"channel": str(channel), "text": text} for channel, text in dict.fromkeys(theirs)]


async def _pictures(context: Context) -> list[dict[str, str]]:
    """Their characters' portraits, past and present, and any other picture that they sent."""
    user = context.caller.user
    shows = {c.portrait: c.name for c in played_by(context, user).values()}
    theirs = context.tx.all(pictures.PICTURE, user).keys()
    found = await pictures.read(context, [*shows, *theirs])
    return [
        ({"portrait of": shows[key]} if key in shows else {})
        | {"jpeg, in base64": base64.b64encode(content).decode()}
        for key, content in sorted(found.items())
    ]


def _file(context: Context, character: Character) -> dict[str, Any]:
    system = SYSTEMS[character.system]
    return write_character(system, context.book(system), character, for_player=True)


def _character(context: Context, character: Character) -> dict[str, Any]:
    ledger = context.tx.get(LEDGER, character.id) or Ledger()
    history = [
        {"at": _time(line.at), "change": line.change, "text": plain(line.text)}
        for line in ledger.lines
    ]
    return {"file": _file(context, character), "xp log": history}


async def _entry_for_export(context: Context, entry: Entry) -> dict[str, str] | None:
    """Their own words are theirs to have, even from an entry that they may not read."""
    caller, user = context.caller, context.caller.user
    mention, made = render(User(user)), user in (entry.actor, entry.audience)
    if not (made or str(user).encode() in entry.lines):
        return None
    lines = entries.lines_of(entry)
    if made and entry.audience in context.audiences:
        parts = [entries.text_of(lines, gm=context.is_gm)]
    else:
        may_read = (
            entry.audience == EVERYONE
            and any(mention in line.text for line in lines)
            and await caller.sight.confirm(caller.server, entry.channel)
        )
        parts = [
            line.text if may_read and mention in line.text else marks.words_in(line.text, user)
            for line in lines
        ]
        parts += [UNREADABLE] * made
    text = plain("\n".join(filter(None, parts)).replace(mention, THEIR_MENTION))
    if not (text or made):
        return None
    return {"at": _time(entry.at), "channel": str(entry.channel), "text": text or UNREADABLE}


def _time(moment: int) -> str:
    return utc_time(moment).isoformat()
