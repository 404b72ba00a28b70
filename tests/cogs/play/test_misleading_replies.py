"""Replies that could mislead: a door, a granted die, a bolt's result, and a sheet's notes."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, make_party

ZED = "as ann\n/character create name:Zed template:Sorcerer"


async def test_a_door_refused_from_a_diagonal_square_says_where_to_stand(table):
    out = await table.play(f"""{ZED}
        as gm
        /map new size:5x5
        /map draw what:wall at:C1:C5
        /map draw what:door at:C3
        /init join character:Zed at:B4
        /init begin
        as ann
        /map door
    """)
    assert "straight in front of the door at C3" in out


async def test_a_die_granted_to_the_unskilled_does_not_lower_a_skilled_roll(table):
    await table.play(ZED)
    assert "D10 (3)" in await table.play("dice 3\n/check skill:Lore target:13 modifier:D10/2")
    assert "D10/2 (3→2)" in await table.play("dice 3\n/check skill:Stealth modifier:D10/2")


async def test_a_summary_keeps_a_bolts_miss_under_its_casting(table):
    await table.play(f"""{ZED}
        /gear stow
        as bob
        /character create name:Barry template:Warrior
        as gm
        /character set character:Zed field:spell value:Bolt of Power, Prevalent
        /init start
        /init add template:Orc at:4 m
        /init join character:Zed
        /init join character:Barry
        /character set character:Orc field:dodge value:40
        dice 10 8 1
        /init begin
        as ann
        /orders actions:cast bolt on Orc, pass
        as bob
        /orders
        as gm
    """)
    out = await table.play("dice 10 1 1 1 1 1 1 1 1 1 1 1\n/orders actions:pass")
    told = out.public.splitlines()
    cast = next(at for at, line in enumerate(told) if "casts Bolt" in line)
    assert "**Zed**" in told[cast + 1] and "miss" in told[cast + 1]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_sheet_parts_the_description_from_the_notes(table, system):
    await make_party(table, system)
    await table.play("as ann\n/character set field:description value:Grey and lean")
    await table.play("/character set field:notes value:Owes money")
    sheet = (await table.play("/sheet")).text
    places = [sheet.index(words) for words in ("Description", "Grey and", "Notes", "Owes money")]
    assert places == sorted(places)
