"""Late orders to shoot, the figures on a hurt character's sheet, and slips of typing."""

import re

import pytest

from tests.cogs.play.on_a_map import refused
from tests.cogs.play.test_the_gms_word import BEGUN, FANG


async def test_orders_to_shoot_after_a_declared_move_keep_it_and_shoot_next_round(table):
    out = await table.play(f"{BEGUN}\nas ann\n/move to:Raider\n/orders weapon:pistol")
    assert "too late" in out and "replaces" not in out
    await table.play("as gm\ndice 5 5 100\npress Pass")
    assert "13/15 loaded" in await table.play("as ann\n/sheet")
    assert "20 m" not in await table.play("/odds attack target:Raider")


@pytest.mark.parametrize(
    "change",
    ["/damage target:Fang amount:45", "/effect name:Luck target:Fang modifier:-7"],
)
async def test_the_sheet_has_the_chances_that_would_be_rolled(table, change):
    for field, value in (("Con", 60), ("Body", 10), ("Dex", 99), ("Agl", 90)):
        line = f"/character set character:Fang field:{field} value:{value}"
        await table.play(f"{FANG * (field == 'Con')}\n{line}")
    before = (await table.play("as ann\n/sheet")).text
    after = (await table.play(f"as gm\n{change}\nas ann\n/sheet")).text
    hit = [int(re.findall(r"Pistol, Medium: \*\*(\d+)%", text)[0]) for text in (before, after)]
    penalty = 50 if "damage" in change else 7
    assert hit[1] == hit[0] - penalty
    assert f"rolls at {99 - penalty}" in await table.play("press Skills")


async def test_a_missing_comma_is_named_and_a_sign_can_be_spelled(table):
    await table.play(f"{FANG}\nas ann")
    assert "comma" in await refused(table, "/check skill:Navigation modifier:no tools -10")
    assert "-20" in await table.play("/check skill:Wis modifier:minus 20")


async def test_the_words_that_people_use_find_things(table):
    await table.play(f"{FANG}\n/gear add item:500c character:Fang\nas ann")
    assert "Did you mean" not in await table.play("/lookup subdue")
    assert "stop their AV" in await table.play("/lookup armour")


async def test_the_party_page_lists_everyday_kit_after_the_rest(table):
    await table.play(f"{FANG}\n/gear add item:Survival Pack character:stash")
    assert "Stun" in await table.play("/gear add item:Stun Grenade character:stash")
    assert "Stun" in await table.play("/party")


@pytest.mark.parametrize(
    ("system", "template", "pages"),
    [("gurps", "Guard", ("Summary", "Combat", "Skills")), ("paraspace", "Warrior", ("Skills",))],
)
async def test_other_games_sheets_say_what_their_figures_leave_out(table, system, template, pages):
    await table.play(f"/setup system:{system}\n/character create name:Kest template:{template}")
    assert "Not counted" not in await table.play("/sheet\npress Skills")
    await table.play("/effect name:Hex target:Kest modifier:-2\n/sheet\npress Gear")
    for page in pages:
        assert "Not counted above: -2" in await table.play(f"press {page}")
