"""The kinds of ammunition that a weapon can be loaded with."""

from rules.core.text.names import Names
from rules.errors import Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.weapons import Weapon
from rules.imperium.character.model import ImperiumCharacter
from rules.imperium.gear.inventory import change_item, spare_ammunition

STANDARD = "Standard"


def loads(book: Book, weapon: Weapon) -> Names[str]:
    """What a weapon can be loaded with, by name. Plain ammunition is the empty string."""
    grenades = [row for row in book.weapons if row.group == "grenade"] if weapon.grenades else []
    rows = [*book.ammunition_for(weapon), *grenades]
    plain = [] if weapon.grenades and not weapon.damage else [(STANDARD, ""), ("Plain", "")]
    named = [(name, row.name) for row in rows for name in (row.name, *row.aliases)]
    return Names(f"load for the {weapon.name}", [*plain, *named])


def select_load(character: ImperiumCharacter, at: int, load: str) -> ImperiumCharacter:
    """Change the ammunition of a weapon with no magazine, which takes no time."""
    if load and load not in spare_ammunition(character, character.items[at].name):
        raise Refusal(f"{character.name} has no {load} for the {character.items[at].name}.")
    return change_item(character, at, load=load)
