"""Writing a character to a file."""

from typing import Any

from msgspec.structs import asdict

from rules.core.mechanics.fields import in_order, without_blanks
from rules.paraspace.catalogue.book import Book
from rules.paraspace.character.fields import fields_of
from rules.paraspace.character.file.magic import write_magic
from rules.paraspace.character.model import ParaSpaceCharacter, Wounds

_KEY_ORDER = (
    *("template", "figures", "fights on", "size", "manipulations", "skills"),
    *("specialisations", "extra mep", "spells", "talents", "recipes", "abilities"),
    *("failed to manifest", "mep spent", "quiescent", "nature", "map", "magic", "harvests"),
    *("coating", "funds"),
)


def write(book: Book, character: ParaSpaceCharacter) -> dict[str, Any]:
    training, own, creature = character.training, character.belongings, character.creature
    row = book.weapon(own.main)
    grip = "both hands" if own.both else "one hand" if row and row.hnd == "2" else "main hand"
    body = {
        "template": creature and creature.template,
        "manipulations": training.manipulations,
        "skills": creature.skills if creature else training.skills,
        "specialisations": training.specialisations,
        **write_magic(character),
        "gear": own.items,
        grip: own.main,
        "off hand": own.off,
        "worn": own.worn,
        "loaded": {key: asdict(load) for key, load in own.loaded.items()},
        "wounds": character.wounds != Wounds() and character.wounds,
    }
    plain = fields_of(character).write(book, character)
    return in_order(without_blanks(body) | plain, _KEY_ORDER)
