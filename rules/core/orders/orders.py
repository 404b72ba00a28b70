"""Orders, a Round's Actions given ahead of time: when they run, and when they pause."""

from collections.abc import Iterable, Iterator
from itertools import count, islice

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import Fight, Orders, Slot
from rules.core.combat.turns import awaited, can_act, choosing, held_back, is_down, slots_up
from rules.core.game import labelled
from rules.core.map import distances
from rules.core.options import GO_AHEAD
from rules.core.orders import targets
from rules.core.orders.conditions import met_by
from rules.core.orders.pauses import tell_of_pause
from rules.core.requests import Attack, Move, Resume, Step
from rules.core.scene import AnyScene, Interrupted, Scene, Waiting
from rules.core.tape import Tape
from rules.core.text.refusals import refusal_naming
from rules.core.text.render import Text, naming, secret_if
from rules.dice.source import SeededSource
from rules.errors import Refusal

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


def runnable(scene: AnyScene, who: int) -> Orders | None:
    fight = scene.current_fight
    orders = fight.combatants[who].orders
    if orders is None or orders.stuck or orders.round != fight.round:
        return None
    return orders if fight.released == fight.round or not held_back(fight, who) else None


def await_release(scene: AnyScene, *, in_sight: bool = False) -> bool:
    """Whether the orders of anyone standing who has yet to act are held back. With `in_sight`,
    hidden NPCs are not counted."""
    fight = scene.current_fight
    return fight.released != fight.round and any(
        not (is_down(scene, scene[who]) or (in_sight and scene[who].hidden))
        for who in fight.combatants
        if held_back(fight, who) and fight.actions_left(who)
    )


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


def able_to_release(scene: AnyScene) -> list[Character]:
    """The characters whose players can set the waiting orders going, if the fight waits for that
    at a table that does not need its GM."""
    fight = scene.current_fight
    waiting = awaited(scene) if scene.is_on(GO_AHEAD) and not fight.stopped_by_gm else ()
    if not waiting or choosing(fight, waiting):
        return []
    return [c for c in scene.fighters() if not c.npc and can_act(scene, c)]


def next_order(scene: AnyScene) -> tuple[Slot, Orders] | None:
    fight = scene.fight
    if fight is None or fight.question or fight.paused:
        return None
    first = None
    for slot in slots_up(scene):
        if (orders := runnable(scene, slot.who)) and (first is None or slot.rank < first[0].rank):
            first = slot, orders
    return first


def hold_for_gm(scene: AnyScene) -> list[Character]:
    """Make orders that could run now wait for the GM's Next. Returns the fighters who have them."""
    held = []
    while ready := next_order(scene):
        held.append(fighter := scene[ready[0].who])
        scene.update_combatant(fighter, orders=replace(ready[1], fresh=False))
        scene.fight = replace(scene.current_fight, released=0)
    return held


def with_range(orders: Orders) -> Attack | None:
    """The attack whose range has yet to be declared."""
    steps = (orders.then, *orders.steps)
    return next((step for step in steps if isinstance(step, Attack) and step.range), None)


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


def rehearsal(scene: AnyScene, fight: Fight | None, *, by_gm: bool = False) -> AnyScene:
    """A copy of the fighters, with spare dice, on which to see whether a step would be refused.

    `by_gm` is for a step of a GM's orders.
    """
    everyone, tape = {c.id: c for c in scene.fighters()}, Tape(SeededSource(0))
    ids, options = count(1).__next__, scene.options
    trial: AnyScene = Scene(
        scene.system, scene.book, everyone, tape, new_id=ids, fight=fight, options=options
    )
    trial.gm_gave = "orders" if by_gm else ""
    return trial


def refusal_of(trial: AnyScene, step: Step) -> Refusal | None:
    """Run a step's rule on a scene that will be thrown away, and return any refusal.

    A question or an interruption is no refusal, so what is hidden cannot change the answer.
    """
    try:
        trial.system.rules[type(step)](trial, step)
    except (Waiting, Interrupted):
        pass
    except Refusal as refusal:
        return refusal
    return None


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
        why = refusal_naming(refusal, scene.fighters())
        reason = secret_if(fighter.npc, why, Text("**Details** tells the GM why."))
        tell_of_pause(scene, fighter, reason)


def tell_of_skip(scene: AnyScene, fighter: Character, refusal: Refusal) -> None:
    """Say why a step was left out, without the advice that is for whoever types a command."""
    reason = naming(refusal.reason, scene.fighters())
    why, given = secret_if(fighter.npc, reason), scene.combatant(fighter).orders
    if given and given.repeat and not given.fresh:
        # Otherwise every Round's summary would say it again.
        with scene.events.secret(fighter.hidden):
            scene.detail("{} skips a step. {}", fighter, why)
    else:
        scene.note(fighter, "{} skips a step. {}", fighter, why)


def needing_attention(scene: AnyScene) -> list[Character]:
    """Those whose orders have paused for a turn that is still to come. One who only declared an
    action has no orders to mend, and chooses again when their turn comes."""
    fight = scene.current_fight
    return [
        scene[who]
        for who, c in fight.combatants.items()
        if c.orders and c.orders.stuck and c.orders.round >= fight.round_to_order(who)
        if can_act(scene, scene[who]) and not scene.system.has_declared(scene, scene[who])
    ]


def must_choose_again(scene: AnyScene, fighter: Character) -> bool:
    """Whether they have no orders, and what they declared for a turn to come cannot be done."""
    given = scene.combatant(fighter).orders
    return bool(
        given
        and given.stuck
        and scene.system.has_declared(scene, fighter)
        and scene.current_fight.acts_again(fighter.id)
        and can_act(scene, fighter)
    )


def paused_this_round(scene: AnyScene) -> list[Character]:
    """Those needing attention for whom this Round would wait, and so whom its deadline binds."""
    fight = scene.current_fight
    return [
        fighter
        for fighter in needing_attention(scene)
        if (given := scene.combatant(fighter).orders) and given.round == fight.round
        if fight.actions_left(fighter.id)
    ]


def any_lacks_foe(scene: AnyScene, fighters: Iterable[Character]) -> bool:
    """Whether any of these is a player's character with no foe in sight."""
    return any(not (fighter.npc or first_foe(scene, fighter)) for fighter in fighters)


def needs_foe(step: Step) -> bool:
    """Whether it is an attack, or leaves the orders to find its foe, as fleeing does."""
    if isinstance(step, Move) and not (step.targets or step.square or step.door):
        return True
    return isinstance(step, Attack) or step.targets == CHOSEN_FOE


def about_to_lack_foe(scene: AnyScene) -> list[Character]:
    """Players' characters whose orders will pause at their turn, unless a foe comes into sight."""
    return [
        fighter
        for fighter in scene.fighters()
        if (given := runnable(scene, fighter.id)) and not given.overdue
        if any(map(needs_foe, (*given.steps[given.done :], given.then)))
        if scene.current_fight.actions_left(fighter.id) and can_act(scene, fighter)
        if any_lacks_foe(scene, [fighter])
    ]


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
    # A deadline says this too, so it does not claim that the player chose.
    fighter = scene[request.who]
    scene.upkeep(fighter, "The hit on {} stands, and play goes on.", fighter)
