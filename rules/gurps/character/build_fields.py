"""How `/character set` changes each score, trait, skill, power and piece of gear."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.requests import whole_number
from rules.core.text.names import Names, among, clean_name, fold
from rules.core.text.values import require_yes_or_no
from rules.errors import Refusal
from rules.gurps.advancement.costs import ScorePurchase
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import LONGEST_DAMAGE, MOST_SCORE, MOST_SIZE, Trait, WeaponUse
from rules.gurps.character.entries import (
    find_entry,
    require_room,
    with_count,
    with_entry,
    without_entry,
)
from rules.gurps.character.model import (
    LOADS,
    MOST_DR_TYPES,
    MOST_WEAPONS,
    UNNAMED_WEAPON,
    Build,
    CarriedWeapon,
)
from rules.gurps.character.parsing import (
    DELIVERIES,
    parse_armour,
    parse_encumbrance,
    parse_number,
    parse_power,
    parse_skill,
    parse_speed,
    parse_weapon,
    split_ability,
    split_self_control,
    usual_delivery,
)
from rules.gurps.character.sheet import armour_line, power_line
from rules.gurps.character.skills import skill_basis
from rules.gurps.character.stats import Stats, changed_dr, stats_of
from rules.gurps.gear.handing_over import own_uses, stands_for_st, with_own_uses
from rules.gurps.gear.weapon_lines import strike_line
from rules.gurps.health.damage_dice import damage_type, require_damage, require_dice, require_type

# Each gives the changed build, and the change in words.
BuildSetter = Callable[[Book, Build, str], tuple[Build, str]]
ATTACK = "Attack"
# What an NPC strikes with who has been given a level, but no damage or weapon.
STAND_IN = WeaponUse(damage="sw cr", parry=0)
_REMOVED = ("none", "-", "remove")


def names_a_power(book: Book, build: Build, name: str) -> bool:
    """Whether it is one of their powers, or else the rulebook's name for a power and no skill."""
    is_skill = find_entry(build.skills, name) or book.skill_row(name)
    return bool(find_entry(build.powers, name) or (name in book.powers and not is_skill))


def set_named(name: str, book: Book, build: Build, value: str) -> tuple[Build, str]:
    """A trait, skill or power whose own name was typed as the field."""
    if name in book.traits and not find_entry(build.skills, name):
        return _set_trait_level(build, book.traits[name], value)
    setter = set_power if names_a_power(book, build, name) else set_skill
    return setter(book, build, f"{name} {value}")


def set_bonus(stat: str, book: Book, build: Build, value: str) -> tuple[Build, str]:
    bonus = parse_number(value, "A bonus", -MOST_SCORE)
    build = replace(build, bonuses=with_count(build.bonuses, stat, bonus))
    return build, f"{stat} {getattr(stats_of(book, build), stat.lower())}"


def set_basic_damage(name: str, book: Book, build: Build, value: str) -> tuple[Build, str]:
    """Thrust or Swing, in place of what ST gives."""
    dice = "" if value.lower() in _REMOVED else require_dice(value)
    build = replace(build, **{name.lower(): dice})
    return build, f"{name} {getattr(stats_of(book, build), name.lower()).roll}"


def set_score(score: ScorePurchase, book: Book, build: Build, value: str) -> tuple[Build, str]:
    level = parse_speed(value) if score.field == "speed" else parse_number(value, score.name)
    score.require_allowed(book, build, level)
    return score.at(book, build, level), f"{score.name} {level:g}"


def set_derived(field: str, book: Book, build: Build, value: str) -> tuple[Build, str]:
    """Set a derived figure, such as Dodge, by storing the bonus that makes it come out as typed."""
    wanted = parse_number(value, field, 0 if field == "PD" else 1)
    if getattr(stats_of(book, build), field.lower()) is None:
        use = replace(WeaponUse(damage="thr cr"), **{field.lower(): 0})
        guard = CarriedWeapon(name="Shield" if field == "Block" else "Guard", uses=(use,))
        build = replace(build, weapons=with_entry(build.weapons, guard, MOST_WEAPONS))
    # Figures have minimums, so measure with a bonus large enough to be clear of them.
    lift = 10 * MOST_SCORE
    lifted = stats_of(book, replace(build, bonuses={**build.bonuses, field: lift}))
    bonus = wanted - (getattr(lifted, field.lower()) - lift)
    return replace(build, bonuses=with_count(build.bonuses, field, bonus)), f"{field} {wanted}"


