"""Drawing sheets, lookups and other pages."""

from collections.abc import Sequence

from cogs.ui.messages import LONGEST_EMBED, Card, Message, Row, split
from rules.core.text.pages import Page
from rules.core.text.render import escape, plain, render_lines

# A longer page comes as a file.
MOST_CARDS = 4


def page_text(page: Page, *, gm: bool) -> str:
    blocks = [render_lines(page.lines, gm=gm)]
    for section in page.sections:
        if lines := render_lines(section.lines, gm=gm):
            blocks.append(f"**{escape(section.title)}**\n{lines}" if section.title else lines)
    return "\n\n".join(filter(None, blocks))


def cards(
    title: str, text: str, rows: Sequence[Row] = (), *, private: bool = True
) -> list[Message]:
    """As many messages as the text needs, with the controls under the last."""
    pieces, title = split(text, LONGEST_EMBED), escape(title[:120])
    if len(pieces) > MOST_CARDS:
        card = Card(title, pieces[0])
        files = {"in-full.txt": plain(text).encode()}
        return [Message("The rest is in the file.", card, rows, files, private)]
    messages = [
        Message(card=Card("" if number else title, piece), private=private)
        for number, piece in enumerate(pieces)
    ]
    messages[-1].rows = rows
    return messages


def page_cards(page: Page, rows: Sequence[Row] = (), *, private: bool = True) -> list[Message]:
    """A page as messages, secrets included: the service has checked who is reading."""
    return cards(page.title, page_text(page, gm=True), rows, private=private)
