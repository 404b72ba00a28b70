"""GURPS goods and money, as the shared /gear verbs handle them."""

import math
from fractions import Fraction
from typing import TypeAlias

from msgspec.structs import replace

from rules.core.catalogue.book import per_book
from rules.core.character.model import derived
from rules.core.combat import turns
from rules.core.gear.inventory import Goods, Inventory, Order, Supplied
from rules.core.gear.item_names import whole_match
from rules.core.gear.money import Currency
from rules.core.requests import Gear
from rules.core.text.names import Names, among, fold, listed
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import Armour, Item, Weapon
from rules.gurps.character.entries import find_entry, with_count, with_entry, without_entry
from rules.gurps.character.model import (
    MOST_QUANTITY,
    MOST_WEAPONS,
    Build,
    CarriedArmour,
    CarriedWeapon,
    GameScene,
    GurpsCharacter,
)
from rules.gurps.character.parsing import parse_armour, parse_custom_weapon, unused_name
from rules.gurps.character.stats import changed_dr, stats_of, with_book_dr, with_book_figures
from rules.gurps.gear.handing_over import hand_over, take_back
from rules.gurps.gear.stacks import Belonging, figures_of, in_use, name_of, stacks, unnumbered
from rules.gurps.gear.weapon_lines import strike_line
from rules.gurps.health.crippling import SIDES, crowded_out, is_only_figures, usable_hands
from rules.gurps.health.hindrances import take_turn

# Weapons and armour are listed one by one. A plain item's name stands for any number of it.
Belongings: TypeAlias = tuple[Belonging, ...]
Listed: TypeAlias = Weapon | Armour | Item
# Money is kept among the items, under this name.
DOLLARS = Currency("Money", ("dollar", "dollars", "buck", "bucks"), "${}", MOST_QUANTITY)
MOST_AT_ONCE = 20


def tradable(book: Book, build: Build) -> list[Belonging]:
    """Everything that a character carries, apart from money and natural weapons."""
    weapons = [w for w in build.weapons if not with_book_figures(book, w).natural]
    purse = _stored_name(build, DOLLARS.name)
    return [*weapons, *build.armour, *(name for name in build.items if name != purse)]


def _stored_name(build: Build, name: str) -> str:
    return next((old for old in build.items if fold(old) == fold(name)), name)


def _gain(book: Book, build: Build, belonging: Belonging, count: int) -> Build:
    if isinstance(belonging, str):
        name = _stored_name(build, belonging)
        total = build.items.get(name, 0) + count
        if total > MOST_QUANTITY:
            raise Refusal(f"A character can carry at most {MOST_QUANTITY:,} of one thing.")
        return replace(build, items=with_count(build.items, name, total))
    for _ in range(count):
        entries = build.weapons if isinstance(belonging, CarriedWeapon) else build.armour
        new = _with_unique_name(book, belonging, [entry.name for entry in entries])
        if isinstance(new, CarriedArmour) and any(
            worn.on and fold(unnumbered(worn.name)) == fold(belonging.name) for worn in build.armour
        ):
            # Nobody wears two of one thing.
            new = replace(new, on=False)
        if isinstance(new, CarriedWeapon):
            build = replace(build, weapons=with_entry(build.weapons, new, MOST_WEAPONS))
        else:
            build = replace(build, armour=with_entry(build.armour, new))
    return build


def _with_unique_name(
    book: Book, belonging: CarriedWeapon | CarriedArmour, taken: list[str]
) -> CarriedWeapon | CarriedArmour:
    """Number a second weapon or armour of one name, copying in the rulebook's figures."""
    name = unused_name(belonging.name, set(map(fold, taken)))
    if name == belonging.name:
        return belonging
    if isinstance(belonging, CarriedWeapon):
        return replace(with_book_figures(book, belonging), name=name)
    worn = with_book_dr(book, belonging)
    return replace(worn, name=name, dr=worn.dr or 0)


def with_sheet_figures(build: Build, belonging: Belonging) -> Belonging:
    """A plain item that is armour on their GCS sheet as that armour, and anything else as it is."""
    if isinstance(belonging, str) and build.saved and build.items[belonging] <= MOST_AT_ONCE:
        return find_entry(build.saved.armour, belonging) or belonging
    return belonging


def unpack_armour(build: Build, item: str) -> Build:
    """The build with a GCS sheet's armour moved from its items to the end of its armour.

    Each piece then counts by its own figures, rather than as part of the sheet's DR.
    """
    rows = (
        [row for row in build.saved.armour if fold(row.name) == fold(item)] if build.saved else []
    )
    spares = [replace(row, on=False) for row in rows[:1] * build.items[item]]
    armour = build.armour
    for piece in [*rows, *spares][: build.items[item]]:
        name = unused_name(piece.name, {fold(worn.name) for worn in armour})
        armour = with_entry(armour, replace(piece, name=name))
    return replace(build, armour=armour, items=with_count(build.items, item, 0))


