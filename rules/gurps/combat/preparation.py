"""Aim, Evaluate and Feint: a turn spent to help the attack of the next."""

from fractions import Fraction

from msgspec.structs import replace

from rules.core.events.kinds import Attempt, results_of
from rules.core.map import distances
from rules.core.orders import orders
from rules.core.requests import Act, Gear
from rules.core.text.names import listed
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.gurps.character.model import GameScene, GurpsCharacter, Preparation
from rules.gurps.character.stats import Strike, is_dead, stats_of
from rules.gurps.checks.modifiers import condition_terms, modifier_terms
from rules.gurps.checks.roll import SuccessRoll, roll, show_roll
from rules.gurps.combat.range import reach, step_distance
from rules.gurps.combat.to_hit import MOST_EVALUATE, aim_bonus, melee_terms, prepared
from rules.gurps.combat.weapons import require_usable, strikes_for
from rules.gurps.gear.ammunition import reload, shots_left
from rules.gurps.gear.commands import gear
from rules.gurps.health.hindrances import attack_terms, take_turn


def foe_of(
    scene: GameScene, character: GurpsCharacter, request: Act, melee_reach: Fraction | None = None
) -> GurpsCharacter:
    """The target named, or else the foe whom they are already fighting or mean to. With a
    `melee_reach`, a foe beyond it and a step is passed over if another is within it."""
    if request.targets or not scene.fighting(character):
        target = scene.other(request)
        if is_dead(target, stats_of(scene.book, target.build)):
            raise Refusal(f"{target.name} is already dead.")
        return target
    combatant = scene.combatant(character)
    standing = [foe.id for foe in distances.standing_foes(scene, character)]
    likely = [character.preparation.target] if character.preparation else []
    meant: list[int] = []
    if given := combatant.orders:
        meant = [who for step in (*given.steps[given.done :], given.then) for who in step.targets]
        likely += meant
    elif combatant.last_attack:
        likely += combatant.last_attack.targets
    if melee_reach is not None and (near := _in_reach(scene, character, standing, melee_reach)):
        # Orders may be preparing for a foe who has yet to come close.
        standing = [who for who in standing if who in near or who in meant]
    if (given or len(standing) == 1) and (first := orders.first_foe(scene, character)):
        likely.append(first.id)
    who = next((who for who in likely if who in standing), None)
    if who:
        return scene[who]
    seen = [scene[foe] for foe in standing if not scene[foe].hidden]
    if not seen:
        raise distances.no_foe(scene, character)
    if len(seen) == 1 and melee_reach is not None:
        return seen[0]
    attackers = [foe for foe in seen if distances.last_attacked(scene, foe, character)]
    if len(attackers) == 1:
        return attackers[0]
    raise Refusal(f"Name the target: {listed([foe.name for foe in seen])}.")


def _in_reach(
    scene: GameScene, character: GurpsCharacter, foes: list[int], melee_reach: Fraction
) -> list[int]:
    step = step_distance(scene.book, character)
    gaps = {who: distances.between(scene, character.id, who) for who in foes}
    return [who for who in foes if distances.within(scene, gaps[who], melee_reach, step)]


def _strike_for(scene: GameScene, character: GurpsCharacter, typed: str, *, melee: bool) -> Strike:
    """The weapon named, or else the one that their orders or their last turn would use."""
    stats = stats_of(scene.book, character.build)
    ordered = scene.combatant(character).orders if scene.fighting(character) else None
    named = getattr(ordered.then, "weapon", "") if ordered else ""
    # A detail that names no weapon is only description.
    tried = [name for name in (typed, named) if name and stats.strikes_by_name.matches(name)]
    strikes = strikes_for(character, stats, tried[0] if tried else "", melee=melee)
    if not strikes:
        kind = "melee" if melee else "ranged"
        if not any((strike.use.delivery == "melee") == melee for strike in stats.strikes):
            raise Refusal(f"{character.name} has no {kind} weapon.")
        raise Refusal(f"{character.name} has no {kind} weapon ready. Take one up with /gear equip.")
    return strikes[0]


def _prepare(
    scene: GameScene, character: GurpsCharacter, preparation: Preparation | None, strike: Strike
) -> None:
    """A plain attack will then be made with this strike."""
    last = strike.label if scene.fighting(character) else ""
    scene.put(replace(scene[character.id], preparation=preparation, last_strike=last))


