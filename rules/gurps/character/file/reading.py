"""Reading a character file."""

import re
from collections.abc import Callable, Mapping
from typing import Annotated, Any, TypeVar, get_args

from msgspec import Meta
from msgspec.structs import replace

from rules.core.files.fields import Fields
from rules.core.game import Imported
from rules.core.text.names import Names, among, clean_name, fold
from rules.errors import Refusal
from rules.gurps.advancement.costs import (
    SCORE_ALIASES,
    SCORES,
    AbilityList,
    ScorePurchase,
    beyond_limits,
    total_points,
)
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import (
    LONGEST_DAMAGE,
    MOST_POINTS,
    MOST_SCORE,
    MOST_USES,
    Power,
    Resisted,
    RollKind,
    WeaponUse,
)
from rules.gurps.character.entries import MOST_LISTED, find_entry
from rules.gurps.character.file.writing import MOST_OFFSET, STATE_COUNTS, STATE_FLAGS, without_empty
from rules.gurps.character.model import (
    MOST_DR_TYPES,
    MOST_ENCUMBRANCE,
    MOST_QUANTITY,
    MOST_WEAPONS,
    Ability,
    Build,
    CarriedArmour,
    CarriedWeapon,
    GurpsCharacter,
    LastGcsFile,
)
from rules.gurps.character.parsing import (
    BALANCES,
    DELIVERIES,
    parse_speed,
    split_ability,
    usual_delivery,
)
from rules.gurps.character.skills import USUAL_BASIS, at_level, power_basis, read_basis, skill_basis
from rules.gurps.character.stats import BONUSES, stats_of
from rules.gurps.health.damage_dice import damage_type, read_damage, require_dice
from rules.gurps.health.wounds import wound_figures

T = TypeVar("T")
_PARRY = re.compile(r"([+-]?[0-9]{1,5})? ?([uf]?)")
_DELIVERIES = Names("delivery", DELIVERIES.items())
_Pinned: Any = Annotated[
    dict[str, Annotated[int, Meta(ge=0, le=MOST_OFFSET)]], Meta(max_length=600)
]


def read_character(book: Book, fields: Fields) -> Imported[GurpsCharacter]:
    """The character in a YAML file, with notes for whoever imports it."""
    build = _read_scores(book, fields.section("attributes"))
    against = _counts(fields.section("DR against"), -MOST_OFFSET, MOST_OFFSET)
    if len(against) > MOST_DR_TYPES:
        fields.problem("DR against", f"can have at most {MOST_DR_TYPES} entries.")
    bonuses = fields.section("bonuses")
    build = replace(
        build,
        traits=_read_traits(book, fields.section("traits")),
        other_traits=_counts(fields.section("other traits"), -MOST_OFFSET, MOST_OFFSET, 0),
        items=_counts(fields.section("items"), 1, MOST_QUANTITY, 1),
        dr=fields.number("DR", -MOST_OFFSET, MOST_OFFSET, 0),
        dr_against={damage_type(kind): extra for kind, extra in against.items()},
        bonuses=without_empty(
            {name: bonuses.number(name, -MOST_OFFSET, MOST_OFFSET, 0) for name in BONUSES}
        ),
        thrust=_optional(fields, "thrust", require_dice, ""),
        swing=_optional(fields, "swing", require_dice, ""),
        encumbrance=fields.number("encumbrance", 0, MOST_ENCUMBRANCE, 0),
        pinned=fields.typed("pinned", _Pinned, {}),
        saved=_read_saved(fields),
        skills=_read_abilities(book, build, fields.section("skills"), "skills"),
        powers=_read_abilities(book, build, fields.section("powers"), "powers"),
    )
    weapons = [_read_weapon(book, build, entry) for entry in fields.sections("weapons")]
    armour = [_read_armour(book, e) for key in ("armour", "armor") for e in fields.sections(key)]
    for key, entries, most in (("weapons", weapons, MOST_WEAPONS), ("armour", armour, MOST_LISTED)):
        names = [fold(entry.name) for entry in entries if entry.name]
        if len(set(names)) < len(names) or len(names) > most:
            fields.problem(key, f"can have at most {most} entries, each with a name of its own.")
    build = replace(build, weapons=tuple(weapons), armour=tuple(armour))
    state = fields.section("state")
    character = replace(
        GurpsCharacter(build=build),
        **{field: state.number(key, 0, most, 0) for key, (field, most) in STATE_COUNTS.items()},
        **{field: state.flag(key) for key, field in STATE_FLAGS.items()},
    )
    stats = stats_of(book, build)
    if character.carried_injury >= stats.pr:
        state.problem("carried injury", f"must be under PR, {stats.pr}. Count the rest as wounds.")
    if character.wounds >= stats.wt:
        character = replace(character, wounds=stats.wt, dead=True)
    return Imported(character, _notes(book, character))


