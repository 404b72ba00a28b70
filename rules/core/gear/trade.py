"""/gear give, loot, drop, add, buy and sell, for every game."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import replace as changed

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.turns import can_act, condition
from rules.core.gear.belongings import (
    STASH,
    Bundle,
    Wanted,
    put,
    read_wanted,
    sum_of,
    take,
    take_all,
)
from rules.core.gear.inventory import AnyInventory, Order, Supplied
from rules.core.gear.item_names import ALL, whole_match
from rules.core.gear.money import split_each
from rules.core.gear.plain_items import plain_name
from rules.core.gear.rolled_counts import with_count_rolled
from rules.core.map import distances
from rules.core.requests import Gear, GearVerb
from rules.core.scene import AnyScene
from rules.core.tape import RollerDice
from rules.core.text.lists import split_list
from rules.core.text.names import clean_name, fold, matching
from rules.core.text.pages import Choice
from rules.core.text.render import Text, secret_if
from rules.core.text.thousands import without_group_commas
from rules.errors import Refusal
from rules.maths import half_up

# The `how` that asks for a plain item, whatever the book has of a like name.
CUSTOM = "custom"
HIGHEST_RATE = 1000
MOST_OFFERED = 3
_RATE = re.compile(r"([0-9]{1,9}) ?%")


@dataclass(frozen=True, slots=True)
class Terms:
    """What `how` says of a purchase or a sale: a kind, then a sum or a percentage."""

    kind: str = ""
    amount: int | None = None
    rate: int = 100
    # Whether the sum is for each thing, and not for them all.
    each: bool = False

    def for_count(self, count: int) -> "Terms":
        if self.each and self.amount is not None:
            return changed(self, amount=self.amount * count, each=False)
        return self


def play(
    scene: AnyScene,
    request: Gear,
    inventory: AnyInventory,
    own_verbs: Mapping[GearVerb, Callable[[AnyScene, Gear], None]],
) -> None:
    """Any /gear request. A game's own verb gets the bare name, with any count as the quantity."""
    if request.verb in VERBS:
        if request.verb != "loot" and not fold(request.item):
            raise Refusal(f"Name the item to {request.verb}.")
        concerned = [scene[who] for who in dict.fromkeys((request.who, *request.targets))]
        VERBS[request.verb](scene, inventory, request)
        for before in (each for each in concerned if each.id != STASH):
            if effects := inventory.side_effects(scene.book, before, scene[before.id]):
                scene.say("{}", secret_if(before.npc, Text("{}: {}", before, effects)))
        return
    if request.item:
        wanted = read_wanted(scene, inventory, scene[request.who], request)
        if wanted.money:
            raise Refusal(f"Money is not something to {request.verb}.")
        counts = request.verb in inventory.counted_verbs
        if not counts and wanted.count not in (None, 1):
            raise Refusal(f"/gear {request.verb} takes one thing at a time.")
        count = wanted.count
        if count == ALL:
            holder = scene[request.who]
            name = inventory.find(scene.book, holder, wanted.name)
            count = inventory.count(scene.book, holder, name)
        request = replace(request, item=wanted.name, quantity=count)
    own_verbs[request.verb](scene, request)


def _give(scene: AnyScene, inventory: AnyInventory, request: Gear) -> None:
    giver, taker = scene[request.who], scene.other(request)
    wanted = read_wanted(scene, inventory, giver, request)
    if bundle := _hand_over(scene, inventory, request, giver.id, taker.id, wanted):
        scene.note(giver, "{} gives {} to {}.", giver, bundle.words(inventory), taker)
        _say_what_is_left(scene, inventory, giver.id, wanted, bundle)


def _loot(scene: AnyScene, inventory: AnyInventory, request: Gear) -> None:
    looter, fallen = scene[request.who], scene.other(request)
    if can_act(scene, fallen):
        raise Refusal(f"{fallen.name} is still standing. Only the fallen can be looted.")
    if not fallen.npc:
        scene.require_trust("take from a player's character")
    wanted = None
    if fold(request.item) not in ("", ALL, "everything"):
        wanted = read_wanted(scene, inventory, fallen, request)
        wanted = changed(wanted, count=wanted.count or ALL)
    elif request.quantity is not None:
        raise Refusal("Name the item that the quantity is for.")
    if bundle := _hand_over(scene, inventory, request, fallen.id, looter.id, wanted):
        scene.note(looter, "{} takes from {}: {}.", looter, fallen, bundle.words(inventory))


