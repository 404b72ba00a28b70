"""Small things that an evening of GURPS meets: orders in mid-Round, holds, doors and rests."""

import json

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, line_up, make_party
from tests.rules.gurps.character.test_gcs import sheet


async def test_orders_in_mid_round_say_which_round_is_whose(table):
    await line_up(table, "Archer", "Ash", "Thug")
    out = await table.play("/init next\n/orders")
    assert "Orders for **Thug**, Round 1:" in out and "Orders for **Archer**, Round 2:" in out
    out = await table.play("/orders repeat:True")
    assert "Orders for **Archer**, **Thug**, every Round:" in out


async def test_a_paused_npcs_line_says_where_the_reason_is(table):
    await line_up(table, "Ash", "Bram", "Thug")
    await table.play("/orders target:only Ash")
    out = await table.play("/damage target:Ash amount:900")
    assert "**Thug**'s orders have paused. **Details** tells the GM why." in out
    assert "orders have paused. **Ash**" in await table.play("press Details")


@pytest.mark.parametrize(
    "death",
    ["/damage target:Thug amount:900", "/character set character:Thug field:wounds value:3"],
)
async def test_a_hold_ends_when_its_victim_dies(table, death):
    await line_up(table, "Ash", "Thug", "Brute")
    await table.play("as ann\n/defence ask\ndice 2 2 3 5 5 5\n/action name:Grapple target:Thug")
    assert (await character(table, "Thug")).held_by
    assert "Dead" in await table.play(f"as gm\n{death}")
    assert not (await character(table, "Thug")).effects
    assert "retreat" in str(await table.play("dice 2 2 3\n/attack target:Ash")).lower()


async def test_opening_a_door_lifts_the_fog_just_behind_it(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play(
        "/map new size:8x3\n/map draw what:door at:C2\n/map draw what:fog at:D1:H3\n"
        "/init join character:Ash at:B2\n/init add name:Thug figures:speed 1 at:D2\n"
        "/init add name:Lurker figures:speed 1 at:E2\n/init begin"
    )
    out = await table.play("as ann\n/map door")
    assert "**Thug** appears at D2" in out and "Lurker" not in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_giving_everything_points_to_looting(table, system):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})
    await table.play("/gear add item:$5 character:Ash\n/damage target:Ash amount:900")
    assert "use /gear loot" in await table.play("/gear give item:all character:Ash to:stash")
    assert "takes from **Ash**" in await table.play("/gear loot target:Ash character:Bram")


async def test_the_story_has_the_health_of_someone_who_also_regained_qp(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("/character set character:Ash field:QP value:2\n/rest hours:1")
    story = (await table.play("/log export:True")).files["table-story.md"].decode()
    assert "**Ash** recovers **5** QP  \n**Ash** ▰▰▰▰▰▰ Unhurt" in story


async def test_a_sheet_that_makes_a_second_character_says_so(table):
    (table.folder.path / "vale.gcs").write_text(json.dumps(sheet()))
    out = await table.play("/setup system:gurps\n/character import file:vale.gcs")
    assert "from a file" in out and "This is a new character" not in out
    await table.play("/character rename name:Grub")
    assert "This is a new character" in await table.play("/character import file:vale.gcs")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_fights_commands_say_first_that_there_is_no_fight(table, system):
    await make_party(table, system, {"ann": "Ash"})
    for line in ("begin surprised:Players", "remove name:Goblins", "set name:Orc initiative:3"):
        assert "There is no fight in this channel" in await table.play(f"/init {line}")


async def test_status_gives_the_healing_that_a_power_announced(table):
    await table.play("""
        /setup system:gurps
        as ann
        /character create name:Raz template:Guard
        as bob
        /character create name:Riel template:Adept
        as gm
        /character set character:Riel field:power value:Mend 13, 1-3 QP, heals 2 per QP
        dice 2 2 2
        /damage target:Raz amount:7
        as bob
        dice 2 2 2
        /cast power:Mend target:Raz amount:3
    """)
    assert "**Raz** heals 6 injury, thanks to" in await table.play("as ann\n/status")


async def test_orders_refuse_an_amount_that_the_power_never_takes(table):
    await table.play("""
        /setup system:gurps
        /character create name:Mira template:Adept
        /character set field:power value:Mend 13, 1-3 QP, heals 2 per QP
        /damage target:Mira amount:1
        /init start
        /init join
        /init add name:Thug figures:skill 12, damage 1d cut, speed 9
        /init begin
    """)
    out = await table.play("/orders character:Mira actions:cast Mend on Mira for 9")
    assert "at most 3 QP" in out and "Orders for" not in out
    assert "Orders for" in await table.play(
        "/orders character:Mira actions:cast Mend on Mira for 3"
    )
    out = await table.play("dice 3 3 3 2 2 2\n/attack target:Mira mode:All-Out Determined")
    assert "**Thug**'s attack, All-Out Determined" in out


async def test_an_attack_with_an_empty_gun_offers_to_reload(table):
    await table.play("""
        /setup system:gurps
        as ann
        /character create name:Raz template:Average
        as gm
        /character set character:Raz field:weapon value:Pistol, 12, 2d pi, shots 1(3)
        /init start
        /init join character:Raz
        /init add name:Thug figures:speed 1
        /init begin
        as ann
        dice 5 5 5
        /attack target:Thug
        as gm
        press Pass
        as ann
    """)
    out = await table.play("/attack target:Thug")
    assert "Pistol is empty" in out and "Reload" in out.buttons
    assert "load" in (await table.play("press Reload")).public
