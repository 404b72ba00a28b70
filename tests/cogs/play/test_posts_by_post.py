"""What a game by post needs of /say: rolls that answer a call, and the GM's narration."""

import pytest

from rules.systems import SYSTEMS
from tests.cogs.games import EVERY_SYSTEM, documents, make_party
from tests.cogs.play.test_posts import KEST, LUCKY, TWO, card
from tests.cogs.play.test_telling import WOLF_AND_APE

CALL = "as gm\n/call skill:Notice target:15\nas ann"
RAIN = "The rain has not stopped."


def tally(out):
    return next(post.text for post in out.posts if "The GM calls" in post.text)


async def story(table):
    [content] = (await table.play("as bob\n/log export:True")).files.values()
    return content.decode()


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


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_gm_with_no_character_narrates(table, system):
    await make_party(table, system, TWO)
    shown = card(await table.play(f"/say {RAIN}"))
    assert (shown["title"], shown["description"]) == ("Narrator", RAIN)
    assert f"> *Narrator*: {RAIN}" in await table.play("as ann\n/status")
    assert f"> *Narrator*: {RAIN}" in await story(table)
    assert "Narrator" not in (await table.play("suggest /sheet character:")).choices


async def test_narration_is_edited_undone_and_erased_as_any_post_is(table):
    await table.play(f"{KEST}\nas gm\n/say\nfill text:{RAIN}")
    assert card(await table.play("press Edit\nfill text:It snows."))["title"] == "Narrator"
    assert "Undone: a post by *Narrator*." in await table.play("/undo")
    await table.play("/redo")
    assert "> *Narrator*: It snows." in await story(table)
    await table.play("as gm\n/privacy erase\npress Erase")
    assert "It snows" not in await table.play("as bob\n/log")


async def test_a_gm_with_a_character_narrates_by_name_unless_someone_has_that_name(table):
    await table.play("as gm\n/character create name:Kest template:Scout")
    assert card(await table.play("/say Hello."))["title"] == "Kest"
    assert card(await table.play(f"/say {RAIN} character:narrator"))["title"] == "Narrator"
    await table.play("/character create name:Narrator npc:True template:Average")
    await table.play("/say Boo. character:Narrator")
    assert "> **Narrator**: Boo." in await story(table)


async def test_only_a_gm_narrates_and_narration_rolls_nothing(table):
    assert "You have no ParaSpace character" in await table.play(f"as ann\n/say {RAIN}")
    assert not (await table.play(f"/say {RAIN} character:Narrator")).public
    assert not (await table.play(f"as gm\n/say {RAIN} character:Nobody")).public
    out = await table.play("/say Rain for [[2d6]] days.")
    assert "Narration cannot roll" in out
    assert "Change and try again" in out.buttons


async def test_a_modifier_in_words_answers_a_call_with_that_modifier(table):
    await table.play(f"{WOLF_AND_APE}/init end\n/call skill:Track by Scent modifier:mud")
    assert "The GM is waiting" in await table.play("as ann\n/status")
    assert "The GM is waiting" not in await table.play("/say [[Track by Scent mud]]\n/status")
