"""An attack's named modifiers, and what each range adds to its TN (ParaSpace, pp. 56-59)."""

import re
from dataclasses import dataclass, field
from fractions import Fraction

from rules.core.mechanics.modifiers import Bonus, read_typed
from rules.core.text.lists import names_with_commas
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.gear import AttackModifier
from rules.paraspace.character.model import ParaSpaceCharacter
from rules.paraspace.character.stats import bracket_of, stats_of

POINT_BLANK, MELEE, HALF, FULL, DOUBLE = RANGES = (
    "point-blank",
    "melee",
    "half range",
    "full range",
    "double range",
)
RANGE_TN = {POINT_BLANK: -1, MELEE: -1, HALF: -1, FULL: 0, DOUBLE: 8}
# The groups of modifiers that apply to melee as well as to missiles.
ANY_ATTACK = ("awareness", "no defence", "weapon size", "magical")
_NUMBER = r"([0-9]{1,6}(?:\.[0-9]{1,3})?)"
_SPEED = re.compile(r"(.*?) *" + _NUMBER + r" *(cm|cm/a|km/h|kph|kmph|mph|)")
_SPEED_STEP = {"c": 5, "k": 10, "m": 6}


@dataclass(slots=True)
class Situation:
    """What the attacker declared: a number for the strike, and a row from each group."""

    number: int = 0
    rows: dict[str, AttackModifier] = field(default_factory=dict)
    # Full steps of the target's speed.
    steps: int = 1

    def amount(self, group: str, otherwise: int = 0) -> int:
        return self.rows[group].amount if group in self.rows else otherwise

    def with_row(self, row: AttackModifier) -> "Situation":
        """A copy that has this modifier too, unless one of its group was named."""
        return Situation(self.number, {row.group: row} | self.rows, self.steps)


def read_situation(book: Book, typed: str) -> Situation:
    if not typed:
        return Situation()
    number, names, _ = read_typed(typed, names_with_commas(book))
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


def missile_modifiers(
    book: Book, situation: Situation, target: ParaSpaceCharacter, band: str | None
) -> Bonus:
    """What is added to the TN. A target's size, posture and sprint count unless named."""
    if "off the cuff" in situation.rows:
        return Bonus()
    stats, steps = stats_of(book, target), situation.steps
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
