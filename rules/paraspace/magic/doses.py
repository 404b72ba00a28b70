"""Drinking, pouring and smearing Crops (ParaSpace, pp. 43-44)."""

from msgspec.structs import replace

from rules.core.character.model import Effect
from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.paraspace import health, kinds, kit
from rules.paraspace.book import Book, Table
from rules.paraspace.character import Coating, Onset, Person, Working, with_kit, with_stance
from rules.paraspace.exchange import is_helpless, require_alive
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.magic import outcomes, states
from rules.paraspace.power_rows import Outcome, Recipe, seconds_in
from rules.paraspace.rolls import Bracket

STALE = " (stale)"
DOSE_ACTIONS = 2
# A paste works on the victim's second Action, and needs a wound of a fifth of the Light bracket.
PASTE_ACTIONS, PASTE_SHARE = 2, 5
MOST_ONSETS = 20


def _fresh_name(item: str) -> str:
    return item[: -len(STALE)] if item.lower().endswith(STALE) else item


def crop_of(book: Book, item: str) -> Recipe | None:
    return book.crop(_fresh_name(item))


def prepare(scene: Table, person: Person, item: str, named: tuple[int, ...]) -> Working:
    """A paste with no target goes on the weapon in hand."""
    row = crop_of(scene.book, item)
    if row is None:
        raise Refusal(f"{item} has no use in the rules. Tell the GM what you do with it.")
    if len(named) > 1:
        raise Refusal("A dose is enough for one. Name one target.")
    if row.form == "paste" and not named:
        if not (person.kit.main or person.creature):
            raise Refusal("Hold the weapon to coat, or name who is to swallow it as the target.")
        if item != row.name:
            raise Refusal(f"{row.name} has spoilt, and does nothing. Use /gear drop.")
        return Working(kind="coat", name=item, actions=1)
    target = scene[named[0]] if named else person
    require_alive(scene, target)
    if row.form == "oil" and (scene.fighting(person) or scene.fighting(target)):
        raise Refusal("An oil takes an hour to rub in. Wait until the fight is over.")
    if outcomes.opposed(scene, person, target) and not (is_helpless(scene, target) or scene.by_gm):
        raise Refusal(f"{target.name} will not hold still for that, unless the GM does it for you.")
    if item == row.name:
        _require_some_good(scene.book, target, row)
    return Working(kind="dose", name=item, targets=(target.id,), actions=DOSE_ACTIONS)


def _require_some_good(book: Book, target: Person, row: Recipe) -> None:
    """So that a healing dose is never wasted by a slip."""
    effect = row.effect
    if effect.heals and not (effect.lingers or (effect.stops_bleeding and target.wounds.bleeding)):
        if any(each.name == row.name for each in target.effects):
            raise Refusal(f"{target.name} already has that on. The dose is kept.")
        if reason := outcomes.why_no_healing(book, target, row.name, effect):
            raise Refusal(f"{reason} The dose is kept.")


def _take(scene: Table, person: Person, item: str) -> tuple[Recipe, int]:
    """The oldest dose goes. Its MFR is its harvest's Result, or the least that could make it."""
    row = scene.book.recipes[_fresh_name(item)]
    lots = kit.oldest_lots(person, item, 1)
    scene.put(kit.lose(person, item, 1))
    return row, lots[0].mfr if lots else row.tn


def coat(scene: Table, person: Person, task: Working, slot: Slot | None) -> None:
    row, mfr = _take(scene, person, task.name)
    weapon = figures(scene.book, person).attacks[0].name if person.creature else person.kit.main
    scene.put(with_kit(scene[person.id], coating=Coating(weapon, row.name, mfr)))
    scene.note(person, "{} coats {} with {}.", person, weapon, row.name)


def finish(scene: Table, person: Person, task: Working, slot: Slot | None) -> None:
    require_alive(scene, target := scene[task.targets[0]])
    row, mfr = _take(scene, person, task.name)
    verb = "drinks" if row.drunk and target.id == person.id else "uses"
    on = "" if target.id == person.id else Text(" on {}", target)
    scene.note(person, "{} {} {}{}.", person, verb, task.name, on)
    if task.name == row.name:
        actions = PASTE_ACTIONS if row.form == "paste" else int(row.drunk)
        _administer(scene, scene[target.id], Onset(row.name, mfr, actions))
    elif row.form in ("oil", "poultice"):
        states.sicken(scene, target, row)
    else:
        scene.note(person, "It has spoilt, and does nothing.")


def coated_hit(scene: Table, person: Person, target: Person, weapon: str, hits: list[int]) -> None:
    """The paste stays on until it gets into a wound."""
    person, target = scene[person.id], scene[target.id]
    coating, light = person.kit.coating, figures(scene.book, target).tops[Bracket.Light]
    if coating and coating.weapon == weapon and PASTE_SHARE * max(hits, default=0) >= light:
        scene.put(with_kit(person, coating=None))
        if bracket_of(scene.book, target) is not Bracket.Dead:
            scene.note(target, "{} gets into {}'s wound.", coating.dose, target)
            _administer(scene, target, Onset(coating.dose, coating.mfr, PASTE_ACTIONS))


def _administer(scene: Table, target: Person, onset: Onset) -> None:
    waiting = target.stance.onsets
    acting = scene.fighting(target) and turns.can_act(scene, target)
    if onset.actions and acting and len(waiting) < MOST_ONSETS:
        scene.put(with_stance(target, onsets=(*waiting, onset)))
        when = "next" if onset.actions == 1 else "second"
        scene.detail("{}", secret_if(target.hidden, f"It works as their {when} Action begins."))
    else:
        _take_effect(scene, target, onset)


def count_down(scene: Table, person: Person, actions: int = 1) -> None:
    """As each of their Actions begins, or all at once if they are to have no more."""
    onsets = [replace(each, actions=each.actions - actions) for each in person.stance.onsets]
    scene.put(with_stance(person, onsets=tuple(each for each in onsets if each.actions > 0)))
    for onset in onsets:
        if onset.actions <= 0 and bracket_of(scene.book, scene[person.id]) is not Bracket.Dead:
            try:
                _take_effect(scene, scene[person.id], onset)
            except Refusal:
                # This may run on someone else's command, which must not be refused for it.
                scene.note(person, "{} does nothing for {}.", onset.name, person)


def _take_effect(scene: Table, target: Person, onset: Onset) -> None:
    row = scene.book.recipes[onset.name]
    unwilling = row.resisted or target.training.quiescent
    if unwilling and not outcomes.shortfall(scene, target, target, onset.mfr):
        return
    if delay := seconds_in(row.delay):
        deed = outcomes.stop_bleeding(scene, target) if row.effect.stops_bleeding else ""
        states.bestow(scene, target, Effect(row.name, flags=(kinds.SOAKING_IN,), seconds=delay))
        health.report(scene, target, deed)
        return
    outcomes.apply(scene, target, target, row.name, row.effect, row.seconds)
    if row.effect == Outcome():
        scene.detail("{}", secret_if(target.hidden, row.about))
