import subprocess
import sys

import pytest

from rules.dice import STANDARD, Dialect, roll
from rules.dice.source import ScriptedSource, SeededSource
from rules.errors import Refusal

GURPS = Dialect(default_sides=6)
IMPERIUM = Dialect(fractions=True)


class Highest:
    def face(self, sides):
        return sides


class NoMoreDice:
    def face(self, sides):
        raise AssertionError("The roll drew more dice than were scripted.")


def rolled(text, faces, dialect=STANDARD):
    source = ScriptedSource(faces, then=NoMoreDice())
    result = roll(text, source, dialect)
    assert not source.faces
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total", "working"),
    [
        ("3d6+2", [1, 5, 3], 11, "3d6 (1, 5, 3) + 2"),
        ("D8+D12", [8, 12], 20, "1d8 (8) + 1d12 (12)"),
        ("d%", [100], 100, "1d% (100)"),
        ("d1000", [731], 731, "1d1000 (731)"),
        ("4dF", [1, 2, 3, 3], 1, "4dF (-, 0, +, +)"),
        ("(1d8+4)*2", [3], 14, "(1d8 (3) + 4) × 2"),
        ("1d8+4x2", [3], 11, "1d8 (3) + 4 × 2"),
        ("10-d4-2", [3], 5, "10 - 1d4 (3) - 2"),
        ("-d4+-1", [3], -4, "-1d4 (3) + -1"),
        ("\ufeff 2 D6 − 1 × 3\r\n", [4, 4], 5, "2d6 (4, 4) - 1 × 3"),
        ("２Ｄ６＋１", [4, 4], 9, "2d6 (4, 4) + 1"),
        ("1d6[Fire]+2 [50% cold]", [4], 6, "1d6 (4) [Fire] + 2 [50% cold]"),
        ("1d6[`a`\n**b** @c]", [4], 4, "1d6 (4) [a b c]"),
        ("D10/2", [1], 1, "1d10 (1) / 2"),
        ("D10/2", [5], 3, "1d10 (5) / 2"),
        ("D10/2", [7], 4, "1d10 (7) / 2"),
        ("d10/3", [4], 1, "1d10 (4) / 3"),
        ("(d4-4)/2", [1], -1, "(1d4 (1) - 4) / 2"),
        ("4D6KH3", [6, 1, 5, 3], 14, "4d6kh3 (6, 5, 3; dropped 1)"),
        ("4d6 d1", [2, 2, 5, 3], 10, "4d6d1 (2, 5, 3; dropped 2)"),
        ("2d20kl", [17, 4], 4, "2d20kl (4; dropped 17)"),
        ("4d6dl1dh1", [6, 1, 5, 3], 8, "4d6dl1dh1 (5, 3; dropped 6, 1)"),
        ("2d6k3", [6, 1], 7, "2d6k3 (6, 1)"),
        ("d6ro1", [1, 1], 1, "1d6ro1 (1→1)"),
        ("d6rr1", [1, 1, 4], 4, "1d6rr1 (1→1→4)"),
        ("2d6ro<3", [2, 1, 3], 4, "2d6ro<3 (2→1, 3)"),
        ("2d6ro2", [1, 2, 6], 7, "2d6ro2 (1, 2→6)"),
        ("2d6 r2", [1, 2, 2, 6], 8, "2d6r2 (1→2, 2→6)"),
        ("d6!", [6, 6, 2], 14, "1d6! (6!, 6!, 2)"),
        ("d6e5", [5, 6, 2], 13, "1d6e5 (5!, 6!, 2)"),
        ("d6 ie6", [6, 6, 5], 17, "1d6ie6 (6!, 6!, 5)"),
        ("3d6!kh2", [6, 3, 4, 2], 10, "3d6!kh2 (6!, 4; dropped 3, 2)"),
        ("3d6kh2!", [6, 4, 2, 3], 10, "3d6kh2! (6!, 4; dropped 2, 3)"),
        ("d6!ro1", [1, 6, 1, 3], 9, "1d6!ro1 (1→6!, 1→3)"),
        ("4d10 t7 f1", [7, 1, 10, 6], 1, "4d10t7f1 (7✓, 1✗, 10✓, 6)"),
        ("2d10!t8", [10, 8, 3], 2, "2d10!t8 (10!✓, 8✓, 3)"),
        ("12", [], 12, "12"),
    ],
)
def test_notation(text, faces, total, working):
    result = rolled(text, faces)
    (throw,) = result.throws
    assert (throw.total, throw.working) == (total, working)
    assert (throw.success, throw.against, result.comment) == (None, "", "")


@pytest.mark.parametrize(
    ("text", "dialect", "faces", "total", "advice"),
    [
        ("2d+1", GURPS, [6, 6], 13, "write 2d6"),
        ("3dx2", GURPS, [1, 2, 3], 12, "write 3d6"),
        ("3D × 2", GURPS, [1, 2, 3], 12, "write 3d6"),
        ("1d-1 cut", GURPS, [4], 3, "write 1d6"),
        ("1/2 D6", IMPERIUM, [1], 1, "write d3"),
        ("½D6+1", IMPERIUM, [5], 4, "write d3"),
        ("1/3 D6", IMPERIUM, [1], 1, "write d2"),
        ("1/3d6", IMPERIUM, [4], 2, "write d2"),
    ],
)
def test_shorthand_works_only_in_its_game(text, dialect, faces, total, advice):
    assert rolled(text, faces, dialect).throws[0].total == total
    for other in {STANDARD, GURPS, IMPERIUM} - {dialect}:
        with pytest.raises(Refusal, match=advice):
            roll(text, Highest(), other)


