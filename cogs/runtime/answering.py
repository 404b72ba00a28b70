"""Answering one interaction, within the time and in the ways that Discord allows."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import discord

from cogs.discord_internals import answer
from cogs.runtime import errors
from cogs.runtime.errors import DISCORD_FAULTS, code_of
from cogs.runtime.incoming import Incoming
from cogs.runtime.permissions import obstacle
from cogs.ui.messages import LONGEST_CONTENT, Message, routed_id, width
from rules.core.text.render import Channel, Text, User, render
from rules.errors import Refusal

log = logging.getLogger(__name__)
# Discord allows three seconds.
DEFER_AFTER = 1.5
NOT_SHOWN = "That could not be shown."
LOST_REPLY = "Discord did not let Roundkeeper answer your command."


def _lasts(message: Message) -> bool:
    """Whether everyone will go on seeing it. A card with buttons may be a board, which moves."""
    return not message.private and not (message.card and any(message.rows))


class Answering(Incoming):
    def __init__(self, interaction: discord.Interaction) -> None:
        super().__init__(interaction)
        self.committed = False
        self._timer: asyncio.TimerHandle | None = None
        self._deferring: asyncio.Task[Any] | None = None
        # Who can see the "thinking…" that a deferred answer has left to be replaced.
        self._placeholder: Literal["", "private", "public"] = ""
        # Whether everyone can go on seeing the first message sent in answer, once there is one.
        self._first_lasts: bool | None = None
        # Discord says that it has had a first answer, though discord.py did not see one.
        self._answered = False
        # Discord will take nothing more in answer.
        self._lost = False
        self._told_by_dm = False
        self.outcome = "done"
        # The caller is acting in a channel other than the one where they are.
        self.away = False

    def watch(self) -> None:
        """Start the timer that defers the answer if the command turns out to be slow."""
        self._timer = asyncio.get_running_loop().call_later(DEFER_AFTER, self.defer)

    def defer(self) -> None:
        """Tell Discord that an answer is coming. This is private, as it fixes who sees that."""
        if self._deferring is None and not self._is_answered:
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self, *, private: bool = True) -> None:
        kind: Literal["private", "public"] = "private" if private else "public"
        try:
            await self.interaction.response.defer(ephemeral=private, thinking=True)
            self._placeholder, self._first_lasts = kind, not private
        except DISCORD_FAULTS as error:
            if self._note(error):
                # A 40060 here means that discord.py's retry followed a defer that got through.
                self._placeholder = kind if self._answered else ""
            else:
                log.warning("An interaction could not be deferred: %s", errors.for_log(error))

    @property
    def _is_answered(self) -> bool:
        return self._answered or self._lost or self.interaction.response.is_done()

    def _note(self, error: BaseException) -> bool:
        """Record what an error says of the interaction. True if another way may now work."""
        if code_of(error) in errors.UNANSWERABLE and not self._lost:
            log.warning("An interaction can no longer be answered: %s", errors.for_log(error))
            self._lost, self.outcome = True, "lost"
            return True
        if code_of(error) == errors.ALREADY_ANSWERED and not self._answered:
            self._answered = True
            return True
        return False

    async def _settle(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._deferring:
            await asyncio.shield(self._deferring)

    async def send(self, *messages: Message) -> int:
        """Answer with these messages, and return the id of the last."""
        sent = 0
        for message in messages:
            sent = await self._send(message)
        return sent

    async def _send(self, message: Message) -> int:
        if self.away and not message.private:
            return await self.post_away([message], [message])
        message = await self._named(self._routed(message))
        await self._settle()
        while not self._lost:
            try:
                return await self._answer(message)
            except discord.HTTPException as error:
                if not self._note(error):
                    raise
        return await self._send_another_way(message) if self.committed else 0

    async def _named(self, message: Message) -> Message:
        server = self.caller.server if self.away else self.interaction.guild_id or 0
        return await self.host.people.named(message, server)

    async def _answer(self, message: Message) -> int:
        interaction = self.interaction
        apart = not message.private and self._header_would_break and self._may_post(message)
        if message.files and not (self._is_answered or apart):
            # The three seconds include the upload. An edit pings nobody, so a ping must follow.
            await self._defer(private=message.private or bool(message.ping))
            if self._lost:
                return await self._send_another_way(message) if self.committed else 0
        if not message.private and (sent := await self._post_apart(message)):
            return sent
        if not self._is_answered:
            sent = await answer(interaction, message.fields(), private=message.private)
            self._first_lasts = _lasts(message)
            return sent
        if sent := await self._fill_placeholder(message):
            return sent
        followed = await interaction.followup.send(
            ephemeral=message.private, wait=True, **message.fields()
        )
        return int(followed.id)

    async def _fill_placeholder(self, message: Message) -> int:
        """Replace "thinking…" with the message if the same people may see both. Returns its id."""
        if not self._placeholder:
            return 0
        fits = message.private == (self._placeholder == "private")
        shown = message if fits else Message(NOT_SHOWN if message.private else "Done.")
        try:
            edited = await self.interaction.edit_original_response(**shown.fields(editing=True))
        except discord.HTTPException as error:
            if error.code not in errors.REPOST:
                raise
            self._placeholder = ""
            return 0
        self._placeholder, self._first_lasts = "", fits and _lasts(message)
        return edited.id if fits else 0

    @property
    def _header_would_break(self) -> bool:
        """Whether a public answer would show as a reply to something that others cannot see.

        Discord makes the first answer a reply to the message whose control was used, and any
        later one a reply to the first.
        """
        if self._first_lasts is not None:
            return not self._first_lasts
        source = self.interaction.message
        return source is not None and (source.flags.ephemeral or bool(source.embeds))

    async def _post_apart(self, message: Message) -> int:
        """Post in the channel, in place of a reply with a broken header. 0 if it was not done."""
        interaction = self.interaction
        if (
            not self._header_would_break
            or self._placeholder == "public"
            or not self._may_post(message)
        ):
            return 0
        if not self._is_answered:
            await interaction.response.defer()
        elif self._placeholder:
            await self._fill_placeholder(message)
            if command := interaction.command:
                # Nothing else would say whose result this is.
                used = render(
                    Text("-# {} used /{}", User(self.caller.user), command.qualified_name)
                )
                if width(text := f"{used}\n{message.text}") <= LONGEST_CONTENT:
                    message = replace(message, text=text)
        try:
            place = self.host.get_partial_messageable(self.caller.channel)
            return (await place.send(**message.fields())).id
        except DISCORD_FAULTS as error:
            log.info("A result is sent as a reply instead: %s", errors.for_log(error))
            return 0

    def _may_post(self, message: Message) -> bool:
        if self.caller.dm or obstacle(self.interaction):
            return False
        return self.interaction.app_permissions.attach_files or not message.files

    async def _send_another_way(self, message: Message) -> int:
        """Report a saved change in the channel or by DM, when Discord will take no answer."""
        if message.private:
            await self._tell_by_dm(f"{LOST_REPLY} {self._what_changed()}")
            return 0
        channel = self.host.get_partial_messageable(self.caller.channel)
        return (await channel.send(**message.fields())).id

    async def _tell_by_dm(self, text: str) -> None:
        """Send the caller at most one DM. If their DMs are closed, they are not told."""
        if not self._told_by_dm:
            self._told_by_dm = True
            try:
                await self.interaction.user.send(text)
            except DISCORD_FAULTS as error:
                log.warning("A DM could not be sent: %s", errors.for_log(error))

    async def progress(self, text: str) -> None:
        """Rewrite the private placeholder of a deferred answer, which `send` will replace."""
        self.defer()
        await self._settle()
        if self._placeholder and not self._lost:
            try:
                await self.interaction.edit_original_response(content=text)
            except DISCORD_FAULTS as error:
                self._note(error)

    async def update(self, message: Message) -> None:
        """Rewrite the private message whose control was used."""
        message = await self._named(message)
        await self._settle()
        if self.from_private and not self._is_answered:
            try:
                fields = self._routed(message).fields(editing=True)
                if message.files:
                    await self.interaction.response.defer()
                    await self.interaction.edit_original_response(**fields)
                else:
                    await self.interaction.response.edit_message(**fields)
                return
            except discord.HTTPException as error:
                if not (self._note(error) or error.code in errors.REPOST):
                    raise
        message.private = True
        await self._send(message)

    async def rewrite_source(self, message: Message) -> bool:
        """Answer by rewriting the public message whose control was used. False if that is not
        possible."""
        await self._settle()
        if self.interaction.message is None or self.from_private or self.away or self._is_answered:
            return False
        try:
            await self.interaction.response.edit_message(**message.fields(editing=True))
        except DISCORD_FAULTS as error:
            self._note(error)
            return False
        return True

    async def remove_controls(self) -> None:
        """Take the buttons off the message whose control was used. Its text stays."""
        await self._settle()
        try:
            if not self._is_answered:
                await self.interaction.response.edit_message(view=None)
            elif (source := self.interaction.message) and not self.from_private:
                await source.edit(view=None)
        except DISCORD_FAULTS as error:
            # A stale button does no harm, and the answer must still be sent.
            self._note(error)

    async def open(self, form: discord.ui.Modal) -> None:
        await self._settle()
        if self._is_answered:
            raise Refusal("That took too long to open. Press the button again.")
        form.custom_id = self.routed(form.custom_id)
        await self.interaction.response.send_modal(form)

    def _what_changed(self, unsure: bool = False) -> str:
        if self.committed:
            return "Your change was saved, so do not repeat it: `/log` shows it."
        if unsure:
            return "Your change may have been saved. Look in `/log` before you try again."
        return "Nothing changed, so it is safe to try again."

    # Answering someone who is acting in another channel.

    def routed(self, control: str) -> str:
        """A form's id, such that it acts where this interaction does."""
        return routed_id(self.caller.server, self.caller.channel, control) if self.away else control

    def _routed(self, message: Message) -> Message:
        return message.acting_in(self.caller.server, self.caller.channel) if self.away else message

    async def post_away(self, messages: Sequence[Message], copies: Sequence[Message]) -> int:
        """Post `messages` where the caller is acting, and answer with their own `copies`."""
        server, channel = self.caller.server, self.caller.channel
        sent, note = 0, "-# Posted in {}"
        try:
            place = self.host.get_partial_messageable(channel, guild_id=server)
            for message in messages:
                sent = (await place.send(**message.fields())).id
        except DISCORD_FAULTS as error:
            log.warning("A result could not be posted: %s", errors.for_log(error))
            note = "-# This is saved, but Roundkeeper could not post it in {}."
        for copy in copies:
            text = f"{note.format(render(Channel(channel)))}\n{copy.text}"
            await self._send(replace(copy, text=text, private=True))
        return sent
