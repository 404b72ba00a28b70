"""Choosing a weapon, and the mode in which it is used (ParaSpace, pp. 55-59)."""

import re
from dataclasses import dataclass

from rules.core.requests import Attack
from rules.core.text.names import Names, fold
from rules.core.text.render import plural
from rules.errors import Refusal
from rules.maths import half_up
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.rows.gear import BODY_COMBAT, MissileWeapon, Shield, Weapon
from rules.paraspace.character.model import ParaSpaceCharacter
from rules.paraspace.character.stats import stats_of
from rules.paraspace.character.weapon_stats import WeaponStats
from rules.paraspace.combat.attack_modifiers import MELEE
from rules.paraspace.gear.belongings import spare

SINGLE, BURST, SPRAY, THROWN = "single", "burst", "spray", "thrown"
TWO_HANDED, ONE_HANDED, OFF_HAND, BOTH = "two-handed", "one-handed", "off hand", "both weapons"
# What someone with no weapon throws.
PEBBLE = "pebble"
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
        ("both ends", BOTH),
        ("other end", OFF_HAND),
    ],
)
# How results name a weapon that is used in a mode: thrown Mace, off-hand Dagger, Staff's other end.
_WITH_MODE = re.compile(r"(thrown|off hand) (.+)|(.+?)s? (other end)")
_COUNT = re.compile(r"(?<![0-9])[x×]?([0-9]{1,4})(?![0-9])")


@dataclass(frozen=True, slots=True)
class Mode:
    name: str = ""
    shots: int | None = None


def read_mode(typed: str) -> Mode:
    """Read a typed mode, such as `burst`, `2 shots` or `spray 10`."""
    if not typed:
        return Mode()
    count = _COUNT.search(typed)
    words = _COUNT.sub(" ", typed, count=1).strip()
    name = _MODES.find(words) if words else SINGLE
    if count and name not in (SINGLE, BURST, SPRAY):
        raise Refusal("Only gunfire takes a number, as in 2 shots or spray 10.")
    return Mode(name, int(count[1]) if count else None)


def mode_of(scene: GameScene, attack: Attack) -> Mode:
    """Its mode, which may have been typed as part of the weapon's name."""
    return read_mode(attack.mode or _weapon_and_mode(scene, scene[attack.who], attack.weapon)[1])


def _weapon_and_mode(
    scene: GameScene, character: ParaSpaceCharacter, typed: str
) -> tuple[str, str]:
    """Part a name such as thrown Mace, unless a weapon of theirs is called that."""
    parts = _WITH_MODE.fullmatch(fold(typed)) if typed else None
    if parts is None or weapon_names(scene.book, character).matches(typed):
        return typed, ""
    name = parts[2] or parts[3]
    return BODY_COMBAT.name if name == PEBBLE else name, parts[1] or parts[4]


def modes_for(book: Book, character: ParaSpaceCharacter, weapon: WeaponStats) -> list[str]:
    modes = [MELEE]
    if gun := weapon.gun:
        modes[:0] = [
            *[SINGLE] * bool(gun.irof),
            *(f"{shots} shots" for shots in range(2, gun.irof + 1)),
            *[BURST] * bool(gun.brof),
            *(f"{SPRAY} {shots}" for shots in range(VOLLEY, gun.srof + 1, VOLLEY)),
        ]
    else:
        modes += ["shot"] * weapon.can_shoot + [THROWN] * weapon.can_throw
    if (
        weapon.row
        and weapon.armed
        and not (weapon.gun or weapon.shield or character.belongings.off)
    ):
        modes.append(ONE_HANDED if character.belongings.both else TWO_HANDED)
    stats = stats_of(book, character)
    off = stats.off_hand_weapon
    modes += [OFF_HAND] * bool(off and (character.belongings.off or off.other_end))
    return modes + [BOTH] * bool(stats.off_hand_actions)


def _names_of(name: str, row: Weapon | None) -> tuple[str, ...]:
    """The first is shown. The book's own name for a shield does not say that it is one."""
    names = (name, *(row.aliases if row else ()))
    return (row.spoken, *names) if isinstance(row, Shield) else names


