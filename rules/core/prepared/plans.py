"""An encounter's map, to and from the map of a fight."""

from itertools import groupby

from msgspec.structs import replace

from rules.core.map import on_demand as maps
from rules.core.map.grid.ground import FLOOR, FOG, Ground, ground_of, with_ground
from rules.core.map.measures import Measures
from rules.core.map.stored import Map, Square
from rules.core.prepared.stored import EncounterMap


def map_from(measures: Measures, written: EncounterMap) -> Map:
    plan = "\n".join(written.plan).encode() if written.plan else None
    made = maps.plans.new_map(measures, written.size, written.scale, plan)
    fogged = maps.squares.read_squares(made, ", ".join(written.fog)) if written.fog else []
    made = with_ground(made, ground_of(made).with_fog(fogged, True))
    return replace(made, background=written.picture)


def as_written(made: Map) -> EncounterMap:
    ground = ground_of(made)
    if set(ground.terrain) == {FLOOR}:
        size, plan = f"{made.width}x{made.height}", []
    else:
        size, plan = "", _lines(ground, ground.terrain)
    return EncounterMap(size, made.scale, tuple(plan), _fog(ground), made.background)


def _lines(ground: Ground, layer: str) -> list[str]:
    return [layer[at : at + ground.width] for at in range(0, len(layer), ground.width)]


def _fog(ground: Ground) -> tuple[str, ...]:
    """As blocks. Rows that are fogged alike share theirs."""
    blocks, top = [], 0
    for line, alike in groupby(_lines(ground, ground.fog)):
        bottom, left = top + len(list(alike)) - 1, 0
        for mark, run in groupby(line):
            right = left + len(list(run)) - 1
            if mark == FOG:
                corners = (Square(left, top).name, Square(right, bottom).name)
                blocks.append(":".join(dict.fromkeys(corners)))
            left = right + 1
        top = bottom + 1
    return tuple(blocks)
