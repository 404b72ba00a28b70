"""What each level of a score, trait, skill or power costs, in the builder and in play."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from rules.core.text.names import Names, fold
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import MOST_POINTS, MOST_SCORE, Trait
from rules.gurps.character.entries import find_entry, with_count, with_entry, without_entry
from rules.gurps.character.model import FIRST_QUINTESSENCE, Ability, Build
from rules.gurps.character.skills import LONG_NAMES, points_for, power_basis, skill_basis, steps_for
from rules.gurps.character.stats import stats_of
from rules.gurps.options import BACKGROUND, NOT_SOLD, TOUGHNESS

AbilityList = Literal["skills", "powers"]
_PRICED_BY = {"resilience": TOUGHNESS, "background": BACKGROUND}


class Purchase(ABC):
    """Something that points buy one level at a time."""

    name: str

    @abstractmethod
    def level(self, book: Book, build: Build) -> float | None:
        """Its level in this build, or None for a skill or power not yet learnt."""

    @abstractmethod
    def spent(self, build: Build) -> int: ...

    @abstractmethod
    def raised(self, book: Book, build: Build) -> Build: ...

    @abstractmethod
    def lowered(self, book: Book, build: Build) -> Build: ...

    def next_cost(self, book: Book, build: Build) -> int | None:
        """The points for one more level, or None if that level cannot be bought."""
        try:
            return self.spent(self.raised(book, build)) - self.spent(build)
        except Refusal:
            return None


@dataclass(frozen=True)
class ScorePurchase(Purchase):
    """An attribute or secondary score.

    `field` names it on the build, where its value is `free` before any points are spent.
    """

    name: str
    field: str
    cost: int
    free: int = 0
    least: int = 1

    def level(self, book: Book, build: Build) -> float:
        stats = stats_of(book, build)
        if self.name in stats.scores:
            return stats.scores[self.name]
        level: float = getattr(build if self.field == "extra_qp" else stats, self.field)
        return level

    def spent(self, build: Build) -> int:
        return self.cost * (int(getattr(build, self.field)) - self.free)

    def at(self, book: Book, build: Build, level: float) -> Build:
        """The build with this score set to `level`, without checking any limit."""
        dx_ht = build.dx + build.ht
        bases = {"will": build.iq, "per": build.iq, "fp": build.ht, "speed": dx_ht}
        bases["move"] = stats_of(book, build).speed_quarters // 4
        stored = int(level * 4 if self.field == "speed" else level) - bases.get(self.field, 0)
        return replace(build, **{self.field: stored})

    @property
    def step(self) -> float:
        return 0.25 if self.field == "speed" else 1

    def raised(self, book: Book, build: Build) -> Build:
        level = self.level(book, build) + self.step
        self.require_allowed(book, build, level)
        return self.at(book, build, level)

    def lowered(self, book: Book, build: Build) -> Build:
        level = self.level(book, build) - self.step
        if level < self.least:
            raise Refusal(f"{self.name} cannot go below {self.least}.")
        return self.at(book, build, level)

    def require_allowed(self, book: Book, build: Build, level: float) -> None:
        limit = stats_of(book, build).quintessence_limit
        if self.field == "quintessence" and not FIRST_QUINTESSENCE <= level <= limit:
            raise Refusal(
                f"Quintessence can be from 7 to {limit} here: its limit is the lower of 14 and "
                "Will, or 20 with Unusual Background."
            )
        if not 0 <= level <= MOST_SCORE:
            raise Refusal(f"{self.name} can be from 0 to {MOST_SCORE}.")


# In an order in which each depends only on those before it.
SCORES = (
    ScorePurchase("ST", "st", 10, 10),
    ScorePurchase("DX", "dx", 20, 10),
    ScorePurchase("IQ", "iq", 20, 10),
    ScorePurchase("HT", "ht", 10, 10),
    ScorePurchase("Will", "will", 5),
    ScorePurchase("Per", "per", 5),
    ScorePurchase("FP", "fp", 3),
    ScorePurchase("Basic Speed", "speed", 5),
    ScorePurchase("Basic Move", "move", 5),
    ScorePurchase("Quintessence", "quintessence", 10, FIRST_QUINTESSENCE, FIRST_QUINTESSENCE),
    ScorePurchase("Extra QP", "extra_qp", 3, least=0),
)
SCORE_NAMED = {score.name: score for score in SCORES}
SCORE_ALIASES = LONG_NAMES | {"Speed": "Basic Speed", "Move": "Basic Move"}


@dataclass(frozen=True)
class TraitPurchase(Purchase):
    """One of the rulebook's traits, at this table's price."""

    name: str
    row: Trait
    # The cost of one level. None if the row gives totals, or if only a GM can grant it.
    cost: int | None

    def level(self, book: Book, build: Build) -> int:
        return min(build.traits.get(self.name, 0), self.row.most)

    def spent(self, build: Build) -> int:
        level = min(build.traits.get(self.name, 0), self.row.most)
        return self.row.totals[level - 1] if level and self.row.totals else level * (self.cost or 0)

    def raised(self, book: Book, build: Build) -> Build:
        level, row = self.level(book, build) + 1, self.row
        if level > row.most:
            raise Refusal(f"{self.name} goes no higher.")
        if self.cost is None and not row.totals:
            raise Refusal(
                f"{self.name} has no price at this table. A GM can set one in /setup, or grant "
                "it with /character set."
            )
        if 0 < row.exceptional <= level and not stats_of(book, build).trait_levels.get(
            "background"
        ):
            raise Refusal(f"{self.name} {level} needs Unusual Background.")
        return replace(build, traits=with_count(build.traits, self.name, level))

    def lowered(self, book: Book, build: Build) -> Build:
        level = self.level(book, build)
        if not level:
            raise Refusal(f"There is no {self.name} to give up.")
        return replace(build, traits=with_count(build.traits, self.name, level - 1))


@dataclass(frozen=True)
class AbilityPurchase(Purchase):
    """A skill or power. `unlearnt` is its entry with no points, used until the build has one."""

    name: str
    list_name: AbilityList
    unlearnt: Ability

    def _held(self, build: Build) -> Ability:
        return find_entry(getattr(build, self.list_name), self.name) or self.unlearnt

    def _with(self, build: Build, held: Ability) -> Build:
        return replace(build, **{self.list_name: with_entry(getattr(build, self.list_name), held)})

    def level(self, book: Book, build: Build) -> int | None:
        levels: dict[str, int] = getattr(stats_of(book, build), self.list_name)
        return levels.get(self.name)

    def spent(self, build: Build) -> int:
        return self._held(build).points

    def raised(self, book: Book, build: Build) -> Build:
        held = self._held(build)
        if "/" not in (skill_basis if self.list_name == "skills" else power_basis)(book, held):
            raise Refusal(f"{self.name} has no listed price. A GM sets it with /character set.")
        points = points_for(steps_for(held.points) + 1)
        if points > MOST_POINTS:
            raise Refusal(f"A skill can hold at most {MOST_POINTS} points.")
        # A negative bonus on a skill with no points was its untrained default, so it goes.
        bonus = held.bonus if held.points else max(held.bonus, 0)
        return self._with(build, replace(held, points=points, bonus=bonus))

    def lowered(self, book: Book, build: Build) -> Build:
        held = self._held(build)
        if held.points > 1:
            return self._with(build, replace(held, points=points_for(steps_for(held.points) - 1)))
        return replace(
            build, **{self.list_name: without_entry(getattr(build, self.list_name), self.name)}
        )


def trait_purchase(row: Trait, options: Mapping[str, str]) -> TraitPurchase:
    option = _PRICED_BY.get(row.role) if row.cost is None else None
    chosen = options.get(option.key, NOT_SOLD) if option else NOT_SOLD
    return TraitPurchase(row.name, row, int(chosen) if chosen.isdecimal() else row.cost)


def trait_purchases(book: Book, build: Build, options: Mapping[str, str]) -> list[TraitPurchase]:
    held = [book.traits[name] for name in build.traits if name in book.traits]
    rows = {row.name: row for row in (*book.traits, *held)}
    return [trait_purchase(row, options) for row in rows.values()]


def known_abilities(build: Build) -> list[AbilityPurchase]:
    return [AbilityPurchase(skill.name, "skills", skill) for skill in build.skills] + [
        AbilityPurchase(power.name, "powers", power) for power in build.powers
    ]


def unlearnt_abilities(book: Book, build: Build) -> list[AbilityPurchase]:
    """The rulebook's skills and powers that they do not have."""
    known = {*stats_of(book, build).best_named, *(fold(power.name) for power in build.powers)}
    rows: list[tuple[AbilityList, str]] = [("skills", row.name) for row in book.skills]
    rows += [("powers", row.name) for row in book.powers]
    return [
        AbilityPurchase(name, list_name, Ability(name=name))
        for list_name, name in rows
        if fold(name) not in known
    ]


