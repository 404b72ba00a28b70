"""An NPC uses the weapon that it is given, with that weapon's skill, reach and range."""

import pytest

from rules.core.requests import SetField
from rules.paraspace.character.stats import stats_of
from rules.systems import SYSTEMS
from tests.cogs.games import line_up, make_party
from tests.cogs.play.on_a_map import set_up, square
from tests.rules.game import Game


async def face(table, figures):
    await table.play(
        f"""as ann
        /character create name:Barry template:Warrior
        as gm
        /init start
        /init join character:party
        /init add template:Bandit figures:"{figures}"
        /init begin"""
    )


# A Long Bow's range is 5 m for each point of PH, and a template's PH counts as 5.
@pytest.mark.parametrize(
    ("more", "metres", "band"),
    [("", 6, "half"), ("", 25, "full"), ("", 50, "double"), (", PH 10", 25, "half")],
)
async def test_a_bow_is_shot_at_the_range_of_its_distance(table, more, metres, band):
    await face(table, f"weapon Long Bow{more}")
    out = await table.play(f"dice 5 5\n/attack target:Barry character:Bandit range:{metres}m")
    assert f"{band} range" in out


@pytest.mark.parametrize(
    ("weapon", "how"),
    [
        ("Long Bow", "range:51m"),
        ("Automatic Pistol", "range:5000m"),
        ("Dagger", "range:500m mode:thrown"),
    ],
)
async def test_nothing_hits_beyond_double_range(table, weapon, how):
    await face(table, f"weapon {weapon}")
    out = await table.play(f"/attack target:Barry character:Bandit {how}")
    assert "beyond double range" in out


@pytest.mark.parametrize(
    ("weapon", "mode", "choices"),
    [
        ("Whip", "thrown", "melee"),
        ("Dagger", "shot", "melee or thrown"),
        ("Long Bow", "thrown", "melee or shot"),
    ],
)
async def test_a_weapon_is_used_only_as_the_book_allows(table, weapon, mode, choices):
    await face(table, f"weapon {weapon}")
    out = await table.play(f"/attack target:Barry character:Bandit range:2m mode:{mode}")
    assert f"cannot be used that way. Choose {choices}." in out


# A whip strikes from 12 cm, which is 6 m. A Bandit moves 8 cm, or 4 m, as part of an attack.
@pytest.mark.parametrize(
    ("weapon", "metres", "reaches"),
    [("Whip", 10, True), ("Whip", 11, False), ("Dagger", 5, True), ("Dagger", 6, False)],
)
async def test_a_blow_has_the_reach_of_its_weapon(table, weapon, metres, reaches):
    await face(table, f"weapon {weapon}")
    out = await table.play(f"/attack target:Barry character:Bandit range:{metres}m")
    assert ("Strike" in out.public) == reaches and out.private != reaches


def test_every_weapon_is_as_far_reaching_for_an_npc_as_for_a_character():
    system = SYSTEMS["paraspace"]
    game = Game(system)
    for row in (*game.book.melee_weapons, *game.book.missile_weapons):
        who = game.add("Average", npc=True)
        game.do(SetField(who=who, field="weapon", value=row.name), gm=True)
        stats = stats_of(game.book, game[who])
        theirs, held = stats.attacks[0], stats.wielder.weapon(row)
        assert theirs.melee.distance == held.melee.distance == row.reach, row.name
        assert (theirs.ranged and theirs.ranged.distance) == (held.ranged and held.ranged.distance)


@pytest.mark.parametrize(
    "figures", ["skill 14, weapon Hunting Bow", "weapon Hunting Bow, skill 14"]
)
@pytest.mark.parametrize("template", ["Average", "Guard"])
async def test_a_gurps_npc_uses_the_weapon_named_at_the_skill_given(table, template, figures):
    await line_up(table, "Ash", "Orc")
    assert "⚠" not in await table.play(f"/init add template:{template} name:Bow figures:{figures}")
    await table.play("/init set name:Bow initiative:99\n/init next\n/init next")
    out = await table.play("dice 6 5 5\n/attack character:Bow target:Ash\npress Details")
    assert "Hunting Bow" in out and "· 14 skill" in out


@pytest.mark.parametrize(
    ("figures", "shown"),
    [
        ("dodge 9, parry 10, weapon Watch Shield", ["Dodge **9** · Parry **10**"]),
        ("parry 9, weapon Axe, 15, sw cut", ["Axe: skill **15**", "Parry **9**"]),
        ("weapon Axe, 11, sw cut, DX 15", ["Axe: skill **11**"]),
        ("weapon Axe, 11, sw cut, skill 14, DX 15", ["Axe: skill **14**"]),
        ("block 9, weapon Shield none", ["In hand: nothing"]),
        (
            "skill 14, weapon Axe, 11, sw cut, weapon Hunting Bow, DX 15",
            ["Axe: skill **11**", "Hunting Bow: skill **14**"],
        ),
        (
            "weapon Hunting Bow, skill 14, weapon Heavy Cudgel, DX 15",
            ["Heavy Cudgel: skill **14**", "Hunting Bow: skill **14**"],
        ),
    ],
)
async def test_a_gurps_npcs_typed_figures_hold_whatever_follows_them(table, figures, shown):
    await table.play(f"/setup system:gurps\n/init start\n/init add name:Thug figures:{figures}")
    sheet = await table.play("/sheet character:Thug")
    for words in shown:
        assert words in sheet


async def test_the_gm_is_warned_of_an_npc_with_no_skill_in_their_weapon(table):
    await line_up(table, "Ash", "Orc")
    out = await table.play("/init add name:Bow figures:weapon Hunting Bow")
    assert "Hunting Bow is at only 5" in out and "only 5" not in out.public


@pytest.mark.parametrize("template", ["Goblin", "Scout"])
async def test_a_paraspace_npc_given_a_bow_shoots_it_on_orders(table, template):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play(f"""
        /init start
        /init add template:{template} name:Archer figures:weapon Long Bow at:40 m
        /init join character:Ash
        /init begin
        /init set name:Archer initiative:90
    """)
    await table.play("/orders character:Archer")
    out = await table.play("/log")
    assert "Ash" in out and "moves" not in out and "closes" not in out
    assert "miss" in out or "hit" in out


async def test_a_paraspace_npc_on_orders_goes_on_shooting(table):
    await set_up(table, goblin="T1")
    await table.play("as gm\n/init set name:Goblin initiative:99")
    await table.play("dice 1 1\n/attack character:Goblin target:Barry mode:shot")
    await table.play("/orders character:Goblin\nas ann\n/init next all:yes")
    assert await square(table, "Goblin") == "T1"


async def test_the_gm_is_warned_of_a_paraspace_npc_who_has_not_learnt_their_weapon(table):
    await table.play("/init start")
    assert "no Bow skill" in await table.play("/init add template:Scout figures:weapon Long Bow")
    assert "⚠" not in await table.play("/init add template:Scout figures:weapon Long Bow, Bow 3")


async def test_naming_an_npcs_weapon_says_what_to_give(table):
    out = await table.play("/init start\n/init add name:Archer figures:weapon Bow")
    assert "such as Long Bow or Dagger" in out
    assert "joins the fight" in await table.play("/init add name:Archer figures:weapon hit 7")
