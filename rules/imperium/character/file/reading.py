"""Reading a character from a file, with notes on whatever the rules would not allow."""

from typing import Any, TypeVar, get_args

from msgspec.structs import replace

from rules.core.catalogue.book import Catalogue, Row
from rules.core.character.effects import YEAR
from rules.core.files.reader import Reader
from rules.core.game import Imported
from rules.core.gear.item_names import whole_match
from rules.core.requests import whole_number
from rules.core.text.names import Names, fold
from rules.errors import Refusal
from rules.imperium.advancement import costs
from rules.imperium.advancement.levels import level_for, level_row
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.gear import Armour, Equipment
from rules.imperium.catalogue.rows.values import ATTRIBUTE_NAMES, ATTRIBUTES, Attribute, formula
from rules.imperium.catalogue.rows.weapons import Weapon
from rules.imperium.character import skills
from rules.imperium.character.fields import FIELDS
from rules.imperium.character.file.keys import ITEM_COUNTERS, STATISTICS
from rules.imperium.character.model import (
    MOST_COUNT,
    MOST_ITEMS,
    MOST_POOL,
    MOST_SCORE,
    MOST_SKILLS,
    ImperiumCharacter,
    Item,
    Place,
)
from rules.imperium.character.stats import maximum, pool_base
from rules.imperium.creation import rolling
from rules.imperium.gear import ammunition, inventory, shop, supplies
from rules.imperium.health import armour

R = TypeVar("R", bound=Row)
_PLACES: Names[Place] = Names("place", [(place, place) for place in get_args(Place) if place])


def _row(reader: Reader, key: str, rows: Catalogue[R], typed: str) -> R | None:
    """Find the row that a file names. An exact name finds even one that homebrew has retired."""
    if not typed:
        return None
    return rows[typed] if typed in rows else reader.attempt(key, rows.find, typed)


def _name(reader: Reader, key: str, rows: Catalogue[R]) -> str:
    row = _row(reader, key, rows, reader.text(key, ""))
    return row.name if row else ""


def _names(reader: Reader, key: str, rows: Catalogue[R]) -> tuple[str, ...]:
    found = (_row(reader, key, rows, typed) for typed in reader.texts(key))
    return tuple(dict.fromkeys(row.name for row in found if row))


def read(book: Book, reader: Reader) -> Imported[ImperiumCharacter]:
    species = _row(reader, "species", book.species, reader.text("species")) or book.species.rows[0]
    xp, bonds = whole_number(str(reader.raw("xp"))) or 0, reader.section("bonds")
    character = ImperiumCharacter(
        species=species.name,
        attributes=_read_attributes(reader.section("attributes")),
        # Unless the file says otherwise.
        level=level_for(book, xp),
        status="Citizen" if species.citizen else "Non-Citizen",
        talents=_names(reader, "talents", book.talents),
        items=_read_gear(book, reader),
        bonds={name[:60]: bonds.number(name, 1, 100) for name in list(bonds)[:20]},
    )
    character = FIELDS.read(book, reader, character)
    character = replace(
        character,
        rank=character.rank or (book.ranks.rows[0].name if character.career else ""),
        wounds=tuple(sorted(character.wounds, reverse=True)),
    )
    notes: list[str] = []
    character = _read_statistics(book, character, reader.section("statistics"), notes)
    character = replace(character, skills=_read_skills(book, character, reader.section("skills")))
    return Imported(
        costs.convert_spare_picks(book, character), [*notes, *_legality_notes(book, character, xp)]
    )


def _read_attributes(reader: Reader) -> dict[Attribute, int]:
    typed = {short: name for name, short in ATTRIBUTE_NAMES.items() if name in reader}
    return {name: reader.number(typed.get(name, name), 1, MOST_SCORE) for name in ATTRIBUTES}


def _pool_gain_range(book: Book, level: int) -> tuple[int, int]:
    """The least and the most that the levels so far can have added to a statistic."""
    dice = [formula(level_row(book, n).pools) for n in range(1, level + 1)]
    return sum(d.total([1] * d.number) for d in dice), sum(d.highest for d in dice)


