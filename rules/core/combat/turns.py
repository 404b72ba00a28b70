"""Rounds and turns: who is up, using an Action, and moving play on."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from rules.core.character.effects import after
from rules.core.character.model import C, Character, Effect
from rules.core.combat.fight import Fight, Orders, Question, Slot
from rules.core.events.kinds import Passed, RoundBegan
from rules.core.game import Condition
from rules.core.options import SIDES
from rules.core.requests import Begin, Hold, Next
from rules.core.scene import AnyScene, Scene
from rules.core.text.names import listed
from rules.core.text.render import Text
from rules.errors import Advice, NothingToDo, OutOfTurn, Refusal

# A Round in which nobody gets to choose is followed at once by another, but not for ever.
MOST_IDLE_ROUNDS = 12
# In a larger fight the board shows initiative, and the rolls wait behind a button.
MOST_ROLLS_SHOWN = 5
_PLACE_IN_ROUND = attrgetter("held", "rank")


def condition(scene: AnyScene, character: Character) -> Condition:
    return scene.system.condition(scene.book, character)


def can_act(scene: AnyScene, character: Character) -> bool:
    """Whether they can do anything just now. Someone who cannot may still be in the fight."""
    system = scene.system
    if system.can_act:
        return system.can_act(character)
    return system.condition(scene.book, character).can_act


def is_down(scene: AnyScene, character: Character) -> bool:
    """Whether they are out of the fight. Someone who is only stunned is not."""
    system = scene.system
    if system.is_down:
        return system.is_down(character)
    return system.condition(scene.book, character).down


def fate(scene: AnyScene, character: Character) -> tuple[bool, bool]:
    """Whether they are down, and whether they are dead. A worse fate compares as greater."""
    state = condition(scene, character)
    return state.down, state.dead


def is_decided(scene: AnyScene) -> bool:
    """Whether one of several sides is the only one that the players can see standing."""
    sides, standing = set(), set()
    for who, combatant in scene.current_fight.combatants.items():
        if combatant.side not in standing and not scene[who].hidden:
            sides.add(combatant.side)
            if not is_down(scene, scene[who]):
                standing.add(combatant.side)
    return len(sides) > 1 and len(standing) < 2


def slots_up(scene: AnyScene) -> list[Slot]:
    """The slot to be played now or, a side at a time, the next of everyone on that side.

    A side's hidden NPCs come up after those in sight, so that no prompt counts them.
    """
    fight = scene.current_fight
    if not (fight.by_sides and fight.slots):
        return [fight.slots[0]] if fight.slots else []
    first = side_up(fight)
    return [slot for who, slot in first.items() if not scene[who].hidden] or list(first.values())


def side_up(fight: Fight) -> dict[int, Slot]:
    """The next slot of each fighter, hidden or not, on the side that is taking its turn."""
    first: dict[int, Slot] = {}
    side_turn = _side_turn(fight, fight.slots[0])
    for slot in fight.slots:
        if _side_turn(fight, slot) != side_turn:
            break
        first.setdefault(slot.who, slot)
    return first


def _side_turn(fight: Fight, slot: Slot) -> tuple[bool, bool, str]:
    return slot.held, slot.rank[0] < 0, fight.combatants[slot.who].side


def awaited(scene: AnyScene) -> list[Character]:
    """Everyone whom the fight is waiting for."""
    fight = scene.current_fight
    if who := fight.question.who if fight.question else fight.paused:
        return [scene[who]]
    return [scene[slot.who] for slot in slots_up(scene)]


def held_back(fight: Fight, who: int) -> bool:
    """Whether they have standing orders that wait for the GM to let this Round run."""
    orders = fight.combatants[who].orders
    if orders is None or orders.fresh or orders.stuck:
        return False
    return orders.round == fight.round != fight.released


def choosing(fight: Fight, waiting: Sequence[Character]) -> Sequence[Character]:
    """Those of the awaited who have something to decide. The rest have orders that are held back.

    Hidden NPCs count as one, so that no prompt shows that there are several.
    """
    if fight.question or fight.paused or fight.released == fight.round:
        return waiting
    found = [fighter for fighter in waiting if not held_back(fight, fighter.id)]
    return waiting if found and found[0].hidden else found


def names_in_public(fighters: Sequence[Character]) -> str:
    return listed(dict.fromkeys("the GM" if c.hidden else c.name for c in fighters), "and")


def waiting_for(scene: AnyScene) -> str:
    """A sentence that anyone may read."""
    fight = scene.current_fight
    if not fight.round:
        return "The fight has not begun. A GM begins it with /init begin."
    if not (waiting := awaited(scene)):
        return "Nobody is able to act."
    if not (names := names_in_public(choosing(fight, waiting))):
        return "The fight is waiting for standing orders to be set going."
    if fight.question or fight.paused:
        return f"The fight is waiting for an answer from {names}."
    return f"The fight is waiting for {names} to act."


def slot_for(scene: AnyScene, character: Character) -> Slot | None:
    """The slot that acting now would use. Refuses a player who is out of turn.

    None outside a fight, or when the GM acts for someone who has no Action left.
    """
    fight = scene.fight
    if fight is None or character.id not in fight.combatants:
        return None
    if fight.question or not fight.round:
        raise Refusal(waiting_for(scene))
    if fight.slots and fight.slots[0].who == character.id:
        return fight.slots[0]
    return _later_slot(scene, character)


def _later_slot(scene: AnyScene, character: Character) -> Slot | None:
    theirs = [slot for slot in scene.current_fight.slots if slot.who == character.id]
    usable = [slot for slot in slots_up(scene) if slot.who == character.id]
    usable = usable or [slot for slot in theirs if slot.held]
    if not (usable or scene.by_gm):
        raise OutOfTurn(f"It is not {character.name}'s turn. {waiting_for(scene)}")
    return next(iter(usable or theirs), None)


def use_turn(scene: Scene[C, Any], character: C) -> tuple[C, Slot | None]:
    """Spend the slot that `slot_for` finds. Returns the character as they now are, and it."""
    character = scene[character.id]
    if not can_act(scene, character):
        raise Refusal(f"{character.name} cannot act: {condition(scene, character).words}.")
    slot = slot_for(scene, character)
    if slot is not None:
        drop_slot(scene, slot)
        if not slot.begun:
            _start_turn(scene, character, slot)
    return scene[character.id], slot


def _start_turn(scene: AnyScene, character: Character, slot: Slot) -> bool:
    if not scene.events.kept:
        return scene.system.start_turn(scene, character, slot)
    # What befalls them as their turn comes is not the doing of whoever is acting.
    with scene.events.caused(None):
        able = scene.system.start_turn(scene, character, slot)
        if character.hidden:
            scene.events.keep_unseen(0)
    return able


def drop_slot(scene: AnyScene, slot: Slot, *in_its_place: Slot) -> None:
    fight = scene.current_fight
    slots = fight.slots
    if slots and slots[0] is slot:
        scene.fight = replace(fight, slots=in_its_place + slots[1:])
    elif slot in slots:
        at = slots.index(slot)
        scene.fight = replace(fight, slots=slots[:at] + in_its_place + slots[at + 1 :])


def add_slots(scene: AnyScene, slots: Sequence[Slot]) -> None:
    """Merge slots into the Round by rank, behind any that has begun and is not held."""
    fight = scene.current_fight
    begun = 1 if fight.slots and fight.slots[0].begun else 0
    if begun and fight.slots[0].held and not all(slot.held for slot in slots):
        begun = 0
    merged = sorted([*fight.slots[begun:], *slots], key=_PLACE_IN_ROUND)
    if fight.by_sides:
        # Sides keep their places. A new one goes by its best initiative, in whatever phase.
        by_place = (*fight.slots, *sorted(merged, key=lambda slot: slot.rank[1:]))
        sides = _order_of_sides(scene, [slot for slot in by_place if slot.rank[0] >= 0])
        merged.sort(
            key=lambda slot: (
                slot.held,
                -1 if slot.rank[0] < 0 else sides.index(fight.combatants[slot.who].side),
                scene[slot.who].hidden,
            )
        )
    scene.set_slots([*fight.slots[:begun], *merged])


def _order_of_sides(scene: AnyScene, slots: Sequence[Slot]) -> list[str]:
    """By each side's first slot. A hidden NPC's counts only if none of its side is in sight."""
    combatants = scene.current_fight.combatants
    each = [(combatants[slot.who].side, scene[slot.who].hidden) for slot in slots]
    seen = {side for side, hidden in each if not hidden}
    return list(dict.fromkeys(side for side, hidden in each if not (hidden and side in seen)))


def starting_now(scene: AnyScene, bearer: Character, effect: Effect) -> Effect:
    """The effect as it is stored. This Round does not count if they have no Action left in it."""
    if not (effect.seconds and scene.fighting(bearer)):
        return effect
    yet_to_roll = scene.combatant(bearer).initiative is None and can_act(scene, bearer)
    if scene.current_fight.actions_left(bearer.id) or (yet_to_roll and scene.current_fight.slots):
        return effect
    return replace(effect, seconds=effect.seconds + scene.system.round_seconds)


def pass_time(scene: AnyScene, character: Character, seconds: int) -> None:
    """Run their effects down. Each Round does this; a system's Rest rule must."""
    before = scene[character.id]
    character, ended = after(before, seconds)
    if ended and condition(scene, before).dead and not condition(scene, character).dead:
        # They died under an effect that weakened them, and its end must not bring them back.
        return
    if character is not before:
        scene.put(character)
    for effect in ended:
        announce_end(scene, character, effect)


