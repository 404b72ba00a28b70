"""What a new or better skill costs in picks and skill points."""

from msgspec.structs import replace

from rules.core.text.names import listed
from rules.core.text.render import plural
from rules.errors import Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.character import skills
from rules.imperium.character.model import ImperiumCharacter
from rules.imperium.character.skills import with_skill


def convert_spare_picks(book: Book, character: ImperiumCharacter) -> ImperiumCharacter:
    """Turn cross-training picks into electives when no skill is left to cross-train in."""
    spare = character.cross_picks and character.cross_picks - len(
        skills.cross_training(book, character)
    )
    if spare <= 0:
        return character
    cross, electives = character.cross_picks - spare, character.elective_picks + spare
    return replace(character, cross_picks=cross, elective_picks=electives)


def unspent_text(character: ImperiumCharacter) -> str:
    parts = (
        (character.skill_points, "skill point"),
        (character.cross_picks, "cross-training skill"),
        (character.elective_picks, "elective"),
    )
    return listed((plural(*part) for part in parts if part[0]), "and") or "nothing"


def learn(
    book: Book, character: ImperiumCharacter, key: str, *, as_elective: bool = False
) -> ImperiumCharacter:
    """Spend a pick on a new skill, which starts at its base."""
    skill = skills.row_of(book, key)
    crossing = not as_elective and key in skills.cross_training(book, character)
    if skills.training(book, character, key) is not None:
        raise Refusal(f"{key} is known already.")
    if crossing and character.cross_picks:
        character = replace(character, cross_picks=character.cross_picks - 1)
    elif skill.elective and character.elective_picks:
        character = replace(character, elective_picks=character.elective_picks - 1)
    elif crossing or skill.elective:
        pick = "an elective" if skill.elective else "a cross-training"
        raise Refusal(
            f"{key} is a new skill, which takes {pick} pick, and none is left. "
            "Skill points only raise skills that are known."
        )
    else:
        raise Refusal(f"{key} is not an elective, nor open to this character by cross-training.")
    return convert_spare_picks(book, with_skill(character, key, 0))


def improve(book: Book, character: ImperiumCharacter, key: str, points: int) -> ImperiumCharacter:
    """Spend skill points on a known skill or natural ability."""
    value = skills.own_value(book, character, key)
    if value + points > skills.CAP:
        raise Refusal(f"{key} is at {value}, and no skill goes above {skills.CAP}.")
    if points > character.skill_points:
        raise Refusal(
            f"That takes {plural(points, 'skill point')}, with {character.skill_points} to spend. "
            "More come with each level."
        )
    character = with_skill(character, key, character.skills.get(key, 0) + points)
    return replace(character, skill_points=character.skill_points - points)


def raisable_skills(book: Book, character: ImperiumCharacter) -> dict[str, int]:
    """What skill points can raise, with its value. A natural ability hides the skill it
    replaces."""
    natural = skills.abilities(book, character)
    replaced = {book.abilities[name].replaces for name in natural}
    keys = [*natural, *(key for key in skills.known(book, character) if key not in replaced)]
    values = ((key, skills.own_value(book, character, key)) for key in keys)
    return {key: value for key, value in values if value < skills.CAP}
