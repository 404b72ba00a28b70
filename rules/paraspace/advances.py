"""Spending XP on Attempt Rolls, with a teacher or without (ParaSpace, pp. 23 and 63-65)."""

from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from rules.core.combat import turns
from rules.core.requests import Advance
from rules.core.text.pages import Choice
from rules.core.text.render import Arg, Text, joined, rolled, secret_if
from rules.errors import Refusal
from rules.maths import percent
from rules.paraspace import kinds, kit
from rules.paraspace.book import Book, Table
from rules.paraspace.character import HIGHEST_LEVEL, Person, with_magic
from rules.paraspace.checks import Attempt, skill_roll
from rules.paraspace.figures import figures
from rules.paraspace.ladders import Ladder, Step, find_ladder
from rules.paraspace.rolls import LUCK, Bonus, by_margin

MOST_CHAINED = 20
TEACHING, TEACHER_BASE = "Teaching", 3
ATTEMPT = "attempt"

# Each step with what is added to its die, which an earlier step may have raised.
Chain = list[tuple[Step, Bonus]]


@dataclass(frozen=True, slots=True)
class Teacher:
    person: Person
    teaching: Attempt
    # Their Total in the subject.
    total: int
    # The Teaching Result that each face gives.
    results: tuple[int, ...]

    def bonus(self, result: int, step: Step) -> int:
        return result + self.total - max(step.level - 1, 0)

    def bonuses(self, step: Step) -> list[int]:
        return [self.bonus(result, step) for result in self.results]


def attempt(scene: Table, request: Advance) -> None:
    book, person = scene.book, scene[request.who]
    if person.creature:
        raise Refusal("An NPC template earns no XP. Change its figures with /init set.")
    if turns.condition(scene, person).dead:
        raise Refusal(f"{person.name} is dead, and can learn nothing.")
    ladder = find_ladder(book, person, request.name)
    first = ladder(book, person)
    teacher = _teacher(scene, person, first, request.targets) if request.targets else None
    _require_means(person, first, teacher)
    chain = _chain(book, person, ladder, request.to, teacher)
    aid = _confirm(scene, person, chain, teacher)
    for step, bonus in chain:
        person = scene[person.id]
        if person.xp < (most := _most_xp(step, teacher)):
            cost = (
                "more" if teacher and teacher.person.npc else f"{'up to ' * bool(teacher)}{most:,}"
            )
            line = Text("{} needs {} XP, so that is as far as it goes.", step.title, cost)
            scene.say("{}", secret_if(person.npc, line))
            break
        if not _roll(scene, person, step, bonus.plus(*aid), teacher):
            break
    funds = f" and {kit.money(scene[person.id].kit.funds)}" if first.un else ""
    scene.say("{}", secret_if(person.npc, f"{scene[person.id].xp:,} XP{funds} left."))


def _teacher(scene: Table, student: Person, step: Step, named: tuple[int, ...]) -> Teacher:
    if not step.teachable:
        raise Refusal("Only a skill can be taught. Leave the teacher out.")
    if len(named) > 1 or named[0] == student.id:
        raise Refusal("Name one other character as the teacher.")
    book, teacher = scene.book, scene[named[0]]
    if not turns.can_act(scene, teacher):
        raise Refusal(f"{teacher.name} is in no state to teach.")
    base, total = figures(book, teacher).level_in(step.name) or (0, 0)
    if base < TEACHER_BASE:
        raise Refusal(f"{teacher.name} needs {step.name} at Base {TEACHER_BASE} to teach it.")
    teaching = skill_roll(book, teacher, TEACHING)
    return Teacher(teacher, teaching, total, teaching.outcomes(book, teacher))


def _most_xp(step: Step, teacher: Teacher | None) -> int:
    """They must be able to pay for the worst lesson, or a poor roll could be taken back."""
    return max(step.xp - min(teacher.bonuses(step)), 0) if teacher else step.xp


def _require_means(person: Person, step: Step, teacher: Teacher | None) -> None:
    if person.xp < (most := _most_xp(step, teacher)):
        cost = f"can cost up to {most:,} XP with that teacher" if teacher else f"costs {most:,} XP"
        if teacher and teacher.person.npc:
            cost = "could cost too much, even with that teacher"
        raise Refusal(f"{step.title} {cost}; {person.name} has {person.xp:,}.")
    if person.kit.funds < 100 * step.un:
        funds = kit.money(person.kit.funds)
        raise Refusal(f"{step.title} also costs {step.un:,} un; {person.name} has {funds}.")


def _chance(step: Step, bonus: int, teacher: Teacher | None) -> Fraction:
    lessons = teacher.bonuses(step) if teacher else [0]
    faces = sum(step.faces(bonus + lesson) for lesson in lessons)
    return Fraction(faces, step.sides * len(lessons))


def _gleaned(person: Person, step: Step) -> int:
    """What a finished Mind Read adds."""
    magic = person.magic
    return magic.gleaned.get(step.name, 0) if step.teachable and not magic.concentration else 0


