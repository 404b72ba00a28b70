"""Nobody parts with a thing because its name happens to hold what they typed."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, make_party


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_middle_of_a_word_is_not_a_name(table, system):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})
    await table.play("/gear add item:Earwig how:custom character:Ash")
    before = await character(table, "Ash")
    for line in ("drop item:wig", "sell item:wig", "give item:wig to:Bram"):
        assert "Did you mean Earwig?" in await table.play(f"as ann\n/gear {line}")
    assert await character(table, "Ash") == before
    assert "discards Earwig" in await table.play("/gear drop item:earw")
