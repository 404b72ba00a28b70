"""Everything that XP can buy, a level at a time (ParaSpace, pp. 63-65)."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from rules.core.catalogue.book import per_book
from rules.core.text.names import fold, listed
from rules.errors import Refusal
from rules.paraspace import skills
from rules.paraspace.book import MEP, Book
from rules.paraspace.character import (
    HIGHEST_LEVEL,
    MANIPULATIONS,
    MOST_SKILLS,
    Person,
    Specialisation,
    Training,
    with_score,
    with_training,
)
from rules.paraspace.figures import Figures, figures
from rules.paraspace.magic import known
from rules.paraspace.power_rows import Ability, Formula, Spell
from rules.paraspace.rolls import Bonus

MANIPULATION_RATE, LUCK_RATE, SKILL_RATE, MEP_RATE = 50, 20, 30, 5
ELEMENT_RATES = {"rng": 50, "init": 50, "par": 30, "dmg": 50}
MANIFESTING_BONUS = 10


@dataclass(slots=True)
class Step:
    """One level of one thing."""

    name: str
    level: int
    xp: int
    tn: int
    apply: Callable[[Person], Person]
    # What level 0 is called.
    first: str = "new"
    teachable: bool = False
    # The magic skill that masters it on a D10, in place of the Learn Bonus on a D100.
    magic_skill: str = ""
    un: int = 0
    # The failures that make it easier, and how another is recorded.
    failures: int = 0
    fail: Callable[[Person], Person] | None = None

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

    def bonus(self, stats: Figures) -> Bonus:
        if self.magic_skill:
            name = stats.book.skills[self.magic_skill].name
            return Bonus().plus((stats.level_in(name) or (0, 0))[1], "skill Total")
        bonus = Bonus().plus(stats.learn_bonus, "Learn Bonus")
        return bonus.plus(MANIFESTING_BONUS * self.failures, "earlier tries")

    def faces(self, bonus: int) -> int:
        """How many of the die's faces succeed."""
        return min(max(self.sides + 1 + bonus - self.tn, 0), self.sides)

    def faces_for(self, stats: Figures) -> int:
        """With no teacher. Long lists call this, so it builds no working if it can help it."""
        plain = not (self.magic_skill or self.failures)
        return self.faces(stats.learn_bonus if plain else self.bonus(stats).total)

    def chance(self, bonus: int) -> Fraction:
        return Fraction(self.faces(bonus), self.sides)


# The next step along one line of advance, for a character as they then are.
Ladder = Callable[[Book, Person], Step]


def with_skill(person: Person, key: str, base: int) -> Person:
    held = person.training.skills | {key: base}
    if len(held) > MOST_SKILLS:
        raise Refusal(f"A character can have at most {MOST_SKILLS} skills.")
    return with_training(person, skills=held)


def with_element(person: Person, subject: str, element: str, level: int) -> Person:
    old = person.training.specialisations
    new = old | {subject: replace(old.get(subject, Specialisation()), **{element: level})}
    kept = {name: each for name, each in new.items() if each != Specialisation()}
    return with_training(person, specialisations=kept)


def score_step(name: str, book: Book, person: Person) -> Step:
    level = figures(book, person).scores[name] + 1
    rate = LUCK_RATE if name == "LCK" else MANIPULATION_RATE
    return Step(name, level, rate * level, 10 * level, lambda p: with_score(p, name, level))


def skill_step(key: str, book: Book, person: Person) -> Step:
    level = person.training.skills.get(key, -1) + 1
    if level:
        xp, tn = SKILL_RATE * level, 10 * level
    else:
        xp, tn = 10 * (base_xp := skills.base_xp(book, key)), 2 * base_xp
    return Step(key, level, xp, tn, lambda p: with_skill(p, key, level), teachable=True)


def element_step(subject: str, element: str, book: Book, person: Person) -> Step:
    level = getattr(person.training.specialisations.get(subject, Specialisation()), element) + 1
    name, xp = f"{subject} {element.upper()}", ELEMENT_RATES[element] * level
    return Step(name, level, xp, 10 * level, lambda p: with_element(p, subject, element, level))


def mep_step(book: Book, person: Person) -> Step:
    level, extra = figures(book, person).mep + 1, person.training.extra_mep + 1
    return Step(MEP, level, MEP_RATE * level, level, lambda p: with_training(p, extra_mep=extra))


def formula_step(row: Formula, book: Book, person: Person) -> Step:
    un = row.cost if isinstance(row, Spell) else 0
    master = partial(known.with_formula, book, row=row)
    return Step(row.name, 0, 10 * row.base_xp, row.tn, master, magic_skill=row.skill, un=un)


def ability_step(row: Ability, book: Book, person: Person) -> Step:
    level = person.training.abilities.get(row.name, -1) + 1
    gain = partial(known.with_ability, name=row.name, base=level)
    if level:
        return Step(row.name, level, row.rate * level, 10 * level, gain)
    failures = person.training.latent.get(row.name, 0)

    def fail(p: Person) -> Person:
        tries = {row.name: min(failures + 1, HIGHEST_LEVEL)}
        return with_training(p, latent=p.training.latent | tries)

    xp = 10 * row.base_xp
    return Step(row.name, 0, xp, row.base_xp, gain, "manifest", failures=failures, fail=fail)


