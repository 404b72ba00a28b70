"""One attack from the choice of defence to its wounds, whatever it is made with."""

from dataclasses import dataclass

from rules.core import turns
from rules.core.fight import Slot
from rules.core.options import Option
from rules.core.text import Arg, Text, plural, secret_if
from rules.errors import Refusal
from rules.paraspace import kinds, wounds
from rules.paraspace.arms import Blow
from rules.paraspace.book import Table
from rules.paraspace.character import Person, with_stance
from rules.paraspace.defences import (
    BARE_ARM_SA,
    ON_TARGET,
    Defence,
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


@dataclass(frozen=True, slots=True)
class Strike:
    """An attack that is paid for and ready to roll: a blow, a throw, gunfire or a bolt."""

    name: str
    bonus: Bonus
    blow: Blow
    missile: bool = False
    # One of situation.RANGES. None for a missile that takes no range modifier.
    band: str | None = None
    # For each roll, the recoil on each of its shots.
    volleys: tuple[tuple[int, ...], ...] = ((0,),)
    # Added to the first roll only.
    aim: int = 0
    # Whether it wounds a bare arm that parries it.
    armed: bool = True
    magical: bool = False
    # It only has to touch them.
    harmless: bool = False
    # For a blow carried by magic, what is added to a dodge, which is the only defence.
    remote: int | None = None
    # A last line of working, such as the rounds left.
    afterword: Arg = ""


def is_helpless(scene: Table, target: Person) -> bool:
    bracket = bracket_of(scene.book, target)
    if bracket >= Bracket.Deadly or wounds.is_down(target, bracket):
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
    for purpose, result, recoils in zip(purposes, results, strike.volleys, strict=True):
        shots = ", ".join(str(result.total + recoil) for recoil in recoils) if any(recoils) else ""
        scene.detail("{} {}{}", purpose.capitalize(), result.shown, shots and f" → {shots}")
    guard = None
    if defence:
        made = defend(scene, attacker, target, defence, zone)
        guard = made.total
        scene.detail("{} {}", defence.name, made.shown)
    _show_target_number(scene, target, strike, threat, harder, passive, defended=bool(defence))
    if target.stance.sprinting:
        scene.put(with_stance(scene[target.id], sprinting=False))

    amounts = _strike_amounts(results, strike, threat, guard, certain)
    on_target = any(result.total > ON_TARGET + harder.total for result in results)
    blocked = not amounts and on_target and defence is not None and defence.bare
    before = turns.condition(scene, scene[target.id]).words if amounts or blocked else ""
    if strike.harmless:
        hits = [(0, 0)] * len(amounts)
    else:
        hits = wounds.land(scene, target, threat.blow, amounts or [BARE_ARM_SA] * blocked)
    working = scene.events[first:]
    del scene.events[first:]
    _headline(scene, attacker, target, strike, defence if on_target and not amounts else None, hits)
    scene.events += working
    if strike.afterword:
        scene.detail("{}", strike.afterword)
    if hits:
        after = turns.condition(scene, scene[target.id])
        if after.words != before or any(damage for _, damage in hits):
            wounds.report(scene, target)
        if bracket_of(book, scene[target.id]) >= Bracket.Serious and after.words != before:
            scene.tempt(target)
    return [damage for _, damage in hits]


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


def _show_target_number(
    scene: Table,
    target: Person,
    strike: Strike,
    threat: Threat,
    harder: Bonus,
    passive: int,
    *,
    defended: bool,
) -> None:
    at = f"At {strike.band}. " if strike.band else ""
    if not threat.tn:
        scene.detail("{}Helpless, so only a natural 1 misses.", at)
    elif not defended:
        whole = harder.plus(passive, "shield")
        working = f" ({threat.tn - passive}{whole.working})" if whole.working else ""
        shown = secret_if(target.npc and passive > 0, working)
        scene.detail("{}No defence: must beat {}{}.", at, threat.tn + harder.total, shown)
    elif harder.working:
        least, more = ON_TARGET + harder.total, f"{harder.total:+}"
        why = harder.working.strip()
        scene.detail("{}Must beat {}, and the defence {} ({}).", at, least, more, why)
    elif at:
        scene.detail("{}", at.strip())


def _headline(
    scene: Table,
    attacker: Person,
    target: Person,
    strike: Strike,
    stopped_by: Defence | None,
    hits: list[tuple[int, int]],
) -> None:
    what: Arg = secret_if(attacker.hidden, f" ({strike.name})")
    dealt = wounds.damage_words(target, sum(f for f, _ in hits), sum(d for _, d in hits))
    if stopped_by:
        verb = "dodges" if stopped_by.kind == "dodge" else "parries"
        cost = Text(" bare-armed, taking {}", dealt) if hits else ""
        scene.say("{} {} {}{}{}.", target, verb, attacker, what, cost)
    elif not hits:
        scene.say("{} misses {}{}.", attacker, target, what)
    elif strike.harmless:
        scene.say("{} hits {}{}.", attacker, target, what)
    else:
        shots = sum(map(len, strike.volleys))
        count = f" with {len(hits)} of {plural(shots, 'shot')}" if shots > 1 else ""
        scene.say("{} hits {}{}{} for {}.", attacker, target, what, count, dealt)
