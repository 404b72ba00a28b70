"""The Discord client: what it asks for, what it loads, and its one timer."""

import logging
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.storage.store import SqlStore
from cogs.everything import COGS
from cogs.ui.host import Host, Tree
from cogs.ui.permissions import NEEDED
from cogs.ui.timers import fire_timers
from rules.dice.source import Source, SystemSource
from rules.service.service import Service
from rules.service.store import Unavailable

log = logging.getLogger(__name__)
TICK_SECONDS = 30


class Roundkeeper(Host):
    def __init__(
        self,
        database: str,
        dice: Source | None = None,
        *,
        shard_count: int | None = None,
        shards: list[int] | None = None,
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
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=False
            ),
            **sharding,
        )
        self._database, self._dice = database, dice or SystemSource()
        self.store: SqlStore | None = None

    async def open_store(self) -> None:
        if self.store is None:
            self.store = await SqlStore.open(self._database)
            self.service = Service(self.store, self._dice, _now)

    async def setup_hook(self) -> None:
        await self.open_store()
        for cog in COGS:
            await self.add_cog(cog())
        if self.serves_shard(0):
            await self._sync()
        scopes = ("bot", "applications.commands")
        link = discord.utils.oauth_url(self.application_id or 0, permissions=NEEDED, scopes=scopes)
        log.info("Invite Roundkeeper to a server: %s", link)
        self.tick.start()

    def serves_shard(self, shard: int) -> bool:
        return self.shard_ids is None or shard in self.shard_ids

    def serves(self, server: int) -> bool:
        return self.serves_shard((server >> 22) % (self.shard_count or 1))

    async def _sync(self) -> None:
        """Discord rations syncs, so send the commands only if its copy differs."""
        ours = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        theirs = await self.http.get_global_commands(self.application_id or 0)
        if _outline(sorted(ours, key=_name)) != _outline(sorted(theirs, key=_name)):
            await self.tree.sync()
            log.info("Sent %d commands to Discord.", len(ours))

    @tasks.loop(seconds=TICK_SECONDS)
    async def tick(self) -> None:
        if self.store is None or not self.tick.current_loop:
            return
        try:
            await fire_timers(self)
            await self.store.tidy()
        except Unavailable as error:
            log.warning("The database cannot be used: %s", error)
        except Exception:
            # An exception would end the loop, and with it every later deadline.
            log.exception("The timer failed.")

    async def close(self) -> None:
        self.tick.cancel()
        await super().close()
        store, self.store = self.store, None
        if store is not None:
            try:
                await store.close()
            except Unavailable as error:
                log.warning("The database did not close cleanly: %s", error)


def _now() -> float:
    return discord.utils.utcnow().timestamp()


def _name(command: Any) -> str:
    return str(command["name"])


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
    return {k: _outline(v) for k, v in present.items() if v is not False and v not in (None, [])}
