"""The kinds of document that a server holds."""

from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, Generic, TypeVar

import msgspec
from msgspec import Meta

from rules.core.catalogue.book import FrozenStruct
from rules.core.character.model import Character
from rules.core.combat.fight import Fight, Question
from rules.core.mechanics.calendar import FIRST_MORNING, LAST_SECOND
from rules.core.prepared.stored import Encounter, RandomTable
from rules.core.requests import Check
from rules.service.storage.store import EVERYONE, Document
from rules.systems import SYSTEMS

T = TypeVar("T")
KINDS: dict[str, "Kind[Any]"] = {}
encode = msgspec.json.Encoder().encode


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(shape)


class Kind(Generic[T]):
    def __init__(self, name: str, shape: Callable[..., T]) -> None:
        self.name, self._shape = name, shape
        KINDS[name] = self

    def decode(self, body: bytes | msgspec.Raw) -> T:
        value: T = _decoder(self._shape).decode(body)
        return value

    def value(self, document: Document) -> T:
        if document.value is None:
            document.value = self.decode(document.body)
        value: T = document.value
        return value

    def document(self, value: T) -> Document:
        return Document(
            encode(value), getattr(value, "owner", 0), getattr(value, "due", None), value
        )


class _Tagged(msgspec.Struct):
    kind: str


class CharacterKind(Kind[Character]):
    """Reads the tag first, so that only the character's own system has to be imported."""

    def decode(self, body: bytes | msgspec.Raw) -> Character:
        system = SYSTEMS.get(_decoder(_Tagged).decode(body).kind)
        if system is None:
            raise msgspec.ValidationError("its system is unknown")
        shape: Any = system.character_type
        character: Character = _decoder(shape).decode(body)
        return character

    def throwaway(self, character: Character) -> Character:
        """A copy to try things on, so that figures worked out for thousands are not all kept."""
        return self.decode(encode(character))


class Server(FrozenStruct, frozen=True):
    """The server's own details. Stored under key 0."""

    # So that a DM, which any process may get, can say which server it means.
    name: str = ""


class Settings(FrozenStruct, frozen=True):
    """Under key 0 for the server, or a channel's id for what differs there."""

    system: str = ""
    options: dict[str, str] = {}
    # Users and roles, with their names. Only the server's own settings hold these.
    gms: dict[int, str] = {}


class Player(FrozenStruct, frozen=True):
    """Which characters a person has active. Stored under their id."""

    owner: int
    # By system.
    active: dict[str, int] = {}


class Macros(FrozenStruct, frozen=True):
    """A person's named rolls. Stored under their id."""

    owner: int
    rolls: dict[str, str] = {}


class FormerCharacter(FrozenStruct, frozen=True):
    """Who played a deleted character, so that erasure can find its name. Stored under its id."""

    owner: int


class UnloggedCommands(FrozenStruct, frozen=True):
    """A person's latest commands that /undo cannot take back, and so must ask before skipping.
    Stored under their id. A GM has one even with no such command, so a DM can find the server."""

    owner: int
    # By channel, the id that the command came before.
    latest: dict[int, int] = {}


class Seen(FrozenStruct, frozen=True):
    """How much of the journal /status has shown a person. Stored under their id."""

    owner: int
    # The id of an entry.
    upto: int
    # The channels in which they have got less far, each with how far.
    behind: dict[int, int] = {}
    # For those channels, how far they have been told of what was undone or played again.
    # It is 0 for one whose posts are put by until they take part there.
    revised: dict[int, int] = {}
    # The latest entry at each of their last few looks before this one, oldest first.
    looks: tuple[int, ...] = ()


class LedgerLine(FrozenStruct, frozen=True, array_like=True):
    at: int
    change: int
    balance: int
    text: str


class Ledger(FrozenStruct, frozen=True):
    """A character's XP history, under the character's id."""

    lines: tuple[LedgerLine, ...] = ()


class Board(FrozenStruct, frozen=True):
    """A fight's message, stamp and timers, which undo leaves alone. Stored under its channel's
    id."""

    name: str
    parent: int = 0
    message: int = 0
    # Changes whenever someone else is awaited, so that older buttons can tell they are stale.
    stamp: int = 0
    since: int = 0
    nudge: int | None = None
    deadline: int | None = None
    due: int | None = None
    # How far the conversation has moved since the board was posted.
    turns: int = 0
    posted_round: int = 0
    # The latest Round in which a person, not a deadline, moved the fight on.
    played_round: int = 0
    # Why the bot cannot post in the channel. While there is a reason, no timer runs.
    cannot_post: str = ""
    # The same reason, until somebody there has been told.
    untold: str = ""


class Draft(FrozenStruct, frozen=True):
    """A character in the builder."""

    owner: int
    system: str
    name: str
    npc: bool
    state: msgspec.Raw


class OpenQuestion(FrozenStruct, frozen=True, tag="Asked"):
    """A question that holds up no fight."""

    owner: int
    channel: int
    question: Question
    audience: int = EVERYONE


