"""Reading the numbers, skills, powers, weapons and armour that people type in one line."""

import re
from collections.abc import Container, Iterator
from fractions import Fraction
from itertools import chain, count

from msgspec.structs import replace

from rules.core.requests import whole_number
from rules.core.text.names import LONGEST_NAME, Names, clean_name, fold, listed, one_line
from rules.core.text.values import bounded_number
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import (
    LONGEST_DAMAGE,
    MOST_SCORE,
    MOST_USES,
    Balance,
    Delivery,
    Power,
    Resisted,
    WeaponUse,
)
from rules.gurps.character.entries import find_entry
from rules.gurps.character.model import (
    LOADS,
    MOST_ENCUMBRANCE,
    Ability,
    Build,
    CarriedArmour,
    CarriedWeapon,
)
from rules.gurps.character.skills import (
    BASIS,
    USUAL_BASIS,
    at_level,
    attribute_named,
    power_basis,
    power_row,
    read_basis,
    skill_basis,
)
from rules.gurps.character.stats import stats_of
from rules.gurps.gear.weapon_figures import FIGURES, with_figure
from rules.gurps.health.body import HUMANOID
from rules.gurps.health.damage_dice import PIERCING, DamageDice, read_damage, require_damage
from rules.gurps.powers.healing_amount import require_healing

WEAPON_EXAMPLE = "Sabre, Blades, sw cut, thr+1 imp, parry F"
NAME_NEEDS_COMMA = f"Put a comma after the weapon's name, like this: {WEAPON_EXAMPLE}."
DELIVERIES: dict[str, Delivery] = {
    "melee": "melee",
    "thrown": "thrown",
    "arrow": "arrow",
    "bow": "arrow",
    "bullet": "bullet",
    "gun": "bullet",
    "ranged": "bullet",
    "beam": "beam",
}
BALANCES: dict[str, Balance] = {"u": "unbalanced", "f": "fencing", "": ""}
_RESISTED: dict[str, Resisted] = {"resisted": "always", "unresisted": "never", "harmless": "never"}
_LOADS = Names("load", [*zip(LOADS, count()), ("x-heavy", MOST_ENCUMBRANCE)])
_KINDS = Names(
    "hit location",
    [
        (name, kind)
        for kind in dict.fromkeys([*(place.kind for place in HUMANOID), "tail", "wing"])
        for name in (kind, "feet" if kind == "foot" else f"{kind}s")
    ],
)
_MODES = {"sw": "Swing", "thr": "Thrust"}
_LEVEL = re.compile(r"(.*?)(?:^|[ :=-]+)([0-9]{1,4})")
_SIGNED_LEVEL = re.compile(r"(?:^| )(?:\+ ?|[−–-])[0-9]+$")
# A number, dice or a cost as a word of its own, outside any brackets.
_FIGURE_IN_NAME = re.compile(r"(?:^| )[+-]?[0-9]+(?:d|qp)?(?:[ +-]|$)(?![^(]*\))", re.I)
_PARRY = re.compile(r"parry ?([+-]?[0-9])? ?([uf])?")
_SHIELD = re.compile(r"(?:shield|db) ?\+?([0-9])")
_FIGURE_NAMES = {name.lower(): name for name in FIGURES} | {"accuracy": "Acc", "recoil": "Rcl"}
_FIGURE = re.compile(rf"({'|'.join(_FIGURE_NAMES)})[ :]*((?:[-+0-9.]|[x×] ?[0-9.]|[ct]\b|jet).*)")
# The space before a weapon's next figure, outside any brackets, where a comma was left out.
_NEXT_FIGURE = re.compile(
    rf"(?<!\bno) (?=(?:(?:{'|'.join(_FIGURE_NAMES)})(?![a-z])|(?:shield|db) ?\+?[0-9]$"
    r"|(?:thrown|arrow|bullet|beam|melee|unbalanced|(?:no )?parry|sw|thr|[0-9]+d6?)\b)"
    r"(?![^(\[]*[)\]]))",
    re.I,
)
# A comma inside `range 150/1,600` or `reach C,1` does not end the figure.
_PART = re.compile(
    r"(?:\b(?:range|shots)[ :]*(?:[^,;()]|(?<=[0-9]),(?=[0-9]{3}\b))*"
    r"|\breach[ :]*[c0-9](?:,[0-9]\b)*|\([^()]*\)|[^,;])+",
    re.I,
)
_SELF_CONTROL = re.compile(r"(.+?) ?\((6|9|12|15)\)")
_COVERS = re.compile(r"(.*?)[ ,]+covers (.+)", re.I)
_ARMOUR = re.compile(r"(?:(.*?)[ ,:]+)?dr ?([0-9]{1,4})|(.*?)(?:^|[ ,:]+)([0-9]{1,4})", re.I)


