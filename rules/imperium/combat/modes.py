"""What can be typed as an attack's `mode`."""

import re
from functools import lru_cache

from msgspec import Struct

from rules.core.text.names import Names, fold
from rules.errors import Refusal

PLAIN_MODE = "normal"
MODES = {
    "area": "blanket everyone named",
    "subdue": "stun, to knock out",
    "dual": "a weapon in each hand",
    "off hand": "with the weaker hand",
    "throw": "throw it",
    "disarm": "catch their weapon",
    "slam-fire": "quick, but it fouls",
    "slow-fire": "careful, but slow",
    "vehicle": "from a vehicle's mount",
    "cut line": "free someone entangled",
}
_OTHER_NAMES = {
    "burst": "area",
    "auto": "area",
    "sweep": "area",
    "area fire": "area",
    "stun": "subdue",
    "subduing": "subdue",
    "offhand": "off hand",
    "thrown": "throw",
    "slam": "slam-fire",
    "slow": "slow-fire",
}
_MODES = Names("mode", [*((mode, mode) for mode in MODES), *_OTHER_NAMES.items()])
_NUMBER = re.compile(r"(?:setting|x)? ?([0-9]{1,4}) ?(?:kg)?")


class Mode(Struct, frozen=True):
    flags: frozenset[str] = frozenset()
    number: int | None = None  # A stunner's setting, or a rock's weight.
    other: str = ""  # A manoeuvre or a load.


@lru_cache(maxsize=256)
def read_mode(typed: str) -> Mode:
    flags, number, other = set(), None, ""
    for part in filter(None, map(str.strip, typed.split(","))):
        if fold(part) == PLAIN_MODE:
            continue
        if flag := _MODES.get(part):
            flags.add(flag)
        elif match := _NUMBER.fullmatch(fold(part)):
            if not part[-1:].isalnum() or any(mark in part for mark in ".-"):
                raise Refusal("Give a setting or a weight as a whole number, such as 3.")
            number = int(match[1])
        elif other:
            raise Refusal(f"Choose either “{other}” or “{part}”.")
        else:
            other = part
    if {"dual", "off hand"} <= flags:
        raise Refusal("Choose either “dual” or “off hand”.")
    return Mode(frozenset(flags), number, other)
