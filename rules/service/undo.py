"""Taking back a channel's latest change."""

from rules.core.names import fold
from rules.core.text import plain
from rules.errors import Refusal
from rules.service import homebrew, journal, prompts
from rules.service.documents import CHARACTER, FIGHT
from rules.service.journal import Change, Line, Replay, body_of
from rules.service.prompts import Moment
from rules.service.recording import boards_showing
from rules.service.reports import Report
from rules.service.store import EVERYONE, REPLAYS_KEPT, Entry
from rules.service.table import Table


async def undo(table: Table) -> Report:
    caller = table.caller
    found = await table.store.entries(
        caller.server,
        caller.channel,
        most=2,
        states=["live"],
        actor=None if table.is_gm else caller.user,
    )
    steps = [(entry, replay) for entry in found if (replay := journal.replay_of(entry))]
    if not steps:
        whose = "" if table.is_gm else " of yours"
        raise Refusal(f"There is no change{whose} left to undo in this channel.")
    if steps[0][1].follows != steps[-1][0].id:
        del steps[1:]
    before, waits = Moment.of(table.scene()), prompts.waits(table)
    for entry, replay in steps:
        await _take_back(table, entry, replay)
    changes = [change for _, replay in steps for change in replay.changes]
    _require_sound(table, changes)
    table.tx.take_changes()

    # The channel may now play another system.
    table = table.at(caller)
    report = _announce(table, steps[-1][0])
    report.boards = boards_showing(table, changes) | prompts.retime(table, waits)
    prompts.follow_fight(table, report, before)
    return report


async def _take_back(table: Table, entry: Entry, replay: Replay) -> None:
    if not table.is_gm and replay.rolled:
        raise Refusal("Your latest change rolled dice, so only a GM can undo it.")
    if not table.is_gm and (replay.by_gm or entry.audience not in table.audiences):
        raise Refusal("You made that change as a GM, so only a GM can undo it.")
    for change in replay.changes:
        if not still_holds(table, change):
            raise Refusal(f"That cannot be undone: {await in_the_way(table, entry, change)}")
    for change in replay.changes:
        table.tx.restore(change.kind, change.key, body_of(change.before))
    table.tx.states[entry.id] = "undone"
    if replay.replaces:
        table.tx.states[replay.replaces] = "live"


def _announce(table: Table, entry: Entry) -> Report:
    """Tell those who knew of the entry. A GM can also undo one that they cannot read."""
    readable = entry.audience in table.audiences
    audience = entry.audience if readable else EVERYONE
    told = [journal.headline(entry, gm=gm) if readable else "" for gm in (False, True)]
    for_all, for_gm = (f"↩ Undone: {text or 'a private change.'}" for text in told)
    line = Line(for_all, for_gm=None if for_gm == for_all else for_gm)
    key = journal.record(table, [line], audience, None)
    if audience == EVERYONE:
        return Report(for_all, entry=key)
    return Report(aside=for_gm if table.is_gm else for_all, entry=key)


def still_holds(table: Table, change: Change) -> bool:
    return table.tx.body(change.kind, change.key) == body_of(change.after)


async def in_the_way(table: Table, entry: Entry, change: Change) -> str:
    """Name the latest entry that has touched the same document, as far as the caller may know."""
    later = await table.store.entries(
        table.caller.server, None, most=REPLAYS_KEPT, after=entry.id, states=["live"]
    )
    for other in later:
        replay = journal.replay_of(other)
        if replay and any((c.kind, c.key) == (change.kind, change.key) for c in replay.changes):
            here = other.channel == table.caller.channel
            # A player may not be able to see that other channel.
            known = other.audience in table.audiences and (here or table.is_gm)
            what = f" (“{plain(journal.headline(other, gm=table.is_gm))}”)" if known else ""
            where = "" if here else " in another channel"
            return f"a later change{where} is in the way{what}. That must be undone first."
    return "what it changed has changed again since."


def _require_sound(table: Table, changes: list[Change]) -> None:
    """Documents that the entry never touched may have come to depend on those it did."""
    restored = {change.key for change in changes if change.kind == CHARACTER.name}
    fighting = [who for fight in table.tx.all(FIGHT).values() for who in fight.combatants]
    if len(set(fighting)) < len(fighting):
        raise Refusal("That cannot be undone: someone in it has since joined another fight.")
    if any(who not in table.characters for who in fighting):
        raise Refusal("That cannot be undone: a fight would be left with a missing character.")
    kept = [c for c in table.tx.all(CHARACTER).values() if c.owner] if restored else []
    for character in kept:
        if character.id in restored and sum(fold(c.name) == fold(character.name) for c in kept) > 1:
            raise Refusal(f"That cannot be undone: another character is now {character.name}.")
    homebrew.require_sound(table, changes)
