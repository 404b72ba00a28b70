"""Dice that stand for how many of a thing there are, as in `2d6 un` or `[[1d4+1]] Gems`."""

import re

from rules import dice
from rules.core.scene import AnyScene
from rules.core.text.render import Arg, rolled
from rules.dice.source import Source
from rules.errors import Refusal

# A capital D needs its sides, so that a 3D Printer is a name.
_DICE = r"(?:[0-9]{0,9}[dD][0-9]{1,9}|[0-9]{1,9}d)"
_COUNT = re.compile(
    r"\[\[(?P<marked>[^\[\]]+)\]\]"
    rf"|(?:^|(?<=^\$))(?P<bare>{_DICE}(?: ?[-+*x×] ?(?:{_DICE}|[0-9]{{1,9}}))*)"
    r"(?= \S|c$|$)"
)


def with_count_rolled(scene: AnyScene, typed: str, source: Source) -> tuple[str, int | None, Arg]:
    """The text with a number for its dice, that number, and the working. With no dice, None."""
    found = _COUNT.search(typed)
    if not found or found[0] == typed or scene.system.inventory.catalogue(scene.book).get(typed):
        return typed, None, ""
    notation = found["marked"] or re.sub("[x×]", "*", found["bare"])
    result = dice.roll(notation, source, scene.system.dialect)
    throw, *more = result.throws
    if more or throw.against or result.comment:
        raise Refusal(f"“{found[0]}” is not a count. Give one roll, such as 2d6+3.")
    total = max(throw.total, 0)
    # It is checked as a count even when the dice give nothing.
    text = f"{typed[: found.start()]}{total or 1}{typed[found.end() :]}"
    return text, total, rolled(throw.working, throw.total)
