"""Progression Maps, and what /xp options shows (ParaSpace, pp. 65-73)."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from rules.core.text.pages import Page, Section
from rules.core.text.render import Arg, Code, Text
from rules.maths import percent
from rules.paraspace import ladders, skills
from rules.paraspace.book import MEP, Book, MapStep
from rules.paraspace.character import ELEMENTS, MANIPULATIONS, Person
from rules.paraspace.figures import Figures, figures
from rules.paraspace.ladders import Ladder, Step
from rules.paraspace.magic import known
from rules.paraspace.power_rows import Ability

ANY_TYPE = " (…)"
XP_A_GAME = 120
# Of the many new skills or powers at one price, how many are named.
MOST_NAMED = 4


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
        Text("{} · **{:,} XP**{}", goal_words(goal), sum(step.xp for step in steps), un),
        Code(f"/xp attempt advance:{steps[0].name}{to}"),
    ]
    return Section(f"{name} map, step {number} of {len(goals)}", lines)


def options(book: Book, person: Person) -> Page:
    """With nothing that they can afford, it looks ahead to their next award."""
    if person.creature:
        return Page(f"{person.name}: XP options", ["An NPC template earns no XP."])
    stats = figures(book, person)
    lines: list[Arg] = [Text("**{:,} XP** to spend · Learn Bonus {}", person.xp, stats.learn_bonus)]
    groups = _within(book, person, person.xp)
    if any(groups.values()):
        lines.append(Text("Choose with `/xp attempt`, which lists them all."))
    else:
        groups = _within(book, person, person.xp + XP_A_GAME)
        lines.append(
            f"Nothing yet. The GM awards {XP_A_GAME} XP a game, and then you could try these."
        )
    lines.append(Text("*Each shows its cost and chance. A failure still spends the XP.*"))
    sections = [Section(title, _by_price(book, stats, steps)) for title, steps in groups.items()]
    return Page(f"{person.name}: XP options", lines, [_map_section(book, person), *sections])


def _within(book: Book, person: Person, xp: int) -> dict[str, list[Step]]:
    """What that much XP could buy them, by heading."""
    stats = figures(book, person)
    groups, new = ladders.raises(book, person), ladders.learnable(book, person)
    groups["Specialisation"] += [step for step in new if step.name.startswith(skills.SPECIALISE)]
    groups["Magic"] += [step for step in new if step.magic_skill]
    groups["New skills"] = [
        step for step in new if step.teachable and not step.name.startswith(skills.SPECIALISE)
    ]

    def possible(step: Step) -> bool:
        affordable = step.xp <= xp and 100 * step.un <= person.kit.funds
        return affordable and step.faces_for(stats) > 0

    return {title: list(filter(possible, steps)) for title, steps in groups.items()}


def _by_price(book: Book, stats: Figures, steps: list[Step]) -> list[Arg]:
    """A line for each cost and chance, the cheapest first."""
    alike: dict[tuple[str, int, int], list[Step]] = {}
    for step in sorted(steps, key=lambda step: step.xp):
        alike.setdefault((step.price, step.faces_for(stats), step.sides), []).append(step)
    return [
        Text("**{}**, {}: {}", price, percent(Fraction(faces, sides)), _few(book, row))
        for (price, faces, sides), row in alike.items()
    ]


def _few(book: Book, steps: list[Step]) -> str:
    """All that they could raise, but only the first few of what is new."""

    def title(step: Step) -> str:
        if step.level or not step.teachable:
            return step.title
        row = book.skill_of(step.name)[0]
        return step.name if row.name == skills.SPECIALISE else row.name

    names = list(dict.fromkeys(map(title, steps)))
    if len(names) > MOST_NAMED + 1 and not any(step.level for step in steps):
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} more"]
    return " · ".join(names)
