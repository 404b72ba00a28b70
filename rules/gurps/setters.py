"""Setting one figure or entry of a build from typed text."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.requests import whole_number
from rules.core.text.names import Names, clean_name, fold
from rules.errors import Refusal
from rules.gurps import typed
from rules.gurps.actions import switch
from rules.gurps.book import Book
from rules.gurps.damage import damage_type, require_dice, require_harm
from rules.gurps.figures import BONUSES, figures
from rules.gurps.hero import (
    LOADS,
    MOST_DR_TYPES,
    MOST_WEAPONS,
    UNNAMED_WEAPON,
    Build,
    Carried,
    named,
    require_room,
    with_count,
    with_entry,
    without_entry,
)
from rules.gurps.points import SCORE_NAMED, Score
from rules.gurps.rows import LONGEST_DAMAGE, MOST_SCORE, Trait, Use
from rules.gurps.sheet import armour_line, power_line, strike_line
from rules.gurps.skills import skill_basis

ATTACK = "Attack"
_REMOVED = ("none", "-", "remove")


def set_build(book: Book, build: Build, field: str, value: str) -> tuple[Build, str]:
    """The changed build, and the change in words."""
    if field in SCORE_NAMED:
        return _score(book, build, SCORE_NAMED[field], value)
    if field in BONUSES:
        return _figure(book, build, field, value)
    if field in ("WT bonus", "PR bonus"):
        bonus = typed.number(value, "A bonus", -MOST_SCORE)
        build = replace(build, bonuses=with_count(build.bonuses, field[:2], bonus))
        return build, f"{field[:2]} {getattr(figures(book, build), field[:2].lower())}"
    if field in ("Thrust", "Swing"):
        dice = "" if value.lower() in _REMOVED else require_dice(value)
        build = replace(build, **{field.lower(): dice})
        return build, f"{field} {getattr(figures(book, build), field.lower()).roll}"
    if field in _SETTERS:
        return _SETTERS[field](book, build, value)
    if field in book.traits and not named(build.skills, field):
        return _level(build, book.traits[field], value)
    return (_power if named(build.powers, field) else _skill)(book, build, f"{field} {value}")


def _score(book: Book, build: Build, score: Score, value: str) -> tuple[Build, str]:
    level = typed.speed(value) if score.field == "speed" else typed.number(value, score.name)
    score.require_allowed(book, build, level)
    return score.at(book, build, level), f"{score.name} {level:g}"


def _figure(book: Book, build: Build, field: str, value: str) -> tuple[Build, str]:
    """Set the free bonus so that the figure comes out as typed."""
    wanted = typed.number(value, field, 0 if field == "PD" else 1)
    if getattr(figures(book, build), field.lower()) is None:
        use = replace(Use(damage="thr cr"), **{field.lower(): 0})
        guard = Carried(name="Shield" if field == "Block" else "Guard", uses=(use,))
        build = replace(build, weapons=with_entry(build.weapons, guard, MOST_WEAPONS))
    # Measured from a bonus so large that no floor hides the rest.
    lift = 10 * MOST_SCORE
    lifted = figures(book, replace(build, bonuses={**build.bonuses, field: lift}))
    bonus = wanted - (getattr(lifted, field.lower()) - lift)
    return replace(build, bonuses=with_count(build.bonuses, field, bonus)), f"{field} {wanted}"


def _dr(book: Book, build: Build, value: str) -> tuple[Build, str]:
    """`4`, or `cr 2` against one type."""
    words = value.split()
    kind = damage_type(" ".join(word for word in words if whole_number(word) is None))
    wanted = typed.number(next((w for w in words if whole_number(w) is not None), ""), "DR")
    dr, against = figures(book, build).protection
    if not kind:
        return replace(build, dr=build.dr + wanted - dr), f"DR {wanted}"
    require_room(len(build.dr_against) - (kind in build.dr_against), MOST_DR_TYPES)
    extra = build.dr_against.get(kind, 0) + wanted - dr - against.get(kind, 0)
    build = replace(build, dr_against=with_count(build.dr_against, clean_name(kind), extra))
    return build, f"DR {wanted} against {kind}"


def _encumbrance(book: Book, build: Build, value: str) -> tuple[Build, str]:
    level = typed.encumbrance(value)
    build = replace(build, encumbrance=level)
    return build, f"encumbrance {LOADS[level]}, Dodge {figures(book, build).dodge}"


def _main_use(book: Book, build: Build, change: Callable[[Use], Use]) -> tuple[Build, str]:
    """Change what they attack with. Somebody with only their fists is given a weapon."""
    main = figures(book, build).main
    if main and main.use.block is None and named(build.weapons, main.weapon.name):
        weapon, old = main.weapon, main.use
    else:
        old = Use(damage="sw cr", parry=0)
        weapon = Carried(name=UNNAMED_WEAPON, uses=(old,))
    new = change(old)
    shift = new.bonus - old.bonus
    uses = [new if use is old else replace(use, bonus=use.bonus + shift) for use in weapon.uses]
    weapon = replace(weapon, uses=tuple(uses))
    build = replace(build, weapons=with_entry(build.weapons, weapon, MOST_WEAPONS))
    return build, strike_line(figures(book, build).strike(weapon, new))


def _attack(book: Book, build: Build, value: str) -> tuple[Build, str]:
    level, own = typed.number(value, "An attack's level"), figures(book, build)
    return _main_use(
        book, build, lambda use: replace(use, bonus=use.bonus + level - own.use_level(use))
    )


def _damage(book: Book, build: Build, value: str) -> tuple[Build, str]:
    """`2d+1 cut`, or with how it arrives: `3d pi bullet`."""
    start, _, last = value.rpartition(" ")
    delivery = typed.DELIVERIES.get(last.lower()) if start else None
    damage = str(require_harm(start if delivery else value))[:LONGEST_DAMAGE]
    main = figures(book, build).main
    improvised = (
        not (main and named(build.weapons, main.weapon.name)) or main.label == UNNAMED_WEAPON
    )
    if not delivery and improvised and typed.usual_delivery(damage) != "melee":
        delivery = typed.usual_delivery(damage)

    def change(use: Use) -> Use:
        use = replace(use, damage=damage, delivery=delivery or use.delivery)
        return use if use.delivery == "melee" else replace(use, parry=None)

    return _main_use(book, build, change)


def _removal(value: str) -> str:
    """The name in `Stealth none`, if that is what this is."""
    name, _, last = value.rpartition(" ")
    return name.strip(" ,") if last.lower() in _REMOVED else ""


def _without(build: Build, shelf: str, name: str) -> tuple[Build, str]:
    entries = getattr(build, shelf)
    name = Names("entry", ((entry.name, entry.name) for entry in entries)).find(name)
    return replace(build, **{shelf: without_entry(entries, name)}), f"no {name}"


def _skill(book: Book, build: Build, value: str) -> tuple[Build, str]:
    if name := _removal(value):
        return _without(build, "skills", name)
    _, level, basis = typed.split_trained(value)
    if level is None and not basis:
        raise Refusal("Give the skill's level, such as Climbing 13 DX/A, or Climbing none.")
    skill = typed.skill(book, build, value)
    build = replace(build, skills=with_entry(build.skills, skill))
    level = figures(book, build).skills[skill.name]
    return build, f"{skill.name} {level} ({skill_basis(book, skill)})"


def _power(book: Book, build: Build, value: str) -> tuple[Build, str]:
    if name := _removal(value):
        return _without(build, "powers", name)
    power = typed.power(book, build, value)
    build = replace(build, powers=with_entry(build.powers, power))
    return build, power_line(book, figures(book, build), power)


def _weapon(book: Book, build: Build, value: str) -> tuple[Build, str]:
    if name := _removal(value):
        return _without(build, "weapons", name)
    weapon = typed.any_weapon(book, build, value)
    build = replace(build, weapons=with_entry(build.weapons, weapon, MOST_WEAPONS))
    strikes = [s for s in figures(book, build).strikes if s.weapon.name == weapon.name]
    return build, "; ".join(map(strike_line, strikes))


def _armour(book: Book, build: Build, value: str) -> tuple[Build, str]:
    if name := _removal(value):
        return _without(build, "armour", name)
    worn = typed.any_armour(book, value)
    build = replace(build, armour=with_entry(build.armour, worn))
    return build, f"{armour_line(book, worn)}; DR {figures(book, build).dr()} in all"


def _level(build: Build, row: Trait, value: str) -> tuple[Build, str]:
    if whole_number(value) is None:
        value = "0" if value.lower() in _REMOVED else str(int(switch(value)))
    level = typed.number(value, row.name, 0, row.most)
    words = f"{row.name} {level}" if row.most > 1 else row.name
    build = replace(build, traits=with_count(build.traits, row.name, level))
    return build, words if level else f"no {row.name}"


def _trait(book: Book, build: Build, value: str) -> tuple[Build, str]:
    """One of the rulebook's with its level, or any other with its points: `Greedy -15`."""
    name, _, last = value.rpartition(" ")
    if not name or not (whole_number(last) is not None or last.lower() in _REMOVED):
        name, last = value, ""
    if row := book.traits.get(name):
        return _level(build, row, last or "1")
    name = next((old for old in build.other_traits if fold(old) == fold(name)), clean_name(name))
    others = {old: cost for old, cost in build.other_traits.items() if old != name}
    if last.lower() in _REMOVED:
        return replace(build, other_traits=others), f"no {name}"
    require_room(len(others))
    others[name] = typed.number(last or "0", "A trait's cost", -MOST_SCORE)
    return replace(build, other_traits=others), f"{name}, which the GM plays by ear"


_SETTERS: dict[str, Callable[[Book, Build, str], tuple[Build, str]]] = {
    "DR": _dr,
    "Encumbrance": _encumbrance,
    ATTACK: _attack,
    "Damage": _damage,
    "Skill": _skill,
    "Power": _power,
    "Weapon": _weapon,
    "Armour": _armour,
    "Trait": _trait,
}
