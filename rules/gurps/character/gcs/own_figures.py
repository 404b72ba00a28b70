"""A sheet's weapon without its owner: what was typed for it in GCS, and its own modifiers.

The figures that GCS saves also count the owner's skill, ST and traits.
"""

import math
import re
from fractions import Fraction

from msgspec.structs import replace

from rules.core.text.names import fold
from rules.gurps.catalogue.rows import LONGEST_DAMAGE, MOST_SCORE, WeaponUse
from rules.gurps.character.gcs.document import JsonObject, Skipped
from rules.gurps.character.gcs.weapons import (
    TYPED_DEFENCE,
    active_features,
    listed_defaults,
    with_figures,
)
from rules.gurps.character.parsing import BALANCES
from rules.gurps.character.stats import Stats
from rules.gurps.health.damage_dice import read_damage, swing_for, thrust_for

# A word in the type of a GCS feature, and the fields of a use that such a feature changes.
_CHANGED_BY = {
    "acc": ("acc", "scope"),
    "range": ("range",),
    "rof": ("rof",),
    "shots": ("shots",),
    "reload": ("shots",),
    "bulk": ("bulk",),
    "recoil": ("rcl",),
    "reach": ("reach",),
}


def read_own_uses(
    stats: Stats, row: JsonObject, saved: tuple[WeaponUse, ...]
) -> tuple[WeaponUse, ...]:
    """The row's own side of each use that `read_uses` gave."""
    entries = [entry for entry in row.each("weapons") if not entry.flag("hide")]
    parts = [row, *(part for part in row.rows("modifiers") if not part.flag("disabled"))]
    features = [
        (feature, part.whole("levels", 0, 100) or 1)
        for part in parts
        for feature in active_features(part)
        if feature.text("selection_type") == "this_weapon"
    ]
    rated_st = row.whole("rated_strength", 1, MOST_SCORE)
    uses = []
    for entry, use in zip(entries, saved, strict=True):
        added: dict[str, Fraction] = {}
        for feature, levels in features:
            if fold(feature.text("specialization")) in ("", fold(entry.text("usage"))):
                kind = feature.text("type") + "".join(
                    f" {flag}" for flag in ("per_die", "percent") if feature.flag(flag)
                )
                times = levels if feature.flag("per_level") or feature.flag("leveled") else 1
                added[kind] = added.get(kind, 0) + (feature.number("amount") or Fraction()) * times
        own = _with_typed_figures(use, entry, added, rated=bool(rated_st))
        own = replace(own, damage=_damage(stats, entry, added, rated_st) or use.damage)
        uses.append(_with_skill(_with_defences(own, entry, added), entry, added))
    return tuple(uses)


def _whole(amount: Fraction | int) -> int:
    return max(min(math.floor(amount), MOST_SCORE), -MOST_SCORE)


def _with_typed_figures(
    use: WeaponUse, entry: JsonObject, added: dict[str, Fraction], *, rated: bool
) -> WeaponUse:
    """Acc, range and so on stay as saved only where the weapon itself changes them."""
    words = {word for kind in added for word in re.split("[_ ]", kind)}
    words |= {"range"} if rated else set()
    kept = {name: getattr(use, name) for word in words for name in _CHANGED_BY.get(word, ())}
    return replace(with_figures(use, entry, None, "", Skipped()), **kept)


def _with_skill(use: WeaponUse, entry: JsonObject, added: dict[str, Fraction]) -> WeaponUse:
    skills, attributes = listed_defaults(entry)
    skill = next((name for name, modifier in skills.items() if not modifier), "")
    return replace(
        use,
        skill=skill,
        defaults={name: by for name, by in (attributes | skills).items() if name != skill},
        untrained=None,
        bonus=_whole(added.get("skill_bonus", 0)),
        needs_level=use.needs_level and not (skills or attributes),
    )


def _with_defences(use: WeaponUse, entry: JsonObject, added: dict[str, Fraction]) -> WeaponUse:
    for name in ("parry", "block"):
        typed = TYPED_DEFENCE.fullmatch(entry.text(name).lower())
        if typed or getattr(use, name) is not None:
            modifier = (int(typed[1]) if typed else 0) + added.get(f"weapon_{name}_bonus", 0)
            if typed and name == "parry" and use.parry is None:
                use = replace(use, balance=BALANCES[max(typed[2], default="")])
            use = replace(use, **{name: _whole(modifier)})
    return use


def _damage(
    stats: Stats, entry: JsonObject, added: dict[str, Fraction], rated_st: int | None
) -> str:
    """Empty if it has no form here, as with `sw+1d`, so that the saved damage has to do."""
    typed, saved = entry["damage"], read_damage(entry["calc"].text("damage", LONGEST_DAMAGE))
    base, rest = typed.text("st"), typed.text("base")
    dice = read_damage(f"{base}+{rest or 0}".replace("+-", "-").replace("++", "+").lstrip("+"))
    if not (saved and dice and (base or rest)) or any("percent" in kind for kind in added):
        return ""
    if rated_st:
        dice = dice.wielded(thrust_for(rated_st), swing_for(rated_st))
    # A bonus for each die has no form here either, so it is counted for the owner's dice.
    per_die = (typed.number("modifier_per_die") or 0) + added.get("weapon_bonus per_die", 0)
    bonus = added.get("weapon_bonus", 0) + per_die * dice.wielded(stats.thrust, stats.swing).dice
    own = saved._replace(
        base=dice.base, dice=dice.dice, times=dice.times, adds=dice.adds + _whole(bonus)
    )
    return str(own) if len(str(own)) <= LONGEST_DAMAGE and read_damage(str(own)) else ""
