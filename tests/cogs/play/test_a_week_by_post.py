"""Who is pinged, and what is waited for, when a deadline passes or the last foe falls."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party, muster

every_system = pytest.mark.parametrize("system", EVERY_SYSTEM)
DEADLINE = "/setup\nchoose Deadline\nchoose 24 hours\n"
KEST = "as ann\n/character create name:Kest template:Scout\nas gm\n"
FIGHT = KEST + "/init start\n/init join character:party\n"


@pytest.mark.parametrize("go_ahead", [True, False])
async def test_only_a_player_who_was_awaited_loses_the_choice_of_defence(table, go_ahead):
    await table.play(DEADLINE + "/setup\nchoose NPCs go ahead\n" * go_ahead + FIGHT)
    await table.play("/init add template:Goblin\ndice 10 1\n/init begin\n/orders repeat:True")
    await table.play("as ann\ndice 1 1 1 1 1 1 10 1\n/orders actions:pass repeat:True")
    await table.play("/defence ask")
    assert ("Choose a defence" in await table.play("wait 25h")) != go_ahead


async def test_the_gm_is_told_when_the_last_foe_falls_during_an_ambush(table):
    await table.play(FIGHT + "/init add template:Goblin figures:hp 6")
    await table.play("/init add template:Goblin name:Lurker hidden:True")
    await table.play("dice 10 1 9\n/init begin\n/orders")
    out = await table.play("as ann\ndice 10 1 1 10\n/orders")
    assert sorted(out.pinged) == ["ann", "gm"] and "End fight" not in out.buttons
    assert "but someone unseen took part" in out.public and "Lurker" not in out


async def win(table, system, lurker):
    await muster(table, system, {"ann": "Ash", "bob": "Bo"}, goblins=1)
    await table.play(DEADLINE + "/init add name:Lurker hidden:True\n" * lurker + "/init begin")
    await table.play("/init set name:Ash initiative:99")
    await table.play("/damage target:Goblin amount:900")


@every_system
@pytest.mark.parametrize("lurker", [True, False])
async def test_no_deadline_runs_in_a_won_fight_until_play_goes_on(table, system, lurker):
    await win(table, system, lurker)
    out = await table.play("wait 25h\nwait 25h")
    assert not out.pinged and not out.public
    await table.play("/init next")
    assert (await table.play("wait 25h")).public


@pytest.mark.parametrize("reopen", ["/undo", "/init add name:Rat"])
async def test_reopening_a_won_fight_starts_its_deadline(table, reopen):
    await win(table, "paraspace", False)
    assert "ann" in (await table.play(reopen)).pinged
    assert "time ran out" in await table.play("wait 25h")


@every_system
async def test_someone_met_can_be_looked_up_by_dm(table, system):
    await make_party(table, system, {"ann": "Ash"})
    template = {"imperium": "Wolf Scout"}.get(system, "Average")
    await table.play(f'as gm\n/character create name:Marta template:"{template}" npc:True')
    assert "no entry" in await table.play("as ann\nin dm\n/lookup Marta")
    await table.play("as gm\nin table\n/character introduce character:Marta")
    for typed in ("Marta", "MARTA"):
        assert "whom the party has met" in await table.play(f"as ann\nin dm\n/lookup {typed}")


async def test_someone_met_in_private_is_not_found_by_an_outsiders_dm(table):
    await table.play(KEST + "/character create name:Marta template:Average npc:True")
    await table.play("in whisper\n/character introduce character:Marta")
    for typed in ("Marta", "Mart"):
        assert "whom the party has met" not in await table.play(f"as ann\nin dm\n/lookup {typed}")


@pytest.mark.parametrize("word", ["v", "v.", "versus"])
async def test_a_post_takes_other_spellings_of_vs(table, word):
    await table.play(KEST)
    out = await table.play(f"as ann\ndice 5\n/say I look [[Notice {word} 15]]")
    assert "Success" in out.public or "success" in out.public
    assert "To compare dice" in await table.play(f"/say [[2d6 {word} 7]]")


PAIR = "as bob\n/character create name:Wren template:Scout\n" + FIGHT


async def test_orders_for_a_hidden_npc_who_is_not_up_post_nothing(table):
    await table.play(PAIR + "/init add template:Goblin\ndice 1 10 1\n/init begin")
    await table.play("as bob\n/orders actions:pass repeat:True\nas gm\n/orders actions:pass")
    await table.play("as ann\ndice 1 10 1\n/orders actions:pass")
    out = await table.play("as gm\n/damage target:Goblin amount:200")
    assert "**Kest** is up" in out and "Next: run orders" in out.buttons
    await table.play("dice 1\n/init add template:Orc hidden:True")
    out = await table.play("/orders repeat:True")
    assert "Orders for **Orc**" in out and not out.public and not out.pinged


@pytest.mark.parametrize("change", ["actions:pass", "cancel:True"])
async def test_a_change_to_a_hidden_npcs_waiting_orders_posts_nothing(table, change):
    await table.play(FIGHT + "/init add template:Goblin name:Lurker hidden:True")
    await table.play("dice 10 1 1\n/init begin\n/orders actions:pass repeat:True")
    out = await table.play("as ann\ndice 10 1\n/orders actions:pass")
    assert "Round 2" in out and "**Kest** is up" in out
    out = await table.play(f"as gm\n/orders character:Lurker {change}")
    assert "**Lurker**" in out and not out.public and not out.pinged


@pytest.mark.parametrize(
    "again", ["/attack target:Wren", "/orders target:Wren actions:attack, pass"]
)
async def test_luck_ends_when_the_opponent_attacks_someone_else(table, again):
    await table.play("as dan\n/character create name:Zev template:Sorcerer")
    await table.play("as bob\n/character create name:Wren template:Scout\nas gm\n/init start")
    await table.play("/init join character:party\n/init add name:Thug figures:hit 15, damage 50")
    hit = await table.play("dice 1 1 10\n/init begin\ndice 5 5 5 5\n/attack target:Zev")
    offer = "You can still spend a point of Luck"
    assert offer in await table.play("as bob\n/init next\nas dan\n/status")
    await table.play(f"as gm\ndice 1 10\n{again}")
    assert offer not in await table.play("as dan\n/status")
    assert "too late for Luck" in await table.press("Luck", on=hit, who="dan")
    assert offer in await table.play("as gm\n/undo\nas dan\n/status")


async def test_an_undo_says_in_private_that_it_took_back_the_callers_orders(table):
    await table.play(FIGHT + "/init add template:Orc name:Lurker hidden:True")
    await table.play("dice 1 10\n/init begin\ndice 1 9\n/orders target:Kest repeat:True")
    out = await table.play("/undo")
    assert "orders that you gave **Lurker** are taken back too" in out
    assert "Lurker" not in out.public and "taken back" not in out.public


async def test_status_does_not_say_that_nothing_is_wanted_when_another_channel_waits(table):
    await table.play(KEST + "/say Hello\nin whisper\nallow ann\n/call skill:Notice")
    out = await table.play("as ann\nin table\n/status")
    assert "just now" not in out and "in this channel, but something is in another" in out


async def test_a_nudge_remembers_that_someone_unseen_took_part(table):
    await table.play("/setup\nchoose Nudge\nchoose 12 hours")
    await table.play(FIGHT + "/init add template:Goblin figures:hp 6")
    await table.play("/init add template:Goblin name:Lurker hidden:True")
    await table.play("dice 10 1 9\n/init begin\n/orders\nas ann\ndice 10 1 1 10\n/orders")
    out = await table.play("wait 13h")
    assert "has been waiting" in out and "End fight" not in out.buttons


async def test_paused_orders_name_no_deadline_once_the_fight_is_won(table):
    await table.play(DEADLINE + PAIR + "/init add template:Goblin figures:hp 1")
    await table.play("dice 1 10 1\n/init begin\n/orders actions:pass\nas bob\n/orders")
    out = await table.play("as ann\ndice 10 1 10\n/orders")
    assert "The GM can end the fight" in out and "by the deadline" not in out
