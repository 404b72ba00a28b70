"""/help, written for the channel's own system."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import PERSONAL, control
from cogs.ui.messages import Card, Menu, MenuOption, Message, control_id
from rules.core import requests as r
from rules.service.context import Context

DICE = """\
`3d6+2` `D10/2` `d%` `4dF` `(1d8+4)*2`
`4d6k3` keep the highest 3 (`kl` lowest)
`4d6d1` drop the lowest (`dh` highest)
`1d6ro1` reroll a 1 once
`1d6rr1` reroll 1s until they stop
`3d6!` explode
`6d10t7f1` count 7 and up, less the 1s
`1d20+3>=12` compare the total
`6 4d6k3` repeat six times
`d20 to hit` add a comment

`/roll secret` keeps it to you or the GM.
`/macro save` names a roll.
`/odds` gives the chances of dice, a skill or an attack."""

BY_POST = """\
`/orders` gives your whole Round at once, privately. With no options, you attack with every Action.
`target` says whom: one foe, a list, or `weakest`. When they fall, you go on to the next.
`actions:aim, attack` lists what to do first.
`condition:pause if wounded` makes one exception.
**Same again** repeats your last orders, and `repeat:True` keeps them for every Round.
`/status` says what you missed and what is wanted of you, by DM too.
`/log` searches what has happened here, and exports it as a story."""

PREPARING = """\
`/encounter` prepares a fight in private, and `/forecast` plays one out in advance.
`/homebrew` adds your own monsters, gear and tables, and `/table` rolls on a table.
`/character introduce` lets players name an NPC outside a fight.
`/gear add character:party` pays everyone, and `/party time` sets the clock.
`/campaign export` and `import` move a whole game to another server."""


class Help(commands.Cog):
    @app_commands.command(name="help", extras=PERSONAL)
    async def show_help(self, interaction: Interaction) -> None:
        """How to play with Roundkeeper."""
        await _help(exchange(interaction))


def _topics(context: Context) -> dict[str, str]:
    system, scene = context.system, context.scene()
    template = min(system.templates(scene, "", npc=False), key=len, default="")

    def offered(request: type[r.Request], line: str) -> str:
        return f"{line}\n" if request in system.rules else ""

    by_dm = "By DM: `/sheet`, `/party`, `/status`, `/roll`, `/lookup`, `/xp log`."
    where = "On a server:" if context.caller.dm else f"This channel plays **{system.title}**."
    for_gms = {
        "Running a game": f"""\
`/setup` chooses the game, GMs and table options, such as a nudge or a deadline.
`/call` asks the party for a check.
For a fight, use `/init start` and `/init add`, press **Begin**, and finish with `/init end`.
`/init add name:Thug figures:{system.example_figures}` makes up an NPC.
`/orders` plays every NPC for a Round. **Full view** and **Details** show you their figures.
`/map new` lays out a map, and `/map draw` adds walls, cover and fog.
`/damage`, `/heal`, `/effect`, `/rest` and `/xp award` change characters.
`/undo` takes back anything in `/log`, and `/correct` replays a roll with another modifier.""",
        "More for GMs": PREPARING,
    }
    return {
        "Getting started": f"""{where}
1. `/character create name:Kest template:{template}`
2. `/check skill:{system.example_skill}`

`/sheet` shows your character, `/roll` any dice, and `/lookup` any rule. Part of a name is enough.
{by_dm}""",
        "Characters": f"""\
`/character create` with no template builds one step by step.
`/character use` switches between yours.
`/character export` gives a file to edit, and `/character import` brings it back.
`/character portrait` adds a picture, and `/character set` a description or notes.
`/gear` buys, sells, equips and hands over things and money.
`/party` shows how everyone is, the time, and the party's stash.
`/xp options` shows what you can afford, and `/xp attempt` spends {system.xp_unit}.
`/undo` takes back your last change, if it rolled no dice.""",
        "Fights": f"""\
Press **Join** on the board. When you are up, press **Attack**, or **Repeat** to do it again.
`/attack` does the same by typing.
{offered(r.Move, "`/move` goes to a fighter or a square, or away. `/map show` says how far.")}\
{offered(r.Act, "`/action` does anything else, such as first aid.")}\
{offered(r.Cast, "`/cast` uses a power.")}\
You defend automatically. `/defence` sets how: {", ".join(system.standing_defences)}.
**Hold** keeps your {system.action_word} for later in the Round. **Pass** gives it up.
`/init show` brings the board and its buttons down to you.""",
        "In character": f"""\
`/say` posts under your character's name and portrait. With no text it opens a form.
`[[{system.example_skill}]]` and `[[2d6]]` in the text are rolled. Add a target with `vs`.
**Edit** changes your words, but not the rolls.
The `say` option adds words to a check, an action or your orders.""",
        "Playing by post": BY_POST,
        **(for_gms if context.is_gm else {}),
        "Dice": DICE,
        "Your data": """\
Roundkeeper keeps your Discord id with your characters, macros and what you did in the game. \
It reads no messages.
`/privacy export` gives you a copy, and `/privacy erase` deletes it.
`/privacy policy` says more.""",
    }


@control("help", dm=True)
async def _help(here: Exchange) -> None:
    topics = _topics(await here.read())
    topic = next((value for value in here.values if value in topics), next(iter(topics)))
    menu = Menu("More help", control_id("help"), [MenuOption(name, name) for name in topics])
    await here.update(Message(card=Card(topic, topics[topic]), rows=[menu]))
