"""Progression Maps, which suggest an archetype's next advance (ParaSpace, pp. 65-73)."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from rules.core.text.pages import Section
from rules.core.text.render import Arg, Code, Text
from rules.errors import Refusal
from rules.paraspace.advancement import costs
from rules.paraspace.advancement.costs import ANY_TYPE, AdvanceStep, NextStep
from rules.paraspace.catalogue.book import MEP, Book, MapStep
from rules.paraspace.catalogue.rows.common import MANIPULATIONS
from rules.paraspace.catalogue.rows.powers import Ability
from rules.paraspace.character.model import ELEMENTS, ParaSpaceCharacter, skill_key
from rules.paraspace.powers import known


def _advance_for(book: Book, character: ParaSpaceCharacter, goal: MapStep) -> NextStep | None:
    """The advance that a step of a map names, or None if the character cannot buy it."""
    name, training = goal.advance, character.training
    subject, _, element = name.rpartition(" ")
    if name in MANIPULATIONS:
        return partial(costs.score_step, name)
    if name == MEP:
        return None if training.quiescent else costs.mep_step
    if name in book.powers:
        row = book.powers[name]
        if isinstance(row, Ability):
            theirs = row.name in training.abilities or row.name in training.latent
        else:
            theirs = not (training.quiescent or known.knows(training, row))
        return costs.power_advance(row) if theirs else None
    if element.lower() in ELEMENTS:
        return partial(costs.element_step, subject, element.lower())
    skill, kind = book.skill_of(name)
    key = skill_key(skill.name, kind)
    if skill.typed and not kind:
        held = [key for key in training.skills if book.skill_of(key)[0] is skill]
        ranked = sorted(held, key=lambda key: -training.skills[key])
        key = ranked[goal.types - 1] if len(ranked) >= goal.types else skill.name + ANY_TYPE
    return partial(costs.skill_step, key)


def next_on_map(book: Book, character: ParaSpaceCharacter) -> tuple[int, MapStep, NextStep] | None:
    """The first step of their map that they have yet to reach, counting from 1."""
    name = character.training.progression
    for number, goal in enumerate(book.archetypes[name].progression if name else (), 1):
        with suppress(KeyError):
            next_step = _advance_for(book, character, goal)
            if next_step and next_step(book, character).level <= goal.to:
                return number, goal, next_step
    return None


def goal_words(goal: MapStep) -> str:
    another = "Another " if goal.types > 1 else ""
    return another + goal.advance + (f" to {goal.to}" if goal.to else "")


def _steps_to(
    book: Book, character: ParaSpaceCharacter, goal: MapStep, next_step: NextStep
) -> Iterator[AdvanceStep]:
    for _ in range(next_step(book, character).level, goal.to + 1):
        yield (step := next_step(book, character))
        character = step.apply(character)


def map_section(book: Book, character: ParaSpaceCharacter) -> Section:
    name = character.training.progression
    goals = book.archetypes[name].progression if name else ()
    if not (found := next_on_map(book, character)):
        return Section(f"{name} map", ["Every step is done."] if goals else [])
    number, goal, next_step = found
    steps = list(_steps_to(book, character, goal, next_step))
    un = f" and {steps[0].un:,} un" if steps[0].un else ""
    to = f" to:{goal.to}" if len(steps) > 1 else ""
    lines: list[Arg] = [
        Text("{} · **{:,} XP**{}", goal_words(goal), sum(step.xp for step in steps), un),
        Code(f"/xp attempt advance:{steps[0].name}{to}"),
    ]
    if steps[0].name.endswith(ANY_TYPE):
        lines.append("Put a type in place of the dots.")
    else:
        try:
            costs.find_advance(book, character, steps[0].name)
        except Refusal as refusal:
            # Someone on another archetype's map may lack what the step builds on.
            lines[1] = Text("{}", str(refusal))
    return Section(f"{name} map, step {number} of {len(goals)}", lines)
