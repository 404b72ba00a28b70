"""What a character carries: finding, adding and spending it."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from rules.core.catalogue.book import per_book
from rules.core.gear import item_names
from rules.core.text.names import Names
from rules.errors import Refusal, UnknownName
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.gear import Equipment
from rules.imperium.catalogue.rows.weapons import Weapon
from rules.imperium.character.model import MOST_COUNT, MOST_ITEMS, ImperiumCharacter, Item, Place

AMMUNITION_SUFFIX = " ammunition"
# What else plain ammunition is called, by a weapon's name, its noun, what it takes or its group.
_BULLETS = (" bullets", " rounds", " cartridges")
_OWN_WORDS: dict[str | None, tuple[str, ...]] = {
    "Blowgun": (" darts",),
    "Crossbow, Pellet": (" pellets",),
    "Crossbow": (" arrows", " bolts", " quarrels"),
    "arrow": (" arrows",),
    "bullet": _BULLETS,
    "shotgun": (" shells", " cartridges", " rounds", " buckshot"),
    "pistol": _BULLETS,
    "blackpowder": (" balls", " bullets", " powder"),
}


def label(item: Item) -> str:
    """The name that an item is listed and typed under."""
    if item.kind != "ammunition":
        return item.name
    return f"{item.name}{AMMUNITION_SUFFIX}" + (f" ({item.load})" if item.load else "")


def loaded_label(item: Item) -> str:
    """A weapon's name with its special load, as it is listed. Empty for anything else."""
    return f"{item.name} ({item.load})" if item.kind == "weapon" and item.load else ""


def ammunition_names(weapon: Weapon) -> tuple[str, ...]:
    keys = (weapon.name, weapon.name.partition(",")[0], weapon.takes, weapon.group)
    own = next((_OWN_WORDS[key] for key in keys if key in _OWN_WORDS), ())
    words = (AMMUNITION_SUFFIX, " ammo", *own)
    return tuple([name + word for name in (weapon.name, *weapon.aliases) for word in words])


def aliases(book: Book, item: Item) -> tuple[str, ...]:
    match item.kind:
        case "weapon":
            return book.weapon_named(item.name).aliases
        case "armour":
            return book.armour[item.name].aliases
        case "equipment":
            return book.equipment[item.name].aliases
        case "ammunition" if not item.load:
            return ammunition_names(book.weapon_named(item.name))
    return ()


def carried(
    book: Book, character: ImperiumCharacter, among: Iterable[int] | None = None
) -> Names[int]:
    """The indexes of their items, by name. Of several alike, one in use stands for all."""
    items = character.items
    places = tuple(range(len(items)) if among is None else among)
    return _names_at(book, tuple([items[at] for at in places]), places)


# Each turn's prompt asks, and a pack holds dozens of things.
@per_book
def _names_at(book: Book, items: tuple[Item, ...], places: tuple[int, ...]) -> Names[int]:
    """`places` has the index of each of these items."""
    first: dict[str, int] = {}
    item_at = dict(zip(places, items, strict=True))
    for at, item in item_at.items():
        other = first.setdefault(label(item), at)
        if item.place and not item_at[other].place:
            first[label(item)] = at
    others = [(name, at) for at in first.values() for name in aliases(book, item_at[at])]
    return Names("item", [*first.items(), *others])


def find_item(
    book: Book, character: ImperiumCharacter, typed: str, among: Iterable[int] | None = None
) -> int:
    if not typed.strip():
        raise Refusal("Name the item.")
    places = list(range(len(character.items)) if among is None else among)
    # “Medium pistol” means the pistol, though its ammunition answers to that too.
    things = carried(
        book, character, (at for at in places if character.items[at].kind != "ammunition")
    )
    if things.matches(typed):
        return things.find(typed)
    if (at := _listed_weapons(book, character, places).get(typed)) is not None:
        return at
    names = carried(book, character, places)
    if not names.matches(typed):
        message = f"{character.name} has no “{typed}” to do that with."
        raise UnknownName(message, "item", typed, "See /gear list.")
    return names.find(typed)


def _listed_weapons(book: Book, character: ImperiumCharacter, places: list[int]) -> Names[int]:
    """Weapons by the other names that the gear list gives them: with their load, or as thrown."""
    named = []
    for at in in_use_first(character, places):
        if (item := character.items[at]).kind == "weapon":
            names = (loaded_label(item), book.weapon_named(item.name).thrown_as)
            named += [(name, at) for name in names if name]
    return Names("item", named)


def in_use_first(character: ImperiumCharacter, places: Iterable[int]) -> list[int]:
    """These indexes, with whatever is in hand or worn before the spares."""
    return sorted(places, key=lambda at: not character.items[at].place)


