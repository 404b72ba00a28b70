"""`/gear`: equip, stow, wear, remove, reload and use."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.character.effects import has_flag, with_effect
from rules.core.combat.turns import can_act
from rules.core.gear import trade as shared
from rules.core.gear.obtaining import advise
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Gear, GearVerb
from rules.core.text.names import Names, fold, listed
from rules.core.text.render import Text, joined, plural, secret_if
from rules.errors import AfterTheFight, NothingToDo, Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.gear import Equipment
from rules.imperium.catalogue.rows.weapons import Weapon
from rules.imperium.character import skills
from rules.imperium.character.model import MELEE, MISSILE, GameScene, ImperiumCharacter, Item, Place
from rules.imperium.character.stats import agility
from rules.imperium.combat import rounds
from rules.imperium.combat.firing import can_cock, readiness, require_ready
from rules.imperium.combat.range import take_turn_beside
from rules.imperium.gear import devices, inventory, restraints, supplies, trade
from rules.imperium.gear.ammunition import STANDARD, loads, select_load
from rules.imperium.gear.inventory import capacity, change_item, find_item, spare_ammunition
from rules.imperium.health import first_aid
from rules.imperium.health.armour import armour_of, is_masked, is_ruined, layers, put_on, wearable
from rules.imperium.health.wounds import IMMOBILISED, states

HANDS: Names[Place] = Names(
    "hand",
    [
        ("main hand", "main hand"),
        ("off hand", "off hand"),
        ("offhand", "off hand"),
        ("left hand", "off hand"),
        ("right hand", "main hand"),
    ],
)


def _equip(scene: GameScene, request: Gear) -> None:
    """`equip` and `wear`: hold a weapon, put on armour or mount a sight, as suits the item."""
    book, character = scene.book, scene[request.who]
    at = find_item(book, character, request.item)
    item = character.items[at]
    if item.kind == "weapon":
        _wield(scene, character, at, HANDS.find(request.how or "main hand"))
    elif wearable(book, item):
        refuse_unused(request, f"Putting on the {item.name}", "how")
        _wear(scene, request, at)
    elif item.kind == "equipment" and book.equipment[item.name].sight:
        _mount(scene, request, at, book.equipment[item.name])
    else:
        raise Refusal(f"{inventory.label(item)} is not a thing to hold ready or wear.")


def _best_to_draw(book: Book, character: ImperiumCharacter, name: str, hand: Place) -> int:
    """Of several alike, the best of those that the other hand is not holding."""
    weapon = book.weapon_named(name)

    def drawbacks(at: int) -> tuple[int, ...]:
        item = character.items[at]
        empty = inventory.shots_left(character, item, weapon) == 0
        return (
            item.place not in ("", hand),
            item.on_ground >= item.count or item.jammed or empty,
            -len(item.upgrades),
            not item.sight,
            item.used,
            not item.place,
        )

    alike = (at for at, item, _ in inventory.weapons(book, character) if item.name == name)
    return min(alike, key=drawbacks)


def _wield(scene: GameScene, character: ImperiumCharacter, at: int, hand: Place) -> None:
    book, at = scene.book, _best_to_draw(scene.book, character, character.items[at].name, hand)
    item = character.items[at]
    if item.on_ground >= item.count:
        require_ready("gone", character, item)
    if hand == "off hand":
        if not book.weapon_named(item.name).one_handed:
            raise Refusal(f"The {item.name} needs both hands.")
        if item.place == "main hand" and item.count > 1:
            raise Refusal("With two of those, just attack with mode:dual.")
    off = inventory.held(character, "off hand")
    if off is not None and not book.weapon_named(item.name).one_handed:
        character = change_item(character, off, place="")
    character = inventory.hold(character, at, hand)
    scene.put(replace(character, fight_state=replace(character.fight_state, unarmed="")))
    scene.note(character, "{} holds the {} in the {}.", character, item.name, hand)
    advise(scene, character, trade.untrained_warning(book, character, item.name))


def _wear(scene: GameScene, request: Gear, at: int) -> None:
    book, character = scene.book, scene[request.who]
    name = character.items[at].name
    spare = [n for n, item in enumerate(character.items) if item.name == name and not item.place]
    if not spare:
        raise NothingToDo(f"{character.name} has the {name} on already.")
    at = min(spare, key=lambda n: _weariness(character.items[n]))
    needs = book.equipment[name].needs_skill if character.items[at].kind == "equipment" else None
    if needs and skills.training(book, character, needs) is None and not scene.by_gm:
        raise Refusal(f"{name} needs the skill {needs}.")
    if _take_turn_to_dress(scene, request):
        before = layers(book, was := scene[character.id])
        choking = has_flag(character, "gas") and not is_masked(book, character)
        scene.put(character := put_on(book, was, at))
        off = [layer.item.name for layer in before if not character.items[layer.at].place]
        verb = f"takes off the {listed(off, 'and')} and puts on" if off else "puts on"
        _say_worn(scene, was, verb, name)
        if any(at == worn and is_ruined(item, row) for worn, item, row in layers(book, character)):
            scene.detail("{}", secret_if(character.npc, "It is ruined, and stops nothing."))
        if choking and is_masked(book, character):
            late = "It is too late for the gas already breathed, which has to wear off."
            scene.detail("{}", secret_if(character.hidden, late))


def _weariness(item: Item) -> tuple[int, int]:
    return item.wear, item.battery_used + item.air_used + item.filter_used


def _take_turn_to_dress(scene: GameScene, request: Gear) -> bool:
    """Spend a player's turn on dressing, and return whether it is done now. It is free for a GM."""
    character = scene[request.who]
    if scene.by_gm or not scene.fighting(character):
        return True
    rounds.require_turn(scene, character)
    return rounds.take_turn(scene, request, MELEE)