def weapon_names(book: Book, character: ParaSpaceCharacter) -> Names[WeaponStats | Weapon]:
    """What they can strike with now, then what they could draw."""
    ready = stats_of(book, character).attacks
    named: list[tuple[str, WeaponStats | Weapon]] = []
    for weapon in ready:
        if all(weapon.name != name for name, _ in named):
            named += [(name, weapon) for name in _names_of(weapon.name, weapon.row)]
    if not character.creature:
        bare = next(weapon for weapon in ready if not weapon.armed)
        named = [
            (name, weapon) for name, weapon in named if name != BODY_COMBAT.name or weapon is bare
        ]
        named += [(word, bare) for word in (BODY_COMBAT.name, "Unarmed", "Fists")]
        named.append(("Other Body Combat", ready[-1]))
        for item in character.belongings.items:
            if item not in (character.belongings.main, character.belongings.off) and (
                row := book.weapon(item)
            ):
                named += [(name, row) for name in _names_of(row.name, row)]
    return Names(f"weapon of {character.name}'s", named)


def chosen_weapon(
    scene: GameScene, character: ParaSpaceCharacter, typed: str
) -> WeaponStats | Weapon:
    """The weapon named, else the one last used if it is still to hand, else the one held."""
    ready = stats_of(scene.book, character).attacks
    if not typed and scene.fighting(character) and (last := scene.combatant(character).last_attack):
        found = weapon_names(scene.book, character).matches(last.weapon) if last.weapon else []
        weapon = found[0][1] if len(found) == 1 else None
        if isinstance(weapon, WeaponStats) and (
            character.creature or weapon.armed or not ready[0].armed
        ):
            return weapon
    if not typed:
        return ready[0]
    names, typed = weapon_names(scene.book, character), _weapon_and_mode(scene, character, typed)[0]
    if fold(typed) == "punch" and not (character.creature or names.get(typed)):
        raise Refusal(
            f"{character.name} has no hand free to punch.",
            "Try Kick, or put something away with /gear remove.",
        )
    return names.find(typed)


def weapon_in_mode(
    scene: GameScene, character: ParaSpaceCharacter, typed: str, mode: Mode
) -> WeaponStats | Weapon:
    """As `chosen_weapon`, but the off hand uses what it holds, or the weapon named to draw."""
    if mode.name != OFF_HAND:
        chosen = chosen_weapon(scene, character, typed)
        if mode.name == BOTH and not typed and isinstance(chosen, WeaponStats) and chosen.off_hand:
            # The main hand strikes first, whichever they used last.
            return stats_of(scene.book, character).attacks[0]
        return chosen
    off = stats_of(scene.book, character).off_hand_weapon
    if off is None:
        raise Refusal(f"{character.name} has no off hand to attack with.")
    chosen = chosen_weapon(scene, character, typed) if typed else off
    if is_off_hand(chosen, off):
        return off
    if not isinstance(chosen, WeaponStats):
        return chosen
    if chosen.row and chosen.armed and spare(character, chosen.name) > 0:
        return chosen.row
    raise Refusal(
        f"{chosen.spoken} is not in {character.name}'s off hand. Leave out the mode to use it, "
        f"or the weapon to use {off.spoken}."
    )


def is_off_hand(chosen: WeaponStats | Weapon, off: WeaponStats | None) -> bool:
    """Whether it names what the off hand strikes with, which may be a pole arm's other end."""
    if off is None or not isinstance(chosen, WeaponStats):
        return False
    return chosen.name == off.name or (off.other_end and chosen.row is off.row)


def weapon_warning(book: Book, npc: ParaSpaceCharacter) -> str:
    weapon = stats_of(book, npc).attacks[0]
    if row := weapon.named_after:
        blow = weapon.melee.blow
        if blow.figure < row.dmg_fixed:
            return (
                f"With {row.spoken} they still do their own {blow.force(1)} damage at SA 1-5, in "
                f"single shots. For the book's, use /init set figures:damage "
                f"{half_up(row.dmg_fixed, 2)}."
            )
    if not (weapon.row and weapon.armed) or weapon.row.skill in npc.training.skills:
        return ""
    skill = weapon.row.skill
    return f"They have no {skill} skill. Give them some with /init set figures:{skill} 3."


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
