import pytest

from tests.cogs.games import documents
from tests.cogs.prepared.watching import seen_by

PACK = """\
tables:
  - name: Road
    players: yes
    rows:
      - {weight: 3, text: "[[2d4]] wolves"}
      - "A chest: [[Lich Hoard]]"
      - [[Lich Hoard]]
  - name: Lich Hoard
    rows: |
      1-2 **@everyone** <@1> https://x.example
      3 [[d6*10]] crowns
"""


def pack_of(**tables):
    listed = (f"{{name: {name}, rows: ['{row}']}}" for name, row in tables.items())
    return f"tables: [{', '.join(listed)}]"


def paste(name, rows, more=""):
    return f"as gm\n/homebrew table name:{name} {more}\nfill rows:{rows}"


async def test_weights_nesting_and_dice(table, upload):
    assert "2 new" in await upload(PACK)
    assert "5 wolves" in (await table.play("dice 3 1 4\n/table Road")).public
    assert "A chest: 40 crowns" in (await table.play("dice 4 3 4\n/table Road")).public
    assert "**Road**: 20 crowns" in (await table.play("dice 5 3 2\n/table Road")).public
    out = await table.play("dice 2\n/table Lich")
    assert r"\*\*@" in out.public and "https\\://" in out.public and not out.pinged


async def test_players_learn_nothing_of_a_gms_table(table, upload):
    await upload(PACK)
    script = """
        dice 3 4
        /table name:Lich Hoard
        /table name:Lich Hoard secret:gm
        as ann
        dice 4 3 4
        /table Road
        press Details
        /table Road secret:gm
        /table name:Hoard
        /lookup Hoard
        /log
    """
    seen = await seen_by(table, "ann", script)
    assert "40 crowns" in seen and "no table called “Hoard”. Choose Road." in seen
    assert "Lich" not in seen and "makes a secret roll" in seen
    assert (await table.play("suggest /table name:")).values == ["Road"]
    assert "Only a GM" in await table.play("/homebrew table name:Mine")
    assert not (await table.play("as gm\n/table Lich secret:gm")).public


@pytest.mark.parametrize(
    ("tables", "why"),
    [
        ({"A": "[[a]]"}, "refers to itself: A → A"),
        ({"A": "[[B]]", "B": "x [[C]]", "C": "[[A]]"}, "A → B → C → A"),
        ({"A": "[[Gone]]"}, "no such table"),
        ({"A": "[[d20 Treasure]]"}, "no such table"),
        ({"A": "[[d6]]" * 11}, "10 rolls"),
        ({f"T{n}": f"[[T{n + 1}]]" for n in range(10)} | {"T10": "x"}, "10 deep"),
        ({f"T{n}": f"[[T{n + 1}]]" * 10 for n in range(9)} | {"T9": "x"}, "100 rolls"),
        ({"A": "[[B]]" * 5, "B": "x" * 900}, "4,000 characters"),
        ({f"T{n}": "x" for n in range(101)}, "100 tables"),
    ],
)
async def test_a_pack_with_an_endless_or_broken_table_is_refused(table, upload, tables, why):
    out = await upload(pack_of(**tables), apply=False)
    assert why in out.text.replace("\\", "") and not out.buttons


async def test_ten_deep_is_allowed(table, upload):
    await upload(pack_of(**{f"T{n}": f"[[T{n + 1}]]" for n in range(9)}, T9="The bottom"))
    assert "The bottom" in await table.play("/table T0")


async def test_a_pasted_table_is_edited_removed_and_undone(table):
    out = await table.play(paste("Gems", r"1-3 Jet\n4 Opal"))
    assert "3 in 4: Jet" in out and not out.public
    await table.play(paste("Purse", "[[Gems]]", "players:True"))
    before = await documents(table)
    out = await table.play(paste("Gems", "[[Purse]]"))
    assert "refers to itself" in out and await documents(table) == before
    await table.play("/homebrew remove Gems")
    assert "no such table" in await table.play("/table Purse")
    assert "Needs mending" in await table.play("/homebrew list")
    out = await table.play("as ann\n/table Purse")
    assert "until the GM has mended it" in out and "Gems" not in out
    await table.play("as gm\n/undo")
    assert await documents(table) == before
    await table.play("/redo\n/undo")
    assert "Opal" in await table.play("as ann\ndice 4\n/table Purse")


