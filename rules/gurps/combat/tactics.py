"""How a fighter on standing orders spends a turn."""

from functools import partial

from rules.core.combat.fight import Slot
from rules.core.map import distances
from rules.core.map.measures import Gap
from rules.core.requests import Act, Attack, Gear, Hold, Move, Next, Step
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.stats import Strike, live_preparation, stats_of
from rules.gurps.combat.actions import ACTIONS
from rules.gurps.combat.attack import can_reach, require_suited
from rules.gurps.combat.modes import read_mode
from rules.gurps.combat.posture import STAND_UP, can_rise
from rules.gurps.combat.range import full_move
from rules.gurps.combat.too_hard import better_step, is_sure_of_roll
from rules.gurps.combat.weapons import choose_strike, usual_strike
from rules.gurps.gear.ammunition import reload_takes_longer, shots_left, wants_loading
from rules.gurps.health.crippling import hand_problem
from rules.gurps.health.hindrances import GRAPPLED, STUNNED, has_effect


def tactic(scene: GameScene, attack: Attack, slot: Slot) -> Step:
    """The step that carries out an order to attack.

    It may be to ready or reload a weapon, stand up, break free, close in or aim first.
    """
    character, step = scene[attack.who], _get_ready(scene, attack)
    if step is not attack:
        return waiting_step(scene, attack, slot) or step
    stats, use = stats_of(scene.book, character.build), read_mode(scene.book, attack.mode).use
    strike = choose_strike(character, stats, attack.weapon, use)
    # Only now, so that a stun does not hide a mode that could never be used.
    if wait := waiting_step(scene, attack, slot):
        return wait
    begun = character.reloading
    if shots_left(strike) == 0 or (
        begun and begun.strike == strike.label and wants_loading(strike)
    ):
        return Act(who=character.id, name="Reload", detail=strike.label)
    gap = distances.gap_for(scene, attack)
    too_far = gap and not can_reach(scene, attack, gap)
    if not too_far and strike.use.delivery != "melee":
        better = better_step(scene, attack, strike, gap)
        if better == "aim":
            return Act(who=character.id, targets=attack.targets, name="Aim", detail=strike.label)
        too_far = better == "close in"
    if too_far and has_effect(character, GRAPPLED):
        return Act(who=character.id, name="Break free")
    if can_rise(character) and (too_far or strike.use.delivery == "melee"):
        return Act(who=character.id, name=STAND_UP)
    return _approach(scene, attack, strike, gap) if too_far else attack


def waiting_step(scene: GameScene, step: Step, slot: Slot) -> Step | None:
    """A pass, for someone who was stunned after their turn began. The step is kept for later."""
    if isinstance(step, Next | Hold) or not has_effect(scene[step.who], STUNNED):
        return None
    return Next(who=step.who, why="they are stunned")


def prepared_for(scene: GameScene, character: GurpsCharacter) -> int:
    if not character.preparation:
        return 0
    ready = live_preparation(character, stats_of(scene.book, character.build))
    return ready.target if ready else 0


def _approach(scene: GameScene, attack: Attack, strike: Strike, gap: Gap | None) -> Move:
    """A shooter who lacks sight prefers a square from which the shot can be rolled."""
    reaches = partial(can_reach, scene, attack)
    closer = distances.approach(attack, gap, reaches)

    def suits(seen: Gap) -> bool:
        return reaches(seen) and is_sure_of_roll(scene, attack, strike, seen)

    if not closer.to_see:
        return closer
    return distances.move_for_shot(scene, gap, full_move(scene, scene[attack.who]), suits) or closer


def takes_longer(scene: GameScene, step: Step) -> bool:
    """Reloading can take several turns, and standing up from the ground takes two."""
    character = scene[step.who]
    if isinstance(step, Gear):
        return step.verb == "reload" and reload_takes_longer(scene, character, step.item)
    if not (isinstance(step, Act) and ACTIONS.names.matches(step.name)):
        return False
    name = ACTIONS.chosen(step).name
    if name == "Reload":
        return reload_takes_longer(scene, character, step.detail)
    return name == STAND_UP and character.posture == "lying"


def require_means(scene: GameScene, attack: Attack) -> None:
    character, options = scene[attack.who], read_mode(scene.book, attack.mode)
    stats = stats_of(scene.book, character.build)
    require_suited(choose_strike(character, stats, attack.weapon, options.use), options)


def is_armed(scene: GameScene, character: GurpsCharacter) -> bool:
    return any(not weapon.natural for weapon in stats_of(scene.book, character.build).weapons)


def _get_ready(scene: GameScene, attack: Attack) -> Step:
    """The attack itself, or the step to take when no weapon is ready for it.

    An unarmed fighter readies a weapon, unless they have chosen to fight bare-handed.
    """
    character = scene[attack.who]
    stats = stats_of(scene.book, character.build)
    if attack.weapon:
        use = read_mode(scene.book, attack.mode).use
        weapon = choose_strike(character, stats, attack.weapon, use).weapon
        return attack if weapon.ready else Gear(who=character.id, verb="equip", item=weapon.name)
    if attack.mode or (stats.main_strike and not stats.main_strike.weapon.natural):
        return attack
    if (usual := usual_strike(character, stats)) and usual.label == character.last_strike:
        return attack
    if not any(weapon.ready and not weapon.natural for weapon in stats.weapons):
        for strike in stats.strikes:
            if (
                not strike.weapon.ready
                and strike.dice
                and not hand_problem(scene.book, character, strike.weapon)
            ):
                return Gear(who=character.id, verb="equip", item=strike.weapon.name)
    return attack
