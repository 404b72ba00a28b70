"""Progression Maps, and what /xp options shows (ParaSpace, pp. 65-73)."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from rules.core.pages import Page, Section
from rules.core.text import Arg, Text
from rules.maths import percent
from rules.paraspace import ladders, skills
from rules.paraspace.book import MEP, Book, MapStep
from rules.paraspace.character import ELEMENTS, MANIPULATIONS, Person
from rules.paraspace.figures import figures
from rules.paraspace.ladders import Ladder, Step
from rules.paraspace.magic import known
from rules.paraspace.power_rows import Ability

ANY_TYPE = " (…)"


def _ladder(book: Book, person: Person, goal: MapStep) -> Ladder | None:
    """None if there is nothing there for them to buy."""
    name, training = goal.advance, person.training
    subject, _, element = name.rpartition(" ")
    if name in MANIPULATIONS:
        return partial(ladders.score_step, name)
    if name == MEP:
        return None if training.quiescent else ladders.mep_step
    if name in book.powers:
        row = book.powers[name]
        if isinstance(row, Ability):
            theirs = row.name in training.abilities or row.name in training.latent
        else:
            theirs = not (training.quiescent or known.knows(training, row))
        return ladders.power_ladder(row) if theirs else None
    if element.lower() in ELEMENTS:
        return partial(ladders.element_step, subject, element.lower())
    skill, kind = book.skill_of(name)
    key = skills.skill_key(skill.name, kind)
    if skill.typed and not kind:
        held = [key for key in training.skills if book.skill_of(key)[0] is skill]
        ranked = sorted(held, key=lambda key: -training.skills[key])
        key = ranked[goal.types - 1] if len(ranked) >= goal.types else skill.name + ANY_TYPE
    return partial(ladders.skill_step, key)


def next_on_map(book: Book, person: Person) -> tuple[int, MapStep, Ladder] | None:
    """The first step of their map that they have yet to reach, counting from 1."""
    name = person.training.progression
    for number, goal in enumerate(book.archetypes[name].progression if name else (), 1):
        with suppress(KeyError):
            ladder = _ladder(book, person, goal)
            if ladder and ladder(book, person).level <= goal.to:
                return number, goal, ladder
    return None


def goal_words(goal: MapStep) -> str:
    another = "Another " if goal.types > 1 else ""
    return another + goal.advance + (f" to {goal.to}" if goal.to else "")


def _climb(book: Book, person: Person, goal: MapStep, ladder: Ladder) -> Iterator[Step]:
    for _ in range(ladder(book, person).level, goal.to + 1):
        yield (step := ladder(book, person))
        person = step.apply(person)


def _map_section(book: Book, person: Person) -> Section:
    name = person.training.progression
    goals = book.archetypes[name].progression if name else ()
    if not (found := next_on_map(book, person)):
        return Section(f"{name} map", ["Every step is done."] if goals else [])
    number, goal, ladder = found
    steps = list(_climb(book, person, goal, ladder))
    un = f" and {steps[0].un:,} un" if steps[0].un else ""
    to = f" to:{goal.to}" if len(steps) > 1 else ""
    lines: list[Arg] = [
        Text("{} · **{} XP**{}", goal_words(goal), sum(step.xp for step in steps), un),
        f"/xp attempt advance:{steps[0].name}{to}",
    ]
    return Section(f"{name} map, step {number} of {len(goals)}", lines)


def options(book: Book, person: Person) -> Page:
    if person.creature:
        return Page(person.name, ["An NPC template earns no XP."])
    stats = figures(book, person)

    def line(name: str, step: Step) -> Arg:
        chance = percent(step.chance(step.bonus(stats).total))
        return Text("{} · **{}** · {}", name, step.price, chance)

    groups, new = ladders.raises(book, person), ladders.learnable(book, person)
    groups["Specialisation"] += [step for step in new if step.name.startswith(skills.SPECIALISE)]
    groups["Magic"] += [step for step in new if step.magic_skill]
    groups["New skills"] = [
        step for step in new if step.teachable and not step.name.startswith(skills.SPECIALISE)
    ]
    possible = [s for steps in groups.values() for s in steps if s.faces(s.bonus(stats).total)]
    affordable = {
        step.name for step in possible if step.xp <= person.xp and 100 * step.un <= person.kit.funds
    }
    sections = [_map_section(book, person)]
    for title, steps in groups.items():
        # What is new comes in a handful of prices, so each price is one line.
        alike: dict[object, list[Step]] = {}
        for step in (step for step in steps if step.name in affordable):
            plain = title != "New skills" and not step.magic_skill
            key = step.name if plain else (step.xp, step.un, step.tn, step.magic_skill)
            alike.setdefault(key, []).append(step)
        rows = list(alike.values())
        rows = sorted(rows, key=lambda row: row[0].xp) if title in ("Magic", "New skills") else rows
        shown = [line(_few(book, row, title == "New skills"), row[0]) for row in rows]
        sections.append(Section(title, shown))
    lines: list[Arg] = [Text("**{} XP** to spend · Learn Bonus {}", person.xp, stats.learn_bonus)]
    if affordable:
        lines.append("Choose with /xp attempt, which lists them all.")
    elif cheapest := min(possible, key=lambda step: step.xp, default=None):
        lines.append(f"Nothing yet. The cheapest is {cheapest.title}, at {cheapest.price}.")
    return Page(f"{person.name}: XP options", lines, sections)


def _few(book: Book, steps: list[Step], new_skills: bool) -> str:
    titles = (book.skill_of(step.name)[0].name if new_skills else step.title for step in steps)
    names = list(dict.fromkeys(titles))
    return "; ".join(names[:4]) + (f" and {len(names) - 4} more" if len(names) > 4 else "")
