"""Putting fighters on the map: where a GM says, or else on their side's edge."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from rules.core.character.model import Character
from rules.core.combat.fight import NPCS, PLAYERS
from rules.core.combat.turns import is_down
from rules.core.map import fog, survey
from rules.core.map.grid import paths, sight
from rules.core.map.grid.ground import SOLID, START, Ground
from rules.core.map.grid.squares import read_squares
from rules.core.map.stored import Square
from rules.core.scene import AnyScene
from rules.core.text.render import Text, joined
from rules.errors import Refusal


def choose(
    scene: AnyScene,
    count: int,
    side: str,
    at: str = "",
    *,
    hidden: bool = False,
    moving: Container[int] = (),
) -> list[Square]:
    """Free squares: those typed and then the nearest. `moving` are about to leave theirs.

    Unless they are `hidden` too, nobody's place depends on a hidden NPC, which gives way.
    """
    ground = survey.ground(scene)
    others = [c for c in scene.fighters() if c.id not in moving and (hidden or not c.hidden)]
    # Like a move, a typed place may be on someone who has fallen.
    taken = {scene.combatant(c).square for c in others if not (at and is_down(scene, c))}
    if at:
        typed = read_squares(survey.current_map(scene), at)
        if not (wanted := [square for square in typed if ground[square] not in SOLID]):
            raise Refusal(f"Nobody can stand at {typed[0].name}, which is a wall or a shut door.")
    else:
        sides = dict.fromkeys([PLAYERS, NPCS, *(scene.combatant(c).side for c in others), side])
        edges = _edges(ground.width, ground.height, ground.terrain)
        # Only the players start on the first edge.
        wanted = edges[side != PLAYERS and 1 + (list(sides).index(side) - 1) % (len(edges) - 1)]
    found = list(islice(_free(ground, wanted, taken), count))
    if len(found) < count:
        raise Refusal("The map has too few free squares for everyone. It needs to be larger.")
    return found


def _free(
    ground: Ground, wanted: Sequence[Square], taken: Container[Square | None]
) -> Iterator[Square]:
    near = (ground.square(at) for at, _ in paths.spread(ground, ground.index(wanted[0]), {}))
    seen = set()
    for square in chain(wanted, near, ground.squares()):
        if square not in taken and square not in seen and ground[square] not in SOLID:
            seen.add(square)
            yield square


@lru_cache(16)
def _edges(width: int, height: int, terrain: str) -> list[list[Square]]:
    """Where the party starts, and then each other side: far from them, but not walled off."""
    ground = Ground.of(width, height, terrain)
    starts = [square for square in ground.squares() if ground[square] == START]
    room = _region(ground, ground.index(starts[0])) if starts else _largest_region(ground)
    floor = [square for at in sorted(room) if ground[square := ground.square(at)] not in SOLID]
    across, down = (width - 1) // 2, (height - 1) // 2
    middles = [Square(0, down), Square(width - 1, down), Square(across, 0)]
    middles.append(Square(across, height - 1))
    if height > width:
        middles.reverse()
    edges = [min(floor or [to], key=lambda square: sight.squared(square, to)) for to in middles]
    starts = starts or edges[:1]
    edges.sort(key=lambda square: -sight.squared(square, starts[0]))
    return [starts, *([edge] for edge in edges[:-1])]


def _region(ground: Ground, start: int) -> set[int]:
    return {at for at, _ in paths.spread(ground, start, {})}


def _largest_region(ground: Ground) -> set[int]:
    largest: set[int] = set()
    left = {at for at, mark in enumerate(ground.terrain) if mark not in SOLID}
    while len(left) > len(largest):
        left -= (region := _region(ground, min(left)))
        largest = max(largest, region, key=len)
    return largest


def put(scene: AnyScene, fighters: Sequence[Character], squares: Sequence[Square]) -> None:
    """Stand each on a square, and let the fog hide them or lift."""
    for fighter, square in zip(fighters, squares, strict=True):
        scene.update_combatant(fighter, square=square)
    make_way(scene, fighters)
    fog.lift_along(scene, [at for c, at in zip(fighters, squares, strict=True) if not c.npc])
    for fighter in fighters:
        fog.follow(scene, fighter)


def make_way(scene: AnyScene, arrivals: Sequence[Character]) -> None:
    """Move aside any hidden NPC who is where one of these now stands."""
    combatants, ids = scene.current_fight.combatants, {fighter.id for fighter in arrivals}
    squares = {combatants[who].square for who in ids}
    for who, combatant in combatants.items():
        if combatant.square in squares and who not in ids and scene[who].hidden:
            step_aside(scene, scene[who])


def step_aside(scene: AnyScene, fighter: Character) -> None:
    """To the nearest free square. One who is hidden keeps to the fog if they can."""
    ground, start = survey.ground(scene), survey.square_of(scene, fighter.id)
    others = (c for c in scene.fighters() if fighter.hidden or not c.hidden)
    taken = {scene.combatant(other).square for other in others}
    nearest = list(islice(_free(ground, [start], taken), 8))
    if fighter.hidden and ground.fogged(start):
        nearest.sort(key=lambda square: not ground.fogged(square))
    if nearest:
        # Even a line for the GM alone would put a Details button on a player's reply.
        if not fighter.hidden:
            scene.note_news(fighter, "{} makes way, and is at {}.", fighter, nearest[0].name)
        put(scene, [fighter], nearest[:1])
    elif ground[start] in SOLID:
        raise Refusal("That would leave someone with nowhere to stand.")


def place(scene: AnyScene, fighters: Sequence[Character], at: str) -> None:
    """Put them at the typed squares, and say so."""
    moving = {fighter.id for fighter in fighters}
    for hidden in (False, True):
        if group := [fighter for fighter in fighters if fighter.hidden == hidden]:
            put(scene, group, choose(scene, len(group), "", at, hidden=hidden, moving=moving))
            moving -= {fighter.id for fighter in group}
    announce(scene, fighters)
    if at and len(fighters) == 1:
        typed = read_squares(survey.current_map(scene), at)
        if len(typed) == 1 and survey.square_of(scene, fighters[0].id) != typed[0]:
            scene.upkeep(scene[fighters[0].id], "-# {} is taken.", typed[0].name)


def announce(scene: AnyScene, fighters: Sequence[Character]) -> None:
    """Say where they are. It is no news for later, when they may be elsewhere."""
    now = [scene[fighter.id] for fighter in fighters]
    for hidden in (False, True):
        if group := [fighter for fighter in now if fighter.hidden == hidden]:
            where = [Text("{} at {}", c, survey.square_of(scene, c.id).name) for c in group]
            scene.upkeep(group[0], "On the map: {}.", joined(where, ", "))
