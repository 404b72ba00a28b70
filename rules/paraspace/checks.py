"""Skill checks and contests (ParaSpace, pp. 6-7)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.core.combat import turns
from rules.core.requests import Check, split_modifiers, whole_number
from rules.core.text.names import Names, among, fold
from rules.core.text.render import Arg, Text, joined, secret_if
from rules.errors import Refusal
from rules.maths import half_up, percent
from rules.paraspace import kinds
from rules.paraspace.book import Book, Table
from rules.paraspace.character import Person
from rules.paraspace.figures import CreatureFigures, Figures, bracket_of, figures
from rules.paraspace.rolls import SKILL, Bonus, Result, by_margin, outcomes, roll, with_chance
from rules.paraspace.skill_rows import Opposition, Skill
from rules.paraspace.skills import SCORES, find_skill

MAGIC_RESISTANCE, INITIATIVE, PARRY = "Magic Resistance", "Initiative", "Parry"
HIGHEST_TN = 1000
# What the GM may grant to someone unskilled.
DICE = {"D10": 1, "D10/2": 2, "D10/3": 3}
_OTHER_ROLLS = {
    "mr": MAGIC_RESISTANCE,
    "magic resistance": MAGIC_RESISTANCE,
    "endurance": "MND",
    "init": INITIATIVE,
    "initiative": INITIATIVE,
    "parry": PARRY,
}


@dataclass(frozen=True, slots=True)
class Attempt:
    """A roll that is ready to be made."""

    name: str
    bonus: Bonus
    divisor: int = 1
    row: Skill | None = None
    manipulation: str = ""
    skilled: bool = True

    def outcomes(self, book: Book, person: Person) -> tuple[int, ...]:
        return outcomes(self.bonus.total, bracket_of(book, person), self.divisor)

    def chance(self, book: Book, person: Person, tn: int) -> Fraction:
        return Fraction(sum(total >= tn for total in self.outcomes(book, person)), 10)

    def roll(self, scene: Table, person: Person, purpose: str, *against: Person) -> Result:
        bracket = bracket_of(scene.book, person)
        return roll(
            scene, person, purpose, self.bonus, bracket, divisor=self.divisor, against=against
        )


def find_roll(book: Book, person: Person, typed: str, using: str = "") -> Attempt:
    """A skill, a Manipulation or one of the sheet's other totals, by the name that was typed."""
    stats = figures(book, person)
    name = _OTHER_ROLLS.get(fold(typed)) or SCORES.get(typed)
    if name == MAGIC_RESISTANCE:
        return Attempt(name, stats.resistance)
    if name == INITIATIVE:
        return Attempt(name, stats.initiative)
    if name == PARRY:
        if not (parries := [arm.parry for arm in stats.parries if arm.parry]):
            raise Refusal(f"{person.name} has nothing to parry with. Try Dodge.")
        return Attempt(name, max(parries))
    if name:
        return manipulation_roll(book, person, name)
    if isinstance(stats, CreatureFigures):
        own = among("skill", stats.totals).matches(typed)
        if len(own) == 1 and (fold(own[0][0]) == fold(typed) or not book.skills.get(typed)):
            return skill_roll(book, person, own[0][0], using)
    if not book.skills.matches(typed) and fold(typed) and len(close := SCORES.matches(typed)) == 1:
        return manipulation_roll(book, person, close[0][1])
    return skill_roll(book, person, find_skill(book, stats.skills, typed), using)


def manipulation_roll(book: Book, person: Person, name: str) -> Attempt:
    stats = figures(book, person)
    bonus = stats.modifiers.add(Bonus().plus(stats.scores[name], name), kinds.CHECKS, name)
    return Attempt(name, bonus, manipulation=name)


