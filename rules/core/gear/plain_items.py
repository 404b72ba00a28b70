"""Keeping a plain item, which has no rules, apart from a row of the same name."""

from collections.abc import Iterable, Mapping

from rules.core.catalogue.book import Rulebook
from rules.core.character.model import Character
from rules.core.gear.inventory import AnyInventory
from rules.core.text.names import LONGEST_NAME, fold

_MARK = " (plain)"


def marked_plain(name: str) -> str:
    return name[: LONGEST_NAME - len(_MARK)].strip() + _MARK


def plain_name(inventory: AnyInventory, book: Rulebook, name: str) -> str:
    """What to call a new plain item. The row of that name may be retired, or a secret."""
    return marked_plain(name) if inventory.has_row(book, name) else name


def set_apart(
    inventory: AnyInventory, old: Rulebook, new: Rulebook, holder: Character
) -> tuple[Character, list[str]]:
    """The holder with each plain item renamed whose name the new book takes, and those names."""
    names = [
        goods.name
        for goods in inventory.goods(old, holder)
        if inventory.has_row(new, goods.name) and not inventory.has_row(old, goods.name)
        if inventory.is_plain(old, holder, goods.name)
    ]
    return _marked(inventory, old, new, holder, {name: name for name in names}), names


def plain_names(inventory: AnyInventory, book: Rulebook, holder: Character) -> list[str]:
    """The names of the holder's plain items that no row has yet."""
    listed = inventory.catalogue(book)
    return [
        goods.name
        for goods in inventory.goods(book, holder)
        if goods == inventory.plain(goods.name, goods.count)
        if listed.get(goods.name) is None and not inventory.has_row(book, goods.name)
    ]


def kept_plain(
    inventory: AnyInventory, book: Rulebook, holder: Character, plain: Iterable[str]
) -> Character:
    """A character read from a file in which these names meant plain items, though a row may have
    taken one since."""
    # An alias will have been read as its row's own name.
    meant = {
        fold(read_as): name
        for name in plain
        if (row := inventory.homebrew_row(book, name))
        for read_as in (name, row.name)
    }
    if not meant:
        return holder
    held = (goods.name for goods in inventory.goods(book, holder))
    names = {name: meant[fold(name)] for name in held if fold(name) in meant}
    return _marked(inventory, book, book, holder, names)


def _marked(
    inventory: AnyInventory,
    old: Rulebook,
    new: Rulebook,
    holder: Character,
    names: Mapping[str, str],
) -> Character:
    """`names` gives, for each thing as it is held, what the plain item was called."""
    for name, called in names.items():
        holder, goods = inventory.take(old, holder, name, inventory.count(old, holder, name))
        holder = inventory.put(new, holder, inventory.plain(marked_plain(called), goods.count))
    return holder
