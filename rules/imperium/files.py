"""The body of a character file."""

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
from rules.imperium import (
    advancement,
    creation,
    edits,
    firing,
    gear,
    goods,
    inventory,
    skills,
    trade,
)
from rules.imperium.book import Book
from rules.imperium.figures import foundation, maximum
from rules.imperium.harm import MOST_HARMS
from rules.imperium.rows.gear import Armour, Equipment
from rules.imperium.rows.values import ATTRIBUTE_NAMES, ATTRIBUTES, Attribute, formula
from rules.imperium.rows.weapons import Weapon
from rules.imperium.trooper import (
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
    Harm,
    Item,
    Place,
    Pool,
    Trooper,
)

R = TypeVar("R", bound=Row)
_STATISTICS: tuple[Pool, ...] = ("Body", "Res", "MS")
_NUMBERS = {
    field: (least, most) for field, least, most in edits.NUMBERS.values() if field != "level"
}
_HEALTH = {"exposure": 1000, "rested": 86_400, "treated": 100, "doses": 100}
_ITEM_STATE = ("used", "wear", "fouling")
_Harms: Any = Annotated[tuple[Harm, ...], Meta(max_length=MOST_HARMS)]
_Wounds: Any = Annotated[
    tuple[Annotated[int, Meta(ge=1, le=MOST_SCORE)], ...], Meta(max_length=MOST_WOUNDS)
]
_PLACES: Names[Place] = Names("place", [(place, place) for place in get_args(Place) if place])


def _filled(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value}


def write(book: Book, trooper: Trooper) -> dict[str, Any]:
    overrides = {name: getattr(trooper, name) for name in edits.OVERRIDES}
    health = {
        "lost": trooper.lost,
        "bleeding": trooper.wounds,
        "harms": trooper.harms,
        "scarred": trooper.scarred,
        **{name: getattr(trooper, name) for name in _HEALTH},
    }
    body = {
        "species": trooper.species,
        "career": trooper.career,
        "level": trooper.level,
        "rank": trooper.rank,
        "status": trooper.status,
        "attributes": trooper.attributes,
        "statistics": {
            pool: foundation(trooper, pool) + trooper.gains.get(pool, 0) for pool in _STATISTICS
        },
        "ambidextrous": trooper.ambidextrous,
        "talents": trooper.talents,
        "skills": trooper.skills,
        **{name: getattr(trooper, name) for name in _NUMBERS},
        "details": trooper.details,
        "damage": trooper.damage,
        "gear": [_write_item(item) for item in trooper.items],
        "health": _filled(health),
        "bonds": trooper.bonds,
    }
    return _filled(body) | {name: value for name, value in overrides.items() if value is not None}


def _write_item(item: Item) -> str | dict[str, Any]:
    name = item.name + inventory.AMMUNITION * (item.kind == "ammunition")
    extras = {
        "count": item.count > 1 and item.count,
        "custom": item.kind == "sundry",
        **{
            field: getattr(item, field)
            for field in ("place", "load", "size", "sight", "upgrades", *_ITEM_STATE)
        },
        "jammed": item.jammed,
        "repaired": item.repaired,
    }
    return {"name": name, **_filled(extras)} if any(extras.values()) else name


def _row(fields: Fields, key: str, rows: Catalogue[R], typed: str) -> R | None:
    """An exact name finds even a retired row, which its owner keeps."""
    if not typed:
        return None
    return rows[typed] if typed in rows else fields.attempt(key, rows.find, typed)


def _name(fields: Fields, key: str, rows: Catalogue[R]) -> str:
    row = _row(fields, key, rows, fields.text(key, ""))
    return row.name if row else ""


def _names(fields: Fields, key: str, rows: Catalogue[R]) -> tuple[str, ...]:
    found = (_row(fields, key, rows, typed) for typed in fields.texts(key))
    return tuple(dict.fromkeys(row.name for row in found if row))


