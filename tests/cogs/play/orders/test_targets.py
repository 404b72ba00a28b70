"""Whom orders attack: the next foe, a random one, a group, or several at once."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, fight, line_up, muster
from tests.cogs.play.reading import ids, last_target, last_targets
from tests.cogs.play.scenes import burst, drop, rex_faces_thugs


async def ordered(table, *names):
    combatants = (await fight(table)).combatants
    return [name for name in names if combatants[(await character(table, name)).id].orders]


@pytest.mark.parametrize(
    ("target", "hit"),
    [
        ("Goblin", "Orc"),
        ("Goblin, Troll, Orc", "Troll"),
        ("only Goblin, Troll", "Troll"),
        ("Goblin, weakest", "Wolf"),
        ("weakest", "Wolf"),
        ("nearest", "Orc"),
    ],
)
async def test_the_next_foe(table, target, hit):
    await line_up(table, "Bram", "Ash", "Goblin", "Orc", "Troll", "Wolf")
    await table.play(f"as ann\n/orders target:{target}\nas gm\n/damage target:Wolf amount:5")
    await table.play("/init add name:Lurker hidden:true\n/damage target:Lurker amount:9")
    await table.play("/init set name:Lurker initiative:0")
    await drop(table, "Goblin")
    out = await table.play("as bob\n/init next")
    assert await last_target(table, "Ash") == hit and "paused" not in out and "Lurker" not in out


async def test_random_is_rolled_among_those_in_sight_and_a_correction_keeps_it(table):
    await line_up(table, "Ash", "Goblin", "Orc", "Troll")
    await table.play("/init add name:Lurker hidden:true\n/init set name:Lurker initiative:0")
    await table.play("as ann\ndice 6\n/orders target:random")
    assert await last_target(table, "Ash") == "Troll"
    await table.play("as gm\ndice 1\n/correct modifier:-1 character:Ash")
    assert await last_target(table, "Ash") == "Troll"


async def test_npcs_spread_out_and_each_keeps_to_its_foe(table):
    await line_up(table, "Goblin", "Orc", "Ash", "Bram")
    for name, face in (("Goblin", 2), ("Orc", 1)):
        await table.play(f"dice {face} 6 6 4\n/orders character:{name}")
    for _ in range(2):
        assert [await last_target(table, npc) for npc in ("Goblin", "Orc")] == ["Bram", "Ash"]
        await table.play("/init next\n/init next\ndice 6 6 4 6 6 4\n/orders")


async def test_orders_for_area_fire_blanket_everyone_named(table):
    await rex_faces_thugs(table, "Rifle, Assault", thugs=2)
    out = await table.play(
        "dice 2 3 3 3 3 3 3 3 3 3 3 3 3 50 50\n/orders target:all Thug weapon:assault mode:area"
    )
    assert "attack **Thug 1** and **Thug 2**" in out
    for name in ("Thug 1", "Thug 2"):
        assert (await character(table, name)).lost


async def test_orders_for_several_at_once_in_any_game(table):
    await line_up(table, "Orc", "Troll", "Ash")
    out = await table.play("as ann\n/orders target:Orc, Troll at once mode:double")
    assert "attack **Orc** and **Troll**" in out


async def test_the_orders_form_keeps_the_burst_and_it_outlasts_a_target(table):
    await burst(table, at="Thug 1-3")
    out = await table.play("press Orders\ndice 100\nfill extras:Every Round")
    assert "attack **Thug 1**, **Thug 2** and **Thug 3**" in out
    await table.play("as gm\n/init remove name:Thug 2\npress Same again\npress Next")
    assert await last_targets(table) == await ids(table, "Thug 1", "Thug 3")


@pytest.mark.parametrize("how", ["target:Ash", "actions:attack Ash"])
@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_gms_orders_set_only_her_foes_on_a_player(table, system, how):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play("/init add name:Friend side:Players")
    assert "side: **Friend**" in await table.play(f"/orders {how}")
    assert await ordered(table, "Goblin", "Friend") == ["Goblin"]
    await table.play("/init remove name:Goblin")
    assert "their own side" in await table.play(f"/orders {how}")
    await table.play(f"/orders character:Friend {how}")
    assert await ordered(table, "Friend") == ["Friend"]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_groups_bare_name_orders_an_attack_on_each_in_turn(table, system):
    await muster(table, system, {"ann": "Ash"})
    out = await table.play("as ann\n/orders target:goblin")
    assert "attack **Goblin 1** or else **Goblin 2**" in out


@pytest.mark.parametrize("turncoat", ["Orc side:Players", "Ash side:NPCs"])
@pytest.mark.parametrize("how", ["target:Orc", "target:Imp, Orc", "actions:attack Orc, pass"])
async def test_the_gm_is_told_of_orders_against_a_foe_who_becomes_an_ally(table, turncoat, how):
    await line_up(table, "Imp", "Orc", "Ash")
    await table.play(f"as ann\n/orders {how}\nas gm")
    assert "⚠" not in await table.play("/init set name:Orc side:Wolves")
    await table.play("/init set name:Orc side:NPCs")
    out = await table.play(f"/init set name:{turncoat}")
    assert "The orders of **Ash** are still against **Orc**" in out and "⚠" not in out.public
    assert "now fights for" in out.public


@pytest.mark.parametrize(
    ("given", "attacked"),
    [
        ("actions:move to Orc, attack", "attack **Orc**"),
        ("actions:move to Orc, attack target:Goblin", "attack **Goblin**"),
        ("actions:move to Bram, attack", "attack the first foe standing"),
        ("actions:move away from Orc, attack", "attack the first foe standing"),
    ],
)
async def test_with_no_map_the_attack_is_on_the_foe_moved_to(table, given, attacked):
    await line_up(table, "Bram", "Ash", "Goblin", "Orc")
    assert attacked in await table.play(f"as ann\n/orders {given}")


async def test_of_the_equally_weak_the_nearest_is_attacked(table):
    await table.play("as ann\n/character create name:Ash template:Warrior\nas gm")
    await table.play("/map new size:9x1\n/init join character:Ash at:A1")
    await table.play("/init add template:Bandit at:I1\n/init add template:Orc at:B1")
    await table.play("dice 10 1 1\n/init begin\nas ann\n/orders target:weakest actions:attack")
    assert await last_target(table, "Ash") == "Orc"
