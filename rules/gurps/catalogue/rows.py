"""The kinds of row in the rulebook, which a server's homebrew can add to."""

from typing import Annotated, Literal

from msgspec import Meta

from rules.core.catalogue.book import FrozenStruct, Row

MOST_SCORE = 1000
MOST_POINTS = 1000
MOST_USES = 20
MOST_DEFAULTS = 50
MOST_PRICE = 10**9
MOST_SIZE = 100
LONGEST_DAMAGE = 100
LONGEST_FIGURE = 40
MOST_LOCATIONS = 60

Score = Annotated[int, Meta(ge=0, le=MOST_SCORE)]
Signed = Annotated[int, Meta(ge=-MOST_SCORE, le=MOST_SCORE)]
Points = Annotated[int, Meta(ge=1, le=MOST_POINTS)]
Figure = Annotated[str, Meta(max_length=LONGEST_FIGURE)]
# In dollars, which may have cents.
Price = Annotated[float, Meta(ge=0, le=MOST_PRICE)]
# The attributes and other skills that can stand in for a skill, each with its modifier.
Defaults = Annotated[dict[str, Signed], Meta(max_length=MOST_DEFAULTS)]
# An attribute and a difficulty, such as DX/A.
Basis = Annotated[str, Meta(pattern=r"^(ST|DX|IQ|HT|Will|Per)/(E|A|H|VH)\Z")]
# How an attack arrives, which decides the defences against it.
Delivery = Literal["melee", "thrown", "arrow", "bullet", "beam"]
Balance = Literal["", "unbalanced", "fencing"]
Resisted = Literal["foes", "always", "never"]
RollKind = Literal["all rolls", "attacks", "defences", "checks", "resistance", "damage", "PD", "DR"]
SkillRole = Literal["", "first aid", "body control", "mental defence"]
TraitRole = Literal[
    "", "threshold", "subdue", "resilience", "evasion", "danger", "pain", "background"
]


class Difficulty(Row, frozen=True, kw_only=True):
    """A named range of modifiers, such as Hard for -4 or -5."""

    mildest: Signed
    harshest: Signed


class Skill(Row, frozen=True, kw_only=True):
    basis: Basis
    role: SkillRole = ""
    # None gives the usual default for its difficulty, and an empty mapping gives none.
    defaults: Defaults | None = None


class Trait(Row, frozen=True, kw_only=True):
    """An advantage or disadvantage.

    `role` is the rule that the bot applies for it, if any. If it has no price, a table option or
    the GM sets one.
    """

    role: TraitRole = ""
    most: Annotated[int, Meta(ge=1, le=MOST_SCORE)] = 1
    # The price of each level, or else the total price of each.
    cost: Signed | None = None
    totals: tuple[Signed, ...] = ()
    # The first level that needs an Unusual Background.
    exceptional: Score = 0

    @property
    def adds_up(self) -> bool:
        """Whether two listings of the trait add their levels.

        For Evasion only the higher counts.
        """
        return self.role != "evasion"


class WeaponUse(FrozenStruct, frozen=True, kw_only=True):
    """One way to use a weapon. Its level is the skill's, or DX with no skill, plus `bonus`."""

    mode: str = ""
    skill: str = ""
    # Added to DX for someone without the skill, in place of the skill's own default.
    untrained: int | None = None
    bonus: int = 0
    damage: str = ""
    delivery: Delivery = "melee"
    # Added to half the level + 3. None if it cannot be used so.
    parry: int | None = None
    block: int | None = None
    balance: Balance = ""
    # These are written as in the books, and `gear/weapon_figures.py` reads them.
    acc: Score = 0
    scope: Score = 0
    range: Figure = ""
    rof: Figure = ""
    shots: Figure = ""
    bulk: Annotated[int, Meta(ge=-MOST_SCORE, le=0)] = 0
    rcl: Annotated[int, Meta(ge=1, le=MOST_SCORE)] = 1
    reach: Figure = ""
    # Its sheet gave it no level, so nobody can attack with it until a GM does.
    needs_level: bool = False
    # What else it can be used with, if that is better than `skill`.
    defaults: Defaults = {}


class Weapon(Row, frozen=True, kw_only=True):
    uses: Annotated[tuple[WeaponUse, ...], Meta(min_length=1, max_length=MOST_USES)]
    # Added to every defence while it is ready.
    shield: Score = 0
    # Everybody has it, unless their sheet lists its own of that name.
    natural: bool = False
    price: Price | None = None


class Armour(Row, frozen=True, kw_only=True):
    dr: Score
    # Added to `dr` against these damage types.
    against: dict[str, Signed] = {}
    # The kinds of hit location that it protects. Empty means all but the eyes.
    covers: tuple[str, ...] = ()
    # Its DR at kinds of location where that is not `dr`.
    dr_at: dict[str, Score] = {}
    price: Price | None = None


class Item(Row, frozen=True, kw_only=True):
    """Equipment that is neither a weapon nor armour."""

    price: Price | None = None


class Power(Row, frozen=True, kw_only=True):
    """A supernatural power. Without `damage`, `modifier` or `heals`, the GM says what it does."""

    basis: Basis = "IQ/H"
    # In QP. None if the caster names it each time.
    cost: Score | None = None
    resisted: Resisted = "foes"
    damage: Annotated[str, Meta(max_length=LONGEST_DAMAGE)] = ""
    modifier: Signed = 0
    applies: RollKind = "all rolls"
    seconds: Annotated[int, Meta(ge=1, le=10**9)] = 60
    # The injury that it heals, such as `1d`, `2 per QP` or `all`.
    heals: Figure = ""
    # The most QP that can be put into it, or 0 if that is not known.
    most_cost: Score = 0


class Template(Row, frozen=True, kw_only=True):
    """A ready-made character. `skills` and `powers` give the points spent on each."""

    st: Score = 10
    dx: Score = 10
    iq: Score = 10
    ht: Score = 10
    quintessence: Annotated[int, Meta(ge=7, le=20)] = 7
    dr: Score = 0
    traits: Annotated[dict[str, Points], Meta(max_length=50)] = {}
    skills: Annotated[dict[str, Points], Meta(max_length=100)] = {}
    powers: Annotated[dict[str, Points], Meta(max_length=100)] = {}
    weapons: Annotated[tuple[str, ...], Meta(max_length=20)] = ()
    armour: Annotated[tuple[str, ...], Meta(max_length=20)] = ()
    size: Annotated[int, Meta(ge=-MOST_SIZE, le=MOST_SIZE)] = 0


class Rule(Row, frozen=True, kw_only=True):
    """A rule that people look up."""
