"""The stored character: what was rolled and chosen, what is carried, and what has happened."""

from typing import Literal, Self, TypeAlias, get_args

from msgspec import field
from msgspec.structs import replace

from rules.core.catalogue.book import FrozenStruct
from rules.core.character.model import Character
from rules.core.combat.fight import Orders
from rules.core.requests import Cast, Step
from rules.core.scene import Scene
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.values import Attribute, DiceCode, Score

ItemKind = Literal["weapon", "armour", "equipment", "ammunition", "sundry"]
Place = Literal["", "main hand", "off hand", "worn"]
Status = Literal["Non-Citizen", "Sub-Citizen", "Citizen"]
Pool = Literal["Body", "Con", "Res", "MS"]
OngoingKind = Literal["poison", "acid", "fire", "choking"]

STATUSES: tuple[Status, ...] = get_args(Status)
POOLS: tuple[Pool, ...] = get_args(Pool)
# Only the owner and the GMs may read these details.
PERSONAL = ("player",)
DETAILS = ("player", "height", "weight", "coloration", "eyes", "sex", "handedness", "age")
MISSILE, MELEE = 0, 1

MOST_SCORE = 1000
MOST_POOL = 10_000
MOST_LEVEL = 100
MOST_CREDITS = 1_000_000_000
MOST_SKILLS = 200
MOST_ITEMS = 200
MOST_COUNT = 100_000
MOST_WOUNDS = 50


class Item(FrozenStruct, frozen=True):
    """A carried thing, or a stack of them. Ammunition has its weapon's name and counts shots."""

    name: str
    kind: ItemKind
    count: int = 1
    place: Place = ""
    load: str = ""  # Special ammunition or a grenade.
    used: int = 0  # Shots gone from a magazine, or points from a med-kit.
    wear: int = 0  # Body lost by armour or a fuel tank.
    upgrades: tuple[str, ...] = ()
    sight: str = ""
    size: str = ""
    fouling: int = 0  # Slam-fired shots since it was cleaned.
    jammed: bool = False
    repaired: bool = False  # It has had its one repair since the last fight.
    # These three are cleared when the fight ends.
    on_ground: int = field(default=0, name="away")  # How many were thrown or dropped.
    ready: int = 0  # The first Round in which it can fire again.
    hang_fire_round: int = field(default=0, name="hangs")
    switched_on: bool = False
    # Seconds of each supply that are gone. A Battery Pack with any gone is flat.
    battery_used: int = 0
    air_used: int = 0
    filter_used: int = 0


class OngoingDamage(FrozenStruct, frozen=True):
    """Damage that comes again at the end of each Round. Choking lasts until they escape."""

    kind: OngoingKind
    damage: DiceCode
    rounds: Score = 0
    bonus: Score = 0
    by: int = 0  # The strangler, if there is one.
    since: int = 0  # The Round in which the choking began.


class Turn(FrozenStruct, frozen=True):
    """What a character has done in one Round. It is ignored in any other Round."""

    round: int = 0
    dodges: int = 0
    phase: int | None = None
    using: str = ""  # What the first attack was made with, as later ones must be.
    mode: str = ""
    dual: bool = False
    attacks: int = 1
    made: int = 0  # Attacks so far, out of `attacks`.
    natural_attacks: tuple[str, ...] = field(default=(), name="limbs")  # Those used so far.
    # Chosen in the missile phase, and given as an order for the melee phase in place of `orders`.
    declared: Step | None = None
    orders: Orders | None = None
    by_gm: bool = False


class TargetInRound(FrozenStruct, frozen=True, array_like=True):
    """Whom they aimed or shot at, and when. Declared Fire, at a spot, has target 0."""

    round: int
    target: int


class FightState(FrozenStruct, frozen=True):
    """What lasts from Round to Round of one fight."""

    aim: TargetInRound | None = None
    last_shot: TargetInRound | None = field(default=None, name="shot")
    unarmed: str = ""  # The unarmed attack that they last chose over a weapon.
    busy_until: int = 0  # The last Round in which they have no turn.
    knocked_down_until: int = field(default=0, name="floored_until")
    trance: Cast | None = None
    busy_without_trance: int = 0  # What `busy_until` goes back to if a trance is broken off.


class ImperiumCharacter(Character, frozen=True, kw_only=True, tag="imperium"):
    """A player's character, an NPC or a creature. A creature has no career or Basic Training."""

    system = "imperium"

    species: str
    career: str = ""
    attributes: dict[Attribute, int]  # With the species' modifiers.
    gains: dict[Pool, int] = {}  # What the dice of all their levels added.
    level: int = 1
    rank: str = ""
    status: Status = "Non-Citizen"
    ambidextrous: bool = False
    talents: tuple[str, ...] = ()
    details: dict[str, str] = {}

    # Points spent, by skill or natural ability. A skill named here is known, even at 0.
    skills: dict[str, int] = {}
    skill_points: int = 0
    cross_picks: int = 0
    elective_picks: int = 0
    promotion: int = 0  # The GM's modifier to the next roll for promotion.

    # A GM's figures, in place of those of the species and skills.
    speed: int | None = None
    av: int | None = None
    strike: int | None = None
    damage: str = ""

    credits: int = 0
    items: tuple[Item, ...] = ()
    burden: int = 0  # Kilograms.

    lost: dict[Pool, int] = {}  # Points below the maximum.
    wounds: tuple[int, ...] = ()  # What each bleeds in a Round.
    ongoing_damage: tuple[OngoingDamage, ...] = field(default=(), name="harms")
    exposure: int = 0  # Rounds of radiation.
    lasting_con_loss: bool = field(default=False, name="scarred")  # From this radiation.
    rested: int = 0  # Seconds towards the next day's recovery.
    treated: int = 0  # Points that treatment adds to that recovery.
    doses: int = 0  # Doses of their own poison used today.
    bonds: dict[str, int] = {}  # Uses of Animal Control, by animal.

    turn: Turn = Turn()
    fight_state: FightState = field(default=FightState(), name="bout")

    def without_personal(self) -> Self:
        details = {name: text for name, text in self.details.items() if name not in PERSONAL}
        return replace(super().without_personal(), details=details)


GameScene: TypeAlias = Scene[ImperiumCharacter, Book]
