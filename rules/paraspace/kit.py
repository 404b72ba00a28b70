"""Owning, holding, wearing and loading things. Each function returns the changed character."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from rules.core.mechanics import item_names
from rules.core.mechanics.money import Currency
from rules.core.text.names import listed
from rules.errors import Refusal
from rules.paraspace.book import Book
from rules.paraspace.character import (
    MOST_FUNDS,
    MOST_ITEMS,
    MOST_LOTS,
    MOST_OF_AN_ITEM,
    SECOND,
    Load,
    Lot,
    Person,
    with_kit,
    with_stance,
)
from rules.paraspace.gear_rows import Armour, MeleeWeapon, MissileWeapon, Shield, Weapon

MAIN_HAND, OFF_HAND, TWO_HANDS, ONE_HAND = HANDS = (
    "main hand",
    "off hand",
    "two hands",
    "one hand",
)


UN = Currency("funds", ("un", "unit", "units"), "{} un", MOST_FUNDS, decimals=2)
money = UN.show
counted = item_names.counted


def _set(counts: dict[str, int], name: str, count: int) -> dict[str, int]:
    return {key: number for key, number in (counts | {name: count}).items() if number > 0}


def pay(person: Person, hundredths: int) -> Person:
    """A negative amount is received."""
    funds = person.kit.funds - hundredths
    if funds < 0:
        raise Refusal(
            f"That takes {money(hundredths)}; {person.name} has {money(person.kit.funds)}."
        )
    if funds > 100 * MOST_FUNDS:
        raise Refusal(f"Nobody can hold more than {MOST_FUNDS:,} un.")
    return with_kit(person, funds=funds)


def gain(person: Person, name: str, count: int) -> Person:
    items = _set(person.kit.items, name, person.kit.items.get(name, 0) + count)
    if len(items) > MOST_ITEMS or items.get(name, 0) > MOST_OF_AN_ITEM:
        raise Refusal(
            f"A character can own {MOST_ITEMS} kinds of thing, and {MOST_OF_AN_ITEM:,} of each."
        )
    return with_kit(person, items=items)


def lose(person: Person, name: str, count: int) -> Person:
    """Spares go first. The rounds in a weapon that goes are kept."""
    left = person.kit.items.get(name, 0) - count
    if left < 0:
        raise Refusal(f"{person.name} has only {left + count} of {name}.")
    person = with_kit(
        person,
        items=_set(person.kit.items, name, left),
        worn=_set(person.kit.worn, name, min(person.kit.worn.get(name, 0), left)),
    )
    if person.kit.lots:
        person = with_kit(person, lots=tuple(_split_lots(person, name, count)[1]))
    if not left and person.kit.coating and person.kit.coating.weapon == name:
        person = with_kit(person, coating=None)
    for key in (name, name + SECOND)[left:]:
        person = unload(person, key)
    while spare(person, name) < 0:
        grounded = list(person.stance.grounded)
        if name in grounded:
            grounded.remove(name)
            person = with_stance(person, grounded=tuple(grounded))
        else:
            person = release(person, off_hand=person.kit.off == name)
    return person


def _split_lots(person: Person, name: str, count: int) -> tuple[list[Lot], list[Lot]]:
    """The oldest `count` doses of that name, and all the rest."""
    taken, rest = [], []
    for lot in person.kit.lots:
        share = min(lot.count, count) if lot.name == name else 0
        count -= share
        taken += [replace(lot, count=share)] if share else []
        rest += [replace(lot, count=lot.count - share)] if share < lot.count else []
    return taken, rest


def oldest_lots(person: Person, name: str, count: int) -> list[Lot]:
    return _split_lots(person, name, count)[0]


def with_lots(person: Person, lots: Iterable[Lot]) -> Person:
    """Record the harvests of doses that they have just gained."""
    every = sorted([*person.kit.lots, *lots], key=lambda lot: lot.seconds or 10**10)
    return with_kit(person, lots=tuple(every[:MOST_LOTS]))


def spare(person: Person, name: str) -> int:
    """How many are neither in hand nor on the ground."""
    kit = person.kit
    return kit.items.get(name, 0) - (kit.main, kit.off, *person.stance.grounded).count(name)


def release(person: Person, *, off_hand: bool) -> Person:
    person = with_stance(person, aim=0) if person.stance.aim else person
    return with_kit(person, off="") if off_hand else with_kit(person, main="", both=False)


def let_fall(person: Person, *, off_hand: bool) -> Person:
    name = person.kit.off if off_hand else person.kit.main
    person = release(person, off_hand=off_hand)
    return with_stance(person, grounded=(*person.stance.grounded, name))


def empty_handed(person: Person, *, dropped: bool) -> Person:
    for off_hand, name in enumerate((person.kit.main, person.kit.off)):
        if name:
            person = (let_fall if dropped else release)(person, off_hand=bool(off_hand))
    return person


def grip_for(person: Person, row: Weapon, how: str) -> str:
    """Which of the first three HANDS it goes in."""
    usual = OFF_HAND if isinstance(row, Shield) else MAIN_HAND
    if how == ONE_HAND:
        how = OFF_HAND if person.kit.off == row.name else usual
    how = how or (TWO_HANDS if row.hnd == "2" else usual)
    if how != TWO_HANDS and isinstance(row, MissileWeapon) and row.drawn:
        raise Refusal(f"{row.name} needs both hands.")
    if how == TWO_HANDS and row.hnd != "2" and not isinstance(row, MeleeWeapon):
        raise Refusal(f"{row.name} gains nothing from a second hand.")
    return how


def in_the_way(person: Person, row: Weapon, grip: str) -> list[bool]:
    """The hands that must be emptied first, as whether each is the off hand."""
    kit = person.kit
    main = kit.main not in ("", row.name) and (grip != OFF_HAND or kit.both)
    off = kit.off not in ("", row.name) or (kit.off == kit.main != "" and grip == TWO_HANDS)
    return [False] * main + [True] * (off and grip != MAIN_HAND)


def hold(person: Person, row: Weapon, grip: str) -> Person:
    """Put away whatever is in the way, and take hold of it."""
    for off_hand in in_the_way(person, row, grip):
        person = release(person, off_hand=off_hand)
    to_off = grip == OFF_HAND
    there, other = (person.kit.off, person.kit.main)[:: 1 if to_off else -1]
    if (
        there != row.name
        and other == row.name
        and (spare(person, row.name) < 1 or grip == TWO_HANDS)
    ):
        person = release(person, off_hand=not to_off)
    if there != row.name and spare(person, row.name) < 1:
        raise Refusal(f"{row.name} is on the ground. Use /action name:Pick up.")
    if to_off:
        return with_kit(person, off=row.name, both=False)
    return with_kit(person, main=row.name, both=grip == TWO_HANDS)


def wear(person: Person, row: Armour, count: int | None = None) -> Person:
    """With no count, as many as they own and can wear."""
    most = min(person.kit.items.get(row.name, 0), row.most)
    wanted = most if count is None else person.kit.worn.get(row.name, 0) + count
    if wanted > most:
        raise Refusal(f"{person.name} can wear at most {most} of {row.name}.")
    return with_kit(person, worn=_set(person.kit.worn, row.name, wanted))


def take_off(person: Person, name: str, count: int) -> Person:
    return with_kit(person, worn=_set(person.kit.worn, name, person.kit.worn[name] - count))


def rounds_in(person: Person, key: str) -> int:
    load = person.kit.loaded.get(key)
    return load.rounds if load else 0


def unload(person: Person, key: str) -> Person:
    load = person.kit.loaded.get(key)
    return gain(fire(person, key, load.rounds), load.ammunition, load.rounds) if load else person


def fire(person: Person, key: str, rounds: int) -> Person:
    loaded = dict(person.kit.loaded)
    load = loaded.pop(key)
    if load.rounds > rounds:
        loaded[key] = Load(load.ammunition, load.rounds - rounds)
    return with_kit(person, loaded=loaded)


def loadable(
    book: Book, person: Person, row: MissileWeapon, key: str, ammunition: str = ""
) -> tuple[str, int]:
    """What a reload would put in, and how many rounds. It keeps to what is loaded if it can."""
    if not row.ammo:
        raise Refusal(f"{row.name} never runs out.")
    load, items = person.kit.loaded.get(key), person.kit.items
    kinds = [ammunition] if ammunition else [book.ammunition[name].name for name in row.ammo]
    if load and not ammunition:
        kinds = [load.ammunition]
    name = next((name for name in kinds if items.get(name)), kinds[0])
    room = row.cap - (load.rounds if load and load.ammunition == name else 0)
    if room < 1:
        raise Refusal(f"{row.name} is already fully loaded.")
    if not items.get(name):
        raise Refusal(f"There is no {listed(kinds)} to load. Get some with /gear buy.")
    return name, min(room, items[name])


def load(person: Person, key: str, ammunition: str, rounds: int) -> Person:
    old = person.kit.loaded.get(key)
    if old and old.ammunition != ammunition:
        person = unload(person, key)
    now = Load(ammunition, rounds_in(person, key) + rounds)
    return with_kit(lose(person, ammunition, rounds), loaded=person.kit.loaded | {key: now})


def top_up(book: Book, person: Person, row: Weapon, key: str) -> Person:
    """Loaded as far as their ammunition allows."""
    if isinstance(row, MissileWeapon):
        with suppress(Refusal):
            return load(person, key, *loadable(book, person, row, key))
    return person


def made_ready(book: Book, person: Person, names: Iterable[str]) -> Person:
    """Wear the armour among these, load the guns, and hold the first weapon and shield."""
    rows = [book.item(name) for name in names]
    for row in sorted(rows, key=lambda row: isinstance(row, Shield)):
        if isinstance(row, Armour):
            person = wear(person, row)
        elif isinstance(row, Weapon):
            person, grip = top_up(book, person, row, row.name), grip_for(person, row, "")
            if not in_the_way(person, row, grip):
                person = hold(person, row, grip)
    return person
