"""/say, its form for a long post, and the buttons under a post."""

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.runtime.channel.posting import rewrite
from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.forms import form_answers, kept_if_refused, open_form
from cogs.runtime.routing import control
from cogs.ui.input import options as o
from cogs.ui.messages import LONGEST_EMBED, Button, Card, Message, control_id, split
from cogs.ui.pages import cards
from cogs.ui.pictures import portraits
from cogs.ui.reports import deliver
from rules.core.text.pages import Blank
from rules.core.text.prose import LONGEST_POST
from rules.service.play import posts
from rules.service.play.posts import Post

FORM, REOPEN = control_id("posted"), control_id("post")
WHO = f"{o.WHOSE}. A GM can write Narrator"
HINT = "**bold**, *italics*, ||spoilers||, and rolls such as [[2d6]] or a skill in double brackets"


class Posts(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.describe(
        text="[[Stealth vs 13]] and [[2d6]] roll. Leave it out for a form with room for more",
        character=WHO,
    )
    async def say(
        self,
        interaction: Interaction,
        text: Range[str, 1, LONGEST_POST] | None,
        character: o.Controlled | None,
    ) -> None:
        """Speak or act in character, with rolls written into the text."""
        here = exchange(interaction)
        if text is None:
            speaker = posts.speaker_of(await here.read(), character)
            name = character or (speaker.name if speaker else "")
            await _open(here, name, afresh=bool(character))
            return
        answers = {"text": [text], "character": [character or ""]}
        async with kept_if_refused(here, FORM, answers, REOPEN):
            await _say(here, text, character)


async def _open(here: Exchange, character: str, *, afresh: bool = False) -> None:
    fields = [
        Blank("text", "What you say and do", hint=HINT, required=True, long=True),
        Blank("character", "Character", character, WHO),
    ]
    await open_form(here, "In character", FORM, fields, except_for=["character"] * afresh)


@control("post")
async def _reopen(here: Exchange) -> None:
    await _open(here, "")


@control("posted")
async def _posted(here: Exchange) -> None:
    async with form_answers(here, REOPEN) as answers:
        text, character = ("".join(answers.get(key, ())) for key in ("text", "character"))
        await _say(here, text, character.strip() or None)


async def _say(here: Exchange, text: str, character: str | None) -> None:
    said = await here.change(posts.say, text, character)
    speaker, post = said.speaker, said.post
    if speaker and (speaker.hidden or (speaker.npc and said.rolls)):
        # Discord shows a command's options to everyone who can see its first reply.
        await here.send(Message("Done. Only you can see what you typed.", private=True))
    message = _message(post, pictured=False)
    if speaker and speaker.portrait:
        await portraits.add_portrait(here, message, await here.read(), speaker)
        message.rows = _message(post, pictured=bool(message.files)).rows
    here.service.store.link(here.caller.server, post.entry, await here.send(message))
    if said.rolls:
        await deliver(here, said.rolls)


def _message(post: Post, *, pictured: bool) -> Message:
    """Prose is only ever inside the card, and results only ever outside one."""
    first, *rest = split(post.words, LONGEST_EMBED)
    buttons = [Button("Read it all", control_id("whole-post", post.entry))] if rest else []
    buttons.append(Button("Edit", control_id("reword", post.entry, int(pictured))))
    card = Card(post.name, first, thumbnail=portraits.FILE if pictured else "")
    return Message(post.credit, card, [buttons])


@control("whole-post")
async def _whole_post(here: Exchange, entry: int) -> None:
    await here.send(*cards("", (await posts.read(await here.read(), entry)).words))


@control("reword")
async def _reword(here: Exchange, entry: int, pictured: int) -> None:
    typed = await posts.text_to_edit(await here.read(), entry)
    box = Blank("text", "Change the words, and keep any [[rolls]]", typed, required=True, long=True)
    await open_form(here, "Edit your post", control_id("reworded", entry, pictured), [box])


@control("reworded")
async def _reworded(here: Exchange, entry: int, pictured: int) -> None:
    async with form_answers(here, control_id("reword", entry, pictured)) as answers:
        post = await here.change(posts.edit, entry, "".join(answers.get("text", ())))
        message = _message(post, pictured=bool(pictured))
        if not await here.rewrite_source(message):
            shown = await rewrite(here.host, here.caller, post.message, message)
            note = (
                "Edited." if shown else "The log has your edit, but the post could not be changed."
            )
            await here.update(Message(note))
