"""Reading a character file."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from typing import Annotated, Any, TypeVar, get_args

from msgspec import Meta
from msgspec.structs import replace

from rules.core.files.reader import Reader, read_text
from rules.core.game import Imported
from rules.core.mechanics.fields import without_blanks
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
    MOST_DEFAULTS,
    MOST_LOCATIONS,
    MOST_POINTS,
    MOST_SCORE,
    MOST_USES,
    Power,
    Resisted,
    RollKind,
    WeaponUse,
)
from rules.gurps.character.entries import MOST_LISTED, find_entry
from rules.gurps.character.fields import FIELDS, MOST_OFFSET
from rules.gurps.character.model import (
    MOST_DR_TYPES,
    MOST_HANDED_OVER,
    MOST_QUANTITY,
    MOST_WEAPONS,
    Ability,
    Build,
    CarriedArmour,
    CarriedWeapon,
    GurpsCharacter,
    LastGcsFile,
    Location,
)
from rules.gurps.character.parsing import (
    BALANCES,
    DELIVERIES,
    parse_cost,
    parse_speed,
    split_ability,
    stray_figure,
    usual_delivery,
)
from rules.gurps.character.skills import USUAL_BASIS, at_level, power_basis, read_basis, skill_basis
from rules.gurps.character.stats import stats_of
from rules.gurps.gear.weapon_figures import FIGURES, with_figure
from rules.gurps.gear.weapon_lines import strike_line
from rules.gurps.health.body import main_location, read_rolls
from rules.gurps.health.damage_dice import damage_type, read_damage
from rules.gurps.health.wounds import wound_figures
from rules.gurps.powers.healing_amount import require_healing

T = TypeVar("T")
_PARRY = re.compile(r"([+-]?[0-9]{1,5})? ?([uf]?)")
_DELIVERIES = Names("delivery", DELIVERIES.items())
# For each of a weapon's loads.
_FIRED: Any = Annotated[
    tuple[Annotated[int, Meta(ge=0, le=10**7)], ...], Meta(max_length=MOST_USES)
]


def read_character(book: Book, reader: Reader) -> Imported[GurpsCharacter]:
    """The character in a YAML file, with notes for whoever imports it."""
    build = _read_scores(book, reader.section("attributes"))
    build = replace(
        build,
        traits=_read_traits(book, reader.section("traits")),
        other_traits=_counts(reader.section("other traits"), -MOST_OFFSET, MOST_OFFSET, 0),
        items=_counts(reader.section("items"), 1, MOST_QUANTITY, 1),
        dr_against=_read_against(reader),
        saved=_read_saved(book, reader),
        body=_read_body(reader),
        usual_attacks=not reader.flag("only listed attacks"),
        skills=_read_abilities(book, build, reader.section("skills"), "skills"),
        powers=_read_abilities(book, build, reader.section("powers"), "powers"),
    )
    build = _with_self_control(build, reader.section("self-control"))
    character = FIELDS.read(book, reader, GurpsCharacter(build=build))
    build = character.build
    weapons = [_read_weapon(book, build, entry) for entry in reader.sections("weapons")]
    armour = [_read_armour(book, e) for key in ("armour", "armor") for e in reader.sections(key)]
    for key, entries, most in (("weapons", weapons, MOST_WEAPONS), ("armour", armour, MOST_LISTED)):
        names = [fold(entry.name) for entry in entries if entry.name]
        if len(set(names)) < len(names) or len(names) > most:
            reader.problem(key, f"can have at most {most} entries, each with a name of its own.")
    away = tuple(_read_weapon(book, build, entry) for entry in reader.sections("handed over"))
    build = replace(
        build, weapons=tuple(weapons), armour=tuple(armour), handed_over=away[-MOST_HANDED_OVER:]
    )
    character = replace(character, build=build)
    stats = stats_of(book, build)
    if character.carried_injury >= stats.pr:
        advice = f"must be under PR, {stats.pr}. Count the rest as wounds."
        reader.section("state").problem("carried injury", advice)
    if character.wounds >= stats.wt:
        character = replace(character, wounds=stats.wt, dead=True)
    return Imported(character, _notes(book, character))


def _notes(book: Book, character: GurpsCharacter) -> list[str]:
    build, stats = character.build, stats_of(book, character.build)
    notes = [f"Worth {total_points(book, build, {})} points at the listed costs."]
    notes += beyond_limits(book, build)
    # The sheet shows neither of these, and a GM must see them before approving.
    unseen = [
        *(("With its own figures, as it would be passed on", w, w.own_uses) for w in build.weapons),
        *(("Theirs again if it comes back", w, w.uses) for w in build.handed_over),
    ]
    for heading, weapon, uses in unseen:
        shown = replace(weapon, uses=uses, ready=True, fired=())
        if uses and (uses != weapon.uses or weapon in build.handed_over):
            lines = (strike_line(stats.strike(shown, use)) for use in uses)
            notes.append(f"{heading}: {'; '.join(lines)}.")
    if character.dead:
        notes.append(f"The file has them dead, with {wound_figures(character, stats)}.")
    notes += [
        f"“{stray}” in the damage of {weapon.name} changes nothing. Give it a key of its own."
        for weapon in build.weapons
        for use in weapon.uses
        if (stray := stray_figure(use.damage))
    ]
    lacking = dict.fromkeys(
        use.skill
        for weapon in build.weapons
        for use in weapon.uses
        if use.skill and use.untrained is None and not use.defaults and not stats.knows(use.skill)
    )
    return notes + [f"{name} is not among the skills, so it is used untrained." for name in lacking]


def _optional(reader: Reader, key: str, parse: Callable[[str], T], default: T) -> T:
    return reader.optional(key, lambda value: parse(read_text(value, LONGEST_DAMAGE)), default)


def _name(reader: Reader, key: str, text: str) -> str:
    return reader.attempt(key, clean_name, text) or ""


def _counts(reader: Reader, least: int, most: int, default: int | None = None) -> dict[str, int]:
    return {_name(reader, key, key): reader.number(key, least, most, default) for key in reader}


def _read_against(reader: Reader) -> dict[str, int]:
    against = _counts(reader.section("DR against"), -MOST_OFFSET, MOST_OFFSET)
    if len(against) > MOST_DR_TYPES:
        reader.problem("DR against", f"can have at most {MOST_DR_TYPES} entries.")
    return {damage_type(kind): extra for kind, extra in against.items()}


def _with_self_control(build: Build, reader: Reader) -> Build:
    """A disadvantage that only this section names joins the other traits."""
    spelt = {fold(name): name for name in build.other_traits}
    numbers = {spelt.get(fold(name), name): n for name, n in _counts(reader, 1, 18).items()}
    traits = build.other_traits | {name: 0 for name in numbers if name not in build.other_traits}
    return replace(build, self_control=numbers, other_traits=traits)


def _read_body(reader: Reader) -> tuple[Location, ...]:
    body = []
    for place in reader.sections("body"):
        name = place.text("name")
        name = name and _name(place, "name", name)
        body.append(
            Location(
                name=name,
                kind=fold(place.text("kind", "")) or fold(name),
                rolls=_optional(place, "roll", read_rolls, None),
                penalty=place.number("to hit", -MOST_SCORE, MOST_SCORE, 0),
                dr=place.number("DR", 0, MOST_SCORE) if "DR" in place else None,
                against=_read_against(place),
                extra_dr=place.number("extra DR", 0, MOST_SCORE, 0),
            )
        )
    if len(body) > MOST_LOCATIONS or len({fold(place.name) for place in body}) < len(body):
        reader.problem("body", f"can have {MOST_LOCATIONS} locations, each with its own name.")
    elif body and (main := main_location(tuple(body))).dr is not None:
        reader.problem("body", f"{main.name} is the main location: give its DR at the top level.")
    return tuple(body)


def _read_scores(book: Book, reader: Reader) -> Build:
    build = Build()
    for score in SCORES:
        keys = [score.name, *(a for a, name in SCORE_ALIASES.items() if name == score.name)]
        key = next((key for key in keys if reader.raw(key) is not None), None)
        if key is not None:
            build = score.at(book, build, _read_score(reader, key, score))
    return build


def _read_score(reader: Reader, key: str, score: ScorePurchase) -> float:
    if score.field == "speed":
        return _optional(reader, key, parse_speed, 0.0)
    if score.field == "quintessence":
        return reader.number(key, 7, 20)
    if score.free or not score.least:
        return reader.number(key, 0, MOST_SCORE)
    return reader.number(key, -MOST_OFFSET, MOST_OFFSET)


def _read_traits(book: Book, reader: Reader) -> dict[str, int]:
    traits = {}
    for key in reader:
        row = book.traits[key] if key in book.traits else book.traits.get(key)
        if row is None:
            reader.problem(
                key, "has no rules here. Check its spelling, or list it in other traits."
            )
        elif str(reader.raw(key)).isalpha() and reader.raw(key) is not None:
            traits[row.name] = int(reader.flag(key))
        else:
            traits[row.name] = reader.number(key, 0, row.most, 1)
    return without_blanks(traits)


def _read_saved(book: Book, reader: Reader) -> LastGcsFile | None:
    if "last GCS file" not in reader:
        return None
    saved = reader.section("last GCS file")
    traits = _counts(saved.section("traits"), 0, MOST_SCORE)
    dr = saved.number("dr", -MOST_OFFSET, MOST_OFFSET, 0)
    # A weapon may share its name with a full stack of items.
    gear = _counts(saved.section("gear"), 1, MOST_QUANTITY + 1) if "gear" in saved else None
    armour = tuple(_read_armour(book, entry) for entry in saved.sections("armour"))
    return LastGcsFile(traits, tuple(saved.texts("powers")), dr, gear, armour)


def _read_abilities(
    book: Book, build: Build, reader: Reader, list_name: AbilityList
) -> tuple[Ability, ...]:
    entries: list[Ability] = []
    rows = getattr(book, list_name)
    for key in reader:
        row = key in rows
        entry = Ability(name=rows[key].name if row else _name(reader, key, key))
        raw, points = reader.raw(key), None
        if isinstance(raw, Mapping):
            more = reader.section(key)
            level, basis = (
                more.number("level", -MOST_OFFSET, MOST_OFFSET),
                _optional(more, "type", read_basis, ""),
            )
            points = more.number("points", 0, MOST_POINTS) if "points" in more else None
            if list_name == "powers" and (
                "cost" in more or "damage" in more or "heals" in more or not row
            ):
                entry = replace(entry, own_power=_read_power(more, entry.name))
        else:
            level, basis = reader.attempt(key, _level_and_basis, str(raw or "")) or (0, "")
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


def _read_power(reader: Reader, name: str) -> Power:
    varies = fold(str(reader.raw("cost") or "varies")) == "varies"
    resisted: Any = among("choice", get_args(Resisted)).find
    applies: Any = among("kind of roll", get_args(RollKind)).find
    cost, most_cost = (None, 0) if varies else _optional(reader, "cost", parse_cost, (0, 0))
    return Power(
        name=name,
        cost=cost,
        most_cost=most_cost,
        heals=_optional(reader, "heals", require_healing, ""),
        resisted=_optional(reader, "resisted", resisted, "foes"),
        damage=_optional(reader, "damage", _damage, ""),
        modifier=reader.number("modifier", -MOST_SCORE, MOST_SCORE, 0),
        applies=_optional(reader, "applies", applies, "all rolls"),
        seconds=reader.number("seconds", 1, 10**9, 60),
    )


def _damage(text: str) -> str:
    if not read_damage(text):
        raise Refusal("should be like 2d+1 cut or sw+1 cr. For anything else use “damage by hand”.")
    return text


def _read_weapon(book: Book, build: Build, reader: Reader) -> CarriedWeapon:
    name = reader.text("name")
    name = name and _name(reader, "name", name)
    entries = reader.sections("uses", "damage")
    if "damage" in reader or "damage by hand" in reader:
        entries.insert(0, reader)
    uses = tuple(_read_use(book, build, entry) for entry in entries)
    if len(uses) > MOST_USES or len({fold(use.mode) for use in uses}) < len(uses):
        reader.problem("uses", f"can have at most {MOST_USES} entries, each with its own mode.")
    own = tuple(_read_use(book, build, entry) for entry in reader.sections("own figures", "damage"))
    if own and [use.mode for use in own] != [use.mode for use in uses]:
        reader.problem("own figures", "needs one entry for each use, with the same mode.")
    if name and not uses:
        if name in book.weapons:
            name = book.weapons[name].name
        else:
            reader.problem("", f"{name} is not in the rulebook, so give its skill and damage.")
    natural, supernatural = reader.flag("natural"), reader.flag("supernatural")
    return CarriedWeapon(
        name=name,
        uses=uses,
        shield=reader.number("shield", 0, MOST_SCORE, 0),
        ready=reader.flag("ready", True) or natural,
        natural=natural,
        supernatural=supernatural,
        fired=reader.typed("shots fired", _FIRED, ()),
        own_uses=own,
    )


def _read_use(book: Book, build: Build, reader: Reader) -> WeaponUse:
    skill = reader.text("skill", "")
    known = find_entry(build.skills, skill)
    by_hand = reader.text("damage by hand", "", LONGEST_DAMAGE)
    damage = _optional(reader, "damage", _damage, "" if by_hand == "?" else by_hand)
    use = WeaponUse(
        mode=reader.text("mode", ""),
        skill=known.name if known else skill,
        untrained=reader.number("untrained", -MOST_OFFSET, MOST_OFFSET)
        if "untrained" in reader
        else None,
        bonus=reader.number("bonus", -MOST_OFFSET, MOST_OFFSET, 0),
        damage=damage,
        defaults=_read_defaults(reader),
        needs_level=reader.flag("needs level") and "level" not in reader,
        block=reader.number("block", -MOST_OFFSET, MOST_OFFSET) if "block" in reader else None,
    )
    for figure in FIGURES:
        use = _optional(reader, figure, partial(with_figure, use, figure), use)
    delivery = _optional(reader, "delivery", _DELIVERIES.find, usual_delivery(damage, use))
    use = replace(use, delivery=delivery)
    if "level" in reader:
        wanted = reader.number("level", 0, MOST_SCORE)
        use = stats_of(book, build).use_at(use, wanted)
    parry = reader.text("parry", "0" if use.delivery == "melee" else "no").lower().replace("−", "-")
    if match := _PARRY.fullmatch(parry):
        return replace(use, parry=int(match[1] or 0), balance=BALANCES[match[2]])
    if parry not in ("no", "false", "none"):
        reader.problem("parry", "should be a modifier such as 0, -1, 0U or 0F, or else no.")
    return use


def _read_defaults(reader: Reader) -> dict[str, int]:
    defaults = _counts(reader.section("defaults"), -MOST_SCORE, MOST_SCORE, 0)
    if len(defaults) > MOST_DEFAULTS:
        reader.problem("defaults", f"can have at most {MOST_DEFAULTS} entries.")
    return defaults


def _read_armour(book: Book, reader: Reader) -> CarriedArmour:
    name = reader.text("name")
    name = name and _name(reader, "name", name)
    dr = reader.number("DR", 0, MOST_SCORE) if "DR" in reader else None
    if name and dr is None:
        if name in book.armour:
            name = book.armour[name].name
        else:
            reader.problem("", f"{name} is not in the rulebook, so give its DR.")
    worn = CarriedArmour(name=name, dr=dr, on=reader.flag("worn", True))
    if dr is None:
        return worn
    return replace(
        worn,
        against=_read_against(reader),
        covers=tuple(reader.texts("covers")),
        dr_at=_counts(reader.section("DR at"), 0, MOST_SCORE),
    )
