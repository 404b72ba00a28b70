"""Reading about characters and rules: sheets, gear, XP, lists and lookup."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from rules.core.catalogue.book import Row, Rulebook, per_book
from rules.core.catalogue.comparison import names_in
from rules.core.catalogue.glossary import Term, glossary
from rules.core.character.effects import describe_effect
from rules.core.character.model import Character
from rules.core.combat.turns import condition
from rules.core.game import AnySystem
from rules.core.text.names import Names, fold
from rules.core.text.pages import Page, Section
from rules.core.text.render import Arg, Channel, Text, User, joined, render_lines
from rules.errors import Refusal
from rules.service import finding
from rules.service.characters import ledger, met
from rules.service.context import Context
from rules.service.storage.documents import CHARACTER, SERVER
from rules.systems import SYSTEMS

MOST_PLACES = 2
WHEN_A_PLAYER_LEAVES = Text(
    "-# A character stays in the party when their player leaves. Use `/character give` or "
    "`/character delete`."
)


def server_name(context: Context) -> str:
    server = context.tx.get(SERVER, 0)
    return server.name if server and server.name else "A server"


def whose(contexts: Sequence[Context], typed: str | None) -> list[tuple[Context, Character]]:
    """The character meant. By DM there may be one on each of several servers."""
    if len(contexts) == 1 and not contexts[0].caller.dm:
        return [(contexts[0], finding.chosen(contexts[0], typed))]
    owned = [(context, character) for context in contexts for character in finding.own(context)]
    if typed and not owned:
        raise Refusal("By DM you can name only your own characters. Ask on the server instead.")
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


def as_read(context: Context, character: Character, *, shared: bool = False) -> Character:
    """A sheet that is `shared` with the channel holds nothing personal, whoever asks for it."""
    require_readable(context, character)
    return character if context.controls(character) and not shared else character.without_personal()


def effects_and_notes(system: AnySystem, character: Character) -> list[Section]:
    effects = [describe_effect(character, e, system.round_seconds) for e in character.effects]
    return [
        Section("Effects", effects),
        Section("Description", [character.description]),
        Section("Notes (private)", [character.notes]),
    ]


def sheet(context: Context, character: Character, *, shared: bool = False) -> Page:
    """The whole sheet at once, for readers who could not turn its pages."""
    character = as_read(context, character, shared=shared)
    system = SYSTEMS[character.system]
    page = system.sheet(context.scene(system), character)
    return replace(page, sections=[*page.sections, *effects_and_notes(system, character)])


def gear(context: Context, character: Character) -> Page:
    require_readable(context, character)
    system = SYSTEMS[character.system]
    sections = system.gear(context.scene(system), character)
    lines = [] if any(section.lines for section in sections) else ["Nothing carried."]
    return Page(f"{character.name}'s gear", lines, sections)


def xp_log(context: Context, character: Character) -> Page:
    require_readable(context, character)
    title = f"{character.name}: {SYSTEMS[character.system].xp_words(character.xp)}"
    return Page(title, ledger.log_lines(context, character))


def players(context: Context) -> list[int]:
    return list(dict.fromkeys(c.owner for c in context.tx.all(CHARACTER).values() if not c.npc))


def without_players(characters: Sequence[Character], departed: Collection[int]) -> str:
    """A note for the GM, if the player of any of these has left the server."""
    if not (left := [c for c in characters if not c.npc and c.owner in departed]):
        return ""
    said = Text("Whoever played {} has left the server.", joined(left, ", "))
    return render_lines([said, WHEN_A_PLAYER_LEAVES], gm=True)


def roster(context: Context, departed: Collection[int] = ()) -> Page:
    """The caller's own characters, then the other players', then the NPCs that they know of."""
    everyone = [c for c in context.tx.all(CHARACTER).values() if c.owner]
    played = {SYSTEMS[c.system] for c in everyone}
    playing = {c.id for system in played if (c := finding.active(context, system))}

    def line(character: Character) -> Arg:
        system = SYSTEMS[character.system]
        notes: list[Arg] = [
            Text("▶ {}", character) if character.id in playing else character,
            "" if system is context.system else system.title,
            condition(context.scene(system), character).words,
            "" if character.npc else system.xp_words(character.xp),
            "" if character.npc or context.owns(character) else User(character.owner),
            "has left the server" if not character.npc and character.owner in departed else "",
        ]
        return joined(notes)

    yours = [line(c) for c in everyone if context.owns(c)]
    others = [line(c) for c in everyone if not (c.npc or context.owns(c))]
    if departed and context.is_gm:
        others.append(WHEN_A_PLAYER_LEAVES)
    known = met.known_ids(context)
    npcs: list[Arg] = [
        joined([line(c), _where_met(context, c)]) if context.is_gm else Text("**{}**", c.name)
        for c in everyone
        if c.npc and (context.is_gm or c.id in known)
    ]
    sections = [
        Section("Yours", yours or [Text("None yet. Make one with `/character create`.")]),
        Section("Other players'", others),
        Section("NPCs" if context.is_gm else "NPCs you have met", npcs),
    ]
    return Page("Characters", sections=sections)


def _where_met(context: Context, npc: Character) -> Arg:
    """With the channels, since a meeting counts only for those who can view one."""
    channels = [Channel(channel) for channel in met.places(context, npc.id)]
    first, more = channels[:MOST_PLACES], " and elsewhere" * (len(channels) > MOST_PLACES)
    return Text("met in {}{}", joined(first, ", "), more) if channels else ""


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


def entry_names(context: Context, typed: str) -> list[str]:
    """Entries of the rulebook, or failing those, actions."""
    indexes = _indexes(context)
    found = [name for _, names in indexes for name in names.search(typed)]
    found = found or [name for system, _ in indexes for name in system.action_pages.search(typed)]
    return list(dict.fromkeys(found))


def lookup_names(context: Context, typed: str) -> list[str]:
    """An exact term first, then met NPCs and entries, then the terms that match in part."""
    glossaries = [glossary(context.book(system)) for system, _ in _indexes(context)]
    exact = [term.title for terms in glossaries if (term := terms.get(typed))]
    partial = [terms.find(name).title for terms in glossaries for name in terms.search(typed)]
    entries = [*finding.named(met.known(context)).search(typed), *entry_names(context, typed)]
    whole = [name for name in entries if fold(name) == fold(typed)]
    return list(dict.fromkeys([*whole, *exact, *entries, *partial]))


def has_exact_entry(context: Context, typed: str) -> bool:
    return any(_exact(context, system, names, typed) for system, names in _indexes(context))


def lookup(context: Context, typed: str) -> list[Page]:
    """An exact term, entry or action beats any partial match, of which an entry's is best."""
    indexes = _indexes(context)
    found = [
        (system, page)
        for system, names in indexes
        if (page := _exact(context, system, names, typed))
    ]
    if not found:
        found = [_partial(context, indexes, typed)]
    if not context.caller.dm:
        return [page for _, page in found]
    return [replace(page, title=f"{page.title} · {system.title}") for system, page in found]


