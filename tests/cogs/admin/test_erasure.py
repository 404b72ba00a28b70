"""Erasure goes by identity: nobody else's text changes, and nothing of the person stays."""

import re

import pytest

from rules.service.storage.documents import OFFER
from rules.service.storage.store import journal_pages
from tests.cogs.admin.test_privacy import everything
from tests.cogs.games import line_up, muster, set_option, stored
from tests.cogs.play.reading import gms_story
from tests.cogs.play.scenes import BEGIN, FANG, THUG, esper

ERASE = "/privacy erase\npress Erase"


@pytest.mark.parametrize(("count", "said"), [(1, "**Goblin** joins"), (2, "**Goblin 1** and")])
async def test_an_npc_of_the_same_name_is_untouched(table, count, said):
    await table.play("as bob\n/character create name:Goblin template:Scout")
    await table.play(f"as gm\n/init start\n/init add template:Goblin count:{count}\n/init end")
    await table.play("/xp award amount:5 reason:Goblin hunt")
    log = await table.play(f"as bob\n{ERASE}\nas gm\n/log")
    assert said in log and "Goblin hunt" in log and "**Someone** has" in log


async def test_a_round_that_their_orders_completed_stays(table):
    await line_up(table, "Bram", "Ash", "Orc")
    await table.play("as ann\n/orders target:Orc\nas bob\ndice 5 5 6 5 5 6\n/orders target:Orc")
    log = await table.play(f"{ERASE}\nas ann\n/log")
    assert "**Someone** and **Ash** miss **Orc**." in log
    assert "Bram" not in log and "@bob" not in log and "<@1>" not in log


@pytest.mark.parametrize("end", ["/character delete Quill\npress Delete", "/undo\n/undo\n/undo"])
async def test_former_names_and_characters_go(table, end):
    await table.play("""
        as bob
        /character create name:Oldname template:Scout
        /character rename name:Quill
        /character set field:description value:A livid scar
        as gm
        /undo
        /xp award amount:5
    """)
    await table.play(f"{end}\nas bob\n{ERASE}")
    assert not re.search("Oldname|Quill|livid", await everything(table))


async def test_a_declined_import_loses_its_name(table):
    (name,) = (
        await table.play("as bob\n/character create name:Quill template:Scout\n/character export")
    ).files
    await table.play(f"/character delete Quill\npress Delete\n/character import file:{name}")
    log = await table.play(f"as gm\npress Decline\nas bob\n{ERASE}\nas gm\n/log")
    assert "import of **Someone**" in log and "Quill" not in await everything(table)


async def test_nobody_is_offered_first_aid_as_they_are_erased(table):
    await muster(table, "gurps")
    await table.play("as gm\n/character set character:Barry field:wounds value:1")
    out = await table.play("as ann\n/privacy erase\npress Erase")
    assert "**Someone** leaves the fight" in out.public and "First Aid" not in out


async def test_what_a_gm_told_of_the_world_stays(table):
    await table.play(r"""
        /homebrew table name:Road
        fill rows:The bridge is burnt down\nWolves
        dice 1 2
        /table Road
        /table Road secret:gm
        /party time:day 3
        /party time:day 9
        /undo
        /homebrew item name:Fang like:Large Sword
        /encounter add name:Ford template:Goblin
        /init start
        /map new size:8x4 fog:True
        /gear add item:Rope character:stash
        /init end
        /setup gm:dan
    """)
    before = await log_texts(table)
    await table.play(ERASE)
    assert await log_texts(table) == before
    (story,) = (await table.play("as ann\n/log export:True")).files.values()
    assert b"bridge is burnt" in story and b"Day 3" in story
    assert b"Day 9" not in story and b"Wolves" not in story
    assert str(table.world.users["gm"].id) not in await everything(table)


async def log_texts(table):
    store = table.bot.store
    (server,) = await store.servers()
    return [entry.lines async for page in journal_pages(store, server) for entry in page]


@pytest.mark.parametrize("who", ["gm", "ann"])
async def test_what_is_about_them_alone_goes(table, who):
    await table.play(f"""
        as {who}
        /macro save name:sneaky dice:d4
        /roll sneaky secret:gm
        /character create name:Quill template:Scout
        /check skill:Stealth
        /undo
        {ERASE}
    """)
    assert await log_texts(table) == []


