"""Menus with more options than Discord allows, shown a page at a time."""

from collections.abc import Sequence

from cogs.ui.messages import MOST_OPTIONS, MenuOption

# The value of an option that turns a long menu's page.
TURN_TO = "\u2192"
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
