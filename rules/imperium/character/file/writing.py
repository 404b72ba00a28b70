"""Writing a character to a file."""

from typing import Any

from rules.imperium.catalogue.book import Book
from rules.imperium.character import fields
from rules.imperium.character.file.keys import (
    HEALTH_LIMITS,
    ITEM_COUNTERS,
    NUMBER_LIMITS,
    STATISTICS,
    without_empty,
)
from rules.imperium.character.model import ImperiumCharacter, Item
from rules.imperium.character.stats import pool_base
from rules.imperium.gear import inventory


def write(book: Book, character: ImperiumCharacter) -> dict[str, Any]:
    overrides = {name: getattr(character, name) for name in fields.OVERRIDES}
    health = {
        "lost": character.lost,
        "bleeding": character.wounds,
        "harms": character.ongoing_damage,
        "scarred": character.lasting_con_loss,
        **{name: getattr(character, name) for name in HEALTH_LIMITS},
    }
    body = {
        "species": character.species,
        "career": character.career,
        "level": character.level,
        "rank": character.rank,
        "status": character.status,
        "attributes": character.attributes,
        "statistics": {
            pool: pool_base(character, pool) + character.gains.get(pool, 0) for pool in STATISTICS
        },
        "ambidextrous": character.ambidextrous,
        "talents": character.talents,
        "skills": character.skills,
        **{name: getattr(character, name) for name in NUMBER_LIMITS},
        "details": character.details,
        "damage": character.damage,
        "gear": [_write_item(item) for item in character.items],
        "health": without_empty(health),
        "bonds": character.bonds,
    }
    return without_empty(body) | {
        name: value for name, value in overrides.items() if value is not None
    }


def _write_item(item: Item) -> str | dict[str, Any]:
    name = item.name + inventory.AMMUNITION_SUFFIX * (item.kind == "ammunition")
    extras = {
        "count": item.count > 1 and item.count,
        "custom": item.kind == "sundry",
        **{
            field: getattr(item, field)
            for field in ("place", "load", "size", "sight", "upgrades", *ITEM_COUNTERS)
        },
        "jammed": item.jammed,
        "repaired": item.repaired,
    }
    return {"name": name, **without_empty(extras)} if any(extras.values()) else name
