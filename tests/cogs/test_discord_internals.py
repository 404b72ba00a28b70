"""The private parts of discord.py that the bot relies on are still as it expects."""

import inspect
import re

import discord
import pytest
from discord.http import handle_message_parameters
from discord.webhook.async_ import interaction_message_response_params

from cogs import discord_internals
from tests.wire.payloads import member, user

CHANGED = f"discord.py {discord.__version__} has changed. Mend cogs/discord_internals.py: "
ROWS = [{"type": 1, "components": [{"type": 2, "style": 2, "label": "Go", "custom_id": "rk:go"}]}]


@pytest.fixture
async def client():
    async with discord.AutoShardedClient(intents=discord.Intents(guilds=True)) as client:
        yield client


def test_the_names_are_still_there(client):
    for owner, names in [
        (discord.Member, ["_roles"]),
        (client, ["_connection", "http"]),
        (getattr(client, "_connection", None), ["parsers"]),
        (discord.http.HTTPClient, ["get_global_commands", "get_bot_gateway", "edit_message"]),
        (discord.PartialMessage, ["_state"]),
        (discord.Interaction, ["_state", "_session"]),
        (discord.InteractionResponse, ["_response_type"]),
        (discord.utils, ["_to_json", "_from_json"]),
        (discord.VoiceClient, ["warn_nacl", "warn_dave"]),
    ]:
        for name in names:
            assert hasattr(owner, name), f"{CHANGED}{owner!r} has no {name}"


def test_roles_are_known_without_the_cache(client):
    state = client._connection
    server = discord.Guild(data={"id": "1"}, state=state)
    ann = discord.Member(data=member("ann") | {"roles": ["7", "5"]}, guild=server, state=state)
    assert sorted(discord_internals.role_ids(ann)) == [5, 7], f"{CHANGED}role_ids"
    assert not discord_internals.role_ids(discord.User(data=user("ann"), state=state))


def test_a_login_is_heard_and_still_parsed(client):
    heard, parsers = [], client._connection.parsers
    assert "READY" in parsers, f"{CHANGED}READY has no parser"
    parsers["READY"] = lambda data: heard.append("parsed")
    discord_internals.on_login(client, lambda *login: heard.append(login))
    parsers["READY"]({"shard": [1, 2], "guilds": [{"id": "9", "unavailable": True}]})
    assert heard == [(1, [9]), "parsed"]
    gateway = inspect.getsource(discord.gateway.DiscordWebSocket)
    assert "_connection.parsers" in gateway, f"{CHANGED}the gateway has other parsers"


def test_a_drawn_view_is_sent_as_it_is():
    view = discord_internals.DrawnView(ROWS)
    message = handle_message_parameters(view=view).payload
    answer = interaction_message_response_params(type=4, view=view).payload["data"]
    assert message["components"] == answer["components"] == ROWS, f"{CHANGED}DrawnView"


@pytest.mark.parametrize(
    "sender",
    [
        discord.abc.Messageable.send,
        discord.PartialMessage.edit,
        discord.Webhook.send,
        discord.InteractionResponse.send_message,
        discord.InteractionResponse.edit_message,
        discord.Interaction.edit_original_response,
        handle_message_parameters,
        interaction_message_response_params,
    ],
    ids=lambda sender: sender.__qualname__,
)
def test_sending_asks_a_view_only_what_a_drawn_one_can_answer(sender):
    asked = set(re.findall(r"\bview\.(?!__class__)(\w+)", inspect.getsource(sender)))
    unknown = asked - set(vars(discord_internals.DrawnView))
    assert not unknown, f"{CHANGED}DrawnView lacks {unknown}"
