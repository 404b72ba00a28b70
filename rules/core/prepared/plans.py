"""An encounter's map, to and from the map of a fight."""

from dataclasses import dataclass
from itertools import groupby

from msgspec.structs import replace

from rules.core.map import on_demand as maps
from rules.core.map.measures import Measures
from rules.core.map.stored import Map, Square
from rules.core.prepared.stored import EncounterMap


@dataclass(frozen=True, slots=True)
class MapEdit:
    """The options of /map new. None leaves that part of a map as it is."""

    size: str | None = None
    scale: str | None = None
    plan: bytes | None = None
    fog: bool | None = None


def edited(measures: Measures, written: EncounterMap | None, edit: MapEdit) -> Map:
    """A map of another size has no picture, and is all under fog if any of the old one was."""
    written = written or EncounterMap()
    old = map_from(measures, written)
    made = maps.plans.new_map(measures, edit.size or "", edit.scale or old.scale, edit.plan)
    if edit.plan is None and (not edit.size or _size(made) == _size(old)):
        made = replace(old, scale=made.scale)
    ground, fog = maps.ground.ground_of(made), edit.fog
    if _size(made) == _size(old):
        ground = maps.ground.Ground(*_size(made), ground.terrain, maps.ground.ground_of(old).fog)
        made = replace(made, background=old.background)
    elif fog is None:
        fog = bool(written.fog)
    if fog is not None:
        ground = ground.with_fog(ground.squares(), fog)
    return maps.ground.with_ground(made, ground)


def _size(made: Map) -> tuple[int, int]:
    return made.width, made.height


def party_squares(written: EncounterMap) -> str:
    """Those that the plan marks as the party's."""
    marks = ((Square(c, r), m) for r, line in enumerate(written.plan) for c, m in enumerate(line))
    return ", ".join(square.name for square, mark in marks if mark == maps.ground.START)


def map_from(measures: Measures, written: EncounterMap) -> Map:
    plan = "\n".join(written.plan).encode() if written.plan else None
    made = maps.plans.new_map(measures, written.size, written.scale, plan)
    fogged = maps.squares.read_squares(made, ", ".join(written.fog)) if written.fog else []
    made = maps.ground.with_ground(made, maps.ground.ground_of(made).with_fog(fogged, True))
    return replace(made, background=written.picture)


def as_written(made: Map) -> EncounterMap:
    ground = maps.ground.ground_of(made)
    if set(ground.terrain) == {maps.ground.FLOOR}:
        size, plan = f"{made.width}x{made.height}", []
    else:
        size, plan = "", _lines(ground.terrain, made.width)
    return EncounterMap(
        size, made.scale, tuple(plan), _fog(_lines(ground.fog, made.width)), made.background
    )


def _lines(layer: str, width: int) -> list[str]:
    return [layer[at : at + width] for at in range(0, len(layer), width)]


def _fog(lines: list[str]) -> tuple[str, ...]:
    """As blocks. Rows that are fogged alike share theirs."""
    blocks, top = [], 0
    for line, alike in groupby(lines):
        bottom, left = top + len(list(alike)) - 1, 0
        for mark, run in groupby(line):
            right = left + len(list(run)) - 1
            if mark == maps.ground.FOG:
                corners = (Square(left, top).name, Square(right, bottom).name)
                blocks.append(":".join(dict.fromkeys(corners)))
            left = right + 1
        top = bottom + 1
    return tuple(blocks)
