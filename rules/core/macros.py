"""Reading a roll that may name a macro."""

from collections.abc import Mapping

from rules import dice
from rules.core.names import among, fold
from rules.errors import Refusal


def expand_macro(saved: Mapping[str, str], typed: str, dialect: dice.Dialect) -> tuple[str, str]:
    """The dice that were typed or that a macro holds, and the macro's name if it was one."""
    if not saved:
        return typed, ""
    names = among("macro", saved)
    if name := names.get(typed):
        return saved[name], name
    try:
        dice.parse(typed, dialect)
    except Refusal:
        if not (fold(typed) and names.matches(typed)):
            raise
        name = names.find(typed)
        return saved[name], name
    return typed, ""