def parse_number(typed: str, what: str, least: int = 0, most: int = MOST_SCORE) -> int:
    return bounded_number(what, typed, least, most)


def parse_speed(value: str) -> float:
    text = value.strip().replace(",", ".")
    if text.replace(".", "", 1).isdecimal() and text.isascii() and len(text) < 10:
        level = Fraction(text)
        if (level * 4).denominator == 1 and level <= 2 * MOST_SCORE:
            return float(level)
    raise Refusal("Basic Speed goes in quarters, such as 5, 5.25 or 6.5.")


def parse_encumbrance(value: str) -> int:
    """A level of encumbrance, from its number, its name, or both: `Light (1)`."""
    words = fold(value).rstrip(" 01234")
    if whole_number(value) is not None:
        return parse_number(value, "Encumbrance", 0, MOST_ENCUMBRANCE)
    if len(found := _LOADS.matches(words)) != 1:
        raise Refusal(f"Encumbrance is {listed(LOADS)}, or 0 to {MOST_ENCUMBRANCE}.")
    return found[0][1]


def usual_delivery(damage: str, figures: WeaponUse | None = None) -> Delivery:
    """The delivery to assume from a weapon's damage and any figures that only missiles have."""
    damage_dice = read_damage(damage)
    if figures and (figures.range or figures.acc or figures.rof or figures.shots):
        if not (damage_dice and damage_dice.base):
            return "bullet"
        return "arrow" if figures.shots[:1].isdigit() else "thrown"
    return (
        "bullet"
        if damage_dice and not damage_dice.base and damage_dice.type in PIERCING
        else "melee"
    )


def stray_figure(damage: str) -> str:
    """Another of a weapon's figures that was written in its damage, such as `thrown`."""
    return " ".join(_NEXT_FIGURE.split(damage)[1:]) if read_damage(damage) else ""


def _split_at_commas(text: str) -> list[str]:
    return list(filter(None, map(str.strip, _PART.findall(one_line(text)))))


def split_ability(text: str) -> tuple[str, int | None, str]:
    """`Stealth 14 DX/A` as its name, level and basis. Any of them may be missing."""
    basis, text = "", one_line(text)
    if match := BASIS.search(text):
        basis = read_basis(match[0])
        text = (text[: match.start()] + text[match.end() :]).replace("()", "")
    text = text.strip(" ,")
    if _SIGNED_LEVEL.search(text):
        raise Refusal("Give the new figure itself, with no + or -. It replaces the old level.")
    if match := _LEVEL.fullmatch(text):
        return match[1].strip(" ,"), parse_number(match[2], "A level"), basis
    return text, None, basis


def require_only_a_name(name: str) -> None:
    """Keep figures that were typed without commas out of a new skill's or power's name."""
    if _FIGURE_IN_NAME.search(name):
        raise Refusal(f"“{name}” has a figure in its name. Put commas between the figures.")


def parse_skill(book: Book, build: Build, text: str) -> Ability:
    """A skill from text such as `Stealth 14 DX/A`. With no level, a new one gets one point."""
    name, level, basis = split_ability(text)
    row = book.skills.get(name := clean_name(name))
    old = find_entry(build.skills, name) or (row and find_entry(build.skills, row.name))
    if not (old or row):
        require_only_a_name(name)
    entry = old or Ability(name=row.name if row else name, points=1)
    if basis or not (old or book.skill_row(name)):
        entry = replace(entry, basis=basis or USUAL_BASIS)
    if level is None:
        return entry
    return at_level(stats_of(book, build).scores, skill_basis(book, entry), entry, level)


def parse_cost(text: str) -> tuple[int, int]:
    """A power's cost, and the most that can be spent if it is a span such as `1-3`, or else 0."""
    least, _, most = text.strip().replace("–", "-").rpartition("-")
    if not least:
        return parse_number(text, "A cost"), 0
    cost = parse_number(least, "A cost")
    return cost, parse_number(most, "The highest cost", cost)


