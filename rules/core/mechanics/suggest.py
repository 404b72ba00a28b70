"""Autocomplete: a game lists one function for each topic, and this calls the right one."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Generic

from rules.core.game import Suggestion, Suggestions, Topic
from rules.core.scene import B, C, Scene
from rules.core.text.names import EVERY, Names, fold, matching
from rules.errors import Refusal

MOST_SUGGESTIONS = 25


@dataclass(slots=True)
class Query(Generic[C, B]):
    """An option that somebody is typing, and what else is known of their command."""

    scene: Scene[C, B]
    book: B
    typed: str
    given: Mapping[str, str]
    # The character that the command is for, if there is one and the caller may see all of it.
    subject: C | None
    stand_in: C | None

    @property
    def character(self) -> C:
        """The subject, or else the game's stand-in. With neither, nothing is suggested."""
        character = self.stand_in if self.subject is None else self.subject
        if character is None:
            raise Refusal("Choose a character first.")
        return character

    def option(self, name: str) -> str:
        """Another option of the command, as typed so far. /gear also gives its `verb`."""
        return self.given.get(name, "")


Suggester = Callable[[Query[C, B]], Suggestions]


@dataclass(frozen=True, slots=True)
class SuggestionTable(Generic[C, B]):
    """A game's `suggest`. `stand_in` is a blank character, for a caller who has none.

    A turn's menus are made from these lists too, so one of a character's own things is never cut.
    """

    suggesters: Mapping[Topic, Suggester[C, B]]
    stand_in: C | None = None

    def __call__(
        self,
        scene: Scene[C, B],
        topic: Topic,
        character: C | None,
        typed: str,
        given: Mapping[str, str],
    ) -> Suggestions:
        suggester = self.suggesters.get(topic)
        if suggester is None:
            return []
        query = Query(scene, scene.book, typed, given, character, self.stand_in)
        try:
            return list(suggester(query))
        except Refusal:
            # Another option is only half typed, so it names nothing yet.
            return []


def matching_values(typed: str, offers: Suggestions) -> list[Suggestion]:
    """The offers whose values have every word typed. Those with words that start so come first."""
    key = fold(typed)
    if not key:
        return list(offers)
    words = key.split()
    keyed = ((fold(offer if isinstance(offer, str) else offer[1]), offer) for offer in offers)
    fitting = [(name, offer) for name, offer in keyed if all(word in name for word in words)]
    return [offer for _, offer in sorted(fitting, key=lambda pair: f" {key}" not in f" {pair[0]}")]


def matching_labels(typed: str, offers: Iterable[tuple[str, str]]) -> list[Suggestion]:
    """The offers whose labels fit what was typed, best first."""
    values = dict(offers)
    return [(label, values[label]) for label in matching(typed, values, EVERY)]


def with_notes(typed: str, notes: Mapping[str, object]) -> list[Suggestion]:
    """The names that fit what was typed, each shown as `name: note`."""
    return [(f"{name}: {notes[name]}", name) for name in matching(typed, notes, EVERY)]


def narrowed(every_offer: Suggester[C, B]) -> Suggester[C, B]:
    """A suggester made from a function that pays no heed to what was typed."""
    return lambda query: matching_values(query.typed, every_offer(query))


def fixed_names(names: Iterable[str]) -> Suggester[C, B]:
    """A suggester of fixed names."""
    index = Names("", ((name, name) for name in names))
    return lambda query: index.search(query.typed)


def fixed_names_noted(notes: Mapping[str, object]) -> Suggester[C, B]:
    """A suggester of fixed names, each shown as `name: note`."""
    return lambda query: with_notes(query.typed, notes)
