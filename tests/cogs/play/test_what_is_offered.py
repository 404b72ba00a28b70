"""What a turn offers and tells must be of use, and agree with the board."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party
from tests.cogs.play.on_a_map import set_up


async def duel(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("""
        /init start
        /init join character:Ash
        /init add name:Orc
        /init begin
        /init set name:Orc initiative:5
        /init set name:Ash initiative:9
    """)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_close_in_starts_from_the_range_that_was_refused(table, system):
    await duel(table, system)
    blade = " weapon:Unarmed" * (system == "imperium")
    out = await table.play(f"as ann\n/attack target:Orc range:40 m{blade}")
    assert "out of reach" in out and "to:Orc range:40 m" in out
    assert "moves towards **Orc**, and is now" in await table.play("press Close in")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize(("goblin", "offered"), [("B1", False), ("J1", True)])
async def test_close_in_is_offered_only_with_a_gap_to_close(table, system, goblin, offered):
    out = await set_up(table, system=system, goblin=goblin)
    assert ("Close in" in out.buttons) == offered and "Withdraw" in out.buttons


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_an_effect_after_their_last_action_reads_as_on_the_board(table, system):
    await duel(table, system)
    await table.play("as ann\n/init next all:yes\nas gm")
    out = await table.play("/effect target:Ash name:Muddy duration:1")
    assert "Muddy (2 Rounds, counting the rest of this one)" in out
    assert "Muddy (2 Rounds)" in await table.play("/init show")


async def test_a_summary_tells_a_death_by_bleeding_from_a_kill(table):
    await table.play("""
        as ann
        /character create name:Ash template:Warrior
        as gm
        /init start
        /init join character:Ash
        /init add template:Goblin count:5
        /init begin
        /orders character:NPCs actions:pass
    """)
    out = await table.play("/orders character:Ash")
    assert "brings down **Goblin 2**" in out and "**Goblin 2** bleeds to death" in out


async def test_a_crowded_prompt_puts_its_extras_under_more(table):
    await set_up(table)
    await table.play("as gm\n/damage target:Barry amount:20\n/init set name:Barry at:C3")
    await table.play("/init add name:Goblin chieftain of the hill at:A9 figures:hp 5000")
    await table.play("/orders character:NPCs actions:pass")
    out = await table.play("as ann\n/attack target:Goblin chieftain of the hill range:1 m")
    assert "More…" in out.buttons and "Action…" not in out.buttons
    assert "Action…" in (await table.play("press More…")).buttons
