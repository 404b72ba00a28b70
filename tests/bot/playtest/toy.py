"""A small bot that uses every kind of option and control, for testing the table itself."""

import asyncio
import io
import logging
import threading
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Literal

import discord
from discord import Interaction, app_commands, ui
from discord.ext import commands, tasks

SKILLS = ["Stealth", "Steal", "Lore, Ancient", "Lore", "Climb"]


def view(*items):
    made = ui.View(timeout=None)
    for item in items:
        made.add_item(ui.Button(label=item, custom_id=item) if isinstance(item, str) else item)
    made.stop()
    return made


class Toy(commands.AutoShardedBot):
    def __init__(self, database, dice):
        super().__init__(
            commands.when_mentioned,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
        )
        self.database, self.dice = Path(database), dice
        self.ticks = []
        self.alarm = None

    async def setup_hook(self):
        self.database.touch()
        await self.add_cog(Commands(self))
        await self.tree.sync()
        self.tick.start()

    async def close(self):
        self.tick.cancel()
        await super().close()

    @tasks.loop(seconds=30)
    async def tick(self):
        self.ticks.append(discord.utils.utcnow())
        if self.alarm and self.alarm[0] <= self.ticks[-1].timestamp():
            channel, self.alarm = self.alarm[1], None
            await channel.send("Time is up")

    async def on_interaction(self, it):
        if it.type is discord.InteractionType.modal_submit:
            fields = [row["component"] for row in it.data["components"]]
            sent = {field["custom_id"]: field.get("values", field.get("value")) for field in fields}
            await it.response.send_message(str(sent))
        elif it.type is discord.InteractionType.component:
            name = it.data["custom_id"]
            if name == "Once":
                await it.response.edit_message(content="Used", view=None)
            elif name == "Bin":
                await it.response.defer()
                await it.delete_original_response()
            else:
                chosen = it.data.get("values", "")
                said = f"{it.user.name} used {name} on {it.message.content} {chosen}"
                await it.response.send_message(said, ephemeral=True)


class Commands(commands.Cog):
    character = app_commands.Group(name="character", description="Characters")

    def __init__(self, bot):
        self.bot = bot

    @app_commands.command()
    async def roll(self, it: Interaction, dice: str, secret: Literal["me", "gm"] | None = None):
        face = self.bot.dice.face(10)
        await it.response.send_message(f"`{dice}` = **{face}**", ephemeral=bool(secret))

    @app_commands.command()
    async def check(
        self,
        it: Interaction,
        skill: str,
        target: int = 0,
        luck: bool = False,
        against: discord.Member | discord.Role | None = None,
    ):
        await it.response.send_message(f"{skill}|{target}|{luck}|{against and against.name}")

    @check.autocomplete("skill")
    async def skills(self, it, typed):
        odd = {"many": [str(n) for n in range(26)], "long": ["x" * 101]}
        names = odd.get(typed) or [name for name in SKILLS if typed.lower() in name.lower()]
        return [app_commands.Choice(name=name, value=name) for name in names]

    @character.command()
    async def create(self, it: Interaction, name: str, template: str = ""):
        with self.bot.database.open("a") as file:
            print(name, file=file)
        embed = discord.Embed(title=name, description=template).add_field(name="XP", value="0")
        await it.response.send_message(embed=embed.set_footer(text=it.user.name))

    @app_commands.command()
    async def buttons(self, it: Interaction, text: str, labels: str, private: bool = False):
        await it.response.send_message(text, view=view(*labels.split(",")), ephemeral=private)

    @app_commands.command()
    async def menus(self, it: Interaction):
        options = [discord.SelectOption(label=s, value=str(n)) for n, s in enumerate(SKILLS)]
        menus = [
            ui.Select(custom_id=name, placeholder=f"{name} skills", options=options, max_values=3)
            for name in ("Raise", "Lower")
        ]
        await it.response.send_message("menus", view=view(*menus, ui.UserSelect(custom_id="Who")))

    @app_commands.command()
    async def form(self, it: Interaction):
        form = ui.Modal(title="New hero", custom_id="hero")
        options = [discord.SelectOption(label=skill) for skill in SKILLS]
        for text, field in {
            "Full name": ui.TextInput(custom_id="name"),
            "Age (years)": ui.TextInput(custom_id="f2", default="30"),
            "Skill": ui.Select(custom_id="skill", options=options, required=False),
        }.items():
            form.add_item(ui.Label(text=text, component=field))
        form.stop()
        await it.response.send_modal(form)

    @app_commands.command()
    async def copy(self, it: Interaction, file: discord.Attachment, name: str):
        data = io.BytesIO((await file.read()).upper())
        await it.response.defer()
        await it.edit_original_response(attachments=[discord.File(data, name)])

    @app_commands.command()
    async def ping(self, it: Interaction, who: discord.User, allow: bool):
        await it.response.send_message("Done", ephemeral=True)
        allowed = discord.AllowedMentions(users=[who] if allow else False)
        await it.channel.send(f"{who.mention} @everyone", allowed_mentions=allowed)
        await who.send("Psst", view=view("Reply"))

    @app_commands.command()
    async def where(self, it: Interaction):
        await it.response.send_message(
            f"{it.user.id} {it.guild_id} {it.channel_id} {it.channel.type} "
            f"manager={it.permissions.manage_guild} installed={it.is_guild_integration()}"
        )

    @app_commands.command()
    async def alarm(self, it: Interaction, hours: int):
        self.bot.alarm = discord.utils.utcnow().timestamp() + hours * 3600, it.channel
        await it.response.send_message("Set")

    @app_commands.command()
    async def slow(self, it: Interaction, seconds: float):
        await it.response.defer()
        with ProcessPoolExecutor(1, get_context("spawn")) as pool:
            work = asyncio.get_running_loop().run_in_executor(pool, time.sleep, seconds)
            await asyncio.wait_for(work, 10)
        await it.edit_original_response(content="Worked out")

    @app_commands.command()
    async def endless(self, it: Interaction):
        await it.response.defer()
        await asyncio.sleep(0.001)
        stop = threading.Event()
        try:
            await asyncio.wait_for(asyncio.to_thread(stop.wait, 30), 0.02)
        except TimeoutError:
            await it.edit_original_response(content="Too slow")
        finally:
            stop.set()

    @app_commands.command()
    async def fail(self, it: Interaction, how: Literal["silent", "thinking", "log", "task"]):
        async def crash():
            raise ValueError("lost task")

        if how == "thinking":
            await it.response.defer()
        elif how != "silent":
            await it.response.send_message("Fine")
        if how == "log":
            logging.getLogger("toy").error("It broke")
        if how == "task":
            self.task = asyncio.create_task(crash())
