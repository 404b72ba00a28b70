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


async def test_a_correction_is_not_redone_over_a_later_one_of_the_same_roll(table):
    await table.play("""
        /character create name:Kest template:Scout
        /check skill:Stealth target:13
        /correct modifier:+2
        /undo
        /correct modifier:-5
    """)
    assert "has since been played again" in await table.play("/redo")
