"""The base game's worked cases, through the real commands."""

import json

import pytest

from tests.rules.gurps.character.test_gcs import sheet
from tests.rules.gurps.party import rolls

PAIR = """
    /setup system:gurps
    as ann
    /character create name:Ada template:Average
    as bob
    /character create name:Bo template:Average
    as gm
"""


def dice(*totals, then=()):
    return "dice " + " ".join(map(str, [*rolls(*totals), *then]))


async def arm(table, value, field="weapon"):
    await table.play(f'{PAIR}/character set character:Ada field:{field} value:"{value}"\nas ann')


async def test_range_penalties(table):
    await arm(table, "Rifle, 30, 1d pi")
    for yards, penalty in {2: 0, 4: -2, 20: -6, 21: -7, 150: -11, "1,000": -16}.items():
        out = await table.play(f'{dice(17)}\n/attack target:Bo range:"{yards} yards"')
        assert f"needs {30 - 1 + penalty} (" in out


async def test_an_aimed_burst(table):
    await arm(table, "Spitter, 13, 1d pi, Acc 2, RoF 10, Rcl 3, shots 30(3)")
    assert "+2 to the next shot" in await table.play("/action name:Aim target:Bo")
    out = await table.play(
        f'{dice(7, 8, then=[1])}\n/attack target:Bo range:"20 yards" mode:"10 shots"'
    )
    assert "needs 10 (" in out
    assert "dodges 1 of 2 hits" in out
    assert "1 of 10 shots" in out
    assert "20 shots left" in out
    await table.play("as gm\n/undo\nas ann")
    assert "shots left" not in await table.play("/gear list")


async def test_pellets(table):
    await arm(table, "Scattergun, 12, 1d-5 cr, bullet, RoF 2x9")
    out = await table.play(f'{dice(8, 12, then=[1] * 8)}\n/attack target:Bo mode:"2 shots"')
    assert "+4 rapid fire" in out
    assert "8 of 18 shots" in out


async def test_a_deceptive_attack(table):
    await arm(table, "Sabre, 16, 1d cut")
    out = await table.play(f'{dice(11, 6)}\n/attack target:Bo mode:"Deceptive 2"')
    assert "Strike needs 11 (" in out
    assert "Dodge needs 6 (" in out
    assert "below 10" in await table.play('/attack target:Bo mode:"Deceptive 3"')


@pytest.mark.parametrize("armour", ["", "armour:True"])
async def test_a_blow_to_the_skull(table, armour):
    out = await table.play(f'{PAIR}/damage target:Bo amount:3 type:"cr, skull" {armour}')
    assert "4 injury" in out
    assert "2/3 wounds left, 1/3 injury" in out


async def test_a_crippled_arm(table):
    out = await table.play(f'{PAIR}/damage target:Bo amount:8 type:"cut, arm"')
    assert "12, cut to 5" in out
    assert "right arm crippled" in out
    assert "2/3 wounds left, 2/3 injury" in out


async def test_a_fright_check(table):
    await arm(table, 14, "Will")
    out = await table.play(f'{dice(14, 10)}\n/check skill:"Fright Check"')
    assert "**Failure** by 1" in out
    assert "+1 margin` = **11**" in out


async def test_only_the_gm_learns_a_reaction(table):
    await table.play(PAIR)
    out = await table.play(f"as ann\n{dice(14)}\n/check skill:Reaction modifier:2")
    assert "rolled for the GM" in out
    assert "Good" not in out
    assert "Good" not in await table.play("/log")
    assert "Very Good" in await table.play("as gm\n/log")


async def test_correcting_the_location_keeps_the_dice(table):
    await arm(table, "Sabre, 20, 1d cr")
    await table.play(f"{dice(10, 12, then=[3])}\n/attack target:Bo")
    assert "4 injury" in await table.play("as gm\n/correct modifier:skull")


async def test_each_new_term_can_be_looked_up(table):
    await table.play(PAIR)
    for term, words in {
        "Acc": "Accuracy",
        "Rcl": "50-99 +6",
        "Skull": "-7 to hit",
        "Reaction": "19 or more Excellent",
        "Move and Attack": "at most 9",
        "Prone": "-3 to defences",
        "SM": "Size Modifier",
    }.items():
        assert words in await table.play(f'/lookup "{term}"')


async def test_an_imported_minor_healing_heals(table, tmp_path):
    spells = [{"name": "Minor Healing", "casting_cost": "1-3", "calc": {"level": 14}}]
    (tmp_path / "vale.gcs").write_text(json.dumps(sheet(spells=spells)))
    await table.play(f"""{PAIR}
        /damage target:Bo amount:4
        /character import file:vale.gcs
    """)
    out = await table.play(f'{dice(10)}\n/cast power:"Minor Healing" target:Bo amount:3')
    assert "heals 3 injury" in out
    assert "2/3 wounds left, 2/3 of a wound healed" in out


async def test_gear_shows_and_reloads_a_part_empty_weapon(table):
    await arm(table, "Sidearm")
    await table.play(f'{dice(12)}\n/attack target:Bo mode:"3 shots"')
    assert "9 shots left" in await table.play("/gear list")
    assert "12 shots" in await table.play("/gear reload")
