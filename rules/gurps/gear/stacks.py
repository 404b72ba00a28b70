"""Belongings that count as several of one thing, such as Knife, Knife 2 and Knife 3."""

import re
from collections.abc import Sequence
from typing import TypeAlias

from rules.core.gear.item_names import singulars
from rules.core.text.names import fold
from rules.gurps.catalogue.book import Book
from rules.gurps.character.model import CarriedArmour, CarriedWeapon
from rules.gurps.character.stats import with_book_dr, with_book_figures

# A weapon, armour, or the name of anything else.
Belonging: TypeAlias = CarriedWeapon | CarriedArmour | str
_KINDS = {CarriedWeapon: "weapon", CarriedArmour: "armour", str: "plain"}
_NUMBER = re.compile(r" [0-9]{1,3}$")


def name_of(belonging: Belonging) -> str:
    return belonging if isinstance(belonging, str) else belonging.name


def unnumbered(name: str) -> str:
    return _NUMBER.sub("", name)


def in_use(belonging: Belonging) -> bool:
    if isinstance(belonging, str):
        return False
    return belonging.ready if isinstance(belonging, CarriedWeapon) else belonging.on


def stacks(book: Book, belongings: Sequence[Belonging]) -> dict[str, list[Belonging]]:
    """What each name stands for, spares first.

    Where things of different kinds share a name, each has its kind added, as in `Torch (plain)`.
    """
    found: dict[tuple[str, str], list[Belonging]] = {}
    families: dict[tuple[str, str], list[Belonging]] = {}
    for each in belongings:
        name, kind = name_of(each), _KINDS[type(each)]
        found[name, kind] = [each]
        if not isinstance(each, str):
            families.setdefault((unnumbered(name), kind), []).append(each)
    for key, family in families.items():
        if len(family) > 1:
            model = figures_of(book, found.get(key, family)[0])
            alike = [each for each in reversed(family) if figures_of(book, each) == model]
            if len(alike) > 1:
                found[key] = sorted(alike, key=in_use)
    made = {fold(name): name for name, kind in families.keys() | found.keys() if kind != "plain"}
    for name in (each for each in belongings if made and isinstance(each, str)):
        if same := next((made[form] for form in singulars(fold(name)) if form in made), None):
            found.setdefault((same, "plain"), [name])
    kinds: dict[str, set[str]] = {}
    for name, kind in found:
        kinds.setdefault(fold(name), set()).add(kind)
    return {
        f"{name} ({kind})" if len(kinds[fold(name)]) > 1 else name: stack
        for (name, kind), stack in found.items()
    }


def figures_of(book: Book, belonging: Belonging) -> object:
    if isinstance(belonging, CarriedWeapon):
        weapon = with_book_figures(book, belonging)
        return weapon.shield, [(use.skill, use.damage) for use in weapon.uses]
    return belonging if isinstance(belonging, str) else with_book_dr(book, belonging).dr or 0