def _read_statistics(
    book: Book, character: ImperiumCharacter, reader: Reader, notes: list[str]
) -> ImperiumCharacter:
    least, most = _pool_gain_range(book, character.level)
    gains = {}
    for pool in STATISTICS:
        base = pool_base(character, pool)
        gains[pool] = (
            reader.number(pool, -MOST_POOL, 2 * MOST_POOL, base + (least + most + 1) // 2) - base
        )
        if pool not in reader:
            notes.append(f"{pool} was not given, so it has average rolls: {base + gains[pool]}.")
    return replace(character, gains=gains)


def _read_skills(book: Book, character: ImperiumCharacter, reader: Reader) -> dict[str, int]:
    def read_key(typed: str) -> str:
        name, of, speciality = typed.partition(skills.SPECIALITY_SEPARATOR)
        if name in book.skills and book.skills[name].retired:
            return book.skills[name].name + of + speciality[:60]
        return skills.read_skill_or_ability(book, character, typed)

    found: dict[str, int] = {}
    for typed in reader:
        key = reader.attempt(typed, read_key, typed)
        if key in found:
            reader.problem(typed, "listed twice.")
        if key:
            found[key] = reader.number(typed, -MOST_SCORE, MOST_SCORE, 0)
    if len(found) > MOST_SKILLS:
        reader.problem("", f"can have at most {MOST_SKILLS} entries.")
    return found


def _read_gear(book: Book, reader: Reader) -> tuple[Item, ...]:
    items: list[Item] = []
    for entry in reader.sections("gear"):
        try:
            items += _read_item(book, entry)
        except Refusal as refusal:
            list(entry)  # Its other fields are not unknown, only unread.
            entry.problem("", f"{refusal} For a thing in no catalogue, add custom: yes.")
    if len(items) > MOST_ITEMS:
        reader.problem("gear", f"can have at most {MOST_ITEMS} entries.")
        return ()
    character = ImperiumCharacter(
        species="", attributes={}, items=tuple(replace(i, place="") for i in items)
    )
    for at, item in enumerate(items):
        if item.place == "worn" and armour.wearable(book, item):
            character = armour.put_on(book, character, at)
        elif item.place not in ("", "worn") and item.kind == "weapon":
            character = inventory.hold(character, at, item.place)
        elif item.place:
            reader.problem("gear", f"{item.name} cannot have the place “{item.place}”.")
    return character.items


def _read_item(book: Book, entry: Reader) -> list[Item]:
    name, count = entry.text("name", longest=100), entry.number("count", 1, MOST_COUNT, 1)
    if entry.flag("custom"):
        return [Item(name[:60], "sundry", count)]
    gun = (
        name[: -len(inventory.AMMUNITION_SUFFIX)]
        if fold(name).endswith(inventory.AMMUNITION_SUFFIX)
        else ""
    )
    rows: list[Catalogue[Any]] = [book.weapons, book.armour, book.equipment]
    retired = (row for found in rows if name in found and (row := found[name]).retired)
    if gun in book.weapons:
        product: shop.Product = shop.AmmunitionFor(book.weapons[gun])
    else:
        product = next(retired, None) or _named_product(book, entry, name)
    if isinstance(product, shop.AmmunitionFor):
        return [
            Item(
                product.weapon.name,
                "ammunition",
                count,
                load=_read_load(book, entry, product.weapon),
            )
        ]
    if not isinstance(product, Weapon | Armour | Equipment):
        raise Refusal(f"{product.name} belongs on a weapon or its ammunition, as load or upgrades.")
    if isinstance(product, Equipment) and product.contents:
        return (
            list(shop.issued_kit(book))
            if product.issued and count == 1
            else shop.as_items(book, product, count)
        )
    item = shop.as_items(book, product, count)[0]
    place, state = (
        entry.text("place", ""),
        {n: entry.number(n, 0, MOST_COUNT, 0) for n in ITEM_COUNTERS},
    )
    if item.kind == "equipment":
        state |= {n: entry.number(n, 0, YEAR * 2, 0) for n in supplies.COUNTERS.values()}
    item = replace(
        item,
        switched_on=item.kind == "equipment" and entry.flag("switched_on"),
        place=(place and entry.attempt("place", _PLACES.find, place)) or "",
        size=entry.text("size", ""),
        upgrades=_names(entry, "upgrades", book.upgrades),
        jammed=entry.flag("jammed"),
        repaired=entry.flag("repaired"),
        **state,
    )
    if item.kind == "weapon":
        load = _read_load(book, entry, book.weapon_named(item.name))
        item = replace(item, load=load, sight=_name(entry, "sight", book.equipment))
    if inventory.stacks(book, item) or count == 1:
        return [item]
    return [
        replace(item, count=1),
        *[replace(item, count=1, place="")] * min(count - 1, MOST_ITEMS),
    ]


def _named_product(book: Book, entry: Reader, typed: str) -> shop.Product:
    """Find the product that a gear entry names.

    Part of a name is accepted only if the entry's other fields show that it is no custom item.
    """
    if product := whole_match(shop.products(book), typed):
        return product
    product = shop.find_product(book, typed)
    if not any(key in entry for key in ("place", "load", "upgrades", "sight")):
        name = (
            product.weapon.name + inventory.AMMUNITION_SUFFIX
            if isinstance(product, shop.AmmunitionFor)
            else product.name
        )
        raise Refusal(f"“{typed}” is only part of a name. If it is {name}, write that.")
    return product


def _read_load(book: Book, entry: Reader, weapon: Weapon) -> str:
    typed = entry.text("load", "")
    if typed in book.ammunition and book.ammunition[typed].retired:
        return book.ammunition[typed].name
    if not typed:
        return shop.first_load(book, weapon)
    return entry.attempt("load", ammunition.loads(book, weapon).find, typed) or ""


def _legality_notes(book: Book, character: ImperiumCharacter, xp: int) -> list[str]:
    """A note for each figure that the rules could not have produced."""
    species, notes = book.species[character.species], []
    for name, score in character.attributes.items():
        if score > (most := rolling.species_score(species, name, 100)):
            notes.append(f"{name} {score} is above the {most} that a {species.name} can roll.")
    if character.career and (
        short := skills.unmet_minimums(character, book.careers[character.career])
    ):
        notes.append(f"{character.career} needs {', '.join(short)}.")
    if character.level != (level := level_for(book, xp)):
        notes.append(f"{xp:,} XP would make it level {level}, not {character.level}.")
    most = _pool_gain_range(book, character.level)[1]
    notes += [
        f"{pool} {maximum(character, pool)} is more than its level can have rolled."
        for pool in STATISTICS
        if character.gains[pool] > most
    ]
    levels = (level_row(book, n) for n in range(1, character.level + 1))
    most = sum(formula(row.skill_points).highest for row in levels)
    if (points := sum(character.skills.values()) + character.skill_points) > most:
        notes.append(f"It has {points} skill points, and its level gives at most {most}.")
    if species.kind == "designer":
        notes.append(f"A {species.name} is a designer lifeform, which needs the GM's leave.")
    return notes
