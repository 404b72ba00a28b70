"""Refusals that link to a channel, and how any refusal is shown."""

from rules.core.text.render import Text, escape, plain, render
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
