"""On a map, a shooter on orders goes where the shot could hit, and keeps their weapon."""

import pytest

from tests.cogs.games import character

ARCHER = """
    as ann
    /character create name:Kest template:Scout
    /gear buy item:longbow
    /gear buy item:10 arrows
    /gear equip item:longbow
    as gm
    /character set character:Kest field:Bow value:3
    /map new size:16x5
"""


async def round_on_orders(table, ground, goblin, kest, orders=""):
    await table.play(f"""{ARCHER}
        {ground}
        /init add template:Goblin at:{goblin}
        /init join character:Kest at:{kest}
        dice 1 10
        /init begin
        /orders actions:pass
        as ann
    """)
    return await table.play(f"dice {'1 ' * 12}\n/orders {orders}")


async def arrows_shot(table):
    return 10 - (await character(table, "Kest")).belongings.items["Arrow"]


async def test_an_archer_passes_a_covered_view_for_the_first_clear_one(table):
    ground = "/map draw what:wall at:B2:B5\n/map draw what:cover at:D3:D4"
    out = await round_on_orders(table, ground, "E3", "A1")
    assert "moves to C1" in out and "Sword" not in out
    assert await arrows_shot(table)


@pytest.mark.parametrize("orders", ["", "weapon:longbow"])
@pytest.mark.parametrize(("cover", "goblin"), [("F3", "G3"), ("I3", "J3")])
async def test_an_archer_gets_round_cover_in_one_move_or_more(table, cover, goblin, orders):
    out = await round_on_orders(table, f"/map draw what:cover at:{cover}", goblin, "B3", orders)
    assert "Sword" not in out and "next to" not in out and "could beat" not in out
    assert await arrows_shot(table)


async def test_an_archer_who_could_hit_from_nowhere_says_why_they_change_weapon(table):
    out = await round_on_orders(table, "/map draw what:cover at:F3", "G3", "B3", "modifier:-20")
    assert out.public.count("has no shot that could hit") == 1 and "changing to Sword" in out


async def gurps_archer(table, ground, thug, modifier):
    """Ash shoots at skill 12, and needs 3 for a roll. The map's squares are a yard."""
    await table.play(f"""
        /setup system:gurps
        as ann
        /character create name:Ash template:Guard
        as gm
        /character set character:Ash field:Skill value:Archery 12
        /gear drop item:Watch Sword character:Ash
        /gear drop item:Watch Shield character:Ash
        /gear add item:Hunting Bow character:Ash
        /gear equip item:Hunting Bow character:Ash
        /map new size:24x5
        {ground}
        /init join character:Ash at:A1
        /init add name:Thug at:{thug} figures:skill 12, damage 2d pi bullet
        /init begin
        as ann
    """)
    return await table.play(f"/orders modifier:{modifier}")


async def test_a_gurps_archer_closes_in_when_range_and_cover_together_leave_no_roll(table):
    out = await gurps_archer(table, "/map draw what:cover at:V1", "W1", -8)
    assert "**Ash** moves" in out and "no roll" not in out


async def test_a_gurps_archer_passes_a_view_that_leaves_no_roll(table):
    """From B1 or C1 the range is -2. With -3 and a guessed PD of 3, cover's -2 is too much."""
    ground = "/map draw what:wall at:B2:B5\n/map draw what:cover at:D3:D4"
    assert "moves to C1" in await gurps_archer(table, ground, "E3", -3)
