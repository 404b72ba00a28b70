"""The Imperium's side of the shared `/gear` verbs: give, loot, drop, buy and sell."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.catalogue.book import per_book
from rules.core.gear import item_names
from rules.core.gear.belongings import STASH
from rules.core.gear.inventory import Goods, Inventory, Order, Supplied
from rules.core.requests import Gear
from rules.core.text.names import Names, among, fold, listed
from rules.errors import Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.gear import Armour, Equipment
from rules.imperium.catalogue.rows.weapons import Ammunition, Upgrade, Weapon
from rules.imperium.character.model import MELEE, GameScene, ImperiumCharacter, Item
from rules.imperium.checks import roll
from rules.imperium.combat import attack_forms, rounds, strike_roll
from rules.imperium.gear import ammunition, inventory, restraints
from rules.imperium.gear.inventory import find_item, label, loaded_label
from rules.imperium.gear.shop import (
    MONEY,
    AmmunitionFor,
    Product,
    ammunition_lot,
    as_items,
    first_load,
    issued_kit,
    list_price,
    product_for,
    products,
    sale_price,
    upgrade_price,
)
from rules.imperium.health.armour import armour_of, is_ruined, layers

# Things of one name may differ in wear, upgrades and what is loaded.
Items = tuple[Item, ...]


class ImperiumInventory(Inventory[ImperiumCharacter, Book, Items]):
    currency = MONEY
    sections = ("weapons", "armour", "equipment")
    counted_verbs = ("use",)

    def funds(self, character: ImperiumCharacter) -> int:
        return character.credits

    def with_funds(self, character: ImperiumCharacter, amount: int) -> ImperiumCharacter:
        return replace(character, credits=amount)

    def owned(self, book: Book, character: ImperiumCharacter) -> Names[str]:
        return _owned(book, character.items)

    def find(self, book: Book, character: ImperiumCharacter, typed: str) -> str:
        loaded = among("item", filter(None, map(loaded_label, character.items)))
        exact = self.owned(book, character).get(typed) or loaded.get(typed)
        if not (exact or inventory.carried(book, character).matches(typed)):
            upgraded = among("item", dict.fromkeys(map(_full_label, character.items)))
            exact = upgraded.find(typed) if upgraded.matches(typed) else None
        return exact or label(character.items[find_item(book, character, typed)])

    def count(self, book: Book, character: ImperiumCharacter, name: str) -> int:
        return sum(item.count - item.on_ground for item in character.items if _is(item, name))

    def on_others(self, scene: GameScene, character: ImperiumCharacter) -> dict[str, int]:
        return restraints.in_use(scene, character)

    def require_spare(
        self, scene: GameScene, character: ImperiumCharacter, name: str, count: int
    ) -> None:
        restraints.require_spare(scene, character, name, count)

    def take(
        self, book: Book, character: ImperiumCharacter, name: str, count: int
    ) -> tuple[ImperiumCharacter, Goods[Items]]:
        """A character hands over the most worn, and the stash the least."""
        return self._take(book, character, name, count, best=character.id == STASH)

    def take_worst(
        self, book: Book, character: ImperiumCharacter, name: str, count: int
    ) -> tuple[ImperiumCharacter, Goods[Items]]:
        return self._take(book, character, name, count, best=False)

    def _take(
        self, book: Book, character: ImperiumCharacter, name: str, count: int, *, best: bool
    ) -> tuple[ImperiumCharacter, Goods[Items]]:
        """Remove some of an item, taking plain ones before upgraded, then spares first."""
        items, taken, wanted = list(character.items), [], count
        way = 1 if best else -1
        for at, item in sorted(enumerate(items), key=lambda pair: _reluctance(pair[1], way)):
            if _is(item, name) and (share := min(wanted, item.count - item.on_ground)):
                taken.append(replace(_unequipped(item), count=share))
                items[at] = replace(item, count=item.count - share)
                wanted -= share
        kept = tuple(item for item in items if item.count)
        goods = _with_wear(book, character, taken)
        note = goods.note + ("" if character.npc else _special_rounds(book, taken))
        return replace(character, items=kept), Goods(goods.name, goods.count, goods.state, note)

    def take_all(
        self, book: Book, character: ImperiumCharacter
    ) -> tuple[ImperiumCharacter, list[Goods[Items]]]:
        alike: dict[str, list[Item]] = {}
        for item in character.items:
            alike.setdefault(label(item), []).append(_unequipped(item))
        return replace(character, items=()), [
            _with_wear(book, character, items) for items in alike.values()
        ]

    def put(
        self, book: Book, character: ImperiumCharacter, goods: Goods[Items]
    ) -> ImperiumCharacter:
        for item in goods.state:
            if character.id == STASH:
                # These count the Rounds of one fight, and would hold it up in the next.
                item = replace(item, ready=0, hang_fire_round=0)
            character = inventory.add(book, character, item)
        return character

    def spare_armour(self, book: Book, character: ImperiumCharacter) -> list[str]:
        """The best of each kind that they do not have on. Equipment, such as a mask, runs down or
        needs a skill, so it has to be named."""
        items = (item for item in character.items if item.kind == "armour" and not item.place)
        rows = [row for item in items if not is_ruined(item, row := book.armour[item.name])]
        best = {row.kind: row.name for row in sorted(rows, key=lambda row: row.av)}
        worn = {layer.row.kind for layer in layers(book, character)}
        return [name for kind, name in best.items() if kind not in worn]

    def worn(self, book: Book, character: ImperiumCharacter) -> list[str]:
        return [item.name for item in character.items if item.place == "worn"]

    def plain(self, name: str, count: int) -> Goods[Items]:
        return Goods(name, count, (Item(name, "sundry", count),))

    def catalogue(self, book: Book) -> Names[Product]:
        return products(book)

    def candidates(self, book: Book, character: ImperiumCharacter, typed: str) -> list[str]:
        """Ammunition for a gun that they carry comes first, and for any other gun last."""
        shop = products(book)
        own = [AmmunitionFor(weapon) for _, _, weapon in inventory.weapons(book, character)]

        def rank(name: str) -> int:
            product = shop.get(name)
            return (0 if product in own else 2) if isinstance(product, AmmunitionFor) else 1

        return sorted(item_names.near_names(shop, typed), key=rank)

    def is_own_ammunition(self, book: Book, character: ImperiumCharacter, typed: str) -> bool:
        own = {weapon.name: weapon for _, _, weapon in inventory.weapons(book, character)}
        try:
            product = product_for(book, character, typed)
        except Refusal:
            return False
        if not (isinstance(product, AmmunitionFor) and product.weapon.name in own):
            return False
        names = inventory.ammunition_names(product.weapon)
        return any(item_names.says_what_it_is(typed, name.rpartition(" ")[2]) for name in names)

    def names_meant(self, book: Book, character: ImperiumCharacter, typed: str) -> Sequence[str]:
        product = product_for(book, character, typed)
        if isinstance(product, AmmunitionFor):
            return inventory.ammunition_names(product.weapon)
        return product.name, *product.aliases

    def supply(
        self, book: Book, character: ImperiumCharacter, order: Order
    ) -> Supplied[ImperiumCharacter]:
        product = item_names.whole_match(products(book), order.name)
        product = product or product_for(book, character, order.name)
        if isinstance(product, Equipment) and product.recharges and _names_a_clip(order.name):
            raise Refusal(f"The book sells no spare E-Clips. {recharging_advice(book)}")
        if isinstance(product, Armour) and _names_loose_pieces(product, order.name):
            raise Refusal(
                f"The book's {product.name} is a slab that gives cover. For that, write "
                f"{product.name}. Stones for a sling are picked up, and never run out."
            )
        if isinstance(product, Ammunition | AmmunitionFor):
            return _supply_shots(book, character, product, order)
        if not isinstance(product, Upgrade):
            return _supply_things(book, character, product, order)
        if order.count > 1:
            raise Refusal(f"{product.name} is fitted to one thing at a time.")
        return Supplied(*_fit_upgrade(book, character, product, order.how))

    def sell(
        self, book: Book, seller: ImperiumCharacter, goods: Goods[Items]
    ) -> tuple[ImperiumCharacter, int | None]:
        """Price what is sold. A sight comes off its gun, and the seller keeps it."""
        if any(item.kind == "sundry" or _is_priceless(book, item) for item in goods.state):
            return seller, None
        for item in goods.state:
            if item.sight:
                seller = inventory.add(book, seller, Item(item.sight, "equipment", item.count))
        return seller, sum(_sale_price(book, item) for item in goods.state)

    def is_everyday(self, book: Book, name: str) -> bool:
        """What the Survival Pack holds, apart from its arms and its med-kit."""
        return any(
            item.name == name and item.kind in ("equipment", "sundry") and not _when_new(book, item)
            for item in issued_kit(book)
        )

    def side_effects(self, book: Book, before: ImperiumCharacter, after: ImperiumCharacter) -> str:
        was, now = ([i.name for i in c.items if i.place == "worn"] for c in (before, after))
        gone = [] if before.npc else [name for name in was if name not in now]
        return f"no longer wearing {listed(gone, 'and')}." if gone else ""

    def use_turn(self, scene: GameScene, request: Gear) -> bool:
        rounds.require_turn(scene, scene[request.who])
        return rounds.take_turn(scene, request, MELEE)


def _names_loose_pieces(row: Armour, typed: str) -> bool:
    return row.kind == "material" and fold(typed) == f"{fold(row.name)}s"


def _names_a_clip(typed: str) -> bool:
    return fold(typed).removesuffix("s").endswith("clip") and "charg" not in fold(typed)


def _full_label(item: Item) -> str:
    return f"{label(item)} with {' and '.join(item.upgrades)}" if item.upgrades else label(item)


@per_book
def _owned(book: Book, items: tuple[Item, ...]) -> Names[str]:
    named = []
    for name, item in {label(item): item for item in items}.items():
        named += [(alias, name) for alias in (name, *inventory.aliases(book, item))]
    return Names("item", [*named, *((name, name) for name in upgraded_names(items))])


def upgraded_names(items: tuple[Item, ...]) -> list[str]:
    """Names for the upgraded ones, where a character also has others of the same thing."""
    if not any(item.upgrades for item in items):
        return []
    kinds = {_full_label(item): item for item in items}
    labels = [label(item) for item in kinds.values()]
    return [name for name, item in kinds.items() if item.upgrades and labels.count(label(item)) > 1]


def _is(item: Item, name: str) -> bool:
    return name in (label(item), _full_label(item), loaded_label(item))


def _reluctance(item: Item, way: int) -> tuple[int, bool, bool, bool, int]:
    in_use = bool(item.place or item.switched_on)
    spent = way * (item.wear + item.used)
    return len(item.upgrades), bool(item.sight), bool(item.load), in_use, spent


def _special_rounds(book: Book, items: list[Item]) -> str:
    """Words for any special ammunition that is still in these guns."""
    loads = dict.fromkeys(
        item.load
        for item in items
        if item.kind == "weapon" and item.load in book.ammunition
        if item.used < inventory.capacity(book.weapon_named(item.name), item)
    )
    return f" (loaded with {listed(loads, 'and')})" if loads else ""


def _when_new(book: Book, item: Item) -> int:
    """The Body of new armour, or the points in a full med-kit. For anything else it is 0."""
    armour = armour_of(book, item)
    kit = book.equipment[item.name].heals if item.kind == "equipment" else 0
    return (armour.body if armour else kit) or 0


def _with_wear(book: Book, holder: ImperiumCharacter, items: list[Item]) -> Goods[Items]:
    """The goods, saying what is left of each if any is worn or partly used. Not for an NPC."""
    goods, spent = _goods(items), sorted(item.wear + item.used for item in items)
    if holder.npc or not (spent[-1] and (whole := _when_new(book, items[0]))):
        return goods
    left = listed((f"{max(whole - points, 0)}/{whole}" for points in spent), "and")
    words = f"Body {left}" if armour_of(book, items[0]) else f"{left} left"
    return Goods(goods.name, goods.count, goods.state, f"{goods.note} ({words})")


def _goods(items: list[Item]) -> Goods[Items]:
    count, upgrades = sum(item.count for item in items), Counter[str]()
    for item in items:
        upgrades.update(dict.fromkeys(item.upgrades, item.count))
    shared = " and ".join(name for name, n in upgrades.items() if n == count)
    some = "".join(f", {n} with {name}" for name, n in upgrades.items() if n < count)
    return Goods(label(items[0]), count, tuple(items), (shared and f" with {shared}") + some)


def _unequipped(item: Item) -> Item:
    return replace(item, place="", on_ground=0, switched_on=False)


def _is_priceless(book: Book, item: Item) -> bool:
    """Whether it is ammunition that nobody sells, or a named item that the GM gave no price."""
    if item.kind == "ammunition":
        return not ammunition_lot(book, book.weapon_named(item.name), item.load)[1]
    if item.kind not in ("weapon", "armour"):
        return False
    row = book.weapon_named(item.name) if item.kind == "weapon" else book.armour[item.name]
    return row.named and not row.cost


def _sale_price(book: Book, item: Item) -> int:
    return sale_price(book, item, item.count, _when_new(book, item))


def _supply_shots(
    book: Book, character: ImperiumCharacter, product: Ammunition | AmmunitionFor, order: Order
) -> Supplied[ImperiumCharacter]:
    weapon, load = _ammunition(book, character, product, order.how)
    lot, price = ammunition_lot(book, weapon, load)
    shots = order.count if order.singly else order.count * lot
    item = Item(weapon.name, "ammunition", shots, load=load)
    if order.paid and shots % lot:
        raise Refusal(
            f"{label(item)} is sold in lots of {lot}. Ask for a multiple of {lot}, "
            "or give the number of lots as the quantity."
        )
    loaded = inventory.add(book, character, item)
    advice = recharging_advice(book) if weapon.group == "beam" and order.paid else ""
    # Even one is counted, since “ammunition” alone sounds like a boxful.
    words = f"{label(item)} ×{shots:,}"
    return Supplied(loaded, words, price * shots // lot if price else None, advice)


def recharging_advice(book: Book) -> str:
    rechargers = listed(f"“{row.name}” ({row.cost:,}c)" for row in book.equipment if row.recharges)
    return rechargers and (
        f"A beam weapon comes with its E-Clip. To refill that, buy a {rechargers} and /gear use it."
    )


def _supply_things(
    book: Book, character: ImperiumCharacter, product: Weapon | Armour | Equipment, order: Order
) -> Supplied[ImperiumCharacter]:
    count, kinds = order.count, variants(book, product)
    if order.how and not kinds:
        raise Refusal(f"{product.name} comes in only one kind. Leave how out.")
    first, *rest = as_items(book, product, count)
    if isinstance(product, Equipment) and product.contents:
        words, price = item_names.counted(product.name, count), product.cost * count
    else:
        if make := order.how and among(f"kind of {product.name}", kinds).find(order.how):
            upgrade = make in book.upgrades
            first = replace(first, upgrades=(make,)) if upgrade else replace(first, size=make)
        words, price = str(_goods([replace(first, count=count)])), list_price(book, first, count)
    supplied = inventory.add_all(book, character, [first, *rest])
    warning = untrained_warning(book, supplied, first.name) if order.paid else ""
    return Supplied(supplied, words, None if _is_priceless(book, first) else price, warning=warning)


def untrained_warning(book: Book, character: ImperiumCharacter, name: str) -> str:
    """A sentence if this is a weapon that a player's character carries and has no skill for."""
    for at, item, _ in () if character.npc else inventory.weapons(book, character):
        if item.name == name:
            form = attack_forms.item_form(book, character, at)
            _, chance, untrained = strike_roll.strike_skill(book, character, form)
            if untrained:
                chance += strike_roll.str_shortfall(book, character, form)
                return (
                    f"{character.name} is untrained with the {name}, so before modifiers their "
                    f"chance to hit is {roll.chance_text(chance)}."
                )
    return ""


