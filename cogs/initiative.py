"""/init, and the board's buttons."""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.runtime.channel.posting import note_obstacle, refresh_boards
from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.permissions import obstacle
from cogs.runtime.routing import control
from cogs.ui.board import board_message
from cogs.ui.input import options as o
from cogs.ui.mentions import typed_channel
from cogs.ui.pages import cards
from cogs.ui.pictures.map_picture import send_with_map, view_of
from cogs.ui.reports import deliver
from cogs.ui.spoils import first_menu
from rules.core import requests as r
from rules.service.context import Context
from rules.service.play import boards, fights, playing
from rules.service.reports import Report
from rules.service.turns import ambushes, prompts, timing, turn_buttons

SIDE = "Players, NPCs, or a side of your own"
AT = "A square such as C4 or, with no map, how far from the other side, such as 40 m"
FIGURES = "Names and values, with commas. /help has an example"


class Initiative(commands.Cog):
    init = app_commands.Group(name="init", description="Run this channel's fight", guild_only=True)

    @init.command()
    async def start(self, interaction: Interaction) -> None:
        """GM: open a fight in this channel."""
        here = exchange(interaction)
        await here.change(fights.start)
        await post_board(here)

    @init.command()
    @app_commands.describe(
        character="Defaults to your active character. A GM can name the party",
        hidden="GM: keep an NPC from the players until you reveal it with /init set",
        at=f"GM. {AT}",
    )
    async def join(
        self,
        interaction: Interaction,
        character: o.Commanded | None,
        hidden: bool = False,
        at: o.Amount | None = None,
    ) -> None:
        """Join the fight."""
        here = exchange(interaction)
        await deliver(here, await here.change(fights.join, character, hidden=hidden, at=at or ""))

    @init.command()
    @app_commands.describe(
        template="What kind of NPC. Leave it out to give figures of your own",
        name="What to call them",
        count="How many, numbered",
        hidden="Keep them from the players until you reveal them with /init set",
        side=SIDE,
        figures=FIGURES,
        at=AT,
    )
    async def add(
        self,
        interaction: Interaction,
        template: o.NpcTemplate | None,
        name: o.Name | None,
        count: Range[int, 1, 10_000] = 1,
        hidden: bool = False,
        side: o.Side | None = None,
        figures: o.Figures | None = None,
        at: o.Amount | None = None,
    ) -> None:
        """GM: add NPCs to the fight."""
        request = r.AddNpcs(
            template=template or "",
            name=name or "",
            count=count,
            hidden=hidden,
            side=side or "",
            figures=figures or "",
            at=at or "",
        )
        here = exchange(interaction)
        await deliver(here, await here.change(playing.direct, request))

    @init.command()
    @app_commands.describe(surprised="Who is caught unawares: names, a group or a side")
    async def begin(self, interaction: Interaction, surprised: o.Fighters | None) -> None:
        """GM: roll initiative and start the first Round."""
        here = exchange(interaction)
        await deliver(here, await here.change(playing.direct, r.Begin(), surprised))

    @init.command(name="next")
    @app_commands.rename(whole_round="all")
    @app_commands.describe(whole_round="Give up every Action that is left this Round")
    async def next_turn(self, interaction: Interaction, whole_round: bool = False) -> None:
        """End your turn or, as a GM, move play on."""
        here = exchange(interaction)
        await deliver(here, await here.change(turn_buttons.pass_turn, None, whole_round))

    @init.command()
    @app_commands.describe(character=o.WHO_ACTS)
    async def hold(self, interaction: Interaction, character: o.Controlled | None) -> None:
        """Keep this Action, to use at any moment later in the Round."""
        here = exchange(interaction)
        await deliver(here, await here.change(playing.act, r.Hold(), character))

    @init.command(name="set")
    @app_commands.describe(
        name="A combatant or a group",
        initiative="For this Round, or for the whole fight in a game with a fixed turn order",
        side=SIDE,
        hidden="Hide an NPC, or reveal it",
        figures=FIGURES,
        at=AT,
    )
    async def set_combatant(
        self,
        interaction: Interaction,
        name: o.Fighters,
        initiative: Range[float, -100.0, 200.0] | None,
        side: o.Side | None,
        hidden: bool | None,
        figures: o.Figures | None,
        at: o.Amount | None,
    ) -> None:
        """GM: change a combatant's initiative, side, figures or distance."""
        request = r.SetCombatant(
            initiative=initiative,
            side=side or "",
            hidden=hidden,
            figures=figures or "",
            at=at or "",
        )
        here = exchange(interaction)
        await deliver(here, await here.change(playing.direct, request, name))

    @init.command()
    @app_commands.describe(name="A combatant, or All and a group's name")
    async def remove(self, interaction: Interaction, name: o.Fighters) -> None:
        """GM: take someone out of the fight."""
        here = exchange(interaction)
        await deliver(here, await here.change(playing.direct, r.Remove(), name))

    @init.command()
    @app_commands.describe(private="Just for you, with NPCs' figures if you are a GM")
    async def show(self, interaction: Interaction, private: bool = False) -> None:
        """Bring the board, and the current buttons, down to here."""
        here = exchange(interaction)
        if private:
            await _view(here)
            return
        context = await post_board(here)
        board, ambushed = timing.board_of(context), await ambushes.is_ambushed(context)
        if prompt := prompts.prompt_for(context.scene(), board, ping=False, ambushed=ambushed):
            await deliver(here, Report(prompt=prompt))

    @init.command()
    @app_commands.describe(channel="A fight in another channel")
    async def end(self, interaction: Interaction, channel: o.FightChannel | None) -> None:
        """GM: end the fight."""
        here = exchange(interaction)
        await _end_fight(here, channel and typed_channel(channel))


async def _end_fight(here: Exchange, channel: str | None, stamp: int | None = None) -> None:
    unwatched = await fights.is_unwatched(await here.read(), channel)
    report = await here.change(fights.end, channel, stamp, unwatched=unwatched)
    await deliver(here, report, first_menu(report))


async def post_board(here: Exchange) -> Context:
    """Post the board as the command's reply, which needs no permission in the channel."""
    context = await here.read()
    drawn = await boards.view(context)
    sent, shown_map = await send_with_map(
        context, view_of(context), board_message(drawn), here.send
    )
    await here.host.boards.moved(here.caller, sent)
    if not here.away and (why := obstacle(here.interaction)):
        await note_obstacle(here, why)
    context = await here.read()
    current = context.fight and await boards.view(context) == drawn
    if not (current and shown_map.shows(view_of(context))):
        await refresh_boards(here, [here.caller.channel])
    return context


@control("view")
async def _view(here: Exchange) -> None:
    context = await here.read()
    view = await boards.view(context, gm=context.is_gm)
    await here.send(*cards(view.title, "\n".join([*view.lines, "", view.footer])))


@control("join")
async def _join(here: Exchange, fight: int) -> None:
    await deliver(here, await here.change(fights.join, None, fight))


@control("begin")
async def _begin(here: Exchange, fight: int) -> None:
    await deliver(here, await here.change(fights.begin, fight))


@control("next")
async def _next(here: Exchange, stamp: int) -> None:
    await deliver(here, await here.change(turn_buttons.pass_turn, stamp))


@control("end")
async def _end(here: Exchange, stamp: int) -> None:
    await _end_fight(here, None, stamp)
