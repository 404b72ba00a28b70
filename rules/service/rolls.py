"""Plain dice rolls, and the macros that name them."""

from collections.abc import Mapping

from rules import dice
from rules.core.mechanics.macros import expand_macro
from rules.core.text.names import among, clean_name, fold
from rules.core.text.render import Arg, Code, Text, User, render, render_lines, rolled
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.journal.recording import announce_lines
from rules.service.reports import Report
from rules.service.storage.documents import MACROS, Macros
from rules.service.storage.store import GMS

MOST_MACROS = 100


def saved_here(context: Context) -> dict[str, str]:
    saved = context.tx.get(MACROS, context.caller.user)
    return saved.rolls if saved else {}


def macros(context: Context) -> dict[str, str]:
    """All that the caller can roll here. One saved on this server hides a personal namesake."""
    here = saved_here(context)
    if not context.personal_macros:
        return here
    taken = set(map(fold, here))
    personal = context.personal_macros.items()
    return here | {name: roll for name, roll in personal if fold(name) not in taken}


def find_macro(context: Context, typed: str) -> str:
    return among("macro", macros(context)).find(typed)


def expand(context: Context, typed: str) -> tuple[str, str]:
    """The dice that were typed or that a macro holds, and the macro's name if it was one."""
    return expand_macro(macros(context), typed, context.system.dialect)


def _lines(context: Context, typed: str) -> list[Arg]:
    expression, macro = expand(context, typed)
    result = dice.roll(expression, context.dice, context.system.dialect)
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


def roll(context: Context, typed: str) -> str:
    return render_lines(_lines(context, typed))


def roll_for_gm(context: Context, typed: str, personal_macros: Mapping[str, str]) -> Report:
    if context.caller.dm:
        raise Refusal("There is no GM here. Make this roll in your game's channel.")
    context.personal_macros = personal_macros
    report = announce_lines(context, GMS, _lines(context, typed), rolled=True, story=True)
    text = render(Text("{} makes a secret roll for the GM.", User(context.caller.user)))
    return Report(text, report.aside, report.entry, sealed=True, discreet=True)


def save_macro(context: Context, name: str, expression: str) -> tuple[str, str]:
    """The macro's name, and the roll that it held before, if any."""
    name, dialect = clean_name(name), context.system.dialect
    dice.parse(expression, dialect)
    try:
        dice.parse(name, dialect)
    except Refusal:
        kept = {old: text for old, text in saved_here(context).items() if fold(old) != fold(name)}
    else:
        raise Refusal(f"“{name}” reads as dice itself. Choose a word for the name.")
    if len(kept) >= MOST_MACROS:
        raise Refusal(f"You can keep at most {MOST_MACROS} macros here. Delete one first.")
    replaced = next((text for old, text in saved_here(context).items() if old not in kept), "")
    _keep(context, kept | {name: expression.strip()}, Text("Saved the macro **{}**.", name))
    return name, replaced


def delete_macro(context: Context, typed: str) -> tuple[str, str]:
    saved = saved_here(context)
    name = among("macro", saved).find(typed)
    kept = {other: text for other, text in saved.items() if other != name}
    _keep(context, kept, Text("Deleted the macro **{}**.", name))
    return name, saved[name]


def _keep(context: Context, rolls: dict[str, str], what: Text) -> None:
    user, undoable = context.caller.user, not context.caller.dm
    context.tx.put(MACROS, user, Macros(user, rolls) if rolls else None, undoable=undoable)
    if undoable:
        announce_lines(context, user, [what])
