"""Archetypes and NPC templates as playable characters."""

from rules.core.text.names import Names
from rules.errors import Refusal
from rules.paraspace import kit
from rules.paraspace.book import Archetype, Book
from rules.paraspace.character import AVERAGE, Creature, Kit, Person, Training
from rules.paraspace.magic import known
from rules.paraspace.npc_rows import NpcTemplate
from rules.paraspace.skills import skill_key


def template_names(book: Book, typed: str, *, npc: bool) -> list[str]:
    return (book.npcs.search(typed) if npc else []) + book.archetypes.search(typed)


def from_template(book: Book, typed: str, *, npc: bool) -> Person:
    """An NPC asked for by another of its template's names, such as Goblin, keeps that name."""
    if not npc:
        if book.npcs.get(typed) and not book.archetypes.get(typed):
            raise Refusal("That template is for a GM's NPCs. Choose an archetype, such as Warrior.")
        return archetype(book, book.archetypes.find(typed))
    if row := book.archetypes.get(typed):
        return archetype(book, row, npc=True)
    rows: list[NpcTemplate | Archetype] = [*book.npcs, *book.archetypes]
    every = Names("template", ((name, row) for row in rows for name in (row.name, *row.aliases)))
    found = every.find(typed)
    if isinstance(found, Archetype):
        return archetype(book, found, npc=True)
    creature = Creature(template=found.name)
    return Person(name=every.matches(typed)[0][0], npc=True, training=Training(), creature=creature)


def archetype(book: Book, row: Archetype, *, npc: bool = False) -> Person:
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
    person = Person(name=row.name, npc=npc, training=training, kit=Kit(funds=100 * row.funds))
    for section in known.SECTIONS.values():
        for name in getattr(row, section):
            person = known.with_formula(book, person, getattr(book, section)[name])
    for item in filter(None, map(book.item, row.gear)):
        person = kit.gain(person, item.name, 1)
    return kit.made_ready(book, person, list(person.kit.items))
