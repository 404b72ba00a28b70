"""/gear: trading, carrying and readying things, and the Actions that it takes in a fight."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal

from msgspec.structs import replace

from rules.core import turns
from rules.core.names import Names, among, clean_name, fold
from rules.core.requests import Gear, GearVerb, whole_number
from rules.core.text import joined, plural, secret_if
from rules.errors import Refusal
from rules.maths import half_up
from rules.paraspace import kit, wounds
from rules.paraspace.book import Book, Table
from rules.paraspace.character import MOST_FUNDS, Handling, Person, with_stance
from rules.paraspace.figures import figures, total_armour_value
from rules.paraspace.gear_rows import Armour, Item, MissileWeapon, Weapon
from rules.paraspace.magic import workings
from rules.paraspace.rounds import take_action

FUNDS = ("un", "funds", "money", "units")
HIGHEST_RATE = 1000
_COUNTED = (
    re.compile(r"(?P<count>[1-9][0-9]{0,4})(?: ?[x×])? (?P<name>.+)"),
    re.compile(r"(?P<name>.+) [x×] ?(?P<count>[1-9][0-9]{0,4})"),
)
_HANDS: Names[str] = Names(
    "way to hold it",
    [
        *zip(kit.HANDS, kit.HANDS, strict=True),
        *(("right", kit.MAIN_HAND), ("left", kit.OFF_HAND), ("both hands", kit.TWO_HANDS)),
        *(("two-handed", kit.TWO_HANDS), ("one-handed", kit.ONE_HAND)),
    ],
)


def gear(scene: Table, request: Gear) -> None:
    if request.quantity is not None and not 1 <= request.quantity <= MOST_FUNDS:
        raise Refusal(f"The quantity must be from 1 to {MOST_FUNDS:,}.")
    if not fold(request.item) and request.verb not in ("loot", "reload", "stow"):
        raise Refusal(f"Name the item to {request.verb}.")
    VERBS[request.verb](scene, scene[request.who], request)


def owned(book: Book, person: Person, kind: type | None = None) -> Names[str]:
    named = []
    for name in person.kit.items:
        row = book.item(name)
        if kind is None or isinstance(row, kind):
            named += [(alias, name) for alias in (name, *(row.aliases if row else ()))]
    return Names(f"{kind.__name__.lower() if kind else 'item'} of {person.name}'s", named)


def item_name(book: Book, typed: str) -> str:
    """A row's name or, if the words start none of any row's, the name of a keepsake."""
    words = fold(typed).split()
    if row := book.item(typed):
        return row.name
    close = [f" {fold(name)}" for name, _ in book.items.matches(typed)]
    if any(all(f" {word}" in name for word in words) for name in close):
        return book.items.find(typed).name
    return clean_name(typed)


def split_count(book: Book, typed: str) -> tuple[str, int]:
    """Read `20 arrows` or `Arrow x20`, but leave alone a name that has a number of its own."""
    for pattern in () if book.items.matches(typed) else _COUNTED:
        match = pattern.fullmatch(typed.strip())
        if match and book.items.matches(match["name"]):
            return match["name"], int(match["count"])
    return typed, 1


def _at_leisure(scene: Table, person: Person, what: str) -> None:
    if scene.fighting(person) and not scene.by_gm:
        raise Refusal(f"There is no time to {what} in a fight, unless the GM does it for you.")


def _spend_action(scene: Table, person: Person) -> Person | None:
    """In a fight. None if the effort has made them collapse."""
    if not scene.fighting(person):
        return person
    return None if wounds.collapses(scene, person) else take_action(scene, person)[0]


def _price(scene: Table, row: Item, count: int, request: Gear) -> int:
    """`how` may be a percentage of the list price, such as Bargaining earns."""
    if row.prc is None:
        raise Refusal(f"{row.name} has no price. A GM can hand it out with /gear add.")
    rate = whole_number(request.how) if request.how else 100
    if rate is None or not 0 <= rate <= HIGHEST_RATE:
        raise Refusal("To change the price, give a percentage such as 70%.")
    if rate < 100 if request.verb == "buy" else rate > 100:
        scene.require_trust("agree a better price")
    return half_up(row.price * count * rate, 100)


def _traded(scene: Table, person: Person, verb: str, what: str, price: int) -> None:
    scene.put(person)
    left = secret_if(person.npc, f", and has {kit.money(person.kit.funds)}")
    scene.note(person, "{} {} {} for {}{}.", person, verb, what, kit.money(price), left)


def _on_sale(book: Book, typed: str) -> Item:
    try:
        return book.items.find(typed)
    except Refusal as refusal:
        if book.items.matches(typed):
            raise
        raise Refusal(
            f"{refusal} The book prices only weapons, armour and ammunition; "
            "a GM can hand out anything else with /gear add."
        ) from None


def _buy(scene: Table, person: Person, request: Gear) -> None:
    _at_leisure(scene, person, "shop")
    typed, count = split_count(scene.book, request.item)
    row, count = _on_sale(scene.book, typed), request.quantity or count
    price = _price(scene, row, count, request)
    person = kit.gain(kit.pay(person, price), row.name, count)
    name = row.spoken if isinstance(row, Weapon) else row.name
    _traded(scene, person, "buys", kit.counted(name, count), price)
    if isinstance(row, Weapon | Armour):
        scene.detail("Ready it with `/gear {}`.", "wear" if isinstance(row, Armour) else "equip")


def _sell(scene: Table, person: Person, request: Gear) -> None:
    _at_leisure(scene, person, "trade")
    name, count = owned(scene.book, person).find(request.item), request.quantity or 1
    price = _price(scene, scene.book.item(name) or Item(name=name), count, request)
    person = kit.pay(kit.lose(person, name, count), -price)
    _traded(scene, person, "sells", kit.counted(name, count), price)


def _add(scene: Table, person: Person, request: Gear) -> None:
    scene.require_trust("hand out free gear")
    count = request.quantity or 1
    if fold(request.item) in FUNDS:
        person, what = kit.pay(person, -100 * count), kit.money(100 * count)
    else:
        name = item_name(scene.book, request.item)
        name = among("item", person.kit.items).get(name) or name
        person, what = kit.gain(person, name, count), kit.counted(name, count)
    scene.put(person)
    _tell_of(scene, person, f"gains {what}")


def _tell_of(scene: Table, person: Person, deed: str) -> None:
    """What is in an NPC's pockets is for the GM."""
    first = len(scene.events)
    scene.say("{} {}.", person, deed)
    if person.npc:
        scene.keep_secret(first)


