"""Writing a character to a file."""

from typing import Any

from rules.core.mechanics.fields import in_order, without_blanks
from rules.imperium.catalogue.book import Book
from rules.imperium.character.fields import FIELDS
from rules.imperium.character.file.keys import ITEM_COUNTERS, STATISTICS
from rules.imperium.character.model import ImperiumCharacter, Item
from rules.imperium.character.stats import pool_base
from rules.imperium.gear import inventory, supplies

_KEY_ORDER = (
    *("species", "career", "level", "rank", "status", "attributes", "statistics", "ambidextrous"),
    *("talents", "skills", "credits", "burden", "skill_points", "cross_picks", "elective_picks"),
    *("promotion", "details", "damage", "gear", "health", "bonds"),
)


def write(book: Book, character: ImperiumCharacter) -> dict[str, Any]:
    body = {
        "species": character.species,
        "attributes": character.attributes,
        "statistics": {
            pool: pool_base(character, pool) + character.gains.get(pool, 0) for pool in STATISTICS
        },
        "talents": character.talents,
        "skills": character.skills,
        "gear": [_write_item(item) for item in character.items],
        "bonds": character.bonds,
    }
    return in_order(without_blanks(body) | FIELDS.write(book, character), _KEY_ORDER)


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
        "switched_on": item.switched_on,
        **{field: getattr(item, field) for field in supplies.COUNTERS.values()},
    }
    return {"name": name, **without_blanks(extras)} if any(extras.values()) else name
