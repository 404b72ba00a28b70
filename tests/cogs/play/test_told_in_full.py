"""Catching up, undoing and giving orders leave out nothing that a player would want to know."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party

ASH = {"ann": "Ash"}
ADEPT = """
    /setup system:gurps
    as bob
    /character create name:Wren template:Adept
    as gm
    /init start
    /init join character:party
    /init add template:Brute
    /init begin
"""


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_status_tells_how_an_encounter_opened(table, system):
    await make_party(table, system, ASH)
    foe = (await table.play("suggest /encounter add name:Ford template:")).values[0]
    await table.play(f"""
        /encounter add name:Ford template:"{foe}"
        /encounter add name:Ford template:"{foe}" called:Lurker hidden:True
        /encounter set name:Ford opening:The bridge is burning.
        /encounter start name:Ford begin:False
    """)
    out = await table.play("as ann\nin dm\n/status")
    story = out.text.partition("Since you last looked")[2]
    assert "A fight starts." in story and "> The bridge is burning." in story and foe in story
    assert "Lurker" not in out
    assert "burning" not in await table.play("/status")
    await table.play("as gm\nin table\n/undo")
    out = await table.play("as ann\nin dm\n/status")
    assert "burning" in out.text.partition("no longer true")[2]


@pytest.mark.parametrize("then", ["", "/correct modifier:+1"])
async def test_undo_and_redo_name_the_attack_that_followed_a_step(table, then):
    await table.play("""
        as ann
        /character create name:Barry template:Warrior
        as gm
        /map new size:8x4
        /init join character:party at:A1
        /init add template:Goblin at:C1
        dice 10 1 1
        /init begin
        as ann
        dice 9 2
        /attack target:Goblin
        as gm
    """)
    if then:
        assert "hits" in (await table.play(then)).public
    for command in ("/undo", "/redo"):
        told = (await table.play(command)).public.partition("done: ")[2].partition("\n")[0]
        assert "closes with **Goblin**, at B1. **Barry** hits **Goblin**" in told


@pytest.mark.parametrize(("order", "casts"), [("", False), ("actions:cast Mind Lance", True)])
async def test_orders_use_a_power_only_if_they_name_it(table, order, casts):
    order += " on Brute" * casts
    out = await table.play(f"{ADEPT}\n/init next\nas bob\ndice 6 6 4\n/orders {order}")
    assert ("Mind Lance" in out.public) == casts
    assert ("with Punch" in out.public) != casts


async def test_a_set_initiative_lasts_where_the_turn_order_is_fixed(table):
    await table.play(f"{ADEPT}\n/init set name:Wren initiative:40")
    out = await table.play("/init next\n/init next")
    assert "Round 2" in out and "**Wren** is up" in out
