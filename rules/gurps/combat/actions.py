"""`/action`: the manoeuvres and standing choices that are neither attacks nor powers."""

from msgspec.structs import replace

from rules.core.combat import turns
from rules.core.map import distances
from rules.core.mechanics.actions import Action, ActionTable
from rules.core.requests import Act
from rules.core.text.names import among
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.stats import stats_of, wound_penalty
from rules.gurps.checks.modifiers import condition_terms, modifier_terms
from rules.gurps.checks.roll import SuccessRoll, roll_and_announce
from rules.gurps.combat.defence import ALL_OUT_BONUS, DEFENCES, set_retreat
from rules.gurps.combat.range import move
from rules.gurps.health.first_aid import first_aid
from rules.gurps.powers.resistance import resist, set_boost

_OTHER_COMMANDS = {
    "attack": "Use /attack.",
    "all out attack": "Use /attack with mode:All-Out Determined or mode:All-Out Strong.",
    "ready": "Ready a weapon with /gear equip.",
} | dict.fromkeys(
    ("dodge", "parry", "block"),
    "A defence is rolled for you after each hit. Choose which with /defence, or spend your turn "
    "on /action name:All-Out Defence.",
)


def act(scene: GameScene, request: Act) -> None:
    action = ACTIONS.chosen(request)
    if len(request.targets) > 1:
        raise Refusal(f"{action.name} takes one target at most.")
    action.perform(scene, request)


def _all_out_defence(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    character, _ = turns.use_turn(scene, character)
    stats = stats_of(scene.book, character.build)
    levels = {"dodge": stats.dodge, "parry": stats.parry, "block": stats.block}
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
    character, _ = turns.use_turn(scene, character)
    stats = stats_of(scene.book, character.build)
    skill = stats.best_in("body control")
    if skill is None:
        raise Refusal(f"{character.name} does not have Body Control. Learn it with /xp attempt.")
    if character.has_body_control:
        raise Refusal("Body Control has already worked in this fight, and helps only once.")
    terms = modifier_terms(scene.book, request.modifier)
    terms += condition_terms(scene.book, character, "checks")
    if roll_and_announce(scene, character, SuccessRoll(*skill, terms), "body control").success:
        scene.put(character := replace(character, has_body_control=True))
        now = secret_if(character.npc, Text(": it is now {}", wound_penalty(character, stats)))
        scene.say("The wound penalty is 1 less for this fight{}.", now)


def _narrate(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    """Spend the turn on a manoeuvre whose effect the GM decides."""
    character, _ = turns.use_turn(scene, character)
    name = ACTIONS.names.find(request.name).name
    on = Text(" at {}", scene[request.targets[0]]) if request.targets else ""
    detail = Text(": {}", request.detail[:200]) if request.detail else "."
    scene.note(character, "{} spends the turn to {}{}{}", character, name.lower(), on, detail)


def _move_action(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    if declared := distances.move_in(scene, request):
        move(scene, declared)
    else:
        _narrate(scene, character, request)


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
    Action("Aim", "the GM names any bonus", _narrate, takes=("target", "detail")),
    Action("Move", "uses the turn", _move_action, kind="move", takes=("target", "detail")),
    Action("Concentrate", "uses the turn", _narrate, takes=("target", "detail")),
    Action("Evaluate", "the GM names any bonus", _narrate, takes=("target", "detail")),
    Action("Feint", "the GM calls any contest", _narrate, takes=("target", "detail")),
    Action(
        "Change Posture", "uses the turn", _narrate, kind="position", takes=("target", "detail")
    ),
    Action("Do Nothing", "uses the turn", _narrate, takes=("target", "detail")),
    elsewhere=_OTHER_COMMANDS,
)
