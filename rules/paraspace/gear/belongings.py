"""Owning, holding, wearing and loading things. A change returns the changed character."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from rules.core.text.names import listed
from rules.errors import NothingToDo, Refusal
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.gear import Armour, MeleeWeapon, MissileWeapon, Shield, Weapon
from rules.paraspace.character.model import (
    MOST_ITEMS,
    MOST_LOTS,
    MOST_OF_AN_ITEM,
    SECOND,
    DoseLot,
    Load,
    ParaSpaceCharacter,
    with_belongings,
    with_stance,
)

MAIN_HAND, OFF_HAND, TWO_HANDS, ONE_HAND = HANDS = (
    "main hand",
    "off hand",
    "two hands",
    "one hand",
)


def _set(counts: dict[str, int], name: str, count: int) -> dict[str, int]:
    return {key: number for key, number in (counts | {name: count}).items() if number > 0}


def gain(character: ParaSpaceCharacter, name: str, count: int) -> ParaSpaceCharacter:
    items = _set(character.belongings.items, name, character.belongings.items.get(name, 0) + count)
    if len(items) > MOST_ITEMS or items.get(name, 0) > MOST_OF_AN_ITEM:
        raise Refusal(
            f"A character can own {MOST_ITEMS} kinds of thing, and {MOST_OF_AN_ITEM:,} of each."
        )
    return with_belongings(character, items=items)


def lose(character: ParaSpaceCharacter, name: str, count: int) -> ParaSpaceCharacter:
    """Remove items, spares before those in use. A lost weapon's ammunition is kept."""
    left = character.belongings.items.get(name, 0) - count
    if left < 0:
        raise Refusal(f"{character.name} has only {left + count} of {name}.")
    character = with_belongings(
        character,
        items=_set(character.belongings.items, name, left),
        worn=_set(
            character.belongings.worn, name, min(character.belongings.worn.get(name, 0), left)
        ),
    )
    if character.belongings.lots:
        character = with_belongings(character, lots=tuple(_split_lots(character, name, count)[1]))
    if not left and character.belongings.coating and character.belongings.coating.weapon == name:
        character = with_belongings(character, coating=None)
    for key in (name, name + SECOND)[left:]:
        character = unload(character, key)
    while spare(character, name) < 0:
        grounded = list(character.stance.grounded)
        if name in grounded:
            grounded.remove(name)
            character = with_stance(character, grounded=tuple(grounded))
        else:
            character = release(character, off_hand=character.belongings.off == name)
    return character


def _split_lots(
    character: ParaSpaceCharacter, name: str, count: int
) -> tuple[list[DoseLot], list[DoseLot]]:
    """The oldest `count` doses of that name, and all the rest."""
    taken, rest = [], []
    for lot in character.belongings.lots:
        share = min(lot.count, count) if lot.name == name else 0
        count -= share
        taken += [replace(lot, count=share)] if share else []
        rest += [replace(lot, count=lot.count - share)] if share < lot.count else []
    return taken, rest


def oldest_lots(character: ParaSpaceCharacter, name: str, count: int) -> list[DoseLot]:
    return _split_lots(character, name, count)[0]


def with_lots(character: ParaSpaceCharacter, lots: Iterable[DoseLot]) -> ParaSpaceCharacter:
    """Record which harvests some newly gained doses came from."""
    every = sorted([*character.belongings.lots, *lots], key=lambda lot: lot.seconds or 10**10)
    return with_belongings(character, lots=tuple(every[:MOST_LOTS]))


def in_hand(character: ParaSpaceCharacter) -> list[str]:
    """The names of what they hold, the main hand's first."""
    return [name for name in (character.belongings.main, character.belongings.off) if name]


def spare(character: ParaSpaceCharacter, name: str) -> int:
    """How many of an item are neither in hand nor on the ground."""
    own = character.belongings
    return own.items.get(name, 0) - (own.main, own.off, *character.stance.grounded).count(name)


