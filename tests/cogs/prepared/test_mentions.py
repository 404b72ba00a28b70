"""Encounters keep up with the NPCs, templates and gear that they name."""

import pytest
import yaml

from tests.cogs.games import EVERY_SYSTEM, documents, make_party


async def inn(table, system="paraspace"):
    await make_party(table, system, {"ann": "Ash"})
    template = (await table.play("suggest /init add template:")).values[0]
    await table.play(f"/character create name:Marta template:{template} npc:True")
    await table.play("/encounter add name:Inn character:Marta")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_rename_reaches_encounters_and_is_undone_with_them(table, system):
    await inn(table, system)
    before = await documents(table)
    assert not (await table.play("/character rename character:Marta name:Voss")).public
    await table.play("/undo")
    assert await documents(table) == before
    assert "**Voss**" in (await table.play("/redo\n/encounter start name:Inn")).public


async def test_a_rename_reaches_the_orders_of_others(table):
    await inn(table)
    await table.play("/encounter add name:Inn template:Bear side:Wild orders:attack Marta")
    assert "affects" not in await table.play("/character rename character:Marta name:Voss")
    assert "orders: attack Voss" in await table.play("/encounter show name:Inn")
    await table.play("/encounter add name:Inn template:Orc side:Wild orders:attack Vos")
    out = await table.play("/character rename character:Voss name:Greta")
    assert "affects the encounter Inn" in out


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_an_order_against_an_npc_who_has_died_does_not_stop_it(table, system):
    await inn(table, system)
    await table.play("""
        /encounter add name:Inn called:Thug side:Wild
        /encounter start name:Inn begin:False
        /orders character:Thug target:Marta
        /damage amount:9999 target:Marta
    """)
    assert "target Marta" in await table.play("/encounter save name:Inn")
    out = await table.play("/init end\n/encounter start name:Inn")
    assert "Marta is dead" in out and "Round 1" in out.public


async def test_the_gm_hears_what_a_pack_or_a_deletion_leaves_wanting(table, upload):
    await inn(table)
    (content,) = (await table.play("/homebrew download name:Inn")).files.values()
    await table.play("/encounter delete name:Inn")
    await upload(content.replace(b"Inn (encounter)", b"Town"))
    out = await table.play("/character rename character:Marta name:Voss")
    assert "old name, in the encounter Inn" in out and not out.public
    await table.play("/undo\n/homebrew save character:Marta name:Spy")
    await table.play("/encounter add name:Dock template:Spy")
    assert "affects the encounter Dock" in await table.play("/homebrew remove name:Spy")
    out = await table.play("/character delete character:Marta\npress Delete")
    assert "affects the encounter Inn" in out and not out.public


async def test_loot_is_listed_piece_by_piece_and_counts_as_affected(table):
    await inn(table)
    out = await table.play("""
        /homebrew item name:Dawn like:Katana
        /encounter add name:Road template:Bear
        /encounter set name:Inn loot:2d6x10 un, 2 Dawn, "Idol, golden"
        /homebrew download name:Inn
    """)
    (encounter,) = yaml.safe_load(out.files["inn.yaml"])["encounters"]
    assert encounter["loot"] == ["2d6x10 un", "2 Dawn", '"Idol, golden"']
    preview = await table.play("/homebrew remove name:Named items")
    assert "**Dawn**: Inn (encounter)" in preview and "plain item" in preview
    assert "Road" not in preview
