"""Editing what a GM has prepared, by a file or by a fight that is saved again."""

import pytest
import yaml

from tests.cogs.games import character, documents, fight, make_party, stored
from tests.cogs.party.holdings import WEAPON, every_system, refused
from tests.cogs.play.on_a_map import TEMPLATES

FORD = "encounters: [{name: Ford, npcs: [{name: Thug, count: 2}]}]"
ROAD = "tables: [{name: Ford, rows: [Rain]}]"


async def download(table, name):
    (content,) = (await table.play(f"as gm\n/homebrew download name:{name}")).files.values()
    return content.decode()


@every_system
@pytest.mark.parametrize("in_a_pack", [False, True])
async def test_an_edited_encounter_or_table_counts(table, upload, system, in_a_pack):
    await table.play(f"/setup system:{system}")
    if in_a_pack:
        await upload(f"name: Ford\n{FORD}\n{ROAD}")
    else:
        await table.play("/encounter add name:Ford called:Thug count:2")
        await table.play("/homebrew table name:Ford\nfill rows:Rain")
    before = await documents(table)
    encounter, rows = [await download(table, f"Ford ({kind})") for kind in ("encounter", "table")]
    assert "here already" in await upload(rows, apply=False)
    assert "Saved the encounter Ford" in await upload(encounter.replace("count: 2", "count: 5"))
    assert "Saved the table Ford" in await upload(rows.replace("Rain", "Snow"))
    assert "×5" in await table.play("/encounter show name:Ford")
    assert "Snow" in await table.play("/table name:Ford")
    assert f"Packs ({int(in_a_pack)} of 10)" in await table.play("/homebrew list")
    await table.play("/undo\npress Undo that\n/undo")
    assert await documents(table) == before
    assert "refers to itself" in await upload(rows.replace("Rain", "A [[Ford]]"), apply=False)


async def test_a_pack_that_is_overridden_says_what_to_do(table, upload):
    await table.play("/encounter add name:Ford called:Ogre")
    assert "until you take it away with /homebrew remove" in await upload(FORD)
    await table.play("/homebrew remove name:Ford")
    assert "**Thug** ×2" in await table.play("/encounter show name:Ford")


@every_system
async def test_an_edited_item_counts_and_stays_secret(table, upload, system):
    await table.play(f"/setup system:{system}\n/homebrew item name:Dawn like:{WEAPON[system]}")
    for name, about in (("Dawn", "It hums."), ("Named items", "It sings."), ("Dawn", "It sighs.")):
        pack = yaml.safe_load(await download(table, name))
        next(rows for rows in pack.values() if isinstance(rows, list))[0]["about"] = about
        await upload(yaml.safe_dump(pack))
        assert about in await table.play("/lookup Dawn")
        assert "There is no entry" in await table.play("as ann\n/lookup Dawn")


async def test_a_second_entry_from_one_model_leaves_the_first(table, upload):
    for name in ("Wyrm", "Drake"):
        await upload((await download(table, "Bear")).replace("- name: Bear", f"- name: {name}"))
    assert {"Wyrm", "Drake"} <= {row.name for row in (await stored(table)).book().npcs}


@every_system
@pytest.mark.parametrize(("name", "npc"), [("Veteran", "Veteran"), ("Ash", "Ash NPC name:Ash")])
async def test_an_edited_template_counts(table, system, name, npc):
    await make_party(table, system, {"ann": "Ash"})
    await table.play(f"/homebrew save character:Ash name:{name}")
    advised = f"`/homebrew save character:{npc}`" if name == "Ash" else "`/homebrew save` it"
    assert advised in await table.play(f"/homebrew download name:{name}")
    (table.folder.path / "edit.yaml").write_text(
        f"{await download(table, name)}description: Scarred.\n"
    )
    await table.play("/character import file:edit.yaml")
    await table.play(f"/homebrew save character:{npc}")
    await table.play(f"/init start\n/init add template:{name} name:Copy")
    assert (await character(table, "Copy")).description == "Scarred."


async def test_a_name_that_several_things_have_is_asked_about(table, upload):
    await table.play("/homebrew item name:Ford like:Katana\n/encounter add name:Ford called:Thug")
    await upload(f"name: Ford\n{ROAD}")
    labels = {"pack": "Rain", "table": "Rain", "encounter": "Thug", "rulebook": "melee_weapons"}
    await refused(table, "/homebrew download name:Ford", "Ford (encounter) or Ford (rulebook)")
    offered = (await table.play("suggest /homebrew download name:Ford")).values
    for label, holds in labels.items():
        assert f"Ford ({label})" in offered
        assert holds in await download(table, f"Ford ({label})")


@every_system
@pytest.mark.parametrize(
    "setting_up",
    [
        "/init start\n/init add template:Sentry name:Bruno",
        "/encounter add name:Gate template:Sentry called:Bruno\n/encounter start Gate begin:False",
    ],
)
async def test_a_named_npc_still_follows_its_template(table, system, setting_up):
    await table.play(f"""
        /setup system:{system}
        /character create name:Base template:{TEMPLATES[system]} npc:True
        /homebrew save character:Base name:Sentry
        {setting_up}
    """)
    assert "**Bruno** · Sentry" in await table.play("/encounter save name:Gate")
    await table.play("""
        /init end
        /character set character:Base field:description value:Scarred.
        /homebrew save character:Base name:Sentry
        /encounter start name:Gate begin:False
    """)
    assert (await character(table, "Bruno")).description == "Scarred."


@every_system
async def test_words_in_orders_are_said_to_be_left_out(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("in private\n/init start\n/init add name:Thug")
    assert "left out" not in await table.play("/encounter save name:Bridge")
    await table.play("/orders character:Thug say:You shall not pass")
    assert "in the orders of Thug are left out" in await table.play("/encounter save name:Bridge")


@every_system
async def test_the_gm_is_told_of_a_dead_npc(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play(f"/character create name:Marta template:{TEMPLATES[system]} npc:True")
    assert "dead" not in await table.play("/encounter add name:Inn character:Marta")
    await table.play("/damage target:Marta amount:5000")
    for verb in ("show", "start"):
        out = await table.play(f"/encounter {verb} name:Inn")
        assert "Marta is dead, and joins" in out and "and joins" not in out.public


@pytest.mark.parametrize(
    ("party", "moved", "saved"),
    [({}, "", "A1:A4"), ({"ann": "Ash"}, "", "A1:A4"), ({"ann": "Ash"}, "C2", "C2")],
)
async def test_a_small_party_keeps_the_squares_for_a_larger(table, party, moved, saved):
    await make_party(table, "paraspace", party)
    await table.play("""
        /encounter map name:Ford size:8x6 party_at:A1:A4
        /encounter add name:Ford template:Orc
        in private
        /encounter start name:Ford begin:False
    """)
    if moved:
        await table.play(f"/init set name:Ash at:{moved}")
    assert f"party at {saved}\n" in await table.play("/encounter save name:Ford")
    assert not (await fight(table, "private")).round
    await table.play("/init end")
    assert "award" not in await table.play("/campaign export")


@pytest.mark.parametrize(
    ("pasted", "rows"),
    [
        ("Wolves attack:\\nRain\\nSun", 2),
        ("**Weather:**\\nRain", 1),
        ("Ask:\\nTell:", 2),
        ("A:", 1),
    ],
)
async def test_a_first_line_with_a_colon_is_a_heading(table, pasted, rows):
    assert f"with {rows} row" in await table.play(f"/homebrew table name:Sky\nfill rows:{pasted}")
