"""Everything that can be asked of the rules. Text fields hold what a person typed."""

import re
from collections.abc import Iterable
from typing import ClassVar, Literal, TypeAlias

from rules.core.catalogue.book import Part
from rules.core.character.model import Standing
from rules.core.text.lists import split_list
from rules.errors import Refusal

GearVerb = Literal[
    "buy", "sell", "give", "loot", "add", "drop", "equip", "stow", "wear", "remove", "reload", "use"
]
MOST_MODIFIER = 1000


class Request(Part, frozen=True, kw_only=True, tag_field="type"):
    """`who` acts and `targets` are acted on; the service fills both in and checks who may.

    Requests are stored under their `tag`, which must stay as it is if a class is renamed.
    """

    command: ClassVar[str]
    gm_only: ClassVar[bool] = False
    # Whether it may use an Action, and so has to be made in the actor's own fight.
    in_turn: ClassVar[bool] = False

    who: int = 0
    targets: tuple[int, ...] = ()


class Modified(Request, frozen=True, kw_only=True):
    """A request whose modifier the GM can correct afterwards."""

    modifier: str = ""


class Check(Modified, frozen=True, kw_only=True, tag="Check"):
    """`targets` holds the opponent in a contest; `using` is another attribute to roll with."""

    command = "/check"
    skill: str
    target: str = ""
    using: str = ""


class Attack(Modified, frozen=True, kw_only=True, tag="Attack"):
    """An empty `range` is the one that already holds for the pair, if any."""

    command = "/attack"
    in_turn = True
    weapon: str = ""
    mode: str = ""
    range: str = ""


class Act(Modified, frozen=True, kw_only=True, tag="Act"):
    """Any other named action, in or out of a fight: aiming, first aid, a harvest."""

    command = "/action"
    in_turn = True
    name: str
    detail: str = ""


class Cast(Modified, frozen=True, kw_only=True, tag="Cast"):
    command = "/cast"
    in_turn = True
    power: str
    amount: int | None = None
    range: str = ""


class Move(Request, frozen=True, kw_only=True, tag="Move"):
    """Towards `targets`, or away from them. `range` is how far off they are to begin with."""

    command = "/move"
    in_turn = True
    away: bool = False
    range: str = ""


class Gear(Request, frozen=True, kw_only=True, tag="Gear"):
    """`targets` holds who is given to or looted; `how` is a hand, a grip or ammunition."""

    command = "/gear"
    in_turn = True
    verb: GearVerb
    item: str = ""
    quantity: int | None = None
    how: str = ""


class Advance(Request, frozen=True, kw_only=True, tag="Advance"):
    """Spend XP or points. `to` chains advances up to a level; `targets` holds a teacher."""

    command = "/xp attempt"
    name: str
    to: int | None = None


class SetField(Request, frozen=True, kw_only=True, tag="SetField"):
    command = "/character set"
    field: str
    value: str


class SetDefence(Request, frozen=True, kw_only=True, tag="SetDefence"):
    command = "/defence"
    standing: Standing


class Award(Request, frozen=True, kw_only=True, tag="Award"):
    command = "/xp award"
    gm_only = True
    amount: int
    reason: str = ""


class Damage(Request, frozen=True, kw_only=True, tag="Damage"):
    """`amount` is a number or dice: see Scene.amount. Armour counts only if `armour`."""

    command = "/damage"
    gm_only = True
    amount: str
    kind: str = ""
    armour: bool = False


class Heal(Request, frozen=True, kw_only=True, tag="Heal"):
    """An empty `amount` heals fully, even the dead."""

    command = "/heal"
    gm_only = True
    amount: str = ""
    kind: str = ""


class Rest(Request, frozen=True, kw_only=True, tag="Rest"):
    """Game time passes for `targets`: in complete rest, or while they go about their business."""

    command = "/rest"
    gm_only = True
    seconds: int
    complete: bool = True


