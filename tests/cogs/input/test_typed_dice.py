"""Words and signs in a roll are done as they say, or refused with the notation."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules.dice import roll
from rules.dice.odds import distribution
from rules.dice.source import ScriptedSource

ROLLED = [
    ("4d6 drop lowest", "6 1 5 3", 14),
    ("4d6 Keep the 2 highest + 1", "6 1 5 3", 12),
    ("4d6 drop highest 2", "6 1 5 3", 4),
    ("2d6 plus 2", "3 4", 9),
    ("2d6 minus d4 fire", "3 4 2", 5),
    ("4d6-L", "6 1 5 3", 14),
    ("4d6 - H+1", "6 1 5 3", 10),
    ("1d6!!", "6 6 2", 14),
    ("3d6!!kh2", "6 3 4 2", 13),
    ("2d6!!t8", "6 3 5", 1),
    ("2d6mi2", "1 5", 7),
    ("3d6mi2ma5", "1 6 3", 10),
    ("d20 adv", "4 17", 17),
    ("1d20+5 dis to hit", "17 4", 9),
    ("d20 adv +d4", "4 17 2", 19),
    ("d20+5>=20 with advantage", "4 17", 22),
]
REFUSED = {
    "2d20kh1": ["+d20+5", "-d20", "3d6 adv", "d20 stealth with advantage", "d20 (adv)"],
    "4d6k3": ["4d6 best 3", "4d6+1 drop lowest", "4d6 keep 3", "4d6 drop lowest two"],
    "2d6ro1": ["2d6 reroll ones", "2d6 fire, rerolling 1s"],
    "3d6!": ["3d6 exploding"],
    "2d6mi2": ["2d6 min 3"],
    "2d6*2": ["2d6 times 2", "2d6 plus two", "d8 doubled", "d20 str plus 5", "d20 divided by 2"],
    "2#d20": ["d20 twice"],
    "2d6+3": ["d20, 5", "d20,-5", "d20 ±2", "d20 ➕2", "3d6(2) burn"],
    "d20+5": ["d20[+5]"],
    "at most 20 rolls": ["20#d6; d6"],
    "1,000 dice": ["600d6; 600d6"],
}
COMMENTS = ["keep watch", "drop kick", "half cover", "take the high ground", "disarm", "less noise"]


async def test_other_bots_forms_and_plain_words_are_rolled(table):
    for typed, faces, total in ROLLED:
        assert f"= **{total}**" in await table.play(f"dice {faces}\n/roll {typed}"), typed


async def test_what_would_be_ignored_is_refused_with_the_notation(table):
    for notation, samples in REFUSED.items():
        for typed in samples:
            out = await table.play(f"/roll {typed}")
            assert not out.public and notation.replace("*", "\\*") in out, typed


def test_ordinary_words_are_still_a_comment():
    for words in COMMENTS:
        assert roll(f"d20 {words}", ScriptedSource([9])).comment == words
    assert roll("d20 ! drop lowest; 2d6", ScriptedSource([9])).comment == "drop lowest; 2d6"
    assert roll("d20; dodge", ScriptedSource([9])).comment == "dodge"


async def test_several_rolls_keep_their_own_comments_and_odds(table):
    out = await table.play("dice 11 3 4\n/roll 1d20 to hit; 2d6 damage")
    assert "to hit\n`1d20 (11)` = **11**\ndamage\n`2d6 (3, 4)` = **7**" in out
    out = await table.play("/odds 1d20; 2d6")
    assert "Mean **10.5**" in out and "Mean **7**" in out


async def test_gurps_damage_is_rolled_as_a_sheet_writes_it(table):
    out = await table.play("/setup system:gurps\ndice 1 2 3\n/roll 3d(2) burn")
    assert "(2) burn" in out and "= **6**" in out


async def test_a_macro_takes_additions(table):
    await table.play("/macro save name:attack dice:d20+5>=15 to hit")
    await table.play("/macro save name:Attack 2 dice:d4")
    for typed, total in {"attack+2": 15, "attack-2": 11, "attack*2": 26, "attack adv": 17}.items():
        out = await table.play(f"dice 8 12\n/roll {typed}")
        assert f"= **{total}**" in out and "attack: to hit" in out
        assert ("Success" in out) == (total >= 15)
    assert "= **3**" in await table.play("dice 3\n/roll attack 2")


async def test_a_number_before_a_macro_repeats_it(table):
    await table.play("/macro save name:attack dice:d20+5 to hit")
    for typed, more in {"2 attack": 0, "2#attack": 0, "2 attack+1": 1}.items():
        out = await table.play(f"dice 8 12\n/roll {typed}")
        assert f"= **{13 + more}**" in out and f"= **{17 + more}**" in out
    assert "= **2**" in await table.play("/roll 2 ! attack")
    await table.play("/macro save name:stats dice:6 4d6k3")
    assert "cannot be repeated" in await table.play("/roll 2 stats")


async def test_saving_over_a_macro_says_what_it_held(table):
    assert "in place of" not in await table.play("/macro save name:hit dice:d20+5")
    assert "in place of `d20+5`" in await table.play("/macro save name:Hit dice:d4")


@pytest.mark.parametrize("typed", ["3d4mi2", "3d4ma3-L", "3d4mi2t2", "3d4 keep lowest 2"])
def test_odds_agree_with_every_possible_throw(typed):
    throws = product(range(1, 5), repeat=3)
    totals = Counter(roll(typed, ScriptedSource(list(faces))).throws[0].total for faces in throws)
    assert distribution(typed) == {total: Fraction(ways, 64) for total, ways in totals.items()}


def test_odds_of_compounding_dice():
    # A compounded d6 reaches 8 on a 6 and then 2 or more.
    reaches = Fraction(1, 6) * Fraction(5, 6)
    assert distribution("2d6!!t8")[2] == pytest.approx(reaches**2)
    highest = distribution("2d6!!k1")
    assert sum(p for total, p in highest.items() if total < 8) == pytest.approx((1 - reaches) ** 2)
