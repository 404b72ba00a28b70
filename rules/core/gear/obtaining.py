"""Coming by a new thing, free or paid for: one from the book, or a plain item."""

import re
from dataclasses import replace as changed

from rules.core.character.model import Character
from rules.core.gear.belongings import (
    STASH,
    Bundle,
    Wanted,
    put,
    read_wanted,
    sum_of,
)
from rules.core.gear.inventory import AnyInventory, Inventory, Order, Supplied
from rules.core.gear.item_names import ALL, whole_match
from rules.core.gear.money import split_each
from rules.core.gear.plain_items import plain_name, told_apart
from rules.core.options import TRUST
from rules.core.requests import Gear
from rules.core.scene import AnyScene
from rules.core.text.names import as_shown, clean_name, fold
from rules.core.text.pages import Choice
from rules.core.text.render import Text, naming, secret_if
from rules.errors import Refusal

# The `how` that asks for a plain item, whatever the book has of a like name.
CUSTOM = "custom"
MOST_OFFERED = 3
# What other games call money. Here it may as well be treasure.
_COINS = re.compile(r"(?:gold|silver|copper)(?: pieces?| coins?)?|coins?|[gsc]p|credits?|dollars?")


def advise(scene: AnyScene, holder: Character, advice: str) -> None:
    """Of a party who all get the same, only the first is advised."""
    if advice and holder.id != STASH and scene.changed.keys() <= {holder.id}:
        scene.detail("{}", secret_if(holder.npc, naming(advice, [holder])))


def conjure(
    scene: AnyScene, inventory: AnyInventory, holder: Character, request: Gear
) -> Supplied[Character]:
    """The holder with what the request names, for nothing. The scene is not changed."""
    wanted = read_wanted(scene, inventory, holder, request)
    if inventory.currency.sum_in(split_each(request.how.strip())[0]) is not None:
        raise Refusal("/gear add is free. To pay a price, use /gear buy.")
    if wanted.money:
        bundle = Bundle(money=sum_of(inventory, wanted))
        return Supplied(put(scene, inventory, holder, bundle), bundle.words(inventory))
    return obtain(scene, inventory, holder, order_of(wanted, request.how.strip(), paid=False))


def order_of(wanted: Wanted, how: str, *, paid: bool) -> Order:
    if wanted.count == ALL:
        raise Refusal("Say how many, as a number.")
    return Order(wanted.name, wanted.count or 1, how, singly=wanted.inline, paid=paid)


def obtain(
    scene: AnyScene, inventory: AnyInventory, holder: Character, order: Order
) -> Supplied[Character]:
    """The book's thing if it is named in full, or else a plain item. Part of a name asks."""
    got = _obtain(scene, inventory, holder, order)
    return changed(got, character=told_apart(scene.system, scene.book, got.character))


def _obtain(
    scene: AnyScene, inventory: AnyInventory, holder: Character, order: Order
) -> Supplied[Character]:
    book = scene.book
    catalogue, custom = inventory.catalogue(book), fold(order.how) == CUSTOM
    if custom and catalogue.get(order.name) is not None:
        raise Refusal(f"“{order.name}” is in the book. Leave how out, or choose another name.")
    if inventory.currency.sum_in(order.name, bare=True) is not None and not custom:
        raise Refusal(f"{order.name} of what? Name the item, or money, after the number.")
    had = whole_match(inventory.owned(book, holder), order.name)
    if had and catalogue.get(as_shown(had)) is not None:
        had = None
    if had and not order.how and not inventory.is_plain(book, holder, had):
        raise Refusal(f"{had} is no plain item. For another, give its kind or figures in how.")
    if not custom:
        if order.how or (not had and whole_match(catalogue, order.name) is not None):
            return inventory.supply(book, holder, order)
        if not had and inventory.is_own_ammunition(book, holder, order.name):
            return inventory.supply(book, holder, order)
        if not had and (name := _ask_which(scene, inventory, holder, order.name)):
            return inventory.supply(book, holder, changed(order, name=name))
    name = had or plain_name(scene.system, book, clean_name(order.name))
    goods = inventory.plain(name, order.count)
    # A game's own advice may be to give it figures, which not everyone can.
    adviser = inventory if scene.by_gm or scene.is_on(TRUST) else Inventory
    advice = "" if had or custom else adviser.unlisted_advice
    if advice and _COINS.fullmatch(fold(order.name)):
        money = inventory.currency.pattern.format(order.count)
        advice = f"That is a plain item, and is not money. For money, write {money}."
    return Supplied(inventory.put(book, holder, goods), str(goods), advice=advice, plain=goods)


def _ask_which(scene: AnyScene, inventory: AnyInventory, holder: Character, typed: str) -> str:
    """The name in the book that was meant, or nothing for a plain item."""
    names = inventory.candidates(scene.book, holder, typed)
    if not names:
        return ""
    offered = {str(number): name for number, name in enumerate(names[:MOST_OFFERED])}
    choices = [Choice(key, name) for key, name in offered.items()]
    choices.append(Choice(CUSTOM, f"Plain “{clean_name(typed)}”"))
    more = " For another, type its whole name." if len(names) > MOST_OFFERED else ""
    prompt = Text("“{}” is only part of a name in the book. Which is it?{}", typed, more)
    return offered.get(scene.ask(holder, f"item:{'|'.join(offered.values())}", prompt, choices), "")
