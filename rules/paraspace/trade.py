"""ParaSpace's goods and money, as the shared /gear verbs handle them."""

from rules.core.combat import turns
from rules.core.mechanics.inventory import Goods, Inventory, Order, Supplied
from rules.core.mechanics.item_names import counted, whole_match
from rules.core.requests import Gear
from rules.core.text.names import Names, among
from rules.errors import Refusal
from rules.paraspace import kit, wounds
from rules.paraspace.book import Book, Table
from rules.paraspace.character import Lot, Person, with_kit
from rules.paraspace.gear_rows import Armour, Item, Weapon
from rules.paraspace.rounds import take_action

# The harvests of any doses among the goods.
Lots = tuple[Lot, ...]


def owned(book: Book, person: Person, kind: type | None = None) -> Names[str]:
    named = []
    for name in person.kit.items:
        row = book.item(name)
        if kind is None or isinstance(row, kind):
            named += [(alias, name) for alias in (name, *(row.aliases if row else ()))]
    return Names(f"{kind.__name__.lower() if kind else 'item'} of {person.name}'s", named)


def spend_action(scene: Table, person: Person) -> Person | None:
    """In a fight. None if the effort has made them collapse."""
    if not scene.fighting(person):
        return person
    return None if wounds.collapses(scene, person) else take_action(scene, person)[0]


class KitInventory(Inventory[Person, Book, Lots]):
    currency = kit.UN
    counted_verbs = ("wear", "remove", "reload")

    def funds(self, character: Person) -> int:
        return character.kit.funds

    def with_funds(self, character: Person, amount: int) -> Person:
        return with_kit(character, funds=amount)

    def owned(self, book: Book, character: Person) -> Names[str]:
        return owned(book, character)

    def count(self, book: Book, character: Person, name: str) -> int:
        return character.kit.items.get(name, 0)

    def take(
        self, book: Book, character: Person, name: str, count: int
    ) -> tuple[Person, Goods[Lots]]:
        lots = tuple(kit.oldest_lots(character, name, count))
        return kit.lose(character, name, count), Goods(name, count, lots)

    def take_all(self, book: Book, character: Person) -> tuple[Person, list[Goods[Lots]]]:
        for key in character.kit.loaded:
            character = kit.unload(character, key)
        taken = []
        for name, count in character.kit.items.items():
            character, goods = self.take(book, character, name, count)
            taken.append(goods)
        return character, taken

    def put(self, book: Book, character: Person, goods: Goods[Lots]) -> Person:
        name = among("item", character.kit.items).get(goods.name) or goods.name
        return kit.with_lots(kit.gain(character, name, goods.count), goods.state)

    def plain(self, name: str, count: int) -> Goods[Lots]:
        return Goods(name, count, ())

    def is_plain(self, book: Book, character: Person, name: str) -> bool:
        """A dose is known by its name alone, whatever its harvest."""
        return book.item(name) is None

    def catalogue(self, book: Book) -> Names[Item]:
        return book.items

    def supply(self, book: Book, character: Person, order: Order) -> Supplied[Person]:
        row = whole_match(book.items, order.name) or book.items.find(order.name)
        if order.how:
            price = "Give a price such as 70% in how" if order.paid else "Leave how out"
            raise Refusal(f"{row.name} comes in only one kind. {price}.")
        verb = "wear" if isinstance(row, Armour) else "equip"
        return Supplied(
            self.put(book, character, self.plain(row.name, order.count)),
            counted(row.spoken if isinstance(row, Weapon) else row.name, order.count),
            None if row.prc is None else row.price * order.count,
            f"Ready it with /gear {verb}." if isinstance(row, Weapon | Armour) else "",
        )

    def sell(self, book: Book, seller: Person, goods: Goods[Lots]) -> tuple[Person, int | None]:
        row = book.item(goods.name)
        return seller, row.price * goods.count if row and row.prc is not None else None

    def use_turn(self, scene: Table, request: Gear) -> bool:
        return spend_action(scene, scene[request.who]) is not None

    def before_drop(self, scene: Table, character: Person, name: str, count: int) -> bool:
        own = character.kit
        if count > 1 or name not in (own.main, own.off) or not scene.fighting(character):
            return True
        turns.slot_for(scene, character)
        scene.put(kit.let_fall(character, off_hand=own.off == name))
        scene.note(character, "{} lets {} fall, and can pick it up later.", character, name)
        return False


INVENTORY = KitInventory()
