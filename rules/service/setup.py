"""A server's or channel's system, its GMs and its table options."""

from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.options import DEADLINE, NUDGE, OFF, SHARED_OPTIONS, SIDES, Option
from rules.core.text.refusals import LinkedRefusal
from rules.core.text.render import Arg, Erasable, Text
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.journal.recording import announce, announce_lines
from rules.service.play import call_notices
from rules.service.reports import Report
from rules.service.storage.documents import FIGHT, SETTINGS, Settings
from rules.service.storage.store import EVERYONE
from rules.service.turns import option_changes
from rules.service.turns.timing import timers_from_now
from rules.systems import SYSTEMS

MOST_GMS = 25
_KEEPS_ITS_OWN = Text("This channel keeps its own. Change that with `/setup here:True`.")


@dataclass(frozen=True, slots=True)
class Panel:
    system: str
    here: bool
    gms: dict[int, str]
    options: list[tuple[Option, str]]


def _settings(context: Context, here: bool) -> tuple[int, Settings]:
    key = context.caller.channel if here else 0
    return key, context.tx.get(SETTINGS, key) or Settings()


def panel(context: Context, here: bool) -> Panel:
    context.require_gm("use /setup")
    seen = context if here else context.elsewhere(0)
    system, values = seen.chosen_system, seen.options
    options = [(o, values.get(o.key, o.choices[0])) for o in (*SHARED_OPTIONS, *system.options)]
    return Panel(system.title, here, _settings(context, False)[1].gms, options)


def _place(here: bool) -> str:
    return "This channel" if here else "This server"


def configure(
    context: Context, system: str | None, gm: tuple[int, str] | None, here: bool
) -> Report:
    context.require_gm("use /setup")
    lines: list[Arg] = []
    if system:
        key, settings = _settings(context, here)
        context.tx.put(SETTINGS, key, replace(settings, system=system))
        for channel, fight in context.tx.all(FIGHT).items():
            there = context.elsewhere(channel)
            if there.chosen_system.key == system != fight.system:
                where = context.place_of(channel)
                raise LinkedRefusal(
                    Text("A fight is going on in {}. End it before changing the system.", where)
                )
        lines.append(Text("{} now plays **{}**.", _place(here), SYSTEMS[system].title))
        if context.chosen_system.key != system:
            lines.append(_KEEPS_ITS_OWN)
    if gm:
        key, settings = _settings(context, False)
        if len(settings.gms) >= MOST_GMS:
            raise Refusal(f"A server can name at most {MOST_GMS} GMs. Name a role instead.")
        context.tx.put(SETTINGS, key, replace(settings, gms=settings.gms | {gm[0]: gm[1]}))
        lines.append(Text("**{}** is now a GM on this server.", Erasable(gm[1], gm[0])))
    return announce_lines(context, EVERYONE, lines) if lines else Report()


def remove_gm(context: Context, who: int) -> Report:
    context.require_gm("use /setup")
    key, settings = _settings(context, False)
    if who not in settings.gms:
        raise Refusal("They are no longer a GM.")
    kept = {other: name for other, name in settings.gms.items() if other != who}
    context.tx.put(SETTINGS, key, replace(settings, gms=kept))
    return announce(
        context, EVERYONE, "**{}** is no longer a named GM.", Erasable(settings.gms[who], who)
    )


def find_option(context: Context, key: str, here: bool) -> tuple[Option, str]:
    found = [pair for pair in panel(context, here).options if pair[0].key == key]
    if not found:
        raise Refusal("That option does not apply here. Open /setup again.")
    return found[0]


def _nudge_too_late(context: Context) -> bool:
    return context.options.get(NUDGE.key, OFF) != OFF and timers_from_now(context)[0] is None


def set_option(context: Context, option_key: str, value: str, here: bool) -> Report:
    option, _ = find_option(context, option_key, here)
    if value not in option.choices:
        raise Refusal("That is not one of the choices. Open /setup again.")
    key, settings = _settings(context, here)
    context.tx.put(SETTINGS, key, replace(settings, options=settings.options | {option.key: value}))
    where = "here" if here else "for this server"
    later = " It applies from the next Round." if option is SIDES and context.tx.all(FIGHT) else ""
    lines: list[Arg] = [Text("{} is now **{}** {}.{}", option.label, value, where, later)]
    if context.options[option.key] != value:
        lines.append(_KEEPS_ITS_OWN)
    if option in (NUDGE, DEADLINE) and _nudge_too_late(context if here else context.elsewhere(0)):
        lines.append(Text("No nudge will come unless **Nudge** is shorter than **Deadline**."))
    report = announce_lines(context, EVERYONE, lines)
    option_changes.follow_options(context, report)
    if option is DEADLINE:
        report.calls |= call_notices.with_deadlines(context)
    return report
