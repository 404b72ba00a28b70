"""Drinking, pouring and smearing Crops (ParaSpace, pp. 43-44)."""

from msgspec.structs import replace

from rules.core.character.model import Effect
from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.map import distances
from rules.core.text.render import Text, secret_if
from rules.errors import AfterTheFight, NothingToDo, Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.durations import seconds_in
from rules.paraspace.catalogue.rows.powers import PowerEffect, Recipe
from rules.paraspace.character.model import (
    Coating,
    MagicTask,
    Onset,
    ParaSpaceCharacter,
    with_belongings,
    with_stance,
)
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.gear import belongings
from rules.paraspace.health.brackets import Bracket
from rules.paraspace.health.wounds import is_helpless, report_condition, require_alive
from rules.paraspace.powers import ongoing
from rules.paraspace.powers.effects import (
    apply_effect,
    on_opposite_sides,
    roll_resistance,
    stop_bleeding,
    why_no_healing,
)

STALE = " (stale)"
DOSE_ACTIONS = 2
# A paste works on the victim's second Action, and needs a wound of a fifth of the Light bracket.
PASTE_ACTIONS, PASTE_SHARE = 2, 5
MOST_ONSETS = 20


def _fresh_name(item: str) -> str:
    return item[: -len(STALE)] if item.lower().endswith(STALE) else item


def crop_of(book: Book, item: str) -> Recipe | None:
    return book.crop(_fresh_name(item))


def prepare(
    scene: GameScene, character: ParaSpaceCharacter, item: str, named: tuple[int, ...]
) -> MagicTask:
    """Check the use of a dose and return its task. A paste with no target coats a weapon."""
    row = crop_of(scene.book, item)
    if row is None:
        raise Refusal(f"{item} has no use in the rules. Tell the GM what you do with it.")
    if len(named) > 1:
        raise Refusal("A dose is enough for one.", "Name one target.")
    if row.form == "paste" and not named:
        if not (character.belongings.main or character.creature):
            raise Refusal("Hold the weapon to coat, or name who is to swallow it as the target.")
        if item != row.name:
            raise Refusal(f"{row.name} has spoilt, and does nothing. Use /gear drop.")
        coating = character.belongings.coating
        if coating and (coating.weapon, coating.dose) == (_to_coat(scene, character), item):
            raise NothingToDo(f"{coating.weapon} is already coated with that. The dose is kept.")
        return MagicTask(kind="coat", name=item, actions=1)
    target = scene[named[0]] if named else character
    if row.form == "oil" and (scene.fighting(character) or scene.fighting(target)):
        raise AfterTheFight("An oil takes an hour to rub in. Wait until the fight is over.")
    require_alive(scene, target)
    spoilt = item != row.name
    if target.id != character.id and (row.effect.harmful or row.resisted or spoilt):
        scene.require_open_to_attack(target, item)
    if on_opposite_sides(scene, character, target) and not (
        is_helpless(scene, target) or scene.gm_chose
    ):
        raise Refusal(f"{target.name} will not hold still for that, unless the GM does it for you.")
    if not spoilt:
        _require_it_would_help(scene.book, target, row)
    distances.require_touch(scene, character, target)
    return MagicTask(kind="dose", name=item, targets=(target.id,), actions=DOSE_ACTIONS)


def _require_it_would_help(book: Book, target: ParaSpaceCharacter, row: Recipe) -> None:
    """Refuse a healing dose that would do nothing, so that it is not wasted."""
    effect = row.effect
    if effect.heals and not (effect.lingers or (effect.stops_bleeding and target.wounds.bleeding)):
        if any(each.name == row.name and each.flags for each in target.effects):
            raise NothingToDo(f"{target.name} already has that on. The dose is kept.")
        if reason := why_no_healing(book, target, row.name, effect):
            raise NothingToDo(f"{reason} The dose is kept.")


def _take(scene: GameScene, character: ParaSpaceCharacter, item: str) -> tuple[Recipe, int]:
    """Use up the oldest dose, and return its recipe and MFR: the harvest's Result, or the TN."""
    row = scene.book.recipes[_fresh_name(item)]
    lots = belongings.oldest_lots(character, item, 1)
    scene.put(belongings.lose(character, item, 1))
    return row, lots[0].mfr if lots else row.tn


