"""What the bot needs to be allowed in a channel."""

import discord

from rules.core.text.names import listed

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}
_NOT_FOR_POSTING = (_NAMES["attach_files"], _NAMES["read_message_history"])
NEEDED = discord.Permissions(**dict.fromkeys(_NAMES, True))
# What the invitation asks for. Without Pin Messages the board is just left unpinned.
INVITED = NEEDED | discord.Permissions(pin_messages=True)


def missing(interaction: discord.Interaction) -> list[str]:
    """What the bot lacks here. A thread and a channel each have their own permission to send."""
    in_thread = isinstance(interaction.channel, discord.Thread)
    unused = discord.Permissions(send_messages=in_thread, send_messages_in_threads=not in_thread)
    return lacking(interaction.app_permissions | unused)


def obstacle(interaction: discord.Interaction) -> str:
    """Why the bot can only reply here, as a clause. Empty if nothing is known to stop it."""
    if not _is_member(interaction):
        return "Roundkeeper's bot is not a member of this server"
    if NEEDED.is_subset(interaction.app_permissions):
        return ""
    names = [name for name in missing(interaction) if name not in _NOT_FOR_POSTING]
    return f"Roundkeeper lacks {listed(names, 'and')}" if names else ""


def may_edit(interaction: discord.Interaction) -> bool:
    """Whether the bot can keep a board up to date here, which takes less than posting one."""
    allowed = interaction.app_permissions
    return _is_member(interaction) and allowed.view_channel and allowed.embed_links


def _is_member(interaction: discord.Interaction) -> bool:
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def lacking(allowed: discord.Permissions) -> list[str]:
    """The names of the permissions that the bot needs and these do not include."""
    return [name for flag, name in _NAMES.items() if not getattr(allowed, flag)]
