"""What a game supplies so that shared code can move its characters' goods and money."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from rules.core.catalogue.book import Row
from rules.core.gear.item_names import counted, near_names
from rules.core.gear.money import Currency
from rules.core.requests import Gear, GearVerb
from rules.core.scene import B, C, Scene
from rules.core.text.names import Names, fold
from rules.errors import Refusal

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Goods(Generic[T]):
    """Things of one name that nobody holds. `state` is the game's own record of them."""

    name: str
    count: int
    state: T
    # Follows the name, to set them apart from others like them, as in ` with Carbide Blade`.
    note: str = ""
    # As `Inventory.label` gives it, if that can differ from the name.
    label: str = field(default="", compare=False)

    def __str__(self) -> str:
        return counted(self.label or self.name, self.count) + self.note


@dataclass(frozen=True, slots=True)
class Order:
    """Something to get from the rulebook. `how` names its kind, size or figures."""

    name: str
    count: int
    how: str = ""
    # Whether `count` is of single things, even where the book sells them by the lot.
    singly: bool = False
    paid: bool = False


@dataclass(frozen=True, slots=True)
class Supplied(Generic[C]):
    """A character with what they ordered, words for it, and its list price if it has one."""

    character: C
    words: str
    price: int | None = None
    advice: str = ""
    # What they got, if it was made as a plain item.
    plain: Goods[Any] | None = None
    # Why it may be no use to them, which a player is told before paying.
    warning: str = ""
    # What to tell them once they have paid.
    afterwards: str = ""


class Inventory(ABC, Generic[C, B, T]):
    """A game's stored gear and money. Methods that are given no scene only return values."""

    currency: Currency
    # The sections of the rulebook whose rows can be carried.
    sections: tuple[str, ...] = ()
    # Those of the game's own verbs that can take a count.
    counted_verbs: tuple[GearVerb, ...] = ()
    # Told to whoever adds a thing that the book does not list.
    unlisted_advice = "It is not in the book, so it is carried as a plain item."

    @abstractmethod
    def funds(self, character: C) -> int: ...

    @abstractmethod
    def with_funds(self, character: C, amount: int) -> C: ...

    @abstractmethod
    def owned(self, book: B, character: C) -> Names[str]:
        """The name of each thing that they could part with, under all that it answers to."""

    def label(self, book: B, name: str) -> str:
        """What a thing is called in a list, if its name in the book does not say what it is."""
        return name

    def find(self, book: B, character: C, typed: str) -> str:
        return self.owned(book, character).find(typed)

    @abstractmethod
    def count(self, book: B, character: C, name: str) -> int:
        """How many they could part with."""

    def on_others(self, scene: Scene[C, B], character: C) -> dict[str, int]:
        """How many of their things are in use on someone else, by name."""
        return {}

    def require_spare(self, scene: Scene[C, B], character: C, name: str, count: int) -> None:
        """Refuse to part with things that are in use on someone else."""
        return

    @abstractmethod
    def take(self, book: B, character: C, name: str, count: int) -> tuple[C, Goods[T]]:
        """Them without those things, and the things. They have at least that many."""

    def take_worst(self, book: B, character: C, name: str, count: int) -> tuple[C, Goods[T]]:
        """Like `take`, for things that are to be sold or thrown away."""
        return self.take(book, character, name, count)

    @abstractmethod
    def take_all(self, book: B, character: C) -> tuple[C, list[Goods[T]]]:
        """Them with nothing but their money, and all that they had."""

    @abstractmethod
    def put(self, book: B, character: C, goods: Goods[T]) -> C:
        """It refuses if they have no room."""

    @abstractmethod
    def plain(self, name: str, count: int) -> Goods[T]:
        """Things that have a name and no rules."""

    def is_plain(self, book: B, character: C, name: str) -> bool:
        """Whether `plain` would make another like this one of theirs."""
        return self.plain(name, self.count(book, character, name)) in self.goods(book, character)

    @abstractmethod
    def catalogue(self, book: B) -> Names[Any]:
        """Everything that `supply` knows by name."""

    def has_row(self, book: B, name: str) -> bool:
        """Whether homebrew gives rules to a thing of this name, even if nobody can get one."""
        return self.homebrew_row(book, name) is not None

    def homebrew_row(self, book: B, name: str) -> Row | None:
        """The one that has this name or alias."""
        for section in filter(book.homebrew.get, self.sections):
            aliased, rows = book.catalogue(section).get(name), book.homebrew[section]
            if row := rows.get(fold(name)) or (aliased and rows.get(fold(aliased.name))):
                return row
        return None

    def listed_among(self, book: B, character: C, names: Iterable[str]) -> set[str]:
        """Which of these rows they have, and not just something of their own by that name."""
        owned = self.owned(book, character)
        return {
            name
            for name in names
            if (held := owned.get(name)) and self.is_listed(book, character, held)
        }

    def is_listed(self, book: B, character: C, name: str) -> bool:
        """Whether this thing of theirs is the one that the book lists under its name."""
        return not self.is_plain(book, character, name)

    def candidates(self, book: B, character: C, typed: str) -> list[str]:
        """The names in the catalogue that this part of a name could mean."""
        return near_names(self.catalogue(book), typed)

    def is_own_ammunition(self, book: B, character: C, typed: str) -> bool:
        """Whether part of a name, such as `shells`, can only mean ammunition for their own gun."""
        return False

    def names_meant(self, book: B, character: C, typed: str) -> Sequence[str]:
        """Every name of the thing that `supply` takes this part of a name for."""
        row = self.catalogue(book).find(typed)
        return row.name, *row.aliases

    @abstractmethod
    def supply(self, book: B, character: C, order: Order) -> Supplied[C]:
        """It refuses a name, or a `how`, that it does not know."""

    def sell(self, book: B, seller: C, goods: Goods[T]) -> tuple[C, int | None]:
        """The seller with any part of the goods that is not sold, and the book's price if any."""
        return seller, None

    @abstractmethod
    def use_turn(self, scene: Scene[C, B], request: Gear) -> bool:
        """Spend what giving or looting costs in a fight. False if it does not happen now."""

    def before_drop(self, scene: Scene[C, B], character: C, name: str, count: int) -> bool:
        """Any rule for dropping what is held or worn. False if that leaves nothing to discard."""
        return True

    def spare_armour(self, book: B, character: C) -> list[str]:
        """The pieces that they could put on together, with nothing taken off."""
        return []

    def worn(self, book: B, character: C) -> list[str]:
        """The names of all that they could take off."""
        return []

    def is_everyday(self, book: B, name: str) -> bool:
        """Whether it is kit that everyone is issued, and so is not worth offering as spoils."""
        return False

    def side_effects(self, book: B, before: C, after: C) -> str:
        """What else changed as they gained or lost things, such as their protection."""
        return ""

    def goods(self, book: B, character: C) -> list[Goods[T]]:
        return self.take_all(book, character)[1]

    def pay(self, character: C, amount: int) -> C:
        """A negative amount is received."""
        money, funds = self.currency, self.funds(character)
        if amount > funds:
            has = "too little" if character.npc else money.show(funds)
            raise Refusal(f"That takes {money.show(amount)}; {character.name} has {has}.")
        if funds - amount > money.most * money.unit:
            raise Refusal(f"Nobody can hold more than {money.show(money.most * money.unit)}.")
        return self.with_funds(character, funds - amount)


AnyInventory = Inventory[Any, Any, Any]
