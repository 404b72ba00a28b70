"""/cast, and carrying on any magic or dose that takes several Actions."""

from collections.abc import Callable, Mapping
from contextlib import suppress

from msgspec.structs import replace

from rules.core.character.effects import has_flag
from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.map import distances
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Act, Cast
from rules.core.text.refusals import refusal_naming
from rules.core.text.render import joined, plural, secret_if
from rules.errors import Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.rows.powers import Ability, Feat, Power, Recipe
from rules.paraspace.character.model import MagicTask, ParaSpaceCharacter, with_stance
from rules.paraspace.character.sheet_powers import ability_figures
from rules.paraspace.combat.action_count import take_action
from rules.paraspace.health.damage import collapses
from rules.paraspace.powers import abilities, doses, energy, known, recipes, spells, targeting
from rules.paraspace.powers.magic_roll import magic_chance, magic_roll

FORM_ACTIONS = 2
_DOING = {"cast": "casting", "feat": "using", "dose": "using", "coat": "using", "form": "to"}


def cast(scene: GameScene, request: Cast) -> None:
    character = scene[request.who]
    row = known.find_castable(scene.book, character, request.power, request.amount)
    if isinstance(row, Ability | Recipe):
        refuse_unused(request, row.name, "target", "range", "modifier")
    task = character.stance.magic_task
    if task and task.actions == 1 and task.name == row.name and isinstance(row, Power | Feat):
        _take_last_action(scene, character, row, task, request)
    elif isinstance(row, Ability):
        scene.note(character, "{} has {} at work, at no cost.", character, row.name)
        base = character.training.abilities[row.name]
        shown = joined(ability_figures(scene.book, character, row, base))
        scene.detail("{}", secret_if(character.npc, shown))
    elif collapses(scene, character):
        return
    elif isinstance(row, Recipe):
        recipes.brew(scene, character, row)
    else:
        character, slot = take_action_and_lose_aim(scene, character)
        if isinstance(row, Feat):
            _begin(scene, character, abilities.prepare(scene, character, row, request), slot)
        else:
            _begin(scene, character, spells.prepare(scene, character, row, request), slot)


def attack_powers(book: Book, character: ParaSpaceCharacter) -> list[str]:
    """The bolts that they can cast and still have MEP left, by most damage for each Action."""
    worth = {}
    for row in known.mastered(book, character.training):
        if isinstance(row, Power) and row.effect.bolt and row.mep < energy.left(book, character):
            with suppress(Refusal):
                chance = magic_chance(book, character, magic_roll(book, character, row), row.tn)
                worth[row.name] = (
                    chance * row.effect.bolt / known.casting_actions(book, character, row)
                )
    return sorted(filter(worth.get, worth), key=worth.__getitem__, reverse=True)


def _take_last_action(
    scene: GameScene,
    character: ParaSpaceCharacter,
    row: Power | Feat,
    task: MagicTask,
    request: Cast,
) -> None:
    if isinstance(row, Power) and len(task.targets) == 1:
        target = scene[task.targets[0]]
        if turns.condition(scene, target).dead:
            raise Refusal(
                f"{row.name} is aimed at {target.name}, who is dead. Break off with "
                "/action name:Stop, which takes no Action, and then start again."
            )
    if request.targets not in ((), task.targets):
        raise Refusal(
            f"{row.name} is already aimed. Leave out the target, or use /action name:Stop."
        )
    if request.modifier and isinstance(row, Power):
        spells.allowed_consent(scene, row, request.modifier)
    scene.put(with_stance(character, magic_task=None))
    character, slot = take_action(scene, character)
    if request.range:
        _require_range(scene, character, row, replace(request, targets=task.targets))
        character = scene[character.id]
    _FINISH[task.kind](
        scene, character, replace(task, modifier=request.modifier or task.modifier), slot
    )


def _require_range(
    scene: GameScene, character: ParaSpaceCharacter, row: Power | Feat, request: Cast
) -> None:
    """A range given as a casting ends counts as one given at its start does."""
    others = [scene[who] for who in request.targets if who != character.id]
    if not others:
        refuse_unused(request, f"{row.name} on the caster", "range")
    if isinstance(row, Feat):
        reach = row.reach(known.feat_named(scene.book, character, row.name)[1])
    else:
        reach = row.range
    targeting.in_range(scene, character, row.name, reach, request, others)


def use_dose(
    scene: GameScene, character: ParaSpaceCharacter, item: str, targets: tuple[int, ...]
) -> None:
    task = doses.prepare(scene, character, item, targets)
    if not collapses(scene, character):
        character, slot = take_action_and_lose_aim(scene, character)
        for who in task.targets:
            distances.close_to_touch(scene, character, scene[who])
        _begin(scene, scene[character.id], task, slot)


def take_action_and_lose_aim(
    scene: GameScene, character: ParaSpaceCharacter
) -> tuple[ParaSpaceCharacter, Slot | None]:
    character, slot = take_action(scene, character)
    if character.stance.aim:
        scene.put(character := with_stance(character, aim=0))
    return character, slot


