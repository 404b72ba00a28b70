"""Finding what a character can check, however many skills the rulebook has."""

from collections.abc import Iterable

from rules.core.catalogue.book import per_book
from rules.core.text.names import Names, among, fold
from rules.gurps.catalogue.book import Book

# More than a list of suggestions holds, since some will be on the sheet already.
_MOST_SEARCHED = 40


class Rollable(Names[str]):
    """A character's own skills and the rolls that everyone has, then the rulebook's skills.

    A table's library can hold hundreds, so they are searched once for each book and typed text.
    """

    def __init__(self, book: Book, own: list[str], common: Iterable[tuple[str, str]]) -> None:
        self._book, self._own = book, own
        self._named = [*((name, name) for name in own), *common]
        super().__init__("skill", self._named)

    def _with(self, listed: Iterable[str]) -> Names[str]:
        """These and some of the rulebook's, but none that a skill of their own stands for."""
        covered = {fold(name.partition("(")[0]) for name in self._own}
        covered |= {fold(row.name) for name in self._own if (row := self._book.skill_row(name))}
        rest = [(name, name) for name in listed if fold(name) not in covered]
        return Names(self.what, [*self._named, *rest])

    def get(self, name: str) -> str | None:
        if (found := super().get(name)) is not None:
            return found
        row = self._book.skills.get(name)
        return self._with([row.name]).get(row.name) if row else None

    def matches(self, typed: str) -> list[tuple[str, str]]:
        """Of several that fit equally well, their own skills are the ones meant."""
        found = self._with(_best(self._book, fold(typed))).matches(typed)
        return [pair for pair in found if pair[1] in self._own] or found

    def find(self, typed: str) -> str:
        if self.get(typed) is None and not self.matches(typed):
            return self._with(row.name for row in self._book.skills).find(typed)
        return super().find(typed)

    def search(self, typed: str, most: int = 25) -> list[str]:
        return self._with(_searched(self._book, fold(typed))).search(typed, most)


@per_book
def _names(book: Book) -> Names[str]:
    return among("skill", (row.name for row in book.skills))


@per_book
def _best(book: Book, typed: str) -> list[str]:
    return [name for name, _ in _names(book).matches(typed)]


@per_book
def _searched(book: Book, typed: str) -> list[str]:
    return _names(book).search(typed, _MOST_SEARCHED)
