"""Ways over the ground. Squares are indexes here, and costs are in halves of a square."""

from collections.abc import Container, Iterator, Set
from functools import lru_cache
from heapq import heappop, heappush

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
    steps, width = steps_on(ground), ground.width
    if not goals or (start in steps.regions and steps.regions[start].isdisjoint(goals)):
        return ()
    columns = [at % width for at in goals]
    left, right, top, bottom = min(columns), max(columns), min(goals) // width, max(goals) // width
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
                # A*: no way to the box round the goals is cheaper than one over open ground.
                column, row = to % width, to // width
                across = left - column if column < left else column - right if column > right else 0
                down = top - row if row < top else row - bottom if row > bottom else 0
                least = 2 * across + down if across > down else 2 * down + across
                heappush(queue, (cost + least, -cost, to))
    steps.regions |= dict.fromkeys(best, frozenset(best))
    return ()
