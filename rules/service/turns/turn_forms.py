"""The forms behind a turn's Cast, Use, First aid, Action, Move and Door buttons, and Reload."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.combat.turns import condition
from rules.core.map import distances
from rules.core.scene import MOST_AMOUNT, AnyScene
from rules.core.text.pages import Blank, Choice, Dropdown
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.play import moving, playing
from rules.service.reports import Report
from rules.service.turns import timing, turn_offers
from rules.service.turns.turn_buttons import whose_turn

MOST_LISTED = 25
_MODIFIER = Blank("modifier", "Modifier", hint="Only if the GM names one, such as -2")
_HINT = "Only if the action needs one, such as a weapon"
_SQUARE_HINT = "For Move, a square such as C5, which opens any door on the way. Or else a weapon."


@dataclass(frozen=True, slots=True)
class TurnForm:
    title: str
    # The fighter whom it is for, since several can be up at once.
    who: int
    fields: Sequence[Blank | Dropdown]


def fighter_up(context: Context, stamp: int, who: int = 0) -> Character:
    """The fighter that a button names, or else whichever of the caller's is up."""
    timing.require_current(context, stamp)
    fighter: Character = context.character(who) if who else whose_turn(context)
    context.require_control(fighter)
    if not context.scene().fighting(fighter):
        raise Refusal(f"{fighter.name} is not in this fight.")
    return fighter


def form_for(context: Context, stamp: int, kind: str, who: int = 0) -> TurnForm:
    fighter, scene = fighter_up(context, stamp, who), context.scene()
    seen = finding.fighters(context)
    foes = {foe.id for foe in scene.foes(fighter)}
    fields: list[Blank | Dropdown]
    if kind == "move":
        where = Blank("to", "To", hint="A square such as C5, or someone's name", required=True)
        return TurnForm(f"{fighter.name} moves", fighter.id, [where])
    if kind == "door":
        title, fields = "uses a door", []
        first = _one_of("door", "Door", _doors(scene, fighter))
    elif kind == "cast":
        title, first = "casts", _one_of("power", "Power", turn_offers.powers(scene, fighter))
        seen.sort(key=lambda c: (condition(scene, c).down, c.id not in foes))
        fields = [
            Dropdown("target", "On whom", _people(scene, seen), "Nobody, or yourself", MOST_LISTED),
            Blank("amount", "Amount", hint="Only for a power that can vary"),
            Blank("range", "Range", hint="Only if the GM names a distance"),
            _MODIFIER,
        ]
    elif kind == "use":
        title = "uses an item"
        first = _one_of("item", "Item", turn_offers.usable_items(scene, fighter))
        seen.sort(key=lambda c: c.id in foes)
        fields = [Dropdown("target", "On whom", _people(scene, seen), "Yourself")]
    elif kind == "act":
        title = "takes an action"
        first = _one_of("name", "Action", turn_offers.suggested(scene, "action", fighter))
        seen.sort(key=lambda c: (condition(scene, c).down, c.id not in foes))
        fields = [
            Dropdown("target", "At whom", _people(scene, seen), "Only if the action has a target"),
            Blank("detail", "Detail", hint=_SQUARE_HINT if distances.on_map(scene) else _HINT),
        ]
    else:
        hurt = _people(scene, turn_offers.patients(scene, fighter))
        title, fields = "gives first aid", []
        first = _one_of("target", "To whom", ((one.label, one.key) for one in hurt))
    if not first.choices:
        raise Refusal(f"{fighter.name} cannot do that just now.")
    return TurnForm(f"{fighter.name} {title}", fighter.id, [first, *fields])


def only_door(context: Context, stamp: int, who: int) -> str:
    """The square of the one door that they could use, or nothing if there is a choice to make."""
    found = _doors(context.scene(), fighter_up(context, stamp, who))
    return found[0][1] if len(found) == 1 else ""


def _doors(scene: AnyScene, fighter: Character) -> list[tuple[str, str]]:
    return list(turn_offers.doors(scene, fighter)) if distances.on_map(scene) else []


def _one_of(key: str, label: str, pairs: Iterable[tuple[str, str]]) -> Dropdown:
    """A menu that must be answered. If it has only one choice, that is made already."""
    found = list(pairs)
    choices = [Choice(value, shown, chosen=len(found) == 1) for shown, value in found]
    return Dropdown(key, label, choices, required=True)


def _people(scene: AnyScene, people: Iterable[Character]) -> list[Choice]:
    return [Choice(str(c.id), f"{c.name} · {condition(scene, c).words}") for c in people]


def submit(
    context: Context, stamp: int, kind: str, who: int, answers: Mapping[str, Sequence[str]]
) -> Report:
    fighter, scene = fighter_up(context, stamp, who), context.scene()
    seen = {str(c.id): c for c in finding.fighters(context)}
    if not seen.keys() >= set(chosen := answers.get("target", ())):
        raise Refusal("That target is no longer in the fight.")

    def text(key: str) -> str:
        return "".join(answers.get(key, ())).strip()

    if kind == "move":
        return moving.move_fighter(context, fighter, text("to"))
    step: r.Step
    if kind == "door":
        step = r.Move(square=text("door"), door=True)
    elif kind == "cast":
        step = r.Cast(
            power=text("power"),
            amount=_amount(text("amount")),
            range=text("range"),
            modifier=text("modifier"),
        )
    elif kind == "use":
        step = r.Gear(verb="use", item=text("item"))
    elif kind == "act":
        step = r.Act(name=text("name"), detail=text("detail"))
    elif name := turn_offers.first_aid(scene, fighter):
        step = r.Act(name=name)
    else:
        raise Refusal(f"{fighter.name} cannot give first aid just now.")
    return playing.perform(context, step, fighter, [seen[key] for key in chosen])


def _amount(typed: str) -> int | None:
    amount = r.whole_number(typed)
    if typed and (amount is None or not 0 <= amount <= MOST_AMOUNT):
        raise Refusal(f"The amount must be a whole number from 0 to {MOST_AMOUNT:,}, or empty.")
    return amount


def reload(context: Context, stamp: int, who: int = 0, say: str = "") -> Report:
    return playing.perform(context, r.Gear(verb="reload"), fighter_up(context, stamp, who), say=say)
