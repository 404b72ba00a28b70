"""Plain dice rolls, and the macros that name them."""

from rules import dice
from rules.core.macros import expand_macro
from rules.core.names import among, clean_name, fold
from rules.core.text import Arg, Code, Text, render_lines, rolled
from rules.errors import Refusal
from rules.service.documents import MACROS, Macros
from rules.service.recording import announce_lines
from rules.service.reports import Report
from rules.service.store import GMS
from rules.service.table import Table

MOST_MACROS = 100


def macros(table: Table) -> dict[str, str]:
    saved = table.tx.get(MACROS, table.caller.user)
    return saved.rolls if saved else {}


def expand(table: Table, typed: str) -> tuple[str, str]:
    """The dice that were typed or that a macro holds, and the macro's name if it was one."""
    return expand_macro(macros(table), typed, table.system.dialect)


def _lines(table: Table, typed: str) -> list[Arg]:
    expression, macro = expand(table, typed)
    result = dice.roll(expression, table.dice, table.system.dialect)
    heading = ": ".join(filter(None, [macro, result.comment]))
    lines: list[Arg] = [heading] if heading else []
    for throw in result.throws:
        if throw.heading:
            lines.append(throw.heading)
        line = rolled(throw.working, throw.total)
        if throw.success is not None:
            verdict = "Success" if throw.success else "Failure"
            line = Text("{} ({}): {}", verdict, Code(throw.against), line)
        lines.append(line)
    return lines


def roll(table: Table, typed: str) -> str:
    return render_lines(_lines(table, typed))


def roll_for_gm(table: Table, typed: str) -> Report:
    if table.caller.dm:
        raise Refusal("There is no GM in a DM. Make this roll in your game's channel.")
    report = announce_lines(table, GMS, _lines(table, typed))
    text = f"<@{table.caller.user}> makes a secret roll for the GM."
    return Report(text, report.aside, report.entry, sealed=True, discreet=True)


def save_macro(table: Table, name: str, expression: str) -> tuple[str, str]:
    """The macro's name, and the roll that it held before, if any."""
    name, dialect = clean_name(name), table.system.dialect
    dice.parse(expression, dialect)
    try:
        dice.parse(name, dialect)
    except Refusal:
        kept = {old: text for old, text in macros(table).items() if fold(old) != fold(name)}
    else:
        raise Refusal(f"“{name}” reads as dice itself. Choose a word for the name.")
    if len(kept) >= MOST_MACROS:
        raise Refusal(f"You can keep at most {MOST_MACROS} macros here. Delete one first.")
    replaced = next((text for old, text in macros(table).items() if old not in kept), "")
    _keep(table, kept | {name: expression.strip()}, Text("Saved the macro **{}**.", name))
    return name, replaced


def delete_macro(table: Table, typed: str) -> tuple[str, str]:
    saved = macros(table)
    name = among("macro", saved).find(typed)
    kept = {other: text for other, text in saved.items() if other != name}
    _keep(table, kept, Text("Deleted the macro **{}**.", name))
    return name, saved[name]


def _keep(table: Table, rolls: dict[str, str], what: Text) -> None:
    user, undoable = table.caller.user, not table.caller.dm
    table.tx.put(MACROS, user, Macros(user, rolls) if rolls else None, undoable=undoable)
    if undoable:
        announce_lines(table, user, [what])
