"""/attack: picking the weapon and the way it is used (ParaSpace, pp. 55-59)."""

import re
from dataclasses import dataclass
from dataclasses import replace as changed
from fractions import Fraction

from rules.core.combat.fight import Slot
from rules.core.map import distances
from rules.core.map.measures import Gap
from rules.core.requests import Attack
from rules.core.text.names import Names, fold, listed
from rules.core.text.render import plural, secret_if
from rules.errors import Refusal
from rules.paraspace import kinds, kit, movement, wounds
from rules.paraspace.arms import Arm, Strike
from rules.paraspace.book import Book, Table
from rules.paraspace.character import Person, with_stance
from rules.paraspace.defences import pools
from rules.paraspace.exchange import require_alive, resolve
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.gear_rows import BODY_COMBAT, MissileWeapon, Weapon
from rules.paraspace.magic import doses, states
from rules.paraspace.rolls import Bracket
from rules.paraspace.rounds import take_action
from rules.paraspace.situation import (
    CM,
    DOUBLE,
    MELEE,
    POINT_BLANK,
    range_band,
    read_range,
    read_situation,
)

SINGLE, BURST, SPRAY, THROWN = "single", "burst", "spray", "thrown"
TWO_HANDED, ONE_HANDED, OFF_HAND, BOTH = "two-handed", "one-handed", "off hand", "both weapons"
BURST_BONUS, SPRAY_BONUS, VOLLEY = 2, 4, 5
_MODES: Names[str] = Names(
    "mode",
    [
        *((mode, mode) for mode in (MELEE, THROWN, SINGLE, BURST, SPRAY, TWO_HANDED, ONE_HANDED)),
        (OFF_HAND, OFF_HAND),
        (BOTH, BOTH),
        *((word, SINGLE) for word in ("individual", "shot", "shots", "shoot", "missile")),
        ("throw", THROWN),
        ("two hands", TWO_HANDED),
        ("one hand", ONE_HANDED),
        ("two weapons", BOTH),
    ],
)
_COUNT = re.compile(r"(?<![0-9])[x×]?([0-9]{1,4})(?![0-9])")
_GRIPS = {TWO_HANDED: kit.TWO_HANDS, ONE_HANDED: kit.ONE_HAND}


@dataclass(frozen=True, slots=True)
class Mode:
    name: str = ""
    shots: int | None = None


def read_mode(typed: str) -> Mode:
    """Such as `burst`, `2 shots` or `spray 10`."""
    if not typed:
        return Mode()
    count = _COUNT.search(typed)
    words = _COUNT.sub(" ", typed, count=1).strip()
    name = _MODES.find(words) if words else SINGLE
    if count and name not in (SINGLE, BURST, SPRAY):
        raise Refusal("Only gunfire takes a number, as in 2 shots or spray 10.")
    return Mode(name, int(count[1]) if count else None)


def modes_for(book: Book, person: Person, arm: Arm) -> list[str]:
    modes = [MELEE]
    if gun := arm.gun:
        modes[:0] = [
            *[SINGLE] * bool(gun.irof),
            *(f"{shots} shots" for shots in range(2, gun.irof + 1)),
            *[BURST] * bool(gun.brof),
            *(f"{SPRAY} {shots}" for shots in range(VOLLEY, gun.srof + 1, VOLLEY)),
        ]
    elif arm.ranged:
        modes += [THROWN] if arm.row else ["shot", THROWN]
    if arm.row and arm.armed and not (arm.gun or arm.shield or person.kit.off):
        modes.append(ONE_HANDED if person.kit.both else TWO_HANDED)
    stats = figures(book, person)
    modes += [OFF_HAND] * bool(person.kit.off and stats.off_arm)
    return modes + [BOTH] * bool(stats.off_hand_actions)