def _other(scene: Table, request: Gear) -> Person:
    return scene.other(request, f"Name one other character as the target of /gear {request.verb}.")


def _hand_over(scene: Table, giver: Person, taker: Person, typed: str, count: int | None) -> str:
    """With no count, all that there is. Returns what changed hands."""
    giver, taker = scene[giver.id], scene[taker.id]
    if fold(typed) in FUNDS:
        amount = giver.kit.funds if count is None else 100 * count
        giver, taker, what = kit.pay(giver, amount), kit.pay(taker, -amount), kit.money(amount)
    else:
        name = owned(scene.book, giver).find(typed)
        count = count or giver.kit.items[name]
        there = among("item", taker.kit.items).get(name) or name
        taker = kit.with_lots(kit.gain(taker, there, count), kit.oldest_lots(giver, name, count))
        giver = kit.lose(giver, name, count)
        what = kit.counted(name, count)
    scene.put(giver)
    scene.put(taker)
    return what


def _give(scene: Table, person: Person, request: Gear) -> None:
    taker = _other(scene, request)
    if _spend_action(scene, person):
        what = _hand_over(scene, person, taker, request.item, request.quantity or 1)
        scene.say("{} gives {} to {}.", person, what, taker)


def _loot(scene: Table, person: Person, request: Gear) -> None:
    fallen = _other(scene, request)
    if turns.can_act(scene, fallen):
        raise Refusal(f"{fallen.name} is still standing. Only the fallen can be looted.")
    if not fallen.npc:
        scene.require_trust("take from a player's character")
    if not _spend_action(scene, person):
        return
    wanted, count = [request.item], request.quantity
    if not fold(request.item):
        for key in fallen.kit.loaded:
            scene.put(fallen := kit.unload(fallen, key))
        wanted, count = [*fallen.kit.items, *FUNDS[: bool(fallen.kit.funds)]], None
    if not wanted:
        raise Refusal(f"{fallen.name} carries nothing listed. A GM can use /gear add.")
    taken = [_hand_over(scene, fallen, person, name, count) for name in wanted]
    scene.say("{} takes from {}: {}.", person, fallen, joined(taken, "; "))


