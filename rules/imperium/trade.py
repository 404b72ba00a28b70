"""`/gear`: buying, adding, selling, giving, looting and dropping."""

from msgspec.structs import replace

from rules.core.names import among, listed, one_line
from rules.core.requests import Gear, whole_number
from rules.core.text import Arg, Text, secret_if
from rules.core.turns import can_act
from rules.errors import Refusal
from rules.imperium import firing, goods, inventory, rounds
from rules.imperium.armour import armour_of
from rules.imperium.book import Book
from rules.imperium.goods import Shots
from rules.imperium.inventory import find_item, label
from rules.imperium.rolls import Stage
from rules.imperium.rows.gear import Armour, Equipment
from rules.imperium.rows.weapons import Ammunition, Upgrade, Weapon
from rules.imperium.trooper import MELEE, MOST_COUNT, MOST_CREDITS, Item, Trooper

CREDITS = "Credits"


def _quantity(request: Gear, default: int = 1, most: int = MOST_COUNT) -> int:
    count = default if request.quantity is None else request.quantity
    if not 1 <= count <= most:
        raise Refusal(f"The quantity must be from 1 to {most:,}.")
    return count


def _is_money(request: Gear) -> bool:
    return request.item.strip().lower() in ("credits", "credit", "money")


def _paid(trooper: Trooper, credits: int) -> Trooper:
    """With this many more credits, or fewer."""
    if trooper.credits + credits < 0:
        has = "too few" if trooper.npc else f"{trooper.credits:,}c"
        raise Refusal(f"That takes {-credits:,}c, and {trooper.name} has {has}.")
    if trooper.credits + credits > MOST_CREDITS:
        raise Refusal(f"A character can hold at most {MOST_CREDITS:,}c.")
    return replace(trooper, credits=trooper.credits + credits)


def _purse(trooper: Trooper) -> Arg:
    return secret_if(trooper.npc, f" {trooper.credits:,}c left.")


def counted(item: Item, count: int) -> str:
    return label(item) if count == 1 else f"{label(item)} ×{count:,}"


def acquire(scene: Stage, request: Gear) -> None:
    book, trooper, free = scene.book, scene[request.who], request.verb == "add"
    if free:
        scene.require_trust("add gear for nothing")
    elif scene.fighting(trooper):
        raise Refusal("There is no shopping in a fight.")
    if not request.item.strip():
        raise Refusal("Name the item.")
    if free and _is_money(request):
        scene.put(trooper := _paid(trooper, count := _quantity(request, most=MOST_CREDITS)))
        scene.note(trooper, "{} gains {}c.", trooper, f"{count:,}")
        return
    count = _quantity(request)
    if free and not goods.shop(book).matches(request.item) and request.how.lower() == "custom":
        name = one_line(request.item)[:60]
        trooper, what, price = inventory.add(book, trooper, Item(name, "sundry", count)), name, 0
    else:
        trooper, what, price = _obtain(book, trooper, request, count)
    scene.put(trooper := trooper if free else _paid(trooper, -price))
    if free:
        scene.say("{}", secret_if(trooper.npc, Text("{} gets {}.", trooper, what)))
    else:
        scene.note(trooper, "{} buys {} for {}c.{}", trooper, what, f"{price:,}", _purse(trooper))


def _obtain(book: Book, trooper: Trooper, request: Gear, count: int) -> tuple[Trooper, str, int]:
    good = goods.good_for(book, trooper, request.item)
    if isinstance(good, Upgrade):
        return _improve(book, trooper, good, request.how)
    if isinstance(good, Ammunition | Shots):
        weapon, load = _ammunition(book, trooper, good, request.how)
        shots, price = goods.lot(book, weapon, load)
        if not price and request.verb == "buy":
            raise Refusal("The book gives that no price. Ask the GM to /gear add it.")
        item = Item(weapon.name, "ammunition", shots * count, load=load)
        return inventory.add(book, trooper, item), counted(item, item.count), price * count
    first, *rest = goods.as_items(book, good, count)
    if isinstance(good, Equipment) and good.contents:
        return goods.give(book, trooper, [first, *rest]), good.name, good.cost * count
    if request.how:
        choices = among(f"kind of {good.name}", makes(book, good))
        if not makes(book, good):
            raise Refusal(f"{good.name} comes in only one kind. Leave how out.")
        make = choices.find(request.how)
        first = (
            replace(first, upgrades=(make,)) if make in book.upgrades else replace(first, size=make)
        )
    price = goods.list_price(book, first, count)
    return goods.give(book, trooper, [first, *rest]), counted(first, count), price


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


