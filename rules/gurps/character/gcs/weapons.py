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
    MOST_DEFAULTS,
    MOST_SCORE,
    MOST_USES,
    Balance,
    Delivery,
    WeaponUse,
)
from rules.gurps.character.gcs.document import JsonObject, Skipped, full_name
from rules.gurps.character.model import CarriedWeapon
from rules.gurps.character.parsing import BALANCES, unused_name
from rules.gurps.character.skills import attribute_named
from rules.gurps.character.stats import Stats
from rules.gurps.gear.weapon_figures import Range, range_of, with_figure
from rules.gurps.health.damage_dice import CRUSHING, DAMAGE_TYPES, read_damage

_DEFENCE = re.compile(r"([0-9]{1,3}) ?([uf]{0,2})(?![a-z0-9]).*")
TYPED_DEFENCE = re.compile(r"([+-]?[0-9]{1,2}) ?([uf]{0,2})")
_DELIVERIES: list[tuple[re.Pattern[str], Delivery]] = [
    (re.compile(r"\bbeam\b"), "beam"),
    (re.compile(r"\b(guns|gunner|artillery|innate attack)\b"), "bullet"),
    (re.compile(r"\b(\w*bow|sling|blowpipe)\b"), "arrow"),
    (re.compile(r"\b(throw\w*|bolas|lasso|net)\b"), "thrown"),
]


_FIGURE_KEYS = {
    "Acc": "accuracy",
    "range": "range",
    "RoF": "rate_of_fire",
    "shots": "shots",
    "Bulk": "bulk",
    "Rcl": "recoil",
    "reach": "reach",
}


def active_features(row: JsonObject) -> list[JsonObject]:
    """A row's features, without those that wait for its switch to be turned on."""
    on = row.flag("switched_on")
    return [feature for feature in row.each("features") if on or not feature.flag("switchable")]


def bonus_to(row: JsonObject, attribute: str, levels: int = 1) -> int:
    """What a row's features add to an attribute, such as `dodge`."""
    return sum(
        (feature.whole("amount", -100, 100) or 0) * (levels if feature.flag("per_level") else 1)
        for feature in active_features(row)
        if feature.text("type") == "attribute_bonus" and feature.text("attribute") == attribute
    )


def shield_bonus(row: JsonObject) -> int:
    """A row's Defence Bonus: what it adds to all three defences, if it is also a weapon."""
    bonus = min(bonus_to(row, defence) for defence in ("dodge", "parry", "block"))
    return min(max(bonus, 0), MOST_SCORE) if row.each("weapons") else 0


def conditional_shield_bonus(row: JsonObject) -> int:
    """A Defence Bonus that GCS lists as a conditional modifier, and leaves out of its figures."""
    amounts = [
        feature.whole("amount", 0, 100) or 0
        for feature in active_features(row)
        if feature.text("type") == "conditional_modifier"
        and {"dodge", "parry", "block"} <= set(fold(feature.text("situation", 200)).split())
    ]
    return 0 if shield_bonus(row) else max(amounts, default=0)


def shown_usages(row: JsonObject, name: str, skipped: Skipped) -> list[JsonObject]:
    """A row's usages, without those that are hidden in GCS."""
    entries = row.each("weapons")
    for entry in entries:
        if entry.flag("hide"):
            skipped.add("Skipped, as hidden in GCS", label_of(name, entry))
    return [entry for entry in entries if not entry.flag("hide")]


def label_of(name: str, entry: JsonObject) -> str:
    return f"{name} ({mode})" if (mode := entry.name("usage")) else name


def check_damage(saved: str, label: str, skipped: Skipped) -> None:
    """Note whatever the bot will not do with this damage, or has to assume."""
    if (damage_dice := read_damage(saved)) is None:
        skipped.add("Damage is rolled by hand for", label)
        return
    if damage_dice.type == CRUSHING and not re.search(r"\bcr", saved.lower()):
        skipped.add("Damage has no type, so it counts as crushing, for", label)
    elif damage_dice.type not in DAMAGE_TYPES:
        skipped.add("An unknown damage type counts ×1 for", label)
    if "point" in damage_dice.remark:
        skipped.add("Damage is rolled as for the least energy for", label)


