"""Orders that were accepted never end in a pass without saying why."""

from tests.cogs.games import line_up, set_option

REX = "/setup system:imperium\nas ann\n/character create name:Rex template:Gorilla Security\nas gm"


async def duel(table, *items, thugs=1):
    await table.play(REX)
    for item in items:
        await table.play(f"/gear add item:{item} character:Rex")
    await table.play(
        "/init start\n/init join character:Rex\n"
        f"/init add name:Thug count:{thugs} figures:con 60, speed 1\ndice 10 1 1\n/init begin"
    )
    await table.play("as ann")


async def test_orders_for_another_weapon_are_refused_between_two_shots(table):
    await duel(table, "Rifle, Assault")
    await table.play("dice 99\n/attack target:Thug")
    for how in ("weapon:knife", "weapon:assault mode:area"):
        out = await table.play(f"/orders {how}")
        assert "can only go on with" in out and "Orders for" not in out and not out.public, out
    await table.play("dice 99\n/attack target:Thug")
    assert "Orders for **Rex**, Round 2" in await table.play("/orders weapon:knife")


async def test_a_step_that_must_wait_says_so(table):
    await duel(table)
    await table.play("dice 99\n/attack target:Thug")
    out = await table.play("/orders actions:reload, pass")
    assert "**Rex** passes: the next step must wait for the next Round." in out


async def test_a_second_shot_with_nobody_in_range(table):
    await duel(table, thugs=2)
    await table.play("dice 99\n/attack target:Thug 1")
    out = await table.play("/orders target:Thug 2 range:900")
    assert "**Rex** passes: the foe is out of reach." in out


async def test_a_weapon_that_is_not_ready(table):
    await duel(table, "Mortar")
    await table.play("dice 99\n/orders weapon:Mortar repeat:True\nas gm")
    await table.play("dice 10 1\n/init next")
    out = await table.play("/init next")
    assert "**Rex** passes: the weapon is not ready to fire again." in out


async def test_the_stunned_are_said_to_be(table):
    await line_up(table, "Orc", "Ash")
    await table.play("as ann\n/orders\nas gm\n/effect target:Ash name:Stunned duration:3 rounds")
    assert "passes: they are stunned." in await table.play("dice 6 6 6\n/init next")


async def test_overdue_orders_say_what_they_give_up(table):
    await duel(table)
    await table.play("as gm")
    await set_option(table, "deadline", "1 hour")
    await table.play("/init set name:Thug hidden:true\nas ann\n/orders actions:attack, attack")
    out = await table.play("wait 61m")
    assert "**Rex** skips a step." in out and "**Rex** passes: the orders cannot be" in out


async def test_the_smitten_dare_not_attack(table):
    await table.play(
        "/setup system:paraspace\nas ann\n/character create name:Odile template:Cleric\nas gm\n"
        "/xp award amount:500\nas ann\n/xp attempt advance:smite to:1\ndice 50 50\npress Attempt\n"
        "as gm\n/init start\n/init join character:Odile\n/init add name:Skeleton\n"
        "dice 10 1\n/init begin\nas ann\ndice 2 1 10\n/cast power:smite\n/orders actions:pass"
    )
    assert "passes: they dare not attack any foe." in await table.play("as gm\n/orders")
