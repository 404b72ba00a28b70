"""An NPC or a saved template that goes out as a file comes back as what it was."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, make_party
from tests.cogs.pictures.samples import RED, plain

pytestmark = pytest.mark.parametrize("system", EVERY_SYSTEM)


async def with_vex(table, system):
    await make_party(table, system, {"ann": "Ash"})
    template = (await table.play("suggest /init add template:")).values[0]
    await table.play(f"/character create name:Vex template:{template} npc:True")


async def test_an_edited_template_stays_secret_and_keeps_its_portrait(table, tmp_path, system):
    await with_vex(table, system)
    (tmp_path / "vex.png").write_bytes(plain(RED))
    out = await table.play("""
        /character portrait character:Vex file:vex.png
        /homebrew save character:Vex name:Spy
        /homebrew download name:Spy
        /character import file:spy.yaml
    """)
    assert "Created the NPC" in out and not out.public
    assert "no character called" in await table.play("as ann\n/sheet character:Spy")
    await table.play("as gm\n/homebrew save character:Spy")
    await table.play("/character create name:Copy template:Spy npc:True")
    assert (await character(table, "Copy")).portrait == (await character(table, "Vex")).portrait > 0
    assert "had a portrait" in await table.play("/homebrew save character:Ash name:Spy")


async def test_an_exported_npc_is_one_on_another_server(table, system):
    await with_vex(table, system)
    await table.play("/character export character:Vex")
    assert "has not been edited" in await table.play("/character import file:vex.yaml")
    out = await table.play("as ann\nin other\n/character import file:vex.yaml")
    assert out.private and not out.public and not out.buttons
    assert "Only a GM can import an NPC" in out
    out = await table.play("as gm\n/character import file:vex.yaml")
    assert "Created the NPC" in out and not out.public


async def test_a_template_never_overwrites_the_player_it_came_from(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("/homebrew save character:Ash\n/homebrew download name:Ash")
    file = table.folder.path / "ash-npc.yaml"
    file.write_text(file.read_text().replace("name: Ash NPC", "name: Ash"))
    assert "is taken" in await table.play("/character import file:ash-npc.yaml")


async def test_a_template_takes_none_of_a_players_words(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("as ann\n/character set field:description value:A scar from Leeds")
    await table.play("as gm\n/homebrew save character:Ash name:Twin")
    assert b"Leeds" not in (await table.play("/homebrew download name:Twin")).files["twin.yaml"]


async def test_a_file_that_meets_a_fight_is_good_afterwards(table, tmp_path, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("/character export character:Ash\n/init start\n/init join character:Ash")
    with (tmp_path / "ash.yaml").open("a") as file:
        file.write("description: Tall\n")
    assert "still be good afterwards" in await table.play("/character import file:ash.yaml")
    await table.play("/init remove name:Ash\n/character import file:ash.yaml")
    assert (await character(table, "Ash")).description == "Tall"
