"""Personal fields are for a character's owner and the GMs."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party
from tests.cogs.play.scenes import BARRY, FANG_AS_ANN
from tests.cogs.sheets import whole_sheet

PAIR = {"ann": "Ash", "bob": "Bram"}
FIELDS = [*((system, "notes") for system in EVERY_SYSTEM), ("imperium", "player")]


@pytest.mark.parametrize(("system", "field"), FIELDS)
async def test_a_personal_field_reaches_only_its_owner_and_the_gms(table, system, field):
    await make_party(table, system, PAIR)
    for person in ("gm", "ann"):
        out = await table.play(f"as {person}\n/character set character:Ash field:{field} value:Spy")
        assert out.private and "Spy" in out and not out.public
    out = await table.play(f"/character set field:{field} value:Spy too")
    assert "Spy" not in (await table.play("/undo")).public
    assert "Spy" in await whole_sheet(table, "as gm\n/sheet character:Ash")
    assert "Spy" in await whole_sheet(table, "as ann\n/sheet")
    shared = await table.play("press Share")
    assert "Ash" in shared.public and "Spy" not in shared.public
    assert "Spy" not in await whole_sheet(table, "as bob\n/sheet character:Ash")
    for line in ("/log", "/character export character:Ash"):
        out = await table.play(f"as bob\n{line}")
        assert "Spy" not in out and not out.files

    await table.play("as gm\n/homebrew save character:Ash name:Twin")
    (template,) = (await table.play("/homebrew download name:Twin")).files.values()
    assert b"Twin" in template and b"Spy" not in template

    await table.play("/init start\n/init join character:party")
    out = await table.play(f"/init set name:Ash figures:{field} Traitor")
    assert out.private and "Traitor" in out and "Traitor" not in out.public
    assert "Traitor" not in await table.play("as bob\n/log")


@pytest.mark.parametrize(("writer", "readers"), [("ann", ["ann"]), ("gm", ["gm", "dan"])])
async def test_the_log_shows_notes_to_the_owner_or_the_gms_whichever_wrote_them(
    table, writer, readers
):
    await make_party(table, "gurps", PAIR)
    await table.play("/setup gm:dan")
    await table.play(f"as {writer}\n/character set character:Ash field:notes value:Spy")
    people = ("gm", "ann", "bob", "dan")
    assert [one for one in people if "Spy" in await table.play(f"as {one}\n/log")] == readers


async def test_a_description_alone_is_not_headed_notes(table):
    await table.play(f"{FANG_AS_ANN}\n/character set field:description value:Grey and lean")
    await table.play("/character set field:notes value:Owes money")
    assert "Notes" in await table.play("/sheet")
    seen = await table.play("as bob\n/sheet character:Fang")
    assert "Grey and lean" in seen and "Description" in seen and "Notes" not in seen


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_sheet_parts_the_description_from_the_notes(table, system):
    await make_party(table, system)
    await table.play("as ann\n/character set field:description value:Grey and lean")
    await table.play("/character set field:notes value:Owes money")
    sheet = (await table.play("/sheet")).text
    places = [sheet.index(words) for words in ("Description", "Grey and", "Notes", "Owes money")]
    assert places == sorted(places)


async def test_a_description_and_notes_are_kept_apart_and_survive_a_file(table):
    await table.play(f"""{BARRY}
        /character set field:notes value:Owes the guild
        /character set field:appearance value:Tall
        /character export
        /character delete character:Barry
        press Delete
        as ann
        /character import file:barry.yaml
        as gm
        press Approve
    """)
    sheet = await table.play("as ann\n/sheet")
    assert "Owes the guild" in sheet and "Tall" in sheet
