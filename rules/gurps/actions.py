"""`/action`: whatever has a name and is neither an attack nor a power."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.combat import turns
from rules.core.map import distances
from rules.core.mechanics.unused_options import Extra, allow_only
from rules.core.requests import Act, whole_number
from rules.core.text.names import Names, among, fold
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.gurps import movement, rolls
from rules.gurps.checks import DEFENCES, announce
from rules.gurps.defence import ALL_OUT_BONUS
from rules.gurps.figures import figures, wound_penalty
from rules.gurps.healing import first_aid
from rules.gurps.hero import Hero, Table
from rules.gurps.powers import resist
from rules.gurps.rows import MOST_SCORE

_SWITCH = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
_ELSEWHERE = {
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
    rule: Callable[[Table, Hero, Act], None]
    about: str
    details: tuple[str, ...] = ()
    takes: tuple[Extra, ...] = ("target", "detail")


def act(scene: Table, request: Act) -> None:
    if advice := _ELSEWHERE.get(fold(request.name)):
        raise Refusal(advice)
    action = ACTIONS.find(request.name)
    if len(request.targets) > 1:
        raise Refusal(f"{action.name} takes one target at most.")
    allow_only(request, action.name, action.takes)
    action.rule(scene, scene[request.who], request)


def switch(typed: str) -> bool:
    if fold(typed) not in _SWITCH:
        raise Refusal("Say yes or no.")
    return _SWITCH[fold(typed)]


def _turn_in_fight(scene: Table, hero: Hero, what: str) -> Hero:
    hero, _ = turns.use_turn(scene, hero)
    if not scene.fighting(hero):
        raise Refusal(f"{what} lasts only within a fight, and {hero.name} is not in one.")
    return hero


def _all_out_defence(scene: Table, hero: Hero, request: Act) -> None:
    hero = _turn_in_fight(scene, hero, "All-Out Defence")
    own = figures(scene.book, hero.build)
    levels = {"dodge": own.dodge, "parry": own.parry, "block": own.block}
    able = {kind: level for kind, level in levels.items() if level is not None}
    if request.detail:
        kind = among("defence", DEFENCES).find(request.detail).lower()
    else:
        kind = hero.defence if hero.defence in able else max(able, key=able.__getitem__)
    if kind not in able:
        raise Refusal(f"{hero.name} has nothing ready to {kind} with. Choose Dodge.")
    stance = replace(hero.stance, all_out_defence=kind, all_out_attack=False)
    scene.put(replace(hero, stance=stance))
    scene.note(
        hero, "{} defends all-out: +{} {} until their turn.", hero, ALL_OUT_BONUS, kind.title()
    )


def _body_control(scene: Table, hero: Hero, request: Act) -> None:
    hero = _turn_in_fight(scene, hero, "Body Control")
    own = figures(scene.book, hero.build)
    skill = own.best_in("body control")
    if skill is None:
        raise Refusal(f"{hero.name} does not have Body Control. Learn it with /xp attempt.")
    if hero.steadied:
        raise Refusal("Body Control has already worked in this fight, and helps only once.")
    terms = rolls.modifier_terms(scene.book, request.modifier)
    terms += rolls.hindrances(scene.book, hero, "checks")
    if announce(scene, hero, rolls.Test(*skill, terms), "body control").success:
        scene.put(hero := replace(hero, steadied=True))
        now = secret_if(hero.npc, Text(": it is now {}", wound_penalty(hero, own)))
        scene.say("The wound penalty is 1 less for this fight{}.", now)


def set_retreat(scene: Table, hero: Hero, typed: str) -> None:
    scene.put(hero := replace(hero, retreats=switch(typed or "yes")))
    if hero.retreats:
        scene.note(hero, "From now on {} retreats from a melee hit whenever it helps.", hero)
    else:
        scene.note(hero, "From now on {} stands their ground.", hero)


def set_boost(scene: Table, hero: Hero, typed: str) -> None:
    boost = whole_number(typed.lower().removesuffix("qp"))
    if boost is None or not 0 <= boost <= MOST_SCORE:
        raise Refusal("Give the QP to spend against each supernatural attack, such as 2, or 0.")
    if boost and not figures(scene.book, hero.build).best_in("mental defence"):
        raise Refusal("A boost needs a skill such as Mind Block. Learn it with /xp attempt.")
    scene.put(replace(hero, boost=boost))
    line = Text("From now on {} spends up to {} QP to resist a power.", hero, boost)
    scene.say("{}", secret_if(hero.npc, line))


def _other(scene: Table, hero: Hero, request: Act) -> None:
    hero, _ = turns.use_turn(scene, hero)
    name = ACTIONS.find(request.name).name
    on = Text(" at {}", scene[request.targets[0]]) if request.targets else ""
    detail = Text(": {}", request.detail[:200]) if request.detail else "."
    scene.note(hero, "{} spends the turn to {}{}{}", hero, name.lower(), on, detail)


def _move(scene: Table, hero: Hero, request: Act) -> None:
    if move := distances.move_in(scene, request):
        movement.move(scene, move)
    else:
        _other(scene, hero, request)


_ALL = (
    Action("All-Out Defence", _all_out_defence, "+2 to one defence", DEFENCES, ("detail",)),
    Action("Body Control", _body_control, "1 less wound penalty", takes=("modifier",)),
    Action("First Aid", first_aid, "after a fight", takes=("target", "modifier")),
    Action(
        "Retreat",
        lambda scene, hero, request: set_retreat(scene, hero, request.detail),
        "a standing choice; takes no turn",
        ("yes", "no"),
        ("detail",),
    ),
    Action(
        "Boost",
        lambda scene, hero, request: set_boost(scene, hero, request.detail),
        "QP to spend on each resistance",
        ("0", "1", "2", "3"),
        ("detail",),
    ),
    Action(
        "Resist", resist, "roll against the supernatural", ("1", "2", "3"), ("detail", "modifier")
    ),
    Action("Aim", _other, "the GM names any bonus"),
    Action("Move", _move, "uses the turn"),
    Action("Concentrate", _other, "uses the turn"),
    Action("Evaluate", _other, "the GM names any bonus"),
    Action("Feint", _other, "the GM calls any contest"),
    Action("Change Posture", _other, "uses the turn"),
    Action("Do Nothing", _other, "uses the turn"),
)
ACTIONS = Names("action", [*((a.name, a) for a in _ALL), ("All-Out Defense", _ALL[0])])
