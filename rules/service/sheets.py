"""Reading about characters and rules: sheets, gear, XP, lists and lookup."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.core.catalogue import Row, Rulebook, per_book
from rules.core.character import Character
from rules.core.effects import describe_effect
from rules.core.names import Names, fold
from rules.core.pages import Page, Section
from rules.core.system import AnySystem
from rules.core.text import Arg, Text, joined
from rules.core.turns import condition
from rules.errors import Refusal
from rules.service import finding, ledger
from rules.service.documents import CHARACTER, SERVER
from rules.service.table import Table
from rules.systems import SYSTEMS


def server_name(table: Table) -> str:
    server = table.tx.get(SERVER, 0)
    return server.name if server and server.name else "A server"


def whose(tables: Sequence[Table], typed: str | None) -> list[tuple[Table, Character]]:
    """The character meant. By DM there may be one on each of several servers."""
    if len(tables) == 1 and not tables[0].caller.dm:
        return [(tables[0], finding.chosen(tables[0], typed))]
    owned = [(table, character) for table in tables for character in finding.own(table)]
    if not owned:
        raise Refusal("You have no character yet. Make one on a server with /character create.")
    if typed:
        names = {fold(character.name): character.name for _, character in owned}
        name = Names("character of yours", ((n, key) for key, n in names.items())).find(typed)
        return [(table, character) for table, character in owned if fold(character.name) == name]
    newest = {table.caller.server: (table, character) for table, character in owned}
    return [(table, finding.active(table) or character) for table, character in newest.values()]


def require_readable(table: Table, character: Character) -> None:
    if character.npc or table.caller.dm:
        table.require_control(character)


def sheet(table: Table, character: Character, *, shared: bool = False) -> Page:
    """A sheet that is `shared` with the channel holds nothing personal, whoever asks for it."""
    require_readable(table, character)
    if shared or not table.controls(character):
        character = character.without_personal()
    system = SYSTEMS[character.system]
    page = system.sheet(table.scene(system), character)
    effects = [describe_effect(character, e, system.round_seconds) for e in character.effects]
    common = [
        Section("Effects", effects),
        Section("Notes", [character.description, character.notes]),
    ]
    return replace(page, sections=[*page.sections, *common])


def gear(table: Table, character: Character) -> Page:
    require_readable(table, character)
    system = SYSTEMS[character.system]
    sections = system.gear(table.scene(system), character)
    lines = [] if any(section.lines for section in sections) else ["Nothing carried."]
    return Page(f"{character.name}'s gear", lines, sections)


def advances(table: Table, character: Character) -> Page:
    require_readable(table, character)
    system = SYSTEMS[character.system]
    return system.advances(table.scene(system), character)


def xp_log(table: Table, character: Character) -> Page:
    require_readable(table, character)
    title = f"{character.name}: {character.xp:,} {SYSTEMS[character.system].xp_unit}"
    return Page(title, ledger.log_lines(table, character))


def roster(table: Table) -> Page:
    """The caller's own characters, then the other players', then a GM's NPCs."""
    everyone = [c for c in table.tx.all(CHARACTER).values() if c.owner]
    played = {SYSTEMS[c.system] for c in everyone}
    playing = {c.id for system in played if (c := finding.active(table, system))}

    def line(character: Character) -> Arg:
        system = SYSTEMS[character.system]
        notes: list[Arg] = [
            Text("▶ {}", character) if character.id in playing else character,
            "" if system is table.system else system.title,
            condition(table.scene(system), character).words,
            "" if character.npc else f"{character.xp:,} {system.xp_unit}",
            "" if character.npc or table.owns(character) else Text("<@{}>", character.owner),
        ]
        return joined(notes)

    yours = [line(c) for c in everyone if table.owns(c)]
    others = [line(c) for c in everyone if not (c.npc or table.owns(c))]
    sections = [
        Section("Yours", yours or [Text("None yet. Make one with `/character create`.")]),
        Section("Other players'", others),
        Section("NPCs", [line(c) for c in everyone if c.npc and table.is_gm]),
    ]
    return Page("Characters", sections=sections)


@per_book
def index(book: Rulebook, system: AnySystem, gm: bool) -> Names[Row]:
    """Every row by name. Rows that share a name are told apart by their catalogue."""
    found = [
        (row, catalogue.what)
        for section in book.sections()
        if gm or section not in system.gm_sections
        for catalogue in [getattr(book, section)]
        for row in catalogue
    ]
    counts = Counter(fold(row.name) for row, _ in found)
    names = [
        (r.name if counts[fold(r.name)] == 1 else f"{r.name} ({what})", r) for r, what in found
    ]
    return Names("entry", names + [(alias, row) for row, _ in found for alias in row.aliases])


def _indexes(table: Table) -> list[tuple[AnySystem, Names[Row]]]:
    """A DM has no system of its own, so it looks in them all."""
    systems = SYSTEMS.values() if table.caller.dm else [table.system]
    return [(system, index(table.book(system), system, table.is_gm)) for system in systems]


def lookup_names(table: Table, typed: str) -> list[str]:
    return list(dict.fromkeys(n for _, names in _indexes(table) for n in names.search(typed)))


def lookup(table: Table, typed: str) -> list[Page]:
    indexes = _indexes(table)
    found = [(system, row) for system, names in indexes if (row := names.get(typed))]
    if not found:
        system, names = next((pair for pair in indexes if pair[1].matches(typed)), indexes[0])
        found = [(system, names.find(typed))]
    pages = []
    for system, row in found:
        page = system.describe(table.book(system), row)
        title = f"{page.title} · {system.title}" if table.caller.dm else page.title
        pages.append(Page(title, [row.about, *page.lines], page.sections))
    return pages
