"""An ordered step that takes several turns is followed until it is finished."""

import pytest

from tests.cogs.games import character, fight, line_up


async def with_an_empty_bow(table):
    await line_up(table, "Ash", "Thug")
    await table.play("""
        /gear add item:Hunting Bow character:Ash
        /character set character:Ash field:skill value:Archery 16
        as ann
        dice 6 6 5
        /attack target:Thug weapon:bow range:5 yards
        as gm
        /init next
        as ann
    """)


@pytest.mark.parametrize("order", ["reload", "reload Hunting Bow", "Reload, pass"])
async def test_a_reload_goes_on_until_the_weapon_is_loaded(table, order):
    await with_an_empty_bow(table)
    assert "1 more turn to go" in await table.play(f"/orders actions:{order}")
    assert "**Ash** reloads Hunting Bow: 1 shot" in await table.play("as gm\n/init next")
    assert not (await character(table, "Ash")).reloading


async def test_the_orders_end_with_the_reload(table):
    await with_an_empty_bow(table)
    await table.play("/orders actions:reload\nas gm\n/init next")
    assert "**Ash** is up" in await table.play("/init next")
    assert not any(one.orders for one in (await fight(table)).combatants.values())


@pytest.mark.parametrize("order", ["stand up", "get up", "stand up, stand up, pass"])
async def test_standing_up_from_the_ground_takes_both_its_turns(table, order):
    await line_up(table, "Ash", "Thug")
    await table.play("as ann\n/action name:Lie down\nas gm\n/init next\nas ann")
    assert "rises to kneel" in await table.play(f"/orders actions:{order}")
    assert "**Ash** stands up" in await table.play("as gm\n/init next")