async def test_a_list_in_a_file_and_its_download(table, upload, tmp_path):
    (tmp_path / "list.txt").write_bytes("\ufeff1-2 Café\r\n3 Rain\r\n".encode())
    await table.play("/homebrew table name:Town file:list.txt")
    (content,) = (await table.play("/homebrew download Town")).files.values()
    assert "text: Café\n" in content.decode() and "- Rain\n" in content.decode()
    await table.play("/homebrew remove Town")
    await upload(content)
    assert "Café" in await table.play("dice 2\n/table Town")
    assert "cannot read" not in await table.play("/homebrew list")
    await table.play("/homebrew remove Town")
    assert "no tables yet" in await table.play("/table Town")


@pytest.mark.parametrize("players", ["yes", "no"])
async def test_a_long_result_is_posted_whole(table, upload, players):
    rows = f"{{name: Tale, players: {players}, rows: ['{'[[Verse]]' * 4}']}}"
    await upload(f"tables: [{rows}, {{name: Verse, rows: ['{'la ' * 300}end. ']}}]")
    out = await table.play("/table Tale")
    assert out.public.count("la ") == 1200 and ("Tale" in out.public) == (players == "yes")


async def test_a_refused_form_does_not_come_back_for_another_table(table):
    await table.play("/homebrew table name:Gems\nfill rows:jet\\nopal")
    await table.play("/homebrew table name:Gems\nfill rows:1-3 jet\\n5-6 opal")
    out = await table.play("/homebrew table name:Weather\nfill rows:Rain\\nSun")
    assert "Saved the table **Weather**" in out and "in place of" not in out


async def test_a_form_keeps_the_note_and_unchanged_changes_nothing(table, upload):
    await upload("tables: [{name: Omen, about: Roll at dusk, rows: [a crow, a comet]}]")
    before = await documents(table)
    out = await table.play("/homebrew table name:omen\nfill")
    assert "Nothing changed" in out and await documents(table) == before
    await table.play("/homebrew table name:Omen players:True\nfill")
    out = await table.play("/homebrew table name:Omen\nfill name:Sign")
    assert "Omen stays" in out
    for name in ("Omen", "Sign"):
        (content,) = (await table.play(f"/homebrew download {name}")).files.values()
        assert b"about: Roll at dusk" in content and b"players: true" in content


async def test_a_line_with_no_number_is_never_joined_in_silence(table):
    await table.play(paste("Loot", r"gold\nsilver"))
    assert "1: gold" not in await table.play("/homebrew table name:Loot")
    assert "3 rows" in await table.play(r"fill rows:gold\nsilver\na ruby")
    before = await documents(table)
    for rows, line in ((r"1: gold\n2: silver", "a ruby"), (r"1-2 Rain\n3-5 Sun", "6+ Storm")):
        assert f"“{line}” has no number" in await table.play(paste("Loot", rf"{rows}\n{line}"))
    assert await documents(table) == before
    out = await table.play(paste("Loot", r"1: gold\ncoins\n2: silver"))
    assert "Joined to the row above, as it has no number: coins" in out


async def test_a_form_replaces_no_other_table_and_the_list_is_in_order(table):
    for name in ("Weather", "gems", "Road", "Beasts"):
        await table.play(paste(name, name))
    before = await documents(table)
    out = await table.play("/homebrew table name:Road\nfill name:Gems")
    assert "already a table called gems" in out and await documents(table) == before
    assert "1 in 1: Road" in await table.play("press Change and try again\nfill name:Lane")
    assert "Beasts, gems, Lane, Road, Weather" in await table.play("/homebrew list")


async def test_a_table_too_long_for_a_form_can_be_opened_to_players(table, tmp_path):
    (tmp_path / "list.txt").write_text("A long and winding road\n" * 300)
    await table.play("/homebrew table name:Big file:list.txt")
    assert "too long for a form" in await table.play("/homebrew table name:Big")
    assert "Only a GM" in await table.play("as ann\n/homebrew table name:Big players:True")
    assert "300 rows" in await table.play("as gm\n/homebrew table name:Big players:True")
    assert "winding" in (await table.play("as ann\n/table Big")).public


async def test_removing_a_saved_table_says_when_a_packs_takes_its_place(table, upload):
    await upload(pack_of(Road="wolves"))
    await table.play(paste("Road", "bandits"))
    out = await table.play("/homebrew remove name:Road")
    assert "A pack has one of that name, which now counts." in out and "refused" not in out
    assert "wolves" in (await table.play("/table Road")).public