def set_dr(book: Book, build: Build, value: str) -> tuple[Build, str]:
    """Set DR in general (`4`), or against one damage type (`cr 2`)."""
    words = value.split()
    kind = damage_type(" ".join(word for word in words if whole_number(word) is None))
    wanted = parse_number(",".join(w for w in words if whole_number(w) is not None), "DR")
    dr, against = stats_of(book, build).protection
    if not kind:
        # It can take several steps where armour has left a GCS sheet whose DR did not count it.
        while dr != wanted:
            build = replace(build, dr=build.dr + wanted - dr)
            dr = stats_of(book, build).protection[0]
        return build, f"DR {wanted}"
    if kind not in against:
        require_type(kind)
    require_room(len(build.dr_against) - (kind in build.dr_against), MOST_DR_TYPES)
    extra = build.dr_against.get(kind, 0) + wanted - dr - against.get(kind, 0)
    build = replace(build, dr_against=with_count(build.dr_against, clean_name(kind), extra))
    return build, f"DR {wanted} against {kind}"


def set_encumbrance(book: Book, build: Build, value: str) -> tuple[Build, str]:
    level = parse_encumbrance(value)
    build = replace(build, encumbrance=level)
    return build, f"encumbrance {LOADS[level]}, Dodge {stats_of(book, build).dodge}"


def _change_main_use(
    book: Book, build: Build, change: Callable[[WeaponUse], WeaponUse]
) -> tuple[Build, str]:
    """Change the character's main attack. Somebody with only their fists is given a weapon."""
    stats = stats_of(book, build)
    main = stats.main_strike
    if main and main.use.block is None and find_entry(build.weapons, main.weapon.name):
        weapon, old = main.weapon, main.use
    else:
        old = STAND_IN
        weapon = CarriedWeapon(name=UNNAMED_WEAPON, uses=(old,))
    new = change(old)
    shift = stats.use_level(new) - stats.use_level(old)
    uses = [
        new if use is old else stats.use_at(use, stats.use_level(use) + shift)
        for use in weapon.uses
    ]
    own = list(own_uses(book, weapon))
    at = weapon.uses.index(old)
    # New damage is the weapon's, but a level is its owner's, and so are dice in place of their ST.
    if (new.damage, new.delivery) != (old.damage, old.delivery):
        for_st = old is not STAND_IN and stands_for_st(own[at].damage, new.damage)
        own[at] = replace(change(own[at]), damage=(own[at] if for_st else new).damage)
    weapon = with_own_uses(book, replace(weapon, uses=tuple(uses)), tuple(own))
    build = replace(build, weapons=with_entry(build.weapons, weapon, MOST_WEAPONS))
    return build, strike_line(stats_of(book, build).strike(weapon, new))


def set_attack(book: Book, build: Build, value: str) -> tuple[Build, str]:
    level, stats = parse_number(value, "An attack's level"), stats_of(book, build)
    return _change_main_use(book, build, lambda use: _at_level(stats, use, level))


def set_damage(book: Book, build: Build, value: str) -> tuple[Build, str]:
    """Set the main attack's damage (`2d+1 cut`), and its delivery if given (`3d pi bullet`)."""
    start, _, last = value.rpartition(" ")
    delivery = DELIVERIES.get(last.lower()) if start else None
    damage = str(require_damage(start if delivery else value))[:LONGEST_DAMAGE]
    main = stats_of(book, build).main_strike
    improvised = (
        not (main and find_entry(build.weapons, main.weapon.name)) or main.label == UNNAMED_WEAPON
    )
    if not delivery and improvised and usual_delivery(damage) != "melee":
        delivery = usual_delivery(damage)

    def change(use: WeaponUse) -> WeaponUse:
        use = replace(use, damage=damage, delivery=delivery or use.delivery)
        return use if use.delivery == "melee" else replace(use, parry=None)

    return _change_main_use(book, build, change)


def _name_to_remove(value: str) -> str:
    """The name in text such as `Stealth none`, or an empty string if it asks for no removal."""
    name, _, last = value.rpartition(" ")
    return name.strip(" ,") if last.lower() in _REMOVED else ""


def _without(build: Build, list_name: str, name: str) -> tuple[Build, str]:
    entries = getattr(build, list_name)
    name = Names("entry", ((entry.name, entry.name) for entry in entries)).find(name)
    return replace(build, **{list_name: without_entry(entries, name)}), f"no {name}"


def set_skill(book: Book, build: Build, value: str) -> tuple[Build, str]:
    if name := _name_to_remove(value):
        return _without(build, "skills", name)
    _, level, basis = split_ability(value)
    if level is None and not basis:
        raise Refusal("Give the skill's level, such as Climbing 13 DX/A, or Climbing none.")
    skill = parse_skill(book, build, value)
    build = replace(build, skills=with_entry(build.skills, skill))
    level = stats_of(book, build).skills[skill.name]
    return build, f"{skill.name} {level} ({skill_basis(book, skill)})"


def set_power(book: Book, build: Build, value: str) -> tuple[Build, str]:
    if name := _name_to_remove(value):
        return _without(build, "powers", name)
    power = parse_power(book, build, value)
    build = replace(build, powers=with_entry(build.powers, power))
    return build, power_line(book, stats_of(book, build), power)


