"""The step that orders take next, and whom it is aimed at as things now stand."""

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import Orders, Slot
from rules.core.combat.turns import can_act
from rules.core.map import distances
from rules.core.orders import targets
from rules.core.orders.conditions import THAT_ALLY, met_by
from rules.core.orders.order_steps import is_of_kind, prepares
from rules.core.orders.orders import (
    CHOSEN_FOE,
    FLEE,
    first_foe,
    other_ways,
    pause,
    refusal_of,
    rehearsal,
    with_range,
    without_range,
)
from rules.core.requests import Act, Attack, Cast, Gear, Move, Next, Step
from rules.core.scene import AnyScene
from rules.core.text.render import Text
from rules.errors import OutOfAmmunition, Refusal


def take_step(scene: AnyScene, slot: Slot, orders: Orders) -> tuple[Step, bool]:
    """The request that orders make in this slot, and whether it is one that they listed.

    A listed step is counted as done, unless it will need another turn.
    """
    fighter = scene[slot.who]
    while orders.done < len(orders.steps) and _has_arrived(scene, fighter, _due(orders)):
        scene.update_combatant(fighter, orders=(orders := replace(orders, done=orders.done + 1)))
    urgent = None
    if orders.condition or orders.only:
        _require_no_pause(scene, fighter, orders)
        urgent = _urgent_step(scene, fighter, orders)
    cornered = False
    if urgent and not _is_possible(scene, fighter, orders, urgent):
        urgent, cornered = None, urgent == FLEE
    planned = not urgent and orders.done < len(orders.steps)
    ordered = urgent or _due(orders)
    # Only their first step can have been given to finish it another way, or to stop it.
    finish = scene.system.finishing_step(scene, fighter)
    if finish and (orders.done or not _is_possible(scene, fighter, orders, ordered)):
        return finish, False
    step = _aimed(scene, fighter, orders, replace(ordered, who=slot.who))
    chose_foe = bool(step.targets) and step.targets[0] not in ordered.targets
    if (urgent or planned) and chose_foe and _has_arrived(scene, fighter, step):
        # There is no need to move to the next foe, so this Action goes on what follows.
        rest = replace(orders, condition=None) if urgent else replace(orders, done=orders.done + 1)
        scene.update_combatant(fighter, orders=rest)
        return take_step(scene, slot, rest)
    if isinstance(step, Attack):
        if planned and not step.range:
            declare_range(scene, fighter, step.targets[0])
        foe, attack = step.targets[0], _ranged(scene, fighter, ordered, step, planned=planned)
        step = _tactic(scene, orders, attack, slot) if attack else step
        if cornered and _closes_in(scene, orders, step):
            # Closing in would only give them room to flee again.
            step = Next(who=slot.who, whole_round=True, why="there is nowhere to flee")
        if not isinstance(step, Attack):
            _keep_foe(scene, fighter, foe)
            return step, False
    elif wait := scene.system.waiting_step(scene, step, slot):
        return wait, False
    elif isinstance(step, Act | Cast):
        foe = step.targets[0] if step.targets else scene.combatant(fighter).chosen_foe
        declare_range(scene, fighter, foe)
        if planned and _sprints_to_attack(scene, orders, step):
            step = replace(step, targets=(foe,))
    if not (urgent or planned) or scene.system.takes_longer(scene, step):
        return step, False
    if isinstance(step, Move) and step.waits:
        # The rest of the list does not wait for a way that is blocked.
        step = replace(step, waits=False)
        if _falls_short(scene, fighter, step):
            return step, False
    stored = scene.combatant(fighter).orders or orders
    if urgent and urgent != FLEE:
        scene.update_combatant(fighter, orders=replace(stored, condition=None))
        return step, True
    if planned:
        scene.update_combatant(fighter, orders=replace(stored, done=stored.done + 1))
    return step, planned


def _tactic(scene: AnyScene, orders: Orders, attack: Attack, slot: Slot) -> Step:
    """The game's step towards this attack. Orders that leave the weapon open change a spent one."""
    try:
        return scene.system.tactic(scene, attack, slot)
    except OutOfAmmunition:
        fighter = scene[attack.who]
        for way in other_ways(scene, attack.who, attack) if _any_weapon(orders, attack) else ():
            try:
                step = scene.system.tactic(scene, way, slot)
            except Refusal:
                continue
            stored = scene.combatant(fighter).orders or orders
            if isinstance(stored.then, Attack) and _any_weapon(stored, stored.then):
                then = replace(stored.then, weapon=way.weapon, mode=way.mode)
                scene.update_combatant(fighter, orders=replace(stored, then=then))
            how = Text("with {}", way.weapon) if way.weapon else "hand to hand"
            scene.note(fighter, "{} has run out of ammunition, and fights on {}.", fighter, how)
            return step
        raise