def _say_worn(scene: GameScene, was: ImperiumCharacter, verb: str, name: str) -> None:
    """Say what they put on or took off, and their Agl if that changed it."""
    character = scene[was.id]
    now = agility(scene.book, character)
    agl = "" if character.npc or now == agility(scene.book, was) else f" Agl is {now}."
    scene.note(character, "{} {} the {}.{}", character, verb, name, agl)


def guns_for_sight(book: Book, character: ImperiumCharacter, row: Equipment) -> list[int]:
    kind = row.sight.kind if row.sight else ""
    return [at for at, _, weapon in inventory.weapons(book, character) if kind in weapon.sights]


def _mount(scene: GameScene, request: Gear, at: int, row: Equipment) -> None:
    book, character = scene.book, scene[request.who]
    guns = inventory.in_use_first(character, guns_for_sight(book, character, row))
    if not guns:
        raise Refusal(f"{character.name} has no weapon that can mount that sight.")
    gun = find_item(book, character, request.how, guns) if request.how else guns[0]
    item = character.items[gun]
    if _take_turn_to_dress(scene, request):
        character = inventory.take(change_item(scene[character.id], gun, sight=row.name), at, 1)
        old = Item(item.sight, "equipment")
        scene.put(inventory.add(book, character, old) if item.sight else character)
        scene.note(character, "{} mounts the {} on the {}.", character, row.name, item.name)
        if row.sight:
            advise(scene, character, f"It gives {row.sight.strike:+} to strike.")


def _put_away(scene: GameScene, request: Gear) -> None:
    """`stow` and `remove`, which also takes a sight off its gun."""
    book, character = scene.book, scene[request.who]
    named = [row.name for _, row in book.equipment.matches(request.item)] if request.item else []
    for at in inventory.in_use_first(character, range(len(character.items))):
        if (item := character.items[at]).sight in named:
            bare = change_item(character, at, sight="")
            scene.put(inventory.add(book, bare, Item(item.sight, "equipment")))
            scene.note(character, "{} takes the sight off the {}.", character, item.name)
            return
    in_use = [at for at, item in enumerate(character.items) if item.place]
    meant = None if request.item else _meant_unnamed(character, request.verb)
    at = find_item(book, character, request.item, in_use) if meant is None else meant
    item = character.items[at]
    if item.place != "worn":
        scene.put(change_item(character, at, place=""))
        scene.note(character, "{} puts the {} away.", character, item.name)
    elif _take_turn_to_dress(scene, request):
        scene.put(change_item(character := scene[character.id], at, place=""))
        _say_worn(scene, character, "takes off", item.name)


def _meant_unnamed(character: ImperiumCharacter, verb: str) -> int | None:
    """With no item, `remove` is for the one thing that is worn, and `stow` for the weapon."""
    worn = [at for at, item in enumerate(character.items) if item.place == "worn"]
    if verb == "remove" and worn:
        return worn[0] if len(worn) == 1 else None
    return inventory.held(character)


