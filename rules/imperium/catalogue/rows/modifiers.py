"""Named modifiers to rolls, and the loss of damage with range."""

from typing import Literal

from rules.core.catalogue.book import Row
from rules.imperium.catalogue.rows.values import Name, NameList, Percent, Points

ModifierTable = Literal[
    "skill",
    "agl_dex",
    "melee_attacker",
    "melee_target",
    "missile_attacker",
    "missile_target",
    "cover",
    "concealment",
    "tracking",
    "swimming",
    "climbing",
]

# Situations that the rules notice without being told. `Book.modifier_for` finds the row for each.
Situation = Literal[
    "half_con",
    "quarter_con",
    "burden",
    "off_hand",
    "dual_trained",
    "dual_untrained",
    "one_handed",
    "blinded",
    "immobilised",
    "surprised",
    "slowed",
    "kneeling",
    "prone",
    "consecutive",
    "aimed",
    "point_blank",
    "short",
    "medium",
    "long",
]

DropOffBand = Literal["short", "medium", "long", "maximum"]


class Modifier(Row, frozen=True, kw_only=True):
    """A named modifier to rolls. It counts once, however many tables list it."""

    points: dict[ModifierTable, Points]
    scale: Name | None = None  # Steps of one scale do not add: the furthest from 0 counts.
    per: Name | None = None  # The points count once for each of these.
    secondary: Points | None = None  # For the second weapon of a pair.
    automatic: tuple[ModifierTable, ...] = ()  # Where it means a hit with no roll.
    checks_only: bool = False  # Never on a strike or a dodge.
    cancels: NameList = ()  # The modifiers that it cancels.
    when: Situation | None = None


class DropOff(Row, frozen=True, kw_only=True):
    band: DropOffBand
    percent: Percent  # The share of the damage that is kept.
