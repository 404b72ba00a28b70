"""Fixtures for every test: the local table, and a guard against errors that pass silently."""

import gc
import logging
import shutil

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")
# At the usual threshold, looking for garbage takes a sixth of the run.
gc.set_threshold(50_000)


class Guard(logging.Handler):
    """Fails a test in which an error is logged or an interaction goes unanswered."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.faults = []
        self.expected = []

    def emit(self, record):
        self.faults.append(self.format(record))

    def expect(self, text):
        """Allow the faults that hold this text, and require at least one."""
        self.expected.append(text)

    def check(self):
        __tracebackhide__ = True
        unexpected = [f for f in self.faults if not any(text in f for text in self.expected)]
        if unexpected:
            self.faults = [fault for fault in self.faults if fault not in unexpected]
            pytest.fail("\n\n".join(dict.fromkeys(unexpected)))


@pytest.fixture(autouse=True)
def guard():
    guard = Guard()
    logging.getLogger().addHandler(guard)
    yield guard
    logging.getLogger().removeHandler(guard)
    guard.check()
    for text in guard.expected:
        assert any(text in fault for fault in guard.faults), f"No fault held {text!r}."


@pytest.fixture
async def table(tmp_path, tmp_path_factory, guard):
    """The real bot on a new SQLite file, with seeded dice. See tests/table.py."""
    from tests.table import PlayTable  # Tests of the rules alone need not load discord.py.

    # Copying a migrated database is quicker than migrating each one.
    empty = tmp_path_factory.getbasetemp() / "empty.db"
    if not empty.exists():
        first = tmp_path_factory.mktemp("first") / "table.db"
        async with PlayTable(first, guard):
            pass
        shutil.copy(first, empty)
    shutil.copy(empty, tmp_path / "table.db")
    async with PlayTable(tmp_path / "table.db", guard) as table:
        yield table
