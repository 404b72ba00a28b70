"""Setting an encounter up in a scene, ready to begin."""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.character.edits import set_figures
from rules.core.character.model import Character
from rules.core.combat import numbering, roster
from rules.core.combat.fight import MOST_COMBATANTS, NPCS, PLAYERS
from rules.core.combat.turns import can_act
from rules.core.files.character_file import FORMAT, as_text, from_form
from rules.core.gear import loot
from rules.core.map import distances
from rules.core.map import on_demand as maps
from rules.core.map.stored import Square
from rules.core.prepared import npc_orders, plans
from rules.core.prepared.stored import Encounter, Npcs
from rules.core.scene import AnyScene
from rules.core.text.names import Names, clean_name, fold
from rules.errors import Refusal


class FaultyPart(Refusal):
    """A part of an encounter that cannot be set up. `commands` are those that change that part."""

    def __init__(self, message: str, commands: str) -> None:
        super().__init__(message)
        self.commands = commands


@dataclass(slots=True)
class _Arrival:
    entry: Npcs
    who: int
    # What it is numbered as one of, unless the server keeps it under its own name.
    group: str


def stage(
    scene: AnyScene, encounter: Encounter, party: Sequence[Character], kept: Sequence[Character]
) -> None:
    """Fill the scene's empty fight. `kept` are the NPCs whom the server keeps between fights.

    Nothing is said, since most of it is the GM's secret.
    """
    if len(party) + sum(entry.count for entry in encounter.npcs) > MOST_COMBATANTS:
        raise Refusal(f"A fight can hold at most {MOST_COMBATANTS} combatants.")
    with scene.events.discarded():
        if encounter.map:
            with _about("Its map", "/encounter map"):
                made = plans.map_from(scene.system.measures, encounter.map)
            scene.fight = replace(scene.current_fight, map=made)
        with _about("The party's place", "/encounter map"):
            squares = _squares(scene, max(len(party), 1), PLAYERS, encounter.party_at)
        roster.enlist(scene, party, PLAYERS, squares=squares[: len(party)])
        arrivals: list[_Arrival] = []
        for entry in encounter.npcs:
            with _about(entry.label):
                arrivals += _add(scene, entry, kept)
        groups = {arrival.who: arrival.group for arrival in arrivals}
        number(scene, groups, {who for who in groups if scene[who].hidden})
        for entry in encounter.npcs:
            npcs = [scene[a.who] for a in arrivals if a.entry is entry]
            if entry.orders and (able := [npc for npc in npcs if can_act(scene, npc)]):
                with _about(f"The orders of {entry.label}"):
                    npc_orders.give(scene, able, entry.orders)
        with _about("Its loot", "/encounter set"):
            for listed in encounter.loot:
                loot.add_loot(scene, loot.read_loot(scene, listed))


def surprised(scene: AnyScene, encounter: Encounter) -> list[Character]:
    if not encounter.surprised:
        return []
    combatants = scene.current_fight.combatants
    sides = dict.fromkeys([PLAYERS, *(combatant.side for combatant in combatants.values())])
    named = [*((side, side) for side in sides), ("The party", PLAYERS)]
    with _about("Who is surprised", "/encounter set"):
        side = Names("side", named).find(encounter.surprised)
    return [scene[who] for who, combatant in combatants.items() if combatant.side == side]


@contextmanager
def _about(part: str, commands: str = "/encounter remove and /encounter add") -> Iterator[None]:
    """Say in which part of the encounter a refusal arose."""
    try:
        yield
    except Refusal as refusal:
        raise FaultyPart(f"{part}: {refusal}" if part else str(refusal), commands) from None


def _squares(scene: AnyScene, count: int, side: str, at: str) -> list[Square]:
    if scene.current_fight.map:
        return maps.places.choose(scene, count, side, at, hidden=True)
    if at and side == PLAYERS:
        raise Refusal(
            "It needs a map. Make one with /encounter map, or give each NPC's distance from the "
            "party."
        )
    return []


def _add(scene: AnyScene, entry: Npcs, kept: Sequence[Character]) -> list[_Arrival]:
    npcs = _npcs(scene, entry, kept)
    group = "" if entry.character else clean_name(entry.name or npcs[0].name)
    side = roster.side_named(scene, entry.side) if entry.side else NPCS
    mapped = scene.current_fight.map is not None
    squares = _squares(scene, len(npcs), side, entry.at if mapped else "")
    for place, npc in enumerate(npcs):
        square = squares[place : place + 1]
        fogged = not entry.hidden and any(maps.survey.ground(scene).fogged(at) for at in square)
        scene.put(npc := replace(npc, hidden=entry.hidden or fogged))
        set_figures(scene, npc, entry.figures)
        model = entry.template and npc.name
        roster.enlist(
            scene, [scene[npc.id]], side, group, squares=square, fogged=fogged, template=model
        )
        if entry.at and not mapped:
            distances.refuse_squares(scene, entry.at, "/encounter map")
            distances.place(scene, scene[npc.id], entry.at)
    return [_Arrival(entry, npc.id, group) for npc in npcs]


def _npcs(scene: AnyScene, entry: Npcs, kept: Sequence[Character]) -> list[Character]:
    if sum(map(bool, (entry.template, entry.sheet, entry.character))) > 1:
        raise Refusal("Give just one of a template, a sheet and a character.")
    if entry.character:
        return [_kept(scene, entry, kept)]
    if not (entry.template or entry.name):
        raise Refusal("Each NPC needs a template or a name.")
    if entry.sheet:
        head = {"format": FORMAT, "system": scene.system.key, "name": entry.name}
        made = [from_form(scene.system, scene.book, as_text(entry.sheet | head))] * entry.count
    else:
        # Each is made apart, since a template may roll its figures.
        template = entry.template or scene.system.plain_npc
        made = [roster.npc_from(scene, template) for _ in range(entry.count)]
    return [
        replace(npc, id=scene.new_id(), owner=0, npc=True, portrait=entry.portrait or npc.portrait)
        for npc in made
    ]


def _kept(scene: AnyScene, entry: Npcs, kept: Sequence[Character]) -> Character:
    npc = next((c for c in kept if fold(c.name) == fold(entry.character)), None)
    if npc is None:
        raise Refusal("This server no longer has an NPC of that name.")
    if entry.count > 1 or entry.name or npc.id in scene.current_fight.combatants:
        raise Refusal("An NPC whom the server keeps joins just once, under their own name.")
    return npc


def numbering_order(groups: Mapping[int, str], hidden: Container[int]) -> list[list[int]]:
    """The keys that have a group's name, in batches that are numbered together.

    Those in sight come first, so that no gap in their numbers tells of a hidden one.
    """
    batches: dict[tuple[bool, str], list[int]] = {}
    for who in filter(groups.get, groups):
        batches.setdefault((who in hidden, fold(groups[who])), []).append(who)
    return [batch for _, batch in sorted(batches.items(), key=lambda pair: pair[0][0])]


def number(scene: AnyScene, groups: Mapping[int, str], hidden: Container[int]) -> None:
    """Name each NPC as one of its group, unless that is empty."""
    taken = [scene[who].name for who, group in groups.items() if not group]
    for batch in numbering_order(groups, hidden):
        taken += (names := numbering.next_names(taken, groups[batch[0]], len(batch)))
        for who, name in zip(batch, names, strict=True):
            scene.put(replace(scene[who], name=name))
