"""`roundkeeper run` as its own process: starting, stopping, crashing and losing its gateway."""

import asyncio
import socket
import sqlite3
import sys
from contextlib import closing

import aiohttp
import pytest
from click.testing import CliRunner
from prometheus_client.parser import text_string_to_metric_families

from bot.cli import main
from rules.service import rolls
from rules.service.admin.retention import REMOVAL
from rules.service.context import Caller
from rules.systems import SYSTEMS
from tests.bench import endurance
from tests.bench.endurance import Host, barry, opened, until
from tests.wire.payloads import channel_id, server_id
from tests.wire.wire import ROUNDKEEPER

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the wire reads /proc")


@pytest.fixture
async def host(tmp_path):
    async with Host(tmp_path, str(tmp_path / "game.db"), servers=len(SYSTEMS) + 1) as host:
        yield host


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listening:
        return listening.getsockname()[1]


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


def timely(faults):
    """A busy test machine can be late, so the long runs judge that."""
    return [fault for fault in faults if "acknowledged" not in fault]


async def test_a_whole_game_in_each_system(host, tmp_path):
    port = free_port()
    await host.up(ROUNDKEEPER_METRICS_PORT=str(port))
    assert host.intents == 1, "guilds alone, which is not privileged"
    for server, system in enumerate(SYSTEMS.values()):
        await host.open_fight(server)
        for who, line in [
            ("ann", f'/check skill:"{system.example_skill}"'),
            ("ann", "/roll dice:2d6 secret:gm"),
            ("gm", '/attack target:"Thug 1" character:Barry'),
            ("gm", '/damage target:"Thug 2" amount:3'),
            ("gm", "/undo"),
            ("ann", "/sheet"),
            ("ann", "/status"),
            ("ann", "/log"),
            ("ann", "/help"),
            ("ann", "/character export"),
            ("ann", "/privacy export"),
        ]:
            await host.say(who, line, server, private=True)
        # The first map is slow to draw, so its board can come after all of those.
        await until(lambda server=server: host.button("Next", channel_id(server)))
        assert not (await host.press("gm", "Next", server=server)).private
        exported = await host.say("gm", "/campaign export", server, private=True)
        (content,) = exported.messages[0]["files"].values()
        (file := tmp_path / "game.campaign").write_bytes(content.encode("latin-1"))
        preview = await host.say("gm", f"/campaign import file:{file}", server, private=True)
        assert "Import this campaign?" in preview.text
        await host.press("gm", "Cancel", server=server)
        assert "The fight is over" in (await host.say("gm", "/init end", server)).text
        await host.say("gm", "/xp award amount:5", server)
        await host.say("ann", "/xp options", server, private=True)
    assert "= **" in (await host.say("ann", "/roll dice:d20", None)).text
    secret = await host.say("ann", '/roll dice:"d6 the-butler" secret:me', 0, private=True)
    assert "the-butler" in secret.text
    await host.say("ann", "/roll dice:d", 0, private=True)

    async with opened(host.env["ROUNDKEEPER_DATABASE"]) as service:
        before = (await barry(service, 0)).xp
    await asyncio.gather(*(host.say("gm", "/xp award amount:1", 0) for _ in range(200)))
    host.deliveries = 2
    await host.say("gm", "/xp award amount:1000", 0)
    host.deliveries = 1
    await host.say("gm", "/xp award amount:1", 0)
    async with opened(host.env["ROUNDKEEPER_DATABASE"]) as service:
        assert (await barry(service, 0)).xp == before + 200 + 1000 + 1

    assert (await get(port, "/health"))[0] == 200
    samples = [
        sample
        for family in text_string_to_metric_families((await get(port, "/metrics"))[1])
        for sample in family.samples
    ]
    counts = {(s.name, *s.labels.values()): s.value for s in samples}
    assert counts["roundkeeper_interactions_total", "roll", "refused"] == 1
    assert counts["roundkeeper_interactions_total", "undo", "done"] == len(SYSTEMS)
    assert counts["roundkeeper_servers",] == host.servers
    assert not timely(host.faults()) and not host.complaints()
    log = host.log.read_text()
    assert "oauth2/authorize" in log and "wire.test.token" not in log and "the-butler" not in log


