"""A Result: the die, what is added to it, the wound penalty and Luck."""

from collections.abc import Iterable
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.core.text.render import Arg, Text, face_list, joined, rolled, secret_if, verdict
from rules.maths import half_up, percent
from rules.paraspace.book import Table
from rules.paraspace.character import Person

LUCK = 5
FACES = range(1, 11)
# Labels a Base Level in a working, where the reply has already named the skill.
SKILL = "skill"


class Bracket(IntEnum):
    Unhurt = 0
    Light = 1
    Mild = 2
    Heavy = 3
    Serious = 4
    Critical = 5
    Deadly = 6
    Dead = 7


# By bracket, what is taken off a Result or a move in cm, and what it is divided by.
_TAKEN = (0, 0, 1, 3, 0, 0, 0, 0)
_DIVISOR = (1, 1, 1, 1, 2, 4, 4, 4)


class Bonus(NamedTuple):
    """What is added to a die, and its working."""

    total: int = 0
    working: str = ""

    def plus(self, amount: int, label: str) -> "Bonus":
        if not amount:
            return self
        return Bonus(self.total + amount, f"{self.working} {amount:+} {label}".rstrip())


class Result(NamedTuple):
    total: int
    shown: Arg
    # A 1 that Luck has raised does not count.
    natural_one: bool = False


def wounded(total: int, bracket: Bracket) -> int:
    """Halving or quartering must not improve a Result below 0."""
    if total > 0 and bracket >= Bracket.Serious:
        return half_up(total, _DIVISOR[bracket])
    return total - _TAKEN[bracket]


def penalty_words(bracket: Bracket) -> str:
    if bracket >= Bracket.Serious:
        return f"÷{_DIVISOR[bracket]}"
    return f"-{_TAKEN[bracket]}" if _TAKEN[bracket] else ""


@lru_cache(maxsize=1024)
def outcomes(bonus: int, bracket: Bracket, divisor: int = 1) -> tuple[int, ...]:
    """The Result that each face of the D10 gives."""
    return tuple(wounded(half_up(face, divisor) + bonus, bracket) for face in FACES)


def roll(
    scene: Table,
    person: Person,
    purpose: str,
    bonus: Bonus,
    bracket: Bracket,
    *,
    divisor: int = 1,
    against: Iterable[Person] = (),
    luck: bool = True,
) -> Result:
    """`divisor` divides an unskilled die. Those it is aimed `against` may lower it with Luck."""
    face = scene.die(person, purpose, 10)
    die = half_up(face, divisor)
    shown = f"D10 ({face})" if divisor == 1 else f"D10/{divisor} ({face}→{die})"
    total, working = _hurt(die + bonus.total, shown + bonus.working, bracket)
    moved = LUCK * scene.luck(person, purpose, against) if luck else 0
    return _finished(person, Bonus(total, working).plus(moved, "Luck"), face == 1 and moved <= 0)


def roll_fitness(
    scene: Table, person: Person, purpose: str, bonus: Bonus, bracket: Bracket, *, luck: bool = True
) -> Result:
    """Wounds scale only the die here, or a quartered Result could never stop the bleeding."""
    face = scene.die(person, purpose, 10)
    die, working = _hurt(face, f"D10 ({face})", bracket)
    whole = Bonus(die + bonus.total, working + bonus.working)
    moved = LUCK * scene.luck(person, purpose) if luck else 0
    return _finished(person, whole.plus(moved, "Luck"), False)


def _hurt(total: int, working: str, bracket: Bracket) -> tuple[int, str]:
    after = wounded(total, bracket)
    if after == total:
        return total, working
    working = f"({working})" if bracket >= Bracket.Serious else working
    return after, f"{working} {penalty_words(bracket)} {bracket.name}"


def _finished(person: Person, whole: Bonus, natural_one: bool) -> Result:
    return Result(whole.total, rolled(whole.working, whole.total, secret=person.npc), natural_one)


def roll_plain(scene: Table, person: Person, purpose: str, count: int = 1, plus: int = 0) -> Result:
    """D10s for a time or an amount, which neither wounds nor Luck can change."""
    faces = scene.dice(person, purpose, count, 10)
    dice = f"{count}D10" if count > 1 else "D10"
    working = f"{dice} {face_list(faces)}" + f" {plus:+}" * bool(plus)
    return Result(sum(faces) + plus, rolled(working, sum(faces) + plus))


def by_margin(margin: int) -> Text:
    """A Result that equals its TN succeeds."""
    return verdict(margin >= 0, margin)


def with_chance(person: Person, chance: Fraction, shown: Arg) -> Text:
    """An NPC's chance would give away its bonus."""
    return joined([secret_if(person.npc, percent(chance)), shown])
