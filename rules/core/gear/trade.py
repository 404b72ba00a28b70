"""/gear give, loot, drop and add for every game, and the way in for its other verbs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace as changed

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.turns import can_act, condition, is_down
from rules.core.game import labelled
from rules.core.gear.belongings import (
    STASH,
    Bundle,
    Wanted,
    put,
    read_wanted,
    say_what_is_left,
    take,
    take_all,
)
from rules.core.gear.inventory import AnyInventory
from rules.core.gear.item_names import ALL
from rules.core.gear.obtaining import advise, conjure
from rules.core.gear.rolled_counts import with_count_rolled
from rules.core.gear.shopping import buy, sell
from rules.core.gear.wearing import one_by_one, pieces_named
from rules.core.map import distances
from rules.core.requests import Gear, GearVerb
from rules.core.scene import AnyScene
from rules.core.tape import RollerDice
from rules.core.text.names import fold, listed
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal, UnknownName


def play(
    scene: AnyScene,
    request: Gear,
    inventory: AnyInventory,
    own_verbs: Mapping[GearVerb, Callable[[AnyScene, Gear], None]],
    wear_together: Callable[[AnyScene, Gear, Sequence[str]], None] | None = None,
) -> None:
    """Any /gear request. A game's own verb gets the bare name, with any count as the quantity.

    `wear_together` puts on several pieces as one deed, in a game that does.
    """
    if not (scene.by_gm or request.who == STASH or can_act(scene, actor := scene[request.who])):
        raise Refusal(f"{actor.name} cannot act: {condition(scene, actor).words}.")
    if request.verb in VERBS:
        if request.verb != "loot" and not fold(request.item):
            raise Refusal(f"Name the item to {request.verb}.")
        concerned = [scene[who] for who in dict.fromkeys((request.who, *request.targets))]
        VERBS[request.verb](scene, inventory, request)
        for before in (each for each in concerned if each.id != STASH):
            if effects := inventory.side_effects(scene.book, before, scene[before.id]):
                scene.say("{}", secret_if(before.npc, Text("{}: {}", before, effects)))
        return
    if request.verb in ("wear", "remove") and (pieces := pieces_named(scene, inventory, request)):
        if wear_together and request.verb == "wear":
            wear_together(scene, request, pieces)
        else:
            one_by_one(scene, request, pieces, own_verbs[request.verb])
        return
    if not fold(request.item) and request.verb in ("wear", "equip", "remove"):
        request = replace(request, item=_only_choice(scene, request))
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


def _only_choice(scene: AnyScene, request: Gear) -> str:
    """The one thing that the verb suits. A game may have its own default for `remove`."""
    holder, verb = scene[request.who], request.verb
    suggested = scene.system.suggest(scene, "item", holder, "", {"verb": verb})
    names = [value for _, value in map(labelled, suggested)]
    if len(names) == 1:
        return names[0]
    if verb == "remove":
        return ""
    if not names:
        raise Refusal(f"{holder.name} has nothing more to {verb}. See /gear list.")
    raise Refusal(f"Name the item to {verb}: {listed(names)}.")


def _give(scene: AnyScene, inventory: AnyInventory, request: Gear) -> None:
    giver, taker = scene[request.who], scene.other(request)
    wanted = read_wanted(scene, inventory, giver, request)
    if bundle := _hand_over(scene, inventory, request, giver.id, taker.id, wanted):
        # Going over to them may have taken an NPC out of the fog.
        giver = scene[giver.id]
        scene.note(giver, "{} gives {} to {}.", giver, bundle.words(inventory), taker)
        say_what_is_left(scene, inventory, giver.id, wanted, bundle)


def _loot(scene: AnyScene, inventory: AnyInventory, request: Gear) -> None:
    looter, fallen = scene[request.who], scene.other(request)
    if not is_down(scene, fallen):
        raise Refusal(f"{fallen.name} is still standing. Only the fallen can be looted.")
    given = scene.combatant(looter).orders if scene.fighting(looter) else None
    # Looting that was put off until later in the Round was allowed when it was declared.
    if not (fallen.npc or (given and request in given.steps)):
        scene.require_trust("take from a player's character")
    wanted = None
    if fold(request.item) not in ("", ALL, "everything"):
        wanted = read_wanted(scene, inventory, fallen, request)
        wanted = changed(wanted, count=wanted.count or ALL)
    elif request.quantity is not None:
        raise Refusal("Name the item that the quantity is for.")
    try:
        bundle = _hand_over(scene, inventory, request, fallen.id, looter.id, wanted)
    except UnknownName as unknown:
        # A player cannot list an NPC's gear.
        unknown.advice = "Leave out the item to take everything."
        raise
    if bundle:
        looter = scene[looter.id]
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
    if can_act(scene, actor) and scene.fighting(actor):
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
    for goods in take(scene, inventory, holder, wanted, for_good=True)[1].goods:
        if not inventory.before_drop(scene, holder, goods.name, goods.count):
            return
    holder, bundle = take(scene, inventory, scene[holder.id], wanted, for_good=True)
    scene.put(holder)
    scene.note(holder, "{} discards {}.", holder, bundle.words(inventory))
    say_what_is_left(scene, inventory, holder.id, wanted, bundle)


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
    advise(scene, holder, got.advice)


VERBS: Mapping[GearVerb, Callable[[AnyScene, AnyInventory, Gear], None]] = {
    "buy": buy,
    "sell": sell,
    "give": _give,
    "loot": _loot,
    "add": _add,
    "drop": _drop,
}