def _closes_in(scene: AnyScene, orders: Orders, step: Step) -> bool:
    """Whether it is a move, or an attack that begins with one."""
    if not isinstance(step, Attack):
        return isinstance(step, Move)
    trial, start = _trial_at_once(scene, orders, step.who), scene[step.who]
    refusal_of(trial, step)
    return distances.square_of(trial, start) != distances.square_of(scene, start)


def _trial_at_once(scene: AnyScene, orders: Orders, who: int) -> AnyScene:
    """A rehearsal in which nobody else is left to act, so that no step is put off."""
    fight = scene.current_fight
    alone = replace(fight, slots=tuple(slot for slot in fight.slots if slot.who == who))
    return rehearsal(scene, alone, by_gm=orders.by_gm)


def _sprints_to_attack(scene: AnyScene, orders: Orders, step: Step) -> bool:
    """Whether it is a sprint that names no goal, by someone who then attacks a distant foe."""
    if not isinstance(step, Act) or step.targets or step.detail:
        return False
    fighter = scene[step.who]
    foe = scene.combatant(fighter).chosen_foe
    return (
        isinstance(orders.then, Attack)
        and is_of_kind(scene, step, "sprint")
        and targets.is_standing(scene, fighter, foe)
        and not _is_beside(scene, fighter, foe)
    )


def _any_weapon(orders: Orders, attack: Attack) -> bool:
    return not (attack.weapon or attack.mode or orders.only)


def _due(orders: Orders) -> Step:
    return orders.steps[orders.done] if orders.done < len(orders.steps) else orders.then


def _has_arrived(scene: AnyScene, fighter: Character, step: Step) -> bool:
    """Whether the step is a move to where they already are, or to someone whose distance nobody
    has given, and so who is taken to be in reach."""
    if not isinstance(step, Move) or step.away or step.door:
        return False
    if step.square:
        square = distances.square_of(scene, fighter)
        return square is not None and square.name == step.square
    goal = _narrowed(scene, fighter, step).targets
    return bool(goal) and _is_beside(scene, fighter, goal[0])


def _falls_short(scene: AnyScene, fighter: Character, move: Move) -> bool:
    """Whether this move will take them part of the way, and no further."""

    def progress(of: AnyScene) -> tuple[object, ...]:
        gaps = [distances.between(of, fighter.id, who) for who in move.targets]
        # Opening a door changes the map.
        return distances.square_of(of, fighter), of.current_fight.map, gaps

    trial = rehearsal(scene, scene.fight)
    if refusal_of(trial, move) or progress(trial) == progress(scene):
        return False
    if move.square:
        return not _has_arrived(trial, fighter, move)
    return not any(_is_beside(trial, fighter, who) for who in move.targets)


def _narrowed(scene: AnyScene, fighter: Character, step: Step) -> Step:
    """A move to or from a group is for those of it who are standing, and not yet reached."""
    if not (isinstance(step, Move) and len(step.targets) > 1):
        return step
    left = targets.standing(scene, fighter, step.targets) or step.targets[:1]
    far = tuple(who for who in left if step.away or not _is_beside(scene, fighter, who))
    return replace(step, targets=far or left)


def _is_beside(scene: AnyScene, fighter: Character, who: int) -> bool:
    if not targets.is_there(scene, fighter, who):
        return False
    gap = distances.between(scene, fighter.id, who)
    return gap is None or (not gap.blocked and scene.system.measures.is_adjacent(gap))


def _urgent_step(scene: AnyScene, fighter: Character, orders: Orders) -> Step | None:
    wanted = orders.condition
    if not (wanted and wanted.step and (who := met_by(scene, fighter, wanted))):
        return None
    step = wanted.step
    return replace(step, targets=(who.id,)) if step.targets == THAT_ALLY else step


def _is_possible(scene: AnyScene, fighter: Character, orders: Orders, step: Step) -> bool:
    """Whether a condition's step could be taken now. If not, as when there is nowhere to flee,
    the rest of the orders go on meanwhile."""
    if type(step) not in scene.system.rules or isinstance(step, Attack):
        return True
    trial = _trial_at_once(scene, orders, fighter.id)
    try:
        aimed = _aimed(trial, fighter, orders, replace(step, who=fighter.id))
    except Refusal:
        return False
    return isinstance(refusal_of(trial, aimed), distances.OutOfReach | None)