def _with_level(book: Book, build: Build, value: str) -> CarriedWeapon | None:
    """A weapon that they have, at the level in text such as `Bite, 12` or `Axe (Thrown), 9`."""
    name, _, typed = value.rpartition(",")
    stats = stats_of(book, build)
    if whole_number(typed) is None or not (strikes := stats.strikes_by_name.get(name)):
        return None
    level, weapon = parse_number(typed, "A level"), strikes[0].weapon
    uses = [
        _at_level(stats, use, level) if any(use is strike.use for strike in strikes) else use
        for use in weapon.uses
    ]
    return replace(weapon, uses=tuple(uses))


def _at_level(stats: Stats, use: WeaponUse, level: int) -> WeaponUse:
    return replace(stats.use_at(use, level), needs_level=False)


def typed_weapon(book: Book, build: Build, value: str) -> CarriedWeapon | None:
    """The weapon that the text adds or changes, or None if it removes one."""
    if _name_to_remove(value):
        return None
    return _with_level(book, build, value) or parse_weapon(book, build, value)


def weapon_words(book: Book, build: Build, name: str) -> str:
    return "; ".join(strike_line(s) for s in stats_of(book, build).strikes if s.weapon.name == name)


def set_weapon(book: Book, build: Build, value: str) -> tuple[Build, str]:
    if not (weapon := typed_weapon(book, build, value)):
        return _without(build, "weapons", _name_to_remove(value))
    if old := find_entry(build.weapons, weapon.name):
        weapon = replace(weapon, ready=old.ready)
    build = replace(build, weapons=with_entry(build.weapons, weapon, MOST_WEAPONS))
    return build, weapon_words(book, build, weapon.name)


def set_armour(book: Book, build: Build, value: str) -> tuple[Build, str]:
    if name := _name_to_remove(value):
        return _without(build, "armour", name)
    worn = parse_armour(book, value)
    if old := find_entry(build.armour, worn.name):
        worn = replace(worn, on=old.on)
    new = replace(build, armour=with_entry(build.armour, worn))
    dr = changed_dr(stats_of(book, build), stats_of(book, new))
    return new, f"{armour_line(book, worn)}; DR {dr} in all"


def _set_trait_level(build: Build, row: Trait, value: str) -> tuple[Build, str]:
    if whole_number(value) is None:
        value = "0" if value.lower() in _REMOVED else str(int(require_yes_or_no(value)))
    level = parse_number(value, row.name, 0, row.most)
    words = f"{row.name} {level}" if row.most > 1 else row.name
    build = replace(build, traits=with_count(build.traits, row.name, level))
    return build, words if level else f"no {row.name}"


def set_trait(book: Book, build: Build, value: str) -> tuple[Build, str]:
    """Set a rulebook trait to a level, or any other trait to a cost in points: `Greedy -15`."""
    name, _, last = value.rpartition(" ")
    if not name or not (whole_number(last) is not None or last.lower() in _REMOVED):
        name, last = value, ""
    if row := book.traits.get(name):
        return _set_trait_level(build, row, last or "1")
    number = 0
    if (whole_number(last) or 0) <= 0 and fold(name) not in map(fold, build.other_traits):
        name, number = split_self_control(name)
    name = next((old for old in build.other_traits if fold(old) == fold(name)), clean_name(name))
    if last.lower() in _REMOVED:
        name = among("trait", build.other_traits).find(name)
    others = {old: cost for old, cost in build.other_traits.items() if old != name}
    if last.lower() in _REMOVED:
        controls = with_count(build.self_control, name, 0)
        return replace(build, other_traits=others, self_control=controls), f"no {name}"
    if whole_number(name) is not None:
        raise Refusal("Give the trait's name too, such as Greedy -15.")
    require_room(len(others))
    others[name] = parse_number(last or "0", "A trait's cost", -MOST_SCORE)
    build = replace(build, other_traits=others)
    if number:
        return set_self_control(book, build, f"{name} {number}")
    return build, f"{name}, which the GM plays by ear"


def set_self_control(book: Book, build: Build, value: str) -> tuple[Build, str]:
    """A disadvantage's self-control number, as in `Greed 12`. One that they lack is added."""
    name, _, last = value.rpartition(" ")
    if not fold(name):
        raise Refusal("Give the disadvantage and its number, such as Greed 12, or Greed none.")
    number = 0 if last.lower() in _REMOVED else parse_number(last, "A self-control number", 1, 18)
    name = clean_name(name.strip(" ,"))
    name = next((old for old in build.other_traits if fold(old) == fold(name)), name)
    if number and name not in build.other_traits:
        require_room(len(build.other_traits))
        build = replace(build, other_traits={**build.other_traits, name: 0})
    build = replace(build, self_control=with_count(build.self_control, name, number))
    return build, f"{name}, self-control {number or 'none'}"


def set_size(book: Book, build: Build, value: str) -> tuple[Build, str]:
    size = parse_number(value, "Size Modifier", -MOST_SIZE, MOST_SIZE)
    return replace(build, size=size), f"Size Modifier {size:+}"