def announce_end(scene: AnyScene, character: Character, effect: Effect) -> None:
    scene.note_effect(character, effect.name, Text("{} ends for {}.", effect.name, character))
    scene.system.effect_ended(scene, scene[character.id], effect)


def drop_question(scene: AnyScene, question: Question) -> None:
    """Give up the action that the fight was waiting on, and say so."""
    scene.fight = replace(scene.current_fight, question=None)
    if (who := question.play.request.who) in scene.fight.combatants:
        actor = scene[who]
        scene.note(actor, "What {} had begun was waiting for an answer, and is dropped.", actor)


def proceed(scene: AnyScene) -> None:
    """Skip whoever cannot act, and roll the next Round if need be, until somebody is up."""
    if scene.fight is None or not scene.fight.round:
        return
    if question := scene.fight.question:
        actor, combatants = question.play.request.who, scene.fight.combatants
        there = question.who in combatants and actor in combatants
        if (
            there
            and can_act(scene, scene[actor])
            and not condition(scene, scene[question.who]).dead
        ):
            return
        drop_question(scene, question)
    for _ in range(MOST_IDLE_ROUNDS):
        _begin_turns(scene)
        if scene.fight.slots or not _anyone_can_act(scene):
            return
        _next_round(scene)
    _begin_turns(scene)