def weapon_names(book: Book, person: Person) -> Names[Arm | Weapon]:
    """What they can strike with now, then what they could draw."""
    ready = figures(book, person).attacks
    named: list[tuple[str, Arm | Weapon]] = []
    for arm in ready:
        if all(arm.name != name for name, _ in named):
            named += [(name, arm) for name in (arm.name, *(arm.row.aliases if arm.row else ()))]
    if not person.creature:
        bare = next(arm for arm in ready if not arm.armed)
        named = [(name, arm) for name, arm in named if name != BODY_COMBAT.name or arm is bare]
        named += [(word, bare) for word in (BODY_COMBAT.name, "Unarmed", "Fists")]
        named.append(("Other Body Combat", ready[-1]))
        for item in person.kit.items:
            if item not in (person.kit.main, person.kit.off) and (row := book.weapon(item)):
                named += [(name, row) for name in (row.name, *row.aliases)]
    return Names(f"weapon of {person.name}'s", named)


def chosen_weapon(scene: Table, person: Person, typed: str) -> Arm | Weapon:
    """With nothing typed: what they last used, if it is still to hand, or else what they hold."""
    ready = figures(scene.book, person).attacks
    if not typed and scene.fighting(person) and (last := scene.combatant(person).last_attack):
        found = weapon_names(scene.book, person).matches(last.weapon) if last.weapon else []
        arm = found[0][1] if len(found) == 1 else None
        if isinstance(arm, Arm) and (person.creature or arm.armed or not ready[0].armed):
            return arm
    if not typed:
        return ready[0]
    names = weapon_names(scene.book, person)
    if fold(typed) == "punch" and not (person.creature or names.get(typed)):
        raise Refusal(f"{person.name} has no hand free to punch. Try Kick, or stow something.")
    return names.find(typed)


def attack(scene: Table, request: Attack) -> None:
    mode, situation = read_mode(request.mode), read_situation(scene.book, request.modifier)
    if not 0 < len(request.targets) <= 1 + (mode.name == BOTH):
        raise Refusal("Name one target to attack.")
    if request.who in request.targets:
        raise Refusal("Choose someone else to attack.")
    targets = [scene[who] for who in request.targets]
    for target in targets:
        require_alive(scene, target)
    if "weapon size" in situation.rows and not scene[request.who].creature:
        raise Refusal("Small and large weapons are for NPC templates. Others have their own DMG.")
    if wounds.collapses(scene, scene[request.who]):
        return
    person, slot = take_action(scene, scene[request.who])
    arm = _take_up(scene, person, request.weapon, mode)
    gap = distances.declare(scene, person.id, request.targets, request.range)
    if mode.name != BOTH:
        strike = _prepare(scene, person, targets[0], arm, mode, gap)
        hits = resolve(scene, person, targets[0], strike, situation, slot)
        if person.kit.coating:
            doses.coated_hit(scene, person, targets[0], arm.name, hits)
        return
    second = _spend_off_hand_action(scene, scene[person.id], arm, slot)
    for hand, target in ((arm, targets[0]), (second, targets[-1])):
        if bracket_of(scene.book, scene[target.id]) is not Bracket.Dead:
            gap = distances.between(scene, person.id, target.id) or (gap if request.range else None)
            strike = _prepare(scene, person, target, hand, Mode(), gap)
            if hand is second:
                strike = changed(strike, name=f"off-hand {strike.name}")
            hits = resolve(scene, person, target, strike, situation, slot)
            doses.coated_hit(scene, person, target, hand.name, hits)


