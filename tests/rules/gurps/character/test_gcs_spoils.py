"""What a GCS sheet's gear is good for in other hands."""

import json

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
    assert "puts on Jack: DR 3" in await table.play("/gear wear item:Jack character:Bo")


def test_the_figures_of_a_sheets_armour_last_through_a_file(game):
    vale = read(equipment=GEAR)[0]
    assert [worn.dr for worn in through_a_file(game, vale).build.saved.armour] == [3]


async def test_a_players_armour_is_never_counted_twice(table, tmp_path):
    (tmp_path / "vale.gcs").write_text(json.dumps(sheet(equipment=GEAR)))
    await table.play("/setup system:gurps\n/character import file:vale.gcs")
    assert "DR comes from their GCS sheet" in await table.play("/gear wear item:Jack")
    await table.play("/gear give item:Jack to:stash\n/gear give item:Jack character:stash to:Vale")
    assert not (await character(table, "Vale")).build.armour


async def test_readying_a_weapon_names_the_skill_that_they_lack(table, tmp_path):
    await loot_vale(table, tmp_path)
    out = await table.play("/gear equip item:Short Bow character:Bo")
    # DX 10, and -5 for an Average skill.
    assert "**Bo** lacks the skill Bow, and uses it at 5" in out
    await table.play("/character set character:Bo field:skill value:Bow 12\n/gear stow item:Short")
    assert "lacks" not in await table.play("/gear equip item:Short Bow character:Bo")