def _anyone_can_act(scene: AnyScene) -> bool:
    return any(can_act(scene, scene[who]) for who in scene.current_fight.combatants)


def _begin_turns(scene: AnyScene) -> None:
    while True:
        for slot in slots_up(scene):
            able = can_act(scene, fighter := scene[slot.who])
            if not (able and slot.begun):
                break
        else:
            return
        drop_slot(scene, slot, begun := replace(slot, begun=True))
        if not (able and _start_turn(scene, fighter, begun)):
            drop_slot(scene, begun)


def _next_round(scene: AnyScene) -> None:
    if scene.current_fight.round:
        scene.system.end_round(scene)
        for fighter in scene.fighters():
            # The end of an effect may take others out of the fight, such as summoned spirits.
            if fighter.effects and scene.fighting(fighter):
                pass_time(scene, fighter, scene.system.round_seconds)
    fight = scene.current_fight
    combatants = {}
    for who, combatant in fight.combatants.items():
        orders = combatant.orders and combatant.orders.for_round(fight.round + 1)
        surprised = combatant.surprised and not fight.round
        last = combatant.last_orders
        if combatant.orders and not orders:
            last = combatant.orders.from_the_start()
        combatants[who] = replace(combatant, orders=orders, surprised=surprised, last_orders=last)
        if combatant.later_orders:
            combatants[who] = combatants[who].with_orders(combatant.all_orders, fight.round + 1)
        tell_of_unsaid(scene, scene[who], kept=combatants[who].all_orders)
    scene.fight = replace(
        fight, round=fight.round + 1, combatants=combatants, slots=(), by_sides=scene.is_on(SIDES)
    )
    scene.record(RoundBegan(fight.round + 1))
    scene.system.start_round(scene)
    add_slots(scene, roll_in(scene, scene.fighters()))


