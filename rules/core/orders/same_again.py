"""Orders made from a fighter's last ones, whole or in part."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import Orders
from rules.core.orders import targets
from rules.core.orders.next_step import has_lost_foe
from rules.core.orders.orders import (
    CHOSEN_FOE,
)
from rules.core.requests import Attack, GiveOrders, Move, Step
from rules.core.scene import AnyScene
from rules.errors import Refusal


def latest_orders(scene: AnyScene, fighter: Character) -> Orders:
    """Those that they have or last had. Failing that, their last attack, or else any attack."""
    combatant = scene.combatant(fighter)
    last = combatant.last_attack or Attack()
    attack = Attack(targets=last.targets, weapon=last.weapon, mode=last.mode)
    given = scene.system.orders_set_aside(scene, fighter) or combatant.orders
    return given or combatant.last_orders or Orders(0, (), attack)


def as_before(scene: AnyScene, fighters: Sequence[Character]) -> dict[Orders, list[Character]]:
    """Each set of orders that Same again gives, with those whom it is for."""
    found: dict[Orders, list[Character]] = {}
    for fighter in fighters:
        latest = latest_orders(scene, fighter)
        orders = replace(latest.from_the_start(), round=0)
        if _is_under_way(scene, fighter):
            # A list that is under way does not begin again.
            orders = replace(orders, done=latest.done, skipped=latest.skipped)
            orders = replace(orders, say=latest.say, said_by=latest.said_by)
        elif not orders.repeat:
            # A modifier is for the circumstances of the Round that it was given in.
            *steps, then = (
                replace(step, modifier="") if isinstance(step, Attack) else step
                for step in (*orders.steps, orders.then)
            )
            orders = replace(
                orders, steps=tuple(steps), then=then, by_gm=orders.by_gm and scene.by_gm
            )
        named = orders.main_step.targets if isinstance(orders.main_step, Attack) else ()
        standing = targets.standing(scene, fighter, named + orders.next_targets)
        if orders.only and named and not standing:
            raise Refusal(
                f"{fighter.name}'s orders were only for a target who is down or gone. "
                "Give new ones with Orders."
            )
        if isinstance(orders.then, Attack) and named:
            foe = targets.named(scene, fighter, orders)
            left = [w for w in orders.next_targets if targets.is_standing(scene, fighter, w)]
            together = targets.standing(scene, fighter, orders.then.targets)
            orders = replace(
                orders,
                then=replace(orders.then, targets=together or ((foe.id,) if foe else ())),
                next_targets=tuple(who for who in left if foe and who != foe.id),
            )
        due = (_for_next_foe(scene, fighter, orders, step) for step in orders.steps[orders.done :])
        orders = replace(orders, steps=(*orders.steps[: orders.done], *due))
        found.setdefault(orders, []).append(fighter)
    return found


def with_kept(scene: AnyScene, fighter: Character, request: GiveOrders, orders: Orders) -> Orders:
    """New orders, with those parts of the fighter's last ones that the request keeps."""
    last = latest_orders(scene, fighter)
    if request.keeps_condition and not orders.condition:
        orders = replace(orders, condition=last.condition)
    if not request.keeps_actions or orders.steps or not last.steps:
        return orders
    attacks, old = isinstance(last.then, Attack), last.main_step
    steps = tuple(orders.then if isinstance(s, Attack) and s == old else s for s in last.steps)
    under_way = last.done < len(steps) or scene.current_fight.acts_again(fighter.id)
    orders = replace(orders, steps=steps, then=orders.then if attacks else last.then)
    return replace(orders, done=last.done, skipped=last.skipped) if under_way else orders


def _for_next_foe(scene: AnyScene, fighter: Character, orders: Orders, step: Step) -> Step:
    """A step against a foe who has fallen, turned on whomever it would go to instead."""
    if orders.only or isinstance(step, Move) or step.targets == CHOSEN_FOE:
        return step
    left = targets.standing(scene, fighter, step.targets)
    if left or not has_lost_foe(scene, fighter, orders, step):
        return step
    foes = orders.then.targets if isinstance(orders.then, Attack) else ()
    return replace(step, targets=foes if isinstance(step, Attack) else foes[:1] or CHOSEN_FOE)


def _is_under_way(scene: AnyScene, fighter: Character) -> bool:
    """Whether their orders have more to do this Round, or a list that goes on in the next."""
    fight, given = scene.current_fight, scene.combatant(fighter).orders
    if given is None or fight.acts_again(fighter.id):
        return given is not None
    carried = given.for_round(fight.round + 1)
    return carried is not None and carried.done > 0
