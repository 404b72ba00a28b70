"""Orders whose step is cancelled, waits, lacks sight or has no foe left."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, FIRST_AID, character, fight, muster, set_option

CORNER = """
/setup system:{}
/character create name:Doc template:{}
{}
/map new size:14x5
/map draw what:wall at:C1:C2
/init join at:B2
/init add name:Guard at:{}
/init begin surprised:NPCs
/orders character:Guard actions:pass
"""


async def test_words_outlast_a_step_that_is_cancelled(table):
    assert "Stay with me" not in (await table.play(f"{FIRST_AID}press Cancel")).public
    assert (await table.play("press Same again")).public.count("Stay with me") == 1


async def test_a_step_that_waits_or_was_cancelled_is_not_called_done(table):
    await table.play(FIRST_AID)
    out = await table.play("/status")
    assert "waiting for an answer: First aid on **Barry**" in out and "done already" not in out
    await table.play("press Cancel")
    for line in ("/status", "press Same again"):
        out = await table.play(line)
        assert "skipped: First aid on **Barry**" in out and "done already" not in out


async def test_a_step_that_is_confirmed_is_done(table):
    await table.play(f"{FIRST_AID}press Try anyway")
    assert "done already: First aid on **Barry**" in await table.play("/status")


@pytest.mark.parametrize(
    ("system", "template", "learning", "at", "casting"),
    [
        (
            "paraspace",
            "Sorcerer",
            "/character set field:spell value:Bolt of Power, Lesser",
            "H2",
            "Bolt of Power on Guard",
        ),
        (
            "imperium",
            "Fox Scout",
            "/character set field:talents value:Psi-Blast",
            "H2",
            "Psi-Blast on Guard for 5",
        ),
        ("gurps", "Adept", "", "H2", "Mind Lance on Guard"),
    ],
)
async def test_a_power_that_lacks_only_sight_stops_at_the_first_square_with_it(
    table, system, template, learning, at, casting
):
    await table.play(CORNER.format(system, template, learning, at))
    await table.play(f"/orders character:Doc actions:cast {casting}, pass")
    doc = await character(table, "Doc")
    assert (await fight(table)).combatants[doc.id].square.name in ("B3", "C3")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_won_fight_pings_only_the_gm_and_nobody_aims_at_nothing(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=1)
    await set_option(table, "ahead", "on")
    await table.play("/init begin\n/damage target:Goblin amount:900")
    out = await table.play("as ann\n/orders actions:pass repeat:True")
    assert "is waiting for any player" in out and out.pinged == ["gm"]
    ready = "evaluate" if system == "gurps" else "aim"
    assert "No foe is in sight" in await table.play(f"/orders actions:{ready} repeat:True")


async def test_status_leaves_out_change_that_would_not_go_round(table):
    await muster(table, "paraspace", {"ann": "Ash", "bob": "Bram"}, goblins=1)
    await table.play("/init begin\n/gear add character:spoils item:1.01 un")
    await table.play("/damage target:Goblin amount:900\n/init end")
    assert "still to claim" in await table.play("as bob\n/status")
    assert "Left in the stash" in await table.play("press Split")
    assert "still to claim" not in await table.play("/status")
