"""What each kind of ground looks like. `cell` is the side of a square, in pixels."""

from functools import lru_cache
from math import cos, sin, tau
from random import Random

from PIL import Image, ImageChops, ImageDraw, ImageOps

from cogs.ui.map.sprites import Sketch

FLOOR_DARK, FLOOR_LIGHT = "#d6c8a8", "#e9dfc6"
MORTAR, STONE, WALL_EDGE = "#2b2f3a", (78, 85, 101), "#191c24"
WOOD, DARK_WOOD, LIGHT_WOOD, IRON = "#a8672f", "#4d2c12", "#d09a55", "#2b2f3a"
FOG_DARK, FOG_LIGHT = "#1f2536", "#46516f"
# The floor and the fog repeat after this many squares.
REPEAT = 6
VARIANTS = 4


def _mottle(cell: int, seed: int) -> Image.Image:
    """Soft noise that joins up with itself on every side."""
    layers, side = [], cell * REPEAT
    for grain in (REPEAT, REPEAT * 3):
        noise = Image.frombytes("L", (grain, grain), Random(seed + grain).randbytes(grain**2))
        around = Image.new("L", (grain * 3, grain * 3))
        for place in range(9):
            around.paste(noise, (place % 3 * grain, place // 3 * grain))
        middle = (grain, grain, grain * 2, grain * 2)
        layers.append(around.resize((side, side), Image.Resampling.BICUBIC, middle))
    return ImageChops.blend(layers[0], layers[1], 0.35)


@lru_cache(4)
def floor(cell: int) -> Image.Image:
    """REPEAT by REPEAT flagstones."""
    patch = ImageOps.colorize(_mottle(cell, 1), FLOOR_DARK, FLOOR_LIGHT)
    draw = ImageDraw.Draw(patch, "RGBA")
    for at in range(0, patch.width, cell):
        for shift, ink in ((1, (255, 255, 255, 70)), (0, (96, 76, 44, 105))):
            draw.line((at + shift, 0, at + shift, patch.height), ink)
            draw.line((0, at + shift, patch.width, at + shift), ink)
    return patch


@lru_cache(4)
def fog(cell: int) -> Image.Image:
    """REPEAT by REPEAT squares of cloud."""
    return ImageOps.colorize(_mottle(cell, 2), FOG_DARK, FOG_LIGHT)


@lru_cache(16)
def fog_fringe(cell: int) -> Image.Image:
    sketch = Sketch(cell, 0.4)
    sketch.box(-0.1, -0.1, 1.1, 1.1, "#323b53", 0.2)
    return sketch.done(blur=0.11)


@lru_cache(16)
def thin_fog(cell: int) -> Image.Image:
    """Fog as a GM sees it."""
    sketch = Sketch(cell)
    sketch.box(0, 0, 1, 1, (37, 44, 72, 105))
    for at in (0, 0.5, 1, 1.5, 2):
        sketch.line([(at + 1, -1), (at - 2, 2)], (22, 26, 48, 150), 0.05)
    return sketch.done()


@lru_cache(16)
def _wall_shadow(cell: int) -> Image.Image:
    """From the corner of its square, to a little past the east and south sides."""
    sketch = Sketch(cell, 0.35)
    sketch.box(0.03, 0.06, 1.09, 1.14, (30, 20, 8, 125))
    shadow = sketch.done(blur=0.07)
    start, end = (shadow.width - cell) // 2, (shadow.width + cell) // 2 + cell // 4
    return shadow.crop((start, start, end, end))


@lru_cache(256)
def wall(cell: int, variant: int, open_sides: tuple[bool, ...]) -> Image.Image:
    """Courses of stone, outlined on each side that no wall joins: north, east, south, west.

    It is solid unless it casts a shadow, which falls to the east and south.
    """
    sketch, random = Sketch(cell), Random(variant)
    sketch.box(0, 0, 1, 1, MORTAR)
    for course, joints in enumerate(((0, 0.5), (-0.25, 0.25, 0.75), (0, 0.5))):
        for left in joints:
            # A stone that runs into the next square must match its other half.
            shade = random.randint(-9, 12) if 0 <= left <= 0.5 else 0
            red, green, blue = (part + shade for part in STONE)
            top, bottom = course / 3 + 0.018, (course + 1) / 3 - 0.018
            sketch.box(left + 0.018, top, left + 0.482, bottom, (red, green, blue), 0.04)
    edges = ((0, 0, 1, 0.06), (0.94, 0, 1, 1), (0, 0.92, 1, 1), (0, 0, 0.06, 1))
    if open_sides[0]:
        sketch.box(0, 0.06, 1, 0.11, "#7f889c")
    for is_open, edge in zip(open_sides, edges, strict=True):
        if is_open:
            sketch.box(*edge, WALL_EDGE)
    stone = sketch.done().convert("RGB")
    if not (open_sides[1] or open_sides[2]):
        return stone
    shaded = _wall_shadow(cell).copy()
    shaded.paste(stone)
    return shaded


@lru_cache(64)
def door(cell: int, *, shut: bool, upright: bool) -> Image.Image:
    """`upright` is for a wall that runs down the picture."""
    sketch = Sketch(cell, 0.15)
    if shut:
        sketch.box(0.05, 0.27, 0.95, 0.73, DARK_WOOD)
        for top in (0.31, 0.445, 0.58):
            sketch.box(0.1, top, 0.9, top + 0.11, WOOD)
        for left in (0.22, 0.71):
            sketch.box(left, 0.27, left + 0.07, 0.73, IRON)
        sketch.disc(0.5, 0.5, 0.085, DARK_WOOD)
        sketch.disc(0.5, 0.5, 0.06, "#f4cf5d")
    else:
        for step in range(1, 6):
            angle = step * tau / 32
            sketch.disc(0.12 + 0.68 * cos(angle), 0.55 - 0.68 * sin(angle), 0.025, DARK_WOOD)
        sketch.line([(0.12, 0.55), (0.32, -0.1)], DARK_WOOD, 0.19)
        sketch.line([(0.13, 0.52), (0.31, -0.07)], WOOD, 0.12)
    for left in (0, 0.88):
        sketch.box(left, 0.2, left + 0.12, 0.8, WALL_EDGE, 0.02)
    if upright:
        sketch.image = sketch.image.transpose(Image.Transpose.TRANSPOSE)
    return sketch.done(shadow=True)


@lru_cache(64)
def cover(cell: int, variant: int) -> Image.Image:
    """A crate, not quite straight."""
    sketch = Sketch(cell, 0.15)
    sketch.box(0.13, 0.13, 0.87, 0.87, DARK_WOOD, 0.05)
    sketch.box(0.165, 0.165, 0.835, 0.835, LIGHT_WOOD, 0.03)
    sketch.box(0.25, 0.25, 0.75, 0.75, DARK_WOOD)
    for left in (0.27, 0.43, 0.59):
        sketch.box(left, 0.27, left + 0.14, 0.73, WOOD)
    sketch.line([(0.27, 0.73), (0.73, 0.27)], DARK_WOOD, 0.14)
    sketch.line([(0.23, 0.77), (0.77, 0.23)], LIGHT_WOOD, 0.09)
    sketch.image = sketch.image.rotate((-7, 3, -2, 8)[variant], Image.Resampling.BILINEAR)
    return sketch.done(shadow=True)


@lru_cache(64)
def rough(cell: int, variant: int) -> Image.Image:
    """Stones and tufts on darker earth."""
    sketch, random = Sketch(cell), Random(variant)
    sketch.box(0, 0, 1, 1, (112, 112, 48, 92))
    spots = [(0.24, 0.26), (0.72, 0.22), (0.5, 0.52), (0.22, 0.76), (0.76, 0.74)]
    random.shuffle(spots)
    for number, (x, y) in enumerate(spots):
        x, y = x + random.uniform(-0.06, 0.06), y + random.uniform(-0.06, 0.06)
        if number < 2:
            for lean in (-0.1, 0, 0.1):
                sketch.line([(x + lean / 4, y + 0.1), (x + lean, y - 0.08)], "#56692c", 0.035)
            continue
        size = random.uniform(0.08, 0.14)
        turns = [(corner + random.uniform(-0.3, 0.3)) * tau / 6 for corner in range(6)]
        for scale, lift, colour in ((1.2, 0, "#5f5744"), (0.95, 0.02, "#aaa28d")):
            reach = size * scale
            corners = [(x + reach * cos(t), y - lift + 0.8 * reach * sin(t)) for t in turns]
            sketch.polygon(corners, colour)
    return sketch.done()
