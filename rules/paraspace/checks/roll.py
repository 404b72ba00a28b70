"""Rolling a Result: a D10, a skill or Manipulation, the wound penalty and Luck."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.core.mechanics.modifiers import SKILL_LABEL, Bonus
from rules.core.text.names import among, fold
from rules.core.text.render import Arg, Text, face_list, joined, rolled, secret_if, verdict
from rules.errors import Refusal
from rules.maths import half_up, percent
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.rows.skills import Skill
from rules.paraspace.character.model import ParaSpaceCharacter
from rules.paraspace.character.skills import SCORES, find_skill
from rules.paraspace.character.stats import CreatureStats, Stats, bracket_of, stats_of
from rules.paraspace.health.brackets import Bracket, after_wound_penalty, penalty_words

LUCK = 5
FACES = range(1, 11)

MAGIC_RESISTANCE, INITIATIVE, PARRY = "Magic Resistance", "Initiative", "Parry"
OTHER_ROLLS = {
    "mr": MAGIC_RESISTANCE,
    "magic resistance": MAGIC_RESISTANCE,
    "endurance": "MND",
    "init": INITIATIVE,
    "initiative": INITIATIVE,
    "parry": PARRY,
}


class Result(NamedTuple):
    """A finished roll: its total, and its sum as it is shown."""

    total: int
    shown: Arg
    # A 1 that Luck has raised does not count.
    natural_one: bool = False


@lru_cache(maxsize=1024)
def possible_results(bonus: int, bracket: Bracket, divisor: int = 1) -> tuple[int, ...]:
    """The Result that each face of the D10 gives."""
    return tuple(after_wound_penalty(half_up(face, divisor) + bonus, bracket) for face in FACES)


def roll(
    scene: GameScene,
    character: ParaSpaceCharacter,
    purpose: str,
    bonus: Bonus,
    bracket: Bracket,
    *,
    divisor: int = 1,
    against: Iterable[ParaSpaceCharacter] = (),
    luck: bool = True,
) -> Result:
    """Roll a Result. `divisor` divides an unskilled die; those it is `against` may spend Luck."""
    face = scene.die(character, purpose, 10)
    die = half_up(face, divisor)
    shown = f"D10 ({face})" if divisor == 1 else f"D10/{divisor} ({face}→{die})"
    total, working = _hurt(die + bonus.total, shown + bonus.working, bracket)
    moved = luck_on(scene, character, purpose, against) if luck else 0
    return _finished(character, Bonus(total, working).plus(moved, "Luck"), face == 1 and moved <= 0)


def roll_fitness(
    scene: GameScene,
    character: ParaSpaceCharacter,
    purpose: str,
    bonus: Bonus,
    bracket: Bracket,
    *,
    luck: bool = True,
) -> Result:
    """Roll FIT. Wounds scale only the die, or a quartered Result could never stop bleeding."""
    face = scene.die(character, purpose, 10)
    die, working = _hurt(face, f"D10 ({face})", bracket)
    whole = Bonus(die + bonus.total, working + bonus.working)
    moved = luck_on(scene, character, purpose) if luck else 0
    return _finished(character, whole.plus(moved, "Luck"), False)


def luck_on(
    scene: GameScene,
    character: ParaSpaceCharacter,
    purpose: str,
    against: Iterable[ParaSpaceCharacter] = (),
) -> int:
    """Open a roll to Luck, and return what the points spent on it add."""
    return LUCK * scene.luck.on_roll(scene.tape.occasion, character, purpose, against)


def _hurt(total: int, working: str, bracket: Bracket) -> tuple[int, str]:
    after = after_wound_penalty(total, bracket)
    if after == total:
        return total, working
    working = f"({working})" if bracket >= Bracket.Serious else working
    return after, f"{working} {penalty_words(bracket)} {bracket.name}"


def _finished(character: ParaSpaceCharacter, whole: Bonus, natural_one: bool) -> Result:
    return Result(
        whole.total, rolled(whole.working, whole.total, secret=character.npc), natural_one
    )


def roll_plain(
    scene: GameScene, character: ParaSpaceCharacter, purpose: str, count: int = 1, plus: int = 0
) -> Result:
    """D10s for a time or an amount, which neither wounds nor Luck can change."""
    faces = scene.dice(character, purpose, count, 10)
    dice = f"{count}D10" if count > 1 else "D10"
    working = f"{dice} {face_list(faces)}" + f" {plus:+}" * bool(plus)
    return Result(sum(faces) + plus, rolled(working, sum(faces) + plus, secret=character.npc))


def by_margin(margin: int) -> Text:
    """Success or Failure and its margin, in words. A Result that equals its TN succeeds."""
    return verdict(margin >= 0, margin)


def with_chance(character: ParaSpaceCharacter, chance: Fraction, shown: Arg) -> Text:
    """The roll with its chance in front, which is secret for an NPC as it reveals the bonus."""
    return joined([secret_if(character.npc, f"{percent(chance)} chance"), shown])


@dataclass(frozen=True, slots=True)
class PreparedRoll:
    """A roll that is ready to be made."""

    name: str
    bonus: Bonus
    divisor: int = 1
    row: Skill | None = None
    manipulation: str = ""
    skilled: bool = True

    def outcomes(self, book: Book, character: ParaSpaceCharacter) -> tuple[int, ...]:
        return possible_results(self.bonus.total, bracket_of(book, character), self.divisor)

    def chance(self, book: Book, character: ParaSpaceCharacter, tn: int) -> Fraction:
        return Fraction(sum(total >= tn for total in self.outcomes(book, character)), 10)

    def roll(
        self,
        scene: GameScene,
        character: ParaSpaceCharacter,
        purpose: str,
        *against: ParaSpaceCharacter,
    ) -> Result:
        bracket = bracket_of(scene.book, character)
        return roll(
            scene, character, purpose, self.bonus, bracket, divisor=self.divisor, against=against
        )


def find_roll(
    book: Book, character: ParaSpaceCharacter, typed: str, using: str = ""
) -> PreparedRoll:
    """A skill, a Manipulation or one of the sheet's other totals, by the name that was typed."""
    stats = stats_of(book, character)
    name = OTHER_ROLLS.get(fold(typed)) or SCORES.get(typed)
    if name == MAGIC_RESISTANCE:
        return PreparedRoll(name, stats.resistance)
    if name == INITIATIVE:
        return PreparedRoll(name, stats.initiative)
    if name == PARRY:
        if not (parries := [weapon.parry for weapon in stats.parries if weapon.parry]):
            raise Refusal(f"{character.name} has nothing to parry with.", "Try Dodge.")
        return PreparedRoll(name, max(parries))
    if name:
        return manipulation_roll(book, character, name)
    if isinstance(stats, CreatureStats):
        own = among("skill", stats.totals).matches(typed)
        if len(own) == 1 and (fold(own[0][0]) == fold(typed) or not book.skills.get(typed)):
            return skill_roll(book, character, own[0][0], using)
    if not book.skills.matches(typed) and fold(typed) and len(close := SCORES.matches(typed)) == 1:
        return manipulation_roll(book, character, close[0][1])
    return skill_roll(book, character, find_skill(book, stats.skills, typed), using)


