"""/character set, which changes one field of a character or an improvised NPC."""

from typing import get_args

from msgspec.structs import replace

from rules.core.files.fields import number_within
from rules.core.requests import SetField, whole_number
from rules.core.text.names import Names, among, fold
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.maths import round_up
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.rows.common import MANIPULATIONS, Size
from rules.paraspace.catalogue.rows.npcs import NpcAttack
from rules.paraspace.character import skills
from rules.paraspace.character.magic_fields import (
    MAGIC_FIELDS,
    NONE,
    magic_value_choices,
    set_magic_field,
)
from rules.paraspace.character.model import (
    ELEMENTS,
    HIGHEST_LEVEL,
    MOST_DAMAGE,
    MOST_SKILLS,
    Creature,
    ParaSpaceCharacter,
    skill_key,
    with_belongings,
    with_element,
    with_score,
    with_skill,
    with_training,
    with_wounds,
)
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.gear.shop import UN
from rules.paraspace.health.brackets import Bracket

SIZES: tuple[Size, ...] = get_args(Size)
MOST_POINTS = 100_000
# The least and most of each of an NPC template's plain figures.
CREATURE_RANGES = {
    "initiative": (-100, 100),
    "dodge": (-100, 100),
    "mr": (-100, 100),
    "speed": (0, 1000),
    "kdv": (1, MOST_POINTS),
    "bracket": (1, MOST_POINTS),
    "tou": (0, MOST_POINTS),
    "ac": (0, 100),
}
COMMON_FIELDS = ("funds", "wounds", "size")
CREATURE_FIELDS = (
    *("init", "dodge", "hit", "parry", "damage", "attack", "hp", "bracket", "KDV"),
    *("armour", "TOU", "AC", "MR", "speed"),
)
_ALIASES = {
    "init": "initiative",
    "dge": "dodge",
    "par": "parry",
    "dmg": "damage",
    "strike": "hit",
    "spd": "speed",
    "move": "speed",
    "armor": "armour",
    "build": "kdv",
    "health": "hp",
    "f&t": "wounds",
    "un": "funds",
    "money": "funds",
    "magic resistance": "mr",
}


def find_size(typed: str) -> Size:
    return Names("size", zip(SIZES, SIZES, strict=True)).find(typed)


def field_names(book: Book, character: ParaSpaceCharacter) -> list[str]:
    shared = [*MANIPULATIONS, *COMMON_FIELDS, *["fights on"] * character.npc, *MAGIC_FIELDS]
    if character.creature:
        return [*CREATURE_FIELDS, *shared]
    held = character.training.skills
    subjects = skills.specialised(book, held)
    return [
        *shared,
        "extra MEP",
        "map",
        *held,
        *(f"{s} {e.upper()}" for s in subjects for e in ELEMENTS),
    ]


def value_choices(book: Book, character: ParaSpaceCharacter, field: str) -> list[str]:
    field = _ALIASES.get(fold(field), fold(field))
    choices: dict[str, list[str]] = {"size": list(SIZES), "fights on": ["yes", "no"]}
    if character.creature:
        template = book.npcs[character.creature.template]
        choices["armour"] = [*(armour.name for armour in template.armours), "none"]
        choices["kdv"] = [build.name for build in template.builds]
        choices["attack"] = [attack.name for attack in _attacks(book, character.creature)]
    return choices.get(field) or magic_value_choices(book, character, field)


def set_field(scene: GameScene, request: SetField) -> None:
    book, character = scene.book, scene[request.who]
    changed = _named_type(book, character, request) or _chosen_map(book, character, request)
    if changed is None:
        scene.require_trust("set anything but a description, notes, a map or a skill's type")
        if magic := set_magic_field(book, character, request.field, request.value.strip()):
            scene.put(magic[0])
            scene.say("{}", secret_if(character.npc, Text("{} {}.", character, magic[1])))
            return
        changed = _edited(book, character, request.field, request.value.strip())
    character, label = changed
    if (
        character.wounds.bleeding
        and not Bracket.Serious <= bracket_of(book, character) < Bracket.Dead
    ):
        character = with_wounds(character, bleeding=False)
    scene.put(character)
    line = Text("{}: {} is now **{}**.", character, label, request.value)
    scene.say("{}", secret_if(character.npc, line))


def _chosen_map(
    book: Book, character: ParaSpaceCharacter, request: SetField
) -> tuple[ParaSpaceCharacter, str] | None:
    """Set the Progression Map, if that is the field. It is only advice, so needs no trust."""
    if fold(request.field) not in ("map", "progression map", "progression"):
        return None
    maps = among("Progression Map", (row.name for row in book.archetypes if row.progression))
    name = "" if fold(request.value) in NONE else maps.find(request.value)
    return with_training(character, progression=name), "the Progression Map"


def _named_type(
    book: Book, character: ParaSpaceCharacter, request: SetField
) -> tuple[ParaSpaceCharacter, str] | None:
    """Name the type of a skill that has none yet, if that is the field. It needs no trust."""
    held = character.training.skills
    key = among("skill", held).get(request.field)
    if not (key and skills.needs_type(book, key)) or fold(request.value) in NONE:
        return None
    if whole_number(request.value) is not None:
        return None
    named = skills.with_type(book, book.skills[key], request.value)
    if among("skill", held).get(named):
        raise Refusal(f"{character.name} already has {named}.")
    renamed = {named if old == key else old: base for old, base in held.items()}
    return with_training(character, skills=renamed), f"the type of {key}"


def _number(label: str, value: str, least: int, most: int) -> int:
    if (number := number_within(value, least, most)) is None:
        raise Refusal(f"Give {label} as a whole number from {least:,} to {most:,}.")
    return number


