"""Choices in the builder that are allowed, but that a new player would regret."""

from collections.abc import Iterator

from rules.core.catalogue.book import per_book
from rules.core.mechanics.builder import warning
from rules.core.text.names import fold, listed
from rules.core.text.render import Arg
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.gear import MissileWeapon, Weapon
from rules.paraspace.catalogue.rows.powers import Ability, Power
from rules.paraspace.creation.builder.draft import Draft
from rules.paraspace.powers.spells import MAGICAL_STRIKE


@per_book
def in_setting(book: Book, name: str) -> frozenset[str]:
    """The names of the items that a setting has, with ammunition for each of its weapons."""
    if name not in book.settings:
        return frozenset(row.name for row in book.items)
    setting = book.settings[name]
    also = set(map(fold, setting.also_sells))
    rows = [row for row in book.items if row.tl <= setting.tl or fold(row.name) in also]
    ammunition = (kind for row in rows if isinstance(row, MissileWeapon) for kind in row.ammo)
    return frozenset((*(row.name for row in rows), *ammunition))


def of_gear(book: Book, draft: Draft) -> Iterator[Arg]:
    for row in filter(None, map(book.item, draft.basket)):
        if row.name not in in_setting(book, draft.setting):
            yield warning(
                f"{row.name} is of Technology Level {row.tl}, beyond {draft.setting}. Ask your GM."
            )
        if isinstance(row, MissileWeapon) and row.ammo and draft.basket.keys().isdisjoint(row.ammo):
            yield warning(
                f"{row.name} has nothing to shoot. Buy {listed(row.ammo)} under Ammunition."
            )
        if isinstance(row, Weapon) and row.skill not in draft.picked:
            yield warning(f"{row.name} uses the skill {row.skill}, which you lack.")


def of_powers(book: Book, draft: Draft) -> Iterator[Arg]:
    for purchase in draft.powers:
        row = book.powers[purchase.name]
        if not isinstance(row, Ability) and row.mep >= draft.mep:
            result = (
                "you cannot use it" if row.mep > draft.mep else "using it ends your magic for good"
            )
            yield warning(
                f"{row.name} takes {row.mep} MEP and you have {draft.mep}, so {result}. "
                "Extra Magical Energy Points would mend that."
            )
        if isinstance(row, Power) and row.effect.bolt and MAGICAL_STRIKE not in draft.picked:
            yield warning(
                f"{row.name} is aimed with the skill {MAGICAL_STRIKE}, which you lack, "
                "so it will often miss."
            )
