"""One attack from the choice of defence to its wounds, whatever it is made with."""

from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.options import Option
from rules.errors import Refusal
from rules.paraspace import account, health, kinds, wounds
from rules.paraspace.arms import Blow, Strike
from rules.paraspace.book import Table
from rules.paraspace.character import Person, with_stance
from rules.paraspace.defences import (
    BARE_ARM_SA,
    ON_TARGET,
    Threat,
    choose,
    defend,
    legal_defences,
    strike_amount,
    zone_of,
)
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.magic import states
from rules.paraspace.rolls import Bonus, Bracket, Result, outcomes, roll
from rules.paraspace.situation import ANY_ATTACK, POINT_BLANK, Situation, missile_modifiers

PASSIVE_SHIELDS = Option(
    "paraspace.passive_shields",
    "Passive shields",
    "A shield adds twice its PAR to the TN of an undefended strike",
)
HELPLESS_TN = 5


def is_helpless(scene: Table, target: Person) -> bool:
    bracket = bracket_of(scene.book, target)
    if bracket >= Bracket.Deadly or health.is_down(target, bracket):
        return True
    if target.effects and kinds.BLIND in figures(scene.book, target).modifiers.flags:
        return True
    return scene.fighting(target) and scene.combatant(target).surprised


def require_alive(scene: Table, target: Person) -> None:
    if bracket_of(scene.book, target) is Bracket.Dead:
        raise Refusal(f"{target.name} is already dead. Choose another target.")


def resolve(
    scene: Table,
    attacker: Person,
    target: Person,
    strike: Strike,
    situation: Situation,
    slot: Slot | None,
) -> list[int]:
    """Play it out and tell the table. Returns the damage of each hit, after armour."""
    book, attacker, target = scene.book, scene[attacker.id], scene[target.id]
    if attacker.effects or target.effects:
        magical = strike.magical or "magical" in situation.rows
        if not states.can_touch(scene, attacker, target, magical=magical):
            scene.say("{}'s attack passes straight through {}.", attacker, target)
            return []
        target = scene[target.id]
    tn = HELPLESS_TN if is_helpless(scene, target) else situation.amount("awareness", ON_TARGET)
    certain = strike.band == POINT_BLANK and tn <= HELPLESS_TN
    bonus = strike.bonus.plus(situation.number, "modifier")
    harder = Bonus()
    if strike.missile:
        marked = figures(book, target).modifiers.on(kinds.MISSILES_AT_THEM)
        bonus = bonus.plus(situation.amount("off the cuff"), "off the cuff").plus(marked, "marked")
        harder = harder if certain else missile_modifiers(book, situation, target, strike.band)
    elif named := [row.name for row in situation.rows.values() if row.group not in ANY_ATTACK]:
        raise Refusal(f"{named[0]} is for missiles. Hand to hand, give a number such as -2.")
    passive = 0 if certain else _passive_defence(scene, target)
    bonuses = [bonus.plus(strike.aim, "aim"), *[bonus] * (len(strike.volleys) - 1)]
    bracket = bracket_of(book, attacker)
    threat = Threat(
        tuple(
            (outcomes(each.total, bracket), recoils)
            for each, recoils in zip(bonuses, strike.volleys, strict=True)
        ),
        strike.blow._replace(shift=situation.amount("weapon size"))
        if situation.rows
        else strike.blow,
        0 if certain else tn + passive,
        harder.total,
    )

    zone, defence = zone_of(scene, attacker, slot), None
    if tn > HELPLESS_TN and "no defence" not in situation.rows:
        legal = legal_defences(
            scene, target, zone, missile=strike.missile, armed=strike.armed, remote=strike.remote
        )
        defence = choose(scene, attacker, target, legal, threat, strike.name)

    first = len(scene.events)
    purposes = _purposes(strike)
    results = [
        roll(scene, attacker, purpose, each, bracket, against=(target,))
        for purpose, each in zip(purposes, bonuses, strict=True)
    ]
    account.show_strikes(scene, strike, purposes, results)
    guard = None
    if defence:
        made = defend(scene, attacker, target, defence, zone)
        guard = made.total
        scene.detail("{} {}", defence.brief, made.shown)
    on_target = any(result.total > ON_TARGET + harder.total for result in results)
    if defence:
        account.show_defended(scene, strike, harder, on_target=on_target)
    else:
        account.show_undefended(scene, target, strike, threat.tn, harder, passive)
    if target.stance.sprinting:
        scene.put(with_stance(scene[target.id], sprinting=False))
    amounts = _strike_amounts(results, strike, threat, guard, certain)
    stopped_by = defence if on_target and not amounts else None
    if strike.harmless:
        hits = [wounds.Hit(sa) for sa in amounts]
    elif stopped_by and stopped_by.bare:
        hits = _wound(scene, attacker, target, threat.blow, [BARE_ARM_SA])
    else:
        hits = _wound(scene, attacker, target, threat.blow, amounts) if amounts else []
    headline = account.headline(scene, attacker, target, strike, stopped_by, hits)
    scene.lead(first, headline)
    if strike.afterword:
        scene.detail("{}", strike.afterword)
    return [hit.damage for hit in hits]


def _wound(
    scene: Table, attacker: Person, target: Person, blow: Blow, amounts: list[int]
) -> list[wounds.Hit]:
    target, first = scene[target.id], len(scene.events)
    before, layers = turns.condition(scene, target).words, figures(scene.book, target).layers
    hits = wounds.land(scene, target, blow, amounts)
    line = account.damage_line(attacker, target, blow, layers, hits)
    scene.lead(first, line, "detail")
    target = scene[target.id]
    changed = turns.condition(scene, target).words != before
    if changed and bracket_of(scene.book, target) >= Bracket.Serious:
        scene.tempt(target)
    return hits


def _passive_defence(scene: Table, target: Person) -> int:
    if not scene.is_on(PASSIVE_SHIELDS):
        return 0
    held = figures(scene.book, target).held
    return max((2 * (arm.row.par or 0) for arm in held if arm.shield and arm.row), default=0)


def _purposes(strike: Strike) -> list[str]:
    if len(strike.volleys) == 1:
        return ["strike"]
    noun = "shot" if len(strike.volleys[0]) == 1 else "volley"
    return [f"{noun} {number}" for number in range(1, len(strike.volleys) + 1)]


def _strike_amounts(
    results: list[Result], strike: Strike, threat: Threat, guard: int | None, certain: bool
) -> list[int]:
    amounts = []
    for result, recoils in zip(results, strike.volleys, strict=True):
        for recoil in recoils:
            sa = strike_amount(result.total + recoil, threat, guard)
            if certain:
                sa = 0 if result.natural_one else max(sa, 1)
            if sa > 0:
                amounts.append(sa)
    return amounts
