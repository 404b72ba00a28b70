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
from rules.imperium.advancement import costs
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.gear import Armour, Equipment
from rules.imperium.catalogue.rows.values import ATTRIBUTE_NAMES, ATTRIBUTES, Attribute, formula
from rules.imperium.catalogue.rows.weapons import Weapon
from rules.imperium.character import skills
from rules.imperium.character.model import (
    DETAILS,
    MOST_CREDITS,
    MOST_LEVEL,
    MOST_POOL,
    MOST_SCORE,
    PERSONAL,
    POOLS,
    STATUSES,
    GameScene,
    ImperiumCharacter,
    Item,
    Pool,
)
from rules.imperium.character.stats import maximum, pool_base
from rules.imperium.gear import inventory, shop
from rules.imperium.health import armour

Setter = Callable[[Book, ImperiumCharacter, str], ImperiumCharacter]
_CLEARING_WORDS = ("", "none", "no", "default")
SPARE_LOADS = 4
# For each name that can be typed: the stored field, its minimum and its maximum.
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
    def set_attribute(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
        score = read_number(name, typed, 1, MOST_SCORE)
        return replace(character, attributes={**character.attributes, name: score})

    return set_attribute


def _maximum(pool: Pool) -> Setter:
    def set_maximum(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
        gain = read_number(pool, typed, 1, MOST_POOL) - pool_base(character, pool)
        return replace(character, gains={**character.gains, pool: gain})

    return set_maximum


def _current(pool: Pool) -> Setter:
    def set_current(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
        most = maximum(character, pool)
        now = read_number(f"Current {pool}", typed, -most if pool in ("Con", "MS") else 0, most)
        lost = {**character.lost, pool: most - now}
        return replace(character, lost={name: points for name, points in lost.items() if points})

    return set_current


def _number(name: str) -> Setter:
    def set_number(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
        if name in OVERRIDES and fold(typed) in _CLEARING_WORDS:
            return replace(character, **{name: None})
        if name == "credits":
            return replace(character, credits=shop.MONEY.read(typed))
        field, least, most = NUMBERS.get(name, (name, 0, MOST_SCORE))
        return replace(character, **{field: read_number(name.capitalize(), typed, least, most)})

    return set_number


def _talents(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
    known = names_with_commas(book)
    names = [] if fold(typed) in _CLEARING_WORDS else split_list(typed.replace("+", ","), known)
    return replace(
        character, talents=tuple(dict.fromkeys(book.talents.find(n).name for n in names))
    )


def _talent(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
    return replace(
        character, talents=tuple(dict.fromkeys([*character.talents, book.talents.find(typed).name]))
    )


def _career(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
    career = "" if fold(typed) in _CLEARING_WORDS else book.careers.find(typed).name
    rank = (character.rank or book.ranks.rows[0].name) if career else ""
    return replace(character, career=career, rank=rank)


def _species(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
    """Change species. Attributes stay, and points spent on lost natural abilities are gone."""
    changed = replace(character, species=book.species.find(typed).name)
    gone = skills.abilities(book, character).keys() - skills.abilities(book, changed).keys()
    return replace(changed, skills={k: n for k, n in character.skills.items() if k not in gone})


def _ambidextrous(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
    return replace(character, ambidextrous=among("answer", ("yes", "no")).find(typed) == "yes")


def _weapon(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
    """Put a weapon in their hand, with reloads. An NPC also gets its skill, or would rarely hit."""
    product = shop.find_product(book, typed)
    product = product.weapon if isinstance(product, Equipment) and product.weapon else product
    if not isinstance(product, Weapon):
        raise Refusal(f"“{typed}” is not a weapon.")
    items = shop.as_items(book, product)
    if product.shots or len(items) > 1:
        shots = SPARE_LOADS * (product.shots or product.ammo_lot)
        items.append(Item(product.name, "ammunition", shots, load=items[0].load))
    character = inventory.add_all(book, character, items)
    skill = book.skills[product.skill].name
    if character.npc and skills.training(book, character, skill) is None:
        character = skills.with_skill(character, skill, 0)
    at = max(n for n, item, _ in inventory.weapons(book, character) if item.name == product.name)
    return inventory.hold(character, at, "main hand")


def _armour(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
    if whole_number(typed) is not None:
        return _number("av")(book, character, typed)
    suits = [row for _, row in book.armour.matches(typed) if row.kind in ("suit", "natural")]
    product = suits[0] if len(suits) == 1 else shop.find_product(book, typed)
    if isinstance(product, Armour) and product.kind == "natural":
        return replace(character, av=product.av)
    if not (isinstance(product, Armour) or (isinstance(product, Equipment) and product.armour)):
        raise Refusal(f"“{typed}” is not armour. Name a suit, shield or helmet, or give an AV.")
    character = inventory.add_all(book, character, shop.as_items(book, product))
    return armour.put_on(book, character, len(character.items) - 1)


SETTERS: dict[str, Setter] = {
    **{name: _attribute(name) for name in ATTRIBUTES},
    **{pool: _maximum(pool) for pool in POOLS if pool != "Con"},
    **{f"current {pool}": _current(pool) for pool in POOLS},
    **{name: _number(name) for name in (*OVERRIDES, *NUMBERS)},
    "damage": lambda book, c, typed: replace(
        c, damage="" if fold(typed) in _CLEARING_WORDS else read_dice(typed)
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


def _set_skill(book: Book, character: ImperiumCharacter, key: str, typed: str) -> ImperiumCharacter:
    """Set a skill to the percentage that the sheet should list."""
    bare = replace(character, skills={k: n for k, n in character.skills.items() if k != key})
    if fold(typed) in _CLEARING_WORDS:
        return bare
    points = read_number(key, typed, 1, skills.CAP) - skills.own_value(book, bare, key)
    return skills.with_skill(bare, key, points)


def set_field(scene: GameScene, request: SetField) -> None:
    book, character, value = scene.book, scene[request.who], one_line(request.value)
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
        details = {**character.details, field: value}
        changed = replace(character, details={k: text for k, text in details.items() if fold(text)})
    else:
        if field != "burden":
            scene.require_trust("change a figure")
        if field is None:
            field = skills.read_skill_or_ability(book, character, request.field)
            changed = _set_skill(book, character, field, value)
        else:
            changed = SETTERS[field](book, character, value)
    scene.put(costs.convert_spare_picks(book, changed))
    line = Text("{}'s {}: **{}**", character, field, value or "none")
    (scene.tell if field in PERSONAL else scene.say)("{}", secret_if(character.npc, line))