def read(book: Book, fields: Fields) -> Imported[Trooper]:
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
    trooper = Trooper(
        species=species.name,
        career=career,
        attributes=_read_attributes(fields.section("attributes")),
        level=fields.number("level", 1, MOST_LEVEL, advancement.level_for(book, xp)),
        rank=_name(fields, "rank", book.ranks) or (book.ranks.rows[0].name if career else ""),
        ambidextrous=fields.flag("ambidextrous"),
        talents=_names(fields, "talents", book.talents),
        details=_filled({name: details.text(name, "") for name in DETAILS}),
        damage=(damage and fields.attempt("damage", edits.read_dice, damage)) or "",
        items=_read_gear(book, fields),
        lost={pool: n for pool in POOLS if (n := lost.number(pool, 0, 2 * MOST_POOL, 0))},
        wounds=tuple(sorted(health.typed("bleeding", _Wounds, ()), reverse=True)),
        harms=health.typed("harms", _Harms, ()),
        scarred=health.flag("scarred"),
        bonds={name[:60]: bonds.number(name, 1, 100) for name in list(bonds)[:20]},
    )
    figures: dict[str, Any] = {
        "status": fields.attempt("status", among("status", STATUSES).find, status) or STATUSES[0],
        **{name: _read_number(fields, name, *limits) for name, limits in _NUMBERS.items()},
        **{name: health.number(name, 0, most, 0) for name, most in _HEALTH.items()},
        **{name: fields.number(name, 0, MOST_SCORE) for name in edits.OVERRIDES if name in fields},
    }
    notes: list[str] = []
    trooper = _read_statistics(
        book, replace(trooper, **figures), fields.section("statistics"), notes
    )
    trooper = replace(trooper, skills=_read_skills(book, trooper, fields.section("skills")))
    return Imported(
        advancement.settled(book, trooper), [*notes, *_beyond_limits(book, trooper, xp)]
    )


def _read_number(fields: Fields, key: str, least: int, most: int) -> int:
    """As the sheet shows it, such as `4,000c` or `70 kg`, or plain."""
    read = partial(edits.read_number, "This", least=least, most=most)
    return (
        fields.attempt(key, trade.MONEY.read if key == "credits" else read, fields.text(key, "0"))
        or 0
    )


def _read_attributes(fields: Fields) -> dict[Attribute, int]:
    typed = {short: name for name, short in ATTRIBUTE_NAMES.items() if name in fields}
    return {name: fields.number(typed.get(name, name), 1, MOST_SCORE) for name in ATTRIBUTES}


def _pool_dice(book: Book, level: int) -> tuple[int, int]:
    """The least and the most that the levels so far can have added to a statistic."""
    dice = [formula(advancement.level_row(book, n).pools) for n in range(1, level + 1)]
    return sum(d.total([1] * d.number) for d in dice), sum(d.highest for d in dice)


