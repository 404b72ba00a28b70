"""The service's Store on SQL, with recently used servers kept in memory."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Executable, bindparam, func, null, or_, select, text

from bot.storage import wal
from bot.storage.backups import open_database
from bot.storage.database import PATIENCE, Database, disconnected, reason
from bot.storage.rewrites import PURGE, clear_abandoned, clear_stages, staged
from bot.storage.schema import documents, journal, servers
from bot.storage.writer import Conflict, Writer, rows_of
from rules.service.storage.store import (
    PIXELS,
    REPLAYS_KEPT,
    UNCACHED,
    UPLOAD,
    Commit,
    Document,
    Entry,
    Snapshot,
    State,
    Unavailable,
)

T = TypeVar("T")
# Of stored JSON; decoded, it takes several times this.
CACHE_BYTES = 8_000_000
_EMPTY_SERVER_BYTES = 200
MOST_ATTEMPTS = 20
HISTORY_PAGE = 200
SERVERS_SEARCHED_AT_ONCE = 20

_REVISION = select(servers.c.revision).where(servers.c.id == bindparam("server"))
# One statement, so that the revision belongs to these very documents.
_SNAPSHOT = (
    select(servers.c.revision, *documents.c["kind", "key", "body", "owner", "due"])
    .outerjoin(documents, (documents.c.server == servers.c.id) & documents.c.kind.not_in(UNCACHED))
    .where(servers.c.id == bindparam("server"))
)
_SERVERS_OF = (
    select(servers)
    .where(
        servers.c.id.in_(select(documents.c.server).where(documents.c.owner == bindparam("owner")))
    )
    .order_by(servers.c.id)
)
_ENTRY = journal.c["id", "channel", "actor", "at", "audience", "state", "lines"]
_WHOLE_ENTRY = select(*_ENTRY, journal.c.replay, journal.c.message).where(
    journal.c.server == bindparam("server"), journal.c.id == bindparam("id")
)
_LINK = text("UPDATE journal SET message = :message WHERE server = :server AND id = :id")
# More than a command writes, so that a disk with a few pages left does not pass for healthy.
PROBE_BYTES = 256_000
_WITH_REPLAY = "server = :server AND channel = :channel AND replay IS NOT NULL"
_TRIM = text(
    f"UPDATE journal SET replay = NULL WHERE {_WITH_REPLAY} AND id <= (SELECT id FROM journal "
    f"WHERE {_WITH_REPLAY} ORDER BY id DESC LIMIT 1 OFFSET {REPLAYS_KEPT})"
)


class SqlStore:
    def __init__(self, database: Database) -> None:
        self.database, self.engine = database, database.engine
        self._writer = Writer(database)
        self._searching = asyncio.Lock()
        self._cache: OrderedDict[int, Snapshot] = OrderedDict()
        self._sizes: dict[int, int] = {}
        self._size = 0
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._links: dict[tuple[int, int], int] = {}
        self._grown: set[tuple[int, int]] = set()
        self._unswept = False

    @classmethod
    async def open(cls, address: str, backups: Path | None = None) -> "SqlStore":
        return cls(await open_database(address, backups))

    async def close(self) -> None:
        try:
            await self._flush()
        finally:
            await self._writer.close()
            await self.engine.dispose()

    # Documents.

    async def read(self, server: int, *, fresh: bool = False) -> Snapshot:
        if fresh and server in self._cache:
            found = await self._rows(_REVISION, server=server)
            self._forget_unless(server, found[0][0] if found else 0)
        if server in self._cache:
            return await self._snapshot(server)
        async with self._lock(server):
            return await self._snapshot(server)

    async def transact(
        self, server: int, work: Callable[[Snapshot], Awaitable[tuple[Commit | None, T]]]
    ) -> T:
        async with self._lock(server):
            for _ in range(MOST_ATTEMPTS):
                snapshot = await self._snapshot(server)
                revision = snapshot.revision
                commit, result = await work(snapshot)
                if commit is None:
                    return result
                rows = rows_of(server, revision, commit)
                settle = partial(self._settle, snapshot, commit)
                try:
                    if commit.rewrite is None:
                        await self._writer.write(rows, settle)
                    else:
                        async with staged(self._writer, server, commit.rewrite) as steps:
                            await self._writer.write(rows, settle, steps)
                        await self._try_sweep()
                except Conflict:
                    continue
                return result
        raise Unavailable("another process keeps changing this server")

    def _lock(self, server: int) -> asyncio.Lock:
        return self._locks.get(server) or self._locks.setdefault(server, asyncio.Lock())

    async def _snapshot(self, server: int) -> Snapshot:
        if snapshot := self._cache.get(server):
            self._cache.move_to_end(server)
            return snapshot
        snapshot, size = Snapshot(server), _EMPTY_SERVER_BYTES
        for revision, kind, key, body, owner, due in await self._rows(_SNAPSHOT, server=server):
            snapshot.revision = revision
            if kind is not None:
                snapshot.documents.setdefault(kind, {})[key] = Document(body, owner or 0, due)
                size += len(body)
        self._cache[server] = snapshot
        self._grow(server, size)
        return snapshot

    def _settle(self, snapshot: Snapshot, commit: Commit, kept: bool) -> None:
        server = snapshot.server
        self._grown.update((server, entry.channel) for entry in commit.entries)
        if not kept or commit.rewrite or self._cache.get(server) is not snapshot:
            self._forget(server)
            return
        snapshot.revision, growth = commit.revision, 0
        for (kind, key), document in commit.documents.items():
            held = snapshot.documents.setdefault(kind, {})
            if old := held.pop(key, None):
                growth -= len(old.body)
            if document and kind not in UNCACHED:
                held[key] = document
                growth += len(document.body)
        self._grow(server, growth)

    def _grow(self, server: int, size: int) -> None:
        self._sizes[server] = self._sizes.get(server, 0) + size
        self._size += size
        while self._size > CACHE_BYTES and len(self._cache) > 1:
            self._forget(next(iter(self._cache)))

    def _forget(self, server: int) -> None:
        self._cache.pop(server, None)
        self._size -= self._sizes.pop(server, 0)

    def _forget_unless(self, server: int, revision: int) -> None:
        if server in self._cache and self._cache[server].revision != revision:
            self._forget(server)

    async def snapshots_of(self, owner: int) -> list[Snapshot]:
        found = await self._rows(_SERVERS_OF, owner=owner)
        for server, revision in found:
            self._forget_unless(server, revision)
        return [await self.read(server) for server, _ in found]

    async def servers_naming(self, user: int) -> list[int]:
        sqlite = self.engine.dialect.name == "sqlite"
        find = func.instr if sqlite else func.pg_catalog.position
        digits, d, j = str(user).encode(), documents.c, journal.c
        searches = (
            select(d.server).where(or_(d.owner == user, find(d.body, digits) > 0)),
            select(j.server).where(
                or_(j.actor == user, find(j.lines, digits) > 0, find(j.replay, digits) > 0)
            ),
        )
        found: set[int] = set()
        # One search at a time, in short steps, leaves the other readers to people who are playing.
        async with self._searching:
            every = await self.servers(personal=True)
            for at in range(0, len(every), SERVERS_SEARCHED_AT_ONCE):
                some = every[at : at + SERVERS_SEARCHED_AT_ONCE]
                for search in searches:
                    narrowed = search.where(search.selected_columns[0].in_(some)).distinct()
                    found.update(row[0] for row in await self._rows(narrowed))
        return sorted(found | ({user} & set(every)))

    async def servers(self, *, personal: bool = False) -> list[int]:
        d, found = documents.c, select(servers.c.id).where(servers.c.id > 0).order_by(servers.c.id)
        if not personal:
            own = select(d.server).where(d.owner == servers.c.id, d.server == servers.c.id)
            found = found.where(~own.exists())
        return [row[0] for row in await self._rows(found)]

    async def upload(self, server: int) -> bytes | None:
        d = documents.c
        found = await self._rows(select(d.body).where(d.server == server, d.kind == UPLOAD))
        return found[0][0] if found else None

    async def pictures(self, server: int, keys: Sequence[int]) -> dict[int, bytes]:
        d = documents.c
        found = select(d.key, d.body).where(d.server == server, d.kind == PIXELS, d.key.in_(keys))
        return {row[0]: row[1] for row in await self._rows(found)}

    async def due(self, now: int) -> list[tuple[int, str, int]]:
        found = select(*documents.c["server", "kind", "key"]).where(documents.c.due <= now)
        return [tuple(row) for row in await self._rows(found)]

    # The journal.

    async def entry(self, server: int, entry: int) -> Entry | None:
        found = self._linked(server, await self._rows(_WHOLE_ENTRY, server=server, id=entry))
        return found[0] if found else None

    async def whole_entries(self, server: int, ids: Sequence[int]) -> dict[int, Entry]:
        c = journal.c
        query = select(*_ENTRY, c.replay, c.message).where(c.id.in_(ids))
        return {entry.id: entry for entry in await self._entries(server, query)} if ids else {}

    async def shown_by(self, server: int, channel: int, message: int) -> int | None:
        for (where, entry), linked in self._links.items():
            if (where, linked) == (server, message):
                return entry
        c = journal.c
        query = select(c.id).where(c.server == server, c.channel == channel, c.message == message)
        found = await self._rows(query.order_by(c.id.desc()).limit(1))
        return found[0][0] if found else None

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
        c = journal.c
        tests = [
            channel is not None and c.channel == channel,
            before is not None and c.id < before,
            after is not None and c.id > after,
            audiences is not None and c.audience.in_(audiences),
            actor is not None and c.actor == actor,
            states is not None and c.state.in_(states) & c.replay.is_not(None),
        ]
        query = select(*_ENTRY, c.replay if states else null(), c.message)
        query = query.where(*(test for test in tests if not isinstance(test, bool)))
        return await self._entries(server, query.order_by(c.id.desc()).limit(most))

    async def history(self, server: int, after: int, *, replays: bool = False) -> list[Entry]:
        c = journal.c
        query = select(*_ENTRY, c.replay if replays else null(), c.message).where(c.id > after)
        return await self._entries(server, query.order_by(c.id).limit(HISTORY_PAGE))

    async def _entries(self, server: int, query: Any) -> list[Entry]:
        return self._linked(server, await self._rows(query.where(journal.c.server == server)))

    def _linked(self, server: int, rows: Sequence[Any]) -> list[Entry]:
        """Rows as entries, with the ids of their messages that are not yet saved."""
        found = [Entry(*row) for row in rows]
        for entry in found:
            entry.message = entry.message or self._links.get((server, entry.id))
        return found

    def link(self, server: int, entry: int, message: int) -> None:
        self._links[server, entry] = message

    # Housekeeping.

    async def ping(self) -> None:
        """Check that the database can be read and, if the last write failed, written too."""
        await self._rows(_REVISION, server=0)
        async with self._lock(0):
            if not self._writer.failing:
                return
            probe = Commit(1, {(UPLOAD, 0): Document(bytes(PROBE_BYTES))})
            await self._writer.write(rows_of(0, 0, probe) | {PURGE: [{"server": 0}]})

    @property
    def cached_bytes(self) -> int:
        return self._size

    async def sweep(self, patience: float = PATIENCE) -> None:
        """Remove the copies that outlive erased rows: abandoned stages, and SQLite's -wal file."""
        self._unswept = False
        try:
            stages = await self._rows(select(servers.c.id).where(servers.c.id < 0))
            await clear_stages(self._writer, [row[0] for row in stages])
            if self.database.file:
                await asyncio.to_thread(wal.empty, self.database.file, patience)
        except BaseException:
            self._unswept = True
            raise

    async def _try_sweep(self) -> None:
        """Sweep now if possible. Otherwise the next `tidy` tries again."""
        with suppress(Unavailable):
            await self.sweep(patience=0)

    async def tidy(self) -> None:
        """Save entries' message ids, trim the journal, and uncache what others have changed."""
        await self._flush()
        cached = {server: snapshot.revision for server, snapshot in self._cache.items()}
        if cached:
            stored = {row[0]: row[1] for row in await self._rows(select(servers))}
            for server, revision in cached.items():
                snapshot = self._cache.get(server)
                if snapshot and snapshot.revision == revision != stored.get(server, 0):
                    self._forget(server)
            await clear_abandoned(self._writer, stored)
        if self._unswept:
            await self._try_sweep()

    async def _flush(self) -> None:
        links, grown, self._grown = dict(self._links), self._grown, set()
        if links or grown:
            await self._writer.write(
                {
                    _LINK: [{"server": s, "id": e, "message": m} for (s, e), m in links.items()],
                    _TRIM: [{"server": server, "channel": channel} for server, channel in grown],
                }
            )
            for key in links:
                self._links.pop(key, None)

    async def _rows(self, statement: Executable, **values: int) -> Sequence[Any]:
        self.database.require_present()
        # After the database restarts, the first try finds only that its connection is dead.
        again = True
        while True:
            try:
                async with self.engine.connect() as connection:
                    return (await connection.execute(statement, values)).all()
            except Exception as error:
                if not (again and disconnected(error)):
                    raise Unavailable(reason(error)) from None
                again = False