def _chain(
    book: Book, person: Person, ladder: Ladder, to: int | None, teacher: Teacher | None
) -> Chain:
    first = ladder(book, person)
    last = first.level if to is None else to
    if first.magic_skill and last:
        raise Refusal(f"{first.name} has no levels. Leave out “to”.")
    if last < first.level:
        raise Refusal(f"{person.name} already has {first.name} at {first.level - 1}.")
    if last > HIGHEST_LEVEL or last - first.level >= MOST_CHAINED:
        raise Refusal(f"Advance at most {MOST_CHAINED} levels at once, up to {HIGHEST_LEVEL}.")
    chain: Chain = []
    for _ in range(first.level, last + 1):
        step = ladder(book, person)
        bonus = step.bonus(figures(book, person))
        bonus = bonus if chain else bonus.plus(_gleaned(person, step), "Mind Read")
        if not _chance(step, bonus.total, teacher):
            raise Refusal(
                f"{step.title} has a TN of {step.tn}, which D{step.sides} + {bonus.total} cannot "
                f"reach. Raise {step.magic_skill or 'PER, MND or INT'} first."
            )
        chain.append((step, bonus))
        person = step.apply(person)
    return chain


def _terms(step: Step, bonus: Bonus, teacher: Teacher | None) -> Arg:
    price, chance = step.price, percent(_chance(step, bonus.total, teacher))
    if teacher and teacher.person.npc:
        return Text("**{}**: {} less the lesson, TN {}", step.title, price, step.tn)
    if teacher:
        least = max(step.xp - max(teacher.bonuses(step)), 0)
        most = _most_xp(step, teacher)
        price = f"{least:,} XP" if least == most else f"{least:,} to {most:,} XP"
    return Text("**{}**: {}, TN {}, {}", step.title, price, step.tn, chance)


def _confirm(
    scene: Table, person: Person, chain: Chain, teacher: Teacher | None
) -> tuple[int, str]:
    """Returns the bonus of an effect that holds only if the GM agrees, and its condition."""
    first = chain[0][0]
    aids = figures(scene.book, person).modifiers.conditional(kinds.LEARN_BONUS)
    offered = dict(enumerate(aids.items() if first.teachable else ()))
    stops = " and ends the run" if len(chain) > 1 else ""
    prompt = Text(
        "{} has {:,} XP{}.\n{}\nA failure still spends the XP{}{}.",
        person,
        person.xp,
        Text(", and is taught by {}", teacher.person) if teacher else "",
        joined([_terms(step, bonus, teacher) for step, bonus in chain], "\n"),
        " and un" * bool(first.un),
        stops,
    )
    terms = ";".join(f"{s.title},{s.price},{bonus.total}" for s, bonus in (chain[0], chain[-1]))
    masked = secret_if(person.npc, prompt, Text("{} is about to spend XP.", person))
    choices = [Choice(ATTEMPT, "Attempt")]
    choices += [Choice(str(n), f"{by:+} {when}"[:80]) for n, (when, by) in offered.items()][:3]
    answer = scene.ask(person, f"attempt {terms}", masked, choices)
    return (0, "") if answer == ATTEMPT else offered[int(answer)][::-1]


def _roll(scene: Table, person: Person, step: Step, bonus: Bonus, teacher: Teacher | None) -> bool:
    first, cost, lesson = len(scene.events), step.xp, None
    if teacher:
        lesson = teacher.teaching.roll(scene, scene[teacher.person.id], f"lesson in {step.title}")
        taught = teacher.bonus(lesson.total, step)
        cost, bonus = max(cost - taught, 0), bonus.plus(taught, "teacher")
    face = scene.die(person, "Attempt Roll", step.sides)
    total = Bonus(face + bonus.total, f"D{step.sides} ({face}){bonus.working}")
    total = total.plus(LUCK * scene.luck(person, f"Attempt Roll for {step.title}"), "Luck")
    learnt = total.total >= step.tn
    person = replace(kit.pay(person, 100 * step.un), xp=person.xp - cost)
    if _gleaned(person, step):
        person = with_magic(person, gleaned={})
    scene.put(step.apply(person) if learnt else step.fail(person) if step.fail else person)
    price, told = f"{cost:,} XP" if teacher else step.price, by_margin(total.total - step.tn)
    scene.say("{} spends {} on {}: {}", person, price, step.title, told)
    if teacher and lesson:
        sums = f" +{teacher.total} Total −{max(step.level - 1, 0)} Base"
        working = secret_if(teacher.person.npc, sums)
        scene.detail("{}'s Teaching {}{}: {}", teacher.person, lesson.shown, working, f"{taught:+}")
    chance = percent(step.chance(bonus.total))
    scene.detail("TN {} · {} · {}", step.tn, chance, rolled(total.working, total.total))
    if person.npc:
        scene.keep_secret(first)
    return learnt
