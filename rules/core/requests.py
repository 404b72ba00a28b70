"""Everything that can be asked of the rules. Text fields hold what a person typed."""

import re
from collections.abc import Sequence
from typing import ClassVar, Literal, TypeAlias

from rules.core.catalogue.book import FrozenStruct
from rules.core.character.model import Character, StandingDefence
from rules.core.map.stored import Map

GearVerb = Literal[
    "buy", "sell", "give", "loot", "add", "drop", "equip", "stow", "wear", "remove", "reload", "use"
]
Drawn = Literal["wall", "door", "open door", "cover", "rough", "fog", "reveal", "floor"]
# How orders choose a foe when none that they name is standing. "spread" is one at random, kept
# until that foe is down. With none, NPCs spread and players take the first foe standing.
Pick = Literal["", "nearest", "weakest", "random", "spread"]
MOST_MODIFIER = 1000

# What players may not read of a request that concerns NPCs. A private reply is for the GMs, and
# applies when only NPCs are concerned. Private options are kept out of the channel when any NPC is.
# "private" is both. Options that name a hidden NPC are always private.
Secrecy = Literal[
    "private", "private reply", "private reply if hidden", "private options", "public"
]
# Where the characters that a request concerns may be.
Reach = Literal[
    "anywhere",  # Even in another channel's fight, since the request cannot move a fight on.
    "this channel",  # In this channel's fight, or in none.
    "this fight",
    "between fights",  # As "this channel", but not once their fight has begun.
]


class Request(FrozenStruct, frozen=True, kw_only=True, tag_field="type"):
    """`who` acts and `targets` are acted on; the service fills both in and checks who may.

    The class variables tell shared code how to treat each kind of request. One that says nothing
    is private, and reaches nobody who is fighting elsewhere.

    Requests are stored under their `tag`, which must stay as it is if a class is renamed.
    """

    command: ClassVar[str]
    gm_only: ClassVar[bool] = False
    # Whether it may use an Action, and so has to be made in the actor's own fight.
    in_turn: ClassVar[bool] = False
    secrecy: ClassVar[Secrecy] = "private"
    reach: ClassVar[Reach] = "this channel"
    # Whom it is made of when nobody is named.
    default_targets: ClassVar[Literal["nobody", "party", "own character"]] = "nobody"
    # Whether a bare name, such as "Orc", means every NPC of that group.
    takes_groups: ClassVar[bool] = True
    open_to_dead: ClassVar[bool] = False
    # Whether it only gives up or puts off an Action.
    passes: ClassVar[bool] = False
    # Whether it always ends a pause for Luck.
    ends_pause: ClassVar[bool] = False
    # Whether each of its steps goes in the actor's XP log, even if it cost nothing.
    spends_xp: ClassVar[bool] = False
    # Whether it only keeps a sheet or the map in order.
    upkeep: ClassVar[bool] = False

    who: int = 0
    targets: tuple[int, ...] = ()

    @property
    def noun(self) -> str:
        """What to call it after its maker's name: `attack`, `Stealth check`."""
        return "action"

    @property
    def is_story(self) -> bool:
        """Whether the exported story tells of it."""
        return not self.upkeep

    @property
    def reaches_met_npcs(self) -> bool:
        """Whether a player may make it of an NPC whom they have met, outside that NPC's fight."""
        return False

    @property
    def only_withdraws(self) -> bool:
        """Whether it only takes something out of a fight, and so starts no deadline that has
        stopped."""
        return False

    def only_confirms(self, who: int) -> bool:
        """Whether a question about this character only asks its maker whether to go on."""
        return who == self.who

    def has_private_reply(self, *, hidden: bool, fighting: bool) -> bool:
        """Whether only GMs read the reply, given that everyone concerned is an NPC."""
        if self.secrecy == "private reply if hidden":
            return hidden
        return self.secrecy in ("private", "private reply")

    def has_private_options(self, npcs: Sequence[Character]) -> bool:
        """Whether what was typed gives away a hidden NPC, or the figures of one of these."""
        if self.secrecy in ("private", "private options"):
            return bool(npcs)
        return any(npc.hidden for npc in npcs)


class Modified(Request, frozen=True, kw_only=True):
    """A request whose modifier the GM can correct afterwards."""

    modifier: str = ""


class Check(Modified, frozen=True, kw_only=True, tag="Check"):
    """`targets` holds the opponent in a contest; `using` is another attribute to roll with."""

    command = "/check"
    secrecy = "private reply if hidden"
    reach = "anywhere"
    skill: str
    target: str = ""
    using: str = ""

    @property
    def noun(self) -> str:
        return f"{self.skill} check"

    @property
    def reaches_met_npcs(self) -> bool:
        return True


class InlineRolls(Request, frozen=True, kw_only=True, tag="InlineRolls"):
    """What stood between each pair of double brackets in a post."""

    command = "/say"
    secrecy = "private reply if hidden"
    reach = "anywhere"
    rolls: tuple[str, ...]

    @property
    def noun(self) -> str:
        return "roll"


