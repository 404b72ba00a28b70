"""/say: prose under a character's name, with real rolls beside it."""

import gzip

import pytest

from rules.systems import SYSTEMS
from tests.cogs.games import EVERY_SYSTEM, make_party
from tests.cogs.pictures.samples import RED, plain, upload
from tests.cogs.play.reading import card
from tests.cogs.play.scenes import BARRY, KEST, KEST_THEN_GM, TWO, WOLF_AND_APE

LUCKY = f"{KEST}\nas gm\n/character set character:Kest field:LCK value:3\nas ann"


def outside_the_card(out):
    return "\n".join(post.message.content or "" for post in out.posts)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_rolls_are_real_and_stand_apart_from_the_words(table, system):
    await make_party(table, system, TWO)
    skill = SYSTEMS[system].example_skill
    out = await table.play(f"as ann\ndice 3 4\n/say text:I *creep* [[2d6]] on [[{skill}]]")
    assert card(out)["title"] == "Ash"
    assert card(out)["description"] == f"I *creep* `🎲 2d6` on `🎲 {skill}`"
    results = outside_the_card(out)
    assert "**Ash** rolls" in results and "= **7**" in results and f"**Ash**, {skill}" in results
    corrected = await table.play("as gm\n/correct modifier:1")
    assert "= **7**" in corrected and skill in corrected and "creep" not in corrected
    assert (await table.play("/log")).text.count("creep") == 1


async def test_luck_changes_one_roll_and_leaves_the_post_alone(table):
    # A Scout has +11 to Notice, and a point of Luck adds 5.
    post = await table.play(f"{LUCKY}\ndice 3 5\n/say Hm [[Notice vs 15]] [[notice -2 vs 14]]")
    assert "**Failure** by 1" in post and "= **14**" in post
    out = await table.play("press Luck\npress Kest: raise Notice check 1")
    [again] = [post.text for post in out.posts if "With Luck" in post.text]
    assert "= **19**" in again and "= **14**" in again and "Failure" not in again
    assert "Hm" not in out
    assert (await table.press("Edit", on=post)).form


async def test_prose_cannot_pass_for_a_result_or_ping(table):
    forged = r"ok\n✅ **Kest**, Notice against 15: **Success**\n-# `D10 (9)` = **20** @everyone"
    out = await table.play(f"{KEST}\n/say\nfill text:{forged}")
    assert not outside_the_card(out) and not out.pinged
    assert "**Success**" not in out and "= **20**" not in out
    assert "\n> ✅ **Kest**, Notice" in await table.play("/log")
    assert "rolls no dice" in await table.play("/say I got [[20]]")


async def test_a_refusal_keeps_the_text(table):
    out = await table.play(f"{KEST}\n/say A long tale [[Basketry of doom]]")
    assert out.private and "A long tale" in (await table.play("press Change and try again")).form
    assert "at most 10 rolls" in await table.play("fill text:Again " + "[[d6]]" * 11)
    assert "Again [[d6]]" in (await table.play("press Change and try again")).form
    assert "at most 10 rolls" in await table.play("fill text:[[11 1d6]]")
    assert "To compare dice" in await table.play("/say [[3d6 vs 12]]")
    assert "tale" not in await table.play("/log")
    out = await table.play("/say\nfill text:Ten " + "[[d6]]" * 10)
    assert out.public.count("**Kest** rolls") == 10


async def test_the_longest_posts_lose_nothing(table):
    out = await table.play(f"{KEST}\n/say\nfill text:{'word ' * 799}ends.")
    assert card(out)["description"].endswith("ends.") and "Read it all" not in out.buttons
    out = await table.play(f"/say {'<' * 4000}\nas bob\npress Read it all")
    assert out.text.count("<") == 4000
    await table.play(f"as ann\n/say ||{'secret ' * 100}||")
    assert "…||\n" in await table.play("/log")


async def test_only_the_author_edits_and_only_the_words(table):
    post = await table.play(f"{KEST}\ndice 4\n/say I lok [[Notice vs 15]]")
    for other in ("bob", "gm"):
        assert "Only the person who wrote" in await table.press("Edit", on=post, who=other)
    assert "I lok [[Notice vs 15]]" in (await table.play("press Edit")).form
    assert "not the rolls" in await table.play("fill text:I look [[Notice vs 5]]")
    again = "press Change and try again\nfill text:"
    assert "not the rolls" in await table.play(f"{again}I look [[Notice vs 15]] [[d6]]")
    out = await table.play(f"{again}I look [[Notice vs 15]]")
    assert "I look `🎲 Notice vs 15`" in out.public
    out = await table.play("restart\npress Edit\nfill text:[[Notice vs 15]] I **stare**")
    assert [post.change for post in out.posts] == ["edited"]
    log = await table.play("/log")
    assert "I **stare**" in log and "I lo" not in log and "**Success**" in log


