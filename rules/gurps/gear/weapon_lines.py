"""One use of a weapon in a line, as the sheet and replies show it."""

from rules.gurps.catalogue.rows import WeaponUse
from rules.gurps.character.stats import Strike
from rules.gurps.gear.ammunition import shots_words, wants_loading
from rules.gurps.gear.weapon_figures import figure_words


def balance_mark(use: WeaponUse) -> str:
    return use.balance[:1].upper()


def label_and_level(strike: Strike) -> str:
    """Such as `Sabre 12`, or `Sabre 2 at 12` where two numbers would run together."""
    if strike.use.needs_level:
        return f"{strike.label} (no level)"
    return f"{strike.label} {'at ' * strike.label[-1:].isdigit()}{strike.level}"


def strike_line(strike: Strike) -> str:
    words = [label_and_level(strike), strike.damage]
    if strike.parry is not None:
        words.append(f"Parry {strike.parry}{balance_mark(strike.use)}")
    if strike.block is not None:
        words.append(f"Block {strike.block}")
    if strike.use.delivery != "melee":
        words.append(strike.use.delivery)
    words += figure_words(strike.use) + [shots_words(strike)] * wants_loading(strike)
    return " · ".join(words + ["not ready"] * (not strike.weapon.ready))
