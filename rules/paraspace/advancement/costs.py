"""The XP cost, TN and prerequisites of every advance (ParaSpace, pp. 63-65)."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from rules.core.catalogue.book import per_book
from rules.core.mechanics.modifiers import Bonus
from rules.core.text.names import fold, listed
from rules.errors import Refusal
from rules.paraspace.catalogue.book import MEP, Book
from rules.paraspace.catalogue.rows.common import MANIPULATIONS
from rules.paraspace.catalogue.rows.powers import Ability, Formula, Spell
from rules.paraspace.character import skills
from rules.paraspace.character.model import (
    HIGHEST_LEVEL,
    ParaSpaceCharacter,
    Specialisation,
    Training,
    skill_key,
    with_element,
    with_score,
    with_skill,
    with_training,
)
from rules.paraspace.character.stats import Stats, stats_of
from rules.paraspace.powers import known

MANIPULATION_RATE, LUCK_RATE, SKILL_RATE, MEP_RATE = 50, 20, 30, 5
ELEMENT_RATES = {"rng": 50, "init": 50, "par": 30, "dmg": 50}
MANIFESTING_BONUS = 10
# It follows a skill whose type is for the player to choose.
ANY_TYPE = " (…)"


@dataclass(slots=True)
class AdvanceStep:
    """The next level of a skill, Manipulation or power: its cost, its TN and how to apply it."""

    name: str
    level: int
    xp: int
    tn: int
    apply: Callable[[ParaSpaceCharacter], ParaSpaceCharacter]
    # The word for gaining level 0, such as "new" or "manifest".
    first: str = "new"
    teachable: bool = False
    # The magic skill that masters it on a D10, in place of the Learn Bonus on a D100.
    magic_skill: str = ""
    un: int = 0
    # The failures that make it easier, and how another is recorded.
    failures: int = 0
    fail: Callable[[ParaSpaceCharacter], ParaSpaceCharacter] | None = None
    # What to know before paying.
    note: str = ""
    # For level 0, what the level after it costs without a teacher.
    next_note: str = ""

    @property
    def title(self) -> str:
        if self.magic_skill:
            return self.name
        return f"{self.name} {self.level}" if self.level else f"{self.name} ({self.first})"

    @property
    def price(self) -> str:
        return f"{self.xp:,} XP" + (f" and {self.un:,} un" if self.un else "")

    @property
    def sides(self) -> int:
        return 10 if self.magic_skill else 100

    def gleaned(self, character: ParaSpaceCharacter) -> int:
        """What a finished Mind Read adds to the Attempt Roll."""
        magic = character.magic
        return magic.gleaned.get(self.name, 0) if self.teachable and not magic.concentration else 0

    def bonus(self, stats: Stats) -> Bonus:
        if self.magic_skill:
            name = stats.book.skills[self.magic_skill].name
            return Bonus().plus((stats.level_in(name) or (0, 0))[1], "skill Total")
        bonus = Bonus().plus(stats.learn_bonus, "Learn Bonus")
        return bonus.plus(MANIFESTING_BONUS * self.failures, "earlier tries")

    def faces(self, bonus: int) -> int:
        """How many of the die's faces succeed."""
        return min(max(self.sides + 1 + bonus - self.tn, 0), self.sides)

    def faces_for(self, stats: Stats, character: ParaSpaceCharacter) -> int:
        """How many faces succeed with no teacher. It is kept quick, as long lists call it."""
        plain = not (self.magic_skill or self.failures)
        bonus = stats.learn_bonus if plain else self.bonus(stats).total
        return self.faces(bonus + self.gleaned(character))

    def chance(self, bonus: int) -> Fraction:
        return Fraction(self.faces(bonus), self.sides)


# Gives the next level of one skill, Manipulation or power, for a character as they then are.
NextStep = Callable[[Book, ParaSpaceCharacter], AdvanceStep]


def score_step(name: str, book: Book, character: ParaSpaceCharacter) -> AdvanceStep:
    level = stats_of(book, character).scores[name] + 1
    rate = LUCK_RATE if name == "LCK" else MANIPULATION_RATE
    return AdvanceStep(name, level, rate * level, 10 * level, lambda p: with_score(p, name, level))


def skill_step(key: str, book: Book, character: ParaSpaceCharacter) -> AdvanceStep:
    level = character.training.skills.get(key, -1) + 1
    if level:
        xp, tn = SKILL_RATE * level, 10 * level
    else:
        xp, tn = 10 * (base_xp := skills.base_xp(book, key)), 2 * base_xp
    step = AdvanceStep(key, level, xp, tn, lambda p: with_skill(p, key, level), teachable=True)
    if not level:
        step.note, step.next_note = _what_bases_0_and_1_give(book, key)
    return step