def _drop(scene: Table, person: Person, request: Gear) -> None:
    count = request.quantity or 1
    if fold(request.item) in FUNDS:
        scene.put(kit.pay(person, 100 * count))
        _tell_of(scene, person, f"parts with {kit.money(100 * count)}")
        return
    name = owned(scene.book, person).find(request.item)
    if scene.fighting(person) and name in (person.kit.main, person.kit.off):
        turns.slot_for(scene, person)
        scene.put(kit.let_fall(person, off_hand=person.kit.off == name))
        scene.note(person, "{} lets {} fall, and can pick it up later.", person, name)
    else:
        scene.put(kit.lose(person, name, count))
        _tell_of(scene, person, f"discards {kit.counted(name, count)}")


def _equip(scene: Table, person: Person, request: Gear) -> None:
    book = scene.book
    row = book.item(name := owned(book, person).find(request.item))
    if isinstance(row, Armour):
        _wear(scene, person, request)
        return
    if person.creature:
        raise Refusal("An NPC template fights with its own attacks. Change those with /init set.")
    if not isinstance(row, Weapon):
        raise Refusal(f"{name} is not a weapon or shield. It is enough to carry it.")
    grip = kit.grip_for(person, row, _HANDS.find(request.how) if request.how else "")
    ready, old = kit.hold(person, row, grip), person.kit
    away = kit.in_the_way(person, row, grip)
    drawn = (ready.kit.main, ready.kit.off).count(name) > (old.main, old.off).count(name)
    if not scene.fighting(person):
        _held(
            scene, kit.top_up(book, ready, row, ready.kit.load_key(grip == kit.OFF_HAND)), row, grip
        )
    elif not (away or drawn):
        # A change of grip is free, but only on their own turn.
        turns.slot_for(scene, person)
        _held(scene, ready, row, grip)
    elif acting := _spend_action(scene, person):
        for off_hand in away:
            acting = kit.release(acting, off_hand=off_hand)
        task = Handling(verb="equip", item=name, how=grip, actions=len(away) + drawn)
        _begin(scene, acting, task)


def _held(scene: Table, person: Person, row: Weapon, grip: str) -> None:
    scene.put(person)
    where = "both hands" if grip == kit.TWO_HANDS else f"the {grip}"
    scene.note(person, "{} holds {} in {}.", person, row.spoken, where)
    if isinstance(row, MissileWeapon) and row.ammo:
        rounds = kit.rounds_in(person, person.kit.load_key(grip == kit.OFF_HAND))
        scene.detail("{}", secret_if(person.npc, f"{rounds} of {row.cap} loaded."))


def _stow(scene: Table, person: Person, request: Gear) -> None:
    held = [name for name in (person.kit.main, person.kit.off) if name]
    if not held:
        raise Refusal(f"{person.name}'s hands are already empty.")
    if fold(request.item):
        name = owned(scene.book, person).find(request.item)
        if name not in held:
            raise Refusal(f"{person.name} is not holding {name}.")
        held = [name]
    elif scene.fighting(person):
        held = held[:1]
    if acting := _spend_action(scene, person):
        for name in held:
            acting = kit.release(acting, off_hand=acting.kit.off == name)
        scene.put(acting)
        scene.note(person, "{} puts away {}.", person, joined(held, " and "))


def _wear(scene: Table, person: Person, request: Gear) -> None:
    _at_leisure(scene, person, "change armour")
    name = owned(scene.book, person, Armour).find(request.item)
    person = kit.wear(person, scene.book.armour[name], request.quantity)
    _dressed(scene, person, "wears", kit.counted(name, person.kit.worn[name]))


def _remove(scene: Table, person: Person, request: Gear) -> None:
    name = owned(scene.book, person).find(request.item)
    if name in (person.kit.main, person.kit.off):
        _stow(scene, person, request)
        return
    _at_leisure(scene, person, "change armour")
    if not (worn := person.kit.worn.get(name, 0)):
        raise Refusal(f"{person.name} is not wearing {name}. To be rid of it, use /gear drop.")
    count = min(request.quantity or worn, worn)
    _dressed(scene, kit.take_off(person, name, count), "takes off", kit.counted(name, count))


