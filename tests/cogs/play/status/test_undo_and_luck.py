"""What /status tells when something was undone, redone, corrected or changed by Luck."""

from unittest.mock import patch

import pytest

from rules.service.journal.catching_up import backlog_pages
from tests.cogs.games import line_up
from tests.cogs.play.reading import news_and_retractions, news_in
from tests.cogs.play.scenes import BARRY, corrected_round, lucky_pair

LUCK = "as bob\npress Luck\npress Bram: raise Notice"
LUCKY_POST = "as bob\ndice 3 4\n/say Hm. [[Notice vs 30]] [[Stealth vs 30]]"
HIT = "as gm\ndice 3 3 3 5 5 5 6\n/attack target:Ash character:Goblin"
# A hit, a failed defence and the least damage.
GRAZE = "3 3 3 5 5 5 1 "
NOTHING_NEW = "Nothing new has happened to you"


async def reimport(table):
    out = await table.play("as gm\n/campaign export")
    await table.play(f"/campaign import file:{next(iter(out.files))}\npress Replace")


async def test_an_import_keeps_a_posts_lucky_roll_and_tells_of_no_undo(table):
    await lucky_pair(table)
    await table.play(f"{LUCKY_POST}\n{LUCK}\nas gm\n/effect target:Ash name:Hex\n/undo")
    await reimport(table)
    news, untrue = await news_and_retractions(table)
    assert "With Luck" in news and news.count("against") == 2
    assert "Hex" not in news and not untrue


async def test_only_what_luck_changed_is_told_again_through_undo_and_redo(table):
    await lucky_pair(table)
    await table.play(f"{LUCKY_POST}\nas ann\n/status\n{LUCK}")
    lucky, plain = await news_and_retractions(table)
    assert "Notice" in lucky and "Notice" in plain and "Stealth" not in lucky + plain
    await table.play("as gm\n/undo")
    news, untrue = await news_and_retractions(table)
    assert "Notice" in news and "Luck" not in news and "With Luck" in untrue
    await table.play("as gm\n/redo")
    assert ["With Luck" in part for part in await news_and_retractions(table)] == [True, False]
    await table.play("as gm\n/undo\n/redo")
    assert "Notice" not in "".join(await news_and_retractions(table))


async def test_a_second_correction_takes_back_only_the_first(table):
    await line_up(table, "Goblin", "Ash")
    await table.play(f"{HIT}\nas ann\n/status\nas gm\n/correct modifier:-3\nas ann\n/status")
    await table.play("as gm\n/correct modifier:+1")
    news, untrue = await news_and_retractions(table)
    assert "hits **Ash**" in news and "misses **Ash**" in untrue and "hits" not in untrue


