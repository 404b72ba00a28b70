"""Making, finding, moving and importing characters."""

import json

from rules.core.text.names import LONGEST_NAME
from rules.service.characters.managing import MOST_CHARACTERS
from tests.cogs.games import character, documents, set_option
from tests.cogs.play.scenes import REX
from tests.rules.gurps.character.test_gcs import sheet

ASH = "as ann\n/character create name:Ash template:Warrior"


async def test_names_forgive_a_phones_keyboard(table):
    await table.play("as ann\n/character create name:O'Hara template:Scout")
    await table.play("/character create name:Zoë’s template:Scout")
    assert "O'Hara" in await table.play("/sheet character:o’hara")
    assert "Zoë’s" in await table.play("/sheet character:ZOE'S")
    assert "is taken" in await table.play("as bob\n/character create name:O’Hara template:Scout")
    too_long = "x" * (LONGEST_NAME + 1)
    assert "at most 60" in await table.play(f"/character create name:{too_long} template:Scout")


async def test_each_server_has_its_own_and_a_dm_asks_which(table):
    assert "no character yet" in await table.play("as ann\nin dm\n/sheet")
    for command in ("/sheet", "/odds Dodge"):
        assert "only your own" in await table.play(f"{command} character:Bram")
    await table.play("in table\n/character create name:Kest template:Scout")
    await table.play("as bob\n/character create name:Bram template:Scout\nas ann")
    out = await table.play("in dm\n/macro save name:hit dice:d20\n/sheet")
    assert "Kest" in out and "Which" not in out
    assert "There is no" in await table.play("/sheet character:Bram")

    await table.play("in other\n/character create name:Vole template:Cleric")
    assert "**Vole**, Notice" in await table.play("/check skill:Notice")
    assert "**Kest**, Notice" in await table.play("in thread\n/check skill:Notice")
    assert sorted((await table.play("in dm\nsuggest /sheet character:")).values) == ["Kest", "Vole"]
    for line in ("/sheet", "/xp log", "/character export"):
        out = await table.play(line)
        assert sorted(out.buttons) == ["Local table: Kest", "Other server: Vole"]
    assert "vole.yaml" in (await table.play("restart\npress Other server")).files
    assert "needs a server" in await table.play("/character use character:Kest")


async def test_use_rename_give_and_delete(table):
    await table.play(f"{ASH}\n/character create name:Elm template:Scout")
    assert "**Elm**, Notice" in await table.play("/check skill:Notice")
    await table.play("/character use character:ash\n/character rename name:Oak")
    assert "**Oak**, Notice" in await table.play("/check skill:Notice")
    assert "is taken" in await table.play("/character rename name:elm")

    await table.play("as bob\n/character create name:Bram template:Scout")
    await table.play("as ann\n/character give player:bob")
    assert "**Elm**, Notice" in await table.play("/check skill:Notice")
    assert "**Bram**, Notice" in await table.play("as bob\n/check skill:Notice")

    before = await documents(table)
    asked = await table.play("/character delete character:Oak")
    assert await documents(table) == before
    await table.play("press Delete")
    assert "no longer here" in await table.press("Delete", on=asked)
    await table.play("/undo")
    assert await documents(table) == before


async def test_a_player_keeps_at_most_fifty(table):
    await table.play("as ann")
    for number in range(MOST_CHARACTERS):
        await table.play(f"/character create name:Clone {number} template:Scout")
    assert "at most 50" in await table.play("/character create name:More template:Scout")
    assert "at most 50" in await table.play("/character create name:More")
    assert "Clone 49" in await table.play("/character list")


async def test_a_players_import_waits_for_approval(table, tmp_path):
    await table.play(f"{ASH}\n/character export")
    file = tmp_path / "ash.yaml"
    file.write_text(file.read_text().replace("xp: 0", "xp: 900"))
    asked = await table.play("/character import file:ash.yaml")
    assert "Only a GM" in await table.press("Approve", on=asked)
    assert "900" in await table.press("View sheet", on=asked, who="gm")
    assert (await character(table, "Ash")).xp == 0

    outs = await table.race("as gm\npress Approve", "as gm\npress Approve")
    assert [out.private for out in outs] == [False, True] and outs[0].pinged == ["ann"]
    assert (await character(table, "Ash")).xp == 900
    assert "+900" in await table.play("/xp log")
    assert "is taken" in await table.play("as bob\n/character import file:ash.yaml")

    file.write_text(file.read_text().replace("xp: 900", "xp: 950"))
    await table.play("as ann\n/character import file:ash.yaml\nas gm\n/xp award amount:5")
    assert "XP 905 → 950" in await table.play("press Approve")
    assert "declined" in await table.play("press Decline")

    await set_option(table, "trust", "on")
    await table.play("as ann\n/character import file:ash.yaml")
    assert "updated **Ash**" in await table.play("press Approve")


