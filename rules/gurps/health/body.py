"""The hit locations of a body."""

import re

from rules.errors import Refusal
from rules.gurps.character.model import Location

TORSO, EYE = "torso", "eye"
# The body of anyone whose sheet gives none.
HUMANOID = (
    Location(name="Eyes", kind=EYE, penalty=-9, dr=0),
    Location(name="Skull", kind="skull", rolls=(3, 4), penalty=-7, extra_dr=2),
    Location(name="Face", kind="face", rolls=(5, 5), penalty=-5),
    Location(name="Right Leg", kind="leg", rolls=(6, 7), penalty=-2),
    Location(name="Right Arm", kind="arm", rolls=(8, 8), penalty=-2),
    Location(name="Torso", kind=TORSO, rolls=(9, 10)),
    Location(name="Groin", kind="groin", rolls=(11, 11), penalty=-3),
    Location(name="Left Arm", kind="arm", rolls=(12, 12), penalty=-2),
    Location(name="Left Leg", kind="leg", rolls=(13, 14), penalty=-2),
    Location(name="Hand", kind="hand", rolls=(15, 15), penalty=-4),
    Location(name="Foot", kind="foot", rolls=(16, 16), penalty=-4),
    Location(name="Neck", kind="neck", rolls=(17, 18), penalty=-5),
    Location(name="Vitals", kind="vitals", penalty=-3),
)
_ROLLS = re.compile(r"([0-9]{1,3})(?: ?[-–] ?([0-9]{1,3}))?")


def main_location(body: tuple[Location, ...]) -> Location:
    """Where a hit lands unless it is aimed: the torso, or else the easiest place to hit."""
    return max(body, key=lambda place: (place.kind == TORSO, place.penalty))


def read_rolls(text: str) -> tuple[int, int]:
    """The lowest and highest roll in text such as `9-10` or `5`."""
    match = _ROLLS.fullmatch(text)
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise Refusal("should be a roll or a span of rolls, such as 5 or 9-10.")
    return int(match[1]), int(match[2] or match[1])
