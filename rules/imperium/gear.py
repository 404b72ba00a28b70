"""`/gear`: its verbs, and those that ready, wear or use something."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.character.effects import with_effect, without_effect
from rules.core.character.model import Effect
from rules.core.combat.turns import can_act
from rules.core.mechanics import gear as shared
from rules.core.requests import Gear, GearVerb
from rules.core.text.names import Names, listed
from rules.errors import Refusal
from rules.imperium import actions, firing, inventory, rounds, skills, trade
from rules.imperium.armour import armour_of, layers
from rules.imperium.book import Book
from rules.imperium.figures import IMMOBILISED, agility, states
from rules.imperium.inventory import change, find_item
from rules.imperium.rolls import Stage
from rules.imperium.rows.gear import Equipment
from rules.imperium.trooper import MELEE, Item, Place, Trooper

HANDS: Names[Place] = Names(
    "hand",
    [
        ("main hand", "main hand"),
        ("off hand", "off hand"),
        ("offhand", "off hand"),
        ("left", "off hand"),
        ("right", "main hand"),
    ],
)


def wearable(book: Book, item: Item) -> bool:
    if item.kind == "equipment" and book.equipment[item.name].stops_gas:
        return True
    return armour_of(book, item) is not None


def put_on(book: Book, trooper: Trooper, at: int) -> Trooper:
    """It replaces whatever of its kind they had on."""
    if armour := armour_of(book, trooper.items[at]):
        for layer in layers(book, trooper):
            if layer.row.kind == armour.kind:
                trooper = change(trooper, layer.at, place="")
    return change(trooper, at, place="worn")


def _ready(scene: Stage, request: Gear) -> None:
    """`equip` and `wear` both do whatever suits the item."""
    book, trooper = scene.book, scene[request.who]
    at = find_item(book, trooper, request.item)
    item = trooper.items[at]
    if item.kind == "weapon":
        _wield(scene, trooper, at, HANDS.find(request.how or "main hand"))
    elif wearable(book, item):
        _wear(scene, request, at)
    elif item.kind == "equipment" and book.equipment[item.name].sight:
        _mount(scene, request, at, book.equipment[item.name])
    else:
        raise Refusal(f"{inventory.label(item)} is not a thing to hold ready or wear.")


def _wield(scene: Stage, trooper: Trooper, at: int, hand: Place) -> None:
    book, item = scene.book, trooper.items[at]
    if hand == "off hand":
        if not book.arm(item.name).one_handed:
            raise Refusal(f"The {item.name} needs both hands.")
        # Of two alike, the one that is not in the main hand.
        spare = (n for n, other, _ in inventory.weapons(book, trooper) if other.name == item.name)
        at = next((n for n in spare if trooper.items[n].place != "main hand"), at)
        if trooper.items[at].place == "main hand" and item.count > 1:
            raise Refusal("With two of those, just attack with mode:dual.")
    off = inventory.held(trooper, "off hand")
    if off is not None and not book.arm(item.name).one_handed:
        trooper = change(trooper, off, place="")
    trooper = inventory.hold(trooper, at, hand)
    scene.put(replace(trooper, bout=replace(trooper.bout, unarmed="")))
    scene.note(trooper, "{} holds the {} in the {}.", trooper, item.name, hand)


def _wear(scene: Stage, request: Gear, at: int) -> None:
    book, trooper = scene.book, scene[request.who]
    name = trooper.items[at].name
    spare = [n for n, item in enumerate(trooper.items) if item.name == name and not item.place]
    if not spare:
        raise Refusal(f"{trooper.name} has the {name} on already.")
    at = min(spare, key=lambda n: trooper.items[n].wear)
    needs = book.equipment[name].needs_skill if trooper.items[at].kind == "equipment" else None
    if needs and skills.training(book, trooper, needs) is None and not scene.by_gm:
        raise Refusal(f"{name} needs the skill {needs}.")
    if _takes_time(scene, request):
        scene.put(trooper := put_on(book, scene[trooper.id], at))
        _say_worn(scene, trooper, "puts on", name)


def _takes_time(scene: Stage, request: Gear) -> bool:
    """Dressing takes a player's turn. A GM is more likely to be setting the scene."""
    trooper = scene[request.who]
    if scene.by_gm or not scene.fighting(trooper):
        return True
    rounds.require_turn(scene, trooper)
    return rounds.take_turn(scene, request, MELEE)


def _say_worn(scene: Stage, trooper: Trooper, verb: str, name: str) -> None:
    agl = "" if trooper.npc else f" Agl is {agility(scene.book, trooper)}."
    scene.note(trooper, "{} {} the {}.{}", trooper, verb, name, agl)


def mounts(book: Book, trooper: Trooper, row: Equipment) -> list[int]:
    kind = row.sight.kind if row.sight else ""
    return [at for at, _, weapon in inventory.weapons(book, trooper) if kind in weapon.sights]


