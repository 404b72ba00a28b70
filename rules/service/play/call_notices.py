"""The one message of a call: its tally, and when it is due a nudge or a deadline.

The tally is read from the journal each time, so it stays true through Luck, corrections and undo.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.catalogue.book import FrozenStruct
from rules.core.options import DEADLINE, OFF
from rules.core.text.render import Arg, Markdown, Text, Timestamp, joined, render_lines
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.entries import Change
from rules.service.journal.lines import Line
from rules.service.play import still_able
from rules.service.storage.documents import CHARACTER, OFFER, Call, Kind

MOST_LISTED = 15
_RESULTS = {1: "succeeded", -1: "failed"}


class CallNotice(FrozenStruct, frozen=True):
    """What undo leaves alone of a call, and what outlasts its last roll. Stored under its key."""

    owner: int
    channel: int
    parent: int
    # The entry that announced it.
    entry: int
    secret: bool
    asked: tuple[int, ...]
    # Every entry that has answered it, with whose roll it is, including those since undone.
    rolls: dict[int, int] = {}
    nudge: int | None = None
    deadline: int | None = None
    due: int | None = None
    # For an entry of `rolls` with several checks, as a post has: how many come before the answer.
    places: dict[int, int] = {}


CALL_NOTICE = Kind("call notice", CallNotice)


@dataclass(frozen=True, slots=True)
class Tally:
    key: int
    text: str
    # Whether anyone has still to roll.
    open: bool
    message: int


def note_roll(context: Context, key: int, entry: int, who: int, place: int = 0) -> None:
    if entry and (notice := context.tx.get(CALL_NOTICE, key)):
        places = notice.places | ({entry: place} if place else {})
        notice = replace(notice, rolls=notice.rolls | {entry: who}, places=places)
        context.tx.put(CALL_NOTICE, key, notice)


def showing(context: Context, changed: Collection[int]) -> set[int]:
    """The calls whose messages tell of any of these entries."""
    notices = context.tx.all(CALL_NOTICE).items()
    return {key for key, n in notices if any(e == n.entry or e in n.rolls for e in changed)}


def awaiting(context: Context, changes: Iterable[Change]) -> set[int]:
    """The calls that wait for anyone among these changes, who may now be able to roll."""
    changed = {change.key for change in changes if change.kind == CHARACTER.name}
    calls = ((key, context.tx.get(OFFER, key)) for key in context.tx.all(CALL_NOTICE))
    return {key for key, call in calls if isinstance(call, Call) and changed & {*call.waiting}}


def with_deadlines(context: Context) -> set[int]:
    """This channel's calls that were given a deadline, and have yet to reach it."""
    notices = context.tx.all(CALL_NOTICE).items()
    return {key for key, n in notices if n.deadline and n.channel == context.caller.channel}


def note_replay(context: Context, old: int, new: int) -> set[int]:
    """Count an entry in place of the one that it played again. Returns the calls affected."""
    for key in (keys := showing(context, [old])):
        if notice := context.tx.get(CALL_NOTICE, key):
            note_roll(context, key, new, notice.rolls[old], notice.places.get(old, 0))
    return keys


def deadline_of(context: Context, key: int) -> Arg:
    """Small print for under a call, if it has a deadline."""
    notice = context.tx.get(CALL_NOTICE, key)
    if not (notice and notice.deadline) or context.options.get(DEADLINE.key, OFF) == OFF:
        return ""
    return Text("-# Any roll that is left is made {}.", Timestamp(notice.deadline))


async def tally(context: Context, key: int) -> Tally | None:
    """None for a call that has no notice, as the first release's have not."""
    notice, call = context.tx.get(CALL_NOTICE, key), context.tx.get(OFFER, key)
    announced = notice and await context.store.entry(context.caller.server, notice.entry)
    if not (notice and announced):
        return None
    lines: list[Arg] = [Markdown(entries.text_of(entries.lines_of(announced), gm=False))]
    waiting = still_able.to_roll(context, call) if isinstance(call, Call) else []
    if announced.state == "undone":
        lines.append("This call was undone.")
    elif rolled := await _rolled(context, notice):
        lines += _results(context, notice, rolled)
        if waiting:
            lines.append(Text("⏳ Waiting for {}.", joined(waiting[:MOST_LISTED], ", ")))
    if waiting:
        lines.append(deadline_of(context, key))
    return Tally(key, render_lines(lines), bool(waiting), announced.message or 0)


async def _rolled(context: Context, notice: CallNotice) -> dict[int, Line]:
    """By character, the result of the roll that now stands."""
    rolled = {}
    for key, who in notice.rolls.items():
        entry = await context.store.entry(context.caller.server, key)
        if entry and entry.state not in ("undone", "replaced") and who in context.characters:
            lines = entries.lines_of(entry)
            checks = [line for line in lines if line.is_a("checked")]
            rolled[who] = (checks[notice.places.get(key, 0) :] or lines)[0]
    return {who: rolled[who] for who in notice.asked if who in rolled}


def _results(context: Context, notice: CallNotice, rolled: dict[int, Line]) -> list[Arg]:
    asked = sum(who in context.characters for who in notice.asked)
    count = Text("**{} of {}** rolled", len(rolled), asked)
    if notice.secret:
        names = [context.characters[who] for who in rolled][:MOST_LISTED]
        return [Text("{}: {}.", count, joined(names, ", "))]
    verdicts = Counter(line.facts[0].amount for line in rolled.values() if line.is_a("checked"))
    totals = [f"{verdicts[sign]} {word}" for sign, word in _RESULTS.items() if verdicts[sign]]
    each = list(rolled.values()) if len(rolled) <= MOST_LISTED else []
    return [
        Text("{}.", joined([count, ", ".join(totals)], ": ")),
        Markdown(entries.text_of(each, gm=False)),
    ]