def _edited(
    book: Book, character: ParaSpaceCharacter, typed: str, value: str
) -> tuple[ParaSpaceCharacter, str]:
    field = _ALIASES.get(fold(typed), fold(typed))
    if name := skills.SCORES.get(typed):
        score = _number(name, value, int(name != "LCK"), HIGHEST_LEVEL)
        return with_score(character, name, score), name
    if character.creature and (
        creature := _creature_edited(book, character.creature, field, value)
    ):
        return replace(character, creature=creature), typed
    match field:
        case "funds":
            return with_belongings(character, funds=UN.read(value)), field
        case "wounds" | "damage":
            return with_wounds(
                character, damage=_number(field, value, 0, MOST_DAMAGE)
            ), "F&T damage"
        case "hp":
            raise Refusal("F&T comes from PH and FIT. Set those, or wounds for the damage taken.")
        case "size":
            return replace(character, size=find_size(value)), field
        case "fights on" | "fight on":
            yes = among("answer", ("yes", "no")).find(value) == "yes"
            return replace(character, fights_on=yes), "fighting on when Critical"
        case "extra mep" | "mep":
            given = stats_of(book, character).scores["MND"] if field == "mep" else 0
            extra = _number(typed, value, given, given + HIGHEST_LEVEL) - given
            return with_training(character, extra_mep=extra), typed
    held = character.training.skills
    if (
        not character.creature
        and " " in field
        and (found := skills.find_element(book, held, typed))
    ):
        key = skill_key(skills.SPECIALISE, found[0])
        character = with_skill(character, key, held.get(key, 0))
        level = _number(typed, value, 0, HIGHEST_LEVEL)
        return with_element(character, *found, level), f"{found[0]} {found[1].upper()}"
    return _skill_edited(book, character, typed, value)


def _skill_edited(
    book: Book, character: ParaSpaceCharacter, typed: str, value: str
) -> tuple[ParaSpaceCharacter, str]:
    creature, held = character.creature, character.training.skills
    own = among("skill", book.npcs[creature.template].skills).get(typed) if creature else None
    try:
        # Short names are figures, which must not be taken for a scrap of some skill's name.
        if len(fold(typed)) < 4 and not book.skills.get(typed):
            raise Refusal(typed)
        key = own or skills.find_skill(book, held, typed)
    except Refusal:
        if len(fold(typed)) >= 4 and (book.skills.matches(typed) or "(" in typed):
            raise
        known = [name for name in field_names(book, character) if name not in held]
        raise Refusal(
            f"There is no figure called “{typed}”. Set any skill, or one of: {', '.join(known)}."
        ) from None
    if creature:
        totals = {name: total for name, total in creature.skills.items() if name != key}
        if fold(value) not in NONE:
            totals[key] = _number(key, value, -100, 100)
        if len(totals) > MOST_SKILLS:
            raise Refusal(f"A character can have at most {MOST_SKILLS} skills.")
        return replace(character, creature=replace(creature, skills=totals)), key
    row, kind = book.skill_of(key)
    if row.type_from and not kind:
        raise Refusal(f"{row.name} needs a type, as in {row.name} (Sword).")
    if fold(value) not in NONE:
        return with_skill(character, key, _number(key, value, 0, HIGHEST_LEVEL)), key
    gone = kind if row.type_from == "specialisation" else None
    special = {
        name: each for name, each in character.training.specialisations.items() if name != gone
    }
    kept = {name: base for name, base in held.items() if name != key}
    return with_training(character, skills=kept, specialisations=special), key


def _attacks(book: Book, creature: Creature) -> tuple[NpcAttack, ...]:
    return creature.attacks or book.npcs[creature.template].attacks


def _creature_edited(book: Book, creature: Creature, field: str, value: str) -> Creature | None:
    """`hit`, `parry` and `damage` are those of the first attack, unless named: `bite hit`."""
    template, attacks = book.npcs[creature.template], _attacks(book, creature)
    by_name = Names("attack", ((attack.name, attack) for attack in attacks))
    worded = whole_number(value) is None
    if field == "kdv" and worded:
        builds = Names("build", ((build.name, build) for build in template.builds))
        return replace(creature, kdv=builds.find(value).kdv)
    if field == "armour" and worded:
        if fold(value) in NONE:
            return replace(creature, tou=0)
        worn = Names("armour", ((armour.name, armour) for armour in template.armours)).find(value)
        return replace(creature, tou=worn.tou, ac=worn.ac)
    if field == "hp":
        return replace(creature, bracket=round_up(_number(field, value, 1, MOST_POINTS), 6))
    if field == "attack" and worded:
        first = by_name.find(value)
        return replace(creature, attacks=(first, *(a for a in attacks if a is not first)))
    field = {"armour": "tou", "attack": "hit"}.get(field, field)
    if field == "ac":
        creature = replace(creature, complete=value.lower().endswith("c"))
        value = value.rstrip("cC")
    if field in CREATURE_RANGES:
        return replace(creature, **{field: _number(field, value, *CREATURE_RANGES[field])})
    name, _, part = field.rpartition(" ")
    part, attack = _ALIASES.get(part, part), by_name.get(name) if name else attacks[0]
    if attack is None or part not in ("hit", "parry", "damage"):
        return None
    if part == "damage" and worded:
        raise Refusal("Damage is not rolled here. Give the figure for SA 1-5, such as damage 20.")
    limits = (1, MOST_POINTS) if part == "damage" else (-100, 100)
    number = None if part == "parry" and fold(value) in NONE else _number(part, value, *limits)
    new = replace(attack, **{part: number})
    return replace(creature, attacks=tuple(new if old is attack else old for old in attacks))
