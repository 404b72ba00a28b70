"""What is held about one person: a copy of it for them, and erasing it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from rules.core.character import Character
from rules.core.character_file import write_character
from rules.core.requests import Remove
from rules.core.text import escape, plain
from rules.service import journal, playing, retention, soundness
from rules.service.campaign_file import BATCH_ENTRIES
from rules.service.documents import (
    CHARACTER,
    DRAFT,
    FIGHT,
    LEDGER,
    MACROS,
    OFFER,
    PLAYER,
    PROPOSAL,
    SERVER,
    SETTINGS,
    Kind,
    Ledger,
    Server,
    encode,
)
from rules.service.reports import Report
from rules.service.service import Service
from rules.service.store import ERASED, EVERYONE, Commit, Entry, Rewrite, Snapshot
from rules.service.table import Caller, Table
from rules.service.transaction import Transaction
from rules.systems import SYSTEMS

T = TypeVar("T")
SOMEONE = "Someone"
# Of no use to anyone else. What a GM made for the table, such as an NPC, stays with it.
_THEIRS_ALONE: tuple[Kind[Any], ...] = (PLAYER, MACROS, DRAFT, OFFER, PROPOSAL)


async def servers_of(service: Service, caller: Caller) -> list[int]:
    """This server or, by DM, every one that names the caller, and their DM macros."""
    return await service.store.servers_naming(caller.user) if caller.dm else [caller.server]


def _played(table: Table, user: int) -> dict[int, Character]:
    return {who: c for who, c in table.tx.all(CHARACTER, user).items() if not c.npc}


# A copy.


async def export(service: Service, caller: Caller) -> bytes:
    """JSON. It holds nothing that the caller could not read at the table."""
    places = []
    for server in await servers_of(service, caller):
        await service.store.read(server, fresh=True)
        there = Caller(server, 0, caller.user, dm=True) if caller.dm else caller
        if held := await _held(await service.read(there)):
            places.append(held)
    whole = {"format": "roundkeeper personal data", "version": 1, "user": str(caller.user)}
    return msgspec.json.format(encode(whole | {"places": places})) + b"\n"


async def _held(table: Table) -> dict[str, Any]:
    tx, user, server = table.tx, table.caller.user, table.caller.server
    macros, settings = tx.get(MACROS, user), tx.get(SETTINGS, 0)
    shown = {kind.name for kind in (PLAYER, MACROS, DRAFT, CHARACTER)}
    counts = {
        name: len(tx.all(kind, user))
        for name, kind in soundness.all_kinds().items()
        if name not in shown
    } | {"npc": len(tx.all(CHARACTER, user)) - len(_played(table, user))}
    held: dict[str, Any] = {
        "named as a GM": settings.gms.get(user) if settings else None,
        "characters": [_character(table, character) for character in _played(table, user).values()],
        "being built": [
            {"system": draft.system, "name": draft.name, "choices": draft.state}
            for draft in tx.all(DRAFT, user).values()
        ],
        "macros": macros.rolls if macros else None,
        "other things under your id": {name: count for name, count in counts.items() if count},
        "log": [
            told
            async for page in soundness.pages(table.store, server)
            for entry in page
            if (told := _told(table, entry))
        ],
    }
    if not (held := {key: value for key, value in held.items() if value}):
        return {}
    name = "Direct messages" if server == user else (tx.get(SERVER, 0) or Server()).name
    return {"server": str(server), "name": name, **held}


def _character(table: Table, character: Character) -> dict[str, Any]:
    system, ledger = SYSTEMS[character.system], table.tx.get(LEDGER, character.id) or Ledger()
    history = [
        {"at": _time(line.at), "change": line.change, "text": plain(line.text)}
        for line in ledger.lines
    ]
    return {"file": write_character(system, table.book(system), character), "xp log": history}


def _told(table: Table, entry: Entry) -> dict[str, str] | None:
    user = table.caller.user
    mention = f"<@{user}>"
    if entry.actor == user or entry.audience == user:
        readable = entry.audience in table.audiences
        text = journal.text_of(journal.lines_of(entry), gm=table.is_gm) if readable else ""
    elif entry.audience == EVERYONE and mention.encode() in entry.lines:
        text = "\n".join(line.text for line in journal.lines_of(entry) if mention in line.text)
    else:
        return None
    text = plain(text.replace(mention, "You")) or "(Only a GM can read this.)"
    return {"at": _time(entry.at), "channel": str(entry.channel), "text": text}


def _time(moment: int) -> str:
    # An imported file can hold a time that no calendar has.
    return datetime.fromtimestamp(min(max(moment, 0), 1 << 35), UTC).isoformat()


# Erasing.


@dataclass(slots=True)
class Erased:
    anything: bool = False
    # What to tell each channel whose fight has lost someone.
    reports: dict[int, Report] = field(default_factory=dict)


async def erase(service: Service, server: int, user: int, aliases: Iterable[str]) -> Erased:
    """From one server, in one commit. `aliases` are the person's names on Discord."""

    async def work(snapshot: Snapshot) -> tuple[Commit | None, Erased]:
        if server == user:
            purge = Commit(snapshot.revision + 1, rewrite=Rewrite(purge=True))
            return (purge, Erased(True)) if snapshot.revision else (None, Erased())
        now, caller = service.clock(), Caller(server, 0, 0, manager=True)
        table = Table(Transaction(snapshot, now), caller, service.store, service.dice, now)
        tx, played = table.tx, _played(table, user)
        scrub = await _scrubber(table, user, aliases)
        reports = _leave_fights(table, played)
        _erase_documents(table, user, played, scrub)
        rewrite = await _erase_journal(table, user, played, scrub)
        for entry in tx.entries:
            entry.lines, entry.replay = _scrubbed(entry, scrub), None
        if not (tx.written or rewrite):
            return None, Erased()
        rewrite = rewrite or Rewrite()
        rewrite.sealed = [*rewrite.sealed, *reports]
        commit = Commit(tx.new_id(), tx.written, tx.entries, rewrite=rewrite)
        return commit, Erased(True, reports)

    await service.store.read(server, fresh=True)
    return await service.store.transact(server, work)


