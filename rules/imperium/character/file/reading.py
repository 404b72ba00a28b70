"""Reading a character from a file, with notes on whatever the rules would not allow."""

from functools import partial
from typing import Annotated, Any, TypeVar, get_args

from msgspec import Meta
from msgspec.structs import replace

from rules.core.catalogue.book import Catalogue, Row
from rules.core.files.fields import Fields
from rules.core.game import Imported
from rules.core.mechanics.item_names import whole_match
from rules.core.requests import whole_number
from rules.core.text.names import Names, among, fold
from rules.errors import Refusal
from rules.imperium.advancement import costs
from rules.imperium.advancement.levels import level_for, level_row
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.gear import Armour, Equipment
from rules.imperium.catalogue.rows.values import ATTRIBUTE_NAMES, ATTRIBUTES, Attribute, formula
from rules.imperium.catalogue.rows.weapons import Weapon
from rules.imperium.character import skills
from rules.imperium.character.fields import OVERRIDES, read_dice, read_number
from rules.imperium.character.file.keys import (
    HEALTH_LIMITS,
    ITEM_COUNTERS,
    NUMBER_LIMITS,
    STATISTICS,
    without_empty,
)
from rules.imperium.character.model import (
    DETAILS,
    MOST_COUNT,
    MOST_ITEMS,
    MOST_LEVEL,
    MOST_POOL,
    MOST_SCORE,
    MOST_SKILLS,
    MOST_WOUNDS,
    POOLS,
    STATUSES,
    ImperiumCharacter,
    Item,
    OngoingDamage,
    Place,
)
from rules.imperium.character.stats import maximum, pool_base
from rules.imperium.creation import rolling
from rules.imperium.gear import ammunition, inventory, shop
from rules.imperium.health import armour
from rules.imperium.health.ongoing_damage import MOST_ONGOING

R = TypeVar("R", bound=Row)
_OngoingList: Any = Annotated[tuple[OngoingDamage, ...], Meta(max_length=MOST_ONGOING)]
_Wounds: Any = Annotated[
    tuple[Annotated[int, Meta(ge=1, le=MOST_SCORE)], ...], Meta(max_length=MOST_WOUNDS)
]
_PLACES: Names[Place] = Names("place", [(place, place) for place in get_args(Place) if place])


def _row(fields: Fields, key: str, rows: Catalogue[R], typed: str) -> R | None:
    """Find the row that a file names. An exact name finds even one that homebrew has retired."""
    if not typed:
        return None
    return rows[typed] if typed in rows else fields.attempt(key, rows.find, typed)


def _name(fields: Fields, key: str, rows: Catalogue[R]) -> str:
    row = _row(fields, key, rows, fields.text(key, ""))
    return row.name if row else ""


def _names(fields: Fields, key: str, rows: Catalogue[R]) -> tuple[str, ...]:
    found = (_row(fields, key, rows, typed) for typed in fields.texts(key))
    return tuple(dict.fromkeys(row.name for row in found if row))


def read(book: Book, fields: Fields) -> Imported[ImperiumCharacter]:
    species = _row(fields, "species", book.species, fields.text("species")) or book.species.rows[0]
    career = _name(fields, "career", book.careers)
    xp = whole_number(str(fields.raw("xp"))) or 0
    status = fields.text("status", "Citizen" if species.citizen else "Non-Citizen")
    damage, details, health = (
        fields.text("damage", ""),
        fields.section("details"),
        fields.section("health"),
    )
    lost, bonds = health.section("lost"), fields.section("bonds")
    character = ImperiumCharacter(
        species=species.name,
        career=career,
        attributes=_read_attributes(fields.section("attributes")),
        level=fields.number("level", 1, MOST_LEVEL, level_for(book, xp)),
        rank=_name(fields, "rank", book.ranks) or (book.ranks.rows[0].name if career else ""),
        ambidextrous=fields.flag("ambidextrous"),
        talents=_names(fields, "talents", book.talents),
        details=without_empty({name: details.text(name, "") for name in DETAILS}),
        damage=(damage and fields.attempt("damage", read_dice, damage)) or "",
        items=_read_gear(book, fields),
        lost={pool: n for pool in POOLS if (n := lost.number(pool, 0, 2 * MOST_POOL, 0))},
        wounds=tuple(sorted(health.typed("bleeding", _Wounds, ()), reverse=True)),
        ongoing_damage=health.typed("harms", _OngoingList, ()),
        lasting_con_loss=health.flag("scarred"),
        bonds={name[:60]: bonds.number(name, 1, 100) for name in list(bonds)[:20]},
    )
    figures: dict[str, Any] = {
        "status": fields.attempt("status", among("status", STATUSES).find, status) or STATUSES[0],
        **{name: _read_number(fields, name, *limits) for name, limits in NUMBER_LIMITS.items()},
        **{name: health.number(name, 0, most, 0) for name, most in HEALTH_LIMITS.items()},
        **{name: fields.number(name, 0, MOST_SCORE) for name in OVERRIDES if name in fields},
    }
    notes: list[str] = []
    character = _read_statistics(
        book, replace(character, **figures), fields.section("statistics"), notes
    )
    character = replace(character, skills=_read_skills(book, character, fields.section("skills")))
    return Imported(
        costs.convert_spare_picks(book, character), [*notes, *_legality_notes(book, character, xp)]
    )


