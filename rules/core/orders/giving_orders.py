"""Taking someone's orders, and refusing at once any that could never work."""

import re
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.character.naming import CharacterNames
from rules.core.combat.fight import MOST_COMBATANTS, Orders, Slot
from rules.core.combat.turns import awaited, can_act, held_back, is_down
from rules.core.map import distances
from rules.core.options import GO_AHEAD
from rules.core.orders import order_steps, targets
from rules.core.orders.conditions import met_by
from rules.core.orders.next_step import has_lost_foe
from rules.core.orders.orders import (
    CHOSEN_FOE,
    first_foe,
    refusal_of,
    rehearsal,
    with_range,
    without_range,
)
from rules.core.orders.words import attacks_if_unspent, describe_orders
from rules.core.requests import Attack, Cast, Gear, GiveOrders, Hold, Move, Next, Pick, Step
from rules.core.scene import AnyScene
from rules.core.text.lists import split_list
from rules.core.text.names import fold, listed
from rules.core.text.render import joined
from rules.errors import NotThisRound, Refusal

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
        for orders, same in _as_before(scene, able).items():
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
    slot = next((s for s in scene.current_fight.slots if s.who == fighter.id), None)
    attack = replace(orders.then, who=fighter.id)
    return slot is not None and scene.system.too_late(scene, attack, slot)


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
    return bool(due and fight.acts_again(fighter.id))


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
        orders = _with_kept(scene, able[0], request, orders)
    steps = (*orders.steps, orders.then, Attack(targets=orders.next_targets))
    if orders.condition and orders.condition.step:
        steps += (orders.condition.step,)
    if request.foes_only:
        able = _without_allies(scene, able, steps)
    _warn_of_allies(scene, able, steps)
    _warn_of_fallen(scene, able[0], orders)
    _tell_of_unused(scene, request.attack, orders)
    if all(isinstance(step, Attack | Next | Hold) for step in orders.steps):
        first = _try_weapon(scene, able, request.attack)
        one_turn = scene.system.one_action_a_round and not (orders.repeat or orders.steps)
        if one_turn and isinstance(first, Gear) and first.verb == "equip":
            scene.tell(
                "-# Readying {} takes the Round. Add `actions:attack` to attack in the next.",
                first.item,
            )
    else:
        _require_weapon(scene, able, request.attack)
    if request.attack.modifier:
        _try_modifier(scene, able[0], request.attack)
    return able, orders


def _tell_of_unused(scene: AnyScene, typed: Attack, orders: Orders) -> None:
    """Say which of the options for an attack do nothing for the other steps."""
    every = (*orders.steps, orders.then, orders.condition and orders.condition.step)
    casts = [step for step in every if isinstance(step, Cast)]
    if not any(isinstance(step, Attack) for step in every):
        named = any(step and step.targets in (typed.targets, CHOSEN_FOE) for step in every)
        given = {
            "target": typed.targets and not named,
            "weapon": typed.weapon,
            "mode": typed.mode,
            "range": typed.range and not any(cast.range for cast in casts),
            "modifier": typed.modifier,
        }
        if unused := [option for option, value in given.items() if value]:
            scene.tell(
                "-# The {} {} for attacks, and these orders make none.",
                listed(unused, "and"),
                "are" if unused[1:] else "is",
            )
        return
    if typed.modifier and casts:
        scene.tell(
            "-# The modifier is only for attacks. Give a power's amount as: cast POWER for 3."
        )
    for cast in casts if typed.range else ():
        if not cast.range and scene.system.has_own_range(scene, cast):
            scene.tell("-# The range is for the attack, and not for {}.", cast.power)


def _with_kept(scene: AnyScene, fighter: Character, request: GiveOrders, orders: Orders) -> Orders:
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


def _warn_of_allies(scene: AnyScene, fighters: Sequence[Character], steps: Sequence[Step]) -> None:
    combatants = scene.current_fight.combatants
    sides = {combatants[fighter.id].side for fighter in fighters}
    attacked = dict.fromkeys(w for s in steps if isinstance(s, Attack) for w in s.targets)
    if allies := [scene[w] for w in attacked if w in combatants and combatants[w].side in sides]:
        scene.tell("⚠ These orders attack their own side: {}.", joined(allies, ", "))


def _warn_of_fallen(scene: AnyScene, fighter: Character, orders: Orders) -> None:
    """Say if a listed step is against a foe who is down, since it will not be taken on them."""
    fallen = dict.fromkeys(
        step.targets[0]
        for step in orders.steps[orders.done :]
        if step.targets and not any(targets.is_standing(scene, fighter, w) for w in step.targets)
        if targets.is_there(scene, fighter, step.targets[0])
        if has_lost_foe(scene, fighter, orders, step)
    )
    then = "the orders may pause there" if orders.only else "that step goes to the next foe"
    for who in fallen:
        scene.tell("-# {} is already down, so {}.", scene[who], then)


