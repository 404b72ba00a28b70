"""Orders: a Round's Actions given ahead of time, and the step that they take next."""

import re
from collections.abc import Iterator
from itertools import count, islice

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat import targets
from rules.core.combat.fight import Fight, Orders, Slot
from rules.core.combat.order_conditions import THAT_ALLY, met_by
from rules.core.combat.turns import can_act, slots_up
from rules.core.game import labelled
from rules.core.map import distances
from rules.core.options import GO_AHEAD
from rules.core.requests import Act, Attack, Cast, Gear, Move, Resume, Step
from rules.core.scene import AnyScene, Interrupted, Scene, Waiting
from rules.core.tape import Tape
from rules.core.text.render import Text, naming, secret_if
from rules.dice.source import SeededSource
from rules.errors import OutOfAmmunition, Refusal

MOST_STEPS = 20
MOST_SPARE_WEAPONS = 4
ORDER_WORDS = (
    "attack",
    "cast",
    "reload",
    "use",
    "move to",
    "move away from",
    "flee",
    "hold",
    "pass",
)
# A move away from nobody in particular is away from every foe.
FLEE = Move(away=True)
# In place of a step's targets: whichever foe the orders choose when the step is due.
CHOSEN_FOE = (-1,)
_NO_FOE = f"{distances.NO_FOE} Search, move or pass."


# When they run.


def _held_back(fight: Fight, who: int) -> bool:
    """Whether they have standing orders that wait for the GM to let this Round run."""
    orders = fight.combatants[who].orders
    if orders is None or orders.fresh:
        return False
    return orders.round == fight.round != fight.released


def runnable(scene: AnyScene, who: int) -> Orders | None:
    fight = scene.current_fight
    orders = fight.combatants[who].orders
    if orders is None or orders.stuck or orders.round != fight.round:
        return None
    return orders if fight.released == fight.round or not _held_back(fight, who) else None


def await_release(scene: AnyScene, *, in_sight: bool = False) -> bool:
    """Whether the orders of anyone who has yet to act are held back. With `in_sight`, hidden NPCs
    are not counted."""
    fight = scene.current_fight
    return fight.released != fight.round and any(
        _held_back(fight, who) and fight.actions_left(who) and not (in_sight and scene[who].hidden)
        for who in fight.combatants
    )


def await_gm(scene: AnyScene) -> bool:
    """Whether everyone who is up has orders that wait for the GM."""
    fight = scene.current_fight
    up = () if fight.question or fight.paused else slots_up(scene)
    return bool(up) and all(_held_back(fight, slot.who) for slot in up)


def go_ahead(scene: AnyScene) -> bool:
    """Let this Round's standing orders run without the GM, if the table allows it and a player
    has a choice to make in it, or has just made one. True if so."""
    fight = scene.current_fight
    if fight.released == fight.round or not scene.is_on(GO_AHEAD):
        return False
    for who in {slot.who for slot in fight.slots}:
        given = fight.combatants[who].orders
        if (given is None or given.fresh) and not scene[who].npc and can_act(scene, scene[who]):
            scene.fight = replace(fight, released=fight.round)
            return True
    return False


def next_order(scene: AnyScene) -> tuple[Slot, Orders] | None:
    fight = scene.fight
    if fight is None or fight.question or fight.paused:
        return None
    first = None
    for slot in slots_up(scene):
        if (orders := runnable(scene, slot.who)) and (first is None or slot.rank < first[0].rank):
            first = slot, orders
    return first


# What they do.


def take_step(scene: AnyScene, slot: Slot, orders: Orders) -> tuple[Step, bool]:
    """The request that orders make in this slot, and whether it is one that they listed.

    A listed step is counted as done.
    """
    fighter = scene[slot.who]
    while orders.done < len(orders.steps) and _has_arrived(scene, fighter, _due(orders)):
        scene.update_combatant(fighter, orders=(orders := replace(orders, done=orders.done + 1)))
    urgent = None
    if orders.condition or orders.only:
        _require_no_pause(scene, fighter, orders)
        urgent = _urgent_step(scene, fighter, orders)
    if urgent and not _is_possible(scene, fighter, orders, urgent):
        urgent = None
    planned = not urgent and orders.done < len(orders.steps)
    ordered = urgent or _due(orders)
    step = _aimed(scene, fighter, orders, replace(ordered, who=slot.who))
    if isinstance(step, Attack):
        foe, attack = step.targets[0], _ranged(scene, fighter, ordered, step, planned=planned)
        step = _tactic(scene, orders, attack, slot) if attack else step
        if not isinstance(step, Attack):
            _keep_foe(scene, fighter, foe)
            return step, False
    if not (urgent or planned):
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
            if isinstance(stored.then, Attack):
                then = replace(stored.then, weapon=way.weapon, mode=way.mode)
                scene.update_combatant(fighter, orders=replace(stored, then=then))
            how = Text("with {}", way.weapon) if way.weapon else "hand to hand"
            scene.note(fighter, "{} has run out of ammunition, and fights on {}.", fighter, how)
            return step
        raise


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
    if not (step.targets and targets.is_there(scene, fighter, step.targets[0])):
        return False
    gap = distances.between(scene, fighter.id, step.targets[0])
    if gap is None:
        return True
    if gap.metres is None or gap.blocked:
        return False
    return gap.beside or (not gap.pair and gap.metres <= scene.system.measures.usual.metres)


