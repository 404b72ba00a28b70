"""Writing a character to a file."""

from typing import Any

from msgspec.structs import asdict

from rules.paraspace.catalogue.book import Book
from rules.paraspace.character.file.magic import write_magic
from rules.paraspace.character.model import ParaSpaceCharacter, Wounds


def write(book: Book, character: ParaSpaceCharacter) -> dict[str, Any]:
    training, own, creature = character.training, character.belongings, character.creature
    whole, part = divmod(own.funds, 100)
    changes = asdict(creature) if creature else {}
    row = book.weapon(own.main)
    grip = "both hands" if own.both else "one hand" if row and row.hnd == "2" else "main hand"
    unchanged = ("template", "skills", *(k for k, v in changes.items() if v is None or v is False))
    body = {
        "template": creature and creature.template,
        "figures": {k: v for k, v in changes.items() if k not in unchanged and v != ()},
        "npc": character.npc,
        "fights on": character.fights_on,
        "size": character.size,
        "manipulations": training.manipulations,
        "skills": creature.skills if creature else training.skills,
        "specialisations": training.specialisations,
        "extra mep": training.extra_mep,
        **write_magic(character),
        "funds": f"{whole}.{part:02}" if part else whole,
        "gear": own.items,
        grip: own.main,
        "off hand": own.off,
        "worn": own.worn,
        "loaded": {key: asdict(load) for key, load in own.loaded.items()},
        "wounds": character.wounds != Wounds() and character.wounds,
    }
    return {key: value for key, value in body.items() if value}
