"""Reading what a character file lists as carried, held, worn and loaded."""

from collections.abc import Callable, Container
from functools import partial

from msgspec.structs import replace

from rules.core.files.reader import Reader
from rules.core.gear.item_names import near_names, split_count, whole_match
from rules.core.text.names import among, clean_name
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.gear import Armour, MissileWeapon
from rules.paraspace.character.model import (
    MOST_ITEMS,
    MOST_OF_AN_ITEM,
    SECOND,
    Belongings,
    Load,
    ParaSpaceCharacter,
)
from rules.paraspace.gear.belongings import equip_all

# In the main hand a two-handed weapon takes both, unless it is listed under "one hand".
_GRIPS = ("main hand", "both hands", "one hand")


def _item_name(book: Book, typed: str, *, in_part: bool = True) -> str:
    """The rulebook's name for an item, or else the typed one. `in_part` allows part of a name."""
    if row := book.item(typed) or whole_match(book.items, typed):
        return row.name
    if in_part and near_names(book.items, typed):
        return book.items.find(typed).name
    return clean_name(typed)


def _carried_name(book: Book, in_use: Container[str], typed: str) -> str:
    """A carried item's name. Part of a name matches only a row that is also held or worn."""
    name = _item_name(book, typed, in_part=False)
    rows = [book.items.find(near).name for near in near_names(book.items, name)]
    meant = [row for row in rows if row in in_use]
    return meant[0] if len(meant) == 1 and book.item(name) is None else name


def _counted(book: Book, typed: str) -> tuple[str, int]:
    name, count = split_count(typed, [book.items])
    return (name, count) if isinstance(count, int) else (typed, 1)


def _counts(book: Book, reader: Reader, key: str, name_of: Callable[[str], str]) -> dict[str, int]:
    """Read items and their counts, from a mapping or from a list of names."""
    if isinstance(reader.raw(key), dict):
        section = reader.section(key)
        entries = [(name, section.number(name, 1, MOST_OF_AN_ITEM, 1)) for name in section]
    else:
        read = [reader.attempt(key, partial(_counted, book), text) for text in reader.texts(key)]
        entries = list(filter(None, read))
    counts: dict[str, int] = {}
    for typed, count in entries:
        if name := reader.attempt(key, name_of, typed):
            counts[name] = min(counts.get(name, 0) + count, MOST_OF_AN_ITEM)
    return counts


def read_gear(book: Book, reader: Reader, character: ParaSpaceCharacter) -> ParaSpaceCharacter:
    """Give the character the file's gear. What is held or worn is owned even if not listed."""
    worn = _counts(book, reader, "worn", partial(_item_name, book))
    for name, count in worn.items():
        row = book.item(name)
        if not isinstance(row, Armour):
            reader.problem("worn", f"{name} is not armour.")
        elif count > row.most:
            reader.problem("worn", f"at most {row.most} of {name} can be worn.")
    hands = {hand: _held(book, reader, hand) for hand in (*_GRIPS, "off hand")}
    items = _counts(book, reader, "gear", partial(_carried_name, book, {*worn, *hands.values()}))
    grips, off = [grip for grip in _GRIPS if hands[grip]], hands["off hand"]
    main = hands[grips[0]] if grips else ""
    row = book.weapon(main)
    two_handed = bool(hands["both hands"] or (hands["main hand"] and row and row.hnd == "2"))
    two_handed = two_handed or (isinstance(row, MissileWeapon) and row.drawn)
    if len(grips) > 1:
        reader.problem(grips[1], f"cannot go with {grips[0]}. Keep one of them.")
    if two_handed and off:
        reader.problem("off hand", f"is not free, as {main} takes both hands.")
    for name in (*worn, *filter(None, hands.values())):
        needed = worn.get(name, list(hands.values()).count(name))
        items[name] = max(items.get(name, 0), needed)
    if len(items) > MOST_ITEMS:
        reader.problem("gear", f"can have at most {MOST_ITEMS} entries.")
    loaded = _loads(book, reader.section("loaded"), items)
    own = Belongings(
        funds=character.belongings.funds, items=items, main=main, off=off, both=two_handed
    )
    character = replace(character, belongings=replace(own, worn=worn, loaded=loaded))
    # An export never writes a plain list, so one that says no more is a starting kit.
    bare = isinstance(reader.raw("gear"), list) and not (main or off or worn or loaded)
    return equip_all(book, character, items) if bare and not character.creature else character


def _held(book: Book, reader: Reader, hand: str) -> str:
    typed = reader.text(hand, "")
    name = typed and reader.attempt(hand, partial(_item_name, book), typed)
    if name and not book.weapon(name):
        reader.problem(hand, f"{name} is not a weapon or shield.")
    return name or ""


def _loads(book: Book, reader: Reader, items: dict[str, int]) -> dict[str, Load]:
    loaded = {}
    for typed in reader:
        entry, second = reader.section(typed), SECOND * typed.endswith(SECOND)
        name = reader.attempt(typed, partial(_item_name, book), typed.removesuffix(SECOND)) or ""
        row, given = book.weapon(name), entry.text("ammunition", "")
        if not (isinstance(row, MissileWeapon) and row.ammo and name in items):
            entry.raw("rounds")
            reader.problem(typed, "is not a weapon in this character's gear that can be loaded.")
            continue
        kinds = among(f"ammunition for {name}", [book.ammunition[kind].name for kind in row.ammo])
        ammunition = entry.attempt("ammunition", kinds.find, given or row.ammo[0])
        loaded[name + second] = Load(ammunition or "", entry.number("rounds", 1, row.cap))
    return loaded
