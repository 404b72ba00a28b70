"""Skills, and the careers that teach them."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.catalogue.book import Row
from rules.imperium.catalogue.rows.values import Attribute, Name, NameList, Percent, Score, Training

# The skills that rules call for by themselves. `Book.skill_for` finds each.
SkillRole = Literal[
    "hand_to_hand",
    "martial_arts",
    "subduing",
    "dual_weapons",
    "armour_repair",
    "vehicle_weapons",
    "instruction",
]


class Skill(Row, frozen=True, kw_only=True):
    martial: bool = False  # Its base is Base to Strike, not Base Skill.
    basic: Training | None = None  # Its figure in Basic Training.
    elective: bool = False
    cross_trained: bool = True
    specialised: bool = False  # Taken for a named type, and may be taken again for another.
    examples: NameList = ()  # Suggested specialities.
    adds_to: NameList = ()  # Skills that gain its training and points, without its base.
    only_when_named: bool = False  # It adds only to some of their rolls.
    averaged_with: NameList = ()  # Skills or attributes.
    includes: NameList = ()  # Skills that it also serves as.
    treats: bool = False  # A success is the day's medical treatment.
    eases: dict[Name, Percent] = {}  # Points off the penalties of a scale of modifiers.
    role: SkillRole | None = None


class Career(Row, frozen=True, kw_only=True):
    career_class: Name
    minimums: dict[Attribute, Score] = {}
    training: Annotated[dict[Name, Training], Meta(max_length=40)]
    # Careers whose skills it may take, given their minimums.
    cross_trains: NameList = ()
    typical: NameList = ()  # The species that are suggested first with it.
    open_to_all: bool = False  # Every career may cross-train in this one.
