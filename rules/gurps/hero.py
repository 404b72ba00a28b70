"""A stored character: a `Build` of what was bought, and what has happened to them since."""

from collections.abc import Sequence
from typing import ClassVar, Protocol, TypeAlias, TypeVar

from rules.core.catalogue.book import Part
from rules.core.character.model import Character
from rules.core.scene import Scene
from rules.core.text.names import fold
from rules.errors import Refusal
from rules.gurps.book import Book
from rules.gurps.rows import Power, Template, Use

FIRST_QUINTESSENCE = 7
MOST_LISTED = 500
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


class Trained(Part, frozen=True, kw_only=True):
    """A skill or a power. `bonus` is whatever its points do not explain, such as a talent."""

    name: str
    # `DX/A`; or, with no price, a bare attribute or FIXED. Empty follows the rulebook's row.
    basis: str = ""
    points: int = 0
    bonus: int = 0
    # A power that is not the rulebook's.
    own: Power | None = None


class Carried(Part, frozen=True, kw_only=True):
    """A weapon. With no `uses` of its own it is the rulebook's."""

    name: str
    uses: tuple[Use, ...] = ()
    shield: int = 0
    ready: bool = True
    # Part of the body, or a spell: always ready, and never handed over.
    natural: bool = False
    supernatural: bool = False


class Worn(Part, frozen=True, kw_only=True):
    """Armour. With no `dr` of its own it is the rulebook's."""

    name: str
    dr: int | None = None
    on: bool = True


class Saved(Part, frozen=True):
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
    skills: tuple[Trained, ...] = ()
    powers: tuple[Trained, ...] = ()
    weapons: tuple[Carried, ...] = ()
    armour: tuple[Worn, ...] = ()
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
    saved: Saved | None = None


class Stance(Part, frozen=True):
    """What lasts from a fighter's turn until their next."""

    parries: int = 0
    blocked: bool = False
    retreated_from: int = 0
    all_out_attack: bool = False
    all_out_defence: str = ""
    # An unbalanced weapon that has attacked.
    swung: str = ""


FRESH = Stance()


class Hero(Character, frozen=True, kw_only=True, tag="gurps"):
    system: ClassVar[str] = "gurps"

    build: Build = Build()
    wounds: int = 0
    carried: int = 0
    dead: bool = False
    # Seconds out of a fight until they wake.
    unconscious: int = 0
    qp_spent: int = 0
    fp_lost: int = 0
    # Whether they have had their one First Aid roll.
    tended: bool = False
    # Seconds of rest towards the next healing roll, and the next QP and FP.
    rested: int = 0
    recovering: int = 0
    # Standing choices: retreat when possible, and the QP to spend on a mental defence.
    retreats: bool = False
    boost: int = 0
    stance: Stance = FRESH
    # Body Control has worked in this fight.
    steadied: bool = False
    last_strike: str = ""


Table: TypeAlias = Scene[Hero, Book]


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)


def named(entries: Sequence[N], name: str) -> N | None:
    key = fold(name)
    return next((entry for entry in entries if fold(entry.name) == key), None)


def with_entry(entries: tuple[N, ...], entry: N, most: int = MOST_LISTED) -> tuple[N, ...]:
    """In place of the entry of that name, or else at the end."""
    if old := named(entries, entry.name):
        return tuple(entry if other is old else other for other in entries)
    require_room(len(entries), most)
    return (*entries, entry)


def without_entry(entries: tuple[N, ...], name: str) -> tuple[N, ...]:
    return tuple(entry for entry in entries if fold(entry.name) != fold(name))


def require_room(count: int, most: int = MOST_LISTED) -> None:
    if count >= most:
        raise Refusal(f"A character can have at most {most} of those. Remove one first.")


def with_count(counts: dict[str, int], name: str, count: int) -> dict[str, int]:
    """A count of 0 is left out."""
    if count and name not in counts:
        require_room(len(counts))
    return {key: n for key, n in {**counts, name: count}.items() if n}


def from_template(book: Book, row: Template) -> Hero:
    build = Build(
        st=row.st,
        dx=row.dx,
        iq=row.iq,
        ht=row.ht,
        quintessence=row.quintessence,
        dr=row.dr,
        traits={book.traits[name].name: level for name, level in row.traits.items()},
        skills=tuple(Trained(name=book.skills[n].name, points=p) for n, p in row.skills.items()),
        powers=tuple(Trained(name=book.powers[n].name, points=p) for n, p in row.powers.items()),
        weapons=tuple(Carried(name=book.weapons[n].name) for n in dict.fromkeys(row.weapons)),
        armour=tuple(Worn(name=book.armour[n].name) for n in dict.fromkeys(row.armour)),
    )
    return Hero(name=row.name, build=build)
