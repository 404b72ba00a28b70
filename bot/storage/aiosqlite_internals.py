"""The one use of a private part of aiosqlite. Every test that saves to SQLite relies on it."""

import sqlite3
from collections.abc import Callable
from typing import Any


async def on_its_thread(driver: Any, work: Callable[..., None], *args: object) -> None:
    """Call `work` on an aiosqlite connection's thread, with the sqlite3 connection first.

    The public methods go to that thread and back for each statement, and SQLAlchemy does so three
    times for each. Those trips cost more than the statements do.
    """
    connection: sqlite3.Connection = driver._conn
    await driver._execute(work, connection, *args)
