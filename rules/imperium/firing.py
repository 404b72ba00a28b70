"""Whether a weapon is ready, spending its shots, reloading it, and its going wrong."""

from typing import Literal

from rules.core.requests import Gear
from rules.core.text.names import Names, listed
from rules.core.text.render import plural
from rules.errors import Refusal
from rules.imperium import harm, inventory, rounds
from rules.imperium.armour import has_shield
from rules.imperium.blows import Blow
from rules.imperium.book import Book
from rules.imperium.figures import strength
from rules.imperium.inventory import capacity, change, shots_left, spares
from rules.imperium.rolls import Stage, roll_dice
from rules.imperium.rows.weapons import Weapon
from rules.imperium.trooper import MISSILE, Item, Trooper
from rules.maths import half_up

Readiness = Literal["ready", "gone", "jammed", "waiting", "empty", "spent", "too weak"]
STANDARD = "Standard"
ONE_HANDED_RELOAD = 20


def readiness(book: Book, trooper: Trooper, item: Item, weapon: Weapon, now: int) -> Readiness:
    if item.away >= item.count:
        return "gone"
    if item.jammed:
        return "jammed"
    if now and item.ready > now:
        return "waiting"
    if shots_left(trooper, item, weapon) == 0 and not (now and item.hangs == now):
        picked_up = weapon.damage and not (weapon.shots or weapon.ammo_cost)  # Stones.
        if not (picked_up or spares(trooper, item.name)):
            return "spent"
        return "empty" if can_cock(book, trooper, item, weapon) else "too weak"
    uncocked = item.used and not weapon.shots
    return "too weak" if uncocked and not can_cock(book, trooper, item, weapon) else "ready"


def can_cock(book: Book, trooper: Trooper, item: Item, weapon: Weapon) -> bool:
    if not weapon.reload_str:
        return True
    aid = min((book.upgrades[name].reload_str_factor for name in item.upgrades), default=100)
    needed = half_up(weapon.reload_str * aid, 100) + ONE_HANDED_RELOAD * has_shield(book, trooper)
    return strength(book, trooper) >= needed


def require_ready(state: Readiness, trooper: Trooper, item: Item) -> None:
    if state == "ready":
        return
    why = {
        "gone": "is on the ground. Use /action name:Pick Up",
        "jammed": "will not fire until it is seen to. Use /action name:Clean Weapon",
        "waiting": f"cannot fire again until Round {item.ready}. Use another weapon, or pass",
        "empty": "is empty. Use /gear reload",
        "spent": "is out of ammunition. Use another weapon",
        "too weak": "takes more Str to reload. Fit a Cocking Device, or use another weapon",
    }
    raise Refusal(f"{trooper.name}'s {item.name} {why[state]}.")


def loads(book: Book, weapon: Weapon) -> Names[str]:
    """What it can be loaded with. Plain ammunition is the empty name."""
    grenades = [row for row in book.weapons if row.group == "grenade"] if weapon.grenades else []
    rows = [*book.ammunition_for(weapon), *grenades]
    plain = [] if weapon.grenades and not weapon.damage else [(STANDARD, ""), ("Plain", "")]
    named = [(name, row.name) for row in rows for name in (row.name, *row.aliases)]
    return Names(f"load for the {weapon.name}", [*plain, *named])


def slow_fire(blow: Blow, now: int) -> bool:
    """With no fight to hurry them, blackpowder is loaded with care."""
    flags = blow.mode.flags
    return not blow.weapon.slow_every or "slow-fire" in flags or not (now or "slam-fire" in flags)


def fire(scene: Stage, attacker: Trooper, blow: Blow, shots: int) -> bool:
    """Spend the shots. False if the weapon fails."""
    weapon, item, at = blow.weapon, blow.item, blow.at
    if item is None or at is None or weapon.melee:
        return True
    attacker, now = scene[attacker.id], rounds.round_of(scene, attacker)
    slow = slow_fire(blow, now)
    delay = (slow and weapon.slow_every) or weapon.every
    ready = now + delay if now and delay > 1 else 0
    if now and item.hangs == now:
        scene.put(change(attacker, at, hangs=0, ready=ready))
        return True
    used = item.used + shots if weapon.shots else int(bool(weapon.reload_str))
    fouling = min(item.fouling + (not slow), 100)
    attacker = inventory.count_shot(attacker, at, used=used, ready=ready, fouling=fouling)
    scene.put(attacker)
    works = not weapon.malfunction or _works(scene, attacker, blow, at, 1 if slow else fouling)
    if not weapon.shots:
        scene.put(_spend(scene, scene[attacker.id], blow, at, now))
    return works


def _spend(scene: Stage, attacker: Trooper, blow: Blow, at: int, now: int) -> Trooper:
    item, weapon = blow.item, blow.weapon
    assert item is not None
    if item.load or weapon.ammo_cost:
        stock = spares(attacker, item.name)
        source = stock.pop(item.load)
        last = attacker.items[source].count == 1
        if last and item.load and at < len(attacker.items) and attacker.items[at].name == item.name:
            # With the last special round gone, go back to plain ones, or to any other grenade.
            other = "" if weapon.damage else next(iter(stock), item.load)
            attacker = change(attacker, at, load=other)
        return inventory.take(attacker, source, 1)
    if weapon.group == "grenade":
        return inventory.take(attacker, at, 1)
    return change(attacker, at, away=item.away + 1) if weapon.leaves_hand and now else attacker


