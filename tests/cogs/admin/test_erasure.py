"""Erasure goes by identity: nobody else's text changes, and nothing of the person stays."""

import re

import pytest

from tests.cogs.admin.test_privacy import everything
from tests.cogs.games import line_up, muster

ERASE = "/privacy erase\npress Erase"


@pytest.mark.parametrize(("count", "said"), [(1, "**Goblin** joins"), (2, "**Goblin 1** and")])
async def test_an_npc_of_the_same_name_is_untouched(table, count, said):
    await table.play("as bob\n/character create name:Goblin template:Scout")
    await table.play(f"as gm\n/init start\n/init add template:Goblin count:{count}\n/init end")
    await table.play("/xp award amount:5 reason:Goblin hunt")
    log = await table.play(f"as bob\n{ERASE}\nas gm\n/log")
    assert said in log and "Goblin hunt" in log and "**Someone** has" in log


async def test_a_round_that_their_orders_completed_stays(table):
    await line_up(table, "Bram", "Ash", "Orc")
    await table.play("as ann\n/orders target:Orc\nas bob\ndice 5 5 6 5 5 6\n/orders target:Orc")
    log = await table.play(f"{ERASE}\nas ann\n/log")
    assert "**Someone** and **Ash** miss **Orc**." in log
    assert "Bram" not in log and "@bob" not in log and "<@1>" not in log


@pytest.mark.parametrize("end", ["/character delete Quill\npress Delete", "/undo\n/undo\n/undo"])
async def test_former_names_and_characters_go(table, end):
    await table.play("""
        as bob
        /character create name:Oldname template:Scout
        /character rename name:Quill
        /character set field:description value:A livid scar
        as gm
        /undo
        /xp award amount:5
    """)
    await table.play(f"{end}\nas bob\n{ERASE}")
    assert not re.search("Oldname|Quill|livid", await everything(table))


async def test_a_declined_import_loses_its_name(table):
    (name,) = (
        await table.play("as bob\n/character create name:Quill template:Scout\n/character export")
    ).files
    await table.play(f"/character delete Quill\npress Delete\n/character import file:{name}")
    log = await table.play(f"as gm\npress Decline\nas bob\n{ERASE}\nas gm\n/log")
    assert "import of **Someone**" in log and "Quill" not in await everything(table)


async def test_nobody_is_offered_first_aid_as_they_are_erased(table):
    await muster(table, "gurps")
    await table.play("as gm\n/character set character:Barry field:wounds value:1")
    out = await table.play("as ann\n/privacy erase\npress Erase")
    assert "**Someone** leaves the fight" in out.public and "First Aid" not in out
