"""Crippled limbs and eyes. The right hand holds weapons, and the left a shield."""

from msgspec.structs import replace

from rules.core.character.effects import has_flag, with_effect
from rules.core.character.model import Effect
from rules.core.combat import turns
from rules.core.text.names import fold, listed
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.combat_rows import HitLocation
from rules.gurps.character.model import (
    UNNAMED_WEAPON,
    Build,
    CarriedWeapon,
    GameScene,
    GurpsCharacter,
    Location,
)
from rules.gurps.character.stats import Stats, Strike, stats_of, with_book_figures
from rules.gurps.health.hindrances import CANNOT_STAND, let_go

SIDES = ("right", "left")
_CRIPPLED = "crippled"


def side_of(place: Location) -> str:
    return next((side for side in SIDES if side in fold(place.name).split()), "")


def on_side(place: Location, side: str) -> Location:
    plural = fold(place.name) in (f"{place.kind}s", "feet")
    return replace(place, name=f"{side} {place.kind if plural else place.name}")


def _effect_name(place: Location) -> str:
    return f"Crippled {place.name.lower()}"


def names_crippling(name: str) -> bool:
    return fold(name).startswith(_CRIPPLED)


def is_crippled(character: GurpsCharacter, place: Location) -> bool:
    return _effect_name(place) in crippled_parts(character)


def crippled_parts(character: GurpsCharacter) -> list[str]:
    return [effect.name for effect in character.effects if _CRIPPLED in effect.flags]


def least_to_cripple(stats: Stats, row: HitLocation | None) -> int | None:
    """WT × PR stands in for the hit points by which the base game measures it."""
    return stats.wt * stats.pr // row.cripple_divisor + 1 if row and row.cripple_divisor else None


def usable_hands(character: GurpsCharacter) -> int:
    if not character.effects:
        return len(SIDES)
    return sum(not has_flag(character, f"no {side} hand") for side in SIDES)


def is_only_figures(holder: GurpsCharacter, weapon: str) -> bool:
    """Whether it is an NPC's attack that was never named, and so may be claws or a bite."""
    return holder.npc and weapon == UNNAMED_WEAPON


def _needs_a_hand(character: GurpsCharacter, strike: Strike) -> bool:
    if is_only_figures(character, strike.weapon.name):
        return False
    return not strike.weapon.natural or "punch" in fold(strike.label).split()


def can_use(character: GurpsCharacter, strike: Strike) -> bool:
    """Whether crippling leaves them able to make this strike."""
    return bool(usable_hands(character)) or not _needs_a_hand(character, strike)


def _is_shield(weapon: CarriedWeapon) -> bool:
    return bool(weapon.shield) or any(use.block is not None for use in weapon.uses)


def _is_bow(weapon: CarriedWeapon) -> bool:
    return any(use.delivery == "arrow" for use in weapon.uses)


def _in_hand(book: Book, character: GurpsCharacter) -> list[CarriedWeapon]:
    held = (w for w in stats_of(book, character.build).weapons if w.ready and not w.natural)
    return [weapon for weapon in held if not is_only_figures(character, weapon.name)]


def hand_problem(book: Book, character: GurpsCharacter, weapon: CarriedWeapon) -> str:
    """Why crippling keeps them from readying this weapon, or nothing if it does not."""
    hands, weapon = usable_hands(character), with_book_figures(book, weapon)
    if hands == len(SIDES) or is_only_figures(character, weapon.name):
        return ""
    if not hands or _is_bow(weapon):
        return f"{character.name} is too crippled to hold {weapon.name}."
    return ""


def _usual_weapon(stats: Stats, last_strike: str) -> CarriedWeapon | None:
    """The weapon last used or readied, or else the main one."""
    strike = next((s for s in stats.strikes if s.label == last_strike), stats.main_strike)
    return strike.weapon if strike else None


def crowded_out(
    book: Book, build: Build, weapon: CarriedWeapon, last_strike: str = "", hands: int = len(SIDES)
) -> list[str]:
    """What must be put away for that many hands to hold this too.

    Like replaces like, and otherwise their usual weapon stays.
    """
    stats = stats_of(book, build)
    last = _usual_weapon(stats, last_strike)
    held = [w for w in stats.weapons if w.ready and not w.natural]
    held.sort(key=lambda other: other is not last)
    weapon = with_book_figures(book, weapon)
    free, names = hands - _hands_for(weapon), []
    for other in sorted(held, key=lambda other: _is_shield(other) == _is_shield(weapon)):
        if fold(other.name) == fold(weapon.name) or weapon.natural:
            continue
        if _hands_for(other) > free:
            names.append(other.name)
        else:
            free -= _hands_for(other)
    return names


def _hands_for(weapon: CarriedWeapon) -> int:
    return len(SIDES) if _is_bow(weapon) else 1


def cripple(scene: GameScene, character: GurpsCharacter, place: Location, row: HitLocation) -> str:
    """Cripple a part of their body. Returns what anyone can see of that."""
    side, words = side_of(place), f"{place.name.lower()} crippled"
    flags = {"holding": (f"no {side} hand",), "standing": (CANNOT_STAND,), "": ()}[row.limb]
    had_hands = usable_hands(character)
    character = with_effect(character, Effect(_effect_name(place), flags=(_CRIPPLED, *flags)))
    if row.limb == "standing":
        words += ", falls" * (character.posture != "lying")
        character = replace(character, posture="lying" if scene.fighting(character) else "")
    hands = usable_hands(character)
    if hands < had_hands:
        held = _in_hand(scene.book, character)
        in_good_hand = [
            w for w in held if hands and not _is_bow(w) and _is_shield(w) != (side == "left")
        ]
        usual = _usual_weapon(stats_of(scene.book, character.build), character.last_strike)
        kept = min(in_good_hand, key=lambda weapon: weapon is not usual, default=None)
        dropped = [weapon.name for weapon in held if weapon is not kept]
        build = character.build
        weapons = tuple(replace(w, ready=False) if w.name in dropped else w for w in build.weapons)
        character = replace(character, build=replace(build, weapons=weapons))
        words += f", drops {listed(dropped, 'and')}" * bool(dropped)
    scene.put(character)
    if not hands or row.limb == "standing":
        let_go(scene, character)
    return words


def mended_if_unwounded(character: GurpsCharacter) -> GurpsCharacter:
    """Crippling ends once every wound is healed."""
    if character.wounds:
        return character
    effects = tuple(effect for effect in character.effects if _CRIPPLED not in effect.flags)
    return replace(character, effects=effects, carried_healing=0)


def announce_mending(scene: GameScene, before: GurpsCharacter) -> None:
    """Say which crippled parts work again, now that they have been healed."""
    now = scene[before.id]
    for effect in before.effects:
        if _CRIPPLED in effect.flags and effect.name not in crippled_parts(now):
            turns.announce_end(scene, now, effect)
