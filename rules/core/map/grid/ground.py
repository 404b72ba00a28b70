"""The ground of a map: what is on each square, and where the fog lies."""

import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from msgspec import structs

from rules.core.map.stored import Map, Square
from rules.errors import Refusal

# As a text plan writes them. START is floor on which the party is placed.
FLOOR, WALL, DOOR, OPEN_DOOR, COVER, ROUGH, START = ".", "#", "+", "/", "o", "~", "P"
TERRAINS = FLOOR + WALL + DOOR + OPEN_DOOR + COVER + ROUGH + START
# What stops both sight and feet.
SOLID = WALL + DOOR
FOG, CLEAR = "?", " "


@dataclass(frozen=True, slots=True)
class Ground:
    """`terrain` and `fog` have a character for each square, row by row."""

    width: int
    height: int
    terrain: str
    fog: str

    @classmethod
    def of(cls, width: int, height: int, terrain: str = "") -> "Ground":
        """With no fog, and all floor unless `terrain` is given."""
        return cls(width, height, terrain or FLOOR * (width * height), CLEAR * (width * height))

    def __contains__(self, square: Square) -> bool:
        return 0 <= square.column < self.width and 0 <= square.row < self.height

    def __getitem__(self, square: Square) -> str:
        return self.terrain[square.row * self.width + square.column]

    def index(self, square: Square) -> int:
        return square.row * self.width + square.column

    def square(self, index: int) -> Square:
        return Square(index % self.width, index // self.width)

    def squares(self) -> Iterator[Square]:
        return map(self.square, range(len(self.terrain)))

    def around(self, centre: Square, span: int) -> list[Square]:
        """The block that reaches so many squares each way from this one."""
        columns = range(max(centre.column - span, 0), min(centre.column + span + 1, self.width))
        rows = range(max(centre.row - span, 0), min(centre.row + span + 1, self.height))
        return [Square(column, row) for row in rows for column in columns]

    def fogged(self, square: Square) -> bool:
        return self.fog[self.index(square)] == FOG

    def with_terrain(self, squares: Iterable[Square], terrain: str) -> "Ground":
        return replace(self, terrain=self._painted(self.terrain, squares, terrain))

    def with_fog(self, squares: Iterable[Square], fog: bool) -> "Ground":
        return replace(self, fog=self._painted(self.fog, squares, FOG if fog else CLEAR))

    def _painted(self, layer: str, squares: Iterable[Square], mark: str) -> str:
        marks = list(layer)
        for square in squares:
            marks[self.index(square)] = mark
        return "".join(marks)

    def packed(self) -> bytes:
        return zlib.compress((self.terrain + self.fog).encode(), 9)


def with_ground(stored: Map, ground: Ground) -> Map:
    return structs.replace(stored, packed=ground.packed())


@lru_cache(64)
def ground_of(stored: Map) -> Ground:
    """Refuses ground that is damaged, as that of an edited campaign file may be."""
    count = stored.width * stored.height
    try:
        text = zlib.decompressobj().decompress(stored.packed, 2 * count + 1).decode("ascii")
    except (zlib.error, UnicodeError):
        text = ""
    terrain, fog = text[:count], text[count:]
    if len(fog) != count or set(terrain) - set(TERRAINS) or set(fog) - {FOG, CLEAR}:
        raise Refusal("The ground of this map is damaged. A GM can replace it with /map new.")
    return Ground(stored.width, stored.height, terrain, fog)


@lru_cache(64)
def known_to_players(ground: Ground) -> Ground:
    """The ground with plain floor wherever there is fog."""
    if FOG not in ground.fog:
        return ground
    pairs = zip(ground.terrain, ground.fog, strict=True)
    return replace(ground, terrain="".join(FLOOR if fog == FOG else on for on, fog in pairs))


def fog_lifted(before: Map, after: Map) -> bool:
    """Whether any square that was in fog no longer is."""
    pairs = zip(ground_of(before).fog, ground_of(after).fog, strict=False)
    return any(was == FOG != now for was, now in pairs)
