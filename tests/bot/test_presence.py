"""A server's data goes 30 days after it removes the bot, and for no other reason."""

import pytest

from rules.service import retention
from rules.service.service import Service


@pytest.fixture
async def server(table):
    await table.play("""
        as ann
        /macro save name:hit dice:d6
        in dm
        /macro save name:hit dice:d6
        in other
        /macro save name:hit dice:d6
    """)
    return table.world.channels["other"].guild.id


async def stored(table):
    return await table.bot.store.servers(personal=True)


async def emit(table, event, payload):
    table.env.backend.emit(event, payload)
    await table.env.settle(idle=0.002)


async def test_removal_purges_after_30_days(table, server):
    before = await stored(table)
    await emit(table, "GUILD_DELETE", {"id": str(server)})
    await table.play("wait 719h")
    assert await stored(table) == before
    await table.play("wait 2h")
    assert set(before) - set(await stored(table)) == {server}


async def test_an_invitation_cancels_it(table, server):
    before = await stored(table)
    await emit(table, "GUILD_DELETE", {"id": str(server)})
    # Restarting logs in to a Discord that has the bot in the server again.
    await table.play("wait 29d\nrestart\nwait 5d")
    assert await stored(table) == before and await table.bot.store.due(1 << 60) == []


async def test_a_removal_while_the_bot_is_down_is_noticed(table, server):
    await table.world.close_bot()
    table.env.backend.remove_guild(server)
    await table.play("restart\nwait 29d")
    assert server in await stored(table)
    await table.play("restart\nwait 25h")
    assert len(await stored(table)) == 2 and server not in await stored(table)


async def test_an_outage_purges_nothing(table, server):
    before = await stored(table)
    await emit(table, "GUILD_DELETE", {"id": str(server), "unavailable": True})
    await table.play("wait 40d")
    assert await stored(table) == before and await table.bot.store.due(1 << 60) == []


async def test_a_later_login_that_leaves_a_server_out(table, server):
    home = table.world.channels["table"].guild.id
    table.bot.presence.logged_in(0, [home])
    await table.bot.on_shard_ready(0)
    assert [row[0] for row in await table.bot.store.due(1 << 60)] == [server]
    await table.bot.on_guild_available(table.bot.get_guild(server))
    assert await table.bot.store.due(1 << 60) == []


async def test_another_processs_shard_is_left_alone(table, server, monkeypatch):
    before = await stored(table)
    monkeypatch.setattr(table.bot, "shard_of", lambda guild: int(guild == server))
    monkeypatch.setattr(table.bot, "get_guild", lambda guild: guild != server)
    await table.play("wait 40d")
    await table.bot.presence.reconcile(table.bot.service)
    assert await table.bot.store.due(1 << 60) == []
    # Even once its own process has marked it, and the time is up.
    long_ago = Service(table.bot.store, None, lambda: 0)
    await retention.removed(long_ago, server, just_now=True)
    await table.play("wait 1h")
    assert await stored(table) == before
