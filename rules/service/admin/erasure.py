"""Erasing one person from a server. They are found by id, never by the spelling of a name."""

import asyncio
import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import Fight, Orders
from rules.core.requests import Remove
from rules.core.text import marks
from rules.service.admin import retention, validation
from rules.service.admin.campaign_file import BATCH_ENTRIES
from rules.service.characters import stamps
from rules.service.context import Caller, Context
from rules.service.journal import entries, revisions
from rules.service.journal.lines import Line
from rules.service.party.clock import tells_the_time
from rules.service.play import playing
from rules.service.reports import Report
from rules.service.service import Service
from rules.service.storage import pictures
from rules.service.storage.documents import (
    CHARACTER,
    CLOCK,
    DRAFT,
    FIGHT,
    FORMER,
    LEDGER,
    MACROS,
    OFFER,
    PLAYER,
    PROPOSAL,
    SEEN,
    SETTINGS,
    UNLOGGED,
    AwardOffer,
    Call,
    Kind,
    OpenQuestion,
    Spoils,
    Withheld,
    encode,
)
from rules.service.storage.store import ERASED, GMS, Commit, Entry, Rewrite, Snapshot, journal_pages
from rules.service.storage.transaction import Transaction

T = TypeVar("T")
# Of no use to anyone else. What a GM made for the table, such as an NPC, stays with it.
_THEIRS_ALONE: tuple[Kind[Any], ...] = (
    PLAYER,
    MACROS,
    DRAFT,
    PROPOSAL,
    FORMER,
    UNLOGGED,
    SEEN,
)
_MILESTONES = ("fight began", "round began", "fight ended")


@dataclass(slots=True)
class Erased:
    anything: bool = False
    # What to tell each channel whose fight has lost someone.
    reports: dict[int, Report] = field(default_factory=dict)


def played_by(context: Context, user: int) -> dict[int, Character]:
    return {who: c for who, c in context.tx.all(CHARACTER, user).items() if not c.npc}


async def erase(service: Service, server: int, user: int) -> Erased:
    """Erase a person from one server, in one commit."""

    async def work(snapshot: Snapshot) -> tuple[Commit | None, Erased]:
        if server == user:
            purge = Commit(snapshot.revision + 1, rewrite=Rewrite(purge=True))
            return (purge, Erased(True)) if snapshot.revision else (None, Erased())
        now, caller = service.clock(), Caller(server, 0, 0, manager=True)
        context = Context(Transaction(snapshot, now), caller, service.store, service.dice, now)
        tx, played = context.tx, played_by(context, user)
        deleted = [who for who in tx.all(FORMER, user) if who not in context.characters]
        theirs = {user, *played, *deleted}
        reports = await asyncio.to_thread(_leave_fights, context, played)
        await asyncio.to_thread(_erase_documents, context, user, played, theirs)
        rewrite = await _erase_journal(context, user, theirs)
        for entry in tx.entries:
            entry.lines, entry.replay = _lines_without(entry, theirs), None
        if not (tx.written or rewrite):
            return None, Erased()
        rewrite = rewrite or Rewrite()
        rewrite.sealed = [*rewrite.sealed, *reports]
        commit = Commit(tx.new_id(), tx.written, tx.entries, rewrite=rewrite)
        return commit, Erased(True, reports)

    await service.store.read(server, fresh=True)
    return await service.store.transact(server, work)


def _leave_fights(context: Context, played: dict[int, Character]) -> dict[int, Report]:
    """As `/init remove` would, so that each fight moves on to whoever is next."""
    reports = {}
    for channel, fight in context.tx.all(FIGHT).items():
        if leaving := [
            replace(played[who], name=marks.SOMEONE) for who in played if who in fight.combatants
        ]:
            for character in leaving:
                context.tx.put(CHARACTER, character.id, character)
            if fight.question and not played.keys().isdisjoint(fight.question.play.request.targets):
                context.tx.put(FIGHT, channel, replace(fight, question=None))
            report = playing.perform(context.elsewhere(channel), Remove(erased=True), None, leaving)
            report.luck, reports[channel] = 0, report
    return reports


def _erase_documents(
    context: Context, user: int, played: dict[int, Character], theirs: set[int]
) -> None:
    tx = context.tx
    for who in played:
        tx.put(CHARACTER, who, None)
        tx.put(LEDGER, who, None)
        stamps.forget(context, who)
    for personal in (*_THEIRS_ALONE, stamps.EXPORTED, stamps.IMPORTED):
        for key in tx.all(personal, user):
            tx.put(personal, key, None)
    for key, offer in tx.all(OFFER).items():
        play = offer.question.play if isinstance(offer, OpenQuestion) else None
        concerned = (play.said_by, play.request.who, *play.request.targets) if play else ()
        if isinstance(offer, AwardOffer | Spoils | Withheld):
            fought = tuple(who for who in offer.fought if who not in theirs)
            _amend(tx, OFFER, key, replace(offer, fought=fought))
        elif isinstance(offer, Call):
            waiting = tuple(who for who in offer.waiting if who not in theirs)
            _amend(tx, OFFER, key, replace(offer, waiting=waiting) if waiting else None)
        elif not theirs.isdisjoint((offer.owner, *concerned)):
            tx.put(OFFER, key, None)
    if tx.all(retention.PENDING, user):
        retention.drop_pending(context)
    for key, settings in tx.all(SETTINGS).items():
        gms = {who: name for who, name in settings.gms.items() if who != user}
        _amend(tx, SETTINGS, key, replace(settings, gms=gms))
    for key, ledger in tx.all(LEDGER).items():
        lines = (replace(line, text=marks.without(line.text, theirs)) for line in ledger.lines)
        _amend(tx, LEDGER, key, replace(ledger, lines=tuple(lines)))
    for key, fight in tx.all(FIGHT).items():
        _amend(tx, FIGHT, key, _fight_without(fight, user, [c.name for c in played.values()]))
    for key, clock in tx.all(CLOCK).items():
        rested = tuple(who for who in clock.rested if who not in theirs)
        until = {who: time for who, time in clock.rested_until.items() if who not in theirs}
        _amend(tx, CLOCK, key, replace(clock, rested=rested, rested_until=until))
    _erase_pictures(tx, user, played)
    digits = re.compile(rb"(?<!\d)%d(?!\d)" % user)
    for name, kind in validation.all_kinds().items():
        for key in tx.all(kind):
            body = tx.body(name, key) or b""
            if digits.search(body):
                tx.restore(name, key, digits.sub(b"%d" % ERASED, body))