def _notes(book: Book, character: GurpsCharacter) -> list[str]:
    build, stats = character.build, stats_of(book, character.build)
    notes = [f"Worth {total_points(book, build, {})} points at the listed costs."]
    notes += beyond_limits(book, build)
    if character.dead:
        notes.append(f"The file has them dead, with {wound_figures(character, stats)}.")
    lacking = dict.fromkeys(
        use.skill
        for weapon in build.weapons
        for use in weapon.uses
        if use.skill and use.untrained is None and not stats.knows(use.skill)
    )
    return notes + [f"{name} is not among the skills, so it is used untrained." for name in lacking]


def _optional(fields: Fields, key: str, parse: Callable[[str], T], default: T) -> T:
    text = fields.text(key, "", LONGEST_DAMAGE)
    value = fields.attempt(key, parse, text) if text else None
    return default if value is None else value


def _name(fields: Fields, key: str, text: str) -> str:
    return fields.attempt(key, clean_name, text) or ""


def _counts(fields: Fields, least: int, most: int, default: int | None = None) -> dict[str, int]:
    return {_name(fields, key, key): fields.number(key, least, most, default) for key in fields}


def _read_scores(book: Book, fields: Fields) -> Build:
    build = Build()
    for score in SCORES:
        keys = [score.name, *(a for a, name in SCORE_ALIASES.items() if name == score.name)]
        key = next((key for key in keys if fields.raw(key) is not None), None)
        if key is not None:
            build = score.at(book, build, _read_score(fields, key, score))
    return build


def _read_score(fields: Fields, key: str, score: ScorePurchase) -> float:
    if score.field == "speed":
        return _optional(fields, key, parse_speed, 0.0)
    if score.field == "quintessence":
        return fields.number(key, 7, 20)
    if score.free or not score.least:
        return fields.number(key, 0, MOST_SCORE)
    return fields.number(key, -MOST_OFFSET, MOST_OFFSET)


def _read_traits(book: Book, fields: Fields) -> dict[str, int]:
    traits = {}
    for key in fields:
        row = book.traits[key] if key in book.traits else book.traits.get(key)
        if row is None:
            fields.problem(
                key, "has no rules here. Check its spelling, or list it in other traits."
            )
        elif str(fields.raw(key)).isalpha() and fields.raw(key) is not None:
            traits[row.name] = int(fields.flag(key))
        else:
            traits[row.name] = fields.number(key, 0, row.most, 1)
    return without_empty(traits)


def _read_saved(fields: Fields) -> LastGcsFile | None:
    if "last GCS file" not in fields:
        return None
    saved = fields.section("last GCS file")
    traits = _counts(saved.section("traits"), 0, MOST_SCORE)
    dr = saved.number("dr", -MOST_OFFSET, MOST_OFFSET, 0)
    # A weapon may share its name with a full stack of items.
    gear = _counts(saved.section("gear"), 1, MOST_QUANTITY + 1) if "gear" in saved else None
    return LastGcsFile(traits, tuple(saved.texts("powers")), dr, gear)


def _read_abilities(
    book: Book, build: Build, fields: Fields, list_name: AbilityList
) -> tuple[Ability, ...]:
    entries: list[Ability] = []
    rows = getattr(book, list_name)
    for key in fields:
        row = key in rows
        entry = Ability(name=rows[key].name if row else _name(fields, key, key))
        raw, points = fields.raw(key), None
        if isinstance(raw, Mapping):
            more = fields.section(key)
            level, basis = (
                more.number("level", -MOST_OFFSET, MOST_OFFSET),
                _optional(more, "type", read_basis, ""),
            )
            points = more.number("points", 0, MOST_POINTS) if "points" in more else None
            if list_name == "powers" and ("cost" in more or "damage" in more or not row):
                entry = replace(entry, own_power=_read_power(more, entry.name))
        else:
            level, basis = fields.attempt(key, _level_and_basis, str(raw or "")) or (0, "")
            if list_name == "powers" and not row:
                entry = replace(entry, own_power=Power(name=entry.name))
        if list_name == "skills" and not (basis or book.skill_row(entry.name)):
            basis = USUAL_BASIS
        entry = replace(entry, basis=basis)
        basis = (skill_basis if list_name == "skills" else power_basis)(book, entry)
        entries.append(at_level(stats_of(book, build).scores, basis, entry, level, points))
    return tuple(entries)


