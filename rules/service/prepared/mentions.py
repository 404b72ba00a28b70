"""Encounters hold NPCs, templates and gear by name, so a change to one of those reaches them."""

import re
from collections.abc import Collection, Iterable

from msgspec.structs import replace

from rules.core.catalogue.book import Rulebook
from rules.core.catalogue.comparison import names_in
from rules.core.character.model import Character
from rules.core.game import AnySystem
from rules.core.gear.loot import split_loot
from rules.core.prepared.stored import Encounter, Npcs
from rules.core.text.lists import split_list
from rules.core.text.names import fold, listed
from rules.core.text.render import Text, render
from rules.service.context import Context
from rules.service.homebrew.books import key_of
from rules.service.prepared import library
from rules.service.storage.documents import ENCOUNTER, Prepared
from rules.systems import SYSTEMS

# Such as `2 ` or `1d4 x `, before the name of a thing.
_COUNT = re.compile(r"^\S*\d\S*\s+(?:[x×]\s+)?")


def follow_rename(context: Context, npc: Character, name: str) -> str:
    """Give an NPC their new name in saved encounters. Returns a line for the GM if a pack's
    encounter still has the old one."""
    if not (npc.npc and npc.owner) or fold(name) == fold(npc.name):
        return ""
    system = SYSTEMS[npc.system]
    for encounter in library.encounters.saved(context, system).values():
        if _has(encounter, npc):
            npcs = tuple(_renamed(entry, npc.name, name) for entry in encounter.npcs)
            changed = Prepared(system.key, replace(encounter, npcs=npcs))
            context.tx.put(ENCOUNTER, key_of(system, encounter.name), changed)
    if not (left := _with_npc(context, npc)):
        return ""
    note = Text(
        "A pack still has the old name, in {}. `/homebrew download` it, change the name there, "
        "and upload it again.",
        _called(left),
    )
    return f"\n{render(note)}"


def _renamed(entry: Npcs, old: str, new: str) -> Npcs:
    if fold(entry.character) == fold(old):
        entry = replace(entry, character=new)
    if orders := entry.orders:
        names = {fold(old): new, fold(f"only {old}"): f"only {new}"}
        targets = split_list(orders.target, [old])
        if any(fold(target) in names for target in targets):
            target = ", ".join(names.get(fold(target), target) for target in targets)
            entry = replace(entry, orders=replace(orders, target=target))
    return entry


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
    context: Context, system: AnySystem, book: Rulebook, names: Collection[str]
) -> dict[str, list[str]]:
    """For each encounter that uses any of these entries of the rulebook, which it uses."""
    found = {}
    for encounter in library.encounters.all(context, system).values():
        named = _names_in(book, encounter)
        if used := [name for name in names if not named.isdisjoint(_spellings(name))]:
            found[encounter.name] = used
    return found


def _spellings(name: str) -> Iterable[str]:
    return fold(name), f"{fold(name)}s"


def _names_in(book: Rulebook, encounter: Encounter) -> set[str]:
    texts = [piece for typed in encounter.loot for piece in split_loot(book, typed)]
    texts += [_COUNT.sub("", piece) for piece in texts]
    for entry in encounter.npcs:
        texts.append(entry.template)
        for figure in split_list(entry.figures):
            # A name is the value, as in `weapon Spear`, or has one, as in `Stealth 12`.
            texts += [figure.partition(" ")[2], figure.rpartition(" ")[0]]
    return names_in([texts, [entry.sheet for entry in encounter.npcs]])
