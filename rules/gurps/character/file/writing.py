"""Writing a character file, leaving out whatever is at its default."""

from collections.abc import Mapping
from typing import Any

from rules.core.character.effects import DAY
from rules.gurps.advancement.costs import SCORES, AbilityList
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import MOST_SCORE, Power, WeaponUse
from rules.gurps.character.model import (
    WAKING_SECONDS,
    Ability,
    Build,
    CarriedArmour,
    CarriedWeapon,
    GurpsCharacter,
)
from rules.gurps.character.parsing import usual_delivery
from rules.gurps.character.sheet import balance_mark
from rules.gurps.character.skills import at_level, power_basis, skill_basis
from rules.gurps.character.stats import stats_of
from rules.gurps.health.damage_dice import read_damage
from rules.gurps.health.healing import RECOVERY_SECONDS

# The limit on stored offsets, which may have to cancel both a level and a bonus.
MOST_OFFSET = 10 * MOST_SCORE
# Under `state`: each key's field, and the most that it can be.
STATE_COUNTS = {
    "wounds": ("wounds", MOST_OFFSET),
    "carried injury": ("carried_injury", MOST_OFFSET),
    "seconds unconscious": ("unconscious", WAKING_SECONDS),
    "QP spent": ("qp_spent", MOST_OFFSET),
    "FP lost": ("fp_lost", MOST_OFFSET),
    "seconds rested": ("rested", DAY),
    "seconds recovering": ("recovering", RECOVERY_SECONDS),
    "boost": ("boost", MOST_SCORE),
}
STATE_FLAGS = {"dead": "dead", "had first aid": "had_first_aid", "retreats": "retreats"}


def without_empty(mapping: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if value}


def write_character(book: Book, character: GurpsCharacter) -> dict[str, Any]:
    """The character as the plain mapping that is saved as YAML."""
    build, stats = character.build, stats_of(book, character.build)
    scores = {
        score.name: build.quintessence
        if score.field == "quintessence"
        else score.level(book, build)
        for score in SCORES
        if score.free or score.spent(build)
    }
    state = {key: getattr(character, field) for key, (field, _) in STATE_COUNTS.items()}
    # Homebrew may have lowered PR since the injury was taken.
    state["carried injury"] = min(character.carried_injury, stats.pr - 1)
    state |= {key: getattr(character, field) for key, field in STATE_FLAGS.items()}
    return without_empty(
        {
            "attributes": scores,
            "traits": build.traits,
            "other traits": build.other_traits,
            "skills": {s.name: _write_ability(book, build, s, "skills") for s in build.skills},
            "powers": {p.name: _write_ability(book, build, p, "powers") for p in build.powers},
            "weapons": [_write_weapon(weapon) for weapon in build.weapons],
            "armour": [_write_armour(worn) for worn in build.armour],
            "items": build.items,
            "DR": build.dr,
            "DR against": build.dr_against,
            "bonuses": build.bonuses,
            "thrust": build.thrust and stats.thrust.roll,
            "swing": build.swing and stats.swing.roll,
            "encumbrance": build.encumbrance,
            "state": without_empty(state),
            "pinned": build.pinned,
            "last GCS file": build.saved,
        }
    )


def _write_ability(book: Book, build: Build, entry: Ability, list_name: AbilityList) -> Any:
    stats = stats_of(book, build)
    level = getattr(stats, list_name)[entry.name]
    basis = (skill_basis if list_name == "skills" else power_basis)(book, entry)
    usual = at_level(stats.scores, basis, entry, level) == entry
    if usual and not entry.own_power and "/" in basis and 0 <= level <= MOST_SCORE:
        return f"{level} {entry.basis}" if entry.basis else level
    written: dict[str, Any] = {"level": level, **without_empty({"type": entry.basis})}
    if not usual:
        written["points"] = entry.points
    if power := entry.own_power:
        written["cost"] = "varies" if power.cost is None else power.cost
        plain = Power(name="")
        for field in ("resisted", "damage", "modifier", "applies", "seconds"):
            if getattr(power, field) != getattr(plain, field):
                written[field] = getattr(power, field)
        written.update(without_empty({"type": entry.basis or (basis != plain.basis and basis)}))
    return written


def _write_weapon(weapon: CarriedWeapon) -> Any:
    flags = {"natural": weapon.natural, "supernatural": weapon.supernatural}
    more = without_empty({"shield": weapon.shield, **flags}) | (
        {} if weapon.ready else {"ready": False}
    )
    uses = [_write_use(use) for use in weapon.uses]
    more |= uses[0] if len(uses) == 1 else without_empty({"uses": uses})
    return {"name": weapon.name, **more} if more else weapon.name


def _write_use(use: WeaponUse) -> dict[str, Any]:
    written = without_empty({"mode": use.mode, "skill": use.skill, "bonus": use.bonus})
    if use.untrained is not None:
        written["untrained"] = use.untrained
    written["damage" if read_damage(use.damage) else "damage by hand"] = use.damage or "?"
    if use.delivery != "melee" or usual_delivery(use.damage) != "melee":
        written["delivery"] = use.delivery
    if use.parry is None and use.delivery == "melee":
        written["parry"] = "no"
    elif use.parry is not None and (use.parry or use.balance or use.delivery != "melee"):
        written["parry"] = f"{use.parry}{balance_mark(use)}" if use.balance else use.parry
    if use.block is not None:
        written["block"] = use.block
    return written


def _write_armour(worn: CarriedArmour) -> Any:
    more = ({} if worn.dr is None else {"DR": worn.dr}) | ({} if worn.on else {"worn": False})
    return {"name": worn.name, **more} if more else worn.name
