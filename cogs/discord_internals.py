"""Every use of a private or undocumented part of discord.py, and why it has no public way.

`tests/cogs/test_discord_internals.py` fails if one of those parts changes.
"""

from collections.abc import Callable, Sequence
from typing import Any

import discord
import msgspec
from discord.http import handle_message_parameters
from discord.webhook.async_ import async_context, interaction_message_response_params


def role_ids(user: discord.User | discord.Member) -> Sequence[int]:
    """The ids of a member's roles, without @everyone.

    `Member.roles` drops any role that is not cached, which is all of them in a server that
    has the commands without the bot.
    """
    return user._roles if isinstance(user, discord.Member) else ()


def option_types(command: object) -> dict[str, object]:
    """The transformer of each of a command's options. `Command.parameters` leaves them out."""
    if not isinstance(command, discord.app_commands.Command):
        return {}
    return {option.display_name: option._annotation for option in command._params.values()}


def on_login(client: discord.Client, tell: Callable[[int, list[int]], None]) -> None:
    """At each login, call `tell` with the shard and the ids of the servers that Discord lists.

    The only public event with that list is `on_socket_raw_receive`, which would run for every
    message from the gateway, and too late.
    """
    parsers = client._connection.parsers
    parse = parsers["READY"]

    def logged_in(data: Any) -> None:
        tell(data["shard"][0], [int(server["id"]) for server in data["guilds"]])
        parse(data)

    parsers["READY"] = logged_in


async def registered_commands(client: discord.Client) -> list[Any]:
    """Discord's copy of the commands, as JSON. `fetch_commands` does not keep every field."""
    return await client.http.get_global_commands(client.application_id or 0)


async def shards_and_logins(client: discord.Client) -> tuple[int, discord.SessionStartLimits]:
    """How many shards Discord advises, and today's logins. The public call omits the shards."""
    shards, _, limits = await client.http.get_bot_gateway()
    return shards, discord.SessionStartLimits(**limits)


async def edit_message(message: discord.PartialMessage, fields: dict[str, Any]) -> None:
    """Edit a message, and leave Discord's copy of the result unread.

    `PartialMessage.edit` builds an object for each part of that copy, after every turn.
    """
    state = message._state
    with handle_message_parameters(
        **fields, previous_allowed_mentions=state.allowed_mentions
    ) as parameters:
        await state.http.edit_message(message.channel.id, message.id, params=parameters)


async def answer(interaction: discord.Interaction, fields: dict[str, Any], *, private: bool) -> int:
    """Give an interaction's first answer, and return the message's id.

    `send_message` builds an object for each part of Discord's copy, only for that id to be read.
    """
    state, kind = interaction._state, discord.InteractionResponseType.channel_message
    if private:
        fields = fields | {"flags": discord.MessageFlags(ephemeral=True)}
    sent = await async_context.get().create_interaction_response(
        interaction.id,
        interaction.token,
        session=interaction._session,
        proxy=state.http.proxy,
        proxy_auth=state.http.proxy_auth,
        params=interaction_message_response_params(
            type=kind.value, previous_allowed_mentions=state.allowed_mentions, **fields
        ),
    )
    interaction.response._response_type = kind
    return int(sent["interaction"].get("response_message_id") or 0)


def use_msgspec_for_json() -> None:
    """discord.py has a place for a quicker JSON library, but looks only for orjson to fill it."""
    discord.utils._to_json = lambda obj: msgspec.json.encode(obj).decode()
    discord.utils._from_json = msgspec.json.decode


def silence_voice_warnings() -> None:
    """Stop discord.py warning that its voice libraries are missing. The bot has no use for them."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class DrawnView(discord.ui.View):
    """Rows of controls that discord.py sends as they are, and then forgets.

    It skips `View.__init__`. An ordinary view builds an object for each control, which is a
    quarter of what a turn costs, and discord.py keeps it for as long as the message lives.
    """

    timeout = None

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        self._rows = rows

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False

    def has_components_v2(self) -> bool:
        return False