def parse_power(book: Book, build: Build, text: str) -> Ability:
    """A power from text such as `Flame Jet 13 IQ/H, 2 QP, 1d burn, resisted`."""
    first, *rest = _split_at_commas(text) or [""]
    name, level, basis = split_ability(first)
    row = book.powers.get(name := clean_name(name))
    if not (row or find_entry(build.powers, name)):
        require_only_a_name(name)
    entry = find_entry(build.powers, name) or Ability(
        name=row.name if row else name, points=1, own_power=None if row else Power(name=name)
    )
    for part in rest:
        figures, word = power_row(book, entry), part.lower()
        if word.startswith("heal"):
            heals = require_healing(word.removeprefix("heal").removeprefix("s"))
            entry = replace(entry, own_power=replace(figures, heals=heals))
        elif word.endswith("qp") or word.startswith("cost"):
            cost, most = parse_cost(word.removesuffix("qp").removeprefix("cost"))
            entry = replace(entry, own_power=replace(figures, cost=cost, most_cost=most))
        elif word in _RESISTED:
            entry = replace(entry, own_power=replace(figures, resisted=_RESISTED[word]))
        elif BASIS.fullmatch(part):
            basis = read_basis(part)
        elif whole_number(part) is not None:
            level = parse_number(part, "A level")
        elif (damage_dice := read_damage(part)) and len(str(damage_dice)) <= LONGEST_DAMAGE:
            entry = replace(entry, own_power=replace(figures, damage=str(require_damage(part))))
        else:
            raise Refusal(f"“{part}” is unclear. Write a power like: Flame Jet 13, 2 QP, 1d burn.")
    entry = replace(entry, basis=basis or entry.basis)
    if level is None:
        return entry
    return at_level(stats_of(book, build).scores, power_basis(book, entry), entry, level)


def parse_custom_weapon(book: Book, build: Build, name: str, text: str) -> CarriedWeapon:
    """A weapon from its figures: a skill or level, each use's damage, delivery and parry."""
    use, shield, level, damages = WeaponUse(), 0, None, []
    parry: int | None = 0
    delivery: Delivery | None = None
    for part in _weapon_parts(book, build, text):
        word = part.lower().replace("−", "-")
        if whole_number(word.removeprefix("skill")) is not None:
            level = parse_number(word.removeprefix("skill"), "A level")
        elif read_damage(part):
            damages.append(require_damage(part))
        elif match := _FIGURE.fullmatch(word):
            use = with_figure(use, _FIGURE_NAMES[match[1]], match[2])
        elif word in DELIVERIES:
            delivery = DELIVERIES[word]
        elif word in ("no parry", "parry no"):
            parry = None
        elif word == "unbalanced":
            use = replace(use, balance="unbalanced")
        elif match := _PARRY.fullmatch(word):
            parry, use = int(match[1] or 0), replace(use, balance=BALANCES[match[2] or ""])
            delivery = delivery or "melee"
        elif word == "block" or (match := _SHIELD.fullmatch(word)):
            parry, shield, use = None, int(match[1]) if match else 0, replace(use, block=0)
        elif not use.skill and _is_skill(book, build, part, late=bool(damages)):
            skill_name, level, _ = split_ability(part) if level is None else (part, level, "")
            use = replace(
                use, skill=_known_skill(book, build, skill_name) or clean_name(skill_name)
            )
        else:
            raise Refusal(f"“{part}” is unclear. Write a weapon like: {WEAPON_EXAMPLE}.")
    if not (damages or use.block == 0) or len(damages) > MOST_USES:
        raise Refusal(f"Give the weapon's damage too, like this: {WEAPON_EXAMPLE}.")
    if any(len(str(damage_dice)) > LONGEST_DAMAGE for damage_dice in damages):
        raise Refusal(f"Damage can have at most {LONGEST_DAMAGE} characters.")
    delivery = delivery or _missile_for(book, use.skill)
    delivery = delivery or usual_delivery(str(damages[0]) if damages else "", use)
    use = replace(use, delivery=delivery, parry=parry)
    if level is not None:
        use = stats_of(book, build).use_at(use, level)
    uses = _uses(use, damages or [require_damage("thr cr")])
    return CarriedWeapon(name=clean_name(name), uses=tuple(uses), shield=shield)


def _missile_for(book: Book, skill: str) -> Delivery | None:
    """What all of the rulebook's weapons for this skill shoot, if they agree."""
    kinds = {use.delivery for row in book.weapons for use in row.uses if use.skill == skill}
    return kinds.pop() if skill and len(kinds) == 1 and "melee" not in kinds else None


def is_weapon_figure(part: str) -> bool:
    """Whether it is a part of a typed weapon other than its name, skill or level."""
    word = part.lower().replace("−", "-")
    return whole_number(word) is None and bool(
        word in (*DELIVERIES, "no parry", "parry no", "unbalanced", "block")
        or read_damage(part)
        or any(pattern.fullmatch(word) for pattern in (_FIGURE, _PARRY, _SHIELD))
    )


