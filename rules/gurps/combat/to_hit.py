"""The modifiers of a roll to hit."""

from rules.core.map.measures import Gap
from rules.core.mechanics.modifiers import Term
from rules.core.text.names import fold
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.combat_rows import Manoeuvre
from rules.gurps.catalogue.rows import WeaponUse
from rules.gurps.character.model import GurpsCharacter, Location, Preparation
from rules.gurps.character.stats import Strike, physical_defence, stats_of
from rules.gurps.checks.modifiers import condition_terms
from rules.gurps.checks.roll import LOWEST_TRIED, SuccessRoll
from rules.gurps.combat.modes import BOUND, AttackOptions
from rules.gurps.combat.range import range_penalty
from rules.gurps.gear.weapon_figures import rate_of_fire
from rules.gurps.health.hindrances import attack_terms, hindrances
from rules.maths import round_up

PD = "PD"
LEAST_DECEPTIVE_SKILL = 10
MOST_EVALUATE = 3
MOST_EXTRA_AIM = 2


def prepared(character: GurpsCharacter, kind: str, target: GurpsCharacter) -> Preparation | None:
    """Their Aim, Evaluate or Feint, if it is of this kind and at this target."""
    ready = character.preparation
    return ready if ready and (ready.kind, ready.target) == (kind, target.id) else None


def aim_bonus(use: WeaponUse, turns: int) -> int:
    """A scope counts once they have aimed for as many turns as its bonus."""
    return use.acc + min(turns - 1, MOST_EXTRA_AIM) + use.scope * (turns >= use.scope)


def rapid_fire_bonus(book: Book, shots: int) -> int:
    """Past the last step of the scale, each doubling adds 1."""
    scale = book.scales["Rapid fire"]
    return scale.band(shots) + max((shots // scale.steps[-1]).bit_length() - 1, 0)


def projectiles(use: WeaponUse, shots: int) -> int:
    return shots * rate_of_fire(use.rof).pellets if use.rof else shots


def manoeuvre_modifier(character: GurpsCharacter, row: Manoeuvre, use: WeaponUse) -> int:
    if use.delivery != "melee":
        return min(row.ranged or 0, use.bulk) if row.movement == "full" else row.ranged or 0
    traits = [fold(name) for name in (*character.build.traits, *character.build.other_traits)]
    halved = any(trait.startswith(fold(name)) for name in row.halved_by for trait in traits)
    return -(-row.melee // 2) if halved else row.melee


def melee_terms(book: Book, attacker: GurpsCharacter, target: GurpsCharacter) -> list[Term]:
    """What counts on any blow, feint or grab: wounds, effects, hindrances and Evaluate."""
    terms = condition_terms(book, attacker, "attacks") + attack_terms(book, attacker, melee=True)
    if evaluated := prepared(attacker, "evaluate", target):
        terms.append(("Evaluate", evaluated.amount))
    return terms


def _ranged_terms(
    book: Book,
    attacker: GurpsCharacter,
    target: GurpsCharacter,
    strike: Strike,
    options: AttackOptions,
) -> list[Term]:
    terms = condition_terms(book, attacker, "attacks") + attack_terms(book, attacker, melee=False)
    aim = prepared(attacker, "aim", target)
    if aim and aim.weapon == strike.weapon.name and options.movement != "full":
        terms.append(("Aim", aim_bonus(strike.use, aim.amount)))
    if (count := projectiles(strike.use, options.shots)) > 1:
        terms.append(("rapid fire", rapid_fire_bonus(book, count)))
    terms += [(f"target {row.name.lower()}", row.shot) for row in hindrances(book, target)]
    return [*terms, ("size", target.build.size)]


def roll_to_hit(
    book: Book,
    attacker: GurpsCharacter,
    target: GurpsCharacter,
    strike: Strike,
    options: AttackOptions,
    gap: Gap | None,
    place: Location | None,
) -> SuccessRoll:
    melee, terms = strike.use.delivery == "melee", list(options.terms)
    if melee:
        terms += melee_terms(book, attacker, target)
    else:
        terms += _ranged_terms(book, attacker, target, strike, options)
    for row in options.manoeuvres:
        label = "all-out" if row.all_out else row.name
        terms.append((label, manoeuvre_modifier(attacker, row, strike.use)))
    if options.deceptive:
        terms.append(("Deceptive", -2 * options.deceptive))
    if place:
        terms.append((place.name.lower(), place.penalty))
    if gap and not melee:
        terms.append(("range", range_penalty(gap)))
    if not (strike.weapon.supernatural or BOUND in options.circumstances):
        terms.append((PD, -physical_defence(target, stats_of(book, target.build))))
    success_roll = SuccessRoll("Strike", strike.level, terms)
    for row in options.manoeuvres:
        if melee and row.most_skill is not None:
            success_roll = success_roll.at_most(row.most_skill)
    return success_roll


def only_secret_pd_stops(
    success_roll: SuccessRoll, attacker: GurpsCharacter, target: GurpsCharacter
) -> bool:
    """Whether it is too hard to roll for, and would not be but for an NPC's PD."""
    if success_roll.target >= LOWEST_TRIED or attacker.npc or not target.npc:
        return False
    return success_roll.target - dict(success_roll.terms).get(PD, 0) >= LOWEST_TRIED


def deception_allowed(success_roll: SuccessRoll, options: AttackOptions, *, secret_pd: bool) -> int:
    """The level of Deceptive Attack to use. Too high a level is refused, unless only a secret PD
    makes it so. Then it is lowered, since a refusal would let a player test that PD for free."""
    short = LEAST_DECEPTIVE_SKILL - success_roll.target
    if not options.deceptive or short <= 0:
        return options.deceptive
    unknown = -dict(success_roll.terms).get(PD, 0) if secret_pd else 0
    limits = (row.most_skill for row in options.manoeuvres if row.most_skill is not None)
    if short > unknown or any(limit < LEAST_DECEPTIVE_SKILL for limit in limits):
        raise Refusal(
            f"Deceptive {options.deceptive} would take effective skill below "
            f"{LEAST_DECEPTIVE_SKILL}. Attack with less or none of it, after /undo if the attack "
            "has been rolled."
        )
    return max(options.deceptive - round_up(short, 2), 0)
