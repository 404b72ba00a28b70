"""What only a GM may say holds in their corrections, calls, orders and encounters."""

import pytest

from tests.cogs.play.on_a_map import refused
from tests.cogs.play.scenes import FANG_AND_RAIDER, FANG_LINES

BEGUN = f"{FANG_AND_RAIDER}\ndice 5 5\n/init begin"


async def test_a_gm_corrects_a_players_shot_to_a_head_hit(table):
    await table.play(f"{BEGUN}\nas ann")
    assert "only the GM" in await refused(table, "/attack target:Raider modifier:head")
    assert "head" not in await table.play("dice 2 99 3 3\n/attack target:Raider")
    assert "to the head" in (await table.play("as gm\n/correct modifier:head")).public
    await table.play("/undo")
    assert "to the head" in await table.play("/redo\n/log")


async def test_a_gms_orders_can_name_a_head_hit_and_a_players_cannot(table):
    await table.play(f"{BEGUN}\n/orders character:Raider modifier:head\nas ann")
    assert "only the GM" in await refused(table, "/orders modifier:head")
    out = await table.play("dice 1 100 1 1\npress Pass")
    assert "**Raider** hits **Fang**" in out.public
    assert "to the head" in await table.play("press Details")


async def test_an_encounter_keeps_a_head_hit_in_its_orders(table):
    await table.play(f"{BEGUN}\n/orders character:Raider modifier:head repeat:True")
    assert "Ambush" in await table.play("/encounter save name:Ambush")
    assert "head" in await table.play("/encounter show name:Ambush")


async def test_a_gm_has_the_odds_of_what_only_they_may_say(table):
    await table.play(BEGUN)
    assert "Hits" in await table.play("/odds attack character:Fang target:Raider modifier:head")
    assert "%" in await table.play("/odds Navigation using:Wis character:Fang")


async def test_a_call_pairs_any_two_and_is_answered_by_button_or_by_hand(table):
    await table.play(FANG_LINES)
    for answer in ("press Roll", "/check skill:Navigation using:Wis"):
        assert "calls for" in await table.play("as gm\n/call skill:Navigation using:Wis")
        assert "Navigation with Wis" in (await table.play(f"as ann\n{answer}")).public
        assert "Ask the GM" in await refused(table, "/check skill:Navigation using:Wis")
    assert "Navigation with Wis" in await table.play("as gm\n/correct modifier:-10")


@pytest.mark.parametrize(
    ("system", "template", "learning", "power"),
    [
        ("gurps", "Adept", "", "Dread"),
        (
            "paraspace",
            "Sorcerer",
            "/character set character:Zed field:spell value:Foible",
            "Foible",
        ),
    ],
)
async def test_a_gm_corrects_a_casting_to_say_the_foe_is_willing(
    table, system, template, learning, power
):
    await table.play(f"""
        /setup system:{system}
        as ann
        /character create name:Zed template:{template}
        as bob
        /character create name:Pax template:{template}
        as gm
        {learning}
    """)
    if system == "gurps":
        await table.play("/init start\n/init add name:Orc\n/init join character:Zed\n/init begin")
        await table.play("/init set name:Zed initiative:50")
    cast = f"/cast power:{power} target:{'Orc' if system == 'gurps' else 'Pax'}"
    await table.play("as ann")
    assert "Only a GM" in await refused(table, f"{cast} modifier:willing")
    await table.play(f"dice 3 3 3 3 3 3\n{cast}")
    assert "The GM changed" in (await table.play("as gm\n/correct modifier:willing")).public
