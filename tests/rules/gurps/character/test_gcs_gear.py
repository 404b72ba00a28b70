"""A second import of a `.gcs` file keeps what play has done to money and gear."""

import json

import pytest
from msgspec.structs import replace

from rules.gurps.system import SYSTEM
from tests.rules.gurps.character.test_file import through_a_file
from tests.rules.gurps.character.test_gcs import BOOK, SWORD, item, read, sheet, torso, usage


async def test_importing_again_keeps_what_was_gained_given_and_spent(table, tmp_path):
    gear = [SWORD, item("Arrow", quantity=20), item("Rope"), item("Torch", quantity=3)]
    (tmp_path / "old.gcs").write_text(json.dumps(sheet(equipment=gear)))
    edited = [SWORD, item("Arrow", quantity=20), item("Torch", quantity=5), item("Tent")]
    (tmp_path / "new.gcs").write_text(json.dumps(sheet(equipment=edited)))
    await table.play("""
        /setup system:gurps
        /character import file:old.gcs
        /character create name:Bo template:Average
        /gear add item:$50 character:Vale
        /gear add item:Lantern character:Vale
        /gear add item:Mail how:"DR 4" character:Vale
        /gear give item:Sword to:Bo character:Vale
        /character import file:new.gcs
        /gear drop item:Arrow quantity:6 character:Vale
        press Approve
    """)
    after = (await table.play("/sheet character:Vale\npress Gear")).text
    for kept in ("$50", "Lantern", "Mail, DR 4", "Arrow ×14", "Torch ×5", "Tent"):
        assert kept in after
    assert "Sword" not in after and "Rope" not in after
    assert "Sword" in await table.play("/sheet character:Bo\npress Gear")
    assert "no edit that is still to be made" in await table.play("/character import file:new.gcs")


def with_money(amount):
    return read(equipment=[item("Money", quantity=amount)] * bool(amount))[0]


def with_build(character, **changes):
    return replace(character, build=replace(character.build, **changes))


@pytest.mark.parametrize(
    ("first", "played", "second", "left", "told"),
    [
        (0, 50, 0, 50, False),
        (100, 0, 100, 0, False),
        (100, 100, 130, 130, False),
        (100, 100, 0, 0, False),
        (100, 150, 150, 150, False),
        (100, 150, 130, 150, True),
        (100, 150, 0, 150, True),
        (100, 0, 130, 0, True),
    ],
)
def test_a_count_follows_the_sheet_only_if_play_left_it_alone(
    game, first, played, second, left, told
):
    old = with_build(with_money(first), items=with_money(played).build.items)
    merged = SYSTEM.merge_foreign(BOOK, through_a_file(game, old), with_money(second))
    assert merged.character.build.items.get("Money", 0) == left
    assert (f"Money {played} (file {second})" in " ".join(merged.notes)) == told
    again = SYSTEM.merge_foreign(BOOK, merged.character, with_money(second))
    assert again.character == merged.character


def test_with_no_record_of_the_last_sheets_gear_nothing_is_added_or_lost(game):
    filed = read(equipment=[SWORD, item("Rope")])[0]
    saved = replace(filed.build.saved, gear=None)
    old = with_build(filed, saved=saved, weapons=(), items={"Rope": 1, "Money": 50})
    merged = SYSTEM.merge_foreign(BOOK, through_a_file(game, old), filed)
    assert merged.character.build.weapons == ()
    assert merged.character.build.items == {"Rope": 1, "Money": 50}
    assert "Sword 0 (file 1)" in merged.notes[-1]


def test_armour_copied_into_gcs_counts_once(game):
    who = game.make("Vale", read()[0], {"armour": "Mail, DR 4"})
    copied = read(equipment=[item("Mail")], settings=torso(4))[0]
    build = SYSTEM.merge_foreign(BOOK, game[who], copied).character.build
    assert (build.dr, build.armour, build.items) == (4, (), {"Mail": 1})


def test_a_stowed_weapon_stays_stowed_and_takes_the_sheets_figures(game):
    who = game.make("Vale", read(equipment=[SWORD])[0])
    game.gear(who, "stow", "Sword")
    sharper = read(equipment=[item("Sword", usage(damage="3d cut"))])[0]
    (sword,) = SYSTEM.merge_foreign(BOOK, game[who], sharper).character.build.weapons
    assert (sword.ready, sword.uses[0].damage) == (False, "3d cut")