class Attack(Modified, frozen=True, kw_only=True, tag="Attack"):
    """An empty `range` is the one that already holds for the pair, if any."""

    command = "/attack"
    in_turn = True
    secrecy = "public"
    weapon: str = ""
    mode: str = ""
    range: str = ""
    # On a map, a square to move to first, and one to aim at in place of anybody.
    move_to: str = ""
    square: str = ""

    @property
    def noun(self) -> str:
        return "attack"


class Act(Modified, frozen=True, kw_only=True, tag="Act"):
    """Any other named action, in or out of a fight: aiming, first aid, a harvest."""

    command = "/action"
    in_turn = True
    secrecy = "public"
    name: str
    detail: str = ""

    @property
    def noun(self) -> str:
        return self.name

    @property
    def reaches_met_npcs(self) -> bool:
        return True


class Cast(Modified, frozen=True, kw_only=True, tag="Cast"):
    command = "/cast"
    in_turn = True
    secrecy = "public"
    power: str
    amount: int | None = None
    range: str = ""

    @property
    def noun(self) -> str:
        return self.power

    @property
    def reaches_met_npcs(self) -> bool:
        return True


class Move(Request, frozen=True, kw_only=True, tag="Move"):
    """Towards `targets`, or away from them. `range` is how far off they are to begin with."""

    command = "/move"
    in_turn = True
    secrecy = "public"
    away: bool = False
    range: str = ""
    # On a map, a square in place of `targets`.
    square: str = ""
    # Whether it only opens or shuts a door.
    door: bool = False
    # Whether orders will go on moving until they get there. Such a move waits, and is not refused,
    # when others are in the way.
    waits: bool = False
    # Whether a clear shot is all that they need, so that they stop as soon as they have one.
    # With a `square` as well as `targets`, that is where they have it.
    to_see: bool = False


class Gear(Request, frozen=True, kw_only=True, tag="Gear"):
    """`targets` holds who is given to or looted; `how` is a hand, a grip or ammunition."""

    command = "/gear"
    in_turn = True
    secrecy = "private reply"
    verb: GearVerb
    item: str = ""
    quantity: int | None = None
    how: str = ""

    @property
    def reaches_met_npcs(self) -> bool:
        return self.verb in ("give", "use")

    @property
    def is_story(self) -> bool:
        return self.verb not in ("buy", "sell")

    def has_private_reply(self, *, hidden: bool, fighting: bool) -> bool:
        # Players see only what an NPC handles in front of them, in a fight.
        return hidden or not fighting or self.verb in ("buy", "sell", "add")


class Advance(Request, frozen=True, kw_only=True, tag="Advance"):
    """Spend XP or points. `to` chains advances up to a level; `targets` holds a teacher."""

    command = "/xp attempt"
    secrecy = "private reply"
    reach = "anywhere"
    spends_xp = True
    name: str
    to: int | None = None


class SetField(Request, frozen=True, kw_only=True, tag="SetField"):
    command = "/character set"
    upkeep = True
    secrecy = "private reply"
    reach = "anywhere"
    open_to_dead = True
    field: str
    value: str


class SetDefence(Request, frozen=True, kw_only=True, tag="SetDefence"):
    command = "/defence"
    upkeep = True
    reach = "anywhere"
    default_targets = "own character"
    standing: StandingDefence


class Award(Request, frozen=True, kw_only=True, tag="Award"):
    command = "/xp award"
    gm_only = True
    reach = "anywhere"
    default_targets = "party"
    amount: int
    reason: str = ""


class Damage(Request, frozen=True, kw_only=True, tag="Damage"):
    """`amount` is a number or dice: see Scene.amount. Armour counts only if `armour`."""

    command = "/damage"
    gm_only = True
    secrecy = "private reply if hidden"
    takes_groups = False
    amount: str
    kind: str = ""
    armour: bool = False


class Heal(Request, frozen=True, kw_only=True, tag="Heal"):
    """An empty `amount` heals fully, even the dead."""

    command = "/heal"
    gm_only = True
    secrecy = "private reply if hidden"
    takes_groups = False
    amount: str = ""
    kind: str = ""


class Rest(Request, frozen=True, kw_only=True, tag="Rest"):
    """Game time passes for `targets`: in complete rest, or while they go about their business."""

    command = "/rest"
    gm_only = True
    secrecy = "private reply"
    reach = "between fights"
    default_targets = "party"
    seconds: int
    complete: bool = True

    def only_confirms(self, who: int) -> bool:
        return True


class SetEffect(Request, frozen=True, kw_only=True, tag="SetEffect"):
    command = "/effect"
    gm_only = True
    secrecy = "private options"
    takes_groups = False
    name: str
    amount: int = 0
    applies: str = ""
    duration: str = ""
    remove: bool = False


class Join(Request, frozen=True, kw_only=True, tag="Join"):
    command = "/init join"
    secrecy = "public"
    hidden: bool = False
    at: str = ""

    def has_private_options(self, npcs: Sequence[Character]) -> bool:
        return self.hidden or super().has_private_options(npcs)


