"""Every cog that the bot loads."""

from discord.ext import commands

from cogs.characters import Characters
from cogs.checks import Checks
from cogs.combat import Combat
from cogs.dice import Dice
from cogs.gear import Gear
from cogs.help import Help
from cogs.initiative import Initiative
from cogs.journal import Journal
from cogs.orders import Orders
from cogs.setup import Setup
from cogs.sheets import Sheets
from cogs.wounds import Wounds
from cogs.xp import Xp

COGS: tuple[type[commands.Cog], ...] = (
    Dice,
    Characters,
    Sheets,
    Checks,
    Xp,
    Initiative,
    Combat,
    Orders,
    Wounds,
    Gear,
    Journal,
    Setup,
    Help,
)