def _urgent_step(scene: AnyScene, fighter: Character, orders: Orders) -> Step | None:
    wanted = orders.condition
    if not (wanted and wanted.step and (who := met_by(scene, fighter, wanted))):
        return None
    step = wanted.step
    return replace(step, targets=(who.id,)) if step.targets == THAT_ALLY else step


def _is_possible(scene: AnyScene, fighter: Character, orders: Orders, step: Step) -> bool:
    """Whether a condition's step could be taken now. If not, as when there is nowhere to flee,
    the rest of the orders go on meanwhile."""
    rule, trial = scene.system.rules.get(type(step)), rehearsal(scene, scene.fight)
    if rule is None or isinstance(step, Attack):
        return True
    try:
        rule(trial, _aimed(trial, fighter, orders, replace(step, who=fighter.id)))
    except (distances.OutOfReach, Interrupted, Waiting):
        return True
    except Refusal:
        return False
    return True


def _require_no_pause(scene: AnyScene, fighter: Character, orders: Orders) -> None:
    """Refuse if what they asked to pause for has happened."""
    if orders.overdue:
        return
    wanted = orders.condition
    if wanted and not wanted.step and (who := met_by(scene, fighter, wanted)):
        raise Refusal(f"{who.name} is {wanted.state}.")
    step = _due(orders)
    if orders.only and _has_lost_foe(scene, fighter, step):
        if targets.named(scene, fighter, orders) or _urgent_step(scene, fighter, orders):
            return
        last = (step.targets + orders.next_targets)[-1]
        there = targets.is_there(scene, fighter, last)
        raise Refusal(f"{scene[last].name} is down." if there else "The target is no longer there.")


def _has_lost_foe(scene: AnyScene, fighter: Character, step: Step) -> bool:
    """Whether the step is against someone who has fallen or gone. Help can be for the fallen."""
    if isinstance(step, Attack) and step.targets == (fighter.id,):
        return True
    if not step.targets or targets.is_standing(scene, fighter, step.targets[0]):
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
    if isinstance(step, Attack) and len(step.targets) > 1:
        # An attack on several at once goes on against those of them who are left.
        step = replace(step, targets=targets.standing(scene, fighter, step.targets) or step.targets)
    open_ended = isinstance(step, Attack) or (
        isinstance(step, Move) and not (step.square or step.door)
    )
    if step.targets == CHOSEN_FOE or (
        _has_lost_foe(scene, fighter, step) if step.targets else open_ended
    ):
        if (foe := targets.choose(scene, fighter, orders)) is None:
            raise Refusal(_NO_FOE)
        step = replace(step, targets=(foe.id,))
        if not _has_arrived(scene, fighter, step):
            return step
        # There is no need to move to the next foe, so this Action goes on what follows.
        return _aimed(scene, fighter, orders, replace(orders.then, who=fighter.id))
    if not all(targets.is_there(scene, fighter, who) for who in step.targets):
        raise Refusal("The target is no longer there.")
    # Aiming and the like are for the foe whom they will then attack.
    unnamed = isinstance(step, Act | Cast) and not step.targets
    if unnamed and (foe := targets.choose(scene, fighter, orders)):
        _keep_foe(scene, fighter, foe.id)
    return step


def _keep_foe(scene: AnyScene, fighter: Character, who: int) -> None:
    if scene.combatant(fighter).chosen_foe != who:
        scene.update_combatant(fighter, chosen_foe=who)


def _pursuers(scene: AnyScene, fighter: Character) -> tuple[int, ...]:
    """The foes to flee from. One who is only known to be far off is left out."""
    foes = [foe.id for foe in distances.standing_foes(scene, fighter)]
    if not foes:
        raise Refusal(_NO_FOE)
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


def without_range(orders: Orders) -> Orders:
    *steps, then = (
        replace(step, range="") if isinstance(step, Attack) else step
        for step in (*orders.steps, orders.then)
    )
    return replace(orders, steps=tuple(steps), then=then)


def first_foe(scene: AnyScene, fighter: Character) -> Character | None:
    """Whom their orders would attack now. With none, the first foe standing, or on a map the
    nearest."""
    return targets.choose(scene, fighter, scene.combatant(fighter).orders, roll=False)


# When they cannot go on.


