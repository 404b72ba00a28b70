"""`/action`: the manoeuvres and standing choices that are neither attacks nor powers."""

from functools import partial

from msgspec.structs import replace

from rules.core.combat import turns
from rules.core.map import distances
from rules.core.mechanics.actions import Action, ActionTable
from rules.core.requests import Act
from rules.core.text.names import Names, among, fold
from rules.core.text.render import Text, secret_if
from rules.errors import Advice, NothingToDo, Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.character.model import GameScene, GurpsCharacter, Posture
from rules.gurps.character.stats import stats_of, wound_penalty
from rules.gurps.checks.modifiers import condition_terms, modifier_terms
from rules.gurps.checks.roll import SuccessRoll, roll_and_announce
from rules.gurps.combat.defence import ALL_OUT_BONUS, DEFENCES, set_retreat
from rules.gurps.combat.grappling import GRIPS, break_free, grapple, release
from rules.gurps.combat.posture import STAND_UP, can_rise, change_posture
from rules.gurps.combat.preparation import aim, evaluate, feint
from rules.gurps.combat.range import move, require_free
from rules.gurps.combat.weapons import strikes_for
from rules.gurps.gear.ammunition import reload, wants_loading
from rules.gurps.health.crippling import usable_hands
from rules.gurps.health.first_aid import first_aid
from rules.gurps.health.hindrances import (
    GRAPPLED,
    STUNNED,
    has_effect,
    held_by,
    let_go,
    posture_of,
    take_turn,
)
from rules.gurps.health.stun import roll_to_recover
from rules.gurps.powers.resistance import resist, set_boost
from rules.gurps.powers.rituals import RELEASE, add_energy

_OTHER_COMMANDS = {
    "attack": "Use /attack.",
    "all out attack": "Use /attack with mode:All-Out Determined, All-Out Strong or All-Out Double.",
    "ready": "Ready a weapon with /gear equip.",
    "deceptive attack": "Use /attack with a mode such as Deceptive 1.",
    "deceptive": "Use /attack with a mode such as Deceptive 1.",
    "rapid strike": "Use /attack with mode:Rapid Strike.",
    "move and attack": "Use /attack with mode:Move and Attack.",
} | dict.fromkeys(
    ("dodge", "parry", "block"),
    "A defence is rolled for you after each hit. Choose which with /defence, or spend your turn "
    "on /action name:All-Out Defence.",
)

_POSTURES: Names[Posture] = Names(
    "posture",
    [
        ("stand up", ""),
        ("standing", ""),
        ("kneeling", "kneeling"),
        ("lie down", "lying"),
        ("lying", "lying"),
        ("prone", "lying"),
    ],
)


def act(scene: GameScene, request: Act) -> None:
    action = ACTIONS.chosen(request)
    if len(request.targets) > 1:
        raise Refusal(f"{action.name} takes one target at most.")
    try:
        action.perform(scene, request)
    except distances.OutOfReach as refusal:
        # The usual advice is of options that only /attack has.
        if action.rule in (grapple, feint):
            refusal.advice = Advice("Close in with", "/move", "first.")
        raise


