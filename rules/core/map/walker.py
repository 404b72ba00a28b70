"""One fighter's move: the paths that are open to them, and what they meet on the way."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.turns import is_down
from rules.core.events.kinds import Moved
from rules.core.map import fog, places, survey
from rules.core.map.grid import paths, sight
from rules.core.map.grid.ground import DOOR, WALL, Ground
from rules.core.map.stored import LastMove, Square
from rules.core.scene import AnyScene
from rules.maths import half_up, whole_times

# Indexes of squares, from where the mover stands. One of a single square goes nowhere.
Path = tuple[int, ...]


class _Freedom(NamedTuple):
    """All that decides where one move can go."""

    ground: Ground
    start: int
    budget: int
    foes: frozenset[int]
    occupied: frozenset[int]
    whole_move: bool

    def ends(self) -> Iterator[tuple[int, dict[int, int]]]:
        """Where it could end, nearest first."""
        ground, start, budget, foes, occupied, whole_move = self
        for at, came_from in paths.within_budget(ground, start, budget, foes):
            if at == start or at not in occupied:
                yield at, came_from
        if whole_move:
            for at, cost in paths.steps_on(ground)[start].items():
                if cost > budget and at not in occupied and ground.terrain[at] != DOOR:
                    yield at, {at: start}


class _Blow(NamedTuple):
    """`reach` is in the scale's unit, or -1 for a blow that reaches only a neighbour."""

    target: Square
    reach: int
    scale: Fraction

    def lands_from(self, ground: Ground, square: Square) -> bool:
        target, reach, scale = self
        near = sight.beside(square, target) or sight.distance(square, target, scale) <= reach
        return near and sight.in_sight(ground, square, target)


# An attack looks for the same path when it is chosen, when it is checked and when it is made.
@lru_cache(16)
def _path_to_strike(freedom: _Freedom, blow: _Blow, span: int) -> Path:
    """`span` is a number of squares beyond which the blow cannot land."""
    ground = freedom.ground
    near = {ground.index(square) for square in ground.around(blow.target, span)}
    for at, came_from in freedom.ends():
        if at in near and blow.lands_from(ground, ground.square(at)):
            return paths.path_to(at, came_from)
    return ()


