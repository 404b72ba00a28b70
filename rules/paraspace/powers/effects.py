"""Resisting a power, and applying its effect to someone who fails to."""

from rules.core.character.effects import duration_words, has_flag
from rules.core.character.model import Effect
from rules.core.events.kinds import HealthReport
from rules.core.events.log import Scope
from rules.core.text.render import Arg, Text, joined, naming, secret_if
from rules.errors import Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.durations import ROUND_SECONDS
from rules.paraspace.catalogue.rows.powers import PowerEffect
from rules.paraspace.character.model import MOST_DOSED, ParaSpaceCharacter, with_wounds
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.checks.roll import roll
from rules.paraspace.gear import belongings
from rules.paraspace.health.brackets import Bracket
from rules.paraspace.health.damage import hurt, knock_out, stay_conscious
from rules.paraspace.health.recovery import remove_damage
from rules.paraspace.health.wounds import condition_report
from rules.paraspace.powers import ongoing


def on_opposite_sides(scene: GameScene, one: ParaSpaceCharacter, other: ParaSpaceCharacter) -> bool:
    both = scene.fighting(one) and scene.fighting(other)
    return both and scene.combatant(one).side != scene.combatant(other).side


def roll_resistance(
    scene: GameScene, source: ParaSpaceCharacter, target: ParaSpaceCharacter, mfr: int
) -> int:
    """Roll their Magic Resistance. Returns how far it fell short, or 0 if they resist."""
    target = scene[target.id]
    bonus, bracket = stats_of(scene.book, target).resistance, bracket_of(scene.book, target)
    result = roll(scene, target, "Magic Resistance", bonus, bracket, against=(source,))
    short = max(mfr - result.total, 0)
    if not short:
        scene.note(target, "{} resists.", target)
    line = Text("{}, Magic Resistance against {} {}", target, mfr, result.shown)
    scene.detail("{}", secret_if(target.hidden, line))
    return short


def require_within_limit(
    book: Book, source: ParaSpaceCharacter, target: ParaSpaceCharacter, effect: PowerEffect
) -> None:
    name = effect.limit
    if name and stats_of(book, target).scores[name] > 2 * stats_of(book, source).scores[name]:
        raise Refusal(
            f"That works only on someone whose {name} is at most twice {source.name}'s. "
            "Choose another target."
        )


def why_no_healing(book: Book, target: ParaSpaceCharacter, name: str, effect: PowerEffect) -> str:
    bracket = bracket_of(book, target)
    if bracket in (Bracket.Unhurt, Bracket.Dead):
        return f"{target.name} is {bracket.name.lower()}."
    if bracket > Bracket[effect.heals_up_to]:
        return f"{name} cannot heal {bracket.name} wounds."
    if name in target.wounds.dosed:
        return f"{name} has already done all it can for that wound."
    return ""


def lasting_effect(
    book: Book, name: str, effect: PowerEffect, seconds: int | None, family: str
) -> Effect:
    modifiers = {book.modifier_key(key): amount for key, amount in effect.modifiers.items()}
    return Effect(name, modifiers, effect.flags, seconds, family)


def effects_after_hit(
    scene: GameScene, attacker: ParaSpaceCharacter, name: str, effect: PowerEffect
) -> Scope:
    """The scope for an effect that follows a hit. Its damage has a line of its own, so it is put
    down to the power alone, or a summary would add it to the hit's as well."""
    return scene.events.caused(None if effect.damage else attacker, name)


def apply_effect(
    scene: GameScene,
    source: ParaSpaceCharacter,
    target: ParaSpaceCharacter,
    name: str,
    effect: PowerEffect,
    seconds: int | None,
    family: str = "",
    *,
    bar: bool = True,
) -> None:
    """Apply a power's effect to one target. Any duration gets a timer, even a narrative one.

    Without `bar`, the caller shows their health afterwards.
    """
    cause = secret_if(source.hidden, name, "something unseen")
    if effect.poison and has_flag(scene[target.id], effect_kinds.IMMUNE):
        scene.note(target, "{} is immune to {}.", target, cause)
        return
    before = scene[target.id].wounds
    for flag in effect.cancels:
        ongoing.end_flagged(scene, target, flag)
    deeds: list[Arg] = []
    with scene.events.outcome(secret=target.hidden) as outcome:
        if effect.knocks_out and seconds:
            deeds.append(_knock_out(scene, scene[target.id], seconds))
        if effect.damage:
            amount = scene.amount(source, "damage", effect.damage, in_book=True)
            if amount:
                deeds.append(Text("takes **{}** damage from {}", amount, cause))
            elif not deeds:
                deeds.append(Text("takes no damage from {}", cause))
            hurt(scene, target, amount)
        if effect.faint_tn and bracket_of(scene.book, now := scene[target.id]) is not Bracket.Dead:
            stay_conscious(scene, now, effect.faint_tn, bracket_of(scene.book, now))
        if effect.stops_bleeding:
            deeds.append(stop_bleeding(scene, target))
        if effect.heals:
            deeds.append(_heal(scene, scene[target.id], name, effect))
    if bar and (any(deeds) or scene[target.id].wounds != before):
        outcome.lead(condition_report(scene, target, joined(deeds, " and ")))
    elif any(deeds):
        outcome.lead(HealthReport(scene[target.id], joined(deeds, " and ")))
    if seconds != 0 and (effect.lingers or not effect.knocks_out):
        ongoing.start_effect(
            scene, target, lasting_effect(scene.book, name, effect, seconds, family)
        )


def stop_bleeding(scene: GameScene, target: ParaSpaceCharacter) -> str:
    """Stop the target's bleeding, and return words for the headline if there was any."""
    if not (target := scene[target.id]).wounds.bleeding:
        return ""
    scene.put(with_wounds(target, bleeding=False))
    return "stops bleeding"


def _knock_out(scene: GameScene, target: ParaSpaceCharacter, seconds: int) -> Arg:
    scene.put(belongings.empty_handed(target, dropped=scene.fighting(target)))
    held = belongings.in_hand(target)
    if held and scene.fighting(target):
        fallen = joined([scene.book.spoken(name) for name in held], " and ")
        scene.note(target, "{} drops {}.", target, fallen)
    knock_out(scene, target, seconds)
    timed = f"is out for {duration_words(seconds, ROUND_SECONDS)}"
    return secret_if(target.npc, timed, "is knocked out")


def _heal(scene: GameScene, target: ParaSpaceCharacter, name: str, effect: PowerEffect) -> Arg:
    if reason := why_no_healing(scene.book, target, name, effect):
        scene.note(target, "{}", naming(reason, [target]))
        return ""
    if effect.once:
        scene.put(with_wounds(target, dosed=(*target.wounds.dosed, name)[-MOST_DOSED:]))
    healed = remove_damage(scene, target, effect.heals)
    return Text("heals **{}**", effect.heals if target.npc else healed)
