"""One interaction, from its arrival to its answer: its use of the service, and its failure."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from itertools import compress
from typing import Any, Concatenate, ParamSpec, TypeVar, cast, overload

import discord

from cogs.runtime import errors
from cogs.runtime.answering import LOST_REPLY, Answering
from cogs.runtime.errors import DISCORD_FAULTS, code_of
from cogs.ui.messages import Button, Message, control_id
from cogs.ui.unsaid import with_words
from rules.core.files.yaml_file import check_size
from rules.core.map.distances import OutOfReach
from rules.core.text.refusals import refusal_markdown
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.storage.store import Unavailable

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
UNSURE = "Discord did not confirm that you are still on one of your servers. Ask there instead."


def exchange(interaction: discord.Interaction) -> Exchange:
    if (found := interaction.extras.get("exchange")) is None:
        found = interaction.extras["exchange"] = Exchange(interaction)
    return cast(Exchange, found)


class RefusalWithButton(Refusal):
    """A refusal whose button leads on from it."""

    def __init__(self, message: str, button: Button) -> None:
        super().__init__(message)
        self.button = button


def close_in_button(refusal: Refusal) -> list[Button]:
    """Close in, if a move would mend what was refused."""
    if not (isinstance(refusal, OutOfReach) and refusal.stamp):
        return []
    ids, typed = (refusal.stamp, refusal.who, refusal.target), refusal.range
    key = control_id("closefrom", *ids, typed) if typed else control_id("close", *ids)
    return [Button("Close in", key)]


class Exchange(Answering):
    def __init__(self, interaction: discord.Interaction) -> None:
        super().__init__(interaction)
        self.service = self.host.service

    async def act_in(self, server: int, channel: int) -> None:
        """Go on as if the person were in that channel, with the access that they now have there.

        Public messages are then posted there. The person gets a copy, and every control that they
        are sent acts there too.
        """
        if (server, channel) == (self.caller.server, self.caller.channel):
            return
        if (caller := await self.sight.caller_in(server, channel)) is None:
            raise Refusal(UNSURE if self.sight.unsure else "You can no longer act in that channel.")
        if self.host.get_guild(server) is None:
            # The process that serves it would go on answering from what it remembers.
            raise Refusal("That server cannot be played from here. Use /status in its channel.")
        self.caller, self.away = caller, True

    async def read(self) -> Context:
        return await self.service.read(self.caller)

    async def read_with_macros(self) -> Context:
        """A context that also knows the macros which follow the caller to every server."""
        context = await self.read()
        context.personal_macros = await self.service.personal_macros(self.caller)
        return context

    async def contexts(self) -> list[Context]:
        """A context for this server or, by DM, for each that the caller still plays on."""
        contexts, sight = await self.service.contexts_of(self.caller), self.sight
        if not self.caller.dm:
            return contexts
        contexts = [context for context in contexts if context.caller.server != self.caller.server]
        members = await asyncio.gather(
            *(sight.is_on(context.caller.server) for context in contexts)
        )
        suggesting = self.interaction.type is discord.InteractionType.autocomplete
        if sight.unsure and not any(members) and not suggesting:
            raise Refusal(UNSURE)
        return [t.at(replace(t.caller, sight=sight)) for t in compress(contexts, members)]

    @overload
    async def change(
        self, work: Callable[Concatenate[Context, P], Awaitable[T]], *args: P.args, **kw: P.kwargs
    ) -> T: ...

    @overload
    async def change(
        self, work: Callable[Concatenate[Context, P], T], *args: P.args, **kw: P.kwargs
    ) -> T: ...

    async def change(
        self, work: Callable[Concatenate[Context, P], Any], *args: P.args, **kw: P.kwargs
    ) -> Any:
        return await self.commit(lambda: self.service.change(self.caller, work, *args, **kw))

    async def commit(self, change: Callable[[], Awaitable[T]]) -> T:
        """Run a change that opens its own transaction, and note that it was saved."""
        if self._deferring:
            await self._settle()
            if self._lost and not self.committed:
                # They have been told that the bot did not respond, and may well try again.
                raise Refusal("That arrived too late to answer, so nothing changed.")
        result = await change()
        self.committed = True
        return result

    async def download(
        self, file: discord.Attachment, check: Callable[[int], None] = check_size
    ) -> bytes:
        """`check` refuses a size that is too large."""
        check(file.size)
        try:
            return await file.read()
        except DISCORD_FAULTS:
            raise Refusal("Discord did not hand over that file. Attach it again.") from None

    async def fail(self, error: BaseException) -> None:
        """The one place where an error becomes a reply."""
        unsure = isinstance(error, Unavailable) and error.unsure
        changed = self._what_changed(unsure)
        if isinstance(error, Refusal):
            self.outcome, text = "refused", refusal_markdown(error)
        elif isinstance(error, Unavailable):
            log.warning("The database cannot be used: %s", error)
            self.outcome, text = "database", f"The database cannot be reached just now. {changed}"
        elif isinstance(error, DISCORD_FAULTS):
            if code_of(error) in errors.REJECTED:
                log.error("Discord rejected a reply.", exc_info=error)
            else:
                log.warning("A reply could not be sent: %s", errors.for_log(error))
            self._note(error)
            why = errors.cause(error, self.interaction) or errors.TROUBLE
            self.outcome, text = "discord", f"The reply could not be shown: {why}. {changed}"
        else:
            log.error("An interaction failed.", exc_info=error)
            self.outcome, text = "error", f"Something went wrong inside Roundkeeper. {changed}"
        rows = [[error.button]] if isinstance(error, RefusalWithButton) else []
        if isinstance(error, OutOfReach) and (close_in := close_in_button(error)):
            rows, text = [close_in], with_words(text, error.say)
        try:
            await self._send(Message(text, rows=rows, private=True))
            told = not self._lost
        except DISCORD_FAULTS as second:
            log.warning("A failure could not be explained: %s", errors.for_log(second))
            told = False
        if not told and (self.committed or unsure):
            await self._tell_by_dm(f"{LOST_REPLY} {changed}")
