"""Which skills a character knows, and at what percentage."""

from collections.abc import Iterator

from rules.core.character.model import derived
from rules.core.text.names import LONGEST_NAME, fold, listed, one_line
from rules.errors import Refusal
from rules.imperium.book import Book
from rules.imperium.figures import base_skill, base_to_strike, gifts
from rules.imperium.rolls import SKILL
from rules.imperium.rows.people import Career, Skill
from rules.imperium.trooper import Trooper

CAP = 99
UNTRAINED = -50
# Between a skill and its speciality, as in `Art: Painting`.
OF = ": "


def row_of(book: Book, key: str) -> Skill:
    return book.skills[key if key in book.skills else key.partition(OF)[0]]


def training(book: Book, trooper: Trooper, key: str) -> int | None:
    """Listed training and points spent, without the base. None if the skill is not known."""
    listed_ = book.training_of(trooper.career).get(key)
    points = trooper.skills.get(key)
    return listed_ if points is None else points + (listed_ or 0)


def known(book: Book, trooper: Trooper) -> list[str]:
    """Basic Training, then the career's skills, then the rest."""
    natural = abilities(book, trooper)
    learned = (
        key
        for key in trooper.skills
        if key not in natural and (key in book.skills or key.partition(OF)[0] in book.skills)
    )
    return list(dict.fromkeys([*book.training_of(trooper.career), *learned]))


@derived
def abilities(book: Book, trooper: Trooper) -> dict[str, int]:
    """The natural abilities that are rolled. They have no base."""
    return {
        ability.name: min(gift.percent + trooper.skills.get(ability.name, 0), CAP)
        for gift, ability in gifts(book, trooper)
        if gift.percent is not None
    }


def base_of(trooper: Trooper, skill: Skill) -> int:
    return base_to_strike(trooper) if skill.martial else base_skill(trooper)


def own_value(book: Book, trooper: Trooper, key: str) -> int:
    """A known skill or natural ability as the sheet lists it, without add-ons."""
    if (natural := abilities(book, trooper).get(key)) is not None:
        return natural
    return min(base_of(trooper, row_of(book, key)) + (training(book, trooper, key) or 0), CAP)


def full_value(book: Book, trooper: Trooper, key: str, *extra: Skill) -> tuple[str, int]:
    """A label and a percentage: the base once, its training, and that of each add-on."""
    skill = row_of(book, key)
    own, name = training(book, trooper, key), SKILL
    for wider in book.serving_as(skill.name):
        other = training(book, trooper, wider.name)
        if other is not None and (own is None or other > own):
            own, name = other, wider.name
    total = base_of(trooper, skill) + (UNTRAINED if own is None else own)
    name = "untrained" if own is None else name
    add_ons = {
        add_on.name: points
        for add_on in (*book.add_ons(skill.name), *extra)
        if (points := training(book, trooper, add_on.name))
    }
    if add_ons:
        name += f" with {next(iter(add_ons)) if len(add_ons) == 1 else 'add-ons'}"
    return name, min(total + sum(add_ons.values()), CAP)


def read_key(book: Book, typed: str) -> str:
    """The id of a skill, with its speciality if it takes one."""
    if exact := book.skills.get(typed):
        name, speciality = exact.name, ""
    elif ":" in typed:
        name, _, speciality = typed.partition(":")
    else:
        name, _, speciality = typed.partition("(")
        if not any(row.specialised for _, row in book.skills.matches(name)):
            name, speciality = typed, ""
    skill, speciality = book.skills.find(name), one_line(speciality).strip("() ")
    if not (skill.specialised and speciality):
        return skill.name
    listed_ = {fold(example): example for example in skill.examples}
    if skill.role == "dual_weapons" and fold(speciality) not in listed_:
        raise Refusal(f"{skill.name} is taken for {listed(skill.examples)}.")
    key = f"{skill.name}{OF}{listed_.get(fold(speciality), speciality.title())}"
    if len(key) > LONGEST_NAME:
        raise Refusal(f"A skill and its speciality can have at most {LONGEST_NAME} characters.")
    return key


def read_learnable(book: Book, typed: str) -> str:
    key = read_key(book, typed)
    skill = row_of(book, key)
    if skill.specialised and key == skill.name:
        example = skill.examples[0] if skill.examples else "its type"
        raise Refusal(f"Say which, like this: {skill.name}{OF}{example}.")
    return key


def shortfalls(trooper: Trooper, career: Career) -> list[str]:
    scores = trooper.attributes
    return [f"{name} {least}" for name, least in career.minimums.items() if scores[name] < least]


def cross_training(book: Book, trooper: Trooper) -> dict[str, str]:
    """The skills that they could still cross-train in, each with the career that teaches it."""
    if not trooper.career:
        return {}
    return {
        skill.name: teacher.name
        for teacher in book.teachers(book.careers[trooper.career])
        if not shortfalls(trooper, teacher)
        for skill in map(book.skills.__getitem__, teacher.training)
        if skill.cross_trained and not skill.retired and training(book, trooper, skill.name) is None
    }


def electives(book: Book, trooper: Trooper) -> Iterator[str]:
    """Those that they could still take. A specialised one appears once for each example."""
    for skill in book.electives:
        kinds = [f"{skill.name}{OF}{example}" for example in skill.examples]
        for key in kinds if skill.specialised else [skill.name]:
            if training(book, trooper, key) is None:
                yield key