class Approval(FrozenStruct, frozen=True, tag="Approval"):
    """A player's import, waiting for a GM."""

    owner: int
    character: msgspec.Raw
    foreign: bool
    # The character that it would replace, and a checksum of them as they were.
    replaces: int = 0
    checksum: int = 0
    # The character's file form that the upload is compared with.
    base: dict[str, Any] = {}
    stamp: str = ""
    # Whether its sender confirms it themselves.
    private: bool = False
    # Where it was asked for.
    channel: int = 0
    # The names that mean plain items, in the upload and in its base.
    plain: tuple[str, ...] = ()


class Call(FrozenStruct, frozen=True, tag="Call"):
    """A check that a GM has asked of the party."""

    owner: int
    channel: int
    check: Check
    secret: bool
    waiting: tuple[int, ...]


class AwardOffer(FrozenStruct, frozen=True, tag="Spoils"):
    """The XP award that is offered after a fight, to the players' characters who were in it."""

    owner: int
    fought: tuple[int, ...]


class Spoils(FrozenStruct, frozen=True, tag="Loot"):
    """The part of the stash that a fight left, and that nobody has claimed yet."""

    owner: int
    system: str
    fought: tuple[int, ...]
    things: dict[str, int]
    money: int
    channel: int = 0


class Withheld(FrozenStruct, frozen=True, tag="Withheld"):
    """Spoils that reach the stash only if a GM says so."""

    owner: int
    system: str
    fought: tuple[int, ...]
    loot: tuple[str, ...]
    # The fallen NPCs, each as a stored character.
    bodies: tuple[msgspec.Raw, ...]
    channel: int = 0


class Clock(FrozenStruct, frozen=True):
    """One system's game time, in seconds from the start of its first day."""

    seconds: Annotated[int, Meta(ge=0, le=LAST_SECOND)] = FIRST_MORNING
    # Only in a clock from an earlier version: those who have rested for all of `rest_seconds`.
    rested: tuple[int, ...] = ()
    # How long rests alone have been moving the clock, and how far into that each character is.
    rest_seconds: Annotated[int, Meta(ge=0, le=LAST_SECOND)] = 0
    rested_until: dict[int, Annotated[int, Meta(ge=0, le=LAST_SECOND)]] = {}

    @property
    def rests_began(self) -> int:
        return max(self.seconds - self.rest_seconds, 0)

    @property
    def rests(self) -> dict[int, int]:
        return dict.fromkeys(self.rested, self.rest_seconds) | self.rested_until

    def with_rests(self, rests: dict[int, int], at_least: int = 0) -> "Clock":
        """The clock at the end of the longest of these rests."""
        seconds = min(self.rests_began + max([at_least, *rests.values()]), LAST_SECOND)
        length = seconds - self.rests_began
        return Clock(seconds, (), length, {who: min(n, length) for who, n in rests.items() if n})


class PendingCorrection(FrozenStruct, frozen=True, tag="Correcting"):
    """A correction that waits for the GM to say which of an entry's rolls it is for."""

    owner: int
    entry: int
    modifier: str
    # Whose rolls, if the GM said.
    who: int = 0


# By section, the rows of a rulebook as plain data.
StoredRows = dict[str, list[dict[str, Any]]]


class Packs(FrozenStruct, frozen=True):
    """One system's homebrew packs by name. A later pack's row replaces an earlier one's."""

    packs: dict[str, StoredRows] = {}


class RetiredRows(FrozenStruct, frozen=True):
    """Each row that a system's packs have ever added, oldest first, for whoever still has one.

    Undo leaves it alone, so taking a pack back can never strand a character.
    """

    rows: StoredRows = {}


class Proposal(FrozenStruct, frozen=True):
    """A pack that waits for Apply or, with no rows, for Remove."""

    owner: int
    system: str
    name: str
    rows: StoredRows
    # Of the changes that were shown.
    checksum: int = 0


class Prepared(FrozenStruct, Generic[T], frozen=True):
    """A table or an encounter that a GM saved, under a key that comes from its system and name."""

    system: str
    entry: T


Offer = OpenQuestion | Approval | Call | AwardOffer | PendingCorrection | Spoils | Withheld
_any_offer: Any = Offer

SERVER = Kind("server", Server)
SETTINGS = Kind("settings", Settings)
PLAYER = Kind("player", Player)
MACROS = Kind("macros", Macros)
CHARACTER = CharacterKind("character", Character)
FORMER = Kind("former", FormerCharacter)
UNLOGGED = Kind("unlogged", UnloggedCommands)
SEEN = Kind("seen", Seen)
LEDGER = Kind("ledger", Ledger)
FIGHT = Kind("fight", Fight)
BOARD = Kind("board", Board)
DRAFT = Kind("draft", Draft)
OFFER: Kind[Offer] = Kind("offer", _any_offer)
PACKS = Kind("packs", Packs)
RETIRED = Kind("attic", RetiredRows)
PROPOSAL = Kind("proposal", Proposal)
TEMPLATE = CharacterKind("template", Character)
TABLE = Kind("table", Prepared[RandomTable])
ENCOUNTER = Kind("encounter", Prepared[Encounter])
STASH = CharacterKind("stash", Character)
CLOCK = Kind("clock", Clock)
# What the journal records and undo restores.
JOURNALLED = {
    kind.name
    for kind in (
        SETTINGS,
        PLAYER,
        CHARACTER,
        LEDGER,
        FIGHT,
        PACKS,
        TEMPLATE,
        STASH,
        CLOCK,
        TABLE,
        ENCOUNTER,
    )
}