def _mount(scene: Stage, request: Gear, at: int, row: Equipment) -> None:
    book, trooper = scene.book, scene[request.who]
    guns = sorted(mounts(book, trooper, row), key=lambda n: not trooper.items[n].place)
    if not guns:
        raise Refusal(f"{trooper.name} has no weapon that can mount that sight.")
    gun = find_item(book, trooper, request.how, guns) if request.how else guns[0]
    item = trooper.items[gun]
    if _takes_time(scene, request):
        trooper = inventory.take(change(scene[trooper.id], gun, sight=row.name), at, 1)
        old = Item(item.sight, "equipment")
        scene.put(inventory.add(book, trooper, old) if item.sight else trooper)
        scene.note(trooper, "{} mounts the {} on the {}.", trooper, row.name, item.name)


def _put_away(scene: Stage, request: Gear) -> None:
    """`stow` and `remove`, which also takes a sight off its gun."""
    book, trooper = scene.book, scene[request.who]
    named = [row.name for _, row in book.equipment.matches(request.item)] if request.item else []
    for at, item in enumerate(trooper.items):
        if item.sight in named:
            bare = change(trooper, at, sight="")
            scene.put(inventory.add(book, bare, Item(item.sight, "equipment")))
            scene.note(trooper, "{} takes the sight off the {}.", trooper, item.name)
            return
    in_use = [at for at, item in enumerate(trooper.items) if item.place]
    main = None if request.item else inventory.held(trooper)
    at = find_item(book, trooper, request.item, in_use) if main is None else main
    item = trooper.items[at]
    if item.place != "worn":
        scene.put(change(trooper, at, place=""))
        scene.note(trooper, "{} puts the {} away.", trooper, item.name)
    elif _takes_time(scene, request):
        scene.put(trooper := change(scene[trooper.id], at, place=""))
        _say_worn(scene, trooper, "takes off", item.name)


def _use(scene: Stage, request: Gear) -> None:
    book, trooper = scene.book, scene[request.who]
    at = find_item(book, trooper, request.item)
    item = trooper.items[at]
    row = book.equipment[item.name] if item.kind == "equipment" else None
    readied = item.kind == "weapon" or wearable(book, item) or (row and row.sight)
    lasting = readied or (row and (row.heals or row.restraint or row.recharges))
    if lasting and request.quantity not in (None, 1):
        raise Refusal(f"Use one {item.name} at a time.")
    if request.how and not (readied or (row and row.heals)):
        raise Refusal(f"The {item.name} is used in only one way. Leave how out.")
    if readied:
        _ready(scene, request)
    elif row and row.heals:
        rounds.require_turn(scene, trooper)
        actions.treat(scene, request, request.how)
    elif row and row.restraint:
        _cuff(scene, request, row)
    elif row and row.recharges:
        _recharge(scene, trooper)
    elif row and row.needs_skill and skills.training(book, trooper, row.needs_skill) is None:
        raise Refusal(f"{row.name} needs the skill {row.needs_skill}.")
    elif request.quantity is None and not (row and row.consumed):
        scene.note(trooper, "{} uses the {}. {}", trooper, item.name, row.about if row else "")
    else:
        count = 1 if request.quantity is None else request.quantity
        if not 1 <= count <= item.count:
            raise Refusal(f"The quantity must be from 1 to {item.count:,}.")
        scene.put(inventory.take(trooper, at, count))
        used = trade.counted(item, count)
        scene.note(trooper, "{} uses up {}; {} left.", trooper, used, item.count - count)


def _cuff(scene: Stage, request: Gear, row: Equipment) -> None:
    trooper = scene[request.who]
    prisoner = scene.other(request, "Name the prisoner as the target.")
    if can_act(scene, prisoner) and IMMOBILISED not in states(prisoner) and not scene.by_gm:
        raise Refusal(f"{prisoner.name} must be down or held first, unless the GM does it.")
    rounds.require_turn(scene, trooper)
    if not rounds.take_turn(scene, request, MELEE):
        return
    if any(effect.name == row.name for effect in prisoner.effects):
        scene.put(without_effect(prisoner, row.name))
        scene.say("{} frees {}.", trooper, prisoner)
    else:
        scene.put(with_effect(prisoner, Effect(row.name, flags=(IMMOBILISED,))))
        scene.say("{} puts {} in {}.", trooper, prisoner, row.name)


def _recharge(scene: Stage, trooper: Trooper) -> None:
    if scene.fighting(trooper):
        raise Refusal("Recharging takes a minute a shot. Do it after the fight.")
    drained = [
        (at, item)
        for at, item, weapon in inventory.weapons(scene.book, trooper)
        if weapon.group == "beam" and item.used
    ]
    if not drained:
        raise Refusal(f"{trooper.name} has no beam weapon that needs charging.")
    for at, _ in drained:
        trooper = change(trooper, at, used=0)
    scene.put(trooper)
    names, minutes = listed((i.name for _, i in drained), "and"), sum(i.used for _, i in drained)
    scene.note(trooper, "{} recharges the {} in {} min.", trooper, names, minutes)


_OWN_VERBS: dict[GearVerb, Callable[[Stage, Gear], None]] = {
    "equip": _ready,
    "stow": _put_away,
    "wear": _ready,
    "remove": _put_away,
    "reload": firing.reload,
    "use": _use,
}
VERBS = (*shared.VERBS, *_OWN_VERBS)


def gear(scene: Stage, request: Gear) -> None:
    shared.play(scene, request, trade.INVENTORY, _OWN_VERBS)