def _take_up(scene: Table, person: Person, typed: str, mode: Mode) -> Arm:
    """Draw it or change grip if need be, both of which are part of the attack."""
    book = scene.book
    if mode.name == OFF_HAND:
        if (off := figures(book, person).off_arm) is None:
            raise Refusal(f"{person.name} has no off hand to attack with.")
        return off
    chosen = chosen_weapon(scene, person, typed)
    if isinstance(chosen, Arm) and mode.name not in _GRIPS:
        return chosen
    row = chosen.row if isinstance(chosen, Arm) else chosen
    if row is None or row is BODY_COMBAT:
        raise Refusal(f"{chosen.name} has no grip to change. Leave out the mode.")
    grip = kit.grip_for(person, row, _GRIPS.get(mode.name, ""))
    if scene.fighting(person) and kit.in_the_way(person, row, grip):
        raise Refusal(
            f"{person.name} has no hand free for that. Use /gear equip to change weapons, "
            "or /gear drop to let one fall."
        )
    if not (isinstance(chosen, Arm) or scene.fighting(person)):
        person = kit.top_up(book, person, row, row.name)
    scene.put(person := kit.hold(person, row, grip))
    if not isinstance(chosen, Arm):
        scene.note(person, "{} draws {}.", person, row.name)
    return next(arm for arm in figures(book, person).held if arm.name == row.name)


def _spend_off_hand_action(scene: Table, person: Person, first: Arm, slot: Slot | None) -> Arm:
    stats = figures(scene.book, person)
    if not (stats.off_hand_actions and stats.off_arm) or first.off_hand:
        raise Refusal(
            "A second attack takes an Off Hand Action, which needs the Shield skill or Off Hand "
            "Proficiency for what the off hand holds. Name the main hand's weapon, if any."
        )
    if slot:
        if not pools(scene, person)[1]:
            raise Refusal(f"{person.name} has no Off Hand Action left this Round.")
        scene.put(with_stance(person, off_hand_attacks=person.stance.off_hand_attacks + 1))
    return stats.off_arm


def _in_melee(arm: Arm, mode: Mode) -> bool:
    return not (mode.name in (SINGLE, BURST, SPRAY, THROWN) or (arm.gun and mode.name != MELEE))


def _reach(arm: Arm) -> Fraction:
    return (arm.melee.distance or 0) * CM.metres


def can_reach(scene: Table, person: Person, arm: Arm, mode: Mode, gap: Gap) -> bool:
    """Whether the attack needs no Action spent on getting closer."""
    if not _in_melee(arm, mode):
        limit = arm.ranged.distance if arm.ranged else None
        return limit is None or (gap.metres or 0) <= 2 * limit * CM.metres
    if _from_afar(scene, person, arm, gap.text) is not None:
        return True
    return distances.within(scene, gap, _reach(arm), movement.standard_move(scene, person))


def _prepare(
    scene: Table, person: Person, target: Person, arm: Arm, mode: Mode, gap: Gap | None
) -> Strike:
    """Spend the rounds, the aim or the focus, and say what is to be rolled."""
    person = scene[person.id]
    stance, skills = person.stance, figures(scene.book, person).skills
    gunfire = mode.name in (SINGLE, BURST, SPRAY)
    distance = gap.text if gap else ""
    if _in_melee(arm, mode):
        remote = _from_afar(scene, person, arm, distance) if person.effects else None
        if gap and remote is None:
            step = movement.standard_move(scene, person)
            distances.close_to_strike(scene, person, target, gap, _reach(arm), step)
        bonus = arm.melee.bonus.plus(skills.get("Focused Attack", 0) * stance.focused, "focus")
        if stance.focused or stance.aim:
            scene.put(with_stance(person, focused=False, aim=0))
        if person.effects and remote is None:
            states.end_flagged(scene, person, kinds.UNTIL_MOVED)
        return Strike(arm.spoken, bonus, arm.melee.blow, armed=arm.armed, remote=remote)
    can_fire = arm.gun or (arm.row is None and mode == Mode(SINGLE))
    if arm.ranged is None or (gunfire and not can_fire) or (arm.gun and mode.name == THROWN):
        usable = listed(modes_for(scene.book, person, arm))
        raise Refusal(f"{arm.name} cannot be used that way. Choose {usable}.")
    aimed = stance.aim and stance.aimed_at in (0, target.id) and not arm.off_hand
    missile = (arm.spoken or "weapon") if arm.armed else "pebble"
    strike = Strike(
        arm.spoken if arm.gun or gunfire else f"thrown {missile}",
        arm.ranged.bonus,
        arm.ranged.blow,
        missile=True,
        band=range_band(distance, arm.ranged.distance),
        aim=stance.aim + skills.get("Marksman", 0) if aimed else 0,
    )
    if stance.aim or stance.focused:
        scene.put(person := with_stance(person, aim=0, focused=False))
    if arm.gun:
        return _fire(scene, person, arm, arm.gun, mode, strike)
    if arm.row and arm.armed:
        let_go = kit.let_fall if scene.fighting(person) else kit.release
        scene.put(let_go(person, off_hand=arm.off_hand))
    return strike


