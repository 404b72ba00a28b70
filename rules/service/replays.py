"""Playing an entry again on the same dice: a point of Luck, or a GM's correction."""

from collections import Counter
from dataclasses import dataclass
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules.core import engine
from rules.core.fight import Fight, Nudge, Play, Slot
from rules.core.text import UNSEEN, Arg, Text
from rules.errors import Refusal
from rules.service import finding, journal, playing, prompts
from rules.service.documents import CHARACTER, FIGHT, LEDGER, encode
from rules.service.journal import Change, Replay, body_of, raw
from rules.service.prompts import Moment
from rules.service.recording import conclude, setting_of
from rules.service.reports import Report
from rules.service.store import EVERYONE, Entry
from rules.service.table import Table
from rules.service.undo import still_holds

S = TypeVar("S", bound=Struct)
# How far back to look for a roll.
RECENT = 25


@dataclass(frozen=True, slots=True)
class LuckChoice:
    entry: int
    number: int
    label: str


async def spend_luck(table: Table, entry_id: int, number: int | None) -> Report | list[LuckChoice]:
    """With no `number`: spend it if the caller has just one way to, or else list the ways."""
    entry = await journal.readable_entry(table, entry_id)
    replay = _open_replay(table, entry, "It is too late for Luck")
    ways = {
        n: nudge
        for n, nudge in enumerate(replay.luck)
        if table.controls(table.character(nudge.by)) and number in (None, n)
    }
    if not ways or replay.play is None:
        raise Refusal("None of your characters can spend Luck on that roll.")
    if len(ways) > 1:
        return [
            LuckChoice(entry.id, n, _label(table, nudge, replay.luck)) for n, nudge in ways.items()
        ]
    (nudge,) = ways.values()
    play = replace(replay.play, nudges=(*replay.play.nudges, nudge))
    play = playing.crediting(table, play, [table.character(nudge.by)])
    return _play_again(table, entry, replay, play, Text("🍀 With Luck:"), nudge)


async def luck_awaited(table: Table, stamp: int) -> Report | list[LuckChoice]:
    """Spend Luck on the exchange that orders have paused at."""
    paused = prompts.require_current(table, stamp).paused
    for entry, replay in await _recent(table):
        if entry.audience == EVERYONE and any(nudge.by == paused for nudge in replay.luck):
            return await spend_luck(table, entry.id, None)
    raise Refusal("It is too late for Luck. Press Let it stand.")


async def _recent(table: Table) -> list[tuple[Entry, Replay]]:
    caller = table.caller
    entries = await table.store.entries(
        caller.server,
        caller.channel,
        most=RECENT,
        states=["live"],
        audiences=table.audiences,
    )
    return [(entry, replay) for entry in entries if (replay := journal.replay_of(entry))]


def _label(table: Table, nudge: Nudge, among: list[Nudge]) -> str:
    roller = table.characters.get(nudge.roller)
    name = UNSEEN if roller is None or (roller.hidden and not table.is_gm) else roller.name
    alike = [n for n in among if (n.by, n.roller, n.label) == (nudge.by, nudge.roller, nudge.label)]
    what = f"{nudge.label} {alike.index(nudge) + 1}" if len(alike) > 1 else nudge.label
    whose = f"raise {what}" if nudge.way > 0 else f"lower {name}'s {what}"
    return f"{table.character(nudge.by).name}: {whose}"


async def correct(table: Table, modifier: str, character: str | None = None) -> Report:
    """The latest roll that was typed, or else the last in a run of orders; or `character`'s."""
    table.require_gm("correct a roll")
    named = finding.find(table, character) if character else None
    for entry, found in await _recent(table):
        rolls = [roll for roll in found.correctable if named is None or roll.who == named.id]
        if found.play and rolls:
            replay = _open_replay(table, entry, "It is too late to correct that")
            roll = rolls[0] if rolls[0].step == 0 and named is None else rolls[-1]
            corrections = (*found.play.corrections, replace(roll, modifier=modifier))
            roller = table.character(roll.who)
            heading = Text("✎ The GM changed {}'s modifier to {}:", roller, modifier)
            play = replace(found.play, corrections=corrections)
            report = _play_again(table, entry, replay, play, heading)
            report.discreet = bool(named and named.hidden)
            return report
    whose = f" by {named.name}" if named else ""
    raise Refusal(f"There is no recent check, attack or casting{whose} here to correct.")


