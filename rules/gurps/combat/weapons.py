"""Choosing the weapon and the mode of an attack from what was typed."""

from rules.core.text.names import Names, fold, listed
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.character.model import GurpsCharacter
from rules.gurps.character.stats import Stats, Strike, stats_of
from rules.gurps.gear.stacks import unnumbered
from rules.gurps.gear.weapon_figures import rate_of_fire
from rules.gurps.health.crippling import can_use

# Below this, most attacks miss even before range and Physical Defence come off.
LEAST_USEFUL_LEVEL = 8
_MELEE_EXAMPLES = ("All-Out Strong", "Deceptive 1", "Rapid Strike")


def usual_strike(character: GurpsCharacter, stats: Stats) -> Strike | None:
    """The strike used last in this fight if it is still ready, or else their main one."""
    again = (s for s in stats.strikes if s.label == character.last_strike and s.weapon.ready)
    return next(again, stats.main_strike)


def weapon_warning(book: Book, npc: GurpsCharacter) -> str:
    main = stats_of(book, npc.build).main_strike
    if main is None or main.level >= LEAST_USEFUL_LEVEL:
        return ""
    return f"{main.label} is at only {main.level}. Raise it with /init set figures:skill 12."


def weapon_by_hand(book: Book, character: GurpsCharacter) -> str:
    """The strike used last in this fight, if it has no dice for its damage."""
    strikes = stats_of(book, character.build).strikes
    return next((s.label for s in strikes if s.label == character.last_strike and not s.dice), "")


def choose_strike(character: GurpsCharacter, stats: Stats, weapon: str, mode: str) -> Strike:
    """The strike that a typed weapon and mode mean. Either may be empty."""
    strike = _meant(character, stats, weapon, mode)
    if strike.use.needs_level:
        raise Refusal(
            f"{strike.label} has no level on its sheet. A GM can give it one with /character set "
            f"field:Weapon value:{strike.label}, 12. If it needs no roll to hit, use /damage."
        )
    return strike


def strikes_for(
    character: GurpsCharacter, stats: Stats, weapon: str, *, melee: bool
) -> list[Strike]:
    """The melee or ranged strikes of a typed weapon, or else of all that are ready, best first."""
    usual = usual_strike(character, stats)
    strikes = find_weapon(stats, weapon) if weapon else [s for s in stats.strikes if s.weapon.ready]
    return sorted(
        (s for s in strikes if (s.use.delivery == "melee") == melee and not s.use.needs_level),
        key=lambda strike: (strike is not usual, strike.weapon.natural, strike.block is not None),
    )


def require_usable(character: GurpsCharacter, strike: Strike) -> None:
    if not strike.weapon.ready:
        raise Refusal(f"{strike.weapon.name} is not ready. Take it up with /gear equip first.")
    if not can_use(character, strike):
        raise Refusal(f"{character.name} has no hand left to use.", "Try weapon:Kick.")


def _meant(character: GurpsCharacter, stats: Stats, weapon: str, mode: str) -> Strike:
    if weapon:
        strikes = find_weapon(stats, weapon)
        if mode:
            return _by_mode([s for s in stats.strikes if s.weapon is strikes[0].weapon], mode)
        return min(strikes, key=lambda strike: (strike.use.needs_level, strike.dice is None))
    usual = usual_strike(character, stats)
    if usual is None:
        raise Refusal(f"{character.name} has no weapon ready. Use /gear equip.")
    if not mode:
        return usual
    ready = [strike for strike in stats.strikes if strike.weapon.ready]
    same = [strike for strike in ready if strike.weapon is usual.weapon]
    return _by_mode(same if _modes(same).matches(_stem(mode)) else ready, mode)


def find_weapon(stats: Stats, typed: str) -> list[Strike]:
    """The strikes that a weapon's name means, or part of it, with or without one of its uses."""
    if not stats.strikes_by_name.matches(typed) and stats.strikes_by_name.matches(
        on_sheet := fold(typed).replace("swing", "swung")
    ):
        typed = on_sheet
    if exact := stats.strikes_by_name.get(typed):
        return exact
    # Part of a weapon's name fits each of its uses too, and means the weapon.
    found = [strikes for _, strikes in stats.strikes_by_name.matches(typed)]
    if found and all(strikes[0].weapon is found[0][0].weapon for strikes in found):
        return found[0]
    # Knife, Knife 2 and Knife 3 are one choice, if they have the same figures.
    weapons = [strikes[0].weapon for strikes in found]
    if len({unnumbered(weapon.name) for weapon in weapons}) == 1 and all(
        weapon.uses == weapons[0].uses for weapon in weapons
    ):
        return min(found, key=lambda strikes: not strikes[0].weapon.ready)
    return stats.strikes_by_name.find(typed)


def _modes(strikes: list[Strike]) -> Names[Strike]:
    return Names("mode", ((_stem(s.use.mode or s.weapon.name), s) for s in strikes))


def _stem(mode: str) -> str:
    """A mode in the form used for matching, as sheets say Swung where people type swing."""
    return fold(mode).replace("swung", "swing").replace("thrown", "throw")


def _by_mode(strikes: list[Strike], mode: str) -> Strike:
    modes = _modes(strikes)
    if not modes.matches(_stem(mode)):
        raise Refusal(f"There is no mode “{mode}”. Choose {listed(_offered_modes(strikes))}.")
    return modes.find(_stem(mode))


def _offered_modes(strikes: list[Strike]) -> list[str]:
    uses = [strike.use for strike in strikes]
    offered = [*dict.fromkeys(use.mode for use in uses if use.mode), "All-Out Determined"]
    if any(use.delivery == "melee" for use in uses):
        offered += _MELEE_EXAMPLES
    most = max((rate_of_fire(use.rof).shots for use in uses), default=1)
    return [f"a burst of up to {most}, as in mode:{most} shots"] * (most > 1) + offered
