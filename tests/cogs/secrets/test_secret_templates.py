"""A player who guesses the name of a pack's NPC gets what any other made-up name would give."""

import pytest
import yaml

from tests.cogs.games import character

MODELS = {"paraspace": "Bear", "gurps": "Guard"}
both_systems = pytest.mark.parametrize("system", MODELS)


async def add_npc(table, system, name):
    out = await table.play(f"/setup system:{system}\n/homebrew download name:{MODELS[system]}")
    pack = yaml.safe_load(*out.files.values())
    (row,) = pack.get("npcs") or pack["templates"]
    pack = {"npcs": [row | {"name": name, "aliases": ["Mire Thing"]}]}
    (table.folder.path / "horror.yaml").write_text(yaml.safe_dump(pack))
    await table.play("/homebrew upload file:horror.yaml\npress Apply")


@both_systems
async def test_creating_a_character_does_not_tell_that_it_exists(table, system):
    await add_npc(table, system, "Bog Horror")
    said = {
        (await table.play(f"as ann\n/character create name:z template:{n}")).text.replace(n, "")
        for n in ("Bog Horror", "Mire Thing", "Fen Horror")
    }
    assert len(said) == 1


@pytest.mark.parametrize(("system", "name"), [("paraspace", "War"), ("gurps", "Gua")])
async def test_its_whole_name_means_it_to_a_gm_alone(table, system, name):
    await add_npc(table, system, name)
    await table.play(f"/character create name:Foe template:{name}")
    await table.play(f"as ann\n/character create name:Ash template:{name}")
    assert (await character(table, "Foe")).npc and not (await character(table, "Ash")).npc


async def test_an_npc_of_the_book_is_not_taken_for_part_of_an_archetype(table):
    assert "for a GM's NPCs" in await table.play("as ann\n/character create name:z template:Orc")
