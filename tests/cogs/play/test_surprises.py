"""Things that a newcomer types, which must neither lose anything nor leave them guessing."""

import pytest

BARRY = "as ann\n/character create name:Barry template:Warrior\n"
DUEL = """
    /setup system:gurps
    as ann
    /character create name:Barry template:Guard
    as gm
    /init start
    /init join character:party
"""


@pytest.mark.parametrize("secret", ["", "secret:me", "secret:gm"])
async def test_undo_stops_at_a_check(table, secret):
    out = await table.play(f"{BARRY}/check skill:Stealth {secret}\n/undo")
    assert "rolled dice" in out

    await table.play("as gm\n/undo")
    assert "Barry" in await table.play("/character list")


async def test_orders_for_the_next_round_do_not_wait_for_the_gm(table):
    # Barry's Basic Speed is the higher. His strike of 18 misses.
    await table.play(f"{DUEL}/init add name:Thug\n/init begin\nas ann\n/init next\n/orders")
    out = await table.play("as gm\ndice 6 6 6\n/init next")
    assert "Round 2" in out and "misses **Thug**" in out and "**Thug** is up" in out


async def test_repeating_orders_say_that_they_wait_for_the_gm(table):
    await table.play(
        f"{DUEL}/init add name:Thug\n/init begin\nas ann\ndice 6 6 6\n/orders repeat:True"
    )
    out = await table.play("as gm\n/init next")
    assert out.pinged == ["gm"] and "Standing orders run when" in out
    assert "Waiting for the GM" in await table.play("as ann\n/status")


async def test_orders_with_nobody_in_sight_say_why_they_stopped(table):
    out = await table.play(f"{DUEL}/init add name:Lurker hidden:True\n/init begin\nas ann\n/orders")
    assert "orders have paused. No foe is in sight" in out and "Lurker" not in out


async def test_orders_against_the_fallen_are_refused_privately(table):
    await table.play(
        f"{DUEL}/init add name:Thug count:2\n/init begin\n/damage target:Thug 1 amount:99"
    )
    out = await table.play("as ann\n/orders target:Thug 1")
    assert "already down" in out and not out.public


async def test_a_description_and_notes_are_kept_apart_and_survive_a_file(table):
    await table.play(f"""{BARRY}
        /character set field:notes value:Owes the guild
        /character set field:appearance value:Tall
        /character export
        /character delete character:Barry
        press Delete
        as ann
        /character import file:barry.yaml
        as gm
        press Approve
    """)
    sheet = await table.play("as ann\n/sheet")
    assert "Owes the guild" in sheet and "Tall" in sheet


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("/init add template:goblins count:2", "**Goblin 1** and **Goblin 2**"),
        ("/damage target:Barry amount:5 type:physical", "Health 169/174"),
        ("/init add name:Thug figures:damage 1d6", "Damage is not rolled here"),
        ("/character set character:Barry field:name value:Bob", "/character rename"),
    ],
)
async def test_the_obvious_thing_works_or_says_what_would(table, line, expected):
    assert expected in await table.play(f"{BARRY}as gm\n/init start\n{line}")
