"""Guided character creation: what a game supplies, and the pieces that the builders share."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import Generic, TypeVar

from rules.core.catalogue.book import Rulebook
from rules.core.character.model import Character
from rules.core.text.lists import names_with_commas, split_list
from rules.core.text.names import fold
from rules.core.text.pages import BuilderStep, Choice, Pick
from rules.core.text.render import Arg, Text

C = TypeVar("C", bound=Character)
# The game's scene, and its draft of a character.
S = TypeVar("S")
D = TypeVar("D")


class Builder(ABC, Generic[C, S, D]):
    """Guided creation. The state is a frozen msgspec struct, stored after every change."""

    state_type: type[D]

    @abstractmethod
    def start(self, scene: S) -> D: ...

    @abstractmethod
    def step(self, scene: S, state: D) -> BuilderStep:
        """What to show. It rolls nothing."""

    @abstractmethod
    def change(self, scene: S, state: D, key: str, values: Sequence[str]) -> D:
        """Use one of the current step's controls; a Pick's values are among its choices.

        The channel is told whatever this puts to `scene.say`, such as a reroll.
        """

    @abstractmethod
    def finish(self, scene: S, state: D) -> C:
        """Called only when the step is `ready`. The service sets the id, name and owner."""


def step_title(title: str, number: int, steps: int) -> str:
    """Steps are numbered from 1."""
    return f"{title} ({number} of {steps})"


def warning(sentence: str) -> Arg:
    """A line about a choice that does not stop Finish, but may be a mistake."""
    return Text("⚠️ {}", sentence)


def name_menu(key: str, prompt: str, names: Iterable[str], chosen: str = "") -> Pick:
    """A menu of plain names. Like any menu, it is paged if long and not drawn if empty."""
    return Pick(key, prompt, [Choice(name, name, chosen=name == chosen) for name in names])


def open_category(wanted: str, categories: Collection[str]) -> str:
    """The category to show: the one last asked for while it lasts, or else the first."""
    return wanted if wanted in categories else next(iter(categories), "")


def typed_lines(text: str) -> list[str]:
    """The entries typed in a long blank, one to a line or between semicolons."""
    return [line for line in text.replace(";", "\n").splitlines() if fold(line)]


def typed_names(book: Rulebook, text: str) -> list[str]:
    """The names typed in a long blank. Commas part them too, but for those within a name."""
    known = names_with_commas(book)
    return [name for line in text.splitlines() for name in split_list(line, known) if fold(name)]