def rehearsal(scene: AnyScene, fight: Fight | None) -> AnyScene:
    """A copy of the fighters, with spare dice, on which to see whether a step would be refused."""
    everyone, tape = {c.id: c for c in scene.fighters()}, Tape(SeededSource(0))
    ids, options = count(1).__next__, scene.options
    return Scene(scene.system, scene.book, everyone, tape, new_id=ids, fight=fight, options=options)


def pause(scene: AnyScene, fighter: Character, refusal: Refusal) -> None:
    """Stop their orders, and say why. A condition pauses them only once."""
    given = scene.combatant(fighter).orders
    if given is None:
        return
    if given.condition and not given.condition.step and met_by(scene, fighter, given.condition):
        given = replace(given, condition=None)
    scene.update_combatant(fighter, orders=replace(given, stuck=str(refusal)))
    # If an NPC's foes are all down, the prompt says so. A player is always told, since silence
    # would show that no foe is hidden.
    in_sight = any(not foe.hidden for foe in scene.foes(fighter))
    if not (fighter.npc and in_sight) or distances.standing_foes(scene, fighter):
        reason = secret_if(fighter.npc, naming(str(refusal), scene.fighters()))
        scene.note(fighter, "{}'s orders have paused. {}", fighter, reason)


def tell_of_skip(scene: AnyScene, fighter: Character, refusal: Refusal) -> None:
    """Say why a step was left out, without the advice that is for whoever types a command."""
    reason = naming(re.sub(r"(?<=\.) (?:Try|Name|To help) .*", "", str(refusal)), scene.fighters())
    why, given = secret_if(fighter.npc, reason), scene.combatant(fighter).orders
    if given and given.repeat and not given.fresh:
        # Otherwise every Round's summary would say it again.
        with scene.events.secret(fighter.hidden):
            scene.detail("{} skips a step. {}", fighter, why)
    else:
        scene.note(fighter, "{} skips a step. {}", fighter, why)


def look_ahead(scene: AnyScene, *, thorough: bool) -> None:
    """Pause now all the orders that would pause when their turn came, so that their owners can
    mend them at the same time. Only a `thorough` look counts ammunition."""
    fight = scene.current_fight
    for who, combatant in fight.combatants.items():
        given = combatant.orders
        if not (given and (thorough or given.only or given.condition)) or given.stuck:
            continue
        fighter, slot = scene[who], next((s for s in fight.slots if s.who == who), None)
        if not (slot and given.round == fight.round and can_act(scene, fighter)):
            continue
        if (foe := first_foe(scene, fighter)) is None:
            continue
        try:
            _require_no_pause(scene, fighter, given)
            step, careful = _due(given), thorough and not given.overdue
            if careful and isinstance(step, Attack) and not _any_weapon(given, step):
                _require_ammunition(scene, replace(step, who=who, targets=(foe.id,)), slot)
        except Refusal as refusal:
            pause(scene, fighter, refusal)


def _require_ammunition(scene: AnyScene, attack: Attack, slot: Slot) -> None:
    try:
        scene.system.tactic(scene, attack, slot)
    except Refusal as refusal:
        # Anything else may have mended itself by their turn.
        if isinstance(refusal, OutOfAmmunition):
            raise


def needing_attention(scene: AnyScene) -> list[Character]:
    """Those whose orders have paused, and who have yet to act this Round."""
    fight = scene.current_fight
    stuck = (who for who, c in fight.combatants.items() if c.orders and c.orders.stuck)
    return [scene[who] for who in stuck if fight.actions_left(who) and can_act(scene, scene[who])]


def skip_step(scene: AnyScene, fighter: Character) -> bool:
    """Give up the listed step that is due, if there is one."""
    given = scene.combatant(fighter).orders
    if given and _urgent_step(scene, fighter, given):
        scene.update_combatant(fighter, orders=replace(given, condition=None))
    elif given and given.done < len(given.steps):
        scene.update_combatant(fighter, orders=replace(given, done=given.done + 1))
    else:
        return False
    return True


def other_ways(scene: AnyScene, who: int, attack: Step) -> Iterator[Attack]:
    """What to try, best first, when an attack cannot be made and nobody is there to choose."""
    if not isinstance(attack, Attack):
        return
    if attack.weapon or attack.mode:
        yield replace(attack, weapon="", mode="")
    foe = first_foe(scene, scene[who])
    resort = scene.system.last_resort(
        scene, replace(attack, who=who, targets=(foe.id,) if foe else ())
    )
    if (resort.weapon, resort.mode) != (attack.weapon, attack.mode):
        yield replace(attack, weapon=resort.weapon, mode=resort.mode)
    spares = scene.system.suggest(scene, "weapon", scene[who], "", {})
    for spare in islice(spares, MOST_SPARE_WEAPONS):
        yield replace(attack, weapon=labelled(spare)[1], mode="")


def resume(scene: AnyScene, request: Resume) -> None:
    scene.say("{} lets it stand.", scene[request.who])
