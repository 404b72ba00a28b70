"""Reading a fight's map: who is where, how far apart they are, and who is nearest."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache

from rules.core.character.model import Character
from rules.core.map.grid import paths, sight
from rules.core.map.grid.ground import FOG, SOLID, Ground, ground_of, known_to_players
from rules.core.map.measures import Gap, Measures
from rules.core.map.stored import Map, Square
from rules.core.memo import memo
from rules.core.scene import AnyScene
from rules.errors import Refusal

# A prompt looks for the route that Close in would take, and most attacks move nobody.
route = lru_cache(64)(paths.route)
# Orders try a move before they make it, and a forecast makes the same ones in every fight.
quickest = lru_cache(256)(paths.quickest)


def current_map(scene: AnyScene) -> Map:
    if scene.fight is None or scene.fight.map is None:
        raise Refusal("There is no map in this channel. A GM makes one with /map new.")
    return scene.fight.map


def ground(scene: AnyScene) -> Ground:
    return ground_of(current_map(scene))


def known_ground(scene: AnyScene, fighter: Character) -> Ground:
    """What they choose their way by. A player's character takes fog for open floor."""
    real = ground_of(current_map(scene))
    return real if fighter.npc or FOG not in real.fog else known_to_players(real)


@memo
def _number(scale: str) -> Fraction:
    return Fraction(scale.split()[0])


def scale(scene: AnyScene) -> Fraction:
    """The side of a square, in the game's usual unit."""
    return _number(current_map(scene).scale)


def in_squares(scene: AnyScene, metres: Fraction) -> Fraction:
    side, unit = scale(scene), scene.system.measures.usual.metres
    return Fraction(
        metres.numerator * side.denominator * unit.denominator,
        metres.denominator * side.numerator * unit.numerator,
    )


def square_of(scene: AnyScene, who: int) -> Square:
    combatant = scene.current_fight.combatants.get(who)
    if combatant is None or combatant.square is None:
        current_map(scene)  # It may have been put away while a question waited.
        raise Refusal(f"{scene[who].name} is not on the map. They can join with /init join.")
    return combatant.square


def gap(scene: AnyScene, one: Square, other: Square, pair: tuple[int, int] | None = None) -> Gap:
    knows_all = scene[pair[0]].npc if pair else True
    return _gap(scene.system.measures, current_map(scene), one, other, pair, knows_all)


# One attack asks for the same gap several times, and most fighters stay put between attacks.
@lru_cache(256)
def _gap(
    measures: Measures,
    stored: Map,
    one: Square,
    other: Square,
    pair: tuple[int, int] | None,
    knows_all: bool,
) -> Gap:
    usual, here = measures.usual, ground_of(stored)
    length = sight.distance(one, other, _number(stored.scale))
    known = here if knows_all else known_to_players(here)
    return Gap(
        f"{length} {usual.symbol}",
        length * usual.metres,
        usual,
        pair=pair,
        beside=sight.beside(one, other),
        blocked=not sight.in_sight(here, one, other),
        cover=sight.has_cover(known, one, other),
    )


def between(scene: AnyScene, one: int, other: int) -> Gap:
    start, end, measures = square_of(scene, one), square_of(scene, other), scene.system.measures
    return _gap(measures, current_map(scene), start, end, (one, other), scene[one].npc)


def unknown_obstacles(scene: AnyScene, fighter: Character, aim: Square) -> list[Square]:
    """What the fog hides from them that blocks a line which they take to be clear."""
    real = ground(scene)
    if fighter.npc or FOG not in real.fog:
        return []
    known, start = known_to_players(real), square_of(scene, fighter.id)
    if known[aim] in SOLID or not sight.in_sight(known, start, aim):
        return []
    return sight.obstacles(real, start, aim) or [aim] * (real[aim] in SOLID)


# Every attack by orders asks, and most fighters stay put between attacks.
@lru_cache(32)
def _nearest_first(
    start: Square, others: tuple[tuple[int, Square], ...]
) -> list[tuple[int, Square]]:
    return sorted(others, key=lambda other: sight.squared(start, other[1]))


def nearest(
    scene: AnyScene,
    fighter: Character,
    others: Iterable[tuple[int, Square]],
    counts: Callable[[AnyScene, Character, Character], bool],
) -> Character | None:
    """Of those who count, the nearest in sight or, if none is, the shortest walk away.

    `others` has each one's id and square. `counts` takes the fighter and one of the others, and is
    asked of as few as possible.
    """
    here, start = known_ground(scene, fighter), square_of(scene, fighter.id)
    unseen: list[tuple[Square, Character]] = []
    for who, square in _nearest_first(start, tuple(others)):
        other: Character = scene[who]
        if counts(scene, fighter, other):
            if sight.in_sight(here, start, square):
                return other
            unseen.append((square, other))
    if len(unseen) < 2:
        return unseen[0][1] if unseen else None
    by_square = {here.index(square): other for square, other in reversed(unseen)}
    way = route(here, here.index(start), frozenset(by_square))
    return by_square[way[-1]] if way else unseen[0][1]
