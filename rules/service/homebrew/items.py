"""/homebrew item: a named weapon or armour, copied from another into a pack of such things."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import msgspec

from rules.core.catalogue.book import Row
from rules.core.files.pack_file import REFUSED, write_pack
from rules.core.game import Arms
from rules.core.gear.money import Currency
from rules.core.gear.stash import inventory_of
from rules.core.text.lists import names_with_commas, split_list
from rules.core.text.names import Names, among, clean_name, fold
from rules.core.text.render import render_lines
from rules.core.text.slips import slip_note
from rules.core.text.thousands import without_group_commas
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.homebrew import pack_changes
from rules.service.homebrew.pack_changes import NAMED_ITEMS
from rules.service.journal.recording import announce
from rules.service.reports import Report
from rules.service.storage.documents import FIGHT, StoredRows, encode
from rules.service.storage.store import GMS

_THROWN = " (Thrown)"
_NOT_FIGURES = ("name", "aliases", "retired", "named", "inferred")
Entry = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Model:
    """A row that can be copied, and its section."""

    section: str
    row: Row


def _models(context: Context) -> Names[Model]:
    """Whatever can be carried, which leaves out claws and hides."""
    book, on_sale = context.book(), inventory_of(context.scene()).catalogue(context.book())
    return Names(
        "weapon or armour",
        (
            (name, model)
            for section in context.system.arms.sections
            for model in (Model(section, row) for row in book.catalogue(section))
            if on_sale.get(model.row.name) is not None
            for name in (model.row.name, *model.row.aliases)
        ),
    )


def _model(context: Context, typed: str) -> Model:
    """A name that fits both a weapon and its thrown form means the weapon."""
    models, field = _models(context), context.system.arms.thrown_field
    found = [model for _, model in models.matches(typed)]
    thrown = {getattr(model.row, field, "") for model in found}
    found = [model for model in found if model.row.name not in thrown]
    return found[0] if len(found) == 1 and fold(typed) else models.find(typed)


def suggest_models(context: Context, typed: str) -> list[tuple[str, str]]:
    return [(name, name) for name in _models(context).search(typed)] if context.is_gm else []


def _pack(context: Context) -> StoredRows:
    packs = pack_changes.packs_of(context, context.system)
    return packs.get(among("pack", packs).get(NAMED_ITEMS) or NAMED_ITEMS, {})


def names(context: Context) -> list[str]:
    """Of the named items, without their thrown forms."""
    rows = [
        row for section in context.system.arms.sections for row in _pack(context).get(section, ())
    ]
    thrown = {row.get(context.system.arms.thrown_field) for row in rows}
    return [row["name"] for row in rows if row["name"] not in thrown]


async def plan_removal(context: Context, name: str) -> pack_changes.Plan:
    """The pack of named items without this one."""
    arms = context.system.arms
    left = {
        section: _others(rows, [{"name": name}], arms) if section in arms.sections else rows
        for section, rows in _pack(context).items()
    }
    return await pack_changes.plan_removal(
        context, NAMED_ITEMS, {s: r for s, r in left.items() if r}
    )


async def make(context: Context, name: str, like: str, figures: str) -> Report:
    """Making one of the same name again replaces it, for everyone who has it."""
    pack_changes.require_gm(context)
    system, name, model = context.system, clean_name(name), _model(context, like)
    pack, slip = _pack(context), slip_note(name, names(context))
    entries = list(_entries(context, name, model, figures))
    for entry in entries:
        _require_free(context, pack, model.section, entry["name"])
    kept = _others(pack.get(model.section, []), entries, system.arms)
    content = write_pack(system, NAMED_ITEMS, pack | {model.section: [*kept, *entries]})
    try:
        plan = await pack_changes.plan_upload(context, "items.yaml", content)
    except pack_changes.Unchanged:
        raise Refusal(f"{name} is already just so.") from None
    except Refusal as refusal:
        raise Refusal(str(refusal).replace(REFUSED, f"{name} was not made:")) from None
    renamed = pack_changes.store(context, system, plan)
    report = announce(context, GMS, "Made **{}**, like {}.", name, model.row.name)
    book = context.book()
    made = book.catalogue(model.section)[name]
    page = system.describe(book, made)
    lines = [*page.lines, *(line for section in page.sections for line in section.lines)]
    lines += [slip] if slip else []
    report.aside += f"\n{render_lines(lines, gm=True)}{renamed}"
    report.aside += (
        "\n-# It has a price, so players can look it up and buy it."
        if getattr(made, system.arms.price_field)
        else "\n-# With no price it is not for sale, and it is secret until the party has it."
    )
    report.aside += "\n-# Hand it out with `/gear add`. `/undo` takes it back."
    report.boards |= {at for at, f in context.tx.all(FIGHT).items() if f.system == system.key}
    return report


def _others(rows: list[Entry], new: list[Entry], arms: Arms) -> list[Entry]:
    """The rows that the new entries do not replace. An item's thrown form goes with it."""
    gone = {fold(entry["name"]) for entry in new}
    replaced = [row for row in rows if fold(row["name"]) in gone]
    gone |= {fold(row["name"] + _THROWN) for row in replaced if row.get(arms.thrown_field)}
    return [row for row in rows if fold(row["name"]) not in gone]


