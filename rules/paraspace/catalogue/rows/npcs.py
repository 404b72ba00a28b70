"""Ready-made opponents (ParaSpace, "NPC Templates", pp. 74-77).

Every bonus is a finished total: add it to a D10, with no Manipulation, skill, weapon figure or
GWP on top. For a better or worse specimen the GM moves a bonus by 3, or by 5 at the extreme.
"""

from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from rules.core.catalogue.book import FrozenStruct, Row
from rules.paraspace.catalogue.rows.common import Level, Manipulation, Modifier, Name, Size

Points = Annotated[int, Meta(ge=1, le=100_000)]


class NpcAttack(FrozenStruct, frozen=True, kw_only=True):
    """One way in which an NPC can strike. Each strike takes an Action.

    Weapon stands for any weapon, from a dagger to a gun, and the GM may take 5 off the SA for
    a small one (to no less than 1) or add 5 for a large one. Claw covers fists, tails and butts,
    and Bite covers horns. Special is a magical or trained attack, for NPCs that the GM gives one.
    """

    name: Name
    hit: Modifier
    # The force at SA 1-5, which is half the 100% figure. Each further 5 SA add as much again.
    damage: Points
    # None: it cannot parry.
    parry: Modifier | None = None
    # A bow or a gun, which is shot unless another mode is named.
    shoots: bool = False


class NpcBuild(FrozenStruct, frozen=True):
    """Biped, Quadruped or Heavy. A blow whose force, before armour, reaches `kdv` stuns."""

    name: Name
    kdv: Points


class NpcArmour(FrozenStruct, frozen=True, kw_only=True):
    """Takes `tou` off a blow, unless the SA is greater than `ac`. The kinds never add up.

    Natural is hide or scales. Usual is worn, and the GM may lower its AC to 15, 10 or 5 for
    partial cover. Special is magical, or armour worn over hide, and the GM may make it complete.
    """

    name: Name
    tou: Annotated[int, Meta(ge=0, le=100_000)]
    ac: Annotated[int, Meta(ge=0, le=100)] = 20


class NpcTemplate(Row, frozen=True, kw_only=True):
    """An NPC's figures. The first attack and the first build are the defaults.

    Wounds work as they do for a character: Results take -1 when Mild, -3 when Heavy, half when
    Serious and a quarter when Critical, movement slows, and bleeding starts at Serious. The one
    difference is that an NPC drops out on reaching Critical, senseless or unwilling, unless the
    GM has it fight on. The GM may also scale the brackets to 50% or 150%, or double the KDV.
    """

    # Changes the TN of missiles aimed at it.
    size: Size
    # The Initiative Result gives Actions and defences as usual.
    initiative: Modifier
    dodge: Modifier
    # Magic Resistance, added to a D10.
    mr: Modifier
    # The Standard move in cm an Action. Sprinting doubles it, and so does flying.
    speed: Annotated[int, Meta(ge=0, le=1000)]
    attacks: Annotated[tuple[NpcAttack, ...], Meta(min_length=1, max_length=10)]
    # The tops of Light, Mild, Heavy, Serious, Critical and Deadly. Past the last it is dead.
    brackets: tuple[Points, Points, Points, Points, Points, Points]
    builds: Annotated[tuple[NpcBuild, ...], Meta(min_length=1, max_length=10)]
    # The armour that the GM can choose from.
    armours: Annotated[tuple[NpcArmour, ...], Meta(max_length=10)] = ()
    # Which of them it has by default. A template by size has none until the GM picks one.
    wears: Name | None = None
    # The book gives these for animals only. It has no FIT or Q for a template by size.
    manipulations: dict[Manipulation, Level] = {}
    # Totals, not Base Levels. Some, such as Ambush, are not in the list of skills.
    skills: Annotated[dict[Name, Modifier], Meta(max_length=50)] = {}

    def __post_init__(self) -> None:
        if any(low >= high for low, high in pairwise(self.brackets)):
            raise ValueError("Each of the `brackets` must be higher than the one before")
        if self.wears and self.armour is None:
            raise ValueError("`wears` must name one of the `armours`")

    @property
    def kdv(self) -> int:
        return self.builds[0].kdv

    @property
    def armour(self) -> NpcArmour | None:
        return next((armour for armour in self.armours if armour.name == self.wears), None)
