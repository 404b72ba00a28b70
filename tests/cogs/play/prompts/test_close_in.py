"""The Close in button, which a refused attack offers."""

import re

import pytest

from tests.cogs.games import EVERY_SYSTEM, muster
from tests.cogs.play.on_a_map import set_up
from tests.cogs.play.scenes import duel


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
async def test_close_in_says_the_words_of_the_refused_attack(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await table.play("/map new size:30x4\n/map place who:Ash at:A1")
    await table.play("/map place who:Goblin at:AD4\n/init begin\n/orders actions:pass")
    weapon = "Kick" if system == "paraspace" else "Punch"
    await table.play(f"as ann\n/attack target:Goblin weapon:{weapon} say:For the *King*, a_b!")
    out = await table.play("press Close in")
    assert "For the *King*, a" in out.public


def advised_move(out):
    return re.search(r"/move [^,]*", out.text)[0]


async def test_a_shot_that_falls_short_says_how_to_close_in(table):
    await duel(table, "imperium")
    out = await table.play("as ann\n/attack target:Orc weapon:pistol range:900 m")
    assert "does not reach" in out and out.buttons == ["Close in"]
    assert advised_move(out) == "/move to:Orc range:900 m"
    assert "moves towards **Orc**" in await table.play(advised_move(out))


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_advice_to_close_in_names_a_mover_who_is_not_up(table, system):
    await duel(table, system)
    blade = " weapon:Unarmed" * (system == "imperium")
    out = await table.play(f"/attack character:Orc target:Ash range:40 m{blade}")
    assert advised_move(out) == "/move character:Orc to:Ash range:40 m"
    assert "**Orc**" in (await table.play(advised_move(out))).public
