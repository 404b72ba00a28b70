"""What an import remarks on."""

import json

import yaml

from tests.cogs.party.holdings import every_system
from tests.rules.gurps.character.test_gcs import attributes, item, sheet, skill, usage


@every_system
async def test_a_copy_of_a_template_breaks_no_limit(table, system):
    await table.play(f"/setup system:{system}\nas ann")
    for template in (await table.play("suggest /character create name:x template:")).values[:12]:
        await table.play(f'/character create name:Ash template:"{template}"')
        (content,) = (await table.play("/character export")).files.values()
        form = yaml.safe_load(content) | {"name": "Copy"}
        (table.folder.path / "copy.yaml").write_text(yaml.safe_dump(form))
        out = await table.play("/character import file:copy.yaml")
        notes = [line for line in out.text.splitlines() if line.startswith("•")]
        assert all(note.startswith("• Worth") for note in notes), template
        await table.play("/character delete character:Ash\npress Delete")


async def test_more_than_a_template_has_is_remarked_on(table):
    await table.play("as ann\n/character create name:Ash template:Warrior")
    (content,) = (await table.play("/character export")).files.values()
    edited = content.decode().replace("name: Ash", "name: Copy").replace("dmg: 2", "dmg: 3")
    (table.folder.path / "copy.yaml").write_text(edited)
    # Specialising 10, and two elements at level 3, which cost 31 each.
    assert "they cost 72" in await table.play("/character import file:copy.yaml")


async def test_a_gcs_change_is_listed_once(table):
    await table.play("/setup system:gurps")
    for level, ht in ((15, 10), (14, 14)):
        whole = sheet(skills=[skill("Leadership", level)], attributes=attributes(ht=ht))
        (table.folder.path / "vale.gcs").write_text(json.dumps(whole))
        out = await table.play("/character import file:vale.gcs")
    assert out.text.count("Leadership") == 1 and "As a result: WT" in out


async def test_a_second_gcs_import_does_not_ask_for_what_was_done_in_play(table):
    vest = item("Vest", features=[{"type": "dr_bonus", "location": "torso", "amount": 7}])
    gear = [vest, *(item(name, usage(), equipped=False) for name in ("Axe", "Club"))]
    (table.folder.path / "vale.gcs").write_text(json.dumps(sheet(equipment=gear)))
    await table.play("/setup system:gurps\n/character import file:vale.gcs")
    await table.play("/character set field:ST value:17")
    out = await table.play("/character import file:vale.gcs")
    assert "equip: Axe and Club." in out and "To count it" in out and "Carrying a load" in out
    await table.play(
        "/gear equip item:Axe\n/gear remove item:all\n/gear wear item:all\n"
        "/character set field:encumbrance value:light"
    )
    out = await table.play("/character import file:vale.gcs")
    assert "equip: Club." in out and "Axe and Club" not in out
    assert "To count it" not in out and "Carrying a load" not in out


async def test_raising_a_skill_brings_no_note_on_a_templates_own_magic(table):
    await table.play("as ann\n/character create name:Ash template:Warrior")
    (content,) = (await table.play("/character export")).files.values()
    (table.folder.path / "ash.yaml").write_bytes(content.replace(b"Dodge: 3", b"Dodge: 4"))
    out = await table.play("/character import file:ash.yaml")
    assert "3 → 4" in out and "Supplemental" not in out
