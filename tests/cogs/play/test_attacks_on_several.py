"""An attack on several foes at once stays one when it is made again."""

import pytest

from tests.cogs.games import character, fight, make_party


async def burst(table, gun="Rifle, Assault", at="Thug 1, Thug 2"):
    """Ash has fired on several and missed, and is up again in Round 2."""
    await table.play(f"""
        /setup system:imperium
        as ann
        /character create name:Ash template:Wolf Scout
        as gm
        /gear add item:{gun} character:Ash
        /init start
        /init join character:Ash
        /init add name:Thug count:3 figures:con 200, speed 1
        /init begin
        /orders actions:pass repeat:True
        as ann
        dice 100
    """)
    return await table.play(f"/attack target:{at} weapon:{gun}")


async def last_targets(table):
    now = await fight(table)
    return now.combatants[(await character(table, "Ash")).id].last_attack.targets


async def ids(table, *names):
    return tuple([(await character(table, name)).id for name in names])


@pytest.mark.parametrize("gun", ["Rifle, Assault", "Shotgun, Fully Automatic"])
async def test_same_again_fires_on_the_same_foes(table, gun):
    await burst(table, gun)
    out = await table.play("press Same again")
    assert "attack **Thug 1** and **Thug 2**" in out
    assert await last_targets(table) == await ids(table, "Thug 1", "Thug 2")


async def test_same_again_goes_on_against_those_who_are_left(table):
    await burst(table, at="Thug 1-3")
    await table.play("as gm\n/damage target:Thug 1 amount:5000\nas ann\npress Same again")
    assert await last_targets(table) == await ids(table, "Thug 2", "Thug 3")


async def test_the_orders_form_keeps_the_burst_and_it_outlasts_a_target(table):
    await burst(table, at="Thug 1-3")
    out = await table.play("press Orders\ndice 100\nfill extras:Every Round")
    assert "attack **Thug 1**, **Thug 2** and **Thug 3**" in out
    await table.play("as gm\n/init remove name:Thug 2\npress Same again\npress Next")
    assert await last_targets(table) == await ids(table, "Thug 1", "Thug 3")


async def test_same_again_keeps_a_double_attack_on_two_foes(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("""
        /init start
        /init join character:Ash
        /init add name:Thug count:2
        /init begin
        /init set name:Ash initiative:99
        as ann
        dice 6 6 5 6 6 5
        /attack target:Thug 1, Thug 2 mode:double
    """)
    assert "attack **Thug 1** and **Thug 2**" in await table.play("press Same again")


@pytest.mark.parametrize(
    ("at", "label"), [("Thug 1, Thug 3", "Thug 1 and Thug 3"), ("Thug 1-3", "Thug 1 and 2 others")]
)
async def test_repeat_says_that_it_fires_on_several(table, at, label):
    assert f"Repeat: {label} (Rifle, Assault)" in (await burst(table, at=at)).buttons


async def test_a_summary_has_one_line_for_a_blast_that_missed_them_all(table):
    await burst(table, "Shotgun, Fully Automatic")
    assert "**Ash** misses **Thug 1** and **2**" in await table.play("/status")
