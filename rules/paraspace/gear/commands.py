"""/gear: readying, wearing, loading and using things, and the Actions that it takes."""

from collections.abc import Callable, Mapping, Sequence

from msgspec.structs import replace

from rules.core.combat import turns
from rules.core.gear import trade as shared
from rules.core.gear.item_names import counted
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Gear, GearVerb
from rules.core.text.names import Names, fold, listed
from rules.core.text.render import joined, plural, secret_if
from rules.errors import Refusal
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.catalogue.rows.gear import Armour, MissileWeapon, Weapon
from rules.paraspace.character.model import GearTask, ParaSpaceCharacter, with_stance
from rules.paraspace.character.stats import stats_of
from rules.paraspace.gear import belongings
from rules.paraspace.gear.inventory import INVENTORY, owned, spend_action
from rules.paraspace.health.armour import total_armour_value
from rules.paraspace.powers.cast import use_dose

_HANDS: Names[str] = Names(
    "way to hold it",
    [
        *zip(belongings.HANDS, belongings.HANDS, strict=True),
        *(
            ("right hand", belongings.MAIN_HAND),
            ("left hand", belongings.OFF_HAND),
            ("both hands", belongings.TWO_HANDS),
        ),
        *(("two-handed", belongings.TWO_HANDS), ("one-handed", belongings.ONE_HAND)),
    ],
)


def gear(scene: GameScene, request: Gear) -> None:
    shared.play(scene, request, INVENTORY, dict.fromkeys(_OWN_VERBS, _handle), _wear_together)


def _handle(scene: GameScene, request: Gear) -> None:
    if not fold(request.item) and request.verb not in ("reload", "stow"):
        raise Refusal(f"Name the item to {request.verb}.")
    _OWN_VERBS[request.verb](scene, scene[request.who], request)


def _require_no_fight(scene: GameScene, character: ParaSpaceCharacter, what: str) -> None:
    if scene.fighting(character) and not scene.by_gm:
        raise Refusal(f"There is no time to {what} in a fight, unless the GM does it for you.")


def _announce(scene: GameScene, character: ParaSpaceCharacter, deed: str) -> None:
    """Say what a character did with their gear, to the GM alone if it is an NPC."""
    with scene.events.secret(character.npc):
        scene.say("{} {}.", character, deed)


def _equip(scene: GameScene, character: ParaSpaceCharacter, request: Gear) -> None:
    book = scene.book
    row = book.item(name := owned(book, character).find(request.item))
    if isinstance(row, Armour):
        refuse_unused(request, f"Putting on {name}", "how")
        _wear(scene, character, request)
        return
    if character.creature:
        raise Refusal("An NPC template fights with its own attacks. Change those with /init set.")
    if not isinstance(row, Weapon):
        raise Refusal(f"{name} is not a weapon or shield. It is enough to carry it.")
    grip = belongings.grip_for(character, row, _HANDS.find(request.how) if request.how else "")
    ready, old = belongings.hold(character, row, grip), character.belongings
    away = belongings.in_the_way(character, row, grip)
    drawn = (ready.belongings.main, ready.belongings.off).count(name) > (old.main, old.off).count(
        name
    )
    if not scene.fighting(character):
        if away:
            _tell_of_stowing(scene, character, [old.off if off else old.main for off in away])
        _report_held(
            scene,
            belongings.top_up(
                book, ready, row, ready.belongings.load_key(grip == belongings.OFF_HAND)
            ),
            row,
            grip,
        )
    elif not (away or drawn):
        # A change of grip is free, but only on their own turn.
        turns.slot_for(scene, character)
        _report_held(scene, ready, row, grip)
    elif acting := spend_action(scene, character):
        for off_hand in away:
            acting = belongings.release(acting, off_hand=off_hand)
        task = GearTask(verb="equip", item=name, how=grip, actions=len(away) + drawn)
        _begin(scene, acting, task)


def _report_held(scene: GameScene, character: ParaSpaceCharacter, row: Weapon, grip: str) -> None:
    scene.put(character)
    where = "both hands" if grip == belongings.TWO_HANDS else f"the {grip}"
    scene.note(character, "{} holds {} in {}.", character, row.spoken, where)
    if isinstance(row, MissileWeapon) and row.ammo:
        rounds = belongings.rounds_in(
            character, character.belongings.load_key(grip == belongings.OFF_HAND)
        )
        scene.detail("{}", secret_if(character.npc, f"{rounds} of {row.cap} loaded."))


def _stow(scene: GameScene, character: ParaSpaceCharacter, request: Gear) -> None:
    held = belongings.in_hand(character)
    if not held:
        raise Refusal(f"{character.name}'s hands are already empty.")
    if fold(request.item):
        name = owned(scene.book, character).find(request.item)
        if name not in held:
            raise Refusal(f"{character.name} is not holding {name}.")
        held = [name]
    elif scene.fighting(character):
        held = held[:1]
    if acting := spend_action(scene, character):
        for name in held:
            acting = belongings.release(acting, off_hand=acting.belongings.off == name)
        scene.put(acting)
        _tell_of_stowing(scene, character, held)


def _tell_of_stowing(scene: GameScene, character: ParaSpaceCharacter, names: Sequence[str]) -> None:
    away = joined([scene.book.spoken(name) for name in names], " and ")
    scene.note(character, "{} puts away {}.", character, away)


