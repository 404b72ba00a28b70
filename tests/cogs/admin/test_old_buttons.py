"""A button from before an import or an undo never claims that its work was done."""

import pytest

HERO = "/character create name:Brand template:Warrior\n"
OFFERS = {
    "Award XP": "/init start\n/init join\n/init add template:Orc\n/init begin\n/init end",
    "Attempt": "/xp award amount:300\n/xp attempt advance:DEF",
}


async def import_again(table, tmp_path):
    ((name, data),) = (await table.play("/campaign export")).files.items()
    (path := tmp_path / name).write_bytes(data)
    await table.play(f"/campaign import file:{path}\npress Replace")


@pytest.mark.parametrize("button", OFFERS)
async def test_a_button_from_before_an_import(table, tmp_path, button):
    offered = await table.play(HERO + OFFERS[button])
    await import_again(table, tmp_path)
    out = await table.press(button, on=offered)
    assert "no longer" in out and "import" in out


async def test_an_award_whose_fight_was_reopened(table):
    offered = await table.play(HERO + OFFERS["Award XP"])
    await table.play("/undo")
    out = await table.press("Award XP", on=offered)
    assert "no longer" in out and "/xp log" in out
