"""`/cast`: powers paid for in QP, and resisted with Quintessence."""

from msgspec.structs import replace

from rules.core.character.effects import describe_effect, with_effect
from rules.core.character.model import Effect
from rules.core.combat import turns
from rules.core.map import distances
from rules.core.requests import Act, Cast, split_modifiers, whole_number
from rules.core.text.lists import names_with_commas
from rules.core.text.names import Names, fold
from rules.core.text.pages import Choice
from rules.core.text.render import Arg, Text, joined, secret_if, verdict
from rules.errors import Refusal
from rules.gurps import rolls
from rules.gurps.checks import QUINTESSENCE, announce, resists
from rules.gurps.damage import read_harm
from rules.gurps.figures import figures, is_dead, qp_left
from rules.gurps.hero import Hero, Table
from rules.gurps.movement import range_penalty
from rules.gurps.rolls import Test
from rules.gurps.rows import Power
from rules.gurps.skills import power_row
from rules.gurps.wounds import deal

WILLING, RESISTED = "willing", "resisted"
_BOOSTS = (0, 1, 2, 3, 4, 5)


def cast(scene: Table, request: Cast) -> None:
    book = scene.book
    hero, _ = turns.use_turn(scene, scene[request.who])
    if not hero.build.powers:
        raise Refusal(f"{hero.name} has no powers. Learn one with /xp attempt.")
    known = Names("power", ((power.name, power) for power in hero.build.powers)).find(request.power)
    power, own = power_row(book, known), figures(book, hero.build)
    target = _target(scene, hero, power, request)
    total, names = split_modifiers(request.modifier, names_with_commas(book))
    words = {fold(name) for name in names} & {WILLING, RESISTED}
    if len(words) > 1 or (words and target.id == hero.id):
        raise Refusal(f"Say either {WILLING} or {RESISTED}, and only of another character.")
    terms = [rolls.difficulty(book, name) for name in names if fold(name) not in words]
    gap = distances.declare(scene, hero.id, request.targets, request.range)
    terms += [("", total), ("range", range_penalty(gap) if gap else 0)]
    test = Test(known.name, own.powers[known.name], terms + rolls.hindrances(book, hero, "checks"))
    cost = _cost(hero, power, request.amount, qp_left(hero, own))
    scene.put(hero := replace(hero, qp_spent=hero.qp_spent + cost))
    guard = None
    if target.id != hero.id and _is_resisted(scene, hero, target, power, words):
        guard = _declare_guard(scene, target, hero, known.name)

    result, first = rolls.roll(scene, hero, "power", test), len(scene.events)
    rolls.show(scene, hero, test, result)
    outcome = [rolls.outcome(hero, result)]
    if result.success and guard and resists(scene, hero, target, guard[0], result):
        outcome = [Text("**Resisted**")]
    elif result.success:
        # Past a resistance, the caster's own margin is not what decided it.
        outcome = [verdict(True)] if guard else outcome
        outcome += _take_effect(scene, hero, scene[target.id], power)
    _show_spent(scene, hero, cost)
    if guard:
        _show_spent(scene, scene[target.id], guard[1])
    on = "" if target.id == hero.id else Text(" on {}", target)
    scene.lead(first, Text("{} uses {}{}: {}", hero, known.name, on, joined(outcome, ", ")))


def _target(scene: Table, hero: Hero, power: Power, request: Cast) -> Hero:
    if len(request.targets) > 1:
        raise Refusal("A power has one target at a time.")
    if not request.targets and (power.damage or power.modifier < 0):
        raise Refusal(f"Name the target of {power.name}.")
    target = scene[request.targets[0]] if request.targets else hero
    if power.damage and is_dead(target, figures(scene.book, target.build)):
        raise Refusal(f"{target.name} is already dead.")
    return target


def _cost(hero: Hero, power: Power, amount: int | None, left: int) -> int:
    cost = power.cost if amount is None else amount
    if cost is None:
        raise Refusal(f"The cost of {power.name} varies. Give the QP to spend as the amount.")
    if cost < (power.cost or 0):
        raise Refusal(f"{power.name} costs at least {power.cost or 0} QP.")
    if cost > left:
        raise Refusal(f"That costs {cost} QP, and {hero.name} has {left}. Rest restores them.")
    return cost


