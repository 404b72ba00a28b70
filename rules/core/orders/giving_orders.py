"""Taking someone's orders, and storing them for the Round in which they can be followed."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.character.naming import CharacterNames
from rules.core.combat.fight import MOST_COMBATANTS, Orders
from rules.core.combat.turns import awaited, can_act, held_back, is_down
from rules.core.map import distances
from rules.core.options import GO_AHEAD
from rules.core.orders import order_steps
from rules.core.orders.conditions import met_by
from rules.core.orders.orders import (
    first_foe,
    must_choose_again,
    with_range,
    without_range,
)
from rules.core.orders.same_again import as_before, with_kept
from rules.core.orders.vetting import (
    require_weapon,
    tell_of_unused,
    try_modifier,
    try_weapon,
    warn_of_allies,
    warn_of_fallen,
    without_allies,
)
from rules.core.orders.words import attacks_if_unspent, describe_orders
from rules.core.requests import Attack, Cast, Gear, GiveOrders, Hold, Next, Pick
from rules.core.scene import AnyScene
from rules.core.text.lists import split_list
from rules.core.text.names import fold, listed
from rules.core.text.render import joined
from rules.errors import Refusal

PICKS: dict[str, Pick] = {"any": "", **order_steps.NAMED_PICKS}
_AT_ONCE = re.compile(r",? (?:at once|together)$", re.I)


def aimed(
    seen: Sequence[Character],
    request: GiveOrders,
    typed: str,
    group_named: Callable[[str], Sequence[Character]] = lambda _: (),
) -> GiveOrders:
    """The request with its target: `Orc 1`, `only Orc 1`, `Orc 2-3, weakest` and the like."""
    names, exact = CharacterNames(seen, "combatant"), {fold(c.name) for c in seen}
    at_once = _AT_ONCE.search(typed := typed.strip())
    if at_once and not any(name.endswith(fold(at_once[0])) for name in exact):
        typed = typed[: at_once.start()]
    else:
        at_once = None
    first, _, rest = typed.partition(" ")
    parts = split_list(typed, (c.name for c in seen))
    if only := fold(first) == "only" and not (parts and fold(parts[0]) in exact):
        parts = split_list(rest, (c.name for c in seen))
    pick: Pick = ""
    if parts and fold(parts[-1]) in PICKS and fold(parts[-1]) not in exact:
        pick = PICKS[fold(parts.pop())]
        if only:
            raise Refusal("“only” goes with names, as in: only Orc 1.")
    if len(parts) > MOST_COMBATANTS:
        raise Refusal(f"List at most {MOST_COMBATANTS} targets.")
    if early := [part for part in parts if fold(part) in PICKS.keys() - exact]:
        raise Refusal(f"“{early[0]}” always finds a foe, so put it last in the list.")
    found = (
        foe
        for name in names.spelt_out(parts)
        for foe in (fold(name) not in exact and group_named(name)) or [names.find(name)]
    )
    ids = tuple(dict.fromkeys(foe.id for foe in found))
    attack = replace(request.attack, targets=ids if at_once else ids[:1])
    return replace(
        request, attack=attack, next_targets=ids[len(attack.targets) :], pick=pick, only=only
    )


def give_orders(scene: AnyScene, request: GiveOrders) -> None:
    fight = scene.current_fight
    fighters = [scene[who] for who in request.targets]
    if request.cancel:
        had = [c for c in fighters if scene.combatant(c).orders or scene.combatant(c).later_orders]
        if not had:
            raise Refusal(f"There are no orders to cancel for {listed(c.name for c in fighters)}.")
        for fighter in had:
            scene.update_combatant(fighter, orders=None, later_orders=())
        scene.tell("Orders cancelled for {}.", joined(had, ", "))
        return
    able = [fighter for fighter in fighters if not is_down(scene, fighter)]
    if not able:
        raise Refusal(f"Orders are no use to {listed(c.name for c in fighters)}, who cannot act.")
    if request.again:
        for orders, same in as_before(scene, able).items():
            _hand_out(scene, same, orders)
    else:
        able, orders = _new_orders(scene, able, request)
        late = [c for c in able if _is_too_late(scene, c, orders)]
        as_given = [c for c in able if orders.repeat or c not in late]
        due = [c for c in as_given if _has_steps_due(scene, c)]
        dropping = [] if request.keeps_actions else due
        for fighter in () if orders.repeat else late:
            _hand_out(scene, [fighter], _for_next_round(scene, fighter, orders))
            orders = orders.without_words()
        if as_given:
            _hand_out(scene, as_given, orders)
        if late:
            scene.tell(
                "-# It is too late in this Round for {} to make that attack, so it waits for the "
                "next.",
                joined(late, ", "),
            )
        if casters := [c for c in as_given if _casts_too_late(scene, c)]:
            scene.tell(
                "-# It is too late in this Round for {} to cast, so that waits for the next.",
                joined(casters, ", "),
            )
        if dropping:
            scene.tell("This replaces what was declared or listed for {}.", joined(dropping, ", "))
        if request.attack.range and fight.map and with_range(orders):
            scene.tell("-# The map gives the range, so the one that you typed is not used.")
    if _needs_no_release(scene, able):
        return
    if scene.by_gm or (scene.is_on(GO_AHEAD) and not fight.stopped_by_gm):
        scene.fight = replace(scene.current_fight, released=fight.round)


def _is_too_late(scene: AnyScene, fighter: Character, orders: Orders) -> bool:
    """Whether these are orders just to attack, in a way that the fighter's slot cannot."""
    if orders.steps or not isinstance(orders.then, Attack):
        return False
    slot = scene.current_fight.next_slot(fighter.id)
    attack = replace(orders.then, who=fighter.id)
    return slot is not None and scene.system.too_late(scene, attack, slot)


