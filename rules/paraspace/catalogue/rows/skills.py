"""Skills, named difficulties and game settings (ParaSpace, pp. 6-7 and 11-24)."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.catalogue.book import FrozenStruct, Row
from rules.paraspace.catalogue.rows.common import (
    Divisor,
    Level,
    Manipulation,
    Modifier,
    Name,
    NameList,
    TargetNumber,
)

SkillKind = Literal[
    "general",
    "melee",
    "thrown",
    "missile",
    "shield",
    "unarmed",
    "strike",  # Aims a power, not a weapon.
    "magic",
    "passive",  # Changes another figure or roll, and is never rolled itself.
]
WEAPON_KINDS: tuple[SkillKind, ...] = ("melee", "thrown", "missile")


class Task(FrozenStruct, frozen=True):
    """A use of a skill for which the book gives a TN."""

    name: Name
    tn: TargetNumber


class Circumstance(FrozenStruct, frozen=True):
    """Something that changes a skill's Result when the GM says that it applies."""

    name: Name
    modifier: Modifier


class Prerequisite(FrozenStruct, frozen=True, kw_only=True):
    """Met by any one of `skills`, or any skill of one of `kinds`, at this Base Level or more."""

    skills: NameList = ()
    kinds: Annotated[tuple[SkillKind, ...], Meta(max_length=9)] = ()
    level: Level = 0

    def __post_init__(self) -> None:
        if not self.skills and not self.kinds:
            raise ValueError("A prerequisite needs `skills` or `kinds`")


class OpeningPower(FrozenStruct, frozen=True):
    """A mastered spell of this name, or a manifested Special Ability at `level` or more."""

    name: Name
    level: Level = 0


class Opposition(FrozenStruct, frozen=True, kw_only=True):
    """One way to resist a skill: with a skill, with a bare Manipulation, or with both.

    Given both, the Manipulation replaces the skill's own. `divisor` fixes what the D10 is
    divided by, skilled or not; without it the usual die is rolled.
    """

    skill: Name | None = None
    manipulation: Manipulation | None = None
    divisor: Divisor | None = None

    def __post_init__(self) -> None:
        if not self.skill and not self.manipulation:
            raise ValueError("An opposition needs a `skill` or a `manipulation`")


class SkillBonus(FrozenStruct, frozen=True, kw_only=True):
    """The giver's Base Level over `divisor`, rounded off, is added to other Results.

    `to` is a skill, or a Manipulation for all its skills. A bonus with a `when` counts only then.
    """

    to: Name
    divisor: Divisor = 1
    when: Name | None = None


class Skill(Row, frozen=True, kw_only=True):
    """A skill's Total is its Manipulation plus the character's Base Level."""

    # None: only the Base Level counts.
    manipulation: Literal[Manipulation, "PMA"] | None = None
    # The book leaves the Manipulation to the GM, so the one above is only a default.
    varies: bool = False
    # 0 where the price follows the type: see `type_from`.
    base_xp: Annotated[int, Meta(ge=0, le=1000)]
    kind: SkillKind = "general"

    # Held once for each type, as in "Language (Spanish)".
    typed: bool = False
    # The only types allowed. If there are none, any will do and `example_types` are suggestions.
    types: NameList = ()
    example_types: NameList = ()
    # The type is another skill. "specialisation": a weapon or shield skill held at Base 3 or
    # more. "off hand": a skill marked `off_hand`, and the Base XP is twice that skill's.
    type_from: Literal["specialisation", "off hand"] | None = None
    off_hand: bool = False

    # Every one of these must be met.
    prerequisites: Annotated[tuple[Prerequisite, ...], Meta(max_length=10)] = ()
    # Only someone with one of these powers can learn it.
    opened_by: Annotated[tuple[OpeningPower, ...], Meta(max_length=10)] = ()
    # Only someone with a spell or talent that rolls to strike can learn it.
    needs_striking_power: bool = False

    tasks: Annotated[tuple[Task, ...], Meta(max_length=25)] = ()
    circumstances: Annotated[tuple[Circumstance, ...], Meta(max_length=25)] = ()
    bonuses: Annotated[tuple[SkillBonus, ...], Meta(max_length=10)] = ()
    # The worst Stealth penalty of the armour worn applies.
    hindered_by_armour: bool = False
    # What the D10 is divided by for someone without the skill. None: they cannot try.
    unskilled_divisor: Divisor | None = 3
    # The opponent picks one. If there are none, the book names no contest for this skill.
    opposed_by: Annotated[tuple[Opposition, ...], Meta(max_length=10)] = ()
    # What a tied contest means for whoever started it with this skill.
    tie: Literal["wins", "loses", "draws"] = "wins"

    def __post_init__(self) -> None:
        if not self.typed and (self.types or self.example_types or self.type_from):
            raise ValueError("A skill with types needs `typed: true`")
        if self.manipulation is None and not self.passive:
            raise ValueError("A skill that is rolled needs a `manipulation`")
        if not self.base_xp and self.type_from != "off hand":
            raise ValueError("`base_xp` must be at least 1")

    @property
    def weapon(self) -> bool:
        """Whether it is a Weapon Skill. Shields and Body Combat are not."""
        return self.kind in WEAPON_KINDS

    @property
    def passive(self) -> bool:
        return self.kind == "passive"

    @property
    def magic(self) -> bool:
        return self.kind == "magic"


class Difficulty(Row, frozen=True, kw_only=True):
    """A step of the Task Difficulty Guideline Table."""

    tn: TargetNumber


class CommonSkill(FrozenStruct, frozen=True):
    """A typed skill with no `type` leaves the type to the player."""

    skill: Name
    type: Name | None = None


class Setting(Row, frozen=True, kw_only=True):
    """A kind of game world, and the Common Skills that its characters get free at Base 3."""

    common_skills: Annotated[tuple[CommonSkill, ...], Meta(max_length=12)] = ()
    # Further Common Skills: this many Weapon Skills of the player's choice.
    weapon_skills: Annotated[int, Meta(ge=0, le=3)] = 0
    # The highest Technology Level in the builder's shop, and later items that it has all the same.
    tl: Annotated[int, Meta(ge=0, le=10)] = 10
    also_sells: NameList = ()