class Walker:
    """Paths are chosen by what the mover knows, so none tells of fog's ground or a hidden NPC.

    A `whole_move` always manages one square, or the slowest could never cross rough ground.
    """

    def __init__(
        self, scene: AnyScene, mover: Character, metres: Fraction, *, whole_move: bool = False
    ) -> None:
        self.scene, self.mover, self._metres, self._whole_move = scene, mover, metres, whole_move
        self.ground = survey.known_ground(scene, mover)
        self.start = self.ground.index(survey.square_of(scene, mover.id))

    @cached_property
    def budget(self) -> int:
        if self._metres.numerator <= 0:
            return 0
        return paths.budget(max(half_up(survey.in_squares(self.scene, self._metres)), 1))

    @cached_property
    def _standing(self) -> list[tuple[int, Character, bool]]:
        """Everyone else who is on their feet: where, who, and whether they are a foe."""
        scene, side, index = self.scene, self.scene.combatant(self.mover).side, self.ground.index
        return [
            (index(combatant.square), other, combatant.side != side)
            for who, combatant in scene.current_fight.combatants.items()
            if combatant.square and who != self.mover.id and not is_down(scene, other := scene[who])
        ]

    @cached_property
    def occupied(self) -> set[int]:
        return {at for at, other, _ in self._standing if self.mover.hidden or not other.hidden}

    @cached_property
    def foes(self) -> set[int]:
        knows = self.mover.hidden
        return {at for at, other, foe in self._standing if foe and (knows or not other.hidden)}

    def met_at(self, at: int) -> list[Character]:
        """The hidden NPCs whom they would walk into there. An NPC's own side lets it by."""
        mover = self.mover
        return [
            other
            for where, other, foe in self._standing
            if where == at and other.hidden and not mover.hidden and (foe or not mover.npc)
        ]

    # Choosing a path.

    def _freedom(self) -> _Freedom:
        foes, occupied = frozenset(self.foes), frozenset(self.occupied)
        return _Freedom(self.ground, self.start, self.budget, foes, occupied, self._whole_move)

    def _open(self) -> Iterator[tuple[int, dict[int, int]]]:
        return self._freedom().ends()

    def _best(self, worth: Callable[[Square], int]) -> Path:
        return paths.path_to(*max(self._open(), key=lambda end: worth(self.ground.square(end[0]))))

    def to_square(self, square: Square) -> Path:
        """Empty if this move cannot end there."""
        goal = self.ground.index(square)
        return next((paths.path_to(at, back) for at, back in self._open() if at == goal), ())

    def can_strike(self, at: int, target: Square, reach: Fraction) -> bool:
        return self._blow(target, reach).lands_from(self.ground, self.ground.square(at))

    def _blow(self, target: Square, reach: Fraction) -> _Blow:
        usual = self.scene.system.measures.usual.metres
        return _Blow(target, whole_times(reach, usual) if reach else -1, survey.scale(self.scene))

    def to_strike(self, target: Square, reach: Fraction) -> Path:
        """The shortest path to where the target is within reach, or empty if there is none."""
        blow, start = self._blow(target, reach), self.ground.square(self.start)
        if blow.lands_from(self.ground, start):
            return (self.start,)
        span = int(survey.in_squares(self.scene, reach)) + 2
        furthest = span + self.budget // paths.STRAIGHT
        if sight.squared(start, target) > 2 * furthest**2:
            return ()
        return _path_to_strike(self._freedom(), blow, span)

    def to_see(self, target: Square, suits: Callable[[Square], bool] | None = None) -> Path:
        """The shortest path to where the target is in sight, or empty if this move has none."""
        for at, came_from in self._open():
            square = self.ground.square(at)
            seen = at != self.start and sight.in_sight(self.ground, square, target)
            if seen and (suits is None or suits(square)):
                return paths.path_to(at, came_from)
        return ()

    def beside(self, targets: Iterable[Square]) -> set[int]:
        """The free squares next to any of these or, if all are taken, those that are.

        A shut door is one, or someone just behind it would be reached only the long way round.
        """
        ground = self.ground
        near = {
            ground.index(square)
            for target in targets
            for square in ground.around(target, 1)
            if square != target
            and ground[square] != WALL
            and sight.in_sight(ground, square, target)
        }
        return near - self.occupied or near

    def quickened(self, route: Path, goals: frozenset[int]) -> Path:
        """The route, changed as far as its first shut door if another way takes fewer moves."""
        terrain, taken = self.ground.terrain, frozenset(self.occupied - {self.start})
        door = next((n for n, at in enumerate(route) if n and terrain[at] == DOOR), len(route))
        way, rest = route[:door], route[door:]
        arrives = self._affordable(self.ground, way) == way
        if arrives or way[-1] in taken or not self.foes.isdisjoint(way):
            return route
        ends, foes = frozenset(way[-1:]) if rest else goals, frozenset(self.foes)
        return survey.quickest(self.ground, way, ends, self.budget, foes, taken) + rest

    def along(self, route: Path) -> Path:
        """As much of a route as this move covers. If friends fill it, they edge round them."""
        path = self._to_last_free(self._affordable(self.ground, route))
        if len(path) > 1 or len(route) == 1 or self.ground.terrain[route[1]] == DOOR:
            return path
        ahead = self.ground.square(
            next((at for at in route[1:] if at not in self.occupied), route[-1])
        )
        return self._best(
            lambda square: (
                -sight.squared(square, ahead)
                if sight.in_sight(self.ground, square, ahead)
                or self.ground.index(square) == self.start
                else -paths.FOE_DETOUR
            )
        )

    def retreat(self, threats: Iterable[Square]) -> Path:
        """To wherever is furthest from the nearest of these."""
        return self._best(lambda square: min(sight.squared(square, at) for at in threats))

    def can_retreat(self, threats: Sequence[Square]) -> bool:
        """Whether `retreat` would go anywhere. It looks no further than it must."""

        def room(at: int) -> int:
            return min(sight.squared(self.ground.square(at), threat) for threat in threats)

        now = room(self.start)
        return any(room(at) > now for at, _ in self._open())

    def _affordable(self, ground: Ground, route: Path) -> Path:
        steps, spent = paths.steps_on(ground), 0
        for taken, (at, to) in enumerate(pairwise(route)):
            if to not in steps[at] or ground.terrain[to] == DOOR or to in self.foes:
                return route[: taken + 1]
            spent += steps[at][to]
            if spent > self.budget and (taken or not self._whole_move):
                return route[: taken + 1]
        return route

    def _to_last_free(self, path: Path) -> Path:
        while len(path) > 1 and path[-1] in self.occupied:
            path = path[:-1]
        return path

    # Taking it.

    def walk(self, planned: Path, tell: Callable[[Character, Square], Moved]) -> bool:
        """Follow a path over the real ground. False if something unseen cut it short."""
        scene, mover = self.scene, self.mover
        path, met = self._affordable(survey.ground(scene), planned), []
        for taken, at in enumerate(path[1:], 1):
            if met := self.met_at(at):
                path = path[:taken]
                break
        squares = [self.ground.square(at) for at in self._to_last_free(path)]
        if len(squares) > 1:
            if scene.events.kept:
                vanishes = mover.npc and not mover.hidden and self.ground.fogged(squares[-1])
                scene.record(tell(replace(mover, hidden=True) if vanishes else mover, squares[-1]))
            self.arrive(squares)
            scene.system.moved(scene, scene[mover.id])
        elif not mover.npc:
            fog.lift_along(scene, squares)
        for npc in met:
            if scene[npc.id].hidden:
                fog.reveal(scene, npc)
            scene.say("{} runs into {}, and stops.", mover, scene[npc.id])
        if path != planned and not met:
            scene.note(mover, "{} is stopped by something that the fog had hidden.", mover)
        return path == planned

    def arrive(self, squares: Sequence[Square]) -> None:
        scene, mover = self.scene, self.mover
        places.put(scene, [mover], squares[-1:])
        if not mover.npc:
            fog.lift_along(scene, squares)
        # Otherwise the players would see their own last move rubbed out.
        if not scene[mover.id].hidden:
            scene.fight = replace(scene.current_fight, last_move=LastMove(mover.id, tuple(squares)))
