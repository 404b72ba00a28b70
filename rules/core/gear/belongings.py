"""Taking goods and money from a character as a value, and putting them into another."""

from dataclasses import dataclass
from typing import Any

from rules.core.character.model import Character
from rules.core.gear.inventory import AnyInventory, Goods
from rules.core.gear.item_names import (
    ALL,
    Count,
    as_listed,
    checked_count,
    split_count,
    starts_words_of,
    whole_match,
    with_digits,
)
from rules.core.gear.money import split_each
from rules.core.gear.plain_items import told_apart
from rules.core.requests import Gear
from rules.core.scene import AnyScene
from rules.core.text.names import fold
from rules.core.text.render import secret_if
from rules.errors import Refusal, UnknownName

# The id that the party's stash has while it is in a scene. No character's is so high.
STASH = 1 << 50


@dataclass(frozen=True, slots=True)
class Wanted:
    """What an item and a quantity ask for. Money is counted in its smallest coin."""

    name: str
    count: Count
    money: bool = False
    # Whether the count was typed with the name, and not as the quantity.
    inline: bool = False


@dataclass(frozen=True, slots=True)
class Bundle:
    """Goods and money on their way from one holder to another."""

    goods: tuple[Goods[Any], ...] = ()
    money: int = 0

    def words(self, inventory: AnyInventory) -> str:
        money = [inventory.currency.show(self.money)] if self.money else []
        return "; ".join([*map(str, self.goods), *money])


def read_wanted(scene: AnyScene, inventory: AnyInventory, holder: Character, gear: Gear) -> Wanted:
    """A thing that `holder` owns keeps its name, even one that looks like a count or money."""
    currency, owned = inventory.currency, inventory.owned(scene.book, holder)
    quantity = None if gear.quantity is None else checked_count(gear.quantity)
    # Otherwise a useless “50 un” that someone was once given would be added to for ever.
    literal = gear.verb not in ("add", "buy") and owned.get(gear.item) is not None
    known = (owned, inventory.catalogue(scene.book))
    typed = with_digits(gear.item, known)
    amount = None if literal else currency.sum_in(typed)
    price, each = split_each(typed)
    if each and not literal and currency.sum_in(price) is not None:
        raise Refusal(f"“{gear.item}” is a price.", "Name the item, and give that in price.")
    count: Count
    if amount == 0:
        raise Refusal("Give a sum of more than nothing.")
    if amount is not None:
        name, count, money, unit = currency.name, amount, True, currency.unit
    else:
        name, count = split_count(typed, known)
        money = currency.is_called(name) and owned.get(name) is None
        name = name if money or (gear.verb == "add" and gear.how) else as_listed(name, known)
        unit = currency.unit if money else 1
        count = count * unit if isinstance(count, int) else count
    if quantity is None:
        return Wanted(name, count, money, inline=count is not None)
    if count not in (None, quantity * unit):
        raise Refusal(
            f"“{gear.item}” and a quantity of {quantity:,} disagree. Give the number only once."
        )
    return Wanted(name, quantity * unit, money, inline=count is not None)


def owned_name(scene: AnyScene, inventory: AnyInventory, holder: Character, typed: str) -> str:
    if not fold(typed):
        raise Refusal("Name the item.")
    owned = inventory.owned(scene.book, holder)
    if fold(typed) in (ALL, "everything") and owned.get(typed) is None:
        raise Refusal(
            "Name one thing, as in “all arrows” or “all money”. "
            "To take everything from someone who has fallen, use /gear loot."
        )
    if not owned.matches(typed) and (amount := _bare_sum(inventory, typed)):
        raise Refusal(f"{holder.name} has no “{typed}”. For money, write {amount}.")
    whole = whole_match(owned, typed)
    name = whole if whole and not owned.matches(typed) else _find(scene, inventory, holder, typed)
    # Parting with the leggings for “egg” would be a costly guess.
    guessed = [n for n, _ in owned.matches(typed) if f" {fold(typed)} " not in f" {fold(n)} "]
    if guessed and not (whole or starts_words_of(name, typed)):
        raise Refusal(f"{holder.name} has no “{typed}”. Did you mean {name}?")
    return name


