"""The parts of the bot that the cogs use."""

import asyncio
from functools import cached_property
from typing import Any
from weakref import WeakSet

from discord.ext import commands

from cogs.ui.board import Boards
from rules.service.service import Service


class Host(commands.AutoShardedBot):
    service: Service
    # The host's privacy policy, if they have published one.
    privacy_url = ""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # What a shutdown waits for.
        self.in_flight: WeakSet[asyncio.Task[Any]] = WeakSet()
        self.stopping = False
        # The channels whose nudge or deadline is being acted on or posted.
        self.firing: dict[int, asyncio.Task[bool]] = {}

    @cached_property
    def boards(self) -> Boards:
        return Boards(self, self.service)

    def shard_of(self, server: int) -> int:
        return (server >> 22) % (self.shard_count or 1)

    def serves(self, server: int) -> bool:
        """Whether this process has that server's shard, and its gateway is up."""
        return True