def _erase_pictures(tx: Transaction, user: int, played: dict[int, Character]) -> None:
    """Those that an NPC, a map or someone else's character is using stay with the server."""
    theirs = {*tx.all(pictures.PICTURE, user), *(c.portrait for c in played.values() if c.portrait)}
    if theirs:
        for key in theirs - pictures.in_use(tx):
            pictures.drop(tx, key)


def _fight_without(fight: Fight, user: int, names: Sequence[str]) -> Fight:
    def cleared(orders: Orders | None) -> Orders | None:
        """Orders without their words, or any reason for a pause that names their character."""
        if orders and orders.said_by == user:
            orders = orders.without_words()
        named = orders and any(name in orders.stuck for name in names)
        return (
            replace(orders, stuck="The target is no longer there.") if orders and named else orders
        )

    combatants = {
        who: replace(
            c,
            orders=cleared(c.orders),
            last_orders=cleared(c.last_orders),
            later_orders=tuple(filter(None, map(cleared, c.later_orders))),
        )
        for who, c in fight.combatants.items()
    }
    if (question := fight.question) and question.play.said_by == user:
        silent = replace(question.play, say="", said_by=0)
        fight = replace(fight, question=replace(question, play=silent))
    return replace(fight, gm=0 if fight.gm == user else fight.gm, combatants=combatants)


def _amend(tx: Transaction, kind: Kind[T], key: int, value: T | None) -> None:
    """Write a document only if it differs, since undo takes a new encoding for a change."""
    if value != tx.get(kind, key):
        tx.put(kind, key, value)


async def _erase_journal(context: Context, user: int, theirs: set[int]) -> Rewrite | None:
    # A patch on someone else's XP log can hold their name without the whole of its id.
    amended = [key for kind, key in context.tx.written if kind == LEDGER.name]
    traces = [str(number).encode() for number in (*theirs, *amended)]
    removed: set[int] = set()
    changed: list[Entry] = []
    sealed: set[int] = set()

    def sort_out(page: list[Entry]) -> None:
        for entry in page:
            made = user in (entry.actor, entry.audience)
            named = any(trace in entry.lines for trace in traces)
            lines = _lines_without(entry, theirs) if named else entry.lines
            touched = made or lines != entry.lines
            # Undo must not bring them back, nor skip a missing change and take an older one.
            if entry.replay and (touched or any(trace in entry.replay for trace in traces)):
                sealed.add(entry.channel)
            if entry.audience == user or (made and _is_about_them_alone(entry, theirs, removed)):
                removed.add(entry.id)
            elif touched:
                entry.actor = ERASED if made else entry.actor
                entry.lines, entry.replay = lines, None
                changed.append(entry)

    async for page in journal_pages(context.store, context.caller.server, replays=True):
        await asyncio.to_thread(sort_out, page)
    if not (removed or changed or sealed):
        return None
    batches = [changed[at : at + BATCH_ENTRIES] for at in range(0, len(changed), BATCH_ENTRIES)]
    return Rewrite(sealed=list(sealed), removed=sorted(removed), batches=lambda: batches)


def _is_about_them_alone(entry: Entry, theirs: set[int], removed: set[int]) -> bool:
    """Of an entry that they made, given the earlier ones that are `removed`. One that names nobody
    is about the game, such as its clock, unless it is a plain roll of theirs for the GM."""
    lines = entries.lines_of(entry)
    if any(map(_is_everyones, lines)) or not removed.issuperset(revisions.revised_by(lines)):
        return False
    if about := {who for line in lines for who in line.about(gm=True)}:
        return about <= theirs
    mentioned = any(line.without(theirs) != line for line in lines)
    only_dice = all(fact.kind == "rolled" for line in lines for fact in line.facts)
    return mentioned or (entry.audience == GMS and entry.state == "noted" and only_dice)


def _is_everyones(line: Line) -> bool:
    """Whether it marks a Round or a fight, or tells the time or other news that names nobody."""
    news = (line.is_a("announced") or tells_the_time(line)) and not line.about(gm=True)
    return news or any(fact.kind in _MILESTONES for fact in line.facts)


def _lines_without(entry: Entry, theirs: Container[int]) -> bytes:
    lines = entries.lines_of(entry)
    cleared = [line.without(theirs) for line in lines]
    return entry.lines if cleared == lines else encode(cleared)
