"""What /status and the story tell of rolls played again, calls, foes, spoils and long absences."""

from unittest.mock import patch

import pytest

from rules.service.journal import backlog_pages
from tests.cogs.games import EVERY_SYSTEM, line_up, make_party, muster, set_option

PAIR = {"ann": "Ash", "bob": "Bram"}
HIT = "as gm\ndice 3 3 3 5 5 5 6\n/attack target:Ash character:Goblin"
LUCKY_POST = "as bob\ndice 3 4\n/say Hm. [[Notice vs 30]] [[Stealth vs 30]]"
LUCK = "as bob\npress Luck\npress Bram: raise Notice"


async def status(table, person="ann"):
    """The news, and what is no longer true."""
    text = (await table.play(f"as {person}\n/status")).text.partition("**Now**")[0]
    return text.partition("You can still spend")[0].partition("no longer true")[::2]


async def story(table):
    (file,) = (await table.play("as ann\n/log export:True")).files.values()
    return file.decode()


async def reimport(table):
    out = await table.play("as gm\n/campaign export")
    await table.play(f"/campaign import file:{next(iter(out.files))}\npress Replace")


async def lucky_pair(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("/character set character:Bram field:luck value:3")


async def test_an_import_keeps_a_posts_lucky_roll_and_tells_of_no_undo(table):
    await lucky_pair(table)
    await table.play(f"{LUCKY_POST}\n{LUCK}\nas gm\n/effect target:Ash name:Hex\n/undo")
    await reimport(table)
    news, untrue = await status(table)
    assert "With Luck" in news and news.count("against") == 2
    assert "Hex" not in news and not untrue


async def test_only_what_luck_changed_is_told_again_through_undo_and_redo(table):
    await lucky_pair(table)
    await table.play(f"{LUCKY_POST}\nas ann\n/status\n{LUCK}")
    lucky, plain = await status(table)
    assert "Notice" in lucky and "Notice" in plain and "Stealth" not in lucky + plain
    await table.play("as gm\n/undo")
    news, untrue = await status(table)
    assert "Notice" in news and "Luck" not in news and "With Luck" in untrue
    await table.play("as gm\n/redo")
    assert ["With Luck" in part for part in await status(table)] == [True, False]
    await table.play("as gm\n/undo\n/redo")
    assert "Notice" not in "".join(await status(table))


async def test_a_second_correction_takes_back_only_the_first(table):
    await line_up(table, "Goblin", "Ash")
    await table.play(f"{HIT}\nas ann\n/status\nas gm\n/correct modifier:-3\nas ann\n/status")
    await table.play("as gm\n/correct modifier:+1")
    news, untrue = await status(table)
    assert "hits **Ash**" in news and "misses **Ash**" in untrue and "hits" not in untrue


async def test_a_post_goes_and_comes_back_with_its_rolls(table):
    await lucky_pair(table)
    await table.play(f"{LUCKY_POST}\nas ann\n/status\nas gm\n/undo")
    assert (await status(table))[1].count("against") == 2
    await table.play("as gm\n/redo")
    assert (await status(table))[0].count("against") == 2


async def test_a_lucky_roll_is_told_beside_its_post(table):
    await lucky_pair(table)
    await table.play(f"{LUCKY_POST}\nwait 2d\nas gm\n/say character:Ash text:Later on\n{LUCK}")
    for text in ((await status(table))[0], told := await story(table)):
        assert text.index("Hm.") < text.index("With Luck") < text.index("Later on")
    assert "## " not in told[told.index("Hm.") : told.index("With Luck")]


@pytest.mark.parametrize(
    ("system", "skill"), [("paraspace", "Notice"), ("gurps", "DX"), ("imperium", "Agility")]
)
@pytest.mark.parametrize("answer", ["as ann\npress Roll", "wait 5h"])
async def test_a_gm_reads_the_results_of_their_call(table, system, skill, answer):
    await make_party(table, system, PAIR)
    await set_option(table, "deadline", "4 hours")
    await table.play(f"/call skill:{skill}\n{answer}")
    assert "**Ash**, " in (await status(table, "gm"))[0]
    assert "**Ash**, " not in (await status(table, "gm"))[0]


async def test_a_gm_with_no_fight_reads_posts(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("as bob\n/say Anyone home?")
    assert "Anyone home?" in (await status(table, "gm"))[0]
    assert "Anyone home?" not in (await status(table, "gm"))[0]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("ground", ["", "/map new size:8x4"])
async def test_a_foe_who_appears_is_news_and_a_pause_is_no_story(table, system, ground):
    await muster(table, system, {"ann": "Ash"}, goblins=0)
    await table.play(f"{ground}\n/init add name:Lurker hidden:True\n/init begin")
    out = await table.play("/init set name:Ash initiative:90\nas ann\n/orders\n/status")
    assert "Paused: No foe is in sight" in out and "Lurker" not in out.seen_by("ann")
    await table.play("as gm\n/init set name:Lurker hidden:False\n/init add name:Wolf")
    out = await table.play("as ann\n/status")
    assert "**Lurker** appears" in out and "**Wolf** joins" in out and "No foe is" not in out
    assert "paused" not in await story(table)


async def test_waiting_for_the_melee_phase_is_no_news(table):
    await muster(table, "imperium", {"ann": "Ash"})
    await table.play("/init add name:Gunner figures:speed 1, weapon Pistol, Medium\n/init begin")
    await table.play("/init set name:Ash initiative:90\nas ann")
    assert "melee phase" in await table.play("/attack target:Goblin 1 weapon:unarmed")
    assert "melee phase" not in (await status(table, "gm"))[0] + await story(table)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_spoils_are_told_and_claimed_by_dm(table, system):
    await muster(table, system, PAIR)
    await table.play("/gear add character:spoils item:Jade Idol\n/init begin")
    await table.play("/damage target:Goblin 1, Goblin 2 amount:500\n/init end")
    out = await table.play("as ann\nin dm\n/status")
    assert "**Spoils**: Jade Idol" in out and "still to claim: Jade Idol" in out
    assert "**Ash** claims Jade Idol" in (await table.play("press Claim")).seen_by("cat")
    assert "Claim" not in (await table.play("as bob\n/status")).buttons


async def test_spoils_stop_being_offered_after_a_week(table):
    await muster(table, "gurps", PAIR)
    await table.play("/gear add character:spoils item:Jade Idol\n/init begin")
    await table.play("/damage target:Goblin 1, Goblin 2 amount:500\n/init end")
    assert "Claim" in (await table.play("wait 6d\nas ann\n/status")).buttons
    assert "Claim" not in (await table.play("wait 2d\n/status")).buttons


async def test_a_long_story_says_how_things_stand_twice_and_can_be_skipped(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("\n".join(f"/effect target:Ash name:Hex{n}x" for n in range(12)))
    with patch.object(backlog_pages, "LONGEST_PAGE", 80):
        assert "**Now**" in await table.play("as ann\n/status")
        middle = await table.play("press Read on")
        assert "**Now**" not in middle and "Attack" not in middle.buttons
        last = await table.play("press Skip to the end")
        assert "Hex11x" in last.text.partition("**Now**")[0] and "Attack" in last.buttons
        assert "Hex6x" not in last.text.partition("**Now**")[0]
        assert "Nothing new" in await table.play("/status")


async def test_what_was_undone_before_its_page_is_never_taken_back(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("/effect target:Ash name:Oops\n/effect target:Ash name:Slip")
    await table.play("/undo\n/undo\n" + "/effect target:Ash name:Hex\n" * 5)
    with patch.object(backlog_pages, "LONGEST_PAGE", 1):
        pages = [await table.play("as ann\n/status")]
        while "Read on" in pages[-1].buttons:
            pages.append(await table.play("press Read on"))
    assert not any("Oops" in page or "no longer true" in page for page in pages)


async def test_a_gm_reads_once_of_a_door_that_a_hidden_npc_opens(table):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=0)
    await table.play("/map new size:8x4\n/map draw what:door at:G3")
    await table.play("/init add name:Lurker hidden:True at:H3\n/init begin")
    await table.play("/init set name:Lurker initiative:90")
    out = await table.play("/move character:Lurker to:G3")
    assert "The door at G3 opens." in out.public and "Lurker" not in out.public
    assert (await table.play("/log")).text.count("door at G3") == 1


async def test_a_sum_of_attacks_counts_an_allys_too(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play("as ann\n/status")
    await table.play("as gm\n/init next")
    for name in ("Ash", "Bram"):
        await table.play(f"dice 6 6 4\n/attack target:Goblin character:{name} modifier:-4")
    assert "**Ash** and **Bram** miss **Goblin**" in (await status(table))[0]


async def test_a_gm_is_not_told_of_the_shopping_before_their_fight(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("as bob\n/gear add item:Jade Idol\n/say Ready\nas gm\n/init start")
    await table.play("as bob\n/init join")
    news = (await status(table, "gm"))[0]
    assert "Ready" in news and "**Bram** joins" in news and "Idol" not in news


async def test_luck_in_a_round_of_orders_takes_back_only_the_blow_that_it_turned(table):
    await table.play("""
        as ann
        /character create name:Barry template:Warrior
        as dan
        /character create name:Zev template:Sorcerer
        as gm
        /init start
        /init join character:party
        /init add name:Brute figures:hit 14, damage 20, hp 900, init 9
        dice 1 1 9
        /init begin
        /orders character:party
    """)
    await table.play("dice" + " 5" * 40 + "\n/orders target:Zev")
    assert "**Brute** 4 times" in (await status(table, "dan"))[0]
    await table.play("dice" + " 5" * 40 + "\npress Luck\npress Zev: raise parry")
    news, untrue = await status(table, "dan")
    assert "With Luck" in news and "**Brute** hits **Zev** for 9 damage" in untrue
    assert "hit **Brute**" not in untrue
