"""How the result of an attack, a check or a power reads."""

import re

import pytest

from tests.cogs.games import line_up
from tests.cogs.play.scenes import HIT, MIRAS_AMBUSH, NO_PARRY

BAR = re.compile(r"([▰▱]{6}) (?:\*\*|~~)Foe\S+ \S+ ([^,\n]+)")


async def test_a_hit_is_what_happened_then_health_then_small_print(table):
    await line_up(table, "Ash", "Bram")
    out = await table.play(f"as ann\ndice {HIT} {NO_PARRY} 3\n/attack target:Bram")
    first, second, *working = out.posts[0].text.partition("\n\n")[0].split("\n")
    # (3 + 1 - 2 DR) × 1.5
    assert first == "💥 **Ash** hits **Bram** with Watch Sword (Swing): 3 injury"
    assert second.startswith("**Bram** ▰▰▰▰▱▱ Wounded")
    assert working and all(line.startswith("-# ") for line in working)
    assert out.pinged == ["bob"]


@pytest.mark.parametrize(("dice", "sign"), [("3 3 3", "✅"), ("6 5 5", "❌")])
async def test_a_check_starts_with_its_sign(table, dice, sign):
    await table.play("/setup system:gurps\nas ann\n/character create name:Ash template:Guard")
    assert (await table.play(f"dice {dice}\n/check skill:DX")).text.startswith(sign)


@pytest.mark.parametrize("system", ["paraspace", "imperium", "gurps"])
async def test_an_npcs_bar_empties_and_tells_no_more_than_its_words(table, system):
    await table.play(f"/setup system:{system}\n/init start\n/init add name:Foe")
    bars, left = {}, []
    for _ in range(14):
        bar, words = BAR.search((await table.play("/init show")).text).groups()
        assert bars.setdefault(words, bar) == bar
        left.append(bar.count("▰"))
        await table.play(f"/damage target:Foe amount:{1 if system == 'gurps' else 11}")
    assert left[0] == 6 and left[-1] <= 1 and left == sorted(left, reverse=True)


async def test_a_knock_out_says_for_how_long(table):
    await table.play("as ann\n/character create name:Kest template:Scout\nas gm")
    assert "wakes in 7 minutes" in await table.play("/damage target:Kest amount:7 type:knockout")


async def test_an_attempt_takes_its_buttons_away(table):
    await table.play("as ann\n/character create name:Kest template:Scout")
    await table.play("as gm\n/xp award amount:500\nas ann\n/xp attempt advance:Stealth")
    out = await table.play("press Attempt")
    (asked,) = [post for post in out.posts if post.change == "edited"]
    assert "A failure still spends" in asked.text and "[Attempt]" not in asked.text


async def test_the_note_on_a_new_skill_has_a_line_of_its_own(table):
    await table.play("as ann\n/character create name:Kest template:Scout")
    out = await table.play("as gm\n/xp award amount:500\nas ann\n/xp attempt advance:Dance")
    assert "XP more.\nA failure still spends" in out


async def test_luck_takes_its_button_away(table):
    await table.play("as ann\n/character create name:Kest template:Scout")
    await table.play("as gm\n/character set field:LCK value:2 character:Kest")
    assert "[Luck]" in await table.play("as ann\ndice 1\n/check skill:Stealth target:14")
    out = await table.play("press Luck")
    (old,) = [post for post in out.posts if post.change == "edited"]
    assert "Failure" in old.text and "[Luck]" not in old.text


async def test_a_power_that_damages_an_npc_has_the_figure_in_its_headline(table):
    await table.play(MIRAS_AMBUSH)
    out = await table.play("dice 2 2 2 5 5 5 4\n/cast power:Mind Lance target:Thug")
    assert "**Success**, 4 damage before armour" in out.public and "injury" not in out.public


async def test_a_defence_is_told_from_the_attackers_side(table):
    await line_up(table, "Thug", "Brute", "Ash")
    out = await table.play("dice 2 2 3 2 2 2 2 2 3 2 2 2\n/orders target:Ash")
    assert "**Thug** and **Brute** attack **Ash**, but **Ash** defends." in out


async def test_a_pair_is_named_with_and(table):
    out = await table.play("/init start\n/init add name:Bandit count:2")
    assert "**Bandit 1** and **Bandit 2** join" in out