def tell_of_unsaid(scene: AnyScene, fighter: Character, kept: Sequence[Orders] = ()) -> None:
    """Say so if their orders hold words that will be lost, when only those `kept` are left."""
    had = (scene.system.orders_set_aside(scene, fighter), *scene.combatant(fighter).all_orders)
    if any(old and old.say and not any(old.say in new.say for new in kept) for old in had):
        scene.note(fighter, "{}'s orders have ended, so their words go unsaid.", fighter)


def roll_in(scene: AnyScene, fighters: Sequence[Character]) -> list[Slot]:
    """Roll initiative for those who can act, and plan their Round."""
    able, combatants = [], scene.current_fight.combatants
    for fighter in fighters:
        down = not can_act(scene, fighter)
        if down != combatants[fighter.id].left_out:
            scene.update_combatant(fighter, left_out=down)
        if not down:
            able.append(fighter)
    with scene.events.folded(sum(not fighter.hidden for fighter in able) > MOST_ROLLS_SHOWN):
        scene.system.roll_initiative(scene, able)
    return [slot for fighter in able for slot in scene.system.plan(scene, scene[fighter.id])]


def begin(scene: AnyScene, request: Begin) -> None:
    fight = scene.current_fight
    if fight.round:
        raise Refusal(f"The fight has already begun. {waiting_for(scene)}")
    if not fight.combatants:
        raise Refusal("Nobody has joined yet. Press Join, or add NPCs with /init add.")
    for who in request.targets:
        scene.update_combatant(scene[who], surprised=True)
    _next_round(scene)
    scene.fight = replace(scene.current_fight, released=1)


def next_turn(scene: AnyScene, request: Next) -> None:
    fight = scene.current_fight
    if not fight.combatants:
        raise Refusal(
            "Nobody is left in the fight. Add someone with /init join or /init add, "
            "or close it with /init end."
        )
    if fight.question or not fight.round:
        raise Refusal(waiting_for(scene))
    if not fight.slots:
        # Nobody can act, but wounds still bleed and effects still run down.
        _next_round(scene)
        return
    first = slots_up(scene)[0].who
    fighter = scene[request.who or first]
    if not can_act(scene, fighter) and fighter.id == first:
        # They were put out of action from another channel; play now moves past them.
        return
    fighter, slot = use_turn(scene, fighter)
    if slot is None:
        raise Refusal(f"{fighter.name} has nothing left to pass this Round.")
    if request.whole_round:
        scene.set_slots(s for s in scene.current_fight.slots if s.who != fighter.id)
    finishes = slot.begun and isinstance(scene.system.finishing_step(scene, fighter), Next)
    if request.whole_round or not finishes:
        scene.record(Passed(fighter, request.whole_round, request.why))
    # Last, since it may end a surprise, and so deal out the Round's Actions.
    scene.system.passed(scene, fighter, slot)


def hold(scene: AnyScene, request: Hold) -> None:
    """A held Action can be taken at any moment, and comes up once more as the Round ends."""
    fight, fighter = scene.current_fight, scene[request.who]
    slot = slot_for(scene, fighter)
    word = scene.system.action_word
    if slot is None:
        raise Refusal(f"{fighter.name} has no {word} to hold this Round.")
    if slot.held:
        raise Refusal(
            f"That {word} is already held.", Advice("Use it at any moment.", to_pass=True)
        )
    if all(other.who == fighter.id for other in fight.slots):
        raise NothingToDo("Nobody else has anything left this Round, so it is now or never.")
    scene.set_slots([*(other for other in fight.slots if other != slot), replace(slot, held=True)])
    scene.note(fighter, "{} holds, and can act at any moment this Round.", fighter)
