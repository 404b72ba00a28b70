"""Small smooth-edged drawings, measured in squares of the map."""

from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFilter

# Pillow's shapes have jagged edges, so they are drawn this many times too large and shrunk.
FINENESS = 3
Colour = str | tuple[int, int, int] | tuple[int, int, int, int]
Point = tuple[float, float]


class Sketch:
    """A drawing in which (0, 0) to (1, 1) is one square. It may spill a little past that."""

    def __init__(self, cell: int, spill: float = 0) -> None:
        self.unit, self._edge = cell * FINENESS, int(cell * spill) * FINENESS
        side = self.unit + 2 * self._edge
        self.image = Image.new("RGBA", (side, side))
        self._draw = ImageDraw.Draw(self.image)

    def at(self, x: float, y: float) -> Point:
        return self._edge + x * self.unit, self._edge + y * self.unit

    def box(
        self, left: float, top: float, right: float, bottom: float, fill: Colour, radius: float = 0
    ) -> None:
        x, y = self.at(right, bottom)
        self._draw.rounded_rectangle((self.at(left, top), (x - 1, y - 1)), radius * self.unit, fill)

    def disc(self, x: float, y: float, radius: float, fill: Colour) -> None:
        self._draw.circle(self.at(x, y), radius * self.unit, fill)

    def polygon(self, points: Sequence[Point], fill: Colour) -> None:
        self._draw.polygon([self.at(*point) for point in points], fill)

    def line(self, points: Sequence[Point], fill: Colour, width: float) -> None:
        self._draw.line([self.at(*point) for point in points], fill, int(width * self.unit) or 1)

    def done(self, *, blur: float = 0, shadow: bool = False) -> Image.Image:
        sprite = self.image.reduce(FINENESS)
        cell = self.unit / FINENESS
        if blur:
            sprite = sprite.convert("RGBa").filter(ImageFilter.GaussianBlur(blur * cell))
            sprite = sprite.convert("RGBA")
        if not shadow:
            return sprite
        outline = sprite.getchannel("A").filter(ImageFilter.GaussianBlur(cell / 24))
        under = Image.new("RGBA", sprite.size)
        under.paste((0, 0, 0, 130), (int(cell / 32), int(cell / 18)), outline)
        return Image.alpha_composite(under, sprite)


def stamp(image: Image.Image, sprite: Image.Image, x: int, y: int) -> None:
    """Lay a sprite on an image, centred on a point."""
    image.paste(sprite, (x - sprite.width // 2, y - sprite.height // 2), sprite)
