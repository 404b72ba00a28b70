"""The `tables` and `encounters` of a pack: reading them, and writing them as a person would."""

from collections.abc import Callable, Mapping
from typing import Any

import msgspec

from rules.core.catalogue.book import Row
from rules.core.combat.fight import MOST_COMBATANTS
from rules.core.files.character_file import as_text
from rules.core.files.pack_rows import LONGEST_ABOUT
from rules.core.files.reader import NOT_A_MAPPING, Reader, entries_of, read_text
from rules.core.prepared import totals
from rules.core.prepared.pasted_list import PastedList, read_list, read_rolls
from rules.core.prepared.stored import (
    LONGEST_OPENING,
    LONGEST_ROW,
    MOST_ROWS,
    MOST_WEIGHT,
    Encounter,
    EncounterMap,
    NpcOrders,
    Npcs,
    RandomTable,
    TableRow,
)
from rules.core.text.names import LONGEST_NAME, clean_name, one_line
from rules.errors import Refusal

TABLES, ENCOUNTERS = "tables", "encounters"
LONGEST_OPTION = 1000


def _name(reader: Reader) -> str:
    name = reader.text("name")
    return (name and reader.attempt("name", clean_name, name)) or ""


def _read_table(reader: Reader) -> RandomTable:
    """Its rows are a list, or one block of text as it would be pasted."""
    raw = reader.raw("rows")
    found: PastedList | None = None
    entries = entries_of(raw)
    if isinstance(raw, str):
        found = reader.attempt("rows", read_list, raw)
    elif not 0 < len(entries) <= MOST_ROWS:
        reader.problem("rows", f"should list from 1 to {MOST_ROWS:,}.")
    else:
        read = [_read_row(reader, f"rows {number}", entry) for number, entry in entries]
        found = PastedList(tuple(row for _, row in read))
        if any(roll for roll, _ in read) and all(row.text for _, row in read):
            found = reader.attempt("rows", read_rolls, [(roll, row.text) for roll, row in read])
    return RandomTable(
        name=_name(reader),
        about=reader.text("about", "", LONGEST_ABOUT),
        rows=found.rows if found else (),
        players=reader.flag("players"),
        dice=found.dice if found else "",
    )


def _unbracketed(value: Any) -> Any:
    """YAML reads a bare `[[Gems]]` as a list within a list."""
    match value:
        case [[str(inner)]]:
            return f"[[{inner}]]"
    return value


def _read_row(table: Reader, key: str, entry: Any) -> tuple[str, TableRow]:
    """The numbers that it covers, if it gives them, and the row."""
    if not isinstance(entry, dict):
        entry = {"text": entry}
    reader = table.within(key, {name: _unbracketed(value) for name, value in entry.items()})
    if "text" not in reader:
        list(reader)
        reader.problem("", "should be text, or a weight and a text. Quote text that has a colon.")
        return "", TableRow("")
    text = reader.text("text", longest=LONGEST_ROW)
    if not text and isinstance(written := reader.as_written("text"), str) and written:
        reader.problem("text", "is blank.")
    if (roll := reader.text("roll", "")) and "weight" in reader:
        reader.problem("weight", "give a roll or a weight, and not both.")
    return roll, TableRow(text, reader.number("weight", 1, MOST_WEIGHT, 1))


def _read_encounter(reader: Reader) -> Encounter:
    npcs = tuple(map(_read_npcs, reader.sections("npcs", bare="template")))
    if sum(group.count for group in npcs) > MOST_COMBATANTS:
        reader.problem("npcs", f"a fight can hold at most {MOST_COMBATANTS} combatants.")
    return Encounter(
        name=_name(reader),
        about=reader.text("about", "", LONGEST_ABOUT),
        opening=reader.optional("opening", read_opening, ""),
        npcs=npcs,
        map=_read_map(reader.section("map")) if reader.raw("map") else None,
        party_at=_listed(reader, "party_at"),
        surprised=reader.text("surprised", ""),
        loot=reader.optional("loot", _texts, ()),
    )


