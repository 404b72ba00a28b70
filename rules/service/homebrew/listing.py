"""What homebrew a server has: listing it, finding it by name and downloading it."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.catalogue import trying_out
from rules.core.catalogue.book import Row
from rules.core.character.model import Character
from rules.core.files.pack_file import hints_for, write_pack
from rules.core.prepared.stored import RandomTable
from rules.core.text.names import LONGEST_NAME, Names, among, file_stem, fold, listed
from rules.core.text.pages import Page, Section
from rules.core.text.render import Arg, Code, Text, joined, render_lines
from rules.errors import Refusal
from rules.service.characters import imports, managing, sheets
from rules.service.context import Context
from rules.service.homebrew import books, items
from rules.service.homebrew.pack_changes import MOST_PACKS, packs_of, require_gm
from rules.service.homebrew.pack_preview import heading_of
from rules.service.prepared import library, trials
from rules.service.storage.documents import Packs
from rules.service.suggestions import LabelledValue

MOST_FAULTS_SHOWN = 10
# Tells an entry of the rulebook from a pack, template, table or encounter of its name.
_ENTRY = " (rulebook)"
_OWN = "pack or saved template"
# A pack's name, an entry of the rulebook, or a saved template.
Homebrew = str | Row | Character


@dataclass(frozen=True, slots=True)
class NamedItem:
    name: str


def listing(context: Context) -> Page:
    require_gm(context)
    system, packs = context.system, packs_of(context, context.system)
    lines: list[Arg] = []
    faults = [*trying_out.faults_of(context.book()), *trials.table_faults(context)]
    for name, rows in packs.items():
        counts = [f"{heading_of(section)} {len(found)}" for section, found in rows.items()]
        lines.append(Text("**{}**: {}", name, joined(counts)))
        read = sum(len(kind.in_packs(Packs({name: rows}))) for kind in library.BOTH)
        if lost := sum(map(len, rows.values())) - read - len(list(books.rows_of(system, rows))):
            faults.append(f"{name}: this version cannot read {lost} of its entries.")
    if len(packs) > 1:
        lines.append("Where packs share an entry, the later one counts.")
    start = Text("None yet. `/homebrew download` an entry, edit it, and `/homebrew upload` it.")
    mend = "Download the pack, mend it and upload it again, or edit the table that was pasted."
    saved = sorted(template.name for template in books.saved_templates(context.tx, system))
    tables = library.tables.all(context)
    sections = [
        Section(f"Packs ({len(packs)} of {MOST_PACKS})", lines or [start]),
        Section("Needs mending", [*faults[:MOST_FAULTS_SHOWN], mend] if faults else []),
        Section(
            "Saved NPC templates",
            _in_lines(saved) or [Text("None yet. `/homebrew save` makes one of any character.")],
        ),
        Section("Tables", _in_lines([_marked(tables[key]) for key in sorted(tables)])),
    ]
    return Page(f"Homebrew for {system.title}", sections=sections)


def _in_lines(names: Sequence[str]) -> list[Arg]:
    return [joined(names[at : at + 20], ", ") for at in range(0, len(names), 20)]


def _marked(table: RandomTable) -> str:
    return f"{table.name} (open to players)" if table.players else table.name


def _prepared(context: Context, *, saved: bool) -> list[tuple[str, Homebrew]]:
    """The tables and encounters, or just those that are in no pack."""
    return [
        (f"{row.name} ({kind.noun})", row)
        for kind in library.BOTH
        for row in (kind.saved if saved else kind.all)(context).values()
    ]


def _own(context: Context, *, removable: bool) -> list[tuple[str, Homebrew]]:
    packs = packs_of(context, context.system)
    saved = books.saved_templates(context.tx, context.system)
    others: list[tuple[str, Homebrew]] = [(f"{t.name} (template)", t) for t in saved]
    others += _prepared(context, saved=removable)
    clashes = {among("", packs).get(_unmarked(label)) for label, _ in others}
    named: list[tuple[str, Homebrew]] = [(f"{n} (pack)" if n in clashes else n, n) for n in packs]
    return named + others


def _removable(context: Context) -> list[tuple[str, Homebrew | NamedItem]]:
    named = [(f"{name} (named item)", NamedItem(name)) for name in items.names(context)]
    return [*_own(context, removable=True), *named]


def removable(context: Context, typed: str) -> Homebrew | NamedItem:
    """A whole name is never taken for part of another's, even if it is that of a pack's entry."""
    require_gm(context)
    every, wanted = _removable(context), {fold(typed), fold(_unmarked(typed))}
    if whole := [one for one in every if fold(typed) in (fold(one[0]), fold(_unmarked(one[0])))]:
        return Names(_OWN, whole).find(typed)
    for pack, rows in reversed(packs_of(context, context.system).items()):
        for name in (str(entry.get("name")) for found in rows.values() for entry in found):
            if fold(name) in wanted and sum(map(len, rows.values())) == 1:
                return pack
            if fold(name) in wanted:
                raise Refusal(
                    f"{name} is in the pack {pack}. To remove it alone, /homebrew download the "
                    "pack, take it out, and upload the pack again."
                )
    return Names(_OWN, every).find(typed)


def suggest_removable(context: Context, typed: str) -> list[LabelledValue]:
    found = Names(_OWN, _removable(context)).search(typed) if context.is_gm else []
    return [(name, name) for name in found]


def _labelled(context: Context) -> list[tuple[str, Homebrew]]:
    """All that the server has of its own, each with its kind after its name."""
    return [
        *((f"{name} (pack)", name) for name in packs_of(context, context.system)),
        *((f"{t.name} (template)", t) for t in books.saved_templates(context.tx, context.system)),
        *_prepared(context, saved=False),
    ]


def suggest_downloads(context: Context, typed: str) -> list[LabelledValue]:
    if not context.is_gm:
        return []
    labels = [label for label, _ in _labelled(context)]
    shared = {fold(_unmarked(label)) for label in labels}
    entries = [n + _ENTRY * (fold(n) in shared) for n in sheets.entry_names(context, typed)]
    return [(name, name) for name in (*among("", labels).search(typed), *entries)]


def _unmarked(label: str) -> str:
    return label.rpartition(" (")[0]


def _downloadable(context: Context, typed: str) -> Homebrew:
    """A whole name is best, then part of the server's own, then part of an entry's.

    A whole name that several things have is refused, with the label of each.
    """
    own = Names(_OWN, _own(context, removable=False))
    entries = sheets.index(context.book(), context.system, True)
    labelled = [*_labelled(context), *((typed + _ENTRY, e) for e in [entries.get(typed)] if e)]
    namesakes = {label: one for label, one in labelled if fold(_unmarked(label)) == fold(typed)}
    if len(namesakes) > 1:
        raise Refusal(f"“{typed}” could be {listed(namesakes)}. Which one?")
    whole = Names("", labelled).get(typed) or next(iter(namesakes.values()), None)
    whole = whole or entries.get(fold(typed).removesuffix(f" {fold(_ENTRY)}"))
    return whole or (own.find(typed) if own.matches(typed) else entries.find(typed))


def _pack_for(context: Context, row: Row) -> str:
    """A name for a pack of this one entry, whose upload would take no other entry away."""
    taken = {
        fold(name)
        for name, rows in packs_of(context, context.system).items()
        if [fold(entry["name"]) for found in rows.values() for entry in found] != [fold(row.name)]
    }
    name = f"My {row.name}"[:LONGEST_NAME]
    numbered = (f"{name[: LONGEST_NAME - 3]} {number}" for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if fold(each) not in taken)


def _template_file(context: Context, template: Character) -> tuple[str, bytes, str]:
    """It comes back as an NPC, who cannot have the name of a player's character."""
    advice = Text("Bring it back with `/character import`, then `/homebrew save` it.")
    name, namesake = template.name, managing.namesake(context, template.name, npc=True)
    if namesake and not namesake.npc:
        template = replace(template, name=f"{name[: LONGEST_NAME - 4].strip()} NPC")
        advice = Text(
            "Bring it back with `/character import`, then use {}.",
            Code(f"/homebrew save character:{template.name} name:{name}"),
        )
    unlisted = Text("-# For a figure that the file lacks, use `/character set` before saving.")
    return *imports.export(context, template), render_lines([advice, unlisted])


