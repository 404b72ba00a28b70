"""The font, and the letters that stand for each fighter."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from rules.core.map.stored import COLUMNS
from rules.core.map.view import MapView

FONT = Path(__file__).parent / "font" / "DejaVuSans-Bold.ttf"
# No font has a glyph for this, so it gives the box that stands for a missing one.
_UNASSIGNED = "\uffff"


@lru_cache(32)
def font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FONT, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(512)
def stencil(text: str, size: int) -> Image.Image:
    """The text as a mask, cut to its ink."""
    left, top, right, bottom = map(int, font(size).getbbox(text))
    mask = Image.new("L", (right - left, bottom - top))
    ImageDraw.Draw(mask).text((-left, -top), text, 255, font(size))
    return mask


def write(image: Image.Image, text: str, size: int, colour: str, x: float, y: float) -> None:
    """Centred on a point."""
    mask = stencil(text, size)
    image.paste(colour, (int(x - mask.width / 2), int(y - mask.height / 2)), mask)


@lru_cache(1024)
def _in_font(letter: str) -> bool:
    drawn, missing = (font(16).getmask(each) for each in (letter, _UNASSIGNED))
    return bytes(drawn) != bytes(missing)


def _initials(name: str, number: int) -> Iterator[str]:
    """What a token might say, the best first."""
    words = unicodedata.normalize("NFKC", name).split()[: -1 if number else None]
    words = ["".join(c for c in word if c.isalnum() and _in_font(c)) for word in words]
    if not (words := [word for word in words if word]):
        return
    first = words[0][0].upper()[0]
    if number:
        yield first
    seconds = [*(word[0].upper()[0] for word in reversed(words[1:])), *words[0][1:]] or [""]
    for second in seconds:
        # The letters are laid out from the left, whichever way their script runs.
        backwards = unicodedata.bidirectional(first) in ("R", "AL")
        yield second + first if backwards else first + second


def labels(view: MapView) -> dict[int, str]:
    """A different label for each token, by its character's id: "Ba" for Barry, "O2" for Orc 2.

    A name that the font cannot write gets a letter of the alphabet.
    """
    # The hidden choose last, so that a GM's labels are the players' too.
    tokens = sorted(view.tokens, key=lambda token: (token.hidden, token.npc, token.name))
    chosen = _labels(tuple((token.name, token.number) for token in tokens))
    return {token.who: label for token, label in zip(tokens, chosen, strict=True)}


@lru_cache(256)
def _labels(names: tuple[tuple[str, int], ...]) -> tuple[str, ...]:
    taken: dict[str, None] = {}
    for name, number in names:
        taken[next(label for label in _candidates(name, number) if label not in taken)] = None
    return tuple(taken)


def _candidates(name: str, number: int) -> Iterator[str]:
    digits = str(number)[-3:] if number else ""
    yield from (letters + digits for letters in _initials(name, number))
    yield from (letters + digits for letters in COLUMNS)
    yield from map(str, count(1))


@lru_cache(1024)
def needs_key(name: str, number: int, label: str) -> bool:
    """Whether the label is not taken from the name, so that nobody could guess whose it is."""
    letters = label.removesuffix(str(number)[-3:]) if number else label
    return letters not in _initials(name, number)
