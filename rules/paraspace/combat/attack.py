"""/attack: readying the weapon and spending what the strike takes (ParaSpace, pp. 55-59)."""

from dataclasses import replace as changed
from fractions import Fraction
from typing import NamedTuple

from rules.core.combat.fight import Slot
from rules.core.map import distances
from rules.core.map.measures import Gap
from rules.core.requests import Attack
from rules.core.text.names import listed
from rules.core.text.render import plural, secret_if
from rules.errors import OutOfAmmunition, Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.catalogue.rows.gear import BODY_COMBAT, MissileWeapon, Weapon
from rules.paraspace.character.model import ParaSpaceCharacter, with_stance
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.character.weapon_stats import Strike, WeaponStats
from rules.paraspace.combat.action_count import take_action
from rules.paraspace.combat.attack_modifiers import (
    DOUBLE,
    MELEE,
    POINT_BLANK,
    Situation,
    read_situation,
)
from rules.paraspace.combat.defence import defences_left, zone_of
from rules.paraspace.combat.range import (
    CM,
    RUNNING,
    range_band,
    read_range,
    standard_move,
    with_map_modifiers,
)
from rules.paraspace.combat.strike import resolve_strike
from rules.paraspace.combat.weapons import (
    BOTH,
    BURST,
    BURST_BONUS,
    OFF_HAND,
    ONE_HANDED,
    PEBBLE,
    SINGLE,
    SPRAY,
    THROWN,
    TWO_HANDED,
    Mode,
    mode_of,
    modes_for,
    volleys,
    weapon_in_mode,
)
from rules.paraspace.gear import belongings
from rules.paraspace.health.brackets import Bracket
from rules.paraspace.health.damage import collapses
from rules.paraspace.health.wounds import is_helpless, require_alive
from rules.paraspace.powers import doses, ongoing

_GRIPS = {TWO_HANDED: belongings.TWO_HANDS, ONE_HANDED: belongings.ONE_HAND}
# What the off hand's strike must know of the Action, if its defender has to be asked first.
_MOVED, _PASS = "moved", "pass"


class _Action(NamedTuple):
    """What the strikes of one Action share. It has one move, however many strikes it has."""

    character: ParaSpaceCharacter
    situation: Situation
    slot: Slot | None
    gap: Gap | None
    moved: bool


def attack(scene: GameScene, request: Attack) -> None:
    mode, situation = mode_of(scene, request), read_situation(scene.book, request.modifier)
    if scene.progress.done:
        _go_on(scene, request, situation)
        return
    if not 0 < len(request.targets) <= 1 + (mode.name == BOTH):
        raise Refusal("Name one target to attack.")
    if request.who in request.targets:
        raise Refusal(f"{scene[request.who].name} cannot attack themselves.")
    targets = [scene[who] for who in request.targets]
    for target in targets:
        require_alive(scene, target)
    if "weapon size" in situation.rows and not scene[request.who].creature:
        raise Refusal("Small and large weapons are for NPC templates. Others have their own DMG.")
    if collapses(scene, scene[request.who]):
        return
    character, slot = take_action(scene, scene[request.who])
    weapon = _ready_weapon(scene, character, request.weapon, mode)
    start = distances.square_of(scene, character)
    if request.move_to:
        distances.move_first(scene, request, standard_move(scene, character))
    gap = distances.declare(scene, character.id, request.targets, request.range)
    moved = distances.square_of(scene, character) != start
    action = _Action(character, situation, slot, gap, moved)
    if mode.name != BOTH:
        hits = _strike_at(scene, targets[0], weapon, mode, action)
        if character.belongings.coating:
            doses.coated_hit(scene, character, targets[0], weapon.name, hits)
        return
    second = _spend_off_hand_action(scene, scene[character.id], weapon, slot)
    _strike_with_one_hand(scene, request, targets[0], weapon, action, off_hand=False)
    scene.finish_part()
    moved = distances.square_of(scene, character) != start
    scene.progress.figure(_MOVED, int(moved))
    if (number := zone_of(scene, character, slot).pass_number) is not None:
        scene.progress.figure(_PASS, number)
    _strike_with_one_hand(
        scene, request, targets[-1], second, action._replace(moved=moved), off_hand=True
    )