def _level_and_basis(text: str) -> tuple[int, str]:
    rest, level, basis = split_ability(text)
    if rest or level is None:
        raise Refusal("should be a level, with its type if you like: 14 DX/A.")
    return level, basis


def _read_power(fields: Fields, name: str) -> Power:
    varies = fold(str(fields.raw("cost") or "varies")) == "varies"
    resisted: Any = among("choice", get_args(Resisted)).find
    applies: Any = among("kind of roll", get_args(RollKind)).find
    return Power(
        name=name,
        cost=None if varies else fields.number("cost", 0, MOST_SCORE),
        resisted=_optional(fields, "resisted", resisted, "foes"),
        damage=_optional(fields, "damage", _damage, ""),
        modifier=fields.number("modifier", -MOST_SCORE, MOST_SCORE, 0),
        applies=_optional(fields, "applies", applies, "all rolls"),
        seconds=fields.number("seconds", 1, 10**9, 60),
    )


def _damage(text: str) -> str:
    if not read_damage(text):
        raise Refusal("should be like 2d+1 cut or sw+1 cr. For anything else use “damage by hand”.")
    return text


def _read_weapon(book: Book, build: Build, fields: Fields) -> CarriedWeapon:
    name = fields.text("name")
    name = name and _name(fields, "name", name)
    entries = fields.sections("uses", "damage")
    if "damage" in fields or "damage by hand" in fields:
        entries.insert(0, fields)
    uses = tuple(_read_use(book, build, entry) for entry in entries)
    if len(uses) > MOST_USES or len({fold(use.mode) for use in uses}) < len(uses):
        fields.problem("uses", f"can have at most {MOST_USES} entries, each with its own mode.")
    if name and not uses:
        if name in book.weapons:
            name = book.weapons[name].name
        else:
            fields.problem("", f"{name} is not in the rulebook, so give its skill and damage.")
    natural, supernatural = fields.flag("natural"), fields.flag("supernatural")
    return CarriedWeapon(
        name=name,
        uses=uses,
        shield=fields.number("shield", 0, MOST_SCORE, 0),
        ready=fields.flag("ready", True) or natural,
        natural=natural,
        supernatural=supernatural,
    )


def _read_use(book: Book, build: Build, fields: Fields) -> WeaponUse:
    skill = fields.text("skill", "")
    known = find_entry(build.skills, skill)
    by_hand = fields.text("damage by hand", "", LONGEST_DAMAGE)
    damage = _optional(fields, "damage", _damage, "" if by_hand == "?" else by_hand)
    use = WeaponUse(
        mode=fields.text("mode", ""),
        skill=known.name if known else skill,
        untrained=fields.number("untrained", -MOST_OFFSET, MOST_OFFSET)
        if "untrained" in fields
        else None,
        bonus=fields.number("bonus", -MOST_OFFSET, MOST_OFFSET, 0),
        damage=damage,
        delivery=_optional(fields, "delivery", _DELIVERIES.find, usual_delivery(damage)),
        block=fields.number("block", -MOST_OFFSET, MOST_OFFSET) if "block" in fields else None,
    )
    if "level" in fields:
        wanted = fields.number("level", 0, MOST_SCORE)
        use = replace(use, bonus=use.bonus + wanted - stats_of(book, build).use_level(use))
    parry = fields.text("parry", "0" if use.delivery == "melee" else "no").lower().replace("−", "-")
    if match := _PARRY.fullmatch(parry):
        return replace(use, parry=int(match[1] or 0), balance=BALANCES[match[2]])
    if parry not in ("no", "false", "none"):
        fields.problem("parry", "should be a modifier such as 0, -1, 0U or 0F, or else no.")
    return use


def _read_armour(book: Book, fields: Fields) -> CarriedArmour:
    name = fields.text("name")
    name = name and _name(fields, "name", name)
    dr = fields.number("DR", 0, MOST_SCORE) if "DR" in fields else None
    if name and dr is None:
        if name in book.armour:
            name = book.armour[name].name
        else:
            fields.problem("", f"{name} is not in the rulebook, so give its DR.")
    return CarriedArmour(name=name, dr=dr, on=fields.flag("worn", True))