def _require_no_pause(scene: AnyScene, fighter: Character, orders: Orders) -> None:
    """Refuse if what they asked to pause for has happened."""
    if orders.overdue:
        return
    wanted = orders.condition
    if wanted and not wanted.step and (who := met_by(scene, fighter, wanted)):
        raise Refusal(f"{who.name} is {wanted.state}.")
    step = _narrowed(scene, fighter, _due(orders))
    if orders.repeat and not (orders.fresh or step.targets) and isinstance(orders.then, Attack):
        # Otherwise a list that repeats would spend the Round aiming at nobody.
        step = orders.then
    if orders.only and has_lost_foe(scene, fighter, orders, step):
        if targets.named(scene, fighter, orders) or _urgent_step(scene, fighter, orders):
            return
        last = (step.targets + orders.next_targets)[-1]
        there = targets.is_there(scene, fighter, last)
        raise Refusal(f"{scene[last].name} is down." if there else "The target is no longer there.")


def has_lost_foe(scene: AnyScene, fighter: Character, orders: Orders, step: Step) -> bool:
    """Whether the step is against someone who has fallen or gone. Help can be for the fallen."""
    if isinstance(step, Attack) and step.targets == (fighter.id,):
        return True
    if not step.targets or targets.is_standing(scene, fighter, step.targets[0]):
        return False
    if orders.on_fallen and targets.is_there(scene, fighter, step.targets[0]):
        return False
    if isinstance(step, Attack):
        return True
    other = scene.current_fight.combatants.get(step.targets[0])
    if other is None or other.side == scene.combatant(fighter).side or isinstance(step, Gear):
        return False
    actions = scene.system.actions
    aid = actions.open_names(scene, fighter, "first aid") if actions else []
    return not (isinstance(step, Act) and step.name in aid)


def _aimed(scene: AnyScene, fighter: Character, orders: Orders, step: Step) -> Step:
    """The step with its targets as things now stand."""
    if isinstance(step, Move) and step.away and not (step.targets or step.square):
        return replace(step, targets=_pursuers(scene, fighter))
    step = _narrowed(scene, fighter, step)
    if isinstance(step, Attack) and len(step.targets) > 1:
        # An attack on several at once goes on against those of them who are left.
        step = replace(step, targets=targets.standing(scene, fighter, step.targets) or step.targets)
    open_ended = isinstance(step, Attack) or (
        isinstance(step, Move) and not (step.square or step.door)
    )
    if step.targets == CHOSEN_FOE or (
        has_lost_foe(scene, fighter, orders, step) if step.targets else open_ended
    ):
        # A player goes on from a foe whom a step named to the nearest, as from their `target`.
        nearest = step.targets not in ((), CHOSEN_FOE) and not (orders.pick or fighter.npc)
        choosing = replace(orders, pick="nearest") if nearest else orders
        if (
            foe := targets.choose(scene, fighter, choosing, keep_aim=isinstance(step, Attack))
        ) is None:
            raise distances.no_foe(scene, fighter)
        return replace(step, targets=(foe.id,))
    if not all(targets.is_there(scene, fighter, who) for who in step.targets):
        raise Refusal("The target is no longer there.")
    # Aiming and the like are for the foe whom they will then attack.
    unnamed = isinstance(step, Act | Cast) and not step.targets
    if unnamed and (foe := targets.choose(scene, fighter, orders)):
        _keep_foe(scene, fighter, foe.id)
    elif unnamed and orders.repeat and prepares(scene, step):
        raise distances.no_foe(scene, fighter)
    return step


def _keep_foe(scene: AnyScene, fighter: Character, who: int) -> None:
    if scene.combatant(fighter).chosen_foe != who:
        scene.update_combatant(fighter, chosen_foe=who)


def _pursuers(scene: AnyScene, fighter: Character) -> tuple[int, ...]:
    """The foes to flee from. One who is only known to be far off is left out."""
    foes = [foe.id for foe in distances.standing_foes(scene, fighter)]
    if not foes:
        raise distances.no_foe(scene, fighter)
    gaps = {who: distances.between(scene, fighter.id, who) for who in foes}
    return tuple([who for who, gap in gaps.items() if not gap or gap.metres is not None] or foes)


