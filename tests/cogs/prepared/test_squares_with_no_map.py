"""Squares that are given before there is a map lead to the command that makes one."""

import pytest

from tests.cogs.games import EVERY_SYSTEM

SQUARES = ["J6", "H2:H3", "h2 - h3", "A1, B2"]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_squares_need_a_map(table, system):
    await table.play(f"/setup system:{system}\n/init start")
    for at in SQUARES:
        out = await table.play(f"/encounter add name:Camp called:Orc count:2 at:{at}")
        assert "/encounter map" in out and "/map new" not in out
        out = await table.play(f"/init add name:Orc count:2 at:{at}")
        assert "There is no map" in out and "/map new" in out
        assert ("40 yd" if system == "gurps" else "40 m") in out
