"""Words in character that a refusal holds on to, until one of its buttons is pressed.

They are kept in the private message itself, since a refused command stores nothing.
"""

from discord import Interaction

from rules.core.text.render import escape, plain

_HEADING = "\n-# Your words will be said if you go on from here:\n> "


def with_words(text: str, words: str) -> str:
    return f"{text}{_HEADING}{escape(words)}" if words.strip() else text


def words_on(interaction: Interaction) -> str:
    """The words that were kept on the message whose control was used."""
    message = interaction.message
    if message is None or (not message.flags.ephemeral and interaction.guild_id):
        return ""
    return plain(message.content.partition(_HEADING)[2])