def _begin(
    scene: GameScene, character: ParaSpaceCharacter, task: MagicTask, slot: Slot | None
) -> None:
    character = scene[character.id]
    if task.actions > 1 and scene.fighting(character):
        scene.put(with_stance(character, magic_task=replace(task, actions=task.actions - 1)))
        more = plural(task.actions - 1, "more Action")
        scene.note(character, "{} starts {} {}: {}.", character, _DOING[task.kind], task.name, more)
    else:
        with scene.events.caused(character, task.name):
            _FINISH[task.kind](scene, character, task, slot)


def continue_magic_task(
    scene: GameScene, character: ParaSpaceCharacter, task: MagicTask, slot: Slot
) -> bool:
    """Spend one more Action on a task. Returns True if the player must take it themselves."""
    if task.actions > 1:
        scene.put(with_stance(character, magic_task=replace(task, actions=task.actions - 1)))
    elif _needs_a_player(scene, character, task):
        return True
    else:
        complete_magic_task(scene, character, task, slot)
    return False


def magic_task_note(scene: GameScene, character: ParaSpaceCharacter, task: MagicTask) -> str:
    """How to finish a task that waits for its player, or else how long it has left."""
    up = any(slot.who == character.id and slot.begun for slot in scene.current_fight.slots)
    can_wait = task.actions == 1 and task.kind in ("cast", "feat")
    if can_wait and (up or _needs_a_player(scene, character, task)):
        ways = "/cast it again" + " or Pass" * (not awaits_defender(scene, task))
        return f"To finish {task.name}, {ways}"
    return f"{plural(task.actions, 'more Action')} {_DOING[task.kind]} {task.name}"


def _present(scene: GameScene, task: MagicTask) -> list[ParaSpaceCharacter]:
    return [scene[who] for who in task.targets if who in scene.current_fight.combatants]


def _needs_a_player(scene: GameScene, character: ParaSpaceCharacter, task: MagicTask) -> bool:
    """Whether finishing needs a choice of defence or Luck, which cannot be asked between turns."""
    if awaits_defender(scene, task):
        return True
    if task.kind != "cast":
        return False
    exposed = [each for each in _present(scene, task) if each.id in task.unwilling]
    return any(scene.system.luck_left(each) for each in (character, *exposed))


def awaits_defender(scene: GameScene, task: MagicTask) -> bool:
    return task.strikes and any(
        scene.standing_defence(each) == "ask" for each in _present(scene, task)
    )


def complete_magic_task(
    scene: GameScene, character: ParaSpaceCharacter, task: MagicTask, slot: Slot | None
) -> None:
    scene.put(character := with_stance(character, magic_task=None))
    if slot:
        # This Action is spent, which decides whether the Round counts towards a duration.
        turns.drop_slot(scene, slot)
    mark = scene.mark()
    try:
        if task.kind in ("cast", "feat"):
            modifier = scene.corrections.late_modifier(
                character, task.modifier, task.name, task.targets
            )
            task = replace(task, modifier=modifier)
        with scene.events.caused(character, task.name):
            _FINISH[task.kind](scene, character, task, slot)
    except Refusal as refusal:
        # This may run on someone else's command, which must not be refused for it.
        scene.rewind(mark)
        secret = character.npc or any(each.hidden for each in _present(scene, task))
        why = refusal_naming(refusal, scene.fighters())
        scene.note(character, "{} breaks off. {}", character, secret_if(secret, why))


def change_form(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    if not has_flag(character, effect_kinds.SHIFTS_FORM):
        raise Refusal(f"{character.name} has not merged with the shadows.")
    character, slot = take_action_and_lose_aim(scene, character)
    _begin(scene, character, MagicTask(kind="form", name="change form", actions=FORM_ACTIONS), slot)


def _shift(
    scene: GameScene, character: ParaSpaceCharacter, task: MagicTask, slot: Slot | None
) -> None:
    if not has_flag(character, effect_kinds.SHIFTS_FORM):
        raise Refusal("The talent has ended.")
    solid = has_flag(character, effect_kinds.INCORPOREAL)
    effects = []
    for effect in character.effects:
        if effect_kinds.SHIFTS_FORM in effect.flags:
            flags = [flag for flag in effect.flags if flag != effect_kinds.INCORPOREAL]
            effect = replace(effect, flags=(*flags, *[effect_kinds.INCORPOREAL] * (not solid)))
        effects.append(effect)
    scene.put(replace(character, effects=tuple(effects)))
    scene.note(character, "{} turns {}.", character, "solid" if solid else "to shadow")


_FINISH: Mapping[str, Callable[[GameScene, ParaSpaceCharacter, MagicTask, Slot | None], None]] = {
    "cast": spells.finish,
    "feat": abilities.finish,
    "dose": doses.finish,
    "coat": doses.coat,
    "form": _shift,
}
