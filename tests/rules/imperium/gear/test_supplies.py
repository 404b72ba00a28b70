"""What a spent supply stops, and that supplies last through fights, files and gifts."""

import random

import pytest
import yaml

from rules.imperium.catalogue.book import Book
from rules.imperium.character.model import ImperiumCharacter, Item
from rules.imperium.health.armour import is_masked

BOOK = Book()

HOUR = 3600


@pytest.fixture
async def rex(table):
    await table.play("/setup system:imperium\nas bob\n/character create name:Rex template:Scout")
    return table


async def exported(table, name):
    (data,) = (await table.play("as bob\n/character export")).files.values()
    gear = yaml.safe_load(data)["gear"]
    return next(entry for entry in gear if isinstance(entry, dict) and entry["name"] == name)


async def test_short_spells_add_up_to_a_long_one(rex):
    spells = random.Random(1).choices(range(1, 6), k=5)
    await rex.play("/gear use item:Flashlight")
    for hours in spells:
        await rex.play(f"as gm\n/rest hours:{hours} active:True")
    assert (await exported(rex, "Flashlight"))["battery_used"] == sum(spells) * HOUR


async def test_a_round_takes_ten_seconds(rex):
    await rex.play("/gear use item:Flashlight\nas gm\n/init start\n/init join character:Rex")
    out = await rex.play("/init add name:Thug\n/init begin")
    for _ in range(6):
        if "Round 2**" in out:
            break
        out = await rex.play("/init next all:True")
    assert (await exported(rex, "Flashlight"))["battery_used"] == 10


async def test_a_gift_is_no_fuller_and_arrives_switched_off(rex):
    await rex.play("/gear use item:Map Case\nas ann\n/character create name:Vix template:Scout")
    await rex.play("as gm\n/rest hours:20\nas bob\n/gear give item:Map Case to:Vix")
    assert "Map Case (battery 40 h)" in await rex.play("as ann\n/gear list")


async def test_a_file_keeps_what_is_left(rex):
    await rex.play("/gear wear item:Gas Mask\n/gear use item:Map Case\nas gm\n/rest hours:50")
    (name,) = (await rex.play("as bob\n/character export")).files
    await rex.play(f"as gm\nin other\n/setup system:imperium\n/character import file:{name}")
    out = await rex.play("/gear list character:Rex")
    assert "Mask, Gas (worn, filter 70 h)" in out and "Map Case (on, battery 10 h)" in out


async def test_a_flat_computer_is_no_help(rex):
    await rex.play("as gm\n/gear add item:Hand-held Computer character:Rex")
    assert "+50 Computer" in await rex.play("as bob\n/check skill:Navigation")
    await rex.play("/gear use item:Hand-held Computer\nas gm\n/rest hours:60")
    assert "Computer" not in await rex.play("as bob\n/check skill:Navigation")


@pytest.mark.parametrize(("used", "safe"), [(120 * HOUR - 1, True), (120 * HOUR, False)])
def test_a_gas_mask_works_for_120_hours(used, safe):
    mask = Item("Mask, Gas", "equipment", place="worn", filter_used=used)
    assert is_masked(BOOK, ImperiumCharacter(species="Wolf", attributes={}, items=(mask,))) is safe