def _works(scene: Stage, attacker: Trooper, blow: Blow, at: int, times: int) -> bool:
    weapon, fault = blow.weapon, blow.weapon.malfunction
    assert fault is not None
    risk = min(fault.chance * times, 100)
    face = scene.die(attacker, "malfunction", 100)
    scene.detail("Malfunction on {} or more: `D100` = **{}**", 101 - risk, face)
    if face <= 100 - risk:
        return True
    if fault.kind == "overheats":
        scene.say("{}'s {} overheats, and the shot is lost.", attacker, weapon.name)
    elif fault.kind == "breaks":
        scene.put(change(attacker, at, jammed=True))
        scene.say("{}'s {} breaks loose on its crew.", attacker, weapon.name)
        if fault.crew_damage:
            points = roll_dice(scene, attacker, "Damage to each of the crew", fault.crew_damage)
            harm.suffer(scene, attacker, points, harm.PLAIN, "damage")
    else:
        _misfire(scene, attacker, weapon, at)
    return False


def _misfire(scene: Stage, attacker: Trooper, weapon: Weapon, at: int) -> None:
    face = roll_dice(scene, attacker, "Misfire", "D100")
    result = next(row for row in scene.book.misfires if face <= row.up_to)
    scene.say("{}'s {} misfires. {}: {}", attacker, weapon.name, result.name, result.about)
    if result.result == "fouled":
        scene.put(change(attacker, at, jammed=True))
    elif result.result == "explodes":
        scene.put(inventory.take(attacker, at, 1))
        points = roll_dice(scene, attacker, "Damage", weapon.damage or "D6")
        harm.suffer(scene, attacker, half_up(points * result.factor, 100), harm.PLAIN, "damage")
    elif now := rounds.round_of(scene, attacker):
        due = now + roll_dice(scene, attacker, "Delay", result.delay or "1/2 D6")
        scene.put(change(attacker, at, hangs=due, ready=due))
        scene.say("It goes off in Round {}. An attack with it then is that shot.", due)


def reload(scene: Stage, request: Gear) -> None:
    book, trooper = scene.book, scene[request.who]
    guns = [at for at, _, weapon in inventory.weapons(book, trooper) if not weapon.melee]
    if request.item:
        at = inventory.find_item(book, trooper, request.item, guns)
    else:
        in_hand = [at for at in guns if trooper.items[at].place] or guns
        if not in_hand:
            raise Refusal(f"{trooper.name} has nothing to reload.")
        at = in_hand[0]
    # Of two alike, or a pair in hand, the emptier.
    twins = [
        n
        for n in guns
        if trooper.items[n].name == trooper.items[at].name
        or (trooper.items[n].place and trooper.items[at].place and not request.item)
    ]
    at = max(twins, key=lambda n: trooper.items[n].used)
    item = trooper.items[at]
    weapon, stock = book.arm(item.name), spares(trooper, item.name)
    if request.how:
        load = loads(book, weapon).find(request.how)
    else:
        load = (
            item.load
            if item.load in stock
            else min(stock, default="" if weapon.damage else item.load)
        )
    if weapon.shots:
        _fill_magazine(scene, request, at, load)
        return
    if load == item.load:
        raise Refusal(f"The {weapon.name} needs no reloading: that is part of its rate of fire.")
    scene.put(select_load(trooper, at, load))
    scene.note(trooper, "{}'s {} now fires: {}.", trooper, weapon.name, load or STANDARD)


def select_load(trooper: Trooper, at: int, load: str) -> Trooper:
    """For a weapon with no magazine, where it costs no time."""
    if load and load not in spares(trooper, trooper.items[at].name):
        raise Refusal(f"{trooper.name} has no {load} for the {trooper.items[at].name}.")
    return change(trooper, at, load=load)


def _fill_magazine(scene: Stage, request: Gear, at: int, load: str) -> None:
    book, trooper = scene.book, scene[request.who]
    item = trooper.items[at]
    weapon, stock = book.arm(item.name), spares(trooper, item.name)
    room = capacity(weapon, item)
    inside = max(room - item.used, 0)
    kept = inside if load == item.load else 0
    if kept == room:
        raise Refusal(f"The {weapon.name} is full already.")
    if load not in stock:
        others = listed(name or STANDARD for name in stock)
        advice = f"Give how: {others}." if stock else "Buy some with /gear buy."
        raise Refusal(f"{trooper.name} has no such ammunition for the {weapon.name}. {advice}")
    if not can_cock(book, trooper, item, weapon):
        require_ready("too weak", trooper, item)
    rounds.require_turn(scene, trooper)
    rounds.take_turn(scene, request, MISSILE)
    rounds.keep_busy(scene, trooper, weapon.reload_rounds - 1)
    added = min(room - kept, trooper.items[stock[load]].count)
    trooper = change(scene[trooper.id], at, load=load, used=room - kept - added)
    trooper = inventory.take(trooper, stock[load], added)
    if inside > kept:
        trooper = inventory.add(
            book, trooper, Item(item.name, "ammunition", inside, load=item.load)
        )
    scene.put(trooper)
    shots = plural(kept + added, "shot") + (f" of {load}" if load else "")
    time = f", over {weapon.reload_rounds} Rounds" if weapon.reload_rounds > 1 else ""
    scene.note(trooper, "{} reloads the {}{}: {}.", trooper, weapon.name, time, shots)
