"""`/cast`: paying for a power, rolling for it and applying what it does."""

from msgspec.structs import replace

from rules.core.character.effects import describe_effect, with_effect
from rules.core.character.model import Effect
from rules.core.combat import turns
from rules.core.events.kinds import Attempt
from rules.core.map import distances
from rules.core.mechanics.modifiers import read_typed
from rules.core.requests import Cast
from rules.core.text.lists import names_with_commas
from rules.core.text.names import Names
from rules.core.text.render import Arg, Text, joined, verdict
from rules.errors import Refusal
from rules.gurps.catalogue.rows import Power
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.skills import power_row
from rules.gurps.character.stats import is_dead, qp_left, stats_of
from rules.gurps.checks.modifiers import condition_terms, difficulty_term
from rules.gurps.checks.roll import SuccessRoll, outcome_words, roll, show_roll
from rules.gurps.combat.range import range_penalty
from rules.gurps.health.damage import roll_damage
from rules.gurps.health.damage_dice import read_damage
from rules.gurps.powers.qp import casting_cost, show_qp_spent
from rules.gurps.powers.resistance import RESISTED, WILLING, choose_resistance, is_resisted, resists


def cast(scene: GameScene, request: Cast) -> None:
    book = scene.book
    caster, _ = turns.use_turn(scene, scene[request.who])
    if not caster.build.powers:
        raise Refusal(f"{caster.name} has no powers. Learn one with /xp attempt.")
    known = Names("power", ((power.name, power) for power in caster.build.powers)).find(
        request.power
    )
    power, stats = power_row(book, known), stats_of(book, caster.build)
    target = _target(scene, caster, power, request)
    total, names, words = read_typed(request.modifier, names_with_commas(book), (WILLING, RESISTED))
    if len(words) > 1 or (words and target.id == caster.id):
        raise Refusal(f"Say either {WILLING} or {RESISTED}, and only of another character.")
    terms = [difficulty_term(book, name) for name in names]
    gap = distances.declare(scene, caster.id, request.targets, request.range)
    terms += [("", total), ("range", range_penalty(gap) if gap else 0)]
    success_roll = SuccessRoll(
        known.name, stats.powers[known.name], terms + condition_terms(book, caster, "checks")
    )
    cost = casting_cost(caster, power, request.amount, qp_left(caster, stats))
    scene.put(caster := replace(caster, qp_spent=caster.qp_spent + cost))
    resistance = None
    if target.id != caster.id and is_resisted(scene, caster, target, power, words):
        resistance = choose_resistance(scene, target, caster, known.name)

    result = roll(scene, caster, "power", success_roll)
    with scene.events.caused(caster, known.name) as use:
        show_roll(scene, caster, success_roll, result)
        outcome = [outcome_words(caster, result)]
        if result.success and resistance and resists(scene, caster, target, resistance[0], result):
            outcome = [Text("**Resisted**")]
        elif result.success:
            # After a resistance roll the contest decided it, so the caster's margin is left out.
            outcome = [verdict(True)] if resistance else outcome
            outcome += _take_effect(scene, caster, scene[target.id], power)
        show_qp_spent(scene, caster, cost)
        if resistance:
            show_qp_spent(scene, scene[target.id], resistance[1])
    on = "" if target.id == caster.id else Text(" on {}", target)
    line = Text("{} uses {}{}: {}", caster, known.name, on, joined(outcome, ", "))
    use.lead(Attempt("cast", caster, target if on else None, known.name, line))


def _target(
    scene: GameScene, caster: GurpsCharacter, power: Power, request: Cast
) -> GurpsCharacter:
    if len(request.targets) > 1:
        raise Refusal("A power has one target at a time.")
    if not request.targets and (power.damage or power.modifier < 0):
        raise Refusal(f"Name the target of {power.name}.")
    target = scene[request.targets[0]] if request.targets else caster
    if power.damage and is_dead(target, stats_of(scene.book, target.build)):
        raise Refusal(f"{target.name} is already dead.")
    return target


def _take_effect(
    scene: GameScene, caster: GurpsCharacter, target: GurpsCharacter, power: Power
) -> list[Arg]:
    """Apply a power's modifier and damage. Returns what it did in words, for the headline."""
    done = []
    if power.modifier:
        effect = Effect(power.name, {power.applies: power.modifier}, seconds=power.seconds)
        scene.put(target := with_effect(target, turns.starting_now(scene, target, effect)))
        done.append(describe_effect(target, effect, scene.system.round_seconds))
    if damage_dice := read_damage(power.damage):
        stats = stats_of(scene.book, caster.build)
        _, harm = roll_damage(scene, caster, target, damage_dice.wielded(stats.thrust, stats.swing))
        done.append(harm)
    return done
