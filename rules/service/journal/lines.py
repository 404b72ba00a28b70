"""One stored line of the journal: its words for players and for GMs, and its facts."""

from collections.abc import Container

from msgspec.structs import replace

from rules.core.catalogue.book import FrozenStruct
from rules.core.events.facts import Fact, Kind
from rules.core.events.kinds import Level
from rules.core.text import marks
from rules.core.text.render import UNSEEN

# A spot of colour that tells a result at a glance. Unlike an embed's, it needs no permission and
# shows in a notification.
SIGNS = {"hit": "💥 ", "missed": "💨 ", "defended": "🛡️ ", "fell": "💫 ", "died": "💀 "}
_VERDICT_SIGNS = {1: "✅ ", -1: "❌ "}
# Ends the heading of a run of orders that is played again, with the word for Actions.
AMONG = ", among these "


def closed_heading(heading: str) -> str:
    """A heading as a sentence that leads to nothing more."""
    return heading.removesuffix(":").rsplit(AMONG, 1)[0].removesuffix(".") + "."


def masks_a_name(for_players: str, for_gm: str) -> bool:
    """Whether players read of someone unseen where a GM reads a name. Anything that a person typed
    is the same in both versions, so it cannot pass for that."""
    return for_players.count(UNSEEN) > for_gm.count(UNSEEN)


class Line(FrozenStruct, frozen=True, array_like=True):
    """Markdown with its names marked. `for_gm` is None when a GM reads the same as everyone."""

    text: str
    level: Level = "headline"
    for_gm: str | None = None
    # Its own fact first. The first release stored none.
    facts: tuple[Fact, ...] = ()

    def is_a(self, kind: Kind) -> bool:
        return any(fact.kind == kind for fact in self.facts)

    def read_by(self, *, gm: bool) -> str:
        return self.for_gm or self.text if gm else self.text

    @property
    def has_more_for_gm(self) -> bool:
        """Whether players may be shown that a GM reads more here."""
        return bool(self.for_gm) and not self.is_a("unseen turn")

    @property
    def tells_of_unseen(self) -> bool:
        """Whether players read here that a hidden NPC took part.

        Its facts cannot say, since a one-off sentence and the quotation in a redo have none.
        """
        return self.for_gm is not None and masks_a_name(self.text, self.for_gm)

    def sign(self) -> str:
        """What goes in front of an attack, a check or a casting."""
        if self.level != "headline" or not self.facts:
            return ""
        own = self.facts[0]
        if own.kind in ("checked", "cast"):
            return _VERDICT_SIGNS.get(own.amount, "")
        return SIGNS[own.kind] if own.kind in ("hit", "missed", "defended") else ""

    def known_facts(self, *, gm: bool) -> list[Fact]:
        """Its facts, as a GM or a player may know them."""
        return [known for fact in self.facts if (known := fact if gm else fact.for_players())]

    def about(self, *, gm: bool) -> set[int]:
        """The id of everyone whom this reader can tell that it concerns."""
        named = marks.ids_in(self.read_by(gm=gm))
        return named.union(*((fact.who, fact.whom) for fact in self.known_facts(gm=gm))) - {0}

    def without(self, erased: Container[int]) -> "Line":
        return replace(
            self,
            text=marks.without(self.text, erased),
            for_gm=self.for_gm and marks.without(self.for_gm, erased),
            facts=tuple(fact.without(erased) for fact in self.facts),
        )