def _all_out_defence(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    character = take_turn(scene, character)
    stats = stats_of(scene.book, character.build)
    parry = stats.parry if usable_hands(character) else None
    levels = {"dodge": stats.dodge, "parry": parry, "block": stats.block}
    able = {kind: level for kind, level in levels.items() if level is not None}
    if request.detail:
        kind = among("defence", DEFENCES).find(request.detail).lower()
    else:
        kind = character.defence if character.defence in able else max(able, key=able.__getitem__)
    if kind not in able:
        raise Refusal(f"{character.name} has nothing ready to {kind} with. Choose Dodge.")
    stance = replace(character.stance, all_out_defence=kind, all_out_attack=False)
    scene.put(replace(character, stance=stance))
    scene.note(
        character,
        "{} defends all-out: +{} {} until their turn.",
        character,
        ALL_OUT_BONUS,
        kind.title(),
    )


def _body_control(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    character = take_turn(scene, character)
    stats = stats_of(scene.book, character.build)
    skill = stats.best_in("body control")
    if skill is None:
        raise Refusal(f"{character.name} does not have Body Control. Learn it with /xp attempt.")
    if character.has_body_control:
        raise NothingToDo("Body Control has already worked in this fight, and helps only once.")
    terms = modifier_terms(scene.book, request.modifier)
    terms += condition_terms(scene.book, character, "checks")
    if roll_and_announce(scene, character, SuccessRoll(*skill, terms), "body control").success:
        scene.put(character := replace(character, has_body_control=True))
        now = secret_if(character.npc, Text(": it is now {}", wound_penalty(character, stats)))
        scene.say("The wound penalty is 1 less for this fight{}.", now)


def _narrate(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    """Spend the turn on a manoeuvre whose effect the GM decides."""
    character = take_turn(scene, character)
    name = ACTIONS.names.find(request.name).name
    on = Text(" at {}", scene[request.targets[0]]) if request.targets else ""
    detail = Text(": {}", request.detail[:200]) if request.detail else "."
    scene.note(character, "{} spends the turn to {}{}{}", character, name.lower(), on, detail)


def _move_action(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    if declared := distances.move_in(scene, request):
        move(scene, declared)
    else:
        require_free(character)
        _narrate(scene, character, request)
        let_go(scene, character)


def _do_nothing(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    if not has_effect(character, STUNNED):
        _narrate(scene, character, request)
        return
    character, slot = turns.use_turn(scene, character)
    # A turn that had yet to begin has just made the roll.
    if slot is None or slot.begun:
        roll_to_recover(scene, character)


def _change_posture(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    """The posture in the detail, or else a step up. Any other, such as a crouch, is the GM's."""
    named = _POSTURES.matches(request.detail) if fold(request.detail) else []
    if scene.fighting(character) and (
        len(named) == 1 or (character.posture and not request.detail)
    ):
        change_posture(scene, character, named[0][1] if named else "")
    else:
        _narrate(scene, character, request)


def _has_ranged_weapon(scene: GameScene, character: GurpsCharacter) -> bool:
    return any(s.use.delivery != "melee" for s in stats_of(scene.book, character.build).strikes)


def _weapon_names(scene: GameScene, character: GurpsCharacter, *, melee: bool) -> list[str]:
    strikes = strikes_for(character, stats_of(scene.book, character.build), "", melee=melee)
    return [strike.weapon.name for strike in strikes]


ACTIONS: ActionTable[GurpsCharacter, Book] = ActionTable(
    Action(
        "All-Out Defence",
        "+2 to one defence",
        _all_out_defence,
        aliases=("All-Out Defense",),
        takes=("detail",),
        needs=("fight",),
        details=lambda *_: DEFENCES,
    ),
    Action(
        "Body Control",
        "1 less wound penalty",
        _body_control,
        takes=("modifier",),
        needs=("fight",),
        open_to=lambda scene, character: stats_of(scene.book, character.build).best_in(
            "body control"
        ),
    ),
    Action(
        "First Aid",
        "after a fight",
        first_aid,
        kind="first aid",
        takes=("target", "modifier"),
        open_to=lambda scene, character: not scene.fighting(character),
    ),
    Action(
        "Retreat",
        "a standing choice; takes no turn",
        lambda scene, character, request: set_retreat(scene, character, request.detail),
        takes=("detail",),
        details=lambda *_: ("yes", "no"),
    ),
    Action(
        "Boost",
        "QP to spend on each resistance",
        lambda scene, character, request: set_boost(scene, character, request.detail),
        takes=("detail",),
        open_to=lambda scene, character: stats_of(scene.book, character.build).best_in(
            "mental defence"
        ),
        details=lambda *_: ("0", "1", "2", "3"),
    ),
    Action(
        "Resist",
        "roll against the supernatural",
        resist,
        takes=("detail", "modifier"),
        details=lambda *_: ("1", "2", "3"),
    ),
    Action(
        "Ritual energy",
        "add QP to a Ritual Path casting",
        add_energy,
        aliases=("Energy Accumulation",),
        takes=("detail",),
        needs=("detail",),
        useful=lambda _, character: character.build.powers,
        details=lambda *_: ("1 QP", "2 QP", "3 QP", "5 gathered", RELEASE),
    ),
    Action(
        "Aim",
        "add the weapon's Accuracy to the next shot",
        aim,
        kind="preparation",
        takes=("target", "detail"),
        open_to=_has_ranged_weapon,
        details=partial(_weapon_names, melee=False),
    ),
    Action(
        "Reload",
        "a turn for each second that it takes",
        lambda scene, character, request: reload(scene, character, request.detail),
        takes=("detail",),
        useful=lambda scene, character: any(
            map(wants_loading, stats_of(scene.book, character.build).strikes)
        ),
        details=partial(_weapon_names, melee=False),
    ),
    Action(
        "Move", "to someone, or to a square", _move_action, kind="move", takes=("target", "detail")
    ),
    Action("Concentrate", "uses the turn", _narrate, takes=("target", "detail")),
    Action(
        "Evaluate",
        "+1 a turn to the next blow, up to +3",
        evaluate,
        kind="preparation",
        takes=("target", "detail"),
    ),
    Action(
        "Feint",
        "a contest to lower a foe's next defence",
        feint,
        kind="preparation",
        takes=("target", "detail", "modifier"),
        details=partial(_weapon_names, melee=True),
    ),
    Action(
        "Grapple",
        "hold a foe still, at -4 DX",
        grapple,
        takes=("target", "detail", "modifier"),
        needs=("fight",),
        hostile=True,
        details=lambda *_: GRIPS,
    ),
    Action(
        "Break free",
        "a contest of ST against a hold",
        break_free,
        kind="escape",
        takes=("target", "modifier"),
        useful=lambda scene, character: has_effect(character, GRAPPLED),
    ),
    Action("Let go", "end your hold; takes no turn", release, aliases=("Release",), useful=held_by),
    Action(
        "Kneel",
        "harder to shoot, but worse in melee and defence",
        lambda scene, character, request: change_posture(scene, character, "kneeling"),
        kind="position",
        needs=("fight",),
        useful=lambda scene, character: not posture_of(character),
    ),
    Action(
        "Lie down",
        "harder to shoot, but far worse in melee and defence",
        lambda scene, character, request: change_posture(scene, character, "lying"),
        aliases=("Go prone",),
        kind="position",
        needs=("fight",),
        useful=lambda scene, character: posture_of(character) != "lying",
    ),
    Action(
        STAND_UP,
        "a turn from kneeling, two from lying",
        lambda scene, character, request: change_posture(scene, character, ""),
        aliases=("Get up",),
        kind="position",
        useful=lambda scene, character: can_rise(character),
    ),
    Action(
        "Change Posture",
        "uses the turn",
        _change_posture,
        kind="position",
        takes=("target", "detail"),
        useful=lambda *_: False,
        details=lambda *_: ("stand up", "kneel", "lie down"),
    ),
    Action("Do Nothing", "uses the turn", _do_nothing, takes=("target", "detail")),
    elsewhere=_OTHER_COMMANDS,
)
