"""Reading a roll that may name a macro."""

import re
from collections.abc import Mapping

from rules import dice
from rules.core.text.names import among, fold
from rules.errors import Refusal

# Where something added to a macro's roll can start.
_ADDITION = re.compile(
    r"[-+−–*×/÷<>=≤≥]| [!#]| (?:x ?\d|(?:plus|minus|with|adv\w*|dis\w*)\b)", re.I
)


def expand_macro(saved: Mapping[str, str], typed: str, dialect: dice.Dialect) -> tuple[str, str]:
    """The dice that were typed or that a macro holds, and a heading if it was a macro."""
    if not saved:
        return typed, ""
    names = among("macro", saved)
    whole = names.get(typed)
    # Names match without their punctuation, but "attack-2" is not the macro "Attack 2".
    if whole and (whole.casefold() == typed.casefold() or not _ADDITION.search(typed)):
        return saved[whole], whole
    try:
        dice.parse(typed, dialect)
    except Refusal:
        for found in reversed(list(_ADDITION.finditer(typed))):
            start = typed[: found.start()].rstrip()
            if start[-1:] not in "-−–/" and (name := names.get(start)):
                return _extended(name, saved[name], typed[len(start) :], dialect)
        if not (fold(typed) and names.matches(typed)):
            raise
        name = names.find(typed)
        return saved[name], name
    return (saved[whole], whole) if whole else (typed, "")


def _extended(name: str, roll: str, more: str, dialect: dice.Dialect) -> tuple[str, str]:
    """`more` applies to the macro's whole total, ahead of its comparison."""
    macro = dice.parse(roll, dialect)
    if macro.then:
        raise Refusal(f"{name} holds several rolls, so nothing can be added to it.")
    repeats, total, comparison = macro.written
    if more.lstrip()[0] in "*×/÷xX":
        total = f"({total})"
    longer = dice.parse(repeats + total + more, dialect)
    if longer.then:
        raise Refusal(f"Roll {name} by itself, with no semicolon.")
    repeats, total, own_comparison = longer.written
    comment = f" ! {longer.comment}" if longer.comment else ""
    heading = f"{name}: {macro.comment}" if macro.comment else name
    return repeats + total + (own_comparison or comparison) + comment, heading
