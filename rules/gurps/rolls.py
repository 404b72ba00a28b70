"""The success roll: 3d6 at or under effective skill."""

import re
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.core.character.effects import ALL_ROLLS, effect_bonus
from rules.core.requests import split_modifiers, whole_number
from rules.core.text.lists import names_with_commas
from rules.core.text.render import Arg, Code, Secret, Text, joined, rolled, verdict
from rules.errors import Refusal
from rules.gurps.book import Book
from rules.gurps.figures import figures, wound_penalty
from rules.gurps.hero import Hero, Table
from rules.maths import percent

LOWEST_TRIED = 3
_WAYS = Counter(map(sum, product(range(1, 7), repeat=3)))
_BAND = re.compile(r"(.*?)[ (]*([+−–-]? ?[0-9]{1,3})?\)?")
# A named amount that goes into an effective skill.
Term = tuple[str, int]


class Test(NamedTuple):
    """A roll about to be made. Defence, knock-out and resistance rolls are `always` made."""

    name: str
    level: int
    terms: Sequence[Term] = ()
    always: bool = False
    # What the working calls `level`.
    base: str = "skill"

    @property
    def target(self) -> int:
        return self.level + sum([amount for _, amount in self.terms])


class Result(NamedTuple):
    """`total` is 0 if the skill was too low to roll."""

    target: int
    total: int
    success: bool
    critical: bool
    faces: Sequence[int] = ()

    @property
    def margin(self) -> int:
        return self.target - self.total

    @property
    def standing(self) -> tuple[bool, bool, int]:
        """The higher wins a quick contest."""
        return self.success, self.total > 0, self.margin if self.total else 0


def judge(target: int, total: int, faces: Sequence[int] = ()) -> Result:
    if total <= 4 or total <= min(target - 10, 6):
        return Result(target, total, True, True, faces)
    if total <= min(target, 16):
        return Result(target, total, True, False, faces)
    critical = total == 18 or (total == 17 and target <= 15) or total - target >= 10
    return Result(target, total, False, critical, faces)


def _outcomes(target: int, always: bool) -> list[tuple[Result, int]]:
    if target < LOWEST_TRIED and not always:
        return [(Result(target, 0, False, False), 216)]
    return [(judge(target, total), ways) for total, ways in _WAYS.items()]


def chance(target: int, always: bool = False) -> Fraction:
    return Fraction(sum(ways for result, ways in _outcomes(target, always) if result.success), 216)


@lru_cache(maxsize=256)
def odds(target: int, always: bool = False) -> str:
    return percent(chance(target, always))


@lru_cache(maxsize=1024)
def contest_chance(
    mine: tuple[int, bool], theirs: tuple[int, bool], must_succeed: bool = False
) -> Fraction:
    """The chance of winning outright. Each side is a target and whether it is always rolled."""
    others = [(result.standing, ways) for result, ways in _outcomes(*theirs)]
    wins = sum(
        ways * sum(count for standing, count in others if result.standing > standing)
        for result, ways in _outcomes(*mine)
        if result.success or not must_succeed
    )
    return Fraction(wins, 216 * 216)


def hindrances(book: Book, hero: Hero, kind: str, *, wounds: bool = True) -> list[Term]:
    """The wound penalty, and the effects on this kind of roll."""
    terms = []
    if wounds and hero.wounds:
        terms.append(("wounds", wound_penalty(hero, figures(book, hero.build))))
    if hero.effects:
        terms.append(("effects", effect_bonus(hero, ALL_ROLLS, kind)))
    return terms


def roll(scene: Table, hero: Hero, purpose: str, test: Test) -> Result:
    target = test.target
    if target < LOWEST_TRIED and not test.always:
        return Result(target, 0, False, False)
    faces = scene.dice(hero, purpose, 3, 6)
    return judge(target, sum(faces), faces)


def show(
    scene: Table, hero: Hero, test: Test, result: Result, label: Arg = "", *, veiled: bool = False
) -> None:
    """A line of working. It is `veiled` when it holds a figure of somebody else, an NPC."""
    terms = "".join([f" {amount:+} {name}".rstrip() for name, amount in test.terms if amount])
    working = terms and f"{test.level} {test.base}{terms}"
    needs = Text("{} needs {}", label, result.target) if label else Text("Needs {}", result.target)
    if result.total:
        dice = rolled("3d6 ({}, {}, {})".format(*result.faces), result.total, secret=hero.npc)
        line = joined([Text("{} ({})", needs, odds(result.target, test.always)), working, dice])
        public = Text("{} {}", label or "Rolled", dice)
    else:
        line, public = joined([needs, working, "too low to roll"]), Text("Too hard to roll for.")
    scene.detail("{}", Secret(line, public) if veiled or hero.npc else line)


def outcome(hero: Hero, result: Result) -> Arg:
    """Success or Failure. A margin would give away an NPC's skill."""
    margin: Arg = result.margin if result.total else ""
    if result.total and (result.margin >= 0) != result.success:
        margin = Text("(margin {})", Code(f"{result.margin:+}"))
    return verdict(result.success, margin, critical=result.critical, secret=hero.npc)


def difficulty(book: Book, typed: str) -> Term:
    """A band, at its harsher value unless the milder is named: `Very Hard -6`."""
    match = _BAND.fullmatch(" ".join(typed.split()))
    band = book.difficulties.find(match[1] if match and match[1] else typed)
    number = whole_number(match[2]) if match and match[2] else None
    if number is None:
        return band.name, band.harshest
    for amount in (number, -number):
        if band.harshest <= amount <= band.mildest:
            return band.name, amount
    allowed = " or ".join(map(str, dict.fromkeys([band.mildest, band.harshest])))
    raise Refusal(f"{band.name} is {allowed}. Put anything more in the modifier.")


def modifier_terms(book: Book, typed: str) -> list[Term]:
    """Numbers and named difficulties."""
    if not typed:
        return []
    total, names = split_modifiers(typed, names_with_commas(book))
    return [*(difficulty(book, name) for name in names), ("", total)]
