"""Initiative and surprise read the same to players whether or not an NPC is hidden."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, line_up, set_option

BARRY = """as ann
/character create name:Barry template:Warrior
as gm
/init start
/init join character:party"""
LURKER = "/init add template:Bandit name:Lurker hidden:True"


async def twins(table, system):
    """Ash and Bram, who are alike, and a hidden third of the same template."""
    await table.play(f"as gm\n/setup system:{system}")
    template = (await table.play("as ann\nsuggest /character create name:x template:")).values[0]
    for person, name in (("ann", "Ash"), ("bob", "Bram"), ("gm", "Lurker npc:True")):
        await table.play(f'as {person}\n/character create name:{name} template:"{template}"')
    await table.play("/init start\n/init join character:party")
    await table.play("/init join character:Lurker hidden:True")


@pytest.mark.parametrize("lurker", [True, False])
async def test_only_the_gm_reads_that_combat_reflexes_lost(table, lurker):
    await table.play(f"{BARRY}\n/init add template:Goblin")
    dice = f"{LURKER}\ndice 5 1 10 3" if lurker else "dice 5 10 3"
    out = await table.play(f"{dice}\n/init begin")
    assert "Goblin" in out.public and "Reflexes" not in out.public
    assert "Reflexes" not in await table.play("as ann\npress Details")
    assert "Combat Reflexes lose" in await table.play("as gm\npress Details")


@pytest.mark.parametrize("hidden", [True, False])
async def test_combat_reflexes_win_aloud_only_against_a_foe_in_sight(table, hidden):
    await table.play(f"{BARRY}\n/init add template:Goblin hidden:{hidden}")
    out = await table.play("dice 5 1 9\n/init begin")
    assert ("Reflexes" in out.public) is not hidden
    assert "gains a free Action" in await table.play("press Details")


@pytest.mark.parametrize("surprised", ["NPCs", "Barry"])
@pytest.mark.parametrize("hidden", [True, False])
async def test_an_ambush_is_announced_only_if_both_sides_are_in_sight(table, hidden, surprised):
    await table.play(f"{BARRY}\n/init add template:Goblin hidden:{hidden}")
    out = await table.play(f"/init begin surprised:{surprised}")
    assert ("Surprise" in out.public) is not hidden
    out = await table.play("/init next")
    assert ("The surprise is over" in out.public) is not hidden


async def test_a_roll_off_is_shown_without_the_hidden_npc(table):
    await twins(table, "paraspace")
    out = await table.play("dice 5 5 5 7 3 7 2 4\n/init begin")
    (line,) = (line for line in out.public.splitlines() if "Roll-off" in line)
    assert line.replace("*", "").endswith("Ash 7, Bram 3")


async def test_a_tie_shows_only_the_dice_that_part_the_players(table):
    await twins(table, "gurps")
    out = await table.play("dice 5 3 5 2 4\n/init begin")
    ash, bram = (line.replace("*", "") for line in out.public.splitlines() if "a tie" in line)
    assert ash.endswith("Ash rolls for a tie: `d6` = 5")
    assert bram.endswith("Bram rolls for a tie: `d6` = 3")


async def test_group_initiative_shows_no_hidden_side_and_no_tie_with_one(table):
    await twins(table, "imperium")
    await set_option(table, "imperium.group_initiative", "on")
    out = await table.play("dice 4 4 7 2\n/init begin")
    (line,) = (line for line in out.public.splitlines() if "D10" in line)
    assert "D10 (7)" in line and "NPCs" not in out.public
    assert "D10 (2)" in await table.play("press Details")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_hidden_npcs_do_not_count_towards_folding_the_rolls_away(table, system):
    await twins(table, system)
    await table.play("/init add name:Rat count:4 hidden:True")
    out = await table.play("/init begin")
    assert {"paraspace": "d10", "imperium": "d10", "gurps": "d6"}[system] in out.public.lower()


async def test_a_hidden_npcs_effect_is_no_part_of_a_visible_sides_roll(table):
    await twins(table, "imperium")
    await set_option(table, "imperium.group_initiative", "on")
    await table.play("/init set name:Lurker side:Players")
    await table.play("/effect target:Lurker name:Haste modifier:5 applies:initiative")
    out = await table.play("dice 4\n/init begin")
    assert "D10 (4)" in out.public and "effects" not in out.public


async def test_the_first_of_a_side_to_be_seen_rolls_group_initiative_aloud(table):
    await twins(table, "imperium")
    await set_option(table, "imperium.group_initiative", "on")
    await table.play("dice 9 2\n/init begin")
    out = await table.play("dice 6\n/init add name:Goblin")
    assert "NPCs = **6**" in out.public


async def test_a_hidden_npc_does_not_win_its_side_the_first_turn(table):
    await table.play(f"{BARRY}\n/init add template:Goblin\n{LURKER}")
    await set_option(table, "sides", "on")
    await table.play("/effect target:Lurker name:Haste modifier:90 applies:initiative")
    await table.play("/effect target:Barry name:Haste modifier:40 applies:initiative")
    assert "**Barry** is up" in (await table.play("/init begin")).public


async def test_a_hidden_npcs_turn_leaves_no_gap_in_the_order_of_play(table):
    await table.play(f"{BARRY}\n{LURKER}\ndice 5 5 1\n/init begin")
    await table.play("/init set name:Barry initiative:20\n/init set name:Lurker initiative:5")
    assert "Then: Barry again › Round 2" in await table.play("/init show")


@pytest.mark.parametrize("hidden", [True, False])
async def test_only_orders_of_those_in_sight_put_a_button_on_a_players_prompt(table, hidden):
    await line_up(table, "Ash", "Lurker")
    await table.play(f"/init set name:Lurker hidden:{hidden}")
    await table.play("/orders character:Lurker actions:pass repeat:true")
    out = await table.play("as ann\n/init next")
    assert "Round 2" in out and ("Next: run orders" in out.buttons) is not hidden


async def test_a_sides_hidden_npc_comes_up_after_those_in_sight(table):
    await line_up(table, "Orc", "Ash")
    await set_option(table, "sides", "on")
    await table.play("/init next\n/init next")
    assert not (await table.play("/init add name:Lurker figures:speed 1 hidden:True")).public
    assert "Waiting for Orc." in (await table.play("/init show")).public
    assert "**The GM** is up" in (await table.play("/init next")).public


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_rounds_details_end_alike_with_and_without_a_hidden_npc(table, system):
    await twins(table, system)
    for _ in ("with", "without"):
        await table.play("/init begin")
        assert "Only a GM sees NPCs' working" in await table.play("as ann\npress Details")
        await table.play("as gm\n/init end\n/init start\n/init join character:party")
