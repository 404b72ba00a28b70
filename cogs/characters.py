"""/character, and the builder's controls."""

from contextlib import nullcontext

import discord
from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.forms import form_answers, open_form
from cogs.runtime.routing import BY_DM, control
from cogs.sheets import show
from cogs.ui.builder import builder_message
from cogs.ui.input import options as o
from cogs.ui.long_menus import TURN_TO, page_asked
from cogs.ui.messages import DANGER, PRIMARY, Button, Message, control_id
from cogs.ui.pages import page_cards
from cogs.ui.pictures.portraits import add_portrait
from cogs.ui.reports import deliver, private_text
from rules.core.files import picture_file
from rules.core.requests import SetField
from rules.core.text.pages import Form
from rules.core.text.render import Code, Text, render
from rules.errors import Refusal
from rules.service import finding
from rules.service.characters import building, imports, introductions, managing, portraits, sheets
from rules.service.characters.building import Building
from rules.service.characters.import_replies import ImportResult
from rules.service.play import playing
from rules.service.worker import threads

NPC = "GM only: an NPC, whose figures players cannot see"


class Characters(commands.Cog):
    character = app_commands.Group(name="character", description="Make and manage characters")

    @character.command()
    @app_commands.describe(
        name="The character's name",
        template="Ready to play at once. Leave it out to build your own",
        npc=NPC,
    )
    async def create(
        self,
        interaction: Interaction,
        name: o.Name,
        template: o.PlayerTemplate | None,
        npc: bool = False,
    ) -> None:
        """Make a character, from a template or step by step."""
        here = exchange(interaction)
        if template:
            await deliver(here, await here.change(managing.create, name, template, npc))
        else:
            await _show_step(here, await here.change(building.begin, name, npc))

    @character.command()
    @app_commands.describe(character="One of yours")
    async def use(self, interaction: Interaction, character: o.Own) -> None:
        """Choose which of your characters you are playing."""
        here = exchange(interaction)
        await deliver(here, await here.change(managing.use, character))

    @character.command(name="list")
    async def list_characters(self, interaction: Interaction) -> None:
        """Show this server's characters."""
        here = exchange(interaction)
        departed = await here.sight.departed(await threads.run(sheets.players, await here.read()))
        await here.send(*page_cards(await threads.run(sheets.roster, await here.read(), departed)))

    @character.command(name="import")
    @app_commands.describe(file="A Roundkeeper YAML file, or a .gcs file for GURPS", npc=NPC)
    async def import_file(
        self, interaction: Interaction, file: discord.Attachment, npc: bool = False
    ) -> None:
        """Add a character from a file, or update the one of that name."""
        here = exchange(interaction)
        content = await here.download(file)
        upload = await imports.read_upload(await here.read(), file.filename, content)
        await _tell_of_import(here, await here.change(imports.submit, upload, npc))

    @character.command(extras=BY_DM)
    @app_commands.describe(character=o.WHOSE)
    async def export(self, interaction: Interaction, character: o.Controlled | None) -> None:
        """Download a character as a YAML file."""
        await show(exchange(interaction), "export", character)

    @character.command(name="set")
    @app_commands.describe(field="What to change", value="Its new value", character=o.WHOSE)
    async def set_field(
        self,
        interaction: Interaction,
        field: o.Field,
        value: o.Value,
        character: o.Controlled | None,
    ) -> None:
        """Edit a description or, as a GM, any figure."""
        here = exchange(interaction)
        request = SetField(field=field, value=value)
        await deliver(here, await here.change(playing.act, request, character))

    @character.command()
    @app_commands.describe(name="The new name", character=o.WHOSE)
    async def rename(
        self, interaction: Interaction, name: o.Name, character: o.Controlled | None
    ) -> None:
        """Change a character's name."""
        here = exchange(interaction)
        await deliver(here, await here.change(managing.rename, character, name))

    @character.command()
    @app_commands.describe(
        file="A photo or picture: JPEG, PNG, WebP or GIF",
        character=o.WHOSE,
        remove="Take their portrait away",
    )
    async def portrait(
        self,
        interaction: Interaction,
        file: discord.Attachment | None,
        character: o.Controlled | None,
        remove: bool = False,
    ) -> None:
        """Give a character a picture, for their sheet and the map."""
        here = exchange(interaction)
        if bool(file) == remove:
            raise Refusal("Either attach a picture as file, or choose remove:True.")
        who = finding.controlled(await here.read(), character).id
        if file is None:
            await deliver(here, await here.change(portraits.remove, who))
            return
        upload = await here.download(file, picture_file.check_size)
        content = await portraits.shrunk(here.caller.user, upload)
        await deliver(here, await here.change(portraits.change, who, content))

    @character.command()
    @app_commands.describe(
        character="An NPC. Players will see their portrait and description",
        remove="Take the introduction back",
    )
    async def introduce(
        self, interaction: Interaction, character: o.Controlled, remove: bool = False
    ) -> None:
        """GM: let the party meet an NPC, whom they can then name and look up."""
        here = exchange(interaction)
        if remove:
            await deliver(here, await here.change(introductions.take_back, character))
            return
        report, npc = await here.change(introductions.introduce, character)
        message = Message(report.text)
        await add_portrait(here, message, await here.read(), npc)
        here.service.store.link(here.caller.server, report.entry, await here.send(message))

    @character.command()
    @app_commands.describe(player="Who will play them", character=o.WHOSE)
    async def give(
        self, interaction: Interaction, player: discord.User, character: o.Controlled | None
    ) -> None:
        """Hand a character to another player."""
        if player.bot:
            raise Refusal("A bot cannot play a character. Choose a person.")
        here = exchange(interaction)
        await deliver(here, await here.change(managing.give, character, player.id))

    @character.command()
    @app_commands.describe(character="Who to delete")
    async def delete(self, interaction: Interaction, character: o.Controlled) -> None:
        """Delete a character."""
        here = exchange(interaction)
        doomed = managing.deletable(await here.read(), character)
        export = Code(f"/character export character:{doomed.name}")
        text = render(Text("Delete {}? {} keeps a copy.", doomed, export), gm=True)
        button = Button("Delete", control_id("delete", doomed.id), DANGER)
        await here.send(Message(text, rows=[[button]], private=True))


