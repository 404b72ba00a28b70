"""A half-built character, and what each stage of the builder must supply."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from rules.core.catalogue.book import Part
from rules.core.options import Option
from rules.core.text.pages import Control
from rules.core.text.render import Arg
from rules.paraspace import creation, kit, skills
from rules.paraspace.book import Book, Table
from rules.paraspace.character import Kit, Person, Specialisation, Training
from rules.paraspace.magic import known
from rules.paraspace.power_rows import Ability

SETTING = Option(
    "paraspace.setting",
    "Setting",
    "Decides the Common Skills of new characters",
    (
        *("Fantasy", "Tribal", "Wild West", "20th Century", "Dark Apocalyptic Future"),
        *("Cybernetic Future", "Space Travel"),
    ),
)
LONGEST_KEY = 60


class Purchase(Part, frozen=True):
    """A spell, talent, recipe or Special Ability, and the Supplemental Points that it cost."""

    name: str
    points: int
    manifested: bool = False


class Draft(Part, frozen=True, kw_only=True):
    stage: int = 0
    setting: str
    scores: dict[str, int]
    # The setting's own Common Skills, and the weapon skills that it leaves to the player.
    common: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    # In the order of creation.CHOSEN_BASES. An empty place is "".
    chosen: tuple[str, ...] = ("",) * len(creation.CHOSEN_BASES)
    extra_mep: int = 0
    specialisations: dict[str, Specialisation] = {}
    powers: tuple[Purchase, ...] = ()
    funds: int | None = None
    basket: dict[str, int] = {}
    # The group of skills, powers or items on show.
    shelf: str = ""

    @property
    def picked(self) -> dict[str, int]:
        """Base Levels, before any specialisation that Supplemental Points buy."""
        common = dict.fromkeys((*self.common, *self.weapons), creation.COMMON_BASE)
        chosen = zip(self.chosen, creation.CHOSEN_BASES, strict=True)
        return common | {key: base for key, base in chosen if key}

    @property
    def supplemental_left(self) -> int:
        spent, picked = creation.MEP_COST * self.extra_mep, self.picked
        spent += sum(purchase.points for purchase in self.powers)
        for subject, special in self.specialisations.items():
            held = skills.skill_key(skills.SPECIALISE, subject) in picked
            spent += creation.element_points(special) + (0 if held else creation.SPECIALISE_COST)
        return creation.SUPPLEMENTAL_POINTS - spent

    def funds_left(self, book: Book) -> int:
        rows = ((book.item(name), count) for name, count in self.basket.items())
        return 100 * (self.funds or 0) - sum(row.price * count for row, count in rows if row)

    def person(self, book: Book) -> Person:
        opened = (skills.skill_key(skills.SPECIALISE, subject) for subject in self.specialisations)
        training = Training(
            manipulations=self.scores,
            skills=self.picked | {key: 0 for key in opened if key not in self.picked},
            specialisations={
                k: v for k, v in self.specialisations.items() if v != Specialisation()
            },
            extra_mep=self.extra_mep,
        )
        own = Kit(funds=max(self.funds_left(book), 0), items=self.basket)
        xp = creation.XP_PER_POINT * self.supplemental_left
        person = Person(training=training, kit=own, xp=xp)
        for purchase in self.powers:
            row = book.powers[purchase.name]
            if isinstance(row, Ability):
                base = 0 if purchase.manifested else None
                person = known.with_ability(person, row.name, base, latent=True)
            else:
                person = known.with_formula(book, person, row)
        return kit.made_ready(book, person, self.basket)


class Stage(ABC):
    title: str

    @abstractmethod
    def show(self, scene: Table, draft: Draft) -> tuple[list[Arg], list[Control]]:
        """Three menus and two buttons, or four menus, besides Back and Next."""

    @abstractmethod
    def change(self, scene: Table, draft: Draft, key: str, values: Sequence[str]) -> Draft: ...

    def enter(self, scene: Table, draft: Draft) -> Draft:
        """On coming from the stage before, where anything may have changed."""
        return draft

    def unfinished(self, book: Book, draft: Draft) -> str:
        """What must be done before going on, if anything."""
        return ""
