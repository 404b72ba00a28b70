"""A ParaSpace NPC from a template has the range of the weapon that it is given."""

import pytest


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
