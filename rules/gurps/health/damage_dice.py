"""Damage as sheets write it (`2d+1 cut`, `sw+2(2) imp`), and the dice for each ST."""

import re
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.core.text.names import listed
from rules.errors import Refusal

MOST_DICE = 1000
HIGHEST_TABLE_ST = 40
CRUSHING, IMPALING, FATIGUE = "cr", "imp", "fat"
PIERCING = ("pi-", "pi", "pi+", "pi++")
# Each type's full name, and its wounding multiplier in halves. Impaling would double, but the
# house rules give it an extra wound instead.
DAMAGE_TYPES = {
    "cr": ("crushing", 2),
    "cut": ("cutting", 3),
    "imp": ("impaling", 2),
    "pi-": ("small piercing", 1),
    "pi": ("piercing", 2),
    "pi+": ("large piercing", 3),
    "pi++": ("huge piercing", 4),
    "burn": ("burning", 2),
    "cor": ("corrosion", 2),
    "tox": ("toxic", 2),
    "fat": ("fatigue", 2),
}
_SHORT = {name: short for short, (name, _) in DAMAGE_TYPES.items()} | {
    "crush": "cr",
    "impale": "imp",
    "pierce": "pi",
    "corrosive": "cor",
    "fire": "burn",
    "heat": "burn",
    "acid": "cor",
}
_NEAR = 0.75
_DAMAGE = re.compile(
    r"(?:(?P<base>sw|thr)(?:ing|ust)?|(?P<dice>[0-9]{1,4})d6?|(?P<flat>[0-9]{1,5}))"
    r"(?P<adds>(?: ?[+-] ?[0-9]{1,5}){0,3})"
    r"(?: ?[x*] ?(?P<times>[1-9][0-9]{0,3}))?"
    r"(?: ?\((?P<divisor>[0-9]{1,4}(?:\.[0-9]{1,3})?|\.[0-9]{1,3}|∞)\))?"
    r"(?: (?P<fragments>\[[^\]]*\]))?"
    r"(?: (?!x ?[0-9]|d\b)(?P<type>(?:small |large |huge )?[a-z]+\+{0,2}-?)"
    r"(?P<remark>[ ,;.(/].*)?)?"
)
# What the books write after a type: fragments, and modifiers such as explosive. The GM plays them.
_BOOK_REMARK = re.compile(r"\[[^\]]*\]|\b(?:exp?|inc|sur|rad|dkb|dbk|nkb|dbt|nbt)\b|/point")
_PLAIN_SIGNS = str.maketrans("−–×", "--x")


class DamageDice(NamedTuple):
    """A damage roll and its type. With a `base` of sw or thr, it uses the wielder's own dice."""

    dice: int
    adds: int = 0
    times: int = 1
    # The armour divisor as it was written, or empty.
    divisor: str = ""
    type: str = CRUSHING
    base: str = ""
    remark: str = ""

    @property
    def roll(self) -> str:
        start = self.base or (f"{self.dice}d" if self.dice else "")
        adds = f"{self.adds:+}" if self.adds else ""
        total = start + adds if start else str(max(self.adds, 0))
        return f"{total}x{self.times}" if self.times > 1 else total

    def __str__(self) -> str:
        divisor = f"({self.divisor})" if self.divisor else ""
        return f"{self.roll}{divisor} {self.type} {self.remark}".rstrip()

    def wielded(self, thrust: "DamageDice", swing: "DamageDice") -> "DamageDice":
        """This damage with sw or thr replaced by the wielder's dice."""
        if not self.base:
            return self
        own = swing if self.base == "sw" else thrust
        return self._replace(
            base="", dice=own.dice, adds=own.adds + self.adds, times=own.times * self.times
        )


def damage_type(typed: str) -> str:
    """The short name of a type. One that the rules do not know stays as it is."""
    plain = " ".join(typed.lower().translate(_PLAIN_SIGNS).split())
    return _SHORT.get(plain, plain)


@lru_cache(maxsize=2048)
def read_damage(text: str) -> DamageDice | None:
    """Parse damage such as `2d+1 cut`. None means it must be rolled by hand, as `spec.` is."""
    match = _DAMAGE.fullmatch(" ".join(text.lower().translate(_PLAIN_SIGNS).split()))
    if not match:
        return None
    dice, divisor = int(match["dice"] or 0), match["divisor"] or ""
    if dice > MOST_DICE or (divisor not in ("", "∞") and not Fraction(divisor)):
        return None
    adds = sum(map(int, re.findall(r"[+-][0-9]+", match["adds"].replace(" ", ""))))
    remark = f"{(match['remark'] or '').lstrip(' ,;.')} {match['fragments'] or ''}".strip()
    return DamageDice(
        dice,
        adds + int(match["flat"] or 0),
        int(match["times"] or 1),
        divisor,
        damage_type(match["type"] or CRUSHING),
        match["base"] or "",
        remark,
    )


def require_damage(text: str) -> DamageDice:
    """Typed damage. Unlike a sheet's, it can have no stray words after its type."""
    damage_dice = read_damage(text)
    if damage_dice is None:
        raise Refusal(f"“{text}” is not damage. Write it like 2d+1 cut, sw+1 cr or 3d(2) pi.")
    return _without_slips(damage_dice)


def _without_slips(damage_dice: DamageDice) -> DamageDice:
    # A type of the table's own, such as sonic, is allowed. A misspelt one is not.
    kind = damage_dice.type
    if kind not in DAMAGE_TYPES and get_close_matches(kind, [*DAMAGE_TYPES, *_SHORT], 1, _NEAR):
        require_type(kind)
    if stray := _BOOK_REMARK.sub("", damage_dice.remark).strip(" ,;."):
        raise Refusal(
            f"“{stray}” is no part of the damage. If it is another figure, put a comma before it."
        )
    return damage_dice


def require_type(kind: str) -> None:
    if kind not in DAMAGE_TYPES:
        raise Refusal(f"“{kind}” is not a type of damage. Choose {listed(DAMAGE_TYPES)}.")


def require_dice(text: str) -> str:
    """Check typed dice for thrust or swing, and return them in their standard form."""
    damage_dice = read_damage(text)
    if damage_dice is None or damage_dice.base or not damage_dice.dice:
        raise Refusal(f"“{text}” is not a number of dice. Write it like 2d+1.")
    require_type(damage_dice.type)
    return _without_slips(damage_dice).roll


def _dice_at_step(step: int) -> DamageDice:
    """The dice at one step of the damage table, where 0 is 1d: then 1d+1, 1d+2, 2d-1 and so on."""
    if step < -1:
        return DamageDice(1, step)
    dice, adds = divmod(step + 1, 4)
    return DamageDice(dice + 1, adds - 1)


def thrust_for(st: int) -> DamageDice:
    return _dice_at_step((min(max(st, 1), HIGHEST_TABLE_ST) + 1) // 2 - 7)


def swing_for(st: int) -> DamageDice:
    st = min(max(st, 1), HIGHEST_TABLE_ST)
    if st <= 8:
        return _dice_at_step((st + 1) // 2 - 6)
    return _dice_at_step(st - 10 if st <= 27 else 17 + (st - 27) // 2)
