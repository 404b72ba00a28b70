"""How standing orders to attack use a character's slot."""

from functools import partial

from msgspec.structs import replace

from rules.core.combat.fight import Slot
from rules.core.map import distances
from rules.core.map.measures import Gap
from rules.core.orders import targets
from rules.core.orders.orders import refusal_of, rehearsal, runnable
from rules.core.requests import Act, Attack, Cast, Gear, Move, Next, Step
from rules.errors import NothingToDo, NotThisRound, Refusal
from rules.imperium.character.model import MELEE, GameScene, ImperiumCharacter, Item
from rules.imperium.combat import attack_forms, firing, rounds
from rules.imperium.combat.attack_forms import AttackForm
from rules.imperium.combat.modes import read_mode
from rules.imperium.combat.range import closing_distance, melee_reach, move, range_limits
from rules.imperium.combat.weapons import NEW_TURN, UNUSABLE, best_form, choose_form, require_usable
from rules.imperium.gear import inventory
from rules.imperium.health.wounds import IMMOBILISED, states
from rules.maths import half_up


def tactic(scene: GameScene, attack: Attack, slot: Slot) -> Step:
    """What orders to attack do with this slot: attack, reload, escape, move closer or wait."""
    character = scene[attack.who]
    if character.effects and IMMOBILISED in states(character):
        return Act(who=attack.who, name="Escape")
    turn, gap = rounds.this_round(scene, character), distances.gap_for(scene, attack)
    if turn.made:
        return _later_attack(scene, attack, slot, gap)
    plain = not (gap or attack.weapon or attack.mode)
    if plain and (
        not (character.items or character.talents)
        or (not character.fight_state.unarmed and _holds_loaded_gun(scene, character))
    ):
        return attack
    form = choose_form(scene, attack, slot)
    state: firing.Readiness = "ready"
    if form.item:
        state = firing.readiness(scene.book, scene[attack.who], form.item, form.weapon, turn.round)
        if state in UNUSABLE:
            require_usable(scene, character, form, state)
    # Wait without declaring the attack, so that “any target” is chosen in the melee phase.
    ordered = form.weapon.melee and runnable(scene, character.id)
    if ordered and rounds.must_wait(scene, character, slot):
        return Act(who=attack.who, name="Close In")
    if form.item and (step := _make_ready(attack, form.item, state)):
        return step
    if form.off_hand_at is not None:
        other = scene[attack.who].items[form.off_hand_at]
        weapon = scene.book.weapon_named(other.name)
        other_state = firing.readiness(scene.book, character, other, weapon, turn.round)
        if step := _make_ready(attack, other, other_state):
            return step
    if gap and not _can_reach(scene, character, form, gap):
        return distances.approach(attack, gap, partial(_can_reach, scene, character, form))
    if state == "waiting":
        return Next(who=attack.who, why="the weapon is not ready to fire again")
    return attack


def _make_ready(attack: Attack, item: Item, state: firing.Readiness) -> Step | None:
    """The step that reloads or cleans a weapon, if it needs either."""
    if state == "empty":
        return Gear(who=attack.who, verb="reload", item=item.name)
    if state == "jammed":
        return Act(who=attack.who, name="Clean Weapon", detail=item.name)
    return None


def waiting_step(scene: GameScene, step: Step, slot: Slot) -> Step | None:
    """Close In, if this step of their orders would be put off until the melee phase.

    Declaring the step instead would count it as done, and set the rest of the orders aside.
    """
    character = scene[step.who]
    if type(step) not in scene.system.rules or not rounds.must_wait(scene, character, slot):
        return None
    if IMMOBILISED in states(character):
        # They cannot close in, so an escape is declared after all.
        return None
    given = scene.combatant(character).orders
    trial = rehearsal(scene, scene.fight, by_gm=bool(given and given.by_gm))
    # A listed move does not wait for a way that is blocked.
    refusal = refusal_of(trial, replace(step, waits=False) if isinstance(step, Move) else step)
    if isinstance(refusal, distances.OutOfReach):
        # Going over to someone can wait. A move for a talent or a clear shot is chosen now.
        waits = not (refusal.to_see or isinstance(step, Cast))
    else:
        waits = not refusal and bool(rounds.this_round(trial, trial[step.who]).declared)
    return Act(who=step.who, name="Close In") if waits else None


def move_in_good_time(scene: GameScene, request: Move) -> None:
    """Move, but do not give up the missile phase for a move that already cannot be made.

    Whoever is in the way may be gone by the melee phase, so that stops only an ordered shooter.
    """
    character = scene[request.who]
    slot = rounds.require_turn(scene, character)
    fight = scene.fight
    if slot and fight and fight.map and rounds.must_wait(scene, character, slot):
        at_once = rehearsal(scene, replace(fight, slots=(slot,)), by_gm=scene.gm_chose)
        refusal = None if request.door else refusal_of(at_once, request)
        if refusal and (not isinstance(refusal, NothingToDo) or _has_shot(scene, character, slot)):
            raise refusal
    move(scene, request)


