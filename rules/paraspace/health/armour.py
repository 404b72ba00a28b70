"""Armour, and how much of a blow it stops (ParaSpace, pp. 60-62)."""

from collections.abc import Sequence
from typing import NamedTuple

from rules.maths import half_up
from rules.paraspace.catalogue.rows.gear import Armour

MOST_AC = 23


class Layer(NamedTuple):
    """Armour, which takes `tou` off a blow unless the SA finds a gap."""

    ac: int
    tou: int
    complete: bool = False

    def stops(self, sa: int) -> int:
        return self.tou if self.complete or sa <= self.ac else 0


def total_armour_value(pieces: Sequence[Armour]) -> Layer:
    ac = min(sum(piece.ac for piece in pieces), MOST_AC)
    tou = half_up(sum(piece.ac * piece.tou for piece in pieces), ac) if ac else 0
    return Layer(ac, tou, any(piece.complete for piece in pieces))


class Hit(NamedTuple):
    """One hit: its Strike Amount, and its damage before and after armour."""

    sa: int
    force: int = 0
    # What got through the armour.
    damage: int = 0


def damage_after_armour(layers: Sequence[Layer], force: int, sa: int) -> int:
    for layer in layers:
        force -= layer.stops(sa)
    return max(force, 0)


def armour_working(layers: Sequence[Layer], sa: int) -> str:
    return "".join(
        f" -{layer.tou} armour" if layer.stops(sa) else ", past the armour" for layer in layers
    )
