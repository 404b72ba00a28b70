"""No prompt or refusal offers a button that could only refuse."""

import re

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party
from tests.cogs.play.on_a_map import TEMPLATES, TOUGH, set_up
from tests.cogs.play.scenes import duel

BLADE = {"paraspace": "", "imperium": " weapon:Unarmed", "gurps": ""}
pytestmark = pytest.mark.parametrize("system", EVERY_SYSTEM)


async def offered(table):
    return (await table.play("as ann\n/init show")).buttons


async def test_with_no_foe_in_sight_there_is_nobody_to_attack_or_leave(table, system):
    await set_up(table, system=system)
    assert {"Attack", "Close in", "Withdraw"} <= set(await offered(table))
    await table.play("as gm\n/init set name:Goblin hidden:True")
    assert not {"Attack", "Close in", "Withdraw", "Hold"} & set(await offered(table))


async def test_there_is_no_withdrawing_from_a_corner(table, system):
    await set_up(table, "wall at:A2:B2", system=system, goblin="B1")
    assert "Withdraw" not in await offered(table)
    assert "Attack" in await offered(table)


async def test_there_is_no_closing_in_on_someone_walled_off(table, system):
    await set_up(table, "wall at:B1:B12", system=system)
    assert "Close in" not in await offered(table)
    out = await table.play(f"/attack target:Goblin{BLADE[system]}")
    assert "the way is blocked" in out and "Close in" not in out and not out.buttons
    await table.play("as gm\n/map draw what:door at:B1")
    assert "Close in" in await offered(table)


async def behind_a_friend(table, system):
    friend = f"/character create name:Tor template:{TEMPLATES[system]}"
    await table.play(f"/setup system:{system}\nas bob\n{friend}\nas gm")
    await set_up(
        table, "wall at:A2:J2", "/init join character:Tor at:B1", system=system, goblin="C1"
    )


async def test_there_is_no_closing_in_past_a_friend_who_fills_the_passage(table, system):
    await behind_a_friend(table, system)
    await table.play("as gm\n/map draw what:wall at:D1\n/init set name:Tor initiative:1")
    assert "Close in" not in await offered(table)


async def test_hold_is_not_offered_for_the_rounds_last_action(table, system):
    await duel(table, system)
    assert "Hold" in await offered(table)
    out = await table.play("/init next all:True")
    assert "**Orc** is up" in out and "Pass" in out.buttons and "Hold" not in out.buttons


async def test_someone_held_fast_is_offered_no_move(table, system):
    if not (held := {"gurps": "Grappled", "imperium": "Immobilised"}.get(system)):
        pytest.skip("Nothing in the game's rules stops a move.")
    await set_up(table, system=system)
    await table.play(f"as gm\n/effect target:Barry name:{held}")
    buttons = await offered(table)
    assert not {"Close in", "Withdraw"} & set(buttons)
    assert ("Attack" in buttons) == (system == "gurps")


async def test_with_no_map_the_prompt_says_how_far_off_the_foes_are(table, system):
    await duel(table, system)
    unit = "yd" if system == "gurps" else "m"
    assert " away" not in await table.play("/init show")
    await table.play("/init add name:Imp at:30\n/init add name:Bat at:12")
    assert f"Bat: 12 {unit} away · Imp: 30 {unit} away" in await table.play("/init show")


async def test_a_summary_says_once_that_someone_waits(table, system):
    await behind_a_friend(table, system)
    await table.play("as gm\n/map draw what:wall at:D1\n/orders character:Tor actions:pass")
    await table.play("/orders character:NPCs actions:pass")
    out = await table.play(f"as ann\n/orders target:Goblin{BLADE[system]}")
    assert out.public.count("cannot get any closer yet") == 1


async def test_a_fight_is_not_called_won_as_someone_unseen_strikes(table, system):
    await duel(table, system)
    await table.play("/init add name:Lurker hidden:True")
    await table.play("/damage target:Orc amount:900")
    out = await table.play("/init show")
    assert "Only one side is left" in out and "Then:" in out
    await table.play("/orders character:Lurker target:Ash repeat:True")
    told = [await table.play("/init next all:True") for _ in range(3)]
    struck = [out for out in told if "Someone unseen" in out.public]
    assert struck and not any("Only one side" in out or "End fight" in out for out in struck)


async def test_an_attack_by_hand_keeps_its_working_when_orders_follow(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play(f"""
        /init start
        /init join character:Ash
        /init add name:Orc count:3 figures:{TOUGH[system]}
        /init begin
        /init set name:NPCs initiative:1
        /init set name:Ash initiative:3
        /orders character:NPCs actions:pass
        as ann
    """)
    for _ in range(3):
        if " pass." in (out := await table.play(f"/attack target:Orc 1{BLADE[system]}")).public:
            break
    working, _, summary = out.public.partition("pass.")
    assert summary and re.search(r"-# .*`[0-9]*[dD][0-9]+", working)
