"""Spending a point of Luck on a roll that has been made."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.combat.fight import LuckPoint
from rules.core.engine import Outcome
from rules.core.text.render import UNSEEN, Arg, Text, plain, render
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.journal import entries, replays
from rules.service.play import playing
from rules.service.reports import Report
from rules.service.storage.store import EVERYONE
from rules.service.turns import timing


@dataclass(frozen=True, slots=True)
class LuckChoice:
    entry: int
    number: int
    label: str


async def spend(context: Context, entry_id: int, number: int | None) -> Report | list[LuckChoice]:
    """Spend a point of Luck. If the caller has several ways to and gave no `number`, list them."""
    entry = await entries.readable_entry(context, entry_id)
    opened = await replays.open_replay(context, entry, "It is too late for Luck")
    replay = opened.replay
    ways = {
        n: point
        for n, point in enumerate(replay.luck)
        if context.controls(context.character(point.by)) and number in (None, n)
    }
    if not ways or replay.play is None:
        raise Refusal("None of your characters can spend Luck on that roll.")
    if len(ways) > 1:
        return [
            LuckChoice(entry.id, n, _label(context, point, replay.luck))
            for n, point in ways.items()
        ]
    (point,) = ways.values()

    def require_spent(outcome: Outcome) -> None:
        if point not in outcome.spent:
            raise Refusal("It is too late for Luck: that roll would no longer be made.")

    play = replace(replay.play, luck_points=(*replay.play.luck_points, point))
    play = playing.crediting(context, play, [context.character(point.by)])
    heading = Text("🍀 With Luck on {}", _whose_roll(context, point, replay.luck))
    return replays.play_again(context, opened, play, heading, require_spent)


async def spend_on_pause(context: Context, stamp: int) -> Report | list[LuckChoice]:
    """Spend Luck on the exchange that orders have paused at."""
    paused = timing.require_current(context, stamp).paused
    for entry, replay in await replays.recent(context):
        if entry.audience == EVERYONE and any(point.by == paused for point in replay.luck):
            return await spend(context, entry.id, None)
    raise Refusal("It is too late for Luck. Press Let it stand.")


def _roll(point: LuckPoint, among: Sequence[LuckPoint]) -> str:
    """A roll's name, such as `strike`, or `strike 2` if there are several."""
    alike = [n for n in among if (n.by, n.roller, n.label) == (point.by, point.roller, point.label)]
    return f"{point.label} {alike.index(point) + 1}" if len(alike) > 1 else point.label


def _whose_roll(context: Context, point: LuckPoint, among: Sequence[LuckPoint]) -> Arg:
    return Text("{}'s {}", context.characters.get(point.roller) or UNSEEN, _roll(point, among))


def _label(context: Context, point: LuckPoint, among: Sequence[LuckPoint]) -> str:
    theirs = plain(render(_whose_roll(context, point, among), gm=context.is_gm))
    way = f"raise {_roll(point, among)}" if point.way > 0 else f"lower {theirs}"
    return f"{context.character(point.by).name}: {way}"
