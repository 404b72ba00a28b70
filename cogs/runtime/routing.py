"""How commands, buttons, menus and forms reach the code that answers them."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import cached_property
from inspect import signature
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands

from cogs.runtime import lengths
from cogs.runtime.answering import DEFER_AFTER
from cogs.runtime.channel.posting import explain_silence
from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.host import Host
from cogs.runtime.throttle import HEAVY_COMMANDS, Throttle
from cogs.ui.input.options import replace_labels
from cogs.ui.messages import PREFIX, unrouted
from rules.errors import Refusal

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])
_CONTROLS: dict[str, "_Control"] = {}
# A command's `extras` say where it works, besides a server that has the app.
BY_DM = {"dm": True}
# Also wherever someone who has installed the app for themselves may be.
PERSONAL = BY_DM | {"personal": True}
NOT_BY_DM = "That needs a server. By DM, try /sheet, /status, /roll or /lookup."
RESTARTING = "Roundkeeper is restarting. Nothing changed, so try again in a moment."
# Between this many and twice as many of the latest interactions are known again if repeated.
REMEMBERED = 5000
CONTROL_TYPES = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class _Control(NamedTuple):
    handler: Callable[..., Awaitable[None]]
    by_dm: bool
    heavy: bool
    # The type of each part of its id.
    types: list[type]
    # How many of those parts an id must have.
    required: int


def control(action: str, *, dm: bool = False, heavy: bool = False) -> Callable[[Handler], Handler]:
    """Answer the buttons, menus and forms made by `control_id(action, ...)`.

    The handler takes the exchange, then the id's parts as int or str. An id can leave out those
    that have defaults. Anyone can press anything, so the handler must leave every check to the
    service. A person's `heavy` presses take turns.
    """

    def register(handler: Handler) -> Handler:
        parts = list(signature(handler).parameters.values())[1:]
        types = [part.annotation for part in parts]
        required = sum(part.default is part.empty for part in parts)
        _CONTROLS[action] = _Control(handler, dm, heavy, types, required)
        return handler

    return register


class Router(Host):
    """A bot that admits each interaction once, and passes each control to its handler."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Shards that have lost their gateway, and will be sent what they missed.
        self.dropped: set[int] = set()
        # Told of each interaction as it arrives, if there are metrics.
        self.meter: Callable[[Exchange, asyncio.Task[Any]], None] | None = None
        self._seen: tuple[set[int], set[int]] = (set(), set())

    @cached_property
    def throttle(self) -> Throttle:
        return Throttle(self.service.clock)

    def is_new(self, interaction: discord.Interaction) -> bool:
        """Whether this is its first delivery. Discord can deliver an interaction twice."""
        newer, older = self._seen
        if interaction.id in newer or interaction.id in older:
            return False
        newer.add(interaction.id)
        if len(newer) >= REMEMBERED:
            self._seen = (set(), newer)
        return True

    def admit(self, here: Exchange) -> None:
        """Start tracking an interaction, or refuse it if the bot is stopping."""
        task, interaction = asyncio.current_task(), here.interaction
        assert task is not None
        self.in_flight.add(task)
        if self.meter:
            self.meter(here, task)
        if self.stopping:
            raise Refusal(RESTARTING)
        here.watch()
        self.people.remember(interaction.guild_id or 0, interaction.user)
        if self.dropped and self.shard_of(interaction.guild_id or 0) in self.dropped:
            age = self.service.clock() - interaction.created_at.timestamp()
            if age > DEFER_AFTER:
                # If it is too late for this, the person has seen a failure, so nothing is done.
                here.defer()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type not in CONTROL_TYPES or not self.is_new(interaction):
            return
        here = exchange(interaction)
        try:
            self.admit(here)
            lengths.check_values(here.values)
            data: Any = interaction.data
            place, custom_id = unrouted(data["custom_id"])
            if place:
                await here.act_in(*place)
            found, parts = _route(custom_id, dm=here.caller.dm)
            if found.heavy:
                await self.throttle.take_turn(interaction.user.id)
            await found.handler(here, *parts)
            await explain_silence(here)
        except Exception as error:
            await here.fail(error)


def _route(custom_id: str, *, dm: bool) -> tuple[_Control, list[Any]]:
    try:
        prefix, action, *rest = custom_id.split(":", 2)
        found = _CONTROLS[action]
        texts = rest[0].split(":", len(found.types) - 1) if rest else []
        types = found.types[: max(len(texts), found.required)]
        parts = [kind(text) for kind, text in zip(types, texts, strict=True)]
        if prefix != PREFIX or any(isinstance(p, int) and abs(p) >= 1 << 63 for p in parts):
            raise ValueError(custom_id)
    except (KeyError, ValueError):
        raise Refusal("That button no longer works. Use the command again.") from None
    if dm and not found.by_dm:
        raise Refusal(NOT_BY_DM)
    return found, parts


class Tree(app_commands.CommandTree[Router]):
    def say_where_commands_work(self, *, personal_install: bool) -> None:
        """Have Discord list each command only where it works.

        Discord decides for a whole group, and takes no kind of install that the application
        has switched off.
        """
        for root in self.get_commands():
            members = list(root.walk_commands()) if isinstance(root, app_commands.Group) else [root]
            personal = personal_install and all(one.extras.get("personal") for one in members)
            root.allowed_installs = app_commands.AppInstallationType(guild=True, user=personal)
            root.allowed_contexts = app_commands.AppCommandContext(
                guild=True,
                dm_channel=any(one.extras.get("dm") for one in members),
                private_channel=personal,
            )

    async def interaction_check(self, interaction: discord.Interaction[Router], /) -> bool:
        host = self.client
        if not host.is_new(interaction):
            return False
        if interaction.type is not discord.InteractionType.application_command:
            lengths.cut_options(interaction)
            await replace_labels(interaction)
            return not host.stopping
        here = exchange(interaction)
        data: Any = interaction.data
        try:
            host.admit(here)
            lengths.check_options(interaction)
            command = interaction.command
            if here.caller.dm and command and not command.extras.get("dm"):
                raise Refusal(NOT_BY_DM)
            if data["name"] in HEAVY_COMMANDS or data.get("resolved", {}).get("attachments"):
                await host.throttle.take_turn(interaction.user.id)
            await replace_labels(interaction)
        except Exception as error:
            await here.fail(error)
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction[Router], error: app_commands.AppCommandError, /
    ) -> None:
        stale = app_commands.CommandNotFound | app_commands.CommandSignatureMismatch
        cause: BaseException = getattr(error, "original", error)
        if isinstance(error, stale):
            cause = Refusal("That command has just changed. Wait a moment, then type it again.")
        await exchange(interaction).fail(cause)
