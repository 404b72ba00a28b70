"""Menus with more options than Discord allows, shown a page at a time."""

import re
from collections.abc import Sequence

from cogs.ui.messages import MOST_OPTIONS, MenuOption

# The value of an option that turns a long menu's page.
TURN_TO = "\u2192"
_START_AT = f"{TURN_TO}from "
_START = re.compile(f"{_START_AT}([0-9]{{1,6}})")
_PER_PAGE = MOST_OPTIONS - 2


def paged(options: Sequence[MenuOption], page: int) -> list[MenuOption]:
    if len(options) <= MOST_OPTIONS:
        return list(options)
    pages = [options[at : at + _PER_PAGE] for at in range(0, len(options), _PER_PAGE)]
    page = min(max(page, 0), len(pages) - 1)

    def turn(to: int, label: str) -> list[MenuOption]:
        if not 0 <= to < len(pages):
            return []
        return [
            MenuOption(f"{TURN_TO}{to}", label, f"{pages[to][0].label} to {pages[to][-1].label}")
        ]

    return [*turn(page - 1, "Earlier…"), *pages[page], *turn(page + 1, "More…")]


def page_asked(values: Sequence[str]) -> int | None:
    """The page to turn to, if that is all that was chosen."""
    numbers = [value.removeprefix(TURN_TO) for value in values if value.startswith(TURN_TO)]
    wanted = len(numbers) == len(values) > 0 and numbers[-1].isascii() and numbers[-1].isdigit()
    return int(numbers[-1][:4]) if wanted else None


def part_of(
    options: Sequence[MenuOption], start: int, room: int = MOST_OPTIONS
) -> list[MenuOption]:
    """As many as there is room for from `start` on, and a way to the rest.

    Whatever is chosen is shown in every part, since a menu forgets what it does not show.
    """
    if len(options) <= room:
        return list(options)
    chosen = [option for option in options if option.chosen][: room - 2]
    rest = [at for at in range(start, len(options)) if not options[at].chosen]
    shown = rest[: room - 1 - len(chosen)]
    later = rest[len(shown)] if len(rest) > len(shown) else 0
    label = "More…" if later else "Back to the start…"
    turn = MenuOption(f"{_START_AT}{later}", label, f"From {options[later].label}")
    return [*chosen, *(options[at] for at in shown), turn]


def start_asked(values: Sequence[str]) -> int | None:
    """Where the part of a menu that is asked for starts, if these values ask for one."""
    found = next(filter(None, map(_START.fullmatch, values)), None)
    return int(found[1]) if found else None


def without_start(values: Sequence[str]) -> list[str]:
    return [value for value in values if not _START.fullmatch(value)]
