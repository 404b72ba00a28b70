"""The range and the named modifiers of an attack (ParaSpace, pp. 56-59)."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from rules.core.map.measures import METRE, Gap, Measures, Unit
from rules.core.requests import split_modifiers
from rules.core.text.lists import names_with_commas
from rules.core.text.names import Names, fold
from rules.errors import Refusal
from rules.paraspace.book import Book
from rules.paraspace.character import Person
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.gear_rows import AttackModifier
from rules.paraspace.rolls import Bonus

POINT_BLANK, MELEE, HALF, FULL, DOUBLE = RANGES = (
    "point-blank",
    "melee",
    "half range",
    "full range",
    "double range",
)
POINT_BLANK_CM = 2
RANGE_TN = {POINT_BLANK: -1, MELEE: -1, HALF: -1, FULL: 0, DOUBLE: 8}
# The groups that mean something hand to hand.
ANY_ATTACK = ("awareness", "no defence", "weapon size", "magical")
_RANGES: Names[str] = Names(
    "range",
    [*zip(RANGES, RANGES, strict=True), ("short", HALF), ("normal", FULL), ("long", DOUBLE)],
)
_NUMBER = r"([0-9]{1,6}(?:\.[0-9]{1,3})?)"
_SPEED = re.compile(r"(.*?) *" + _NUMBER + r" *(cm|cm/a|km/h|kph|kmph|mph|)")
_SPEED_STEP = {"c": 5, "k": 10, "m": 6}


def _band(typed: str) -> Gap:
    if len(found := _RANGES.matches(typed)) == 1 and fold(typed):
        band = found[0][1]
        return Gap(band, METRE.metres if band in (MELEE, POINT_BLANK) else None)
    raise Refusal(f"Give the range as {', '.join(RANGES)}, or a distance such as 30 cm or 15 m.")


# The book's own rule of thumb: 2 cm on the table, 1 metre and 3 feet.
CM = Unit("cm", Fraction(1, 2))
MEASURES = Measures((METRE, CM, Unit("ft", Fraction(1, 3), ("feet",))), CM, _band)


def read_range(typed: str) -> str | Fraction:
    """One of RANGES, or a distance in cm on the table."""
    gap = MEASURES.read(typed)
    return gap.metres / CM.metres if gap.unit and gap.metres is not None else gap.text


def range_band(typed: str, reach: int | None) -> str:
    """With no range given it is full range, which changes nothing."""
    declared = read_range(typed) if typed else FULL
    if isinstance(declared, str):
        return declared
    if declared <= POINT_BLANK_CM:
        return POINT_BLANK
    if reach is None:
        return FULL
    if declared > 2 * reach:
        raise Refusal(
            "That is beyond double range, so it cannot hit. Get closer, or change weapon."
        )
    return HALF if 2 * declared <= reach else FULL if declared <= reach else DOUBLE


@dataclass(slots=True)
class Situation:
    """What the attacker declared: a number for the strike, and a row from each group."""

    number: int = 0
    rows: dict[str, AttackModifier] = field(default_factory=dict)
    # Full steps of the target's speed.
    steps: int = 1

    def amount(self, group: str, otherwise: int = 0) -> int:
        return self.rows[group].amount if group in self.rows else otherwise


def read_situation(book: Book, typed: str) -> Situation:
    if not typed:
        return Situation()
    number, names = split_modifiers(typed, names_with_commas(book))
    situation = Situation(number)
    for name in names:
        speed = None if book.attack_modifiers.get(name) else _SPEED.fullmatch(name.lower())
        row = book.attack_modifiers.find((speed[1] or "moving") if speed else name)
        if speed and row.group != "speed":
            raise Refusal(f"{row.name} takes no number. Separate modifiers with commas.")
        if speed:
            situation.steps = Fraction(speed[2]) // _SPEED_STEP[speed[3][:1] or "c"]
        other = situation.rows.setdefault(row.name if row.group == "other" else row.group, row)
        if other is not row:
            raise Refusal(f"{other.name} and {row.name} cannot both apply. Choose one.")
    return situation


def missile_modifiers(book: Book, situation: Situation, target: Person, band: str | None) -> Bonus:
    """What is added to the TN. A target's size, posture and sprint count unless named."""
    if "off the cuff" in situation.rows:
        return Bonus()
    stats, steps = figures(book, target), situation.steps
    found = [book.modifier_for("size", target.size or stats.usual_size)]
    if target.stance.prone:
        found.append(book.modifier_for("posture"))
    if band == MELEE:
        found.append(book.modifier_for("melee"))
    if target.stance.sprinting and "speed" not in situation.rows:
        found.append(book.modifier_for("speed"))
        steps = stats.move(bracket_of(book, target))[1] // _SPEED_STEP["c"]
    harder = Bonus().plus(RANGE_TN[band], "range") if band else Bonus()
    for row in ({row.group: row for row in found if row} | situation.rows).values():
        if row.group not in ANY_ATTACK:
            times = steps if row.group == "speed" else 1
            harder = harder.plus(row.amount * times, row.name.lower())
    return harder