def _show_spent(scene: Table, hero: Hero, cost: int) -> None:
    if cost:
        left = qp_left(hero, figures(scene.book, hero.build))
        scene.detail("{}", secret_if(hero.npc, Text("{} spends {} QP; {} left.", hero, cost, left)))


def _is_resisted(scene: Table, hero: Hero, target: Hero, power: Power, words: set[str]) -> bool:
    if is_dead(target, figures(scene.book, target.build)):
        return False
    if scene.fighting(hero) and scene.fighting(target):
        foe = scene.combatant(hero).side != scene.combatant(target).side
    else:
        foe = hero.npc != target.npc
    if WILLING in words:
        if foe and not scene.by_gm:
            raise Refusal(f"Only a GM can say that {target.name} is willing.")
        return False
    if RESISTED in words or power.resisted == "always":
        return True
    return power.resisted == "foes" and (foe or bool(power.damage) or power.modifier < 0)


def _declare_guard(scene: Table, hero: Hero, attacker: Hero, power: str) -> tuple[Test, int]:
    """The roll that will resist, and the QP paid for it before anybody rolls."""
    own = figures(scene.book, hero.build)
    skill = None if hero.unconscious else own.best_in("mental defence")
    left = qp_left(hero, own)
    boost: int | None = min(hero.boost, left)
    if skill is None or skill[1] + min(hero.boost, left) <= own.quintessence:
        boost = None
    if skill and scene.standing_defence(hero) == "ask":
        # The choices are public, so an NPC's do not stop at the QP that it has left.
        amounts = {*_BOOSTS} if hero.npc else {min(n, left) for n in (*_BOOSTS, hero.boost, left)}
        choices = [
            Choice(str(n), f"{skill[0]} +{n} QP" if n else skill[0]) for n in sorted(amounts)
        ]
        prompt = Text("{} turns {} on {}. How do they resist?", attacker, power, hero)
        default = "score" if boost is None else str(max(n for n in amounts if n <= boost))
        choices.insert(0, Choice("score", QUINTESSENCE))
        answer = scene.ask(hero, "resistance", prompt, choices, default)
        boost = None if answer == "score" else min(int(answer), left)
    return _guard(scene, hero, boost, []), boost or 0


def _guard(scene: Table, hero: Hero, boost: int | None, terms: list[rolls.Term]) -> Test:
    """Pay for a boost to their mental defence skill; with None they roll the score."""
    own = figures(scene.book, hero.build)
    terms = terms + rolls.hindrances(scene.book, hero, "resistance")
    skill = own.best_in("mental defence")
    if boost is None or skill is None:
        return Test(QUINTESSENCE, own.quintessence, terms, always=True, base="base")
    if boost:
        scene.put(replace(hero, qp_spent=hero.qp_spent + boost))
    return Test(*skill, [("QP", boost), *terms], always=True)


def _take_effect(scene: Table, hero: Hero, target: Hero, power: Power) -> list[Arg]:
    """Returns what it did, for the headline."""
    done = []
    if power.modifier:
        effect = Effect(power.name, {power.applies: power.modifier}, seconds=power.seconds)
        scene.put(target := with_effect(target, turns.starting_now(scene, target, effect)))
        done.append(describe_effect(target, effect, scene.system.round_seconds))
    if harm := read_harm(power.damage):
        own = figures(scene.book, hero.build)
        done.append(deal(scene, hero, target, harm.wielded(own.thrust, own.swing)))
    return done


def resist(scene: Table, hero: Hero, request: Act) -> None:
    """Against something that the GM describes. It takes no turn."""
    own = figures(scene.book, hero.build)
    if is_dead(hero, own):
        raise Refusal(f"{hero.name} is dead.")
    skill, boost = None if hero.unconscious else own.best_in("mental defence"), None
    if request.detail:
        boost = whole_number(request.detail.lower().removesuffix("qp"))
        if skill is None:
            raise Refusal("A boost needs a skill such as Mind Block. Leave the detail out.")
        if boost is None or not 0 <= boost <= qp_left(hero, own):
            raise Refusal(f"Give the QP to spend, from 0 to {qp_left(hero, own)}.")
    elif skill and skill[1] > own.quintessence:
        boost = 0
    test = _guard(scene, hero, boost, rolls.modifier_terms(scene.book, request.modifier))
    announce(scene, hero, test, "resistance")
    _show_spent(scene, scene[hero.id], boost or 0)
