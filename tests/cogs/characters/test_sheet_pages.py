"""The sheet's first screen, its other pages, and who may turn them."""

import re

import pytest
from PIL import Image

from rules.core.text.render import plain, render
from rules.service.characters import sheet_pages, sheets
from tests.cogs.games import EVERY_SYSTEM, character, make_party, stored
from tests.cogs.sheets import PAGES, to_the_end, whole_sheet

TWO = {"ann": "Ash", "bob": "Bram"}
every_game = pytest.mark.parametrize("system", EVERY_SYSTEM)


@every_game
async def test_the_sheet_opens_on_what_matters_now(table, system):
    await make_party(table, system, TWO)
    await table.play("/effect target:Ash name:Blessed modifier:+1\n/xp award amount:17")
    out = await table.play("as ann\n/sheet")
    assert out.private and out.buttons == [*PAGES, "Share"]
    for wanted in ("▰▰▰▰▰▰ **Unhurt**", "Blessed", "In hand: ", "damage", "Dodge **", "17 "):
        assert wanted in out
    assert len(out.text.splitlines()) <= 32
    assert "▱▱▱▱▱▱ **Dead**" in await table.play("as gm\n/damage target:Ash amount:900\n/sheet Ash")


@every_game
async def test_the_pages_hold_all_of_the_whole_sheet(table, system):
    await table.play(f"/setup system:{system}")
    names = (await table.play("suggest /character create name:x npc:true template:")).values
    for number, template in enumerate(names[::2]):
        await table.play(f'/character create name:N{number} npc:true template:"{template}"')
        context, who = await stored(table), await character(table, f"N{number}")
        shown = []
        for key in sheet_pages.PAGES:
            for at in range(sheet_pages.part(context, who, key).parts):
                page = sheet_pages.part(context, who, key, at).page
                shown += [render(line, gm=True) for s in page.sections for line in s.lines]
        whole = sheets.sheet(context, who)
        lines = {render(line, gm=True) for section in whole.sections for line in section.lines}
        assert lines - {""} <= set(shown), template
        # The opening lines are spelled out, so only their figures are the same.
        opening = " ".join(plain(render(line, gm=True)) for line in whole.lines)
        assert set(re.findall(r"\d+", opening)) <= set(re.findall(r"\d+", " ".join(shown)))


@every_game
async def test_pages_turn_in_place_by_dm_and_after_a_restart(table, system):
    await make_party(table, system, TWO)
    first = await table.play("as ann\nin dm\n/sheet")
    assert first.buttons == PAGES
    out = await table.play("restart\npress Skills")
    assert "Ash: Skills" in out and [post.change for post in out.posts] == ["edited"]
    assert "no longer open" in await table.press_id(out.custom_id("Gear"), who="bob")
    await table.play("as ann\nin table\nleave\nin dm")
    assert "no longer open" in await table.press("Gear", on=out)


@every_game
async def test_a_shared_sheet_gives_each_reader_their_own_pages(table, system):
    await make_party(table, system, TWO)
    shared = await table.play("as ann\n/character set field:notes value:Spy\n/sheet\npress Share")
    assert shared.buttons == PAGES and "Spy" not in shared.public
    out = await table.press("Summary", on=shared, who="bob")
    assert out.private and not out.public and "Ash" in out and "Spy" not in out
    assert "Spy" not in await whole_sheet(table, "as bob\n/sheet character:Ash")
    assert "Spy" in await table.press("Summary", on=shared, who="ann")


async def test_an_npcs_pages_are_the_gms_until_shared_whole(table):
    await table.play("/init start\n/init add name:Goblin")
    out = await table.play("/sheet character:Goblin")
    assert "only a GM" in await table.press_id(out.custom_id("Combat"), who="ann")
    shared = await table.play("press Share")
    assert "KDV" in shared.public and not shared.buttons


async def test_a_sheet_with_a_portrait_turns_in_place(table, tmp_path):
    Image.new("RGB", (64, 64), "red").save(tmp_path / "face.png")
    await table.play("/character create name:Barry template:Warrior")
    first = await table.play("/character portrait file:face.png\n/sheet")
    out = await table.play("press Gear")
    assert [message.id for message in out.messages] == [first.messages[0].id]
    assert len(out.messages[0].attachments) == 1


async def test_figures_are_spelled_out_or_keyed(table):
    await table.play("/character create name:Barry template:Warrior\n/sheet")
    assert "Physique (PH) **" in await table.play("press Skills")
    assert "KDV\u00a0=\u00a0Knock Down Value" in await table.play("press Combat")


async def test_xp_options_name_everything_over_several_parts(table):
    await table.play("as ann\n/character create name:Barry template:Warrior")
    out = await table.play("as gm\n/xp award amount:2000\nas ann\nin dm\n/xp options")
    assert "(1 of " in out and "Earlier" not in out.buttons
    text = await to_the_end(table, out)
    assert not re.search(r"\d+ more", text) and "Off Hand Proficiency (Knife)" in text
    assert not re.search(r"Off Hand Proficiency(?! \()", text)
    for skill in ("Stealth", "Gambling", "Teaching", "Whip"):
        assert skill in text
    assert "More" in (await table.play("press Earlier")).buttons