def _hand_over(
    scene: AnyScene,
    inventory: AnyInventory,
    request: Gear,
    source: int,
    taker: int,
    wanted: Wanted | None,
) -> Bundle | None:
    """Move what is wanted, or everything. None if the actor's turn did not allow it yet."""

    def taken() -> tuple[Character, Bundle]:
        holder = scene[source]
        if wanted:
            return take(scene, inventory, holder, wanted)
        return take_all(scene, inventory, holder)

    # Tried before the turn is spent, since a game may put the request off until later.
    if taken()[1] == Bundle():
        raise Refusal(f"{scene[source].name} has nothing to take. A GM can use /gear add.")
    actor = scene[request.who]
    if not can_act(scene, actor):
        if not scene.by_gm:
            raise Refusal(f"{actor.name} cannot act: {condition(scene, actor).words}.")
    elif scene.fighting(actor):
        other = scene[request.targets[0]]
        distances.require_touch(scene, actor, other)
        if not inventory.use_turn(scene, request):
            return None
        distances.close_to_touch(scene, scene[actor.id], other)
    holder, bundle = taken()
    scene.put(holder)
    scene.put(put(scene, inventory, scene[taker], bundle))
    return bundle


def _drop(scene: AnyScene, inventory: AnyInventory, request: Gear) -> None:
    holder = scene[request.who]
    wanted = read_wanted(scene, inventory, holder, request)
    for goods in take(scene, inventory, holder, wanted)[1].goods:
        if not inventory.before_drop(scene, holder, goods.name, goods.count):
            return
    holder, bundle = take(scene, inventory, scene[holder.id], wanted)
    scene.put(holder)
    scene.note(holder, "{} discards {}.", holder, bundle.words(inventory))
    _say_what_is_left(scene, inventory, holder.id, wanted, bundle)


def _say_what_is_left(
    scene: AnyScene, inventory: AnyInventory, who: int, wanted: Wanted, bundle: Bundle
) -> None:
    """Someone who gave no count may have meant all of them."""
    holder = scene[who]
    for goods in bundle.goods if wanted.count is None else ():
        if left := inventory.count(scene.book, holder, goods.name):
            advice = f"{left:,} left. For the rest, use item:all {goods.name}."
            scene.detail("{}", secret_if(holder.npc, advice))


def _add(scene: AnyScene, inventory: AnyInventory, request: Gear) -> None:
    scene.require_trust("add gear for nothing")
    holder = scene[request.who]
    hand = RollerDice(scene.tape, holder.id, "loot")
    item, count, working = with_count_rolled(scene, request.item, hand)
    if count is not None:
        scene.detail("{}", secret_if(holder.npc, Text("Rolled {}", working)))
    if count == 0:
        scene.say("{}", secret_if(holder.npc, Text("{} gains nothing.", holder)))
        return
    got = conjure(scene, inventory, holder, replace(request, item=item))
    scene.put(got.character)
    scene.say("{}", secret_if(holder.npc, Text("{} gains {}.", holder, got.words)))
    _advise(scene, holder, got.advice)


def _advise(scene: AnyScene, holder: Character, advice: str) -> None:
    """Of a party who all get the same, only the first is advised."""
    if advice and holder.id != STASH and scene.changed.keys() <= {holder.id}:
        scene.detail("{}", secret_if(holder.npc, advice))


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
    return _obtain(scene, inventory, holder, _order(wanted, request.how.strip(), paid=False))


def _order(wanted: Wanted, how: str, *, paid: bool) -> Order:
    if wanted.count == ALL:
        raise Refusal("Say how many, as a number.")
    return Order(wanted.name, wanted.count or 1, how, singly=wanted.inline, paid=paid)


