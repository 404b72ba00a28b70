"""The people, servers and channels of the loopback Discord, as JSON."""

import itertools
import time
from typing import Any

Json = dict[str, Any]
APP = 900_000_000_000_000_001
PEOPLE = {
    name: 800_000_000_000_000_001 + n for n, name in enumerate(("gm", "ann", "bob", "cat", "dan"))
}
MANAGER, MEMBER, BOT = str((1 << 53) - 1), str(0x40_8001_CC40), "2252074691709952"
# View, send, embed, attach, read history, and send in threads.
NEEDED = sum(1 << bit for bit in (10, 11, 14, 15, 16, 38))
PIN_MESSAGES = 1 << 51
EPHEMERAL = 64
STAMP = "2027-01-01T00:00:00+00:00"
ids = itertools.count(((int(time.time() * 1000) - 1_420_070_400_000) << 22), 1 << 12)


def server_id(number: int) -> int:
    """Consecutive servers fall on consecutive shards."""
    return (200_000_000_000 + number) << 22


def channel_id(server: int, number: int = 0) -> int:
    return server_id(server) + 1 + number


def user(name: str) -> Json:
    return {
        "id": str(PEOPLE.get(name, APP)),
        "username": name,
        "global_name": name,
        "discriminator": "0",
        "avatar": None,
        "bot": name not in PEOPLE,
    }


def install(scopes: list[str], permissions: int | str = 0) -> Json:
    return {"oauth2_install_params": {"scopes": scopes, "permissions": str(permissions)}}


def application() -> Json:
    """An application that is set up as it should be."""
    return {
        "id": str(APP),
        "name": "Roundkeeper",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user("gm"),
        "team": None,
        "verify_key": "0",
        "flags": 0,
        "interactions_endpoint_url": None,
        "integration_types_config": {
            "0": install(["applications.commands", "bot"], NEEDED | PIN_MESSAGES),
            "1": install(["applications.commands"]),
        },
    }


def member(name: str) -> Json:
    return {
        "user": user(name),
        "roles": [],
        "joined_at": STAMP,
        "flags": 0,
        "deaf": False,
        "mute": False,
        "permissions": MANAGER if name == "gm" else MEMBER,
    }


def channel(server: int, number: int) -> Json:
    return {
        "id": str(channel_id(server, number)),
        "type": 0,
        "name": f"table-{number}",
        "position": number,
        "guild_id": str(server_id(server)),
        "permission_overwrites": [],
    }


def walk(node: Any):
    """Every dict inside a JSON value."""
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from walk(child)


def text_of(message: Json) -> str:
    keys = ("content", "title", "description", "name", "value", "text", "label")
    shown = {key: message.get(key) for key in ("content", "embeds", "components")}
    return "\n".join(d[k] for d in walk(shown) for k in keys if isinstance(d.get(k), str) and d[k])
