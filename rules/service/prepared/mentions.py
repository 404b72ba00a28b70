"""Encounters hold NPCs, templates and gear by name, so a change to one of those reaches them."""

import re
from collections.abc import Collection, Container, Iterable
from contextlib import suppress

from msgspec.structs import replace

from rules.core.catalogue.book import Row, Rulebook
from rules.core.catalogue.comparison import names_in
from rules.core.character.model import Character
from rules.core.game import AnySystem
from rules.core.gear.loot import split_loot
from rules.core.prepared import renumbering
from rules.core.prepared.stored import Encounter, Npcs
from rules.core.text.lists import names_with_commas, split_list
from rules.core.text.names import fold, listed
from rules.core.text.render import Text, render
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.homebrew.books import key_of
from rules.service.prepared import library, trials
from rules.service.storage.documents import ENCOUNTER, Prepared
from rules.systems import SYSTEMS

# Such as `2 ` or `1d4 x `, before the name of a thing.
_COUNT = re.compile(r"^\S*\d\S*\s+(?:[x×]\s+)?")


def follow_rename(context: Context, npc: Character, name: str) -> str:
    """Give an NPC their new name in saved encounters. Returns a line for the GM if a pack's
    encounter still has the old one, or a saved one no longer works."""
    if not (npc.npc and npc.owner) or fold(name) == fold(npc.name):
        return ""
    system = SYSTEMS[npc.system]
    saved = library.encounters.saved(context, system).values()
    changed = [_renamed(encounter, npc.name, name) for encounter in saved if _has(encounter, npc)]
    for encounter in changed:
        context.tx.put(ENCOUNTER, key_of(system, encounter.name), Prepared(system.key, encounter))
    broken = _needed_by([e for e in changed if trials.fault_of(context, system, e)])
    if not (left := _with_npc(context, npc)):
        return broken
    note = Text(
        "A pack still has the old name, in {}. `/homebrew download` it, change the name there, "
        "and upload it again.",
        _called(left),
    )
    return f"{broken}\n{render(note)}"


def _renamed(encounter: Encounter, old: str, new: str) -> Encounter:
    """In others' orders too, where a longer name or a numbered one is somebody else's."""
    longer = [e.label for e in encounter.npcs if len(e.label) > len(old)]
    names = "|".join(map(re.escape, [*sorted(longer, key=len, reverse=True), old]))
    pattern = re.compile(rf"(?<!\w)(?:{names})(?!\w| \d)", re.IGNORECASE)

    def swapped(text: str) -> str:
        return pattern.sub(lambda found: new if fold(found[0]) == fold(old) else found[0], text)

    def follow(entry: Npcs) -> Npcs:
        if orders := entry.orders:
            orders = replace(orders, target=swapped(orders.target), actions=swapped(orders.actions))
        character = new if fold(entry.character) == fold(old) else entry.character
        return replace(entry, character=character, orders=orders)

    return replace(encounter, npcs=tuple(map(follow, encounter.npcs)))


def follow_numbers(
    context: Context, old: Encounter, new: Encounter, gone: Container[int] = ()
) -> tuple[Encounter, list[str]]:
    """As `renumbering.followed`. An encounter that needs mending keeps its orders as written."""
    if any(entry.orders for entry in old.npcs):
        with suppress(Refusal):
            before = trials.rehearsal(context, context.system, old)
            after = trials.rehearsal(context, context.system, renumbering.without_orders(new))
            return renumbering.followed(before, after, new, gone)
    return new, []


def _has(encounter: Encounter, npc: Character) -> bool:
    return any(fold(entry.character) == fold(npc.name) for entry in encounter.npcs)


def _with_npc(context: Context, npc: Character) -> list[Encounter]:
    every = library.encounters.all(context, SYSTEMS[npc.system]).values()
    return [encounter for encounter in every if _has(encounter, npc)]


def of_npc(context: Context, npc: Character) -> str:
    """A line for the GM, if any encounter needs this NPC."""
    return _needed_by(_with_npc(context, npc)) if npc.npc else ""


def of_template(context: Context, name: str) -> str:
    """A line for the GM, if any encounter is made with this template."""
    every = library.encounters.all(context).values()
    return _needed_by([e for e in every if any(fold(n.template) == fold(name) for n in e.npcs)])


def _needed_by(encounters: Collection[Encounter]) -> str:
    if not encounters:
        return ""
    note = Text("That affects {}. Check with `/encounter show`.", _called(encounters))
    return f"\n{render(note)}"


def _called(encounters: Collection[Encounter]) -> str:
    noun = "encounters" if len(encounters) > 1 else "encounter"
    return f"the {noun} {listed((encounter.name for encounter in encounters), 'and')}"


def of_rows(
    context: Context, system: AnySystem, book: Rulebook, rows: Collection[Row]
) -> dict[str, list[str]]:
    """For each encounter that uses any of these entries of the rulebook, which it uses."""
    found = {}
    for encounter in library.encounters.all(context, system).values():
        named = _names_in(book, encounter)
        if used := [row.name for row in rows if not named.isdisjoint(_spellings(row))]:
            found[encounter.name] = list(dict.fromkeys(used))
    return found


def _spellings(row: Row) -> Iterable[str]:
    return (fold(name) + ending for name in (row.name, *row.aliases) for ending in ("", "s"))


def _names_in(book: Rulebook, encounter: Encounter) -> set[str]:
    texts = [piece for typed in encounter.loot for piece in split_loot(book, typed)]
    texts += [_COUNT.sub("", piece) for piece in texts]
    for entry in encounter.npcs:
        texts.append(entry.template)
        for figure in split_list(entry.figures, names_with_commas(book)):
            # A name is the value, as in `weapon Spear`, or has one, as in `Stealth 12`.
            texts += [figure.partition(" ")[2], figure.rpartition(" ")[0]]
    return names_in([texts, [entry.sheet for entry in encounter.npcs]])
