"""A ParaSpace NPC from a template has the reach and range of the weapon that it is given."""

import pytest

from rules.core.requests import SetField
from rules.paraspace.character.stats import stats_of
from rules.systems import SYSTEMS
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
