"""Making a character from one of the rulebook's templates."""

from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import Template
from rules.gurps.character.model import (
    Ability,
    Build,
    CarriedArmour,
    CarriedWeapon,
    GameScene,
    GurpsCharacter,
)


def character_from(book: Book, row: Template) -> GurpsCharacter:
    build = Build(
        st=row.st,
        dx=row.dx,
        iq=row.iq,
        ht=row.ht,
        quintessence=row.quintessence,
        dr=row.dr,
        size=row.size,
        traits={book.traits[name].name: level for name, level in row.traits.items()},
        skills=tuple(Ability(name=book.skills[n].name, points=p) for n, p in row.skills.items()),
        powers=tuple(Ability(name=book.powers[n].name, points=p) for n, p in row.powers.items()),
        weapons=tuple(CarriedWeapon(name=book.weapons[n].name) for n in dict.fromkeys(row.weapons)),
        armour=tuple(CarriedArmour(name=book.armour[n].name) for n in dict.fromkeys(row.armour)),
    )
    return GurpsCharacter(name=row.name, build=build)


def template_names(scene: GameScene, typed: str, *, npc: bool) -> list[str]:
    return (scene.book.every_template if npc else scene.book.templates).search(typed)


def from_template(scene: GameScene, typed: str, *, npc: bool) -> GurpsCharacter:
    rows = scene.book.every_template if npc else scene.book.templates
    return character_from(scene.book, rows.find(typed))
