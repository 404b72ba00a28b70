"""One interaction, from its arrival to its answer."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast, overload

import discord

from cogs.ui.forms import typed_values
from cogs.ui.messages import Message
from rules.core.files import check_size
from rules.core.text import escape
from rules.errors import Refusal
from rules.service.store import Unavailable
from rules.service.table import Caller, Table

if TYPE_CHECKING:
    from cogs.ui.host import Host

log = logging.getLogger(__name__)
P = ParamSpec("P")
T = TypeVar("T")
# Discord allows three seconds.
DEFER_AFTER = 1.5


def exchange(interaction: discord.Interaction) -> Exchange:
    if (found := interaction.extras.get("exchange")) is None:
        found = interaction.extras["exchange"] = Exchange(interaction)
    return cast(Exchange, found)


class Exchange:
    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.host = cast("Host", interaction.client)
        self.service = self.host.service
        self.committed = False
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[Any] | None = None
        self._placeholder = False

    @cached_property
    def caller(self) -> Caller:
        interaction = self.interaction
        user, channel = interaction.user, interaction.channel
        if interaction.guild_id is None:
            return Caller(user.id, interaction.channel_id or 0, user.id, dm=True)
        return Caller(
            interaction.guild_id,
            interaction.channel_id or 0,
            user.id,
            channel.parent_id if isinstance(channel, discord.Thread) else 0,
            # `Member.roles` drops any role that is not cached, and @everyone is the server's id.
            (interaction.guild_id, *getattr(user, "_roles", ())),
            interaction.permissions.manage_guild or interaction.permissions.administrator,
            server_name=getattr(interaction.guild, "name", None) or "",
            channel_name=getattr(channel, "name", None) or "",
        )

    @property
    def values(self) -> list[str]:
        """What was chosen in a menu, or typed into a form."""
        data: Any = self.interaction.data or {}
        return data.get("values") or list(typed_values(data.get("components", ())))

    # The service.

    async def read(self) -> Table:
        return await self.service.read(self.caller)

    async def tables(self) -> list[Table]:
        return await self.service.tables_of(self.caller)

    @overload
    async def change(
        self, work: Callable[Concatenate[Table, P], Awaitable[T]], *args: P.args, **kw: P.kwargs
    ) -> T: ...

    @overload
    async def change(
        self, work: Callable[Concatenate[Table, P], T], *args: P.args, **kw: P.kwargs
    ) -> T: ...

    async def change(
        self, work: Callable[Concatenate[Table, P], Any], *args: P.args, **kw: P.kwargs
    ) -> Any:
        result = await self.service.change(self.caller, work, *args, **kw)
        self.committed = True
        return result

    async def download(self, file: discord.Attachment) -> bytes:
        check_size(file.size)
        try:
            return await file.read()
        except discord.HTTPException:
            raise Refusal("Discord did not hand over that file. Attach it again.") from None

    # Answering.

    def watch(self) -> None:
        """Acknowledge in time whatever happens, without paying for it on every quick command."""
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self.defer)

    def defer(self) -> None:
        """Always privately, since a defer fixes who sees the answer."""
        if self._deferring is None and not self.interaction.response.is_done():
            self._placeholder = True
            deferring = self.interaction.response.defer(ephemeral=True, thinking=True)
            self._deferring = asyncio.create_task(deferring)

    async def _settle(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def send(self, *messages: Message) -> int:
        """Returns the id of the last."""
        sent = 0
        for message in messages:
            sent = await self._send(message)
        return sent

    async def _send(self, message: Message) -> int:
        await self._settle()
        interaction = self.interaction
        if not interaction.response.is_done():
            answer = await interaction.response.send_message(
                ephemeral=message.private, **message.fields()
            )
            return answer.message_id or 0
        placeholder, self._placeholder = self._placeholder, False
        if placeholder and message.private:
            return (await interaction.edit_original_response(**message.fields(editing=True))).id
        if placeholder:
            await interaction.edit_original_response(content="Done.")
        sent = await interaction.followup.send(
            ephemeral=message.private, wait=True, **message.fields()
        )
        return int(sent.id)

    async def progress(self, text: str) -> None:
        """Rewrite the private placeholder of a deferred answer, which `send` will replace."""
        self.defer()
        await self._settle()
        await self.interaction.edit_original_response(content=text)

    async def update(self, message: Message) -> None:
        """Rewrite the private message whose control was used."""
        await self._settle()
        if self.interaction.response.is_done() or not self.from_private:
            message.private = True
            await self._send(message)
        else:
            await self.interaction.response.edit_message(**message.fields(editing=True))

    @property
    def from_private(self) -> bool:
        source = self.interaction.message
        return source is not None and source.flags.ephemeral

    async def open(self, form: discord.ui.Modal) -> None:
        await self._settle()
        if self.interaction.response.is_done():
            raise Refusal("That took too long to open. Press the button again.")
        await self.interaction.response.send_modal(form)

    async def fail(self, error: BaseException) -> None:
        """The one place where an error becomes a reply."""
        if isinstance(error, Refusal):
            text = "\n".join(map(escape, str(error).split("\n")))
        elif isinstance(error, Unavailable):
            log.warning("The database cannot be used: %s", error)
            text = f"The database cannot be reached just now. {self._what_changed(error.unsure)}"
        else:
            log.error("An interaction failed.", exc_info=error)
            text = f"Something went wrong inside Roundkeeper. {self._what_changed()}"
        with suppress(discord.HTTPException):
            await self._send(Message(text, private=True))

    def _what_changed(self, unsure: bool = False) -> str:
        if self.committed:
            return "Your change was saved, so do not repeat it: `/log` shows it."
        if unsure:
            return "Your change may have been saved. Look in `/log` before you try again."
        return "Nothing changed, so it is safe to try again."
