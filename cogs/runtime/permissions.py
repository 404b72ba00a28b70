"""What the bot needs to be allowed in a channel."""

import discord

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}
NEEDED = discord.Permissions(**dict.fromkeys(_NAMES, True))
# What the invitation asks for. Without Pin Messages the board is just left unpinned.
INVITED = NEEDED | discord.Permissions(pin_messages=True)


def missing(interaction: discord.Interaction) -> list[str]:
    return lacking(interaction.app_permissions)


def lacking(allowed: discord.Permissions) -> list[str]:
    """The names of the permissions that the bot needs and these do not include."""
    return [name for flag, name in _NAMES.items() if not getattr(allowed, flag)]
