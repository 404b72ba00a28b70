"""Opening a form, and keeping its answers when they are refused.

Discord closes a form as it is sent, and will not let another form be the reply. So a refusal
comes with a button that opens it again. The answers wait in memory, and a restart forgets them.
The later choices of a long menu are reached in the same way.
"""

from collections.abc import AsyncIterator, Container, Sequence
from contextlib import asynccontextmanager
from typing import Any
from weakref import WeakKeyDictionary

from cogs.runtime.exchange import Exchange, RefusalWithButton, close_in_button
from cogs.runtime.host import Host
from cogs.ui.input.forms import Answers, filled_in, modal
from cogs.ui.long_menus import start_asked
from cogs.ui.messages import PRIMARY, Button
from cogs.ui.reports import refuse
from rules.core.text.pages import Blank, Dropdown
from rules.errors import Refusal

MOST_KEPT = 500
# For each bot, by user: the id of their latest refused form, and its answers.
_refused: WeakKeyDictionary[Host, dict[int, tuple[str, Answers]]] = WeakKeyDictionary()


async def open_form(
    here: Exchange,
    title: str,
    form_id: str,
    fields: Sequence[Blank | Dropdown],
    *,
    except_for: Container[str] = (),
    former_id: str = "",
) -> None:
    """Open a form, holding what this person put in it if that was refused, `except_for` the
    fields with these keys. `former_id` is the id that it had then, if that has changed."""
    refused_id, answers = _refused.get(here.host, {}).get(here.caller.user, ("", {}))
    if refused_id == here.routed(former_id or form_id):
        both = zip(fields, filled_in(fields, answers), strict=True)
        fields = [field if field.key in except_for else filled for field, filled in both]
    else:
        answers = {}
    await here.open(modal(title, form_id, fields, answers))


@asynccontextmanager
async def form_answers(here: Exchange, reopen_id: str) -> AsyncIterator[Answers]:
    """The answers of the form just sent. `reopen_id` is that of a button which opens the form."""
    data: Any = here.interaction.data
    _refused.get(here.host, {}).pop(here.caller.user, None)
    if any(start_asked(values) is not None for values in here.answers.values()):
        _keep(here, data["custom_id"], here.answers)
        again = Button("Show the others", reopen_id, PRIMARY)
        raise RefusalWithButton("Nothing is done yet, and your other answers are kept.", again)
    async with kept_if_refused(here, data["custom_id"], here.answers, reopen_id):
        yield here.answers


@asynccontextmanager
async def kept_if_refused(
    here: Exchange, form_id: str, answers: Answers, reopen_id: str
) -> AsyncIterator[None]:
    """On a refusal, keep these answers for that form, and offer to open it."""
    try:
        yield
    except Refusal as refusal:
        _keep(here, form_id, answers)
        again = Button("Change and try again", reopen_id, PRIMARY)
        await refuse(here, refusal, [[again, *close_in_button(refusal)]])


def forget_answers(here: Exchange, action: str) -> None:
    """Drop this person's refused answers to a kind of form, since they have done it another way."""
    kept = _refused.get(here.host, {})
    form_id, _ = kept.get(here.caller.user, ("", {}))
    if f":{action}:" in form_id:
        del kept[here.caller.user]


def _keep(here: Exchange, form_id: str, answers: Answers) -> None:
    kept = _refused.setdefault(here.host, {})
    kept[here.caller.user] = form_id, answers
    if len(kept) > MOST_KEPT:
        del kept[next(iter(kept))]