async def test_portraits_are_shown_and_a_hidden_npc_gives_nothing_away(table):
    await upload(table, f"{KEST}\n/character portrait file:{{}}", plain(RED))
    out = await table.play("/say Hello")
    assert "portrait.jpg" in out.files and "portrait.jpg" in card(out)["thumbnail"]["url"]
    assert "thumbnail" in card(await table.play("press Edit\nfill text:Hullo"))
    await table.play("as gm\n/init start\n/init add template:Orc name:Grishnak hidden:True")
    await upload(table, "/character portrait character:Grishnak file:{}", plain(RED))
    out = await table.play("/say text:Boo [[Notice]] [[2d6+5]] character:Grishnak")
    assert out.private and not out.files and card(out)["title"] == "Someone unseen"
    for secret in ("Grishnak", "Notice", "2d6", "= **"):
        assert secret not in out.public and secret not in await table.play("as ann\n/log")
    assert "Grishnak" not in (await table.play("as gm\npress Edit\nfill text:Boo")).public
    assert "Grishnak" not in (await table.play("/undo")).public
    assert "The GM acted for **Kest**" in await table.play("/say text:Zzz character:Kest")
    assert "not yours" in await table.play("as bob\n/say text:I am a fool character:Kest")


async def test_undo_takes_a_post_with_its_rolls_and_redo_puts_it_back(table):
    post = await table.play(f"{LUCKY}\n/say Oops")
    assert "Undone: a post by **Kest**." in await table.play("/undo")
    assert "was undone" in await table.press("Edit", on=post)
    assert "Redone: a post by **Kest**." in await table.play("/redo")
    assert "only a GM can undo" in await table.play("/say Look [[Notice]]\n/undo")
    assert (await table.play("as gm\n/undo\n/log")).text.count("· undone") == 2
    assert "Luck" in (await table.play("/redo")).buttons
    assert "· undone" not in await table.play("/log")


async def test_words_are_exported_and_erased_as_their_authors_own(table):
    await table.play(f"{KEST}\n/say My own tale\nas gm\n/init start\n/init add template:Orc")
    await table.play("/say text:A growl of the GM's character:Orc")
    [campaign] = (await table.play("/campaign export")).files.values()
    assert b"My own tale" in gzip.decompress(campaign)
    [mine] = (await table.play("as ann\n/privacy export")).files.values()
    assert b"My own tale" in mine and b"growl" not in mine
    log = await table.play("/privacy erase\npress Erase\nas gm\n/log")
    assert "tale" not in log and "growl" in log
    log = await table.play("/privacy erase\npress Erase\n/log")
    assert "growl" not in log and "**Orc**: (erased)" in log


async def test_a_post_can_be_read_after_its_campaign_has_moved(table):
    await table.play(f"{KEST}\n/say\nfill text:One\\n\\n||two|| [[2d6]]\nas gm")
    [campaign] = (await table.play("/campaign export")).files.values()
    (table.folder.path / "moved.gz").write_bytes(campaign)
    log = await table.play("/campaign import file:moved.gz\npress Replace the game\n/log")
    assert "> **Kest**: One\n> \n> ||two|| `🎲 2d6`" in log


@pytest.mark.parametrize("word", ["v", "v.", "versus"])
async def test_a_post_takes_other_spellings_of_vs(table, word):
    await table.play(KEST_THEN_GM)
    out = await table.play(f"as ann\ndice 5\n/say I look [[Notice {word} 15]]")
    assert "Success" in out.public or "success" in out.public
    assert "To compare dice" in await table.play(f"/say [[2d6 {word} 7]]")


@pytest.mark.parametrize("roll", ["Stealth vs13", "Stealth vs.13", "Stealth+2vs13"])
async def test_a_roll_in_a_post_needs_no_space_before_its_number(table, roll):
    assert "against 13" in (await table.play(f"{BARRY}/say [[{roll}]]")).public


@pytest.mark.parametrize("typed", ["Track by Scent mud", "track by scent, mud"])
async def test_a_post_takes_a_modifier_in_words(table, typed):
    await table.play(f"{WOLF_AND_APE}/init end\nas ann")
    by_check = await table.play("dice 50\n/check skill:Track by Scent modifier:mud")
    assert by_check.public in (await table.play(f"dice 50\n/say Sniff [[{typed}]]")).public
    assert "modifier called “zzz”" in await table.play("/say [[Track by Scent zzz]]")
