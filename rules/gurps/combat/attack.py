"""`/attack`: the roll to hit, the defence, then damage."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.core.combat import turns
from rules.core.events.kinds import Defended, Hit, Missed
from rules.core.map import distances
from rules.core.map.measures import Gap
from rules.core.mechanics.modifiers import Term, read_typed
from rules.core.requests import Attack
from rules.core.text.lists import names_with_commas
from rules.core.text.names import listed
from rules.core.text.render import Arg, Text, secret_if
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.character.model import UNNAMED_WEAPON, GameScene, GurpsCharacter
from rules.gurps.character.stats import Strike, is_dead, physical_defence, stats_of
from rules.gurps.checks.modifiers import condition_terms, difficulty_term
from rules.gurps.checks.roll import SuccessRoll, roll, show_roll
from rules.gurps.combat.defence import defend
from rules.gurps.combat.range import REACH, range_penalty, step_distance
from rules.gurps.combat.weapons import DETERMINED, STRONG, choose_strike, split_mode
from rules.gurps.health.damage import roll_damage

UNAWARE, BOUND = "unaware", "bound"
STRONG_DAMAGE = 2
_CIRCUMSTANCES = {
    "unaware": UNAWARE,
    "surprise": UNAWARE,
    "surprised": UNAWARE,
    "no defence": UNAWARE,
    "no defense": UNAWARE,
    "bound": BOUND,
}


class AttackOptions(NamedTuple):
    """An attack's mode and modifier, parsed. `mode` holds only the name of the weapon's use."""

    mode: str = ""
    all_out: str = ""
    circumstances: frozenset[str] = frozenset()
    terms: tuple[Term, ...] = ()


def _read_options(book: Book, request: Attack) -> AttackOptions:
    if not (request.mode or request.modifier):
        return AttackOptions()
    total, names, words = read_typed(request.modifier, names_with_commas(book), _CIRCUMSTANCES)
    circumstances = frozenset(_CIRCUMSTANCES[word] for word in words)
    terms, modes = [], [request.mode]
    for name in names:
        if not split_mode(name)[0]:
            modes.append(name)
        elif book.difficulties.matches(name.strip("0123456789+−-() ")):
            terms.append(difficulty_term(book, name))
        else:
            raise Refusal(
                f"“{name}” is not a modifier. Give a number such as -2, a difficulty such as "
                f"Hard, or {listed([DETERMINED, STRONG, UNAWARE, BOUND])}."
            )
    return AttackOptions(*split_mode(", ".join(modes)), circumstances, (*terms, ("", total)))


def can_reach(scene: GameScene, attack: Attack, gap: Gap) -> bool:
    """Whether the attack needs no turn spent on getting closer."""
    attacker = scene[attack.who]
    stats, options = stats_of(scene.book, attacker.build), _read_options(scene.book, attack)
    if choose_strike(attacker, stats, attack.weapon, options.mode).use.delivery != "melee":
        return True
    step = step_distance(stats, all_out=bool(options.all_out))
    return distances.within(scene, gap, REACH, step)


def attack(scene: GameScene, request: Attack) -> None:
    book = scene.book
    if len(request.targets) != 1 or request.targets[0] == request.who:
        raise Refusal("An attack is on one other character. Name them as the target.")
    attacker, _ = turns.use_turn(scene, scene[request.who])
    target = scene[request.targets[0]]
    stats, target_stats = stats_of(book, attacker.build), stats_of(book, target.build)
    if is_dead(target, target_stats):
        raise Refusal(f"{target.name} is already dead.")
    options = _read_options(book, request)
    strike = choose_strike(attacker, stats, request.weapon, options.mode)
    if not strike.weapon.ready:
        raise Refusal(f"{strike.weapon.name} is not ready. Take it up with /gear equip first.")
    melee = strike.use.delivery == "melee"
    if options.all_out == STRONG and not melee:
        raise Refusal("All-Out Strong is for melee. At range, choose All-Out Determined.")
    terms = [*options.terms, *condition_terms(book, attacker, "attacks")]
    if options.all_out == DETERMINED:
        terms.append(("all-out", 4 if melee else 1))
    gap = distances.declare(scene, attacker.id, request.targets, request.range)
    if gap and melee:
        step = step_distance(stats, all_out=bool(options.all_out))
        distances.close_to_strike(scene, attacker, target, gap, REACH, step)
    elif gap:
        terms.append(("range", range_penalty(gap)))
    if not (strike.weapon.supernatural or BOUND in options.circumstances):
        terms.append(("PD", -physical_defence(target, target_stats)))
    attacker = _update_stance(scene, attacker, strike, bool(options.all_out))

    success_roll = SuccessRoll("Strike", strike.level, terms)
    result = roll(scene, attacker, "attack", success_roll)
    weapon, how = _weapon_words(strike, options)
    with scene.events.outcome() as outcome:
        # Shown only while the defender is being asked; the result then replaces it.
        with_it = secret_if(attacker.hidden, weapon and f" with {weapon}{how}")
        outcome.say("{} is about to hit {}{}", attacker, target, with_it)
        show_roll(scene, attacker, success_roll, result, success_roll.name, secret=target.npc)
        if not (melee or gap):
            scene.detail("No range penalty.")
        open_to_defence = not (result.critical or UNAWARE in options.circumstances)
        manner = "critically" * result.critical
        if not result.success:
            after = "for the GM to describe" * result.critical
            outcome.lead(Missed(attacker, target, weapon, how, manner, after))
        elif open_to_defence and (verb := defend(scene, target, attacker, strike.use.delivery)):
            outcome.lead(Defended(attacker, target, weapon, how, verb=verb))
        else:
            extra = STRONG_DAMAGE * (options.all_out == STRONG)
            basic, harm = _resolve_damage(scene, attacker, target, strike, extra)
            outcome.lead(Hit(attacker, target, weapon, how, manner, harm, basic))


def _resolve_damage(
    scene: GameScene, attacker: GurpsCharacter, target: GurpsCharacter, strike: Strike, extra: int
) -> tuple[int, Arg]:
    if strike.dice:
        return roll_damage(scene, attacker, target, strike.dice, extra)
    written = f"{strike.use.damage} {extra:+}" if extra else strike.use.damage
    shown = secret_if(attacker.npc, Text(" ({})", written)) if written else ""
    return 0, Text("roll its damage by hand{}, for a GM to enter with /damage", shown)


def _update_stance(
    scene: GameScene, attacker: GurpsCharacter, strike: Strike, all_out: bool
) -> GurpsCharacter:
    """Record the weapon used, and the defences that the attack gives up until their next turn."""
    if not scene.fighting(attacker):
        return attacker
    stance = attacker.stance
    if all_out or any(use.balance == "unbalanced" for use in strike.weapon.uses):
        stance = replace(stance, all_out_attack=all_out, swung=strike.weapon.name)
    if stance is not attacker.stance or attacker.last_strike != strike.label:
        scene.put(attacker := replace(attacker, stance=stance, last_strike=strike.label))
    return attacker


def _weapon_words(strike: Strike, options: AttackOptions) -> tuple[str, str]:
    """The weapon and manner of an attack in words, such as `Sword` and `, All-Out Strong`."""
    weapon = "" if strike.label == UNNAMED_WEAPON else strike.label
    how = ", ".join(filter(None, [options.all_out, *sorted(options.circumstances)]))
    return (weapon or "an attack", f", {how}") if how else (weapon, "")
