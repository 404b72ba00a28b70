"""A check that is typed, or rolled in a post, answers a call on the same terms."""

import pytest

from rules.systems import SYSTEMS
from tests.cogs.games import EVERY_SYSTEM, documents, make_party, set_option
from tests.cogs.play.scenes import ASH, BARRY, KEST, TWO, WOLF_AND_APE

CALL = "as gm\n/call skill:Notice target:15\nas ann"
LUCKY = f"{KEST}\nas gm\n/character set character:Kest field:LCK value:3\nas ann"
ZEV = "as dan\n/character create name:Zev template:Sorcerer\n"


def tally(out):
    return next(post.text for post in out.posts if "The GM calls" in post.text)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_check_in_a_post_answers_a_call(table, system):
    await make_party(table, system, TWO)
    skill = SYSTEMS[system].example_skill
    await table.play(f"/call skill:{skill}")
    before = await documents(table)
    out = await table.play(f"as ann\n/say I try. [[2d6]] [[{skill}]]")
    assert "**1 of 2** rolled" in tally(out)
    assert "Waiting for **Bram**" in tally(out)
    assert "The GM is waiting" not in await table.play("/status")
    assert "rolled" not in tally(await table.play("as gm\n/undo"))
    assert await documents(table) == before
    assert "**1 of 2** rolled" in tally(await table.play("/redo"))


async def test_the_tally_has_the_roll_that_answered_even_after_luck(table):
    await table.play(f"{LUCKY}\n{CALL}")
    out = await table.play("dice 9 2 9\n/say [[Notice vs 5]] [[Notice vs 15]] [[Notice vs 15]]")
    assert "1 failed" in tally(out)
    assert "does not answer" not in out
    out = await table.play("press Luck\npress Kest: raise Notice check 2")
    assert "1 succeeded" in tally(out)
    assert "by 3" in tally(out)


async def test_one_post_answers_two_calls(table):
    await table.play(f"{KEST}\nas gm\n/call skill:Stealth modifier:-2\n{CALL}")
    assert (await table.play("/status")).text.count("The GM is waiting") == 2
    await table.play("/say [[Notice vs 15]] [[Stealth -2]]")
    assert "The GM is waiting" not in await table.play("/status")


@pytest.mark.parametrize("terms", ["target:12", "target:15 secret:True"])
async def test_a_post_on_other_terms_points_to_the_call(table, terms):
    await table.play(f"{KEST}\nas gm\n/call skill:Notice {terms}")
    out = await table.play("as ann\n/say [[Notice vs 15]]")
    assert "does not answer the GM's call" in out
    assert "does not answer" not in out.public
    assert "The GM is waiting" in await table.play("/status")


async def test_a_modifier_in_words_answers_a_call_with_that_modifier(table):
    await table.play(f"{WOLF_AND_APE}/init end\n/call skill:Track by Scent modifier:mud")
    assert "The GM is waiting" in await table.play("as ann\n/status")
    assert "The GM is waiting" not in await table.play("/say [[Track by Scent mud]]\n/status")


async def test_typing_the_check_that_was_called_answers_the_call(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(f"{BARRY}{ZEV}as gm\n/call Notice target:14")
    out = await table.play("as ann\ndice 10\n/check skill:notic target:14")
    assert "**1 of 2** rolled: 1 succeeded" in out
    assert "waiting for **Barry**" not in await table.play("/status")
    assert "waiting for **Barry**" in await table.play("as gm\n/undo\nas ann\n/status")
    await table.play("as gm\n/redo")
    assert "**2 of 2** rolled: 1 succeeded, 1 failed" in await table.play("dice 2\nwait 61m")


@pytest.mark.parametrize(
    ("called", "typed"),
    [("", "target:10"), ("", "target:14 secret:me"), ("secret:True", "target:14")],
)
async def test_a_check_on_other_terms_says_that_the_call_is_still_open(table, called, typed):
    await table.play(f"{BARRY}as gm\n/call Notice target:14 {called}")
    assert "Press **Roll**" not in await table.play("as ann\n/check Stealth target:14")
    out = await table.play(f"/check Notice {typed}")
    assert "Press **Roll**" in out and "Press" not in out.public
    assert "waiting for **Barry**" in await table.play("/status")


@pytest.mark.parametrize(
    ("system", "called", "typed"),
    [
        ("gurps", "Per", "/check skill:Perception"),
        ("gurps", "Will-2", "/check skill:Will modifier:-2"),
        ("gurps", "Will-2", "/say hm [[Will-2]]"),
        ("gurps", "Will modifier:-2", "/check skill:Willpower-2"),
        ("gurps", "DX target:Hard", "/check skill:DX modifier:-5"),
        ("gurps", "DX target:Hard", "/check skill:DX target:-5"),
        ("gurps", "Reaction modifier:+2", "/check skill:Reaction modifier:2"),
        ("paraspace", "Notice target:15 modifier:+2", "/check skill:noti target:TN 15 modifier:2"),
        ("imperium", "Dex modifier:+10", "/check skill:Dexterity modifier:20, -10"),
    ],
)
async def test_the_same_roll_answers_a_call(table, system, called, typed):
    await make_party(table, system, ASH)
    await table.play(f"/call skill:{called}\nas ann\n{typed}")
    assert "The GM is waiting" not in await table.play("/status")


@pytest.mark.parametrize(
    ("system", "called", "typed"),
    [
        ("gurps", "Will-2", "Willpower"),
        ("gurps", "Per target:Hard", "Perception-4"),
        ("gurps", "Will-2 secret:True", "Will-2"),
        ("paraspace", "Notice target:15", "Notice target:13 modifier:-2"),
        ("imperium", "Dex modifier:-10", "Dexterity"),
    ],
)
async def test_another_roll_of_that_skill_points_to_the_call(table, system, called, typed):
    await make_party(table, system, ASH)
    await table.play(f"/call skill:{called}")
    assert "does not answer" in await table.play(f"as ann\n/check skill:{typed}")
    assert "The GM is waiting" in await table.play("/status")


async def test_it_answers_a_call(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play("/call skill:Stealth target:13\nas ann")
    assert "does not answer" in await table.play("/check skill:Stealth vs 12")
    assert "does not answer" not in await table.play("/check skill:Stealth vs 13")
