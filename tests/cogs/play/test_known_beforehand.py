"""What a player needs to know is shown where they look, and before it is too late."""

import re

from tests.cogs.games import character, fight, line_up
from tests.cogs.play.test_passes_with_reasons import REX, duel


async def test_orders_for_area_fire_blanket_everyone_named(table):
    await duel(table, "Rifle, Assault", thugs=2)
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


async def test_the_sheet_counts_a_mounted_sight(table):
    await table.play(f"{REX}\n/gear add item:Gun Sight, Laser character:Rex\nas ann")
    bare = re.search(r"(\d+)%\*\* to hit", str(await table.play("/sheet")))
    assert "+40 to strike" in await table.play("/gear use item:laser sight")
    assert f"**{int(bare[1]) + 40}%** to hit with its laser sight" in await table.play("/sheet")


async def test_no_chance_is_shown_as_negative(table):
    await table.play(f"{REX}\n/gear add item:Trebuchet character:Rex")
    await table.play("/character set character:Rex field:Agl value:1")
    await table.play("/gear add item:Metal Plate (Suit) character:Rex\nas ann")
    out = await table.play(
        "/gear wear item:Metal Plate\n/gear drop item:knife\n/gear drop item:Pistol, Medium\n/sheet"
    )
    assert "**1%** to hit untrained (a natural 01, as -" in out
    assert "Dodge **1%** (a natural 01" in out and "**-" not in out


async def test_worn_armour_shows_what_is_left(table):
    await table.play(f"{REX}\n/gear add item:Plastic Flexible (Suit) character:Rex")
    await table.play("/gear wear item:Plastic Flexible character:Rex")
    out = await table.play("/damage target:Rex amount:5 armour:true")
    left = (await character(table, "Rex")).items[-1]
    assert left.wear == 5 and "Body left)" in out
    assert "stops **5** damage, with " in await table.play("as ann\n/sheet")


async def test_buckshot_reaches_each_target_at_its_own_range(table):
    await table.play(
        f"{REX}\n/gear add item:Pump Shotgun character:Rex\n/init start\n/map new size:14x6\n"
        "/init join character:Rex at:A6\n"
        "/init add name:Thug count:2 figures:con 60, speed 1 at:H1:H2\ndice 10 1 1\n/init begin"
    )
    out = await table.play("as ann\ndice 99\n/attack target:Thug 1, Thug 2 weapon:shotgun")
    assert "**Thug 1** with Shotgun, Pump or Autoloader at 17 m" in out
    assert "**Thug 2** with Shotgun, Pump or Autoloader at 16 m" in out


async def test_a_trance_is_asked_about_and_orders_wait_for_its_end(table):
    await table.play(f"{REX}\n/character set character:Rex field:talents value:Psyche Healing")
    await table.play(
        "/damage target:Rex amount:15\n/init start\n/init join character:Rex\n"
        "/init add name:Thug figures:con 60, speed 1\ndice 10 1\n/init begin\nas ann"
    )
    out = await table.play("/cast power:psyche healing amount:5")
    assert "works in Round 7" in out and not (await character(table, "Rex")).fight_state.trance
    assert "is entranced" in await table.play("press Go ahead")
    out = await table.play("/orders")
    assert "Orders for **Rex**, Round 8" in out and "no turn to use before Round 8" in out
    await table.play("as gm\n" + "/init next\n" * 7)
    assert (await fight(table)).round >= 8
    assert (await fight(table)).combatants[(await character(table, "Rex")).id].last_attack


async def test_the_builder_says_what_a_career_moved(table):
    await table.play("/setup system:imperium\nas ann\ndice 15 65 74 15 10 1 65")
    await table.play("/character create name:Brick\nchoose Bear (Grizzly or Polar)")
    out = await table.play("choose Career: Security")
    assert "To meet it, " in out and "Dex went from" in out
    assert "Base to Strike 5" in out and "⚠" in out


async def test_the_export_says_whose_gear_was_kept_back_and_where(table):
    await table.play(
        f"{REX}\nin private\n/init start\n/init join character:Rex\n"
        "/init add name:Assassin figures:con 5\n/gear add item:Beamer character:Assassin\n"
        "/init begin\n/damage target:Assassin amount:500\n/init end\nin table"
    )
    out = await table.play("/campaign export")
    assert "Spoils that were kept back in #private" in out and "the gear of **Assassin**" in out


async def test_a_miss_and_a_dodge_read_as_two_attacks(table):
    await table.play(
        f"{REX}\n/init start\n/init join character:Rex\n"
        "/init add name:Thug figures:con 60, speed 1, agl 60\ndice 10 1\n/init begin"
    )
    out = await table.play("as ann\ndice 99 40 2\n/orders")
    assert "misses **Thug**; **Thug** defends against another attack by **Rex**" in out


async def test_a_saved_encounter_keeps_orders_for_several_at_once(table):
    await table.play(
        "/setup system:gurps\n/init start\n/init add name:Orc count:2\n"
        "/init add name:Knight side:Watch\n"
        "/orders character:Knight target:Orc 1, Orc 2 at once mode:double\n"
        "/encounter save name:Gate\n/init end\n/encounter start name:Gate begin:False"
    )
    knight = (await fight(table)).combatants[(await character(table, "Knight")).id]
    assert len(knight.orders.then.targets) == 2