def skill_roll(book: Book, person: Person, key: str, using: str = "") -> Attempt:
    """`using` is a Manipulation to take the place of the skill's own."""
    stats = figures(book, person)
    if isinstance(stats, CreatureFigures) and (ready := _creature_roll(book, stats, key)):
        return ready
    row, base = book.skill_of(key)[0], stats.skills.get(key)
    if row.passive:
        raise Refusal(f"{row.name} is never rolled. {row.about}")
    divisor = 1 if base is not None else row.unskilled_divisor
    if divisor is None:
        raise Refusal(f"{row.name} cannot be tried without the skill.")
    name = using or row.manipulation or ""
    bonus = Bonus().plus(stats.pma if name == "PMA" else stats.scores[name], name)
    bonus = bonus.plus(base or 0, SKILL)
    for giver, amount, when in given_bonuses(book, stats, row.name, name):
        bonus = bonus if when else bonus.plus(amount, giver)
    if row.hindered_by_armour:
        bonus = bonus.plus(stats.stealth_penalty, "armour")
    bonus = stats.modifiers.add(bonus, kinds.CHECKS, name, row.name)
    return Attempt(key, bonus, divisor, row, name, base is not None)


def _creature_roll(book: Book, stats: CreatureFigures, key: str) -> Attempt | None:
    row = book.skills.get(key)
    if key not in stats.totals:
        return Attempt(key, stats.dodge, row=row) if key == "Dodge" else None
    name = (row and row.manipulation) or ""
    bonus = stats.modifiers.add(Bonus().plus(stats.totals[key], SKILL), kinds.CHECKS, name, key)
    return Attempt(key, bonus, row=row, manipulation=name)


def given_bonuses(book: Book, stats: Figures, *to: str) -> Iterator[tuple[str, int, str | None]]:
    """What their other skills add to these skills or Manipulations, and when."""
    for key, base in stats.skills.items():
        for bonus in book.skill_of(key)[0].bonuses:
            if bonus.to in to:
                yield key, half_up(base, bonus.divisor), bonus.when


def named_modifiers(book: Book, person: Person, attempt: Attempt) -> dict[str, int]:
    row, stats = attempt.row, figures(book, person)
    named = {each.name: each.modifier for each in row.circumstances} if row else {}
    given = given_bonuses(book, stats, row.name if row else "", attempt.manipulation)
    named |= stats.modifiers.conditional(
        kinds.CHECKS, row.name if row else "", attempt.manipulation
    )
    return named | {giver: amount for giver, amount, when in given if when}


def modified(book: Book, person: Person, attempt: Attempt, typed: str) -> Attempt:
    named = named_modifiers(book, person, attempt) if any(map(str.isalpha, typed)) else {}
    number, names = split_modifiers(typed, named)
    bonus, divisor = attempt.bonus.plus(number, "modifier"), attempt.divisor
    for name in dict.fromkeys(map(among("modifier", [*named, *DICE]).find, names)):
        if name in DICE:
            divisor = DICE[name]
        else:
            bonus = bonus.plus(named[name], name)
    return replace(attempt, bonus=bonus, divisor=divisor)


def named_targets(book: Book, row: Skill | None) -> dict[str, int]:
    tasks = {task.name: task.tn for task in row.tasks} if row else {}
    return tasks | {step.name: step.tn for step in book.difficulties}


def check(scene: Table, request: Check) -> None:
    book, person = scene.book, scene[request.who]
    _require_awake(scene, person)
    using = SCORES.find(request.using) if request.using else ""
    attempt = find_roll(book, person, request.skill, using)
    if using and attempt.manipulation != using:
        raise Refusal(f"{attempt.name} cannot be rolled with {using}. Leave out “using”.")
    attempt = modified(book, person, attempt, request.modifier)
    if request.targets:
        _contest(scene, person, attempt, request)
        return
    if not request.target:
        result = attempt.roll(scene, person, "check")
        met = [step for step in book.difficulties if step.tn <= result.total]
        best = max(met, key=lambda step: step.tn, default=None)
        enough = f", enough for {best.name} ({best.tn})" if best else ""
        scene.say("{}, {}: **{}**{}", person, _title(person, attempt), result.total, enough)
        scene.detail("{}", result.shown)
        return
    tn, label = _target_number(book, attempt, request.target)
    against_tn(scene, person, attempt, tn, label)