def power_ladder(row: Formula | Ability) -> Ladder:
    return partial(ability_step, row) if isinstance(row, Ability) else partial(formula_step, row)


def _hindrance(book: Book, person: Person, row: Formula | Ability) -> str:
    if not isinstance(row, Ability):
        return known.hindrance(book, person, row)
    if row.name in person.training.abilities or row.name in person.training.latent:
        return ""
    return f"{row.name} is not latent in {person.name}. That is settled at creation, or by the GM."


def _power(book: Book, person: Person, row: Formula | Ability) -> Ladder:
    if reason := _hindrance(book, person, row):
        raise Refusal(reason)
    return power_ladder(row)


def find_ladder(book: Book, person: Person, typed: str) -> Ladder:
    if name := skills.SCORES.get(typed):
        return partial(score_step, name)
    if fold(typed) in ("mep", "meps", "extra mep", "magical energy points"):
        if person.training.quiescent:
            raise Refusal(f"{person.name} is Magically Quiescent, and can gain no MEP.")
        return mep_step
    if path := [row for row in book.paths.get(fold(typed), ()) if not row.retired]:
        unknown = (row for row in path if not known.knows(person.training, row))
        talent = next(unknown, path[-1])
        spells = book.spells.matches(typed)
        if not (spells and known.hindrance(book, person, talent)):
            return _power(book, person, talent)
    own = [name for name in (*person.training.abilities, *person.training.latent) if name == typed]
    if row := book.abilities[typed] if own else book.powers.get(typed):
        return _power(book, person, row)
    try:
        return _skill_ladder(book, person, typed)
    except Refusal:
        rows = [row for _, row in book.powers.matches(typed)] if fold(typed) else []
        possible = [row for row in rows if not _hindrance(book, person, row)]
        skill = book.skills.get(typed)
        if len(possible) == 1 and not (skill and skill.typed):
            return power_ladder(possible[0])
        if rows and not book.skills.matches(typed):
            return _power(book, person, book.powers.find(typed))
        raise


def _skill_ladder(book: Book, person: Person, typed: str) -> Ladder:
    held = person.training.skills
    if found := skills.find_element(book, held, typed):
        if found[0] not in skills.specialised(book, held):
            first = skills.skill_key(skills.SPECIALISE, found[0])
            raise Refusal(f"{person.name} must first learn {first}.")
        if found[1] not in skills.elements_of(book, found[0]):
            raise Refusal(f"{found[0]} weapons do fixed damage, which XP cannot raise.")
        return partial(element_step, *found)
    if (
        fold(typed)
        and not book.skills.matches(typed)
        and len(close := skills.SCORES.matches(typed)) == 1
    ):
        return partial(score_step, close[0][1])
    key = skills.find_skill(book, held, typed)
    row, kind = book.skill_of(key)
    if key not in held:
        if row.typed and not kind:
            example = next(iter(skills.types_of(book, row) or row.example_types), "its type")
            raise Refusal(f"{row.name} needs a type. Write it like {row.name} ({example}).")
        if needed := skills.unmet(book, held, key, person.training):
            raise Refusal(f"{key} needs {needed} first.")
    elif row.type_from == "specialisation":
        elements = listed(f"{kind} {element.upper()}" for element in skills.elements_of(book, kind))
        raise Refusal(f"{person.name} has that already. Now advance {elements}.")
    return partial(skill_step, key)


def raises(book: Book, person: Person) -> dict[str, list[Step]]:
    """The next level of everything that they already have, by heading."""
    training, held = person.training, person.training.skills
    abilities = (book.abilities[name] for name in (*training.abilities, *training.latent))
    return {
        "Manipulations": [score_step(name, book, person) for name in MANIPULATIONS],
        "Skills": [
            skill_step(key, book, person) for key in held if not key.startswith(skills.SPECIALISE)
        ],
        "Specialisation": [
            element_step(subject, element, book, person)
            for subject in skills.specialised(book, held)
            for element in skills.elements_of(book, subject)
        ],
        "Magic": [
            *([] if training.quiescent else [mep_step(book, person)]),
            *(ability_step(row, book, person) for row in abilities),
        ],
    }


@dataclass(frozen=True, slots=True)
class Novelty:
    """A skill or formula that someone might learn. Its cost is the same for everyone."""

    step: Step
    formula: Formula | None = None
    # Whether anything has to come before it.
    gated: bool = True

    def open_to(self, book: Book, person: Person) -> bool:
        held, key = person.training.skills, self.step.name
        if self.formula:
            return self.formula.skill in held and not known.hindrance(book, person, self.formula)
        return key not in held and not (
            self.gated and skills.unmet(book, held, key, person.training)
        )


@per_book
def novelties(book: Book) -> dict[str, Novelty]:
    """Magic first, since only those who have its skill are offered it."""
    nobody, found = Person(training=Training()), {}
    formulas: list[Formula] = [*book.spells, *book.talents, *book.recipes]
    for formula in formulas:
        found[formula.name] = Novelty(formula_step(formula, book, nobody), formula)
    for row in book.skills:
        for kind in skills.types_of(book, row) or [""]:
            key = skills.skill_key(row.name, kind)
            gated = bool(skills.unmet(book, {}, key))
            found[key] = Novelty(skill_step(key, book, nobody), gated=gated)
    return found


def learnable(book: Book, person: Person) -> list[Step]:
    return [each.step for each in novelties(book).values() if each.open_to(book, person)]
