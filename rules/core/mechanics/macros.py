"""Reading a roll that may name a macro."""

import re
from collections.abc import Mapping

from rules import dice
from rules.core.text.names import Names, among, fold
from rules.errors import Refusal

# Where something added to a macro's roll can start.
_ADDITION = re.compile(
    r"[-+−–*×/÷<>=≤≥]| [!#]| (?:x ?\d|(?:plus|minus|with|adv\w*|dis\w*)\b)", re.I
)
_COMMENT = re.compile(r" [!#]")
_BY_ITSELF = "Roll {} by itself, with no semicolon."
_REPEATED = re.compile(r"\s*([0-9]+)(?:\s*#\s*|\s+)(\S.*)")


def expand_macro(saved: Mapping[str, str], typed: str, dialect: dice.Dialect) -> tuple[str, str]:
    """The dice that were typed or that a macro holds, and a heading if it was a macro."""
    if not saved:
        return typed, ""
    names = among("macro", saved)
    whole = names.get(typed)
    # Names match without their punctuation, but "attack-2" is not the macro "Attack 2".
    if whole and (whole.casefold() == typed.casefold() or not _ADDITION.search(typed)):
        return saved[whole], whole
    several = _COMMENT.split(typed)[0].split(";")
    # A macro after a semicolon would otherwise be read as a comment, and not rolled.
    if several[1:] and not whole and (name := next(filter(None, map(names.get, several)), None)):
        raise Refusal(_BY_ITSELF.format(name))
    if (repeated := _REPEATED.fullmatch(typed)) and not whole:
        times, rest = repeated.groups()
        # Names match without their punctuation, but "2 ! attack" has a comment.
        if rest[0].isalnum() and (names.get(rest) or _macro_at_start(names, rest)):
            return _repeated(times, *expand_macro(saved, rest, dialect), dialect)
    try:
        dice.parse(typed, dialect)
    except Refusal:
        if found := _macro_at_start(names, typed):
            name, more = found
            return _extended(name, saved[name], more, dialect)
        if not (fold(typed) and names.matches(typed)):
            raise
        name = names.find(typed)
        return saved[name], name
    return (saved[whole], whole) if whole else (typed, "")


def _macro_at_start(names: Names[str], typed: str) -> tuple[str, str] | None:
    """The macro that this begins with, and what is added to it."""
    for found in reversed(list(_ADDITION.finditer(typed))):
        start = typed[: found.start()].rstrip()
        if start[-1:] not in "-−–/" and (name := names.get(start)):
            return name, typed[len(start) :]
    return None


def _repeated(times: str, roll: str, heading: str, dialect: dice.Dialect) -> tuple[str, str]:
    macro = dice.parse(roll, dialect)
    if macro.then or macro.written[0]:
        raise Refusal("That macro holds several rolls, so it cannot be repeated.")
    return f"{times}#{roll}", heading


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
        raise Refusal(_BY_ITSELF.format(name))
    repeats, total, own_comparison = longer.written
    comment = f" ! {longer.comment}" if longer.comment else ""
    heading = f"{name}: {macro.comment}" if macro.comment else name
    return repeats + total + (own_comparison or comparison) + comment, heading