def _dressed(scene: Table, person: Person, verb: str, what: str) -> None:
    scene.put(person)
    _tell_of(scene, person, f"{verb} {what}")
    total = total_armour_value(figures(scene.book, person).pieces)
    scene.detail("{}", secret_if(person.npc, f"Armour: AC {total.ac}, TOU {total.tou}"))


def _reload(scene: Table, person: Person, request: Gear) -> None:
    book, fighting = scene.book, scene.fighting(person)
    guns = {person.kit.load_key(a.off_hand): a.gun for a in figures(book, person).held if a.gun}
    if fold(request.item):
        row = book.item(name := owned(book, person).find(request.item))
        if isinstance(row, MissileWeapon):
            guns = {key: gun for key, gun in guns.items() if gun is row}
            guns = guns or ({} if fighting else {name: row})
        else:
            guns = {key: gun for key, gun in guns.items() if name in gun.ammo}
            request = replace(request, how=name)
    if not guns:
        raise Refusal(f"{person.name} holds no such missile weapon. Use /gear equip first.")
    key = min(guns, key=lambda key: kit.rounds_in(person, key) - guns[key].cap)
    gun = guns[key]
    kinds = Names(f"ammunition for {gun.name}", ((n, book.ammunition[n].name) for n in gun.ammo))
    wanted = kinds.find(request.how) if request.how and gun.ammo else ""
    ammunition, rounds = kit.loadable(book, person, gun, key, wanted)
    rounds = min(rounds, request.quantity or rounds)
    actions = gun.rl + gun.rl_per_round * rounds if fighting else 1
    if acting := _spend_action(scene, person):
        task = Handling(verb="reload", item=key, how=ammunition, rounds=rounds, actions=actions)
        _begin(scene, with_stance(acting, aim=0), task)


def _begin(scene: Table, person: Person, task: Handling) -> None:
    if task.actions > 1:
        doing = "reloading" if task.verb == "reload" else "changing to"
        more = plural(task.actions - 1, "more Action")
        scene.note(person, "{} starts {} {}: {}.", person, doing, task.item, more)
    carry_on(scene, person, task)


def carry_on(scene: Table, person: Person, task: Handling) -> None:
    """One Action's work, and its result if that was the last."""
    if task.actions > 1:
        scene.put(with_stance(person, handling=replace(task, actions=task.actions - 1)))
        return
    scene.put(person := with_stance(person, handling=None))
    try:
        if task.verb == "reload":
            scene.put(person := kit.load(person, task.item, task.how, task.rounds))
            rounds = kit.counted(task.how, kit.rounds_in(person, task.item))
            held = secret_if(person.npc, f": {rounds}")
            scene.note(person, "{} reloads {}{}.", person, task.item, held)
        elif row := scene.book.weapon(task.item):
            _held(scene, kit.hold(person, row, task.how), row, task.how)
    except Refusal:
        # This may run on someone else's command, which must not be refused for it.
        scene.note(person, "{} no longer has what that takes.", person)


def _use(scene: Table, person: Person, request: Gear) -> None:
    workings.use_dose(scene, person, owned(scene.book, person).find(request.item), request.targets)


def funds_in(typed: str) -> int:
    """Hundredths, from `420`, `1,200 un` or `3.05`."""
    whole, _, part = typed.lower().removesuffix("un").replace(",", "").strip().partition(".")
    digits = whole + part
    if not (digits.isascii() and digits.isdigit() and len(whole) < 11 and len(part) < 3):
        raise Refusal("Funds are a number of un, such as 420 or 3.05.")
    return min(int(Decimal(f"{whole}.{part}") * 100), 100 * MOST_FUNDS)


VERBS: Mapping[GearVerb, Callable[[Table, Person, Gear], None]] = {
    "buy": _buy,
    "sell": _sell,
    "give": _give,
    "loot": _loot,
    "add": _add,
    "drop": _drop,
    "equip": _equip,
    "stow": _stow,
    "wear": _wear,
    "remove": _remove,
    "reload": _reload,
    "use": _use,
}
