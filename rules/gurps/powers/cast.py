"""`/cast`: paying for a power, rolling for it and applying what it does."""

from msgspec.structs import replace

from rules.core.character.effects import describe_new_effect, with_effect
from rules.core.character.model import Effect
from rules.core.combat import turns
from rules.core.events.facts import Dealt
from rules.core.events.kinds import Attempt, Health
from rules.core.map import distances
from rules.core.mechanics.modifiers import read_typed
from rules.core.requests import Cast
from rules.core.text.lists import names_with_commas
from rules.core.text.names import Names
from rules.core.text.render import Arg, Secret, Text, face_list, joined, rolled, secret_if, verdict
from rules.errors import NeedsFoe, NothingToDo, Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import Power
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.skills import power_row
from rules.gurps.character.stats import is_dead, qp_left, stats_of
from rules.gurps.checks.modifiers import condition_terms, difficulty_term
from rules.gurps.checks.roll import (
    LOWEST_TRIED,
    SuccessRoll,
    outcome_words,
    roll,
    roll_for_table,
    show_roll,
)
from rules.gurps.combat.range import range_penalty
from rules.gurps.health.crippling import announce_mending
from rules.gurps.health.damage import harm_words, roll_damage
from rules.gurps.health.damage_dice import MOST_DICE, read_damage
from rules.gurps.health.healing import with_injury_healed, with_wounds_healed
from rules.gurps.health.hindrances import take_turn
from rules.gurps.health.wounds import injury_to_heal
from rules.gurps.powers.healing_amount import Healing, read_healing
from rules.gurps.powers.qp import casting_cost, require_amount, show_qp_spent
from rules.gurps.powers.resistance import (
    RESISTED,
    WILLING,
    choose_resistance,
    is_resisted,
    limit_is_secret,
    limited_by,
    resists,
)
from rules.gurps.powers.rituals import pay_for_ritual


def cast(scene: GameScene, request: Cast) -> None:
    book, caster = scene.book, scene[request.who]
    if not caster.build.powers:
        advice = "" if caster.npc else " Learn one with /xp attempt."
        raise Refusal(f"{caster.name} has no powers.{advice}")
    known = Names("power", ((power.name, power) for power in caster.build.powers)).find(
        request.power
    )
    power, stats = power_row(book, known), stats_of(book, caster.build)
    # Before anything that depends on how people now are, so that orders can refuse it at once.
    if request.amount is not None:
        require_amount(power, request.amount)
    caster = take_turn(scene, caster)
    target = _target(scene, caster, power, request)
    total, names, words = read_typed(request.modifier, names_with_commas(book), (WILLING, RESISTED))
    if len(words) > 1 or (words and target.id == caster.id):
        raise Refusal(f"Say either {WILLING} or {RESISTED}, and only of another character.")
    terms = [difficulty_term(book, name) for name in names]
    gap = distances.declare(scene, caster.id, request.targets, request.range)
    if target.id != caster.id:
        distances.require_sight(scene, caster, target)
    terms += [("", total), ("range", range_penalty(gap) if gap else 0)]
    success_roll = SuccessRoll(
        known.name, stats.powers[known.name], terms + condition_terms(book, caster, "checks")
    )
    if caster.ritual_energy:
        cost, qp = pay_for_ritual(scene, caster, power, request.amount)
    else:
        cost = qp = casting_cost(caster, power, request.amount, qp_left(caster, stats))
        scene.put(replace(caster, qp_spent=caster.qp_spent + cost))
    caster = scene[caster.id]
    resistance, secret = None, False
    resisted = target.id != caster.id and is_resisted(scene, caster, target, power, words)
    # A casting that is too hard to roll never reaches its target.
    if resisted and success_roll.target >= LOWEST_TRIED:
        resistance = choose_resistance(scene, target, caster, known.name)
        secret = limit_is_secret(success_roll, target)
        success_roll = limited_by(success_roll, resistance[0])

    result = roll(scene, caster, "power", success_roll)
    with scene.events.caused(caster, known.name) as use:
        health = scene.events.outcome()
        show_roll(scene, caster, success_roll, result, secret=secret)
        outcome = [outcome_words(caster, result, secret=secret)]
        if result.success and resistance and resists(scene, caster, target, resistance[0], result):
            outcome = [Text("**Resisted**")]
        elif result.success:
            # After a resistance roll the contest decided it, so the caster's margin is left out.
            outcome = [verdict(True)] if resistance else outcome
            outcome += _take_effect(scene, caster, scene[target.id], power, cost)
            if power.damage or power.heals:
                state = turns.condition(scene, scene[target.id])
                health.lead(Health(target, state), "health")
        elif result.critical:
            roll_for_table(scene, caster)
        show_qp_spent(scene, caster, qp)
        if request.amount and not caster.ritual_energy:
            _show_overspending(scene, caster, power, cost)
        if resistance:
            show_qp_spent(scene, scene[target.id], resistance[1])
    on = "" if target.id == caster.id else Text(" on {}", target)
    used = secret_if(caster.hidden, known.name, "a power")
    line = Text("{} uses {}{}: {}", caster, used, on, joined(outcome, ", "))
    woken = target if target.unconscious and not scene[target.id].unconscious else None
    use.lead(Attempt("cast", caster, target if on else None, known.name, line, woken=woken))


