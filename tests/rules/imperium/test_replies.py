"""How replies read, and the natural things that people type."""

import pytest

from rules.imperium.system import SYSTEM
from tests.rules.imperium.team import HIT, MISS, NO_DODGE, Team


def test_a_check_is_a_headline_and_its_working():
    game = Team()
    assert game.check(game.make(), "Agl", dice=[20], modifier="sand, +5").splitlines() == [
        "**Ann**, Agl: **Success** by 30",
        "Needs 50 or less · 60 Agl, -15 Loose Terrain, +5 · `D100` = **20**",
    ]


def test_an_npcs_check_shows_players_only_the_die():
    game = Team()
    assert game.check(game.foe(), "Agl", dice=[20]).splitlines() == [
        "**Foe**, Agl: **Success**",
        "`D100` = **20**",
    ]


def test_an_attack_is_one_headline_and_short_details():
    game = Team()
    ann, bob = game.make(gear=["Pistol, Medium"]), game.make("Bob")
    assert game.attack(ann, bob, range="28", dice=[20, NO_DODGE, 3, 4]).splitlines() == [
        "**Ann** hits **Bob** with Pistol, Medium at 28 m: **8** damage, 6 past armour",
        "**Bob** ▰▰▰▰▰▱ Bruised",
        "-# Body 4/10 · Con 60/60",
        "Strike needs 20 (35 skill, -15 Medium Range) · `D100` = **20**",
        "Dodge needs 60 (Agl) · `D100` = **100**",
        "Damage `2D6+6 (3, 4) × 0.6 drop-off` = **8**",
        "Armour `8 − 2 natural` = **6**",
    ]


def test_initiative_shows_the_die_then_what_is_added():
    game = Team()
    assert "**Ann** `D10 (7) +15 Speed` = **22**" in game.start(game.make(), dice=[7])


def test_a_throw_does_not_tell_an_npcs_strength():
    game = Team()
    brute, ann = game.foe(career="Security", strike=80), game.make()
    assert "**Ann** is thrown, and" in game.attack(
        brute, ann, weapon="Throw", dice=[HIT, NO_DODGE, 1], gm=True
    )


async def test_an_improvised_npc_can_use_the_weapon_that_it_is_given(table):
    # Dex 50 strikes at 17. Untrained it would need -33.
    out = await table.play("""
        /setup system:imperium
        /init start
        /init add name:Thug figures:"weapon medium pistol"
        /init add name:Clerk figures:"speed 0"
        /init begin
        dice 17 100 1 1
        /attack target:Clerk character:Thug
    """)
    assert "**Thug** hits **Clerk**" in out


@pytest.mark.parametrize(
    ("typed", "bought"),
    [
        ("ammo", "Pistol, Medium ammunition ×15 for 35c"),
        ("rifle ammo", "Rifle, Light ammunition ×30 for 50c"),
        ("heavy rifle ammo", "Rifle, Heavy ammunition ×10 for 85c"),
    ],
)
def test_ammunition_is_for_the_gun_that_they_have(typed, bought):
    game = Team()
    who = game.make(gear=["Rifle, Light", "Pistol, Medium"], credits=100)
    assert bought in game.gear(who, "buy", typed)


def test_typical_templates_come_first_and_every_career_is_among_them():
    game = Team()
    offered = SYSTEM.templates(game.scene(), "", npc=False)
    assert offered[0] == min(offered, key=len) == "Wolf Scout"
    assert all(any(name.endswith(c.name) for name in offered[:9]) for c in game.book.careers)
    assert all(name in game.book.species for c in game.book.careers for name in c.typical)


def test_the_best_blow_follows_the_target_and_what_is_left():
    """A favourite is remembered, so it must not outlast what it was chosen for."""
    game = Team()
    ann, foe = game.make(gear=["Mace"], career="Pilot"), game.foe()
    game.gear(ann, "stow")
    assert "with Fist" in game.attack(ann, foe, dice=[MISS])
    game.set(ann, "Hand Weapons (Ancient)", 90)
    assert "with Mace" in game.attack(ann, foe, dice=[MISS])


async def test_a_file_may_give_credits_as_the_sheet_shows_them(table, tmp_path):
    (tmp_path / "kit.yaml").write_text(
        "format: 1\nsystem: imperium\nname: Kit\nxp: 0\nspecies: panther\ncredits: 4,000c\n"
        "attributes: {str: 60, dex: 90, con: 60, int: 80, wis: 70, agl: 70, prs: 30}\n"
    )
    out = await table.play("/setup system:imperium\n/character import file:kit.yaml\n/sheet")
    assert "**4,000 credits**" in out and "**4,000c**" in await table.play("press Gear")
