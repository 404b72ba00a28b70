"""/gear buy and sell, for every game."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import replace as changed

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.gear.belongings import (
    STASH,
    Wanted,
    read_wanted,
    say_what_is_left,
    take,
)
from rules.core.gear.inventory import AnyInventory, Supplied
from rules.core.gear.item_names import ALL, says_what_it_is, split_items, whole_match
from rules.core.gear.money import split_each
from rules.core.gear.obtaining import CUSTOM, advise, obtain, order_of
from rules.core.requests import Gear
from rules.core.scene import AnyScene
from rules.core.text.names import fold, matching
from rules.core.text.pages import Choice
from rules.core.text.render import Text, secret_if
from rules.core.text.thousands import without_group_commas
from rules.errors import Refusal
from rules.maths import half_up

HIGHEST_RATE = 1000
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

    def price(self, listed: int) -> int:
        """What is paid for goods with that price in the book."""
        return half_up(listed * self.rate, 100) if self.amount is None else self.amount


def buy(scene: AnyScene, inventory: AnyInventory, request: Gear) -> None:
    buyer, wanted, terms = _start_trade(scene, inventory, request)
    order = order_of(wanted, terms.kind, paid=True)
    guessed = False
    if terms.amount is None and fold(terms.kind) != CUSTOM:
        catalogue = inventory.catalogue(scene.book)
        partial = whole_match(catalogue, order.name) is None
        if partial and not catalogue.matches(order.name):
            _refuse_unlisted(scene, inventory, order.name)
        got = inventory.supply(scene.book, buyer, order)
        guessed = partial and not any(
            says_what_it_is(order.name, name)
            for name in inventory.names_meant(scene.book, buyer, order.name)
        )
    else:
        got = obtain(scene, inventory, buyer, order)
    terms = terms.for_count(order.count)
    if terms.amount is not None and _is_unlisted(scene, inventory, got):
        if not terms.amount:
            scene.require_trust("add gear for nothing")
        price = terms.amount
    else:
        price = _agreed(scene, terms, got.price, got.words, got.advice, buying=True)
    try:
        paid = inventory.pay(got.character, price)
    except Refusal as refusal:
        raise Refusal(f"{got.words}: {refusal}") from None
    doubts = [f"“{order.name}” is only part of a name in the book."] * guessed
    if guessed and buyer.id == STASH:
        raise Refusal(f"{doubts[0]} If it is {got.words}, write the whole name.")
    warns_first = bool(got.warning) and not scene.by_gm and buyer.id != STASH
    if doubts := doubts + [got.warning] * warns_first:
        cost = inventory.currency.show(price)
        prompt = Text("{} Buy {} for {}?", " ".join(doubts), got.words, cost)
        scene.ask(buyer, f"buy:{got.words}:{price}", prompt, [Choice("yes", "Buy")])
    _close_trade(scene, inventory, paid, "buys", got.words, price)
    advise(scene, buyer, got.advice or ("" if warns_first else got.warning))
    advise(scene, buyer, got.afterwards)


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


def sell(scene: AnyScene, inventory: AnyInventory, request: Gear) -> None:
    if names := _several(scene, inventory, request):
        _sell_several(scene, inventory, request, names)
        return
    seller, wanted, terms = _start_trade(scene, inventory, request)
    if terms.kind:
        raise Refusal("Give what was agreed in price: a sum such as 200, or a share such as 70%.")
    seller, bundle = take(scene, inventory, seller, wanted, for_good=True)
    seller, listed_price = inventory.sell(scene.book, seller, bundle.goods[0])
    words = bundle.words(inventory)
    terms = terms.for_count(bundle.goods[0].count)
    price = _agreed(scene, terms, listed_price, words, buying=False)
    _close_trade(scene, inventory, inventory.pay(seller, -price), "sells", words, price)
    say_what_is_left(scene, inventory, seller.id, wanted, bundle)


def _several(scene: AnyScene, inventory: AnyInventory, request: Gear) -> list[str]:
    """The parts of a list, or for `all` each thing in the stash that has a price."""
    book, seller = scene.book, scene[request.who]
    owned = inventory.owned(book, seller)
    if fold(request.item) in (ALL, "everything") and owned.get(request.item) is None:
        if seller.id != STASH:
            raise Refusal("Only the stash can sell everything. List the things, with commas.")
        priced = [
            (goods.name, price)
            for goods in inventory.goods(book, seller)
            if (price := inventory.sell(book, seller, goods)[1])
        ]
        if not priced:
            raise Refusal("Nothing in the stash has a price.")
        terms = _terms(inventory, request.how.strip())
        if not (worth_selling := {name for name, price in priced if terms.price(price)}):
            raise Refusal("Nothing in the stash would fetch any money at that price.")
        # The last first, so that “Knife 2” has not gone already as a Knife.
        return [f"{ALL} {name}" for name in sorted(worth_selling, reverse=True)]
    if owned.matches(request.item):
        return []
    parts = split_items(without_group_commas(request.item), owned, inventory.catalogue(book))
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
        seller, bundle = take(scene, inventory, seller, wanted, for_good=True)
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


def _agreed(
    scene: AnyScene, terms: Terms, listed: int | None, what: str, advice: str = "", *, buying: bool
) -> int:
    """The price. Only a GM can make it better for the character than the book's."""
    if listed is None and terms.amount is None:
        other = "hand it out with /gear add" if buying else "you can /gear drop it"
        why = f"{what} has no price. A GM can name one in price, or {other}."
        raise Refusal(f"{why} {advice}".rstrip())
    price = terms.price(listed or 0)
    if not (price or buying):
        raise Refusal(
            f"{what} would fetch nothing. A GM can name a price, or you can /gear drop it."
        )
    if listed is None:
        scene.require_trust(
            "price a weapon, armour or other thing with rules" if buying else "name a price"
        )
    elif price < listed if buying else price > listed:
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
