"""Giving a character a portrait, and showing it."""

from functools import partial

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.files import picture_file
from rules.errors import Refusal
from rules.service.characters.managing import audience_for
from rules.service.context import Context
from rules.service.journal.recording import announce
from rules.service.reports import Report
from rules.service.storage import pictures
from rules.service.storage.documents import CHARACTER
from rules.service.worker import jobs


async def shrunk(user: int, upload: bytes) -> bytes:
    """The copy to keep. Call it outside any transaction, since it waits for the worker."""
    [content] = await jobs.run(
        user, [partial(picture_file.portrait, upload)], picture_file.TOO_SLOW
    )
    return content


def change(context: Context, who: int, content: bytes) -> Report:
    context.require_control(character := context.character(who))
    owner = context.caller.user if character.npc else character.owner
    key = pictures.keep(context, content, owner)
    if key == character.portrait:
        # The picture may have been gone, and so is saved all the same.
        return Report(aside="That is their portrait already.")
    context.tx.put(CHARACTER, who, replace(character, portrait=key))
    return announce(
        context, audience_for(character), "{} has a new portrait. `/sheet` shows it.", character
    )


def remove(context: Context, who: int) -> Report:
    context.require_control(character := context.character(who))
    if not character.portrait:
        raise Refusal(f"{character.name} has no portrait. Attach a picture as file to add one.")
    context.tx.put(CHARACTER, who, replace(character, portrait=0))
    return announce(context, audience_for(character), "{} no longer has a portrait.", character)


async def of(context: Context, character: Character, *, private: bool = False) -> bytes:
    """A JPEG, or nothing. A hidden NPC's is given only for a private reply to a GM."""
    if character.hidden and not (private and context.is_gm):
        return b""
    return (await pictures.read(context, [character.portrait])).get(character.portrait, b"")
