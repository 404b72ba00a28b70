"""Playing an entry again on the same dice: a point of Luck, or a GM's correction."""

from collections import Counter
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core import engine, orders, turns
from rules.core.fight import Fight, Nudge, Play, Slot
from rules.core.requests import Modified, Proceed
from rules.core.tape import Tape
from rules.core.text import UNSEEN, Arg, Text
from rules.dice.source import SeededSource
from rules.errors import Refusal
from rules.service import journal, playing
from rules.service.documents import CHARACTER, FIGHT, LEDGER, encode
from rules.service.journal import Change, Replay, body_of, raw
from rules.service.recording import Before, conclude
from rules.service.reports import Report
from rules.service.store import EVERYONE, Entry
from rules.service.table import Table
from rules.service.undo import still_holds

# How far back /correct looks for a roll.
RECENT = 25


@dataclass(frozen=True, slots=True)
class LuckChoice:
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
        return [LuckChoice(n, _label(table, nudge)) for n, nudge in ways.items()]
    (nudge,) = ways.values()
    play = replace(replay.play, nudges=(*replay.play.nudges, nudge))
    return _play_again(table, entry, replay, play, Text("🍀 With Luck:"), nudge.by)


def _label(table: Table, nudge: Nudge) -> str:
    roller = table.characters.get(int(nudge.roll.partition(":")[0]))
    name = UNSEEN if roller is None or (roller.hidden and not table.is_gm) else roller.name
    count = int(nudge.roll.rpartition(":")[2])
    what = nudge.label if count == 1 else f"{nudge.label} {count}"
    whose = f"raise {what}" if nudge.way > 0 else f"lower {name}'s {what}"
    return f"{table.character(nudge.by).name}: {whose}"


async def correct(table: Table, modifier: str) -> Report:
    table.require_gm("correct a roll")
    caller = table.caller
    for entry in await table.store.entries(
        caller.server,
        caller.channel,
        most=RECENT,
        states=["live", "noted"],
        audiences=table.audiences,
    ):
        found = journal.replay_of(entry)
        if found and found.play and found.rolled and isinstance(found.play.request, Modified):
            replay = _open_replay(table, entry, "It is too late to correct that")
            play = replace(found.play, request=replace(found.play.request, modifier=modifier))
            heading = Text("✎ The GM changed the modifier to {}:", modifier)
            return _play_again(table, entry, replay, play, heading)
    raise Refusal("There is no recent check, attack or casting here to correct.")


def _open_replay(table: Table, entry: Entry, too_late: str) -> Replay:
    replay = journal.replay_of(entry)
    if replay is None or entry.state not in ("live", "noted"):
        what = {"undone": "was undone", "replaced": "was played again below"}
        raise Refusal(f"{too_late}: that roll {what.get(entry.state, 'is too old')}.")
    basis = replay.changes if replay.basis is None else replay.basis
    unmoved = all(journal.checksum(table, who) == kept for who, kept in replay.seen.items())
    if not (unmoved and all(still_holds(table, c) for c in basis if c.kind != FIGHT.name)):
        raise Refusal(f"{too_late}: those involved have acted or been acted on since.")
    if any(table.character(who).system != table.system.key for who in replay.seen):
        raise Refusal(f"{too_late}: this channel now plays another system.")
    return replace(replay, basis=basis)


def _play_again(
    table: Table, entry: Entry, replay: Replay, play: Play, heading: Arg, spender: int = 0
) -> Report:
    tx, channel = table.tx, table.caller.channel
    before, now = Before.of(table.scene()), table.fight
    start = {(c.kind, c.key): body_of(c.before) for c in replay.basis or ()}
    # The fight as the entry left it, if it touched the fight at all.
    left = next((body_of(c.after) for c in replay.basis or () if c.kind == FIGHT.name), None)
    if left and (now is None or now.id != FIGHT.decode(left).id):
        raise Refusal("It is too late: that fight is over.")
    if left and now and not FIGHT.decode(left).combatants.keys() <= now.combatants.keys():
        raise Refusal("It is too late: someone has left the fight since.")
    for (kind, key), body in start.items():
        tx.restore(kind, key, body)

    scene = table.scene(tape=play.tape)
    scene.say("{}", heading)
    outcome = engine.play(scene, play, replay.ordered)
    if outcome.question:
        raise Refusal("That would need a new answer first. Use /undo and play it again.")
    if spender:
        playing.credit_gm(table, scene, [scene[spender]])
    for kind in (CHARACTER.name, LEDGER.name):
        for who in scene.changed:
            start.setdefault((kind, who), tx.body(kind, who))
    replayed = scene.fight
    if left and now and replayed:
        scene.fight = _merge(FIGHT.decode(left), replayed, now)

    def basis() -> list[Change]:
        after = {(FIGHT.name, channel): encode(replayed)} if left else {}
        return [
            Change(kind, key, raw(body), raw(after.get((kind, key)) or tx.body(kind, key)))
            for (kind, key), body in start.items()
        ]

    tx.states[entry.id] = "replaced"
    play = replace(play, tape=scene.tape.whole())
    report = conclude(table, scene, play, outcome, before, entry.audience, (entry, basis))
    return _carry_on(table, report)


def _merge(left: Fight, replayed: Fight, now: Fight) -> Fight:
    """The fight as replayed, with what others have done to it since the entry."""
    if now == left:
        return replayed
    moved = now.slots != left.slots or now.question != left.question
    if now.round != left.round or (moved and replayed.round != left.round):
        raise Refusal("It is too late: the Round has moved on.")
    if moved and replayed.question != left.question:
        raise Refusal("It is too late: the fight has moved on.")
    combatants = {
        who: replayed.combatants[who] if combatant == left.combatants.get(who) else combatant
        for who, combatant in now.combatants.items()
        if who in replayed.combatants or who not in left.combatants
    } | {who: c for who, c in replayed.combatants.items() if who not in left.combatants}
    if not moved:
        return replace(replayed, combatants=combatants, gm=now.gm)
    was, would = Counter(map(_place, left.slots)), Counter(map(_place, replayed.slots))
    regained = [slot for slot in replayed.slots if (would - was)[_place(slot)]]
    kept = [slot for slot in now.slots if not (was - would)[_place(slot)]]
    paused = replayed.paused if now.paused == left.paused else now.paused
    return replace(now, combatants=combatants, slots=(*regained, *kept), paused=paused)


def _place(slot: Slot) -> object:
    return slot.who, slot.rank


def _carry_on(table: Table, report: Report) -> Report:
    """Move the fight on from where the replay left it, as an entry of its own."""
    scene = table.scene()
    scene.tape = Tape(SeededSource(0))
    turns.proceed(scene)
    if scene.fight is table.fight and not orders.next_order(scene):
        return report
    more = playing.run(table, Play(Proceed()), EVERYONE)
    more.text = "\n".join(filter(None, [report.text, more.text]))
    more.aside, more.luck = report.aside, more.luck or report.luck
    more.prompt, more.boards = more.prompt or report.prompt, more.boards | report.boards
    return more