def download(context: Context, typed: str) -> tuple[str, bytes, str]:
    """The file's name, its content, and what to do with it."""
    require_gm(context)
    system, book, found = context.system, context.book(), _downloadable(context, typed)
    if isinstance(found, Character):
        return _template_file(context, found)
    if isinstance(found, str):
        content = write_pack(system, found, packs_of(context, system)[found])
        return f"{file_stem(found, 'pack')}.yaml", content, "Edit it, then `/homebrew upload` it."
    for kind in library.BOTH:
        if isinstance(found, kind.row_type):
            content = write_pack(system, kind.file_name(found), {kind.section: [found]})
            advice = "Edit it, then `/homebrew upload` it. It takes the place of this one."
            return f"{file_stem(found.name, 'pack')}.yaml", content, advice
    section = next(s for s in book.sections() if any(row is found for row in book.catalogue(s)))
    name = _pack_for(context, found)
    content = write_pack(system, name, {section: [found]}) + hints_for(found)
    return f"{file_stem(name, 'pack')}.yaml", content, _entry_advice(found, typed)


def _entry_advice(row: Row, typed: str) -> str:
    lines: list[Arg] = [
        Text(
            "Keep the entry's name to change it, or give it another to add a new one. "
            "Then `/homebrew upload` it."
        )
    ]
    asked = among("", (row.name, *row.aliases)).matches(typed)
    if asked and row.name not in dict(asked):
        lines.insert(
            0, Text("{} is another name for **{}**, so this is its file.", asked[0][0], row.name)
        )
    if row.aliases:
        stay = "stay" if len(row.aliases) > 1 else "stays"
        aliases = listed(row.aliases, "and")
        lines.append(
            Text(
                "-# A new entry takes no alias from this one: {} {} with {}.",
                aliases,
                stay,
                row.name,
            )
        )
    return render_lines(lines)
