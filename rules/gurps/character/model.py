"""A stored character: a `Build` of what was bought, and what has happened to them since."""

from typing import ClassVar, Literal, Self, TypeAlias

from msgspec import field
from msgspec.structs import replace

from rules.core.catalogue.book import FrozenStruct
from rules.core.character.model import Character
from rules.core.scene import Scene
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import Power, WeaponUse

FIRST_QUINTESSENCE = 7
MOST_WEAPONS = 100
MOST_HANDED_OVER = 20
MOST_QUANTITY = 1_000_000
MOST_DR_TYPES = 30
# The levels of encumbrance, from 0.
LOADS = ("none", "light", "medium", "heavy", "extra-heavy")
MOST_ENCUMBRANCE = len(LOADS) - 1
# What an improvised NPC fights with.
UNNAMED_WEAPON = "Weapon"
WAKING_SECONDS = 15 * 60
# The basis of a level that follows no attribute, such as a technique's.
FIXED = "fixed"
# Empty for standing.
Posture = Literal["", "kneeling", "lying"]


class Ability(FrozenStruct, frozen=True, kw_only=True):
    """A skill or power on a sheet.

    `bonus` is the part of its level not bought, such as a talent.
    """

    name: str
    # Such as `DX/A`. Points cannot raise a bare attribute or FIXED. Empty uses the rulebook's.
    basis: str = ""
    points: int = 0
    bonus: int = 0
    # The figures of a power that differs from the rulebook's, or is not in it.
    own_power: Power | None = field(default=None, name="own")


class CarriedWeapon(FrozenStruct, frozen=True, kw_only=True):
    """A weapon on a sheet. If it has no `uses`, those of the rulebook's row of that name apply."""

    name: str
    uses: tuple[WeaponUse, ...] = ()
    shield: int = 0
    ready: bool = True
    # Part of the body, or a spell: always ready, and never handed over.
    natural: bool = False
    supernatural: bool = False
    # The shots gone from each of its loads since that was full.
    fired: tuple[int, ...] = ()
    # `uses` without what came from its owner, where `gear/handing_over.py` cannot work that out.
    own_uses: tuple[WeaponUse, ...] = ()


class CarriedArmour(FrozenStruct, frozen=True, kw_only=True):
    """Armour on a sheet. If it has no `dr`, that of the rulebook's row of that name applies."""

    name: str
    dr: int | None = None
    on: bool = True
    # As in the rulebook's row, for armour that has its own `dr`.
    against: dict[str, int] = {}
    covers: tuple[str, ...] = ()
    dr_at: dict[str, int] = {}


class Location(FrozenStruct, frozen=True, kw_only=True):
    """A part of the body that can be hit."""

    name: str
    # What it counts as, in lower case: `arm` for a Right Arm. A sheet may have kinds of its own.
    kind: str
    # The lowest and highest roll for a random hit. None if it has to be aimed at.
    rolls: tuple[int, int] | None = None
    penalty: int = 0
    # Its own DR, and what is added against some types. With no `dr` it has the build's.
    dr: int | None = None
    against: dict[str, int] = {}
    # Added to either, as for the bone of a skull.
    extra_dr: int = 0


class LastGcsFile(FrozenStruct, frozen=True):
    """What the last GCS file said, so that the next import can tell what was changed here."""

    traits: dict[str, int] = {}
    powers: tuple[str, ...] = ()
    dr: int = 0
    # How many of each thing it listed. None if it was imported before that was recorded.
    gear: dict[str, int] | None = None
    # The figures of the armour among its items, whose DR is already in the sheet's own.
    armour: tuple[CarriedArmour, ...] = ()