def _obtain(
    scene: AnyScene, inventory: AnyInventory, holder: Character, order: Order
) -> Supplied[Character]:
    """The book's thing if it is named in full, or else a plain item. Part of a name asks."""
    book = scene.book
    catalogue, custom = inventory.catalogue(book), fold(order.how) == CUSTOM
    if custom and catalogue.get(order.name) is not None:
        raise Refusal(f"“{order.name}” is in the book. Leave how out, or choose another name.")
    if inventory.currency.sum_in(order.name, bare=True) is not None and not custom:
        raise Refusal(f"{order.name} of what? Name the item, or money, after the number.")
    had = whole_match(inventory.owned(book, holder), order.name)
    if had and catalogue.get(had) is not None:
        had = None
    if had and not order.how and not inventory.is_plain(book, holder, had):
        raise Refusal(f"{had} is no plain item. For another, give its kind or figures in how.")
    if not custom:
        if order.how or (not had and whole_match(catalogue, order.name) is not None):
            return inventory.supply(book, holder, order)
        if not had and (name := _ask_which(scene, inventory, holder, order.name)):
            return inventory.supply(book, holder, changed(order, name=name))
    goods = inventory.plain(had or plain_name(inventory, book, clean_name(order.name)), order.count)
    advice = "" if had or custom else inventory.unlisted_advice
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


def _buy(scene: AnyScene, inventory: AnyInventory, request: Gear) -> None:
    buyer, wanted, terms = _start_trade(scene, inventory, request)
    order = _order(wanted, terms.kind, paid=True)
    if terms.amount is None and fold(terms.kind) != CUSTOM:
        catalogue = inventory.catalogue(scene.book)
        if not catalogue.matches(order.name) and whole_match(catalogue, order.name) is None:
            _refuse_unlisted(scene, inventory, order.name)
        got = inventory.supply(scene.book, buyer, order)
    else:
        got = _obtain(scene, inventory, buyer, order)
    terms = terms.for_count(order.count)
    if terms.amount and _is_unlisted(scene, inventory, got):
        price = terms.amount
    else:
        price = _agreed(scene, terms, got.price, got.words, buying=True)
    _close_trade(scene, inventory, inventory.pay(got.character, price), "buys", got.words, price)
    _advise(scene, buyer, got.advice)


def _is_unlisted(scene: AnyScene, inventory: AnyInventory, got: Supplied[Character]) -> bool:
    """Whether it has no rules and the book would pay nothing for it, so any price is harmless."""
    book, buyer = scene.book, got.character
    if got.plain is None or not inventory.is_plain(book, buyer, got.plain.name):
        return False
    return inventory.sell(book, buyer, got.plain)[1] is None


def _refuse_unlisted(scene: AnyScene, inventory: AnyInventory, typed: str) -> None:
    try:
        inventory.catalogue(scene.book).find(typed)
    except Refusal as refusal:
        raise Refusal(
            f"{refusal} For a thing that the book does not sell, give what it costs in price, "
            "or a GM can hand it out with /gear add."
        ) from None


def _sell(scene: AnyScene, inventory: AnyInventory, request: Gear) -> None:
    if names := _several(scene, inventory, request):
        _sell_several(scene, inventory, request, names)
        return
    seller, wanted, terms = _start_trade(scene, inventory, request)
    if terms.kind:
        raise Refusal("Give what was agreed in price: a sum such as 200, or a share such as 70%.")
    seller, bundle = take(scene, inventory, seller, wanted)
    seller, listed_price = inventory.sell(scene.book, seller, bundle.goods[0])
    words = bundle.words(inventory)
    terms = terms.for_count(bundle.goods[0].count)
    price = _agreed(scene, terms, listed_price, words, buying=False)
    _close_trade(scene, inventory, inventory.pay(seller, -price), "sells", words, price)
    _say_what_is_left(scene, inventory, seller.id, wanted, bundle)


def _several(scene: AnyScene, inventory: AnyInventory, request: Gear) -> list[str]:
    """The parts of a list, or for `all` each thing in the stash that has a price."""
    book, seller = scene.book, scene[request.who]
    owned = inventory.owned(book, seller)
    if fold(request.item) in (ALL, "everything") and owned.get(request.item) is None:
        if seller.id != STASH:
            raise Refusal("Only the stash can sell everything. List the things, with commas.")
        priced = [
            goods.name
            for goods in inventory.goods(book, seller)
            if inventory.sell(book, seller, goods)[1] is not None
        ]
        if not priced:
            raise Refusal("Nothing in the stash has a price.")
        # The last first, so that “Knife 2” has not gone already as a Knife.
        return [f"{ALL} {name}" for name in sorted(set(priced), reverse=True)]
    if owned.matches(request.item):
        return []
    names = [name for name, _ in owned.matches("")]
    parts = split_list(without_group_commas(request.item), names)
    return parts if len(parts) > 1 else []


