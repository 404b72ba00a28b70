"""Which skills a character knows, and at what percentage."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.character.model import derived
from rules.core.mechanics.modifiers import SKILL_LABEL
from rules.core.text.names import LONGEST_NAME, fold, listed, one_line
from rules.errors import Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.skills import Career, Skill
from rules.imperium.character.model import MOST_SKILLS, ImperiumCharacter
from rules.imperium.character.stats import base_skill, base_to_strike, gifts

CAP = 99
UNTRAINED = -50
# Between a skill and its speciality, as in `Art: Painting`.
SPECIALITY_SEPARATOR = ": "
# In the name of a skill that takes a speciality.
_MOST_WORDS = 4


def row_of(book: Book, key: str) -> Skill:
    """The catalogue row of a skill, whose key may include a speciality."""
    return book.skills[key if key in book.skills else key.partition(SPECIALITY_SEPARATOR)[0]]


def training(book: Book, character: ImperiumCharacter, key: str) -> int | None:
    """Listed training and points spent, without the base. None if the skill is not known."""
    listed_ = book.training_of(character.career).get(key)
    points = character.skills.get(key)
    return listed_ if points is None else points + (listed_ or 0)


def known(book: Book, character: ImperiumCharacter) -> list[str]:
    """The skills that they know: Basic Training, then the career's, then the rest."""
    natural = abilities(book, character)
    learned = (
        key
        for key in character.skills
        if key not in natural
        and (key in book.skills or key.partition(SPECIALITY_SEPARATOR)[0] in book.skills)
    )
    return list(dict.fromkeys([*book.training_of(character.career), *learned]))


@derived
def abilities(book: Book, character: ImperiumCharacter) -> dict[str, int]:
    """The percentage of each natural ability that is rolled. No base is added to these."""
    return {
        ability.name: min(gift.percent + character.skills.get(ability.name, 0), CAP)
        for gift, ability in gifts(book, character)
        if gift.percent is not None
    }


def rolled_instead(book: Book, character: ImperiumCharacter, key: str) -> str:
    """The best of their natural abilities that are rolled in place of this skill, if any is."""
    natural = abilities(book, character)
    own = (row.name for row in book.abilities_replacing(key) if row.name in natural)
    return max(own, key=natural.__getitem__, default="")


def base_of(character: ImperiumCharacter, skill: Skill) -> int:
    return base_to_strike(character) if skill.martial else base_skill(character)


def own_value(book: Book, character: ImperiumCharacter, key: str) -> int:
    """A known skill or natural ability as the sheet lists it, without add-ons."""
    if (natural := abilities(book, character).get(key)) is not None:
        return natural
    return min(base_of(character, row_of(book, key)) + (training(book, character, key) or 0), CAP)


class SkillValue(NamedTuple):
    """A percentage to roll against, and what to call it in the working."""

    label: str
    value: int
    untrained: bool = False


def full_value(book: Book, character: ImperiumCharacter, key: str, *extra: Skill) -> SkillValue:
    """What a skill is rolled at: base, training and add-on skills."""
    skill = row_of(book, key)
    own, name = training(book, character, key), SKILL_LABEL
    for wider in book.skills_including(skill.name):
        other = training(book, character, wider.name)
        if other is not None and (own is None or other > own):
            own, name = other, wider.name
    total = base_of(character, skill) + (UNTRAINED if own is None else own)
    name = "untrained" if own is None else name
    add_ons = {}
    for add_on in (*book.add_ons(skill.name), *extra):
        if points := training(book, character, add_on.name):
            add_ons[add_on.name] = points
    if add_ons:
        name += f" with {next(iter(add_ons)) if len(add_ons) == 1 else 'add-ons'}"
        total += sum(add_ons.values())
    return SkillValue(name, min(total, CAP), untrained=own is None)


def read_key(book: Book, typed: str) -> str:
    """The stored key of a typed skill, with its speciality if it takes one."""
    if exact := book.skills.get(typed):
        name, speciality = exact.name, ""
    elif ":" in typed:
        name, _, speciality = typed.partition(":")
    else:
        name, _, speciality = typed.partition("(")
        if not any(row.specialised for _, row in book.skills.matches(name)):
            name, speciality = typed, ""
        if not book.skills.matches(name):
            name, speciality = parted(book, typed)
    skill, speciality = book.skills.find(name), one_line(speciality).strip("() ")
    if not (skill.specialised and speciality):
        return skill.name
    listed_ = {fold(example): example for example in skill.examples}
    if skill.role == "dual_weapons":
        speciality = fold(speciality).removesuffix("s")
        if speciality not in listed_:
            raise Refusal(f"{skill.name} is taken for {listed(skill.examples)}.")
    key = f"{skill.name}{SPECIALITY_SEPARATOR}{listed_.get(fold(speciality), speciality.title())}"
    if len(key) > LONGEST_NAME:
        raise Refusal(f"A skill and its speciality can have at most {LONGEST_NAME} characters.")
    return key


def parted(book: Book, typed: str) -> tuple[str, str]:
    """`art pottery` as a skill and its speciality. Anything else is left whole."""
    words = typed.split()
    for at in range(1, min(len(words), _MOST_WORDS + 1)):
        if (row := book.skills.get(" ".join(words[:at]))) and row.specialised:
            return row.name, " ".join(words[at:])
    return typed, ""


def read_learnable(book: Book, typed: str) -> str:
    """The stored key of a typed skill, refusing one that lacks its speciality."""
    key = read_key(book, typed)
    skill = row_of(book, key)
    if skill.specialised and key == skill.name:
        example = skill.examples[0] if skill.examples else "its type"
        choices = f" It is taken for {listed(skill.examples)}." * (skill.role == "dual_weapons")
        raise Refusal(
            f"Say which, like this: {skill.name}{SPECIALITY_SEPARATOR}{example}.{choices}"
        )
    return key


def unmet_minimums(character: ImperiumCharacter, career: Career) -> list[str]:
    scores = character.attributes
    return [f"{name} {least}" for name, least in career.minimums.items() if scores[name] < least]


def cross_training(book: Book, character: ImperiumCharacter) -> dict[str, str]:
    """The skills that they could still cross-train in, each with the career that teaches it."""
    if not character.career:
        return {}
    return {
        skill.name: teacher.name
        for teacher in book.cross_training_careers(book.careers[character.career])
        if not unmet_minimums(character, teacher)
        for skill in map(book.skills.__getitem__, teacher.training)
        if skill.cross_trained
        and not skill.retired
        and training(book, character, skill.name) is None
    }


def electives(book: Book, character: ImperiumCharacter) -> Iterator[str]:
    """The electives that they could still take. A specialised one appears once for each example."""
    for skill in book.electives:
        kinds = [f"{skill.name}{SPECIALITY_SEPARATOR}{example}" for example in skill.examples]
        for key in kinds if skill.specialised else [skill.name]:
            if training(book, character, key) is None:
                yield key


def with_skill(character: ImperiumCharacter, key: str, points: int) -> ImperiumCharacter:
    if key not in character.skills and len(character.skills) >= MOST_SKILLS:
        raise Refusal(f"A character can have at most {MOST_SKILLS} skills.")
    return replace(character, skills={**character.skills, key: points})


def read_skill_or_ability(book: Book, character: ImperiumCharacter, typed: str) -> str:
    """The stored key of one of their natural abilities, or of any skill."""
    natural = abilities(book, character)
    found = [] if book.skills.get(typed) else book.abilities.matches(typed)
    if len(own := [row.name for _, row in found if row.name in natural]) == 1:
        return own[0]
    return read_learnable(book, typed)
