"""Range bands, point blank and the longest throw."""

import re
from typing import Literal, NamedTuple

from rules.core.text.names import Names
from rules.errors import Refusal
from rules.imperium.blows import Blow
from rules.imperium.book import Book
from rules.imperium.figures import base_to_strike, strength
from rules.imperium.rows.weapons import Weapon
from rules.imperium.trooper import Trooper
from rules.maths import half_up

Reach = Literal["point_blank", "short", "medium", "long", "maximum"]
REACHES: dict[str, Reach] = {
    "point blank": "point_blank",
    "short": "short",
    "medium": "medium",
    "long": "long",
    "maximum": "maximum",
}
_REACHES: Names[Reach] = Names("range", [*REACHES.items(), ("close", "short")])
_DISTANCE = re.compile(r"([0-9]{1,6})(?:\.([0-9])[0-9]*)? *(?:m|k?m|metres?|meters?)?")
MOST_POINT_BLANK = 10


class Range(NamedTuple):
    reach: Reach
    metres: int | None = None

    @property
    def words(self) -> str:
        if self.metres is not None:
            return f"{self.metres} m"
        return self.reach.replace("_", " ") + " range"


SHORT = Range("short")


def point_blank(weapon: Weapon, to_strike: int) -> int:
    return min(half_up(to_strike * (weapon.max_range or 0), 1000), MOST_POINT_BLANK)


def limits(book: Book, trooper: Trooper, blow: Blow) -> tuple[int, int, int]:
    """Where short, medium and long range end."""
    weapon = blow.weapon
    most = weapon.max_range or max(half_up(strength(book, trooper), 3), 1) * (weapon.throw or 1)
    for upgrade in blow.upgrades:
        most = half_up(most * upgrade.range_factor, 100)
    if weapon.bands:
        return *weapon.bands, most
    return (half_up(most, 3), half_up(2 * most, 3), most) if weapon.thrown else (most, most, most)


def read_distance(typed: str) -> int | None:
    """The nearest whole number, whatever its unit."""
    match = _DISTANCE.fullmatch(typed.strip().lower().replace(",", ""))
    return int(match[1]) + (int(match[2] or 0) >= 5) if match else None


def read_band(typed: str) -> Reach:
    name = typed.lower().removesuffix("range")
    if not _REACHES.matches(name):
        raise Refusal("Give the range in metres, or as point blank, short, medium or long.")
    return _REACHES.find(name)


def read_range(book: Book, trooper: Trooper, blow: Blow, typed: str) -> Range:
    weapon = blow.weapon
    if not typed:
        return SHORT
    metres = read_distance(typed)
    if metres is None:
        reach = read_band(typed)
        banded = weapon.point_blank if reach == "point_blank" else weapon.bands or weapon.thrown
        return Range(reach) if banded else SHORT
    short, medium, most = limits(book, trooper, blow)
    if metres > most:
        far = "that far" if trooper.npc and not weapon.max_range else f"beyond {most} m"
        raise Refusal(
            f"{weapon.name} does not reach {far}. Get closer with /move, or give a shorter range."
        )
    if weapon.point_blank and metres <= point_blank(weapon, base_to_strike(trooper)):
        return Range("point_blank", metres)
    if metres <= medium:
        return Range("short" if metres <= short else "medium", metres)
    return Range("maximum" if metres == most and weapon.drop_off else "long", metres)