def _what_bases_0_and_1_give(book: Book, key: str) -> tuple[str, str]:
    row = book.skill_of(key)[0]
    if row.name == skills.SPECIALISE:
        return row.about, ""
    if row.passive:
        return "A new skill starts at Base 0.", f"Base 1 costs {SKILL_RATE} XP more."
    divided = (row.unskilled_divisor or 1) > 1
    die = f" You roll a full D10 in place of D10/{row.unskilled_divisor}." * divided
    return (
        f"A new skill starts at Base 0.{die}",
        f"It adds +1 from Base 1, for {SKILL_RATE} XP more.",
    )


def element_step(
    subject: str, element: str, book: Book, character: ParaSpaceCharacter
) -> AdvanceStep:
    level = getattr(character.training.specialisations.get(subject, Specialisation()), element) + 1
    name, xp = f"{subject} {element.upper()}", ELEMENT_RATES[element] * level
    return AdvanceStep(
        name, level, xp, 10 * level, lambda p: with_element(p, subject, element, level)
    )


def mep_step(book: Book, character: ParaSpaceCharacter) -> AdvanceStep:
    level, extra = stats_of(book, character).mep + 1, character.training.extra_mep + 1
    return AdvanceStep(
        MEP, level, MEP_RATE * level, level, lambda p: with_training(p, extra_mep=extra)
    )


def formula_step(row: Formula, book: Book, character: ParaSpaceCharacter) -> AdvanceStep:
    un = row.cost if isinstance(row, Spell) else 0
    master = partial(known.with_formula, book, row=row)
    return AdvanceStep(row.name, 0, 10 * row.base_xp, row.tn, master, magic_skill=row.skill, un=un)


def ability_step(row: Ability, book: Book, character: ParaSpaceCharacter) -> AdvanceStep:
    level = character.training.abilities.get(row.name, -1) + 1
    gain = partial(known.with_ability, name=row.name, base=level)
    if level:
        return AdvanceStep(row.name, level, row.rate * level, 10 * level, gain)
    failures = character.training.latent.get(row.name, 0)

    def fail(p: ParaSpaceCharacter) -> ParaSpaceCharacter:
        tries = {row.name: min(failures + 1, HIGHEST_LEVEL)}
        return with_training(p, latent=p.training.latent | tries)

    xp = 10 * row.base_xp
    step = AdvanceStep(row.name, 0, xp, row.base_xp, gain, "manifest", failures=failures, fail=fail)
    step.note = "It starts at Base 0, its weakest."
    step.next_note = f"Base 1 costs {row.rate} XP more."
    return step


def power_advance(row: Formula | Ability) -> NextStep:
    return partial(ability_step, row) if isinstance(row, Ability) else partial(formula_step, row)


def _why_cannot_advance(book: Book, character: ParaSpaceCharacter, row: Formula | Ability) -> str:
    if not isinstance(row, Ability):
        return known.why_cannot_master(book, character, row)
    if row.name in character.training.abilities or row.name in character.training.latent:
        return ""
    return (
        f"{row.name} is not latent in {character.name}. That is settled at creation, or by the GM."
    )


def _power(book: Book, character: ParaSpaceCharacter, row: Formula | Ability) -> NextStep:
    if reason := _why_cannot_advance(book, character, row):
        raise Refusal(reason)
    return power_advance(row)


def find_advance(book: Book, character: ParaSpaceCharacter, typed: str) -> NextStep:
    if typed.endswith((ANY_TYPE, " (...)")):
        # It asks for a new type, so must not be read as the one that they have.
        return _skill_advance(book, character, typed.rpartition(" (")[0], new_type=True)
    if name := skills.SCORES.get(typed):
        return partial(score_step, name)
    if fold(typed) in ("mep", "meps", "extra mep", "magical energy points"):
        if character.training.quiescent:
            raise Refusal(f"{character.name} is Magically Quiescent, and can gain no MEP.")
        return mep_step
    if path := [row for row in book.paths.get(fold(typed), ()) if not row.retired]:
        unknown = (row for row in path if not known.knows(character.training, row))
        talent = next(unknown, path[-1])
        spells = book.spells.matches(typed)
        if not (spells and known.why_cannot_master(book, character, talent)):
            return _power(book, character, talent)
    own = [
        name
        for name in (*character.training.abilities, *character.training.latent)
        if name == typed
    ]
    if row := book.abilities[typed] if own else book.powers.get(typed):
        return _power(book, character, row)
    try:
        return _skill_advance(book, character, typed)
    except Refusal:
        rows = [row for _, row in book.powers.matches(typed)] if fold(typed) else []
        possible = [row for row in rows if not _why_cannot_advance(book, character, row)]
        skill = book.skills.get(typed)
        if len(possible) == 1 and not (skill and skill.typed):
            return power_advance(possible[0])
        if rows and not book.skills.matches(typed):
            return _power(book, character, book.powers.find(typed))
        raise


