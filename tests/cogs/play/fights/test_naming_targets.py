"""Which fighter a short, plural or ambiguous name means."""

import pytest

from tests.cogs.games import line_up, make_party, muster, stored
from tests.cogs.play.scenes import WOLVES


async def test_an_exact_name_wins_and_an_ambiguous_one_changes_nothing(table):
    await line_up(table, "Marianne", "Ann")
    assert "**Ann**: Hex" in await table.play("/effect target:ann name:Hex")
    await table.play("/init add name:Goblin count:2")
    out = await table.play("/damage target:gob amount:1")
    assert out.private and "Goblin 1 or Goblin 2" in out
    assert "**Goblin 3** joins" in await table.play("/init add name:Goblin")
    await table.play(f"/init add name:{'x' * 60}\n/init add name:{'x' * 60}")
    seen = await stored(table)
    names = [seen.characters[who].name for who in seen.fight.combatants]
    assert len(set(names)) == 7 and max(map(len, names)) == 60


@pytest.mark.parametrize(
    "typed",
    [
        "/action name:Feint target:wolf",
        "/action name:Grapple target:wolf",
        "/action name:Evaluate target:wolf",
        "/orders actions:grapple wolf",
        "/check skill:ST against:wolf",
    ],
)
async def test_a_dead_foe_does_not_make_a_name_ambiguous(table, typed):
    await line_up(table, "Ash", "Wolf Cub", "Wolf Mother")
    await table.play("/damage target:Wolf Cub amount:99 type:wounds")
    out = await table.play(f"as ann\n{typed}")
    assert "Wolf Mother" in out and "Wolf Cub or" not in out


@pytest.mark.parametrize("group", ["wolves", "all wolves", "wolfs"])
async def test_a_group_answers_to_its_plural(table, group):
    out = await table.play(f"{WOLVES}\n/orders character:{group} actions:pass")
    assert "Orders for **Wolf 1**, **Wolf 2**" in out


async def test_a_short_name_means_the_one_npc_who_is_still_standing(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play(
        """/init start
        /init join character:party
        /init add name:Bandit count:2
        /damage target:Bandit 1 amount:5 type:knockout
        dice 10 1
        /init begin
        as ann"""
    )
    out = await table.play("dice 1 1\n/attack target:band")
    assert "misses **Bandit 2**" in out


@pytest.mark.parametrize("name", ["Feint", "Evaluate", "Grapple"])
async def test_with_no_target_a_foe_in_reach_comes_before_a_far_attacker(table, name):
    await muster(table, "gurps", {"ann": "Ash"}, goblins=0)
    await table.play("/init add name:Bowman figures:skill 12, damage 1d cr\n/init add name:Thug")
    await table.play("/init begin\n/init set name:Bowman initiative:99")
    await table.play("dice 6 5 4\n/attack character:Bowman target:Ash")
    await table.play("/init set name:Bowman at:9 yd\n/init set name:Ash initiative:98")
    out = await table.play(f"as ann\n/action name:{name}")
    assert not out.private and "**Thug**" in out.public.partition("\n")[0]