def _put_off_order(scene: GameScene, character: GurpsCharacter, request: Act) -> bool:
    """If this is the step that their orders have just reached, keep it for their next turn."""
    given = scene.combatant(character).orders if scene.fighting(character) else None
    if not (given and given.done and given.steps[given.done - 1] == replace(request, who=0)):
        return False
    scene.update_combatant(character, orders=replace(given, done=given.done - 1))
    return True


def _readies_first(
    scene: GameScene, character: GurpsCharacter, request: Act, strike: Strike
) -> bool:
    """Orders spend a turn readying a weapon that is put away. Anyone else must have it ready."""
    if not strike.weapon.ready and _put_off_order(scene, character, request):
        gear(scene, Gear(who=character.id, verb="equip", item=strike.weapon.name))
        return True
    require_usable(character, strike)
    return False


def aim(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    strike = _strike_for(scene, character, request.detail, melee=False)
    if _readies_first(scene, character, request, strike):
        return
    if shots_left(strike) == 0 and _put_off_order(scene, character, request):
        reload(scene, character, strike.label)
        return
    character = take_turn(scene, character, uses_preparation=True)
    target = foe_of(scene, character, request)
    name = strike.weapon.name
    distances.require_sight(scene, character, target)
    if shots_left(strike) == 0:
        raise Refusal(f"{name} is empty. Load it with /gear reload.")
    before = prepared(character, "aim", target)
    count = 1 + (before.amount if before and before.weapon == name else 0)
    _prepare(scene, character, Preparation("aim", target.id, count, name), strike)
    bonus = secret_if(character.npc, f": +{aim_bonus(strike.use, count)} to the next shot")
    scene.note(character, "{} aims {} at {}{}.", character, name, target, bonus)


def _longest_reach(scene: GameScene, character: GurpsCharacter) -> Fraction:
    strikes = stats_of(scene.book, character.build).strikes
    ready = (s.use for s in strikes if s.use.delivery == "melee" and s.weapon.ready)
    return max(map(reach, ready), default=Fraction(0))


def evaluate(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    character = take_turn(scene, character, uses_preparation=True)
    target = foe_of(scene, character, request, _longest_reach(scene, character))
    before = prepared(character, "evaluate", target)
    bonus = min(1 + (before.amount if before else 0), MOST_EVALUATE)
    scene.put(replace(character, preparation=Preparation("evaluate", target.id, bonus)))
    scene.note(
        character, "{} evaluates {}: +{} to the next blow or feint.", character, target, bonus
    )


def feint(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    strike = _strike_for(scene, character, request.detail, melee=True)
    if _readies_first(scene, character, request, strike):
        return
    book, character = scene.book, take_turn(scene, character, uses_preparation=True)
    target = foe_of(scene, character, request, reach(strike.use))
    if target.unconscious:
        raise Refusal(f"{target.name} is unconscious, and has no defence to draw out.")
    gap, step = distances.between(scene, character.id, target.id), step_distance(book, character)
    distances.close_to_strike(scene, character, target, gap, reach(strike.use), step)
    # The step may have taken an NPC out of the fog.
    character = scene[character.id]
    terms = modifier_terms(book, request.modifier) + melee_terms(book, character, target)
    mine = SuccessRoll("Feint", strike.level, terms)
    levels = [s.level for s in stats_of(book, target.build).strikes if s.use.delivery == "melee"]
    terms = condition_terms(book, target, "checks") + attack_terms(book, target, melee=False)
    theirs = SuccessRoll("Feint", max([*levels, target.build.dx]), terms, always_rolled=True)
    result, margin = roll(scene, character, "feint", mine), 0
    with scene.events.outcome() as outcome:
        show_roll(scene, character, mine, result, character)
        if result.success:
            answer = roll(scene, target, "contest", theirs)
            show_roll(scene, target, theirs, answer, target)
            margin = max(result.margin - max(answer.margin, 0) * answer.success, 0)
    _prepare(scene, character, Preparation("feint", target.id, margin) if margin else None, strike)
    # The margin would give away an NPC's skill.
    by = secret_if(character.npc or target.npc, f"-{margin} to", "a weaker")
    effect = Text("**Success**, {} defence against the next turn's attack", by)
    line = Text(
        "{} feints at {}: {}", character, target, effect if margin else Text("**No effect**")
    )
    outcome.lead(
        Attempt("checked", character, target, "Feint", line, reached=results_of(margin > 0))
    )
