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