def manipulation_roll(book: Book, character: ParaSpaceCharacter, name: str) -> PreparedRoll:
    stats = stats_of(book, character)
    bonus = stats.modifiers.add(Bonus().plus(stats.scores[name], name), effect_kinds.CHECKS, name)
    return PreparedRoll(name, bonus, manipulation=name)


def skill_roll(
    book: Book, character: ParaSpaceCharacter, key: str, using: str = ""
) -> PreparedRoll:
    """Prepare a skill's roll. `using` is a Manipulation to take the place of the skill's own."""
    stats = stats_of(book, character)
    if isinstance(stats, CreatureStats) and (ready := _creature_roll(book, stats, key)):
        return ready
    row, base = book.skill_of(key)[0], stats.skills.get(key)
    if row.passive:
        raise Refusal(f"{row.name} is never rolled. {row.about}")
    divisor = 1 if base is not None else row.unskilled_divisor
    if divisor is None:
        raise Refusal(f"{row.name} cannot be tried without the skill.")
    name = using or row.manipulation or ""
    bonus = Bonus().plus(stats.pma if name == "PMA" else stats.scores[name], name)
    bonus = bonus.plus(base or 0, SKILL_LABEL)
    for giver, amount, when in bonuses_from_skills(book, stats, row.name, name):
        bonus = bonus if when else bonus.plus(amount, giver)
    if row.hindered_by_armour:
        bonus = bonus.plus(stats.stealth_penalty, "armour")
    bonus = stats.modifiers.add(bonus, effect_kinds.CHECKS, name, row.name)
    return PreparedRoll(key, bonus, divisor, row, name, base is not None)


def _creature_roll(book: Book, stats: CreatureStats, key: str) -> PreparedRoll | None:
    row = book.skills.get(key)
    if key not in stats.totals:
        return PreparedRoll(key, stats.dodge, row=row) if key == "Dodge" else None
    name = (row and row.manipulation) or ""
    bonus = stats.modifiers.add(
        Bonus().plus(stats.totals[key], SKILL_LABEL), effect_kinds.CHECKS, name, key
    )
    return PreparedRoll(key, bonus, row=row, manipulation=name)


def bonuses_from_skills(
    book: Book, stats: Stats, *to: str
) -> Iterator[tuple[str, int, str | None]]:
    """What their other skills add to these skills or Manipulations, and when."""
    for key, base in stats.skills.items():
        for bonus in book.skill_of(key)[0].bonuses:
            if bonus.to in to:
                yield key, half_up(base, bonus.divisor), bonus.when
