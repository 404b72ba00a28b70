"""What a character carries: finding, adding and spending it."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from rules.core.character.model import derived
from rules.core.text.names import Names
from rules.errors import Refusal
from rules.imperium.book import Book
from rules.imperium.rows.gear import Equipment
from rules.imperium.rows.weapons import Weapon
from rules.imperium.trooper import MOST_COUNT, MOST_ITEMS, Item, Place, Trooper

AMMUNITION = " ammunition"


def label(item: Item) -> str:
    """The name that it is listed and typed under."""
    if item.kind != "ammunition":
        return item.name
    return f"{item.name}{AMMUNITION}" + (f" ({item.load})" if item.load else "")


def ammunition_names(weapon: Weapon) -> tuple[str, ...]:
    words = (AMMUNITION, " ammo", *([" arrows"] if weapon.takes == "arrow" else []))
    return tuple(name + word for name in (weapon.name, *weapon.aliases) for word in words)


def aliases(book: Book, item: Item) -> tuple[str, ...]:
    match item.kind:
        case "weapon":
            return book.arm(item.name).aliases
        case "armour":
            return book.armour[item.name].aliases
        case "equipment":
            return book.equipment[item.name].aliases
        case "ammunition" if not item.load:
            return ammunition_names(book.arm(item.name))
    return ()


def carried(book: Book, trooper: Trooper, among: Iterable[int] | None = None) -> Names[int]:
    """Places in their pack, by name. Of several alike, the first stands for all."""
    first: dict[str, int] = {}
    for at in range(len(trooper.items)) if among is None else among:
        first.setdefault(label(trooper.items[at]), at)
    others = [(name, at) for at in first.values() for name in aliases(book, trooper.items[at])]
    return Names("item", [*first.items(), *others])


def find_item(book: Book, trooper: Trooper, typed: str, among: Iterable[int] | None = None) -> int:
    if not typed.strip():
        raise Refusal("Name the item.")
    places = list(range(len(trooper.items)) if among is None else among)
    # “Medium pistol” means the pistol, though its ammunition answers to that too.
    things = carried(book, trooper, (at for at in places if trooper.items[at].kind != "ammunition"))
    names = things if things.matches(typed) else carried(book, trooper, places)
    if not names.matches(typed):
        raise Refusal(f"{trooper.name} has no “{typed}” to do that with. See /gear list.")
    return names.find(typed)


@derived
def _weapon_rows(book: Book, trooper: Trooper) -> list[tuple[int, Weapon]]:
    return [(at, book.arm(i.name)) for at, i in enumerate(trooper.items) if i.kind == "weapon"]


def weapons(book: Book, trooper: Trooper) -> Iterator[tuple[int, Item, Weapon]]:
    for at, weapon in _weapon_rows(book, trooper):
        yield at, trooper.items[at], weapon


def equipment(book: Book, trooper: Trooper) -> Iterator[tuple[int, Item, Equipment]]:
    for at, item in enumerate(trooper.items):
        if item.kind == "equipment":
            yield at, item, book.equipment[item.name]


def held(trooper: Trooper, hand: Place = "main hand") -> int | None:
    for at, item in enumerate(trooper.items):
        if item.place == hand:
            return at
    return None


def hold(trooper: Trooper, at: int, hand: Place) -> Trooper:
    """Put a weapon in a hand, and stow whatever was there."""
    if (old := held(trooper, hand)) is not None:
        trooper = change(trooper, old, place="")
    return change(trooper, at, place=hand)


def change(trooper: Trooper, at: int, **changes: Any) -> Trooper:
    items = trooper.items
    return replace(trooper, items=(*items[:at], replace(items[at], **changes), *items[at + 1 :]))


def count_shot(trooper: Trooper, at: int, *, used: int, ready: int, fouling: int) -> Trooper:
    items = list(trooper.items)
    items[at] = replace(items[at], used=used, ready=ready, fouling=fouling)
    return trooper.counting(items=tuple(items))


def take(trooper: Trooper, at: int, count: int) -> Trooper:
    item = trooper.items[at]
    if count < item.count:
        return change(trooper, at, count=item.count - count)
    return replace(trooper, items=trooper.items[:at] + trooper.items[at + 1 :])


def stacks(book: Book, item: Item) -> bool:
    """Whether one is as good as another. The rest have a state of their own."""
    if item.kind == "weapon":
        weapon = book.arm(item.name)
        return weapon.melee or weapon.thrown
    if item.kind == "equipment":
        row = book.equipment[item.name]
        return not (row.heals or row.armour or row.exo_skeleton)
    return item.kind != "armour"


def add(book: Book, trooper: Trooper, new: Item) -> Trooper:
    if not stacks(book, new):
        return _append(trooper, (replace(new, count=1),) * min(new.count, MOST_ITEMS + 1))
    for at, item in enumerate(trooper.items):
        if item.name == new.name and replace(item, count=new.count, place=new.place) == new:
            _check_count(item.count + new.count)
            return change(trooper, at, count=item.count + new.count)
    _check_count(new.count)
    return _append(trooper, (new,))


def _append(trooper: Trooper, items: tuple[Item, ...]) -> Trooper:
    if len(trooper.items) + len(items) > MOST_ITEMS:
        raise Refusal(f"A character can carry at most {MOST_ITEMS} lots of gear. Drop some.")
    return replace(trooper, items=trooper.items + items)


def _check_count(count: int) -> None:
    if count > MOST_COUNT:
        raise Refusal(f"A character can carry at most {MOST_COUNT:,} of one thing.")


def spares(trooper: Trooper, weapon: str) -> dict[str, int]:
    """Where their ammunition for a weapon is, by load."""
    return {
        item.load: at
        for at, item in enumerate(trooper.items)
        if item.kind == "ammunition" and item.name == weapon
    }


def capacity(weapon: Weapon, item: Item) -> int:
    """Of its magazine, or 0 if loading is part of its rate of fire."""
    return weapon.other_magazines.get(item.size, weapon.shots or 0)


def shots_left(trooper: Trooper, item: Item, weapon: Weapon) -> int | None:
    """Before a reload. None if it needs nothing that is counted."""
    if weapon.shots:
        return max(capacity(weapon, item) - item.used, 0)
    if item.load or weapon.ammo_cost:
        at = spares(trooper, item.name).get(item.load)
        return 0 if at is None else trooper.items[at].count
    return item.count - item.away if weapon.leaves_hand else None
