"""NPCs whom the party has met: who can name them, and what stays secret."""

import re

import pytest

from rules.systems import SYSTEMS
from tests.cogs.games import EVERY_SYSTEM, make_party
from tests.cogs.pictures.samples import RED, plain, upload
from tests.cogs.play.scenes import KEST_THEN_GM, every_system

TWO = {"ann": "Ash", "bob": "Bram"}
INTRODUCE = "/character introduce character:Marta"


async def shop(table, system="paraspace", party=TWO):
    """A party, and a shopkeeper whom they have not met. Returns a skill that anyone can roll."""
    await make_party(table, system, party)
    await table.play(
        f"/character create name:Marta template:{SYSTEMS[system].plain_npc} npc:True\n"
        "/character set character:Marta field:description value:A *stout* chandler\n"
        "/character set character:Marta field:notes value:Poisons the tea\n"
        "/gear add character:Marta item:Zircon key"
    )
    return SYSTEMS[system].example_skill


async def knows(table, person="ann", place="table"):
    """Whether they know of Marta. Every route must agree."""
    await table.play(f"as {person}\nin {place}")
    routes = [
        "Marta" in (await table.play("suggest /check skill:x against:")).values,
        "Marta" in (await table.play("suggest /sheet character:")).values,
        "Marta" in (await table.play("suggest /lookup name:Mart")).values,
        "Marta" in await table.play("/character list"),
        "chandler" in await table.play("/sheet character:Marta"),
        "chandler" in await table.play("/lookup name:Marta"),
    ]
    await table.play("as gm\nin table")
    assert len(set(routes)) == 1, routes
    return routes[0]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_haggle_with_a_shopkeeper_who_has_just_spoken_is_one_check(table, system):
    skill = await shop(table, system)
    haggle = f"as ann\n/check skill:{skill} against:Marta"
    assert "no character called" in await table.play(haggle)
    await table.play("as gm\n/say text:Ten, and no less. character:Marta")
    out = await table.play(haggle)
    if system == "imperium":
        assert "no opposed checks" in out
    else:
        assert "Ash" in out.public and "Marta" in out.public
        # Of the two rolls, only the player's shows its dice.
        details = (await table.play("press Details")).text
        assert len(re.findall(r"`[^`]*\([\d, ]+\)[^`]*`", details)) == 1
    await table.play("as gm\n/gear add character:Ash item:Quince tart")
    gift = await table.play("as ann\n/gear give item:Quince tart to:Marta")
    assert "gives" in gift.public and "Zircon" not in gift
    assert "Quince tart" in await table.play("as gm\n/gear list character:Marta")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_no_route_gives_away_more_than_a_portrait_and_a_description(table, system):
    skill = await shop(table, system)
    await table.play(f"{INTRODUCE}\nas ann")
    sheet = await table.play("/sheet character:Marta")
    assert sheet.private and r"A \*stout\* chandler" in sheet and not sheet.buttons
    assert not re.search(r"\d", sheet.text) and "Poisons" not in sheet
    for line, refusal in {
        "/gear list character:Marta": "only a GM",
        "/xp log character:Marta": "only a GM",
        "/xp options character:Marta": "only a GM",
        "/character export character:Marta": "only a GM",
        f"/check skill:{skill} character:Marta": "only a GM",
        f"/odds {skill} against:Marta": "only a GM",
        f"/odds {skill} character:Marta": "only a GM",
        "/gear loot target:Marta": "ask the GM",
        "/attack target:Marta": "ask the GM",
        f"/xp attempt {skill} teacher:Marta": "ask the GM",
        INTRODUCE: "Only a GM",
    }.items():
        out = await table.play(line)
        assert refusal in out and out.private and not out.files, line
    assert not any(
        "Zircon" in v for v in (await table.play("suggest /gear loot target:Marta item:")).values
    )
    assert (await table.play("suggest /attack target:Mar")).choices == ["Marta"]


async def test_a_power_can_be_used_on_an_npc_who_has_been_met(table):
    await shop(table, "gurps")
    await table.play(f"{INTRODUCE}\nas cat\n/character create name:Cole template:Adept")
    await table.play("as gm\n/character set character:Cole field:power value:Charm 13, 1 QP")
    out = await table.play("as cat\ndice 2 2 2 6 6 6\n/cast power:Charm target:Marta")
    assert "uses Charm on **Marta**: **Success**" in out.public
    assert "6, 6, 6" not in out.public + (await table.play("press Details")).text


async def test_an_introduction_can_be_undone_redone_and_taken_back(table):
    await shop(table)
    await upload(table, "/character portrait character:Marta file:{}", plain(RED))
    assert not await knows(table)
    out = await table.play(INTRODUCE)
    assert "The party meets **Marta**" in out.public and "chandler" in out.public
    assert "portrait.jpg" in out.files and await knows(table)
    assert "portrait.jpg" in (await table.play("as ann\n/lookup name:mart")).files
    assert "· met" in await table.play("as gm\n/character list")
    for line, known in [
        ("/undo", False),
        ("/redo", True),
        (f"{INTRODUCE} remove:True", False),
        ("/undo", True),
    ]:
        await table.play(line)
        assert await knows(table) == known, line
    assert not (await table.play(f"{INTRODUCE} remove:True")).public
    assert "has not met" in await table.play(f"{INTRODUCE} remove:True")
    assert "player's character" in await table.play("/character introduce character:Ash")
    await table.play("/init start\n/init add name:Thug")
    assert "as long as this fight" in await table.play("/character introduce character:Thug")


