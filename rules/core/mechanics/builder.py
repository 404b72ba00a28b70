"""Pieces that the games' guided builders share: titles, menus and typed lists."""

from collections.abc import Collection, Iterable

from rules.core.catalogue.book import Rulebook
from rules.core.text.lists import names_with_commas, split_list
from rules.core.text.names import fold
from rules.core.text.pages import Choice, Pick


def step_title(title: str, number: int, steps: int) -> str:
    """Steps are numbered from 1."""
    return f"{title} ({number} of {steps})"


def name_menu(key: str, prompt: str, names: Iterable[str], chosen: str = "") -> Pick:
    """A menu of plain names. Like any menu, it is paged if long and not drawn if empty."""
    return Pick(key, prompt, [Choice(name, name, chosen=name == chosen) for name in names])


def open_group(wanted: str, groups: Collection[str]) -> str:
    """The group of choices to show: the one last asked for while it lasts, or else the first."""
    return wanted if wanted in groups else next(iter(groups), "")


def typed_lines(text: str) -> list[str]:
    """The entries typed in a long blank, one to a line or between semicolons."""
    return [line for line in text.replace(";", "\n").splitlines() if fold(line)]


def typed_names(book: Rulebook, text: str) -> list[str]:
    """The names typed in a long blank. Commas part them too, but for those within a name."""
    known = names_with_commas(book)
    return [name for line in text.splitlines() for name in split_list(line, known) if fold(name)]
