"""A new map, from its size and scale or from a text plan."""

import re
from fractions import Fraction

from rules.core.map.grid.ground import TERRAINS, Ground, ground_of, with_ground
from rules.core.map.measures import Gap, Measures
from rules.core.map.stored import LONGEST_SIDE, Map
from rules.errors import Refusal

USUAL_SIZE = "20x12"
SMALLEST_SCALE, LARGEST_SCALE = Fraction(1, 2), 1000
LARGEST_PLAN = 50_000
_SIZE = re.compile(r"([0-9]{1,6})(?: *(?:x|×|\*|by|,| ) *([0-9]{1,6}))?")
_KEY = ". floor, # wall, + door, / open door, o cover, ~ rough ground and P for the party"
_EITHER_CASE = str.maketrans("Op", "oP")


def new_map(measures: Measures, size: str, scale: str, plan: bytes | None = None) -> Map:
    ground = Ground.of(*_read_size(size or USUAL_SIZE)) if plan is None else read_plan(plan)
    if size and _read_size(size) != (ground.width, ground.height):
        raise Refusal(f"That plan is {ground.width}x{ground.height}. Leave the size out.")
    return Map(ground.width, ground.height, read_scale(measures, scale), ground.packed())


def under_fog(made: Map) -> Map:
    ground = ground_of(made)
    return with_ground(made, ground.with_fog(ground.squares(), True))


def _read_size(typed: str) -> tuple[int, int]:
    if not (match := _SIZE.fullmatch(typed.strip().lower())):
        raise Refusal(f"Give the size as columns by rows, such as {USUAL_SIZE}.")
    return _checked(int(match[1]), int(match[2] or match[1]))


def _checked(width: int, height: int) -> tuple[int, int]:
    if not (0 < width <= LONGEST_SIDE and 0 < height <= LONGEST_SIDE):
        raise Refusal(
            f"A map has from 1 to {LONGEST_SIDE} squares each way, and that is {width}x{height}."
        )
    return width, height


def read_scale(measures: Measures, typed: str) -> str:
    """The side of a square, in the game's usual unit."""
    usual = measures.usual
    try:
        gap = measures.read(typed or str(measures.square), usual)
    except Refusal:
        gap = Gap("")
    side = gap.metres if gap.unit else None
    if side is None or not SMALLEST_SCALE <= side / usual.metres <= LARGEST_SCALE:
        raise Refusal(
            f"The scale is the side of a square, from 0.5 to {LARGEST_SCALE:,} {usual.symbol}. "
            f"Give one such as {measures.square} {usual.symbol}."
        )
    return Gap.of(side, usual).text


def read_plan(content: bytes) -> Ground:
    """Empty lines, code fences and spaces are no part of a plan."""
    if len(content) > LARGEST_PLAN:
        raise Refusal(f"That is too long for a plan of {LONGEST_SIDE} by {LONGEST_SIDE} squares.")
    try:
        lines = content.decode("utf-8-sig").splitlines()
    except UnicodeError:
        raise Refusal("A plan is plain text. Save it as UTF-8 and try again.") from None
    rows = {
        number: "".join(line.split()).translate(_EITHER_CASE)
        for number, line in enumerate(lines, 1)
        if line.strip() and not line.lstrip().startswith("```")
    }
    if not rows:
        raise Refusal(f"That plan is empty. Draw it in lines of {_KEY}.")
    first, width = min(rows), len(rows[min(rows)])
    for number, row in rows.items():
        if unknown := next((mark for mark in row if mark not in TERRAINS), ""):
            shown = f"“{unknown}”" if unknown.isprintable() else "a mark that is not UTF-8 text"
            raise Refusal(f"Line {number} of the plan has {shown}. Use only {_KEY}.")
        if len(row) != width:
            raise Refusal(
                f"The plan is ragged: line {first} is {width} squares wide, and line {number} is "
                f"{len(row)}. Fill every line to the same width, with . for floor."
            )
    return Ground.of(*_checked(width, len(rows)), "".join(rows.values()))