@pytest.mark.parametrize(
    ("text", "success", "against"),
    [
        ("1d20+3>=12", True, ">= 12"),
        ("1d20+3 ≥ 13", True, ">= 13"),
        ("1d20+3>13", False, "> 13"),
        ("1d20+3<=10+3", True, "<= 13"),
        ("1d20+3<13", False, "< 13"),
        ("1d20+3==13", True, "= 13"),
        ("1d20!+3>=25", False, ">= 25"),
    ],
)
def test_a_comparison_judges_the_total(text, success, against):
    (throw,) = rolled(text, [10]).throws
    assert (throw.total, throw.success, throw.against) == (13, success, against)


@pytest.mark.parametrize("text", ["3 2d6k1", "3#2d6k1", " 3 # 2d6k1"])
def test_repeats(text):
    assert [throw.total for throw in rolled(text, [1, 2, 4, 3, 5, 6]).throws] == [2, 4, 6]


@pytest.mark.parametrize(
    "words",
    [
        *("to hit", "Kill", "dex save", "fire", "x-ray", "East", "2nd attack", "(to hit)"),
        *("O’Hara’s “shot", '"', "@everyone", "<@&123>", "**bold**", "vs AC 15", "AK47", "🔥"),
    ],
)
@pytest.mark.parametrize("dice", ["d6", "d6+0"])
def test_words_after_a_roll_are_its_comment(dice, words):
    result = rolled(f"{dice} {words}", [6])
    assert (result.comment, result.throws[0].total) == (words, 6)


def test_a_marked_comment_may_hold_anything():
    assert rolled("2d6 ! Fire", [6, 6]).comment == "Fire"
    assert rolled("d6 # not 2d6+1", [6]).comment == "not 2d6+1"
    assert rolled("d6! ! +1 sword", [6, 1]).comment == "+1 sword"


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "missing"),
        ("fireball", "can't read"),
        *((text, "can't read") for text in ["d20 1d6", "d20 5", "d20+", "d20+dex", "d20 str +5"]),
        *((text, "can't read") for text in ["d20 and 2d6", "4d6k", "2d6mi", "d6)", "d6+1 k3"]),
        *((text, "can't read") for text in ["d6²", "d6 ٣", "d6[fire", "d6(2)", "d6>1>2"]),
        ("d٦", "digits 0 to 9"),
        ("d20+5 d6", "gap"),
        ("d20 d6", "drops every die"),
        ("3d6 adv", "2d20kh1"),
        ("2d6 !", "straight after"),
        ("d6*1.5", "whole numbers"),
        ("(d6+1", "bracket"),
        ("2/3 d6", "dice first"),
        ("0d6", "at least one"),
        ("4d6k0", "at least one"),
        ("d6e7", "No face"),
        ("6d10f1", "add a t"),
        ("3d6!e5", "one explosion"),
        ("d6!>4", "two things"),
        ("d20>d12", "with a number"),
        ("3 12", "no dice"),
        *((text, "never stop") for text in ["1d1!", "d4e1", "d4!>0", "d6rr<7", "d6rr<6!"]),
        ("d6/0", "zero"),
        ("d6/(d6-6)", "zero"),
        ("d6!", "5,000 throws"),
        ("d6rr6", "5,000 throws"),
        ("d0", "1,000,000 sides"),
        ("d" + "9" * 200, "1,000,000 sides"),
        ("9" * 200, "A number"),
        ("d1000000*d1000000*2", "A product"),
        ("d6 " + "a" * 298, "300 characters"),
        *((text, "1,000 dice") for text in ["1001d6", "600d6+401d4", "20 51d6"]),
        ("21 1d6", "20 times"),
        ("0#d6", "20 times"),
        ("(" * 21 + "d6" + ")" * 21, "20 deep"),
    ],
)
def test_refusals_say_why(text, reason):
    with pytest.raises(Refusal, match=reason):
        roll(text, Highest())


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("500d100", 50_000),
        ("1000d1000000", 10**9),
        ("1000d6k1", 6),
        ("20 50d100", 5_000),
        ("20#" + "+".join(["d100"] * 50), 5_000),
        ("(" * 20 + "d6" + ")" * 20, 6),
        ("d6 " + "a" * 297, 6),
    ],
)
def test_rolls_at_the_limits_fit_a_message_and_keep_their_totals(text, total):
    throws = roll(text, Highest()).throws
    assert {throw.total for throw in throws} == {total}
    assert sum(len(throw.working) for throw in throws) <= 1300


def test_a_shortened_list_counts_what_it_leaves_out():
    working = roll("900d100k800+2d4+7", Highest()).throws[0].working
    listed, rest = working.removeprefix("900d100k800 (").split(", … ")
    assert rest == f"{900 - len(listed.split(', '))} more) + 2d4 (4, 4) + 7"


def test_a_full_pool_has_room_to_explode():
    assert roll("1000d2!", SeededSource(1)).throws[0].total > 1000


def test_importing_loads_neither_the_parser_nor_icepool():
    code = "import sys, rules.dice; print({'icepool', 'rules.dice.parser'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
