"""`/attack`: the roll to hit, the defence, then damage."""

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.combat import turns
from rules.core.map import distances
from rules.core.map.measures import Gap
from rules.core.requests import Attack, split_modifiers
from rules.core.text.lists import names_with_commas
from rules.core.text.names import Names, fold, listed
from rules.core.text.render import Arg, Text, secret_if
from rules.errors import Refusal
from rules.gurps import movement, rolls
from rules.gurps.book import Book
from rules.gurps.defence import defend
from rules.gurps.figures import Figures, Strike, figures, is_dead, physical_defence
from rules.gurps.hero import UNNAMED_WEAPON, Hero, Table
from rules.gurps.rolls import Term
from rules.gurps.wounds import deal

NORMAL, DETERMINED, STRONG = "Normal", "All-Out Determined", "All-Out Strong"
UNAWARE, BOUND = "unaware", "bound"
STRONG_DAMAGE = 2
_ALL_OUT = re.compile(
    r"\b(?:(?:all ?out(?: attack)?|aoa)(?: determined| strong)?|determined|strong)\b"
)
_CIRCUMSTANCES = {
    "unaware": UNAWARE,
    "surprise": UNAWARE,
    "surprised": UNAWARE,
    "no defence": UNAWARE,
    "no defense": UNAWARE,
    "bound": BOUND,
}


class Manner(NamedTuple):
    """What the mode and modifier came to. `mode` is left to name one of the weapon's uses."""

    mode: str = ""
    all_out: str = ""
    circumstances: frozenset[str] = frozenset()
    terms: tuple[Term, ...] = ()


@lru_cache(maxsize=256)
def split_mode(typed: str) -> tuple[str, str]:
    """The use that a mode names, and any All-Out Attack."""
    text = fold(typed.replace("+", " "))
    found = _ALL_OUT.findall(text)
    options = {STRONG if "strong" in words else DETERMINED for words in found}
    if len(options) > 1 and "determined" in text:
        raise Refusal("An All-Out Attack is either Determined or Strong. Choose one.")
    rest = " ".join(_ALL_OUT.sub(" ", text).split())
    return "" if rest == fold(NORMAL) else rest, max(options, default="")


def _manner(book: Book, request: Attack) -> Manner:
    if not (request.mode or request.modifier):
        return Manner()
    total, names = split_modifiers(request.modifier, names_with_commas(book))
    circumstances, terms, modes = set(), [], [request.mode]
    for name in names:
        if fold(name) in _CIRCUMSTANCES:
            circumstances.add(_CIRCUMSTANCES[fold(name)])
        elif not split_mode(name)[0]:
            modes.append(name)
        elif book.difficulties.matches(name.strip("0123456789+−-() ")):
            terms.append(rolls.difficulty(book, name))
        else:
            raise Refusal(
                f"“{name}” is not a modifier. Give a number such as -2, a difficulty such as "
                f"Hard, or {listed([DETERMINED, STRONG, UNAWARE, BOUND])}."
            )
    return Manner(*split_mode(", ".join(modes)), frozenset(circumstances), (*terms, ("", total)))


def usual_strike(hero: Hero, own: Figures) -> Strike | None:
    """The one used last in this fight, or else that of the weapon in hand."""
    again = (s for s in own.strikes if s.label == hero.last_strike and s.weapon.ready)
    return next(again, own.main)


def choose_strike(hero: Hero, own: Figures, weapon: str, mode: str) -> Strike:
    if weapon:
        strikes = _find_weapon(own, weapon)
        if mode:
            return _by_mode([s for s in own.strikes if s.weapon is strikes[0].weapon], mode)
        return next((strike for strike in strikes if strike.harm), strikes[0])
    usual = usual_strike(hero, own)
    if usual is None:
        raise Refusal(f"{hero.name} has no weapon ready. Use /gear equip.")
    if not mode:
        return usual
    ready = [strike for strike in own.strikes if strike.weapon.ready]
    same = [strike for strike in ready if strike.weapon is usual.weapon]
    return _by_mode(same if _modes(same).matches(_stem(mode)) else ready, mode)


def _find_weapon(own: Figures, typed: str) -> list[Strike]:
    if exact := own.arsenal.get(typed):
        return exact
    # Part of a weapon's name fits each of its uses too, and means the weapon.
    found = [strikes for _, strikes in own.arsenal.matches(typed)]
    if found and all(strikes[0].weapon is found[0][0].weapon for strikes in found):
        return found[0]
    return own.arsenal.find(typed)


def _modes(strikes: list[Strike]) -> Names[Strike]:
    return Names("mode", ((_stem(s.use.mode or s.weapon.name), s) for s in strikes))


def _stem(mode: str) -> str:
    """Sheets say Swung and Thrown where people type swing and throw."""
    return fold(mode).replace("swung", "swing").replace("thrown", "throw")