def against_tn(scene: Table, person: Person, attempt: Attempt, tn: int, label: Arg = "") -> int:
    """Roll, tell the table, and return the margin, which is negative for a failure."""
    result = attempt.roll(scene, person, "check")
    margin = result.total - tn
    chance = attempt.chance(scene.book, person, tn)
    target = Text("{} ({})", label, tn) if label else tn
    scene.say("{}, {} against {}: {}", person, _title(person, attempt), target, by_margin(margin))
    scene.detail("{}", with_chance(person, chance, result.shown))
    return margin


def _title(person: Person, attempt: Attempt) -> Arg:
    if attempt.skilled:
        return attempt.name
    return secret_if(person.npc, f"{attempt.name} (unskilled)", attempt.name)


def _require_awake(scene: Table, person: Person) -> None:
    state = turns.condition(scene, person)
    if state.dead or not (state.can_act or scene.by_gm):
        raise Refusal(f"{person.name} cannot roll: {state.words}.")


def _target_number(book: Book, attempt: Attempt, typed: str) -> tuple[int, str]:
    tn = whole_number(typed.strip().lower().removeprefix("tn"))
    if tn is None:
        named = named_targets(book, attempt.row)
        name = among("difficulty or task", named).find(typed)
        return named[name], name
    if not 0 <= tn <= HIGHEST_TN:
        raise Refusal(f"A TN is from 0 to {HIGHEST_TN:,}.")
    return tn, ""


def _contest(scene: Table, person: Person, attempt: Attempt, request: Check) -> None:
    book, other = scene.book, scene.other(request, "A contest is against one other character.")
    spotting = kinds.SPOTTING.get(attempt.name, "")
    if not request.target and (tn := figures(book, other).modifiers.on(spotting)) > 0:
        against_tn(scene, person, attempt, tn, Text("{}'s cover", other))
        return
    unmoving = _OTHER_ROLLS.get(fold(request.target)) in (MAGIC_RESISTANCE, "MND")
    if not (unmoving or turns.can_act(scene, other)):
        raise Refusal(f"{other.name} is in no state to resist. Roll against a TN instead.")
    reply = _reply(book, attempt, other, request.target)
    tie = attempt.row.tie if attempt.row else "wins"
    if reply.name in (MAGIC_RESISTANCE, "Dodge", PARRY) and reply.name != attempt.name:
        tie = "loses"
    mine = attempt.roll(scene, person, "check", other)
    theirs = reply.roll(scene, other, "opposing roll", person)
    margin = mine.total - theirs.total
    least = 0 if tie == "wins" else 1
    wins = sum(
        ours - against >= least
        for ours in attempt.outcomes(book, person)
        for against in reply.outcomes(book, other)
    )
    ties = {"wins": "Success", "loses": "Failure", "draws": "Draw"}
    told = by_margin(margin) if margin else Text("**{}** on a tie", ties[tie])
    scene.say("{}, {} against {}: {}", person, _title(person, attempt), other, told)
    chance = secret_if(person.npc or other.npc, percent(Fraction(wins, 100)))
    scene.detail("{}", joined([chance, mine.shown]))
    scene.detail("{}, {} {}", other, reply.name, theirs.shown)


def _reply(book: Book, attempt: Attempt, other: Person, typed: str) -> Attempt:
    """The opponent rolls what was named, else their best listed way, else the same skill."""
    ways = [_opposing(book, other, way) for way in attempt.row.opposed_by] if attempt.row else []
    if whole_number(typed) is not None:
        raise Refusal(
            "In a contest the other's Result is the TN. Leave out target, or name a skill."
        )
    if typed:
        listed = Names("skill", ((way.name, way) for way in ways))
        named = find_roll(book, other, typed)
        return listed.get(named.name) or named
    if attempt.row and attempt.row.magic:
        return find_roll(book, other, MAGIC_RESISTANCE)
    ways = ways or [find_roll(book, other, attempt.name)]
    return max(ways, key=lambda way: sum(way.outcomes(book, other)))


def _opposing(book: Book, person: Person, way: Opposition) -> Attempt:
    if way.skill:
        attempt = find_roll(book, person, way.skill, way.manipulation or "")
    else:
        attempt = manipulation_roll(book, person, way.manipulation or "")
    return replace(attempt, divisor=way.divisor or attempt.divisor)
