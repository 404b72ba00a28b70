"""Writing a character file, with nothing in it that goes without saying."""

from collections.abc import Mapping
from typing import Any

from rules.core.character.effects import DAY
from rules.gurps.book import Book
from rules.gurps.damage import read_harm
from rules.gurps.figures import figures
from rules.gurps.healing import RECOVERY_SECONDS
from rules.gurps.hero import (
    WAKING_SECONDS,
    Build,
    Carried,
    Hero,
    Trained,
    Worn,
)
from rules.gurps.points import SCORES, Shelf
from rules.gurps.rows import (
    MOST_SCORE,
    Power,
    Use,
)
from rules.gurps.sheet import balance_mark
from rules.gurps.skills import at_level, power_basis, skill_basis
from rules.gurps.typed import usual_delivery

# An offset may have to undo a whole level and a bonus.
FAR = 10 * MOST_SCORE
# Under `state`: each key's field, and the most that it can be.
COUNTS = {
    "wounds": ("wounds", FAR),
    "carried injury": ("carried", FAR),
    "seconds unconscious": ("unconscious", WAKING_SECONDS),
    "QP spent": ("qp_spent", FAR),
    "FP lost": ("fp_lost", FAR),
    "seconds rested": ("rested", DAY),
    "seconds recovering": ("recovering", RECOVERY_SECONDS),
    "boost": ("boost", MOST_SCORE),
}
FLAGS = {"dead": "dead", "had first aid": "tended", "retreats": "retreats"}


def filled(mapping: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in mapping.items() if value}


def write(book: Book, hero: Hero) -> dict[str, Any]:
    build, own = hero.build, figures(book, hero.build)
    scores = {
        score.name: build.quintessence
        if score.field == "quintessence"
        else score.level(book, build)
        for score in SCORES
        if score.free or score.spent(build)
    }
    state = {key: getattr(hero, field) for key, (field, _) in COUNTS.items()}
    # Homebrew may have lowered PR since the injury was taken.
    state["carried injury"] = min(hero.carried, own.pr - 1)
    state |= {key: getattr(hero, field) for key, field in FLAGS.items()}
    return filled(
        {
            "attributes": scores,
            "traits": build.traits,
            "other traits": build.other_traits,
            "skills": {s.name: _write_trained(book, build, s, "skills") for s in build.skills},
            "powers": {p.name: _write_trained(book, build, p, "powers") for p in build.powers},
            "weapons": [_write_weapon(weapon) for weapon in build.weapons],
            "armour": [_write_armour(worn) for worn in build.armour],
            "items": build.items,
            "DR": build.dr,
            "DR against": build.dr_against,
            "bonuses": build.bonuses,
            "thrust": build.thrust and own.thrust.roll,
            "swing": build.swing and own.swing.roll,
            "encumbrance": build.encumbrance,
            "state": filled(state),
            "pinned": build.pinned,
            "last GCS file": build.saved,
        }
    )


def _write_trained(book: Book, build: Build, entry: Trained, shelf: Shelf) -> Any:
    own = figures(book, build)
    level = getattr(own, shelf)[entry.name]
    basis = (skill_basis if shelf == "skills" else power_basis)(book, entry)
    usual = at_level(own.scores, basis, entry, level) == entry
    if usual and not entry.own and "/" in basis and 0 <= level <= MOST_SCORE:
        return f"{level} {entry.basis}" if entry.basis else level
    written: dict[str, Any] = {"level": level, **filled({"type": entry.basis})}
    if not usual:
        written["points"] = entry.points
    if power := entry.own:
        written["cost"] = "varies" if power.cost is None else power.cost
        plain = Power(name="")
        for field in ("resisted", "damage", "modifier", "applies", "seconds"):
            if getattr(power, field) != getattr(plain, field):
                written[field] = getattr(power, field)
        written.update(filled({"type": entry.basis or (basis != plain.basis and basis)}))
    return written


def _write_weapon(weapon: Carried) -> Any:
    flags = {"natural": weapon.natural, "supernatural": weapon.supernatural}
    more = filled({"shield": weapon.shield, **flags}) | ({} if weapon.ready else {"ready": False})
    uses = [_write_use(use) for use in weapon.uses]
    more |= uses[0] if len(uses) == 1 else filled({"uses": uses})
    return {"name": weapon.name, **more} if more else weapon.name


def _write_use(use: Use) -> dict[str, Any]:
    written = filled({"mode": use.mode, "skill": use.skill, "bonus": use.bonus})
    if use.untrained is not None:
        written["untrained"] = use.untrained
    written["damage" if read_harm(use.damage) else "damage by hand"] = use.damage or "?"
    if use.delivery != "melee" or usual_delivery(use.damage) != "melee":
        written["delivery"] = use.delivery
    if use.parry is None and use.delivery == "melee":
        written["parry"] = "no"
    elif use.parry is not None and (use.parry or use.balance or use.delivery != "melee"):
        written["parry"] = f"{use.parry}{balance_mark(use)}" if use.balance else use.parry
    if use.block is not None:
        written["block"] = use.block
    return written


def _write_armour(worn: Worn) -> Any:
    more = ({} if worn.dr is None else {"DR": worn.dr}) | ({} if worn.on else {"worn": False})
    return {"name": worn.name, **more} if more else worn.name
