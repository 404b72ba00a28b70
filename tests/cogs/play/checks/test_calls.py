"""/call: whom it asks, its tally, and its nudge and deadline."""

import pytest

from rules.systems import SYSTEMS
from tests.cogs.games import EVERY_SYSTEM, make_party, set_option
from tests.cogs.play.scenes import ASH, PAIR, TWO

# A Scout has +11 to Notice.
SCOUTS = "\n".join(
    f"as {person}\n/character create name:{name} template:Scout"
    for person, name in (("ann", "Ash"), ("bob", "Bram"), ("cat", "Cole"))
)
CALL = f"{SCOUTS}\nas gm\n/call skill:Notice target:15"
KILL = "as gm\n/damage target:Ash amount:900"


def tally(out):
    return [
        post.text for post in out.posts if "The GM calls" in post.text and post.change == "edited"
    ][-1]


async def call_then_kill(table, system):
    await make_party(table, system, TWO)
    await set_option(table, "nudge", "12 hours")
    await set_option(table, "deadline", "24 hours")
    await table.play(f"as gm\n/call skill:{SYSTEMS[system].example_skill}")
    assert "Dead" in await table.play(KILL)


async def test_a_player_with_two_characters_is_mentioned_once(table):
    await table.play("as ann\n/character create name:Wren template:Scout")
    await make_party(table, "paraspace", TWO)
    out = await table.play("as gm\n/call skill:Notice character:party, Wren")
    assert out.public.count("@") == 2


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_call_can_name_some_of_the_party(table, system):
    await make_party(table, system)
    out = await table.play(
        f"as gm\n/call skill:{SYSTEMS[system].example_skill} character:Ash, Cole"
    )
    assert out.pinged == ["ann", "cat"]
    assert "no character still to roll" in await table.play("as bob\npress Roll")
    shown = tally(await table.play("as ann\npress Roll"))
    assert "**1 of 2** rolled" in shown and "Waiting for **Cole**" in shown
    out = await table.play("as gm\npress GM: roll the rest")
    assert "**2 of 2** rolled" in tally(out) and "Roll" not in out.buttons


async def test_the_tally_follows_luck_corrections_undo_and_redo(table):
    await table.play(f"{CALL}\n/character set character:Ash field:LCK value:3")
    assert "1 failed" in tally(await table.play("as ann\ndice 3\npress Roll"))
    assert "rolled: 1 succeeded." in tally(await table.play("restart\npress Luck"))
    assert "rolled: 1 failed." in tally(await table.play("as gm\n/undo"))
    out = await table.play("/undo")
    assert "rolled" not in tally(out) and "Roll" in out.buttons
    assert "rolled: 1 failed." in tally(await table.play("/redo"))
    out = await table.play("dice 9 1\npress GM: roll the rest")
    assert "**3 of 3** rolled: 1 succeeded, 2 failed." in tally(out)
    assert "2 succeeded, 1 failed." in tally(await table.play("/correct modifier:5"))
    out = await table.play("/undo\n/undo")
    assert "Waiting for **Cole**" in tally(out) and "Roll" in out.buttons
    out = await table.play("/undo\n/undo\n/undo\n/undo")
    assert "This call was undone" in tally(out) and "Roll" not in out.buttons


async def test_a_secret_call_counts_heads_and_no_more(table):
    shown = tally(await table.play(f"{CALL} secret:True\nas ann\ndice 9\npress Roll"))
    assert "**1 of 3** rolled: **Ash**." in shown
    assert not any(word in shown for word in ("ucce", "✅", "against", "(15)", "**20**"))


async def test_status_tells_the_gm_who_has_not_rolled(table):
    out = await table.play(f"{CALL}\nas ann\npress Roll\nas gm\n/status")
    assert "waiting for **Bram**, **Cole** to roll **Notice**" in out
    assert "**2 of 3**" in tally(await table.play("as bob\nin dm\n/status\npress Roll"))
    assert "**3 of 3**" in tally(await table.play("as gm\nin table\npress Roll the rest"))


async def test_a_nudge_pings_the_late_and_a_deadline_rolls_for_them(table):
    await set_option(table, "nudge", "1 hour")
    await set_option(table, "deadline", "4 hours")
    assert "Any roll that is left is made <t:" in await table.play(CALL)
    out = await table.play("as ann\npress Roll\nrestart\nwait 61m")
    assert out.pinged == ["bob", "cat"] and out.public.count("⏰") == 1
    assert "**2 of 3**" in tally(await table.press("Roll", on=out, who="bob"))
    assert not (await table.play("wait 2h")).posts
    out = await table.play("wait 1h")
    assert "**3 of 3**" in tally(out) and "GM acted" not in out
    assert not (await table.play("wait 1w")).posts


