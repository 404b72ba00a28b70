"""`/character set`, which also gives an improvised NPC its figures."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from rules.core.names import Names, clean_name, fold
from rules.core.requests import SetField, whole_number
from rules.core.text import Text, secret_if
from rules.errors import Refusal
from rules.gurps import typed
from rules.gurps.actions import set_boost, set_retreat, switch
from rules.gurps.book import Book
from rules.gurps.damage import damage_type, require_dice, require_harm
from rules.gurps.figures import BONUSES, figures, is_dead
from rules.gurps.hero import (
    MOST_ENCUMBRANCE,
    MOST_WEAPONS,
    WAKING_SECONDS,
    Build,
    Carried,
    Hero,
    Table,
    named,
    require_room,
    with_count,
    with_entry,
    without_entry,
)
from rules.gurps.points import SCORE_ALIASES, SCORE_NAMED, Score
from rules.gurps.rows import LONGEST_DAMAGE, MOST_SCORE, Trait, Use
from rules.gurps.sheet import armour_line, power_line, strike_line
from rules.gurps.skills import skill_basis
from rules.gurps.wounds import condition

ATTACK = "Attack"
LOADS = ("none", "light", "medium", "heavy", "extra-heavy")
MOST_DR_TYPES = 30
_REMOVED = ("none", "-", "remove")
_STATE = ("Wounds", "Injury", "QP", "Current FP", "Unconscious")
_LISTS = ("Skill", "Power", "Weapon", "Armour", "Trait")
_FREE = ("Encumbrance", "Retreat", "Boost")
_FIELDS = (
    *SCORE_NAMED,
    *BONUSES,
    "DR",
    ATTACK,
    "Damage",
    *_LISTS,
    *_STATE,
    *_FREE,
    "WT bonus",
    "PR bonus",
    "Thrust",
    "Swing",
)
_ALIASES = SCORE_ALIASES | {
    "Init": "Basic Speed",
    "Initiative": "Basic Speed",
    "Wound Threshold": "WT",
    "Physical Resilience": "PR",
    "Physical Defence": "PD",
    "Damage Resistance": "DR",
    "Armor": "Armour",
    "Dmg": "Damage",
    "To hit": ATTACK,
    "Spell": "Power",
    "Carried injury": "Injury",
}
_UNKNOWN = (
    "Set ST, DX, IQ, HT, Will, Per, FP, speed, Quintessence, WT, PR, PD, DR, dodge, parry, block, "
    "attack, damage, wounds, QP, encumbrance, notes, or a skill or trait by name. Add something "
    "new with the field skill, power, weapon, armour or trait."
)


def fields(book: Book, build: Build) -> Names[str]:
    own = [entry.name for entry in (*build.skills, *build.powers)]
    rows = [row.name for row in (*book.traits, *book.skills)]
    every: dict[str, str] = {}
    for name in (*_FIELDS, *own, *rows):
        every.setdefault(fold(name), name)
    aliases = [(alias, every[fold(name)]) for alias, name in _ALIASES.items()]
    return Names("field", [*((name, name) for name in every.values()), *aliases])


def _field(book: Book, build: Build, request: SetField) -> tuple[str, str]:
    """The field, and its value. In `skill Climbing`, the name belongs to the value."""
    known, value = fields(book, build), request.value.strip()
    if exact := known.get(request.field):
        return exact, value
    first, _, rest = request.field.strip().partition(" ")
    if rest and (kind := known.get(first)) in (*_LISTS, "DR"):
        return str(kind), f"{rest}{', ' if kind == 'Weapon' else ' '}{value}"
    if fold(request.field) in ("hp", "hit points"):
        raise Refusal("These rules use wounds in place of hit points. Set WT and PR.")
    if len(fold(request.field)) < 3 or not known.matches(request.field):
        raise Refusal(f"There is no field called “{request.field}”. {_UNKNOWN}")
    return known.find(request.field), value


def set_field(scene: Table, request: SetField) -> None:
    book, hero = scene.book, scene[request.who]
    field, value = _field(book, hero.build, request)
    if field in ("Retreat", "Boost"):
        (set_retreat if field == "Retreat" else set_boost)(scene, hero, value)
        return
    if field != "Encumbrance":
        scene.require_trust("change a figure")
    if field in _STATE:
        hero = _set_state(book, hero, field, value)
        now = condition(book, hero)
        words = f"{now.words} ({now.figures})"
    else:
        if whole_number(value) is not None:
            field = {"Skill": ATTACK, "Armour": "DR"}.get(field, field)
        build, words = _set_build(book, hero.build, field, value)
        hero = replace(hero, build=_pin(book, build, field, value) if hero.npc else build)
    was = scene[hero.id]
    if is_dead(hero, figures(book, hero.build)) and not hero.dead:
        if not is_dead(was, figures(book, was.build)):
            raise Refusal(f"That would leave {hero.name} dead of their wounds. Lower wounds first.")
        hero = replace(hero, dead=True)
    scene.put(hero)
    scene.say("{}", secret_if(hero.npc, Text("{}: {}", hero, words)))


def _set_state(book: Book, hero: Hero, field: str, value: str) -> Hero:
    own = figures(book, hero.build)
    if field == "Wounds":
        wounds = typed.number(value, "Wounds", 0, own.wt)
        out = 0 if wounds < hero.wounds or wounds == own.wt else hero.unconscious
        return replace(hero, wounds=wounds, dead=wounds == own.wt, unconscious=out)
    if field == "Injury":
        return replace(hero, carried=typed.number(value, "Carried injury", 0, own.pr - 1))
    if field == "QP":
        return replace(hero, qp_spent=own.qp - typed.number(value, "QP left", 0, own.qp))
    if field == "Current FP":
        return replace(hero, fp_lost=own.fp - typed.number(value, "FP left", 0, own.fp))
    return replace(hero, unconscious=WAKING_SECONDS * switch(value))


def _pin(book: Book, build: Build, field: str, value: str) -> Build:
    """A GM who types `dodge 9, DX 14` means Dodge 9, so typed figures are put back."""
    pinned = dict(build.pinned)
    if field == "Skill":
        field, level, _ = typed.split_trained(value)
        field, value = getattr(named(build.skills, field), "name", ""), str(level)
    pinned.pop(field.removesuffix(" bonus"), None)
    derived = ("Will", "Per", "FP", "Basic Speed", "Basic Move")
    skills = [skill.name for skill in build.skills]
    order = [*derived, *(name for name in skills if name not in _FIELDS), ATTACK, *BONUSES]
    if field == "Basic Speed":
        pinned[field] = int(read_speed(value) * 4)
    elif field in order and (figure := whole_number(value)) is not None:
        pinned[field] = figure
    if field not in ("Encumbrance", "Weapon"):
        for name in order:
            if name in pinned:
                figure = pinned[name]
                text = f"{figure / 4}" if name == "Basic Speed" else str(figure)
                build = _set_build(book, build, name, text)[0]
    elif field == "Weapon":
        pinned.pop(ATTACK, None)
    return replace(build, pinned={name: pinned[name] for name in order if name in pinned})


def read_speed(value: str) -> float:
    text = value.strip().replace(",", ".")
    if text.replace(".", "", 1).isdecimal() and text.isascii() and len(text) < 10:
        speed = Fraction(text)
        if (speed * 4).denominator == 1 and speed <= 2 * MOST_SCORE:
            return float(speed)
    raise Refusal("Basic Speed goes in quarters, such as 5, 5.25 or 6.5.")


def _set_build(book: Book, build: Build, field: str, value: str) -> tuple[Build, str]:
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
    level = read_speed(value) if score.field == "speed" else typed.number(value, score.name)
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
    loads = [fold(load) for load in LOADS]
    level = (
        loads.index(fold(value))
        if fold(value) in loads
        else typed.number(value, "Encumbrance", 0, MOST_ENCUMBRANCE)
    )
    build = replace(build, encumbrance=level)
    return build, f"encumbrance {LOADS[level]}, Dodge {figures(book, build).dodge}"


def _main_use(book: Book, build: Build, change: Callable[[Use], Use]) -> tuple[Build, str]:
    """Change what they attack with. Somebody with only their fists is given a weapon."""
    main = figures(book, build).main
    if main and main.use.block is None and named(build.weapons, main.weapon.name):
        weapon, old = main.weapon, main.use
    else:
        old = Use(damage="sw cr", parry=0)
        weapon = Carried(name="Weapon", uses=(old,))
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
