"""The game's day and time: one for each game on a server."""

from rules.core.game import AnySystem
from rules.core.mechanics.calendar import LAST_SECOND, read_time, time_words
from rules.core.requests import Rest
from rules.core.scene import AnyScene
from rules.service.context import Context
from rules.service.homebrew.books import key_of
from rules.service.journal.lines import Line
from rules.service.journal.recording import announce
from rules.service.party import stash
from rules.service.reports import Report
from rules.service.storage.documents import CLOCK, Clock
from rules.service.storage.store import EVERYONE


def clock_of(context: Context, system: AnySystem) -> Clock:
    return context.tx.get(CLOCK, key_of(system)) or Clock()


def tells_the_time(line: Line) -> bool:
    """Whether a line of the log is the clock's. It is known by its words, as it has no fact."""
    return line.text.startswith("It is now ")


def set_time(context: Context, typed: str) -> Report:
    context.require_gm("set the time")
    system = context.system
    seconds = read_time(typed, clock_of(context, system).seconds, system.first_day)
    context.tx.put(CLOCK, key_of(system), Clock(seconds))
    report = announce(
        context, EVERYONE, "It is now {}.", time_words(seconds, system.first_day), story=True
    )
    report.text += "\n-# Only the clock has moved. `/rest` also heals, and runs effects down."
    return report


def after_fight(context: Context, system: AnySystem, rounds: int) -> None:
    seconds = clock_of(context, system).seconds + rounds * system.round_seconds
    context.tx.put(CLOCK, key_of(system), Clock(min(seconds, LAST_SECOND)))


def after_rest(context: Context, scene: AnyScene, rest: Rest) -> None:
    """Characters rest side by side, each from where their own last rest ended. A group starts when
    the last of them is ready. NPCs move no clock."""
    resting = tuple(who for who in rest.targets if not scene[who].npc)
    if not resting:
        return
    system = scene.system
    clock = clock_of(context, system)
    rests = clock.rests
    until = max(rests.get(who, 0) for who in resting) + rest.seconds
    later = clock.with_rests(rests | dict.fromkeys(resting, until), at_least=clock.rest_seconds)
    stash.age(context, scene, later.seconds - clock.seconds)
    context.tx.put(CLOCK, key_of(system), later)
    scene.say("It is now {}.", time_words(later.seconds, system.first_day))
