"""Keeping a plain item, which has no rules, apart from a row of the same name."""

from collections.abc import Iterable, Mapping

from rules.core.catalogue.book import Rulebook
from rules.core.catalogue.secret_items import secret_names
from rules.core.character.model import Character
from rules.core.game import AnySystem
from rules.core.gear.inventory import AnyInventory
from rules.core.text.names import LONGEST_NAME, SILENT_MARK, as_shown, fold

_MARK = " (plain)"


def marked_plain(name: str) -> str:
    return name[: LONGEST_NAME - len(_MARK)].strip() + _MARK


def plain_name(system: AnySystem, book: Rulebook, name: str) -> str:
    """What to call a plain item. A row of that name may be retired, or a secret, which a mark that
    could be seen would give away."""
    if not (row := system.inventory.homebrew_row(book, name)):
        return name
    secret = fold(row.name) in secret_names(book, system)
    return name + SILENT_MARK if secret else marked_plain(name)


def set_apart(
    system: AnySystem, old: Rulebook, new: Rulebook, holder: Character
) -> tuple[Character, list[str]]:
    """The holder with each plain item renamed whose name the new book takes or makes public, and
    their new names."""
    inventory = system.inventory
    names = {
        name: renamed
        for name in (goods.name for goods in inventory.goods(old, holder))
        if inventory.has_row(new, as_shown(name)) and not inventory.has_row(old, name)
        if inventory.is_plain(old, holder, name)
        if (renamed := plain_name(system, new, as_shown(name))) != name
    }
    return _renamed(inventory, old, new, holder, names), list(names.values())


def told_apart(system: AnySystem, book: Rulebook, holder: Character) -> Character:
    """The holder with the mark showing on any plain item whose secret namesake they have too."""
    if not (book.homebrew and secret_names(book, system)):
        return holder
    held = {fold(goods.name): goods.name for goods in system.inventory.goods(book, holder)}
    names = {
        name: marked_plain(as_shown(name))
        for key, name in held.items()
        if key.endswith(SILENT_MARK) and as_shown(key) in held
    }
    return _renamed(system.inventory, book, book, holder, names)


def plain_names(inventory: AnyInventory, book: Rulebook, holder: Character) -> list[str]:
    """The names of the holder's plain items that no row has yet, as far as a player knows."""
    listed = inventory.catalogue(book)
    return [
        as_shown(goods.name)
        for goods in inventory.goods(book, holder)
        if goods == inventory.plain(goods.name, goods.count)
        if listed.get(goods.name) is None and not inventory.has_row(book, goods.name)
    ]


def kept_plain(
    system: AnySystem, book: Rulebook, holder: Character, plain: Iterable[str]
) -> Character:
    """A character read from a file in which these names meant plain items, though a row may have
    taken one since."""
    inventory = system.inventory
    # An alias will have been read as its row's own name.
    meant = {
        fold(read_as): plain_name(system, book, name)
        for name in plain
        if (row := inventory.homebrew_row(book, name))
        for read_as in (name, row.name)
    }
    if not meant:
        return holder
    held = (goods.name for goods in inventory.goods(book, holder))
    names = {name: meant[fold(name)] for name in held if fold(name) in meant}
    return _renamed(inventory, book, book, holder, names)


def _renamed(
    inventory: AnyInventory,
    old: Rulebook,
    new: Rulebook,
    holder: Character,
    names: Mapping[str, str],
) -> Character:
    """`names` gives, for each thing as it is held, what to call the plain item."""
    for name, called in names.items():
        holder, goods = inventory.take(old, holder, name, inventory.count(old, holder, name))
        holder = inventory.put(new, holder, inventory.plain(called, goods.count))
    return holder
