"""What a character on orders does with an Action in order to make their attack."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.map import distances
from rules.core.map.measures import Gap
from rules.core.orders.orders import runnable
from rules.core.requests import Act, Attack, Cast, Gear, Move, Next, Step
from rules.errors import OutOfAmmunition, Refusal
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.catalogue.rows.gear import MeleeWeapon, MissileWeapon, Weapon
from rules.paraspace.character.model import ParaSpaceCharacter
from rules.paraspace.character.stats import stats_of
from rules.paraspace.character.weapon_stats import WeaponStats
from rules.paraspace.combat.attack import band_of, can_reach, grip_in_mode
from rules.paraspace.combat.attack_modifiers import DOUBLE, FULL, HALF, MELEE
from rules.paraspace.combat.defence import defences_left
from rules.paraspace.combat.range import standard_move
from rules.paraspace.combat.too_hard import could_hit, hopeless_band
from rules.paraspace.combat.weapons import (
    BOTH,
    BURST,
    OFF_HAND,
    ONE_HANDED,
    SINGLE,
    SPRAY,
    THROWN,
    TWO_HANDED,
    Mode,
    chosen_weapon,
    mode_of,
    modes_for,
    read_mode,
    volleys,
    weapon_in_mode,
)
from rules.paraspace.gear import belongings
from rules.paraspace.powers import ongoing
from rules.paraspace.powers.cast import awaits_defender


def _avoid_feared_target(
    scene: GameScene, character: ParaSpaceCharacter, attack: Attack
) -> Attack | None:
    """The attack, turned on another foe if a smite made them fear its target; None if no foe."""
    if not any(ongoing.fears(character, scene[who]) for who in attack.targets):
        return attack
    if (given := runnable(scene, character.id)) and given.only:
        # The attack's own refusal then pauses the orders.
        return attack
    foes = (foe for foe in scene.foes(character) if character.npc or not foe.hidden)
    others = (
        foe for foe in foes if turns.can_act(scene, foe) and not ongoing.fears(character, foe)
    )
    return next((replace(attack, targets=(foe.id,), range="") for foe in others), None)


def tactic(scene: GameScene, attack: Attack, slot: Slot) -> Step:
    """The next step of an ordered attack: slow down, draw, reload, close in, or strike."""
    step = _get_ready(scene, _with_hands_left(scene, attack))
    if not isinstance(step, Attack):
        return step
    gap, weapon = distances.gap_for(scene, step), _weapon_of(scene, step)
    reaches = partial(can_reach, scene, scene[step.who], weapon, mode_of(scene, step))
    if gap and not reaches(gap):
        closer = distances.approach(step, gap, reaches)
        if not closer.to_see or scene[step.who].npc:
            return closer
        # Stepping aside or back for a line of sight is wasted on a shot that could not hit.
        return _move_for_shot(scene, step, weapon, gap) or replace(closer, to_see=False)
    # Orders are tried on the fighter themselves while they have no foe.
    if step.who in step.targets or not (band := hopeless_band(scene, step, weapon, gap)):
        return step
    can_better = gap and gap.metres and (gap.cover or band in (FULL, DOUBLE))
    if gap and can_better and could_hit(scene, step, weapon, HALF):
        return _move_for_shot(scene, step, weapon, gap) or distances.approach(step, gap, reaches)
    if not (attack.weapon or attack.mode):
        instead, shooter = tactic(scene, last_resort(scene, attack), slot), scene[step.who]
        if isinstance(instead, Gear) and not shooter.stance.handling:
            scene.note(
                shooter, "{} has no shot that could hit {}.", shooter, scene[step.targets[0]]
            )
        return instead
    raise Refusal(
        f"No roll could hit {scene[step.targets[0]].name} with {weapon.name}. Aim first, or "
        "change weapon or target."
    )


def _move_for_shot(scene: GameScene, attack: Attack, weapon: WeaponStats, gap: Gap) -> Move | None:
    """If range is all that is wrong, they stop short of a whole move only for half range."""
    shooter, target, mode = scene[attack.who], scene[attack.targets[0]], mode_of(scene, attack)
    limit = weapon.ranged.distance if weapon.ranged else None

    def suits(seen: Gap) -> bool:
        return (
            can_reach(scene, shooter, weapon, mode, seen)
            and (gap.blocked or gap.cover or band_of(scene, target, limit, seen) == HALF)
            and not hopeless_band(scene, attack, weapon, seen)
        )

    return distances.move_for_shot(scene, gap, standard_move(scene, shooter), suits)


def finishing_step(scene: GameScene, fighter: ParaSpaceCharacter) -> Step | None:
    """A pass completes a casting's last Action, unless its target must be asked for a defence."""
    task = fighter.stance.magic_task
    if not task or task.actions > 1:
        return None
    if awaits_defender(scene, task):
        return Cast(who=fighter.id, power=task.name)
    return Next(who=fighter.id)


