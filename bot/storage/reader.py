"""The reading connections. Each query stands alone, outside any transaction."""

import asyncio
import sqlite3
from collections.abc import Sequence
from typing import Any

from sqlalchemy import text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.storage.aiosqlite_internals import on_its_thread
from bot.storage.database import SQLITE_READERS, Database, disconnected, reason
from rules.service.storage.store import Unavailable

Values = dict[str, Any]


def sql_list(name: str, items: Sequence[object], values: Values) -> str:
    """The right side of an `IN`. The items are added to `values`, under names made from this."""
    names = [f"{name}{at}" for at in range(len(items))]
    values.update(zip(names, items, strict=True))
    return f"(:{', :'.join(names)})" if names else "(NULL)"


class Reader:
    def __init__(self, database: Database) -> None:
        self._database = database
        # SQLite's are kept out of the pool, since a trip through it costs more than most queries.
        self._free = asyncio.Semaphore(SQLITE_READERS)
        self._held: list[AsyncConnection] = []
        self._idle: list[object] = []

    async def rows(self, query: str, values: Values) -> Sequence[Any]:
        self._database.require_present()
        ask = self._from_sqlite if self._database.file else self._from_postgres
        # After the database restarts, the first try finds only that its connection is dead.
        again = True
        while True:
            try:
                return await ask(query, values)
            except Exception as error:
                if not (again and disconnected(error)):
                    raise Unavailable(reason(error)) from None
                again = False

    async def close(self) -> None:
        held, self._held, self._idle = self._held, [], []
        for connection in held:
            await connection.close()

    async def _from_sqlite(self, query: str, values: Values) -> Sequence[Any]:
        async with self._free:
            driver = self._idle.pop() if self._idle else await self._connect()
            try:
                return await on_its_thread(driver, _fetch, query, values)
            finally:
                self._idle.append(driver)

    async def _connect(self) -> object:
        connection, driver = await self._database.connect()
        self._held.append(connection)
        return driver

    async def _from_postgres(self, query: str, values: Values) -> Sequence[Any]:
        async with self._database.engine.connect() as connection:
            return (await connection.execute(text(query), values)).all()


def _fetch(connection: sqlite3.Connection, query: str, values: Values) -> list[Any]:
    return connection.execute(query, values).fetchall()
