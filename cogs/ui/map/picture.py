"""Putting a map's picture together. It takes a few milliseconds, so call it in a thread."""

import io
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw

from cogs.ui.map import lettering, tokens, words
from cogs.ui.map.lettering import stencil, write
from cogs.ui.map.sprites import stamp
from cogs.ui.map.terrain import terrain
from cogs.ui.map.window import Window, around_the_fight, whole_map
from rules.core.map.stored import COLUMNS, Square
from rules.core.map.view import MapView

FRAME, TEXT, FAINT = "#1b1f2a", "#e8ebf2", "#9aa3b8"
# In pixels: about twice a phone's width, and the sides that a square may have.
WIDTH, CELLS = 720, (32, 40, 48, 56)
EDGE, RIM, FOOTER, TYPE_SIZE = 40, 10, 42, 22
NARROWEST = 600
Centre = Callable[[Square], tuple[int, int]]


@dataclass(frozen=True, slots=True)
class MapPicture:
    # Its comment holds the text version, which the local table prints.
    jpeg: bytes
    alt_text: str
    text_version: str
    # The label and name of each token that does not bear its own initials.
    key: tuple[tuple[str, str], ...]
    cropped: bool


def draw(view: MapView, pictures: Mapping[int, bytes], *, whole: bool) -> MapPicture:
    """`pictures` are the background and the portraits, by id. Any may be missing."""
    window = whole_map(view) if whole else around_the_fight(view)
    longest = max(len(window.columns), len(window.rows))
    cell = max((size for size in CELLS if size * longest <= WIDTH), default=CELLS[0])
    ground = terrain(view.ground, window, cell, pictures.get(view.background, b""), view.gm)
    width = max(EDGE + ground.width + RIM, NARROWEST)
    left = (width - ground.width + EDGE - RIM) // 2
    image = Image.new("RGB", (width, EDGE + ground.height + FOOTER), FRAME)
    image.paste(ground, (left, EDGE))

    def centre(square: Square) -> tuple[int, int]:
        across, down = square.column - window.columns.start, square.row - window.rows.start
        return left + across * cell + cell // 2, EDGE + down * cell + cell // 2

    labels = lettering.labels(view)
    _coordinates(image, view, window, cell, left)
    _footer(image, view, window, cell, left)
    _last_move(image, view, window, cell, centre)
    _tokens(image, view, window, cell, centre, labels, pictures)
    text, out = words.text_version(view, window, labels), io.BytesIO()
    image.save(out, "JPEG", quality=82, comment=text.encode())
    key = [
        (labels[t.who], t.name)
        for t in view.tokens
        if t.portrait not in pictures and lettering.needs_key(t.name, t.number, labels[t.who])
    ]
    cropped = window != whole_map(view)
    return MapPicture(out.getvalue(), words.alt_text(view), text, tuple(sorted(key)), cropped)


def _coordinates(image: Image.Image, view: MapView, window: Window, cell: int, left: int) -> None:
    """Those of whoever is up are in gold."""
    columns, rows = window.columns, window.rows
    image.paste(_letters(columns, cell, TEXT), (left, 0))
    image.paste(_numbers(rows, cell, TEXT), (left - EDGE, EDGE))
    for square in (t.square for t in view.tokens if t.up and t.square in window):
        column, row = square.column, square.row
        x, y = (column - columns.start) * cell, (row - rows.start) * cell
        image.paste(_letters(range(column, column + 1), cell, tokens.GOLD), (left + x, 0))
        image.paste(_numbers(range(row, row + 1), cell, tokens.GOLD), (left - EDGE, EDGE + y))


@lru_cache(32)
def _letters(columns: range, cell: int, colour: str) -> Image.Image:
    """The top edge, above these columns."""
    edge, size = Image.new("RGB", (len(columns) * cell, EDGE), FRAME), _edge_type(cell)
    for at, name in enumerate(COLUMNS[columns.start : columns.stop]):
        fitting = size if len(name) == 1 else min(size, cell // 2)
        write(edge, name, fitting, colour, (at + 0.5) * cell, EDGE / 2)
    return edge


@lru_cache(32)
def _numbers(rows: range, cell: int, colour: str) -> Image.Image:
    """The left edge, beside these rows."""
    edge = Image.new("RGB", (EDGE, len(rows) * cell), FRAME)
    for at, row in enumerate(rows):
        write(edge, str(row + 1), _edge_type(cell), colour, EDGE / 2, (at + 0.5) * cell)
    return edge


def _edge_type(cell: int) -> int:
    return min(TYPE_SIZE + 4, cell * 3 // 4)


def _footer(image: Image.Image, view: MapView, window: Window, cell: int, left: int) -> None:
    """The scale, and what the picture leaves out."""
    draw, y = ImageDraw.Draw(image), image.height - FOOTER // 2
    left = min(left, EDGE)
    draw.rectangle((left, y - 1, left + cell, y + 2), TEXT)
    for x in (left, left + cell - 2):
        draw.rectangle((x, y - 7, x + 2, y + 8), TEXT)
    middle = left + cell + 12 + stencil(view.scale, TYPE_SIZE).width / 2
    write(image, view.scale, TYPE_SIZE, TEXT, middle, y)
    outside = sum(token.square not in window and not token.down for token in view.tokens)
    cropped = window != whole_map(view) and not outside
    notes = [
        "GM's view" if view.gm else "",
        f"{outside} more outside" if outside else "",
        f"part of {view.ground.width} × {view.ground.height}" if cropped else "",
    ]
    if note := " · ".join(filter(None, notes)):
        middle = image.width - RIM - stencil(note, TYPE_SIZE).width / 2
        write(image, note, TYPE_SIZE, FAINT, middle, y)


def _last_move(
    image: Image.Image, view: MapView, window: Window, cell: int, centre: Centre
) -> None:
    """A trail of dots, from a larger one where the move began."""
    path = view.last_move
    if not path:
        return
    side = next(token.side for token in reversed(view.tokens) if token.square == path[-1])
    for here, there in pairwise(path):
        if here in window and there in window:
            (x, y), (next_x, next_y) = centre(here), centre(there)
            for third in range(3):
                at = x + (next_x - x) * third // 3, y + (next_y - y) * third // 3
                stamp(image, tokens.marker(cell, side, 0.09), *at)
    if path[0] in window:
        stamp(image, tokens.marker(cell, side, 0.2), *centre(path[0]))


def _tokens(
    image: Image.Image,
    view: MapView,
    window: Window,
    cell: int,
    centre: Centre,
    labels: Mapping[int, str],
    pictures: Mapping[int, bytes],
) -> None:
    for token in view.tokens:
        if token.up and token.square in window:
            stamp(image, tokens.halo(cell, token.side), *centre(token.square))
    left, top = centre(Square(window.columns.start - 1, window.rows.start - 1))
    right, bottom = centre(Square(window.columns.stop, window.rows.stop))
    for token in view.tokens:
        x, y = centre(token.square)
        if token.square not in window:
            if not token.down:
                x = min(max(x, left + cell // 2), right - cell // 2)
                y = min(max(y, top + cell // 2), bottom - cell // 2)
                stamp(image, tokens.marker(cell, token.side, 0.17), x, y)
            continue
        portrait = pictures.get(token.portrait, b"")
        label = str(token.number or "")[-3:] if portrait else labels[token.who]
        state = {"down": token.down, "dead": token.dead, "hidden": token.hidden}
        stamp(image, tokens.body(cell, token.side, label, portrait, **state), x, y)
        if not token.down:
            stamp(image, tokens.health_bar(cell, token.bar), x, y)