def variants(book: Book, product: Weapon | Armour | Equipment) -> list[str]:
    """The sizes, magazines and upgrades that `how` can name when buying this."""
    if isinstance(product, Equipment) and not product.armour:
        return list(product.sizes)
    if not isinstance(product, Weapon):
        return [row.name for row in book.upgrades if row.for_armour]
    thrown = book.weapon_named(product.thrown_as).upgrades if product.thrown_as else ()
    names = dict.fromkeys(book.upgrades[name].name for name in (*product.upgrades, *thrown))
    return [*product.other_magazines, *names]


def _ammunition(
    book: Book, character: ImperiumCharacter, product: Ammunition | AmmunitionFor, how: str
) -> tuple[Weapon, str]:
    if isinstance(product, AmmunitionFor):
        weapon = product.weapon
        return weapon, ammunition.loads(book, weapon).find(how) if how else first_load(book, weapon)
    guns = [
        at for at, _, weapon in inventory.weapons(book, character) if weapon.takes == product.fits
    ]
    if not guns:
        raise Refusal(f"{character.name} has no weapon that fires {product.name}.")
    at = _which_of(book, character, guns, how, "which weapon")
    return book.weapon_named(character.items[at].name), product.name


def _which_of(
    book: Book, character: ImperiumCharacter, places: list[int], how: str, asked: str
) -> int:
    """The place of the item that `how` names, which may be left out if these are all alike."""
    if how:
        return find_item(book, character, how, places)
    if len(names := dict.fromkeys(character.items[at].name for at in places)) > 1:
        raise Refusal(f"Say in how {asked} it is for: {listed(names)}.")
    return inventory.in_use_first(character, places)[0]


def upgradable(book: Book, character: ImperiumCharacter, upgrade: Upgrade) -> list[int]:
    return [
        at
        for at, item in enumerate(character.items)
        if upgrade.name not in item.upgrades
        and (
            upgrade.name in variants(book, book.weapon_named(item.name))
            if item.kind == "weapon"
            else upgrade.for_armour and armour_of(book, item)
        )
    ]


def _fit_upgrade(
    book: Book, character: ImperiumCharacter, upgrade: Upgrade, how: str
) -> tuple[ImperiumCharacter, str, int]:
    places = upgradable(book, character, upgrade)
    if not places:
        raise Refusal(f"{character.name} has nothing that takes {upgrade.name}.")
    at = _which_of(book, character, places, how, "what")
    item = character.items[at]
    better = inventory.change_item(character, at, upgrades=(*item.upgrades, upgrade.name))
    # One atlatl serves every javelin, but each blade is made apart.
    plain = list_price(book, replace(item, upgrades=()), item.count)
    return better, f"{upgrade.name} for the {item.name}", upgrade_price(upgrade, plain)


INVENTORY = ImperiumInventory()
