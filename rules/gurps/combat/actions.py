"""`/action`: the manoeuvres and standing choices that are neither attacks nor powers."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.combat import turns
from rules.core.map import distances
from rules.core.mechanics.unused_options import Extra, allow_only
from rules.core.requests import Act
from rules.core.text.names import Names, among, fold
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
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


class Action(NamedTuple):
    name: str
    rule: Callable[[GameScene, GurpsCharacter, Act], None]
    about: str
    details: tuple[str, ...] = ()
    takes: tuple[Extra, ...] = ("target", "detail")


def act(scene: GameScene, request: Act) -> None:
    if advice := _OTHER_COMMANDS.get(fold(request.name)):
        raise Refusal(advice)
    action = ACTIONS.find(request.name)
    if len(request.targets) > 1:
        raise Refusal(f"{action.name} takes one target at most.")
    allow_only(request, action.name, action.takes)
    action.rule(scene, scene[request.who], request)


def _turn_in_fight(scene: GameScene, character: GurpsCharacter, what: str) -> GurpsCharacter:
    character, _ = turns.use_turn(scene, character)
    if not scene.fighting(character):
        raise Refusal(f"{what} lasts only within a fight, and {character.name} is not in one.")
    return character


def _all_out_defence(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    character = _turn_in_fight(scene, character, "All-Out Defence")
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
    character = _turn_in_fight(scene, character, "Body Control")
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
    name = ACTIONS.find(request.name).name
    on = Text(" at {}", scene[request.targets[0]]) if request.targets else ""
    detail = Text(": {}", request.detail[:200]) if request.detail else "."
    scene.note(character, "{} spends the turn to {}{}{}", character, name.lower(), on, detail)


def _move_action(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    if declared := distances.move_in(scene, request):
        move(scene, declared)
    else:
        _narrate(scene, character, request)


_ALL = (
    Action("All-Out Defence", _all_out_defence, "+2 to one defence", DEFENCES, ("detail",)),
    Action("Body Control", _body_control, "1 less wound penalty", takes=("modifier",)),
    Action("First Aid", first_aid, "after a fight", takes=("target", "modifier")),
    Action(
        "Retreat",
        lambda scene, character, request: set_retreat(scene, character, request.detail),
        "a standing choice; takes no turn",
        ("yes", "no"),
        ("detail",),
    ),
    Action(
        "Boost",
        lambda scene, character, request: set_boost(scene, character, request.detail),
        "QP to spend on each resistance",
        ("0", "1", "2", "3"),
        ("detail",),
    ),
    Action(
        "Resist", resist, "roll against the supernatural", ("1", "2", "3"), ("detail", "modifier")
    ),
    Action("Aim", _narrate, "the GM names any bonus"),
    Action("Move", _move_action, "uses the turn"),
    Action("Concentrate", _narrate, "uses the turn"),
    Action("Evaluate", _narrate, "the GM names any bonus"),
    Action("Feint", _narrate, "the GM calls any contest"),
    Action("Change Posture", _narrate, "uses the turn"),
    Action("Do Nothing", _narrate, "uses the turn"),
)
ACTIONS = Names("action", [*((a.name, a) for a in _ALL), ("All-Out Defense", _ALL[0])])
