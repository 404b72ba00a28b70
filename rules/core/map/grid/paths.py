"""Ways over the ground. Squares are indexes here, and costs are in halves of a square."""

from collections.abc import Callable, Container, Iterator, Set
from functools import lru_cache
from heapq import heappop, heappush
from math import inf

from rules.core.map.grid.ground import DOOR, ROUGH, SOLID, WALL, Ground

STRAIGHT, DIAGONAL = 2, 3
# For choosing a route only: how far round to go, sooner than open a door or wait behind a foe.
DOOR_DETOUR, FOE_DETOUR = 8, 100_000
_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))


class Steps(dict[int, dict[int, int]]):
    """From each square, the cost of a step to each neighbour. A shut door counts as one."""

    def __init__(self, width: int, terrain: str) -> None:
        self.width, self.terrain = width, terrain
        self.doors = frozenset(at for at, mark in enumerate(terrain) if mark == DOOR)
        # For each square that a search has failed from, all that can be reached from it.
        self.regions: dict[int, frozenset[int]] = {}

    def __missing__(self, at: int) -> dict[int, int]:
        width, terrain, found = self.width, self.terrain, {}
        for across, down in _WAYS:
            to = at + across + down * width
            if not (0 <= at % width + across < width and 0 <= to < len(terrain)):
                continue
            if terrain[to] == WALL:
                continue
            if across and down and (terrain[at + across] in SOLID or terrain[to - across] in SOLID):
                continue
            cost = (DIAGONAL if across and down else STRAIGHT) * (2 if terrain[to] == ROUGH else 1)
            found[to] = cost + DOOR_DETOUR * (terrain[to] == DOOR)
        self[at] = found
        return found


# Each can take a megabyte.
_steps = lru_cache(8)(Steps)


def steps_on(ground: Ground) -> Steps:
    return _steps(ground.width, ground.terrain)


def budget(allowance: int) -> int:
    """The most that a path of so many squares can cost, since its total is rounded down."""
    return STRAIGHT * allowance + 1 if allowance else 0


def spread(
    ground: Ground, start: int, came_from: dict[int, int], barred: Container[int] = ()
) -> Iterator[tuple[int, int]]:
    """Each square that can be walked to, with its cost, nearest first. It fills `came_from`."""
    steps, best, queue = steps_on(ground), {start: 0}, [(0, start)]
    while queue:
        cost, at = heappop(queue)
        if cost == best[at]:
            yield at, cost
            for to, step in steps[at].items():
                if cost + step < best.get(to, FOE_DETOUR) and to not in barred:
                    best[to], came_from[to] = cost + step, at
                    heappush(queue, (cost + step, to))


def path_to(at: int, came_from: dict[int, int]) -> tuple[int, ...]:
    path = [at]
    while path[-1] in came_from:
        path.append(came_from[path[-1]])
    return tuple(reversed(path))


def within_budget(
    ground: Ground, start: int, most: int, foes: Set[int]
) -> Iterator[tuple[int, dict[int, int]]]:
    """Each square that one move can reach, nearest first, with the way back for `path_to`."""
    came_from: dict[int, int] = {}
    for at, cost in spread(ground, start, came_from, steps_on(ground).doors | foes):
        if cost > most:
            return
        yield at, came_from


def route(
    ground: Ground, start: int, goals: Set[int], foes: Container[int] = (), *, direct: bool = False
) -> tuple[int, ...]:
    """The best way to any goal, from `start`; empty if walls shut them all off.

    It may lead through doors, and through foes if nothing else does. A `direct` one makes no
    detour to avoid a door.
    """
    steps = steps_on(ground)
    if not goals or (start in steps.regions and steps.regions[start].isdisjoint(goals)):
        return ()
    least = _least_cost(ground.width, goals)
    best, queue = {start: 0}, [(0, 0, start)]
    came_from: dict[int, int] = {}
    while queue:
        _, saved, at = heappop(queue)
        if at in goals:
            return path_to(at, came_from)
        if (so_far := -saved) > best[at]:
            continue
        for to, step in steps[at].items():
            cost = so_far + step + (FOE_DETOUR if to in foes else 0)
            if direct and to in steps.doors:
                cost -= DOOR_DETOUR
            if to not in best or cost < best[to]:
                best[to], came_from[to] = cost, at
                heappush(queue, (cost + least(to), -cost, to))
    steps.regions |= dict.fromkeys(best, frozenset(best))
    return ()


def quickest(
    ground: Ground,
    way: tuple[int, ...],
    goals: Set[int],
    most: int,
    foes: Set[int],
    taken: Set[int],
) -> tuple[int, ...]:
    """`way`, unless another gets to a goal in fewer moves, or with more of its last move left.

    The shortest way may not be the quickest, since a move loses what it cannot spend of `most`,
    and cannot end on a square that is `taken`. No door is opened.
    """
    barred = steps_on(ground).doors | foes
    usual = _soonest(ground, way[0], goals, most, taken, set(way).__contains__, inf)
    limit = usual[0] if usual else inf
    better = _soonest(ground, way[0], goals, most, taken, lambda at: at not in barred, limit)
    return better[1] if better else way


def _soonest(
    ground: Ground,
    start: int,
    goals: Set[int],
    most: int,
    taken: Set[int],
    is_open: Callable[[int], bool],
    limit: float,
) -> tuple[int, tuple[int, ...]] | None:
    """The least cost below `limit` of getting to a goal, and the way. Each move before the last
    counts as costing `most`."""
    steps, least = steps_on(ground), _least_cost(ground.width, goals)
    # By square and, where one cannot stop and so an earlier arrival may be of no use, by move.
    best = {(start, 0): 0}
    queue: list[tuple[int, int, int, int, tuple[int, ...]]] = [(0, 0, 0, 0, (start,))]
    while queue:
        _, _, moves, spent, path = heappop(queue)
        at, so_far = path[-1], moves * most + spent
        if at in goals:
            return so_far, path
        can_stop = at not in taken
        if so_far > best.get((at, 0 if can_stop else moves), so_far):
            continue
        for to, step in steps[at].items():
            if not is_open(to):
                continue
            ways = [(moves, spent + step)] if spent + step <= most else []
            if can_stop and (to in taken or not ways):
                ways.append((moves + bool(spent), min(step, most)))
            for move, used in ways:
                key, cost = (to, move if to in taken else 0), move * most + used
                if cost < best.get(key, inf) and (guess := cost + least(to)) < limit:
                    best[key] = cost
                    heappush(queue, (guess, -cost, move, used, (*path, to)))
    return None


def _least_cost(width: int, goals: Set[int]) -> Callable[[int], int]:
    """For A*: no way to the box round the goals is cheaper than one over open ground."""
    columns = [at % width for at in goals]
    left, right, top, bottom = min(columns), max(columns), min(goals) // width, max(goals) // width

    def least(at: int) -> int:
        column, row = at % width, at // width
        across = left - column if column < left else column - right if column > right else 0
        down = top - row if row < top else row - bottom if row > bottom else 0
        return 2 * across + down if across > down else 2 * down + across

    return least
