"""Spending a point of Luck on a roll that has been made."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.combat.fight import LuckPoint
from rules.core.engine import Outcome
from rules.core.text.names import shortened
from rules.core.text.render import UNSEEN, Arg, Text, joined, plain, render
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.journal import entries, replays
from rules.service.journal.luck_trials import Gain, Trials
from rules.service.play import playing
from rules.service.reports import Report
from rules.service.storage.store import EVERYONE, Entry
from rules.service.turns import prompts, timing

ROLLS = ("hit", "missed", "defended", "checked", "cast")
_ATTACKS = ("strike", "shot", "volley")
_LONGEST_LABEL = 80
_TOO_LATE = "It is too late for Luck"
_ENDED_IN_RUN = (
    " In a run of orders, the chance ends once you or your opponent act or are acted on again."
)


@dataclass(frozen=True, slots=True)
class LuckChoice:
    entry: int
    number: int
    label: str


async def spend(context: Context, entry_id: int, number: int | None) -> Report | list[LuckChoice]:
    """Spend a point of Luck. With no `number`, list the ways to if there is any doubt of which."""
    entry = await entries.readable_entry(context, entry_id)
    opened = await replays.open_replay(context, entry, _TOO_LATE, for_luck=True)
    replay = opened.replay
    ways = {
        n: point
        for n, point in enumerate(replay.luck)
        if (spender := context.characters.get(point.by)) and context.controls(spender)
        if number in (None, n)
    }
    if not ways or replay.play is None:
        why_not = _ENDED_IN_RUN if replay.ordered_in_sight > 1 else ""
        raise Refusal(f"None of your characters can spend Luck on that roll.{why_not}")
    if not (ways := {n: point for n, point in opened.luck.items() if n in ways}):
        raise Refusal(f"{_TOO_LATE}: {replays.how_moved_on(context)}")
    trials = Trials(context, opened, replay.play)
    gains = {n: gain for n, point in ways.items() if (gain := trials.gain(point))}
    if not gains:
        rolls = joined([_whose_roll(context, n, replay.luck) for n in ways.values()], " or ")
        why = Text("A point of Luck on {} would change nothing, so none was spent.", rolls)
        raise Refusal(plain(render(why, gm=context.is_gm)))
    plain_which = len(ways) == 1 and Gain.OUTCOME in gains.values() and not _several_rolls(entry)
    if number is None and not plain_which:
        return [
            LuckChoice(entry.id, n, _label(context, replay, n, gain)) for n, gain in gains.items()
        ]
    (point,) = ways.values()

    def require_spent(outcome: Outcome) -> None:
        if point not in outcome.spent:
            raise Refusal("It is too late for Luck: that roll would no longer be made.")

    play = replace(replay.play, luck_points=(*replay.play.luck_points, point))
    play = playing.crediting(context, play, [context.character(point.by)])
    heading = Text("🍀 With Luck on {}", _whose_roll(context, point, replay.luck))
    report = replays.play_again(context, opened, play, heading, require_spent)
    paused = context.fight.paused if context.fight else 0
    if report.text and not report.prompt and any(n.by == paused for n in replay.luck):
        # The pause goes on, and its buttons may go with the result that this replaces.
        report.prompt = prompts.prompt_for(context.scene(), timing.board_of(context), ping=False)
    return report


async def spend_on_pause(context: Context, stamp: int) -> Report | list[LuckChoice]:
    """Spend Luck on the exchange that orders have paused at."""
    paused = timing.require_current(context, stamp).paused
    for entry, replay in await replays.recent(context):
        if entry.audience == EVERYONE and any(point.by == paused for point in replay.luck):
            return await spend(context, entry.id, None)
    raise Refusal("It is too late for Luck. Press Let it stand.")


def _several_rolls(entry: Entry) -> bool:
    """Whether players read of more than one attack, check or casting in it."""
    facts = (fact for line in entries.lines_of(entry) for fact in line.facts)
    return sum(fact.kind in ROLLS and fact.for_players() is not None for fact in facts) > 1


def _roll(point: LuckPoint, among: Sequence[LuckPoint]) -> str:
    """A roll's name, such as `strike`, or `strike 2` if there are several."""
    alike = [n for n in among if (n.by, n.roller, n.label) == (point.by, point.roller, point.label)]
    return f"{point.label} {alike.index(point) + 1}" if len(alike) > 1 else point.label


def _whose_roll(context: Context, point: LuckPoint, among: Sequence[LuckPoint]) -> Arg:
    return Text("{}'s {}", context.characters.get(point.roller) or UNSEEN, _roll(point, among))


def _at_whom(context: Context, replay: entries.Replay, number: int) -> str:
    """Whom a strike or a shot in a run of orders was at, since the run may hold several."""
    point = replay.luck[number]
    them = map(context.characters.get, replay.exchanges[number] if replay.exchanges else ())
    others = [c for c in them if c and c.id != point.roller and not c.hidden]
    return f" at {others[0].name}" if len(others) == 1 and point.label.startswith(_ATTACKS) else ""


def _label(context: Context, replay: entries.Replay, number: int, gain: Gain) -> str:
    point, among = replay.luck[number], replay.luck
    theirs = plain(render(_whose_roll(context, point, among), gm=context.is_gm))
    own = _roll(point, among) + _at_whom(context, replay, number)
    way = f"raise {own}" if point.way > 0 else f"lower {theirs}"
    name = f"{context.character(point.by).name}: {way}"
    return shortened(name, _LONGEST_LABEL - len(gain.value)) + gain.value
