"""Resisting a power, and what each kind of effect does to someone who does not."""

from rules.core.character.effects import duration_words, has_flag
from rules.core.character.model import Effect
from rules.core.text.render import Arg, Text, joined, secret_if
from rules.errors import Refusal
from rules.paraspace import healing, health, kinds, kit, wounds
from rules.paraspace.book import Book, Table
from rules.paraspace.character import MOST_DOSED, ROUND_SECONDS, Person, with_wounds
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.magic import states
from rules.paraspace.power_rows import Outcome
from rules.paraspace.rolls import Bracket, roll


def opposed(scene: Table, one: Person, other: Person) -> bool:
    both = scene.fighting(one) and scene.fighting(other)
    return both and scene.combatant(one).side != scene.combatant(other).side


def shortfall(scene: Table, source: Person, target: Person, mfr: int) -> int:
    """Roll their Magic Resistance. Returns how far it fell short, or 0 if they resist."""
    target = scene[target.id]
    bonus, bracket = figures(scene.book, target).resistance, bracket_of(scene.book, target)
    result = roll(scene, target, "Magic Resistance", bonus, bracket, against=(source,))
    short = max(mfr - result.total, 0)
    if not short:
        scene.note(target, "{} resists.", target)
    line = Text("{}, MR against MFR {} {}", target, mfr, result.shown)
    scene.detail("{}", secret_if(target.hidden, line))
    return short


def require_within_limit(book: Book, source: Person, target: Person, outcome: Outcome) -> None:
    name = outcome.limit
    if name and figures(book, target).scores[name] > 2 * figures(book, source).scores[name]:
        raise Refusal(
            f"That works only on someone whose {name} is at most twice {source.name}'s. "
            "Choose another target."
        )


def why_no_healing(book: Book, target: Person, name: str, outcome: Outcome) -> str:
    bracket = bracket_of(book, target)
    if bracket in (Bracket.Unhurt, Bracket.Dead):
        return f"{target.name} is {bracket.name.lower()}."
    if bracket > Bracket[outcome.heals_up_to]:
        return f"{name} cannot heal {bracket.name} wounds."
    if name in target.wounds.dosed:
        return f"{name} has already done all it can for that wound."
    return ""


def lasting(book: Book, name: str, outcome: Outcome, seconds: int | None, family: str) -> Effect:
    modifiers = {book.modifier_key(key): amount for key, amount in outcome.modifiers.items()}
    return Effect(name, modifiers, outcome.flags, seconds, family)


def apply(
    scene: Table,
    source: Person,
    target: Person,
    name: str,
    outcome: Outcome,
    seconds: int | None,
    family: str = "",
) -> None:
    """Anything with a duration gets a timer, even if it is narrative."""
    if outcome.poison and has_flag(scene[target.id], kinds.IMMUNE):
        scene.note(target, "{} is immune to {}.", target, name)
        return
    before = scene[target.id].wounds
    for flag in outcome.cancels:
        states.end_flagged(scene, target, flag)
    first, deeds = len(scene.events), list[Arg]()
    if outcome.knocks_out and seconds:
        deeds.append(_knock_out(scene, scene[target.id], seconds))
    if outcome.damage:
        amount = scene.amount(source, "damage", outcome.damage, in_book=True)
        deeds.append(Text("takes **{}** damage from {}", amount, name))
        wounds.hurt(scene, target, amount)
    if outcome.faint_tn and bracket_of(scene.book, now := scene[target.id]) is not Bracket.Dead:
        wounds.stay_conscious(scene, now, outcome.faint_tn, bracket_of(scene.book, now))
    if outcome.stops_bleeding:
        deeds.append(stop_bleeding(scene, target))
    if outcome.heals:
        deeds.append(_heal(scene, scene[target.id], name, outcome))
    if any(deeds) or scene[target.id].wounds != before:
        health.report(scene, target, joined(deeds, " and "), at=first)
    if seconds != 0 and (outcome.lingers or not outcome.knocks_out):
        states.bestow(scene, target, lasting(scene.book, name, outcome, seconds, family))


def stop_bleeding(scene: Table, target: Person) -> str:
    """Like the two below, it returns what befell them, for the headline."""
    if not (target := scene[target.id]).wounds.bleeding:
        return ""
    scene.put(with_wounds(target, bleeding=False))
    return "stops bleeding"


def _knock_out(scene: Table, target: Person, seconds: int) -> str:
    scene.put(kit.empty_handed(target, dropped=scene.fighting(target)))
    wounds.knock_out(scene, target, seconds)
    return f"is out for {duration_words(seconds, ROUND_SECONDS)}"


def _heal(scene: Table, target: Person, name: str, outcome: Outcome) -> Arg:
    if reason := why_no_healing(scene.book, target, name, outcome):
        scene.note(target, "{}", reason)
        return ""
    if outcome.once:
        scene.put(with_wounds(target, dosed=(*target.wounds.dosed, name)[-MOST_DOSED:]))
    healed = healing.heal(scene, target, outcome.heals)
    return Text("heals **{}**", outcome.heals if target.npc else healed)