def _with_hands_left(scene: GameScene, attack: Attack) -> Attack:
    """Once this Round's Off Hand Actions are spent, the main hand goes on alone."""
    if not attack.mode or read_mode(attack.mode).name != BOTH:
        return attack
    character = scene[attack.who]
    if stats_of(scene.book, character).off_hand_actions and not defences_left(scene, character)[1]:
        return replace(attack, mode="", targets=attack.targets[:1])
    return attack


def _weapon_of(scene: GameScene, attack: Attack) -> WeaponStats:
    character = scene[attack.who]
    chosen = weapon_in_mode(scene, character, attack.weapon, mode_of(scene, attack))
    if isinstance(chosen, WeaponStats):
        return chosen
    return stats_of(scene.book, character).wielder.weapon(chosen)


def require_means(scene: GameScene, attack: Attack) -> None:
    character, mode, weapon = scene[attack.who], mode_of(scene, attack), _weapon_of(scene, attack)
    if mode.name in (TWO_HANDED, ONE_HANDED):
        fits = bool(weapon.row and weapon.armed and grip_in_mode(character, weapon.row, mode))
    elif weapon.gun and mode.name in (SINGLE, BURST, SPRAY):
        fits = bool(volleys(weapon.gun, mode))
    elif mode.name == SINGLE:
        fits = weapon.can_shoot and mode.shots is None
    else:
        fits = mode.name in ("", OFF_HAND, *modes_for(scene.book, character, weapon))
    if not fits:
        raise Refusal(f"{weapon.name} cannot be used that way.")


def _get_ready(scene: GameScene, attack: Attack) -> Step:
    character, book = scene[attack.who], scene.book
    if character.stance.sprinting:
        return _slow_down(scene, attack)
    if task := character.stance.magic_task:
        return Cast(who=character.id, power=task.name)
    if character.effects:
        if (bold := _avoid_feared_target(scene, character, attack)) is None:
            return Next(who=character.id, why="they dare not attack any foe")
        attack = bold
    if character.creature:
        return _still_shooting(scene, attack)
    mode = mode_of(scene, attack)
    chosen = weapon_in_mode(scene, character, attack.weapon, mode)
    emptied = character.stance.grounded and not character.belongings.main
    if emptied and not attack.weapon and mode.name == THROWN:
        # Another of what they have just thrown, and not whatever else they carry.
        attack = replace(attack, weapon=character.stance.grounded[-1])
        chosen = chosen_weapon(scene, character, attack.weapon)
    off_hand = mode.name == OFF_HAND
    if not (attack.weapon or off_hand or (isinstance(chosen, WeaponStats) and chosen.armed)):
        # A gun or a bow cannot be thrown.
        kind = MeleeWeapon if mode.name == THROWN else None
        chosen = _spare_weapon(scene, character, kind) or chosen
    if not isinstance(chosen, WeaponStats):
        return _draw(character, attack, chosen, mode)
    if mode.name == BOTH:
        chosen = _unloaded_off_hand(scene, character) or chosen
    gun, key = chosen.gun, character.belongings.load_key(chosen.off_hand)
    if gun is None or _is_loaded(character, gun, key, mode):
        return attack
    try:
        belongings.loadable(book, character, gun, key)
    except Refusal:
        if step := _with_other_gun(scene, attack, chosen):
            return step
        spare = _spare_weapon(scene, character, MeleeWeapon)
        other = f"/gear equip item:{spare.name}, or " if spare else ""
        raise OutOfAmmunition(
            f"Out of ammunition: {character.name} has too little for the {gun.name}. "
            f"Choose {other}/attack with another weapon or mode.",
            character.id,
            gun.name,
        ) from None
    return Gear(who=character.id, verb="reload", item=gun.name)