def release(character: ParaSpaceCharacter, *, off_hand: bool) -> ParaSpaceCharacter:
    character = with_stance(character, aim=0) if character.stance.aim else character
    return with_belongings(character, off="") if off_hand else _in_main_hand(character, "")


def _in_main_hand(
    character: ParaSpaceCharacter, name: str, *, both: bool = False
) -> ParaSpaceCharacter:
    """Making or parting a matched pair changes the off hand's key, so its load follows it."""
    was = character.belongings.load_key(off_hand=True)
    character = with_belongings(character, main=name, both=both)
    return _swap_loads(character, was, character.belongings.load_key(off_hand=True))


def _swap_loads(character: ParaSpaceCharacter, one: str, other: str) -> ParaSpaceCharacter:
    keys = {one: other, other: one}
    loaded = {keys.get(key, key): load for key, load in character.belongings.loaded.items()}
    return with_belongings(character, loaded=loaded)


def let_fall(character: ParaSpaceCharacter, *, off_hand: bool) -> ParaSpaceCharacter:
    name = character.belongings.off if off_hand else character.belongings.main
    character = release(character, off_hand=off_hand)
    return with_stance(character, grounded=(*character.stance.grounded, name))


def empty_handed(character: ParaSpaceCharacter, *, dropped: bool) -> ParaSpaceCharacter:
    for off_hand, name in enumerate((character.belongings.main, character.belongings.off)):
        if name:
            character = (let_fall if dropped else release)(character, off_hand=bool(off_hand))
    return character


def grip_for(character: ParaSpaceCharacter, row: Weapon, how: str) -> str:
    """Where a weapon will be held: MAIN_HAND, OFF_HAND or TWO_HANDS."""
    usual = OFF_HAND if isinstance(row, Shield) else MAIN_HAND
    if how == ONE_HAND:
        how = OFF_HAND if character.belongings.off == row.name else usual
    how = how or (TWO_HANDS if row.hnd == "2" else usual)
    if how != TWO_HANDS and isinstance(row, MissileWeapon) and row.drawn:
        raise Refusal(f"{row.name} needs both hands.")
    if how == TWO_HANDS and row.hnd != "2" and not isinstance(row, MeleeWeapon):
        raise Refusal(f"{row.name} gains nothing from a second hand.")
    return how


def in_the_way(character: ParaSpaceCharacter, row: Weapon, grip: str) -> list[bool]:
    """The hands to empty before holding a weapon: False for the main, True for the off hand."""
    own = character.belongings
    main = own.main not in ("", row.name) and (grip != OFF_HAND or own.both)
    off = own.off not in ("", row.name) or (own.off == own.main != "" and grip == TWO_HANDS)
    return [False] * main + [True] * (off and grip != MAIN_HAND)


def hold(character: ParaSpaceCharacter, row: Weapon, grip: str) -> ParaSpaceCharacter:
    """Take hold of a weapon, putting away whatever is in the way."""
    for off_hand in in_the_way(character, row, grip):
        character = release(character, off_hand=off_hand)
    to_off = grip == OFF_HAND
    there, other = (character.belongings.off, character.belongings.main)[:: 1 if to_off else -1]
    if (
        there != row.name
        and other == row.name
        and (spare(character, row.name) < 1 or grip == TWO_HANDS)
    ):
        character = release(character, off_hand=not to_off)
    if there != row.name and spare(character, row.name) < 1:
        raise Refusal(f"{row.name} is on the ground. Use /action name:Pick up.")
    second = row.name + SECOND
    if row.name not in (there, other) and rounds_in(character, second) > rounds_in(
        character, row.name
    ):
        # Of two like guns, they draw the fuller.
        character = _swap_loads(character, row.name, second)
    if to_off:
        return with_belongings(character, off=row.name, both=False)
    return _in_main_hand(character, row.name, both=grip == TWO_HANDS)


