"""The wording of an attack: a headline with the whole result, then its sums in small print.

Of a hit on an NPC, players learn what their own weapon dealt and how the NPC now looks. They do
not learn what its armour stopped, and of one NPC's hit on another they learn no figure at all.
"""

from collections.abc import Sequence

from rules.core.combat import turns
from rules.core.events import kinds
from rules.core.mechanics.modifiers import Bonus
from rules.core.text.render import Arg, Secret, Text, joined, rolled, secret_if
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.character.model import ParaSpaceCharacter
from rules.paraspace.character.weapon_stats import Blow, Strike
from rules.paraspace.checks.roll import Result
from rules.paraspace.combat.defence import ON_TARGET, Defence, Threat
from rules.paraspace.health.armour import Hit, Layer, armour_working


def result(
    scene: GameScene,
    attacker: ParaSpaceCharacter,
    target: ParaSpaceCharacter,
    strike: Strike,
    stopped_by: Defence | None,
    hits: Sequence[Hit],
    why_missed: str,
) -> kinds.Event:
    wounding = hits and not strike.harmless
    harm = _harm(attacker, target, hits) if wounding else ""
    state = turns.condition(scene, scene[target.id]) if wounding else None
    if stopped_by:
        verb = "dodges" if stopped_by.kind == "dodge" else "parries"
        manner = "bare-armed" if wounding else ""
        return kinds.Defended(
            attacker, target, strike.name, manner=manner, result=harm, verb=verb, state=state
        )
    if not hits:
        return kinds.Missed(attacker, target, strike.name, result=why_missed)
    shots = sum(map(len, strike.volleys))
    return kinds.Hit(
        attacker,
        target,
        strike.name,
        result=harm,
        state=state,
        damage=sum(hit.force for hit in hits),
        secret=attacker.npc and target.npc,
        shots=(len(hits), shots) if shots > 1 else None,
    )


def why_hopeless(threat: Threat, harder: Bonus, *, defended: bool) -> str:
    """What put a shot beyond every face of the die, or nothing if it could have hit."""
    needed = (ON_TARGET if defended else threat.tn) + harder.total
    if any(max(results) + recoils[0] > needed for results, recoils in threat.rolls):
        return ""
    return f"as no roll could beat {needed} ({harder.working.strip()})"


def _harm(attacker: ParaSpaceCharacter, target: ParaSpaceCharacter, hits: Sequence[Hit]) -> Arg:
    damage = sum(hit.damage for hit in hits)
    dealt = f"{damage} damage" if damage else "no damage"
    if not target.npc:
        return dealt
    force = "" if attacker.npc else f"{sum(hit.force for hit in hits)} damage before armour"
    return Secret(dealt, force)


def show_strikes(
    scene: GameScene, strike: Strike, purposes: Sequence[str], results: Sequence[Result]
) -> None:
    for purpose, result, recoils in zip(purposes, results, strike.volleys, strict=True):
        shots = ", ".join(str(result.total + recoil) for recoil in recoils) if any(recoils) else ""
        after_recoil = shots and f" → {shots} with recoil"
        scene.detail("{} {}{}", purpose.capitalize(), result.shown, after_recoil)


def _at(strike: Strike) -> str:
    return f"At {strike.band}" if strike.band else ""


def _range_is_secret(attacker: ParaSpaceCharacter, strike: Strike) -> bool:
    """A hidden shooter's range band hints at their place and weapon, as does the number to beat."""
    return attacker.hidden and bool(strike.band)


def show_undefended(
    scene: GameScene,
    attacker: ParaSpaceCharacter,
    target: ParaSpaceCharacter,
    strike: Strike,
    tn: int,
    harder: Bonus,
    passive: int,
    why: Arg,
    awareness: str,
) -> None:
    """`awareness` is the name of the modifier that set the TN, if one did."""
    needs: Arg = "Helpless, so only a natural 1 misses"
    without_range: Arg = "No defence"
    if tn:
        whole = harder.plus(passive, "shield")
        base = f"{tn - passive} {awareness}".strip()
        parts = f"{base}{whole.working}" if whole.working else awareness
        working = f" ({parts})" if parts else ""
        shown = secret_if(target.npc and passive > 0, working)
        why = secret_if(target.npc, why)
        needs = Text("No defence{}: must beat {}{}", why, tn + harder.total, shown)
        without_range = Text("No defence{}", why)
    line = joined([_at(strike), needs])
    scene.detail("{}", secret_if(_range_is_secret(attacker, strike), line, without_range))


def show_defended(
    scene: GameScene,
    attacker: ParaSpaceCharacter,
    strike: Strike,
    harder: Bonus,
    *,
    on_target: bool,
) -> None:
    """Show what the strike had to beat besides the defence, if anything."""
    least, needs = ON_TARGET + harder.total, ""
    if harder.working:
        more = f" {harder.total:+}" if harder.total else ""
        needs = f"Must beat both {least} ({ON_TARGET}{harder.working}) and the defence{more}"
    elif not on_target:
        needs = f"Wide: a strike must beat {least}"
    if needs or strike.band:
        line = joined([_at(strike), needs])
        scene.detail("{}", secret_if(_range_is_secret(attacker, strike), line))


def damage_line(
    attacker: ParaSpaceCharacter,
    target: ParaSpaceCharacter,
    blow: Blow,
    layers: Sequence[Layer],
    hits: Sequence[Hit],
) -> Arg:
    force, damage = sum(hit.force for hit in hits), sum(hit.damage for hit in hits)
    amounts = ", ".join(str(hit.sa) for hit in hits)
    sums = " +".join(str(hit.force) for hit in hits)
    armour = f" -{force - damage} armour" * (force > damage)
    if len(hits) == 1:
        band, armour = blow.band(hits[0].sa), armour_working(layers, hits[0].sa)
        if not attacker.npc:
            sums = f"{blow.figure} weapon" + f" ×{band / 2:g}" * (band != 2)
            sums += " ×0.5 other end" * blow.halved
            sums += f" +{blow.grip * band} grip" * bool(blow.grip)
    whole = Text("Hit by {} · Damage {}", amounts, rolled(sums + armour, damage))
    if not target.npc:
        # The margin counts the modifier for range, which is kept secret of a hidden shooter.
        plain = Text("Damage {}", rolled(sums + armour, damage))
        return secret_if(attacker.hidden, whole, plain)
    own = "" if attacker.npc else Text("Hit by {} · Damage {}", amounts, rolled(sums, force))
    return Secret(whole, own)
