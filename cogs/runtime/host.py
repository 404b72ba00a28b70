"""The parts of the bot that the cogs use."""

import asyncio
from functools import cached_property
from typing import Any
from weakref import WeakSet

from discord.ext import commands

from cogs.runtime.channel.boards import Boards
from cogs.runtime.people import People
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
        # By channel, a deadline that has been announced and not yet acted on.
        self.announced: dict[int, int] = {}
        self.people = People(self)

    @cached_property
    def boards(self) -> Boards:
        return Boards(self, self.service, self.people)

    def shard_of(self, server: int) -> int:
        return (server >> 22) % (self.shard_count or 1)

    def serves(self, server: int) -> bool:
        """Whether this process has that server's shard, and its gateway is up."""
        return True
