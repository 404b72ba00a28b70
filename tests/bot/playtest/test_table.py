from datetime import timedelta

import pytest

from tests.bot.playtest.toy import Toy
from tests.table import PlayTable


async def test_scripted_dice_come_first_and_a_new_line_replaces_them(toy):
    assert "= **7**" in await toy.play("dice 7 3  # two faces\n/roll d10")
    assert "= **9**" in await toy.play("dice 9\n/roll d10")
    assert not toy.dice.faces


@pytest.mark.parametrize(
    ("line", "sent"),
    [
        ("/check Stealth", "Stealth|0|False|None"),
        ("/CHECK Target:+13 skill: Lore, Ancient", "Lore, Ancient|13|False|None"),
        ("/check it's 6 # 4d6 luck:yes   # a comment", "it's 6 # 4d6|0|True|None"),
        ('/check skill:"a target:1  # \\"b\\"" target:-2', 'a target:1  # "b"|-2|False|None'),
        ('/check skill:"Red" Jack against:@ann', '"Red" Jack|0|False|ann'),
        ("/check skill:target:3 against:deputies", "target:3|0|False|Deputies"),
    ],
)
async def test_options_are_read_as_in_discord(toy, line, sent):
    assert (await toy.play(line)).text == sent


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("jump", "Type help"),
        ("as zed", "gm, ann, bob, cat or dan"),
        ("in", "side, private, whisper, other or dm"),
        ("dice 0", "whole number from 1"),
        ("dice six", "whole number from 1"),
        ("/", "/roll"),
        ("/nothing", "There is no /nothing"),
        ("/character", "Use /character create"),
        ("/check", "requires option 'skill'"),
        ("/check skil:Stealth", "no option skil"),
        ("/check Stealth target:hard", "whole number"),
        ("/roll d6 secret:all", "me or gm"),
        ("/where now", "takes no options"),
        ("/copy file:missing.txt name:x", "Cannot read missing.txt"),
        ("press Next", "no button"),
        ("choose Climb", "no menu"),
        ("fill name:x", "no form"),
        ("wait 5", "how long"),
        ("wait 99999w", "longest wait"),
        ("suggest /roll dice:", "no suggestions"),
        ("suggest /check", "End with an option"),
    ],
)
async def test_a_bad_line_says_what_to_type_and_sends_nothing(toy, line, advice):
    result = await toy.run(line)
    assert advice in result.problem
    assert not result.ok and not result.interactions


async def test_a_private_reply_is_marked_and_hidden_from_others(toy):
    out = await toy.play("as ann\ndice 4\n/roll d10 secret:me")
    assert out.private and out.public == "" and out.seen_by("gm") == ""
    assert out.output == "── Roundkeeper · private, only ann sees this\n`d10` = **4**"
    assert not (await toy.play("/roll d10")).private


async def test_an_embed_is_shown_as_text(toy):
    out = await toy.play("/character create Barry template:Warrior")
    assert out.public == "**Barry**\nWarrior\n**XP**\n0\ngm"


async def test_places_and_rights(toy):
    seen = {
        place: (await toy.play(f"in {place}\n/where")).text.split()
        for place in ("table", "thread", "side", "other", "dm")
    }
    assert len({words[2] for words in seen.values()}) == 5
    assert seen["table"][1] == seen["thread"][1] == seen["side"][1] != seen["other"][1]
    assert (seen["thread"][3], seen["dm"][1]) == ("public_thread", "None")
    assert seen["table"][4:] == ["manager=True", "installed=True"]
    assert "manager=False" in await toy.play("as ann\nin table\n/where")


async def test_press_takes_the_newest_visible_button_and_prefers_an_exact_label(toy):
    await toy.play("/buttons first labels:Next\n/buttons second labels:Next,Luck (2),Lunch")
    await toy.play("/buttons third labels:Next round\n/buttons mine labels:Next private:true")
    assert "gm used Next on mine" in await toy.play("press Next")
    assert "ann used Next on second" in await toy.play("as ann\npress next")
    assert "used Luck (2)" in await toy.play("press Luck")
    assert "Luck (2) or Lunch" in (await toy.run("press Lu")).problem


async def test_edits_and_deletions_are_reported(toy):
    assert (await toy.play("/buttons one labels:Once,Bin")).buttons == ["Once", "Bin"]
    assert (await toy.play("press Once")).output == "── Roundkeeper · edited\nUsed"
    out = await toy.play("/buttons two labels:Bin\npress Bin")
    assert (out.output, out.text) == ("── Roundkeeper · deleted\ntwo", "")


