"""Rolling up a character: the steps that the builder and the templates share."""

from collections.abc import Sequence
from itertools import permutations
from typing import TypeVar

from msgspec.structs import replace

from rules.imperium.advancement import costs
from rules.imperium.catalogue.rows.skills import Career
from rules.imperium.catalogue.rows.species import Species
from rules.imperium.catalogue.rows.values import ATTRIBUTES, Attribute
from rules.imperium.character import skills
from rules.imperium.character.model import GameScene, ImperiumCharacter, Pool
from rules.imperium.checks.roll import roll_chance, roll_dice
from rules.imperium.gear import shop
from rules.imperium.options import DESIGNERS

T = TypeVar("T")
SWAP_SCORE = 65
ESPER_CHANCE = 5
# Stands in for the roller of dice while the character does not yet exist.
NOBODY = ImperiumCharacter(species="", attributes={})
# The order in which attributes get the best rolls that the career does not need.
_PREFERRED: tuple[Attribute, ...] = ("Dex", "Con", "Agl", "Str", "Int", "Wis", "Prs")
ROLLED_POOLS: tuple[Pool, ...] = ("MS", "Body", "Res")


def roll_attributes(scene: GameScene) -> list[int]:
    return scene.dice(NOBODY, "attributes", len(ATTRIBUTES), 100)


def species_score(species: Species, attribute: Attribute, roll: int) -> int:
    score = max(roll + species.modifiers.get(attribute, 0), 1)
    low, high = species.limits.get(attribute, (score, score))
    return min(max(score, low), high)


def scores_of(species: Species, placed: Sequence[int]) -> dict[Attribute, int]:
    pairs = zip(ATTRIBUTES, placed, strict=True)
    return {attribute: species_score(species, attribute, roll) for attribute, roll in pairs}


def why_unqualified(species: Species, career: Career) -> str:
    """Why no roll could qualify this species for this career, or an empty string."""
    for attribute, least in career.minimums.items():
        if (best := species_score(species, attribute, 100)) < least:
            return (
                f"{career.name} needs {attribute} {least}, and a {species.name} has at most {best}."
            )
    return ""


def place_rolls(rolls: Sequence[int], species: Species, career: Career) -> list[int] | None:
    """Which roll goes to each attribute so as to qualify, if any placing does."""

    def need(attribute: Attribute) -> int:
        return career.minimums[attribute] - species.modifiers.get(attribute, 0)

    order = [*sorted(career.minimums, key=need, reverse=True)]
    order += [attribute for attribute in _PREFERRED if attribute not in career.minimums]
    best_first = sorted(range(len(rolls)), key=lambda place: -rolls[place])
    placing = [best_first[order.index(attribute)] for attribute in ATTRIBUTES]
    scores = scores_of(species, [rolls[place] for place in placing])
    return placing if all(scores[name] >= low for name, low in career.minimums.items()) else None


def with_fewest_moves(
    rolls: Sequence[int], placing: Sequence[int], species: Species, career: Career
) -> tuple[int, ...]:
    """The qualifying placing that moves the fewest rolls, then takes least from Dex, Con and
    Agl, and then moves the fewest points. The caller knows that there is one."""
    unfit = {
        (ATTRIBUTES.index(attribute), place)
        for attribute, least in career.minimums.items()
        for place, roll in enumerate(rolls)
        if species_score(species, attribute, roll) < least
    }

    vital = [ATTRIBUTES.index(name) for name in ("Dex", "Con", "Agl")]

    def upheaval(other: tuple[int, ...]) -> tuple[int, int, int]:
        moved = [abs(rolls[a] - rolls[b]) for a, b in zip(placing, other, strict=True) if a != b]
        lost = sum(max(rolls[placing[at]] - rolls[other[at]], 0) for at in vital)
        return len(moved), lost, sum(moved)

    return min((p for p in permutations(placing) if unfit.isdisjoint(enumerate(p))), key=upheaval)


def swapped(rolls: Sequence[int], place: int | None) -> list[int]:
    """The rolls, with the one at `place` given up for 65."""
    return [SWAP_SCORE if n == place else roll for n, roll in enumerate(rolls)]


def best_swap(rolls: Sequence[int]) -> int | None:
    return rolls.index(min(rolls)) if min(rolls) < SWAP_SCORE else None


def may_play(scene: GameScene, species: Species) -> bool:
    return species.kind != "designer" or scene.by_gm or scene.is_on(DESIGNERS)


def roll_up(
    scene: GameScene, species: Species, career: Career | None, scores: dict[Attribute, int]
) -> ImperiumCharacter:
    """Roll all that follows the attributes, such as statistics and talents, but not the skills."""
    book, first = scene.book, scene.book.levels.rows[0]
    character = ImperiumCharacter(
        species=species.name,
        attributes=scores,
        gains={pool: roll_dice(scene, NOBODY, pool, first.pools) for pool in ROLLED_POOLS},
        status="Citizen" if species.citizen else "Non-Citizen",
        ambidextrous=scores["Dex"] > 100
        and roll_chance(scene, NOBODY, "Ambidextrous", scores["Dex"] - 100),
    )
    if career is None:
        return character
    talents = _roll_talents(scene)
    character = replace(
        character,
        career=career.name,
        rank=book.ranks.rows[0].name,
        talents=talents,
        cross_picks=roll_dice(scene, NOBODY, "Cross-training", "D10"),
        elective_picks=roll_dice(scene, NOBODY, "Electives", "D10"),
        skill_points=roll_dice(scene, NOBODY, "Skill points", first.skill_points),
        items=shop.issued_kit(book),
    )
    return costs.convert_spare_picks(book, character)


def _roll_talents(scene: GameScene) -> tuple[str, ...]:
    face = roll_dice(scene, NOBODY, "Psionics", "D100")
    chart = {talent.roll: talent.name for talent in scene.book.talents if talent.roll}
    talents: dict[str, None] = {}
    while face <= ESPER_CHANCE and len(talents) < face:
        talents[chart[scene.die(NOBODY, "talent", len(chart))]] = None
    return tuple(talents)


def random_choice(scene: GameScene, choices: Sequence[T]) -> T:
    return choices[scene.die(NOBODY, "choice", len(choices)) - 1 if len(choices) > 1 else 0]


def pick_skills(scene: GameScene, character: ImperiumCharacter) -> ImperiumCharacter:
    """Fill every pick at random. A skill's many specialities count as one choice."""
    book = scene.book
    taught = list(skills.cross_training(book, character))
    useful = [key for key in taught if not skills.rolled_instead(book, character, key)]
    if len(useful) >= character.cross_picks:
        taught = useful
    for _ in range(min(character.cross_picks, len(taught))):
        taught.remove(key := random_choice(scene, taught))
        character = skills.with_skill(
            replace(character, cross_picks=character.cross_picks - 1), key, 0
        )
    open_: dict[str, list[str]] = {}
    for key in skills.electives(book, character):
        open_.setdefault(key.partition(skills.SPECIALITY_SEPARATOR)[0], []).append(key)
    while character.elective_picks and open_:
        key = random_choice(scene, open_.pop(random_choice(scene, list(open_))))
        character = costs.learn(book, character, key, as_elective=True)
    return character
