"""Keeping a plain item, which has no rules, apart from a row of the same name."""

from rules.core.catalogue.book import Rulebook
from rules.core.character.model import Character
from rules.core.gear.inventory import AnyInventory
from rules.core.text.names import LONGEST_NAME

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
    for name in names:
        holder, goods = inventory.take(old, holder, name, inventory.count(old, holder, name))
        holder = inventory.put(new, holder, inventory.plain(marked_plain(name), goods.count))
    return holder, names
