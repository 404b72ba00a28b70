"""ParaSpace's goods and money, as the shared /gear verbs handle them."""

from rules.core.combat import turns
from rules.core.gear.belongings import STASH
from rules.core.gear.inventory import Goods, Inventory, Order, Supplied
from rules.core.gear.item_names import counted, whole_match
from rules.core.requests import Gear
from rules.core.text.names import Names, fold, listed
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.rows.gear import Armour, Item, Weapon
from rules.paraspace.character.model import DoseLot, ParaSpaceCharacter, with_belongings
from rules.paraspace.character.sheet import listed_as
from rules.paraspace.combat.action_count import take_action
from rules.paraspace.gear import belongings
from rules.paraspace.gear.shop import UN
from rules.paraspace.health.damage import collapses

# The harvests of any doses among the goods.
Lots = tuple[DoseLot, ...]


def owned(book: Book, character: ParaSpaceCharacter, kind: type | None = None) -> Names[str]:
    named = []
    for name in character.belongings.items:
        row = book.item(name)
        if kind is None or isinstance(row, kind):
            names = (listed_as(book, name), name, *(row.aliases if row else ()))
            named += [(alias, name) for alias in dict.fromkeys(names)]
    whose = "in the stash" if character.id == STASH else f"of {character.name}'s"
    return Names(f"{kind.__name__.lower() if kind else 'item'} {whose}", named)


def spend_action(scene: GameScene, character: ParaSpaceCharacter) -> ParaSpaceCharacter | None:
    """Spend an Action if they are in a fight. Returns None if the effort makes them collapse."""
    # Only a GM gets here for someone who is down, and they have no Action to spend.
    if not scene.fighting(character) or turns.is_down(scene, character):
        return character
    return None if collapses(scene, character) else take_action(scene, character)[0]


class ParaSpaceInventory(Inventory[ParaSpaceCharacter, Book, Lots]):
    currency = UN
    sections = tuple(name for name, row in Book.sections().items() if issubclass(row, Item))
    counted_verbs = ("wear", "remove", "reload")

    def funds(self, character: ParaSpaceCharacter) -> int:
        return character.belongings.funds

    def with_funds(self, character: ParaSpaceCharacter, amount: int) -> ParaSpaceCharacter:
        return with_belongings(character, funds=amount)

    def owned(self, book: Book, character: ParaSpaceCharacter) -> Names[str]:
        return owned(book, character)

    def label(self, book: Book, name: str) -> str:
        return listed_as(book, name)

    def count(self, book: Book, character: ParaSpaceCharacter, name: str) -> int:
        return character.belongings.items.get(name, 0)

    def take(
        self, book: Book, character: ParaSpaceCharacter, name: str, count: int
    ) -> tuple[ParaSpaceCharacter, Goods[Lots]]:
        lots = tuple(belongings.oldest_lots(character, name, count))
        goods = Goods(name, count, lots, label=self.label(book, name))
        return belongings.lose(character, name, count), goods

    def take_all(
        self, book: Book, character: ParaSpaceCharacter
    ) -> tuple[ParaSpaceCharacter, list[Goods[Lots]]]:
        for key in character.belongings.loaded:
            character = belongings.unload(character, key)
        taken = []
        for name, count in character.belongings.items.items():
            character, goods = self.take(book, character, name, count)
            taken.append(goods)
        return character, taken

    def put(
        self, book: Book, character: ParaSpaceCharacter, goods: Goods[Lots]
    ) -> ParaSpaceCharacter:
        alike = (name for name in character.belongings.items if fold(name) == fold(goods.name))
        name = next(alike, goods.name)
        return belongings.with_lots(belongings.gain(character, name, goods.count), goods.state)

    def plain(self, name: str, count: int) -> Goods[Lots]:
        return Goods(name, count, ())

    def is_plain(self, book: Book, character: ParaSpaceCharacter, name: str) -> bool:
        """Whether it has no row in the rulebook. A dose has one, whatever its harvest."""
        return book.item(name) is None

    def catalogue(self, book: Book) -> Names[Item]:
        return book.items

    def supply(
        self, book: Book, character: ParaSpaceCharacter, order: Order
    ) -> Supplied[ParaSpaceCharacter]:
        row = whole_match(book.items, order.name) or book.items.find(order.name)
        if order.how:
            price = "For a discount, use price" if order.paid else "Leave how out"
            raise Refusal(f"{row.name} comes in only one kind. {price}.")
        verb = "wear" if isinstance(row, Armour) else "equip"
        return Supplied(
            self.put(book, character, self.plain(row.name, order.count)),
            counted(row.spoken if isinstance(row, Weapon) else row.name, order.count),
            None if row.prc is None else row.price * order.count,
            f"Ready it with /gear {verb}." if isinstance(row, Weapon | Armour) else "",
        )

    def sell(
        self, book: Book, seller: ParaSpaceCharacter, goods: Goods[Lots]
    ) -> tuple[ParaSpaceCharacter, int | None]:
        row = book.item(goods.name)
        return seller, row.price * goods.count if row and row.prc is not None else None

    def spare_armour(self, book: Book, character: ParaSpaceCharacter) -> list[str]:
        own = character.belongings
        return [
            name
            for name, count in own.items.items()
            if isinstance(row := book.item(name), Armour)
            and own.worn.get(name, 0) < min(count, row.most)
        ]

    def worn(self, book: Book, character: ParaSpaceCharacter) -> list[str]:
        return list(character.belongings.worn)

    def side_effects(
        self, book: Book, before: ParaSpaceCharacter, after: ParaSpaceCharacter
    ) -> str:
        was, now = before.belongings, after.belongings
        hands = ((was.main, now.main), (was.off, now.off))
        gone = [
            row.spoken
            for held, holds in hands
            if held
            and not holds
            and now.items.get(held, 0) < was.items.get(held, 0)
            and (row := book.weapon(held))
        ]
        return f"no longer holding {listed(gone, 'and')}." if gone else ""

    def use_turn(self, scene: GameScene, request: Gear) -> bool:
        return spend_action(scene, scene[request.who]) is not None

    def before_drop(
        self, scene: GameScene, character: ParaSpaceCharacter, name: str, count: int
    ) -> bool:
        own = character.belongings
        if count > 1 or name not in (own.main, own.off) or not scene.fighting(character):
            return True
        turns.slot_for(scene, character)
        scene.put(belongings.let_fall(character, off_hand=own.off == name))
        fallen = scene.book.spoken(name)
        scene.note(character, "{} lets {} fall, and can pick it up later.", character, fallen)
        return False


INVENTORY = ParaSpaceInventory()
