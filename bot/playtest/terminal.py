"""The table at a prompt, with history and completion."""

import asyncio
from collections.abc import AsyncGenerator, Iterable

from platformdirs import user_state_path
from prompt_toolkit import PromptSession, print_formatted_text
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import FormattedText
from prompt_toolkit.history import FileHistory, History, InMemoryHistory

from bot.playtest.lines.completion import completions
from bot.playtest.lines.syntax import ends_play
from bot.playtest.markdown import FAINT, Fragment, styled
from bot.playtest.result import Result
from bot.playtest.table import Table

WELCOME = """\
**Roundkeeper's local table.** You are gm, with the players ann, bob, cat and dan.
Try `/roll 2d6+1`, or `as ann` and then `/character create name:Barry template:Warrior`.
Tab completes, `help` lists what you can type, and `quit` leaves.
"""


class TableCompleter(Completer):
    def __init__(self, table: Table, turn: asyncio.Lock) -> None:
        self._table, self._turn = table, turn

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        return ()  # The prompt uses the asynchronous form, which can ask the bot.

    async def get_completions_async(
        self, document: Document, event: CompleteEvent
    ) -> AsyncGenerator[Completion, None]:
        # Enter cancels a completion, but the bot must finish answering before the line runs.
        for completion in await asyncio.shield(self._ask(document.text_before_cursor)):
            yield completion

    async def _ask(self, text: str) -> list[Completion]:
        async with self._turn:
            return await completions(self._table, text)


async def converse(table: Table) -> None:
    turn = asyncio.Lock()
    session = PromptSession[str](history=_history(), completer=TableCompleter(table, turn))
    _print(styled(WELCOME))
    while True:
        try:
            typed = await session.prompt_async([("bold", f"{table.person} in {table.place}> ")])
        except KeyboardInterrupt:
            continue
        except EOFError:
            typed = "quit"
        async with turn:
            for line in typed.splitlines():  # A pasted script arrives whole.
                if ends_play(line):
                    return
                _print(_fragments(await table.run(line)))


def _history() -> History:
    try:
        path = user_state_path("roundkeeper", ensure_exists=True) / "play-history"
        path.touch()
    except OSError:
        return InMemoryHistory()
    return FileHistory(path)


def _fragments(result: Result) -> Iterable[Fragment]:
    for heading, text in result.sections():
        yield FAINT, f"── {heading}\n"
        yield from styled(f"{text}\n")
    yield from (("", f"{note}\n") for note in result.notes)
    yield from (("ansired", f"{complaint}\n") for complaint in result.complaints())


def _print(fragments: Iterable[Fragment]) -> None:
    print_formatted_text(FormattedText(fragments), end="")
