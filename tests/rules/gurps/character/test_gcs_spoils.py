"""What a GCS sheet's gear is good for in other hands."""

import json

import pytest
from msgspec.structs import replace

from rules.gurps.character.stats import stats_of
from tests.cogs.games import character
from tests.rules.gurps.character.test_file import through_a_file
from tests.rules.gurps.character.test_gcs import item, read, sheet, skill, torso, usage

JACK = item("Jack", features=[{"type": "dr_bonus", "location": "torso", "amount": 3}])
BOW = item("Short Bow", usage("Shoot", parry=None, defaults=[{"type": "skill", "name": "Bow"}]))
GEAR = [item("Kit", children=[JACK]), item("Sack", value=2, children=[item("Rope")]), BOW]


async def loot_vale(table, tmp_path):
    vale = sheet(equipment=GEAR, settings=torso({"all": 3}), skills=[skill("Bow", 13)])
    (tmp_path / "vale.gcs").write_text(json.dumps(vale))
    return await table.play("""
        /setup system:gurps
        /character create name:Bo template:Average
        /character import file:vale.gcs npc:true
        /damage target:Vale amount:500
        /gear loot target:Vale character:Bo
    """)


async def test_a_heading_on_the_sheet_is_no_loot_but_a_sack_is(table, tmp_path):
    await loot_vale(table, tmp_path)
    items = (await character(table, "Bo")).build.items
    assert {"Sack", "Rope"} <= items.keys() and "Kit" not in items


async def test_an_npcs_armour_can_be_worn_by_whoever_takes_it(table, tmp_path):
    await loot_vale(table, tmp_path)
    assert "puts on Jack: DR is now 3" in await table.play("/gear wear item:Jack character:Bo")


def test_the_figures_of_a_sheets_armour_last_through_a_file(game):
    vale = read(equipment=GEAR)[0]
    assert [worn.dr for worn in through_a_file(game, vale).build.saved.armour] == [3]


async def vale_in(table, tmp_path, *gear, dr=None):
    """Vale's hide gives DR 1, and the rest of the saved DR is armour."""
    vale = sheet(equipment=list(gear), settings=torso(dr or {"all": 4}))
    (tmp_path / "vale.gcs").write_text(json.dumps(vale))
    await table.play("/setup system:gurps\n/character import file:vale.gcs")


async def test_an_npc_who_is_stripped_loses_the_dr(table, tmp_path):
    await loot_vale(table, tmp_path)
    assert "No armour" in await table.play("/sheet character:Vale")
    await table.play("/undo")
    assert "Armour stops **3**" in await table.play("/sheet character:Vale")


async def test_a_sheets_armour_takes_its_dr_with_it_and_is_never_counted_twice(table, tmp_path):
    await vale_in(table, tmp_path, JACK)
    assert "already in use" in await table.play("/gear wear item:Jack")
    assert "DR is now 1, from 4" in await table.play("/gear give item:Jack to:stash")
    await table.play("/gear give item:Jack character:stash to:Vale")
    assert "puts on Jack: DR is now 4" in await table.play("/gear wear item:Jack")


async def test_a_sheets_armour_stays_off_through_another_import(table, tmp_path):
    await vale_in(table, tmp_path, JACK)
    assert "takes off Jack: DR is now 1" in await table.play("/gear remove")
    vale = sheet(equipment=[JACK, item("Rope")], settings=torso({"all": 4}))
    (tmp_path / "vale.gcs").write_text(json.dumps(vale))
    await table.play("/character import file:vale.gcs\npress Approve")
    assert "Rope" in (await character(table, "Vale")).build.items
    assert "puts on Jack: DR is now 4" in await table.play("/gear wear item:Jack")


async def test_armour_that_the_sheet_does_not_wear_is_no_part_of_its_dr(table, tmp_path):
    await vale_in(table, tmp_path, JACK | {"equipped": False}, dr={"all": 1})
    assert "puts on Jack: DR is now 4" in await table.play("/gear wear item:Jack")
    assert "DR is now 1, from 4" in await table.play("/gear drop item:Jack")


