"""Sharing out what a fight leaves.

The spoils go into the stash as the fight ends, and an offer lists them for Claim and Split. So
nothing is lost if nobody presses either, and nothing can be had twice.
"""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.turns import can_act, condition
from rules.core.gear.belongings import STASH
from rules.core.gear.item_names import counted
from rules.core.gear.stash import hand_out, in_words, inventory_of, note_on
from rules.core.requests import Gear
from rules.core.scene import AnyScene
from rules.core.text.names import listed
from rules.core.text.render import joined
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.party import stash
from rules.service.reports import Report
from rules.service.storage.documents import OFFER, Spoils
from rules.systems import SYSTEMS

GONE = "Those spoils are no longer on offer. /party shows what is in the stash."
MOST_NAMED = 20
ONE, ALL, MONEY = "one", "all", "money"


def _open(context: Context, key: int) -> tuple[AnyScene, Spoils]:
    """The offer, less whatever has left the stash in other ways."""
    spoils = context.tx.get(OFFER, key)
    if not isinstance(spoils, Spoils):
        raise Refusal(GONE)
    scene = stash.scene_with_stash(context, SYSTEMS[spoils.system])
    inventory, held = inventory_of(scene), scene[STASH]
    things = {
        name: number and min(number, inventory.count(scene.book, held, name))
        for name, number in spoils.things.items()
    }
    return scene, replace(spoils, things=things, money=min(spoils.money, inventory.funds(held)))


def _sharers(context: Context, scene: AnyScene, spoils: Spoils) -> list[Character]:
    fought = [c for who in spoils.fought if (c := context.characters.get(who)) and not c.npc]
    return stash.living(scene, fought)


def unclaimed(context: Context, key: int) -> list[tuple[str, str]]:
    """What is still to be had: each a choice for `claim`, and its label."""
    scene, spoils = _open(context, key)
    choices = []
    for number, (name, count) in enumerate(spoils.things.items()):
        label = inventory_of(scene).label(scene.book, name)
        if count:
            choices.append((f"{number} {ONE}", label + note_on(scene, scene[STASH], name, 1)))
        if count > 1:
            choices.append((f"{number} {ALL}", f"All of {counted(label, count)}"))
    if spoils.money:
        money = inventory_of(scene).currency.show(spoils.money)
        choices.append((MONEY, f"All the money: {money}"))
    return choices


def still_to_claim(context: Context, key: int) -> str:
    """What is left of them, in plain words. Small change that will not go round is nothing."""
    scene, spoils = _open(context, key)
    spoils = _less_later_offers(context, scene, key, spoils)
    if not any(spoils.things.values()) and spoils.money < len(_sharers(context, scene, spoils)):
        return ""
    note = partial(note_on, scene, scene[STASH])
    return in_words(scene, spoils.things, spoils.money, MOST_NAMED, note)


def _less_later_offers(context: Context, scene: AnyScene, key: int, spoils: Spoils) -> Spoils:
    """What the stash holds is counted towards the latest fight that left the like."""
    inventory, held = inventory_of(scene), scene[STASH]
    later = [
        offer
        for at, offer in context.tx.all(OFFER).items()
        if at > key and isinstance(offer, Spoils) and offer.system == spoils.system
    ]
    things = {}
    for name, number in spoils.things.items():
        theirs = sum(offer.things.get(name, 0) for offer in later)
        things[name] = number and min(
            number, max(inventory.count(scene.book, held, name) - theirs, 0)
        )
    money = max(inventory.funds(held) - sum(offer.money for offer in later), 0)
    return replace(spoils, things=things, money=min(spoils.money, money))


def claimant(context: Context, key: int) -> Character:
    """The caller's character who fought, or else their active one."""
    scene, spoils = _open(context, key)
    own = [c for c in _sharers(context, scene, spoils) if context.owns(c)]
    active = finding.active(context, scene.system)
    character = own[0] if own and active not in own else active
    if character is None:
        raise Refusal(
            "You have no character here to claim with. "
            + ("Hand things out with /gear give character:stash." * context.is_gm)
        )
    stash.require_out_of_fights(context, [character])
    if not stash.living(scene, [character]):
        raise Refusal(f"{character.name} is dead, and cannot claim anything.")
    if not (context.is_gm or can_act(scene, character)):
        raise Refusal(f"{character.name} cannot act: {condition(scene, character).words}.")
    return character


def claim(context: Context, key: int, chosen: Sequence[str]) -> Report:
    """Take whatever is left of the choices."""
    taker, (scene, spoils) = claimant(context, key), _open(context, key)
    things = {}
    for number, (name, count) in enumerate(spoils.things.items()):
        if f"{number} {ALL}" in chosen or f"{number} {ONE}" in chosen:
            things[name] = count if f"{number} {ALL}" in chosen else min(count, 1)
    money = spoils.money if MONEY in chosen else 0
    if not (money or any(things.values())):
        raise Refusal("Somebody has already taken that. Press Claim to see what is left.")
    words = hand_out(scene, taker.id, things, money).words(inventory_of(scene))
    scene.say("{} claims {}.", taker, words)
    if missed := [name for name, count in things.items() if not count]:
        scene.detail("Already taken: {}.", listed(missed, "and"))
    return _conclude(context, scene, key, _less(spoils, things, money))


def split(context: Context, key: int) -> Report:
    """Equal shares of the money, and of each thing that will go round, for those who fought."""
    scene, spoils = _open(context, key)
    sharers = _sharers(context, scene, spoils)
    if not sharers:
        raise Refusal("Nobody who fought is left to take a share. It all stays in the stash.")
    if not any(map(context.controls, sharers)):
        raise Refusal("Only a GM, or someone who fought, can split the spoils.")
    stash.require_out_of_fights(context, sharers)
    heads = len(sharers)
    things = {name: count // heads for name, count in spoils.things.items() if count >= heads}
    money = spoils.money // heads
    if not (things or money):
        raise Refusal(f"Nothing that is left will go round {heads}. Press Claim to take a thing.")
    for sharer in sharers:
        hand_out(scene, sharer.id, things, money)
        spoils = _less(spoils, things, money)
    share = in_words(scene, things, money)
    scene.say("{} {}: {}.", joined(sharers, ", "), "each get" if heads > 1 else "gets", share)
    if left := in_words(scene, spoils.things, spoils.money, most=MOST_NAMED):
        scene.say("Left in the stash, to claim: {}.", left)
    return _conclude(context, scene, key, spoils)


def _less(spoils: Spoils, things: dict[str, int], money: int) -> Spoils:
    # A thing keeps its place once it is gone, since posted menus know it by that.
    left = {name: count - things.get(name, 0) for name, count in spoils.things.items()}
    return replace(spoils, things=left, money=spoils.money - money)


def _conclude(context: Context, scene: AnyScene, key: int, spoils: Spoils) -> Report:
    context.tx.put(OFFER, key, spoils, undoable=True)
    return stash.conclude_trade(context, scene, Gear(verb="loot"))