async def _scrubber(table: Table, user: int, aliases: Iterable[str]) -> Callable[[str], str]:
    """Takes their id out of markdown, and every name known of their characters."""
    names = {character.name for character in _played(table, user).values()}
    names |= {draft.name for draft in table.tx.all(DRAFT, user).values()}
    own = {*aliases, *(s.gms[user] for s in table.tx.all(SETTINGS).values() if user in s.gms)}
    others = {c.id: c.name for c in table.tx.all(CHARACTER).values() if c.npc or c.owner != user}
    digits = str(user).encode()
    async for page in soundness.pages(table.store, table.caller.server, replays=True):
        for entry in page:
            replay = journal.replay_of(entry) if digits in (entry.replay or b"") else None
            for change in replay.changes if replay else ():
                for body in filter(None, map(journal.body_of, (change.before, change.after))):
                    if change.kind == SETTINGS.name:
                        own.add(SETTINGS.decode(body).gms.get(user, ""))
                    elif change.kind == CHARACTER.name and change.key not in others:
                        was = CHARACTER.decode(body)
                        names.add(was.name if was.owner == user and not was.npc else "")
    kept = {escape(name) for name in others.values()}
    # A name that could be an ordinary word or number goes only where it is shown as a name.
    lettered = {escape(name) for name in names | own if any(map(str.isalpha, name))} - kept
    anywhere = {escape(name) for name in names if len(name) > 2 and name != name.lower()} & lettered
    swaps = (
        {name: name for name in kept if any(part in name for part in anywhere)}
        | dict.fromkeys((*anywhere, f"<@{user}>", str(user)), SOMEONE)
        | {f"**{name}**": f"**{SOMEONE}**" for name in lettered}
    )
    # Longest first, so that Ann's going leaves Ann Smith alone.
    pattern = re.compile("|".join(map(_whole, sorted(swaps, key=len, reverse=True))))
    return lambda text: pattern.sub(lambda match: swaps[match[0]], text)


