"""Spending a point of Luck on a roll that has been made."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.engine import Outcome
from rules.core.fight import Nudge
from rules.core.text import UNSEEN, Arg, Text, plain, render
from rules.errors import Refusal
from rules.service import journal, playing, prompts, replays
from rules.service.reports import Report
from rules.service.store import EVERYONE
from rules.service.table import Table


@dataclass(frozen=True, slots=True)
class LuckChoice:
    entry: int
    number: int
    label: str


async def spend(table: Table, entry_id: int, number: int | None) -> Report | list[LuckChoice]:
    """With no `number`: spend it if the caller has just one way to, or else list the ways."""
    entry = await journal.readable_entry(table, entry_id)
    replay = replays.open_replay(table, entry, "It is too late for Luck")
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

    def require_spent(outcome: Outcome) -> None:
        if nudge not in outcome.spent:
            raise Refusal("It is too late for Luck: that roll would no longer be made.")

    play = replace(replay.play, nudges=(*replay.play.nudges, nudge))
    play = playing.crediting(table, play, [table.character(nudge.by)])
    heading = Text("🍀 With Luck on {}:", _whose_roll(table, nudge, replay.luck))
    return await replays.play_again(table, entry, replay, play, heading, require_spent)


async def spend_on_pause(table: Table, stamp: int) -> Report | list[LuckChoice]:
    """Spend Luck on the exchange that orders have paused at."""
    paused = prompts.require_current(table, stamp).paused
    for entry, replay in await replays.recent(table):
        if entry.audience == EVERYONE and any(nudge.by == paused for nudge in replay.luck):
            return await spend(table, entry.id, None)
    raise Refusal("It is too late for Luck. Press Let it stand.")


def _roll(nudge: Nudge, among: Sequence[Nudge]) -> str:
    """`strike`, or `strike 2` if there are several."""
    alike = [n for n in among if (n.by, n.roller, n.label) == (nudge.by, nudge.roller, nudge.label)]
    return f"{nudge.label} {alike.index(nudge) + 1}" if len(alike) > 1 else nudge.label


def _whose_roll(table: Table, nudge: Nudge, among: Sequence[Nudge]) -> Arg:
    return Text("{}'s {}", table.characters.get(nudge.roller) or UNSEEN, _roll(nudge, among))


def _label(table: Table, nudge: Nudge, among: Sequence[Nudge]) -> str:
    theirs = plain(render(_whose_roll(table, nudge, among), gm=table.is_gm))
    way = f"raise {_roll(nudge, among)}" if nudge.way > 0 else f"lower {theirs}"
    return f"{table.character(nudge.by).name}: {way}"
