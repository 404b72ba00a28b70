"""The chart of a roll's odds. It is drawn in a worker, so nothing here imports Discord."""

import io
import os
from collections.abc import Iterator

from rules.core.forecast.chances import Odds, odds_of
from rules.dice import Dialect

# Discord does not say which theme a reader has, and no ink is clear on both white and near
# black. So the chart brings its own ground. Blue and orange suit every kind of colour vision.
GROUND, INK, GRID = "#232833", "#f2f4f8", "#454d5e"
BLUE, WHITE, ORANGE, GREY = "#5aa9f0", "#f2f4f8", "#f5a13c", "#79839a"
# A phone shows it about 300 points wide, where this type is the size of a message's small print.
INCHES, DOTS, TYPE_SIZE = (4.5, 2.8), 200, 13
LONGEST_AXIS = 30


def odds_with_chart(
    text: str, dialect: Dialect, target: int | None
) -> Iterator[tuple[Odds, bytes | None]]:
    """Give the odds and then their chart, so that the odds survive if time runs out."""
    odds = odds_of(text, dialect, target)
    yield odds, None
    prepare_matplotlib()
    yield odds, draw(odds)


def prepare_matplotlib() -> None:
    """Call this before importing it."""
    from platformdirs import user_cache_path

    # Scanning a machine's fonts can outlast the time limit, and numpy would start a thread for
    # each core. A folder of our own keeps that short list of fonts from other programs.
    os.environ.update(
        MPL_IGNORE_SYSTEM_FONTS="1",
        MPLCONFIGDIR=str(user_cache_path("roundkeeper") / "matplotlib"),
        OPENBLAS_NUM_THREADS="1",
    )


def _key(odds: Odds) -> list[tuple[str, str]]:
    """The colour and label of the totals below, at and above the target."""
    if odds.target:
        total = f"{odds.target.total:,}"
        short = len(total) < 5
        labels = (f"under {total}", total, f"over {total}") if short else ("under", "at", "over")
        return list(zip((BLUE, WHITE, ORANGE), labels, strict=True))
    if comparison := odds.comparison:
        sides = (comparison.holds(comparison.target + way) for way in (-1, 0, 1))
        return [(BLUE, "success") if holds else (GREY, "failure") for holds in sides]
    return [(BLUE, "")]


def draw(odds: Odds) -> bytes:
    from matplotlib.figure import Figure
    from matplotlib.layout_engine import ConstrainedLayoutEngine
    from matplotlib.patches import Patch
    from matplotlib.ticker import MaxNLocator

    figure = Figure(INCHES, DOTS, facecolor=GROUND, layout=ConstrainedLayoutEngine(w_pad=0.1))
    axes = figure.add_subplot(facecolor=GROUND)
    key, step, bars = _key(odds), odds.step, odds.bars
    width = step * (0.85 if len(bars) <= 40 else 1)
    shift = (step - 1) / 2 if odds.grouped else 0
    for side, (colour, _) in enumerate(key):
        drawn = [bar for bar in bars if bar.parts[side]]
        axes.bar(
            [bar.start + shift for bar in drawn],
            [100 * bar.parts[side] for bar in drawn],
            width,
            [100 * sum(bar.parts[:side]) for bar in drawn],
            color=colour,
            antialiased=False,
        )
    low, high = bars[0].start, bars[-1].start
    axes.set_xlim(low + shift - 0.7 * step, high + shift + 0.7 * step)
    axes.set_ylim(0, 105 * max(sum(bar.parts) for bar in bars))
    room = max(LONGEST_AXIS // (max(len(f"{low:,}"), len(f"{high:,}")) + 1), 2)
    if (high - low) // step < room and not odds.grouped:
        axes.set_xticks([bar.start for bar in bars])
    else:
        axes.xaxis.set_major_locator(MaxNLocator(room, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.yaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter("{x:g}%")
    axes.tick_params(colors=INK, labelsize=TYPE_SIZE, left=False)
    axes.grid(axis="y", color=GRID)
    axes.set_axisbelow(True)
    axes.spines[:].set_visible(False)
    if odds.grouped:
        axes.set_xlabel(f"in groups of {step:,}", color=INK, size=TYPE_SIZE)
    if len(key) > 1:
        figure.legend(
            handles=[Patch(color=colour, label=label) for colour, label in dict(key).items()],
            loc="outside upper center",
            ncols=3,
            frameon=False,
            labelcolor=INK,
            fontsize=TYPE_SIZE,
            handlelength=0.8,
            handletextpad=0.4,
            columnspacing=1.2,
        )
    image = io.BytesIO()
    figure.savefig(image, format="png")
    return image.getvalue()
