"""The service's Store on SQL, with recently used servers kept in memory."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import text

from bot.storage import wal
from bot.storage.backups import open_database
from bot.storage.database import PATIENCE, Database
from bot.storage.reader import Reader, Values, sql_list
from bot.storage.rewrites import PURGE, clear_abandoned, clear_stages, staged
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

_REVISION = "SELECT revision FROM servers WHERE id = :server"
# One statement, so that the revision belongs to these very documents.
_SNAPSHOT = (
    "SELECT revision, kind, key, body, owner, due FROM servers LEFT JOIN documents "
    f"ON server = id AND kind NOT IN {UNCACHED} WHERE id = :server"
)
_SERVERS_OF = (
    "SELECT id, revision FROM servers "
    "WHERE id IN (SELECT server FROM documents WHERE owner = :owner) ORDER BY id"
)
_ENTRY_TESTS = {
    "channel": "channel = :channel",
    "before": "id < :before",
    "after": "id > :after",
    "actor": "actor = :actor",
}
_SHOWN_BY = (
    "SELECT id FROM journal WHERE server = :server AND channel = :channel AND message = :message "
    "ORDER BY id DESC LIMIT 1"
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
        self._reader, self._writer = Reader(database), Writer(database)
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
            await self._reader.close()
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

    def in_memory(self, server: int) -> Snapshot | None:
        return self._cache.get(server)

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
        find = "instr" if sqlite else "pg_catalog.position"
        holds = f"{find}({{}}, :digits) > 0".format
        searches = {
            "documents": f"owner = :user OR {holds('body')}",
            "journal": f"actor = :user OR {holds('lines')} OR {holds('replay')}",
        }
        found: set[int] = set()
        # One search at a time, in short steps, leaves the other readers to people who are playing.
        async with self._searching:
            every = await self.servers(personal=True)
            for at in range(0, len(every), SERVERS_SEARCHED_AT_ONCE):
                values: Values = {"user": user, "digits": str(user).encode()}
                some = sql_list("server", every[at : at + SERVERS_SEARCHED_AT_ONCE], values)
                for table, test in searches.items():
                    query = (
                        f"SELECT DISTINCT server FROM {table} WHERE server IN {some} AND ({test})"
                    )
                    found.update(row[0] for row in await self._rows(query, **values))
        return sorted(found | ({user} & set(every)))

    async def servers(self, *, personal: bool = False) -> list[int]:
        query = "SELECT id FROM servers WHERE id > 0"
        if not personal:
            query += " AND NOT EXISTS (SELECT 1 FROM documents WHERE owner = id AND server = id)"
        return [row[0] for row in await self._rows(f"{query} ORDER BY id")]

    async def upload(self, server: int) -> bytes | None:
        query = "SELECT body FROM documents WHERE server = :server AND kind = :kind"
        found = await self._rows(query, server=server, kind=UPLOAD)
        return found[0][0] if found else None

    async def pictures(self, server: int, keys: Sequence[int]) -> dict[int, bytes]:
        values: Values = {"server": server, "kind": PIXELS}
        query = (
            "SELECT key, body FROM documents WHERE server = :server AND kind = :kind AND key IN "
        )
        return dict(map(tuple, await self._rows(query + sql_list("key", keys, values), **values)))

    async def due(self, now: int) -> list[tuple[int, str, int]]:
        query = "SELECT server, kind, key FROM documents WHERE due <= :now"
        return [tuple(row) for row in await self._rows(query, now=now)]

    # The journal.

    async def entry(self, server: int, entry: int) -> Entry | None:
        found = await self._entries(server, "id = :id", {"id": entry}, replays=True)
        return found[0] if found else None

    async def whole_entries(self, server: int, ids: Sequence[int]) -> dict[int, Entry]:
        values: Values = {}
        test = f"id IN {sql_list('id', ids, values)}"
        found = await self._entries(server, test, values, replays=True) if ids else []
        return {entry.id: entry for entry in found}

    async def shown_by(self, server: int, channel: int, message: int) -> int | None:
        for (where, entry), linked in self._links.items():
            if (where, linked) == (server, message):
                return entry
        found = await self._rows(_SHOWN_BY, server=server, channel=channel, message=message)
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
        given = {"channel": channel, "before": before, "after": after, "actor": actor}
        values: Values = {name: value for name, value in given.items() if value is not None}
        tests = [_ENTRY_TESTS[name] for name in values]
        if audiences is not None:
            tests.append(f"audience IN {sql_list('audience', audiences, values)}")
        if states is not None:
            tests.append(f"state IN {sql_list('state', states, values)} AND replay IS NOT NULL")
        rest = f"{' AND '.join(tests) or 'TRUE'} ORDER BY id DESC LIMIT :most"
        return await self._entries(server, rest, values | {"most": most}, replays=bool(states))

    async def history(self, server: int, after: int, *, replays: bool = False) -> list[Entry]:
        rest, values = "id > :after ORDER BY id LIMIT :most", {"after": after, "most": HISTORY_PAGE}
        return await self._entries(server, rest, values, replays=replays)

    async def _entries(
        self, server: int, rest: str, values: Values, *, replays: bool
    ) -> list[Entry]:
        """A server's entries, narrowed and ordered by the `rest` of the query."""
        query = (
            f"SELECT id, channel, actor, at, audience, state, lines, "
            f"{'replay' if replays else 'NULL'}, message FROM journal WHERE server = :server AND "
        )
        return self._linked(server, await self._rows(query + rest, server=server, **values))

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
            stages = await self._rows("SELECT id FROM servers WHERE id < 0")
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
            stored = dict(map(tuple, await self._rows("SELECT id, revision FROM servers")))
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

    async def _rows(self, query: str, **values: object) -> Sequence[Any]:
        return await self._reader.rows(query, values)