def with_figures(
    use: WeaponUse, entry: JsonObject, st: int | None, label: str, skipped: Skipped
) -> WeaponUse:
    """The use with its Acc, range and so on. With no `st`, the wielder is not yet known.

    GCS saves a worked-out figure only where it differs from the one that was typed.
    """
    for figure, key in _FIGURE_KEYS.items():
        typed = entry.text(key)
        text = typed if st is None else entry["calc"].text(key) or typed
        # A multiple of ST follows their ST, unless something else went into the saved range.
        if (
            st is not None
            and key == "range"
            and range_of(typed, st) == range_of(text, st) != Range()
        ):
            text = typed
        if fold(text) not in ("", "no"):
            try:
                use = with_figure(use, figure, text)
            except Refusal:
                skipped.add(f"Left to the GM, as its {figure} is not a figure", label)
    return use


def read_uses(stats: Stats, row: JsonObject, name: str, skipped: Skipped) -> tuple[WeaponUse, ...]:
    """The ways to use a row as a weapon.

    Their `parry` and `block` are the saved scores until `with_defence_offsets` converts them.
    """
    entries = shown_usages(row, name, skipped)
    if len(entries) > MOST_USES:
        raise Refusal(f"{name} has more than {MOST_USES} usages. Remove some in GCS.")
    uses: list[WeaponUse] = []
    for entry in entries:
        calc, mode, label = entry["calc"], entry.name("usage"), label_of(name, entry)
        if len(entries) > 1:
            mode = unused_name(mode or "Attack", {fold(use.mode) for use in uses})
        saved = calc.text("damage", LONGEST_DAMAGE)
        check_damage(saved, label, skipped)
        parry, balance = _defence(calc.text("parry"))
        use = WeaponUse(
            mode=mode,
            damage=_damage(stats, entry, saved),
            delivery=delivery_of(entry, name),
            parry=parry,
            balance=balance,
            block=_defence(calc.text("block"))[0],
        )
        use = with_figures(use, entry, stats.scores["ST"], label, skipped)
        if level := calc.whole("level", 0, MOST_SCORE):
            uses.append(_at_level(stats, entry, use, level))
        else:
            skipped.add("With no saved level, so a GM gives one or uses /damage", label)
            uses.append(replace(use, needs_level=True))
    return tuple(uses)


def _defence(saved: str) -> tuple[int | None, Balance]:
    match = _DEFENCE.fullmatch(saved.lower())
    if not match or not int(match[1]):
        return None, ""
    return int(match[1]), BALANCES[max(match[2], default="")]


def delivery_of(entry: JsonObject, name: str) -> Delivery:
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


def listed_defaults(entry: JsonObject) -> tuple[dict[str, int], dict[str, int]]:
    """The skills and the attributes that a usage can be rolled from, with their modifiers."""
    skills, attributes = dict[str, int](), dict[str, int]()
    for default in entry.each("defaults")[:MOST_DEFAULTS]:
        kind, modifier = default.text("type").lower(), default.whole("modifier", -100, 100) or 0
        if attribute := attribute_named(kind):
            attributes[attribute] = modifier
        elif kind == "skill" and (name := full_name(default)):
            name = next((seen for seen in skills if fold(seen) == fold(name)), name)
            skills[name] = max(modifier, skills.get(name, modifier))
    return skills, attributes


def _at_level(stats: Stats, entry: JsonObject, use: WeaponUse, level: int) -> WeaponUse:
    """Tie a use to their best skill for it, or else its intended one, at the saved level.

    The others that GCS lists become its defaults, so that learning one of those raises it too.
    """
    skills, attributes = listed_defaults(entry)
    found = [(stats.best_named.get(fold(name)), name) for name in skills]
    known = [(best[0] + skills[name], best[1], name) for best, name in found if best]
    if known and max(known)[0] >= level - 3:
        _, skill, listed = max(known)
        own = skills.pop(listed)
        others = {name: by - own for name, by in (attributes | skills).items()}
        use = replace(use, skill=skill, defaults=others if skills else {})
        return replace(use, bonus=level - stats.use_level(use))
    meant = next((name for name, modifier in skills.items() if not modifier), "")
    if not skills or (meant and stats.ability_level(meant) is not None):
        return replace(use, bonus=level - stats.scores["DX"])
    skills.pop(meant, None)
    use = replace(use, skill=meant, untrained=level - stats.scores["DX"], defaults=skills)
    return replace(use, bonus=level - stats.use_level(use))


def with_defence_offsets(stats: Stats, weapon: CarriedWeapon) -> CarriedWeapon:
    """Turn saved Parry and Block scores, which include every bonus, into offsets."""
    uses = []
    for use in weapon.uses:
        plain = stats.strike(weapon, replace(use, parry=0, block=0))
        parry = None if use.parry is None else use.parry - (plain.parry or 0)
        block = None if use.block is None else use.block - (plain.block or 0)
        uses.append(replace(use, parry=parry, block=block))
    return replace(weapon, uses=tuple(uses))