def _casts_too_late(scene: AnyScene, fighter: Character) -> bool:
    """Whether their orders for this Round begin with a power that their slot cannot use."""
    fight, given = scene.current_fight, scene.combatant(fighter).orders
    first = given.steps[0] if given and given.steps and given.round == fight.round else None
    slot = fight.next_slot(fighter.id)
    return bool(slot and isinstance(first, Cast) and scene.system.too_late(scene, first, slot))


def _for_next_round(scene: AnyScene, fighter: Character, orders: Orders) -> Orders:
    """The orders with their attack listed, so that it carries over, after any declared action."""
    had = scene.combatant(fighter).orders
    declared = had.steps if had and scene.system.has_declared(scene, fighter) else ()
    return replace(orders, steps=(*declared, orders.then))


def _needs_no_release(scene: AnyScene, fighters: Sequence[Character]) -> bool:
    """Whether these are all hidden, and no orders are due. Letting the Round's standing orders
    run would then do nothing yet but show that someone unseen was given orders."""
    return all(fighter.hidden for fighter in fighters) and not any(
        c.hidden or held_back(scene.current_fight, c.id) for c in awaited(scene)
    )


def _has_steps_due(scene: AnyScene, fighter: Character) -> bool:
    """Whether they have yet to take a listed Action, or one that is held for a later phase."""
    fight, given = scene.current_fight, scene.combatant(fighter).orders
    due = given and given.round == fight.round and given.done < len(given.steps)
    return bool(due and fight.acts_again(fighter.id)) and not must_choose_again(scene, fighter)


def _new_orders(
    scene: AnyScene, able: list[Character], request: GiveOrders
) -> tuple[list[Character], Orders]:
    """The orders, and those of the fighters who are to have them."""
    named = (*request.attack.targets, *request.next_targets)
    if named and not request.pick and all(is_down(scene, scene[who]) for who in named):
        raise Refusal(f"{scene[named[0]].name} is already down.", "Name another target, or any.")
    if not (able := [fighter for fighter in able if fighter.id not in named]):
        raise Refusal("Choose someone else to attack.")
    if request.next_targets and scene.system.covers_several(request.attack):
        request = replace(request, attack=replace(request.attack, targets=named), next_targets=())
    if request.luck and not any(map(scene.system.luck_left, able)):
        scene.tell("-# With no Luck to spend, these orders will not pause for it.")
    orders = order_steps.read_orders(scene, able, request)
    if request.keeps_actions or request.keeps_condition:
        orders = with_kept(scene, able[0], request, orders)
    steps = (*orders.steps, orders.then, Attack(targets=orders.next_targets))
    if orders.condition and orders.condition.step:
        steps += (orders.condition.step,)
    if request.foes_only:
        able = without_allies(scene, able, steps)
    warn_of_allies(scene, able, steps)
    warn_of_fallen(scene, able[0], orders)
    tell_of_unused(scene, request.attack, orders)
    if all(isinstance(step, Attack | Next | Hold) for step in orders.steps):
        first = try_weapon(scene, able, request.attack)
        one_turn = scene.system.one_action_a_round and not (orders.repeat or orders.steps)
        if one_turn and isinstance(first, Gear) and first.verb == "equip":
            scene.tell(
                "-# Readying {} takes the Round. Add `actions:attack` to attack in the next.",
                first.item,
            )
    else:
        require_weapon(scene, able, request.attack)
    if request.attack.modifier:
        try_modifier(scene, able[0], request.attack)
    return able, orders


