"""A GM's /say, which narrates."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party
from tests.cogs.play.reading import card
from tests.cogs.play.scenes import KEST, TWO

RAIN = "The rain has not stopped."


async def story(table):
    [content] = (await table.play("as bob\n/log export:True")).files.values()
    return content.decode()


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
    assert "Undone: a post by *Narrator*." in await table.play("/undo\npress Undo that")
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
