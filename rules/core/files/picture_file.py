"""Turning an uploaded picture into the small JPEG that is kept of it.

`portrait` and `background` are jobs for the worker. Pillow is imported only once it is needed.
"""

from __future__ import annotations

import io
import warnings
from collections.abc import Iterator
from typing import TYPE_CHECKING

from rules.errors import Refusal

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_UPLOAD, MOST_PIXELS = 10 * 1024 * 1024, 40_000_000
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
PORTRAIT_SIDE = 256
# Of a kept copy. One this large still fits in a record of a campaign file.
LONGEST_SIDE, LARGEST_KEPT = 1664, 1_400_000
# What shows through a transparent picture.
BACKDROP = "#d9d2c0"
WHAT_TO_SEND = "Send a JPEG, PNG, WebP or GIF."
TOO_SLOW = "Send a smaller copy of the picture."
_HEIC_BRANDS = (b"ftypheic", b"ftypheix", b"ftyphevc", b"ftypmif1", b"ftypmsf1")
_TOO_MANY_PIXELS = (
    f"A picture can have at most {MOST_PIXELS // 1_000_000} million pixels. "
    "Send a smaller copy, or a screenshot of it."
)


def check_size(size: int) -> None:
    if size > LARGEST_UPLOAD:
        raise Refusal("A picture can be at most 10 MB. Send a smaller copy, or a screenshot of it.")


def portrait(content: bytes) -> Iterator[bytes]:
    image = _decoded(content, at_least=2 * PORTRAIT_SIDE)
    image.thumbnail((PORTRAIT_SIDE, PORTRAIT_SIDE))
    yield _encoded(image, quality=85)


def background(content: bytes, columns: int, rows: int) -> Iterator[bytes]:
    """Stretched to a grid, so that no square takes any colour from its neighbour, which may be
    under fog. Each is resized alone, and fills whole blocks of the JPEG."""
    from PIL import Image

    image = _decoded(content)
    cell = min(LONGEST_SIDE // max(columns, rows) // 8 * 8, 64)
    grid = Image.new("RGB", (columns * cell, rows * cell))
    for row in range(rows):
        top, bottom = _share(image.height, row, rows)
        for column in range(columns):
            left, right = _share(image.width, column, columns)
            square = image.crop((left, top, right, bottom)).resize((cell, cell))
            grid.paste(square, (column * cell, row * cell))
    yield _encoded(grid, quality=70)


def _share(length: int, part: int, parts: int) -> tuple[int, int]:
    start = length * part // parts
    return start, max(length * (part + 1) // parts, start + 1)


def _decoded(content: bytes, at_least: int = 0) -> Image:
    """Upright, opaque and without metadata. Of an animation, its first frame."""
    from PIL import Image, ImageOps, UnidentifiedImageError

    check_size(len(content))
    try:
        with warnings.catch_warnings(action="ignore"):
            image: Image.Image = Image.open(io.BytesIO(content), formats=FORMATS)
            if image.width * image.height > MOST_PIXELS:
                raise Refusal(_TOO_MANY_PIXELS)
            if at_least:
                image.draft("RGB", (at_least, at_least))
            ImageOps.exif_transpose(image, in_place=True)
            if image.mode == "I;16":
                image = image.point(lambda level: level / 256)
            flat = Image.new("RGB", image.size, BACKDROP)
            if image.has_transparency_data:
                flat.paste(image := image.convert("RGBA"), mask=image)
            else:
                flat.paste(image)
            return flat
    except Refusal:
        raise
    except Image.DecompressionBombError:
        raise Refusal(_TOO_MANY_PIXELS) from None
    except UnidentifiedImageError:
        if content[4:12] in _HEIC_BRANDS:
            raise Refusal(
                f"Roundkeeper cannot read HEIC photos. {WHAT_TO_SEND} A screenshot of it will do."
            ) from None
        raise Refusal(
            f"That file is not a picture that Roundkeeper can read. {WHAT_TO_SEND}"
        ) from None
    except Exception:
        # Pillow's decoders raise many kinds of error for a damaged file.
        raise Refusal(
            "That picture is damaged or cut short. Save it again and resend it."
        ) from None


def _encoded(image: Image, *, quality: int) -> bytes:
    out = io.BytesIO()
    image.save(out, "JPEG", quality=quality, subsampling=0, optimize=True)
    if out.tell() > LARGEST_KEPT:
        raise Refusal("That picture has too much fine detail to keep. Send a smaller copy.")
    return out.getvalue()


def is_sound(content: bytes) -> bool:
    """Whether these bytes could be a kept copy: a whole JPEG, and no larger than those are."""
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(content), formats=["JPEG"])
        if (
            len(content) > LARGEST_KEPT
            or max(image.size) > LONGEST_SIDE
            or image.info.get("progressive")
        ):
            return False
        image.load()
    except Exception:
        return False
    return True
