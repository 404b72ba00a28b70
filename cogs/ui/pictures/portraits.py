"""Putting a character's portrait on a message."""

from dataclasses import replace

from cogs.runtime.exchange import Exchange
from cogs.ui.messages import Card, Message
from rules.core.character.model import Character
from rules.service.characters import portraits
from rules.service.context import Context

FILE = "portrait.jpg"


async def add_portrait(
    here: Exchange, message: Message, context: Context, character: Character
) -> None:
    """Show it in the corner of the message's card, if they have one that its readers may see."""
    if not here.interaction.app_permissions.attach_files:
        return
    if content := await portraits.of(context, character, private=message.private):
        message.card = replace(message.card or Card("", ""), thumbnail=FILE)
        message.files[FILE] = content
        message.alt_texts[FILE] = f"A portrait of {character.name}"
