"""Every cog that the bot loads."""

from discord.ext import commands

from cogs.campaign import Campaign
from cogs.characters import Characters
from cogs.checks import Checks
from cogs.combat import Combat
from cogs.dice import Dice
from cogs.encounters import Encounters
from cogs.forecast import Forecast
from cogs.gear import Gear
from cogs.help import Help
from cogs.homebrew import Homebrew
from cogs.initiative import Initiative
from cogs.journal import Journal
from cogs.log import Log
from cogs.maps import Maps
from cogs.odds import Chances
from cogs.orders import Orders
from cogs.party import Party
from cogs.posts import Posts
from cogs.privacy import Privacy
from cogs.setup import Setup
from cogs.sheets import Sheets
from cogs.status import Statuses
from cogs.tables import Tables
from cogs.wounds import Wounds
from cogs.xp import Xp

COGS: tuple[type[commands.Cog], ...] = (
    Dice,
    Characters,
    Sheets,
    Checks,
    Posts,
    Xp,
    Initiative,
    Combat,
    Maps,
    Orders,
    Statuses,
    Wounds,
    Gear,
    Party,
    Journal,
    Log,
    Chances,
    Forecast,
    Encounters,
    Tables,
    Homebrew,
    Setup,
    Campaign,
    Privacy,
    Help,
)