def _open_replay(table: Table, entry: Entry, too_late: str) -> Replay:
    replay = journal.replay_of(entry)
    if replay is None or entry.state != "live":
        what = {"undone": "was undone", "replaced": "was played again below"}
        raise Refusal(f"{too_late}: that roll {what.get(entry.state, 'is too old')}.")
    basis = replay.changes if replay.basis is None else replay.basis
    unmoved = all(journal.checksum(table, who) == kept for who, kept in replay.seen.items())
    if not (unmoved and all(still_holds(table, c) for c in basis if c.kind != FIGHT.name)):
        raise Refusal(f"{too_late}: those involved have acted or been acted on since.")
    if any(table.character(who).system != table.system.key for who in replay.seen):
        raise Refusal(f"{too_late}: this channel now plays another system.")
    in_turn = replay.play and replay.play.request.in_turn
    untouched = all(change.kind != FIGHT.name for change in basis)
    if in_turn and untouched and setting_of(table, replay.seen) != replay.setting:
        raise Refusal(f"{too_late}: the fight has moved on.")
    return replace(replay, basis=basis)


def _play_again(
    table: Table,
    entry: Entry,
    replay: Replay,
    play: Play,
    heading: Arg,
    spending: Nudge | None = None,
) -> Report:
    tx, channel = table.tx, table.caller.channel
    before, now = Moment.of(table.scene()), table.fight
    start = {(c.kind, c.key): body_of(c.before) for c in replay.basis or ()}
    # The fight as the entry left it, if it touched the fight at all.
    body = next((body_of(c.after) for c in replay.basis or () if c.kind == FIGHT.name), None)
    left = FIGHT.decode(body) if body else None
    if left and (now is None or now.id != left.id):
        raise Refusal("It is too late: that fight is over.")
    if left and now and not left.combatants.keys() <= now.combatants.keys():
        raise Refusal("It is too late: someone has left the fight since.")
    for (kind, key), body in start.items():
        tx.restore(kind, key, body)

    scene = table.scene(tape=play.tape)
    scene.say("{}", heading)
    # If others have had a hand in the fight since, this goes no further than it went before.
    overtaken, onward = left != now, bool(left) and entry.audience == EVERYONE
    outcome = engine.play(scene, play, replay.ordered if overtaken else None, onward=onward)
    # What was for the first caller alone, such as their orders, is not for this one.
    scene.events = [event for event in scene.events if event[1] != "private"]
    if outcome.question:
        raise Refusal("That would need a new answer first. Use /undo and play it again.")
    if spending and spending not in outcome.spent:
        raise Refusal("It is too late for Luck: that roll would no longer be made.")
    for kind in (CHARACTER.name, LEDGER.name):
        for who in scene.changed:
            start.setdefault((kind, who), tx.body(kind, who))
    replayed = scene.fight
    if left is None and replayed is not now:
        start[FIGHT.name, channel] = tx.body(FIGHT.name, channel)
    if left and now and replayed and overtaken:
        scene.fight = _merge(left, replayed, now)

    def lineage() -> Replay:
        after = {(FIGHT.name, channel): encode(replayed)}
        basis = [
            Change(kind, key, raw(body), raw(after.get((kind, key)) or tx.body(kind, key)))
            for (kind, key), body in start.items()
        ]
        return Replay(basis=basis, replaces=entry.id)

    tx.states[entry.id] = "replaced"
    report = conclude(table, scene, play, outcome, entry.audience, lineage)
    unused = scene.tape.whole(len(scene.tape.drawn))
    return playing.finish(table, report, before, carry_on=True, tape=unused)


def _merge(left: Fight, replayed: Fight, now: Fight) -> Fight:
    """The fight as replayed, with what others have done to it since the entry."""
    moved = now.slots != left.slots or now.question != left.question
    if now.round != left.round or (moved and replayed.round != left.round):
        raise Refusal("It is too late: the Round has moved on.")
    if moved and _asking(replayed) != _asking(left):
        raise Refusal("It is too late: the fight has moved on.")
    combatants = {
        who: _three_way(left.combatants[who], replayed.combatants[who], combatant)
        if who in left.combatants
        else combatant
        for who, combatant in now.combatants.items()
        if who in replayed.combatants or who not in left.combatants
    } | {who: c for who, c in replayed.combatants.items() if who not in left.combatants}
    merged = replace(_three_way(left, replayed, now), combatants=combatants)
    if not moved:
        return merged
    was, would = Counter(map(_place, left.slots)), Counter(map(_place, replayed.slots))
    gained, lost = would - was, was - would
    regained = [slot for slot in replayed.slots if gained[_place(slot)]]
    kept = [slot for slot in now.slots if not lost[_place(slot)]]
    return replace(merged, slots=(*regained, *kept), question=now.question)


def _three_way(left: S, replayed: S, now: S) -> S:
    """`replayed`, with each field that has changed from `left` to `now`."""
    since: dict[str, Any] = {
        name: getattr(now, name)
        for name in now.__struct_fields__
        if getattr(now, name) != getattr(left, name)
    }
    return replace(replayed, **since)


def _asking(fight: Fight) -> object:
    return fight.question and (fight.question.topic, fight.question.play.request)


def _place(slot: Slot) -> object:
    return slot.who, slot.rank
