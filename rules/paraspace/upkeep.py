"""What goes on by itself in a fight, and how orders press an attack."""

from collections.abc import Collection

from msgspec.structs import replace

from rules.core.character.effects import DAY, has_flag
from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.map import distances
from rules.core.requests import Act, Attack, Cast, Gear, Next, Step
from rules.core.text.render import Arg, joined, plural, secret_if
from rules.errors import Refusal
from rules.paraspace import gear, healing, health, kinds, kit, medicine, rounds
from rules.paraspace.arms import Arm
from rules.paraspace.attacks import OFF_HAND, THROWN, can_reach, chosen_weapon, read_mode, volleys
from rules.paraspace.book import Table
from rules.paraspace.character import ROUND_SECONDS, Person, Stance, with_stance
from rules.paraspace.defences import pools
from rules.paraspace.figures import figures
from rules.paraspace.gear_rows import MeleeWeapon, MissileWeapon, Weapon
from rules.paraspace.magic import doses, passage, states, workings
from rules.paraspace.situation import MELEE


def start_turn(scene: Table, fighter: Person, slot: Slot) -> bool:
    if fighter.stance.onsets:
        doses.count_down(scene, fighter)
        fighter = scene[fighter.id]
    stance = fighter.stance
    if stance.stunned:
        scene.put(with_stance(fighter, stunned=False))
        scene.note(fighter, "{} is stunned, and loses an Action.", fighter)
    elif stance.handling:
        gear.carry_on(scene, fighter, stance.handling)
    elif stance.working:
        if workings.carry_on(scene, fighter, stance.working, slot):
            return True
    elif not (stance.treatment or stance.resting or fighter.wounds.dazed):
        fleeing = fighter.effects and has_flag(fighter, kinds.FLEEING)
        if not fleeing and turns.can_act(scene, fighter):
            return True
    if slot.rank[0] == rounds.SURPRISE:
        scene.set_slots(other for other in scene.current_fight.slots if other != slot)
        rounds.after_surprise(scene)
    return False


def passed(scene: Table, fighter: Person, slot: Slot) -> None:
    """Passing the last Action of a casting completes it."""
    task = fighter.stance.working
    if fighter.stance.sprinting:
        scene.put(with_stance(fighter, sprinting=False))
    elif task and task.actions == 1 and slot.begun and not workings.awaits_defender(scene, task):
        workings.complete(scene, fighter, task, slot)
    rounds.after_surprise(scene)


def end_round(scene: Table) -> None:
    for who in scene.current_fight.combatants:
        fighter = scene[who]
        if fighter.stance.onsets and (fighter.stance.still or not turns.can_act(scene, fighter)):
            doses.count_down(scene, fighter, doses.PASTE_ACTIONS)
        if scene[who].wounds.bleeding:
            healing.bleed(scene, scene[who])
    for who in scene.current_fight.combatants:
        fighter = scene[who]
        if fighter.wounds.damage and (fighter.effects or fighter.training.abilities):
            healing.regenerate_round(scene, fighter)
        if task := scene[who].stance.treatment:
            medicine.go_on_treating(scene, scene[who], task)
        healing.tick(scene, scene[who], ROUND_SECONDS)
        passage.pass_time(scene, fighter, ROUND_SECONDS)


def finish_tasks(scene: Table, fighter: Person, leaving: Collection[int]) -> None:
    stance, going = fighter.stance, fighter.id in leaving
    if stance.treatment and (going or stance.treatment.patient in leaving):
        medicine.go_on_treating(scene, fighter, replace(stance.treatment, rounds=1))
    if task := stance.working:
        if going and not workings.awaits_defender(scene, task):
            workings.complete(scene, scene[fighter.id], task, None)
        elif going or (task.targets and all(who in leaving for who in task.targets)):
            scene.put(with_stance(scene[fighter.id], working=None))
            scene.note(fighter, "{} breaks off {}, at no cost.", fighter, task.name)
    if going and fighter.owner and stance.resting and scene[fighter.id].wounds.bleeding:
        healing.settle_bleeding(scene, scene[fighter.id], DAY)
        health.report(scene, fighter)


def leave_fight(scene: Table, fighter: Person) -> None:
    if task := fighter.stance.handling:
        gear.carry_on(scene, fighter, replace(task, actions=1))
    if fighter.stance.onsets:
        doses.count_down(scene, scene[fighter.id], doses.PASTE_ACTIONS)
    fighter = scene[fighter.id]
    fallen, fighter = fighter.stance.grounded, replace(fighter, stance=Stance())
    for row in map(scene.book.weapon, fallen):
        if row and not kit.in_the_way(fighter, row, grip := kit.grip_for(fighter, row, "")):
            fighter = kit.hold(fighter, row, grip)
    scene.put(fighter)


