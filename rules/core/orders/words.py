"""Orders in words, for whoever gave them."""

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import OrderCondition, Orders
from rules.core.map import distances
from rules.core.orders.conditions import THAT_ALLY
from rules.core.orders.orders import CHOSEN_FOE
from rules.core.requests import Act, Attack, Cast, Gear, Hold, Move, Next, Step
from rules.core.scene import AnyScene
from rules.core.text.render import Arg, Text, joined

_DONE = "done already"
_PICKS = {"nearest": "the nearest foe", "weakest": "the weakest foe", "random": "a foe at random"}


def describe_orders(scene: AnyScene, orders: Orders, fighter: Character) -> Arg:
    last = _describe(scene, orders, orders.then)
    whole: Arg = Text("{} with every {}", last, scene.system.action_word)
    listed = [_describe(scene, orders, step) for step in orders.steps]
    steps = listed if orders.repeat else listed[orders.done :]
    if steps and isinstance(orders.then, Next):
        whole = joined(steps, ", ")
    elif steps := steps[: -1 if orders.steps[-1:] == (orders.then,) else None]:
        if not scene.system.one_action_a_round:
            last = Text("{} left", whole)
        elif attacks_if_unspent(scene, orders):
            last = Text("{} if the turn is unspent", last)
        whole = Text("{}, then {}", joined(steps, ", "), last)
    condition = describe_condition(scene, orders, orders.condition) if orders.condition else ""
    so_far = _so_far(scene, orders, fighter)
    missed = scene.is_absent(fighter.id)
    luck = "no pause for Luck this Round, as time ran out" if missed else "pause for Luck"
    return joined([whole, condition, luck * orders.luck, *so_far], "; ")


def attacks_if_unspent(scene: AnyScene, orders: Orders) -> bool:
    """Whether the attack after their list is made only if the list leaves the Round's one turn."""
    unlisted = bool(orders.steps) and orders.steps[-1] != orders.then
    return scene.system.one_action_a_round and unlisted and not isinstance(orders.then, Next)


def _so_far(scene: AnyScene, orders: Orders, fighter: Character) -> list[Arg]:
    """The listed steps that they have reached, by what became of each."""
    question = scene.current_fight.question
    asking = question and question.play.listed and question.play.request.who == fighter.id
    steps: dict[str, list[Arg]] = {}
    for at, step in enumerate(orders.steps[: orders.done]):
        state = "skipped" if at in orders.skipped else _DONE
        latest = at == orders.done - 1
        if latest and asking:
            state = "waiting for an answer"
        elif latest and state == _DONE and isinstance(step, Cast):
            state = "under way" if scene.system.is_casting(fighter) else _DONE
        steps.setdefault(state, []).append(_describe(scene, orders, step, done=state == _DONE))
    return [Text("{}: {}", state, joined(those, ", ")) for state, those in steps.items()]


def describe_steps(scene: AnyScene, orders: Orders) -> Arg:
    return joined([_describe(scene, orders, step) for step in orders.steps], ", ")


def describe_condition(scene: AnyScene, orders: Orders, wanted: OrderCondition) -> Arg:
    deed = _describe(scene, orders, wanted.step) if wanted.step else "pause"
    if wanted.who in scene.current_fight.combatants:
        return Text("{} if {} is {}", deed, scene[wanted.who], wanted.state)
    whose = "an ally is " if wanted.any_ally else "someone who has left is " if wanted.who else ""
    return Text("{} if {}{}", deed, whose, wanted.state)


def _describe(scene: AnyScene, orders: Orders, step: Step, *, done: bool = False) -> Arg:
    if isinstance(step, Attack) and not step.targets:
        # An attack that names nobody is made on the orders' own target.
        step = replace(step, targets=orders.then.targets)
    listing = isinstance(step, Attack) and step.targets == orders.main_step.targets
    ids = (*step.targets, *orders.next_targets) if listing else step.targets
    present = [scene[who] for who in ids if who in scene.current_fight.combatants]
    that_ally = "that ally" if step.targets == THAT_ALLY else ""
    on = Text(" on {}", present[0]) if present else that_ally and f" on {that_ally}"
    if step.targets == CHOSEN_FOE:
        on = f" on {_PICKS.get(orders.pick, 'the foe they would attack')}"
    match step:
        case Attack():
            far = "" if distances.on_map(scene) else step.range and f"range {step.range}"
            how = ", ".join(filter(None, [step.weapon, step.mode, far, step.modifier]))
            anyone = "a foe of their own choosing" if orders.pick else "the first foe standing"
            anyone = "the nearest foe" if distances.on_map(scene) else anyone
            at_once = sum(foe.id in step.targets for foe in present)
            foes: list[Arg] = [*present]
            if at_once > 1:
                *others, last = present[:at_once]
                foes[:at_once] = [Text("{} and {}", joined(others, ", "), last)]
            if not present or (orders.pick in _PICKS and listing):
                foes.append(_PICKS.get(orders.pick, anyone))
            only = "only " if orders.only and present else ""
            return Text("attack {}{}{}", only, joined(foes, " or else "), how and f" ({how})")
        case Cast():
            amount = "" if step.amount is None else f" for {step.amount}"
            notes = ", ".join(filter(None, [step.range and f"range {step.range}", step.modifier]))
            return Text("cast {}{}{}{}", step.power, on, amount, notes and f" ({notes})")
        case Act():
            notes = ", ".join(filter(None, [step.detail, step.modifier]))
            return Text("{}{}{}", step.name, on, notes and f" ({notes})")
        case Move(door=True):
            return Text("use the door{}", step.square and f" at {step.square}")
        case Move():
            goal = joined(present, ", ") if present else that_ally or step.square
            if goal:
                # A move that is over may have fallen short.
                way = "towards" if done else "to" if step.waits else "once towards"
                return Text("move {} {}", "away from" if step.away else way, goal)
            return "flee" if step.away else "move to a foe"
        case Gear():
            return Text("{}{}", f"{step.verb} {step.item}".strip(), on)
    return "hold" if isinstance(step, Hold) else "pass"
