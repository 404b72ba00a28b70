"""A server's data goes 30 days after it removes the bot, and for no other reason."""

import pytest

from rules.service.admin import retention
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


@pytest.fixture
async def botless(table, server):
    """The other server has the commands, but no login lists it."""
    await table.play("install commands")
    return server


async def revision(table, server):
    return (await table.bot.store.read(server)).revision


@pytest.mark.parametrize("use", ["/macro list", "suggest /roll dice:h", "/undo", "press"])
async def test_any_use_restarts_the_30_days(table, botless, use):
    for _ in range(2):
        await table.play("wait 29d")
        await (table.press_id("rk:no-erase") if use == "press" else table.play(use))
    await table.play("wait 719h")
    assert botless in await stored(table)
    await table.play("wait 3h")
    assert botless not in await stored(table)


async def test_use_elsewhere_does_not_restart_them(table, botless):
    await table.play("wait 29d\nin table\n/macro list\nin dm\n/macro list\nwait 25h")
    assert botless not in await stored(table)


async def test_restarting_them_is_one_write_an_hour(table, botless):
    await table.play("wait 1d\n/macro list")
    before = await revision(table, botless)
    await table.play("wait 20m\n/macro list\nwait 20m\n/macro list")
    assert await revision(table, botless) == before


async def test_a_gm_is_told_once_a_month(table, botless):
    assert "not a member" not in await table.play("/roll d6")
    out = await table.play("as gm\n/roll d6")
    assert "not a member" in out and "scope=bot+applications.commands" in out
    assert "not a member" not in out.public
    assert "not a member" not in await table.play("/roll d6")
    assert "not a member" not in await table.play("wait 20d\n/roll d6")
    assert "not a member" in await table.play("wait 11d\n/roll d6")
    assert "not a member" not in await table.play("in table\n/roll d6")


async def test_an_import_can_be_confirmed_without_the_bot(table, botless):
    await table.play("in table\n/character create name:Barry template:Warrior")
    (file,) = (await table.play("as gm\n/campaign export")).files
    await table.play(f"wait 2h\nin other\n/campaign import file:{file}\nwait 50m")
    assert "Imported" in await table.play("suggest /roll dice:h\npress Import")
    assert "Barry" in await table.play("/character list")