def wear(
    character: ParaSpaceCharacter, row: Armour, count: int | None = None
) -> ParaSpaceCharacter:
    """Put on armour: with no count, as many pieces as they own and can wear."""
    most = min(character.belongings.items.get(row.name, 0), row.most)
    wanted = most if count is None else character.belongings.worn.get(row.name, 0) + count
    if wanted > most:
        raise Refusal(f"{character.name} can wear at most {most} of {row.name}.")
    return with_belongings(character, worn=_set(character.belongings.worn, row.name, wanted))


def take_off(character: ParaSpaceCharacter, name: str, count: int) -> ParaSpaceCharacter:
    return with_belongings(
        character,
        worn=_set(character.belongings.worn, name, character.belongings.worn[name] - count),
    )


def rounds_in(character: ParaSpaceCharacter, key: str) -> int:
    load = character.belongings.loaded.get(key)
    return load.rounds if load else 0


def unload(character: ParaSpaceCharacter, key: str) -> ParaSpaceCharacter:
    load = character.belongings.loaded.get(key)
    return (
        gain(fire(character, key, load.rounds), load.ammunition, load.rounds) if load else character
    )


def fire(character: ParaSpaceCharacter, key: str, rounds: int) -> ParaSpaceCharacter:
    loaded = dict(character.belongings.loaded)
    load = loaded.pop(key)
    if load.rounds > rounds:
        loaded[key] = Load(load.ammunition, load.rounds - rounds)
    return with_belongings(character, loaded=loaded)


def loadable(
    book: Book, character: ParaSpaceCharacter, row: MissileWeapon, key: str, ammunition: str = ""
) -> tuple[str, int]:
    """What a reload would put in, and how many rounds. It keeps to what is loaded if it can."""
    if not row.ammo:
        raise NothingToDo(f"{row.name} never runs out.")
    load, items = character.belongings.loaded.get(key), character.belongings.items
    fitting = [book.ammunition[name].name for name in row.ammo]
    kinds = [ammunition] if ammunition else fitting
    if load and not ammunition:
        kinds = [load.ammunition]
    name = next((name for name in kinds if items.get(name)), kinds[0])
    room = row.cap - (load.rounds if load and load.ammunition == name else 0)
    if room < 1:
        raise NothingToDo(f"{row.name} is already fully loaded.")
    if not items.get(name):
        other = next(filter(items.get, fitting), None)
        raise Refusal(
            f"There is no {listed(kinds)} to load.",
            f"Use /gear reload how:{other}." if other else "Between fights, /gear buy gets more.",
        )
    return name, min(room, items[name])


def load(
    character: ParaSpaceCharacter, key: str, ammunition: str, rounds: int
) -> ParaSpaceCharacter:
    old = character.belongings.loaded.get(key)
    if old and old.ammunition != ammunition:
        character = unload(character, key)
    now = Load(ammunition, rounds_in(character, key) + rounds)
    return with_belongings(
        lose(character, ammunition, rounds), loaded=character.belongings.loaded | {key: now}
    )


def top_up(book: Book, character: ParaSpaceCharacter, row: Weapon, key: str) -> ParaSpaceCharacter:
    """Load a weapon as far as their ammunition allows."""
    if isinstance(row, MissileWeapon):
        with suppress(Refusal):
            return load(character, key, *loadable(book, character, row, key))
    return character


def equip_all(
    book: Book, character: ParaSpaceCharacter, names: Iterable[str]
) -> ParaSpaceCharacter:
    """Wear the armour among these, load the guns, and hold the first weapon and shield."""
    rows = [book.item(name) for name in names]
    for row in sorted(rows, key=lambda row: isinstance(row, Shield)):
        if isinstance(row, Armour):
            character = wear(character, row)
        elif isinstance(row, Weapon):
            character, grip = top_up(book, character, row, row.name), grip_for(character, row, "")
            if not in_the_way(character, row, grip):
                character = hold(character, row, grip)
    return character