def _hand_out(scene: AnyScene, fighters: Sequence[Character], orders: Orders) -> None:
    fight, wanted = scene.current_fight, orders.condition
    attack = with_range(orders)
    unheeded, still_to_speak = 0, []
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
        if not theirs.say and had and (old := had[0]).say and old not in later:
            theirs = replace(theirs, say=old.say, said_by=old.said_by)
            still_to_speak.append(fighter)
        scene.update_combatant(fighter, orders=theirs, later_orders=later)
        for other in scene.of_same_player(fighter):
            scene.update_combatant(other, missed_round=0)
        following.update(given.round for given in later)
        by_round.setdefault(0 if orders.repeat else theirs.round, []).append(fighter)
    words = describe_orders(scene, orders, fighters[0])
    for number, those in sorted(by_round.items()):
        when = "every Round" if orders.repeat else f"Round {number}"
        scene.tell("Orders for {}, {}: {}.", joined(those, ", "), when, words)
    if not orders.repeat and (unable := [c for c in fighters if not can_act(scene, c)]):
        scene.tell("-# {} cannot act yet, and may miss that Round.", joined(unable, ", "))
    for fighter in delayed:
        number = scene.system.busy_until(fighter) + 1
        scene.tell("-# {} has no turn to use before Round {}.", fighter, number)
    if orders.say:
        scene.tell("-# {} says your words as the orders begin.", fighters[0])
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


def latest_orders(scene: AnyScene, fighter: Character) -> Orders:
    """Those that they have or last had. Failing that, their last attack, or else any attack."""
    combatant = scene.combatant(fighter)
    last = combatant.last_attack or Attack()
    attack = Attack(targets=last.targets, weapon=last.weapon, mode=last.mode)
    given = scene.system.orders_set_aside(scene, fighter) or combatant.orders
    return given or combatant.last_orders or Orders(0, (), attack)


def _as_before(scene: AnyScene, fighters: Sequence[Character]) -> dict[Orders, list[Character]]:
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


def _range_is_known(scene: AnyScene, fighter: Character, attack: Attack) -> bool:
    """Whether a typed range only repeats the known distance, which may change before it is used."""
    typed, foe = scene.system.measures.read(attack.range), first_foe(scene, fighter)
    target = attack.targets[0] if attack.targets else foe.id if foe else 0
    return distances.between(scene, fighter.id, target) == typed


def _without_allies(
    scene: AnyScene, fighters: Sequence[Character], steps: Sequence[Step]
) -> list[Character]:
    """Leave out the NPCs whom these steps would have attack their own side."""
    combatants = scene.current_fight.combatants
    attacked = {combatants[w].side for s in steps if isinstance(s, Attack) for w in s.targets}
    allies = [c for c in fighters if c.npc and combatants[c.id].side in attacked]
    if len(allies) == len(fighters):
        raise Refusal(
            "Every NPC would be attacking their own side. If you mean that, name who with the "
            "character option."
        )
    if allies:
        scene.tell("-# Left as they were, being on the target's side: {}.", joined(allies, ", "))
    return [fighter for fighter in fighters if fighter not in allies]


def _try_weapon(scene: AnyScene, fighters: Sequence[Character], attack: Attack) -> Step | None:
    """Refuse now a weapon or mode that none of them could use when the order comes up.

    Returns the step that one of them would take first, if that is known.
    """
    refusals = []
    for fighter in fighters if attack.weapon or attack.mode else ():
        slot = next((s for s in scene.current_fight.slots if s.who == fighter.id), None)
        foe = first_foe(scene, fighter)
        trial = replace(attack, who=fighter.id, targets=attack.targets or ((foe or fighter).id,))
        try:
            return scene.system.tactic(scene, trial, slot or Slot(fighter.id, (0,)))
        except Refusal as refusal:
            if isinstance(refusal, NotThisRound) and slot is None:
                # The orders are for the next Round.
                return None
            refusals.append(refusal)
    if refusals:
        raise refusals[0]
    return None


def _require_weapon(scene: AnyScene, fighters: Sequence[Character], attack: Attack) -> None:
    """Earlier steps may yet make a weapon usable, so only one that nobody has is refused."""
    weapon, mode = attack.weapon, attack.mode
    if (weapon and not order_steps.knows(scene, fighters, "weapon", weapon)) or (
        mode and not order_steps.knows(scene, fighters, "mode", mode, {"weapon": weapon})
    ):
        _try_weapon(scene, fighters, attack)


def _try_modifier(scene: AnyScene, fighter: Character, attack: Attack) -> None:
    """Refuse a modifier if it is what spoils the attack, tried outside the fight on spare dice."""
    foe = first_foe(scene, fighter)
    aimed = attack.targets or ((foe.id,) if foe else ())

    def fault(modifier: str) -> str:
        request = replace(attack, who=fighter.id, targets=aimed, modifier=modifier)
        return str(refusal_of(rehearsal(scene, None, by_gm=scene.by_gm), request) or "")

    if aimed and (why := fault(attack.modifier)) and why != fault(""):
        raise Refusal(why)