def _from_afar(scene: Table, person: Person, arm: Arm, typed: str) -> int | None:
    """If magic carries this blow, what that adds to the dodge. A range of melee means close in."""
    modifiers = figures(scene.book, person).modifiers
    reach = modifiers.on(kinds.REACH)
    if reach <= 0 or not arm.armed or arm.gun:
        return None
    declared = read_range(typed) if typed else reach
    if declared in (MELEE, POINT_BLANK, DOUBLE):
        return None
    within = isinstance(declared, str) or declared <= reach
    return modifiers.on(kinds.DODGES_AT_REACH) if within else None


def usual_mode(gun: MissileWeapon) -> Mode:
    return Mode(SINGLE) if gun.irof else Mode(BURST) if gun.brof else Mode(SPRAY, VOLLEY)


def volleys(gun: MissileWeapon, mode: Mode) -> tuple[tuple[tuple[int, ...], ...], int]:
    """The recoil on each shot of each roll, and the mode's bonus."""
    mode = mode if mode.name in (SINGLE, BURST, SPRAY) else usual_mode(gun)
    most = {SINGLE: gun.irof, BURST: gun.brof, SPRAY: gun.srof}[mode.name]
    if not most:
        raise Refusal(f"{gun.name} has no {mode.name} fire. Leave out the mode, or pick another.")
    shots = (1 if mode.name == SINGLE else most) if mode.shots is None else mode.shots
    if mode.name == SINGLE:
        if not 1 <= shots <= most:
            raise Refusal(f"{gun.name} fires at most {plural(most, 'single shot')} an Action.")
        return tuple((shot * gun.rec,) for shot in range(shots)), 0
    if mode.name == BURST:
        if shots != most:
            raise Refusal(f"A burst from {gun.name} is always {most} rounds.")
        return (tuple(shot * gun.rec for shot in range(most)),), BURST_BONUS
    if shots % VOLLEY or not VOLLEY <= shots <= most:
        raise Refusal(f"{gun.name} sprays in fives, up to {most} rounds.")
    return (tuple(2 * shot * gun.rec for shot in range(VOLLEY)),) * (shots // VOLLEY), SPRAY_BONUS


def _fire(
    scene: Table, person: Person, arm: Arm, gun: MissileWeapon, mode: Mode, strike: Strike
) -> Strike:
    recoils, bonus = volleys(gun, mode)
    if gun.ammo:
        key, shots = person.kit.load_key(arm.off_hand), sum(map(len, recoils))
        if gun.cap == 1 and not scene.fighting(person):
            # Between fights nobody counts the Actions that nocking an arrow takes.
            person = kit.top_up(scene.book, person, gun, key)
        loaded = kit.rounds_in(person, key)
        if loaded < shots:
            holds = f"holds only {plural(loaded, 'round')}" if loaded else "is not loaded"
            raise Refusal(f"{gun.name} {holds}. Use /gear reload.")
        scene.put(kit.fire(person, key, shots))
        left = f"Loaded: {loaded - shots} of {gun.cap}"
        strike = changed(strike, afterword=secret_if(person.npc, left))
    label = BURST if bonus == BURST_BONUS else SPRAY
    return changed(strike, bonus=strike.bonus.plus(bonus, label), volleys=recoils)
