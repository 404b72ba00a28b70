"""/encounter."""

from typing import TypeAlias

from discord import Attachment, Interaction, app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from cogs.initiative import AT, FIGURES, SIDE, post_board
from cogs.maps import MAP_OPTIONS, background_for
from cogs.runtime.exchange import exchange
from cogs.ui.input import options as o
from cogs.ui.long_reports import deliver_whole
from cogs.ui.messages import Message
from cogs.ui.pages import page_cards
from cogs.ui.reports import deliver
from rules.core.combat.fight import MOST_COMBATANTS
from rules.core.prepared.plans import MapEdit
from rules.core.prepared.stored import LONGEST_OPENING, NpcOrders, Npcs
from rules.service import finding
from rules.service.characters import sheets
from rules.service.prepared import encounters, starting
from rules.service.worker import threads

Saved: TypeAlias = Transform[str, o.from_typed(encounters.suggest, valid=o.only_offers)]
SavedOrNew: TypeAlias = Transform[str, o.from_typed(encounters.suggest, valid=o.anything)]
InEncounter: TypeAlias = Transform[
    str,
    o.Suggested(
        lambda context, typed, given: encounters.suggest_npcs(context, typed, given.get("name", ""))
    ),
]
Opening: TypeAlias = Range[str, 1, LONGEST_OPENING]
NAME = "The encounter"
NAME_OR_NEW = "The encounter, or a name for a new one"
DETAILS = {
    "opening": "Words that the players read as it starts. none takes them away",
    "loot": "What is found afterwards, with commas. none takes it away",
    "surprised": "The side that is caught unawares, such as Players. none takes that away",
}


class Encounters(commands.Cog):
    group = app_commands.Group(
        name="encounter", description="GM: fights that are ready to start", guild_only=True
    )

    @group.command()
    @app_commands.describe(name=NAME_OR_NEW, **DETAILS)
    async def save(
        self,
        interaction: Interaction,
        name: SavedOrNew,
        opening: Opening | None,
        loot: o.Figures | None,
        surprised: o.Side | None,
    ) -> None:
        """GM: keep this channel's fight, with its NPCs, map, places and orders."""
        here = exchange(interaction)
        await deliver(here, await here.change(encounters.save, name, opening, loot, surprised))

    @group.command()
    @app_commands.describe(
        name=NAME,
        party="Who takes part. Defaults to every player's active character",
        surprised="Who is caught unawares, in place of any side that was saved",
        begin="False sets it up and waits for Begin",
    )
    async def start(
        self,
        interaction: Interaction,
        name: Saved,
        party: o.Commanded | None,
        surprised: o.Side | None,
        begin: bool = True,
    ) -> None:
        """GM: start an encounter here. The party joins, and the first Round begins."""
        here = exchange(interaction)
        opening, first_round = await here.change(starting.start, name, party, surprised, begin)
        opening.boards.clear()
        await deliver_whole(here, opening)
        await post_board(here)
        if first_round:
            first_round.boards.discard(here.caller.channel)
            await deliver(here, first_round)
        party_members = [c for c in finding.fighters(await here.read()) if not c.npc]
        departed = await here.sight.departed([member.owner for member in party_members])
        if note := sheets.without_players(party_members, departed):
            await here.send(Message(note, private=True))

    @group.command(name="list")
    async def list_encounters(self, interaction: Interaction) -> None:
        """GM: list the encounters of this game."""
        here = exchange(interaction)
        await here.send(*page_cards(await threads.run(encounters.listing, await here.read())))

    @group.command()
    @app_commands.describe(name=NAME)
    async def show(self, interaction: Interaction, name: Saved) -> None:
        """GM: see what an encounter holds."""
        here = exchange(interaction)
        await here.send(*page_cards(await threads.run(encounters.page, await here.read(), name)))

    @group.command()
    @app_commands.describe(name=NAME)
    async def delete(self, interaction: Interaction, name: Saved) -> None:
        """GM: delete a saved encounter."""
        here = exchange(interaction)
        await deliver(here, await here.change(encounters.delete, name))

    @group.command()
    @app_commands.describe(
        name=NAME_OR_NEW,
        template="What kind of NPC. Leave it out to give figures of your own",
        called="What to call them",
        count="How many, numbered",
        hidden="They start out of sight",
        side=SIDE,
        figures=FIGURES,
        at=AT,
        orders="What they do in the first Round, as the actions of /orders",
        character="In place of a template, an NPC that you made with /character create",
    )
    async def add(
        self,
        interaction: Interaction,
        name: SavedOrNew,
        template: o.NpcTemplate | None,
        called: o.Name | None,
        count: Range[int, 1, MOST_COMBATANTS] = 1,
        hidden: bool = False,
        side: o.Side | None = None,
        figures: o.Figures | None = None,
        at: o.Amount | None = None,
        orders: o.Figures | None = None,
        character: o.Other | None = None,
    ) -> None:
        """GM: add NPCs to an encounter. The players are told nothing."""
        entry = Npcs(
            name=called or "",
            template=template or "",
            character=character or "",
            count=count,
            side=side or "",
            hidden=hidden,
            figures=figures or "",
            at=at or "",
            orders=NpcOrders(actions=orders) if orders else None,
        )
        here = exchange(interaction)
        await deliver(here, await here.change(encounters.add, name, entry))

    @group.command()
    @app_commands.describe(name=NAME, npc="A group to take out, or one of it, such as Goblin 2")
    async def remove(self, interaction: Interaction, name: Saved, npc: InEncounter) -> None:
        """GM: take NPCs out of an encounter."""
        here = exchange(interaction)
        await deliver(here, await here.change(encounters.remove_npcs, name, npc))

    @group.command(name="set")
    @app_commands.describe(name=NAME, **DETAILS)
    async def set_details(
        self,
        interaction: Interaction,
        name: Saved,
        opening: Opening | None,
        loot: o.Figures | None,
        surprised: o.Side | None,
    ) -> None:
        """GM: change an encounter's opening words, loot or surprise."""
        here = exchange(interaction)
        report = await here.change(encounters.set_details, name, opening, loot, surprised)
        await deliver(here, report)

    @group.command(name="map")
    @app_commands.describe(
        name=NAME_OR_NEW,
        party_at="Where the party starts, such as A1:B3. none takes that away",
        **MAP_OPTIONS,
    )
    async def set_map(
        self,
        interaction: Interaction,
        name: SavedOrNew,
        size: o.Amount | None,
        scale: o.Amount | None,
        picture: Attachment | None,
        file: Attachment | None,
        fog: bool | None,
        party_at: o.Amount | None,
    ) -> None:
        """GM: give an encounter a map, or change part of it. The players are told nothing."""
        here = exchange(interaction)
        encounters.require_gm(context := await here.read())
        edit = MapEdit(size, scale, await here.download(file) if file else None, fog)
        background = await background_for(
            here, encounters.planned_map(context, name, edit), picture
        )
        report = await here.change(encounters.set_map, name, edit, background, party_at)
        await deliver(here, report)