def _sell_several(
    scene: AnyScene, inventory: AnyInventory, request: Gear, names: Sequence[str]
) -> None:
    sold, total = [], 0
    seller = scene[request.who]
    for name in names:
        _, wanted, terms = _start_trade(scene, inventory, replace(request, item=name))
        if terms.kind or terms.amount is not None or request.quantity:
            raise Refusal("For several things, put each count by its name, and any price as 70%.")
        seller, bundle = take(scene, inventory, seller, wanted)
        seller, listed_price = inventory.sell(scene.book, seller, bundle.goods[0])
        sold.append(bundle.words(inventory))
        total += _agreed(scene, terms, listed_price, sold[-1], buying=False)
    _close_trade(scene, inventory, inventory.pay(seller, -total), "sells", "; ".join(sold), total)


def _start_trade(
    scene: AnyScene, inventory: AnyInventory, request: Gear
) -> tuple[Character, Wanted, Terms]:
    trader = scene[request.who]
    if scene.fighting(trader) and not scene.by_gm:
        raise Refusal("There is no time to shop in a fight, unless the GM does it for you.")
    wanted = read_wanted(scene, inventory, trader, request)
    if wanted.money:
        raise Refusal(f"Money is not something to {request.verb}. A GM gives it with /gear add.")
    return trader, wanted, _terms(inventory, request.how.strip())


def _terms(inventory: AnyInventory, how: str) -> Terms:
    kind, _, last = how.rpartition(", ")
    last, each = split_each(last)
    if match := _RATE.fullmatch(last):
        if int(match[1]) > HIGHEST_RATE:
            raise Refusal(f"A price can be at most {HIGHEST_RATE:,}% of the book's.")
        return Terms(kind, rate=int(match[1]))
    amount = inventory.currency.sum_in(last, bare=True)
    return Terms(how) if amount is None else Terms(kind, amount, each=each)


def with_price(inventory: AnyInventory, how: str, price: str) -> str:
    """`how` with the price option at its end, where a price may also be typed."""
    how = how.strip()
    if _terms(inventory, how).kind != how:
        raise Refusal("Give the price only once: in price, or in how.")
    if _terms(inventory, price).kind:
        raise Refusal("A price is a sum such as 200 or 5 each, or a share such as 70%.")
    return f"{how}, {price}" if how else price


def _agreed(scene: AnyScene, terms: Terms, listed: int | None, what: str, *, buying: bool) -> int:
    """The price. Only a GM can make it better for the character than the book's."""
    if listed is None:
        if terms.amount is None:
            other = "hand it out with /gear add" if buying else "you can /gear drop it"
            raise Refusal(f"{what} has no price. A GM can name one in price, or {other}.")
        scene.require_trust("name a price")
        return terms.amount
    price = half_up(listed * terms.rate, 100) if terms.amount is None else terms.amount
    if price < listed if buying else price > listed:
        scene.require_trust("agree a better price")
    return price


def _close_trade(
    scene: AnyScene, inventory: AnyInventory, trader: Character, verb: str, what: str, price: int
) -> None:
    scene.put(trader)
    show = inventory.currency.show
    left = secret_if(trader.npc, f", and has {show(inventory.funds(trader))}")
    scene.note(trader, "{} {} {} for {}{}.", trader, verb, what, show(price), left)


def suggest_how(verb: str, typed: str) -> list[str]:
    """What `how` can be in any game. Typed text comes first, or sending would replace it."""
    usual = {
        "buy": ("90%", "70%", "50%"),
        "sell": ("50%", "120%", "150%", "200%"),
        "add": (CUSTOM,),
    }.get(verb, ())
    price = [typed] if verb in ("buy", "sell") and re.match(r"\$?[0-9]", typed) else []
    return list(dict.fromkeys([*price, *matching(typed, usual)]))


VERBS: Mapping[GearVerb, Callable[[AnyScene, AnyInventory, Gear], None]] = {
    "buy": _buy,
    "sell": _sell,
    "give": _give,
    "loot": _loot,
    "add": _add,
    "drop": _drop,
}
