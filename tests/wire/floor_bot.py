"""The baseline for speed and memory: a discord.py bot that answers /roll with a constant."""

import os

import discord
from discord import app_commands


class Floor(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        await tree.sync()


client = Floor(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)


@tree.command(description="Answer with a constant")
async def roll(interaction: discord.Interaction, dice: str) -> None:
    await interaction.response.send_message("**7**")


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