@pytest.mark.parametrize(
    ("system", "template", "pages"),
    [("gurps", "Guard", ("Summary", "Combat", "Skills")), ("paraspace", "Warrior", ("Skills",))],
)
async def test_other_games_sheets_say_what_their_figures_leave_out(table, system, template, pages):
    await table.play(f"/setup system:{system}\n/character create name:Kest template:{template}")
    assert "Not counted" not in await table.play("/sheet\npress Skills")
    await table.play("/effect name:Hex target:Kest modifier:-2\n/sheet\npress Gear")
    for page in pages:
        assert "Not counted above: -2" in await table.play(f"press {page}")


@every_game
async def test_the_sheet_says_that_someone_surprised_has_no_defence(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("/init start\n/init join character:party\n/init add name:Orc")
    assert not re.search("No (dodge|defence)", (await table.play("as ann\n/sheet")).text)
    await table.play("as gm\ndice 100\n" if system == "imperium" else "as gm")
    await table.play("/init begin surprised:Players")
    assert re.search("No (dodge|defence) while", (await table.play("as ann\n/sheet")).text)


async def test_the_imperium_sheet_gives_no_dodge_to_someone_aiming_or_stunned(table):
    await make_party(table, "imperium", {"ann": "Ash"})
    await table.play("/init start\n/init join character:party\n/init add name:Orc\n/init begin")
    out = await table.play("as ann\n/action name:Aim target:Orc\n/sheet")
    assert "No dodge while aiming" in out and "Dodge **" not in out
    await table.play("as gm\n/effect target:Ash name:Stunned")
    assert "No dodge while unable to move" in await table.play("as ann\n/sheet")


async def test_paraspace_pages_agree_with_the_roll_under_wounds_armour_and_effects(table):
    await table.play(
        "/character create name:Wren template:Scout\n/gear add item:Breast Plate\n"
        "/gear wear item:Breast Plate\n/effect target:Wren name:Nimble modifier:4 applies:DEF\n"
        "/damage target:Wren amount:40"
    )
    out = await table.play("/sheet\npress Skills")
    assert "Stealth **12** (3, -1 armour, +4 effects)" in out and "+4 to DEF checks" in out
    assert "= **14**" in await table.play("dice 5\n/check skill:Stealth")  # 5 + 12 - 3
    assert "Not counted above: -3 for wounds" in await table.play("/sheet\npress Combat")


async def test_a_paraspace_casters_total_says_what_it_leaves_out(table):
    await table.play(
        "/character create name:Zed template:Sorcerer\n/damage target:Zed amount:35\n"
        "/effect target:Zed name:Curse modifier:-2 applies:checks"
    )
    assert "Not counted above: -2 Curse, -3 for wounds" in await table.play("/sheet\npress Powers")
    assert "= **11**" in await table.play("dice 5\n/cast power:Magic Sight")  # 5 + 11 - 2 - 3


async def test_the_dead_do_not_bleed_on_their_sheet(table):
    await make_party(table, "imperium", {"ann": "Ash"})
    assert "Bleeding 1" in await table.play("/damage target:Ash amount:1 type:bleeding\n/sheet Ash")
    assert "Bleeding" not in await table.play("/damage target:Ash amount:900\n/sheet Ash")


async def test_gurps_pages_and_prompt_count_posture_holds_and_pd(table):
    await table.play(
        "/setup system:gurps\n/character create name:Raz template:Guard\n"
        "/effect target:Raz name:Blur modifier:2 applies:PD\n/effect target:Raz name:Grappled"
    )
    assert "-4 grappled to DX and its skills" in await table.play("/sheet\npress Skills")
    out = await table.play("press Combat")
    assert "Move **5** (now 0)" in out and "or Block, +2 PD" in out
    assert "Not counted above: -4 grappled" in await table.play("/gear list")
    await table.play("/init start\n/init join character:Raz\n/init add name:Orc figures:speed 1")
    assert "Watch Sword (Swing) 13 (now 9)" in await table.play("/init begin")


async def test_a_gurps_fighter_with_no_hands_is_shown_no_punch_or_parry(table):
    await table.play(
        "/setup system:gurps\n/character create name:Raz template:Guard\n"
        "/character set field:WT value:30"
    )
    for side in ("right", "left"):
        await table.play(f"dice 1 1 1\n/damage target:Raz amount:31 type:cr, {side} hand")
    out = await table.play("/sheet")
    assert "Kick:" in out and "Punch:" not in out and "Parry **" not in out
    assert "nothing ready to parry with" in await table.play("/check skill:Parry")
    assert "No defence while dead" in await table.play("/damage target:Raz amount:900\n/sheet")


@every_game
async def test_the_dead_are_not_invited_to_spend(table, system):
    await make_party(table, system, TWO)
    await table.play("/xp award amount:500\n/damage target:Ash amount:900")
    out = await table.play("as ann\n/xp options")
    assert "Ash is dead" in out and "/xp attempt" not in out


async def test_a_sheet_shows_each_natural_weapon_and_how_often_it_strikes(table):
    await table.play(
        "/setup system:imperium\n/init start\n/init add template:Grizzly Bear name:Moss"
    )
    out = await table.play("/sheet character:Moss")
    assert "Bite: " in out and "Claws: " in out
    lines = (await table.play("press Combat")).text.splitlines()
    assert [line.split()[0] for line in lines if line.endswith("2 a Round")] == ["**Claws**"]
