"""What /status tells of a fight's start and end, foes who come and go, and spoils."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, line_up, make_party, muster
from tests.cogs.play.reading import news_and_retractions, story
from tests.cogs.play.scenes import (
    ASH,
    BARRY,
    BEGIN,
    FANG,
    ODILE,
    PAIR,
    SET_FANGS,
    START,
    THUG,
    WREN,
    ash_faces_an_orc,
)

ESPER = (
    f"{FANG}\n{SET_FANGS}talents value:Psyche Healing\n"
    f"{SET_FANGS}MS value:10\n{SET_FANGS}Res value:10"
)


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
    assert "melee phase" not in (await news_and_retractions(table, "gm"))[0] + await story(table)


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


async def test_everyone_counts_the_same_lost_actions(table):
    await table.play(
        f"{BARRY}{WREN}{ODILE}{START}/init add name:Troll figures:hp 3000\ndice 9 5 3 1 1\n"
        "/init begin\n/orders actions:pass\nas ann\ndice 3 5 3 5\n"
        "/orders actions:attack, attack, attack, pass\nas bob\n/orders actions:aim, pass\n"
        "as cat\ndice 3 5\n/orders actions:pass"
    )
    for person in ("gm", "ann"):
        assert "costing 2 Actions" in await table.play(f"as {person}\n/status")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_players_are_told_that_a_foe_in_sight_has_left(table, system):
    await muster(table, system, PAIR)
    await table.play(
        "/init add name:Lurker hidden:True\n/init begin\nas ann\n/status\n"
        "as gm\n/init remove name:Goblin 1, Lurker"
    )
    out = await table.play("as ann\n/status")
    assert "**Goblin 1** leaves the fight" in out and "Lurker" not in out


@pytest.mark.parametrize("secret", [False, True])
async def test_those_who_were_called_learn_how_an_open_call_came_out(table, secret):
    await make_party(table, "paraspace", PAIR)
    await table.play(f"/call Notice target:5 secret:{secret}\nas bob\ndice 9\npress Roll")
    assert ("Success" in await table.play("as ann\n/status")) != secret


async def test_a_player_learns_that_a_secret_call_was_rolled_for_them_and_no_more(table):
    await make_party(table, "paraspace", PAIR)
    await table.play("/setup\nchoose Deadline\nchoose 1 hour\n/call Notice target:5 secret:True")
    await table.play("as bob\npress Roll")
    assert "secret roll" not in await table.play("/status")
    await table.play("dice 9\nwait 2h")
    out = await table.play("as ann\nin dm\n/status")
    assert f"**{PAIR['ann']}** makes a secret roll for the GM." in out
    assert out.text.count("secret roll") == 1 and "Success" not in out
    assert "secret roll" not in await table.play("/status")


async def test_spoils_say_when_they_were_left(table):
    await table.play(
        f"{BARRY}as gm\n/init start\n/init join character:party\n/init add template:Goblin\n"
        "/gear add item:Dagger character:spoils\n/init begin\n"
        "/damage target:Goblin amount:500\n/init end"
    )
    assert "Left <t:" in await table.play("as ann\n/status")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_status_tells_of_the_fights_end(table, system):
    await ash_faces_an_orc(table, system)
    assert "The fight is over" in await table.play("/init end\nas ann\n/status")


async def test_status_leaves_out_change_that_would_not_go_round(table):
    await muster(table, "paraspace", {"ann": "Ash", "bob": "Bram"}, goblins=1)
    await table.play("/init begin\n/gear add character:spoils item:1.01 un")
    await table.play("/damage target:Goblin amount:900\n/init end")
    assert "still to claim" in await table.play("as bob\n/status")
    assert "Left in the stash" in await table.play("press Split")
    assert "still to claim" not in await table.play("/status")


async def test_status_has_no_lone_heading_where_a_trance_ends(table):
    await table.play(f"{ESPER}\n/damage target:Fang amount:5\n{THUG}\n{BEGIN}")
    await table.play("as ann\n/cast power:Psyche Healing amount:3\npress Go ahead\n/status")
    await table.play("as gm\n" + "/init next\n" * 6)
    out = await table.play("as ann\n/status")
    assert "thanks to Psyche Healing" in out and "**Round 7**" not in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_status_tells_how_an_encounter_opened(table, system):
    await make_party(table, system, ASH)
    foe = (await table.play("suggest /encounter add name:Ford template:")).values[0]
    await table.play(f"""
        /encounter add name:Ford template:"{foe}"
        /encounter add name:Ford template:"{foe}" called:Lurker hidden:True
        /encounter set name:Ford opening:The bridge is burning.
        /encounter start name:Ford begin:False
    """)
    out = await table.play("as ann\nin dm\n/status")
    story = out.text.partition("Since you last looked")[2]
    assert "A fight starts." in story and "> The bridge is burning." in story and foe in story
    assert "Lurker" not in out
    assert "burning" not in await table.play("/status")
    await table.play("as gm\nin table\n/undo")
    out = await table.play("as ann\nin dm\n/status")
    assert "burning" in out.text.partition("no longer true")[2]


async def test_a_player_reads_the_heading_of_each_round_that_has_news_for_them(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("as ann\n/status\nas gm\n" + "/init next\n" * 2)
    await table.play("/effect target:Ash name:Hex\n" + "/init next\n" * 4)
    await table.play("/effect target:Goblin name:Boon\n/say Night falls.\n" + "/init next\n" * 2)
    rows = (await news_and_retractions(table))[0].splitlines()
    headings = [at for at, row in enumerate(rows) if row.startswith("**Round")]
    assert all(at + 1 not in headings and "From" not in rows[at + 1] for at in headings)
    for word, heading in (("Hex", "**Round 2**"), ("Night falls", "**Round 4**")):
        place = next(at for at, row in enumerate(rows) if word in row)
        assert rows[max(at for at in headings if at < place)] == heading
    assert "**Round 5**" not in rows


@pytest.mark.parametrize("hidden", [False, True])
async def test_a_surprise_is_news_unless_the_ambushers_are_hidden(table, hidden):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=0)
    await table.play(f"/init add name:Wolf hidden:{hidden}\n/init begin surprised:Players")
    assert ("Surprise!" in await table.play("as ann\n/status")) is not hidden


async def test_a_player_is_not_asked_for_orders_once_the_last_foe_has_fallen(table):
    await line_up(table, "Bram", "Ash", "Goblin")
    out = await table.play("/damage target:Goblin amount:500\nas ann\n/status")
    assert "Only one side is left standing" in out and "Give orders" not in out


async def test_the_last_effect_that_a_smiter_ends_is_told_too(table):
    await table.play(
        "/setup system:paraspace\nas ann\n/character create name:Odile template:Cleric\nas gm\n"
        "/xp award amount:500\nas ann\n/xp attempt advance:smite to:1\ndice 50 50\npress Attempt\n"
        "as gm\n/init start\n/init join character:Odile\n/init add name:Skeleton\n"
        "dice 10 1\n/init begin\n/orders actions:pass\n"
        "as ann\ndice 3 1 10\n/orders actions:cast smite, attack"
    )
    out = await table.play("/status")
    assert "**Skeleton**: Turned" in out and "Turned ends for **Skeleton**." in out


@pytest.mark.parametrize("hidden", [True, False])
async def test_a_holder_felled_by_an_edit_after_their_turn_is_seen_to_let_go(table, hidden):
    await line_up(table, "Thug", "Ash")
    await table.play("dice 1 2 2 1 1 1\n/action name:Grapple target:Ash modifier:unaware")
    await table.play(f"/init set name:Thug hidden:{hidden}\nas ann\n/status\nas gm")
    out = await table.play("/character set character:Thug field:unconscious value:yes")
    news = await table.play("as ann\n/status")
    assert "lets go of **Ash**" in out.public and "lets go of **Ash**" in news
    assert ("Thug" in news) != hidden and "wounds left" not in out.public


async def test_a_critically_failed_defence_names_the_attacker(table):
    await line_up(table, "Thug", "Ash")
    await table.play("dice 3 3 3 6 6 6 3 3 3 1\n/attack character:Thug target:Ash")
    out = await table.play("as ann\n/status")
    assert "**Ash** critically fails the Parry against **Thug**" in out
