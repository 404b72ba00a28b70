"""Dice notation and rolling. Odds are in `rules.dice.odds`, which is slow to import."""

from rules.dice.expression import STANDARD, Dialect, Expression
from rules.dice.roller import Rolled, Throw, parse, roll

__all__ = ["STANDARD", "Dialect", "Expression", "Rolled", "Throw", "parse", "roll"]