async def test_stale_forged_and_racing_presses(toy):
    old = await toy.play("/buttons old labels:Once,Next")
    await toy.play("press Once\n/buttons new labels:Next")
    assert "bob used Next on Used" in await toy.press("Next", on=old, who="bob")
    assert "cat used made-up" in await toy.press_id("made-up", who="cat")
    ann, bob = await toy.race("as ann\npress Next", "as bob\npress Next")
    assert (ann.text, bob.text) == ("ann used Next on new ", "bob used Next on new ")
    assert toy.person == "gm"


async def test_choose_reads_labels_that_hold_commas(toy):
    assert "Lore, Ancient" in (await toy.play("/menus")).choices
    assert "Raise on menus ['2', '4']" in await toy.play("choose Lore, Ancient, climb")
    assert "Raise on menus ['3', '1']" in await toy.play("choose Lore, Steal")
    assert "Lower on menus ['4']" in await toy.play("choose Lower: Cl")
    assert f"Who on menus ['{toy.world.users['ann'].id}']" in await toy.play("choose ann")


async def test_fill_by_id_or_label_keeps_what_was_filled_in_and_survives_a_restart(toy):
    assert "`f2:` Age (years) (now 30)" in await toy.play("/form")
    assert "'name'" in (await toy.run("fill age:4")).problem
    out = await toy.play("restart\nfill Full name:Barry Bold skill:Lore, Ancient")
    assert out.text == "{'name': 'Barry Bold', 'f2': '30', 'skill': ['Lore, Ancient']}"
    assert "no form" in (await toy.run("fill name:Again")).problem
    assert "'f2': '41'" in await toy.play("in dm\n/form\nfill name:B age:41")


async def test_suggest_asks_the_bot(toy):
    assert (await toy.play("suggest /check target:x skill:ste")).choices == ["Stealth", "Steal"]
    assert (await toy.play("in dm\nsuggest /check cli")).text == "Climb"


async def test_only_allowed_mentions_ping(toy):
    out = await toy.play("/ping ann allow:true")
    assert (out.pinged, out.public) == (["ann"], "@ann @everyone")
    assert "Psst" not in out and "DM to ann\nPsst" in out.output
    assert (await toy.play("/ping ann allow:false")).pinged == []
    assert "ann used Reply" in await toy.play("as ann\npress Reply")


async def test_files_are_saved_plainly_and_never_over_the_users_own(toy, tmp_path):
    (tmp_path / "my hero.txt").write_text("one")
    (tmp_path / "out.txt").write_text("mine")
    out = await toy.play("/copy file:my hero.txt name:out.txt")
    assert out.files == {"out.txt": b"ONE"} and "Saved out-2.txt" in out
    (tmp_path / "my hero.txt").write_text("two")
    assert "Saved out-2.txt" in await toy.play("/copy file:my hero.txt name:out.txt")
    assert [(tmp_path / name).read_text() for name in ("out.txt", "out-2.txt")] == ["mine", "TWO"]
    assert "Saved up.txt" in await toy.play("/copy file:out.txt name:../up.txt")


async def test_a_long_wait_jumps_the_clock_and_still_runs_the_loop(toy):
    start = toy.env.now()
    assert "Time is up" not in await toy.play("/alarm 24\nwait 23h 59m")
    assert "Time is up" in await toy.play("wait 90s")
    await toy.play("wait 40d")
    assert toy.bot.ticks[-1] == toy.env.now() == start + timedelta(days=41, seconds=30)
    assert len(toy.bot.ticks) < 60


async def test_the_table_waits_for_a_worker_process(toy):
    assert (await toy.play("/slow 0.05")).output == "── Roundkeeper\nWorked out"


async def test_the_bots_time_limits_run_in_real_time(toy):
    assert (await toy.play("/endless")).text == "Too slow"


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("/fail silent", "did not answer"),
        ("/fail thinking", "still thinking"),
        ("/fail log", "It broke"),
        ("/fail task", "lost task"),
        ("suggest /check many", "Discord allows 25"),
        ("suggest /check long", "100 characters"),
    ],
)
async def test_a_fault_fails_a_test_unless_expected(toy, guard, line, fault):
    with pytest.raises(pytest.fail.Exception, match=fault):
        await toy.play(line)
    guard.expect(fault)
    await toy.play(line)


async def test_a_second_run_has_the_same_people_but_later_messages(tmp_path, guard):
    runs = []
    for _ in range(2):
        async with PlayTable(tmp_path / "game.db", guard, make_bot=Toy) as table:
            runs += [await table.play("/where"), await table.play("wait 40d\n/where")]
    ids = [out.messages[0].id for out in runs]
    assert len({out.text for out in runs}) == 1
    assert ids == sorted(set(ids))