def _put_away(book: Book, build: Build, belonging: Belonging) -> tuple[Build, Belonging]:
    """The build that parts with a belonging, and that belonging, neither ready nor worn."""
    if isinstance(belonging, CarriedWeapon):
        return hand_over(book, build, belonging)
    return build, belonging if isinstance(belonging, str) else replace(belonging, on=False)


def _given(book: Book, character: GurpsCharacter, belonging: Belonging, count: int) -> Build:
    if isinstance(belonging, CarriedWeapon) and usable_hands(character) < len(SIDES):
        # Only /gear equip works out what a good hand can take.
        ready = belonging.ready and with_book_figures(book, belonging).natural
        belonging = replace(belonging, ready=ready)
    return _gain(book, character.build, belonging, count)


def _held_if_room(book: Book, build: Build, had: int) -> tuple[Build, str]:
    """The build with any weapon after the first `had` put away if no hand is free, and a note."""
    new, build = build.weapons[had:], replace(build, weapons=build.weapons[:had])
    stowed = []
    for weapon in new:
        if not weapon.ready or crowded_out(book, build, weapon):
            weapon = replace(weapon, ready=False)
            stowed.append(weapon.name)
        build = replace(build, weapons=(*build.weapons, weapon))
    note = f"No hand is free for {listed(stowed, 'and')}. Use /gear equip." if stowed else ""
    return build, note


# Listing the stash asks once for each name in it.
@derived
def _stacks(book: Book, build: Build) -> dict[str, list[Belonging]]:
    return stacks(book, tradable(book, build))


def _held(book: Book, build: Build, name: str) -> list[Belonging]:
    return _stacks(book, build).get(name, [])


def _count(build: Build, belonging: Belonging) -> int:
    return build.items[belonging] if isinstance(belonging, str) else 1


def _armour_of(book: Book, build: Build) -> list[CarriedArmour]:
    owned = (with_sheet_figures(build, each) for each in tradable(book, build))
    return [each for each in owned if isinstance(each, CarriedArmour)]