@control("delete")
async def _delete(here: Exchange, who: int) -> None:
    await deliver(here, await here.change(managing.delete, who), in_place="Deleted.")


async def _tell_of_import(here: Exchange, outcome: ImportResult) -> None:
    report, key = outcome.report, outcome.waiting
    approve = ("update", key, outcome.shown) if outcome.shown else ("approve", key)
    approvals = [Button("Approve", control_id(*approve), PRIMARY)]
    if outcome.separable:
        new_only = control_id("update-new", key, outcome.shown)
        approvals.append(Button("Approve new edits only", new_only, PRIMARY))
    buttons = [
        Button("Decline", control_id("decline", key)),
        Button("View sheet", control_id("preview", key)),
    ]
    if not key:
        await deliver(here, report)
    elif report.aside:
        await here.send(*private_text(report.aside, [approvals + buttons]))
    else:
        if outcome.more:
            buttons.append(Button("All changes", control_id("changes", key)))
        # Approve is only ever under a whole list.
        await deliver(here, report, [buttons if outcome.cut else approvals + buttons])


@control("approve")
async def _approve(here: Exchange, key: int) -> None:
    await _update(here, key, 0)


@control("update")
async def _update(here: Exchange, key: int, shown: int) -> None:
    await _settle(here, key, shown, new_only=False)


@control("update-new")
async def _update_new(here: Exchange, key: int, shown: int) -> None:
    await _settle(here, key, shown, new_only=True)


async def _settle(here: Exchange, key: int, shown: int, *, new_only: bool) -> None:
    outcome = await here.change(imports.approve, key, shown, new_only)
    await here.remove_controls()
    await _tell_of_import(here, outcome)


@control("decline")
async def _decline(here: Exchange, key: int) -> None:
    report = await here.change(imports.decline, key)
    await here.remove_controls()
    await deliver(here, report)


@control("changes")
async def _changes(here: Exchange, key: int) -> None:
    await _tell_of_import(here, await imports.review(await here.read(), key))


@control("preview")
async def _preview(here: Exchange, key: int) -> None:
    context = await here.read()
    await here.send(*page_cards(sheets.sheet(context, await imports.preview(context, key))))


async def _show_step(here: Exchange, step: Building, turned: str = "", page: int = 0) -> None:
    await here.update(builder_message(step, turned, page))
    if step.report:
        await deliver(here, step.report)


@control("build")
async def _build(here: Exchange, draft: int, key: str) -> None:
    values = here.values
    in_menu = here.interaction.type is discord.InteractionType.component
    if in_menu and (page := page_asked(values)) is not None:
        await _show_step(here, building.show(await here.read(), draft), key, page)
        return
    chosen = [value for value in values if not (in_menu and value.startswith(TURN_TO))]
    async with nullcontext() if in_menu else form_answers(here, control_id("blanks", draft, key)):
        await _show_step(here, await here.change(building.change, draft, key, chosen))


@control("blanks")
async def _blanks(here: Exchange, draft: int, key: str) -> None:
    form = building.control(await here.read(), draft, key)
    if not isinstance(form, Form):
        raise Refusal("That is from an earlier step. /character create shows where you are now.")
    await open_form(here, form.label, control_id("build", draft, key), form.blanks)


@control("afresh")
async def _afresh(here: Exchange, draft: int, sure: int) -> None:
    if sure:
        await _show_step(here, await here.change(building.start_over, draft))
        return
    buttons = [
        Button("Yes, start over", control_id("afresh", draft, 1), DANGER),
        Button("Keep building", control_id("draft", draft)),
    ]
    text = "Throw these choices away? The channel will see that you started over."
    await here.update(Message(text, rows=[buttons]))


@control("draft")
async def _draft(here: Exchange, draft: int) -> None:
    await _show_step(here, building.show(await here.read(), draft))


@control("finish")
async def _finish(here: Exchange, draft: int) -> None:
    await deliver(here, await here.change(building.finish, draft), in_place="Finished.")
