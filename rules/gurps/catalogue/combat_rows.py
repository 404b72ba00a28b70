"""The rows that hold the base game's figures: manoeuvres, hit locations, hindrances and scales."""

from bisect import bisect_right
from typing import Annotated, Literal

from msgspec import Meta

from rules.core.catalogue.book import Row
from rules.gurps.catalogue.rows import MOST_SCORE, Score, Signed

Multiplier = Annotated[float, Meta(ge=0.5, le=100, multiple_of=0.5)]
Divisor = Annotated[int, Meta(ge=1, le=MOST_SCORE)]
Movement = Literal["step", "half", "full"]


class Manoeuvre(Row, frozen=True, kw_only=True):
    """A way of attacking, which is named in an attack's mode."""

    # To hit in melee, and at range. None if it cannot be used at range.
    melee: Signed = 0
    ranged: Signed | None = None
    # Traits that halve the modifier to hit.
    halved_by: tuple[str, ...] = ()
    # The highest effective skill in melee.
    most_skill: Score | None = None
    attacks: Annotated[int, Meta(ge=1, le=10)] = 1
    # Added to damage, or else 1 for each die if that is more.
    damage: Score = 0
    # With a full move there is no Aim, parry or retreat, and Bulk counts.
    movement: Movement = "step"
    # It leaves no defence until the next turn.
    all_out: bool = False


class HitLocation(Row, frozen=True, kw_only=True):
    """What a hit does to one kind of body part. Each body gives its own rolls and penalties."""

    # Wounding multipliers by damage type, or for `beam` or `any`, in place of the type's own.
    # Here and in `only`, `pi` stands for every size of piercing.
    wounding: dict[str, Multiplier] = {}
    # The only damage types, or `beam`, that can be aimed here. Empty allows all.
    only: tuple[str, ...] = ()
    # One hit of more than WT × PR divided by this cripples it.
    cripple_divisor: Divisor | None = None
    # What a limb is for. Injury past the least that cripples a limb is lost.
    limb: Literal["", "holding", "standing"] = ""

    @property
    def kind(self) -> str:
        """The kind of body part: `skull` for Skull hits."""
        return self.name.lower().removesuffix(" hits")


class Hindrance(Row, frozen=True, kw_only=True):
    """A posture or a state that changes a fighter's rolls."""

    melee: Signed = 0
    defence: Signed = 0
    dx: Signed = 0
    # To ranged attacks on them.
    shot: Signed = 0
    retreats: bool = True
    move_divisor: Divisor = 1
    most_move: Score | None = None


class Scale(Row, frozen=True, kw_only=True):
    """Bands of numbers. Each of `steps` is the least in the next band, and `words` name them."""

    steps: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=10**6)], ...], Meta(min_length=1, max_length=50)
    ]
    words: tuple[str, ...] = ()

    def band(self, number: int) -> int:
        return bisect_right(self.steps, number)

    def word(self, number: int) -> str:
        band = self.band(number)
        return self.words[band] if band < len(self.words) else str(band)
