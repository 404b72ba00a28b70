"""No name, refusal or number tells a player of an NPC that they have not seen."""

import pytest

from rules.service.storage.documents import CHARACTER
from tests.cogs.games import EVERY_SYSTEM, character, make_party, stored
from tests.cogs.play.scenes import PAIR


async def lurking(table, system):
    """Returns a template for players. The GM keeps the NPC Lurker, who is hidden in a fight."""
    await make_party(table, system, {"ann": "Ash"})
    template = (await table.play("suggest /character create name:x template:")).values[0]
    npc = (await table.play("suggest /init add template:")).values[0]
    await table.play(f'/character create name:Lurker template:"{npc}" npc:true')
    await table.play("/init start\n/init join character:Lurker hidden:true")
    return template


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_player_can_take_a_hidden_npcs_name_and_the_gm_can_name_either(table, system):
    template = await lurking(table, system)
    assert "created" in await table.play(f'as bob\n/character create Lurker template:"{template}"')
    assert "joins the fight" in await table.play("/init join")
    assert (await table.play("suggest /sheet character:lur")).values == ["Lurker"]
    assert "is taken" in await table.play("as ann\n/character rename name:Lurker")

    both = ["Lurker (NPC)", "Lurker (player)"]
    for line in ("/sheet character:lur", "/damage target:lur"):
        assert sorted((await table.play(f"as gm\nsuggest {line}")).values) == both
    assert "Which one?" in await table.play("/effect target:Lurker name:Hex")
    await table.play(f"/effect target:{both[0]} name:Hex\n/effect target:{both[1]} name:Boon")
    everyone = (await stored(table)).tx.all(CHARACTER).values()
    assert {e.name: c.npc for c in everyone for e in c.effects} == {"Hex": True, "Boon": False}


async def test_renaming_in_a_fight_and_the_builder_do_not_betray_a_hidden_npc(table):
    await lurking(table, "gurps")
    await table.play("/init add name:Sniper hidden:true\nas ann\n/init join")
    for name in ("Sniper", "Lurker", "Ash"):
        assert "is now called" in await table.play(f"/character rename name:{name}")
    assert "taken" not in await table.play("as bob\n/character create name:Lurker")


async def test_an_import_under_a_hidden_npcs_name_is_approved_as_a_new_character(table):
    await lurking(table, "paraspace")
    (sheet,) = (await table.play("as ann\n/character export")).files.values()
    (table.folder.path / "lurker.yaml").write_bytes(sheet.replace(b"Ash", b"Lurker"))
    assert "asks to import" in await table.play("as bob\n/character import file:lurker.yaml")
    assert "created **Lurker**" in await table.play("as gm\npress Approve")
    assert "joins the fight" in await table.play("as bob\n/init join")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_numbers_that_players_see_have_no_gap_for_an_unseen_npc(table, system):
    await table.play(f"/setup system:{system}\n/init start\n/init add name:Goblin")
    await table.play("/init add name:Goblin count:2 hidden:true")
    out = await table.play("/init add name:Goblin")
    assert "**Goblin 2** joins" in out.public and "Goblin 4" not in out.public
    assert out.private and "The hidden **Goblin 2** is now **Goblin 4**" in out
    out = await table.play("/init set name:Goblin 4 hidden:false")
    assert "**Goblin 3** appears" in out.public and "Goblin 4" not in out.public
    # The players have met Goblin 3, so it keeps its number while out of sight.
    await table.play("/init set name:Goblin 3 hidden:true")
    assert "**Goblin 4** joins" in (await table.play("/init add name:Goblin")).public


async def test_a_hidden_npcs_button_does_not_tell_a_player_that_it_is_an_npc(table):
    await lurking(table, "gurps")
    out = await table.press_id(f"rk:share:{(await character(table, 'Lurker')).id}", who="ann")
    assert out.text == "Only a GM can do this."


async def test_nobody_can_take_a_hidden_npcs_name(table):
    await make_party(table, "paraspace", PAIR)
    assert "Choose another name" in await table.play(
        "as ann\n/character rename name:someone UNSEEN"
    )