class GurpsInventory(Inventory[GurpsCharacter, Book, Belongings]):
    currency = DOLLARS
    sections = ("weapons", "armour", "items")
    unlisted_advice = (
        "It is a plain item. If it is a weapon or armour, drop it and add it with figures, "
        "such as how:Blades, sw cut or how:DR 4."
    )

    def funds(self, character: GurpsCharacter) -> int:
        return character.build.items.get(_stored_name(character.build, DOLLARS.name), 0)

    def with_funds(self, character: GurpsCharacter, amount: int) -> GurpsCharacter:
        build = character.build
        items = with_count(build.items, _stored_name(build, DOLLARS.name), amount)
        return replace(character, build=replace(build, items=items))

    def owned(self, book: Book, character: GurpsCharacter) -> Names[str]:
        names = _stacks(book, character.build)
        return among("item", [name for name in names if not is_only_figures(character, name)])

    def count(self, book: Book, character: GurpsCharacter, name: str) -> int:
        return sum(
            _count(character.build, belonging) for belonging in _held(book, character.build, name)
        )

    def take(
        self, book: Book, character: GurpsCharacter, name: str, count: int
    ) -> tuple[GurpsCharacter, Goods[Belongings]]:
        build, stack = character.build, _held(book, character.build, name)
        taken = []
        for each in stack[:count]:
            if isinstance(each, str):
                left = build.items[each] - count
                build = replace(build, items=with_count(build.items, each, left))
            elif isinstance(each, CarriedWeapon):
                build = replace(build, weapons=without_entry(build.weapons, each.name))
            else:
                build = replace(build, armour=without_entry(build.armour, each.name))
            if len(stack) > 1 and not isinstance(each, str):
                # Whoever gets them numbers them afresh.
                each = replace(each, name=unnumbered(each.name))
            build, each = _put_away(book, build, with_sheet_figures(character.build, each))
            taken.append(each)
        return replace(character, build=build), Goods(name, count, tuple(taken))

    def take_all(
        self, book: Book, character: GurpsCharacter
    ) -> tuple[GurpsCharacter, list[Goods[Belongings]]]:
        build = character.build
        kept = tuple(
            weapon
            for weapon in build.weapons
            if with_book_figures(book, weapon).natural or is_only_figures(character, weapon.name)
        )
        taken: list[Goods[Belongings]] = []
        for each in tradable(book, build):
            if each not in kept:
                build, going = _put_away(book, build, with_sheet_figures(build, each))
                taken.append(Goods(name_of(each), _count(build, each), (going,)))
        bare = replace(character, build=replace(build, weapons=kept, armour=(), items={}))
        return self.with_funds(bare, self.funds(character)), taken

    def put(
        self, book: Book, character: GurpsCharacter, goods: Goods[Belongings]
    ) -> GurpsCharacter:
        for each in goods.state:
            if isinstance(each, CarriedWeapon):
                build, each = take_back(book, character.build, each)
                character = replace(character, build=build)
            build = _given(book, character, each, goods.count // len(goods.state))
            character = replace(character, build=build)
        return character

    def spare_armour(self, book: Book, character: GurpsCharacter) -> list[str]:
        """A second piece of one name is a spare, and is left off."""
        first: dict[str, CarriedArmour] = {}
        for piece in sorted(_armour_of(book, character.build), key=lambda piece: not piece.on):
            first.setdefault(fold(unnumbered(piece.name)), piece)
        return [piece.name for piece in first.values() if not piece.on]

    def worn(self, book: Book, character: GurpsCharacter) -> list[str]:
        return [piece.name for piece in _armour_of(book, character.build) if piece.on]

    def plain(self, name: str, count: int) -> Goods[Belongings]:
        return Goods(name, count, (name,))

    def is_listed(self, book: Book, character: GurpsCharacter, name: str) -> bool:
        """Anyone can give a row's name to a weapon or armour with figures of their own."""
        rows: list[Listed] = [rows[name] for rows in (book.weapons, book.armour) if name in rows]
        usual = [figures_of(book, _new(row)) for row in rows]
        return any(figures_of(book, each) in usual for each in _held(book, character.build, name))

    def catalogue(self, book: Book) -> Names[Listed]:
        return _catalogue(book)

    def supply(
        self, book: Book, character: GurpsCharacter, order: Order
    ) -> Supplied[GurpsCharacter]:
        how, known = order.how, _catalogue(book)
        belonging: Belonging
        row = None
        if how.lower().startswith("dr") and not how[2:3].isalpha():
            belonging = parse_armour(book, f"{order.name}, {how}")
        elif how:
            belonging = parse_custom_weapon(book, character.build, order.name, how)
        else:
            belonging = _new(row := whole_match(known, order.name) or known.find(order.name))
        if order.count > MOST_AT_ONCE and not isinstance(belonging, str):
            raise Refusal(f"Add at most {MOST_AT_ONCE} weapons or pieces of armour at a time.")
        goods: Goods[Belongings] = Goods(name_of(belonging), order.count, (belonging,))
        # Money is in whole dollars. Rounding against the trader stops cents from being farmed.
        worth = _worth(row, order.count)
        price = None if worth is None else math.ceil(worth)
        read = _figures_read(book, character.build, belonging) if how else ""
        got = replace(character, build=_given(book, character, belonging, order.count))
        if order.paid:
            build, note = _held_if_room(book, got.build, len(character.build.weapons))
            got = replace(got, build=build)
            return Supplied(got, str(goods), price, read, afterwards=note)
        return Supplied(got, str(goods), price, read)

    def sell(
        self, book: Book, seller: GurpsCharacter, goods: Goods[Belongings]
    ) -> tuple[GurpsCharacter, int | None]:
        known, sold = _catalogue(book), goods.state[0]
        # A second weapon of one name is numbered.
        row = known.get(name_of(sold)) or known.get(unnumbered(name_of(sold)))
        if row and row.named and figures_of(book, sold) != figures_of(book, _new(row)):
            # Anyone can give that name to a weapon of their own.
            return seller, None
        worth = _worth(row, goods.count) if row and type(_new(row)) is type(sold) else None
        return seller, None if worth is None else math.floor(worth)

    def use_turn(self, scene: GameScene, request: Gear) -> bool:
        take_turn(scene, scene[request.who])
        return True

    def before_drop(
        self, scene: GameScene, character: GurpsCharacter, name: str, count: int
    ) -> bool:
        """Armour has to be taken off first, which takes a turn of anyone who has one."""
        build = character.build
        going = [
            with_sheet_figures(build, each)
            for each in _held(scene.book, build, name)[:count]
            if _count(build, each) <= count
        ]
        worn = any(isinstance(each, CarriedArmour) and in_use(each) for each in going)
        if worn and (turns.can_act(scene, character) or not scene.by_gm):
            take_turn(scene, character)
        return True

    def side_effects(self, book: Book, before: GurpsCharacter, after: GurpsCharacter) -> str:
        if before.build.armour == after.build.armour and not before.build.saved:
            return ""
        was, now = (stats_of(book, each.build) for each in (before, after))
        if all(was.dr("", place) == now.dr("", place) for place in now.body):
            return ""
        return f"DR is now {changed_dr(was, now)}{f', from {was.dr()}' * (was.dr() != now.dr())}."


def _figures_read(book: Book, build: Build, belonging: Belonging) -> str:
    """A typed weapon as the sheet will show it, so that a slip is seen at once."""
    if not isinstance(belonging, CarriedWeapon):
        return ""
    stats = stats_of(book, build)
    return "; ".join(strike_line(stats.strike(belonging, use)) for use in belonging.uses) + "."


@per_book
def _catalogue(book: Book) -> Names[Listed]:
    rows: list[Listed] = [*book.carried_weapons, *book.armour, *book.items]
    return Names("item", [(name, row) for row in rows for name in (row.name, *row.aliases)])


def _new(row: Listed) -> Belonging:
    if isinstance(row, Weapon):
        return CarriedWeapon(name=row.name)
    return CarriedArmour(name=row.name) if isinstance(row, Armour) else row.name


def _worth(row: Listed | None, count: int) -> Fraction | None:
    return None if row is None or row.price is None else Fraction(str(row.price)) * count


INVENTORY = GurpsInventory()