def _find(scene: AnyScene, inventory: AnyInventory, holder: Character, typed: str) -> str:
    try:
        return inventory.find(scene.book, holder, typed)
    except UnknownName:
        if holder.id != STASH:
            raise
        # The name may well be right, and someone else was quicker.
        raise Refusal(
            f"The stash has no “{typed}”. /gear list character:stash shows what is in it."
        ) from None


def _bare_sum(inventory: AnyInventory, typed: str) -> str:
    """A number with no name after it, written as money. Empty for anything else."""
    return inventory.currency.pattern.format(typed) if typed.replace(",", "").isdecimal() else ""


def take(
    scene: AnyScene,
    inventory: AnyInventory,
    holder: Character,
    wanted: Wanted,
    *,
    for_good: bool = False,
) -> tuple[Character, Bundle]:
    """The holder without it, and it. With no count that is one thing; money needs its sum.

    `for_good` says that it is being sold or thrown away.
    """
    if wanted.money:
        amount = inventory.funds(holder) if wanted.count == ALL else sum_of(inventory, wanted)
        if not amount:
            raise Refusal(f"{holder.name} has no money.")
        return inventory.pay(holder, amount), Bundle(money=amount)
    name = owned_name(scene, inventory, holder, wanted.name)
    has = inventory.count(scene.book, holder, name)
    spare = has - inventory.on_others(scene, holder).get(name, 0)
    count = max(spare, 1) if wanted.count == ALL else wanted.count or 1
    if not has:
        raise Refusal(f"{holder.name} has no {name} to hand. Pick it up first.")
    if count > has:
        raise Refusal(
            f"{holder.name} has {'too few' if holder.npc else f'only {has:,}'} of {name}."
        )
    inventory.require_spare(scene, holder, name, count)
    remove = inventory.take_worst if for_good else inventory.take
    holder, goods = remove(scene.book, holder, name, count)
    return holder, Bundle((goods,))


def sum_of(inventory: AnyInventory, wanted: Wanted) -> int:
    if not isinstance(wanted.count, int):
        example = inventory.currency.show(50 * inventory.currency.unit)
        raise Refusal(f"Say how much, such as item:{example}.")
    return wanted.count


def take_all(
    scene: AnyScene, inventory: AnyInventory, holder: Character
) -> tuple[Character, Bundle]:
    """The holder with only what is in use on someone else, and all the rest."""
    money, staying = inventory.funds(holder), []
    for name, count in inventory.on_others(scene, holder).items():
        holder, kept = inventory.take(scene.book, holder, name, count)
        staying.append(kept)
    holder, goods = inventory.take_all(scene.book, inventory.with_funds(holder, 0))
    for kept in staying:
        holder = inventory.put(scene.book, holder, kept)
    return holder, Bundle(tuple(goods), money)


def put(scene: AnyScene, inventory: AnyInventory, holder: Character, bundle: Bundle) -> Character:
    for goods in bundle.goods:
        holder = inventory.put(scene.book, holder, goods)
    holder = told_apart(scene.system, scene.book, holder)
    return inventory.pay(holder, -bundle.money) if bundle.money else holder


def say_what_is_left(
    scene: AnyScene, inventory: AnyInventory, who: int, wanted: Wanted, bundle: Bundle
) -> None:
    """Someone who gave no count may have meant all of them."""
    holder = scene[who]
    for goods in bundle.goods if wanted.count is None else ():
        in_use = inventory.on_others(scene, holder).get(goods.name, 0)
        if left := inventory.count(scene.book, holder, goods.name) - in_use:
            advice = f"{left:,} left. For the rest, use item:all {goods.name}."
            scene.detail("{}", secret_if(holder.npc, advice))
