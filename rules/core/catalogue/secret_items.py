"""Named items that have no price, which players learn of only once the party has one."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.catalogue.book import Rulebook, per_book
from rules.core.character.model import Character
from rules.core.game import AnySystem


@per_book
def secret_names(book: Rulebook, system: AnySystem) -> frozenset[str]:
    """Their folded names. One stays secret when its pack goes, and a row that replaces one of the
    game's own is no secret."""
    return frozenset(
        key
        for section in system.arms.sections
        for key, row in book.homebrew.get(section, {}).items()
        if row.named and not getattr(row, system.arms.price_field)
        if key not in book.built_in()[section]
    )


def _unknown(book: Rulebook, system: AnySystem, holders: Iterable[Character]) -> frozenset[str]:
    unknown = secret_names(book, system)
    for holder in holders:
        held = system.inventory.listed_among(book, holder, unknown)
        unknown -= held | {f"{key} thrown" for key in held}
    return unknown


def known_to(book: Rulebook, system: AnySystem, holders: Iterable[Character]) -> Rulebook:
    """The book in which the secret items that none of these has cannot be found.

    They are retired, so they still work in the hands of an NPC.
    """
    unknown = _unknown(book, system, holders)
    return _with_retired(book, system, unknown) if unknown else book


@per_book
def _with_retired(book: Rulebook, system: AnySystem, unknown: frozenset[str]) -> Rulebook:
    rows = {section: dict(found) for section, found in book.homebrew.items()}
    for section in filter(rows.__contains__, system.arms.sections):
        for key in unknown & rows[section].keys():
            rows[section][key] = replace(rows[section][key], retired=True)
    return book.with_rows(rows)


def without_secrets(book: Rulebook, system: AnySystem, holders: Iterable[Character]) -> Rulebook:
    """The book with no row at all for the secret items that none of these has.

    A character file can name a retired row, so a player's is read with this book.
    """
    if not (unknown := _unknown(book, system, holders)):
        return book
    rows = {section: dict(found) for section, found in book.homebrew.items()}
    for section in filter(rows.__contains__, system.arms.sections):
        rows[section] = {
            key: row for key, row in rows[section].items() if not (row.named and key in unknown)
        }
    return book.with_rows(rows)
