"""GURPS goods and money, as the shared /gear verbs handle them. The house rules list no prices."""

from functools import lru_cache
from typing import TypeAlias

from msgspec.structs import replace

from rules.core.catalogue.book import Row
from rules.core.combat import turns
from rules.core.mechanics.inventory import Goods, Inventory, Order, Supplied
from rules.core.mechanics.item_names import whole_match
from rules.core.mechanics.money import Currency
from rules.core.requests import Gear
from rules.core.text.names import Names, among, fold
from rules.errors import Refusal
from rules.gurps import typed
from rules.gurps.book import Book
from rules.gurps.figures import as_carried
from rules.gurps.hero import (
    MOST_QUANTITY,
    MOST_WEAPONS,
    Build,
    Carried,
    Hero,
    Table,
    Worn,
    named,
    with_count,
    with_entry,
    without_entry,
)

# A weapon, armour, or the name of anything else.
Thing: TypeAlias = Carried | Worn | str
# Money is kept among the items, under this name.
DOLLARS = Currency("Money", ("dollar", "dollars"), "${}", MOST_QUANTITY)
MOST_AT_ONCE = 20


def things(book: Book, build: Build) -> list[Thing]:
    """All but their money and their natural weapons."""
    weapons = [w for w in build.weapons if not as_carried(book, w).natural]
    purse = _stored_name(build, DOLLARS.name)
    return [*weapons, *build.armour, *(name for name in build.items if name != purse)]


def name_of(thing: Thing) -> str:
    return thing if isinstance(thing, str) else thing.name


def _stored_name(build: Build, name: str) -> str:
    return next((old for old in build.items if fold(old) == fold(name)), name)


def _gain(book: Book, build: Build, thing: Thing, count: int) -> Build:
    if isinstance(thing, str):
        name = _stored_name(build, thing)
        total = build.items.get(name, 0) + count
        if total > MOST_QUANTITY:
            raise Refusal(f"A character can carry at most {MOST_QUANTITY:,} of one thing.")
        return replace(build, items=with_count(build.items, name, total))
    for _ in range(count):
        shelf = build.weapons if isinstance(thing, Carried) else build.armour
        new = _unlike(book, thing, [entry.name for entry in shelf])
        if isinstance(new, Carried):
            build = replace(build, weapons=with_entry(build.weapons, new, MOST_WEAPONS))
        else:
            build = replace(build, armour=with_entry(build.armour, new))
    return build


def _unlike(book: Book, thing: Carried | Worn, taken: list[str]) -> Carried | Worn:
    """A second of the same name is numbered, and so carries its own figures."""
    name = typed.unused_name(thing.name, set(map(fold, taken)))
    if name == thing.name:
        return thing
    if isinstance(thing, Carried):
        return replace(as_carried(book, thing), name=name)
    dr = book.armour[thing.name].dr if thing.dr is None and thing.name in book.armour else thing.dr
    return replace(thing, name=name, dr=dr or 0)


def _loose(holder: Hero, thing: Thing, count: int) -> Goods[Thing]:
    if isinstance(thing, Carried):
        # The level that a GM typed for an NPC's attack does not come with its weapon.
        uses = [replace(u, bonus=min(u.bonus, 0)) if holder.npc else u for u in thing.uses]
        thing = replace(thing, ready=False, uses=tuple(uses))
    elif isinstance(thing, Worn):
        thing = replace(thing, on=False)
    return Goods(name_of(thing), count, thing)


def _held(book: Book, build: Build, name: str) -> list[Thing]:
    """A weapon, armour and a plain item may share a name. The first stands for it."""
    return [thing for thing in things(book, build) if name_of(thing) == name][:1]


def _count(build: Build, thing: Thing) -> int:
    return build.items[thing] if isinstance(thing, str) else 1


class BuildInventory(Inventory[Hero, Book, Thing]):
    currency = DOLLARS
    unlisted_advice = (
        "It is a plain item. If it is a weapon or armour, drop it and add it with figures, "
        "such as how:Blades, sw cut or how:DR 4."
    )

    def funds(self, character: Hero) -> int:
        return character.build.items.get(_stored_name(character.build, DOLLARS.name), 0)

    def with_funds(self, character: Hero, amount: int) -> Hero:
        build = character.build
        items = with_count(build.items, _stored_name(build, DOLLARS.name), amount)
        return replace(character, build=replace(build, items=items))

    def owned(self, book: Book, character: Hero) -> Names[str]:
        return among("item", map(name_of, things(book, character.build)))

    def count(self, book: Book, character: Hero, name: str) -> int:
        return sum(_count(character.build, thing) for thing in _held(book, character.build, name))

    def take(self, book: Book, character: Hero, name: str, count: int) -> tuple[Hero, Goods[Thing]]:
        build = character.build
        (thing,) = _held(book, build, name)
        if isinstance(thing, str):
            build = replace(build, items=with_count(build.items, name, build.items[name] - count))
        elif isinstance(thing, Carried):
            build = replace(build, weapons=without_entry(build.weapons, name))
        else:
            build = replace(build, armour=without_entry(build.armour, name))
        return replace(character, build=build), _loose(character, thing, count)

    def take_all(self, book: Book, character: Hero) -> tuple[Hero, list[Goods[Thing]]]:
        build = character.build
        taken = [_loose(character, thing, _count(build, thing)) for thing in things(book, build)]
        natural = tuple(w for w in build.weapons if as_carried(book, w).natural)
        bare = replace(character, build=replace(build, weapons=natural, armour=(), items={}))
        return self.with_funds(bare, self.funds(character)), taken

    def put(self, book: Book, character: Hero, goods: Goods[Thing]) -> Hero:
        return replace(character, build=_gain(book, character.build, goods.state, goods.count))

    def plain(self, name: str, count: int) -> Goods[Thing]:
        return Goods(name, count, name)

    def catalogue(self, book: Book) -> Names[Carried | Worn]:
        return _catalogue(book)

    def supply(self, book: Book, character: Hero, order: Order) -> Supplied[Hero]:
        how, known = order.how, _catalogue(book)
        thing: Thing
        if how.lower().startswith("dr") and not how[2:3].isalpha():
            thing = typed.any_armour(book, f"{order.name}, {how}")
        elif how:
            thing = typed.weapon(book, character.build, order.name, how)
        else:
            thing = whole_match(known, order.name) or known.find(order.name)
        if order.count > MOST_AT_ONCE:
            raise Refusal(f"Add at most {MOST_AT_ONCE} weapons or pieces of armour at a time.")
        goods: Goods[Thing] = Goods(name_of(thing), order.count, thing)
        return Supplied(self.put(book, character, goods), str(goods))

    def use_turn(self, scene: Table, request: Gear) -> bool:
        turns.use_turn(scene, scene[request.who])
        return True

    def before_drop(self, scene: Table, character: Hero, name: str, count: int) -> bool:
        """Armour has to be taken off first, which takes a turn of anyone who has one."""
        worn = named(character.build.armour, name)
        if worn and worn.on and (turns.can_act(scene, character) or not scene.by_gm):
            turns.use_turn(scene, character)
        return True


@lru_cache(maxsize=16)
def _catalogue(book: Book) -> Names[Carried | Worn]:
    listed: list[tuple[Row, Carried | Worn]] = [
        *((row, Carried(name=row.name)) for row in book.carried_weapons),
        *((row, Worn(name=row.name)) for row in book.armour),
    ]
    return Names("item", [(n, thing) for row, thing in listed for n in (row.name, *row.aliases)])


INVENTORY = BuildInventory()