async def test_a_spare_goes_before_the_armour_that_is_worn(table, tmp_path):
    await vale_in(table, tmp_path, JACK | {"quantity": 2})
    assert "DR is now" not in await table.play("/gear give item:Jack to:stash")
    await table.play("/gear give item:Jack character:stash to:Vale")
    assert "takes off Jack 2: DR is now 1" in await table.play("/gear remove item:Jack")


async def test_armour_takes_away_no_more_than_the_sheet_saved(table, tmp_path):
    await vale_in(table, tmp_path, JACK, dr={"all": 0})
    await table.play("/gear drop item:Jack")
    assert "DR is now 5, from 0" in await table.play("/gear add item:Mail how:DR 5")


def test_dr_against_one_type_goes_with_its_armour(game):
    bonus = {"type": "dr_bonus", "location": "torso", "amount": 2, "specialization": "cutting"}
    mail = item("Mail", features=[*JACK["features"], bonus])
    vale = read(equipment=[mail], settings=torso({"all": 4, "cutting": 2}))[0]
    stripped = through_a_file(game, replace(vale, build=replace(vale.build, items={})))
    assert [stats_of(game.book, one.build).dr("cut") for one in (vale, stripped)] == [6, 1]


async def test_readying_a_weapon_names_the_skill_that_they_lack(table, tmp_path):
    await loot_vale(table, tmp_path)
    out = await table.play("/gear equip item:Short Bow character:Bo")
    # DX 10, and -5 for an Average skill.
    assert "**Bo** lacks the skill Bow, and uses it at 5" in out
    await table.play("/character set character:Bo field:skill value:Bow 12\n/gear stow item:Short")
    assert "lacks" not in await table.play("/gear equip item:Short Bow character:Bo")


async def test_dr_that_a_gm_gave_a_stale_sheet_goes_with_its_armour(table, tmp_path):
    await vale_in(table, tmp_path, JACK, dr={"all": 0})
    await table.play("/character set field:DR value:3")
    assert "takes off Jack: DR is now 0" in await table.play("/gear remove item:Jack")
    assert "puts on Jack: DR is now 3" in await table.play("/gear wear item:Jack")


async def test_a_gm_sets_the_dr_of_a_stale_sheet_that_has_lost_its_armour(table, tmp_path):
    await vale_in(table, tmp_path, JACK, dr={"all": 0})
    await table.play("/gear drop item:Jack\n/character set field:DR value:2")
    assert "Armour stops **2**" in await table.play("/sheet")


async def test_the_advice_for_stale_dr_counts_armour_only_where_it_is_worn(table, tmp_path, game):
    places = [{"id": kind, "calc": {"dr": {"all": 0}}} for kind in ("torso", "face")]
    vale = sheet(equipment=[JACK], settings={"body_type": {"locations": places}})
    (tmp_path / "vale.gcs").write_text(json.dumps(vale))
    out = await table.play("/setup system:gurps\n/character import file:vale.gcs")
    assert "/gear remove item:all and then /gear wear item:all" in out
    await table.play("/gear remove item:all\n/gear wear item:all")
    stats = stats_of(game.book, (await character(table, "Vale")).build)
    assert {place.kind: stats.dr("", place) for place in stats.body} == {"torso": 3, "face": 0}


async def test_plain_shield_is_not_said_to_be_lacking_where_it_counts(table, tmp_path):
    shield = {"type": "skill", "name": "Shield", "specialization": "Shield"}
    buckler = shield | {"specialization": "Buckler", "modifier": -2}
    await vale_in(table, tmp_path, item("Targe", usage("Bash", defaults=[shield, buckler])))
    await table.play("/gear give item:Targe to:stash\n/character create name:Bo template:Guard")
    out = await table.play("/gear give item:Targe character:stash to:Bo\n/gear equip item:Targe")
    assert "readies" in out and "lacks" not in out


