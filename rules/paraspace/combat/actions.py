"""/action: everything else that a character can do with an Action, or for free."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules.core.character.effects import has_flag
from rules.core.combat import turns
from rules.core.map import distances
from rules.core.mechanics.unused_options import ACTION_EXTRAS, Extra, allow_only
from rules.core.requests import Act, Gear
from rules.core.text.names import Names, among, clean_name, fold
from rules.core.text.render import Text, joined, plural, secret_if
from rules.errors import Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.character.model import ParaSpaceCharacter, with_score, with_stance
from rules.paraspace.character.stats import stats_of
from rules.paraspace.checks.roll import LUCK
from rules.paraspace.combat import rounds
from rules.paraspace.combat.action_count import actions_for, take_action
from rules.paraspace.combat.range import travel
from rules.paraspace.gear import belongings
from rules.paraspace.gear.commands import gear
from rules.paraspace.health.bleeding import lie_still
from rules.paraspace.health.damage import collapses
from rules.paraspace.health.first_aid import continued_care, first_aid, resuscitate, rouse
from rules.paraspace.powers import recipes
from rules.paraspace.powers.actions import (
    break_free,
    dismiss,
    keep_concentrating,
    own_effects,
    restraints,
)
from rules.paraspace.powers.cast import change_form

MOST_AIM = 3
FOCUSED_ATTACK = "Focused Attack"


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    rule: Callable[[GameScene, ParaSpaceCharacter, Act], None]
    # Whether it is worth suggesting to this character.
    suits: Callable[[GameScene, ParaSpaceCharacter], object]
    aliases: tuple[str, ...] = ()
    # Whether someone with Deadly wounds collapses on trying it.
    effort: bool = True
    takes: tuple[Extra, ...] = ()


def act(scene: GameScene, request: Act) -> None:
    if fold(request.name) in ("dodge", "parry", "block", "defend"):
        raise Refusal("Defending takes no Action. Choose how you defend with /defence.")
    action, character = ACTIONS.find(request.name), scene[request.who]
    allow_only(request, action.name, action.takes)
    if not (action.effort and collapses(scene, character)):
        action.rule(scene, character, request)


def _require_fight(scene: GameScene, character: ParaSpaceCharacter) -> None:
    if not scene.fighting(character):
        raise Refusal(
            f"That matters only in a fight, and {character.name} is not in one that has begun."
        )


def _aim(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    stats = stats_of(scene.book, character)
    if not any(weapon.ranged and not weapon.off_hand for weapon in stats.attacks[:1]):
        raise Refusal(f"{character.name} holds nothing to shoot or throw. Use /gear equip first.")
    if len(request.targets) > 1:
        raise Refusal("Aim at one target at a time.")
    character, _ = take_action(scene, character)
    old, at = character.stance, request.targets[0] if request.targets else character.stance.aimed_at
    aim = old.aim + 1 if old.aimed_at in (0, at) else 1
    at = at if old.aim or request.targets else 0
    scene.put(with_stance(character, aim=min(aim, MOST_AIM), aimed_at=at))
    bonus = min(aim, MOST_AIM) + stats.skills.get("Marksman", 0)
    scene.note(
        character, "{} aims{}.", character, secret_if(character.npc, f": +{bonus} to the next shot")
    )


def _focus(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    base = character.training.skills.get(FOCUSED_ATTACK)
    if base is None:
        raise Refusal(f"{character.name} needs the {FOCUSED_ATTACK} skill for that.")
    if character.stance.focused:
        raise Refusal(f"{character.name} has already set up. Attack now.")
    character, _ = take_action(scene, character)
    scene.put(with_stance(character, focused=True))
    bonus = secret_if(character.npc, f": +{base} to the next melee strike")
    scene.note(character, "{} sets up a Focused Attack{}.", character, bonus)


def _travel(scene: GameScene, character: ParaSpaceCharacter, request: Act, *, sprint: bool) -> None:
    _require_fight(scene, character)
    move = distances.move_in(scene, request)
    if move is None and (request.targets or request.detail):
        raise Refusal(
            "That needs a target at a known distance. Leave out the target and the detail, or "
            "use /move with a range."
        )
    travel(scene, character, move, sprint=sprint)


def _posture(scene: GameScene, character: ParaSpaceCharacter, *, prone: bool) -> None:
    _require_fight(scene, character)
    if character.stance.prone == prone:
        raise Refusal(f"{character.name} is already {'prone' if prone else 'standing'}.")
    character, _ = take_action(scene, character)
    scene.put(with_stance(character, prone=prone, aim=0))
    scene.note(character, "{} {}.", character, "drops prone" if prone else "stands up")


def _pick_up(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    grounded = list(character.stance.grounded)
    if not grounded:
        raise Refusal(f"{character.name} has not thrown or dropped anything.")
    name = among("fallen weapon", grounded).find(request.detail) if request.detail else grounded[-1]
    grounded.remove(name)
    character, _ = take_action(scene, character)
    character = with_stance(character, grounded=tuple(grounded), aim=0)
    row = scene.book.weapon(name)
    if row and not belongings.in_the_way(
        character, row, grip := belongings.grip_for(character, row, "")
    ):
        character = belongings.hold(character, row, grip)
    scene.put(character)
    scene.note(character, "{} picks up {}.", character, name)


def _busy(scene: GameScene, character: ParaSpaceCharacter) -> object:
    stance = character.stance
    return stance.handling or stance.treatment or stance.resting or stance.magic_task


def _stop(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    if not _busy(scene, character):
        raise Refusal(f"{character.name} is not in the middle of anything.")
    scene.put(with_stance(character, handling=None, treatment=None, resting=False, magic_task=None))
    scene.note(character, "{} breaks off.", character)


def _could_push_initiative(scene: GameScene, character: ParaSpaceCharacter) -> bool:
    if not scene.fighting(character) or character.stance.lucky_initiative or character.stance.acted:
        return False
    fight = scene.current_fight
    untouched = fight.actions_left(character.id) == len(rounds.plan(scene, character)) > 0
    rolled = scene.combatant(character).initiative is not None
    lucky = stats_of(scene.book, character).scores["LCK"] > 0
    return rolled and lucky and untouched and not (character.stance.guards or fight.question)


def _push_initiative(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    if not _could_push_initiative(scene, character):
        raise Refusal("That takes a point of Luck, once a Round, before you act or defend.")
    left = stats_of(scene.book, character).scores["LCK"] - 1
    scene.put(character := with_stance(with_score(character, "LCK", left), lucky_initiative=True))
    initiative = (scene.combatant(character).initiative or 0) + LUCK
    scene.update_combatant(character, initiative=initiative)
    fight = scene.current_fight
    scene.set_slots(())
    others = [slot for slot in fight.slots if slot.who != character.id]
    turns.add_slots(scene, [*others, *rounds.plan(scene, character)])
    count = plural(actions_for(initiative), "Action")
    scene.say(
        "{} spends Luck: Initiative {}, {}; {} Luck left.", character, initiative, count, left
    )


def _other(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    what = f": {clean_name(request.detail)}" if request.detail else ""
    _require_fight(scene, character)
    character, _ = take_action(scene, character)
    scene.put(with_stance(character, aim=0))
    whom = joined([scene[who] for who in request.targets], ", ")
    on = Text(" on {}", whom) if request.targets else ""
    scene.note(character, "{} spends an Action{}{}.", character, on, what)


def _reload(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    gear(scene, Gear(who=character.id, verb="reload", item=request.detail))


def _has_gun(scene: GameScene, character: ParaSpaceCharacter) -> bool:
    return any(weapon.gun and weapon.gun.ammo for weapon in stats_of(scene.book, character).held)


def _anyone(scene: GameScene, character: ParaSpaceCharacter) -> bool:
    return True


def _in_fight(scene: GameScene, character: ParaSpaceCharacter) -> bool:
    return scene.fight is not None and character.id in scene.fight.combatants


_ALL = (
    Action("Reload", _reload, _has_gun, takes=("detail",)),
    Action("Aim", _aim, _anyone, takes=("target",)),
    Action(FOCUSED_ATTACK, _focus, lambda _, p: FOCUSED_ATTACK in p.training.skills, ("Focus",)),
    Action("Move", partial(_travel, sprint=False), _in_fight, takes=("target", "detail")),
    Action(
        "Sprint", partial(_travel, sprint=True), _in_fight, ("Run",), takes=("target", "detail")
    ),
    Action("Drop prone", lambda s, p, _: _posture(s, p, prone=True), _in_fight),
    Action("Stand up", lambda s, p, _: _posture(s, p, prone=False), _in_fight),
    Action(
        "Pick up", _pick_up, lambda _, p: p.stance.grounded, ("Recover weapon",), takes=("detail",)
    ),
    Action("First aid", first_aid, _anyone, ("Bandage",), takes=ACTION_EXTRAS),
    Action(
        "Continued care",
        continued_care,
        lambda s, p: not s.fighting(p),
        takes=ACTION_EXTRAS,
    ),
    Action(
        "Resuscitate",
        resuscitate,
        _anyone,
        ("Resuscitation", "Revive", "CPR"),
        takes=ACTION_EXTRAS,
    ),
    Action("Rouse", rouse, _anyone, ("Wake",), takes=ACTION_EXTRAS),
    Action("Lie still", lie_still, lambda _, p: p.wounds.bleeding, effort=False),
    Action("Luck on Initiative", _push_initiative, _could_push_initiative, effort=False),
    Action(
        "Brew",
        recipes.brew_named,
        lambda s, p: p.training.recipes and not s.fighting(p),
        ("Start a batch",),
        takes=("detail",),
    ),
    Action(
        "Harvest",
        recipes.harvest,
        lambda s, p: p.magic.batches and not s.fighting(p),
        takes=("detail", "modifier"),
    ),
    Action(
        "Dismiss",
        dismiss,
        lambda s, p: p.effects and own_effects(s, p),
        ("End a power",),
        takes=("detail",),
        effort=False,
    ),
    Action(
        "Keep concentrating",
        keep_concentrating,
        lambda _, p: p.magic.concentration,
        ("Concentration", "Disturbed"),
        takes=("detail", "modifier"),
        effort=False,
    ),
    Action("Change form", change_form, lambda _, p: has_flag(p, effect_kinds.SHIFTS_FORM)),
    Action("Break free", break_free, lambda _, p: restraints(p), takes=("modifier",)),
    Action("Stop", _stop, _busy, ("Break off",), effort=False),
    Action("Something else", _other, _in_fight, ("Other", "Activity"), takes=("target", "detail")),
)
ACTIONS: Names[Action] = Names(
    "action",
    [(each.name, each) for each in _ALL] + [(a, each) for each in _ALL for a in each.aliases],
)