async def test_a_dropped_gateway_and_then_sigterm(host):
    port, database = free_port(), host.env["ROUNDKEEPER_DATABASE"]
    await host.up(ROUNDKEEPER_METRICS_PORT=str(port))
    await host.open_fight(0)
    async with opened(database) as service:
        before = (await barry(service, 0)).xp

    host.gateway_open.clear()
    await host.drop_gateway()
    sent = [asyncio.create_task(host.say("gm", f"/xp award amount:{n}", 0)) for n in (1, 10)]
    await until(lambda: len(host._missed[0]) == 2)
    # The first waited too long, and whoever sent it has seen a failure.
    late = host._missed[0][0][1]
    late["id"] = str(int(late["id"]) - (60_000 << 22))
    host.expired.add(late["token"])
    async with asyncio.timeout(10):
        while (await get(port, "/health"))[0] != 503:
            await asyncio.sleep(0.02)
    host.gateway_open.set()
    assert [bool(reply.text) for reply in await asyncio.gather(*sent)] == [False, True]
    assert (await get(port, "/health"))[0] == 200

    # The lock holds a command in flight until after the signal.
    with closing(sqlite3.connect(database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        held = asyncio.create_task(host.say("gm", "/xp award amount:100", 0))
        await host.say("ann", "/roll dice:d6", 0)
        host.processes[-1].terminate()
        await until(lambda: "then stopping" in host.log.read_text())
        turned_away = await host.say("gm", "/xp award amount:1000", 0, private=True)
        assert "restarting" in turned_away.text and "Nothing changed" in turned_away.text
    assert "100" in (await held).text
    assert await host.processes[-1].wait() == 0
    async with opened(database) as service:
        assert (await barry(service, 0)).xp == before + 10 + 100
    assert "Traceback" not in host.log.read_text() and not timely(host.faults())


async def test_only_a_server_left_out_of_a_login_is_removed(host):
    async def marked():
        async with opened(host.env["ROUNDKEEPER_DATABASE"]) as service:
            tables = [await service.read(Caller(server_id(n), 0, 0)) for n in range(3)]
            return [bool(table.tx.get(REMOVAL, 0)) for table in tables]

    async with opened(host.env["ROUNDKEEPER_DATABASE"]) as service:
        for n in range(3):
            await service.change(Caller(server_id(n), 1, 2), rolls.save_macro, "hit", "d6")
    host.removed, host.outage = {1}, {2}
    await host.up()
    await until(lambda: "Not in server" in host.log.read_text())
    assert await marked() == [False, True, False]


async def test_a_rejected_token_is_explained(host):
    host.rejects_token = True
    process = await host.launch(ROUNDKEEPER, log=asyncio.subprocess.PIPE, **host.env)
    said = (await process.communicate())[1].decode()
    assert process.returncode == 1 and "rejected DISCORD_TOKEN" in said
    assert "Traceback" not in said and "wire.test.token" not in said and len(said.splitlines()) < 4


async def test_an_unwritable_database_is_explained(host, tmp_path):
    (tmp_path / "file").touch()
    process = await host.launch(
        ROUNDKEEPER, log=asyncio.subprocess.PIPE, ROUNDKEEPER_DATABASE=str(tmp_path / "file/a.db")
    )
    (said,) = (await process.communicate())[1].decode().splitlines()
    assert process.returncode == 1 and "file/a.db cannot be used" in said


def test_a_missing_token_is_explained(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(main, ["run"], env={"DISCORD_TOKEN": None})
    assert result.exit_code == 1 and "DISCORD_TOKEN is not set" in result.output


async def test_killing_it_loses_nothing_confirmed(tmp_path):
    figures = await endurance.kills(tmp_path, str(tmp_path / "game.db"), times=1, servers=3)
    assert figures["awards confirmed"] and figures["awards lost"] == 0


async def test_many_servers_at_once(tmp_path):
    figures = await endurance.load(tmp_path, str(tmp_path / "game.db"), 20, 200, samples=2)
    assert figures["commands after that"] == 200


async def test_two_processes_on_postgres(tmp_path, postgres):
    figures = await endurance.shards(tmp_path, postgres, servers=4, rounds=2)
    assert figures["deadlines that fired exactly once"] == 4
