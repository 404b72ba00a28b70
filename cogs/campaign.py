"""/campaign. Its service is imported on first use, since most days nobody needs it."""

import asyncio
from contextlib import suppress
from dataclasses import replace

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.channel.timers import post
from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import control
from cogs.runtime.sight import name_of
from cogs.ui.messages import DANGER, Button, Card, Message, control_id
from cogs.ui.reports import deliver
from rules.core.text.names import file_stem
from rules.service.admin.left_behind import left_behind
from rules.service.admin.retention import Place

# Archived threads are not in the cache, and each costs a request.
MOST_LOOKED_UP = 25
EXPORTED = """\
This server's characters, fights, settings, homebrew and log. \
`/campaign import` brings them back, here or on another host.
-# It holds what only a GM may see, so keep it from players. \
People's macros and own secret rolls are left out."""
SAVE_FIRST = "Save this file first. It is the game as it stands, and your way back."
_Channel = discord.abc.GuildChannel | discord.Thread


class Campaign(commands.Cog):
    campaign = app_commands.Group(
        name="campaign", description="Move this server's whole game", guild_only=True
    )

    @campaign.command()
    async def export(self, interaction: Interaction) -> None:
        """GM: download this server's whole game as one file."""
        from rules.service.admin import campaign

        here = exchange(interaction)
        content, warning = await campaign.export(here.service, here.caller, _names(here))
        text = "\n".join([f"{EXPORTED}\n{warning}".strip(), *left_behind(await here.read())])
        await here.send(Message(text, files={_file_name(here): content}, private=True))

    @campaign.command(name="import")
    @app_commands.describe(
        file="A file from /campaign export",
        reveal="Private channels of that game whose log and fight the players here may read",
    )
    async def import_file(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        reveal: app_commands.Range[str, 1, 1000] | None,
    ) -> None:
        """GM: replace this server's game with an exported one. It asks first."""
        from rules.service.admin import campaign, campaign_channels

        here = exchange(interaction)
        (await here.read()).require_gm("import a campaign")
        game = await asyncio.to_thread(campaign.load, here.service, await here.download(file))
        at_home = game.header.server == here.caller.server
        places = await _places(here, campaign_channels.fight_channels(game) if at_home else [])
        route = await campaign_channels.find_route(game, await here.read(), places, reveal or "")
        preview = await campaign.propose(here.service, here.caller, game, route, _names(here))
        label = "Replace the game" if preview.previous else "Import"
        buttons = [
            Button(label, control_id("campaign", preview.id), DANGER),
            Button("Cancel", control_id("no-campaign", preview.id)),
        ]
        message = Message(
            card=Card("Import this campaign?", "\n".join(preview.lines)),
            rows=[buttons],
            private=True,
        )
        if preview.previous:
            message.text = "\n".join([SAVE_FIRST, *left_behind(await here.read())])
            message.files = {_file_name(here, "before-import"): preview.previous}
        await here.send(message)


def _file_name(here: Exchange, ending: str = "") -> str:
    stem = file_stem(here.caller.server_name, "game", 30)
    return f"{stem}-{ending or discord.utils.utcnow().date()}.campaign"


def _channels(here: Exchange) -> list[_Channel]:
    guild = here.interaction.guild
    return [*guild.channels, *guild.threads] if guild else []


def _names(here: Exchange) -> dict[int, str]:
    names = {channel.id: name_of(channel) for channel in _channels(here)}
    return names | {here.caller.channel: here.caller.channel_name}


async def _places(here: Exchange, wanted: list[int]) -> list[Place]:
    """The channels where the caller could start a fight."""
    guild, member, caller = here.interaction.guild, here.interaction.user, here.caller
    places = [Place(caller.channel, caller.channel_name, caller.parent)]
    if guild is None or not isinstance(member, discord.Member):
        return places
    found = {channel.id: channel for channel in _channels(here)}
    for channel_id in [c for c in wanted if c not in found and c != caller.channel][
        :MOST_LOOKED_UP
    ]:
        # InvalidData is a channel of some other server.
        with suppress(discord.NotFound, discord.Forbidden, discord.InvalidData):
            found[channel_id] = await guild.fetch_channel(channel_id)
    for channel in found.values():
        parent = channel.parent_id if isinstance(channel, discord.Thread) else 0
        if channel.id == caller.channel or (parent and parent not in found):
            continue
        allowed = channel.permissions_for(member)
        can_post = allowed.send_messages_in_threads if parent else allowed.send_messages
        if isinstance(channel, discord.abc.Messageable) and allowed.view_channel and can_post:
            places.append(Place(channel.id, name_of(channel), parent))
    return places


@control("campaign", heavy=True)
async def _confirm(here: Exchange, key: int) -> None:
    from rules.service.admin import campaign

    caller = here.caller
    reports = await here.commit(lambda: campaign.confirm(here.service, caller, key))
    try:
        await deliver(here, reports.pop(caller.channel), in_place="Imported.")
    finally:
        for channel, report in reports.items():
            await post(here.host, replace(caller, channel=channel), report)


@control("no-campaign")
async def _cancel(here: Exchange, key: int) -> None:
    from rules.service.admin import campaign

    await here.change(campaign.cancel, key)
    await here.update(Message("Cancelled. Nothing was imported."))
