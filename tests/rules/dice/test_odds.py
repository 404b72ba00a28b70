from collections import Counter
from fractions import Fraction

import pytest

from rules.dice import STANDARD, Dialect, roll
from rules.dice.odds import chance, distribution
from rules.errors import Refusal


class NextDie(Exception):
    pass


class Path:
    def __init__(self, faces):
        self.faces = iter(faces)

    def face(self, sides):
        face = next(self.faces, None)
        if face is None:
            raise NextDie(sides)
        return face


def brute_force(text, dialect=STANDARD, deepest=99):
    """Every sequence of faces through the real roller, as far as `deepest` throws."""
    totals = Counter()
    paths = [((), 1)]
    while paths:
        faces, ways = paths.pop()
        try:
            totals[roll(text, Path(faces), dialect).throws[0].total] += Fraction(1, ways)
        except NextDie as wanted:
            (sides,) = wanted.args
            if len(faces) < deepest:
                paths += [((*faces, face), ways * sides) for face in range(1, sides + 1)]
    return dict(totals)


@pytest.mark.parametrize(
    "text",
    [
        *("7", "3d6+2", "d%", "3d1", "4dF", "4dFk2", "(d8+4)*2", "d10/2", "(d6-4)/d3", "-d4*d4"),
        *(
            "3d4k1",
            "3d4ro1kl1",
            "4d4k3",
            "3d4kl2",
            "4d4dl1dh1",
            "4d3k3kl2",
            "2d4k5",
            "2d4ro1",
            "2d4r2",
            "3d3ro<3k2",
        ),
        *("3d6t5", "3d6t5f1", "3d4k2t3f1", "2d4t2f3", "2d4t9", "2d4ro2t=2", "d4ro<5"),
    ],
)
def test_odds_equal_brute_force(text):
    assert distribution(text) == brute_force(text)


@pytest.mark.parametrize(
    ("text", "dialect"), [("2dx2+1", Dialect(6)), ("1/3 D6+1/2 D6", Dialect(fractions=True))]
)
def test_odds_of_shorthand(text, dialect):
    assert distribution(text, dialect) == brute_force(text, dialect)


@pytest.mark.parametrize(
    "text",
    ["2d4!", "3d3!k2", "2d4!kl1", "2d3!d1", "2d4!dh1", "2d4e=2k2", "2d4!t3f1", "2d4rr1", "dF!"],
)
def test_endless_rolls_lie_within_what_brute_force_leaves_open(text):
    exact, found = distribution(text), brute_force(text, deepest=13)
    unexplored = 1 - sum(found.values())
    assert sum(exact.values()) == 1
    assert unexplored < 1e-3
    for total in exact.keys() | found.keys():
        assert -1e-11 < exact.get(total, 0) - found.get(total, 0) < unexplored + 1e-11


@pytest.mark.parametrize(
    ("text", "mean"),
    [
        ("d6!", 3.5 * 6 / 5),
        ("d6rr1!", 4 * 5 / 4),
        ("d6ro1!", (141 / 36) / (1 - 7 / 36)),
        ("10d10!t8", 10 * 0.3 / 0.9),
        ("100d100", 5050),
        ("1000d2t2", 500),
        ("2d1000k1", 1001 * 3999 / 6000),
        ("3d200dl1dh1", 100.5),
    ],
)
def test_means(text, mean):
    found = sum(total * share for total, share in distribution(text).items())
    assert float(found) == pytest.approx(mean, abs=1e-8)


def test_chance():
    assert chance("1d20+3>=12") == Fraction(12, 20)
    assert chance("6#3d<=10", Dialect(6)) == Fraction(1, 2)
    assert chance("2d6=7") == Fraction(1, 6)
    assert chance("d6>6") == 0
    assert chance("2d6") is None


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("d6/(d6-1)", "zero"),
        ("1000d1000", "20,000 faces"),
        ("d10000*d10000", "pairs"),
        ("3d201k2", "200 sides"),
        ("d100e2", "500 explosions"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(Refusal, match=reason):
        distribution(text)
