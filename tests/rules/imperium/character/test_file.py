"""The Imperium's part of a character file."""

import pytest
from msgspec.structs import replace

from rules.core.files.character_file import open_character, read_character, write_character
from rules.core.files.yaml_file import read_yaml, write_yaml
from rules.errors import Refusal
from rules.imperium.system import SYSTEM
from tests.rules.imperium.team import MISS, Team


def read(book, content):
    return read_character(SYSTEM, book, open_character(read_yaml(content))[1])


def test_a_file_round_trips_with_everything_in_it():
    game = Team(3)
    who = game.add(
        "Wolf Scout", details={"age": "4"}, talents=("Telepathy",), av=0, bonds={"Rex": 2}
    )
    for row in (
        *game.book.weapons,
        *game.book.armour.rows[7:],
        "Laser Sight",
        "Glaser Round",
        "Atlatl",
    ):
        name = getattr(row, "name", row)
        game.gear(who, "add", name, how="Light Rifle" * (name == "Glaser Round"))
    game.gear(who, "use", "Laser Sight")
    game.set(who, "armour", "Hard Suit")
    game.set(who, "Art: Clay", 3)
    game.damage(who, 12, armour=True)
    game.damage(who, 2, "bleeding")
    content = write_yaml(write_character(SYSTEM, game.book, game[who]))
    assert replace(read(game.book, content).character, id=who, owner=1) == game[who]


def test_a_short_file_by_hand():
    book = Team().book
    head = b"format: 1\nsystem: imperium\nname: Fang\nxp: 0\nspecies: wolf\ncareer: scout\n"
    scores = b"attributes: {Strength: 200, dex: 70, con: 60, int: 50, wis: 50, agl: 70, prs: 30}\n"
    imported = read(
        book, head + scores + b"gear: [survival pack]\nskills: {swimming: , scent: 4}\n"
    )
    assert imported.character.skills == {"Swimming": 0, "Track by Scent": 4}
    assert any("Str 200" in note for note in imported.notes)
    with pytest.raises(Refusal, match=r"(?s)Str.*Lightsabre"):
        read(book, head + b"gear: [Lightsabre]\n")


def test_a_removed_packs_weapon_stays_with_its_owner():
    game = Team()
    ray = {"name": "Ray", "group": "beam", "skill": "Beam Weapons", "damage": "D6", "max_range": 9}
    game.book = SYSTEM.book_type([{"weapons": [ray]}])
    who = game.make(gear=["Ray"])
    game.book = SYSTEM.book_type([{"weapons": [ray | {"retired": True}]}])
    assert "with Ray" in game.attack(who, game.foe(), dice=[MISS])
    content = write_yaml(write_character(SYSTEM, game.book, game[who]))
    assert read(game.book, content).character.items == game[who].items
