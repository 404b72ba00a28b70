"""Everything that can be bought, with its price and the items that it comes as."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.core.catalogue.book import Row, per_book
from rules.core.gear.money import Currency
from rules.core.text.names import Names
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.gear import Armour, Equipment
from rules.imperium.catalogue.rows.weapons import Ammunition, Upgrade, Weapon
from rules.imperium.character.model import MOST_CREDITS, ImperiumCharacter, Item
from rules.imperium.gear import inventory
from rules.imperium.gear.inventory import add_all
from rules.maths import half_up

MONEY = Currency("Credits", ("credit", "creds", "cred", "cr", "c"), "{}c", MOST_CREDITS)


class AmmunitionFor(NamedTuple):
    """The plain ammunition of a weapon, as something to buy."""

    weapon: Weapon


Product = Weapon | Armour | Equipment | Ammunition | Upgrade | AmmunitionFor


@per_book
def products(book: Book) -> Names[Product]:
    """Everything on sale, by name. A knife is one product, whether for stabbing or throwing."""
    twins = {row.thrown_as: row for row in book.weapons if row.thrown_as}
    rows: list[Row] = [
        *book.weapons,
        *(row for row in book.armour if row.kind != "natural"),
        *book.equipment,
        *book.ammunition,
        *book.upgrades,
    ]
    named: list[tuple[str, Product]] = [
        (name, twins.get(row.name, row))
        for row in rows
        if isinstance(row, Weapon | Armour | Equipment | Ammunition | Upgrade)
        for name in (row.name, *row.aliases)
    ]
    for weapon in book.all_weapons:
        if weapon.shots or weapon.ammo_cost or weapon.grenades:
            shots = AmmunitionFor(weapon)
            named += [(name, shots) for name in inventory.ammunition_names(weapon)]
    return Names("item", named)


def find_product(book: Book, typed: str) -> Product:
    """Find a product, preferring a weapon to its ammunition, which has the same words."""
    things = [
        found for found in products(book).matches(typed) if not isinstance(found[1], AmmunitionFor)
    ]
    if len(things) == 1:
        return things[0][1]
    return (Names("item", things) if things else products(book)).find(typed)


def product_for(book: Book, character: ImperiumCharacter, typed: str) -> Product:
    """Find a product, taking ammunition that fits many guns to be for one that they carry."""
    matches = products(book).matches(typed)
    found = [product for _, product in matches]
    if len(found) > 1 and all(isinstance(product, AmmunitionFor | Ammunition) for product in found):
        carried = list(inventory.weapons(book, character))
        for guns in ([gun for gun in carried if gun[1].place], carried):
            own = [
                product for product in found if any(_fits(product, weapon) for _, _, weapon in guns)
            ]
            if len(own) == 1:
                return own[0]
        if own:
            theirs = [match for match in matches if match[1] in own]
            return Names("item", theirs).find(typed)
    return find_product(book, typed)


def _fits(product: Product, weapon: Weapon) -> bool:
    return (
        product.fits == weapon.takes
        if isinstance(product, Ammunition)
        else product == AmmunitionFor(weapon)
    )


def first_load(book: Book, weapon: Weapon) -> str:
    """The load that a weapon comes with: plain, or for a launcher the first damaging grenade."""
    if weapon.damage or not weapon.grenades:
        return ""
    return next((row.name for row in book.weapons if row.group == "grenade" and row.damage), "")


def ammunition_lot(book: Book, weapon: Weapon, load: str) -> tuple[int, int]:
    """How many shots are sold together, and their price."""
    if load in book.ammunition:
        special = book.ammunition[load]
        if special.cost is not None:
            return 1, special.cost
        return weapon.ammo_lot, weapon.ammo_cost * special.cost_factor
    if load:
        return 1, weapon.ammo_cost + book.weapon_named(load).cost
    return weapon.ammo_lot if weapon.ammo_cost else weapon.shots or 1, weapon.ammo_cost


def upgrade_price(upgrade: Upgrade, base: int) -> int:
    return upgrade.cost + base * (upgrade.cost_factor - 1)


def list_price(book: Book, item: Item, count: int) -> int:
    match item.kind:
        case "ammunition":
            shots, price = ammunition_lot(book, book.weapon_named(item.name), item.load)
            return price * count // shots
        case "equipment":
            row = book.equipment[item.name]
            return row.sizes.get(item.size, row.cost) * count
        case "weapon" | "armour":
            base = (
                book.weapon_named(item.name) if item.kind == "weapon" else book.armour[item.name]
            ).cost
            extras = sum(upgrade_price(book.upgrades[name], base) for name in item.upgrades)
            return (base + extras) * count
    return 0


def sale_price(book: Book, item: Item, count: int, whole: int = 0) -> int:
    """Half the list price, less the share of `whole` that is worn away or used up."""
    gone = min(item.wear + item.used, whole)
    return half_up(list_price(book, item, count) * (whole - gone or not whole), 2 * (whole or 1))


def as_items(book: Book, row: Weapon | Armour | Equipment, count: int = 1) -> list[Item]:
    """The items that a product comes as. Weapons come loaded, and a kit comes unpacked."""
    if isinstance(row, Armour):
        return [Item(row.name, "armour", count)]
    if isinstance(row, Equipment) and row.weapon:
        row = row.weapon
    if isinstance(row, Weapon):
        load = first_load(book, row)
        items = [Item(row.name, "weapon", count, load=load)]
        if not row.shots and (load or row.ammo_cost):
            items.append(Item(row.name, "ammunition", count * row.ammo_lot, load=load))
        return items
    if not row.contents:
        return [Item(row.name, "equipment", count)]
    items = []
    for part in row.contents:
        many = part.count * count
        if part.kind == "equipment":
            items += as_items(book, book.equipment[part.name], many)
        elif part.kind == "weapon":
            first, *rest = as_items(book, book.weapon_named(part.name), many)
            items += [replace(first, upgrades=(part.upgrade,) if part.upgrade else ()), *rest]
        elif part.kind == "clips":
            weapon = book.weapon_named(part.name)
            items.append(Item(weapon.name, "ammunition", many * (weapon.shots or 1)))
        else:
            items.append(Item(part.name, "sundry", many))
    return items


@per_book
def issued_kit(book: Book) -> tuple[Item, ...]:
    """What a new character carries, with the first weapon in hand."""
    items = [item for row in book.equipment if row.issued for item in as_items(book, row)]
    character = add_all(book, ImperiumCharacter(species="", attributes={}), items)
    first = next(inventory.weapons(book, character), None)
    return (inventory.hold(character, first[0], "main hand") if first else character).items
