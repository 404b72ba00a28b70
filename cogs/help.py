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
`/orders` gives your whole Round at once, privately. With no options you attack the first foe \
standing with every Action.
When your target falls you go on to the next. `target` can be a list, or `weakest`.
`actions:aim, attack` lists what to do first, and `condition` makes one exception.
**Same again** repeats your last orders. `repeat:True` keeps them every Round; they run when the \
GM gives orders or presses **Next**.
`/status` says who is awaited and what you missed, by DM too.
`/log` searches what has happened here, and exports it as a story."""
FOR_GMS = "Running a game"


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

    gear = ", ".join(system.gear_verbs)
    by_dm = "By DM: `/sheet`, `/party`, `/status`, `/roll`, `/lookup`, `/xp log`."
    where = "On a server:" if context.caller.dm else f"This channel plays **{system.title}**."
    return {
        "Getting started": f"""{where}
1. `/character create name:Kest template:{template}`
2. `/check skill:{system.example_skill}`

`/sheet` shows your character, `/roll` any dice, and `/lookup` any rule. Part of a name is enough.
{by_dm}""",
        "Characters": f"""\
`/character create` with no template builds one step by step.
`/character use` switches between yours.
`/character export` and `import` move one as a file.
`/character set`, `rename`, `give` and `delete` do as they say.
`/gear` can {gear} and list.
`/party` shows everyone, the time, and the stash, which `/gear give` can reach.
`/xp options` shows what you can afford, and `/xp attempt` spends {system.xp_unit}.
`/undo` takes back your last change, if it rolled no dice.""",
        "Fights": f"""\
Press **Join** on the board. When you are up, press **Attack**; next time, **Repeat**.
`/attack` adds a weapon, mode, range or modifier.
{offered(r.Move, "`/move` goes to a fighter or a square, or away. `/map show` says how far.")}\
{offered(r.Act, "`/action` does anything else, such as first aid.")}\
{offered(r.Cast, "`/cast` uses a power.")}\
`/defence` sets how you defend: {", ".join(system.standing_defences)}.
**Hold** keeps your {system.action_word} for later in the Round. **Pass** gives it up.
`/init show` brings the board and its buttons down to you.""",
        "In character": f"""\
`/say` posts under your character's name and portrait. With no text it opens a form.
`[[{system.example_skill}]]` and `[[2d6]]` in the text are rolled. Add a target with `vs`.
**Edit** changes your words, but not the rolls.
The `say` option puts words with a check, an action or your orders.""",
        "Playing by post": BY_POST,
        FOR_GMS: f"""\
`/setup` chooses the game, GMs and table options, such as a nudge or a deadline.
A fight: `/init start`, `/init add`, **Begin**, and `/init end`.
An NPC of your own: `/init add name:Thug figures:{system.example_figures}`
**Full view** and **Details** show you NPCs' figures, privately.
`/map new` lays out a map, and `/map draw` adds walls, cover and fog.
`/character introduce` lets players name an NPC outside a fight.
`/call` asks the party, or some of it, for a check.
`/damage`, `/heal`, `/effect`, `/rest` and `/xp award` change characters.
`/gear add character:party` pays everyone, and `/party time` sets the clock.
`/correct` replays a roll with another modifier; `/undo` takes back anything in `/log`.
`/encounter` prepares a fight in private, and `/forecast` plays one out in advance.
`/homebrew` adds your own material, and `/table` rolls on your random tables.
`/campaign export` and `import` move a whole game.""",
        "Dice": DICE,
        "Your data": """\
Roundkeeper keeps your Discord id with your characters, macros and what you did in the game. \
It reads no messages.
`/privacy export` gives you a copy, and `/privacy erase` deletes it.
`/privacy policy` says more.""",
    }


@control("help", dm=True)
async def _help(here: Exchange) -> None:
    topics = _topics(context := await here.read())
    if not context.is_gm:
        del topics[FOR_GMS]
    topic = next((value for value in here.values if value in topics), next(iter(topics)))
    menu = Menu("More help", control_id("help"), [MenuOption(name, name) for name in topics])
    await here.update(Message(card=Card(topic, topics[topic]), rows=[menu]))