async def test_a_gms_call_and_spoils_still_wait_for_the_players(table):
    await table.play("""
        as ann
        /character create name:Barry template:Warrior
        as gm
        /setup gm:dan
        /encounter add name:Ford template:Goblin
        /encounter set name:Ford loot:Jade Idol
        /encounter start Ford
        /init end
        /encounter set name:Ford loot:50 un
        /encounter start Ford
        /damage target:Goblin amount:200
        /init end
        /call skill:Stealth
    """)
    waiting = len((await stored(table)).tx.all(OFFER))
    await table.play(ERASE)
    assert len((await stored(table)).tx.all(OFFER)) == waiting
    assert str(table.world.users["gm"].id) not in await everything(table)
    assert "**1 of 1** rolled" in await table.play("as ann\npress Roll")
    assert "**Barry**" in (await table.play("press Split")).public
    assert (await table.play("as dan\npress Award XP")).form


async def test_the_deadline_of_an_erased_gms_call_pings_nobody(table):
    await table.play("as ann\n/character create name:Barry template:Warrior\nas gm")
    await set_option(table, "deadline", "1 hour")
    await table.play(f"/call skill:Stealth\n{ERASE}\ndeny ann")
    assert "**Barry**. GM, let them in" in await table.play("wait 2h")


async def test_advice_about_a_weapon_loses_the_name(table):
    await table.play(f"{FANG}\n/gear add item:Assault Rifle character:Fang\nas ann")
    assert "Fang** is untrained" in await table.play("/gear equip item:Assault Rifle")
    await table.play(ERASE)
    assert "Fang" not in await everything(table)


async def test_their_trance_is_not_completed(table):
    await esper(table, "Teleport")
    out = await table.play(f"{BEGIN}\nas ann\n/cast power:Teleport amount:1\npress Go ahead")
    assert "entranced" in out
    out = await table.play(ERASE)
    assert "**Someone** leaves the fight" in out.public and "teleports" not in out.public


async def test_their_knockback_stays_under_its_hit_in_the_story(table):
    await table.play(f"{FANG}\n/setup\nchoose Knockback\n{THUG}, strike 50, damage 1D6+9")
    await table.play("/init add name:Lout figures:speed 8 at:3 m\ndice 1 9 1\n/init begin")
    await table.play("/orders character:Thug target:Fang\n/orders character:Lout target:Fang")
    # Thug hits. Fang fails to dodge and fails Str, but stays up. Lout closes in and misses.
    assert "knocked back" in await table.play("dice 30 99 1 99 2 99\n/init next")
    await table.play(f"as ann\n{ERASE}")
    story = await gms_story(table)
    assert story.index("hits **Someone**") < story.index("knocked back")


async def test_the_builder_leaves_no_name_in_the_log(table):
    await table.play("/setup system:imperium\nas ann\n/character create name:Quill")
    await table.play("press Start over\npress Yes")
    log = await table.play("as gm\n/log")
    assert "afresh" in log and "Quill" not in log


async def passes_into_round_two(table, system):
    """Bob's Bram is alone in a fight, so no entry of his names anyone else."""
    await muster(table, system, {"bob": "Bram"}, goblins=0)
    await table.play("/init begin\nas bob")
    while "**Round 2**" not in await table.play("/init next"):
        pass


@pytest.mark.parametrize("system", ["paraspace", "imperium", "gurps"])
async def test_a_round_that_their_pass_began_stays(table, system):
    await passes_into_round_two(table, system)
    await table.play(f"as gm\n/init add name:Orc\n/say text:Dusk falls\nas bob\n{ERASE}")
    assert "**Round 2**" in await table.play("as ann\n/log")
    story = await gms_story(table)
    assert story.index("#### Round 2") < story.index("Dusk falls")
    assert "Bram" not in await everything(table)


async def test_their_undoing_of_what_stays_stays_too(table):
    await passes_into_round_two(table, "gurps")
    assert "Undone: **Someone**" in await table.play(f"/undo\n{ERASE}\nas ann\n/log")


async def test_the_end_of_a_fight_that_names_only_them_stays(table):
    await muster(table, "gurps", {"gm": "Quill"}, goblins=0)
    await table.play("/init begin\n/damage target:Quill amount:1\n/init end\n/party time:day 3")
    await table.play(ERASE)
    (story,) = (await table.play("as ann\n/log export:True")).files.values()
    assert story.index(b"fight is over") < story.index(b"### After the fight")
    assert b"Quill" not in story and b"is hit" not in story


async def test_the_time_that_their_rest_took_stays(table):
    await table.play("/character create name:Quill template:Scout\n/party time:day 3")
    log = await table.play(f"/rest hours:24\n{ERASE}\nas ann\n/log")
    assert "It is now Day 4" in log and "Quill" not in log
