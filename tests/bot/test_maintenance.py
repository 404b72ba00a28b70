"""The host's commands, on the current fixture and on each database."""

import asyncio
import gzip
import json
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.storage import schema
from rules.systems import SYSTEMS
from tests.fixtures.test_formats import HERE, unpacked

FIXTURE = HERE / schema.VERSION
ANN = json.loads((FIXTURE / "personal-data.json").read_bytes())
SERVER = ANN["places"][0]["server"]


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    unpacked(FIXTURE, tmp_path)

    async def run(database, line, status=0, answer=None):
        env = {"ROUNDKEEPER_DATABASE": database, "ROUNDKEEPER_BACKUPS": str(tmp_path / "backups")}
        result = await asyncio.to_thread(
            CliRunner().invoke, main, line, env=env, input=answer, catch_exceptions=False
        )
        assert result.exit_code == status, result.output
        return result.output

    return run


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


def rows(path):
    return [sorted(sql(path, f"SELECT * FROM {table}")) for table in schema.metadata.tables]


async def test_moving_there_and_back_changes_nothing(cli, address):
    assert "Restored 1 server" in await cli(address, "restore old.db")
    assert "All is well" in await cli(address, "check")
    await cli(address, "backup copy.db")
    assert rows("copy.db") == rows("old.db")


async def test_nothing_is_overwritten_unasked(cli, address, tmp_path):
    await cli(address, "restore old.db")
    await cli(address, f"privacy erase {ANN['user']} --yes")
    await cli(address, "backup erased.db")
    assert "already exists" in await cli(address, "backup old.db", 1)
    assert "--replace" in await cli(address, "restore old.db", 1)
    assert "before-restore" in await cli(address, "restore old.db --replace")
    (saved,) = (tmp_path / "backups").iterdir()
    assert rows(saved) == rows("erased.db") != rows("old.db")
    await cli(address, "backup erased.db --replace")
    assert rows("erased.db") == rows("old.db")


async def test_the_database_is_not_its_own_backup(cli):
    assert "itself" in await cli("old.db", "backup old.db --replace", 1)
    assert "itself" in await cli("old.db", "restore old.db --replace", 1)


async def test_only_a_persons_id_can_be_erased(cli):
    before = rows("old.db")
    assert "not a person's" in await cli("old.db", f"privacy erase {SERVER} --yes", 1)
    await cli("old.db", "privacy erase 7 --yes", 2)
    assert rows("old.db") == before


async def test_a_mistyped_path_creates_nothing(cli, tmp_path):
    for line in ("backup copy.db", "check", "campaign list"):
        assert "No such file" in await cli("typo.db", line, 1)
    assert "could not be written" in await cli("old.db", "backup nowhere/copy.db", 1)
    assert [path.name for path in tmp_path.iterdir()] == ["old.db"]


@pytest.mark.parametrize("fault", ["empty", "text", "cut short", "newer"])
async def test_a_bad_backup_is_refused(cli, tmp_path, fault):
    whole = (tmp_path / "old.db").read_bytes()
    bad = {"empty": b"", "text": b"Dear diary" * 99, "cut short": whole[:-9000], "newer": whole}
    (tmp_path / "bad.db").write_bytes(bad[fault])
    if fault == "newer":
        sql("bad.db", "UPDATE alembic_version SET version_num = '9999'")
    assert "bad.db" in await cli("old.db", "restore bad.db --replace", 1)
    await cli("old.db", "check bad.db", 1)
    assert (tmp_path / "old.db").read_bytes() == whole


async def test_a_damaged_database_is_set_aside_by_a_restore(cli, tmp_path):
    (tmp_path / "live.db").write_bytes(wreck := b"\xff" * 9000)
    assert "--replace" in await cli("live.db", "restore old.db", 1)
    await cli("live.db", "restore old.db --replace")
    (aside,) = tmp_path.glob("live.db.damaged-*")
    assert aside.read_bytes() == wreck and rows("live.db") == rows("old.db")


@pytest.mark.parametrize(
    ("harm", "finding"),
    [
        ("UPDATE documents SET body = x'7b' WHERE kind = 'ledger'", "ledger"),
        ("UPDATE documents SET kind = 'novelty' WHERE kind = 'macros'", "kind is unknown"),
        ("DELETE FROM documents WHERE kind = 'character' AND owner IS NULL", "does not exist"),
        ("UPDATE documents SET owner = 5 WHERE kind = 'player'", "wrong owner"),
        ("UPDATE journal SET replay = x'7b' WHERE replay IS NOT NULL", "log entry"),
        ("DELETE FROM servers", "no server"),
    ],
)
async def test_check_finds(cli, harm, finding):
    sql("old.db", harm)
    assert finding in await cli("old.db", "check", 1)


async def test_a_campaign_moves_by_the_command_line(cli, address, tmp_path):
    assert f"{SERVER}  Local table" in await cli("old.db", "campaign list")
    assert "no server 5" in await cli("old.db", "campaign export 5 none.campaign", 1)
    await cli("old.db", f"campaign export {SERVER} gm.campaign")
    await cli("old.db", f"campaign export {SERVER} all.campaign --private")
    assert "File exists" in await cli("old.db", f"campaign export {SERVER} gm.campaign", 1)
    assert b"sneaky" not in gzip.decompress((tmp_path / "gm.campaign").read_bytes())

    await cli(address, "campaign import all.campaign", 1, answer="n\n")
    assert await cli(address, "campaign list") == ""
    await cli(address, "campaign import all.campaign", answer="y\n")
    assert "before-import" in await cli(address, "campaign import all.campaign --yes")
    await cli(address, f"privacy export {ANN['user']} ann.json")
    (place,) = json.loads((tmp_path / "ann.json").read_bytes())["places"]
    assert all(place[key] == ANN["places"][0][key] for key in ("macros", "log", "name"))

    (channel,), *_ = sql("old.db", "SELECT key FROM documents WHERE kind = 'fight'")
    said = await cli(
        address, f"campaign import gm.campaign --server 77 --channel {channel} 78 --yes"
    )
    assert "goes to 78" in said and said.count("its fight ends") == len(SYSTEMS) - 1
    assert (await cli(address, "campaign list")).splitlines()[0].endswith("1 fight")
    await cli(address, "check")