def _whole(name: str) -> str:
    return r"(?<!\w)" * name[0].isalnum() + re.escape(name) + r"(?!\w)" * name[-1].isalnum()


def _leave_fights(table: Table, played: dict[int, Character]) -> dict[int, Report]:
    """As `/init remove` would, so that each fight moves on to whoever is next."""
    reports = {}
    for channel, fight in table.tx.all(FIGHT).items():
        if leaving := [
            replace(played[who], name=SOMEONE) for who in played if who in fight.combatants
        ]:
            for character in leaving:
                table.tx.put(CHARACTER, character.id, character)
            if fight.question and not played.keys().isdisjoint(fight.question.play.request.targets):
                table.tx.put(FIGHT, channel, replace(fight, question=None))
            report = playing.perform(table.elsewhere(channel), Remove(), None, leaving)
            report.luck, reports[channel] = 0, report
    return reports


def _erase_documents(
    table: Table, user: int, played: dict[int, Character], scrub: Callable[[str], str]
) -> None:
    tx = table.tx
    for who in played:
        tx.put(CHARACTER, who, None)
        tx.put(LEDGER, who, None)
    for personal in _THEIRS_ALONE:
        for key in tx.all(personal, user):
            tx.put(personal, key, None)
    if tx.all(retention.PENDING, user):
        retention.drop_pending(table)
    for key, settings in tx.all(SETTINGS).items():
        gms = {who: name for who, name in settings.gms.items() if who != user}
        _amend(tx, SETTINGS, key, replace(settings, gms=gms))
    for key, ledger in tx.all(LEDGER).items():
        lines = tuple(replace(line, text=scrub(line.text)) for line in ledger.lines)
        _amend(tx, LEDGER, key, Ledger(lines))
    for key, fight in tx.all(FIGHT).items():
        combatants = {
            who: replace(c, orders=c.orders and replace(c.orders, stuck=scrub(c.orders.stuck)))
            for who, c in fight.combatants.items()
        }
        gm = 0 if fight.gm == user else fight.gm
        _amend(tx, FIGHT, key, replace(fight, gm=gm, combatants=combatants))
    digits = re.compile(rb"(?<!\d)%d(?!\d)" % user)
    for name, kind in soundness.all_kinds().items():
        for key in tx.all(kind):
            body = tx.body(name, key) or b""
            if digits.search(body):
                tx.restore(name, key, digits.sub(b"%d" % ERASED, body))


def _amend(tx: Transaction, kind: Kind[T], key: int, value: T) -> None:
    """An equal value can encode differently, which undo would take for a change."""
    if value != tx.get(kind, key):
        tx.put(kind, key, value)


async def _erase_journal(
    table: Table, user: int, played: dict[int, Character], scrub: Callable[[str], str]
) -> Rewrite | None:
    traces = [str(number).encode() for number in (user, *played)]
    removed, changed, sealed = [], [], set()
    async for page in soundness.pages(table.store, table.caller.server, replays=True):
        for entry in page:
            theirs = user in (entry.actor, entry.audience)
            lines = entry.lines if theirs else _scrubbed(entry, scrub)
            touched = theirs or lines != entry.lines
            # Undo must not bring them back, nor skip a missing change and take an older one.
            if entry.replay and (touched or any(trace in entry.replay for trace in traces)):
                sealed.add(entry.channel)
            if theirs:
                removed.append(entry.id)
            elif touched:
                entry.lines, entry.replay = lines, None
                changed.append(entry)
    if not (removed or changed or sealed):
        return None
    batches = [changed[at : at + BATCH_ENTRIES] for at in range(0, len(changed), BATCH_ENTRIES)]
    return Rewrite(sealed=list(sealed), removed=removed, batches=lambda: batches)


def _scrubbed(entry: Entry, scrub: Callable[[str], str]) -> bytes:
    return encode(
        [
            replace(line, text=scrub(line.text), for_gm=line.for_gm and scrub(line.for_gm))
            for line in journal.lines_of(entry)
        ]
    )
