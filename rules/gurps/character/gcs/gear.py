"""What a character carries after a second import: the sheet's edits, on top of play's."""

from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from rules.core.text.names import fold
from rules.gurps.catalogue.book import Book
from rules.gurps.character.entries import MOST_LISTED
from rules.gurps.character.gcs.document import require_at_most
from rules.gurps.character.model import MOST_WEAPONS, Build, CarriedArmour, CarriedWeapon
from rules.gurps.character.parsing import unused_name
from rules.gurps.character.stats import with_book_figures

# A weapon, a piece of armour, or the name and count of a plain item.
_Entry: TypeAlias = CarriedWeapon | CarriedArmour | tuple[str, int]


class _Stack(NamedTuple):
    """All the gear of one name. What is a weapon here may be a plain item on the sheet."""

    name: str = ""
    quantity: int = 0
    entries: tuple[_Entry, ...] = ()

    @property
    def weapon(self) -> CarriedWeapon | None:
        return next((entry for entry in self.entries if isinstance(entry, CarriedWeapon)), None)


def _stacks(book: Book, build: Build) -> dict[str, _Stack]:
    weapons = [weapon for weapon in build.weapons if not with_book_figures(book, weapon).natural]
    entries: list[_Entry] = [*weapons, *build.armour, *build.items.items()]
    stacks: dict[str, _Stack] = {}
    for entry in entries:
        name, quantity = entry if isinstance(entry, tuple) else (entry.name, 1)
        stack = stacks.get(fold(name), _Stack(name))
        stacks[fold(name)] = _Stack(stack.name, stack.quantity + quantity, (*stack.entries, entry))
    return stacks


def gear_counts(book: Book, build: Build) -> dict[str, int]:
    """How many of each thing a build carries, money included."""
    return {stack.name: stack.quantity for stack in _stacks(book, build).values()}


def merge_gear(book: Book, played: Build, sheet: Build) -> tuple[Build, list[str]]:
    """`sheet` with the merged gear, and the counts on it that were overruled, in words.

    A count that has changed on the sheet alone is taken. Otherwise play's stands. The two are
    never added, because a player may have copied into GCS what they gained here.
    """
    held, filed = _stacks(book, played), _stacks(book, sheet)
    # With no record of what the last sheet listed, any difference may have come from play.
    recorded = played.saved.gear if played.saved else {}
    before = {fold(name): quantity for name, quantity in (recorded or {}).items()}
    entries: list[_Entry] = []
    overruled = []
    for key in held | filed:
        here, there = held.get(key, _Stack()), filed.get(key, _Stack())
        last = None if recorded is None else before.get(key, 0)
        edited = there.quantity != last
        if here.quantity == there.quantity:
            # The sheet's DR counts armour that is newly copied onto it.
            from_sheet = bool(there.weapon) or (last == 0 and not here.weapon)
        else:
            from_sheet = here.quantity == last
            if edited and not from_sheet and there.quantity + (last or 0):
                name = here.name or there.name
                overruled.append(f"{name} {here.quantity:,} (file {there.quantity:,})")
        for entry in (there if from_sheet else here).entries:
            if isinstance(entry, CarriedWeapon) and here.weapon and there.weapon:
                entry = replace(there.weapon, ready=here.weapon.ready, fired=here.weapon.fired)
            entries.append(entry)
    return _with_gear(sheet, entries), overruled


def _with_gear(sheet: Build, entries: list[_Entry]) -> Build:
    """The sheet's build, with these entries in place of all but its natural weapons."""
    weapons = [entry for entry in entries if isinstance(entry, CarriedWeapon)]
    armour = tuple(entry for entry in entries if isinstance(entry, CarriedArmour))
    items = dict(entry for entry in entries if isinstance(entry, tuple))
    for natural in (weapon for weapon in sheet.weapons if weapon.natural):
        name = unused_name(natural.name, {fold(weapon.name) for weapon in weapons})
        weapons.append(replace(natural, name=name))
    require_at_most(len(weapons), MOST_WEAPONS, "weapons")
    require_at_most(len(items), MOST_LISTED, "kinds of equipment")
    return replace(sheet, weapons=tuple(weapons), armour=armour, items=items)