def _to_coat(scene: GameScene, character: ParaSpaceCharacter) -> str:
    if character.creature:
        return stats_of(scene.book, character).attacks[0].name
    return character.belongings.main


def coat(
    scene: GameScene, character: ParaSpaceCharacter, task: MagicTask, slot: Slot | None
) -> None:
    row, mfr = _take(scene, character, task.name)
    weapon = _to_coat(scene, character)
    scene.put(with_belongings(scene[character.id], coating=Coating(weapon, row.name, mfr)))
    scene.note(character, "{} coats {} with {}.", character, weapon, row.name)


def finish(
    scene: GameScene, character: ParaSpaceCharacter, task: MagicTask, slot: Slot | None
) -> None:
    require_alive(scene, target := scene[task.targets[0]], begun=True)
    row, mfr = _take(scene, character, task.name)
    verb = "drinks" if row.drunk and target.id == character.id else "uses"
    on = "" if target.id == character.id else Text(" on {}", target)
    scene.note(character, "{} {} {}{}.", character, verb, task.name, on)
    if task.name == row.name:
        actions = PASTE_ACTIONS if row.form == "paste" else int(row.drunk)
        _administer(scene, scene[target.id], Onset(row.name, mfr, actions))
    elif row.form in ("oil", "poultice"):
        ongoing.sicken(scene, target, row)
    else:
        scene.note(character, "It has spoilt, and does nothing.")


def coated_hit(
    scene: GameScene,
    character: ParaSpaceCharacter,
    target: ParaSpaceCharacter,
    weapon: str,
    hits: list[int],
) -> None:
    """Pass a weapon's paste to the target, if one of these hits wounded deeply enough."""
    character, target = scene[character.id], scene[target.id]
    coating, light = (
        character.belongings.coating,
        stats_of(scene.book, target).bracket_tops[Bracket.Light],
    )
    if coating and coating.weapon == weapon and PASTE_SHARE * max(hits, default=0) >= light:
        scene.put(with_belongings(character, coating=None))
        if bracket_of(scene.book, target) is not Bracket.Dead:
            scene.note(target, "{} gets into {}'s wound.", coating.dose, target)
            # What it does has its own line, and is no part of the hit's sum.
            with scene.events.caused(None, coating.dose):
                _administer(scene, target, Onset(coating.dose, coating.mfr, PASTE_ACTIONS))


def _administer(scene: GameScene, target: ParaSpaceCharacter, onset: Onset) -> None:
    waiting = target.stance.onsets
    acting = scene.fighting(target) and turns.can_act(scene, target)
    if onset.actions and acting and len(waiting) < MOST_ONSETS:
        scene.put(with_stance(target, onsets=(*waiting, onset)))
        when = "next" if onset.actions == 1 else "second"
        scene.detail("{}", secret_if(target.hidden, f"It works as their {when} Action begins."))
    else:
        _take_effect(scene, target, onset)


def count_down(scene: GameScene, character: ParaSpaceCharacter, actions: int = 1) -> None:
    """Count Actions off the doses that have yet to work, and apply those that are due."""
    onsets = [replace(each, actions=each.actions - actions) for each in character.stance.onsets]
    scene.put(with_stance(character, onsets=tuple(each for each in onsets if each.actions > 0)))
    for onset in onsets:
        if onset.actions <= 0 and bracket_of(scene.book, scene[character.id]) is not Bracket.Dead:
            try:
                _take_effect(scene, scene[character.id], onset)
            except Refusal:
                # This may run on someone else's command, which must not be refused for it.
                scene.note(character, "{} does nothing for {}.", onset.name, character)


def _take_effect(scene: GameScene, target: ParaSpaceCharacter, onset: Onset) -> None:
    row = scene.book.recipes[onset.name]
    unwilling = row.resisted or target.training.quiescent
    if unwilling and not roll_resistance(scene, target, target, onset.mfr):
        return
    if delay := seconds_in(row.delay):
        deed = stop_bleeding(scene, target) if row.effect.stops_bleeding else ""
        ongoing.start_effect(
            scene, target, Effect(row.name, flags=(effect_kinds.SOAKING_IN,), seconds=delay)
        )
        report_condition(scene, target, deed)
        return
    apply_effect(scene, target, target, row.name, row.effect, row.seconds)
    if row.effect == PowerEffect():
        scene.detail("{}", secret_if(target.hidden, row.about))