@pytest.mark.parametrize("npc", [False, True])
@pytest.mark.parametrize(
    ("known", "saved"),
    # Each is 1 less than her skill or default gives, as for too little ST.
    [([skill("Bow", 14)], 13), ([skill("Sling", 14)], 11)],
)
async def test_a_sheets_penalty_does_not_go_with_its_weapon(table, tmp_path, npc, known, saved):
    defaults = [
        {"type": "skill", "name": n, "modifier": by} for n, by in (("Bow", 0), ("Sling", -2))
    ]
    bow = item("Longbow", usage("Shoot", saved, parry=None, defaults=defaults))
    (tmp_path / "vale.gcs").write_text(json.dumps(sheet(equipment=[bow], skills=known)))
    await table.play(f"""
        /setup system:gurps
        /character create name:Bo template:Average
        /character import file:vale.gcs npc:{npc}
        /gear give item:Longbow character:Vale to:Bo
        /character set character:Bo field:skill value:Bow 12
        /gear equip item:Longbow character:Bo
    """)
    assert "skill **12**" in await table.play("/sheet character:Bo")


@pytest.mark.parametrize("npc", [False, True])
async def test_a_sheets_weapon_takes_only_its_own_figures_and_comes_back_whole(
    table, tmp_path, game, npc
):
    # The sword adds 1 to skill and to damage. Her traits add 2 to each, and 1 to Parry.
    bonuses = [
        {"type": kind, "selection_type": "this_weapon", "amount": 1}
        for kind in ("skill_bonus", "weapon_bonus")
    ]
    swung = usage("", 16, "1d+6 cut", "12", defaults=[{"type": "skill", "name": "Broadsword"}])
    swung |= {"damage": {"st": "sw", "base": "1"}, "parry": "0"}
    modifiers = [{"features": bonuses}, {"features": bonuses, "disabled": True}]
    vale = sheet(
        equipment=[item("Sword", swung, modifiers=modifiers)], skills=[skill("Broadsword", 13)]
    )
    (tmp_path / "vale.gcs").write_text(json.dumps(vale))
    (tmp_path / "new.gcs").write_text(json.dumps(vale | {"traits": [{"name": "Greed"}]}))
    await table.play(f"""
        /setup system:gurps
        /character create name:Bo template:Average
        /character set character:Bo field:skill value:Broadsword 11
        /character import file:vale.gcs npc:{npc}
        /gear give item:Sword character:Vale to:stash
        /gear give item:Sword character:stash to:Bo
        /character import file:new.gcs npc:{npc}
        press Approve
    """)
    # ST 10 swings 1d, and Parry is 12/2 + 3.
    assert "Sword 12 · 1d+2 cut · Parry 9" in await table.play("/gear list character:Bo")
    build = (await character(table, "Vale")).build
    assert through_a_file(game, replace(read()[0], build=build)).build == build
    await table.play("/gear give item:Sword character:Bo to:Vale")
    assert "Sword 16 · 1d+6 cut · Parry 12" in await table.play("/gear list character:Vale")


async def test_a_sheet_is_still_unchanged_once_its_weapon_is_back(table, tmp_path):
    swung = usage("", 13, "1d+2 cut", "9", defaults=[{"type": "skill", "name": "Broadsword"}])
    swung |= {"damage": {"st": "sw"}, "parry": "0"}
    vale = sheet(equipment=[item("Sword", swung)], skills=[skill("Broadsword", 13)])
    (tmp_path / "vale.gcs").write_text(json.dumps(vale))
    await table.play("""
        /setup system:gurps
        /character import file:vale.gcs
        /gear give item:Sword to:stash
        /gear give item:Sword character:stash to:Vale
    """)
    assert "stays as they are" in await table.play("/character import file:vale.gcs")


async def test_an_update_does_not_judge_traits_that_play_has_changed(table, tmp_path):
    traits = [{"name": "Evasion", "levels": 3}]
    await table.play("/setup system:gurps")
    (tmp_path / "vale.gcs").write_text(json.dumps(sheet(traits=traits)))
    assert "needs Unusual Background" in await table.play("/character import file:vale.gcs")
    await table.play("/character set field:Evasion value:1")
    (tmp_path / "vale.gcs").write_text(json.dumps(sheet(traits=traits, equipment=[item("Rope")])))
    out = await table.play("/character import file:vale.gcs")
    assert "House traits: Evasion 1" in out and "Evasion 3" not in out
