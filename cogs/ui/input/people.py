"""People in an option: a mention, or an `@name` that was typed and not picked from a list."""

import asyncio
import re
from contextlib import suppress

import discord

from cogs.ui.mentions import typed_users

MOST_NAMES = 6
PATIENCE = 1.0
_AT_NAME = re.compile(r"(?<![^\s,;])@([^,;<>@]{1,32}?)(?= *(?:[,;]| and | & |$))")


async def with_mentions(interaction: discord.Interaction, typed: str) -> str:
    """A name that is not exactly one member's is left, as it may be a character's."""
    if "@" not in typed or not (guild := interaction.client.get_guild(interaction.guild_id or 0)):
        return typed_users(typed)
    names = list(dict.fromkeys(_AT_NAME.findall(typed)))[:MOST_NAMES]
    mentions = await asyncio.gather(*(_mention(guild, name) for name in names))
    found = dict(zip(names, mentions, strict=True))
    return typed_users(_AT_NAME.sub(lambda match: found.get(match[1]) or match[0], typed))


async def _mention(guild: discord.Guild, name: str) -> str:
    with suppress(TimeoutError, discord.DiscordException, RuntimeError, OSError):
        async with asyncio.timeout(PATIENCE):
            members = await guild.query_members(name, limit=100, cache=False)
        key = name.casefold()
        same = [one for one in members if key in (one.name.casefold(), one.display_name.casefold())]
        if len(same) == 1:
            return same[0].mention
    return ""