class Build(FrozenStruct, frozen=True, kw_only=True, dict=True, gc=True):
    """What a character has bought or carries, from which all their stats are derived."""

    st: int = 10
    dx: int = 10
    iq: int = 10
    ht: int = 10
    # Levels bought above what the attributes give. Speed is in quarters.
    will: int = 0
    per: int = 0
    fp: int = 0
    speed: int = 0
    move: int = 0
    quintessence: int = FIRST_QUINTESSENCE
    extra_qp: int = 0
    # Levels of the rulebook's traits, and the points in narrative traits, which the GM plays.
    traits: dict[str, int] = {}
    other_traits: dict[str, int] = {}
    skills: tuple[Ability, ...] = ()
    powers: tuple[Ability, ...] = ()
    weapons: tuple[CarriedWeapon, ...] = ()
    armour: tuple[CarriedArmour, ...] = ()
    items: dict[str, int] = {}
    # Free bonuses to WT, PR, PD, Dodge, Parry and Block.
    bonuses: dict[str, int] = {}
    # DR on top of `armour`. For a GCS sheet it includes the armour worn there.
    dr: int = 0
    dr_against: dict[str, int] = {}
    # Thrust and swing dice, stored only where they differ from those for ST.
    thrust: str = ""
    swing: str = ""
    encumbrance: int = 0
    # Figures that a GM typed for an NPC, which stay the same when other fields change.
    pinned: dict[str, int] = {}
    saved: LastGcsFile | None = None
    # The Size Modifier.
    size: int = 0
    # Empty for a humanoid who has `dr` everywhere but the eyes.
    body: tuple[Location, ...] = ()
    # The number to roll against, for each of the `other_traits` that has one.
    self_control: dict[str, int] = {}
    # Whether they have the rulebook's natural weapons, such as Punch, beside their own.
    usual_attacks: bool = True
    # The last weapons that they parted with, as they had them, in case those come back.
    handed_over: tuple[CarriedWeapon, ...] = ()


class Stance(FrozenStruct, frozen=True):
    """What a fighter has done since their last turn began that affects their defences."""

    parries: int = 0
    blocked: bool = False
    retreated_from: int = 0
    all_out_attack: bool = False
    all_out_defence: str = ""
    # The weapon that has attacked, which cannot parry if it is unbalanced.
    swung: str = ""
    # They made a Move and Attack, so cannot parry or retreat.
    on_the_move: bool = False


NEUTRAL_STANCE = Stance()


class Preparation(FrozenStruct, frozen=True):
    """An Aim, Evaluate or Feint, which helps an attack on `target` in their next turn."""

    kind: Literal["aim", "evaluate", "feint"]
    target: int
    # The turns of Aim, the bonus from Evaluate, or the margin of the Feint.
    amount: int
    # The weapon that is aimed.
    weapon: str = ""
    # That next turn has begun, so it lapses once that turn is over.
    due: bool = False


class Reloading(FrozenStruct, frozen=True):
    """The turns spent so far on reloading the strike with this label."""

    strike: str
    turns: int


class GurpsCharacter(Character, frozen=True, kw_only=True, tag="gurps"):
    """A build, with the wounds, spent pools and standing choices that play has added."""

    system: ClassVar[str] = "gurps"
    standing_choices: ClassVar[tuple[str, ...]] = ("defence", "retreats", "boost")

    build: Build = Build()
    wounds: int = 0
    # Injury short of a whole wound, which adds to the next hit's.
    carried_injury: int = field(default=0, name="carried")
    dead: bool = False
    # The seconds that must pass outside a fight before they wake, or 0 if awake.
    unconscious: int = 0
    qp_spent: int = 0
    fp_lost: int = 0
    # Whether they have had their one First Aid roll.
    had_first_aid: bool = field(default=False, name="tended")
    # Seconds of rest towards the next healing roll, and the next QP and FP.
    rested: int = 0
    recovering: int = 0
    # Standing choices: retreat when possible, and the QP to spend on a mental defence.
    retreats: bool = False
    boost: int = 0
    stance: Stance = NEUTRAL_STANCE
    # Body Control has worked in this fight.
    has_body_control: bool = field(default=False, name="steadied")
    # The label of the strike that they last used in this fight.
    last_strike: str = ""
    posture: Posture = ""
    preparation: Preparation | None = None
    reloading: Reloading | None = None
    # Whose hold gave them the Grappled effect.
    held_by: int = 0
    held_in_both_hands: bool = False
    # Healing short of a whole wound, which adds to the next power's.
    carried_healing: int = 0
    # Accumulated for a Ritual Path casting.
    ritual_energy: int = 0

    def without_former_gear(self) -> Self:
        return replace(self, build=replace(self.build, handed_over=()))


GameScene: TypeAlias = Scene[GurpsCharacter, Book]
