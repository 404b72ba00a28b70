"""Resolving one strike, from the choice of defence to its damage."""

from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.events.kinds import Attempt, Note
from rules.core.mechanics.modifiers import Bonus
from rules.core.text.render import Text
from rules.errors import Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.character.model import ParaSpaceCharacter, with_stance
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.character.weapon_stats import Blow, Strike
from rules.paraspace.checks.roll import Result, possible_results, roll
from rules.paraspace.combat import attack_text
from rules.paraspace.combat.attack_modifiers import (
    ANY_ATTACK,
    POINT_BLANK,
    Situation,
    missile_modifiers,
)
from rules.paraspace.combat.defence import (
    BARE_ARM_SA,
    ON_TARGET,
    Threat,
    choose_defence,
    defend,
    legal_defences,
    strike_amount,
    why_undefended,
    zone_of,
)
from rules.paraspace.health.armour import Hit
from rules.paraspace.health.brackets import Bracket
from rules.paraspace.health.damage import apply_hits
from rules.paraspace.health.wounds import is_helpless
from rules.paraspace.options import PASSIVE_SHIELDS
from rules.paraspace.powers import ongoing

HELPLESS_TN = 5


def to_be_hit(
    scene: GameScene, target: ParaSpaceCharacter, situation: Situation, band: str | None
) -> tuple[int, bool]:
    """The TN before any defence or missile modifier, and whether the strike cannot miss."""
    tn = HELPLESS_TN if is_helpless(scene, target) else situation.amount("awareness", ON_TARGET)
    return tn, band == POINT_BLANK and tn <= HELPLESS_TN


def shot_bonus(
    scene: GameScene, bonus: Bonus, target: ParaSpaceCharacter, situation: Situation
) -> Bonus:
    """The bonus, with what only a missile adds to it."""
    marked = stats_of(scene.book, target).modifiers.on(effect_kinds.MISSILES_AT_THEM)
    return bonus.plus(situation.amount("off the cuff"), "off the cuff").plus(marked, "marked")


def resolve_strike(
    scene: GameScene,
    attacker: ParaSpaceCharacter,
    target: ParaSpaceCharacter,
    strike: Strike,
    situation: Situation,
    slot: Slot | None,
) -> list[int]:
    """Roll the strike and defence, and report them. Returns each hit's damage after armour."""
    book, attacker, target = scene.book, scene[attacker.id], scene[target.id]
    if attacker.effects or target.effects:
        magical = strike.magical or "magical" in situation.rows
        if not ongoing.can_touch(scene, attacker, target, magical=magical):
            line = Text("{}'s attack passes straight through {}.", attacker, target)
            scene.record(Attempt("missed", attacker, target, strike.name, line))
            return []
        target = scene[target.id]
    tn, certain = to_be_hit(scene, target, situation, strike.band)
    bonus = strike.bonus.plus(situation.number, "modifier")
    harder = Bonus()
    if strike.missile:
        bonus = shot_bonus(scene, bonus, target, situation)
        harder = harder if certain else missile_modifiers(book, situation, target, strike.band)
    elif named := [row.name for row in situation.rows.values() if row.group not in ANY_ATTACK]:
        raise Refusal(f"{named[0]} is for missiles. Hand to hand, give a number such as -2.")
    passive = 0 if certain else _passive_defence(scene, target)
    bonuses = [bonus.plus(strike.aim, "aim"), *[bonus] * (len(strike.volleys) - 1)]
    bracket = bracket_of(book, attacker)
    threat = Threat(
        tuple(
            (possible_results(each.total, bracket), recoils)
            for each, recoils in zip(bonuses, strike.volleys, strict=True)
        ),
        strike.blow._replace(shift=situation.amount("weapon size"))
        if situation.rows
        else strike.blow,
        0 if certain else tn + passive,
        harder.total,
    )

    zone, defence, why = zone_of(scene, attacker, slot), None, ""
    if tn > HELPLESS_TN and "no defence" not in situation.rows:
        legal = legal_defences(
            scene, target, zone, missile=strike.missile, armed=strike.armed, remote=strike.remote
        )
        defence = choose_defence(scene, attacker, target, legal, threat, strike.name)
        why = "" if defence else why_undefended(scene, target, legal, zone)

    first_point = len(scene.luck.open)
    with scene.events.outcome() as outcome:
        purposes = _purposes(strike)
        results = [
            roll(scene, attacker, purpose, each, bracket, against=(target,))
            for purpose, each in zip(purposes, bonuses, strict=True)
        ]
        attack_text.show_strikes(scene, strike, purposes, results)
        guard = None
        if defence:
            made = defend(scene, attacker, target, defence, zone)
            guard = made.total
            scene.detail("{} {}", defence.brief, made.shown)
        on_target = any(result.total > ON_TARGET + harder.total for result in results)
        if defence:
            attack_text.show_defended(scene, attacker, strike, harder, on_target=on_target)
        else:
            row = situation.rows.get("awareness")
            awareness = row.name.lower() if row and row.amount == tn else ""
            attack_text.show_undefended(
                scene, attacker, target, strike, threat.tn, harder, passive, why, awareness
            )
        if target.stance.sprinting:
            scene.put(with_stance(scene[target.id], sprinting=False))
        amounts = _strike_amounts(results, strike, threat, guard, certain)
        stopped_by = defence if on_target and not amounts else None
        if strike.harmless:
            hits = [Hit(sa) for sa in amounts]
        elif stopped_by and stopped_by.bare:
            hits = _wound(scene, attacker, target, threat.blow, [BARE_ARM_SA])
        else:
            hits = _wound(scene, attacker, target, threat.blow, amounts) if amounts else []
    if not hits:
        scene.luck.close(target, first_point)
    # An NPC's best roll is secret.
    hopeless = not (hits or certain or attacker.npc) and harder.total > 0
    why = attack_text.why_hopeless(threat, harder, defended=bool(defence)) if hopeless else ""
    outcome.lead(attack_text.result(scene, attacker, target, strike, stopped_by, hits, why))
    if strike.footnote:
        scene.detail("{}", strike.footnote)
    return [hit.damage for hit in hits]


def _wound(
    scene: GameScene,
    attacker: ParaSpaceCharacter,
    target: ParaSpaceCharacter,
    blow: Blow,
    amounts: list[int],
) -> list[Hit]:
    target = scene[target.id]
    before, layers = turns.condition(scene, target).words, stats_of(scene.book, target).layers
    with scene.events.outcome() as wounding:
        hits = apply_hits(scene, target, blow, amounts)
    line = attack_text.damage_line(attacker, target, blow, layers, hits)
    wounding.lead(Note(line), "detail")
    target = scene[target.id]
    changed = turns.condition(scene, target).words != before
    if changed and bracket_of(scene.book, target) >= Bracket.Serious:
        scene.luck.note_bad_hit(target)
    return hits


def _passive_defence(scene: GameScene, target: ParaSpaceCharacter) -> int:
    if not scene.is_on(PASSIVE_SHIELDS):
        return 0
    held = stats_of(scene.book, target).held
    return max(
        (2 * (weapon.row.par or 0) for weapon in held if weapon.shield and weapon.row), default=0
    )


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
