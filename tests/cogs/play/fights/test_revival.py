"""Whether someone who began a Round down acts in it once they are healed."""

import pytest

from tests.cogs.games import fight, line_up, muster, order_of_play, set_option

FELL = "dice 6 6 6\n/damage target:Bram amount:900"


async def next_round(table):
    number = (await fight(table)).round
    while (await fight(table)).round == number:
        await table.play("/init next")


@pytest.mark.parametrize("order", [("Ash", "Bram", "Thug"), ("Thug", "Ash", "Bram")])
async def test_whoever_a_power_wakes_before_their_place_takes_their_turn(table, order):
    await line_up(table, *order)
    await table.play("/character set character:Ash field:power value:Mend 13, 1 QP, heals all")
    await table.play("dice 6 6 6\n/damage target:Bram amount:6")
    await next_round(table)
    if order[0] == "Thug":
        await table.play("/init next")
    out = await table.play("as ann\ndice 3 3 3\n/cast power:Mend target:Bram")
    assert "**Bram** is up" in out and (await fight(table)).round == 2


async def test_whoever_is_healed_after_their_place_waits(table):
    await line_up(table, "Ash", "Bram", "Thug")
    await table.play(FELL)
    await next_round(table)
    out = await table.play("/init next\n/heal target:Bram")
    assert "acts again from the next Round" in out and await order_of_play(table) == ["Thug"]
    await next_round(table)
    assert await order_of_play(table) == ["Ash", "Bram", "Thug"]


async def test_a_second_revival_gives_no_second_turn(table):
    await line_up(table, "Ash", "Bram", "Thug")
    await table.play(FELL)
    await next_round(table)
    await table.play("/heal target:Bram\n/action name:Do Nothing character:Bram")
    await table.play(f"{FELL}\n/heal target:Bram")
    assert await order_of_play(table) == ["Ash", "Thug"]


async def test_a_side_at_a_time_the_healed_act_with_their_side(table):
    await line_up(table, "Bram", "Ash", "Thug")
    await set_option(table, "sides", "on")
    await table.play(FELL)
    await next_round(table)
    await table.play("/heal target:Bram")
    assert await order_of_play(table) == ["Bram", "Ash", "Thug"]


@pytest.mark.parametrize(("system", "acts"), [("imperium", True), ("paraspace", False)])
async def test_only_paraspace_fixes_a_round_as_it_begins(table, system, acts):
    await muster(table, system, {"bob": "Bram"})
    await table.play(f"{FELL}\n/init begin")
    for goblin in ("Goblin 1", "Goblin 2"):
        await table.play(f"/init set name:{goblin} initiative:99")
    if acts:
        # With a gun, a goblin's place is in the missile phase, which comes first.
        await table.play("/gear add item:Laser Pistol character:Goblin 1")
        await next_round(table)
        await table.play("/init set name:Goblin 1 initiative:99")
    out = await table.play("/heal target:Bram")
    assert ("Bram" in await order_of_play(table)) == acts
    assert ("acts again from the next Round" in out) != acts
