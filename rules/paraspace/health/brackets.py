"""The wound brackets, and the penalty that each brings."""

from enum import IntEnum

from rules.maths import half_up


class Bracket(IntEnum):
    Unhurt = 0
    Light = 1
    Mild = 2
    Heavy = 3
    Serious = 4
    Critical = 5
    Deadly = 6
    Dead = 7


# By bracket, what is taken off a Result or a move in cm, and what it is divided by.
_TAKEN = (0, 0, 1, 3, 0, 0, 0, 0)
_DIVISOR = (1, 1, 1, 1, 2, 4, 4, 4)


def after_wound_penalty(total: int, bracket: Bracket) -> int:
    """A Result or move after the wound penalty. One of 0 or less is never divided."""
    if total > 0 and bracket >= Bracket.Serious:
        return half_up(total, _DIVISOR[bracket])
    return total - _TAKEN[bracket]


def penalty_words(bracket: Bracket) -> str:
    if bracket >= Bracket.Serious:
        return f"÷{_DIVISOR[bracket]}"
    return f"-{_TAKEN[bracket]}" if _TAKEN[bracket] else ""
