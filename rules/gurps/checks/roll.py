"""The success roll: 3d6 at or under effective skill."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from rules.core.events.kinds import Attempt, results_of
from rules.core.mechanics.modifiers import NO_BONUS, Term
from rules.core.text.render import Arg, Code, Secret, Text, joined, rolled, verdict
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.maths import percent

LOWEST_TRIED = 3
TOO_LOW = f"effective skill is below {LOWEST_TRIED}"
_WAYS = Counter(map(sum, product(range(1, 7), repeat=3)))


class SuccessRoll(NamedTuple):
    """A 3d6 roll about to be made.

    Defence, knock-out and resistance rolls are `always_rolled`, however low their target.
    """

    name: str
    level: int
    terms: Sequence[Term] = ()
    always_rolled: bool = False
    # The word shown after `level` in the roll's working.
    base: str = "skill"

    @property
    def target(self) -> int:
        return self.level + sum([amount for _, amount in self.terms])

    def at_most(self, limit: int) -> "SuccessRoll":
        """The roll with a last term that holds its target down to a limit."""
        over = max(self.target - limit, 0)
        return self._replace(terms=[*self.terms, (f"to the limit of {limit}", -over)])


class RollResult(NamedTuple):
    """How a success roll came out. `total` is 0 if the target was too low to roll."""

    target: int
    total: int
    success: bool
    critical: bool
    faces: Sequence[int] = ()

    @property
    def margin(self) -> int:
        return self.target - self.total

    @property
    def contest_rank(self) -> tuple[bool, bool, int]:
        """A key that orders results in a quick contest, where the higher wins."""
        return self.success, self.total > 0, self.margin if self.total else 0


def judge(target: int, total: int, faces: Sequence[int] = ()) -> RollResult:
    """Decide whether a total succeeds against a target, and whether it is critical."""
    if total <= 4 or total <= min(target - 10, 6):
        return RollResult(target, total, True, True, faces)
    if total <= min(target, 16):
        return RollResult(target, total, True, False, faces)
    critical = total == 18 or (total == 17 and target <= 15) or total - target >= 10
    return RollResult(target, total, False, critical, faces)


def _outcomes(target: int, always_rolled: bool) -> list[tuple[RollResult, int]]:
    if target < LOWEST_TRIED and not always_rolled:
        return [(RollResult(target, 0, False, False), 216)]
    return [(judge(target, total), ways) for total, ways in _WAYS.items()]


def chance(target: int, always_rolled: bool = False) -> Fraction:
    return Fraction(
        sum(ways for result, ways in _outcomes(target, always_rolled) if result.success), 216
    )


@lru_cache(maxsize=256)
def chance_words(target: int, always_rolled: bool = False) -> str:
    return percent(chance(target, always_rolled))


@lru_cache(maxsize=1024)
def contest_chance(
    mine: tuple[int, bool], theirs: tuple[int, bool], must_succeed: bool = False
) -> Fraction:
    """The chance of winning outright. Each side is a target and whether it is always rolled."""
    others = [(result.contest_rank, ways) for result, ways in _outcomes(*theirs)]
    wins = sum(
        ways * sum(count for standing, count in others if result.contest_rank > standing)
        for result, ways in _outcomes(*mine)
        if result.success or not must_succeed
    )
    return Fraction(wins, 216 * 216)


def as_announced(scene: GameScene, purpose: str, success_roll: SuccessRoll) -> SuccessRoll:
    """The roll as it was shown before its defender was asked, whatever has changed since."""
    target = success_roll.target
    if change := int(scene.progress.figure(purpose, target)) - target:
        return success_roll._replace(terms=[*success_roll.terms, ("as first rolled", change)])
    return success_roll


def roll(
    scene: GameScene, character: GurpsCharacter, purpose: str, success_roll: SuccessRoll
) -> RollResult:
    target = success_roll.target
    if target < LOWEST_TRIED and not success_roll.always_rolled:
        scene.corrections.unrolled += 1
        return RollResult(target, 0, False, False)
    faces = scene.dice(character, purpose, 3, 6)
    return judge(target, sum(faces), faces)


def show_roll(
    scene: GameScene,
    character: GurpsCharacter,
    success_roll: SuccessRoll,
    result: RollResult,
    label: Arg = "",
    *,
    secret: bool = False,
    unrolled: Arg = f"No roll, since {TOO_LOW}.",
) -> None:
    """Add a roll's working to the reply. `secret` hides it when it includes an NPC's figure.
    Players then read `unrolled` if it was too low to roll."""
    terms = NO_BONUS.plus_terms(success_roll.terms).working
    working = terms and f"{success_roll.level} {success_roll.base}{terms}"
    needs = Text("{} needs {}", label, result.target) if label else Text("Needs {}", result.target)
    if result.total:
        dice = rolled("3d6 ({}, {}, {})".format(*result.faces), result.total, secret=character.npc)
        line = joined(
            [
                Text("{} ({})", needs, chance_words(result.target, success_roll.always_rolled)),
                working,
                dice,
            ]
        )
        public: Arg = Text("{} {}", label or "Rolled", dice)
    else:
        line, public = joined([needs, working, "too low to roll"]), unrolled
    scene.detail("{}", Secret(line, public) if secret or character.npc else line)


def roll_for_table(scene: GameScene, character: GurpsCharacter, suffix: str = "") -> None:
    """After a critical, roll 3d6 for a GM who uses the book's tables."""
    faces = scene.dice(character, f"critical table{suffix}", 3, 6)
    scene.detail("For the book's critical table, if you use it: `3d6` = **{}**", sum(faces))


def outcome_words(character: GurpsCharacter, result: RollResult, *, secret: bool = False) -> Arg:
    """Success or Failure, with the margin hidden where it would give away an NPC's skill."""
    margin: Arg = result.margin if result.total else ""
    if result.total and (result.margin >= 0) != result.success:
        margin = Text("(margin {})", Code(f"{result.margin:+}"))
    return verdict(result.success, margin, critical=result.critical, secret=secret or character.npc)


def roll_and_announce(
    scene: GameScene,
    character: GurpsCharacter,
    success_roll: SuccessRoll,
    purpose: str,
    band: str = "",
    *,
    on: GurpsCharacter | None = None,
) -> RollResult:
    """Roll, and say Success or Failure with the margin. `on` is whoever it is done to."""
    result = roll(scene, character, purpose, success_roll)
    title = f"{success_roll.name} against {band}" if band else success_roll.name
    whom = Text(" on {}", on) if on else ""
    line = Text("{}, {}{}: {}", character, title, whom, outcome_words(character, result))
    reached = results_of(result.success, critical=result.critical)
    scene.record(Attempt("checked", character, on, success_roll.name, line, reached=reached))
    terms = [("" if name == band else name, amount) for name, amount in success_roll.terms]
    show_roll(scene, character, success_roll._replace(terms=terms), result)
    return result
