"""What the cogs need of the bot, and how commands and controls reach them."""

from collections.abc import Awaitable, Callable
from functools import cached_property
from inspect import signature
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from cogs.ui.board import Boards
from cogs.ui.exchange import exchange
from cogs.ui.messages import PREFIX
from rules.errors import Refusal
from rules.service.service import Service

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
# By action: the handler, whether it works by DM, and the type of each part of its id.
_CONTROLS: dict[str, tuple[Callable[..., Awaitable[None]], bool, list[type]]] = {}
BY_DM = {"dm": True}
NOT_BY_DM = "That needs a server. By DM, try /sheet, /status, /roll or /lookup."
_CONTROL_TYPES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


def control(action: str, *, dm: bool = False) -> Callable[[Handler], Handler]:
    """Answer the buttons, menus and forms made by `control_id(action, ...)`.

    The handler takes the exchange, then the id's parts as int or str. Anyone can press
    anything, so it must leave every check to the service.
    """

    def register(handler: Handler) -> Handler:
        parts = list(signature(handler).parameters.values())[1:]
        _CONTROLS[action] = (handler, dm, [part.annotation for part in parts])
        return handler

    return register


class Host(commands.AutoShardedBot):
    service: Service

    @cached_property
    def boards(self) -> Boards:
        return Boards(self)

    def serves(self, server: int) -> bool:
        """Whether this process has that server's shard."""
        return True

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in _CONTROL_TYPES:
            return
        here = exchange(interaction)
        here.watch()
        try:
            data: Any = interaction.data
            handler, parts = _route(data["custom_id"], dm=here.caller.dm)
            await handler(here, *parts)
        except Exception as error:
            await here.fail(error)


def _route(custom_id: str, *, dm: bool) -> tuple[Callable[..., Awaitable[None]], list[Any]]:
    try:
        prefix, action, *rest = custom_id.split(":", 2)
        handler, by_dm, types = _CONTROLS[action]
        texts = rest[0].split(":", len(types) - 1) if rest else []
        parts = [kind(text) for kind, text in zip(types, texts, strict=True)]
        if prefix != PREFIX or any(isinstance(p, int) and abs(p) >= 1 << 63 for p in parts):
            raise ValueError(custom_id)
    except (KeyError, ValueError):
        raise Refusal("That button no longer works. Use the command again.") from None
    if dm and not by_dm:
        raise Refusal(NOT_BY_DM)
    return handler, parts


class Tree(app_commands.CommandTree[Host]):
    async def interaction_check(self, interaction: discord.Interaction[Host], /) -> bool:
        if interaction.type is discord.InteractionType.application_command:
            here = exchange(interaction)
            here.watch()
            command = interaction.command
            if interaction.guild_id is None and command and not command.extras.get("dm"):
                await here.fail(Refusal(NOT_BY_DM))
                return False
        return True

    async def on_error(
        self, interaction: discord.Interaction[Host], error: app_commands.AppCommandError, /
    ) -> None:
        stale = app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        cause: BaseException = getattr(error, "original", error)
        if isinstance(error, stale):
            cause = Refusal("That command has just changed. Wait a moment, then type it again.")
        await exchange(interaction).fail(cause)
