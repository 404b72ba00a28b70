"""`/heal` counts in the units that harm does, and says what it gave back."""

import pytest

from tests.cogs.games import character, make_party


async def hurt(table, system="gurps"):
    await make_party(table, system, {"ann": "Ash"})


async def test_injury_is_healed_point_by_point(table):
    await table.play("/setup system:gurps\n/character create name:Ash template:Average")
    # HT 10 gives PR 3, so this is a wound and 2 carried.
    await table.play("/damage target:Ash amount:5")
    assert "heals **1** injury" in await table.play("/heal target:Ash amount:1 type:injury")
    ash = await character(table, "Ash")
    assert (ash.wounds, ash.carried_injury) == (1, 1)
    assert "heals **4** injury" in await table.play("/heal target:Ash amount:9 type:injury")
    assert (await character(table, "Ash")).wounds == 0


async def test_restoring_fp_says_so_and_claims_no_healing(table):
    await hurt(table)
    await table.play("/damage target:Ash amount:3\n/damage target:Ash amount:2 type:fat")
    out = await table.play("/heal target:Ash type:FP")
    assert "recovers **" in out and "FP" in out and "is healed" not in out
    assert "has all their FP" in await table.play("/heal target:Ash type:FP")


@pytest.mark.parametrize(
    ("kind", "words"),
    [("bleeding", "is not bleeding"), ("poison", "is free of poison"), ("mind", "healed in mind")],
)
async def test_the_imperium_says_what_was_healed(table, kind, words):
    await hurt(table, "imperium")
    await table.play("/damage target:Ash amount:30")
    assert words in await table.play(f"/heal target:Ash type:{kind}")
