"""Fog: it hides each NPC in it, and lifts where a player's character goes."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat import numbering
from rules.core.map import survey
from rules.core.map.grid import sight
from rules.core.map.grid.ground import FOG, Ground, with_ground
from rules.core.map.stored import Square
from rules.core.scene import AnyScene, Obstructed
from rules.core.text.render import Secret, Text


def set_ground(scene: AnyScene, ground: Ground) -> None:
    """Change the ground, and hide or show whichever NPCs its fog now calls for."""
    was = survey.ground(scene)
    if ground != was:
        changed = with_ground(survey.current_map(scene), ground)
        scene.fight = replace(scene.current_fight, map=changed)
    if ground.fog != was.fog:
        for fighter in scene.fighters():
            follow(scene, fighter)


def follow(scene: AnyScene, fighter: Character) -> None:
    """Hide an NPC that is in fog, or show one that only the fog was hiding."""
    fighter, combatant = scene[fighter.id], scene.combatant(fighter)
    if not (fighter.npc and combatant.square):
        return
    in_fog = survey.ground(scene).fogged(combatant.square)
    if in_fog and not fighter.hidden:
        scene.note_news(fighter, "{} is lost in the fog.", fighter)
        scene.put(replace(fighter, hidden=True))
        scene.update_combatant(fighter, fogged=True)
    elif combatant.fogged and not in_fog:
        reveal(scene, fighter)


def reveal(scene: AnyScene, npc: Character) -> None:
    """Show a hidden NPC, and the square that it is on."""
    was = scene[npc.id]
    numbering.come_into_sight(scene, npc)
    scene.put(npc := replace(scene[npc.id], hidden=False))
    scene.update_combatant(npc, fogged=False)
    square = survey.square_of(scene, npc.id)
    renamed = Secret(Text(", until now {},", was)) if was.name != npc.name else ""
    scene.note_news(npc, "{}{} appears at {}.", npc, renamed, square.name)
    set_ground(scene, survey.ground(scene).with_fog([square], False))


def cleared(ground: Ground, path: Iterable[Square]) -> Ground:
    """The ground with no fog on these squares, or on those next to them."""
    near = ((at, square) for at in path for square in ground.around(at, 1))
    return ground.with_fog((to for at, to in near if sight.in_sight(ground, at, to)), False)


def lift_along(scene: AnyScene, path: Iterable[Square]) -> None:
    if FOG in (ground := survey.ground(scene)).fog:
        set_ground(scene, cleared(ground, path))


def meet_obstacle(scene: AnyScene, fighter: Character, aim: Square) -> None:
    """End an attack or a power at a wall under the fog, and show the wall. The caller must have
    spent the turn, since a refusal would let a player search the fog for free."""
    if found := survey.unknown_obstacles(scene, fighter, aim):
        where = " and ".join(square.name for square in found)
        scene.say("{} takes aim, but the fog hid something solid at {}.", fighter, where)
        set_ground(scene, survey.ground(scene).with_fog(found, False))
        raise Obstructed(f"Something solid at {where} is in {fighter.name}'s way.")


def lift_all(scene: AnyScene) -> None:
    ground = survey.ground(scene)
    set_ground(scene, Ground.of(ground.width, ground.height, ground.terrain))