def _draw(character: ParaSpaceCharacter, attack: Attack, row: Weapon, mode: Mode) -> Step:
    """An attack draws its weapon for free, unless a hand must be emptied or a gun loaded first."""
    if row.name in character.stance.grounded and belongings.spare(character, row.name) < 1:
        return Act(who=character.id, name="Pick up", detail=row.name)
    grip = grip_in_mode(character, row, mode)
    if not belongings.in_the_way(character, row, grip):
        armed = belongings.hold(character, row, grip)
        key = armed.belongings.load_key(grip == belongings.OFF_HAND)
        if not isinstance(row, MissileWeapon) or _is_loaded(armed, row, key, mode):
            # The mode may have been typed as part of the weapon's name.
            return replace(attack, weapon=row.name, mode=attack.mode or mode.name)
    return Gear(who=character.id, verb="equip", item=row.name, how=grip)


def _is_loaded(character: ParaSpaceCharacter, gun: MissileWeapon, key: str, mode: Mode) -> bool:
    """Whether it holds all the rounds that an attack in this mode needs, which may be none."""
    if not gun.ammo or mode.name in (MELEE, THROWN):
        return True
    return belongings.rounds_in(character, key) >= sum(map(len, volleys(gun, mode)[0]))


def _slow_down(scene: GameScene, attack: Attack) -> Step:
    """Coming out of a sprint is a Standard move, which goes towards a target out of reach."""
    gap, weapon = distances.gap_for(scene, attack), _weapon_of(scene, attack)
    reaches = partial(can_reach, scene, scene[attack.who], weapon, mode_of(scene, attack))
    if gap and not reaches(gap):
        return distances.approach(attack, gap, reaches)
    return Act(who=attack.who, name="Move")


def _unloaded_off_hand(scene: GameScene, character: ParaSpaceCharacter) -> WeaponStats | None:
    off = stats_of(scene.book, character).off_hand_weapon
    if not (off and off.gun and off.gun.ammo):
        return None
    return None if belongings.rounds_in(character, character.belongings.load_key(True)) else off


def _with_other_gun(scene: GameScene, attack: Attack, spent: WeaponStats) -> Step | None:
    """An attack that names no weapon goes on with a gun in the other hand, while that can fire."""
    if attack.weapon or attack.mode:
        return None
    for other in stats_of(scene.book, scene[attack.who]).held:
        if other.gun and other.off_hand != spent.off_hand:
            mode = OFF_HAND if other.off_hand else ""
            with suppress(OutOfAmmunition):
                return _get_ready(scene, replace(attack, weapon=other.name, mode=mode))
    return None


def _still_shooting(scene: GameScene, attack: Attack) -> Attack:
    """An NPC's Weapon may be a bow or a gun, and is taken for one if they last shot with it."""
    last = scene.combatant(scene[attack.who]).last_attack
    if attack.weapon or attack.mode or not last or read_mode(last.mode).name != SINGLE:
        return attack
    weapon = chosen_weapon(scene, scene[attack.who], "")
    shoots = isinstance(weapon, WeaponStats) and weapon.can_shoot
    return replace(attack, mode=last.mode) if shoots else attack


def last_resort(scene: GameScene, attack: Attack) -> Attack:
    """With nothing left to shoot, fight hand to hand."""
    spare = _spare_weapon(scene, scene[attack.who], MeleeWeapon)
    return replace(attack, weapon=spare.name if spare else "", mode="" if spare else MELEE)


def is_armed(scene: GameScene, character: ParaSpaceCharacter) -> bool:
    """An NPC from a template always has its template's attacks."""
    return bool(character.creature or _spare_weapon(scene, character))


def _spare_weapon(
    scene: GameScene, character: ParaSpaceCharacter, kind: type[Weapon] | None = None
) -> Weapon | None:
    """The carried weapon that they know best."""
    rows = filter(None, map(scene.book.weapon, character.belongings.items))
    usable = [row for row in rows if isinstance(row, kind or MeleeWeapon | MissileWeapon)]
    return max(usable, key=lambda row: character.training.skills.get(row.skill, -1), default=None)
