"""The Imperium's goods and credits, as the shared /gear verbs handle them."""

from msgspec.structs import replace

from rules.core.mechanics import item_names
from rules.core.mechanics.inventory import Goods, Inventory, Order, Supplied
from rules.core.mechanics.money import Currency
from rules.core.requests import Gear
from rules.core.text.names import Names, among, listed
from rules.errors import Refusal
from rules.imperium import firing, goods, inventory, rounds
from rules.imperium.armour import armour_of
from rules.imperium.book import Book
from rules.imperium.goods import Shots
from rules.imperium.inventory import find_item, label
from rules.imperium.rolls import Stage
from rules.imperium.rows.gear import Armour, Equipment
from rules.imperium.rows.weapons import Ammunition, Upgrade, Weapon
from rules.imperium.trooper import MELEE, MOST_CREDITS, Item, Trooper

MONEY = Currency("Credits", ("credit", "cr", "c"), "{}c", MOST_CREDITS)
# Things of one name may differ in wear, upgrades and what is loaded.
Items = tuple[Item, ...]


def counted(item: Item, count: int) -> str:
    return item_names.counted(label(item), count)


class PackInventory(Inventory[Trooper, Book, Items]):
    currency = MONEY
    counted_verbs = ("use",)

    def funds(self, character: Trooper) -> int:
        return character.credits

    def with_funds(self, character: Trooper, amount: int) -> Trooper:
        return replace(character, credits=amount)

    def owned(self, book: Book, character: Trooper) -> Names[str]:
        named = []
        for name, item in {label(item): item for item in character.items}.items():
            named += [(alias, name) for alias in (name, *inventory.aliases(book, item))]
        return Names("item", named)

    def find(self, book: Book, character: Trooper, typed: str) -> str:
        exact = self.owned(book, character).get(typed)
        return exact or label(character.items[find_item(book, character, typed)])

    def count(self, book: Book, character: Trooper, name: str) -> int:
        return sum(item.count - item.away for item in character.items if label(item) == name)

    def take(
        self, book: Book, character: Trooper, name: str, count: int
    ) -> tuple[Trooper, Goods[Items]]:
        """Spares go before what is held or worn."""
        items, taken, wanted = list(character.items), [], count
        for at, item in sorted(enumerate(items), key=lambda pair: bool(pair[1].place)):
            if label(item) == name and (share := min(wanted, item.count - item.away)):
                taken.append(replace(_loose(item), count=share))
                items[at] = replace(item, count=item.count - share)
                wanted -= share
        kept = tuple(item for item in items if item.count)
        return replace(character, items=kept), Goods(name, count, tuple(taken))

    def take_all(self, book: Book, character: Trooper) -> tuple[Trooper, list[Goods[Items]]]:
        alike: dict[str, list[Item]] = {}
        for item in character.items:
            alike.setdefault(label(item), []).append(_loose(item))
        taken = [Goods(n, sum(i.count for i in items), tuple(items)) for n, items in alike.items()]
        return replace(character, items=()), taken

    def put(self, book: Book, character: Trooper, goods: Goods[Items]) -> Trooper:
        for item in goods.state:
            character = inventory.add(book, character, item)
        return character

    def plain(self, name: str, count: int) -> Goods[Items]:
        return Goods(name, count, (Item(name, "sundry", count),))

    def catalogue(self, book: Book) -> Names[goods.Good]:
        return goods.shop(book)

    def candidates(self, book: Book, character: Trooper, typed: str) -> list[str]:
        """Ammunition for a gun that they carry comes first, and for any other gun last."""
        shop = goods.shop(book)
        own = [Shots(weapon) for _, _, weapon in inventory.weapons(book, character)]

        def rank(name: str) -> int:
            good = shop.get(name)
            return (0 if good in own else 2) if isinstance(good, Shots) else 1

        return sorted(item_names.near_names(shop, typed), key=rank)

    def supply(self, book: Book, character: Trooper, order: Order) -> Supplied[Trooper]:
        good = item_names.whole_match(goods.shop(book), order.name)
        good = good or goods.good_for(book, character, order.name)
        if isinstance(good, Ammunition | Shots):
            return _supply_shots(book, character, good, order)
        if not isinstance(good, Upgrade):
            return _supply_things(book, character, good, order)
        if order.count > 1:
            raise Refusal(f"{good.name} is fitted to one thing at a time.")
        return Supplied(*_improve(book, character, good, order.how))

    def sell(self, book: Book, seller: Trooper, goods: Goods[Items]) -> tuple[Trooper, int | None]:
        """A sight comes off its gun, and is kept."""
        if any(item.kind == "sundry" for item in goods.state):
            return seller, None
        for item in goods.state:
            if item.sight:
                seller = inventory.add(book, seller, Item(item.sight, "equipment", item.count))
        return seller, sum(_sale_price(book, item) for item in goods.state)

    def use_turn(self, scene: Stage, request: Gear) -> bool:
        rounds.require_turn(scene, scene[request.who])
        return rounds.take_turn(scene, request, MELEE)