def _read_statistics(book: Book, trooper: Trooper, fields: Fields, notes: list[str]) -> Trooper:
    least, most = _pool_dice(book, trooper.level)
    gains = {}
    for pool in _STATISTICS:
        base = foundation(trooper, pool)
        gains[pool] = (
            fields.number(pool, -MOST_POOL, 2 * MOST_POOL, base + (least + most + 1) // 2) - base
        )
        if pool not in fields:
            notes.append(f"{pool} was not given, so it has average rolls: {base + gains[pool]}.")
    return replace(trooper, gains=gains)


def _read_skills(book: Book, trooper: Trooper, fields: Fields) -> dict[str, int]:
    def read_key(typed: str) -> str:
        name, of, speciality = typed.partition(skills.OF)
        if name in book.skills and book.skills[name].retired:
            return book.skills[name].name + of + speciality[:60]
        return advancement.read_trait(book, trooper, typed)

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
    trooper = Trooper(species="", attributes={}, items=tuple(replace(i, place="") for i in items))
    for at, item in enumerate(items):
        if item.place == "worn" and gear.wearable(book, item):
            trooper = gear.put_on(book, trooper, at)
        elif item.place not in ("", "worn") and item.kind == "weapon":
            trooper = inventory.hold(trooper, at, item.place)
        elif item.place:
            fields.problem("gear", f"{item.name} cannot have the place “{item.place}”.")
    return trooper.items


def _read_item(book: Book, entry: Fields) -> list[Item]:
    name, count = entry.text("name", longest=100), entry.number("count", 1, MOST_COUNT, 1)
    if entry.flag("custom"):
        return [Item(name[:60], "sundry", count)]
    gun = name[: -len(inventory.AMMUNITION)] if fold(name).endswith(inventory.AMMUNITION) else ""
    rows: list[Catalogue[Any]] = [book.weapons, book.armour, book.equipment]
    retired = (row for found in rows if name in found and (row := found[name]).retired)
    if gun in book.weapons:
        good: goods.Good = goods.Shots(book.weapons[gun])
    else:
        good = next(retired, None) or _named_good(book, entry, name)
    if isinstance(good, goods.Shots):
        return [
            Item(good.weapon.name, "ammunition", count, load=_read_load(book, entry, good.weapon))
        ]
    if not isinstance(good, Weapon | Armour | Equipment):
        raise Refusal(f"{good.name} belongs on a weapon or its ammunition, as load or upgrades.")
    if isinstance(good, Equipment) and good.contents:
        return (
            list(goods.issued(book))
            if good.issued and count == 1
            else goods.as_items(book, good, count)
        )
    item = goods.as_items(book, good, count)[0]
    place, state = (
        entry.text("place", ""),
        {n: entry.number(n, 0, MOST_COUNT, 0) for n in _ITEM_STATE},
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
        load = _read_load(book, entry, book.arm(item.name))
        item = replace(item, load=load, sight=_name(entry, "sight", book.equipment))
    if inventory.stacks(book, item) or count == 1:
        return [item]
    return [
        replace(item, count=1),
        *[replace(item, count=1, place="")] * min(count - 1, MOST_ITEMS),
    ]


def _named_good(book: Book, entry: Fields, typed: str) -> goods.Good:
    """Part of a name will do only where the entry's other fields show that it is no trinket."""
    if good := whole_match(goods.shop(book), typed):
        return good
    good = goods.find_good(book, typed)
    if not any(key in entry for key in ("place", "load", "upgrades", "sight")):
        name = (
            good.weapon.name + inventory.AMMUNITION if isinstance(good, goods.Shots) else good.name
        )
        raise Refusal(f"“{typed}” is only part of a name. If it is {name}, write that.")
    return good


def _read_load(book: Book, entry: Fields, weapon: Weapon) -> str:
    typed = entry.text("load", "")
    if typed in book.ammunition and book.ammunition[typed].retired:
        return book.ammunition[typed].name
    if not typed:
        return goods.first_load(book, weapon)
    return entry.attempt("load", firing.loads(book, weapon).find, typed) or ""


def _beyond_limits(book: Book, trooper: Trooper, xp: int) -> list[str]:
    species, notes = book.species[trooper.species], []
    for name, score in trooper.attributes.items():
        if score > (most := creation.modified(species, name, 100)):
            notes.append(f"{name} {score} is above the {most} that a {species.name} can roll.")
    if trooper.career and (short := skills.shortfalls(trooper, book.careers[trooper.career])):
        notes.append(f"{trooper.career} needs {', '.join(short)}.")
    if trooper.level != (level := advancement.level_for(book, xp)):
        notes.append(f"{xp:,} XP would make it level {level}, not {trooper.level}.")
    most = _pool_dice(book, trooper.level)[1]
    notes += [
        f"{pool} {maximum(trooper, pool)} is more than its level can have rolled."
        for pool in _STATISTICS
        if trooper.gains[pool] > most
    ]
    levels = (advancement.level_row(book, n) for n in range(1, trooper.level + 1))
    most = sum(formula(row.skill_points).highest for row in levels)
    if (points := sum(trooper.skills.values()) + trooper.skill_points) > most:
        notes.append(f"It has {points} skill points, and its level gives at most {most}.")
    if species.kind == "designer":
        notes.append(f"A {species.name} is a designer lifeform, which needs the GM's leave.")
    return notes
