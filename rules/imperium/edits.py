"""`/character set`, and the figures of an improvised NPC."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.files.fields import bounded_number
from rules.core.mechanics.money import without_thousands
from rules.core.requests import SetField, whole_number
from rules.core.text.lists import names_with_commas, split_list
from rules.core.text.names import LONGEST_NAME, Names, among, fold, listed, one_line
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.imperium import advancement, gear, goods, inventory, skills, trade
from rules.imperium.book import Book
from rules.imperium.figures import foundation, maximum
from rules.imperium.rolls import Stage
from rules.imperium.rows.gear import Armour, Equipment
from rules.imperium.rows.values import ATTRIBUTE_NAMES, ATTRIBUTES, Attribute, formula
from rules.imperium.rows.weapons import Weapon
from rules.imperium.trooper import (
    DETAILS,
    MOST_CREDITS,
    MOST_LEVEL,
    MOST_POOL,
    MOST_SCORE,
    PERSONAL,
    POOLS,
    STATUSES,
    Item,
    Pool,
    Trooper,
)

Setter = Callable[[Book, Trooper, str], Trooper]
NONE = ("", "none", "no", "default")
SPARE_LOADS = 4
# By what is typed: the stored field, and its least and most.
NUMBERS = {
    "credits": ("credits", 0, MOST_CREDITS),
    "burden": ("burden", 0, 10_000),
    "level": ("level", 1, MOST_LEVEL),
    "skill points": ("skill_points", 0, 10_000),
    "cross-training": ("cross_picks", 0, 1000),
    "electives": ("elective_picks", 0, 1000),
    "promotion": ("promotion", -100, 100),
}
OVERRIDES = ("speed", "av", "strike")


def read_number(what: str, typed: str, least: int, most: int) -> int:
    bare = without_thousands(typed).lower().removesuffix("kg").removesuffix("c")
    return bounded_number(what, bare, least, most)


def read_dice(typed: str) -> str:
    code = typed.upper().replace(" ", "").replace("X", "x")
    code = code.replace("D", " D") if "/" in code else code
    try:
        formula(code)
    except ValueError:
        raise Refusal("Write the damage as dice, such as 2D6+2.") from None
    return code


def _attribute(name: Attribute) -> Setter:
    def set_attribute(book: Book, trooper: Trooper, typed: str) -> Trooper:
        score = read_number(name, typed, 1, MOST_SCORE)
        return replace(trooper, attributes={**trooper.attributes, name: score})

    return set_attribute


def _maximum(pool: Pool) -> Setter:
    def set_maximum(book: Book, trooper: Trooper, typed: str) -> Trooper:
        gain = read_number(pool, typed, 1, MOST_POOL) - foundation(trooper, pool)
        return replace(trooper, gains={**trooper.gains, pool: gain})

    return set_maximum


def _current(pool: Pool) -> Setter:
    def set_current(book: Book, trooper: Trooper, typed: str) -> Trooper:
        most = maximum(trooper, pool)
        now = read_number(f"Current {pool}", typed, -most if pool in ("Con", "MS") else 0, most)
        lost = {**trooper.lost, pool: most - now}
        return replace(trooper, lost={name: points for name, points in lost.items() if points})

    return set_current


def _plain(name: str) -> Setter:
    def set_number(book: Book, trooper: Trooper, typed: str) -> Trooper:
        if name in OVERRIDES and fold(typed) in NONE:
            return replace(trooper, **{name: None})
        if name == "credits":
            return replace(trooper, credits=trade.MONEY.read(typed))
        field, least, most = NUMBERS.get(name, (name, 0, MOST_SCORE))
        return replace(trooper, **{field: read_number(name.capitalize(), typed, least, most)})

    return set_number


def _talents(book: Book, trooper: Trooper, typed: str) -> Trooper:
    known = names_with_commas(book)
    names = [] if fold(typed) in NONE else split_list(typed.replace("+", ","), known)
    return replace(trooper, talents=tuple(dict.fromkeys(book.talents.find(n).name for n in names)))


def _talent(book: Book, trooper: Trooper, typed: str) -> Trooper:
    return replace(
        trooper, talents=tuple(dict.fromkeys([*trooper.talents, book.talents.find(typed).name]))
    )


def _career(book: Book, trooper: Trooper, typed: str) -> Trooper:
    career = "" if fold(typed) in NONE else book.careers.find(typed).name
    rank = (trooper.rank or book.ranks.rows[0].name) if career else ""
    return replace(trooper, career=career, rank=rank)


def _species(book: Book, trooper: Trooper, typed: str) -> Trooper:
    """The attributes stay as they are, and points in abilities that are gone are lost."""
    changed = replace(trooper, species=book.species.find(typed).name)
    gone = skills.abilities(book, trooper).keys() - skills.abilities(book, changed).keys()
    return replace(changed, skills={k: n for k, n in trooper.skills.items() if k not in gone})


def _ambidextrous(book: Book, trooper: Trooper, typed: str) -> Trooper:
    return replace(trooper, ambidextrous=among("answer", ("yes", "no")).find(typed) == "yes")


def _weapon(book: Book, trooper: Trooper, typed: str) -> Trooper:
    """In hand, with some reloads. An NPC knows how to use it, or would hit only on 01."""
    good = goods.find_good(book, typed)
    good = good.weapon if isinstance(good, Equipment) and good.weapon else good
    if not isinstance(good, Weapon):
        raise Refusal(f"“{typed}” is not a weapon.")
    items = goods.as_items(book, good)
    if good.shots or len(items) > 1:
        shots = SPARE_LOADS * (good.shots or good.ammo_lot)
        items.append(Item(good.name, "ammunition", shots, load=items[0].load))
    trooper = goods.give(book, trooper, items)
    skill = book.skills[good.skill].name
    if trooper.npc and skills.training(book, trooper, skill) is None:
        trooper = advancement.with_skill(trooper, skill, 0)
    at = max(n for n, item, _ in inventory.weapons(book, trooper) if item.name == good.name)
    return inventory.hold(trooper, at, "main hand")


def _armour(book: Book, trooper: Trooper, typed: str) -> Trooper:
    if whole_number(typed) is not None:
        return _plain("av")(book, trooper, typed)
    suits = [row for _, row in book.armour.matches(typed) if row.kind in ("suit", "natural")]
    good = suits[0] if len(suits) == 1 else goods.find_good(book, typed)
    if isinstance(good, Armour) and good.kind == "natural":
        return replace(trooper, av=good.av)
    if not (isinstance(good, Armour) or (isinstance(good, Equipment) and good.armour)):
        raise Refusal(f"“{typed}” is not armour. Name a suit, shield or helmet, or give an AV.")
    trooper = goods.give(book, trooper, goods.as_items(book, good))
    return gear.put_on(book, trooper, len(trooper.items) - 1)


SETTERS: dict[str, Setter] = {
    **{name: _attribute(name) for name in ATTRIBUTES},
    **{pool: _maximum(pool) for pool in POOLS if pool != "Con"},
    **{f"current {pool}": _current(pool) for pool in POOLS},
    **{name: _plain(name) for name in (*OVERRIDES, *NUMBERS)},
    "damage": lambda book, c, typed: replace(
        c, damage="" if fold(typed) in NONE else read_dice(typed)
    ),
    "weapon": _weapon,
    "armour": _armour,
    "talent": _talent,
    "talents": _talents,
    "species": _species,
    "career": _career,
    "rank": lambda book, c, typed: replace(c, rank=book.ranks.find(typed).name),
    "status": lambda book, c, typed: replace(c, status=among("status", STATUSES).find(typed)),
    "ambidextrous": _ambidextrous,
}
_OTHER_NAMES = {
    **ATTRIBUTE_NAMES,
    "bod": "Body",
    "hp": "Body",
    "resilience": "Res",
    "mental strength": "MS",
    "init": "speed",
    "initiative": "speed",
    "dodge": "Agl",
    "attack": "strike",
    "hit": "strike",
    "skill": "strike",
    "dmg": "damage",
    "armor": "armour",
    "shield": "armour",
    "helmet": "armour",
    "money": "credits",
    "citizen status": "status",
    "colour": "coloration",
    "color": "coloration",
}
FIELDS = Names("field", [*((name, name) for name in (*DETAILS, *SETTERS)), *_OTHER_NAMES.items()])


def _set_skill(book: Book, trooper: Trooper, key: str, typed: str) -> Trooper:
    """To a percentage as the sheet lists it."""
    bare = replace(trooper, skills={k: n for k, n in trooper.skills.items() if k != key})
    if fold(typed) in NONE:
        return bare
    points = read_number(key, typed, 1, skills.CAP) - skills.own_value(book, bare, key)
    return advancement.with_skill(bare, key, points)


def set_field(scene: Stage, request: SetField) -> None:
    book, trooper, value = scene.book, scene[request.who], one_line(request.value)
    field = FIELDS.get(request.field)
    if field is None and not book.traits.matches(request.field.partition(":")[0]):
        if not FIELDS.matches(request.field):
            raise Refusal(
                f"There is no field called “{request.field}”. Use {', '.join(SETTERS)}, the name "
                f"of a skill, or {listed(DETAILS)}."
            )
        field = FIELDS.find(request.field)
    if field in DETAILS:
        if len(value) > LONGEST_NAME:
            raise Refusal(f"That can have at most {LONGEST_NAME} characters.")
        details = {**trooper.details, field: value}
        changed = replace(trooper, details={k: text for k, text in details.items() if fold(text)})
    else:
        if field != "burden":
            scene.require_trust("change a figure")
        if field is None:
            field = advancement.read_trait(book, trooper, request.field)
            changed = _set_skill(book, trooper, field, value)
        else:
            changed = SETTERS[field](book, trooper, value)
    scene.put(advancement.settled(book, changed))
    line = Text("{}'s {}: **{}**", trooper, field, value or "none")
    (scene.tell if field in PERSONAL else scene.say)("{}", secret_if(trooper.npc, line))