async def test_what_was_undone_before_its_page_is_never_taken_back(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("/effect target:Ash name:Oops\n/effect target:Ash name:Slip")
    await table.play("/undo\n/undo\n" + "/effect target:Ash name:Hex\n" * 5)
    with patch.object(backlog_pages, "LONGEST_PAGE", 1):
        pages = [await table.play("as ann\n/status")]
        while "Read on" in pages[-1].buttons:
            pages.append(await table.play("press Read on"))
    assert not any("Oops" in page or "no longer true" in page for page in pages)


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
    assert "**Brute** 4 times" in (await news_and_retractions(table, "dan"))[0]
    await table.play("dice" + " 5" * 40 + "\npress Luck\npress Zev: raise parry")
    news, untrue = await news_and_retractions(table, "dan")
    assert "With Luck" in news and "**Brute** hits **Zev** for 9 damage" in untrue
    assert "hit **Brute**" not in untrue


async def test_what_was_seen_and_then_undone_or_redone_is_said(table):
    await line_up(table, "Goblin", "Ash")
    assert "hits **Ash**" not in await table.play(f"{HIT}\n/undo\nas ann\n/status")
    assert "hits **Ash**" in news_in(await table.play("as gm\n/redo\nas ann\n/status"))
    text = news_in(await table.play("as gm\n/undo\nas ann\n/status"))
    assert "hits **Ash**" in text.partition("no longer true")[2]
    assert NOTHING_NEW in await table.play("/status")


async def test_a_corrected_roll_takes_the_place_of_the_one_that_was_seen(table):
    await line_up(table, "Goblin", "Ash")
    await table.play(f"{HIT}\nas ann\n/status\nas gm\n/correct modifier:-3")
    now, _, before = news_in(await table.play("as ann\n/status")).partition("no longer true")
    assert "misses **Ash**" in now and "hits **Ash**" in before


async def test_a_corrections_heading_does_not_lead_to_nothing(table):
    await corrected_round(table)
    assert "for the attack on **Odile**.\n" in await table.play("as cat\n/status")


async def test_a_corrections_heading_does_not_lead_to_a_later_attack(table):
    await line_up(table, "Ash", "Goblin")
    attack = "/attack character:Ash target:Goblin"
    await table.play(f"dice 5 5 5\n{attack}\n/correct modifier:-1")
    await table.play(f"dice 3 3 3 5 5 5 1 1\n{attack}")
    assert "for the attack on **Goblin**.\n" in await table.play("as ann\n/status")


@pytest.mark.parametrize("first", [True, False])
async def test_the_luck_reminder_quotes_the_roll_that_luck_would_turn(table, first):
    rolls = "dice 2 5\n/say [[Stealth vs 7]] [[Notice vs 3]]"
    rolls = rolls if first else "dice 5 2\n/say [[Notice vs 3]] [[Stealth vs 7]]"
    await table.play(f"{BARRY}as gm\n/character set character:Barry field:LCK value:3")
    assert "**Failure** by 1" in await table.play(f"as ann\n{rolls}")
    reminder = (await table.play("/status")).text.partition("a point of Luck")[2]
    assert "Stealth" in reminder and "Notice" not in reminder


async def told_ahead_of_its_page(table, harm):
    """Ann reads the first page of three, and the harm is on the last."""
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play("as ann\n/status\nas gm\n" + f"/say {'On and on. ' * 70}\n" * 4 + harm)
    out = await table.play("as ann\n/status")
    assert "Read on" in out.buttons
    return out


@pytest.mark.parametrize("look", ["/status", "press Read on", "press Skip to the end"])
async def test_harm_that_was_told_ahead_of_its_page_is_taken_back_once(table, look):
    assert "takes 7" in await told_ahead_of_its_page(table, "/damage target:Ash amount:7")
    out = await table.play(f"as gm\n/undo\nas ann\n{look}")
    assert "**Ash** takes 7" in out.text.partition("no longer true")[2]
    assert "takes 7" not in await table.play("/status\n" * 4)


async def test_a_hit_that_was_told_ahead_of_its_page_is_taken_back_when_corrected(table):
    assert "hits **Ash**" in await told_ahead_of_its_page(table, HIT)
    await table.play("as gm\n/correct modifier:-3")
    news, untrue = await news_and_retractions(table)
    assert "hits **Ash**" in untrue and "hits **Ash**" not in news


@pytest.mark.parametrize("unread", ["/damage target:Bram amount:90", "/say Oops"])
async def test_the_rest_of_an_unread_page_is_not_taken_back(table, unread):
    await told_ahead_of_its_page(table, unread)
    assert "no longer true" not in await table.play("as gm\n/undo\nas ann\n/status")


async def test_an_allys_hit_that_was_added_to_the_readers_is_taken_back_when_corrected(table):
    await line_up(table, "Bram", "Ash", "Orc")
    await table.play(f"as ann\n/orders\nas bob\ndice {GRAZE * 2}\n/orders")
    assert "**Bram** and **Ash** hit **Orc**" in (await news_and_retractions(table))[0]
    await table.play("as gm\n/correct modifier:-5\nchoose Bram")
    news, untrue = await news_and_retractions(table)
    assert "**Bram** misses **Orc**" in news and "**Bram** hits **Orc**" in untrue


@pytest.mark.parametrize(("target", "shown"), [("Orc", True), ("Goblin", False)])
async def test_an_allys_hit_by_hand_is_taken_back_only_if_it_was_shown(table, target, shown):
    await line_up(table, "Elf", "Ash", "Bram", "Orc", "Goblin")
    await table.play(f"as ann\n/orders target:Orc\nas gm\ndice {GRAZE}\n/init next")
    await table.play(f"as bob\ndice {GRAZE}\n/attack target:{target}")
    assert ("Bram" in (await news_and_retractions(table))[0]) is shown
    await table.play("as gm\n/undo")
    assert ("**Bram** hits" in (await news_and_retractions(table))[1]) is shown


async def test_a_corrections_heading_is_closed_while_its_attack_waits_for_a_defence(table):
    await line_up(table, "Goblin", "Ash")
    await table.play("/defence standing:ask character:Ash\ndice 3 3 3\n/attack target:Ash")
    assert "is about to hit" in await table.play("/correct modifier:+1")
    assert "for the attack on **Ash**.\n" in await table.play("as ann\n/status")


async def test_a_hit_that_was_told_with_a_later_one_is_taken_back_after_it(table):
    await line_up(table, "Bram", "Ash", "Orc")
    await table.play(f"as bob\ndice {GRAZE}\n/attack target:Orc")
    await table.play(f"as gm\ndice {GRAZE}\n/attack character:Ash target:Orc")
    assert "**Bram** and **Ash** hit" in (await news_and_retractions(table))[0]
    for name in ("Ash", "Bram"):
        await table.play("as gm\n/undo")
        assert f"**{name}** hits" in (await news_and_retractions(table))[1]


async def test_misses_on_a_foe_are_not_told_without_the_hits_on_it(table):
    await line_up(table, "Bram", "Ash", "Orc")
    await table.play(f"as bob\ndice {GRAZE}\n/attack target:Orc\n/say Got him.")
    await table.play("as gm\ndice 5 5 6\n/attack character:Ash target:Orc")
    assert "**Bram** hits **Orc**" in (await news_and_retractions(table))[0]


async def test_an_allys_hit_is_not_taken_back_for_the_sake_of_a_sum_in_another_look(table):
    await line_up(table, "Ash", "Bram", "Orc")
    await table.play(f"dice {GRAZE}\n/attack character:Ash target:Orc\nas ann\n/status")
    await table.play(f"as bob\ndice {GRAZE}\n/attack target:Orc")
    assert "**Bram** hits" not in (await news_and_retractions(table))[0]
    await table.play("as gm\n/undo")
    assert "**Bram** hits" not in (await news_and_retractions(table))[1]


async def test_an_allys_hit_is_not_taken_back_for_a_sum_that_was_undone_unread(table):
    await line_up(table, "Bram", "Ash", "Orc")
    await table.play(f"as bob\ndice {GRAZE}\n/attack target:Orc")
    await table.play(f"as gm\ndice {GRAZE}\n/attack character:Ash target:Orc\n/undo")
    assert "**Bram** hits" not in (await news_and_retractions(table))[0]
    await table.play(f"as gm\ndice {GRAZE}\n/attack character:Ash target:Orc\nas ann\n/status")
    await table.play("as gm\n/undo\n/undo")
    untrue = (await news_and_retractions(table))[1]
    assert "**Ash**" in untrue and "Bram" not in untrue


async def test_an_allys_miss_is_not_taken_back_if_only_the_hits_were_told(table):
    await line_up(table, "Ash", "Bram", "Orc")
    await table.play(f"dice {GRAZE}\n/attack character:Ash target:Orc\n/say Ha. character:Orc")
    await table.play("as bob\ndice 5 5 6\n/attack target:Orc")
    assert "**Bram** misses" not in (await news_and_retractions(table))[0]
    await table.play("as gm\n/undo")
    assert "**Bram** misses" not in (await news_and_retractions(table))[1]


async def test_an_allys_hit_is_not_taken_back_for_the_sake_of_a_sum_on_another_page(table):
    await line_up(table, "Bram", "Ash", "Orc")
    await table.play(f"as ann\n/status\nas bob\ndice {GRAZE}\n/attack target:Orc\n/say Got him.")
    await table.play(f"as gm\ndice {GRAZE}\n/attack character:Ash target:Orc")
    with patch.object(backlog_pages, "LONGEST_PAGE", 40):
        assert "**Bram** hits" not in await table.play("as ann\n/status")
    assert "**Ash** hits" in await table.play("press Read on")
    await table.play("as gm\n/undo\n/undo\n/undo")
    untrue = (await news_and_retractions(table))[1]
    assert "**Ash** hits" in untrue and "**Bram** hits" not in untrue
