"""Whether someone who began a Round down or hindered acts in it once that changes."""

import pytest

from tests.cogs.games import fight, line_up, muster, order_of_play, set_option
from tests.cogs.play.scenes import FANG_AND_RAIDER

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


FREED = ("/effect target:Fang name:Entangled", "/effect target:Fang name:Entangled remove:True")
ARMED = (
    "/gear drop character:Fang item:Pistol, Medium\n/gear drop character:Fang item:Knife\n"
    "/gear drop character:Fang item:Hand Axe",
    "/gear add character:Fang item:Pistol, Medium",
)


@pytest.mark.parametrize(
    ("change", "speed", "sides", "shoots"),
    [
        (FREED, 60, "off", True),
        (ARMED, 60, "off", True),
        (FREED, 1, "off", False),
        (FREED, 1, "on", True),
    ],
)
async def test_whoever_can_shoot_before_their_count_has_the_missile_phase(
    table, change, speed, sides, shoots
):
    await table.play(f"{FANG_AND_RAIDER}/init set name:Raider figures:speed {speed}\n{change[0]}")
    await set_option(table, "sides", sides)
    await table.play(f"as gm\ndice 5 5\n/init begin\n{change[1]}")
    if (await order_of_play(table))[0] == "Raider":
        prompt = await table.play("/init next")
        assert ("too late to shoot" in prompt) != shoots
    out = await table.play("as ann\ndice 99\n/attack target:Raider weapon:Pistol, Medium")
    assert ("misses" if shoots else "The missile phase is over") in out
