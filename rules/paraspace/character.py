"""A ParaSpace character as stored: what was bought and what has happened."""

from typing import Annotated, Any, Literal

from msgspec import Meta
from msgspec.structs import replace

from rules.core.catalogue import Part
from rules.core.character import Character
from rules.paraspace.npc_rows import NpcAttack, Size
from rules.paraspace.skill_rows import Level

MANIPULATIONS = {
    "PH": "Physique",
    "DEF": "Deftness",
    "Q": "Quickness",
    "FIT": "Fitness",
    "PER": "Perception",
    "MND": "Mind",
    "INT": "Intelligence",
    "CHA": "Charisma",
    "LCK": "Luck",
}
AVERAGE = dict.fromkeys(MANIPULATIONS, 5) | {"LCK": 0}
ELEMENTS = ("rng", "init", "par", "dmg")
ROUND_SECONDS = 5
HIGHEST_LEVEL = 100
MOST_SKILLS = 200
MOST_ITEMS = 100
MOST_OF_AN_ITEM = 100_000
MOST_FUNDS = 1_000_000_000
MOST_DAMAGE = 10_000_000

Count = Annotated[int, Meta(ge=0, le=10**10)]


class Specialisation(Part, frozen=True):
    rng: Level = 0
    init: Level = 0
    par: Level = 0
    dmg: Level = 0


class Training(Part, frozen=True, kw_only=True, dict=True):
    manipulations: dict[str, int] = {}
    # Base Levels, under names such as "Stealth" and "Language (Spanish)".
    skills: dict[str, int] = {}
    # By the type of the Weapon / Shield Specialise skill that opened each.
    specialisations: dict[str, Specialisation] = {}
    extra_mep: int = 0


class Creature(Part, frozen=True, kw_only=True, dict=True):
    """An NPC template, and those of its figures that the GM has changed."""

    template: str
    initiative: int | None = None
    dodge: int | None = None
    mr: int | None = None
    speed: int | None = None
    kdv: int | None = None
    # The width of each wound bracket.
    bracket: int | None = None
    tou: int | None = None
    ac: int | None = None
    complete: bool = False
    attacks: tuple[NpcAttack, ...] = ()
    # Totals, not Base Levels.
    skills: dict[str, int] = {}


class Load(Part, frozen=True, array_like=True):
    ammunition: str
    rounds: int


class Kit(Part, frozen=True, kw_only=True):
    # In hundredths of a un, the price of a stone.
    funds: int = 0
    # All that they own, held and worn too, but not the rounds in a weapon.
    items: dict[str, int] = {}
    main: str = ""
    off: str = ""
    # Whether `main` is held in both hands.
    both: bool = False
    worn: dict[str, int] = {}
    # By weapon: see `load_key`.
    loaded: dict[str, Load] = {}

    def load_key(self, off_hand: bool) -> str:
        """The second of a matched pair holds its own rounds."""
        if not off_hand:
            return self.main
        return self.off + SECOND if self.off == self.main else self.off


SECOND = " (second)"


class Wounds(Part, frozen=True, kw_only=True):
    """Times are in seconds of game time."""

    damage: Annotated[int, Meta(ge=0, le=MOST_DAMAGE)] = 0
    bleeding: bool = False
    unconscious: Count = 0
    # After resuscitation, they lose every Action for this long.
    dazed: Count = 0
    # Dead of something other than wounds.
    slain: bool = False
    # Since the last hit, or since death.
    age: Count = 0
    # First aid, or resuscitation of the dead, has been tried.
    treated: bool = False
    # Brought back from the dead, so the next first aid heals nothing.
    revived: bool = False
    # The brackets in which continued care has been given.
    cared: Annotated[tuple[int, ...], Meta(max_length=6)] = ()
    # Progress towards the next point of natural healing.
    mending: Count = 0


class Guard(Part, frozen=True, array_like=True):
    """A defence made this Round, and the Initiative Zone that it used."""

    kind: Literal["dodge", "parry"]
    pass_number: float | None
    initiative: float
    off_hand: bool
    # A Focused Dodge's Result, which stands against the whole zone.
    result: int | None = None


class Handling(Part, frozen=True, kw_only=True):
    """Drawing or reloading that needs more Actions."""

    verb: Literal["equip", "reload"]
    item: str
    # A hand, or the ammunition.
    how: str
    rounds: int = 0
    actions: int


class Treatment(Part, frozen=True, kw_only=True):
    patient: int
    skill: str
    modifier: str
    rounds: int


class Stance(Part, frozen=True, kw_only=True):
    """What lasts only for a fight."""

    guards: tuple[Guard, ...] = ()
    off_hand_attacks: int = 0
    acted: bool = False
    # A winning Combat Reflexes Result.
    reflexes: int | None = None
    stunned: bool = False
    aim: int = 0
    aimed_at: int = 0
    focused: bool = False
    sprinting: bool = False
    prone: bool = False
    # They mean to lie still until the bleeding stops; and they are spending this Round so.
    resting: bool = False
    still: bool = False
    lucky_initiative: bool = False
    handling: Handling | None = None
    treatment: Treatment | None = None
    # Thrown or dropped, until picked up.
    grounded: tuple[str, ...] = ()


class Person(Character, frozen=True, kw_only=True, tag="paraspace"):
    """A character built by the rules or, given `creature`, one that uses an NPC template."""

    system = "paraspace"

    training: Training
    creature: Creature | None = None
    size: Size | None = None
    # An NPC who stays in the fight when Critical.
    fights_on: bool = False
    kit: Kit = Kit()
    wounds: Wounds = Wounds()
    stance: Stance = Stance()


def with_training(person: Person, **changes: Any) -> Person:
    return replace(person, training=replace(person.training, **changes))


def with_kit(person: Person, **changes: Any) -> Person:
    return replace(person, kit=replace(person.kit, **changes))


def with_wounds(person: Person, **changes: Any) -> Person:
    return replace(person, wounds=replace(person.wounds, **changes))


def with_stance(person: Person, **changes: Any) -> Person:
    return replace(person, stance=replace(person.stance, **changes))


def with_score(person: Person, manipulation: str, score: int) -> Person:
    return with_training(
        person, manipulations=person.training.manipulations | {manipulation: score}
    )