def _has_shot(scene: GameScene, character: ImperiumCharacter, slot: Slot) -> bool:
    """Whether their orders are to attack, and could shoot or throw from where they stand."""
    given = runnable(scene, character.id)
    if not (given and isinstance(attack := given.main_step, Attack)):
        return False
    trial = rehearsal(scene, scene.fight)
    if (foe := targets.choose(trial, character, given, roll=False)) is None:
        return False
    try:
        step = tactic(trial, replace(attack, who=character.id, targets=(foe.id,)), slot)
    except Refusal:
        return False
    return isinstance(step, Attack)


def too_late(scene: GameScene, attack: Attack | Cast, slot: Slot) -> bool:
    """Whether it is a shot, a throw or a talent, and their turn is in the melee phase."""
    if isinstance(attack, Cast):
        return slot.rank[0] == MELEE and not scene.by_gm
    named = attack.weapon or attack.mode
    if slot.rank[0] != MELEE or not named or rounds.this_round(scene, scene[attack.who]).made:
        return False
    try:
        return not choose_form(scene, attack, slot).weapon.melee
    except Refusal:
        return False


def _later_attack(scene: GameScene, attack: Attack, slot: Slot, gap: Gap | None) -> Step:
    """Make a further attack this Round with the first attack's weapon, or else pass."""
    character = scene[attack.who]
    again = replace(attack, weapon="", mode="")
    if attack.weapon and _is_another_weapon(scene, character, attack):
        raise NotThisRound(
            f"{character.name} has already attacked this Round, and can only go on with the same "
            "weapon. Finish the Round with /attack or /init next, and then give orders for another."
        )
    if attack.mode not in ("", rounds.this_round(scene, character).mode):
        # A new mode, such as subduing, starts at once if the weapon allows it.
        changed = replace(again, mode=attack.mode)
        again = again if refusal_of(rehearsal(scene, scene.fight), changed) else changed
    if gap and not _can_reach(scene, character, choose_form(scene, again, slot), gap):
        return Next(who=attack.who, why=f"the foe is out of {'sight' if gap.blocked else 'reach'}")
    return again


def _is_another_weapon(scene: GameScene, character: ImperiumCharacter, attack: Attack) -> bool:
    """Whether it names something other than what this Round's first attack was made with."""
    turn = rounds.this_round(scene, character)
    named = attack_forms.named_form(scene.book, character, NEW_TURN, attack.weapon)
    if named.using == turn.using:
        return False
    if not (attack.mode or turn.mode):
        return True
    # A mode may have made a manoeuvre, or one of a pair, out of the weapon that was named.
    return not turn.dual and any(item.name == turn.using for item in character.items)


def as_made(scene: GameScene, attack: Attack) -> Attack:
    """A Round's later attacks go on in the first one's mode, without it being named again."""
    last = scene.current_fight.combatants[attack.who].last_attack
    if attack.mode or not (last and last.mode):
        return attack
    turn = rounds.this_round(scene, scene[attack.who])
    if turn.made < 2 or (attack.weapon and not turn.dual):
        return attack
    return replace(attack, weapon=last.weapon, mode=last.mode)


def covers_several(attack: Attack) -> bool:
    return "area" in read_mode(attack.mode).flags


def require_means(scene: GameScene, attack: Attack) -> None:
    choose_form(scene, attack, None)


def has_run_out(scene: GameScene, attack: Attack) -> bool:
    """Whether the weapon or the kind of ammunition is gone, or there is nothing to load."""
    mark = scene.mark()
    try:
        form, character = choose_form(scene, attack, None), scene[attack.who]
    except Refusal:
        return True
    finally:
        # Choosing may change a bow's load.
        scene.rewind(mark)
    if form.item is None:
        return False
    now = rounds.round_of(scene, character)
    return firing.readiness(scene.book, character, form.item, form.weapon, now) in UNUSABLE


def _can_reach(scene: GameScene, character: ImperiumCharacter, form: AttackForm, gap: Gap) -> bool:
    if form.weapon.melee:
        return distances.within(scene, gap, melee_reach(form), closing_distance(scene, character))
    return not gap.blocked and (
        scene.system.measures.is_adjacent(gap)
        or half_up(gap.metres or 0) <= range_limits(scene.book, character, form)[-1]
    )


def last_resort(scene: GameScene, attack: Attack) -> Attack:
    """The same attack with the best weapon that they can still use."""
    form = best_form(scene, scene[attack.who], attack.targets, close=False)
    # A manoeuvre brings its natural attack with it, and is asked for by its own name.
    return replace(attack, weapon=form.weapon.name if form.manoeuvre else form.name, mode="")


def is_armed(scene: GameScene, character: ImperiumCharacter) -> bool:
    return any(inventory.weapons(scene.book, character))


def _holds_loaded_gun(scene: GameScene, character: ImperiumCharacter) -> bool:
    """Whether they hold a gun that is ready to fire, which is the usual case and quick to see."""
    if (at := inventory.held(character)) is None:
        return False
    item, now = character.items[at], rounds.round_of(scene, character)
    weapon = scene.book.weapon_named(item.name)
    return (
        not weapon.melee and firing.readiness(scene.book, character, item, weapon, now) == "ready"
    )
