"""An NPC whose attack brings it out of the fog, and a party that falls to one that stays there."""

import pytest

from tests.cogs.games import make_party, order_of_play

ASKING = pytest.mark.parametrize("system", ["paraspace", "gurps"])
ATTACKS = pytest.mark.parametrize(
    "attack", ["/attack target:Ash character:Lurker 2", "/orders character:Lurker 2 target:Ash"]
)


async def charge(table, system, attack):
    await make_party(table, system, {"ann": "Ash"})
    await table.play(
        """as ann
        /defence standing:ask
        as gm
        /map new size:8x3
        /map draw what:fog at:C1:H3
        /init join character:Ash at:A1
        /init add name:Lurker count:2 at:H1
        /map place who:Lurker 2 at:C1
        dice 1 1 6
        /init begin"""
    )
    while (await order_of_play(table))[0] != "Lurker 2":
        await table.play("/init next")
    return await table.play(f"dice 3 3 3\n{attack}")


@ASKING
@ATTACKS
async def test_it_is_not_named_until_it_appears(table, system, attack):
    out = await charge(table, system, attack)
    assert "No defence" in out.buttons
    assert "Someone unseen" in out.public and "Lurker" not in out.public
    status = await table.play("as ann\n/status")
    assert "No defence" in status.buttons and "Lurker" not in status
    assert "Lurker" not in await table.play("/log")
    out = await table.play("press No defence")
    assert "**Lurker 1** appears at B1" in out and "Lurker 2" not in out


@ASKING
@ATTACKS
async def test_the_gm_reads_of_the_swap_after_a_defence_is_chosen(table, system, attack):
    await charge(table, system, attack)
    await table.play("as ann\npress No defence")
    assert "Lurker 2" not in await table.play("press Details\n/log")
    assert "swapped numbers" in await table.play("as gm\npress Details")
    assert "**Lurker 1**, until now **Lurker 2**, appears at B1" in await table.play("/log")


async def test_the_prompt_says_when_the_party_has_fallen_to_an_ambush(table):
    out = await table.play(
        """as ann
        /character create name:Wren template:Scout
        as gm
        /map new size:6x2
        /map draw what:fog at:E1:F2
        /init join character:party at:A1
        /init add template:Ogre at:B1
        /init add template:Orc at:B2
        /init add template:Goblin figures:weapon Long Bow at:F1
        dice 1 9 7 10
        /init begin
        dice 1 9 4 1 1 1 1 1 1 1
        /orders repeat:True"""
    )
    assert "**Someone unseen** misses" in out and "Only one side is left standing" in out
    assert "End fight" in out.buttons
