"""The ground of a picture: everything that lies under the tokens."""

import io
from functools import lru_cache

from PIL import Image, ImageDraw

from cogs.ui.map import tiles
from cogs.ui.map.sprites import stamp
from cogs.ui.map.window import Window
from rules.core.map.grid.ground import COVER, DOOR, FLOOR, FOG, OPEN_DOOR, ROUGH, WALL, Ground

_AROUND = ((0, -1), (1, 0), (0, 1), (-1, 0))


# Each is about 2 MB, or 11 MB for the whole of the largest map.
@lru_cache(3)
def terrain(ground: Ground, window: Window, cell: int, background: bytes, gm: bool) -> Image.Image:
    """Callers share it, so must not draw on it."""
    image = (
        _background(ground, window, cell, background, gm=gm)
        if background
        else _repeated(tiles.floor(cell), window, cell)
    )
    walls = []
    for column, row, x, y in _squares(window, cell):
        mark = ground.terrain[row * ground.width + column]
        if mark == FLOOR:
            continue
        variant = (column * 7 + row * 5 + column * row // 3) % tiles.VARIANTS
        if mark == ROUGH:
            stamp(image, tiles.rough(cell, variant), x, y)
        elif mark == COVER:
            stamp(image, tiles.cover(cell, variant), x, y)
        elif mark in (DOOR, OPEN_DOOR):
            north, east, south, west = _beside(ground, column, row, WALL + DOOR + OPEN_DOOR)
            upright = north + south > east + west
            stamp(image, tiles.door(cell, shut=mark == DOOR, upright=upright), x, y)
        elif mark == WALL:
            walls.append((variant, tuple(not w for w in _beside(ground, column, row, WALL)), x, y))
    for _, (_, east, south, _), x, y in walls:
        if east or south:
            stamp(image, tiles.wall_shadow(cell), x, y)
    for variant, open_sides, x, y in walls:
        image.paste(tiles.wall(cell, variant, open_sides), (x - cell // 2, y - cell // 2))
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


def _beside(ground: Ground, column: int, row: int, marks: str) -> list[bool]:
    """Whether the square to the north, east, south and west has one of these marks."""
    return [
        0 <= column + across < ground.width
        and 0 <= row + down < ground.height
        and ground.terrain[(row + down) * ground.width + column + across] in marks
        for across, down in _AROUND
    ]


def _repeated(patch: Image.Image, window: Window, cell: int) -> Image.Image:
    image = Image.new("RGB", (len(window.columns) * cell, len(window.rows) * cell))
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
