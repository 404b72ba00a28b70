"""Reading about characters and rules: sheets, gear, XP, lists and lookup."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from rules.core.catalogue.book import Row, Rulebook, per_book
from rules.core.character.effects import describe_effect
from rules.core.character.model import Character
from rules.core.combat.turns import condition
from rules.core.game import AnySystem
from rules.core.text.names import Names, fold
from rules.core.text.pages import Page, Section
from rules.core.text.render import Arg, Text, User, joined
from rules.errors import Refusal
from rules.service import finding
from rules.service.characters import ledger
from rules.service.context import Context
from rules.service.storage.documents import CHARACTER, SERVER
from rules.systems import SYSTEMS


def server_name(context: Context) -> str:
    server = context.tx.get(SERVER, 0)
    return server.name if server and server.name else "A server"


def whose(contexts: Sequence[Context], typed: str | None) -> list[tuple[Context, Character]]:
    """The character meant. By DM there may be one on each of several servers."""
    if len(contexts) == 1 and not contexts[0].caller.dm:
        return [(contexts[0], finding.chosen(contexts[0], typed))]
    owned = [(context, character) for context in contexts for character in finding.own(context)]
    if not owned:
        raise Refusal("You have no character yet. Make one on a server with /character create.")
    if typed:
        names = {fold(character.name): character.name for _, character in owned}
        name = Names("character of yours", ((n, key) for key, n in names.items())).find(typed)
        return [
            (context, character) for context, character in owned if fold(character.name) == name
        ]
    newest = {context.caller.server: (context, character) for context, character in owned}
    return [
        (context, finding.active(context) or character) for context, character in newest.values()
    ]


def require_readable(context: Context, character: Character) -> None:
    if character.npc or context.caller.dm:
        context.require_control(character)


def sheet(context: Context, character: Character, *, shared: bool = False) -> Page:
    """A sheet that is `shared` with the channel holds nothing personal, whoever asks for it."""
    require_readable(context, character)
    if shared or not context.controls(character):
        character = character.without_personal()
    system = SYSTEMS[character.system]
    page = system.sheet(context.scene(system), character)
    effects = [describe_effect(character, e, system.round_seconds) for e in character.effects]
    common = [
        Section("Effects", effects),
        Section("Notes", [character.description, character.notes]),
    ]
    return replace(page, sections=[*page.sections, *common])


def gear(context: Context, character: Character) -> Page:
    require_readable(context, character)
    system = SYSTEMS[character.system]
    sections = system.gear(context.scene(system), character)
    lines = [] if any(section.lines for section in sections) else ["Nothing carried."]
    return Page(f"{character.name}'s gear", lines, sections)


def advances(context: Context, character: Character) -> Page:
    require_readable(context, character)
    system = SYSTEMS[character.system]
    return system.advances(context.scene(system), character)


def xp_log(context: Context, character: Character) -> Page:
    require_readable(context, character)
    title = f"{character.name}: {character.xp:,} {SYSTEMS[character.system].xp_unit}"
    return Page(title, ledger.log_lines(context, character))


def roster(context: Context) -> Page:
    """The caller's own characters, then the other players', then a GM's NPCs."""
    everyone = [c for c in context.tx.all(CHARACTER).values() if c.owner]
    played = {SYSTEMS[c.system] for c in everyone}
    playing = {c.id for system in played if (c := finding.active(context, system))}

    def line(character: Character) -> Arg:
        system = SYSTEMS[character.system]
        notes: list[Arg] = [
            Text("▶ {}", character) if character.id in playing else character,
            "" if system is context.system else system.title,
            condition(context.scene(system), character).words,
            "" if character.npc else f"{character.xp:,} {system.xp_unit}",
            "" if character.npc or context.owns(character) else User(character.owner),
        ]
        return joined(notes)

    yours = [line(c) for c in everyone if context.owns(c)]
    others = [line(c) for c in everyone if not (c.npc or context.owns(c))]
    sections = [
        Section("Yours", yours or [Text("None yet. Make one with `/character create`.")]),
        Section("Other players'", others),
        Section("NPCs", [line(c) for c in everyone if c.npc and context.is_gm]),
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


def _indexes(context: Context) -> list[tuple[AnySystem, Names[Row]]]:
    """A DM has no system of its own, so it looks in them all."""
    systems = SYSTEMS.values() if context.caller.dm else [context.system]
    return [(system, index(context.book(system), system, context.is_gm)) for system in systems]


def lookup_names(context: Context, typed: str) -> list[str]:
    """Entries of the rulebook, or failing those, actions."""
    indexes = _indexes(context)
    found = [name for _, names in indexes for name in names.search(typed)]
    found = found or [name for system, _ in indexes for name in system.action_pages.search(typed)]
    return list(dict.fromkeys(found))


def lookup(context: Context, typed: str) -> list[Page]:
    """An exact name is an entry of the rulebook or else an action. Any other is an entry."""
    indexes = _indexes(context)

    def entry(system: AnySystem, row: Row) -> tuple[AnySystem, Page]:
        page = system.describe(context.book(system), row)
        return system, Page(page.title, [row.about, *page.lines], page.sections)

    found = [entry(system, row) for system, names in indexes if (row := names.get(typed))]
    if not found:
        found = [
            (system, page) for system, _ in indexes if (page := system.action_pages.get(typed))
        ]
    if not found:
        system, names = next((pair for pair in indexes if pair[1].matches(typed)), indexes[0])
        found = [entry(system, names.find(typed))]
    if not context.caller.dm:
        return [page for _, page in found]
    return [
        Page(f"{page.title} · {system.title}", page.lines, page.sections) for system, page in found
    ]
