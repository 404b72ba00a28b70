"""Fights in threads, across channels and at their largest, and commands with no fight."""

import pytest

from rules.service.admin import validation
from tests.cogs.games import EVERY_SYSTEM, PARTY, character, fight, line_up, make_party, stored
from tests.cogs.random_game import RandomGame


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_random_game_can_be_played_on_ended_and_undone(table, system):
    game = RandomGame(table, 1)
    await game.set_up(system)
    await game.play(70)
    await game.play_out_the_round()
    await game.check_luck()
    seen = await stored(table)
    assert not validation.problems(await seen.store.read(seen.caller.server), seen.store)
    await game.end_and_undo_it_all()


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_hundred_of_the_longest_names_fit_discord(table, system):
    game = RandomGame(table, 7)
    await game.set_up(system, {p: (name + "🐉_*" * 20)[:60] for p, name in PARTY.items()}, 0)
    await game.watch(table.play(f"/init add name:{'_🐉' * 30} count:95"))
    assert "at most 100" in await table.play("/init add name:One more")
    for line in (
        "/effect target:NPCs name:" + "*" * 60,
        "/init next all:true",
        "/init show private:true",
        "press Orders",
        "/orders character:party",
        "/orders repeat:true",
        "press Details",
        "/status",
        "/log",
    ):
        await game.watch(table.play(line))
    await game.end_and_undo_it_all()


async def test_a_thread_has_its_own_fight_and_its_channels_system(table):
    await table.play("/setup system:gurps here:true\nas ann")
    await table.play("/character create name:Ash template:Guard\nin side")
    await table.play("/character create name:Elm template:Scout")
    assert "**Elm**, Notice" in await table.play("/check skill:Notice")
    assert "this channel plays ParaSpace" in await table.play("/check Notice character:Ash")

    await table.play("as gm\nin table\n/init start\nin thread\n/init start")
    assert "**Ash** joins" in await table.play("as ann\n/init join")
    assert (await fight(table, "thread")).system == "gurps" and not (await fight(table)).combatants
    assert "in a fight in #thread" in await table.play("in table\n/init join")
    assert "fight is going on" in await table.play("as gm\n/setup system:paraspace here:true")
    assert "**Game:** ParaSpace" in await table.play("/setup")


async def test_a_gm_ends_a_fight_from_anywhere_and_awards_once(table):
    await line_up(table, "Ash", "Goblin")
    await table.play("as bob\n/character create name:Bram template:Guard\nas gm\nin side")
    assert "/init end channel" in await table.play("/init end")
    out = await table.play("/init end channel:table")
    told = [post.place for post in out.posts if "The fight is over" in post.text]
    assert out.private and told == ["table"] and await fight(table) is None
    assert "use `/undo` there" in out

    start = [(await character(table, name)).xp for name in ("Ash", "Bram")]
    await table.play("in table\npress Award XP\nfill amount:3")
    assert "no longer works" in await table.play("press Award XP")
    assert [(await character(table, name)).xp for name in ("Ash", "Bram")] == [
        start[0] + 3,
        start[1],
    ]


async def test_a_kept_npc_can_join_hidden(table):
    await line_up(table, "Ash")
    await table.play("/character create name:Quux template:Brute npc:true")
    out = await table.play("/init join character:Quux hidden:true")
    assert out.private and "Quux" not in out.public
    assert "Quux" not in (await table.play("/init end")).public
    assert not (await character(table, "Quux")).hidden


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_fights_commands_say_first_that_there_is_no_fight(table, system):
    await make_party(table, system, {"ann": "Ash"})
    for line in ("begin surprised:Players", "remove name:Goblins", "set name:Orc initiative:3"):
        assert "There is no fight in this channel" in await table.play(f"/init {line}")


async def test_a_figure_that_would_fell_a_fighter_is_set_only_where_they_fight(table):
    await line_up(table, "Ash", "Orc")
    edit = "/character set character:Ash field:"
    assert "Do this there" in await table.play(f"in side\n{edit}unconscious value:yes")
    assert "ST 12" in (await table.play(f"{edit}ST value:12")).public
    assert "**Orc** is up" in await table.play(f"in table\n{edit}unconscious value:yes")


@pytest.mark.parametrize("system", ["paraspace", "imperium"])
async def test_the_end_of_a_fight_tells_of_effects_that_outlast_it(table, system):
    await table.play(f"/setup system:{system}\nas ann\n/character create name:Raz template:Scout")
    await table.play("as gm\n/init start\n/init join character:Raz\n/init add name:Orc")
    await table.play("/init begin\n/effect target:Raz, Orc name:Blinded")
    out = await table.play("/init end")
    assert "**Raz** is left with: Blinded" in out and out.public.count("is left with") == 1