def purchases(book: Book, build: Build, options: Mapping[str, str]) -> Names[Purchase]:
    every = [
        *SCORES,
        *known_abilities(build),
        *trait_purchases(book, build, options),
        *unlearnt_abilities(book, build),
    ]
    aliases = [(alias, SCORE_NAMED[name]) for alias, name in SCORE_ALIASES.items()]
    aliases.append(("QP", SCORE_NAMED["Extra QP"]))
    return Names("advance", [*((purchase.name, purchase) for purchase in every), *aliases])


def total_points(book: Book, build: Build, options: Mapping[str, str]) -> int:
    """What the whole build is worth, in points."""
    priced = [*SCORES, *trait_purchases(book, build, options)]
    trained = sum(entry.points for entry in (*build.skills, *build.powers))
    return sum(item.spent(build) for item in priced) + trained + sum(build.other_traits.values())


def beyond_limits(book: Book, build: Build) -> list[str]:
    """A sentence for each thing in the build that points could not have bought."""
    stats, notes = stats_of(book, build), []
    if build.quintessence > stats.quintessence_limit:
        notes.append(
            f"Quintessence {build.quintessence} is over the limit, and counts as "
            f"{stats.quintessence} until Will rises or they have Unusual Background."
        )
    for name, level in build.traits.items():
        exceptional = book.traits[name].exceptional if name in book.traits else 0
        if 0 < exceptional <= level and not stats.trait_levels.get("background"):
            notes.append(f"{name} {level} needs Unusual Background.")
    return notes


def level_words(level: float | None) -> str:
    return "none" if level is None else f"{level:g}"