class AddNpcs(Request, frozen=True, kw_only=True, tag="AddNpcs"):
    command = "/init add"
    gm_only = True
    secrecy = "public"
    template: str = ""
    name: str = ""
    count: int = 1
    hidden: bool = False
    side: str = ""
    figures: str = ""
    at: str = ""

    def has_private_options(self, npcs: Sequence[Character]) -> bool:
        return self.hidden


class Begin(Request, frozen=True, kw_only=True, tag="Begin"):
    """`targets` are surprised."""

    command = "/init begin"
    gm_only = True
    secrecy = "public"
    reach = "this fight"


class Next(Request, frozen=True, kw_only=True, tag="Next"):
    """Give up an Action, or all that are left this Round. With no `who`, the GM moves play on."""

    command = "/init next"
    secrecy = "public"
    reach = "this fight"
    open_to_dead = True
    passes = True
    ends_pause = True
    whole_round: bool = False
    # The reason, when orders pass without being asked to. It names nobody.
    why: str = ""


class Hold(Request, frozen=True, kw_only=True, tag="Hold"):
    command = "/init hold"
    secrecy = "public"
    reach = "this fight"
    open_to_dead = True
    passes = True
    ends_pause = True


class SetCombatant(Request, frozen=True, kw_only=True, tag="SetCombatant"):
    command = "/init set"
    gm_only = True
    secrecy = "public"
    reach = "this fight"
    initiative: float | None = None
    side: str = ""
    hidden: bool | None = None
    figures: str = ""
    at: str = ""

    def has_private_options(self, npcs: Sequence[Character]) -> bool:
        if self.figures or self.initiative is not None:
            return bool(npcs)
        return super().has_private_options(npcs)


class Remove(Request, frozen=True, kw_only=True, tag="Remove"):
    command = "/init remove"
    gm_only = True
    secrecy = "public"
    reach = "this fight"
    takes_groups = False

    # Whether they are about to be erased, so that nothing is said of what comes next for them.
    erased: bool = False

    @property
    def only_withdraws(self) -> bool:
        return self.erased


class End(Request, frozen=True, kw_only=True, tag="End"):
    command = "/init end"
    gm_only = True
    secrecy = "public"

    # No player can view the channel, so the fight may be a rehearsal.
    unwatched: bool = False


class NewMap(Request, frozen=True, kw_only=True, tag="NewMap"):
    command = "/map new"
    upkeep = True
    gm_only = True
    secrecy = "public"
    map: Map


class DrawMap(Request, frozen=True, kw_only=True, tag="DrawMap"):
    command = "/map draw"
    upkeep = True
    gm_only = True
    secrecy = "public"
    what: Drawn
    at: str

    def has_private_options(self, npcs: Sequence[Character]) -> bool:
        # It may be drawn under fog.
        return True


class Place(Request, frozen=True, kw_only=True, tag="Place"):
    command = "/map place"
    upkeep = True
    gm_only = True
    secrecy = "private options"
    reach = "this fight"
    at: str


class RemoveMap(Request, frozen=True, kw_only=True, tag="RemoveMap"):
    command = "/map remove"
    upkeep = True
    gm_only = True
    secrecy = "public"


Step: TypeAlias = Attack | Act | Cast | Gear | Hold | Next | Move


class GiveOrders(Request, frozen=True, kw_only=True, tag="GiveOrders"):
    """Orders for `targets`. `Orders` explains how an attack finds its target."""

    command = "/orders"
    secrecy = "public"
    reach = "this fight"
    attack: Attack = Attack()
    actions: str = ""
    repeat: bool = False
    luck: bool = False
    cancel: bool = False
    # Nobody was named, so an NPC is left out if the orders would have it attack its own side.
    foes_only: bool = False
    next_targets: tuple[int, ...] = ()
    pick: Pick = ""
    only: bool = False
    # Such as "pause if seriously wounded".
    condition: str = ""
    # Each fighter's last orders, in place of all the above.
    again: bool = False
    say: str = ""
    said_by: int = 0
    # The form cannot show these parts of a fighter's last orders, so it asks for them to stay.
    keeps_actions: bool = False
    keeps_condition: bool = False

    @property
    def only_withdraws(self) -> bool:
        return self.cancel


class Resume(Request, frozen=True, kw_only=True, tag="Resume"):
    """Go on with orders that paused for Luck."""

    command = "/orders"
    secrecy = "public"
    open_to_dead = True
    ends_pause = True


class Proceed(Request, frozen=True, kw_only=True, tag="Proceed"):
    """Nothing in itself: play moves on if it can."""

    command = "/init next"
    secrecy = "public"


class Deadline(Request, frozen=True, kw_only=True, tag="Deadline"):
    command = "/setup"
    gm_only = True
    secrecy = "public"
    ends_pause = True


AnyRequest: TypeAlias = (
    Step
    | Check
    | InlineRolls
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
    | NewMap
    | DrawMap
    | Place
    | RemoveMap
)

_NUMBER = re.compile(r"([+-]?) *([0-9]{1,9})%?")


def whole_number(text: str) -> int | None:
    """The number in `3`, `+3` or `−10%`, or None if the text is anything else."""
    match = _NUMBER.fullmatch(text.strip().replace("−", "-").replace("–", "-"))
    return int(match[1] + match[2]) if match else None
