"""What a pack's aliases and tables mean for the things that already name them."""

import pytest

from tests.cogs.games import character

FRONTIER = """\
name: Frontier
melee_weapons:
  - {name: Rawhide Lasso, aliases: [Lariat], skill: Sword, dmg: 1.5, prc: 3}
tables:
  - {name: Gems, rows: [jet, an opal]}
"""
BARRY = "as ann\n/character create name:Barry template:Warrior"


async def export_with(table, tmp_path, line):
    (content,) = (await table.play("as ann\n/character export")).files.values()
    (tmp_path / "edited.yaml").write_bytes(content.replace(b"\ngear:\n", b"\ngear:\n  %s\n" % line))


async def test_a_waiting_imports_plain_item_does_not_become_an_alias(table, upload, tmp_path):
    await table.play(BARRY)
    await export_with(table, tmp_path, b"Lariat: 1")
    await table.play("/character import file:edited.yaml\nas gm\n/damage target:Barry amount:7")
    await upload(FRONTIER)
    await table.play("press Approve\npress Approve")
    barry = repr(await character(table, "Barry"))
    assert "Lariat" in barry and "Lasso" not in barry


@pytest.mark.parametrize("wound", ["", "/damage target:Barry amount:7"])
async def test_nor_does_one_in_a_file_exported_before_the_pack(table, upload, tmp_path, wound):
    await table.play(f"{BARRY}\nas gm\n/gear add item:Lariat character:Barry")
    await export_with(table, tmp_path, b"Pebble: 1")
    await upload(FRONTIER)
    await table.play(f"{wound}\nas ann\n/character import file:edited.yaml\nas gm\npress Approve")
    barry = repr(await character(table, "Barry"))
    assert "Pebble" in barry and barry.count("Lariat") == 1 and "Lasso" not in barry


async def test_a_removal_warns_of_loot_that_goes_by_an_alias(table, upload):
    await upload(FRONTIER)
    await table.play("/encounter add name:Ford template:Goblin")
    await table.play("/encounter set name:Ford loot:2 Lariats")
    out = await table.play("/homebrew remove name:Frontier")
    assert "Ford (encounter)" in out and "becomes a plain item" in out


async def test_a_removal_warns_of_the_tables_that_it_breaks(table, upload):
    await upload(FRONTIER)
    await table.play("/homebrew table name:Purse\nfill rows:A ring of [[Gems]]\\nNothing")
    await table.play("/homebrew table name:Road\nfill rows:Rain\\nWolves")
    out = await table.play("/homebrew remove name:Frontier")
    assert "**Could no longer be rolled**: Purse" in out and "Road" not in out