async def test_a_call_promises_no_roll_once_deadlines_are_off(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(CALL)
    assert "Any roll" not in tally(await set_option(table, "deadline", "off"))
    assert "Any roll" not in await table.play("as ann\n/status")


async def test_an_answered_or_undone_call_stays_quiet(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(f"{CALL}\npress GM: roll the rest\n/call skill:Notice\n/undo")
    assert not (await table.play("wait 2h")).posts


@pytest.mark.parametrize(
    "elsewhere",
    ["deny cat", "in private\nallow ann\nallow bob", "in whisper\nallow ann\nallow bob"],
)
async def test_a_deadline_leaves_the_roll_of_one_who_cannot_see_the_call(table, elsewhere):
    await set_option(table, "deadline", "1 hour")
    await table.play(f"{SCOUTS}\nas gm\n{elsewhere}\nallow bot\n/call skill:Notice target:15")
    out = await table.play("restart\nwait 61m")
    assert "**2 of 3**" in tally(out) and "Waiting for **Cole**" in tally(out)
    assert "cannot see this channel: **Cole**" in out.public and out.pinged == ["gm"]
    assert out.public.count("@gm") == 1
    assert not (await table.play("wait 1w")).posts
    assert "**3 of 3**" in tally(await table.play("allow cat\nas cat\npress Roll"))


async def test_a_deadline_goes_by_who_can_see_the_call_when_it_passes(table):
    await set_option(table, "deadline", "1 hour")
    await table.play(f"{SCOUTS}\nas gm\ndeny cat\n/call skill:Notice\nallow cat")
    assert "**3 of 3**" in tally(await table.play("wait 61m"))
    await table.play("/call skill:Notice character:Cole\ndeny cat")
    out = await table.play("wait 61m")
    assert "cannot see this channel" in out and "are made" not in out
    assert "**1 of 1**" in tally(await table.play("press GM: roll the rest"))


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_call_stops_waiting_for_the_dead(table, system):
    await call_then_kill(table, system)
    assert "waiting for" not in await table.play("as ann\n/status")
    assert "waiting for **Bram** to roll" in await table.play("as gm\n/status")
    out = await table.play("as bob\npress Roll")
    assert "**1 of 2** rolled" in out and "Waiting for" not in out
    assert "waiting for" not in await table.play("as gm\n/status")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_calls_timers_pass_over_the_dead(table, system):
    await call_then_kill(table, system)
    assert (await table.play("wait 13h")).pinged == ["bob"]
    out = await table.play("wait 12h")
    assert "**1 of 2** rolled" in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_dead_are_not_called_on(table, system):
    await make_party(table, system, TWO)
    out = await table.play(f"{KILL}\n/call skill:{SYSTEMS[system].example_skill}")
    assert out.pinged == ["bob"]


@pytest.mark.parametrize(("skill", "asked"), [("Per", False), ("HT", True)])
async def test_the_unconscious_are_asked_only_for_what_they_can_roll(table, skill, asked):
    await make_party(table, "gurps", TWO)
    await table.play(
        f"/call skill:{skill}\n/character set character:Ash field:unconscious value:yes"
    )
    assert ("waiting for **Ash**" in await table.play("as ann\n/status")) == asked
    assert "waiting for **Ash**" in await table.play("as gm\n/heal target:Ash\nas ann\n/status")


async def test_a_call_warns_of_those_who_cannot_see_it(table):
    await make_party(table, "paraspace", PAIR)
    assert "cannot see" not in await table.play("/call skill:Notice")
    for place in ("private", "whisper"):
        out = await table.play(f"in {place}\nallow ann\n/call skill:Notice")
        assert "⚠ @bob cannot see this channel" in out and "cannot see" not in out.public


async def test_a_call_that_an_import_ended_says_so(table):
    await make_party(table, "paraspace", PAIR)
    out = await table.play("/call skill:Notice\n/campaign export")
    await table.play(f"/campaign import file:{next(iter(out.files))}\npress Replace")
    assert "no longer open" in await table.play("as ann\npress Roll")


@pytest.mark.parametrize("place", ["table", "other"])
async def test_the_answers_to_a_call_outlast_an_import(table, place):
    out = await table.play(f"{CALL}\nas bob\npress Roll\nas gm\n/campaign export")
    await table.play(f"in {place}\n/campaign import file:{next(iter(out.files))}")
    await table.play("press Replace" if place == "table" else "press Import")
    for person in ("ann", "gm"):
        assert "**Bram**, Notice" in await table.play(f"as {person}\n/status")


async def test_a_secret_call_keeps_back_a_modifier_typed_in_the_skill(table):
    await make_party(table, "gurps", ASH)
    assert "secret **Will** check from" in await table.play("/call skill:Will-2 secret:True")


async def test_undoing_a_roll_reopens_a_call_whose_last_member_was_dead(table):
    await table.play(f"{CALL}\n/damage target:Cole amount:900\npress GM: roll the rest")
    out = await table.play("/undo")
    assert "Waiting for **Bram**" in tally(out) and "Roll" in out.buttons
    assert "**Bram**, Notice" in await table.play("as bob\npress Roll")


@pytest.mark.parametrize("back", ["/undo\n/undo", "/heal target:Ash"])
async def test_a_call_gets_its_buttons_back_with_whoever_was_dead(table, back):
    await table.play(f"{CALL}\nas bob\npress Roll\n{KILL}\nas cat\npress Roll")
    *before, last = back.split("\n")
    await table.play("\n".join(["as gm", *before]))
    out = await table.play(last)
    assert "Waiting for **Ash**" in tally(out) and "Roll" in out.buttons