def _ranged(
    scene: AnyScene, fighter: Character, ordered: Step, attack: Attack, *, planned: bool
) -> Attack | None:
    """The attack, once any range that came with it is declared. None if it is to be made just as
    it stands."""
    if not (attack.range or attack.move_to or ordered.targets):
        return attack
    stored, target = scene.combatant(fighter).orders, attack.targets[0]
    as_named = ordered.targets == attack.targets
    if scene.current_fight.map:
        if not (attack.range or attack.move_to):
            return attack
        # These are for one attack alone, which was put off until later in the Round.
        if stored and isinstance(stored.then, Attack):
            then = replace(stored.then, range="", move_to="")
            scene.update_combatant(fighter, orders=replace(stored, then=then))
        return None if planned and as_named else replace(attack, range="", move_to="")
    if attack.range:
        # It is declared once, since anyone may move afterwards.
        seen = (
            [] if as_named else [c.id for c in scene.foes(fighter) if fighter.npc or not c.hidden]
        )
        unplaced = [who for who in seen if distances.between(scene, fighter.id, who) is None]
        meant = attack.targets if as_named or not ordered.targets else ()
        distances.declare(scene, fighter.id, (*meant, *unplaced), attack.range)
        scene.update_combatant(fighter, orders=stored and without_range(stored))
        return replace(attack, range="")
    # A long shot must not become an easy one when its first target falls.
    unknown = ordered.targets and not (as_named or distances.between(scene, fighter.id, target))
    if unknown and (gap := distances.between(scene, fighter.id, ordered.targets[0])):
        distances.declare(scene, fighter.id, (target,), gap.text)
    return attack


def declare_range(scene: AnyScene, fighter: Character, foe: int) -> None:
    """A range that came with the orders holds for any listed step on that foe too."""
    fight, given = scene.current_fight, scene.combatant(fighter).orders
    if fight.map or not given or foe not in fight.combatants:
        return
    attack, hostile = with_range(given), fight.combatants[foe].side != scene.combatant(fighter).side
    if attack and hostile and attack.targets in ((), (foe,)):
        _ranged(scene, fighter, attack, replace(attack, targets=(foe,)), planned=False)


def look_ahead(scene: AnyScene, *, thorough: bool) -> None:
    """Pause now all the orders that would pause when their turn came, so that their owners can
    mend them at the same time. Only a `thorough` look counts ammunition."""
    fight = scene.current_fight
    for who, combatant in fight.combatants.items():
        given = combatant.orders
        if not (given and (thorough or given.only or given.condition)) or given.stuck:
            continue
        fighter = scene[who]
        if not fight.acts_again(who):
            given = _carried_over(scene, fighter, given)
        if not (given and can_act(scene, fighter)) or (foe := first_foe(scene, fighter)) is None:
            continue
        slot = fight.next_slot(who)
        try:
            _require_no_pause(scene, fighter, given)
            step, careful = _due(given), thorough and not given.overdue
            careful = careful and given.round == fight.round
            if slot and careful and isinstance(step, Attack) and not _any_weapon(given, step):
                _require_ammunition(scene, replace(step, who=who, targets=(foe.id,)), slot)
        except Refusal as refusal:
            # Stored as the next Round's, if they are, so that the pause lasts into it.
            scene.update_combatant(fighter, orders=given)
            pause(scene, fighter, refusal)


def _carried_over(scene: AnyScene, fighter: Character, given: Orders) -> Orders | None:
    """What someone who is done with this Round will follow in the next, if that is settled."""
    fight = scene.current_fight
    asking = fight.question and fight.question.play.request.who == fighter.id
    replaced = scene.combatant(fighter).later_orders or scene.system.has_declared(scene, fighter)
    return None if asking or replaced or given.overdue else given.for_round(fight.round + 1)


def _require_ammunition(scene: AnyScene, attack: Attack, slot: Slot) -> None:
    try:
        scene.system.tactic(scene, attack, slot)
    except Refusal as refusal:
        # Anything else may have mended itself by their turn.
        if isinstance(refusal, OutOfAmmunition):
            raise


def skip_step(scene: AnyScene, fighter: Character) -> bool:
    """Give up the listed step that is due, if there is one."""
    given = scene.combatant(fighter).orders
    if given and _urgent_step(scene, fighter, given):
        scene.update_combatant(fighter, orders=replace(given, condition=None))
    elif given and given.done < len(given.steps):
        scene.update_combatant(fighter, orders=given.skipping(given.done + 1))
    else:
        return False
    return True
