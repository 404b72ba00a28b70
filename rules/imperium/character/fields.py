"""The table of an Imperium character's fields, and `/character set`, which also gives an
improvised NPC its figures."""

from functools import partial
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from rules.core.character.effects import DAY
from rules.core.mechanics.field_kinds import (
    YES_OR_NO,
    Money,
    Number,
    OneOf,
    OrNone,
    Parsed,
    Record,
    RowName,
)
from rules.core.mechanics.fields import Field, FieldTable, with_value
from rules.core.requests import SetField, whole_number
from rules.core.text.lists import names_with_commas, split_list
from rules.core.text.names import listed, one_line
from rules.core.text.render import Text
from rules.core.text.values import means_none, refuse_plus
from rules.errors import Refusal
from rules.imperium.advancement import costs
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.gear import Armour, Equipment
from rules.imperium.catalogue.rows.values import ATTRIBUTE_NAMES, ATTRIBUTES, Attribute, formula
from rules.imperium.catalogue.rows.weapons import Weapon
from rules.imperium.character import skills
from rules.imperium.character.model import (
    DETAILS,
    MOST_LEVEL,
    MOST_POOL,
    MOST_SCORE,
    MOST_WOUNDS,
    PERSONAL,
    POOLS,
    STATUSES,
    GameScene,
    ImperiumCharacter,
    Item,
    OngoingDamage,
    Pool,
)
from rules.imperium.character.stats import maximum, pool_base
from rules.imperium.gear import inventory, shop
from rules.imperium.health import armour
from rules.imperium.health.ongoing_damage import MOST_ONGOING

ImperiumField = Field[ImperiumCharacter, Book]
SPARE_LOADS = 4
# A GM's figure, in place of the one that the species and skills give.
_OVERRIDE = OrNone(Number(0, MOST_SCORE))
_BLEEDING = Record(
    Annotated[tuple[Annotated[int, Meta(ge=1, le=MOST_SCORE)], ...], Meta(max_length=MOST_WOUNDS)]
)
_ONGOING = Record(Annotated[tuple[OngoingDamage, ...], Meta(max_length=MOST_ONGOING)])


def _read_dice(typed: str) -> str:
    code = typed.upper().replace(" ", "").replace("X", "x")
    code = code.replace("D", " D") if "/" in code else code
    try:
        formula(code)
    except ValueError:
        raise Refusal("Write the damage as dice, such as 2D6+2.") from None
    return code


def _set_maximum(
    pool: Pool, book: Book, character: ImperiumCharacter, typed: str
) -> ImperiumCharacter:
    gain = Number(1, MOST_POOL).parse(book, pool, typed) - pool_base(character, pool)
    return replace(character, gains={**character.gains, pool: gain})


def _set_current(
    pool: Pool, book: Book, character: ImperiumCharacter, typed: str
) -> ImperiumCharacter:
    refuse_plus(typed)
    most = maximum(character, pool)
    least = -most if pool in ("Con", "MS") else 0
    now = Number(least, most).parse(book, f"Current {pool}", typed)
    return with_value(character, f"lost.{pool}", most - now)


