"""A stored character: a `Build` of what was bought, and what has happened to them since."""

from typing import ClassVar, TypeAlias

from msgspec import field

from rules.core.catalogue.book import Part
from rules.core.character.model import Character
from rules.core.scene import Scene
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import Power, WeaponUse

FIRST_QUINTESSENCE = 7
MOST_WEAPONS = 100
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


class Ability(Part, frozen=True, kw_only=True):
    """A skill or a power. `bonus` is whatever its points do not explain, such as a talent."""

    name: str
    # `DX/A`; or, with no price, a bare attribute or FIXED. Empty follows the rulebook's row.
    basis: str = ""
    points: int = 0
    bonus: int = 0
    # A power that is not the rulebook's.
    own_power: Power | None = field(default=None, name="own")


class CarriedWeapon(Part, frozen=True, kw_only=True):
    """A weapon. With no `uses` of its own it is the rulebook's."""

    name: str
    uses: tuple[WeaponUse, ...] = ()
    shield: int = 0
    ready: bool = True
    # Part of the body, or a spell: always ready, and never handed over.
    natural: bool = False
    supernatural: bool = False


class CarriedArmour(Part, frozen=True, kw_only=True):
    """Armour. With no `dr` of its own it is the rulebook's."""

    name: str
    dr: int | None = None
    on: bool = True


class LastGcsFile(Part, frozen=True):
    """What the last GCS file said, so that the next import can tell what was changed here."""

    traits: dict[str, int] = {}
    powers: tuple[str, ...] = ()
    dr: int = 0


class Build(Part, frozen=True, kw_only=True, dict=True):
    st: int = 10
    dx: int = 10
    iq: int = 10
    ht: int = 10
    # Levels above their base; speed is in quarters.
    will: int = 0
    per: int = 0
    fp: int = 0
    speed: int = 0
    move: int = 0
    quintessence: int = FIRST_QUINTESSENCE
    extra_qp: int = 0
    # Levels of the rulebook's traits, and the points in those that the GM plays by ear.
    traits: dict[str, int] = {}
    other_traits: dict[str, int] = {}
    skills: tuple[Ability, ...] = ()
    powers: tuple[Ability, ...] = ()
    weapons: tuple[CarriedWeapon, ...] = ()
    armour: tuple[CarriedArmour, ...] = ()
    items: dict[str, int] = {}
    # Free bonuses to WT, PR, PD, Dodge, Parry and Block.
    bonuses: dict[str, int] = {}
    # Besides `armour`. An imported sheet's already counts what it wears.
    dr: int = 0
    dr_against: dict[str, int] = {}
    # Only where they differ from the dice for ST.
    thrust: str = ""
    swing: str = ""
    encumbrance: int = 0
    # An NPC's typed figures, which hold whatever is typed after them.
    pinned: dict[str, int] = {}
    saved: LastGcsFile | None = None


class Stance(Part, frozen=True):
    """What lasts from a fighter's turn until their next."""

    parries: int = 0
    blocked: bool = False
    retreated_from: int = 0
    all_out_attack: bool = False
    all_out_defence: str = ""
    # An unbalanced weapon that has attacked.
    swung: str = ""


NEUTRAL_STANCE = Stance()


class GurpsCharacter(Character, frozen=True, kw_only=True, tag="gurps"):
    system: ClassVar[str] = "gurps"

    build: Build = Build()
    wounds: int = 0
    carried_injury: int = field(default=0, name="carried")
    dead: bool = False
    # Seconds out of a fight until they wake.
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
    last_strike: str = ""


GameScene: TypeAlias = Scene[GurpsCharacter, Book]