def _undaunted(scene: Table, person: Person, attack: Attack) -> Attack | None:
    """A creature that dare not attack its smiter turns on someone else."""
    if not any(states.fears(person, scene[who]) for who in attack.targets):
        return attack
    foes = (foe for foe in scene.foes(person) if person.npc or not foe.hidden)
    others = (foe for foe in foes if turns.can_act(scene, foe) and not states.fears(person, foe))
    return next((replace(attack, targets=(foe.id,), range="") for foe in others), None)


def tactic(scene: Table, attack: Attack) -> Step:
    """Slow down, draw, reload or close in if need be."""
    step = _get_ready(scene, attack)
    if not isinstance(step, Attack) or (gap := distances.gap_for(scene, step)) is None:
        return step
    person, mode = scene[step.who], read_mode(step.mode)
    stats = figures(scene.book, person)
    off_arm = stats.off_arm if mode.name == OFF_HAND else None
    chosen = off_arm or chosen_weapon(scene, person, step.weapon)
    arm = chosen if isinstance(chosen, Arm) else stats.wielder.arm(chosen)
    return step if can_reach(scene, person, arm, mode, gap) else distances.approach(step)


def _get_ready(scene: Table, attack: Attack) -> Step:
    person, book = scene[attack.who], scene.book
    if person.stance.sprinting:
        return Act(who=person.id, name="Move")
    if task := person.stance.working:
        return Cast(who=person.id, power=task.name)
    if person.effects:
        if (bold := _undaunted(scene, person, attack)) is None:
            return Next(who=person.id)
        attack = bold
    if person.creature:
        return attack
    chosen = chosen_weapon(scene, person, attack.weapon)
    if person.stance.grounded and not attack.weapon and read_mode(attack.mode).name == THROWN:
        # Another of what they have just thrown, and not whatever else they carry.
        attack = replace(attack, weapon=person.stance.grounded[-1])
        chosen = chosen_weapon(scene, person, attack.weapon)
    if not (attack.weapon or (isinstance(chosen, Arm) and chosen.armed)):
        chosen = _spare_weapon(scene, person) or chosen
    if not isinstance(chosen, Arm):
        if chosen.name in person.stance.grounded and kit.spare(person, chosen.name) < 1:
            return Act(who=person.id, name="Pick up", detail=chosen.name)
        slow = isinstance(chosen, MissileWeapon)
        if slow or kit.in_the_way(person, chosen, kit.grip_for(person, chosen, "")):
            return Gear(who=person.id, verb="equip", item=chosen.name)
        return replace(attack, weapon=chosen.name)
    gun, mode = chosen.gun, read_mode(attack.mode)
    if gun is None or not gun.ammo or mode.name in (MELEE, THROWN):
        return attack
    key = person.kit.load_key(chosen.off_hand)
    if kit.rounds_in(person, key) >= sum(map(len, volleys(gun, mode)[0])):
        return attack
    try:
        kit.loadable(book, person, gun, key)
    except Refusal:
        spare = _spare_weapon(scene, person, MeleeWeapon)
        other = f"/gear equip item:{spare.name}, or " if spare else ""
        raise Refusal(
            f"Out of ammunition: {person.name} has too little for the {gun.name}. "
            f"Choose {other}/attack with another weapon or mode."
        ) from None
    return Gear(who=person.id, verb="reload", item=gun.name)


def last_resort(scene: Table, attack: Attack) -> Attack:
    """With nothing left to shoot, fight hand to hand."""
    spare = _spare_weapon(scene, scene[attack.who], MeleeWeapon)
    return replace(attack, weapon=spare.name if spare else "", mode="" if spare else MELEE)


def _spare_weapon(scene: Table, person: Person, kind: type[Weapon] | None = None) -> Weapon | None:
    """The carried weapon that they know best."""
    rows = filter(None, map(scene.book.weapon, person.kit.items))
    usable = [row for row in rows if isinstance(row, kind or MeleeWeapon | MissileWeapon)]
    return max(usable, key=lambda row: person.training.skills.get(row.skill, -1), default=None)


def turn_note(scene: Table, fighter: Person) -> Arg:
    if task := fighter.stance.working:
        ways = "/cast it again" + " or Pass" * (not workings.awaits_defender(scene, task))
        return secret_if(fighter.npc, f"To finish {task.name}, {ways}")
    stats, parts = figures(scene.book, fighter), []
    for arm in stats.held:
        rounds_left = kit.rounds_in(fighter, fighter.kit.load_key(arm.off_hand))
        loaded = f" {rounds_left}/{arm.gun.cap}" if arm.gun and arm.gun.ammo else ""
        parts += [] if arm.shield else [arm.spoken + loaded]
    defences, off_hand = pools(scene, fighter)
    parts.append(plural(defences, "defence") + (f", {off_hand} off hand" if off_hand else ""))
    return secret_if(fighter.npc, joined(parts))
