"""Where each command is listed, personal installs, and the Apps menu."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party, muster


def roots(table):
    return {name.split()[0] for name in table.commands()}


async def test_a_dm_lists_only_what_works_there(table):
    await table.play("in dm")
    for root in table.bot.tree.get_commands():
        members = list(root.walk_commands()) if hasattr(root, "walk_commands") else [root]
        assert (root.name in roots(table)) == any(one.extras.get("dm") for one in members)
    assert {"roll", "sheet", "status"} <= roots(table) and not {"attack", "init"} & roots(table)


async def test_a_personal_install_stores_nothing_for_the_server(table):
    await table.play("in other\ninstall personal")
    assert {"roll", "odds", "macro", "privacy"} <= roots(table) and "setup" not in roots(table)
    assert "not a member" not in await table.play("/macro save name:hit dice:d6+1")
    assert "= **5**" in (await table.play("dice 4\n/roll hit")).public
    assert (await table.play("suggest /roll dice:")).values == ["hit"]
    assert "range 2 to 7" in (await table.play("/odds hit\npress Share")).public
    assert "no GM here" in await table.play("/roll hit secret:gm")
    assert await table.bot.store.servers(personal=True) == [table.world.users["gm"].id]
    assert "erased" in await table.play("/privacy erase\npress Erase")
    assert "None here yet" in await table.play("/macro list")


async def test_personal_use_does_not_keep_a_server_that_removed_the_app(table):
    await table.play("/setup system:gurps\ninstall personal\nwait 29d\n/roll d6\nwait 26h")
    assert await table.bot.store.servers() == []


async def test_personal_macros_follow_their_owner(table):
    await table.play("as ann\nin dm\n/macro save name:hit dice:d6+10\nin table")
    await table.play("/macro save name:zap dice:d6+20 personal:True\nin other")
    assert "= **11**" in await table.play("dice 1\n/roll hit")
    assert "= **21**" in await table.play("dice 1\n/roll zap secret:gm\nas gm\npress Read as GM")
    assert "None here yet" in await table.play("/macro list")
    await table.play("as ann\n/macro save name:Hit dice:d6+30")
    assert "= **31**" in await table.play("dice 1\n/roll hit")
    assert "**zap** `d6+20` · personal" in await table.play("/macro list")
    await table.play("/macro delete hit\n/macro delete zap")
    assert (await table.play("suggest /roll dice:")).choices == ["hit: d6+10"]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_persons_sheet_is_what_the_command_shows(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("as ann\n/character set field:notes value:I am the spy")
    for person in ("ann", "bob", "gm"):
        out = await table.play(f"as {person}\napps Character sheet: ann")
        assert out.text == (await table.play("/sheet character:Ash")).text
        assert out.private and ("I am the spy" in out) == (person != "bob")
    assert "dan has no" in await table.play("apps Character sheet: dan")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_messages_details_are_what_its_button_shows(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play("/init begin")
    attack = await table.play("/attack character:Goblin target:Ash")
    seen = {}
    for person, first in (("ann", ""), ("gm", "restart")):
        seen[person] = await table.play(f"{first}\nas {person}\napps Details")
        assert seen[person].private
        assert seen[person].text == (await table.press("Details", on=attack)).text
    assert seen["ann"].text != seen["gm"].text


async def test_details_keep_a_secret_roll(table):
    await table.play("as ann\n/roll d6 the-butler secret:gm")
    assert "only the GM" in await table.play("as bob\napps Details")
    assert "butler" in await table.play("as gm\napps Details")
    assert "no details" in await table.play("/roll d6\napps Details")