def gives_a_level(book: Book, build: Build, weapon: str) -> bool:
    """Whether a typed weapon has a level among its figures."""
    parts = _weapon_parts(book, build, ", ".join(_split_at_commas(weapon)[1:]))
    return any(_LEVEL.fullmatch(part) and not is_weapon_figure(part) for part in parts)


def _uses(use: WeaponUse, damages: list[DamageDice]) -> list[WeaponUse]:
    """One for each damage. A thrown weapon that has a reach is used in melee as well."""
    if use.delivery == "thrown" and use.reach and len(damages) < MOST_USES:
        held = replace(use, delivery="melee", acc=0, scope=0, range="", rof="", shots="", bulk=0)
        thrust = next((each for each in damages if each.base == "thr"), damages[0])
        thrown = replace(use, mode="Thrown", damage=str(thrust), reach="", parry=None, block=None)
        return [*(replace(u, mode=u.mode or "Melee") for u in _uses(held, damages)), thrown]
    use = use if use.delivery == "melee" else replace(use, parry=None)
    modes = [_MODES.get(damage_dice.base, damage_dice.type) for damage_dice in damages]
    if len(set(modes)) < len(modes):
        modes = [f"{mode} {n}" for n, mode in enumerate(modes, 1)]
    return [
        replace(use, mode=mode if len(modes) > 1 else "", damage=str(damage_dice))
        for mode, damage_dice in zip(modes, damages, strict=True)
    ]


def _weapon_parts(book: Book, build: Build, text: str) -> Iterator[str]:
    for part in _split_at_commas(text):
        yield from [part] if _known_skill(book, build, part) else _NEXT_FIGURE.split(part)


def _is_skill(book: Book, build: Build, part: str, *, late: bool) -> bool:
    """After the damage, an unknown name with no level is more likely a slip than a skill."""
    if re.search(r"\d ?d|^(sw|thr)\b|^parry", part.lower()):
        return False
    return not late or bool(_known_skill(book, build, part) or _LEVEL.fullmatch(part))


def _known_skill(book: Book, build: Build, typed: str) -> str:
    for name in (typed, f"{typed}s"):
        if known := find_entry(build.skills, name) or book.skills.get(name):
            return known.name
    return attribute_named(typed)


def parse_weapon(book: Book, build: Build, text: str) -> CarriedWeapon:
    """A rulebook weapon from its name alone, or a custom one from a name and figures."""
    name, *rest = _split_at_commas(text) or [""]
    if rest:
        if any(map(read_damage, _NEXT_FIGURE.split(name)[1:])):
            raise Refusal(NAME_NEEDS_COMMA)
        return parse_custom_weapon(book, build, name, ", ".join(rest))
    if not book.carried_weapons.matches(name) or not fold(name):
        raise Refusal(f"Give the weapon's skill and damage too, like this: {WEAPON_EXAMPLE}.")
    return CarriedWeapon(name=book.carried_weapons.find(name).name)


def split_covers(text: str) -> tuple[str, tuple[str, ...]]:
    """Text without an ending such as `covers skull and face`, and those kinds of location."""
    if match := _COVERS.fullmatch(one_line(text)):
        return match[1], tuple(map(_KINDS.find, re.split(r" ?, ?(?:and )?| and ", match[2])))
    return text, ()


def parse_armour(book: Book, text: str) -> CarriedArmour:
    """Rulebook armour from its name alone, or custom armour from text such as `Mail, DR 4`.

    That may end with the locations it protects, as in `Helm, DR 4, covers skull and face`.
    """
    row = book.armour.get(text)
    text, covers = (text, ()) if row else split_covers(text)
    if row is None and (match := _ARMOUR.fullmatch(one_line(text))):
        name = clean_name(match[1] or match[3] or "Armour")
        dr = parse_number(match[2] or match[4], "DR")
        return CarriedArmour(name=name, dr=dr, covers=covers)
    if covers or not book.armour.matches(text) or not fold(text):
        raise Refusal("Give the armour's DR too, like this: Mail, DR 4.")
    return CarriedArmour(name=book.armour.find(text).name)


def split_self_control(name: str) -> tuple[str, int]:
    """A disadvantage written as `Bad Temper (12)`, as its name and number. 0 if it has none."""
    match = _SELF_CONTROL.fullmatch(name)
    return (match[1], int(match[2])) if match else (name, 0)


def unused_name(name: str, taken: Container[str]) -> str:
    """`name`, numbered if its folded form is taken."""
    numbered = (f"{name[: LONGEST_NAME - 5].rstrip()} {n}" for n in count(2))
    return next(option for option in chain([name], numbered) if fold(option) not in taken)
