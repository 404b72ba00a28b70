"""Named items that have no price, which players learn of only once the party has one."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.catalogue.book import Rulebook, per_book
from rules.core.character.model import Character
from rules.core.game import AnySystem


@per_book
def secret_names(book: Rulebook, system: AnySystem) -> frozenset[str]:
    """Their folded names. A row that replaces one of the game's own is no secret."""
    return frozenset(
        key
        for section in system.arms.sections
        for key, row in book.homebrew.get(section, {}).items()
        if row.named and not (row.retired or getattr(row, system.arms.price_field))
        if key not in book.built_in()[section]
    )


def known_to(book: Rulebook, system: AnySystem, holders: Iterable[Character]) -> Rulebook:
    """The book in which the secret items that none of these has cannot be found.

    They are retired, so they still work in the hands of an NPC.
    """
    unknown = secret_names(book, system)
    for holder in holders:
        owned = system.inventory.owned(book, holder)
        held = {key for key in unknown if owned.get(key)}
        unknown -= held | {f"{key} thrown" for key in held}
    return _without(book, system, unknown) if unknown else book


@per_book
def _without(book: Rulebook, system: AnySystem, unknown: frozenset[str]) -> Rulebook:
    rows = {section: dict(found) for section, found in book.homebrew.items()}
    for section in filter(rows.__contains__, system.arms.sections):
        for key in unknown & rows[section].keys():
            rows[section][key] = replace(rows[section][key], retired=True)
    return book.with_rows(rows)
