"""Exact arithmetic, rounded as the books round."""

from fractions import Fraction


def half_up(numerator: int | Fraction, denominator: int = 1) -> int:
    """The whole number nearest to numerator / denominator, with halves going up."""
    top, bottom = numerator.numerator, numerator.denominator * denominator
    return (2 * top + bottom) // (2 * bottom)


def round_up(numerator: int | Fraction, denominator: int = 1) -> int:
    return int(-(-numerator // denominator))


def whole_times(length: Fraction, unit: Fraction) -> int:
    """`length // unit`, which Fraction itself takes several times as long to work out."""
    return length.numerator * unit.denominator // (length.denominator * unit.numerator)


def percent(chance: Fraction) -> str:
    """A chance for people to read. Only the impossible is 0% and only the certain is 100%."""
    tenths = half_up(chance * 1000)
    if tenths == 0 and chance > 0:
        return "<0.1%"
    if tenths == 1000 and chance < 1:
        return ">99.9%"
    whole, tenth = divmod(tenths, 10)
    return f"{whole}.{tenth}%" if tenth else f"{whole}%"
