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
from rules.service.admin import validation
from rules.service.admin.erasure import played_by
from rules.service.context import Caller, Context
from rules.service.journal import entries
from rules.service.service import Service
from rules.service.storage import pictures
from rules.service.storage.documents import (
    CHARACTER,
    DRAFT,
    FIGHT,
    LEDGER,
    MACROS,
    OFFER,
    PLAYER,
    SERVER,
    SETTINGS,
    UNLOGGED,
    Ledger,
    OpenQuestion,
    Server,
    encode,
)
from rules.service.storage.store import EVERYONE, Entry, journal_pages
from rules.systems import SYSTEMS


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
    shown = {kind.name for kind in (PLAYER, MACROS, DRAFT, CHARACTER, pictures.PICTURE, UNLOGGED)}
    counts = {
        name: len(tx.all(kind, user))
        for name, kind in validation.all_kinds().items()
        if name not in shown
    } | {"npc": len(tx.all(CHARACTER, user)) - len(played_by(context, user))}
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
        "words not yet said": _unsaid(context),
        "macros": macros.rolls if macros else None,
        "pictures": await _pictures(context),
        "other things under your id": {name: count for name, count in counts.items() if count},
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
            waiting += [(channel, combatant.orders), (channel, combatant.last_orders)]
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


def _character(context: Context, character: Character) -> dict[str, Any]:
    system, ledger = SYSTEMS[character.system], context.tx.get(LEDGER, character.id) or Ledger()
    history = [
        {"at": _time(line.at), "change": line.change, "text": plain(line.text)}
        for line in ledger.lines
    ]
    return {"file": write_character(system, context.book(system), character), "xp log": history}


async def _entry_for_export(context: Context, entry: Entry) -> dict[str, str] | None:
    user = context.caller.user
    mention = render(User(user))
    if entry.actor == user or entry.audience == user:
        readable = entry.audience in context.audiences
        text = entries.text_of(entries.lines_of(entry), gm=context.is_gm) if readable else ""
    elif entry.audience == EVERYONE and encode(mention).strip(b'"') in entry.lines:
        if not await context.caller.sight.confirm(context.caller.server, entry.channel):
            return None
        text = "\n".join(line.text for line in entries.lines_of(entry) if mention in line.text)
    elif entry.audience == EVERYONE and str(user).encode() in entry.lines:
        # Words that they gave with orders, which ran in someone else's command.
        spoken = (marks.words_in(line.text, user) for line in entries.lines_of(entry))
        if not (text := "\n".join(filter(None, spoken))):
            return None
    else:
        return None
    text = plain(text.replace(mention, "You")) or "(Only a GM can read this.)"
    return {"at": _time(entry.at), "channel": str(entry.channel), "text": text}


def _time(moment: int) -> str:
    return utc_time(moment).isoformat()