def _by_mode(strikes: list[Strike], mode: str) -> Strike:
    modes = _modes(strikes)
    if not modes.matches(_stem(mode)):
        known = dict.fromkeys(strike.use.mode for strike in strikes if strike.use.mode)
        raise Refusal(f"There is no mode “{mode}”. Choose {listed([*known, DETERMINED, STRONG])}.")
    return modes.find(_stem(mode))


def can_reach(scene: Table, attack: Attack, gap: Gap) -> bool:
    """Whether the attack needs no turn spent on getting closer."""
    hero = scene[attack.who]
    own, manner = figures(scene.book, hero.build), _manner(scene.book, attack)
    if choose_strike(hero, own, attack.weapon, manner.mode).use.delivery != "melee":
        return True
    step = movement.step(own, all_out=bool(manner.all_out))
    return distances.within(scene, gap, movement.REACH, step)


def attack(scene: Table, request: Attack) -> None:
    book = scene.book
    if len(request.targets) != 1 or request.targets[0] == request.who:
        raise Refusal("An attack is on one other character. Name them as the target.")
    hero, _ = turns.use_turn(scene, scene[request.who])
    target = scene[request.targets[0]]
    own, theirs = figures(book, hero.build), figures(book, target.build)
    if is_dead(target, theirs):
        raise Refusal(f"{target.name} is already dead.")
    manner = _manner(book, request)
    strike = choose_strike(hero, own, request.weapon, manner.mode)
    if not strike.weapon.ready:
        raise Refusal(f"{strike.weapon.name} is not ready. Take it up with /gear equip first.")
    melee = strike.use.delivery == "melee"
    if manner.all_out == STRONG and not melee:
        raise Refusal("All-Out Strong is for melee. At range, choose All-Out Determined.")
    terms = [*manner.terms, *rolls.hindrances(book, hero, "attacks")]
    if manner.all_out == DETERMINED:
        terms.append(("all-out", 4 if melee else 1))
    gap = distances.declare(scene, hero.id, request.targets, request.range)
    if gap and melee:
        step = movement.step(own, all_out=bool(manner.all_out))
        distances.close_to_strike(scene, hero, target, gap, movement.REACH, step)
    elif gap:
        terms.append(("range", movement.range_penalty(gap)))
    if not (strike.weapon.supernatural or BOUND in manner.circumstances):
        terms.append(("PD", -physical_defence(target, theirs)))
    hero = _commit(scene, hero, strike, bool(manner.all_out))

    test = rolls.Test("Strike", strike.level, terms)
    result = rolls.roll(scene, hero, "attack", test)
    first, means = len(scene.events), _means(strike, manner)
    with_it = means and f" with {means}"
    # This stands only if the defender has to be asked; the result takes its place.
    scene.say("{} is about to hit {}{}", hero, target, with_it)
    rolls.show(scene, hero, test, result, test.name, veiled=target.npc)
    if not (melee or gap):
        scene.detail("No range penalty.")
    open_to_defence = not (result.critical or UNAWARE in manner.circumstances)
    critically = "critically " * result.critical
    if not result.success:
        after = ", for the GM to describe" * result.critical
        headline = Text("{} {}misses {}{}{}", hero, critically, target, with_it, after)
    elif open_to_defence and (stops := defend(scene, target, hero, strike.use.delivery)):
        headline = Text("{} {} {}{}", target, stops, hero, means and f"'s {means}")
    else:
        harm = _harm(scene, hero, target, strike, STRONG_DAMAGE * (manner.all_out == STRONG))
        headline = Text("{} {}hits {}{}: {}", hero, critically, target, with_it, harm)
    scene.events[first] = (headline, "headline")


def _harm(scene: Table, hero: Hero, target: Hero, strike: Strike, extra: int) -> Arg:
    if strike.harm:
        return deal(scene, hero, target, strike.harm, extra)
    written = f"{strike.use.damage} {extra:+}" if extra else strike.use.damage
    shown = secret_if(hero.npc, Text(" ({})", written)) if written else ""
    return Text("roll its damage by hand{}, for a GM to enter with /damage", shown)


def _commit(scene: Table, hero: Hero, strike: Strike, all_out: bool) -> Hero:
    """What the attack costs them until their next turn, whether or not it hits."""
    if not scene.fighting(hero):
        return hero
    stance = hero.stance
    if all_out or any(use.balance == "unbalanced" for use in strike.weapon.uses):
        stance = replace(stance, all_out_attack=all_out, swung=strike.weapon.name)
    if stance is not hero.stance or hero.last_strike != strike.label:
        scene.put(hero := replace(hero, stance=stance, last_strike=strike.label))
    return hero


def _means(strike: Strike, manner: Manner) -> str:
    """The weapon, unless it has no name, and how it is used."""
    weapon = "" if strike.label == UNNAMED_WEAPON else strike.label
    how = ", ".join(filter(None, [manner.all_out, *sorted(manner.circumstances)]))
    return f"{weapon or 'an attack'}, {how}" if how else weapon
