"""/action: everything else that a character can do with an Action, or for free."""

from functools import partial

from rules.core.character.effects import has_flag
from rules.core.combat import turns
from rules.core.map import distances
from rules.core.mechanics.actions import ALL_OPTIONS, Action, ActionTable
from rules.core.requests import Act, Gear, Move
from rules.core.text.names import among, clean_name
from rules.core.text.render import Text, joined, plural, secret_if
from rules.errors import NothingToDo, Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book, GameScene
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
from rules.paraspace.health.first_aid import (
    MEDICAL,
    SICKNESSES,
    VET,
    continued_care,
    first_aid,
    resuscitate,
    rouse,
    treat_sickness,
)
from rules.paraspace.health.suffocation import breathe, hold_breath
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


def act(scene: GameScene, request: Act) -> None:
    action = ACTIONS.chosen(request)
    if not (action.effort and collapses(scene, scene[request.who])):
        action.perform(scene, request)


def _aim(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    stats = stats_of(scene.book, character)
    if not any(weapon.ranged and not weapon.off_hand for weapon in stats.attacks[:1]):
        if character.creature:
            raise Refusal(f"{character.name}'s first attack cannot be shot or thrown.")
        raise Refusal(
            f"{character.name} holds nothing to shoot or throw in the main hand.",
            "Use /gear equip first.",
        )
    if len(request.targets) > 1:
        raise Refusal("Aim at one target at a time.")
    character, _ = take_action(scene, character)
    if request.targets:
        distances.require_sight(scene, character, scene[request.targets[0]])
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
        raise NothingToDo(f"{character.name} has already set up.", "Try an attack.")
    character, _ = take_action(scene, character)
    scene.put(with_stance(character, focused=True))
    bonus = secret_if(character.npc, f": +{base} to the next melee strike")
    scene.note(character, "{} sets up a Focused Attack{}.", character, bonus)


def _travel(scene: GameScene, character: ParaSpaceCharacter, request: Act, *, sprint: bool) -> None:
    move = distances.move_in(scene, request)
    if sprint and distances.on_map(scene) and not (request.targets or request.detail):
        if (foe := distances.nearest_foe(scene, character)) is None:
            raise Refusal("Say where to sprint: a fighter or a square, as the target.")
        move = Move(who=character.id, targets=(foe.id,))
    if move is None and (request.targets or request.detail):
        if distances.on_map(scene):
            raise Refusal("Say where to go: a fighter or a square on the map, as the target.")
        raise Refusal(
            "That needs a target at a known distance. Leave out the target and the detail, or "
            "use /move with a range."
        )
    travel(scene, character, move, sprint=sprint)


def _posture(scene: GameScene, character: ParaSpaceCharacter, request: Act, *, prone: bool) -> None:
    if character.stance.prone == prone:
        raise NothingToDo(f"{character.name} is already {'prone' if prone else 'standing'}.")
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


def _why_not_push_initiative(scene: GameScene, character: ParaSpaceCharacter) -> str:
    """Nothing, if they can spend Luck on their Initiative now."""
    if not scene.fighting(character) or scene.combatant(character).initiative is None:
        return f"{character.name} has not rolled Initiative yet."
    fight, stance = scene.current_fight, character.stance
    if stance.lucky_initiative:
        return f"Luck raises Initiative once a Round, and {character.name} has done that."
    if stats_of(scene.book, character).scores["LCK"] <= 0:
        return f"{character.name} has no Luck left."
    left = fight.actions_left(character.id)
    if stance.acted or stance.guards or left != len(rounds.plan(scene, character)):
        return "It is too late this Round. Spend the Luck before you act, pass or defend."
    if not left:
        return f"{character.name} has no Actions this Round."
    return "The fight is waiting for an answer. Try again after it." if fight.question else ""


def _could_push_initiative(scene: GameScene, character: ParaSpaceCharacter) -> bool:
    return not _why_not_push_initiative(scene, character)


def _push_initiative(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    if why := _why_not_push_initiative(scene, character):
        raise Refusal(why)
    left = stats_of(scene.book, character).scores["LCK"] - 1
    scene.put(character := with_stance(with_score(character, "LCK", left), lucky_initiative=True))
    initiative = (scene.combatant(character).initiative or 0) + LUCK
    scene.update_combatant(character, initiative=initiative)
    fight = scene.current_fight
    scene.set_slots(())
    others = [slot for slot in fight.slots if slot.who != character.id]
    turns.add_slots(scene, [*others, *rounds.plan(scene, character)])
    count = plural(actions_for(initiative), "Action")
    remaining = secret_if(character.npc, Text("; {} Luck left", left))
    scene.say("{} spends Luck: Initiative {}, {}{}.", character, initiative, count, remaining)


def _other(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    what = f": {clean_name(request.detail)}" if request.detail else ""
    character, _ = take_action(scene, character)
    scene.put(with_stance(character, aim=0))
    whom = joined([scene[who] for who in request.targets], ", ")
    on = Text(" on {}", whom) if request.targets else ""
    scene.note(character, "{} spends an Action{}{}.", character, on, what)


def _reload(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    gear(scene, Gear(who=character.id, verb="reload", item=request.detail))


def _has_gun(scene: GameScene, character: ParaSpaceCharacter) -> bool:
    return any(weapon.gun and weapon.gun.ammo for weapon in stats_of(scene.book, character).held)


def _medical_skills(scene: GameScene, character: ParaSpaceCharacter) -> tuple[str, ...]:
    return MEDICAL, VET


def _in_fight(scene: GameScene, character: ParaSpaceCharacter) -> bool:
    return scene.fight is not None and character.id in scene.fight.combatants


ACTIONS: ActionTable[ParaSpaceCharacter, Book] = ActionTable(
    Action("Reload", "load a missile weapon", _reload, takes=("detail",), useful=_has_gun),
    Action(
        "Aim",
        f"+1 to the next shot, up to +{MOST_AIM}",
        _aim,
        kind="preparation",
        takes=("target",),
    ),
    Action(
        FOCUSED_ATTACK,
        "set up a better melee strike",
        _focus,
        kind="preparation",
        aliases=("Focus",),
        useful=lambda _, character: FOCUSED_ATTACK in character.training.skills,
    ),
    Action(
        "Move",
        "spend an Action on moving",
        partial(_travel, sprint=False),
        kind="move",
        takes=("target", "detail"),
        needs=("fight",),
        useful=_in_fight,
    ),
    Action(
        "Sprint",
        "move faster",
        partial(_travel, sprint=True),
        aliases=("Run",),
        kind="sprint",
        takes=("target", "detail"),
        needs=("fight",),
        useful=_in_fight,
    ),
    Action(
        "Drop prone",
        "lie flat",
        partial(_posture, prone=True),
        kind="position",
        needs=("fight",),
        useful=_in_fight,
    ),
    Action(
        "Stand up",
        "rise from prone",
        partial(_posture, prone=False),
        kind="position",
        needs=("fight",),
        useful=_in_fight,
    ),
    Action(
        "Pick up",
        "what was thrown or dropped",
        _pick_up,
        aliases=("Recover weapon",),
        takes=("detail",),
        useful=lambda _, character: character.stance.grounded,
        details=lambda _, character: character.stance.grounded,
    ),
    Action(
        "First aid",
        "treat wounds and bleeding",
        first_aid,
        aliases=("Bandage",),
        kind="first aid",
        takes=ALL_OPTIONS,
        details=_medical_skills,
    ),
    Action(
        "Continued care",
        "days of nursing, between fights",
        continued_care,
        takes=ALL_OPTIONS,
        useful=lambda scene, character: not scene.fighting(character),
        details=_medical_skills,
    ),
    Action(
        "Treat sickness",
        "diagnose it and begin its care",
        treat_sickness,
        takes=ALL_OPTIONS,
        useful=lambda scene, character: not scene.fighting(character),
        details=lambda *_: SICKNESSES,
    ),
    Action(
        "Resuscitate",
        "one try, within 5 minutes of death",
        resuscitate,
        aliases=("Resuscitation", "Revive", "CPR"),
        takes=ALL_OPTIONS,
        details=_medical_skills,
    ),
    Action(
        "Rouse",
        "wake someone who is unconscious",
        rouse,
        aliases=("Wake",),
        takes=ALL_OPTIONS,
        details=_medical_skills,
    ),
    Action(
        "Lie still",
        "until the bleeding stops",
        lie_still,
        effort=False,
        useful=lambda _, character: character.wounds.bleeding,
    ),
    Action(
        "Hold breath",
        "under water, or with no air",
        hold_breath,
        aliases=("Suffocate", "Drown"),
        takes=("detail", "modifier"),
        details=lambda scene, character: (
            () if scene.fighting(character) else ("6 Rounds", "1 minute")
        ),
        effort=False,
        useful=lambda _, character: not character.breath,
    ),
    Action(
        "Breathe",
        "reach air, or get someone to it",
        breathe,
        aliases=("Surface",),
        takes=("target",),
        effort=False,
        useful=lambda scene, character: (
            character.breath or any(c.breath and not c.hidden for c in scene.fighters())
        ),
    ),
    Action(
        "Luck on Initiative",
        f"+{LUCK} for a point of Luck",
        _push_initiative,
        effort=False,
        useful=_could_push_initiative,
    ),
    Action(
        "Brew",
        "start a batch of a recipe",
        recipes.brew_named,
        aliases=("Start a batch",),
        takes=("detail",),
        useful=lambda scene, character: (
            character.training.recipes and not scene.fighting(character)
        ),
        details=lambda _, character: character.training.recipes,
    ),
    Action(
        "Harvest",
        "collect a batch",
        recipes.harvest,
        takes=("detail", "modifier"),
        useful=lambda scene, character: character.magic.batches and not scene.fighting(character),
        details=lambda _, character: (batch.name for batch in character.magic.batches),
    ),
    Action(
        "Dismiss",
        "end a power of your own",
        dismiss,
        aliases=("End a power",),
        takes=("detail",),
        effort=False,
        useful=lambda scene, character: character.effects and own_effects(scene, character),
        details=own_effects,
    ),
    Action(
        "Keep concentrating",
        "when disturbed, at the GM's penalty",
        keep_concentrating,
        aliases=("Concentration", "Disturbed"),
        takes=("detail", "modifier"),
        effort=False,
        useful=lambda _, character: character.magic.concentration,
    ),
    Action(
        "Change form",
        "while a power lets you shift",
        change_form,
        useful=lambda _, character: has_flag(character, effect_kinds.SHIFTS_FORM),
    ),
    Action(
        "Break free",
        "from a power that holds you",
        break_free,
        kind="escape",
        takes=("modifier",),
        useful=lambda _, character: restraints(character),
    ),
    Action(
        "Stop",
        "give up what you are in the middle of",
        _stop,
        aliases=("Break off",),
        effort=False,
        useful=_busy,
    ),
    Action(
        "Something else",
        "anything that takes an Action",
        _other,
        aliases=("Other", "Activity"),
        takes=("target", "detail"),
        needs=("fight",),
        useful=_in_fight,
    ),
    elsewhere=dict.fromkeys(
        ("dodge", "parry", "block", "defend"),
        "Defending takes no Action. Choose how you defend with /defence.",
    ),
)