def _part_with(book: Book, trooper: Trooper, request: Gear) -> tuple[Trooper, list[Item]]:
    """Them without the item, and the item. Ammunition goes all together unless counted."""
    at = find_item(book, trooper, request.item)
    item = trooper.items[at]
    if not inventory.stacks(book, item):
        alike = [n for n, other in enumerate(trooper.items) if other.name == item.name]
        alike = [
            n for n in alike if trooper.items[n].kind == item.kind and not trooper.items[n].away
        ]
        alike.sort(key=lambda n: bool(trooper.items[n].place))
        chosen = alike[: _quantity(request, most=max(len(alike), 1))]
        if chosen:
            kept = tuple(other for n, other in enumerate(trooper.items) if n not in chosen)
            return replace(trooper, items=kept), [_loose(trooper.items[n]) for n in chosen]
    spare = item.count - item.away
    if spare < 1:
        firing.require_ready("gone", trooper, item)
    count = _quantity(request, spare if item.kind == "ammunition" else 1, spare)
    return inventory.take(trooper, at, count), [replace(_loose(item), count=count)]


def _loose(item: Item) -> Item:
    return replace(item, place="", away=0)


def _named(items: list[Item]) -> str:
    return counted(items[0], sum(item.count for item in items))


def sell(scene: Stage, request: Gear) -> None:
    book = scene.book
    if scene.fighting(scene[request.who]):
        raise Refusal("There is no shopping in a fight.")
    trooper, items = _part_with(book, scene[request.who], request)
    price = 0
    for item in items:
        armour = armour_of(book, item)
        kit = book.equipment[item.name].heals if item.kind == "equipment" else 0
        price += goods.sale_price(book, item, item.count, (armour.body if armour else kit) or 0)
        if item.sight:
            trooper = inventory.add(book, trooper, Item(item.sight, "equipment"))
    if request.how:
        scene.require_trust("set a price")
        if (agreed := whole_number(request.how.lower().removesuffix("c"))) is None or agreed < 0:
            raise Refusal("Give the agreed price in how as a number, such as 200.")
        price = agreed
    scene.put(trooper := _paid(trooper, price))
    scene.note(
        trooper, "{} sells {} for {}c.{}", trooper, _named(items), f"{price:,}", _purse(trooper)
    )


def drop(scene: Stage, request: Gear) -> None:
    trooper, items = _part_with(scene.book, scene[request.who], request)
    scene.put(trooper)
    scene.note(trooper, "{} discards {}.", trooper, _named(items))


def _hand_over(scene: Stage, request: Gear, source: int, sink: int) -> str:
    if _is_money(request):
        count = _quantity(request, max(scene[source].credits, 1), MOST_CREDITS)
        scene.put(_paid(scene[source], -count))
        scene.put(_paid(scene[sink], count))
        return f"{count:,}c"
    giver, items = _part_with(scene.book, scene[source], request)
    scene.put(giver)
    scene.put(goods.give(scene.book, scene[sink], items))
    return _named(items)


def _takes_turn(scene: Stage, request: Gear) -> bool:
    if not scene.fighting(trooper := scene[request.who]):
        return True
    rounds.require_turn(scene, trooper)
    return rounds.take_turn(scene, request, MELEE)


def give(scene: Stage, request: Gear) -> None:
    trooper, other = scene[request.who], scene.other(request)
    if _is_money(request) and request.quantity is None:
        raise Refusal("Say how many credits, as the quantity.")
    if not _is_money(request):
        find_item(scene.book, trooper, request.item)
    if _takes_turn(scene, request):
        what = _hand_over(scene, request, trooper.id, other.id)
        scene.note(trooper, "{} gives {} to {}.", trooper, what, other)


def loot(scene: Stage, request: Gear) -> None:
    """With no item named, it takes weapons, ammunition, armour and credits."""
    trooper, body = scene[request.who], scene.other(request)
    if can_act(scene, body):
        raise Refusal(f"{body.name} is still standing. Only the fallen can be looted.")
    if not body.npc:
        scene.require_trust("take a player character's gear")
    if not _takes_turn(scene, request):
        return
    if request.item:
        what = _hand_over(scene, request, body.id, trooper.id)
    else:
        spoils = [item for item in body.items if item.kind in ("weapon", "ammunition", "armour")]
        if not (spoils or body.credits):
            raise Refusal(f"{body.name} has no weapons, armour or credits.")
        richer = goods.give(scene.book, scene[trooper.id], [_loose(item) for item in spoils])
        scene.put(_paid(richer, body.credits))
        scene.put(replace(body, credits=0, items=tuple(i for i in body.items if i not in spoils)))
        money = [f"{body.credits:,}c"] if body.credits else []
        what = listed([*money, *(counted(item, item.count) for item in spoils)], "and")
    scene.note(trooper, "{} takes from {}: {}.", trooper, body, what)
