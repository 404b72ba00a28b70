"""Random tables and encounters as they are kept, which is also the form that a pack gives them."""

from typing import Annotated, Any

from msgspec import Meta

from rules.core.catalogue.book import FrozenStruct, Row
from rules.core.combat.fight import MOST_COMBATANTS

MOST_ROWS, MOST_WEIGHT = 1000, 1000
LONGEST_ROW, LONGEST_OPENING = 1000, 4000


class TableRow(FrozenStruct, frozen=True):
    text: Annotated[str, Meta(min_length=1, max_length=LONGEST_ROW)]
    weight: Annotated[int, Meta(ge=1, le=MOST_WEIGHT)] = 1


class RandomTable(Row, frozen=True, kw_only=True):
    rows: Annotated[tuple[TableRow, ...], Meta(min_length=1, max_length=MOST_ROWS)]
    # Whether players may roll it. They are not told that any other exists.
    players: bool = False
    # The dice whose totals its rows are numbered by, such as 2d6. The weights hold their chances.
    dice: str = ""


class NpcOrders(FrozenStruct, frozen=True):
    """The options of /orders, as they would be typed."""

    target: str = ""
    actions: str = ""
    weapon: str = ""
    mode: str = ""
    range: str = ""
    modifier: str = ""
    repeat: bool = False


class Npcs(FrozenStruct, frozen=True):
    """NPCs who are alike, with the options of /init add.

    In place of a template they may have a `sheet`, which is the body of a character file, or be
    the `character` of that name, an NPC whom the server keeps between fights.
    """

    name: str = ""
    template: str = ""
    character: str = ""
    count: Annotated[int, Meta(ge=1, le=MOST_COMBATANTS)] = 1
    side: str = ""
    hidden: bool = False
    figures: str = ""
    at: str = ""
    orders: NpcOrders | None = None
    portrait: int = 0
    sheet: dict[str, Any] = {}

    @property
    def label(self) -> str:
        return self.name or self.character or self.template


class EncounterMap(FrozenStruct, frozen=True):
    """The options of /map new. `fog` lists squares and blocks."""

    size: str = ""
    scale: str = ""
    plan: tuple[str, ...] = ()
    fog: tuple[str, ...] = ()
    # The id of a kept picture, or 0.
    picture: int = 0


class Encounter(Row, frozen=True, kw_only=True):
    """A fight that is ready to start. It holds nothing of any player's character."""

    opening: Annotated[str, Meta(max_length=LONGEST_OPENING)] = ""
    npcs: Annotated[tuple[Npcs, ...], Meta(max_length=MOST_COMBATANTS)] = ()
    map: EncounterMap | None = None
    # The squares on which the party starts.
    party_at: str = ""
    # The side that is caught unawares.
    surprised: str = ""
    # What is found afterwards, besides what the fallen carry.
    loot: tuple[str, ...] = ()