def _loose(item: Item) -> Item:
    return replace(item, place="", away=0)


def _sale_price(book: Book, item: Item) -> int:
    armour = armour_of(book, item)
    kit = book.equipment[item.name].heals if item.kind == "equipment" else 0
    return goods.sale_price(book, item, item.count, (armour.body if armour else kit) or 0)


def _supply_shots(
    book: Book, trooper: Trooper, good: Ammunition | Shots, order: Order
) -> Supplied[Trooper]:
    weapon, load = _ammunition(book, trooper, good, order.how)
    lot, price = goods.lot(book, weapon, load)
    shots = order.count if order.singly else order.count * lot
    item = Item(weapon.name, "ammunition", shots, load=load)
    if order.paid and shots % lot:
        raise Refusal(
            f"{label(item)} is sold in lots of {lot}. Ask for a multiple of {lot}, "
            "or give the number of lots as the quantity."
        )
    loaded = inventory.add(book, trooper, item)
    return Supplied(loaded, counted(item, shots), price * shots // lot if price else None)


def _supply_things(
    book: Book, trooper: Trooper, good: Weapon | Armour | Equipment, order: Order
) -> Supplied[Trooper]:
    count, kinds = order.count, makes(book, good)
    if order.how and not kinds:
        raise Refusal(f"{good.name} comes in only one kind. Leave how out.")
    first, *rest = goods.as_items(book, good, count)
    if isinstance(good, Equipment) and good.contents:
        words, price = item_names.counted(good.name, count), good.cost * count
    else:
        if make := order.how and among(f"kind of {good.name}", kinds).find(order.how):
            upgrade = make in book.upgrades
            first = replace(first, upgrades=(make,)) if upgrade else replace(first, size=make)
        words, price = counted(first, count), goods.list_price(book, first, count)
    return Supplied(goods.give(book, trooper, [first, *rest]), words, price)


def makes(book: Book, good: Weapon | Armour | Equipment) -> list[str]:
    """The sizes and better makes that `how` can name."""
    if isinstance(good, Equipment) and not good.armour:
        return list(good.sizes)
    if not isinstance(good, Weapon):
        return [row.name for row in book.upgrades if row.for_armour]
    thrown = book.arm(good.thrown_as).upgrades if good.thrown_as else ()
    names = dict.fromkeys(book.upgrades[name].name for name in (*good.upgrades, *thrown))
    return [*good.other_magazines, *names]


def _ammunition(
    book: Book, trooper: Trooper, good: Ammunition | Shots, how: str
) -> tuple[Weapon, str]:
    if isinstance(good, Shots):
        weapon = good.weapon
        return weapon, firing.loads(book, weapon).find(how) if how else goods.first_load(
            book, weapon
        )
    guns = [at for at, _, weapon in inventory.weapons(book, trooper) if weapon.takes == good.fits]
    names = dict.fromkeys(trooper.items[at].name for at in guns)
    if not guns:
        raise Refusal(f"{trooper.name} has no weapon that fires {good.name}.")
    if not how and len(names) > 1:
        raise Refusal(f"Say in how which weapon it is for: {listed(names)}.")
    at = find_item(book, trooper, how, guns) if how else guns[0]
    return book.arm(trooper.items[at].name), good.name


def improvable(book: Book, trooper: Trooper, upgrade: Upgrade) -> list[int]:
    return [
        at
        for at, item in enumerate(trooper.items)
        if upgrade.name not in item.upgrades
        and (
            upgrade.name in makes(book, book.arm(item.name))
            if item.kind == "weapon"
            else upgrade.for_armour and armour_of(book, item)
        )
    ]


def _improve(book: Book, trooper: Trooper, upgrade: Upgrade, how: str) -> tuple[Trooper, str, int]:
    places = improvable(book, trooper, upgrade)
    names = dict.fromkeys(trooper.items[at].name for at in places)
    if not places:
        raise Refusal(f"{trooper.name} has nothing that takes {upgrade.name}.")
    if not how and len(names) > 1:
        raise Refusal(f"Say in how what it is for: {listed(names)}.")
    at = find_item(book, trooper, how, places) if how else places[0]
    item = trooper.items[at]
    better = inventory.change(trooper, at, upgrades=(*item.upgrades, upgrade.name))
    # One atlatl serves every javelin, but each blade is made apart.
    plain = goods.list_price(book, replace(item, upgrades=()), item.count)
    return better, f"{upgrade.name} for the {item.name}", goods.upgrade_price(upgrade, plain)


INVENTORY = PackInventory()
