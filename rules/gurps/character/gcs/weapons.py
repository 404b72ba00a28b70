"""Weapons on a sheet's traits, skills, spells and equipment.

Each saved figure is kept as an offset from what the character's skills and ST give. So it comes
out exactly as saved, and still rises when points are spent here.
"""

import re

from msgspec.structs import replace

from rules.core.text.names import fold
from rules.errors import Refusal
from rules.gurps.catalogue.rows import (
    LONGEST_DAMAGE,
    MOST_SCORE,
    MOST_USES,
    Balance,
    Delivery,
    WeaponUse,
)
from rules.gurps.character.gcs.document import JsonObject, Skipped, full_name
from rules.gurps.character.model import CarriedWeapon
from rules.gurps.character.parsing import BALANCES, unused_name
from rules.gurps.character.stats import Stats
from rules.gurps.health.damage_dice import DAMAGE_TYPES, read_damage

_DEFENCE = re.compile(r"([0-9]{1,3}) ?([uf]{0,2})(?![a-z0-9]).*")
_DELIVERIES: list[tuple[re.Pattern[str], Delivery]] = [
    (re.compile(r"\bbeam\b"), "beam"),
    (re.compile(r"\b(guns|gunner|artillery|innate attack)\b"), "bullet"),
    (re.compile(r"\b(\w*bow|sling|blowpipe)\b"), "arrow"),
    (re.compile(r"\b(throw\w*|bolas|lasso|net)\b"), "thrown"),
]


def bonus_to(row: JsonObject, attribute: str, levels: int = 1) -> int:
    """What a row's features add to Dodge, Parry or Block."""
    return sum(
        (feature.whole("amount", -100, 100) or 0) * (levels if feature.flag("per_level") else 1)
        for feature in row.each("features")
        if feature.text("type") == "attribute_bonus" and feature.text("attribute") == attribute
    )


def shield_bonus(row: JsonObject) -> int:
    """A row's Defence Bonus: what it adds to all three defences, if it is also a weapon."""
    bonus = min(bonus_to(row, defence) for defence in ("dodge", "parry", "block"))
    return min(max(bonus, 0), MOST_SCORE) if row.each("weapons") else 0


def read_uses(stats: Stats, row: JsonObject, name: str, skipped: Skipped) -> tuple[WeaponUse, ...]:
    """The ways to use a row as a weapon.

    Their `parry` and `block` are the saved scores until `with_defence_offsets` converts them.
    """
    entries = row.each("weapons")
    if len(entries) > MOST_USES:
        raise Refusal(f"{name} has more than {MOST_USES} usages. Remove some in GCS.")
    uses: list[WeaponUse] = []
    for entry in entries:
        calc, mode = entry["calc"], entry.name("usage")
        label = f"{name} ({mode})" if mode else name
        level = calc.whole("level", 0, MOST_SCORE)
        if level is None:
            skipped.add("Skipped, with no saved level", label)
            continue
        if len(entries) > 1:
            mode = unused_name(mode or "Attack", {fold(use.mode) for use in uses})
        saved = calc.text("damage", LONGEST_DAMAGE)
        damage_dice = read_damage(saved)
        if damage_dice is None:
            skipped.add("Damage is rolled by hand for", label)
        elif damage_dice.type not in DAMAGE_TYPES:
            skipped.add("An unknown damage type counts ×1 for", label)
        parry, balance = _defence(calc.text("parry"))
        use = WeaponUse(
            mode=mode,
            damage=_damage(stats, entry, saved),
            delivery=_delivery(entry, name),
            parry=parry,
            balance=balance,
            block=_defence(calc.text("block"))[0],
        )
        uses.append(_at_level(stats, entry, use, level))
    return tuple(uses)


def _defence(saved: str) -> tuple[int | None, Balance]:
    match = _DEFENCE.fullmatch(saved.lower())
    if not match or not int(match[1]):
        return None, ""
    return int(match[1]), BALANCES[max(match[2], default="")]


def _delivery(entry: JsonObject, name: str) -> Delivery:
    kind = entry.text("type")
    if not (kind == "ranged_weapon" if kind else entry.text("id").startswith("W")):
        return "melee"
    skills = " ".join(default.text("name") for default in entry.each("defaults")[:50])
    for words in (fold(skills), fold(f"{entry.text('usage')} {name}")):
        for pattern, delivery in _DELIVERIES:
            if pattern.search(words):
                return delivery
    return "bullet"


def _damage(stats: Stats, entry: JsonObject, saved: str) -> str:
    damage_dice, base = read_damage(saved), entry["damage"].text("st")
    if damage_dice and not damage_dice.base and base in ("sw", "thr"):
        mine = stats.swing if base == "sw" else stats.thrust
        if (damage_dice.dice, damage_dice.times) == (mine.dice, mine.times) and mine.times == 1:
            relative = str(
                damage_dice._replace(base=base, dice=0, adds=damage_dice.adds - mine.adds)
            )
            again = read_damage(relative)
            if (
                len(relative) <= LONGEST_DAMAGE
                and again
                and again.wielded(mine, mine) == damage_dice
            ):
                return relative
    return saved


def _at_level(stats: Stats, entry: JsonObject, use: WeaponUse, level: int) -> WeaponUse:
    """Tie a use to their best skill for it, or else its intended one, at the saved level."""
    options = [
        (full_name(default), default.whole("modifier", -100, 100) or 0)
        for default in entry.each("defaults")[:50]
        if default.text("type").lower() == "skill" and full_name(default)
    ]
    found = [(stats.best_named.get(fold(name)), modifier) for name, modifier in options]
    known = [(best[0] + modifier, best[1]) for best, modifier in found if best]
    if known and max(known)[0] >= level - 3:
        use = replace(use, skill=max(known)[1])
        return replace(use, bonus=level - stats.use_level(use))
    meant = next((name for name, modifier in options if not modifier), "")
    if meant and stats.ability_level(meant) is None:
        return replace(use, skill=meant, untrained=level - stats.scores["DX"])
    return replace(use, bonus=level - stats.scores["DX"])


def with_defence_offsets(stats: Stats, weapon: CarriedWeapon) -> CarriedWeapon:
    """Turn saved Parry and Block scores, which include every bonus, into offsets."""
    uses = []
    for use in weapon.uses:
        plain = stats.strike(weapon, replace(use, parry=0, block=0))
        parry = None if use.parry is None else use.parry - (plain.parry or 0)
        block = None if use.block is None else use.block - (plain.block or 0)
        uses.append(replace(use, parry=parry, block=block))
    return replace(weapon, uses=tuple(uses))
