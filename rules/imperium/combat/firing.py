"""Whether a weapon is ready to fire, spending its shots, and malfunctions."""

from typing import Literal

from rules.errors import OutOfAmmunition, Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.weapons import Weapon
from rules.imperium.character.model import GameScene, ImperiumCharacter, Item
from rules.imperium.character.stats import strength
from rules.imperium.checks.roll import roll_dice
from rules.imperium.combat import rounds
from rules.imperium.combat.attack_forms import AttackForm
from rules.imperium.gear import inventory
from rules.imperium.gear.inventory import change_item, shots_left, spare_ammunition
from rules.imperium.health import injury
from rules.imperium.health.armour import has_shield
from rules.maths import half_up

Readiness = Literal["ready", "gone", "jammed", "waiting", "empty", "spent", "too weak"]
ONE_HANDED_RELOAD = 20


def readiness(
    book: Book, character: ImperiumCharacter, item: Item, weapon: Weapon, now: int
) -> Readiness:
    """Whether a weapon can be used in Round `now`, or else why not."""
    if item.on_ground >= item.count:
        return "gone"
    if item.jammed:
        return "jammed"
    if shots_left(character, item, weapon) == 0 and not (now and item.hang_fire_round >= now):
        picked_up = weapon.damage and not (weapon.shots or weapon.ammo_cost)  # Stones.
        if not (picked_up or spare_ammunition(character, item.name)):
            return "spent"
        return "empty" if can_cock(book, character, item, weapon) else "too weak"
    if now and item.ready > now:
        return "waiting"
    uncocked = item.used and not weapon.shots
    return "too weak" if uncocked and not can_cock(book, character, item, weapon) else "ready"


def can_cock(book: Book, character: ImperiumCharacter, item: Item, weapon: Weapon) -> bool:
    """Whether they have the Str to reload it, as a crossbow needs."""
    if not weapon.reload_str:
        return True
    aid = min((book.upgrades[name].reload_str_factor for name in item.upgrades), default=100)
    needed = half_up(weapon.reload_str * aid, 100) + ONE_HANDED_RELOAD * has_shield(book, character)
    return strength(book, character) >= needed


def require_ready(state: Readiness, character: ImperiumCharacter, item: Item) -> None:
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
    message = f"{character.name}'s {item.name} {why[state]}."
    if state in ("empty", "spent", "too weak"):
        raise OutOfAmmunition(message, character.id, item.name)
    raise Refusal(message)


def _is_slow_fire(form: AttackForm, now: int) -> bool:
    """Whether it is loaded with care, as blackpowder is outside a fight unless slam-fired."""
    flags = form.mode.flags
    return not form.weapon.slow_every or "slow-fire" in flags or not (now or "slam-fire" in flags)


def fire(scene: GameScene, attacker: ImperiumCharacter, form: AttackForm, shots: int) -> bool:
    """Spend the shots. False if the weapon fails."""
    weapon, item, at = form.weapon, form.item, form.at
    if item is None or at is None or weapon.melee:
        return True
    attacker, now = scene[attacker.id], rounds.round_of(scene, attacker)
    slow = _is_slow_fire(form, now)
    delay = (slow and weapon.slow_every) or weapon.every
    ready = now + delay if now and delay > 1 else 0
    if now and item.hang_fire_round == now:
        scene.put(change_item(attacker, at, hang_fire_round=0, ready=ready))
        return True
    used = item.used + shots if weapon.shots else int(bool(weapon.reload_str))
    fouling = min(item.fouling + (not slow), 100)
    attacker = inventory.count_shot(attacker, at, used=used, ready=ready, fouling=fouling)
    scene.put(attacker)
    works = True
    if weapon.malfunction:
        with scene.events.secret(attacker.hidden):
            works = _avoids_malfunction(scene, attacker, form, at, 1 if slow else fouling)
    if not weapon.shots:
        scene.put(_spend_ammunition(scene, scene[attacker.id], form, at, now))
    return works


def _spend_ammunition(
    scene: GameScene, attacker: ImperiumCharacter, form: AttackForm, at: int, now: int
) -> ImperiumCharacter:
    item, weapon = form.item, form.weapon
    assert item is not None
    if item.load or weapon.ammo_cost:
        stock = spare_ammunition(attacker, item.name)
        source = stock.pop(item.load)
        last = attacker.items[source].count == 1
        if last and item.load and at < len(attacker.items) and attacker.items[at].name == item.name:
            # With the last special round gone, go back to plain ones, or to any other grenade.
            other = "" if weapon.damage else next(iter(stock), item.load)
            attacker = change_item(attacker, at, load=other)
        return inventory.take(attacker, source, 1)
    if weapon.group == "grenade":
        return inventory.take(attacker, at, 1)
    return (
        change_item(attacker, at, on_ground=item.on_ground + 1)
        if weapon.leaves_hand and now
        else attacker
    )


def _avoids_malfunction(
    scene: GameScene, attacker: ImperiumCharacter, form: AttackForm, at: int, times: int
) -> bool:
    weapon, fault = form.weapon, form.weapon.malfunction
    assert fault is not None
    risk = min(fault.chance * times, 100)
    face = scene.die(attacker, "malfunction", 100)
    why = " (fouled by slam-fire)" * (times > 1)
    scene.detail("Malfunction on {} or more{}: `D100` = **{}**", 101 - risk, why, face)
    if face <= 100 - risk:
        return True
    if fault.kind == "overheats":
        scene.say("{}'s {} overheats, and the shot is lost.", attacker, weapon.name)
    elif fault.kind == "breaks":
        scene.put(change_item(attacker, at, jammed=True))
        scene.say("{}'s {} breaks loose on its crew.", attacker, weapon.name)
        if fault.crew_damage:
            points = roll_dice(scene, attacker, "Damage to each of the crew", fault.crew_damage)
            injury.take_and_report(scene, attacker, points, injury.PLAIN_IMPACT, "damage")
    else:
        _misfire(scene, attacker, weapon, at)
    return False


def _misfire(scene: GameScene, attacker: ImperiumCharacter, weapon: Weapon, at: int) -> None:
    face = roll_dice(scene, attacker, "Misfire", "D100")
    result = next(row for row in scene.book.misfires if face <= row.up_to)
    scene.say("{}'s {} misfires. {}: {}", attacker, weapon.name, result.name, result.about)
    if result.result == "fouled":
        scene.put(change_item(attacker, at, jammed=True))
    elif result.result == "explodes":
        scene.put(inventory.take(attacker, at, 1))
        points = roll_dice(scene, attacker, "Damage", weapon.damage or "D6")
        injury.take_and_report(
            scene, attacker, half_up(points * result.factor, 100), injury.PLAIN_IMPACT, "damage"
        )
    elif now := rounds.round_of(scene, attacker):
        due = now + roll_dice(scene, attacker, "Delay", result.delay or "1/2 D6")
        scene.put(change_item(attacker, at, hang_fire_round=due, ready=due))
        scene.say("It goes off in Round {}. An attack with it then is that shot.", due)
