"""Moving on the map: to a square or a fighter, away from one, or as part of an attack."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace as changed
from fractions import Fraction
from functools import cache

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.events.kinds import Moved, Waited
from rules.core.map import fog, places, survey
from rules.core.map.grid import paths, sight
from rules.core.map.grid.ground import DOOR, OPEN_DOOR, SOLID, WALL
from rules.core.map.grid.squares import read_square
from rules.core.map.measures import Gap
from rules.core.map.stored import Square
from rules.core.map.walker import Path, Walker
from rules.core.orders.pauses import tell_of_pause
from rules.core.requests import Move
from rules.core.scene import AnyScene, Interrupted
from rules.core.text.render import Arg, Secret, Text
from rules.errors import NothingToDo, Refusal


def require_sensible(scene: AnyScene, move: Move) -> None:
    """Refuse a move that makes no sense, before anything is spent on it."""
    mover, start = scene[move.who], survey.square_of(scene, move.who)
    if move.range:
        raise Refusal("The map says how far off everyone is. Leave the range out.")
    if move.who in move.targets:
        raise Refusal(f"Name someone else who is in this fight, not {mover.name}.")
    if move.door:
        _door_beside(scene, mover, move.square)
    elif move.square:
        square = read_square(survey.current_map(scene), move.square)
        if square == start and not move.away:
            raise Refusal(f"{mover.name} is already at {square.name}.")
        if survey.known_ground(scene, mover)[square] == WALL and not move.away:
            raise Refusal(f"{square.name} is a wall. Choose another square.")
    elif not move.away:
        gaps = [survey.between(scene, move.who, who) for who in move.targets]
        if all(gap.beside and not gap.blocked for gap in gaps):
            raise Refusal(f"{mover.name} is already next to {scene[move.targets[0]].name}.")


def travel(scene: AnyScene, move: Move, metres: Fraction, *, then_opens: bool) -> None:
    """Go as far as one move allows. A shut door on the way is opened by someone who starts next
    to it or, if `then_opens`, who gets there."""
    require_sensible(scene, move)
    mover = scene[move.who]
    if move.door:
        _use_door(scene, mover, _door_beside(scene, mover, move.square))
        return
    if metres <= 0:
        raise Refusal(f"{mover.name} cannot move.")
    walker = Walker(scene, mover, metres, whole_move=True)
    marks: dict[Square, Character | None] = {
        survey.square_of(scene, who): scene[who] for who in move.targets
    } or {read_square(survey.current_map(scene), move.square): None}
    path = walker.retreat(marks) if move.away else ()
    if move.to_see and move.square:
        path = walker.to_square(read_square(survey.current_map(scene), move.square))
    elif move.to_see:
        if not survey.between(scene, move.who, move.targets[0]).blocked:
            # A door has opened, or the target has moved, since this was declared.
            scene.note(mover, "{} now has a clear view, and stays put.", mover)
            return
        path = walker.to_see(next(iter(marks)))
    path, door = (path, None) if path else advance(walker, marks)
    if len(path) > 1:
        if not _go(walker, path, marks, away=move.away):
            return
    elif move.waits and door is None:
        scene.record(Waited(mover))
    elif door is None:
        why = (
            "has nowhere further to go" if move.away else "cannot get closer: others are in the way"
        )
        raise NothingToDo(f"{mover.name} {why}.")
    if door and (then_opens or len(path) == 1):
        _use_door(scene, scene[mover.id], door)
    elif door and not scene.combatant(mover).orders:
        scene.upkeep(scene[mover.id], "-# The door at {} is shut. Moving on opens it.", door.name)


def advance(
    walker: Walker, marks: dict[Square, Character | None], *, any_way: bool = False
) -> tuple[Path, Square | None]:
    """The path of this move, and the shut door that ends it, if one does.

    `any_way` saves looking for the quickest, when all that matters is whether they can move.
    """
    ground = walker.ground
    goals = {ground.index(at) for at, who in marks.items() if not who} - walker.occupied
    if not goals:
        far = [at for at in marks if not walker.can_strike(walker.start, at, Fraction(0))]
        goals = walker.beside(far or list(marks))
    way = ground, walker.start, frozenset(goals), frozenset(walker.foes)
    route, real = survey.route(*way), survey.ground(walker.scene)
    if not walker.mover.npc and any(real.fogged(real.square(at)) for at in route):
        # A way round through the fog may not be there at all, so it is not worth a detour.
        route = survey.route(*way, direct=True)
    if not route:
        square, who = next(iter(marks.items()))
        raise Refusal(f"{walker.mover.name} can find no way to {who.name if who else square.name}.")
    if not (any_way and len(path := walker.along(route)) > 1):
        route = walker.quickened(route, frozenset(goals))
        path = walker.along(route)
    ahead = route[len(path)] if len(path) < len(route) and path == route[: len(path)] else None
    shut = ahead is not None and ground.terrain[ahead] == DOOR
    return path, ground.square(ahead) if ahead is not None and shut else None


def _go(walker: Walker, path: Path, marks: dict[Square, Character | None], *, away: bool) -> bool:
    scene = walker.scene

    def tell(mover: Character, end: Square) -> Moved:
        square = min(marks, key=lambda mark: sight.squared(end, mark))
        other, gap = marks[square], survey.gap(scene, end, square)
        left: Arg = Text(", {} {} {}", gap.text, "from" if away else "short of", square.name)
        if other:
            close = gap.beside and not gap.blocked
            left = Text(", next to {}", other) if close else Text(", {} from {}", gap.text, other)
        elif end == square:
            left = ""
        return Moved(
            mover, Text("{} to {}{}", "withdraws" if away else "moves", end.name, left), other
        )

    return walker.walk(path, tell)


def doors_beside(scene: AnyScene, fighter: Character) -> dict[Square, bool]:
    """The doors next to them, as far as they know, and whether each is shut."""
    ground, start = survey.known_ground(scene, fighter), survey.square_of(scene, fighter.id)
    near = map(ground.square, paths.steps_on(ground)[ground.index(start)])
    return {at: ground[at] == DOOR for at in near if ground[at] in (DOOR, OPEN_DOOR)}


def _door_beside(scene: AnyScene, fighter: Character, typed: str) -> Square:
    doors = list(doors_beside(scene, fighter))
    if typed:
        doors = [door for door in doors if door == read_square(survey.current_map(scene), typed)]
    if not doors:
        ground, start = survey.known_ground(scene, fighter), survey.square_of(scene, fighter.id)
        for at in ground.around(start, 1):
            meant = not typed or at == read_square(survey.current_map(scene), typed)
            if meant and at != start and ground[at] in (DOOR, OPEN_DOOR):
                raise Refusal(
                    f"{fighter.name} must stand straight in front of the door at {at.name}, not "
                    "at its corner. Get there first with /move."
                )
        where = f" at {typed.upper()}" if typed else ""
        raise Refusal(f"{fighter.name} is not next to a door{where}. Get there first with /move.")
    if len(doors) > 1:
        raise Refusal(f"Say which door: {' or '.join(door.name for door in doors)}.")
    for other in scene.fighters():
        if scene.combatant(other).square == doors[0] and (fighter.hidden or not other.hidden):
            raise Refusal(f"{other.name} is in the doorway.")
    return doors[0]


def _use_door(scene: AnyScene, fighter: Character, door: Square) -> None:
    ground = survey.ground(scene)
    shut = ground[door] == DOOR
    fog.set_ground(scene, ground.with_terrain([door], OPEN_DOOR if shut else DOOR))
    verb = "opens" if shut else "shuts"
    if fighter.hidden and not ground.fogged(door):
        # The map shows it, so the words do too.
        deed = Text("{} {} the door at {}.", fighter, verb, door.name)
        scene.say("{}", Secret(deed, Text("The door at {} {}.", door.name, verb)))
    else:
        scene.note(fighter, "{} {} the door at {}.", fighter, verb, door.name)
    _stop_others_at(scene, fighter, door, "open" if shut else "shut")
    if shut and not fighter.npc:
        fog.lift_along(scene, [door])
    for other in scene.fighters():
        if scene.combatant(other).square == door:
            places.step_aside(scene, other)


def _stop_others_at(scene: AnyScene, fighter: Character, door: Square, state: str) -> None:
    """Pause whoever has declared that they will use this door, which would now do the opposite."""
    for other in scene.fighters():
        given = scene.combatant(other).orders
        step = given.steps[given.done] if given and given.done < len(given.steps) else None
        if given and other.id != fighter.id and isinstance(step, Move) and step.door:
            with suppress(Refusal):
                if _door_beside(scene, other, step.square) == door:
                    why = f"The door at {door.name} is now {state}."
                    scene.update_combatant(other, orders=replace(given, stuck=why))
                    tell_of_pause(scene, other, why)


def in_reach(scene: AnyScene, pair: tuple[int, int], reach: Fraction, step: Fraction) -> bool:
    """Whether a move of `step` metres could bring the second within this reach of the first."""
    walker = Walker(scene, scene[pair[0]], step)
    return bool(walker.to_strike(survey.square_of(scene, pair[1]), reach))


def square_to_shoot_from(
    scene: AnyScene, pair: tuple[int, int], metres: Fraction, suits: Callable[[Gap], bool]
) -> Square | None:
    """The nearest within one move from which the first sees the second, over a gap that suits."""
    walker = Walker(scene, scene[pair[0]], metres, whole_move=True)
    # Many squares have the same gap, and a game's judgement of one is slow.
    target, judge = survey.square_of(scene, pair[1]), cache(suits)
    path = walker.to_see(
        target, lambda at: judge(changed(survey.gap(scene, at, target, pair), blocked=False))
    )
    return walker.ground.square(path[-1]) if path else None


def close(
    scene: AnyScene, mover: Character, target: Character, reach: Fraction, step: Fraction
) -> None:
    """Take the shortest path that brings the target within reach, given that there is one."""
    walker, square = Walker(scene, mover, step), survey.square_of(scene, target.id)
    path = walker.to_strike(square, reach)
    _before_acting(walker, path, target)


def go_before_attack(scene: AnyScene, mover: Character, typed: str, step: Fraction) -> bool:
    """Move to the square that they attack from. False if they are there already."""
    square = read_square(survey.current_map(scene), typed)
    walker = Walker(scene, mover, step)
    if not (path := walker.to_square(square)):
        raise Refusal(
            f"{mover.name} cannot get to {square.name} and still attack. Choose a free square "
            "that is nearer, or use /move."
        )
    _before_acting(walker, path, None)
    return len(path) > 1


def _before_acting(walker: Walker, path: Path, target: Character | None) -> None:
    def tell(mover: Character, end: Square) -> Moved:
        if target and walker.ground.index(end) == path[-1]:
            return Moved(mover, Text("closes with {}, at {}", target, end.name), target)
        return Moved(mover, Text("moves to {}", end.name))

    if len(path) > 1 and not walker.walk(path, tell):
        mover = walker.scene[walker.mover.id]
        walker.scene.note(mover, "{} loses the attack or action that was to follow.", mover)
        raise Interrupted


def retreat_square(scene: AnyScene, defender: Character, attacker: Character) -> Square | None:
    """The free neighbouring square that is furthest from the attacker, if any is further."""
    walker, threat = Walker(scene, defender, Fraction(0)), survey.square_of(scene, attacker.id)
    ground = survey.ground(scene)
    free = paths.steps_on(ground)[walker.start].keys() - walker.occupied
    squares = [ground.square(at) for at in (walker.start, *sorted(free))]
    best = max(
        (s for s in squares if ground[s] not in SOLID), key=lambda s: sight.squared(s, threat)
    )
    return None if best == squares[0] else best


def retreat(scene: AnyScene, defender: Character, attacker: Character) -> None:
    if square := retreat_square(scene, defender, attacker):
        walker = Walker(scene, defender, Fraction(0))
        scene.record(Moved(defender, Text("steps back to {}", square.name)))
        for npc in walker.met_at(walker.ground.index(square)):
            fog.reveal(scene, npc)
            places.step_aside(scene, scene[npc.id])
        walker.arrive([survey.square_of(scene, defender.id), square])
