"""Spending XP on Attempt Rolls (ParaSpace, pp. 63-65)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from rules.core.names import fold, listed
from rules.core.pages import Choice, Page, Section
from rules.core.requests import Advance
from rules.core.text import Arg, Text, joined, rolled, secret_if
from rules.errors import Refusal
from rules.maths import percent
from rules.paraspace import skills
from rules.paraspace.book import Book, Table
from rules.paraspace.character import (
    ELEMENTS,
    HIGHEST_LEVEL,
    MANIPULATIONS,
    MOST_SKILLS,
    Person,
    Specialisation,
    with_score,
    with_training,
)
from rules.paraspace.figures import figures
from rules.paraspace.rolls import LUCK, Bonus

MANIPULATION_RATE, LUCK_RATE, SKILL_RATE = 50, 20, 30
ELEMENT_RATES = {"rng": 50, "init": 50, "par": 30, "dmg": 50}
MOST_CHAINED = 20


@dataclass(frozen=True, slots=True)
class Step:
    """One level of one thing."""

    name: str
    level: int
    xp: int
    tn: int
    apply: Callable[[Person], Person]

    @property
    def title(self) -> str:
        return f"{self.name} {self.level}" if self.level else f"{self.name} (new)"

    def chance(self, learn_bonus: int) -> Fraction:
        return Fraction(min(max(101 + learn_bonus - self.tn, 0), 100), 100)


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
        xp, tn = 10 * skills.base_xp(book, key), 2 * skills.base_xp(book, key)
    return Step(key, level, xp, tn, lambda p: with_skill(p, key, level))


def element_step(subject: str, element: str, book: Book, person: Person) -> Step:
    level = getattr(person.training.specialisations.get(subject, Specialisation()), element) + 1
    name, xp = f"{subject} {element.upper()}", ELEMENT_RATES[element] * level
    return Step(name, level, xp, 10 * level, lambda p: with_element(p, subject, element, level))


def find_ladder(book: Book, person: Person, typed: str) -> Ladder:
    held = person.training.skills
    if name := skills.SCORES.get(typed):
        return partial(score_step, name)
    if found := skills.find_element(book, held, typed):
        if found[0] not in skills.specialised(book, held):
            first = skills.skill_key(skills.SPECIALISE, found[0])
            raise Refusal(f"{person.name} must first learn {first}.")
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
        if needed := skills.unmet(book, held, key):
            raise Refusal(f"{key} needs {needed} first.")
    elif row.type_from == "specialisation":
        elements = listed(f"{kind} {element.upper()}" for element in ELEMENTS)
        raise Refusal(f"{person.name} has that already. Now advance {elements}.")
    return partial(skill_step, key)


def attempt(scene: Table, request: Advance) -> None:
    book, person = scene.book, scene[request.who]
    if person.creature:
        raise Refusal("An NPC template earns no XP. Change its figures with /init set.")
    if request.targets:
        raise Refusal("That advance takes no teacher. Leave the teacher out.")
    ladder = find_ladder(book, person, request.name)
    chain = _chain(book, person, ladder, request.to)
    _confirm(scene, person, chain)
    for step, learn_bonus in chain:
        person = scene[person.id]
        if person.xp < step.xp:
            scene.say("{} needs {} XP, so that is as far as it goes.", step.title, step.xp)
            break
        if not _roll(scene, person, step, learn_bonus):
            break
    scene.say("{}", secret_if(person.npc, f"{scene[person.id].xp} XP left."))


def _chain(book: Book, person: Person, ladder: Ladder, to: int | None) -> list[tuple[Step, int]]:
    """Each step with its Learn Bonus, which an earlier step may have raised."""
    first = ladder(book, person)
    last = first.level if to is None else to
    if last < first.level:
        raise Refusal(f"{person.name} already has {first.name} at {first.level - 1}.")
    if last > HIGHEST_LEVEL or last - first.level >= MOST_CHAINED:
        raise Refusal(f"Advance at most {MOST_CHAINED} levels at once, up to {HIGHEST_LEVEL}.")
    if person.xp < first.xp:
        raise Refusal(f"{first.title} costs {first.xp} XP; {person.name} has {person.xp}.")
    chain = []
    for _ in range(first.level, last + 1):
        step, learn_bonus = ladder(book, person), figures(book, person).learn_bonus
        if not step.chance(learn_bonus):
            raise Refusal(
                f"{step.title} has a TN of {step.tn}, which D100 + {learn_bonus} cannot reach. "
                "Raise PER, MND or INT first."
            )
        chain.append((step, learn_bonus))
        person = step.apply(person)
    return chain


def _confirm(scene: Table, person: Person, chain: list[tuple[Step, int]]) -> None:
    lines = [
        Text("**{}**: {} XP, TN {}, {}", step.title, step.xp, step.tn, percent(step.chance(bonus)))
        for step, bonus in chain
    ]
    stops = " and ends the run" if len(chain) > 1 else ""
    prompt = Text(
        "{} has {} XP.\n{}\nA failure still spends the XP{}.",
        person,
        person.xp,
        joined(lines, "\n"),
        stops,
    )
    terms = ";".join(f"{step.title},{step.xp},{bonus}" for step, bonus in (chain[0], chain[-1]))
    masked = secret_if(person.npc, prompt, Text("{} is about to spend XP.", person))
    scene.ask(person, f"attempt {terms}", masked, [Choice("attempt", "Attempt")])


def _roll(scene: Table, person: Person, step: Step, learn_bonus: int) -> bool:
    face = scene.die(person, "Attempt Roll", 100)
    total = Bonus(face, f"D100 [{face}]").plus(learn_bonus, "Learn Bonus")
    total = total.plus(LUCK * scene.luck(person, f"Attempt Roll for {step.title}"), "Luck")
    learnt = total.total >= step.tn
    person = replace(person, xp=person.xp - step.xp)
    scene.put(step.apply(person) if learnt else person)
    first = len(scene.events)
    verdict = "Success" if learnt else "Failure"
    scene.say("{} spends {} XP on {}: **{}**.", person, step.xp, step.title, verdict)
    scene.detail("Against TN {}: {}", step.tn, rolled(total.working, total.total))
    if person.npc:
        scene.keep_secret(first)
    return learnt


def raises(book: Book, person: Person) -> dict[str, list[Step]]:
    """The next level of everything that they already have, by heading."""
    held = person.training.skills
    return {
        "Manipulations": [score_step(name, book, person) for name in MANIPULATIONS],
        "Skills": [
            skill_step(key, book, person) for key in held if not key.startswith(skills.SPECIALISE)
        ],
        "Specialisation": [
            element_step(subject, element, book, person)
            for subject in skills.specialised(book, held)
            for element in ELEMENTS
        ],
    }


def learnable(book: Book, person: Person) -> Iterator[Step]:
    held = person.training.skills
    for key in skills.new_skills(book, held):
        if not skills.unmet(book, held, key):
            yield skill_step(key, book, person)


def options(book: Book, person: Person) -> Page:
    if person.creature:
        return Page(person.name, ["An NPC template earns no XP."])
    learn_bonus = figures(book, person).learn_bonus

    def line(name: str, step: Step) -> Arg:
        return Text("{} · **{} XP** · {}", name, step.xp, percent(step.chance(learn_bonus)))

    groups = raises(book, person)
    new = list(learnable(book, person))
    groups["Specialisation"] += [step for step in new if step.name.startswith(skills.SPECIALISE)]
    possible = [s for steps in (*groups.values(), new) for s in steps if s.chance(learn_bonus)]
    open_to_them = {id(step) for step in possible if step.xp <= person.xp}
    sections = [
        Section(title, [line(step.title, step) for step in steps if id(step) in open_to_them])
        for title, steps in groups.items()
    ]
    # New skills come in a handful of prices, so each price is one line.
    by_price: dict[int, list[Step]] = {}
    for step in sorted(new, key=lambda step: step.xp):
        if id(step) in open_to_them and not step.name.startswith(skills.SPECIALISE):
            by_price.setdefault(step.xp, []).append(step)
    prices = [line(_few(book, steps), steps[0]) for steps in by_price.values()]
    lines: list[Arg] = [Text("**{} XP** to spend · Learn Bonus {}", person.xp, learn_bonus)]
    if open_to_them:
        lines.append("Choose with /xp attempt, which lists them all.")
    elif cheapest := min(possible, key=lambda step: step.xp, default=None):
        lines.append(f"Nothing yet. The cheapest is {cheapest.title}, at {cheapest.xp} XP.")
    return Page(f"{person.name}: XP options", lines, [*sections, Section("New skills", prices)])


def _few(book: Book, steps: list[Step]) -> str:
    names = list(dict.fromkeys(book.skill_of(step.name)[0].name for step in steps))
    return "; ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
