"""What a GM is told while preparing packs, tables and encounters, so that a slip shows at once."""

import pytest
import yaml

from tests.cogs.games import make_party
from tests.cogs.party.holdings import WEAPON, every_system

TWO_DICE = "/homebrew table name:Two\nfill rows:2-6 low\\n7 mid\\n8-12 high"


async def test_a_pack_warns_of_text_that_a_comment_cuts_short(upload):
    out = await upload(
        "tables:  # mine\n- name: Rooms #1\n  rows:\n  - Room #3 is cursed\n"
        "  - 'Room #4'\n  - Hall  # the big one\n  - Cell # 9\n  #- Attic\n".replace("\n", "\r\n"),
        apply=False,
    )
    assert "Lines 2, 4 and 7 are cut short" in out


async def test_so_does_a_characters_file(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    (content,) = (await table.play("as ann\n/character export")).files.values()
    (table.folder.path / "ash.yaml").write_bytes(b"notes: Room #3 key\n" + content)
    out = await table.play("/character import file:ash.yaml")
    assert "Line 1 is cut short" in out and "Room" not in out.public


@every_system
async def test_one_named_item_can_be_removed(table, system):
    await table.play(f"/setup system:{system}")
    for name in ("Dawn", "Dusk"):
        await table.play(f"/homebrew item name:{name} like:{WEAPON[system]}")
    assert (await table.play("suggest /homebrew remove name:Daw")).values == ["Dawn (named item)"]
    assert "Withdrawn" in await table.play("/homebrew remove name:Dawn")
    await table.play("press Remove")
    (content,) = (await table.play("/homebrew download name:Named items")).files.values()
    assert b"Dusk" in content and b"Dawn" not in content
    await table.play("/homebrew remove name:Dusk\npress Remove")
    assert "Named items" not in await table.play("/homebrew list")


@pytest.mark.parametrize("name", ["Omens", "Ford", "Lasso"])
async def test_removing_an_entry_of_a_pack_says_how(table, upload, name):
    await upload(
        "name: Frontier\ntables: [{name: Omens, rows: [a, b]}]\n"
        "encounters: [{name: Ford, npcs: [Orc]}]\n"
        "skills: [{name: Lasso, manipulation: DEF, base_xp: 20}]"
    )
    await table.play("/homebrew table name:Omens of War\nfill rows:a\\nb")
    out = await table.play(f"/homebrew remove name:{name}")
    assert f"{name} is in the pack Frontier" in out and "/homebrew download" in out


async def test_a_packs_only_entry_stands_for_the_pack(table, upload):
    await upload("name: Frontier\ntables: [{name: Omens, rows: [a, b]}]")
    assert "Remove Frontier?" in await table.play("/homebrew remove name:Omens")


@every_system
async def test_a_table_of_totals_keeps_its_numbers_and_its_dice(table, system):
    await table.play(f"/setup system:{system}\n{TWO_DICE}")
    assert "2-6: low" in (form := (await table.play("/homebrew table name:Two")).form)
    assert "8-12: high" in form
    assert "Nothing changed" in await table.play("fill name:Two")
    for faces, total, result in (("3 3", 6, "low"), ("1 6", 7, "mid"), ("6 2", 8, "high")):
        out = await table.play(f"dice {faces}\n/table Two")
        assert result in out.public and f"`2D6` = **{total}**" in out
    await table.play("/homebrew table name:Two\nfill rows:low\\nhigh")
    assert "`D2` = **2**" in await table.play("dice 2\n/table Two")


async def test_it_keeps_them_in_a_file_too(table, upload):
    await table.play(TWO_DICE)
    (content,) = (await table.play("/homebrew download name:Two")).files.values()
    assert yaml.safe_load(content)["tables"][0]["rows"][0] == {"roll": "2-6", "text": "low"}
    assert "here already" in await upload(content, apply=False)
    assert "do not run on" in await upload(content.replace(b"2-6", b"2-5"), apply=False)
    await upload(content.replace(b"2-6", b"2-5").replace(b"'7'", b"6-7"))
    assert "mid" in (await table.play("dice 3 3\n/table Two")).public
    await upload("name: Book\ntables:\n- name: Three\n  rows: |\n    3-10 no\n    11-18 yes\n")
    assert "`3D6` = **11**" in await table.play("dice 4 4 3\n/table Three")
    (content,) = (await table.play("/homebrew download name:Book")).files.values()
    assert b"11-18" in content and "here already" in await upload(content, apply=False)


@pytest.mark.parametrize(
    "line",
    [
        "/encounter add name:{} template:Orc",
        "/encounter map name:{} size:5x5",
        "/homebrew table name:{}\nfill rows:a\\nb",
        "/homebrew item name:{} like:Katana",
        "/homebrew save character:Ash name:{}",
    ],
)
async def test_a_new_name_that_is_nearly_an_old_one_is_pointed_out(table, line):
    await make_party(table, "paraspace", {"ann": "Ash"})
    for name in ("Ford", "Crypt 1", "Crypt 2"):
        assert "If you meant" not in await table.play(line.format(name))
    assert "This is a new one. If you meant **Ford**" in await table.play(line.format("Frod"))


async def test_a_group_that_differs_is_listed_and_removed_by_its_numbers(table):
    await table.play("""
        /encounter add name:Den template:Bear
        /encounter add name:Den template:Orc called:Thug hidden:True
        /encounter add name:Den template:Orc called:Thug count:2
    """)
    out = await table.play("/encounter add name:Den template:Goblin called:Thug")
    assert "**Thug 4** · Orc · hidden" in out and "**Thug 1–2** · Orc" in out
    assert "**Thug 3** · Goblin" in out and "**Bear**" in out
    await table.play("/encounter start name:Den begin:False")
    assert "Thug 4" not in await table.play("as ann\n/init show")
    out = await table.play("as gm\n/encounter remove name:Den npc:Thug 3")
    assert "Goblin" not in out and "**Thug 3** · Orc · hidden" in out


async def test_an_encounter_shows_all_of_its_orders(table, upload):
    await upload("""
        encounters:
        - name: Ford
          npcs:
          - {template: Orc, orders: {target: weakest, modifier: '+2', repeat: yes}}
          - {template: Bear, orders: pause if seriously wounded}
    """)
    out = await table.play("/encounter show name:Ford")
    assert "orders: attack; target weakest; modifier +2; every Round" in out
    assert "orders: attack, pause if seriously wounded" in out


@every_system
async def test_saving_a_fight_says_which_orders_named_a_players_character(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("""
        /init start
        /init join character:Ash
        /init add name:Thug
        /init add name:Brute
        /orders character:Brute target:weakest
        /orders character:Thug target:Ash
    """)
    out = await table.play("/encounter save name:Den")
    assert "The orders of Thug name a player's character" in out


async def test_a_download_by_an_alias_says_whose_it_is(table, upload):
    out = await table.play("/homebrew download name:Goblin")
    assert "Goblin is another name for **Small**" in out
    assert "Goblin, Kobold, Skaven and Halfling stay with Small" in out
    (content,) = out.files.values()
    await upload(content.replace(b"name: Small", b"name: Imp"))
    assert "Imp" not in await table.play("/lookup Kobold")
    assert "another name" not in await table.play("/homebrew download name:Small")


@every_system
async def test_odds_at_an_empty_square_speak_of_no_blast(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("/map new size:8x8\n/init join character:Ash")
    out = await table.play("as ann\n/odds attack target:G3")
    assert "Nobody is in sight at G3" in out and "blast" not in out
