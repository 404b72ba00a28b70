"""Making a character from one of the rulebook's templates."""

from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import Template
from rules.gurps.character.model import Ability, Build, CarriedArmour, CarriedWeapon, GurpsCharacter


def from_template(book: Book, row: Template) -> GurpsCharacter:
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
