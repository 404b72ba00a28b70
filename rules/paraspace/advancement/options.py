"""/xp options: the advances that a character can afford."""

from fractions import Fraction

from rules.core.text.pages import Page, Section, packed
from rules.core.text.render import Arg, Text
from rules.maths import percent
from rules.paraspace.advancement import costs
from rules.paraspace.advancement.costs import AdvanceStep
from rules.paraspace.advancement.progression_maps import map_section
from rules.paraspace.catalogue.book import Book
from rules.paraspace.character import skills
from rules.paraspace.character.model import ParaSpaceCharacter
from rules.paraspace.character.stats import Stats, stats_of

XP_A_GAME = 120


def options(book: Book, character: ParaSpaceCharacter) -> Page:
    """The advances that they can afford now or, if there are none, after the next award."""
    if character.creature:
        return Page(f"{character.name}: XP options", ["An NPC template earns no XP."])
    stats = stats_of(book, character)
    lines: list[Arg] = [
        Text("**{:,} XP** to spend · Learn Bonus {}", character.xp, stats.learn_bonus)
    ]
    groups = _affordable(book, character, character.xp)
    if any(groups.values()):
        lines.append(Text("Choose with `/xp attempt`."))
    else:
        groups = _affordable(book, character, character.xp + XP_A_GAME)
        lines.append(
            f"Nothing yet. The GM awards {XP_A_GAME} XP a game, and then you could try these."
        )
    lines.append(Text("*Each shows its cost and chance. A failure still spends the XP.*"))
    sections = [
        Section(title, _by_price(stats, character, steps)) for title, steps in groups.items()
    ]
    return Page(f"{character.name}: XP options", lines, [map_section(book, character), *sections])


def _affordable(book: Book, character: ParaSpaceCharacter, xp: int) -> dict[str, list[AdvanceStep]]:
    """The advances that this much XP could buy, by heading."""
    stats = stats_of(book, character)
    groups, new = costs.next_levels(book, character), costs.learnable(book, character)
    groups["Specialisation"] += [step for step in new if step.name.startswith(skills.SPECIALISE)]
    groups["Magic"] += [step for step in new if step.magic_skill]
    groups["New skills"] = [
        step for step in new if step.teachable and not step.name.startswith(skills.SPECIALISE)
    ]

    def possible(step: AdvanceStep) -> bool:
        affordable = step.xp <= xp and 100 * step.un <= character.belongings.funds
        return affordable and step.faces_for(stats, character) > 0

    return {title: list(filter(possible, steps)) for title, steps in groups.items()}


def _by_price(stats: Stats, character: ParaSpaceCharacter, steps: list[AdvanceStep]) -> list[Arg]:
    """A line for each cost and chance, the cheapest first."""
    alike: dict[tuple[str, int, int], list[AdvanceStep]] = {}
    for step in sorted(steps, key=lambda step: step.xp):
        terms = step.price, step.faces_for(stats, character), step.sides
        alike.setdefault(terms, []).append(step)
    return [
        Text("**{}**, {}: {}", price, percent(Fraction(faces, sides)), names)
        for (price, faces, sides), row in alike.items()
        for names in packed(dict.fromkeys(_step_name(stats.book, step) for step in row))
    ]


def _step_name(book: Book, step: AdvanceStep) -> str:
    """A new skill goes by its name and type alone."""
    return step.title if step.level or not step.teachable else costs.name_to_type(book, step)
