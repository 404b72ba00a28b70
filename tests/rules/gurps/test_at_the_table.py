"""The system through the real bot."""

import json

from tests.rules.gurps.character.test_gcs import sheet


async def test_the_attack_button_makes_a_plain_attack(table):
    out = await table.play("""
        /setup system:gurps
        as ann
        /character create name:Ada template:Guard
        as gm
        /init start
        /init add name:Thug figures:"skill 12, damage 1d+2 cut, dodge 9"
        as ann
        press Join
        as gm
        /init begin
        as ann
        dice 5 5 5
        press Attack
        choose Watch Sword (Thrust)
        choose Normal
        press Thug
    """)
    assert "misses **Thug** with Watch Sword (Thrust)" in out.public


async def test_a_file_that_is_refused_stores_nothing(table, tmp_path):
    (tmp_path / "new.gcs").write_text('{"version": 6, "profile": {"name": "Vale"}}')
    out = await table.play("/setup system:gurps\n/character import file:new.gcs")
    assert out.private
    assert "newer GCS" in out
    assert "Vale" not in await table.play("/character list")


async def test_a_fight_runs_to_its_end_on_orders(table):
    await table.play("""
        /setup system:gurps
        as ann
        /character create name:Ada template:Brute
        as gm
        /init start
        /init add template:Guard count:2
        as ann
        press Join
        as gm
        /init begin
        /orders character:Ada repeat:true
        /orders character:All Guard repeat:true
    """)
    for _ in range(60):
        board = (await table.play("/init show")).text
        if "~~Ada~~" in board or board.count("~~Guard") == 2:
            break
        await table.play("/init next")
    out = await table.play("/init end")
    assert (
        "2 of 2 down" in out or "**Ada** ▱▱▱▱▱▱ Dead" in out or "**Ada** ▰▱▱▱▱▱ Unconscious" in out
    )


async def test_an_npcs_figures_may_name_a_trait_with_no_level(table):
    out = await table.play("""
        /setup system:gurps
        /init start
        /init add name:Ghoul figures:"WT 9, high pain threshold, wounds 5"
        /sheet character:Ghoul
    """)
    assert "4/9 wounds left, -2 to rolls" in out


async def test_an_update_that_would_kill_is_refused_when_sent_and_when_approved(table, tmp_path):
    for name, levels in (("old", 3), ("new", 1)):
        traits = [{"name": "Hard to Kill", "levels": levels}]
        (tmp_path / f"{name}.gcs").write_text(json.dumps(sheet(traits=traits)))
    out = await table.play("/setup system:gurps\nas ann\n/character import file:old.gcs")
    assert "Set it yourself with /character set field:encumbrance" in out
    assert "If a figure is stale" in out
    await table.play("as gm\npress Approve")
    assert "WT 6 → 4" in await table.play("as ann\n/character import file:new.gcs")
    out = await table.play(
        "as gm\n/character set field:wounds value:4 character:Vale\npress Approve"
    )
    assert "WT would fall to 4" in out
    assert "WT would fall to 4" in await table.play("as ann\n/character import file:new.gcs")
    assert "2/6 wounds left" in await table.play("/sheet")
