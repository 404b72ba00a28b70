"""Refusals that link to a channel, and how any refusal is shown."""

from collections.abc import Sequence

from rules.core.character.model import Character
from rules.core.text.render import Arg, PlainNames, Text, escape, joined, naming, plain, render
from rules.errors import Refusal


class LinkedRefusal(Refusal):
    """A refusal made from a `Text`, so that Discord can draw a channel in it."""

    def __init__(self, text: Text | str) -> None:
        self.markdown = render(text)
        super().__init__(plain(self.markdown))


def refusal_markdown(refusal: Refusal) -> str:
    if isinstance(refusal, LinkedRefusal):
        return refusal.markdown
    return "\n".join(map(escape, str(refusal).split("\n")))


def refusal_naming(refusal: Refusal, characters: Sequence[Character]) -> Arg:
    """A refusal for the log. Names in its advice are plain, since they may have to be typed."""
    advice = naming(str(refusal.advice), characters, PlainNames)
    return joined([naming(refusal.reason, characters), advice], " ")
