"""`/xp options`: what a character has to spend, and on what."""

from rules.core.text.pages import PHONE_LINE, Page, Section, packed
from rules.core.text.render import Arg, Text
from rules.imperium.advancement.costs import raisable_skills, unspent_text
from rules.imperium.advancement.levels import level_for, level_text
from rules.imperium.character import skills
from rules.imperium.character.model import GameScene, ImperiumCharacter


def advance_options(scene: GameScene, character: ImperiumCharacter) -> Page:
    book = scene.book
    lines: list[Arg] = [
        level_text(book, character),
        Text("To spend: **{}**.", unspent_text(character)),
    ]
    if level_for(book, character.xp) > character.level:
        # A file can raise XP, but an import rolls no dice.
        due = Text(
            "The next award rolls the levels that are due. To roll them now, a GM can use "
            "`/character set field:xp value:{}` on this character.",
            str(character.xp),
        )
        lines.insert(1, due)
    sections = []
    if character.skill_points:
        values = [f"{key} {value}" for key, value in raisable_skills(book, character).items()]
        sections.append(Section("1 skill point for each +1", packed(values, PHONE_LINE)))
    if character.cross_picks:
        sections.append(
            Section("Cross-training", [", ".join(skills.cross_training(book, character))])
        )
    if character.elective_picks:
        names = dict.fromkeys(
            key.partition(skills.SPECIALITY_SEPARATOR)[0]
            for key in skills.electives(book, character)
        )
        sections.append(Section("Electives", [", ".join(names)]))
    hint = "Spend with /xp attempt." if sections else "Levels come by themselves as XP is awarded."
    return Page(f"{character.name}: XP options", [*lines, hint], sections)
