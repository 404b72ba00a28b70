"""First aid, castings and trances that take several turns, and what cuts them short."""

from pathlib import Path

import pytest

from tests.cogs.games import character
from tests.cogs.play.scenes import ANNS_ZED_THEN_GM, face_off

RHEA = Path(__file__).parents[3] / "plays" / "imperium" / "rhea.yaml"
BOLT_AT_THE_DEAD = """as ann
    /character create name:Zed template:Sorcerer
    as gm
    /character set character:Zed field:spell value:Bolt of Power, Lesser
    /character set character:Zed field:LCK value:3
    /init start
    /init join character:party
    /init add template:Goblin count:2
    dice 10 1 2
    /init begin
    as ann
    /cast bolt target:Goblin 1
    press Put away
    as gm
    /damage target:Goblin 1 amount:200
    press Pass
    as ann"""


async def under_treatment(table, *, on_map):
    """Zed has begun 20 Rounds of first aid on Barry, who is up with Actions to spare."""
    await table.play(f"""
        {ANNS_ZED_THEN_GM}
        as bob
        /character create name:Barry template:Scout
        as gm
        /damage target:Barry amount:5
        {"/map new" if on_map else "/init start"}
        /init join character:Zed {"at:A1" * on_map}
        /init join character:Barry {"at:B1" * on_map}
        /init add template:Orc at:{"T1" if on_map else "40 m"}
        dice 10 1 1
        /init begin
        /init set name:Orc initiative:0
        /init set name:Barry initiative:20
        /init set name:Zed initiative:21
        /orders character:Orc actions:pass
        /gear add character:Zed item:Medical Kit
        as ann
        dice 10 10
    """)
    return await table.play("/action name:First aid target:Barry")


@pytest.mark.parametrize("line", ["/init end", "/init remove name:Barry", "/init remove name:Orc"])
async def test_first_aid_is_finished_and_rolled(table, line):
    await face_off(table, "paraspace")
    await table.play("as gm\n/gear add character:Barry item:Medical Kit")
    await table.play("/damage target:Orc amount:10")
    out = await table.play("dice 9 9\n/action character:Barry name:First aid target:Orc")
    assert "starts first aid" in out
    assert "**Orc** heals" in await table.play(f"dice 9\n{line}")
    assert (await character(table, "Barry")).stance.treatment is None


async def test_a_casting_is_finished_and_rolled(table):
    await table.play("""
        as ann
        /character create name:Zed template:Sorcerer
        as gm
        /init start
        /init add name:Orc
        /init join character:Zed
        /init begin
        /init set name:Orc initiative:30
    """)
    power = "Aided Defence, Basic"
    await table.play(f"/cast character:Zed power:{power}\npress Put away")
    assert (await character(table, "Zed")).stance.magic_task
    out = await table.play("dice 9\n/init end")
    assert f"**Zed** casts {power}" in out and "[Luck]" not in out


async def test_a_trance_is_finished(table):
    await table.play(f"""
        /setup system:imperium
        /character import file:{RHEA}
        /damage target:Rhea amount:5
        /init start
        /init join character:Rhea
        /init add name:Orc
        /init begin
    """)
    await table.play("/cast character:Rhea power:Psyche Healing amount:5")
    assert "entranced" in await table.play("press Go ahead")
    assert "heals" in await table.play("/init end")


@pytest.mark.parametrize("target", ["", " target:Goblin 2"])
async def test_a_casting_at_someone_who_has_died_says_how_to_start_again(table, target):
    await table.play(BOLT_AT_THE_DEAD)
    out = await table.play(f"/cast bolt{target}")
    assert "aimed at Goblin 1, who is dead" in out and "/action name:Stop" in out
    out = await table.play("/action name:Stop\ndice 9 9 1\n/cast bolt target:Goblin 2")
    assert "Bolt of Power, Lesser" in out.public


async def test_a_casting_that_breaks_off_offers_no_other_target(table):
    await table.play(BOLT_AT_THE_DEAD)
    out = await table.play("press Pass")
    assert "breaks off. **Goblin 1** is already dead." in out and "Choose another" not in out


@pytest.mark.parametrize(
    ("on_map", "why"), [(True, "is out of reach"), (False, "has moved away")], ids=["map", "no map"]
)
async def test_first_aid_ends_as_soon_as_the_patient_walks_off(table, on_map, why):
    assert "moving away ends the first aid" in await under_treatment(table, on_map=on_map)
    out = await table.play("as bob\n/move to:Orc")
    assert f"**Zed** breaks off the first aid: **Barry** {why}." in out
    assert "**Zed** is up" in out


async def test_a_medic_is_free_at_their_next_action_once_the_patient_is_well(table):
    await under_treatment(table, on_map=False)
    out = await table.play("as gm\n/heal target:Barry\nas bob\n/init next")
    assert "**Barry** no longer needs it" in out and "**Zed** is up" in out


async def test_first_aid_that_a_blow_ends_says_so(table):
    await under_treatment(table, on_map=False)
    await table.play("as gm\n/init add template:Orc name:Thug\n/init set name:Thug initiative:30")
    await table.play("/orders character:Barry actions:pass")
    out = await table.play("dice 8 1 1 1 1 1\n/orders character:Thug actions:attack Zed")
    assert "**Zed** is knocked back, which ends the first aid." in out


async def test_first_aid_that_a_fall_ends_says_so(table):
    await under_treatment(table, on_map=False)
    out = await table.play("as gm\n/damage target:Zed amount:5 type:knockout")
    assert "**Zed** falls, which ends the first aid." in out


async def test_an_interrupted_dose_that_is_poured_on_is_said_to_be_kept(table):
    await table.play(f"""
        {ANNS_ZED_THEN_GM}
        /damage target:Zed amount:5
        /init start
        /init join character:Zed
        /init add name:Orc
        dice 10 1
        /init begin
        /init set name:Orc initiative:30
        /gear use character:Zed item:Potion of Wound Patching
    """)
    out = await table.play("/damage target:Zed amount:5 type:knockout")
    assert "**Zed** is interrupted, and keeps the dose of Potion of Wound Patching." in out


async def test_the_gm_is_told_of_a_hidden_casting_as_it_starts_and_when_it_waits(table):
    await table.play(f"""
        {ANNS_ZED_THEN_GM}
        /character set character:Zed field:LCK value:12
        /init start
        /init join character:Zed
        /init add name:Hexer figures:thaumaturgy 11, spell Knockout, MEP 12 hidden:True
        dice 10 1
        /init begin
        /init set name:Hexer initiative:30
        /orders character:Zed actions:pass
    """)
    out = await table.play("/cast character:Hexer power:Knockout target:Zed")
    assert "**Hexer** starts casting Knockout" in out and "Knockout" not in out.public
    assert "To finish Knockout" in await table.play("/status")
    assert "Knockout" not in await table.play("as ann\n/status")