def weapons(book: Book, character: ImperiumCharacter) -> Iterator[tuple[int, Item, Weapon]]:
    for at, item in enumerate(character.items):
        if item.kind == "weapon":
            yield at, item, book.weapon_named(item.name)


def equipment(book: Book, character: ImperiumCharacter) -> Iterator[tuple[int, Item, Equipment]]:
    for at, item in enumerate(character.items):
        if item.kind == "equipment":
            yield at, item, book.equipment[item.name]


def held(character: ImperiumCharacter, hand: Place = "main hand") -> int | None:
    """The index of the item in a hand, if there is one."""
    for at, item in enumerate(character.items):
        if item.place == hand:
            return at
    return None


def wielded(character: ImperiumCharacter) -> int | None:
    """The index of the main hand's weapon or, while that hand is empty, of the off hand's."""
    main = held(character)
    if main is not None and character.items[main].on_ground < character.items[main].count:
        return main
    off = held(character, "off hand")
    return main if off is None else off


def hold(character: ImperiumCharacter, at: int, hand: Place) -> ImperiumCharacter:
    """Put a weapon in a hand, and stow whatever was there."""
    if (old := held(character, hand)) is not None:
        character = change_item(character, old, place="")
    return change_item(character, at, place=hand)


def change_item(character: ImperiumCharacter, at: int, **changes: Any) -> ImperiumCharacter:
    items = character.items
    return replace(character, items=(*items[:at], replace(items[at], **changes), *items[at + 1 :]))


def count_shot(
    character: ImperiumCharacter, at: int, *, used: int, ready: int, fouling: int
) -> ImperiumCharacter:
    items = list(character.items)
    items[at] = replace(items[at], used=used, ready=ready, fouling=fouling)
    return replace(character, items=tuple(items))


def take(character: ImperiumCharacter, at: int, count: int) -> ImperiumCharacter:
    item = character.items[at]
    if count < item.count:
        return change_item(character, at, count=item.count - count)
    return replace(character, items=character.items[:at] + character.items[at + 1 :])


def stacks(book: Book, item: Item) -> bool:
    """Whether several of this item share one entry. Guns, armour and med-kits wear separately."""
    if item.kind == "weapon":
        weapon = book.weapon_named(item.name)
        return weapon.melee or weapon.thrown
    if item.kind == "equipment":
        row = book.equipment[item.name]
        return not (row.heals or row.armour or row.exo_skeleton)
    return item.kind != "armour"


def add(book: Book, character: ImperiumCharacter, new: Item) -> ImperiumCharacter:
    if not stacks(book, new):
        return _append(character, (replace(new, count=1),) * min(new.count, MOST_ITEMS + 1))
    for at, item in enumerate(character.items):
        if item.name == new.name and replace(item, count=new.count, place=new.place) == new:
            _check_count(item.count + new.count)
            return change_item(character, at, count=item.count + new.count)
    _check_count(new.count)
    return _append(character, (new,))


def _append(character: ImperiumCharacter, items: tuple[Item, ...]) -> ImperiumCharacter:
    if len(character.items) + len(items) > MOST_ITEMS:
        raise Refusal(f"A character can carry at most {MOST_ITEMS} lots of gear. Drop some.")
    return replace(character, items=character.items + items)


def _check_count(count: int) -> None:
    if count > MOST_COUNT:
        raise Refusal(f"A character can carry at most {MOST_COUNT:,} of one thing.")


def spare_ammunition(character: ImperiumCharacter, weapon: str) -> dict[str, int]:
    """The indexes of their spare ammunition for a weapon, by load."""
    return {
        item.load: at
        for at, item in enumerate(character.items)
        if item.kind == "ammunition" and item.name == weapon
    }


def capacity(weapon: Weapon, item: Item) -> int:
    """The size of a weapon's magazine, or 0 if loading is part of its rate of fire."""
    return weapon.other_magazines.get(item.size, weapon.shots or 0)


def shots_left(character: ImperiumCharacter, item: Item, weapon: Weapon) -> int | None:
    """The shots that it has before a reload, or None if its ammunition is not counted."""
    if weapon.shots:
        return max(capacity(weapon, item) - item.used, 0)
    if item.load or weapon.ammo_cost:
        at = spare_ammunition(character, item.name).get(item.load)
        return 0 if at is None else character.items[at].count
    return item.count - item.on_ground if weapon.leaves_hand else None


def add_all(book: Book, character: ImperiumCharacter, items: list[Item]) -> ImperiumCharacter:
    for item in items:
        character = add(book, character, item)
    return character


def counted(item: Item, count: int) -> str:
    return item_names.counted(label(item), count)