def read_opening(value: object) -> str:
    """It keeps its paragraphs."""
    if not isinstance(value, str):
        raise Refusal("should be text. Put quotes around it.")
    text = "\n".join(map(one_line, value.splitlines())).strip()
    if len(text) > LONGEST_OPENING:
        raise Refusal(f"Opening words can have at most {LONGEST_OPENING:,} characters.")
    return text


def _texts(value: object) -> tuple[str, ...]:
    return tuple(read_text(entry, LONGEST_OPTION) for _, entry in entries_of(value))


def _listed(reader: Reader, key: str) -> str:
    return reader.optional(key, lambda raw: read_text(", ".join(_texts(raw)), LONGEST_OPTION), "")


def _picture(reader: Reader, key: str) -> int:
    def read(value: object) -> int:
        if not ((digits := read_text(value, 20)).isascii() and digits.isdecimal()):
            raise Refusal("should be the number of a picture, as a download gives it.")
        return int(digits)

    return reader.optional(key, read, 0)


def _read_sheet(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Refusal(NOT_A_MAPPING)
    return value


def _read_npcs(reader: Reader) -> Npcs:
    return Npcs(
        name=reader.text("name", ""),
        template=reader.text("template", "", 2 * LONGEST_NAME),
        character=reader.text("character", ""),
        count=reader.number("count", 1, MOST_COMBATANTS, 1),
        side=reader.text("side", ""),
        hidden=reader.flag("hidden"),
        figures=reader.text("figures", "", LONGEST_OPTION),
        at=_listed(reader, "at"),
        orders=_read_orders(reader),
        portrait=_picture(reader, "portrait"),
        sheet=reader.optional("sheet", _read_sheet, {}),
    )


def _read_orders(npcs: Reader) -> NpcOrders | None:
    """Plain text stands for the actions."""
    if (raw := npcs.raw("orders")) is None:
        return None
    reader = npcs.within("orders", raw if isinstance(raw, dict) else {"actions": raw})
    return NpcOrders(
        target=_listed(reader, "target"),
        actions=_listed(reader, "actions"),
        weapon=reader.text("weapon", "", LONGEST_OPTION),
        mode=reader.text("mode", "", LONGEST_OPTION),
        range=reader.text("range", ""),
        modifier=_listed(reader, "modifier"),
        repeat=reader.flag("repeat"),
    )


def _read_plan(value: object) -> tuple[str, ...]:
    if isinstance(value, list) and "" in value:
        raise Refusal("has an empty line. Put quotes around any line that starts with #.")
    return _texts(value.splitlines() if isinstance(value, str) else value)


def _read_map(reader: Reader) -> EncounterMap:
    return EncounterMap(
        size=reader.text("size", ""),
        scale=reader.text("scale", ""),
        plan=reader.optional("plan", _read_plan, ()),
        fog=reader.optional("fog", _texts, ()),
        picture=_picture(reader, "picture"),
    )


READERS: Mapping[str, Callable[[Reader], Row]] = {TABLES: _read_table, ENCOUNTERS: _read_encounter}


def read_back(section: str, row: Row, reader: Reader) -> Row:
    """A stored entry as its own unedited file would be read, in which every figure is text."""
    stored = msgspec.json.decode(msgspec.json.encode(row))
    written = as_text(as_written(stored) if section == TABLES else stored)
    return READERS[section](reader.within(row.name, written))


def as_written(table: dict[str, Any]) -> dict[str, Any]:
    """A stored table, with plain text for each row that has no weight or totals."""
    rows = [row if "weight" in row else row["text"] for row in table["rows"]]
    if dice := table.get("dice"):
        stored = msgspec.convert(table["rows"], list[TableRow])
        covered = zip(totals.totals_of(stored, dice), stored, strict=False)
        rows = [{"roll": totals.written(each), "text": row.text} for each, row in covered] or rows
    return {k: v for k, v in table.items() if k not in ("rows", "dice")} | {"rows": rows}
