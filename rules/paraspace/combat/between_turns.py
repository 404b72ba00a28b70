"""What happens without a command as a turn starts, a Round ends or someone leaves a fight."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.core.character.effects import DAY, has_flag
from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.combat.lasting import announce_lasting
from rules.core.events.kinds import ActionLost
from rules.core.text.render import Arg, joined, plural, secret_if
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.catalogue.durations import ROUND_SECONDS
from rules.paraspace.character.model import ParaSpaceCharacter, Stance, with_stance
from rules.paraspace.character.stats import stats_of
from rules.paraspace.combat import rounds
from rules.paraspace.combat.defence import defences_left
from rules.paraspace.gear import belongings
from rules.paraspace.gear.commands import continue_gear_task
from rules.paraspace.health.bleeding import bleed, bleed_until_stopped
from rules.paraspace.health.first_aid import break_off_if_useless, continue_first_aid, medics_of
from rules.paraspace.health.recovery import age_wounds, regenerate_round
from rules.paraspace.health.suffocation import go_without_air
from rules.paraspace.health.wounds import report_condition
from rules.paraspace.powers import doses, timers
from rules.paraspace.powers.cast import (
    awaits_defender,
    complete_magic_task,
    continue_magic_task,
    magic_task_note,
)


def start_turn(scene: GameScene, fighter: ParaSpaceCharacter, slot: Slot) -> bool:
    if fighter.stance.onsets:
        doses.count_down(scene, fighter)
        fighter = scene[fighter.id]
    if fighter.stance.treatment:
        break_off_if_useless(scene, fighter)
        fighter = scene[fighter.id]
    stance = fighter.stance
    if stance.stunned:
        scene.put(with_stance(fighter, stunned=False))
        scene.record(ActionLost(fighter, "stunned", "is stunned, and loses an Action"))
    elif stance.handling:
        continue_gear_task(scene, fighter, stance.handling)
    elif stance.magic_task:
        if continue_magic_task(scene, fighter, stance.magic_task, slot):
            return True
    elif fighter.wounds.dazed:
        scene.record(ActionLost(fighter, "stunned"))
    elif not (stance.treatment or stance.resting):
        fleeing = fighter.effects and has_flag(fighter, effect_kinds.FLEEING)
        if fleeing:
            scene.record(ActionLost(fighter, "fleeing"))
        elif turns.can_act(scene, fighter):
            return True
    if slot.rank[0] == rounds.SURPRISE:
        scene.set_slots(other for other in scene.current_fight.slots if other != slot)
        rounds.after_surprise(scene)
    return False


def passed(scene: GameScene, fighter: ParaSpaceCharacter, slot: Slot) -> None:
    """On a passed turn, end a sprint or complete a casting that needed only this Action."""
    task = fighter.stance.magic_task
    if fighter.stance.sprinting:
        scene.put(with_stance(fighter, sprinting=False))
    elif task and task.actions == 1 and slot.begun and not awaits_defender(scene, task):
        complete_magic_task(scene, fighter, task, slot)
    rounds.after_surprise(scene)


def end_round(scene: GameScene) -> None:
    for who in scene.current_fight.combatants:
        fighter = scene[who]
        if fighter.stance.onsets and (fighter.stance.still or not turns.can_act(scene, fighter)):
            doses.count_down(scene, fighter, doses.PASTE_ACTIONS)
        if scene[who].wounds.bleeding:
            bleed(scene, scene[who])
    for who in scene.current_fight.combatants:
        fighter = scene[who]
        if fighter.wounds.damage and (fighter.effects or fighter.training.abilities):
            regenerate_round(scene, fighter)
        if task := scene[who].stance.treatment:
            continue_first_aid(scene, scene[who], task)
        age_wounds(scene, scene[who], ROUND_SECONDS)
        if fighter.breath:
            go_without_air(scene, fighter)
        timers.run_down(scene, fighter, ROUND_SECONDS)


def finish_tasks(scene: GameScene, fighter: ParaSpaceCharacter, leaving: Collection[int]) -> None:
    stance, going = fighter.stance, fighter.id in leaving
    if stance.treatment and (going or stance.treatment.patient in leaving):
        continue_first_aid(scene, fighter, replace(stance.treatment, rounds=1))
    if task := stance.magic_task:
        staying = tuple(who for who in task.targets if who not in leaving)
        # Finishing a howl would use it up, to call spirits to a fight that they are leaving.
        if going and task.kind != "feat" and not awaits_defender(scene, task):
            complete_magic_task(scene, scene[fighter.id], task, None)
        elif going or (task.targets and not staying):
            scene.put(with_stance(scene[fighter.id], magic_task=None))
            scene.note(fighter, "{} breaks off {}, at no cost.", fighter, task.name)
        elif staying != task.targets:
            scene.put(with_stance(scene[fighter.id], magic_task=replace(task, targets=staying)))
    if going and fighter.owner and stance.resting and scene[fighter.id].wounds.bleeding:
        bleed_until_stopped(scene, scene[fighter.id], DAY)
        report_condition(scene, fighter)


def leave_fight(scene: GameScene, fighter: ParaSpaceCharacter) -> None:
    if task := fighter.stance.handling:
        continue_gear_task(scene, fighter, replace(task, actions=1))
    if fighter.stance.onsets:
        doses.count_down(scene, scene[fighter.id], doses.PASTE_ACTIONS)
    fighter = scene[fighter.id]
    fallen, fighter = fighter.stance.grounded, replace(fighter, stance=Stance())
    for row in map(scene.book.weapon, fallen):
        if row and not belongings.in_the_way(
            fighter, row, grip := belongings.grip_for(fighter, row, "")
        ):
            fighter = belongings.hold(fighter, row, grip)
    scene.put(fighter)
    announce_lasting(scene, fighter)


def turn_note(scene: GameScene, fighter: ParaSpaceCharacter) -> Arg:
    if task := fighter.stance.magic_task:
        return secret_if(fighter.npc, magic_task_note(scene, fighter, task))
    stats, parts = stats_of(scene.book, fighter), []
    for weapon in stats.held:
        rounds_left = belongings.rounds_in(fighter, fighter.belongings.load_key(weapon.off_hand))
        loaded = f" {rounds_left}/{weapon.gun.cap}" if weapon.gun and weapon.gun.ammo else ""
        parts += [] if weapon.shield else [weapon.spoken + loaded]
    defences, off_hand = defences_left(scene, fighter)
    parts.append(plural(defences, "defence") + (f", {off_hand} off hand" if off_hand else ""))
    if not fighter.npc and any(not medic.hidden for medic in medics_of(scene, fighter)):
        parts.append("moving away ends the first aid")
    return secret_if(fighter.npc, joined(parts))
