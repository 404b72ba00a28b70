"""The chart of a forecast. It is drawn in a worker, so nothing here imports Discord."""

import io
import warnings
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any

from cogs.ui.pictures.chart import (
    BLUE,
    DOTS,
    GREY,
    GRID,
    GROUND,
    INK,
    ORANGE,
    WHITE,
    prepare_matplotlib,
)
from rules.core.forecast.plays import Risk, Tally
from rules.maths import half_up

MOST_ROWS, LONGEST_NAME = 8, 13
# Sizes are in inches, and so are positions, measured down from the top left corner.
WIDTH, MARGIN, ROW, BAR, NAMES, FIGURES = 4.5, 0.15, 0.38, 0.26, 1.5, 0.75
TYPE_SIZE = 14


def forecast_chart(tally: Tally, risks: Sequence[Risk]) -> Iterator[bytes]:
    """How the fight ends, over each of one side's chance of falling. Those most at risk fit."""
    prepare_matplotlib()
    from matplotlib.figure import Figure

    shown = sorted(risks, key=lambda risk: -risk.down)[:MOST_ROWS]
    height = ROW * (len(shown) + 4.4)
    figure = Figure((WIDTH, height), DOTS, facecolor=GROUND)
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, WIDTH), ylim=(height, 0))
    axes.axis("off")
    won, lost = Fraction(tally.won, tally.plays), Fraction(tally.lost, tally.plays)
    _write(axes, MARGIN, 0.8, f"Victory {_share(won)}", BLUE, weight="bold")
    _write(axes, WIDTH - MARGIN, 0.8, f"Defeat {_share(lost)}", ORANGE, weight="bold", ha="right")
    _bar(axes, MARGIN, WIDTH - MARGIN, 1.7, [(1, ORANGE), (1 - lost, GREY), (won, BLUE)])
    _write(axes, MARGIN, 3.1, "Who falls" if len(shown) == len(risks) else "Most at risk", INK)
    _write(axes, MARGIN + NAMES, 3.1, "■ dies", ORANGE)
    _write(axes, MARGIN + NAMES + 0.9, 3.1, "■ down, but lives", WHITE)
    for row, risk in enumerate(shown, 4):
        cut = len(risk.name) > LONGEST_NAME
        _write(axes, MARGIN, row + 0.1, risk.name[: LONGEST_NAME - cut] + "…" * cut, INK)
        layers = [(Fraction(1), GRID), (risk.down, WHITE), (risk.dead, ORANGE)]
        _bar(axes, MARGIN + NAMES, WIDTH - MARGIN - FIGURES, row + 0.1, layers)
        _write(axes, WIDTH - MARGIN, row + 0.1, _share(risk.down), INK, ha="right")
    image = io.BytesIO()
    # A letter that the font lacks is drawn as a box. The message has each name in full.
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        figure.savefig(image, format="png")
    yield image.getvalue()


def _share(chance: Fraction) -> str:
    whole = half_up(100 * chance)
    if whole in (0, 100) and chance not in (0, 1):
        return ">99%" if whole else "<1%"
    return f"{whole}%"


def _write(axes: Any, x: float, row: float, text: str, colour: str, **style: str) -> None:
    axes.text(
        x, row * ROW, text, color=colour, size=TYPE_SIZE, va="center", parse_math=False, **style
    )


def _bar(
    axes: Any, left: float, right: float, row: float, layers: Sequence[tuple[Fraction | int, str]]
) -> None:
    """Each layer fills its share of the bar from the left, over those before it."""
    for share, colour in layers:
        axes.barh(row * ROW, (right - left) * float(share), BAR, left, color=colour)
