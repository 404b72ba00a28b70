"""An /undo that follows another goes further back without asking."""

import pytest


@pytest.mark.parametrize(
    "between", ["/homebrew remove name:Named items\npress Remove", "/roll d6\n/party time:day 3"]
)
async def test_a_second_undo_does_not_ask(table, between):
    await table.play(f"/homebrew item name:Dawn like:Katana\n{between}\n/undo")
    assert "Undone: Made **Dawn**" in await table.play("/undo")


async def test_it_asks_again_after_a_newer_roll(table):
    await table.play("/party time:day 2\n/party time:day 3\n/undo\n/roll d6")
    assert "cannot take back your last command" in await table.play("/undo")
