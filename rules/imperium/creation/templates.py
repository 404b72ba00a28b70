"""Ready-made characters from a species, a career or both, such as Wolf Scout."""

from collections.abc import Iterator
from itertools import product
from typing import TypeVar

from msgspec.structs import replace

from rules.core.catalogue.book import per_book
from rules.core.text.names import LONGEST_NAME, Names, fold, listed
from rules.errors import Refusal
from rules.imperium.advancement import costs
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.skills import Career
from rules.imperium.catalogue.rows.species import Species
from rules.imperium.catalogue.rows.values import ATTRIBUTES, Attribute
from rules.imperium.character import skills
from rules.imperium.character.model import GameScene, ImperiumCharacter
from rules.imperium.creation.rolling import (
    ROLLED_POOLS,
    best_swap,
    may_play,
    pick_skills,
    place_rolls,
    random_choice,
    roll_attributes,
    roll_up,
    scores_of,
    swapped,
    why_unqualified,
)
from rules.imperium.gear import inventory

T = TypeVar("T")

BYSTANDER = "Bystander"
_MOST_TRIES = 200


def _spend_points(book: Book, character: ImperiumCharacter) -> ImperiumCharacter:
    """Spend half of the skill points on the weapon in hand, and half on the career's best skill."""
    training = book.careers[character.career].training
    best = sorted(training, key=training.__getitem__, reverse=True)[:1]
    at = inventory.held(character)
    names = best if at is None else [book.weapon_named(character.items[at].name).skill, *best]
    for place, name in enumerate(names):
        key = book.skills[name].name
        room = skills.CAP - skills.own_value(book, character, key)
        points = min(character.skill_points // (len(names) - place), room)
        if points and skills.training(book, character, key) is not None:
            character = costs.improve(book, character, key, points)
    return character


def _roll_qualifying_scores(
    scene: GameScene, species: Species, career: Career
) -> dict[Attribute, int]:
    for _ in range(_MOST_TRIES):
        rolls = roll_attributes(scene)
        rolls = swapped(rolls, best_swap(rolls))
        if placing := place_rolls(rolls, species, career):
            return scores_of(species, [rolls[place] for place in placing])
    raise Refusal(f"A {species.name} almost never qualifies for {career.name}. Try another pair.")


def _only_match(names: Names[T], typed: str) -> T | None:
    found = names.matches(typed)
    return names.get(typed) or (found[0][1] if len(found) == 1 else None)


def read_template(book: Book, typed: str) -> tuple[Species | None, Career | None]:
    """Read a species, a career, or both in either order."""
    words = fold(typed).split()[:12]
    whole = " ".join(words)
    if species := book.species.get(whole):
        return species, None
    if career := book.careers.get(whole):
        return None, career
    cuts = [(" ".join(words[:n]), " ".join(words[n:])) for n in range(1, len(words))]
    cuts += [(back, front) for front, back in cuts]
    for front, back in cuts:
        if career := book.careers.get(back):
            return book.species.find(front), career
    for front, back in cuts:
        if (species := _only_match(book.species, front)) and book.careers.matches(back):
            return species, book.careers.find(back)
    if whole and book.species.matches(whole):
        return book.species.find(whole), None
    if whole and book.careers.matches(whole):
        return None, book.careers.find(whole)
    raise Refusal(
        f"There is no template called “{typed}”. Name a species and a career, such as Wolf Scout. "
        f"The careers are {listed((career.name for career in book.careers), 'and')}."
    )


def from_template(scene: GameScene, typed: str, *, npc: bool) -> ImperiumCharacter:
    """Roll a whole character. What is not named is random, but an NPC species alone is a
    creature."""
    book = scene.book
    if npc and fold(typed) == fold(BYSTANDER):
        human = next((row for row in book.species if row.citizen), book.species.rows[0])
        average = dict.fromkeys(ATTRIBUTES, 50)
        return ImperiumCharacter(
            name=BYSTANDER,
            species=human.name,
            attributes=average,
            gains=dict.fromkeys(ROLLED_POOLS, 5),
        )
    species, career = read_template(book, typed)
    with scene.events.discarded():
        if species is None:
            assert career is not None
            betas = [
                row
                for row in book.species
                if row.kind == "beta" and not why_unqualified(row, career)
            ]
            if not betas:
                raise Refusal(f"No species can qualify for {career.name}.")
            species = random_choice(scene, betas)
        if career and (why := why_unqualified(species, career)):
            raise Refusal(f"{why} Choose another species or career.")
        if not (npc or may_play(scene, species)):
            raise Refusal(
                f"A {species.name} is a designer lifeform, which needs the GM's leave. "
                "A GM can allow them in /setup."
            )
        if career is None and npc:
            character = roll_up(scene, species, None, scores_of(species, roll_attributes(scene)))
        else:
            careers = (
                [career] if career else [c for c in book.careers if not why_unqualified(species, c)]
            )
            if not careers:
                raise Refusal(f"A {species.name} can qualify for no career.")
            career = random_choice(scene, careers)
            character = roll_up(
                scene, species, career, _roll_qualifying_scores(scene, species, career)
            )
            character = _spend_points(book, pick_skills(scene, character))
    return replace(character, name=_template_name(species, career)[:LONGEST_NAME])


@per_book
def _species_career_pairs(book: Book) -> list[tuple[str, str, Species]]:
    """Each possible template as (search text, name, species), typical and short ones first."""

    def order(pair: tuple[Species, Career]) -> tuple[int, int]:
        species, career = pair
        rank = (*career.typical, species.name).index(species.name)
        return rank if rank < len(career.typical) else len(book.species), len(_template_name(*pair))

    pairs = sorted(
        (p for p in product(book.species, book.careers) if not why_unqualified(*p)), key=order
    )
    return [
        (f" {fold(' '.join([a.name, *a.aliases, b.name]))}", _template_name(a, b), a)
        for a, b in pairs
    ]


def _template_name(species: Species, career: Career | None) -> str:
    return f"{species.name} {career.name}" if career else species.name


def template_names(scene: GameScene, typed: str, *, npc: bool) -> Iterator[str]:
    book = scene.book
    if npc:
        monsters = (row.name for row in book.species if row.kind == "designer")
        yield from book.species.search(typed, 8) if fold(typed) else monsters
        if fold(typed) in fold(BYSTANDER):
            yield BYSTANDER
    pairs = _species_career_pairs(book)
    for word in fold(typed).split():
        start = f" {word}"
        pairs = [pair for pair in pairs if start in pair[0]]
    yield from (name for _, name, species in pairs if npc or may_play(scene, species))
