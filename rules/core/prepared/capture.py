"""Making an encounter of a fight as it stands, with nothing in it of any player's character."""

import re
from contextlib import suppress

from msgspec.structs import replace

from rules.core import engine
from rules.core.character.model import Character
from rules.core.combat import roster
from rules.core.combat.fight import NPCS, PLAYERS
from rules.core.files.character_file import write_character
from rules.core.gear.loot import as_listed
from rules.core.map import declared
from rules.core.map import on_demand as maps
from rules.core.prepared import npc_orders, plans, staging
from rules.core.prepared.stored import Encounter, Npcs
from rules.core.requests import Heal
from rules.core.scene import AnyScene
from rules.core.text.names import fold
from rules.errors import Refusal


def encounter_of(scene: AnyScene, name: str, party_at: str) -> Encounter:
    """It changes the scene, which must then be thrown away. `party_at` is as saved before."""
    fight, fighters = scene.current_fight, scene.fighters()
    if not (npcs := [fighter for fighter in fighters if fighter.npc]):
        raise Refusal("This fight has no NPCs to save. Add some with /init add.")
    each = {npc.id: _placed(scene, npc, _who(scene, npc)) for npc in npcs}
    # Orders must use the numbers that the NPCs will have when the encounter starts.
    groups = {who: "" if entry.character else entry.label for who, entry in each.items()}
    staging.number(scene, groups, {w for w in each if each[w].hidden or _in_fog(scene, w)})
    entries: list[Npcs] = []
    for npc in npcs:
        entry = replace(each[npc.id], orders=npc_orders.of(scene, npc))
        if entries and (together := _together(entries[-1], entry, mapped=fight.map is not None)):
            entries[-1] = together
        else:
            entries.append(entry)
    return Encounter(
        name=name,
        npcs=tuple(entries),
        map=plans.as_written(fight.map) if fight.map else None,
        party_at=_party_place(scene, party_at),
        loot=tuple(as_listed(scene.book, entry) for entry in fight.loot),
    )


def _in_fog(scene: AnyScene, who: int) -> bool:
    square = scene.current_fight.combatants[who].square
    return square is not None and maps.survey.ground(scene).fogged(square)


def _party_place(scene: AnyScene, before: str) -> str:
    """Where the party stands. The squares of `before`, or those that the plan marks, are kept
    while it stands on none but them, since it may yet grow."""
    fight = scene.current_fight
    places = (fight.combatants[c.id].square for c in scene.fighters() if not c.npc)
    squares = [square for square in places if square]
    if fight.map and before:
        with suppress(Refusal):
            # It refuses squares that are now off the map, or all walls.
            maps.places.choose(scene, 1, PLAYERS, before)
            if set(squares) <= set(maps.squares.read_squares(fight.map, before)):
                return before
    if all(maps.survey.ground(scene)[square] == maps.ground.START for square in squares):
        return ""
    return ", ".join(square.name for square in squares)


def _placed(scene: AnyScene, npc: Character, entry: Npcs) -> Npcs:
    combatant = scene.combatant(npc)
    return replace(
        entry,
        side="" if combatant.side == NPCS else combatant.side,
        # The fog will hide it again.
        hidden=npc.hidden and not combatant.fogged,
        at=combatant.square.name if combatant.square else _distance(scene, npc),
    )


def _distance(scene: AnyScene, npc: Character) -> str:
    """From the first of the party whose distance is known, or else from the other side."""
    party = [c for c in scene.foes(npc) if scene.combatant(c).side == PLAYERS]
    gaps = (gap.text for c in party if (gap := declared.between(scene, npc.id, c.id)))
    return next(gaps, scene.combatant(npc).ranges.get(declared.OTHER_SIDE, ""))


def _who(scene: AnyScene, npc: Character) -> Npcs:
    """One that is just what its template makes is kept as that template."""
    if npc.owner:
        return Npcs(character=npc.name)
    group = scene.combatant(npc).group
    model = scene.combatant(npc).template or group
    numbered = re.fullmatch(re.escape(fold(group)) + "(?: [0-9]+)?", fold(npc.name))
    name = group if numbered else npc.name
    if scene.current_fight.round:
        # Wounds and effects from the fight are no part of what was prepared.
        npc = rested(scene, npc)
    sheet = _sheet(scene, npc)
    try:
        template = replace(roster.npc_from(scene, model), npc=True)
    except Refusal:
        template = None
    if template and template.name == model and _sheet(scene, template) == sheet:
        portrait = npc.portrait if npc.portrait != template.portrait else 0
        return Npcs(name="" if name == model else name, template=model, portrait=portrait)
    return Npcs(name=name, sheet=sheet, portrait=npc.portrait)


def rested(scene: AnyScene, character: Character) -> Character:
    """Them out of any fight, healed and with no effects. The scene must not then be saved."""
    fight, scene.fight = scene.fight, None
    scene.system.leave_fight(scene, scene[character.id])
    heal = Heal(targets=(character.id,))
    engine.rule_for(scene.system, heal)(scene, heal)
    fresh: Character = replace(scene[character.id], effects=())
    scene.put(fresh)
    scene.fight = fight
    return fresh


def _sheet(scene: AnyScene, npc: Character) -> dict[str, object]:
    written = write_character(scene.system, scene.book, npc)
    return {key: value for key, value in written.items() if key not in ("format", "system", "name")}


def _together(earlier: Npcs, one: Npcs, *, mapped: bool) -> Npcs | None:
    """Both as one entry, if they differ in nothing but their squares."""
    if one.character or replace(earlier, count=1, at=one.at if mapped else earlier.at) != one:
        return None
    at = f"{earlier.at}, {one.at}" if mapped else one.at
    return replace(earlier, count=earlier.count + 1, at=at)
