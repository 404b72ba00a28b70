"""Rolling an expression and showing the working."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules.dice.expression import STANDARD, Dialect, Expression
from rules.dice.limits import MOST_WORKING
from rules.dice.pool import Tray
from rules.dice.source import Source

_MORE = len(", … 9999 more")


class Throw(Struct, frozen=True):
    """One repeat of a roll. `working` is one line of plain text, safe inside inline code."""

    total: int
    working: str
    success: bool | None = None
    against: str = ""
    heading: str = ""  # The comment of one roll among several.


class Rolled(Struct, frozen=True):
    """`comment` is the user's own text, unescaped."""

    throws: tuple[Throw, ...]
    comment: str = ""


@lru_cache(maxsize=2048)
def parse(text: str, dialect: Dialect = STANDARD) -> Expression:
    """Read dice notation, or refuse it with a sentence that says how to write it."""
    import rules.dice.parser  # Its patterns compile on the first roll, not at start-up.

    return rules.dice.parser.Parser(text, dialect).expression()


def roll(text: str, source: Source, dialect: Dialect = STANDARD) -> Rolled:
    expression = parse(text, dialect)
    tray = Tray(source.face, [])
    if expression.then:
        return _several(expression.rolls(), tray)
    if expression.repeats == 1:
        return Rolled((_throw(expression, tray, MOST_WORKING),), expression.comment)
    room = MOST_WORKING // expression.repeats
    throws = [_throw(expression, tray, room) for _ in range(expression.repeats)]
    return Rolled(tuple(throws), expression.comment)


def _several(rolls: list[Expression], tray: Tray) -> Rolled:
    room = MOST_WORKING // sum(each.repeats for each in rolls)
    return Rolled(
        tuple(
            replace(_throw(each, tray, room), heading="" if repeat else each.comment)
            for each in rolls
            for repeat in range(each.repeats)
        )
    )


def _throw(expression: Expression, tray: Tray, room: int) -> Throw:
    shown = tray.shown
    shown.clear()
    total = expression.root.value(tray)
    working = expression.layout % tuple(shown)
    if len(working) > room:
        working = _shortened(expression.layout, shown, room)
    comparison = expression.comparison
    if comparison is None:
        return Throw(total, working)
    return Throw(total, working, comparison.holds(total), f"{comparison.sign} {comparison.target}")


def _shortened(layout: str, shown: list[str], room: int) -> str:
    """Share the room between the lists of dice. Short lists go first, and so stay whole."""
    spare = room - len(layout % (("",) * len(shown)))
    lists = shown.copy()
    for done, pool in enumerate(sorted(range(len(shown)), key=lambda pool: len(shown[pool]))):
        lists[pool] = _first_dice(shown[pool], spare // (len(shown) - done))
        spare -= len(lists[pool])
    working = layout % tuple(lists)
    return working if len(working) <= room else working[: room - 1] + "…"


def _first_dice(dice: str, room: int) -> str:
    if len(dice) <= room:
        return dice
    end = dice.rfind(", ", 0, max(room - _MORE, 0))
    if end < 0:
        return "…"
    return f"{dice[:end]}, … {dice.count(', ', end) + dice.count('; ', end)} more"