def _read_number(fields: Fields, key: str, least: int, most: int) -> int:
    """Read a number, written plainly or as the sheet shows it, such as `4,000c` or `70 kg`."""
    read = partial(read_number, "This", least=least, most=most)
    return (
        fields.attempt(key, shop.MONEY.read if key == "credits" else read, fields.text(key, "0"))
        or 0
    )


def _read_attributes(fields: Fields) -> dict[Attribute, int]:
    typed = {short: name for name, short in ATTRIBUTE_NAMES.items() if name in fields}
    return {name: fields.number(typed.get(name, name), 1, MOST_SCORE) for name in ATTRIBUTES}


def _pool_gain_range(book: Book, level: int) -> tuple[int, int]:
    """The least and the most that the levels so far can have added to a statistic."""
    dice = [formula(level_row(book, n).pools) for n in range(1, level + 1)]
    return sum(d.total([1] * d.number) for d in dice), sum(d.highest for d in dice)


def _read_statistics(
    book: Book, character: ImperiumCharacter, fields: Fields, notes: list[str]
) -> ImperiumCharacter:
    least, most = _pool_gain_range(book, character.level)
    gains = {}
    for pool in STATISTICS:
        base = pool_base(character, pool)
        gains[pool] = (
            fields.number(pool, -MOST_POOL, 2 * MOST_POOL, base + (least + most + 1) // 2) - base
        )
        if pool not in fields:
            notes.append(f"{pool} was not given, so it has average rolls: {base + gains[pool]}.")
    return replace(character, gains=gains)


def _read_skills(book: Book, character: ImperiumCharacter, fields: Fields) -> dict[str, int]:
    def read_key(typed: str) -> str:
        name, of, speciality = typed.partition(skills.SPECIALITY_SEPARATOR)
        if name in book.skills and book.skills[name].retired:
            return book.skills[name].name + of + speciality[:60]
        return skills.read_skill_or_ability(book, character, typed)

    found: dict[str, int] = {}
    for typed in fields:
        key = fields.attempt(typed, read_key, typed)
        if key in found:
            fields.problem(typed, "listed twice.")
        if key:
            found[key] = fields.number(typed, -MOST_SCORE, MOST_SCORE, 0)
    if len(found) > MOST_SKILLS:
        fields.problem("", f"can have at most {MOST_SKILLS} entries.")
    return found


def _read_gear(book: Book, fields: Fields) -> tuple[Item, ...]:
    items: list[Item] = []
    for entry in fields.sections("gear"):
        try:
            items += _read_item(book, entry)
        except Refusal as refusal:
            list(entry)  # Its other fields are not unknown, only unread.
            entry.problem("", f"{refusal} For a thing in no catalogue, add custom: yes.")
    if len(items) > MOST_ITEMS:
        fields.problem("gear", f"can have at most {MOST_ITEMS} entries.")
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
            fields.problem("gear", f"{item.name} cannot have the place “{item.place}”.")
    return character.items


def _read_item(book: Book, entry: Fields) -> list[Item]:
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
    item = replace(
        item,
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


def _named_product(book: Book, entry: Fields, typed: str) -> shop.Product:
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


def _read_load(book: Book, entry: Fields, weapon: Weapon) -> str:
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