def _set_talents(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
    known = names_with_commas(book)
    names = [] if means_none(typed) else split_list(typed.replace("+", ","), known)
    return replace(
        character, talents=tuple(dict.fromkeys(book.talents.find(n).name for n in names))
    )


def _add_talent(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
    return replace(
        character, talents=tuple(dict.fromkeys([*character.talents, book.talents.find(typed).name]))
    )


def _set_career(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
    career = "" if means_none(typed) else book.careers.find(typed).name
    rank = (character.rank or book.ranks.rows[0].name) if career else ""
    return replace(character, career=career, rank=rank)


def _set_species(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
    """Change species. Attributes stay, and points spent on lost natural abilities are gone."""
    changed = replace(character, species=book.species.find(typed).name)
    gone = skills.abilities(book, character).keys() - skills.abilities(book, changed).keys()
    return replace(changed, skills={k: n for k, n in character.skills.items() if k not in gone})


def _give_weapon(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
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


def _give_armour(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
    if whole_number(typed) is not None:
        return replace(character, av=_OVERRIDE.parse(book, "Av", typed))
    suits = [row for _, row in book.armour.matches(typed) if row.kind in ("suit", "natural")]
    product = suits[0] if len(suits) == 1 else shop.find_product(book, typed)
    if isinstance(product, Armour) and product.kind == "natural":
        return replace(character, av=product.av)
    if not (isinstance(product, Armour) or (isinstance(product, Equipment) and product.armour)):
        raise Refusal(f"“{typed}” is not armour. Name a suit, shield or helmet, or give an AV.")
    character = inventory.add_all(book, character, shop.as_items(book, product))
    return armour.put_on(book, character, len(character.items) - 1)


def _set_skill(key: str, book: Book, character: ImperiumCharacter, typed: str) -> ImperiumCharacter:
    """Set a skill to the percentage that the sheet should list."""
    bare = replace(character, skills={k: n for k, n in character.skills.items() if k != key})
    if means_none(typed):
        return bare
    points = Number(1, skills.CAP).parse(book, key, typed) - skills.own_value(book, bare, key)
    return skills.with_skill(bare, key, points)


def _detail_field(name: str) -> ImperiumField:
    path, aliases = f"details.{name}", ("colour", "color") if name == "coloration" else ()
    return Field(
        name, aliases=aliases, stored=path, key=path, set_by="owner", personal=name in PERSONAL
    )


def _attribute_field(name: Attribute) -> ImperiumField:
    aliases = [long for long, short in ATTRIBUTE_NAMES.items() if short == name]
    if name == "Agl":
        aliases.append("dodge")
    return Field(name, Number(1, MOST_SCORE), aliases=tuple(aliases), stored=f"attributes.{name}")


FIELDS: FieldTable[ImperiumCharacter, Book] = FieldTable(
    *map(_detail_field, DETAILS),
    *map(_attribute_field, ATTRIBUTES),
    Field("Body", aliases=("bod", "hp"), change=partial(_set_maximum, "Body")),
    Field("Res", aliases=("resilience",), change=partial(_set_maximum, "Res")),
    Field("MS", aliases=("mental strength",), change=partial(_set_maximum, "MS")),
    *(ImperiumField(f"current {pool}", change=partial(_set_current, pool)) for pool in POOLS),
    Field("speed", _OVERRIDE, aliases=("init", "initiative"), stored="speed", key="speed"),
    Field("av", _OVERRIDE, stored="av", key="av"),
    Field("strike", _OVERRIDE, aliases=("attack", "hit", "skill"), stored="strike", key="strike"),
    Field("credits", Money(shop.MONEY), aliases=("money",), stored="credits", key="credits"),
    Field("burden", Number(0, 10_000, "kg"), stored="burden", key="burden", set_by="owner"),
    Field("level", Number(1, MOST_LEVEL), stored="level", key="level"),
    Field("skill points", Number(0, 10_000), stored="skill_points", key="skill_points"),
    Field("cross-training", Number(0, 1000), stored="cross_picks", key="cross_picks"),
    Field("electives", Number(0, 1000), stored="elective_picks", key="elective_picks"),
    Field("promotion", Number(-100, 100), stored="promotion", key="promotion"),
    Field(
        "damage", OrNone(Parsed(_read_dice), ""), aliases=("dmg",), stored="damage", key="damage"
    ),
    Field("weapon", RowName("all_weapons"), change=_give_weapon),
    Field("armour", RowName("armour"), aliases=("armor", "shield", "helmet"), change=_give_armour),
    Field("talent", RowName("talents"), change=_add_talent),
    Field("talents", RowName("talents"), change=_set_talents),
    Field("species", RowName("species"), change=_set_species),
    Field("career", RowName("careers"), stored="career", key="career", change=_set_career),
    Field("rank", RowName("ranks"), stored="rank", key="rank"),
    Field(
        "status",
        OneOf("status", STATUSES),
        aliases=("citizen status",),
        stored="status",
        key="status",
    ),
    Field("ambidextrous", YES_OR_NO, stored="ambidextrous", key="ambidextrous"),
    *(
        ImperiumField.in_file(f"health.lost.{pool}", Number(0, 2 * MOST_POOL), f"lost.{pool}")
        for pool in POOLS
    ),
    Field.in_file("health.bleeding", _BLEEDING, "wounds"),
    Field.in_file("health.harms", _ONGOING, "ongoing_damage"),
    Field.in_file("health.scarred", YES_OR_NO, "lasting_con_loss"),
    Field.in_file("health.exposure", Number(0, 1000), "exposure"),
    Field.in_file("health.rested", Number(0, DAY), "rested"),
    Field.in_file("health.treated", Number(0, 100), "treated"),
    Field.in_file("health.doses", Number(0, 100), "doses"),
)


def is_attribute(typed: str) -> bool:
    return FIELDS.names.get(typed) in ATTRIBUTES


def _find_field(book: Book, character: ImperiumCharacter, typed: str) -> ImperiumField:
    """A field's whole name comes first, then a skill, then part of a field's name."""
    if field := FIELDS.get(typed):
        return field
    if book.traits.matches(typed.partition(":")[0]):
        key = skills.read_skill_or_ability(book, character, typed)
        return Field(key, change=partial(_set_skill, key))
    if not FIELDS.names.matches(typed):
        figures = ", ".join(name for name in FIELDS.settable if name not in DETAILS)
        raise Refusal(
            f"There is no field called “{typed}”. Use {figures}, the name of a skill, "
            f"or {listed(DETAILS)}."
        )
    return FIELDS.settable[FIELDS.names.find(typed)]


def set_field(scene: GameScene, request: SetField) -> None:
    book, character, value = scene.book, scene[request.who], one_line(request.value)
    field = _find_field(book, character, request.field)
    changed = FIELDS.edit(scene, character, field, value).character
    scene.put(costs.convert_spare_picks(book, changed))
    line = Text("{}'s {}: **{}**", character, field.title, value or "none")
    if field.name in ATTRIBUTES:
        for pool in POOLS:
            was, now = maximum(character, pool), maximum(changed, pool)
            if was != now and pool != field.name:
                line = Text("{} · {} is now {}, from {}", line, pool, now, was)
    field.announce(scene, character, line)