def _require_free(context: Context, pack: StoredRows, section: str, name: str) -> None:
    if any(fold(row["name"]) == fold(name) for row in pack.get(section, ())):
        return
    for other, rows in pack.items():
        if any(fold(row["name"]) == fold(name) for row in rows):
            raise Refusal(
                f"“{name}” is one of your named {other.replace('_', ' ')}, and only another of "
                "that kind can replace it. Choose another name, or take it out of the pack "
                f"{NAMED_ITEMS}."
            )
    inventory, book = inventory_of(context.scene()), context.book()
    if inventory.currency.is_called(name) or inventory.currency.sum_in(name, bare=True) is not None:
        raise Refusal(f"“{name}” would be taken for money. Choose another name.")
    if inventory.catalogue(book).get(name) is not None or book.catalogue(section).get(name):
        raise Refusal(f"There is already something called “{name}”. Choose another name.")


def _entries(context: Context, name: str, model: Model, figures: str) -> Iterator[Entry]:
    """The new row and, for a weapon that has a row of its own when thrown, that one too."""
    arms, money = context.system.arms, inventory_of(context.scene()).currency
    listed = split_list(without_group_commas(figures), names_with_commas(context.book()))
    entry = _changed(model.row, name, listed, arms, money)
    yield entry
    if thrown := entry.get(arms.thrown_field):
        row = context.book().catalogue(model.section).find(thrown)
        entry[arms.thrown_field] = name + _THROWN
        yield _changed(row, entry[arms.thrown_field], listed, arms, money) | {arms.thrown_field: ""}


def _changed(row: Row, name: str, figures: list[str], arms: Arms, money: Currency) -> Entry:
    entry: Entry = msgspec.json.decode(encode(row))
    entry = {key: value for key, value in entry.items() if key not in _NOT_FIGURES}
    entry.pop(arms.price_field, None)
    fields = _fields(row, entry)
    for word, meant in arms.words.items():
        if known := [fields[fold(field)] for field in meant if fold(field) in fields]:
            fields[word] = next((each for each in known if each[0] in entry), known[0])
    for figure in figures:
        called, value = _read(figure, fields, arms.words)
        field, places = fields[called]
        if check := arms.checks.get(field):
            try:
                check(value)
            except Refusal as refusal:
                raise Refusal(f"{name} was not made: {refusal}") from None
        if field in arms.units:
            value = arms.units[field].stored(called, value)
        elif (
            field in (arms.price_field, *arms.sums) and (amount := money.sum_in(value)) is not None
        ):
            value = str(Decimal(amount) / money.unit)
        # A sword's swing and thrust differ in damage, so one figure is not for both.
        old = places[0].get(field)
        numbers = isinstance(old, list) and all(isinstance(one, int) for one in old)
        for place in [place for place in places if place.get(field) == old]:
            place[field] = value.split("/") if numbers else value
    return entry | {"name": name, "named": True}


# By the words that name it: a field, and the parts of the entry that hold it.
_Fields = dict[str, tuple[str, list[Entry]]]


def _fields(row: Row, entry: Entry) -> _Fields:
    """A row's own fields, and those of its modes, which can also be named as in `thrust damage`."""
    fields: _Fields = {}
    for field in (name for name in row.__struct_fields__ if name not in _NOT_FIGURES):
        value = getattr(row, field)
        if not (isinstance(value, tuple) and value and hasattr(value[0], "mode")):
            fields[fold(field.replace("_", " "))] = fields[fold(field)] = (field, [entry])
            continue
        for inner in value[0].__struct_fields__:
            fields.setdefault(fold(inner), (inner, entry[field]))
            for mode in entry[field]:
                fields.setdefault(fold(f"{mode.get('mode', '')} {inner}"), (inner, [mode]))
    return fields


def _read(figure: str, fields: _Fields, plain_words: Iterable[str]) -> tuple[str, str]:
    """The longest run of words that names a field, and the rest as its value."""
    words = figure.replace(":", " ", 1).replace("=", " ", 1).split()
    for count in range(len(words) - 1, 0, -1):
        name = fold(" ".join(words[:count])).replace("armor", "armour")
        if fold(words[count - 1]) and name in fields:
            return name, " ".join(words[count:])
    own = (fold(field) for field, _ in fields.values())
    known = ", ".join(dict.fromkeys([*(word for word in plain_words if word in fields), *own]))
    if fold(figure) in fields:
        raise Refusal(f"“{figure}” needs a value after it.")
    raise Refusal(f"“{figure}” names no figure of this item. This one has: {known}.")