def _skill_advance(
    book: Book, character: ParaSpaceCharacter, typed: str, *, new_type: bool = False
) -> NextStep:
    held = character.training.skills
    if found := skills.find_element(book, held, typed):
        if found[0] not in skills.specialised(book, held):
            first = skill_key(skills.SPECIALISE, found[0])
            raise Refusal(f"{character.name} must first learn {first}.")
        if found[1] not in skills.elements_of(book, found[0]):
            raise Refusal(f"{found[0]} weapons do fixed damage, which XP cannot raise.")
        return partial(element_step, *found)
    if (
        fold(typed)
        and not book.skills.matches(typed)
        and len(close := skills.SCORES.matches(typed)) == 1
    ):
        return partial(score_step, close[0][1])
    key = skills.find_skill(book, {} if new_type else held, typed)
    row, kind = book.skill_of(key)
    if key not in held:
        if row.typed and not kind:
            types = skills.types_of(book, row) or row.example_types
            example = next((t for t in types if skill_key(row.name, t) not in held), "its type")
            raise Refusal(f"{row.name} needs a type. Write it like {row.name} ({example}).")
        if needed := skills.unmet_prerequisite(book, held, key, character.training):
            raise Refusal(f"{key} needs {needed} first.")
    elif row.type_from == "specialisation":
        elements = listed(f"{kind} {element.upper()}" for element in skills.elements_of(book, kind))
        raise Refusal(f"{character.name} has that already. Now advance {elements}.")
    return partial(skill_step, key)


def next_levels(book: Book, character: ParaSpaceCharacter) -> dict[str, list[AdvanceStep]]:
    """The next level of everything that the character already has, by heading."""
    training, held = character.training, character.training.skills
    abilities = (book.abilities[name] for name in (*training.abilities, *training.latent))
    return {
        "Manipulations": [score_step(name, book, character) for name in MANIPULATIONS],
        "Skills": [
            skill_step(key, book, character)
            for key in held
            if not key.startswith(skills.SPECIALISE)
        ],
        "Specialisation": [
            element_step(subject, element, book, character)
            for subject in skills.specialised(book, held)
            for element in skills.elements_of(book, subject)
        ],
        "Magic": [
            *([] if training.quiescent else [mep_step(book, character)]),
            *(ability_step(row, book, character) for row in abilities),
        ],
    }


@dataclass(frozen=True, slots=True)
class NewAdvance:
    """A skill or formula that someone might learn. Its cost is the same for everyone."""

    step: AdvanceStep
    formula: Formula | None = None
    # Whether it has prerequisites.
    gated: bool = True

    def open_to(self, book: Book, character: ParaSpaceCharacter) -> bool:
        held, key = character.training.skills, self.step.name
        if self.formula:
            return self.formula.skill in held and not known.why_cannot_master(
                book, character, self.formula
            )
        return key not in held and not (
            self.gated and skills.unmet_prerequisite(book, held, key, character.training)
        )


@per_book
def new_advances(book: Book) -> dict[str, NewAdvance]:
    """Every formula and skill that can be learnt, by name, with the formulas first."""
    nobody, found = ParaSpaceCharacter(training=Training()), {}
    formulas: list[Formula] = [*book.spells, *book.talents, *book.recipes]
    for formula in formulas:
        found[formula.name] = NewAdvance(formula_step(formula, book, nobody), formula)
    for row in book.skills:
        for kind in skills.types_of(book, row) or [""]:
            key = skill_key(row.name, kind)
            gated = bool(skills.unmet_prerequisite(book, {}, key))
            found[key] = NewAdvance(skill_step(key, book, nobody), gated=gated)
    return found


def name_to_type(book: Book, step: AdvanceStep) -> str:
    """What to give /xp attempt for this step, with dots where a type has to be chosen."""
    untyped = step.teachable and not step.level and skills.needs_type(book, step.name)
    return step.name + ANY_TYPE * untyped


def learnable(book: Book, character: ParaSpaceCharacter) -> list[AdvanceStep]:
    return [each.step for each in new_advances(book).values() if each.open_to(book, character)]
