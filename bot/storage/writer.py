"""The one writing connection. Commands that arrive together share a commit."""

import asyncio
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, TextClause, text
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.aiosqlite_internals import on_its_thread
from bot.storage.database import Database, disconnected, reason
from rules.service.storage.store import Commit, Entry, Unavailable

Rows = list[dict[str, Any]]
Steps = list[tuple[TextClause, Rows]]

# A stale revision writes NULL, which the column refuses. Unlike a row count, that also works for
# many rows at once, and on both databases. A server that was purged meanwhile is stale too.
_GUARD = text(
    "INSERT INTO servers (id, revision) VALUES (:server, CASE WHEN CAST(:old AS BIGINT) = 0 "
    "OR EXISTS (SELECT 1 FROM servers WHERE id = :server) THEN CAST(:new AS BIGINT) END) "
    "ON CONFLICT (id) DO UPDATE "
    "SET revision = CASE WHEN servers.revision = :old THEN excluded.revision END"
)
_PUT = text(
    "INSERT INTO documents (server, kind, key, owner, due, body) "
    "VALUES (:server, :kind, :key, :owner, :due, :body) ON CONFLICT (server, kind, key) "
    "DO UPDATE SET owner = excluded.owner, due = excluded.due, body = excluded.body"
)
_DELETE = text("DELETE FROM documents WHERE server = :server AND kind = :kind AND key = :key")
_RECORD = text(
    "INSERT INTO journal (server, id, channel, actor, at, audience, state, message, lines, replay) "
    "VALUES (:server, :id, :channel, :actor, :at, :audience, :state, :message, :lines, :replay)"
)
_MARK = text("UPDATE journal SET state = :state WHERE server = :server AND id = :id")
_REWORD = text("UPDATE journal SET lines = :lines WHERE server = :server AND id = :id")
_STALE = IntegrityError | sqlite3.IntegrityError


class Conflict(Exception):
    """Somebody else has written to the server since it was read."""


@dataclass(slots=True)
class Write:
    rows: dict[TextClause, Rows]
    # Told whether it was kept, even if whoever asked has stopped waiting.
    settle: Callable[[bool], None]
    done: asyncio.Future[None]
    # More statements, to run straight after the revision is checked. Such a write commits alone.
    extra: Steps | None


def rows_of(server: int, revision: int, commit: Commit) -> dict[TextClause, Rows]:
    put, gone = [], []
    for (kind, key), document in commit.documents.items():
        row: dict[str, Any] = {"server": server, "kind": kind, "key": key}
        if document is None:
            gone.append(row)
        else:
            put.append(
                row | {"owner": document.owner or None, "due": document.due, "body": document.body}
            )
    return {
        _GUARD: [{"server": server, "old": revision, "new": commit.revision}],
        _DELETE: gone,
        _PUT: put,
        _RECORD: _entry_rows(server, commit.entries),
        _MARK: [{"server": server, "id": key, "state": s} for key, s in commit.states.items()],
        _REWORD: [{"server": server, "id": key, "lines": n} for key, n in commit.reworded.items()],
    }


def _entry_rows(server: int, entries: list[Entry]) -> Rows:
    return [
        {"server": server, **{name: getattr(entry, name) for name in entry.__slots__}}
        for entry in entries
    ]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._connection: AsyncConnection | None = None
        self._driver: object = None
        self._waiting: list[Write] = []
        self.failing = False
        self._task: asyncio.Task[None] | None = None

    def write(
        self,
        rows: dict[TextClause, Rows],
        settle: Callable[[bool], None] = lambda kept: None,
        extra: Steps | None = None,
    ) -> asyncio.Future[None]:
        """Queue a write and wait for its commit. Cancelling the caller does not interrupt it."""
        write = Write(rows, settle, asyncio.get_running_loop().create_future(), extra)
        self._waiting.append(write)
        if self._task is None:
            self._task = asyncio.create_task(self._drain())
        return write.done

    async def close(self) -> None:
        if self._task:
            await self._task
        await self._disconnect()

    async def _drain(self) -> None:
        try:
            while self._waiting:
                waiting, self._waiting = self._waiting, []
                if shared := [write for write in waiting if not write.extra]:
                    await self._commit(shared)
                for write in waiting:
                    if write.extra:
                        await self._commit([write])
        finally:
            self._task = None

    async def _commit(self, batch: list[Write], *, again: bool = True) -> None:
        error: Exception | None = None
        sent: list[bool] = []
        try:
            await self._send(batch, sent)
        except Exception as failure:
            await self._disconnect()
            if again and not sent and disconnected(failure):
                await self._commit(batch, again=False)
                return
            # One write's stale revision, or a number that does not fit, must not fail the others.
            if isinstance(failure, _STALE | OverflowError) and len(batch) > 1:
                for write in batch:
                    await self._commit([write])
                return
            error = _explained(failure, sent=bool(sent))
        self.failing = isinstance(error, Unavailable)
        for write in batch:
            write.settle(error is None)
            if write.done.cancelled():
                continue
            if error:
                write.done.set_exception(error)
            else:
                write.done.set_result(None)

    async def _send(self, batch: list[Write], sent: list[bool]) -> None:
        """Run and commit the writes. `sent` gains an item once only the commit is left."""
        self._database.require_present()
        if self._connection is None:
            self._connection, self._driver = await self._database.connect()
        if self._database.file:
            await on_its_thread(self._driver, _commit_to_sqlite, batch, sent)
        else:
            await self._connection.run_sync(_commit_to_postgres, batch, sent)

    async def _disconnect(self) -> None:
        """Close the connection, which rolls it back. The next write opens a new one."""
        connection, self._connection = self._connection, None
        if connection is not None:
            with suppress(Exception):
                await connection.close()


def _explained(failure: Exception, *, sent: bool) -> Exception:
    if isinstance(failure, _STALE):
        return Conflict()
    # A commit that SQLite had no room or lock for is certainly undone. After any other failure
    # of the commit itself, such as a lost connection, nobody can say.
    code = getattr(failure, "sqlite_errorname", "")
    return Unavailable(reason(failure), unsure=sent and code not in ("SQLITE_FULL", "SQLITE_BUSY"))


def _statements(batch: list[Write]) -> Iterator[tuple[TextClause, Rows]]:
    """Each statement once, with the rows of all the writes."""
    merged: dict[TextClause, Rows] = {}
    for write in batch:
        for statement, rows in write.rows.items():
            merged.setdefault(statement, []).extend(rows)
    for statement, rows in merged.items():
        if rows:
            yield statement, rows
        if statement is _GUARD:
            yield from (step for step in batch[0].extra or () if step[1])


def _commit_to_sqlite(connection: sqlite3.Connection, batch: list[Write], sent: list[bool]) -> None:
    with connection:
        for statement, rows in _statements(batch):
            connection.executemany(statement.text, rows)
        sent.append(True)


def _commit_to_postgres(connection: Connection, batch: list[Write], sent: list[bool]) -> None:
    for statement, rows in _statements(batch):
        connection.execute(statement, rows)
    sent.append(True)
    connection.commit()