def _hand_out(scene: AnyScene, fighters: Sequence[Character], orders: Orders) -> None:
    fight, wanted = scene.current_fight, orders.condition
    attack = with_range(orders)
    unheeded, still_to_speak, instead = 0, [], ""
    following: set[int] = set()
    delayed: list[Character] = []
    # Those who are done with this Round are given the next one's orders.
    by_round: dict[int, list[Character]] = {}
    if not orders.pick and all(fighter.npc for fighter in fighters):
        orders = replace(orders, pick="spread")
    for fighter in fighters:
        number = fight.round_to_order(fighter.id)
        busy = scene.system.busy_until(fighter)
        # Someone who has lost only later turns can still use one that they have in this Round.
        if busy == number or busy > number > fight.round:
            number, delayed = busy + 1, [*delayed, fighter]
        theirs = replace(orders, round=number)
        if attack and (fight.map or _range_is_known(scene, fighter, attack)):
            theirs = without_range(theirs)
        if wanted and not wanted.step and met_by(scene, fighter, wanted):
            theirs, unheeded = replace(theirs, condition=None), unheeded + 1
        if fighter is not fighters[0]:
            theirs = theirs.without_words()
        had = scene.combatant(fighter).all_orders
        later = tuple(given for given in had if given.round > theirs.round)
        old = scene.system.orders_set_aside(scene, fighter) or scene.combatant(fighter).orders
        if old and old.say and old not in later:
            if not theirs.say:
                theirs = replace(theirs, say=old.say, said_by=old.said_by)
                still_to_speak.append(fighter)
            elif theirs.say != old.say:
                instead = ", in place of those given before"
        scene.update_combatant(fighter, orders=theirs, later_orders=later)
        for other in scene.of_same_player(fighter):
            scene.update_combatant(other, missed_round=0)
        following.update(given.round for given in later)
        by_round.setdefault(theirs.round, []).append(fighter)
    words = describe_orders(scene, orders, fighters[0])
    if orders.repeat:
        scene.tell("Orders for {}, every Round: {}.", joined(fighters, ", "), words)
    for number, those in sorted(by_round.items()):
        if not orders.repeat:
            scene.tell("Orders for {}, Round {}: {}.", joined(those, ", "), number, words)
        elif number > min(by_round):
            scene.tell("-# They start in Round {} for {}.", number, joined(those, ", "))
    if not orders.repeat and (unable := [c for c in fighters if not can_act(scene, c)]):
        scene.tell("-# {} cannot act yet, and may miss that Round.", joined(unable, ", "))
    for fighter in delayed:
        number = scene.system.busy_until(fighter) + 1
        scene.tell("-# {} has no turn to use before Round {}.", fighter, number)
    if orders.say:
        scene.tell("-# {} says your words as the orders begin{}.", fighters[0], instead)
    for fighter in still_to_speak:
        scene.tell("-# {} still says the words given before, unless you cancel first.", fighter)
    for number in sorted(following):
        scene.tell("-# The orders already given for Round {} take over then.", number)
    if unheeded:
        scene.tell("-# They will not pause for what is so already.")
    if attacks_if_unspent(scene, orders):
        # The first line has said already that the list can take the whole Round.
        return
    needed = sum(not isinstance(step, Hold | Next) for step in orders.steps[orders.done :])
    if any(0 < fight.actions_left(fighter.id) < needed for fighter in fighters):
        scene.tell("-# What does not fit this Round goes on in the next.")


def _range_is_known(scene: AnyScene, fighter: Character, attack: Attack) -> bool:
    """Whether a typed range only repeats the known distance, which may change before it is used."""
    typed, foe = scene.system.measures.read(attack.range), first_foe(scene, fighter)
    target = attack.targets[0] if attack.targets else foe.id if foe else 0
    return distances.between(scene, fighter.id, target) == typed
