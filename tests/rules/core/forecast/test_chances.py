"""The figures of /odds, against every way that the dice can fall."""

from fractions import Fraction
from itertools import product

import pytest

from rules.core.forecast.chances import MOST_BARS, odds_of
from rules.dice import STANDARD, Dialect

D4, D6, D20 = range(1, 5), range(1, 7), range(1, 21)
ROLLS = {
    "3d6": [sum(faces) for faces in product(D6, repeat=3)],
    "4d6k3": [sum(faces) - min(faces) for faces in product(D6, repeat=4)],
    "2d20kl1+3": [min(faces) + 3 for faces in product(D20, repeat=2)],
    "d6-d4": [a - b for a, b in product(D6, D4)],
    "d6*d20": [a * b for a, b in product(D6, D20)],
    "2d6*100": [100 * (a + b) for a, b in product(D6, D6)],
    "d1000": list(range(1, 1001)),
    "7": [7],
}


@pytest.mark.parametrize("text", ROLLS)
def test_figures_agree_with_brute_force(text):
    totals = ROLLS[text]

    def share(test):
        return Fraction(sum(map(test, totals)), len(totals))

    for target in (min(totals) - 1, min(totals), 12, max(totals), max(totals) + 1):
        odds = odds_of(text, STANDARD, target)
        for line in (odds.target, *odds.lines):
            assert line.exactly == share(line.total.__eq__)
            assert line.at_least == share(line.total.__le__)
            assert line.at_most == share(line.total.__ge__)
        below, at, above = (sum(bar.parts[side] for bar in odds.bars) for side in range(3))
        assert below == pytest.approx(share(target.__gt__), abs=0.001)
        assert at == pytest.approx(share(target.__eq__), abs=0.001)
        assert above == pytest.approx(share(target.__lt__), abs=0.001)
    assert odds.mean == Fraction(sum(totals), len(totals))
    assert (odds.lowest, odds.highest) == (min(totals), max(totals))
    low, high = odds.usual
    assert share(low.__gt__) <= Fraction(1, 20) < share(low.__ge__)
    assert share(high.__lt__) <= Fraction(1, 20) < share(high.__le__)
    assert len(odds.bars) <= MOST_BARS


@pytest.mark.parametrize(("sign", "ways"), [(">=", 12), (">", 11), ("<=", 9), ("<", 8), ("=", 1)])
def test_a_roll_with_a_comparison(sign, ways):
    assert odds_of(f"d20+3{sign}12", STANDARD).success == Fraction(ways, 20)


def test_a_games_own_shorthand():
    assert odds_of("2d+1", Dialect(default_sides=6)).mean == 8


def test_totals_that_go_up_in_steps_get_a_bar_each():
    odds = odds_of("2d6*100", STANDARD)
    assert (len(odds.bars), odds.step, odds.grouped) == (11, 100, False)


def test_explosions_are_noticed_anywhere_in_a_roll():
    assert odds_of("(1+d6!)*2", STANDARD).explodes
    assert not odds_of("4d6k3", STANDARD).explodes