async def test_only_a_roll_that_the_player_could_see_is_a_meeting(table):
    roll = f"/check skill:{await shop(table)} character:Marta"
    await table.play(f"{roll} secret:gm\n{roll} secret:me")
    await table.play(f"in private\nallow bob\n{roll}\nin table")
    assert not await knows(table) and await knows(table, "bob")
    await table.play("/init start\n/init join character:Marta hidden:True")
    await table.play(
        f"{roll}\n/say text:Psst character:Marta\n/check skill:Stealth character:Ash against:Marta"
    )
    assert "is hidden" in await table.play(INTRODUCE)
    await table.play("/init end")
    assert not await knows(table)
    await table.play(f"{roll}\nin side\n{roll}\nin table\n/undo")
    assert await knows(table)
    await table.play("in side\n/undo")
    assert not await knows(table)


async def test_an_ambush_or_a_private_fight_is_not_given_away(table):
    await shop(table)
    await table.play(f"{INTRODUCE}\n/gear add character:Ash item:Quince tart\nas ann")
    reading = ["/character list", "/sheet character:Marta", "/lookup name:Marta"]
    before = [(await table.play(line)).text for line in reading]
    for hidden in (True, False):
        await table.play(
            f"as gm\nin private\n/init start\n/init join character:Marta hidden:{hidden}"
        )
        await table.play("as ann\nin table")
        assert [(await table.play(line)).text for line in reading] == before
        gift = await table.play("/gear give item:Quince tart to:Marta")
        assert gift.text == "Marta is not here just now."
        await table.play("as gm\nin private\n/init end")


async def test_a_players_character_may_share_an_npcs_name(table):
    skill = await shop(table, party={"ann": "Ash"})
    await table.play("as bob\n/character create name:Marta template:Warrior")
    await table.play(f"/check skill:{skill}")
    assert (await table.play("as ann\nsuggest /check skill:x against:Mar")).values == ["Marta"]
    await table.play(f"as gm\n{INTRODUCE}")
    offered = (await table.play("as ann\nsuggest /sheet character:Mar")).values
    assert sorted(offered) == ["Marta (NPC)", "Marta (player)"]
    assert "chandler" in await table.play("/sheet character:Marta (NPC)")
    assert "Share" in (await table.play("as bob\n/sheet character:Marta")).buttons


async def test_meetings_move_with_a_campaign(table, tmp_path):
    await shop(table)
    await table.play(INTRODUCE)
    (content,) = (await table.play("/campaign export")).files.values()
    (tmp_path / "game.campaign").write_bytes(content)
    await table.play("in other\n/campaign import file:game.campaign\npress Import")
    assert await knows(table, place="other")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize(
    ("place", "hidden", "met"),
    [("table", False, True), ("table", True, False), ("private", False, False)],
)
async def test_an_npc_who_fights_in_plain_sight_is_met(table, system, place, hidden, met):
    await shop(table, system)
    await table.play(f"in {place}\n/init start\n/init join character:Ash")
    await table.play(f"/init join character:Marta hidden:{hidden}")
    for line, known in (("/init begin", met), ("/undo", False), ("/redo", met)):
        await table.play(f"as gm\nin {place}\n{line}")
        assert ("chandler" in await table.play("as ann\nin table\n/lookup name:Marta")) == known
    await table.play(f"as gm\nin {place}\n/init end")
    assert await knows(table) == met


@every_system
@pytest.mark.parametrize("hidden", [False, True])
async def test_an_npc_who_comes_into_sight_during_a_round_is_met(table, system, hidden):
    await shop(table, system)
    await table.play("/init start\n/init join character:Ash\n/init begin")
    await table.play(f"/init join character:Marta hidden:{hidden}")
    if hidden:
        assert "chandler" not in await table.play("as ann\n/lookup name:Marta")
        await table.play("as gm\n/init set name:Marta hidden:False")
    await table.play("/init end")
    assert await knows(table)


async def test_an_npc_who_joins_late_is_met_when_attacked(table):
    await shop(table)
    await table.play("/init start\n/init join character:Ash\ndice 10\n/init begin")
    await table.play("dice 1\n/init join character:Marta")
    await table.play("as ann\ndice 10 1\n/attack target:Marta")
    assert "chandler" in await table.play("/lookup name:Marta")


@every_system
async def test_someone_met_can_be_looked_up_by_dm(table, system):
    await make_party(table, system, {"ann": "Ash"})
    template = {"imperium": "Wolf Scout"}.get(system, "Average")
    await table.play(f'as gm\n/character create name:Marta template:"{template}" npc:True')
    assert "no entry" in await table.play("as ann\nin dm\n/lookup Marta")
    await table.play("as gm\nin table\n/character introduce character:Marta")
    for typed in ("Marta", "MARTA"):
        assert "whom the party has met" in await table.play(f"as ann\nin dm\n/lookup {typed}")


async def test_someone_met_in_private_is_not_found_by_an_outsiders_dm(table):
    await table.play(KEST_THEN_GM + "/character create name:Marta template:Average npc:True")
    await table.play("in whisper\n/character introduce character:Marta")
    for typed in ("Marta", "Mart"):
        assert "whom the party has met" not in await table.play(f"as ann\nin dm\n/lookup {typed}")
