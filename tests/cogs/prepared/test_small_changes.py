"""Small changes to what a GM has prepared, typed as they first come to mind."""

import pytest

from tests.cogs.games import make_party
from tests.cogs.party.holdings import WEAPON, every_system

ADD, REMOVE = "/encounter add name:Crypt template:Goblin", "/encounter remove name:Crypt npc:"


async def test_one_npc_is_taken_out_of_a_group(table):
    await table.play(f"{ADD} count:3")
    assert "**Goblin** ×2" in await table.play(f"{REMOVE}Goblin 2")
    assert "no NPC" in await table.play(f"{REMOVE}Goblin 3")
    await table.play(f"/undo\n{ADD} count:2 hidden:True")
    out = await table.play(f"{REMOVE}goblin 4")
    assert "**Goblin 1–3**" in out and "**Goblin 4** · hidden" in out
    assert "**Goblin** · hidden" in await table.play(f"{REMOVE}Goblin 1–3")


async def test_an_imperium_gun_has_a_range(table):
    line = "/homebrew item name:Zap like:Pistol, Medium figures:range 100"
    assert "long 100 m" in await table.play(f"/setup system:imperium\n{line}")


@every_system
async def test_removing_a_named_item_is_worded_as_that(table, system):
    await table.play(f"/setup system:{system}")
    for name in ("Dawn", "Dusk"):
        await table.play(f"/homebrew item name:{name} like:{WEAPON[system]}")
    for name in ("Dawn", "Dusk"):
        assert f"Remove {name}?" in await table.play(f"/homebrew remove name:{name}")
        assert f"Removed the named item **{name}**." in await table.play("press Remove")


@every_system
async def test_a_withdrawn_item_can_be_looked_up_while_the_party_has_it(table, system):
    await make_party(table, system, {"ann": "Ash"})
    for name in ("Dawn", "Zyxqw"):
        await table.play(f"/homebrew item name:{name} like:{WEAPON[system]}")
    await table.play("/gear add item:Dawn character:Ash")
    page = (await table.play("as ann\n/lookup name:Dawn")).text
    await table.play("as gm\n/homebrew remove name:Named items\npress Remove\nas ann")
    out = await table.play("/lookup name:Dawn")
    assert page in out.text and "Withdrawn" in out
    await table.play("/character set field:description value:Zyxqw\n/gear buy item:Zyxqw price:0")
    assert "There is no entry" in await table.play("/lookup name:Zyxqw")


async def test_a_withdrawn_skill_can_be_looked_up_by_whoever_has_it(table, upload):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await upload("name: West\nskills: [{name: Lasso, about: Rope, manipulation: DEF, base_xp: 20}]")
    await table.play("/character set character:Ash field:Lasso value:2")
    await table.play("/homebrew remove name:West\npress Remove")
    assert "Rope" in await table.play("as ann\n/lookup name:Lasso")


@every_system
async def test_a_pack_sent_as_a_character_gets_one_sentence_of_advice(table, system):
    await table.play(f"/setup system:{system}")
    (name,) = (await table.play(f"/homebrew download name:{WEAPON[system]}")).files
    out = await table.play(f"/character import file:{name}")
    assert "/homebrew upload" in out and "•" not in out


async def test_a_templates_file_says_how_to_change_what_it_does_not_list(table):
    await table.play("/character create name:Chief template:Orc npc:True\n/homebrew save Chief")
    assert "/character set" in await table.play("/homebrew download name:Chief")


@pytest.mark.parametrize("more", ["Orc x2", "Orc ×2", "orcs X 2"])
async def test_a_forecast_reads_a_count_after_a_name(table, more):
    await make_party(table, "paraspace", {"ann": "Ash"})
    out = await table.play(f"/forecast template:Goblin more:{more} plays:10")
    assert "Victory" in out and "Orc ×2" in out