def _wear(scene: GameScene, character: ParaSpaceCharacter, request: Gear) -> None:
    _wear_together(scene, request, [request.item])


def _wear_together(scene: GameScene, request: Gear, typed: Sequence[str]) -> None:
    _require_no_fight(scene, character := scene[request.who], "change armour")
    names = list(dict.fromkeys(map(owned(scene.book, character, Armour).find, typed)))
    for name in names:
        character = belongings.wear(character, scene.book.armour[name], request.quantity)
    pieces = [counted(name, character.belongings.worn[name]) for name in names]
    _report_armour(scene, character, "wears", listed(pieces, "and"))


def _remove(scene: GameScene, character: ParaSpaceCharacter, request: Gear) -> None:
    name = owned(scene.book, character).find(request.item)
    if name in (character.belongings.main, character.belongings.off):
        _stow(scene, character, request)
        return
    _require_no_fight(scene, character, "change armour")
    if not (worn := character.belongings.worn.get(name, 0)):
        raise Refusal(f"{character.name} is not wearing {name}. To be rid of it, use /gear drop.")
    count = min(request.quantity or worn, worn)
    _report_armour(
        scene,
        belongings.take_off(character, name, count),
        "takes off",
        counted(name, count),
    )


def _report_armour(scene: GameScene, character: ParaSpaceCharacter, verb: str, what: str) -> None:
    scene.put(character)
    _announce(scene, character, f"{verb} {what}")
    total = total_armour_value(stats_of(scene.book, character).pieces)
    scene.detail("{}", secret_if(character.npc, f"Armour: AC {total.ac}, TOU {total.tou}"))


def _reload(scene: GameScene, character: ParaSpaceCharacter, request: Gear) -> None:
    book, fighting = scene.book, scene.fighting(character)
    guns = {
        character.belongings.load_key(a.off_hand): a.gun
        for a in stats_of(book, character).held
        if a.gun
    }
    if fold(request.item):
        row = book.item(name := owned(book, character).find(request.item))
        if isinstance(row, MissileWeapon):
            guns = {key: gun for key, gun in guns.items() if gun is row}
            guns = guns or ({} if fighting else {name: row})
        else:
            guns = {key: gun for key, gun in guns.items() if name in gun.ammo}
            request = replace(request, how=name)
    if not guns:
        carried = map(book.item, character.belongings.items)
        if character.creature or not any(isinstance(row, MissileWeapon) for row in carried):
            raise Refusal(f"{character.name} has nothing to reload.")
        raise Refusal(f"{character.name} holds no such missile weapon. Use /gear equip first.")
    key = min(guns, key=lambda key: belongings.rounds_in(character, key) - guns[key].cap)
    gun = guns[key]
    kinds = Names(f"ammunition for {gun.name}", ((n, book.ammunition[n].name) for n in gun.ammo))
    wanted = kinds.find(request.how) if request.how and gun.ammo else ""
    ammunition, rounds = belongings.loadable(book, character, gun, key, wanted)
    rounds = min(rounds, request.quantity or rounds)
    actions = gun.rl + gun.rl_per_round * rounds if fighting else 1
    if acting := spend_action(scene, character):
        task = GearTask(verb="reload", item=key, how=ammunition, rounds=rounds, actions=actions)
        _begin(scene, with_stance(acting, aim=0), task)


def _begin(scene: GameScene, character: ParaSpaceCharacter, task: GearTask) -> None:
    if task.actions > 1:
        doing = "reloading" if task.verb == "reload" else "changing to"
        more = plural(task.actions - 1, "more Action")
        item = scene.book.spoken(task.item)
        scene.note(character, "{} starts {} {}: {}.", character, doing, item, more)
    continue_gear_task(scene, character, task)


def continue_gear_task(scene: GameScene, character: ParaSpaceCharacter, task: GearTask) -> None:
    """Spend one Action on drawing or reloading, and finish if it was the last."""
    if task.actions > 1:
        scene.put(with_stance(character, handling=replace(task, actions=task.actions - 1)))
        return
    scene.put(character := with_stance(character, handling=None))
    try:
        if task.verb == "reload":
            scene.put(character := belongings.load(character, task.item, task.how, task.rounds))
            rounds = counted(task.how, belongings.rounds_in(character, task.item))
            held = secret_if(character.npc, f": {rounds}")
            scene.note(character, "{} reloads {}{}.", character, task.item, held)
        elif row := scene.book.weapon(task.item):
            _report_held(scene, belongings.hold(character, row, task.how), row, task.how)
    except Refusal:
        # This may run on someone else's command, which must not be refused for it.
        scene.note(character, "{} no longer has what that takes.", character)


def _use(scene: GameScene, character: ParaSpaceCharacter, request: Gear) -> None:
    if request.how:
        raise Refusal("A dose is used in only one way. Leave how out.")
    use_dose(scene, character, owned(scene.book, character).find(request.item), request.targets)


_OWN_VERBS: Mapping[GearVerb, Callable[[GameScene, ParaSpaceCharacter, Gear], None]] = {
    "equip": _equip,
    "stow": _stow,
    "wear": _wear,
    "remove": _remove,
    "reload": _reload,
    "use": _use,
}
VERBS = (*shared.VERBS, *_OWN_VERBS)