def _use(scene: GameScene, request: Gear) -> None:
    book, character = scene.book, scene[request.who]
    if (
        request.targets
        and not inventory.carried(book, character).matches(request.item)
        and (cuffs := restraints.unguarded(scene, scene[request.targets[0]], request.item))
    ):
        refuse_unused(request, f"Unlocking {cuffs.name}", "how")
        _cuff(scene, request, cuffs)
        return
    at = find_item(book, character, request.item)
    item = character.items[at]
    row = book.equipment[item.name] if item.kind == "equipment" else None
    readied = item.kind == "weapon" or wearable(book, item) or (row and row.sight)
    lasting = readied or (
        row
        and (row.heals or row.restraint or row.recharges or row.hours or row.service == "recharger")
    )
    if lasting and request.quantity not in (None, 1):
        raise Refusal(f"Use one {item.name} at a time.")
    if request.how and not (readied or (row and (row.heals or row.hours))):
        raise Refusal(f"The {item.name} is used in only one way. Leave how out.")
    if item.kind == "weapon" and request.targets:
        raise Refusal(f"To use the {item.name} on someone, name it as the weapon in /attack.")
    if lasting and not (row and (row.heals or row.restraint)):
        refuse_unused(request, f"The {item.name}", "target")
    others = [scene[who] for who in request.targets if who != character.id]
    on = Text(" on {}", joined(others, ", ")) if others else ""
    if readied:
        _equip(scene, request)
    elif row and row.heals:
        rounds.require_turn(scene, character)
        first_aid.treat(scene, request, request.how, kit=row.name)
    elif row and row.restraint:
        _cuff(scene, request, row)
    elif row and row.recharges:
        _recharge(scene, character)
    elif row and row.needs_skill and skills.training(book, character, row.needs_skill) is None:
        raise Refusal(f"{row.name} needs the skill {row.needs_skill}.")
    elif row and row.hours:
        devices.switch(scene, request, row)
    elif row and row.service == "recharger":
        devices.recharge(scene, character)
    elif row and (row.service or row.filter_for) and request.quantity is None:
        raise Refusal(f"To fit the {row.name}, use /gear reload and name the device as the item.")
    elif request.quantity is None and not (row and row.consumed):
        about = row.about if row else ""
        scene.note(character, "{} uses the {}{}. {}", character, item.name, on, about)
    else:
        count = 1 if request.quantity is None else request.quantity
        if not 1 <= count <= item.count:
            raise Refusal(f"The quantity must be from 1 to {item.count:,}.")
        scene.put(inventory.take(character, at, count))
        used = inventory.counted(item, count)
        left = secret_if(character.npc, Text("; {} left", item.count - count))
        scene.note(character, "{} uses up {}{}{}.", character, used, on, left)


def _cuff(scene: GameScene, request: Gear, row: Equipment) -> None:
    character = scene[request.who]
    prisoner = scene.other(request, "Name the prisoner as the target.")
    by_gm = scene.gm_chose or rounds.this_round(scene, character).by_gm
    unlocking = any(effect.name == row.name and effect.flags for effect in prisoner.effects)
    if not (by_gm or unlocking):
        scene.require_open_to_attack(prisoner, f"Using {row.name}")
    if can_act(scene, prisoner) and IMMOBILISED not in states(prisoner) and not by_gm:
        raise Refusal(f"{prisoner.name} must be down or held first, unless the GM does it.")
    if not unlocking:
        restraints.require_spare(scene, character, row.name)
    rounds.require_turn(scene, character)
    if not take_turn_beside(scene, request, prisoner):
        return
    character, prisoner = scene[character.id], scene[prisoner.id]
    if unlocking:
        restraints.unlock(scene, character, prisoner, row.name)
    else:
        scene.put(with_effect(prisoner, restraints.worn(character, row.name)))
        scene.say("{} puts {} in {}.", character, prisoner, row.name)


def _recharge(scene: GameScene, character: ImperiumCharacter) -> None:
    if scene.fighting(character):
        raise AfterTheFight("Recharging takes a minute a shot. Do it after the fight.")
    drained = [
        (at, item)
        for at, item, weapon in inventory.weapons(scene.book, character)
        if weapon.group == "beam" and item.used
    ]
    if not drained:
        raise Refusal(f"{character.name} has no beam weapon that needs charging.")
    for at, _ in drained:
        character = change_item(character, at, used=0)
    scene.put(character)
    names, minutes = listed((i.name for _, i in drained), "and"), sum(i.used for _, i in drained)
    time = secret_if(character.npc, Text(" in {} min", minutes))
    scene.note(character, "{} recharges the {}{}.", character, names, time)


def _named_like(character: ImperiumCharacter, at: int, among: list[int]) -> list[int]:
    return [n for n in among if character.items[n].name == character.items[at].name]


def _need_to_reload(book: Book, owner: ImperiumCharacter, gun: Item, how: str) -> tuple[int, ...]:
    """Of the guns that a reload would change, those with spare ammunition come first, then one in
    hand, and then the emptier."""
    wanted = loads(book, book.weapon_named(gun.name)).matches(how) if how else []
    changes = any(load != gun.load for _, load in wanted)
    stocked = bool(spare_ammunition(owner, gun.name))
    return bool(gun.used) or changes, stocked, bool(gun.place), gun.used


def _next_load(character: ImperiumCharacter, at: int, weapon: Weapon) -> str:
    """What a reload puts in when no kind is named: the same again while there is any.

    Rounds in a magazine are taken out for another kind only when it is empty.
    """
    item = character.items[at]
    stock = spare_ammunition(character, item.name)
    if item.load in stock or (weapon.shots and item.used < capacity(weapon, item)):
        return item.load
    return min(stock, default="" if weapon.damage else item.load)


