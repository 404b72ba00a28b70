"""What homebrew a server has: listing and downloading it, and the saved NPC templates."""

from msgspec.structs import replace

from rules.core import engine
from rules.core.catalogue import comparison
from rules.core.catalogue.book import Row
from rules.core.character.model import Character
from rules.core.files.pack_file import hints_for, write_pack
from rules.core.requests import Heal
from rules.core.text.names import Names, among, clean_name
from rules.core.text.pages import Page, Section
from rules.core.text.render import Arg, Text, joined
from rules.errors import Refusal
from rules.service import finding
from rules.service.characters import imports, sheets
from rules.service.context import Context
from rules.service.homebrew import books
from rules.service.homebrew.pack_changes import MOST_PACKS, heading_of, packs_of, require_gm
from rules.service.journal.recording import announce
from rules.service.reports import Report
from rules.service.storage.documents import TEMPLATE
from rules.service.storage.store import GMS
from rules.service.suggestions import Suggestion

MOST_TEMPLATES = 100
MOST_FAULTS_SHOWN = 10
# A pack's name, an entry of the rulebook, or a saved template.
Held = str | Row | Character


def listing(context: Context) -> Page:
    require_gm(context)
    system, packs = context.system, packs_of(context, context.system)
    lines: list[Arg] = []
    faults = comparison.faults_of(context.book())
    for name, rows in packs.items():
        counts = [f"{heading_of(section)} {len(found)}" for section, found in rows.items()]
        lines.append(Text("**{}**: {}", name, joined(counts)))
        if lost := sum(map(len, rows.values())) - len(list(books.rows_of(system, rows))):
            faults.append(f"{name}: this version cannot read {lost} of its entries.")
    if len(packs) > 1:
        lines.append("Where packs share an entry, the later one counts.")
    start = Text("None yet. `/homebrew download` an entry, edit it, and `/homebrew upload` it.")
    mend = "Download the pack, mend it and upload it again."
    saved = sorted(template.name for template in books.saved_templates(context.tx, system))
    sections = [
        Section(f"Packs ({len(packs)} of {MOST_PACKS})", lines or [start]),
        Section("Needs mending", [*faults[:MOST_FAULTS_SHOWN], mend] if faults else []),
        Section(
            "Saved NPC templates",
            [joined(saved[at : at + 20], ", ") for at in range(0, len(saved), 20)]
            or [Text("None yet. `/homebrew save` makes one of any character.")],
        ),
    ]
    return Page(f"Homebrew for {system.title}", sections=sections)


def _removable(context: Context) -> Names[Held]:
    packs = packs_of(context, context.system)
    saved = books.saved_templates(context.tx, context.system)
    clashes = {name for t in saved if (name := among("", packs).get(t.name))}
    named: list[tuple[str, Held]] = [(f"{n} (pack)" if n in clashes else n, n) for n in packs]
    return Names("pack or saved template", named + [(f"{t.name} (template)", t) for t in saved])


def removable(context: Context, typed: str) -> Held:
    require_gm(context)
    return _removable(context).find(typed)


def suggest_removable(context: Context, typed: str) -> list[Suggestion]:
    return [(name, name) for name in _removable(context).search(typed)] if context.is_gm else []


def suggest_downloads(context: Context, typed: str) -> list[Suggestion]:
    if not context.is_gm:
        return []
    packs = [f"{name} (pack)" for name in packs_of(context, context.system)]
    own = among("", packs + [f"{t.name} (template)" for t in context.scene().saved]).search(typed)
    return [(name, name) for name in (*own, *sheets.lookup_names(context, typed))]


def _downloadable(context: Context, typed: str) -> Held:
    """A whole name is best, then part of the server's own, then part of an entry's."""
    own, entries = _removable(context), sheets.index(context.book(), context.system, True)
    whole = own.get(typed) or own.get(typed.removesuffix(" (pack)")) or entries.get(typed)
    return whole or (own.find(typed) if own.matches(typed) else entries.find(typed))


def download(context: Context, typed: str) -> tuple[str, bytes, str]:
    """The file's name, its content, and what to do with it."""
    require_gm(context)
    system, book, found = context.system, context.book(), _downloadable(context, typed)
    if isinstance(found, Character):
        advice = "Bring it back with `/character import`, then `/homebrew save` it."
        return *imports.export(context, found), advice
    if isinstance(found, str):
        content = write_pack(system, found, packs_of(context, system)[found])
        return f"{imports.file_stem(found)}.yaml", content, "Edit it, then `/homebrew upload` it."
    section = next(s for s in book.sections() if any(row is found for row in book.catalogue(s)))
    name = f"My {found.name}"[:60]
    content = write_pack(system, name, {section: [found]}) + hints_for(found)
    advice = (
        "Keep the entry's name to change it, or give it another to add a new one. "
        "Then `/homebrew upload` it."
    )
    return f"{imports.file_stem(name)}.yaml", content, advice


def save_template(context: Context, typed: str, name: str | None) -> Report:
    require_gm(context)
    finding.require_system(context, character := finding.find(context, typed))
    system, scene = context.system, context.scene()
    found = context.fight_of(character.id)
    name = clean_name(name or (found and found[1].combatants[character.id].group) or character.name)
    key = books.key_of(system, name)
    old = context.tx.get(TEMPLATE, key)
    if old is None and len(scene.saved) >= MOST_TEMPLATES:
        raise Refusal(f"A server can save {MOST_TEMPLATES} templates for a game. Remove one first.")
    # The scene is never saved, so the character themselves stays as they are.
    scene.fight = None
    system.leave_fight(scene, character)
    heal = Heal(targets=(character.id,))
    engine.rule_for(system, heal)(scene, heal)
    fresh = scene[character.id].without_personal()
    defence = "best" if fresh.defence == "ask" else fresh.defence
    fresh = replace(fresh, id=0, name=name, owner=0, npc=True, hidden=False, defence=defence)
    context.tx.put(TEMPLATE, key, replace(fresh, xp=0, effects=()))
    before = ", in place of the one before" if old else ""
    report = announce(
        context, GMS, "Saved {} as the NPC template **{}**{}.", character, name, before
    )
    report.aside += "\n-# Healed, with no effects. `/init add` and `/forecast` now offer it."
    return report


def remove_template(context: Context, name: str) -> Report:
    require_gm(context)
    if context.tx.get(TEMPLATE, key := books.key_of(context.system, name)) is None:
        raise Refusal(f"There is no saved template called “{name}”.")
    context.tx.put(TEMPLATE, key, None)
    report = announce(context, GMS, "Removed the NPC template **{}**.", name)
    report.aside += "\n-# NPCs made from it stay as they are. `/undo` brings it back."
    return report
