"""What the manual promises of fights, secrets and undoing holds at the edges too."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party

every_system = pytest.mark.parametrize("system", EVERY_SYSTEM)


async def fight(table, system, *lines):
    """Ash is up, in a fight that these lines have set up."""
    await make_party(table, system, {"ann": "Ash"})
    await table.play("\n".join(["/init start", *lines, "/init join character:Ash", "/init begin"]))
    await table.play("/init set name:NPCs initiative:1\n/init set name:Ash initiative:90")
    return await table.play("/init show")


@every_system
@pytest.mark.parametrize(
    "command",
    [
        "/move character:Orc to:G2",
        "/init set name:Orc at:K4",
        "/init set name:Orc at:C4 hidden:True",
    ],
)
async def test_the_square_where_an_npc_goes_out_of_sight_is_not_shown(table, system, command):
    await fight(
        table,
        system,
        "/map new size:12x5",
        "/map draw what:fog at:G1:L5",
        "/init add name:Orc at:F2",
    )
    out = await table.play(command)
    assert out.private and "**Orc**" in out.public


@every_system
@pytest.mark.parametrize("way", ["away from Orcs", "Orcs"])
async def test_a_move_counts_no_hidden_npc_and_names_no_corpse(table, system, way):
    await fight(
        table,
        system,
        "/init add name:Orc count:3 at:90 m",
        "/init add name:Orc hidden:True at:60 m",
        "/damage target:Orc 1 amount:900",
    )
    out = await table.play(f"/move to:{way} character:Ash")
    assert "**Orc 2** and 2 others, and is now" in out.public and out.public.count("moves") == 1


@every_system
async def test_undo_asks_after_a_fight_elsewhere_was_ended(table, system):
    await fight(table, system, "/init add name:Orc")
    await table.play("in side\n/init start\n/init end channel:table")
    assert "Undo that" in (await table.play("/undo")).buttons


async def test_undoing_a_removal_names_it_and_not_the_attack_that_it_dropped(table):
    await fight(table, "paraspace", "/init add name:Orc", "/defence standing:ask character:Ash")
    await table.play("/attack character:Orc target:Ash")
    assert "is dropped" in await table.play("/init remove name:Orc")
    assert "Undone: **Orc** leaves the fight." in await table.play("/undo")


async def test_no_move_is_offered_between_two_shots(table):
    out = await fight(
        table, "imperium", "/init add name:Orc at:18 m", "/effect target:Orc name:Stunned"
    )
    assert {"Close in", "Withdraw"} <= set(out.buttons)
    out = await table.play("as ann\ndice 90\n/attack target:Orc")
    assert "attack 2 of 2" in out and not {"Close in", "Withdraw"} & set(out.buttons)


@every_system
async def test_nobody_is_told_to_shoot_through_a_wall(table, system):
    await fight(table, system, "/map new size:40x5", "/init add name:Orc at:AN1")
    await table.play("/map draw what:wall at:T1:T4")
    out = await table.play(
        "/attack character:Ash target:Orc" + " weapon:Unarmed" * (system == "imperium")
    )
    assert "behind a wall" in out and "/move to:Orc" in out and "shoots" not in out


@every_system
async def test_an_effect_named_dead_is_only_a_label(table, system):
    await fight(table, system, "/init add name:Orc")
    assert "only a label" in await table.play("/effect target:Orc name:Dead")


@pytest.mark.parametrize("name", ["Bleeding", "Poisoned"])
async def test_the_imperium_keeps_its_own_track_of_lasting_harm(table, name):
    await fight(table, "imperium", "/init add name:Orc")
    assert "only a label" in await table.play(f"/effect target:Orc name:{name}")


async def test_an_ambusher_whose_initiative_is_set_keeps_the_surprise_action(table):
    await make_party(table, "paraspace", {"ann": "Ash", "bob": "Bo"})
    await table.play("""
        /init start
        /init join character:party
        /init add name:Orc
        /init begin surprised:Orc
        /init set name:Ash initiative:2
        /init set name:Ash initiative:3
    """)
    out = await table.play("/init show")
    assert "**Ash** is up" in out and "Surprise" in out
    assert "The surprise is over" in await table.play("/init next\n/init next")
    assert "` 3` ▰▰▰▰▰▰ **Ash** •• " in await table.play("/init show")
