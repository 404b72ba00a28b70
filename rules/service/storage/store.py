"""The storage that the service needs: documents and a journal for each server."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol, TypeVar

T = TypeVar("T")

# An entry's audience is one of these, or the one user who may read it.
EVERYONE, GMS = 0, -1
# Stands for anyone who has erased their data, in what they made for the whole table.
ERASED = 1
# An entry is only text; can be undone; was undone; was replayed by a later one; or is itself an
# undo, which can be redone.
State = Literal["noted", "live", "undone", "replaced", "undo"]
# Older entries of a channel keep their text and lose their documents.
REPLAYS_KEPT = 500
# The kind of a file that waits for a button. It is too large to keep in a snapshot.
UPLOAD = "upload"
# The kind of a picture's bytes, which are too large as well.
PIXELS = "pixels"
UNCACHED = (UPLOAD, PIXELS)


class Unavailable(Exception):
    """The database could not be used. If `unsure`, a write may have been kept all the same."""

    def __init__(self, reason: str, *, unsure: bool = False) -> None:
        super().__init__(reason)
        self.unsure = unsure


@dataclass(slots=True)
class Document:
    """JSON, with the two things that it can be found by across servers."""

    body: bytes
    owner: int = 0
    # When a timer of this document is next due, in Unix seconds.
    due: int | None = None
    # The decoded body, once somebody has needed it.
    value: Any = None


@dataclass(slots=True)
class Snapshot:
    """All of one server's documents, by kind and key. Only the store changes it."""

    server: int
    revision: int = 0
    documents: dict[str, dict[int, Document]] = field(default_factory=dict)

    def copy(self) -> "Snapshot":
        """One that later commits leave alone, so that a thread can read it."""
        documents = {kind: dict(held) for kind, held in self.documents.items()}
        return Snapshot(self.server, self.revision, documents)


@dataclass(slots=True)
class Entry:
    id: int
    channel: int
    actor: int
    at: int
    audience: int
    state: State
    lines: bytes
    replay: bytes | None
    message: int | None = None


@dataclass(slots=True)
class Rewrite:
    """A change to what the journal already holds, made before a commit's own entries."""

    # Remove every entry but those that one user alone may read, which lose their documents.
    clear: bool = False
    # Channels whose entries lose their documents, so that undo cannot reach back past this.
    sealed: Sequence[int] = ()
    removed: Sequence[int] = ()
    # Gives entries to add or replace, a batch at a time, so that few are in memory at once.
    batches: Callable[[], Iterable[list[Entry]]] | None = None
    # Remove the server itself, and everything of it.
    purge: bool = False


@dataclass(slots=True)
class Commit:
    """`revision` is higher than any id that the server has used, so none is used again."""

    revision: int
    documents: dict[tuple[str, int], Document | None] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    states: dict[int, State] = field(default_factory=dict)
    rewrite: Rewrite | None = None
    # New lines for entries whose authors have edited them.
    reworded: dict[int, bytes] = field(default_factory=dict)


class Store(Protocol):
    async def read(self, server: int, *, fresh: bool = False) -> Snapshot:
        """What is committed. `fresh` is for a server that another process may be serving."""

    async def transact(
        self, server: int, work: Callable[[Snapshot], Awaitable[tuple[Commit | None, T]]]
    ) -> T:
        """Run `work` alone on its server, again if need be, and return once it is durable."""

    async def entry(self, server: int, entry: int) -> Entry | None: ...

    async def whole_entries(self, server: int, ids: Sequence[int]) -> dict[int, Entry]:
        """Those of these entries that exist, with their replays, by id."""

    async def shown_by(self, server: int, channel: int, message: int) -> int | None:
        """The id of the entry that a message showed, as `link` noted it."""

    async def entries(
        self,
        server: int,
        channel: int | None,
        *,
        most: int,
        before: int | None = None,
        after: int | None = None,
        audiences: Sequence[int] | None = None,
        actor: int | None = None,
        states: Sequence[State] | None = None,
    ) -> list[Entry]:
        """Newest first. Given `states`, only those with their documents; otherwise, without."""

    async def history(self, server: int, after: int, *, replays: bool = False) -> list[Entry]:
        """The next few entries of every channel and audience, oldest first."""

    async def upload(self, server: int) -> bytes | None: ...

    async def pictures(self, server: int, keys: Sequence[int]) -> dict[int, bytes]:
        """The bytes of each of these pictures that is there."""

    def link(self, server: int, entry: int, message: int) -> None:
        """Note which message showed an entry. A crash may lose the link, never the entry."""

    async def snapshots_of(self, owner: int) -> list[Snapshot]:
        """Each server where they own something, read fresh."""

    async def servers_naming(self, user: int) -> list[int]:
        """Wherever this id appears at all. It reads the whole database, so it is slow."""

    async def servers(self, *, personal: bool = False) -> list[int]:
        """Every server and, if `personal`, the places that hold someone's DM macros."""

    async def sweep(self) -> None:
        """End an erasure, even one that found nothing: remove any copies of deleted rows."""

    async def due(self, now: int) -> list[tuple[int, str, int]]:
        """The server, kind and key of each document whose timer has run out."""


async def journal_pages(
    store: Store, server: int, *, replays: bool = False
) -> AsyncIterator[list[Entry]]:
    """The whole journal, a page at a time, oldest first."""
    after = 0
    while page := await store.history(server, after, replays=replays):
        yield page
        after = page[-1].id
