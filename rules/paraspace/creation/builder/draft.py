"""A half-built character, and what each page of the builder must supply."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from msgspec import field

from rules.core.catalogue.book import FrozenStruct
from rules.core.text.pages import Control
from rules.core.text.render import Arg
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.rows.powers import Ability
from rules.paraspace.character import skills
from rules.paraspace.character.model import (
    Belongings,
    ParaSpaceCharacter,
    Specialisation,
    Training,
    skill_key,
)
from rules.paraspace.creation import limits
from rules.paraspace.gear import belongings
from rules.paraspace.powers import known

LONGEST_KEY = 60


class Purchase(FrozenStruct, frozen=True):
    """A spell, talent, recipe or Special Ability, and the Supplemental Points that it cost."""

    name: str
    points: int
    manifested: bool = False


class Draft(FrozenStruct, frozen=True, kw_only=True):
    """The choices made so far in the builder."""

    page: int = field(name="stage", default=0)
    setting: str
    scores: dict[str, int]
    # The setting's own Common Skills, and the weapon skills that it leaves to the player.
    common: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    # In the order of creation.CHOSEN_BASES. An empty place is "".
    chosen: tuple[str, ...] = ("",) * len(limits.CHOSEN_BASES)
    extra_mep: int = 0
    specialisations: dict[str, Specialisation] = {}
    powers: tuple[Purchase, ...] = ()
    funds: int | None = None
    basket: dict[str, int] = {}
    # The group of skills, powers or items on show.
    category: str = field(name="shelf", default="")

    @property
    def picked(self) -> dict[str, int]:
        """Base Levels, before any specialisation that Supplemental Points buy."""
        common = dict.fromkeys((*self.common, *self.weapons), limits.COMMON_BASE)
        chosen = zip(self.chosen, limits.CHOSEN_BASES, strict=True)
        return common | {key: base for key, base in chosen if key}

    @property
    def mep(self) -> int:
        return self.scores["MND"] + self.extra_mep

    @property
    def supplemental_left(self) -> int:
        spent, picked = limits.MEP_COST * self.extra_mep, self.picked
        spent += sum(purchase.points for purchase in self.powers)
        for subject, special in self.specialisations.items():
            held = skill_key(skills.SPECIALISE, subject) in picked
            spent += limits.element_points(special) + (0 if held else limits.SPECIALISE_COST)
        return limits.SUPPLEMENTAL_POINTS - spent

    def funds_left(self, book: Book) -> int:
        rows = ((book.item(name), count) for name, count in self.basket.items())
        return 100 * (self.funds or 0) - sum(row.price * count for row, count in rows if row)

    def character(self, book: Book) -> ParaSpaceCharacter:
        opened = (skill_key(skills.SPECIALISE, subject) for subject in self.specialisations)
        training = Training(
            manipulations=self.scores,
            skills=self.picked | {key: 0 for key in opened if key not in self.picked},
            specialisations={
                k: v for k, v in self.specialisations.items() if v != Specialisation()
            },
            extra_mep=self.extra_mep,
        )
        own = Belongings(funds=max(self.funds_left(book), 0), items=self.basket)
        xp = limits.XP_PER_POINT * self.supplemental_left
        character = ParaSpaceCharacter(training=training, belongings=own, xp=xp)
        for purchase in self.powers:
            row = book.powers[purchase.name]
            if isinstance(row, Ability):
                base = 0 if purchase.manifested else None
                character = known.with_ability(character, row.name, base, latent=True)
            else:
                character = known.with_formula(book, character, row)
        return belongings.equip_all(book, character, self.basket)


class BuilderPage(ABC):
    """One page of the builder, which shows part of the draft and changes it."""

    title: str

    @abstractmethod
    def show(self, scene: GameScene, draft: Draft) -> tuple[list[Arg], list[Control]]:
        """The page's text and controls: at most three menus and two buttons, or four menus."""

    @abstractmethod
    def change(self, scene: GameScene, draft: Draft, key: str, values: Sequence[str]) -> Draft: ...

    def enter(self, scene: GameScene, draft: Draft) -> Draft:
        """Bring the draft up to date on arriving from the page before."""
        return draft

    def unfinished(self, book: Book, draft: Draft) -> str:
        """What must be done before going on, if anything."""
        return ""
