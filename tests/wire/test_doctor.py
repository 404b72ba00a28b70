"""`roundkeeper doctor`, and the same warnings from `run`, against the loopback Discord."""

import asyncio
import gzip
import os
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import discord
import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.storage import backups
from tests.bench.endurance import Host, until
from tests.databases import on_postgres
from tests.wire.payloads import NEEDED, install

TOKEN = "wire.test.token"
COMMANDS, BOTH = ["applications.commands"], ["applications.commands", "bot"]
RELEASED = Path(__file__).parents[1] / "fixtures" / "0001"


@pytest.fixture
async def host(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.startswith(("ROUNDKEEPER_", "DISCORD_")) and "SCHEMA" not in name:
            monkeypatch.delenv(name)
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    async with Host(tmp_path, str(tmp_path / "data" / "game.db"), servers=1) as host:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{host.port}/api")
        yield host


async def doctor(host, **env):
    """Each line that is not ok, by its subject, and all that was printed."""
    env = {"DISCORD_TOKEN": TOKEN, **host.env, **env}
    host.methods.clear()
    result = await asyncio.to_thread(
        CliRunner().invoke, main, ["doctor"], env=env, catch_exceptions=False
    )
    lines = [line.split(maxsplit=1) for line in result.output.splitlines()[:-1]]
    assert result.exit_code == any(level == "fault" for level, _ in lines)
    assert TOKEN not in result.output and host.methods <= {"GET"} and not host.unknown_routes
    problems = {text.partition(":")[0]: level for level, text in lines if level != "ok"}
    return problems, result.output


async def about_storage(host, **env):
    problems, said = await doctor(host, DISCORD_TOKEN=None, **env)
    assert problems.pop("Token") == "fault" and "DISCORD_TOKEN is not set" in said
    return problems, said


def files(folder):
    """SQLite's -shm file is an index in shared memory, which any reader writes to."""
    found = (path for path in folder.rglob("*") if not path.name.endswith("-shm"))
    return {path: path.is_file() and path.read_bytes() for path in found}


async def test_before_the_first_start(host, tmp_path):
    problems, said = await doctor(host)
    assert problems == {"Commands": "warning"} and said.endswith("No faults.\n")
    assert len(said.splitlines()) == 10 and "does not exist yet" in said
    assert not files(tmp_path) and host.intents is None, "no file is made, and no login spent"


@pytest.mark.skipif(sys.platform != "linux", reason="the wire reads /proc")
async def test_run_gives_the_same_warnings_and_doctor_then_finds_the_commands(host, tmp_path):
    good = dict(host.application)
    host.application |= {
        "interactions_endpoint_url": "https://example.invalid/hook",
        "integration_types_config": {"0": install(COMMANDS)},
    }
    problems, said = await doctor(host, ROUNDKEEPER_BACKUPS_KEPT="0")
    assert len(problems) == 5 and said.endswith("3 faults to mend.\n")
    await host.up(ROUNDKEEPER_BACKUPS_KEPT="0")
    await until(lambda: "Backups:" in host.log.read_text())
    logged = {line.partition("bot.doctor: ")[2] for line in host.complaints()} - {""}
    printed = {line[8:] for line in said.splitlines() if line.startswith(("fault", "warning"))}
    assert logged == {line for line in printed if not line.startswith("Commands")}
    await host.say("gm", "/macro save name:hit dice:d6", 0, private=True)

    # Switching User Install on changes the commands, which only a restart sends.
    host.application = good
    problems, said = await doctor(host)
    assert (
        problems == {"Commands": "fault"} and "in /help, /macro, /odds, /privacy, /roll. R" in said
    )
    del good["integration_types_config"]["1"]
    assert (await doctor(host))[0] == {}
    await host.kill()
    before = files(tmp_path)
    assert before[tmp_path / "data" / "game.db-wal"]
    next(one for one in host.commands if one["name"] == "roll")["description"] = "Old"
    host.commands.append({"name": "gone", "type": 1})
    problems, said = await doctor(host)
    assert problems == {"Commands": "fault"} and "in /gone, /roll." in said
    assert files(tmp_path) == before


def installs(server=None, person=None):
    kinds = {"0": server, "1": person}
    return {"integration_types_config": {k: v for k, v in kinds.items() if v is not None}}


@pytest.mark.parametrize(
    ("changed", "expected", "words"),
    [
        (installs(install(["bot"], NEEDED), {}), {}, "Pin Messages, which is optional"),
        (installs({}, {}), {}, "link that the bot logs"),
        (installs(install(BOTH, 8), {}), {"Permissions": "warning"}, "Administrator"),
        (installs(install(BOTH, NEEDED - (1 << 14)), {}), {"Permissions": "fault"}, "Add Embed L"),
        (installs(install(COMMANDS, NEEDED), {}), {"Server install": "fault"}, "scope bot"),
        (installs(None, {}), {"Server install": "fault"}, "Tick Guild Install"),
        (installs(), {}, "tick User Install"),
        (installs({}, install([])), {"Personal install": "fault"}, "applications.commands"),
        ({"bot_require_code_grant": True}, {"Server install": "fault"}, "Code Grant"),
    ],
)
async def test_install_settings(host, changed, expected, words):
    host.application |= changed
    problems, said = await doctor(host)
    assert problems == {"Commands": "warning", **expected} and words in said


@pytest.mark.parametrize(("left", "level"), [(500, None), (499, "warning"), (3, "fault")])
async def test_logins_left(host, left, level):
    host.logins_left = left
    problems, said = await doctor(host, ROUNDKEEPER_SHARD_COUNT="4")
    assert problems.get("Logins") == level and f"{left} of today's 1000" in said


async def test_storage_is_still_checked_when_discord_fails(host, monkeypatch):
    host.failing["commands"] = 403
    problems, said = await doctor(host)
    assert problems == {"Discord": "fault"} and "Personal install" in said and "Backups" in said
    host.rejects_token = True
    problems, said = await doctor(host)
    assert problems == {"Token": "fault"} and "rejected" in said and "Backups" in said
    monkeypatch.setattr("bot.doctor.main.DISCORD_SECONDS", 0)
    problems, said = await doctor(host)
    assert problems == {"Discord": "fault"} and "no answer" in said


async def test_an_old_database_is_not_migrated(host, tmp_path):
    old = tmp_path / "50% old?.db"
    old.write_bytes(gzip.decompress((RELEASED / "game.db.gz").read_bytes()))
    before = files(tmp_path)
    problems, said = await about_storage(host, ROUNDKEEPER_DATABASE=str(old))
    assert not problems and "older version" in said and files(tmp_path) == before


async def test_databases_that_cannot_be_used(host, tmp_path):
    (tmp_path / "text.db").write_text("not a database, but long enough to have a header")
    with closing(sqlite3.connect(tmp_path / "other.db")) as connection:
        connection.execute("CREATE TABLE cats (name)")
    before = files(tmp_path)
    for address, words in [
        ("text.db", "not a database"),
        ("other.db", "another program's"),
        ("text.db/game.db", "is not a folder"),
        (".", "is a folder"),
        ("mysql://ann:hunter2@localhost/game", "SQLite file or a PostgreSQL"),
        ("postgres://ann:hunter2@localhost/game?sslmod=require", "sslmod"),
    ]:
        problems, said = await about_storage(host, ROUNDKEEPER_DATABASE=address)
        assert problems["Database"] == "fault" and words in said and "hunter2" not in said
    assert files(tmp_path) == before


async def test_backups(host, tmp_path, monkeypatch):
    database = await backups.open_database(host.env["ROUNDKEEPER_DATABASE"])
    for days, expected in [(3, {"Backups": "warning"}), (1, {})]:
        made = await backups.daily(database, tmp_path / "backups", 7, time.time() - days * 86400)
        problems, said = await about_storage(host)
        assert problems == expected and made.name in said
    await database.engine.dispose()
    problems, said = await about_storage(host, ROUNDKEEPER_BACKUPS=str(made))
    assert problems == {"Backups": "fault"} and "not a folder" in said
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1))
    problems, said = await about_storage(host)
    assert problems == {"Backups": "fault"} and "too little room" in said


async def test_postgres(host, postgres):
    problems, said = await about_storage(host, ROUNDKEEPER_DATABASE=postgres)
    assert not problems and "is empty" in said
    assert not await on_postgres("SELECT 1 FROM pg_tables WHERE schemaname = 'public'", postgres)
    await (await backups.open_database(postgres)).engine.dispose()
    assert "up to date" in (await about_storage(host, ROUNDKEEPER_DATABASE=postgres))[1]
    for option, words in [
        ("default_transaction_read_only%3Don", "read-only"),
        ("role%3Dpg_read_all_data", "may not create or write"),
    ]:
        address = f"{postgres}?options=-c%20{option}"
        problems, said = await about_storage(host, ROUNDKEEPER_DATABASE=address)
        assert problems == {"Database": "fault"} and words in said
