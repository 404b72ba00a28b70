"""Emptying SQLite's -wal file, which keeps earlier versions of pages after their rows are gone."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

from rules.service.storage.store import Unavailable

# Every writer waits while a try waits for readers, so each try is short.
TRY_SECONDS = 0.02
PAUSE_SECONDS = 0.1


def empty(file: Path, patience: float) -> None:
    """Wait up to `patience` seconds for readers to finish. It blocks, so call it in a thread."""
    end = time.monotonic() + patience
    try:
        with closing(sqlite3.connect(file, timeout=TRY_SECONDS)) as connection:
            while connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                if time.monotonic() >= end:
                    raise Unavailable("a backup or another long read is under way, so try again")
                time.sleep(PAUSE_SECONDS)
    except sqlite3.Error as error:
        raise Unavailable(str(error)) from None
