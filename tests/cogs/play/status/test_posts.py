"""What /status tells of posts and of the rolls in them."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, line_up, make_party
from tests.cogs.play.reading import harm_and_news, in_order, news_and_retractions, story
from tests.cogs.play.scenes import PAIR, lucky_pair

LUCKY_POST = "as bob\ndice 3 4\n/say Hm. [[Notice vs 30]] [[Stealth vs 30]]"
LUCK = "as bob\npress Luck\npress Bram: raise Notice"


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_post_and_its_rolls_are_told_together(table, system):
    await make_party(table, system, PAIR)
    await table.play("/init start\n/status")
    await table.play("as bob\ndice 3 4 5\n/say I try the lock [[2d6]] [[d6]]")
    for person in ("ann", "gm"):
        assert in_order((await harm_and_news(table, person))[1], "the lock", "**7**", "**5**")
    assert "rolls" not in (await harm_and_news(table, "bob"))[1]


async def test_words_come_with_their_deed_and_a_later_roll_does_not(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("as bob\ndice 1\n/check skill:Stealth target:30 say:Hush now")
    await table.play("/say Well then\n/check skill:Notice")
    rest = (await harm_and_news(table, "ann"))[1]
    assert in_order(rest, "Hush now", "Failure", "Well then") and "Notice" not in rest


async def test_a_posts_roll_that_luck_changed_is_told_again(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("/character set character:Bram field:luck value:2")
    await table.play("as bob\ndice 1\n/say Hush [[Stealth vs 30]]\nas ann\n/status")
    await table.play("as bob\npress Luck\npress Bram: raise")
    now, _, before = (await harm_and_news(table, "ann"))[1].partition("no longer true")
    assert "Stealth" in now and "Stealth" in before


async def test_a_post_goes_and_comes_back_with_its_rolls(table):
    await lucky_pair(table)
    await table.play(f"{LUCKY_POST}\nas ann\n/status\nas gm\n/undo")
    assert (await news_and_retractions(table))[1].count("against") == 2
    await table.play("as gm\n/redo")
    assert (await news_and_retractions(table))[0].count("against") == 2


async def test_a_lucky_roll_is_told_beside_its_post(table):
    await lucky_pair(table)
    await table.play(f"{LUCKY_POST}\nwait 2d\nas gm\n/say character:Ash text:Later on\n{LUCK}")
    for text in ((await news_and_retractions(table))[0], told := await story(table)):
        assert text.index("Hm.") < text.index("With Luck") < text.index("Later on")
    assert "## " not in told[told.index("Hm.") : told.index("With Luck")]


async def test_a_side_scene_that_names_you_comes_with_its_posts(table):
    out = await table.play("""
        as bob
        /character create name:Wren template:Scout
        as gm
        /character create name:Silas npc:True template:Average
        in whisper
        allow bob
        /say character:Silas text:Bring me the key.
        /call skill:Notice target:12 character:Wren
        as bob
        in dm
        /status
    """)
    assert "Bring me the key." in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_status_tells_of_posts_between_fights(table, system):
    await make_party(table, system, PAIR)
    await table.play("as bob\n/say Will you take the job?\nin side\n/say Another table's talk")
    out = await table.play("as ann\nin dm\n/status")
    assert "Will you take the job?" in out and "Another table" not in out
    assert "take the job" not in await table.play("/status")


async def test_status_tells_a_fighter_what_was_said_in_their_fight(table):
    await line_up(table, "Ash", "Bram", "Thug")
    await table.play("/say text:Yield! character:Thug\nas bob\n/say Never\nas ann\n/say Hush")
    out = await table.play("/status")
    assert "> **Thug**: Yield!\n> **Bram**: Never" in out and "Hush" not in out


async def test_everyones_words_in_one_round_come_with_their_deeds(table):
    await line_up(table, "Goblin", "Orc", "Ash")
    await table.play("as gm\n/init add name:Imp\n/init set name:Imp initiative:1")
    await table.play("/orders character:Orc target:Imp say:Mine!")
    await table.play("dice 6 5 4 6 5 4\n/orders character:Goblin actions:kneel say:Mercy!")
    news = (await harm_and_news(table, "ann"))[1]
    assert in_order(news, "Mercy!", "kneels", "Mine!", "**Orc** misses **Imp**")


async def test_a_gm_reads_a_players_post_with_the_roll_that_they_corrected(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("as bob\n/say Hush now. [[Stealth vs 30]]\nas gm\n/correct modifier:+40")
    assert in_order((await harm_and_news(table, "gm"))[1], "Hush now", "**Success**")
