"""The ground of a picture: everything that lies under the tokens."""

import io
import re
from functools import lru_cache

from PIL import Image, ImageDraw

from cogs.ui.map import tiles
from cogs.ui.map.sprites import stamp
from cogs.ui.map.window import Window
from rules.core.map.grid.ground import COVER, DOOR, FLOOR, FOG, OPEN_DOOR, ROUGH, WALL, Ground

_AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0))
_DRAWN = re.compile(f"[{re.escape(WALL + DOOR + OPEN_DOOR + COVER + ROUGH)}]")


# Each is about 2 MB, or 11 MB for the whole of the largest map.
@lru_cache(3)
def terrain(ground: Ground, window: Window, cell: int, background: bytes, gm: bool) -> Image.Image:
    """Callers share it, so must not draw on it."""
    image = (
        _background(ground, window, cell, background, gm=gm)
        if background
        else _repeated(tiles.floor(cell), window, cell)
    )
    # With a border of floor, so that every square has four neighbours.
    width = ground.width + 2
    rows = (
        ground.terrain[at : at + ground.width] for at in range(0, len(ground.terrain), ground.width)
    )
    marks = FLOOR * (width + 1) + (FLOOR * 2).join(rows) + FLOOR * (width + 1)
    walls = []
    for down, row in enumerate(window.rows):
        start = (row + 1) * width + 1
        for found in _DRAWN.finditer(marks, start + window.columns[0], start + window.columns.stop):
            mark, at = found[0], found.start()
            column = at - start
            x, y = (column - window.columns.start) * cell, down * cell
            variant = (column * 7 + row * 5 + column * row // 3) % tiles.VARIANTS
            around = marks[at - width] + marks[at + 1] + marks[at + width] + marks[at - 1]
            if mark == WALL:
                walls.append((tiles.wall(cell, variant, _open_sides(around)), (x, y)))
            else:
                stamp(image, _sprite(mark, cell, variant, around), x + cell // 2, y + cell // 2)
    # In this order, a wall covers the shadows that fall on it.
    for wall, corner in walls:
        image.paste(wall, corner, wall if wall.mode == "RGBA" else None)
    if FOG in ground.fog:
        _lay_fog(image, ground, window, cell, gm=gm)
    return image


def _squares(window: Window, cell: int) -> list[tuple[int, int, int, int]]:
    """The column and row of each, and its centre in pixels."""
    return [
        (column, row, across * cell + cell // 2, down * cell + cell // 2)
        for down, row in enumerate(window.rows)
        for across, column in enumerate(window.columns)
    ]


@lru_cache(256)
def _open_sides(around: str) -> tuple[bool, ...]:
    return tuple(mark != WALL for mark in around)


def _sprite(mark: str, cell: int, variant: int, around: str) -> Image.Image:
    """`around` has the marks to the north, east, south and west."""
    if mark == ROUGH:
        return tiles.rough(cell, variant)
    if mark == COVER:
        return tiles.cover(cell, variant)
    north, east, south, west = (beside in WALL + DOOR + OPEN_DOOR for beside in around)
    return tiles.door(cell, shut=mark == DOOR, upright=north + south > east + west)


def _repeated(patch: Image.Image, window: Window, cell: int) -> Image.Image:
    image = Image.new("RGB", (len(window.columns) * cell, len(window.rows) * cell), None)
    for y in range(-(window.rows.start % tiles.REPEAT) * cell, image.height, patch.height):
        for x in range(-(window.columns.start % tiles.REPEAT) * cell, image.width, patch.width):
            image.paste(patch, (x, y))
    return image


def _fog_mask(ground: Ground) -> Image.Image:
    """A pixel for each square."""
    fogged = bytes(255 * (mark == FOG) for mark in ground.fog)
    return Image.frombytes("L", (ground.width, ground.height), fogged)


def _background(
    ground: Ground, window: Window, cell: int, content: bytes, *, gm: bool
) -> Image.Image:
    whole = Image.open(io.BytesIO(content), formats=["JPEG"]).convert("RGB")
    if not gm and FOG in ground.fog:
        # Before it is resized, which would smear what is hidden into the squares beside it.
        whole.paste(
            tiles.FOG_DARK, mask=_fog_mask(ground).resize(whole.size, Image.Resampling.NEAREST)
        )
    columns, rows = window.columns, window.rows
    shown = (
        columns.start * whole.width / ground.width,
        rows.start * whole.height / ground.height,
        columns.stop * whole.width / ground.width,
        rows.stop * whole.height / ground.height,
    )
    image = whole.resize((len(columns) * cell, len(rows) * cell), Image.Resampling.BILINEAR, shown)
    draw = ImageDraw.Draw(image, "RGBA")
    # A dark line beside a light one shows on any picture.
    for shift, ink in ((1, (255, 255, 255, 45)), (0, (0, 0, 0, 95))):
        for x in range(shift, image.width, cell):
            draw.line((x, 0, x, image.height), ink)
        for y in range(shift, image.height, cell):
            draw.line((0, y, image.width, y), ink)
    return image


def _lay_fog(image: Image.Image, ground: Ground, window: Window, cell: int, *, gm: bool) -> None:
    squares = _squares(window, cell)
    clear = {(c, r) for c, r, _, _ in squares if ground.fog[r * ground.width + c] != FOG}
    for column, row, x, y in squares:
        if (column, row) in clear:
            continue
        if gm:
            stamp(image, tiles.thin_fog(cell), x, y)
        elif any((column + across, row + down) in clear for across, down in _AROUND):
            stamp(image, tiles.fog_fringe(cell), x, y)
    if not gm:
        shown = (window.columns.start, window.rows.start, window.columns.stop, window.rows.stop)
        mask = _fog_mask(ground).crop(shown).resize(image.size, Image.Resampling.NEAREST)
        image.paste(_repeated(tiles.fog(cell), window, cell), mask=mask.convert("1"))
