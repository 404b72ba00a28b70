"""Attributes and statistics, all derived from the stored character."""

from rules.core.character.effects import effect_bonus
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.species import Gift, NaturalAbility
from rules.imperium.catalogue.rows.values import Attribute
from rules.imperium.character.model import POOLS, ImperiumCharacter, Pool
from rules.imperium.gear.supplies import works
from rules.imperium.health.armour import layers
from rules.maths import half_up


def score(character: ImperiumCharacter, attribute: Attribute) -> int:
    """An attribute with its effects, but before wounds and gear."""
    if not character.effects:
        return character.attributes[attribute]
    return max(character.attributes[attribute] + effect_bonus(character, attribute), 1)


def strength(book: Book, character: ImperiumCharacter) -> int:
    """Their Str, or that of the exo-skeleton that they wear."""
    for layer in layers(book, character) if character.items else ():
        if layer.item.kind == "equipment" and layer.left:
            row = book.equipment[layer.item.name]
            if row.exo_skeleton and works(row, layer.item):
                return row.exo_skeleton.strength
    return score(character, "Str")


def agility(book: Book, character: ImperiumCharacter) -> int:
    """Their Agl less the penalties of their armour, even if it is ruined."""
    total = score(character, "Agl")
    for layer in layers(book, character) if character.items else ():
        total += layer.row.agl - max(layer.row.min_str - strength(book, character), 0)
    return total


def current_score(book: Book, character: ImperiumCharacter, attribute: Attribute) -> int:
    """The figure that a roll against the attribute uses, after wounds and gear."""
    match attribute:
        case "Str":
            return strength(book, character)
        case "Agl":
            return agility(book, character)
        case "Con":
            return points_left(character, "Con")
    return score(character, attribute)


def base_skill(character: ImperiumCharacter) -> int:
    return half_up(score(character, "Int"), 5)


def base_to_strike(character: ImperiumCharacter) -> int:
    return half_up(score(character, "Dex"), 3)


def damage_bonus(book: Book, character: ImperiumCharacter) -> int:
    return half_up(strength(book, character), 10)


def speed(book: Book, character: ImperiumCharacter) -> int:
    return book.species[character.species].speed if character.speed is None else character.speed


def pool_base(character: ImperiumCharacter, pool: Pool) -> int:
    """The part of Body, Con, Res or MS that comes from attributes and not from levels."""
    scores = character.attributes
    match pool:
        case "Con":
            return score(character, "Con") if character.effects else scores["Con"]
        case "Body":
            return half_up(scores["Con"], 10)
        case "Res":
            return half_up(scores["Str"] + scores["Wis"], 10)
        case "MS":
            return scores["Int"] + scores["Wis"]


def maximum(character: ImperiumCharacter, pool: Pool) -> int:
    most = pool_base(character, pool) + character.gains.get(pool, 0)
    return most if most > 1 else 1


def points_left(character: ImperiumCharacter, pool: Pool) -> int:
    points = maximum(character, pool) - character.lost.get(pool, 0)
    return points if points > 0 or pool in ("Con", "MS") else 0


def fatal_level(character: ImperiumCharacter, pool: Pool) -> int:
    """The Con at which they die, or the MS at which their mind is gone for good."""
    return -max(half_up(maximum(character, pool), 10), 1)


def at_fatal_level(character: ImperiumCharacter, pool: Pool) -> bool:
    if pool not in character.lost:
        return False
    left = points_left(character, pool)
    return left < 0 and left <= fatal_level(character, pool)


def gifts(book: Book, character: ImperiumCharacter) -> list[tuple[Gift, NaturalAbility]]:
    return book.gifts_of(character.species)


def pools_text(character: ImperiumCharacter, pools: tuple[Pool, ...] = POOLS) -> str:
    parts = []
    for pool in pools:
        most = maximum(character, pool)
        parts.append(
            f"{pool} {points_left(character, pool) if pool in character.lost else most}/{most}"
        )
    return " · ".join(parts)
