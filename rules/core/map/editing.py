"""A GM's changes to the map."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.events.kinds import Upkeep
from rules.core.map import fog, places, survey
from rules.core.map.grid.ground import COVER, DOOR, FLOOR, OPEN_DOOR, ROUGH, SOLID, WALL, ground_of
from rules.core.map.grid.plans import read_scale
from rules.core.map.grid.squares import read_squares
from rules.core.map.stored import Map, Square
from rules.core.requests import DrawMap, NewMap, Place, RemoveMap
from rules.core.scene import AnyScene
from rules.core.text.render import Secret, Text, joined, plural
from rules.errors import Refusal

_TERRAIN = {
    "wall": WALL,
    "door": DOOR,
    "open door": OPEN_DOOR,
    "cover": COVER,
    "rough": ROUGH,
    "floor": FLOOR,
}


def _lay_out(scene: AnyScene, new: Map) -> None:
    """Use this map in place of any other. Everyone starts on their side's edge."""
    _require_sound(scene, new)
    _clear(scene, new)
    groups: dict[tuple[bool, str], list[int]] = {}
    for fighter in scene.fighters():
        groups.setdefault((fighter.hidden, scene.combatant(fighter).side), []).append(fighter.id)
    # Those in sight go first, so that no gap among them tells of a hidden one.
    for hidden, side in sorted(groups, key=lambda key: key[0]):
        group = [scene[who] for who in groups[hidden, side]]
        places.put(scene, group, places.choose(scene, len(group), side, "", hidden=hidden))


def _require_sound(scene: AnyScene, grid: Map, taken: Iterable[Square] = ()) -> None:
    """Refuse a map that play could not have made, as one from a file may be."""
    ground = ground_of(grid)
    if read_scale(scene.system.measures, grid.scale) != grid.scale:
        raise Refusal("The scale of that map is not in this game's units.")
    if not all(square in ground for square in taken):
        raise Refusal("Someone's place is off the map.")


def require_playable(scene: AnyScene) -> None:
    """Refuse a stored fight whose map and places do not agree."""
    fight = scene.current_fight
    squares: list[Square | None] = [combatant.square for combatant in fight.combatants.values()]
    if fight.last_move:
        squares += fight.last_move.path or [None]
    if None in squares:
        raise Refusal("Someone has no place on its map.")
    _require_sound(scene, survey.current_map(scene), [square for square in squares if square])


def _clear(scene: AnyScene, new: Map | None) -> None:
    """Take everyone off the map. Nobody is revealed just because the fog has gone with it."""
    fight = scene.current_fight
    if fogged := [scene[who] for who, combatant in fight.combatants.items() if combatant.fogged]:
        scene.tell_gm(
            "Still hidden, until you reveal them with `/init set`: {}.", joined(fogged, ", ")
        )
    combatants = {
        who: replace(combatant, square=None, fogged=False, ranges={})
        for who, combatant in fight.combatants.items()
    }
    scene.fight = replace(fight, map=new, last_move=None, combatants=combatants)


def new_map(scene: AnyScene, request: NewMap) -> None:
    new = request.map
    size = Text("The map is {} by {} squares, each {} across.", new.width, new.height, new.scale)
    scene.record(Upkeep(size))
    _lay_out(scene, new)
    places.announce(scene, scene.fighters())


def remove_map(scene: AnyScene, request: RemoveMap) -> None:
    survey.current_map(scene)
    _clear(scene, None)
    scene.say("The map is put away.")


def draw(scene: AnyScene, request: DrawMap) -> None:
    ground, what = survey.ground(scene), request.what
    squares = read_squares(survey.current_map(scene), request.at)
    named = [at for at in squares if what != "reveal" or ground.fogged(at)]
    where = named[0].name if len(named) == 1 else plural(len(named), "square")
    done = "Lifted the fog from" if what == "reveal" else f"Drew {what} on"
    scene.say("{}", Secret(Text("{} {}.", done, where)))
    if what in _TERRAIN:
        fog.set_ground(scene, ground := ground.with_terrain(squares, _TERRAIN[what]))
    else:
        party = [survey.square_of(scene, c.id) for c in scene.fighters() if not c.npc]
        fog.set_ground(scene, fog.cleared(ground.with_fog(squares, what == "fog"), party))
    for who in scene.current_fight.combatants:
        if ground[survey.square_of(scene, who)] in SOLID:
            places.step_aside(scene, scene[who])


def place(scene: AnyScene, request: Place) -> None:
    places.place(scene, [scene[who] for who in request.targets], request.at)
    if scene.current_fight.round:
        scene.system.roster_changed(scene)
