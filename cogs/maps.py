"""/map."""

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.initiative import post_board
from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import control
from cogs.ui.input import options as o
from cogs.ui.messages import Button, Message, control_id
from cogs.ui.pictures import map_picture
from cogs.ui.reports import deliver
from rules.core import requests as r
from rules.core.files import picture_file
from rules.core.map.stored import Map
from rules.service.play import maps, playing

MAP_OPTIONS = {
    "size": "Columns by rows, up to 52x52. Defaults to 20x12",
    "scale": "The side of a square. Defaults to 2 m, or 1 yard in GURPS",
    "picture": "A background, stretched to the grid: JPEG, PNG, WebP or GIF",
    "file": "A text plan: . floor, # wall, + door, o cover, ~ rough, P the party",
    "fog": "Start it all under fog, which lifts where the party goes",
}


class Maps(commands.Cog):
    group = app_commands.Group(name="map", description="Where everyone stands", guild_only=True)

    @group.command()
    @app_commands.describe(**MAP_OPTIONS)
    async def new(
        self,
        interaction: Interaction,
        size: o.Amount | None,
        scale: o.Amount | None,
        picture: Attachment | None,
        file: Attachment | None,
        fog: bool = False,
    ) -> None:
        """GM: lay out a map, and open a fight if there is none."""
        here = exchange(interaction)
        (context := await here.read()).require_gm("make a map")
        plan = await here.download(file) if file else None
        made = maps.planned(context, size or "", scale or "", plan, fog=fog)
        background = await background_for(here, made, picture)
        report, opened = await here.change(maps.new, made, background)
        # Discord would show everyone the files that the fog is to hide.
        report.discreet |= fog
        if opened:
            report.boards.clear()
        await deliver(here, report)
        if opened:
            await post_board(here)

    @group.command()
    @app_commands.describe(
        what="reveal lifts fog, and floor rubs out anything else",
        at="A square such as C4, a block such as C4:E9, a list of those, or all",
    )
    async def draw(self, interaction: Interaction, what: r.Drawn, at: Range[str, 1, 1000]) -> None:
        """GM: draw walls, doors, cover, rough ground or fog."""
        here = exchange(interaction)
        await deliver(here, await here.change(playing.direct, r.DrawMap(what=what, at=at)))

    @group.command()
    @app_commands.describe(
        who="A combatant, a group or a side",
        at="A square such as C4. A group fills the nearest free squares",
    )
    async def place(self, interaction: Interaction, who: o.Fighters, at: o.Amount) -> None:
        """GM: put someone on a square."""
        here = exchange(interaction)
        await deliver(here, await here.change(maps.place, who, at))

    @group.command()
    @app_commands.describe(at="Its square, if you are next to two", character=o.WHO_ACTS)
    async def door(
        self, interaction: Interaction, at: o.Amount | None, character: o.Controlled | None
    ) -> None:
        """Spend an Action opening or shutting the door next to you."""
        here = exchange(interaction)
        await deliver(here, await here.change(maps.use_door, at or "", character))

    @group.command()
    async def show(self, interaction: Interaction) -> None:
        """The map, and how far off each foe is. A GM's is private, and shows everything."""
        await _show(exchange(interaction))

    @group.command()
    async def remove(self, interaction: Interaction) -> None:
        """GM: put the map away. The fight goes on without it."""
        here = exchange(interaction)
        await deliver(here, await here.change(playing.direct, r.RemoveMap()))


async def background_for(here: Exchange, made: Map, picture: Attachment | None) -> bytes:
    """The picture, if there is one, stretched to the map's grid."""
    if not picture:
        return b""
    upload = await here.download(picture, picture_file.check_size)
    return await maps.background(here.caller.user, upload, made)


async def _show(here: Exchange, *, whole: bool = False) -> None:
    context = await here.read()
    message = Message(maps.distances_text(context), private=context.is_gm or whole)
    view = map_picture.view_of(context, gm=context.is_gm)
    assert view is not None
    if not here.interaction.app_permissions.attach_files:
        message.card = map_picture.text_card(await map_picture.picture_of(context, view))
        await here.send(message)
        return
    picture = await map_picture.picture_of(context, view, whole=whole or context.is_gm)
    if picture.cropped:
        message.rows = [[Button("Whole map", control_id("whole-map"))]]
    await here.send(map_picture.with_picture(message, view, picture))


@control("whole-map")
async def _whole_map(here: Exchange) -> None:
    await _show(here, whole=True)