class SetEffect(Request, frozen=True, kw_only=True, tag="SetEffect"):
    command = "/effect"
    gm_only = True
    name: str
    amount: int = 0
    applies: str = ""
    duration: str = ""
    remove: bool = False


class Join(Request, frozen=True, kw_only=True, tag="Join"):
    command = "/init join"
    hidden: bool = False


class AddNpcs(Request, frozen=True, kw_only=True, tag="AddNpcs"):
    command = "/init add"
    gm_only = True
    template: str = ""
    name: str = ""
    count: int = 1
    hidden: bool = False
    side: str = ""
    figures: str = ""
    at: str = ""


class Begin(Request, frozen=True, kw_only=True, tag="Begin"):
    """`targets` are surprised."""

    command = "/init begin"
    gm_only = True


class Next(Request, frozen=True, kw_only=True, tag="Next"):
    """Give up an Action, or all that are left this Round. With no `who`, the GM moves play on."""

    command = "/init next"
    whole_round: bool = False


class Hold(Request, frozen=True, kw_only=True, tag="Hold"):
    command = "/init hold"


class SetCombatant(Request, frozen=True, kw_only=True, tag="SetCombatant"):
    command = "/init set"
    gm_only = True
    initiative: float | None = None
    side: str = ""
    hidden: bool | None = None
    figures: str = ""
    at: str = ""


class Remove(Request, frozen=True, kw_only=True, tag="Remove"):
    command = "/init remove"
    gm_only = True


class End(Request, frozen=True, kw_only=True, tag="End"):
    command = "/init end"
    gm_only = True


Step: TypeAlias = Attack | Act | Cast | Gear | Hold | Next | Move


class GiveOrders(Request, frozen=True, kw_only=True, tag="GiveOrders"):
    """Orders for `targets`. An attack with no target is on the first foe standing."""

    command = "/orders"
    attack: Attack = Attack()
    actions: str = ""
    repeat: bool = False
    luck: bool = False
    cancel: bool = False
    # Nobody was named, so an NPC is left out if the orders would have it attack its own side.
    foes_only: bool = False


class Resume(Request, frozen=True, kw_only=True, tag="Resume"):
    """Go on with orders that paused for Luck."""

    command = "/orders"


class Proceed(Request, frozen=True, kw_only=True, tag="Proceed"):
    """Nothing in itself: play moves on if it can."""

    command = "/init next"


class Deadline(Request, frozen=True, kw_only=True, tag="Deadline"):
    command = "/setup"
    gm_only = True


AnyRequest: TypeAlias = (
    Step
    | Check
    | Advance
    | SetField
    | SetDefence
    | Award
    | Damage
    | Heal
    | Rest
    | SetEffect
    | Join
    | AddNpcs
    | Begin
    | SetCombatant
    | Remove
    | End
    | GiveOrders
    | Resume
    | Proceed
    | Deadline
)

_NUMBER = re.compile(r"([+-]?) *([0-9]{1,9})%?")
_NEXT_NUMBER = re.compile(r"(?<=\d) *(?=[+−-] *\d)")


def whole_number(text: str) -> int | None:
    """The number in `3`, `+3` or `−10%`, or None if the text is anything else."""
    match = _NUMBER.fullmatch(text.strip().replace("−", "-").replace("–", "-"))
    return int(match[1] + match[2]) if match else None


def split_modifiers(text: str, known: Iterable[str] = ()) -> tuple[int, list[str]]:
    """`+2, half cover, -1` as the sum of its numbers and the names that a system looks up.

    The names in `known` keep their commas.
    """
    total, names = 0, []
    for part in (each for item in split_list(text, known) for each in _NEXT_NUMBER.split(item)):
        if (number := whole_number(part)) is None:
            names.append(part)
        else:
            total += number
    if abs(total) > MOST_MODIFIER:
        raise Refusal(f"A modifier can be at most {MOST_MODIFIER} either way.")
    return total, names
