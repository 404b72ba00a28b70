"""A map in words: its alt text, and a version in plain text."""

from collections.abc import Mapping

from cogs.ui.map.window import Window
from rules.core.map.grid.ground import COVER, DOOR, FOG, OPEN_DOOR, ROUGH, WALL
from rules.core.map.stored import COLUMNS
from rules.core.map.view import MapView, Token

# Discord's limit on an attachment's description.
LONGEST_ALT_TEXT = 1024
_MARKS = {
    WALL: "wall",
    DOOR: "door",
    OPEN_DOOR: "open door",
    COVER: "cover",
    ROUGH: "rough ground",
    FOG: "fog",
}


def _heading(view: MapView) -> str:
    return f"A map of {view.ground.width} by {view.ground.height} squares, each {view.scale}."


def _fighter(token: Token) -> str:
    notes = [token.health, "hidden" if token.hidden else "", "up now" if token.up else ""]
    return ", ".join(filter(None, [f"{token.name} at {token.square.name}", *notes]))


def _in_order(view: MapView) -> list[Token]:
    return sorted(view.tokens, key=lambda token: (token.side, token.number, token.name))


def _last_move(view: MapView) -> list[str]:
    path = view.last_move
    return [f"Last move: {path[0].name} to {path[-1].name}."] if path else []


def alt_text(view: MapView) -> str:
    tokens = sorted(_in_order(view), key=lambda token: (not token.up, token.down))
    text = " ".join([_heading(view), *_last_move(view)])
    for done, token in enumerate(tokens):
        longer = f"{text} {_fighter(token)}."
        if len(longer.encode("utf-16-le")) // 2 > LONGEST_ALT_TEXT - len(" And 100 more."):
            return f"{text} And {len(tokens) - done} more."
        text = longer
    return text


def text_version(view: MapView, window: Window, labels: Mapping[int, str]) -> str:
    """The grid in the marks of a text plan, then a key to it."""
    ground, marks = view.ground, set[str]()
    standing = {token.square: labels[token.who] for token in view.tokens}
    room = max([2, *map(len, standing.values())]) + 1
    grid = []
    for row in window.rows:
        start = row * ground.width
        span = slice(start + window.columns.start, start + window.columns.stop)
        cells, fog = list(ground.terrain[span]), ground.fog[span]
        if FOG in fog:
            pairs = zip(cells, fog, strict=True)
            cells = [on * view.gm + FOG if over == FOG else on for on, over in pairs]
        marks.update("".join(cells))
        grid.append(cells)
    for square, label in standing.items():
        if square in window:
            grid[square.row - window.rows.start][square.column - window.columns.start] = label
    padded = f"{{:<{room}}}" * len(window.columns)
    lines = ["   " + padded.format(*COLUMNS[window.columns.start : window.columns.stop])]
    for row, cells in zip(window.rows, grid, strict=True):
        lines.append(f"{row + 1:>2} " + padded.format(*cells))
    lines.append(" ".join([_heading(view), *_last_move(view)]))
    lines.append("  ".join(f"{mark} {name}" for mark, name in _MARKS.items() if mark in marks))
    lines += [f"{labels[token.who].ljust(room)}{_fighter(token)}" for token in _in_order(view)]
    return "\n".join(line.rstrip() for line in lines if line)
