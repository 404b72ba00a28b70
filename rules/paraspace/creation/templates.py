"""Archetypes and NPC templates as playable characters."""

from functools import cache

from rules.core.text.names import Names
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Archetype, Book
from rules.paraspace.catalogue.rows.npcs import NpcTemplate
from rules.paraspace.character.model import (
    AVERAGE,
    Belongings,
    Creature,
    ParaSpaceCharacter,
    Training,
    skill_key,
)
from rules.paraspace.gear import belongings
from rules.paraspace.powers import known


def template_names(book: Book, typed: str, *, npc: bool) -> list[str]:
    return (book.npcs.search(typed) if npc else []) + book.archetypes.search(typed)


@cache
def _built_in_npcs() -> Names[NpcTemplate]:
    return Book().npcs


def from_template(book: Book, typed: str, *, npc: bool) -> ParaSpaceCharacter:
    """Make a character. An NPC asked for by a template's alias, such as Goblin, keeps it."""
    if not npc:
        # A pack's NPCs are secret, so only the game's own are told from an unknown name.
        if _built_in_npcs().get(typed) and not book.archetypes.get(typed):
            raise Refusal("That template is for a GM's NPCs. Choose an archetype, such as Warrior.")
        return archetype(book, book.archetypes.find(typed))
    if row := book.archetypes.get(typed):
        return archetype(book, row, npc=True)
    rows: list[NpcTemplate | Archetype] = [*book.npcs, *book.archetypes]
    every = Names("template", ((name, row) for row in rows for name in (row.name, *row.aliases)))
    found = every.find(typed)
    if isinstance(found, Archetype):
        return archetype(book, found, npc=True)
    name, creature = every.matches(typed)[0][0], Creature(template=found.name)
    return ParaSpaceCharacter(
        name=name, npc=True, training=Training(), creature=creature, nature=_nature(book, name)
    )


def _nature(book: Book, name: str) -> str:
    """What a template's name gives away, so that a Skeleton is undead whatever it is called."""
    feats = (feat for ability in book.abilities for feat in ability.feats)
    natures = {feat.smites for feat in feats if feat.smites and feat.knows_by(name)}
    return natures.pop() if len(natures) == 1 else ""


def archetype(book: Book, row: Archetype, *, npc: bool = False) -> ParaSpaceCharacter:
    held = ((book.skill_of(key), base) for key, base in row.skills.items())
    training = Training(
        manipulations=AVERAGE | {str(name): score for name, score in row.manipulations.items()},
        skills={skill_key(skill.name, kind): base for (skill, kind), base in held},
        specialisations=dict(row.specialisations),
        extra_mep=row.extra_mep,
        abilities={book.abilities[name].name: base for name, base in row.abilities.items()},
        latent={book.abilities[name].name: 0 for name in row.latent if name not in row.abilities},
        progression=row.name if row.progression else "",
    )
    character = ParaSpaceCharacter(
        name=row.name, npc=npc, training=training, belongings=Belongings(funds=100 * row.funds)
    )
    for section in known.SECTIONS.values():
        for name in getattr(row, section):
            character = known.with_formula(book, character, getattr(book, section)[name])
    for item in filter(None, map(book.item, row.gear)):
        character = belongings.gain(character, item.name, 1)
    return belongings.equip_all(book, character, list(character.belongings.items))
