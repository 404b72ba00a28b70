"""An entry holds what changed, so it does not grow with the fight or the XP log."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.service.journal.patches import patch_between, patched
from tests.cogs.games import EVERY_SYSTEM, make_party, muster, stored


async def latest_size(table):
    seen = await stored(table)
    caller = seen.caller
    (entry,) = await seen.store.entries(caller.server, caller.channel, most=1, states=["live"])
    return len(entry.lines) + len(entry.replay)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("goblins", [6, 96])
async def test_an_attack_in_a_small_fight_and_the_largest(table, system, goblins):
    await muster(table, system, goblins=goblins)
    await table.play("/init begin\n/init set name:Ash initiative:99")
    await table.play("/attack character:Ash target:Goblin 5")
    assert await latest_size(table) < 2000


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_first_turn_after_a_restart(table, system):
    await muster(table, system, goblins=40)
    await table.play("/init begin\nrestart\n/init next")
    assert await latest_size(table) < 1000


async def test_an_award_to_four_with_full_logs(table, monkeypatch):
    monkeypatch.setattr("rules.service.characters.ledger.LEDGER_LINES", 12)
    await make_party(table, "paraspace")
    for amount in range(1, 15):
        await table.play(f"/xp award amount:{amount} reason:For the long road")
    assert await latest_size(table) < 2000


@given(st.lists(st.binary(max_size=90), max_size=8), st.data())
def test_a_patch_gives_back_its_target(pieces, data):
    mixed = st.lists(st.sampled_from([*pieces, b"\xe2\x80"]), max_size=12).map(b"".join)
    source, target = data.draw(mixed), data.draw(mixed)
    assert patched(source, patch_between(source, target)) == target
