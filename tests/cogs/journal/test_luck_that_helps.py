"""A press spends Luck only where it can help, and only on the roll that the player means.

A Warrior strikes at D10 + 14. An NPC with no template strikes and parries at D10 + 8.
"""

from tests.cogs.games import documents
from tests.cogs.journal.test_luck import WARRIORS, begin, damage, luck


async def goblins_attack(table, dice):
    await begin(table)
    await table.play("/defence standing:none character:Ash")
    await table.play("/init set name:Goblin 1 figures:damage 40")
    await table.play("/orders character:Bram actions:pass")
    await table.play("/orders character:Goblins actions:attack Ash, pass")
    return await table.play(f"as ann\ndice {dice}\n/init next")


async def test_a_blow_that_missed_offers_its_target_no_luck(table):
    out = await goblins_attack(table, "5 1")
    assert "**Goblin 2** misses" in out and await damage(table, "Ash")
    assert "Luck" not in out.buttons and "Luck" not in await table.play("/status")


async def test_luck_names_its_roll_first_if_the_message_tells_of_several(table):
    await goblins_attack(table, "5 5")
    asked = await table.play("press Luck")
    assert list(asked.buttons) == ["Ash: lower Goblin 2's strike"] and await luck(table) == 3
    assert "**Goblin 2** misses" in await table.play("press Ash: lower")
    assert await luck(table) == 2


async def test_luck_that_would_change_nothing_is_not_spent(table):
    await begin(table)
    # A strike of 5 against a parry of 18 is out of reach of even two points.
    await table.play("as ann\ndice 1 10\n/attack target:Goblin 1 modifier:-10")
    before = await documents(table)
    out = await table.play("press Luck")
    assert out.private and "would change nothing" in out and await documents(table) == before


async def test_two_points_can_turn_what_one_cannot(table):
    await begin(table)
    # 11 against 18.
    await table.play("as ann\ndice 1 10\n/attack target:Goblin 1 modifier:-4")
    assert "Ash: raise strike (needs a second point)" in (await table.play("press Luck")).buttons
    await table.play("press Ash: raise strike")
    out = await table.play("press Luck")
    assert "hits" in out and await luck(table) == 1
    assert "; 1 left" in out and "; 2 left" not in out


async def test_a_last_point_is_not_spent_where_it_would_take_two(table):
    await begin(table)
    await table.play("/character set character:Ash field:LCK value:1")
    await table.play("as ann\ndice 1 10\n/attack target:Goblin 1 modifier:-4")
    assert "would change nothing" in await table.play("press Luck") and await luck(table) == 1


async def test_luck_asks_before_it_moves_only_the_margin_of_a_check(table):
    assert "by 2" in await table.play(f"{WARRIORS}\nas ann\ndice 9\n/check skill:Q target:13")
    asked = await table.play("press Luck")
    assert list(asked.buttons) == ["Ash: raise check (same outcome)"] and await luck(table) == 3
    assert "**Success** by 7" in await table.play("press Ash: raise") and await luck(table) == 2


async def test_luck_asks_before_it_lessens_a_blow_that_kills_either_way(table):
    await begin(table)
    await table.play("/defence standing:none character:Ash")
    await table.play("/init set name:Goblin 1 figures:hit 30, damage 200")
    await table.play("/init next all:True\n/init next all:True")
    assert "Dead" in await table.play("dice 9\n/attack target:Ash")
    asked = await table.play("as ann\npress Luck")
    assert list(asked.buttons) == ["Ash: lower Goblin 1's strike (kills either way)"]
    assert await luck(table) == 3


async def test_luck_names_the_target_of_a_roll_among_orders(table):
    await begin(table)
    await table.play("/orders character:Bram target:Goblin 1")
    await table.play("as ann\ndice 9 1 9 1\n/orders actions:attack Goblin 2, pass")
    assert "Ash: raise strike at Goblin 2" in (await table.play("press Luck")).buttons


async def test_a_press_that_spends_nothing_draws_no_dice_and_leaves_nothing_to_undo(table):
    await begin(table)
    await table.play("as ann\ndice 1 10\n/attack target:Goblin 1 modifier:-10")
    await table.play("dice 7 7\npress Luck")
    assert list(table.dice.faces) == [7, 7]
    # Corrected to 15 against 18, the same roll is worth a point.
    await table.play("as gm\n/correct modifier:0\n/undo\n/redo")
    assert "hits" in await table.play("as ann\npress Luck\npress Ash: raise strike")


async def test_luck_is_not_spent_to_turn_a_wide_miss_into_a_parry(table):
    await begin(table)
    await table.play("/character set character:Ash field:LCK value:1")
    # 8 is wide. 13 would be on target, but parried by 18.
    assert "misses" in await table.play("as ann\ndice 1 10\n/attack target:Goblin 1 modifier:-7")
    assert "would change nothing" in await table.play("press Luck") and await luck(table) == 1


async def test_a_wide_miss_that_one_point_leaves_parried_needs_a_second(table):
    await begin(table)
    # 9 against 18 becomes 14 against 18, and then 14 against 13.
    await table.play("as ann\ndice 1 10\n/attack target:Goblin 1 modifier:-6")
    assert "Ash: raise strike (needs a second point)" in (await table.play("press Luck")).buttons
    assert "parries" in await table.play("press Ash: raise strike")
    assert "hits" in await table.play("press Luck") and await luck(table) == 1