async def test_files_round_trip_and_bad_ones_change_nothing(table, tmp_path):
    out = await table.play("/character create name:Null template:Scout\n/character export")
    content = out.files["null.yaml"]
    (tmp_path / "saved.yaml").write_bytes(b"\xef\xbb\xbf" + content.replace(b"\n", b"\r\n\r\n"))
    again = await table.play("in other\n/character import file:saved.yaml\n/character export")
    (second,) = again.files.values()
    assert second.partition(b"\nstamp: ")[0] == content.partition(b"\nstamp: ")[0]

    before = await documents(table, "other")
    for bad, told in (
        (content.replace(b"xp: 0", b"xp: lots\nhat: red"), "hat"),
        (b"a: &x 1\nb: *x", "alias"),
        (b"[" * 60 + b"]" * 60, "50 levels"),
        (b"#" * 5_000_001, "5 MB"),
        (b"\x89PNG\x00", "not plain text"),
        (b"", "not a character file"),
    ):
        (tmp_path / "bad.yaml").write_bytes(bad)
        out = await table.play("/character import file:bad.yaml")
        assert out.private and told in out
    assert await documents(table, "other") == before


async def test_the_builder_survives_a_restart_and_an_undo(table):
    await table.play("/setup system:gurps\nas ann")
    first = await table.play("/character create name:Ash")
    assert first.private
    await table.play("restart")
    assert "no longer being built" in await table.press("Finish", on=first, who="bob")
    await table.play("as ann\n/character create name:Ash")
    assert "created **Ash**" in (await table.play("press Finish")).public
    await table.play("as gm\n/undo")
    assert "created **Ash**" in await table.press("Finish", on=first, who="ann")
    assert "no longer being built" in await table.press("Finish", on=first, who="ann")


async def test_an_attempt_spends_once(table):
    await table.play(f"{ASH}\nas gm\n/xp award amount:500 reason:the heist\nas ann")
    await table.play("/xp attempt advance:Notice\npress Cancel\n/xp attempt advance:Notice")
    assert (await character(table, "Ash")).xp == 500
    await table.race("press Attempt", "press Attempt")
    assert (await character(table, "Ash")).xp == 300
    out = await table.play("/xp log")
    assert "**+500** → 500" in out and "the heist" in out and "**-200** → 300" in out


async def test_a_player_undoes_only_their_own_change(table):
    await table.play(f"{ASH}\n/character set field:notes value:tall")
    await table.play("as bob\n/character create name:Bram template:Scout")
    assert "notes" in await table.play("as ann\n/undo")
    assert "no change of yours" in await table.play("as cat\n/undo")

    await table.play("as gm\nin side\n/xp award amount:5\nin table")
    out = await table.play("/undo")
    assert "a later change in #side" in out and "Awarded 5 XP" in out
    assert "Awarded" not in await table.play("as ann\n/undo")


async def test_a_sheet_that_makes_a_second_character_says_so(table):
    (table.folder.path / "vale.gcs").write_text(json.dumps(sheet()))
    out = await table.play("/setup system:gurps\n/character import file:vale.gcs")
    assert "from a file" in out and "This is a new character" not in out
    await table.play("/character rename name:Grub")
    assert "This is a new character" in await table.play("/character import file:vale.gcs")


async def test_the_export_says_whose_gear_was_kept_back_and_where(table):
    await table.play(
        f"{REX}\nin private\n/init start\n/init join character:Rex\n"
        "/init add name:Assassin figures:con 5\n/gear add item:Beamer character:Assassin\n"
        "/init begin\n/damage target:Assassin amount:500\n/init end\nin table"
    )
    out = await table.play("/campaign export")
    assert "Spoils that were kept back in #private" in out and "the gear of **Assassin**" in out


async def test_a_second_character_is_said_to_take_over(table):
    notice = "now their active character"
    assert notice not in await table.play("as ann\n/character create name:Ash template:Warrior")
    assert notice in await table.play("/character create name:Bram template:Scout")
