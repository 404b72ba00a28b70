"""Trying tables and encounters out, so that a fault is found before the players are waiting."""

import itertools
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules.core.catalogue.book import Rulebook
from rules.core.catalogue.comparison import RowDifference
from rules.core.character.model import Character
from rules.core.combat.fight import Fight
from rules.core.files.reader import Reader
from rules.core.game import AnySystem
from rules.core.prepared import staging
from rules.core.prepared.pack_sections import read_back
from rules.core.prepared.stored import Encounter
from rules.core.prepared.tables import Tables
from rules.core.scene import AnyScene, Scene
from rules.core.tape import Tape
from rules.core.text.names import fold, listed
from rules.dice.source import SeededSource
from rules.errors import Refusal, refuse_all
from rules.service.context import Context
from rules.service.homebrew.books import saved_templates
from rules.service.prepared import library
from rules.service.storage.documents import CHARACTER, Packs, StoredRows


def kept_npcs(context: Context, system: AnySystem) -> list[Character]:
    everyone = context.tx.all(CHARACTER).values()
    return [c for c in everyone if c.npc and c.owner and c.system == system.key]


def dead_npcs(context: Context, encounter: Encounter) -> str:
    """A warning, if an NPC whom the encounter takes as they are has died."""
    named = {fold(entry.character) for entry in encounter.npcs}
    kept = (npc for npc in kept_npcs(context, context.system) if fold(npc.name) in named)
    dead = [npc.name for npc in kept if context.system.condition(context.book(), npc).dead]
    verbs = "are dead, and join" if len(dead) > 1 else "is dead, and joins"
    return f"⚠ {listed(dead, 'and')} {verbs} the fight dead." if dead else ""


def rehearsal(
    context: Context,
    system: AnySystem,
    encounter: Encounter,
    party: Sequence[Character] = (),
    book: Rulebook | None = None,
) -> AnyScene:
    """The encounter, set up in a scene that is never saved. With no party, it has a stand-in."""
    kept = kept_npcs(context, system)
    characters = {character.id: character for character in (*party, *kept)}
    scene: AnyScene = Scene(
        system,
        book or context.book(system),
        characters,
        Tape(SeededSource(context.now)),
        new_id=itertools.count(max(characters, default=0) + 1).__next__,
        options=context.options,
        saved=saved_templates(context.tx, system),
        by_gm=True,
    )
    for character in characters.values():
        if context.fight_of(character.id):
            system.leave_fight(scene, character)
    if not party:
        stand_in = system.from_template(scene, system.plain_npc, npc=True)
        party = [replace(stand_in, id=scene.new_id(), name="Somebody", npc=False)]
        scene.put(party[0])
    scene.fight = Fight(0, system.key, 0)
    staging.stage(scene, encounter, [scene[c.id] for c in party], [scene[c.id] for c in kept])
    for fighter in staging.surprised(scene, encounter):
        scene.update_combatant(fighter, surprised=True)
    return scene


def fault_of(
    context: Context, system: AnySystem, encounter: Encounter, book: Rulebook | None = None
) -> str:
    try:
        rehearsal(context, system, encounter, book=book)
    except Refusal as refusal:
        return str(refusal)
    return ""


def table_faults(context: Context) -> list[str]:
    tables = Tables(library.tables.all(context), context.system.dialect)
    return list(dict.fromkeys(why for _, why in tables.faults()))


def tables_broken(context: Context, system: AnySystem, old: Packs, new: Packs) -> list[str]:
    """Those that can be rolled with the old packs, and could not be with the new."""
    saved = library.tables.saved(context, system)
    before, after = (library.tables.in_packs(packs) | saved for packs in (old, new))
    if before == after:
        return []
    known = dict(Tables(before, system.dialect).faults())
    faults = Tables(after, system.dialect).faults()
    return [after[key].name for key, _ in faults if key not in known]


def differences(old: Packs, new: Packs) -> Iterator[RowDifference]:
    for kind in library.BOTH:
        before, after = kind.in_packs(old), kind.in_packs(new)
        for key in before | after:
            if before.get(key) != after.get(key):
                yield RowDifference(kind.section, before.get(key), after.get(key))


def pack_faults(
    context: Context, system: AnySystem, book: Rulebook, packs: Packs, rows: StoredRows
) -> Iterator[str]:
    """What is wrong with the tables and encounters of one pack, `rows`, once among `packs`."""
    pack = Packs({"": rows})
    for kind in library.BOTH:
        if kind.section in rows:
            kind.require_room(len(kind.in_packs(packs) | kind.saved(context, system)))
    own = library.tables.in_packs(pack)
    every = library.tables.in_packs(packs) | library.tables.saved(context, system) | own
    faults = Tables(every, system.dialect).faults() if own else ()
    yield from dict.fromkeys(why for key, why in faults if key in own)
    for encounter in library.encounters.in_packs(pack).values():
        if why := fault_of(context, system, encounter, book):
            yield f"encounters › {encounter.name} › {why}"


def overshadowed(context: Context, system: AnySystem, rows: StoredRows) -> Iterator[str]:
    """A note on each entry of a pack that will not count, since a GM saved one of that name."""
    for kind in library.BOTH:
        saved: Mapping[str, object] = kind.saved(context, system)
        for entry in rows.get(kind.section, ()):
            if fold(entry["name"]) in saved:
                yield (
                    f"The saved {kind.noun} {entry['name']} counts in place of the pack's, until "
                    "you take it away with /homebrew remove."
                )


def require_sound(context: Context, system: AnySystem) -> None:
    """Refuse stored tables and encounters that no pack could hold, as a campaign file's may be.

    One that only lacks a template or another table is let in, since play can bring that about.
    """
    for kind in library.BOTH:
        saved, reader = kind.saved(context, system), Reader({})
        kind.require_size(list(saved.values()))
        kind.require_room(len(saved))
        for entry in kind.all(context, system).values():
            read_back(kind.section, entry, reader)
        refuse_all(f"Its {kind.section} cannot be read:", reader.problems())
