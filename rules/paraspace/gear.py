"""/gear: readying, wearing, loading and using things, and the Actions that it takes."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from rules.core.combat import turns
from rules.core.mechanics import gear as shared
from rules.core.requests import Gear, GearVerb
from rules.core.text.names import Names, fold
from rules.core.text.render import joined, plural, secret_if
from rules.errors import Refusal
from rules.paraspace import kit
from rules.paraspace.book import Table
from rules.paraspace.character import Handling, Person, with_stance
from rules.paraspace.figures import figures, total_armour_value
from rules.paraspace.gear_rows import Armour, MissileWeapon, Weapon
from rules.paraspace.magic import workings
from rules.paraspace.trade import INVENTORY, owned, spend_action

_HANDS: Names[str] = Names(
    "way to hold it",
    [
        *zip(kit.HANDS, kit.HANDS, strict=True),
        *(("right", kit.MAIN_HAND), ("left", kit.OFF_HAND), ("both hands", kit.TWO_HANDS)),
        *(("two-handed", kit.TWO_HANDS), ("one-handed", kit.ONE_HAND)),
    ],
)


def gear(scene: Table, request: Gear) -> None:
    shared.play(scene, request, INVENTORY, dict.fromkeys(_OWN_VERBS, _handle))


def _handle(scene: Table, request: Gear) -> None:
    if not fold(request.item) and request.verb not in ("reload", "stow"):
        raise Refusal(f"Name the item to {request.verb}.")
    _OWN_VERBS[request.verb](scene, scene[request.who], request)


def _at_leisure(scene: Table, person: Person, what: str) -> None:
    if scene.fighting(person) and not scene.by_gm:
        raise Refusal(f"There is no time to {what} in a fight, unless the GM does it for you.")


def _tell_of(scene: Table, person: Person, deed: str) -> None:
    """What is in an NPC's pockets is for the GM."""
    first = len(scene.events)
    scene.say("{} {}.", person, deed)
    if person.npc:
        scene.keep_secret(first)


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
    elif acting := spend_action(scene, person):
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
    if acting := spend_action(scene, person):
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
    if acting := spend_action(scene, person):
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
    if request.how:
        raise Refusal("A dose is used in only one way. Leave how out.")
    workings.use_dose(scene, person, owned(scene.book, person).find(request.item), request.targets)


_OWN_VERBS: Mapping[GearVerb, Callable[[Table, Person, Gear], None]] = {
    "equip": _equip,
    "stow": _stow,
    "wear": _wear,
    "remove": _remove,
    "reload": _reload,
    "use": _use,
}
VERBS = (*shared.VERBS, *_OWN_VERBS)