def _go_on(scene: GameScene, request: Attack, situation: Situation) -> None:
    """Make the off hand's strike, whose defender was asked after the first had been made."""
    character, target = scene[request.who], scene[request.targets[-1]]
    require_alive(scene, target)
    if (second := stats_of(scene.book, character).off_hand_weapon) is None:
        raise Refusal(f"{character.name} has no off hand to attack with.")
    figures = scene.progress.given
    slot = Slot(character.id, (figures[_PASS],)) if _PASS in figures else None
    gap = distances.declare(scene, character.id, (target.id,), request.range)
    action = _Action(character, situation, slot, gap, bool(figures[_MOVED]))
    _strike_with_one_hand(scene, request, target, second, action, off_hand=True)


def _strike_with_one_hand(
    scene: GameScene,
    request: Attack,
    target: ParaSpaceCharacter,
    weapon: WeaponStats,
    action: _Action,
    *,
    off_hand: bool,
) -> None:
    character = action.character
    if bracket_of(scene.book, scene[target.id]) is Bracket.Dead:
        return
    if not (request.range and distances.square_of(scene, character)):
        known = distances.between(scene, character.id, target.id)
        action = action._replace(gap=known or (action.gap if request.range else None))
    prefix = "off-hand " * (off_hand and not weapon.other_end)
    hits = _strike_at(scene, target, weapon, Mode(), action, prefix)
    doses.coated_hit(scene, character, target, weapon.name, hits)


def _strike_at(
    scene: GameScene,
    target: ParaSpaceCharacter,
    weapon: WeaponStats,
    mode: Mode,
    action: _Action,
    prefix: str = "",
) -> list[int]:
    character, situation, slot, gap, moved = action
    if not in_melee(weapon, mode) and distances.square_of(scene, character):
        situation = with_map_modifiers(scene, character, target, gap, situation)
        if moved:
            situation = situation.with_row(scene.book.attack_modifiers.find(RUNNING))
    strike = _prepare(scene, character, target, weapon, mode, gap, moved=moved)
    if prefix:
        strike = changed(strike, name=prefix + strike.name)
    return resolve_strike(scene, character, target, strike, situation, slot)


def _ready_weapon(
    scene: GameScene, character: ParaSpaceCharacter, typed: str, mode: Mode
) -> WeaponStats:
    """Draw the weapon or change grip if need be, both of which are part of the attack."""
    book = scene.book
    chosen = weapon_in_mode(scene, character, typed, mode)
    if isinstance(chosen, WeaponStats) and mode.name not in _GRIPS:
        return chosen
    row = chosen.row if isinstance(chosen, WeaponStats) else chosen
    if row is None or row is BODY_COMBAT:
        raise Refusal(f"{chosen.name} has no grip to change. Leave out the mode.")
    grip = grip_in_mode(character, row, mode)
    if scene.fighting(character) and belongings.in_the_way(character, row, grip):
        other_hand = grip == belongings.MAIN_HAND and not (
            character.belongings.off or character.belongings.both
        )
        raise Refusal(
            f"{character.name} has no {'main hand' if other_hand else 'hand'} free for that. Use "
            f"{'mode:off hand, ' * other_hand}/gear equip to change weapons, "
            "or /gear drop to let one fall."
        )
    character, off_hand = belongings.hold(character, row, grip), grip == belongings.OFF_HAND
    if not isinstance(chosen, WeaponStats):
        if not scene.fighting(character):
            key = character.belongings.load_key(off_hand)
            character = belongings.top_up(book, character, row, key)
        scene.note(character, "{} draws {}.", character, row.spoken)
    scene.put(character)
    return next(weapon for weapon in stats_of(book, character).held if weapon.off_hand == off_hand)


