"""An action that is refused once its question has been answered."""

import pytest

from tests.cogs.games import line_up


@pytest.mark.parametrize("lurker", [True, False])
async def test_a_player_is_told_why_whether_or_not_an_npc_is_hidden(table, lurker):
    await line_up(table, "Ash", "Bram")
    if lurker:
        await table.play("/init add name:Lurker hidden:True")
    await table.play("as bob\n/defence standing:ask\nas ann\ndice 3 3 3\n/attack target:Bram")
    await table.play("as gm\n/init set name:Bram side:Wolves\n/init set name:Bram at:50 yd")
    out = await table.play("as bob\npress Dodge")
    assert "does not go through with it" in out.public and "out of reach" in out.public
