"""GURPS fright checks, difficulties, and what a power costs."""

import pytest

from tests.cogs.games import character, make_party
from tests.cogs.party.holdings import refused
from tests.cogs.play.scenes import MIRAS_AMBUSH


async def test_a_difficulty_with_another_number_asks_for_a_comma(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await refused(table, "as ann\n/check skill:DX modifier:hard +2", "after a comma")
    assert "+2" in (await table.play("/check skill:DX modifier:hard, +2")).public


async def test_one_point_is_singular(table):
    await table.play("/setup system:gurps\nas ann\n/character create name:Raz template:Average")
    left = (await character(table, "Raz")).xp
    out = await table.play(f"as gm\n/xp award amount:{1 - left} character:Raz\nas ann\n/xp log")
    assert "Raz: 1 point" in out and "1 points" not in out


@pytest.mark.parametrize(("amount", "remarked"), [(1, False), (3, True)])
async def test_qp_beyond_a_fixed_cost_are_remarked_on(table, amount, remarked):
    await table.play(MIRAS_AMBUSH)
    out = await table.play(f"dice 2 2 2 5 5 5\n/cast power:Dread target:Thug amount:{amount}")
    assert ("Dread needs only 1 QP" in out) == remarked


async def test_a_fright_check_is_not_called_a_check_twice(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    assert "a **Fright Check** from" in await table.play("/call skill:Fright Check")
    await table.play("as ann\npress Roll\nas gm")
    assert "for the Fright Check:" in await table.play("/correct modifier:-1")


ADEPTS = """
    /setup system:gurps
    as ann
    /character create name:Raz template:Guard
    as bob
    /character create name:Otto template:Adept
    /action name:Boost detail:2
"""


async def test_mind_block_resists_a_check_at_no_cost_in_qp(table):
    """An Adept has Mind Block 12 and Quintessence 10, so a roll of 11 tells them apart."""
    await table.play(ADEPTS)
    contest = "skill:Will vs Quintessence against:Otto"
    out = await table.play(f"as ann\ndice 3 3 4 3 4 4\n/check {contest}")
    assert "**Resisted**" in out and "Mind Block needs 12" in out and "QP" not in out


async def test_the_odds_of_a_resisted_check_list_only_what_can_happen(table):
    await table.play(ADEPTS)
    out = await table.play("as ann\n/odds dice:Will vs Quintessence against:Otto")
    assert "Fails: **50%**" in out and "Wins" in out and "Success" not in out


async def test_a_standing_boost_is_spent_on_resist_unless_the_detail_says_otherwise(table):
    await table.play(ADEPTS)
    out = await table.play("/action name:Resist")
    assert "Needs 14" in out and "spends 2 QP; 8 left" in out
    out = await table.play("/action name:Resist detail:0")
    assert "Needs 12" in out and "spends" not in out


async def test_each_way_to_resist_shows_the_roll_that_it_needs(table):
    out = await table.play("""
        /setup system:gurps
        /character create name:Ash template:Adept npc:True
        as ann
        /character create name:Mia template:Adept
        /defence ask
        as gm
        /character set character:Mia field:Mind Block value:12
        /damage target:Mia amount:1 type:wounds
        /cast character:Ash power:Mind Lance target:Mia
    """)
    assert "[Mind Block (needs 11)]" in out and "[Mind Block +2 QP (needs 13)]" in out


async def test_part_of_a_wound_is_healed_only_once(table):
    await table.play("""
        /setup system:gurps
        as ann
        /character create name:Raz template:Guard
        as gm
        /damage target:Raz amount:3 type:cr
        /heal target:Raz amount:2 type:injury
        as ann
    """)
    assert "**Raz** heals 2 injury" in await table.play("/status")
    assert "**Raz** heals 1 injury" in await table.play("as gm\n/heal target:Raz\nas ann\n/status")