def grip_in_mode(character: ParaSpaceCharacter, row: Weapon, mode: Mode) -> str:
    how = belongings.OFF_HAND if mode.name == OFF_HAND else _GRIPS.get(mode.name, "")
    return belongings.grip_for(character, row, how)


def _spend_off_hand_action(
    scene: GameScene, character: ParaSpaceCharacter, first: WeaponStats, slot: Slot | None
) -> WeaponStats:
    stats = stats_of(scene.book, character)
    if not (stats.off_hand_actions and stats.off_hand_weapon) or first.off_hand:
        raise Refusal(
            "A second attack takes an Off Hand Action, which needs the Shield skill or Off Hand "
            "Proficiency for what the off hand holds.",
            "Name the main hand's weapon, if any.",
        )
    if slot:
        if not defences_left(scene, character)[1]:
            raise Refusal(f"{character.name} has no Off Hand Action left this Round.")
        scene.put(with_stance(character, off_hand_attacks=character.stance.off_hand_attacks + 1))
    return stats.off_hand_weapon


def in_melee(weapon: WeaponStats, mode: Mode) -> bool:
    shot = (weapon.gun or weapon.shoots) and mode.name != MELEE
    return not (shot or mode.name in (SINGLE, BURST, SPRAY, THROWN))


def _reach(weapon: WeaponStats) -> Fraction:
    return (weapon.melee.distance or 0) * CM.metres


def can_reach(
    scene: GameScene, character: ParaSpaceCharacter, weapon: WeaponStats, mode: Mode, gap: Gap
) -> bool:
    """Whether the attack needs no Action spent on getting closer."""
    if not in_melee(weapon, mode):
        limit = weapon.ranged.distance if weapon.ranged else None
        in_range = limit is None or gap.beside or (gap.metres or 0) <= 2 * limit * CM.metres
        return in_range and not gap.blocked
    if not gap.blocked and _remote_dodge_modifier(scene, character, weapon, gap.text) is not None:
        return True
    return distances.within(scene, gap, _reach(weapon), standard_move(scene, character))


def _prepare(
    scene: GameScene,
    character: ParaSpaceCharacter,
    target: ParaSpaceCharacter,
    weapon: WeaponStats,
    mode: Mode,
    gap: Gap | None,
    *,
    moved: bool,
) -> Strike:
    """Spend the ammunition, aim or focus, and return the strike to be rolled."""
    character = scene[character.id]
    stance, skills = character.stance, stats_of(scene.book, character).skills
    mode = Mode(SINGLE) if weapon.shoots and not mode.name else mode
    gunfire = mode.name in (SINGLE, BURST, SPRAY)
    distance = gap.text if gap else ""
    if in_melee(weapon, mode):
        remote = (
            _remote_dodge_modifier(scene, character, weapon, distance)
            if character.effects and not (gap and (gap.beside or gap.blocked))
            else None
        )
        if gap and remote is None:
            step = distances.NO_MOVE if moved else standard_move(scene, character)
            distances.close_to_strike(scene, character, target, gap, _reach(weapon), step)
            character = scene[character.id]
        bonus = weapon.melee.bonus.plus(skills.get("Focused Attack", 0) * stance.focused, "focus")
        if stance.focused or stance.aim:
            scene.put(with_stance(character, focused=False, aim=0))
        if character.effects and remote is None:
            ongoing.end_flagged(scene, character, effect_kinds.UNTIL_MOVED)
        return Strike(weapon.spoken, bonus, weapon.melee.blow, armed=weapon.armed, remote=remote)
    can_fire = weapon.gun or (weapon.can_shoot and mode == Mode(SINGLE))
    cannot = not can_fire if gunfire else mode.name == THROWN and not weapon.can_throw
    if weapon.ranged is None or cannot:
        usable = listed(modes_for(scene.book, character, weapon))
        raise Refusal(f"{weapon.name} cannot be used that way. Choose {usable}.")
    missile = (weapon.spoken or "weapon") if weapon.armed else PEBBLE
    strike = Strike(
        weapon.spoken if weapon.gun or gunfire else f"thrown {missile}",
        weapon.ranged.bonus,
        weapon.ranged.blow,
        missile=True,
        band=band_of(scene, target, weapon.ranged.distance, gap),
        aim=aim_at(scene, character, target, weapon),
    )
    if stance.aim or stance.focused:
        scene.put(character := with_stance(character, aim=0, focused=False))
    if weapon.gun:
        return _fire(scene, character, weapon, weapon.gun, mode, strike)
    if weapon.row and weapon.armed:
        let_go = belongings.let_fall if scene.fighting(character) else belongings.release
        scene.put(let_go(character, off_hand=weapon.off_hand))
    return strike


