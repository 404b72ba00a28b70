"""Rolling a random table, and making one from a pasted list."""

import asyncio
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.prepared.pasted_list import PastedList, read_list, write_list
from rules.core.prepared.stored import RandomTable
from rules.core.prepared.tables import TableRoll, Tables
from rules.core.text.names import clean_name, first_few, fold, shortened
from rules.core.text.render import (
    Arg,
    Code,
    Secret,
    Text,
    User,
    joined,
    plural,
    render,
    render_lines,
    secret_if,
)
from rules.core.text.slips import slip_note
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.homebrew.books import key_of
from rules.service.journal.recording import announce, announce_lines
from rules.service.play.playing import SecretFor, audience_of
from rules.service.prepared import library
from rules.service.reports import Report
from rules.service.storage.store import EVERYONE, GMS
from rules.service.suggestions import LabelledValue

MOST_SHOWN, LONGEST_SHOWN = 12, 80
# All that a form's box holds.
LONGEST_PASTE = 4000


def _rollable(context: Context) -> dict[str, RandomTable]:
    return {k: t for k, t in library.tables.all(context).items() if context.is_gm or t.players}


def suggest(context: Context, typed: str) -> list[LabelledValue]:
    return [(name, name) for name in library.tables.names(_rollable(context)).search(typed)]


async def roll(context: Context, typed: str, secret: SecretFor) -> Report:
    """Of a GM's own table, players read the result and not what it came from."""
    if not (rollable := _rollable(context)):
        raise Refusal(
            "This game has no tables yet. Paste a list into /homebrew table, or upload a pack."
            if context.is_gm
            else "The GM has not opened any table to players."
        )
    table = library.tables.names(rollable).find(typed)
    every = library.tables.all(context)
    try:
        tables = Tables(every, context.system.dialect)
        result = await asyncio.to_thread(tables.roll, table, context.dice)
    except Refusal:
        if context.is_gm:
            raise
        # The reason may name a table that is the GM's.
        raise Refusal(f"{table.name} cannot be rolled until the GM has mended it.") from None
    audience = audience_of(context, secret)
    heading = secret_if(not table.players, Text("**{}**: ", table.name))
    lines = [Text("🎲 {}{}", heading, result.text), _working(result, table)]
    report = announce_lines(
        context,
        audience,
        list(filter(None, lines)),
        rolled=True,
        story=True,
        roll_kind="table rolled",
    )
    report.discreet = not table.players or secret == "gm"
    if audience == EVERYONE and not table.players:
        report.aside = render_lines([Text("Rolled **{}**.", table.name), *lines[1:]], gm=True)
    elif secret == "gm" and not context.is_gm:
        report.text = render(Text("{} makes a secret roll for the GM.", User(context.caller.user)))
        report.sealed = True
    return report


def _working(result: TableRoll, table: RandomTable) -> Arg:
    """Players see only the die of a table that is open to them, and not what it refers to."""
    if not result.working:
        return ""
    steps = [
        joined(["" if name == table.name else name, Text("{} = **{}**", Code(die), face)], " ")
        for name, die, face in result.working
    ]
    whole = Text("-# {}", joined(first_few(steps, MOST_SHOWN, "{} more")))
    own = table.players and result.working[0][0] == table.name
    return (
        whole if own and len(steps) == 1 else Secret(whole, Text("-# {}", steps[0]) if own else "")
    )


@dataclass(frozen=True, slots=True)
class TableForm:
    name: str
    rows: str
    players: bool


def form_key(context: Context, name: str) -> int:
    """A number by which a form's id can say which table it was opened for."""
    return key_of(context.system, name)


def is_too_long_for_form(context: Context, name: str) -> bool:
    old = library.tables.all(context).get(fold(name))
    return old is not None and len(write_list(old.rows, old.dice)) > LONGEST_PASTE


def form(context: Context, name: str, players: bool | None) -> TableForm:
    """What the form opens with: the table of that name, if there is one."""
    context.require_gm("make a table")
    old = library.tables.all(context).get(fold(name))
    if is_too_long_for_form(context, name):
        raise Refusal(
            "That table is too long for a form. Send its new list with the file option, or "
            "/homebrew download it."
        )
    if old:
        return TableForm(old.name, write_list(old.rows, old.dice), _open_to_players(old, players))
    return TableForm(name and clean_name(name), "", bool(players))


def _open_to_players(old: RandomTable | None, players: bool | None) -> bool:
    return bool(old and old.players) if players is None else players


async def save(
    context: Context, name: str, pasted: str | None, players: bool | None, opened: int = 0
) -> Report:
    """With nothing `pasted`, the table keeps its rows. `opened` is the `form_key` of its form."""
    context.require_gm("make a table")
    name, every = clean_name(name), library.tables.all(context)
    old = every.get(fold(name))
    if old and opened and opened != form_key(context, name):
        raise Refusal(
            f"There is already a table called {old.name}. Choose another name, or edit that one "
            "with /homebrew table."
        )
    model = old or next((t for t in every.values() if form_key(context, t.name) == opened), None)
    if model and pasted in (None, write_list(model.rows, model.dice)):
        found = PastedList(model.rows, dice=model.dice)
    else:
        found = await asyncio.to_thread(read_list, pasted or "")
    table = replace(
        model or RandomTable(name=name, rows=found.rows),
        name=name,
        rows=found.rows,
        dice=found.dice,
        players=_open_to_players(old, players),
    )
    if table == old and not found.run_on:
        return Report(aside=render(Text("**{}** is already just so. Nothing changed.", name)))
    await asyncio.to_thread(
        Tables(every | {fold(name): table}, context.system.dialect).check, table
    )
    library.tables.save(context, table)
    before = ", in place of the one before" if old else ""
    rows = plural(len(table.rows), "row")
    report = announce(context, GMS, "Saved the table **{}** with {}{}.", name, rows, before)
    total = sum(row.weight for row in table.rows)
    lines: list[Arg] = [
        Text("{} in {}: {}", row.weight, total, _cut(row.text)) for row in table.rows[:MOST_SHOWN]
    ]
    if len(table.rows) > MOST_SHOWN:
        lines.append(f"… and {len(table.rows) - MOST_SHOWN:,} more.")
    if found.heading:
        lines.append(Text("-# Left out as a heading: {}", _cut(found.heading)))
    lines += [
        Text("-# Joined to the row above, as it has no number: {}", _cut(line))
        for line in found.run_on[:MOST_SHOWN]
    ]
    if model and not old:
        lines.append(
            Text("-# This is a copy. {} stays until you `/homebrew remove` it.", model.name)
        )
    if not model and (slip := slip_note(name, (other.name for other in every.values()))):
        lines.append(slip)
    if found.dice:
        lines.append(Text("-# The numbers were read as totals of {}.", found.dice))
    who = "Anyone" if table.players else "Only a GM"
    lines.append(Text("-# {} can roll it, with `/table`.", who))
    report.aside += f"\n{render_lines(lines)}"
    return report


def _cut(text: str) -> str:
    return shortened(text, LONGEST_SHOWN)


def remove(context: Context, name: str) -> Report:
    context.require_gm("remove a table")
    library.tables.remove(context, name)
    report = announce(context, GMS, "Removed the table **{}**.", name)
    if fold(name) in library.tables.all(context):
        report.aside += " A pack has one of that name, which now counts."
        report.aside += "\n-# `/undo` brings it back."
    else:
        report.aside += (
            "\n-# Any table that refers to it is refused until it is back. `/undo` brings it back."
        )
    return report
