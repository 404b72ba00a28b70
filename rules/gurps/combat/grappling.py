"""Taking hold of a foe, breaking free and letting go."""

from msgspec.structs import replace

from rules.core.character.effects import with_effect
from rules.core.character.model import Effect
from rules.core.events.kinds import Attempt, Defended, Hit, Missed, results_of
from rules.core.map import distances
from rules.core.requests import Act
from rules.core.text.names import among, fold
from rules.core.text.render import Text, secret_if
from rules.errors import NothingToDo, Refusal
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.stats import physical_defence, stats_of
from rules.gurps.checks.modifiers import condition_terms, modifier_terms
from rules.gurps.checks.roll import SuccessRoll, as_announced, roll, roll_for_table, show_roll
from rules.gurps.combat.defence import Threat, defend
from rules.gurps.combat.modes import BOUND, UNAWARE, read_grapple_modifier
from rules.gurps.combat.preparation import foe_of
from rules.gurps.combat.range import REACH, step_distance
from rules.gurps.combat.to_hit import melee_terms, only_secret_pd_stops, prepared
from rules.gurps.combat.too_hard import Unrolled, known_working
from rules.gurps.health.crippling import usable_hands
from rules.gurps.health.hindrances import GRAPPLED, freed, has_effect, held_by, let_go, take_turn

GRIPS = ("two hands", "one hand")
TWO_HANDED_BONUS = 5
_SKILLS = ("Judo", "Sumo Wrestling", "Wrestling", "Grappling")
_GRAPPLE = "a grapple"


def _uses_both_hands(scene: GameScene, character: GurpsCharacter, typed: str) -> bool:
    """Unless they say, they use both hands if both are empty."""
    hands = usable_hands(character)
    both = bool(typed) and among("grip", GRIPS).find(typed) == GRIPS[0]
    if hands < 1 + both:
        raise Refusal(f"{character.name} is too crippled to take that hold.")
    armed = any(w.ready and not w.natural for w in stats_of(scene.book, character.build).weapons)
    return both if typed else hands > 1 and not armed


def grapple(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    book, character = scene.book, take_turn(scene, character, uses_preparation=True)
    target = foe_of(scene, character, request, REACH)
    if not scene.fighting(target):
        raise Refusal(f"{target.name} is not in this fight. They can join with /init join.")
    both = _uses_both_hands(scene, character, request.detail)
    if target.held_by and (target.held_by != character.id or target.held_in_both_hands == both):
        raise NothingToDo(f"{target.name} is already held.")
    gap, step = distances.between(scene, character.id, target.id), step_distance(book, character)
    distances.close_to_strike(scene, character, target, gap, REACH, step)
    # The step may have taken an NPC out of the fog.
    character = scene[character.id]
    if not target.held_by:
        let_go(scene, character)
    known = stats_of(book, character.build).best_named
    level = max([character.build.dx, *(known[fold(n)][0] for n in _SKILLS if fold(n) in known)])
    terms, circumstances = read_grapple_modifier(book, request.modifier)
    terms += melee_terms(book, character, target)
    if BOUND not in circumstances:
        terms.append(("PD", -physical_defence(target, stats_of(book, target.build))))
    success_roll, feint = SuccessRoll("Grapple", level, terms), prepared(character, "feint", target)
    scene.put(replace(scene[character.id], preparation=None))
    success_roll = as_announced(scene, f"attack {request.modifier}", success_roll)
    scene.revealed |= only_secret_pd_stops(success_roll, character, target)
    result = roll(scene, character, "attack", success_roll)
    with scene.events.outcome() as outcome:
        outcome.say("{} is about to take hold of {}", character, target)
        working = "" if result.total else known_working(success_roll, character, target)
        name = success_roll.name
        show_roll(scene, character, success_roll, result, name, secret=target.npc, unrolled=working)
        verb, manner = "", "critically" * result.critical
        if result.success and not (result.critical or UNAWARE in circumstances):
            threat = Threat("melee", feint=feint.amount if feint else 0)
            verb, _ = defend(scene, target, character, threat)
        # A hidden attacker's grapple must read like any other miss of theirs.
        seen = not character.hidden
        if not result.total:
            outcome.lead(Unrolled(character, target, _GRAPPLE))
        elif not result.success:
            outcome.lead(Missed(character, target, _GRAPPLE, manner=manner, notable=seen))
        elif verb:
            outcome.lead(Defended(character, target, "grapple", verb=verb, notable=seen))
        else:
            held = with_effect(scene[target.id], Effect(GRAPPLED.title()))
            scene.put(replace(held, held_by=character.id, held_in_both_hands=both))
            grip = f"held in {GRIPS[not both]}"
            # Players are not told what a hidden attacker hit with, so the result must say it.
            hold = secret_if(character.hidden, grip, f"grappled, {grip}")
            outcome.lead(Hit(character, target, _GRAPPLE, manner=manner, result=hold))
        if result.critical:
            roll_for_table(scene, character)


def break_free(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    book, character = scene.book, take_turn(scene, character)
    if not has_effect(character, GRAPPLED):
        raise NothingToDo(f"Nobody has hold of {character.name}.")
    if character.held_by:
        holder = scene[character.held_by]
        if request.targets not in ((), (holder.id,), (character.id,)):
            name = scene[request.targets[0]].name
            raise Refusal(f"{name} has no hold of {character.name}. Leave out the target.")
    else:
        holder = scene.other(request, f"Name whoever holds {character.name} as the target.")
    terms = modifier_terms(book, request.modifier) + condition_terms(book, character, "checks")
    mine = SuccessRoll("ST", character.build.st, terms, base="ST")
    both = character.held_in_both_hands and usable_hands(holder) > 1
    terms = [("two hands", TWO_HANDED_BONUS * both), *condition_terms(book, holder, "checks")]
    theirs = SuccessRoll("ST", holder.build.st, terms, base="ST")
    result, answer = (
        roll(scene, character, "break free", mine),
        roll(scene, holder, "contest", theirs),
    )
    won = result.contest_rank > answer.contest_rank
    with scene.events.outcome() as outcome:
        show_roll(scene, character, mine, result, character)
        show_roll(scene, holder, theirs, answer, holder)
        if won:
            scene.put(freed(character))
    state = "Breaks free" if won else "Still held"
    line = Text("{} struggles against {}: **{}**", character, holder, state)
    outcome.lead(Attempt("checked", character, holder, "Break free", line, reached=results_of(won)))


def release(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    if not held_by(scene, character):
        raise NothingToDo(f"{character.name} has hold of nobody.")
    let_go(scene, character)