def aim_at(
    scene: GameScene, shooter: ParaSpaceCharacter, target: ParaSpaceCharacter, weapon: WeaponStats
) -> int:
    """What their aiming adds to a shot at this target."""
    stance = shooter.stance
    if not stance.aim or stance.aimed_at not in (0, target.id) or weapon.off_hand:
        return 0
    return stance.aim + stats_of(scene.book, shooter).skills.get("Marksman", 0)


def band_of(
    scene: GameScene, target: ParaSpaceCharacter, reach: int | None, gap: Gap | None
) -> str:
    """Next to someone on a map is in melee with them, or point-blank if they are helpless."""
    if gap and gap.beside:
        return POINT_BLANK if is_helpless(scene, target) else MELEE
    if gap and gap.pair and reach is not None and (gap.metres or 0) > 2 * reach * CM.metres:
        raise distances.OutOfReach(
            f"{target.name} is {gap.text} away, which is beyond double range.",
            target.id,
            distances.how_to_close(scene, target, gap.text, ", or change weapon."),
        )
    return range_band(gap.text if gap else "", reach)


def _remote_dodge_modifier(
    scene: GameScene, character: ParaSpaceCharacter, weapon: WeaponStats, typed: str
) -> int | None:
    """The modifier to dodge a blow that magic carries to a distance, or None if it does not."""
    modifiers = stats_of(scene.book, character).modifiers
    reach = modifiers.on(effect_kinds.REACH)
    if reach <= 0 or not weapon.armed or weapon.gun:
        return None
    declared = read_range(typed) if typed else reach
    if declared in (MELEE, POINT_BLANK, DOUBLE):
        return None
    within = isinstance(declared, str) or declared <= reach
    return modifiers.on(effect_kinds.DODGES_AT_REACH) if within else None


def _fire(
    scene: GameScene,
    character: ParaSpaceCharacter,
    weapon: WeaponStats,
    gun: MissileWeapon,
    mode: Mode,
    strike: Strike,
) -> Strike:
    recoils, bonus = volleys(gun, mode)
    if gun.ammo:
        key, shots = character.belongings.load_key(weapon.off_hand), sum(map(len, recoils))
        if gun.cap == 1 and not scene.fighting(character):
            # Between fights nobody counts the Actions that nocking an arrow takes.
            character = belongings.top_up(scene.book, character, gun, key)
        loaded = belongings.rounds_in(character, key)
        if loaded < shots:
            holds = f"holds only {plural(loaded, 'round')}" if loaded else "is not loaded"
            kinds = (scene.book.ammunition[kind].name for kind in gun.ammo)
            advice = "Use /gear reload"
            if not any(map(character.belongings.items.get, kinds)):
                advice = f"{character.name} has nothing to load it with, so use another weapon"
                advice += " or mode" * bool(loaded)
            raise OutOfAmmunition(f"{gun.name} {holds}. {advice}.", character.id, gun.name)
        scene.put(belongings.fire(character, key, shots))
        left = f"Loaded: {loaded - shots} of {gun.cap}"
        strike = changed(strike, footnote=secret_if(character.npc, left))
    label = BURST if bonus == BURST_BONUS else SPRAY
    return changed(strike, bonus=strike.bonus.plus(bonus, label), volleys=recoils)