def _entry_page(context: Context, system: AnySystem, row: Row) -> Page:
    page = system.describe(context.book(system), row)
    return replace(page, lines=[row.about, *page.lines])


def _term_page(term: Term) -> Page:
    return Page(term.title, [term.about])


def _exact(context: Context, system: AnySystem, names: Names[Row], typed: str) -> Page | None:
    """The term of that name, followed by any entry or action that also goes by it."""
    row, term = names.get(typed), glossary(context.book(system)).get(typed)
    if term and not row:
        row = names.get(term.name) or names.get(term.short)
    page = _entry_page(context, system, row) if row else system.action_pages.get(typed)
    if not (term or page) and (row := _withdrawn(context, system, typed)):
        page = _entry_page(context, system, row)
        return replace(
            page, lines=[*page.lines, "Withdrawn from this game. Whoever has it keeps it."]
        )
    if not (term and page):
        return _term_page(term) if term else page
    heading = "" if fold(page.title) == fold(term.name) else page.title
    return replace(_term_page(term), sections=[Section(heading, page.lines), *page.sections])


def _withdrawn(context: Context, system: AnySystem, typed: str) -> Row | None:
    """The entry of that name from a pack that has gone, if the party still has it."""
    book, key = context.book(system), fold(typed)
    for section, rows in book.homebrew.items():
        if section in system.gm_sections or not ((row := rows.get(key)) and row.retired):
            continue
        holders = context.party_and_stash(system)
        # Merely writing a secret item's name on a sheet must not show it.
        if section in system.arms.sections:
            held = any(system.inventory.listed_among(book, holder, [key]) for holder in holders)
        else:
            held = key in names_in([holder.without_personal() for holder in holders])
        if held:
            return row
    return None


def _partial(
    context: Context, indexes: list[tuple[AnySystem, Names[Row]]], typed: str
) -> tuple[AnySystem, Page]:
    if not (matching := [pair for pair in indexes if pair[1].matches(typed)]):
        for system, _ in indexes:
            if (terms := glossary(context.book(system))).matches(typed):
                return system, _term_page(terms.find(typed))
    system, names = (matching or indexes)[0]
    return system, _entry_page(context, system, names.find(typed))
