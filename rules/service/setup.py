"""A server's or channel's system, its GMs and its table options."""

from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.options import SHARED_OPTIONS, SIDES, Option
from rules.core.text import Arg, Own, Text
from rules.errors import Refusal
from rules.service import prompts
from rules.service.documents import FIGHT, SETTINGS, Settings
from rules.service.recording import announce, announce_lines
from rules.service.reports import Report
from rules.service.store import EVERYONE
from rules.service.table import Table
from rules.systems import SYSTEMS

MOST_GMS = 25
_KEEPS_ITS_OWN = Text("This channel keeps its own. Change that with `/setup here:True`.")


@dataclass(frozen=True, slots=True)
class Panel:
    system: str
    here: bool
    gms: dict[int, str]
    options: list[tuple[Option, str]]


def _settings(table: Table, here: bool) -> tuple[int, Settings]:
    key = table.caller.channel if here else 0
    return key, table.tx.get(SETTINGS, key) or Settings()


def panel(table: Table, here: bool) -> Panel:
    table.require_gm("use /setup")
    seen = table if here else table.elsewhere(0)
    system, values = seen.chosen_system, seen.options
    options = [(o, values.get(o.key, o.choices[0])) for o in (*SHARED_OPTIONS, *system.options)]
    return Panel(system.title, here, _settings(table, False)[1].gms, options)


def _place(here: bool) -> str:
    return "This channel" if here else "This server"


def configure(table: Table, system: str | None, gm: tuple[int, str] | None, here: bool) -> Report:
    table.require_gm("use /setup")
    lines: list[Arg] = []
    if system:
        key, settings = _settings(table, here)
        table.tx.put(SETTINGS, key, replace(settings, system=system))
        for channel, fight in table.tx.all(FIGHT).items():
            there = table.elsewhere(channel)
            if there.chosen_system.key == system != fight.system:
                where = table.place_of(channel)
                raise Refusal(f"A fight is going on in {where}. End it before changing the system.")
        lines.append(Text("{} now plays **{}**.", _place(here), SYSTEMS[system].title))
        if table.chosen_system.key != system:
            lines.append(_KEEPS_ITS_OWN)
    if gm:
        key, settings = _settings(table, False)
        if len(settings.gms) >= MOST_GMS:
            raise Refusal(f"A server can name at most {MOST_GMS} GMs. Name a role instead.")
        table.tx.put(SETTINGS, key, replace(settings, gms=settings.gms | {gm[0]: gm[1]}))
        lines.append(Text("**{}** is now a GM on this server.", Own(gm[1], gm[0])))
    return announce_lines(table, EVERYONE, lines) if lines else Report()


def remove_gm(table: Table, who: int) -> Report:
    table.require_gm("use /setup")
    key, settings = _settings(table, False)
    if who not in settings.gms:
        raise Refusal("They are no longer a GM.")
    kept = {other: name for other, name in settings.gms.items() if other != who}
    table.tx.put(SETTINGS, key, replace(settings, gms=kept))
    return announce(table, EVERYONE, "**{}** is no longer a named GM.", Own(settings.gms[who], who))


def find_option(table: Table, key: str, here: bool) -> tuple[Option, str]:
    found = [pair for pair in panel(table, here).options if pair[0].key == key]
    if not found:
        raise Refusal("That option does not apply here. Open /setup again.")
    return found[0]


def set_option(table: Table, option_key: str, value: str, here: bool) -> Report:
    option, _ = find_option(table, option_key, here)
    if value not in option.choices:
        raise Refusal("That is not one of the choices. Open /setup again.")
    key, settings = _settings(table, here)
    waits = prompts.waits(table)
    table.tx.put(SETTINGS, key, replace(settings, options=settings.options | {option.key: value}))
    where = "here" if here else "on this server"
    later = " It applies from the next Round." if option is SIDES and waits else ""
    lines: list[Arg] = [Text("{} is now **{}** {}.{}", option.label, value, where, later)]
    if table.options[option.key] != value:
        lines.append(_KEEPS_ITS_OWN)
    report = announce_lines(table, EVERYONE, lines)
    report.boards |= prompts.retime(table, waits)
    return report
