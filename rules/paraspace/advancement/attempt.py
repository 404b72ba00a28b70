"""Spending XP on Attempt Rolls, with a teacher or without (ParaSpace, pp. 23 and 63-65)."""

from dataclasses import dataclass
from fractions import Fraction

from msgspec.structs import replace

from rules.core.combat import turns
from rules.core.mechanics.modifiers import Bonus
from rules.core.requests import Advance
from rules.core.text.pages import Choice
from rules.core.text.render import Arg, Text, joined, rolled, secret_if
from rules.errors import Refusal
from rules.maths import percent
from rules.paraspace.advancement.costs import AdvanceStep, NextStep, find_advance
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.character.model import HIGHEST_LEVEL, ParaSpaceCharacter, with_magic
from rules.paraspace.character.stats import stats_of
from rules.paraspace.checks.roll import PreparedRoll, by_margin, luck_on, skill_roll
from rules.paraspace.gear.shop import money, pay

MOST_CHAINED = 20
TEACHING, TEACHER_BASE = "Teaching", 3
ATTEMPT = "attempt"

# Each step with what is added to its die, which an earlier step may have raised.
Chain = list[tuple[AdvanceStep, Bonus]]


@dataclass(frozen=True, slots=True)
class Teacher:
    character: ParaSpaceCharacter
    teaching: PreparedRoll
    # Their Total in the subject.
    total: int
    # The Teaching Result that each face gives.
    results: tuple[int, ...]

    def bonus(self, result: int, step: AdvanceStep) -> int:
        return result + self.total - max(step.level - 1, 0)

    def bonuses(self, step: AdvanceStep) -> list[int]:
        return [self.bonus(result, step) for result in self.results]


def advance(scene: GameScene, request: Advance) -> None:
    book, character = scene.book, scene[request.who]
    if character.creature:
        raise Refusal("An NPC template earns no XP. Change its figures with /init set.")
    if turns.condition(scene, character).dead:
        raise Refusal(f"{character.name} is dead, and can learn nothing.")
    next_step = find_advance(book, character, request.name)
    first = next_step(book, character)
    teacher = _teacher(scene, character, first, request.targets) if request.targets else None
    _require_xp_and_funds(character, first, teacher)
    chain = _chain(book, character, next_step, request.to, teacher)
    aid = _confirm(scene, character, chain, teacher)
    for step, bonus in chain:
        character = scene[character.id]
        if character.xp < (most := _most_xp(step, teacher)):
            cost = (
                "more"
                if teacher and teacher.character.npc
                else f"{'up to ' * bool(teacher)}{most:,}"
            )
            line = Text("{} needs {} XP, so that is as far as it goes.", step.title, cost)
            scene.say("{}", secret_if(character.npc, line))
            break
        if not _roll(scene, character, step, bonus.plus(*aid), teacher):
            break
    funds = f" and {money(scene[character.id].belongings.funds)}" if first.un else ""
    scene.say("{}", secret_if(character.npc, f"{scene[character.id].xp:,} XP{funds} left."))


def _teacher(
    scene: GameScene, student: ParaSpaceCharacter, step: AdvanceStep, named: tuple[int, ...]
) -> Teacher:
    if not step.teachable:
        raise Refusal("Only a skill can be taught. Leave the teacher out.")
    if len(named) > 1 or named[0] == student.id:
        raise Refusal("Name one other character as the teacher.")
    book, teacher = scene.book, scene[named[0]]
    if not turns.can_act(scene, teacher):
        raise Refusal(f"{teacher.name} is in no state to teach.")
    if not turns.can_act(scene, student):
        raise Refusal(f"{student.name} is in no state to learn.")
    base, total = stats_of(book, teacher).level_in(step.name) or (0, 0)
    if base < TEACHER_BASE:
        needs = f"{teacher.name} needs {step.name} at Base {TEACHER_BASE} to teach it."
        raise Refusal(needs + _similar_skills(book, teacher, step.name))
    teaching = skill_roll(book, teacher, TEACHING)
    return Teacher(teacher, teaching, total, teaching.outcomes(book, teacher))


def _similar_skills(book: Book, teacher: ParaSpaceCharacter, skill: str) -> str:
    """A sentence on what they could teach that is easily taken for this skill, if anything."""
    family = skill.split()[0].rstrip(",")
    similar = [
        key
        for key, (base, _) in stats_of(book, teacher).levels().items()
        if base >= TEACHER_BASE and key.split()[0].rstrip(",") == family
    ]
    if teacher.npc or not similar:
        return ""
    return f" They can teach “{similar[0]}”, which is a separate skill."


def _most_xp(step: AdvanceStep, teacher: Teacher | None) -> int:
    """The XP needed to try: the cost after the worst lesson, so that any roll can be paid for."""
    return max(step.xp - min(teacher.bonuses(step)), 0) if teacher else step.xp


def _require_xp_and_funds(
    character: ParaSpaceCharacter, step: AdvanceStep, teacher: Teacher | None
) -> None:
    if character.xp < (most := _most_xp(step, teacher)):
        cost = f"can cost up to {most:,} XP with that teacher" if teacher else f"costs {most:,} XP"
        if teacher and teacher.character.npc:
            cost = "could cost too much, even with that teacher"
        raise Refusal(f"{step.title} {cost}; {character.name} has {character.xp:,}.")
    if character.belongings.funds < 100 * step.un:
        funds = money(character.belongings.funds)
        raise Refusal(f"{step.title} also costs {step.un:,} un; {character.name} has {funds}.")


def _chance(step: AdvanceStep, bonus: int, teacher: Teacher | None) -> Fraction:
    lessons = teacher.bonuses(step) if teacher else [0]
    faces = sum(step.faces(bonus + lesson) for lesson in lessons)
    return Fraction(faces, step.sides * len(lessons))


