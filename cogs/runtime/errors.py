"""Discord's error codes, and what to tell a person about each."""

import aiohttp
import discord

from cogs.runtime.permissions import missing
from rules.core.text.names import listed

# Anything that a call to Discord can raise when the fault is not in our code.
DISCORD_FAULTS = (discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError)

ALREADY_ANSWERED = 40060
# Too late for the first answer; the token is unknown or has expired; too many follow-ups.
UNANSWERABLE = {10062, 10015, 50027, 40094}
CHANNEL_GONE = 10003
# The message is gone, too old to edit, or in an archived thread: a new one will do.
REPOST = {10008, 30046, 50083}
NOT_ALLOWED = {50001, 50013}
# Invalid, or too large: our own mistake.
REJECTED = {50035, 40005}
TROUBLE = "Discord is having trouble"
_WORDS = {
    160005: "this thread is locked",
    200000: "this server's AutoMod blocked it",
    **dict.fromkeys(REJECTED, "Discord would not take it"),
}


def code_of(error: BaseException) -> int:
    return error.code if isinstance(error, discord.HTTPException) else 0


def cause(error: BaseException, interaction: discord.Interaction | None) -> str:
    """Why a request failed, as a clause to show someone. Empty if Discord is just in trouble."""
    if code_of(error) in NOT_ALLOWED:
        names = missing(interaction) if interaction else []
        return f"Roundkeeper lacks {listed(names, 'and') or 'access to this channel or thread'}"
    return _WORDS.get(code_of(error), "")


def is_passing(error: BaseException) -> bool:
    """Whether the same request may well work in a moment."""
    return (
        not isinstance(error, discord.HTTPException) or error.status == 429 or error.status >= 500
    )


def for_log(error: BaseException) -> str:
    """Describe an error without its own text, which can quote a message or a token."""
    if isinstance(error, discord.HTTPException):
        return f"status {error.status}, code {error.code}"
    return type(error).__name__
