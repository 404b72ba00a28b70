"""An area catches a hidden NPC within it, and players cannot tell whether it did."""

import re

import pytest

from tests.table import PlayTable

FLASH = """as ann
/character create name:Zed template:Sorcerer
/gear stow
as gm
/character set character:Zed field:spell value:Blinding Flash
/map new size:52x3
/init add template:Goblin at:E1
/init add template:Orc name:Lurker hidden:True at:{}
/init join character:Zed at:A1
dice 3 1 10
/init begin
as ann
dice 8 1 1"""
SMITE = """as ann
/character create name:Zed template:Cleric
as gm
/character set character:Zed field:Smite Undead value:5
/map new size:52x3
/init add template:Goblin name:Skeleton at:B1
/init add template:Goblin name:Lurker hidden:True at:{}
/character set character:Lurker field:nature value:undead
/init join character:Zed at:A1
dice 3 1 10
/init begin
as ann
dice 1 10 1"""
GRENADE = """/setup system:imperium
as ann
dice {ones}
/character create name:Zed template:Wolf Scout
as gm
/character set character:Zed field:Str value:60
/gear add item:frag grenade character:Zed
/map new size:52x3
/init add name:Lurker figures:con 90, speed 1 hidden:True at:{{}}
/init join character:Zed at:A1
dice 5 5
/init begin
as ann
dice 1 1 1 1 1 1 1 1 1 50""".format(ones=" ".join("1" * 100))


@pytest.mark.parametrize(
    ("setup", "inside", "command", "result"),
    [
        (FLASH, "B2", "/cast power:Blinding Flash", r"Lurker\*\*: Blinding Flash"),
        (SMITE, "B2", "/cast power:Smite Undead", r"Lurker\*\*, Magic Resistance"),
        (GRENADE, "H1", "/attack target:G1 weapon:frag", r"Lurker\*\* is caught"),
    ],
    ids=["flash", "smite", "grenade"],
)
async def test_only_the_gm_learns_that_an_area_caught_a_hidden_npc(
    tmp_path, guard, setup, inside, command, result
):
    seen, caught = [], []
    for square in (inside, "AZ3"):
        async with PlayTable(tmp_path / f"{square}.db", guard) as table:
            await table.play(setup.format(square))
            shown, details = await table.play(command), await table.play("press Details")
            seen.append((shown.public, str(details)))
            caught.append(bool(re.search(result, str(await table.play("as gm\npress Details")))))
    assert seen[0] == seen[1] and "Lurker" not in str(seen) and "unseen" not in str(seen)
    assert caught == [True, False]


async def test_a_spells_damage_to_a_victim_hidden_during_the_casting_is_the_gms(table):
    await table.play("""
        as ann
        /character create name:Zed template:Sorcerer
        /gear stow
        as gm
        /character set character:Zed field:spell value:Knockout
        /init start
        /init add template:Goblin
        /init join character:Zed
        dice 1 10
        /init begin
        /cast character:Zed power:Knockout target:Goblin
        /init set name:Goblin hidden:True
    """)
    out = await table.play("/init next\ndice 10 1 51\n/init next")
    assert "casts Knockout" in out.public and "Rolled" not in out.public
    assert "Rolled for damage" in await table.play("press Details")