def _chain(
    book: Book,
    character: ParaSpaceCharacter,
    next_step: NextStep,
    to: int | None,
    teacher: Teacher | None,
) -> Chain:
    first = next_step(book, character)
    last = first.level if to is None else to
    if first.magic_skill and last:
        raise Refusal(f"{first.name} has no levels. Leave out “to”.")
    if last < first.level:
        raise Refusal(f"{character.name} already has {first.name} at {first.level - 1}.")
    if last > HIGHEST_LEVEL or last - first.level >= MOST_CHAINED:
        raise Refusal(f"Advance at most {MOST_CHAINED} levels at once, up to {HIGHEST_LEVEL}.")
    chain: Chain = []
    for _ in range(first.level, last + 1):
        step = next_step(book, character)
        bonus = step.bonus(stats_of(book, character))
        bonus = bonus if chain else bonus.plus(step.gleaned(character), "Mind Read")
        if not _chance(step, bonus.total, teacher):
            raise Refusal(
                f"{step.title} has a TN of {step.tn}, which D{step.sides} + {bonus.total} cannot "
                f"reach. Raise {step.magic_skill or 'PER, MND or INT'} first."
            )
        chain.append((step, bonus))
        character = step.apply(character)
    return chain


def _cost_and_chance(step: AdvanceStep, bonus: Bonus, teacher: Teacher | None) -> Arg:
    price, chance = step.price, percent(_chance(step, bonus.total, teacher))
    if teacher and teacher.character.npc:
        return Text("**{}**: {} less the lesson, needs {}", step.title, price, step.tn)
    if teacher:
        least = max(step.xp - max(teacher.bonuses(step)), 0)
        most = _most_xp(step, teacher)
        price = f"{least:,} XP" if least == most else f"{least:,} to {most:,} XP"
    return Text("**{}**: {}, needs {}, {} chance", step.title, price, step.tn, chance)


def _confirm(
    scene: GameScene, character: ParaSpaceCharacter, chain: Chain, teacher: Teacher | None
) -> tuple[int, str]:
    """Ask the player to confirm the cost, and return any conditional bonus that they claim."""
    first = chain[0][0]
    aids = stats_of(scene.book, character).modifiers.conditional(effect_kinds.LEARN_BONUS)
    offered = dict(enumerate(aids.items() if first.teachable else ()))
    stops = " and ends the run" if len(chain) > 1 else ""
    # The run's own lines give the price of Base 1, and a teacher changes it.
    note = first.note if teacher or len(chain) > 1 else f"{first.note} {first.next_note}".strip()
    prompt = Text(
        "{} has {:,} XP{}.\n{}\n{}A failure still spends the XP{}{}.",
        character,
        character.xp,
        Text(", and is taught by {}", teacher.character) if teacher else "",
        joined([_cost_and_chance(step, bonus, teacher) for step, bonus in chain], "\n"),
        note and Text("{}\n", note),
        " and un" * bool(first.un),
        stops,
    )
    terms = ";".join(f"{s.title},{s.price},{bonus.total}" for s, bonus in (chain[0], chain[-1]))
    if teacher and not teacher.character.npc:
        terms += f";{teacher.bonuses(first)}"
    masked = secret_if(character.npc, prompt, Text("{} is about to spend XP.", character))
    choices = [Choice(ATTEMPT, "Attempt")]
    choices += [Choice(str(n), f"{by:+} {when}"[:80]) for n, (when, by) in offered.items()][:3]
    answer = scene.ask(character, f"attempt {terms}", masked, choices)
    return (0, "") if answer == ATTEMPT else offered[int(answer)][::-1]


def _roll(
    scene: GameScene,
    character: ParaSpaceCharacter,
    step: AdvanceStep,
    bonus: Bonus,
    teacher: Teacher | None,
) -> bool:
    with scene.events.secret(character.npc):
        return _pay_and_roll(scene, character, step, bonus, teacher)


def _pay_and_roll(
    scene: GameScene,
    character: ParaSpaceCharacter,
    step: AdvanceStep,
    bonus: Bonus,
    teacher: Teacher | None,
) -> bool:
    cost, lesson = step.xp, None
    if teacher:
        lesson = teacher.teaching.roll(
            scene, scene[teacher.character.id], f"lesson in {step.title}"
        )
        taught = teacher.bonus(lesson.total, step)
        cost, bonus = max(cost - taught, 0), bonus.plus(taught, "teacher")
    face = scene.die(character, "Attempt Roll", step.sides)
    total = Bonus(face + bonus.total, f"D{step.sides} ({face}){bonus.working}")
    # A point spent to win a point would change nothing.
    if scene.system.luck_left(step.apply(character)) <= scene.system.luck_left(character):
        total = total.plus(luck_on(scene, character, f"Attempt Roll for {step.title}"), "Luck")
    learnt = total.total >= step.tn
    character = replace(pay(character, 100 * step.un), xp=character.xp - cost)
    if step.gleaned(character):
        character = with_magic(character, gleaned={})
    scene.put(step.apply(character) if learnt else step.fail(character) if step.fail else character)
    price, told = f"{cost:,} XP" if teacher else step.price, by_margin(total.total - step.tn)
    scene.say("{} spends {} on {}: {}", character, price, step.title, told)
    if teacher and lesson:
        sums = f", +{teacher.total} teacher's Total, -{max(step.level - 1, 0)} pupil's Base"
        working = secret_if(teacher.character.npc, sums)
        scene.detail(
            "{}'s Teaching {}{}: {}", teacher.character, lesson.shown, working, f"{taught:+}"
        )
    chance = percent(step.chance(bonus.total))
    scene.detail("Needs {} · {} chance · {}", step.tn, chance, rolled(total.working, total.total))
    return learnt
