"""What a fighter looks like. `cell` is the side of a square, in pixels."""

import io
from functools import lru_cache
from math import cos, sin, tau

from PIL import Image, ImageOps

from cogs.ui.map.lettering import font, write
from cogs.ui.map.sprites import Colour, Sketch
from rules.core.map.view import FULL_BAR

# Each side has a shape as well as a colour, so that nobody needs to tell colours apart.
# A shape is its number of corners and its turn; a circle has none.
_SIDES = (
    ("#1f6fd6", 0, 0),
    ("#c9302c", 4, 1 / 8),
    ("#1d8348", 6, 0),
    ("#8e44ad", 4, 0),
    ("#b35c00", 5, -1 / 4),
    ("#0e7c86", 8, 1 / 16),
)
INK, RIM, FALLEN, GOLD = "#14171f", "#ffffff", "#6b707b", "#ffc933"
HEALTHY, HURT, FAILING, SPENT = "#4cd964", "#ffc933", "#ff5a4d", "#4a505e"
RADIUS, SPILL = 0.5, 0.3


def colour_of(side: int) -> str:
    return _look(side)[0]


def _look(side: int) -> tuple[str, int, float]:
    """Only the players are blue circles, however many sides there are."""
    return _SIDES[side if side < len(_SIDES) else 2 + (side - 2) % (len(_SIDES) - 2)]


def _shape(sketch: Sketch, side: int, radius: float, fill: Colour) -> None:
    _, corners, turn = _look(side)
    if not corners:
        sketch.disc(0.5, 0.5, radius, fill)
    elif (corners, turn) == (4, 1 / 8):
        low, high = 0.52 - radius, 0.48 + radius
        sketch.box(low, low, high, high, fill, max(radius - 0.32, 0.04))
    else:
        reach = radius * (1 + 1 / cos(tau / corners / 2)) / 2 * 1.04
        angles = [(corner / corners + turn) * tau for corner in range(corners)]
        sketch.polygon([(0.5 + reach * cos(a), 0.5 + reach * sin(a)) for a in angles], fill)


@lru_cache(256)
def body(
    cell: int, side: int, label: str, portrait: bytes, *, down: bool, dead: bool, hidden: bool
) -> Image.Image:
    """With a portrait, the label is only a number, and goes in a corner."""
    sketch, radius = Sketch(cell, SPILL), RADIUS - 0.07 * down
    _shape(sketch, side, radius, INK)
    _shape(sketch, side, radius - 0.025, colour_of(side) if down or portrait else RIM)
    _shape(sketch, side, radius - 0.07, FALLEN if down else colour_of(side))
    if portrait:
        _lay_portrait(sketch, cell, side, radius - 0.11, portrait, grey=down)
    if down:
        sketch.line([(0.14, 0.86), (0.86, 0.14)], INK, 0.1)
        if dead:
            sketch.line([(0.14, 0.14), (0.86, 0.86)], INK, 0.1)
    if not portrait:
        _fit(sketch, label, 0.5, 0.5 if down else 0.46, 0.52, 2 * radius - 0.22)
    elif label:
        sketch.disc(0.8, 0.18, 0.29, RIM)
        sketch.disc(0.8, 0.18, 0.26, INK)
        _fit(sketch, label, 0.8, 0.18, 0.46, 0.46)
    sprite = sketch.done(shadow=not (down or hidden))
    if hidden or dead:
        sprite.putalpha(sprite.getchannel("A").point(lambda alpha: alpha * 5 // 8))
    return sprite


def _lay_portrait(
    sketch: Sketch, cell: int, side: int, radius: float, content: bytes, *, grey: bool
) -> None:
    window = Sketch(cell, SPILL)
    _shape(window, side, radius, RIM)
    left, top, right, bottom = box = window.image.getbbox() or (0, 0, 1, 1)
    face = Image.open(io.BytesIO(content), formats=["JPEG"]).convert("L" if grey else "RGB")
    # Faces tend to be above the middle.
    fitted = ImageOps.fit(face, (right - left, bottom - top), centering=(0.5, 0.25))
    sketch.image.paste(fitted.convert("RGBA"), box, window.image.crop(box))


def _fit(sketch: Sketch, text: str, x: float, y: float, size: float, room: float) -> None:
    points = int(size * sketch.unit)
    points = min(points, int(room * sketch.unit * 100 / max(font(100).getlength(text), 1)))
    # Few sizes, so that few fonts are kept.
    write(sketch.image, text, max(points - points % 4, 4), RIM, *sketch.at(x, y))


@lru_cache(64)
def health_bar(cell: int, bar: int) -> Image.Image:
    sketch = Sketch(cell, 0.1)
    sketch.box(0.08, 0.81, 0.92, 1.01, INK, 0.07)
    sketch.box(0.12, 0.85, 0.88, 0.97, SPENT, 0.04)
    if bar:
        colour = HEALTHY if bar * 3 > FULL_BAR * 2 else HURT if bar * 3 > FULL_BAR else FAILING
        sketch.box(0.12, 0.85, 0.12 + 0.76 * bar / FULL_BAR, 0.97, colour, 0.04)
    return sketch.done()


@lru_cache(32)
def halo(cell: int, side: int) -> Image.Image:
    """Behind whoever is up."""
    glow, ring = Sketch(cell, 0.6), Sketch(cell, 0.6)
    _shape(glow, side, RADIUS + 0.28, GOLD)
    _shape(ring, side, RADIUS + 0.17, INK)
    _shape(ring, side, RADIUS + 0.14, GOLD)
    return Image.alpha_composite(glow.done(blur=0.12), ring.done())


@lru_cache(64)
def marker(cell: int, side: int, radius: float) -> Image.Image:
    """A side's shape, small: for a step of the last move, or for someone out of the picture."""
    sketch = Sketch(cell)
    _shape(sketch, side, radius + 0.04, RIM)
    _shape(sketch, side, radius, colour_of(side))
    return sketch.done()