def _show_overspending(scene: GameScene, caster: GurpsCharacter, power: Power, cost: int) -> None:
    """Say so if QP beyond the power's cost changed none of its figures."""
    if power.cost is None or cost <= power.cost:
        return
    if not ((healing := read_healing(power.heals)) and healing.per_qp):
        spent = Text("{} needs only {} QP, and {} spent {}.", power.name, power.cost, caster, cost)
        # Not a detail, which the GM would miss in a summary of orders.
        scene.say("{}", secret_if(caster.npc, Text("{} The GM says what more adds.", spent)))


def attack_powers(book: Book, caster: GurpsCharacter) -> list[str]:
    """Their powers that do damage at a fixed cost that they can pay, by most damage on average."""
    if not caster.build.powers:
        return []
    stats, means = stats_of(book, caster.build), {}
    for known in caster.build.powers:
        power = power_row(book, known)
        damage = read_damage(power.damage)
        if damage and power.cost is not None and power.cost <= qp_left(caster, stats):
            damage = damage.wielded(stats.thrust, stats.swing)
            # In halves of a point.
            means[known.name] = (7 * damage.dice + 2 * damage.adds) * damage.times
    return sorted(means, key=means.__getitem__, reverse=True)


def _target(
    scene: GameScene, caster: GurpsCharacter, power: Power, request: Cast
) -> GurpsCharacter:
    if len(request.targets) > 1:
        raise Refusal("A power has one target at a time.")
    harmful = power.damage or power.modifier < 0
    if harmful and not request.targets:
        raise NeedsFoe(f"Name the target of {power.name}.")
    target = scene[request.targets[0]] if request.targets else caster
    if harmful:
        scene.require_open_to_attack(target, power.name)
    if harmful and is_dead(target, stats_of(scene.book, target.build)):
        raise Refusal(f"{target.name} is already dead.")
    if power.heals and not power.damage:
        if is_dead(target, stats_of(scene.book, target.build)):
            raise Refusal(f"{target.name} is dead, and beyond healing.")
        if not (target.wounds or target.carried_injury or target.unconscious or power.modifier):
            advice = "" if request.targets else "Name the patient as the target."
            raise NothingToDo(f"{target.name} is unhurt.", advice)
    return target


def _take_effect(
    scene: GameScene, caster: GurpsCharacter, target: GurpsCharacter, power: Power, cost: int
) -> list[Arg]:
    """Apply a power's modifier, damage and healing. Returns what it did, for the headline."""
    done = []
    if power.modifier:
        effect = Effect(power.name, {power.applies: power.modifier}, seconds=power.seconds)
        stored = turns.starting_now(scene, target, effect)
        scene.put(target := with_effect(target, stored))
        done.append(describe_new_effect(target, effect, stored, scene.system.round_seconds))
    if damage_dice := read_damage(power.damage):
        stats = stats_of(scene.book, caster.build)
        harm = roll_damage(scene, caster, target, damage_dice.wielded(stats.thrust, stats.swing))
        words = harm_words(scene, target, [harm])
        if target.npc and harm.basic:
            words = Secret(words, joined([f"{harm.basic} damage before armour", words], ", "))
        done.append(words)
    if (healing := read_healing(power.heals)) and not scene[target.id].dead:
        done.append(_heal(scene, caster, scene[target.id], healing, cost))
    return done


def _heal(
    scene: GameScene, caster: GurpsCharacter, patient: GurpsCharacter, healing: Healing, cost: int
) -> Arg:
    stats, times = stats_of(scene.book, patient.build), cost if healing.per_qp else 1
    faces = scene.dice(caster, "healing", min(healing.dice * times, MOST_DICE), 6)
    total = max(sum(faces) + healing.adds * times, 0)
    if faces:
        working = f"{healing} {face_list(faces)}"
        scene.detail("Healing {}", rolled(working, total, secret=caster.npc))
    woke = "wakes" * bool(patient.unconscious and (total or healing.everything))
    # What an NPC needed would give away its PR.
    gained = total if patient.npc else min(total, injury_to_heal(patient, stats.pr))
    if healing.everything:
        scene.put(with_wounds_healed(patient, patient.wounds))
    elif total:
        scene.put(with_injury_healed(patient, stats.pr, total), Dealt(-gained, "injury"))
    announce_mending(scene, patient)
    amount = "every wound" if healing.everything else f"{gained} injury"
    healed = secret_if(caster.npc, f"heals {amount}", "heals")
    return joined([healed, woke], ", ") if gained or healing.everything or not woke else woke
