"""What a fight keeps of its map."""

from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta

from rules.core.catalogue.book import FrozenStruct

LONGEST_SIDE = 52
COLUMNS = (*ascii_uppercase, *(f"A{letter}" for letter in ascii_uppercase))
_Side = Annotated[int, Meta(ge=1, le=LONGEST_SIDE)]


class Square(FrozenStruct, frozen=True, array_like=True, order=True):
    """Counted from 0 at the top left, which people call A1."""

    column: int
    row: int

    @property
    def name(self) -> str:
        return f"{COLUMNS[self.column]}{self.row + 1}"


class Map(FrozenStruct, frozen=True):
    """`ground.ground_of` unpacks it. It is compressed, since the journal copies its fight."""

    width: _Side
    height: _Side
    # The side of a square, as the game reads a distance.
    scale: str
    packed: bytes
    # The id of the picture under the grid, or 0.
    background: int = 0


class LastMove(FrozenStruct, frozen=True, array_like=True):
    """The latest move that players saw, from its first square to its last."""

    who: int
    path: tuple[Square, ...]
