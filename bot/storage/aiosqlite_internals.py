"""The one use of a private part of aiosqlite. Every test that saves to SQLite relies on it."""

import sqlite3
from collections.abc import Callable
from typing import Any, TypeVar

T = TypeVar("T")


async def on_its_thread(driver: Any, work: Callable[..., T], *args: object) -> T:
    """Call `work` on an aiosqlite connection's thread, with the sqlite3 connection first.

    The public methods go to that thread and back for each statement, and SQLAlchemy does so three
    times for each. Those trips cost more than the statements do.
    """
    connection: sqlite3.Connection = driver._conn
    result: T = await driver._execute(work, connection, *args)
    return result
