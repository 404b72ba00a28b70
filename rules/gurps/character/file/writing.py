"""Writing a character file, leaving out whatever is at its default."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from rules.core.mechanics.fields import in_order, without_blanks
from rules.gurps.advancement.costs import SCORES, AbilityList
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import MOST_SCORE, Power, WeaponUse
from rules.gurps.character.fields import FIELDS
from rules.gurps.character.model import (
    Ability,
    Build,
    CarriedArmour,
    CarriedWeapon,
    GurpsCharacter,
    LastGcsFile,
    Location,
)
from rules.gurps.character.parsing import usual_delivery
from rules.gurps.character.skills import at_level, power_basis, skill_basis
from rules.gurps.character.stats import stats_of
from rules.gurps.gear.weapon_figures import written_figures
from rules.gurps.gear.weapon_lines import balance_mark
from rules.gurps.health.damage_dice import read_damage

_KEY_ORDER = (
    *("attributes", "traits", "other traits", "self-control", "skills", "powers", "weapons"),
    *("only listed attacks", "armour", "items", "DR", "DR against", "size", "body", "bonuses"),
    *("thrust", "swing", "encumbrance", "state", "pinned", "handed over"),
)


def write_character(book: Book, character: GurpsCharacter) -> dict[str, Any]:
    """The character as the plain mapping that is saved as YAML."""
    build = character.build
    scores = {
        score.name: build.quintessence
        if score.field == "quintessence"
        else score.level(book, build)
        for score in SCORES
        if score.free or score.spent(build)
    }
    body = without_blanks(
        {
            "attributes": scores,
            "traits": build.traits,
            "other traits": build.other_traits,
            "skills": {s.name: _write_ability(book, build, s, "skills") for s in build.skills},
            "powers": {p.name: _write_ability(book, build, p, "powers") for p in build.powers},
            "weapons": [_write_weapon(weapon) for weapon in build.weapons],
            "armour": [_write_armour(worn) for worn in build.armour],
            "handed over": [_write_weapon(weapon) for weapon in build.handed_over],
            "items": build.items,
            "DR against": build.dr_against,
            "self-control": build.self_control,
            "only listed attacks": not build.usual_attacks,
            "body": [_write_location(place) for place in build.body],
        }
    )
    if build.saved:
        body["last GCS file"] = _write_saved(build.saved)
    return in_order(body | FIELDS.write(book, character), _KEY_ORDER)


def _write_saved(saved: LastGcsFile) -> dict[str, Any]:
    written: dict[str, Any] = to_builtins(replace(saved, armour=()))
    return written | without_blanks({"armour": [_write_armour(one) for one in saved.armour]})


def _write_ability(book: Book, build: Build, entry: Ability, list_name: AbilityList) -> Any:
    stats = stats_of(book, build)
    level = getattr(stats, list_name)[entry.name]
    basis = (skill_basis if list_name == "skills" else power_basis)(book, entry)
    usual = at_level(stats.scores, basis, entry, level) == entry
    if usual and not entry.own_power and "/" in basis and 0 <= level <= MOST_SCORE:
        return f"{level} {entry.basis}" if entry.basis else level
    written: dict[str, Any] = {"level": level, **without_blanks({"type": entry.basis})}
    if not usual:
        written["points"] = entry.points
    if power := entry.own_power:
        written["cost"] = "varies" if power.cost is None else power.cost
        if power.most_cost and power.cost is not None:
            written["cost"] = f"{power.cost}-{power.most_cost}"
        plain = Power(name="")
        for field in ("resisted", "damage", "modifier", "applies", "seconds", "heals"):
            if getattr(power, field) != getattr(plain, field):
                written[field] = getattr(power, field)
        written.update(without_blanks({"type": entry.basis or (basis != plain.basis and basis)}))
    return written


def _write_weapon(weapon: CarriedWeapon) -> Any:
    flags = {"natural": weapon.natural, "supernatural": weapon.supernatural}
    more = without_blanks({"shield": weapon.shield, **flags, "shots fired": list(weapon.fired)}) | (
        {} if weapon.ready else {"ready": False}
    )
    uses = [_write_use(use) for use in weapon.uses]
    more |= uses[0] if len(uses) == 1 else without_blanks({"uses": uses})
    more |= without_blanks({"own figures": [_write_use(use) for use in weapon.own_uses]})
    return {"name": weapon.name, **more} if more else weapon.name


def _write_use(use: WeaponUse) -> dict[str, Any]:
    written = without_blanks({"mode": use.mode, "skill": use.skill, "bonus": use.bonus})
    if use.untrained is not None:
        written["untrained"] = use.untrained
    written["damage" if read_damage(use.damage) else "damage by hand"] = use.damage or "?"
    if use.delivery != "melee" or usual_delivery(use.damage, use) != "melee":
        written["delivery"] = use.delivery
    if use.parry is None and use.delivery == "melee":
        written["parry"] = "no"
    elif use.parry is not None and (use.parry or use.balance or use.delivery != "melee"):
        written["parry"] = f"{use.parry}{balance_mark(use)}" if use.balance else use.parry
    if use.block is not None:
        written["block"] = use.block
    more = without_blanks({"needs level": use.needs_level, "defaults": use.defaults})
    return written | written_figures(use) | more


def _write_location(place: Location) -> dict[str, Any]:
    written: dict[str, Any] = {"name": place.name, "kind": place.kind}
    if place.rolls:
        least, most = place.rolls
        written["roll"] = least if least == most else f"{least}-{most}"
    written |= without_blanks({"to hit": place.penalty})
    if place.dr is not None:
        written["DR"] = place.dr
    return written | without_blanks({"extra DR": place.extra_dr, "DR against": place.against})


def _write_armour(worn: CarriedArmour) -> Any:
    more = ({} if worn.dr is None else {"DR": worn.dr}) | ({} if worn.on else {"worn": False})
    more |= without_blanks({"DR against": worn.against, "covers": worn.covers, "DR at": worn.dr_at})
    return {"name": worn.name, **more} if more else worn.name