def _reload(scene: GameScene, request: Gear) -> None:
    book, character = scene.book, scene[request.who]
    guns = [at for at, _, weapon in inventory.weapons(book, character) if not weapon.melee]
    if request.item:
        powered = (at for at, _, row in inventory.equipment(book, character) if row.hours)
        armed = inventory.carried(book, character, guns).matches(request.item)
        at = inventory.find_item(book, character, request.item, guns if armed else powered)
        if row := supplies.row_with_supplies(book, character.items[at]):
            devices.renew(scene, request, row)
            return
        guns = _named_like(character, at, guns)
    elif guns:
        guns = [at for at in guns if character.items[at].place] or guns
    else:
        raise Refusal(f"{character.name} has nothing to reload.")
    at = max(guns, key=lambda n: _need_to_reload(book, character, character.items[n], request.how))
    item = character.items[at]
    weapon = book.weapon_named(item.name)
    load = (
        loads(book, weapon).find(request.how) if request.how else _next_load(character, at, weapon)
    )
    if weapon.shots:
        _fill_magazine(scene, request, at, load)
        return
    if load == item.load:
        if weapon.ammo_cost and readiness(book, character, item, weapon, 0) == "spent":
            raise Refusal(
                f"{character.name} has no ammunition for the {weapon.name}. "
                "Buy some with /gear buy."
            )
        raise NothingToDo(
            f"The {weapon.name} needs no reloading: that is part of its rate of fire."
        )
    scene.put(select_load(character, at, load))
    scene.note(character, "{}'s {} now fires: {}.", character, weapon.name, load or STANDARD)


def _fill_magazine(scene: GameScene, request: Gear, at: int, load: str) -> None:
    book, character = scene.book, scene[request.who]
    item = character.items[at]
    weapon, stock = book.weapon_named(item.name), spare_ammunition(character, item.name)
    room = capacity(weapon, item)
    inside = max(room - item.used, 0)
    kept = inside if load == item.load else 0
    if kept == room:
        raise NothingToDo(f"The {weapon.name} is full already.")
    if load not in stock:
        if weapon.group == "beam" and not stock:
            advice = trade.recharging_advice(book)
            raise Refusal(f"{character.name} has no spare charge for the {weapon.name}. {advice}")
        others = listed(name or STANDARD for name in stock)
        advice = f"Give how: {others}." if stock else "Buy some with /gear buy."
        kind = "such" if request.how else "more of that" if inside and stock else "spare"
        raise Refusal(f"{character.name} has no {kind} ammunition for the {weapon.name}. {advice}")
    if not can_cock(book, character, item, weapon):
        require_ready("too weak", character, item)
    rounds.require_turn(scene, character)
    rounds.take_turn(scene, request, MISSILE)
    rounds.skip_rounds(scene, character, weapon.reload_rounds - 1)
    added = min(room - kept, character.items[stock[load]].count)
    character = change_item(scene[character.id], at, load=load, used=room - kept - added)
    character = inventory.take(character, stock[load], added)
    if inside > kept:
        character = inventory.add(
            book, character, Item(item.name, "ammunition", inside, load=item.load)
        )
    scene.put(character)
    shots = plural(kept + added, "shot") + (f" of {load}" if load else "")
    time = f", over {weapon.reload_rounds} Rounds" if weapon.reload_rounds > 1 else ""
    held = secret_if(character.npc, f": {shots}")
    scene.note(character, "{} reloads the {}{}{}.", character, weapon.name, time, held)


_OWN_VERBS: dict[GearVerb, Callable[[GameScene, Gear], None]] = {
    "equip": _equip,
    "stow": _put_away,
    "wear": _equip,
    "remove": _put_away,
    "reload": _reload,
    "use": _use,
}
VERBS = (*shared.VERBS, *_OWN_VERBS)


def _armour_to_wear(book: Book, character: ImperiumCharacter) -> str:
    """Their one spare piece of armour. A mask runs down while worn, so it has to be named."""
    spare = [item for item in character.items if not item.place and wearable(book, item)]
    armour = {inventory.label(item) for item in spare if armour_of(book, item)}
    if spare and not armour:
        names = listed(dict.fromkeys(f"“{item.name}”" for item in spare))
        raise Refusal(f"{character.name} has no armour to put on. To wear {names}, name it.")
    return armour.pop() if len(armour) == 1 else ""


def gear(scene: GameScene, request: Gear) -> None:
    if request.verb == "wear" and not fold(request.item):
        request = replace(request, item=_armour_to_wear(scene.book, scene[request.who]))
    shared.play(scene, request, trade.INVENTORY, _OWN_VERBS)
