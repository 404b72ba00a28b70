"""The Discord client: what it asks for, what it loads, and its one timer."""

import asyncio
import logging
from collections.abc import Coroutine
from pathlib import Path
from typing import Any, cast

import discord
from discord.ext import commands, tasks

from bot.presence import Presence, invite_link
from bot.storage.store import SqlStore
from cogs.context_menus import CONTEXT_MENUS
from cogs.discord_internals import on_login, registered_commands
from cogs.registry import COGS
from cogs.runtime.channel.posting import explain_silence, is_unexplained
from cogs.runtime.channel.timers import fire_timers
from cogs.runtime.exchange import exchange
from cogs.runtime.routing import CONTROL_TYPES, Router, Tree
from rules.dice.source import Source, SystemSource
from rules.service.admin import retention
from rules.service.context import Caller
from rules.service.service import Service
from rules.service.storage import pictures
from rules.service.storage.store import Unavailable

log = logging.getLogger(__name__)
TICK_SECONDS = 30
TICKS_AN_HOUR = 3600 // TICK_SECONDS
# How long a shutdown waits for what is in flight. Service managers are set to allow longer.
DRAIN_SECONDS = 20
_OF_EVERY_COMMAND = ("interaction", "app_command_completion")


class Roundkeeper(Router):
    def __init__(
        self,
        database: str,
        dice: Source | None = None,
        *,
        shard_count: int | None = None,
        shards: list[int] | None = None,
        backups: Path | None = None,
    ) -> None:
        sharding: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shards}
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            chunk_guilds_at_startup=False,
            allowed_mentions=discord.AllowedMentions.none(),
            **sharding,
        )
        self._database, self._dice = database, dice or SystemSource()
        self._backups = backups
        self.store: SqlStore | None = None
        self.presence = Presence(self)
        # The shards whose gateway is up.
        self.connected: set[int] = set()
        # When it last found that the day had its backup.
        self.backed_up = 0.0
        on_login(self, self.presence.logged_in)

    async def open_store(self) -> None:
        if self.store is None:
            self.store = await SqlStore.open(self._database, self._backups)
            self.service = Service(self.store, self._dice, _now)

    async def load_cogs(self) -> None:
        for cog in COGS:
            await self.add_cog(cog())
        for menu in CONTEXT_MENUS:
            self.tree.add_command(menu)
        personal = self.application and self.application.user_integration_config
        cast(Tree, self.tree).say_where_commands_work(personal_install=personal is not None)

    async def setup_hook(self) -> None:
        await self.open_store()
        await self.load_cogs()
        if self.serves_shard(0):
            await self._sync()
        log.info("Invite Roundkeeper to a server: %s", invite_link(self))
        self.tick.start()

    def serves_shard(self, shard: int) -> bool:
        return self.shard_ids is None or shard in self.shard_ids

    def serves(self, server: int) -> bool:
        return self.shard_of(server) in self.connected

    async def on_shard_connect(self, shard: int) -> None:
        self.connected.add(shard)
        self.dropped.discard(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        await self.on_shard_connect(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.connected.discard(shard)
        self.dropped.add(shard)

    async def on_shard_ready(self, shard: int) -> None:
        self.presence.ready.add(shard)
        await self._in_background(self.presence.reconcile(self.service))

    async def on_guild_join(self, guild: discord.Guild) -> None:
        self.presence.left_out.discard(guild.id)
        await self._in_background(retention.returned(self.service, guild.id))

    async def on_guild_available(self, guild: discord.Guild) -> None:
        # discord.py takes an invitation for the end of an outage if the server is in its cache.
        if guild.id in self.presence.left_out:
            await self.on_guild_join(guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._in_background(retention.removed(self.service, guild.id, just_now=True))

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        """Leave out the two events of an ordinary command, since each would cost a task."""
        if event not in _OF_EVERY_COMMAND or not self._needs_no_event(args[0]):
            super().dispatch(event, *args, **kwargs)

    def _needs_no_event(self, interaction: discord.Interaction) -> bool:
        server = interaction.guild_id
        if interaction.type in CONTROL_TYPES or not (server and self.presence.is_in(server)):
            return False
        snapshot = self.store and self.store.in_memory(server)
        return bool(snapshot and not is_unexplained(snapshot, interaction.channel_id or 0))

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """discord.py calls this for every kind: commands and suggestions as well as controls."""
        await super().on_interaction(interaction)
        server = interaction.guild_id
        if server and not self.presence.is_in(server) and not exchange(interaction).caller.dm:
            await self._in_background(retention.used(self.service, server))

    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        here = exchange(interaction)
        await self._in_background(explain_silence(here))
        if not here.caller.dm and self.presence.is_in(here.caller.server) is False:
            await self._in_background(self.presence.warn_gm(here))

    def differing_commands(self, registered: list[Any]) -> list[str]:
        """The names of the commands that Discord's copy lacks, has to spare or has otherwise."""
        ours = _outlines([command.to_dict(self.tree) for command in self.tree.get_commands()])
        theirs = _outlines(registered)
        return sorted({key[0] for key in ours | theirs if ours.get(key) != theirs.get(key)})

    async def _sync(self) -> None:
        """Discord rations syncs, so send the commands only if its copy differs."""
        registered = await registered_commands(self)
        if not registered or self.differing_commands(registered):
            log.info("Sent %d commands to Discord.", len(await self.tree.sync()))

    @tasks.loop(seconds=TICK_SECONDS)
    async def tick(self) -> None:
        if self.tick.current_loop:
            # As a task of its own, which a shutdown can wait for while it cancels the loop.
            await asyncio.shield(asyncio.create_task(self._in_background(self._run_due_work())))

    async def _run_due_work(self) -> None:
        assert self.store is not None
        service = self.service
        due = await self.store.due(int(service.clock()))
        await fire_timers(self, due)
        if self.presence.changed or self.tick.current_loop % TICKS_AN_HOUR == 0:
            await self.presence.reconcile(service)
        for server, kind, _ in due:
            if not self.serves(server):
                continue
            if kind == retention.PENDING.name:
                await service.change(Caller(server, 0, 0), retention.expire_pending)
            elif kind == pictures.SWEEP.name:
                await service.change(Caller(server, 0, 0), pictures.sweep)
            elif kind == retention.REMOVAL.name:
                await self.presence.settle(service, server)
        await self.store.tidy()

    async def _in_background(self, work: Coroutine[Any, Any, None]) -> None:
        if self.stopping:
            # The next login catches up with it.
            work.close()
            return
        task = asyncio.current_task()
        assert task is not None
        self.in_flight.add(task)
        try:
            await work
        except Unavailable as error:
            log.warning("The database cannot be used: %s", error)
        except Exception:
            # An exception would end the timer's loop, and with it every later deadline.
            log.exception("Housekeeping failed.")

    async def drain(self) -> None:
        """Turn new commands away, and finish those under way."""
        self.stopping = True
        self.tick.cancel()
        busy = {task for task in self.in_flight if not task.done()} - {asyncio.current_task()}
        if busy and (late := (await asyncio.wait(busy, timeout=DRAIN_SECONDS))[1]):
            log.warning("Gave up waiting for %d commands.", len(late))
            for task in late:
                task.cancel()

    async def close(self) -> None:
        await self.drain()
        await super().close()
        store, self.store = self.store, None
        if store is not None:
            try:
                await store.close()
            except Unavailable as error:
                log.warning("The database did not close cleanly: %s", error)


def _now() -> float:
    return discord.utils.utcnow().timestamp()


def _outlines(listed: list[Any]) -> dict[tuple[str, int], Any]:
    return {(command["name"], command.get("type", 1)): _outline(command) for command in listed}


_COMPARED = (
    *("name", "description", "type", "required", "options", "choices", "value", "autocomplete"),
    *("contexts", "integration_types", "channel_types"),
    *("min_value", "max_value", "min_length", "max_length"),
)


def _outline(node: Any) -> Any:
    """Commands without the ids, defaults and empty values that Discord adds or leaves out."""
    if isinstance(node, list):
        return [_outline(child) for child in node]
    if not isinstance(node, dict):
        return node
    present = {key: node.get(key) for key in _COMPARED}
    return {
        k: _outline(v) for k, v in present.items() if v is not False and v not in (None, [], "")
    }
