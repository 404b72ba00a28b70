"""Drives the real bot from outside its process, over real sockets on 127.0.0.1.

    async with Wire(servers=200) as wire:
        await wire.start(["roundkeeper", "run"], ROUNDKEEPER_DATABASE="table.db")
        reply = await wire.slash("ann", "/roll dice:2d6")
        assert not wire.faults()

It shows what simcord cannot: login, shards, load, memory and `kill -9`. It has no permission checks
or threads. `cpu_s` and `memory_mb` need Linux.
"""

import asyncio
import itertools
import os
import shlex
import sys
import time
from pathlib import Path
from typing import Any

from tests.wire.faults import against_schema, past_limits
from tests.wire.loopback import Loopback, Reply, is_board, without_files
from tests.wire.payloads import (
    APP,
    BOT,
    PEOPLE,
    Json,
    channel,
    channel_id,
    ids,
    member,
    server_id,
    user,
    walk,
)

HERE = Path(__file__).resolve().parent
FLOOR_BOT = HERE / "floor_bot.py"
ROUNDKEEPER = [sys.executable, "-m", "bot", "run"]


class Wire(Loopback):
    """`async with Wire() as wire`, then `start`, `slash`, `press`, `kill`."""

    def __init__(self, servers: int = 1, shards: int = 1) -> None:
        super().__init__(servers, shards)
        self.processes: list[asyncio.subprocess.Process] = []
        # Servers that have not installed the app, where people use their own installs.
        self.personal: set[int] = set()
        # Whether `server=None` is a group DM, not a DM with the bot.
        self.group_dm = False

    async def __aexit__(self, *_: object) -> None:
        await self.kill()
        await super().__aexit__()

    # The bot's process.

    async def start(
        self, argv: list[str], *, shards_up: int | None = None, log: Any = None, **env: str
    ) -> float:
        """Run the bot and wait until its shards have identified; returns the seconds that took."""
        began = time.perf_counter()
        process = await self.launch(argv, log=log, **env)
        while len(self._sockets) < (shards_up or self.shards) or not self.commands:
            if process.returncode is not None or time.perf_counter() - began > 60:
                raise RuntimeError(f"the bot did not come up (exit status {process.returncode})")
            await asyncio.sleep(0.01)
        return time.perf_counter() - began

    async def launch(
        self, argv: list[str], *, log: Any = None, **env: str
    ) -> asyncio.subprocess.Process:
        """Run the bot, without waiting for it."""
        env = {**os.environ, "DISCORD_TOKEN": "wire.test.token", **env, "WIRE_PORT": str(self.port)}
        # Set last, so that nothing can drop sitecustomize.py, which keeps the bot on loopback.
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [str(HERE), env.get("PYTHONPATH")]))
        log = log or asyncio.subprocess.DEVNULL
        process = await asyncio.create_subprocess_exec(*argv, env=env, stdout=log, stderr=log)
        self.processes.append(process)
        return process

    async def kill(self) -> None:
        """SIGKILL every process that `start` began."""
        for process in self.processes:
            if process.returncode is None:
                process.kill()
            await process.wait()
        self.processes.clear()
        self._sockets.clear()

    def cpu_s(self) -> float:
        fields = Path(f"/proc/{self.processes[-1].pid}/stat").read_text().rsplit(")", 1)[1].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")

    def memory_mb(self) -> float:
        pages = int(Path(f"/proc/{self.processes[-1].pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 1e6

    # What people do. `server=None` is a DM.

    async def slash(
        self,
        who: str,
        line: str,
        /,
        *,
        server: int | None = 0,
        room: int = 0,
        focus: str | None = None,
        timeout: float = 5,
        **values: Any,
    ) -> Reply:
        """Type `/init add name:Goblin count:2`. With `focus`, ask for that option's choices."""
        words = shlex.split(line)
        path = [
            word.lstrip("/") for word in itertools.takewhile(lambda word: ":" not in word, words)
        ]
        values = {**dict(word.split(":", 1) for word in words[len(path) :]), **values}
        spec: Json = {"options": self.commands}
        data: Json = {}
        node = None
        for name in path:
            spec = self._named(spec, name, line)
            if node is None:
                node = data
                data.update(id=spec["id"], name=name, type=1, options=[])
            else:
                node["options"].append({"name": name, "type": spec["type"], "options": []})
                node = node["options"][0]
        for name, value in values.items():
            option = self._named(spec, name, line)
            node["options"].append(
                {
                    "name": name,
                    "type": option["type"],
                    "focused": name == focus,
                    "value": self._option_value(option, value, data),
                }
            )
        missing = [
            o["name"]
            for o in spec.get("options", [])
            if o.get("required") and o["name"] not in values
        ]
        if missing and not focus:
            raise LookupError(f"{line}: also requires {missing}")
        return await self._interact(who, 4 if focus else 2, data, server, room, timeout)

    async def press(
        self,
        who: str,
        label: str,
        *,
        server: int | None = 0,
        room: int = 0,
        message: Json | None = None,
        timeout: float = 5,
    ) -> Reply:
        """Press the newest enabled button in the channel whose label starts with `label`."""
        here = PEOPLE[who] + 100 if server is None else channel_id(server, room)
        if not (found := self.button(label, here, message)):
            raise LookupError(f"no button {label!r}")
        item, message = found
        data = {"custom_id": item["custom_id"], "component_type": 2}
        return await self._interact(who, 3, data, server, room, timeout, message)

    def button(
        self, label: str, channel: int, message: Json | None = None
    ) -> tuple[Json, Json] | None:
        """The button that `press` would use, and its message."""
        for found in [message] if message else reversed(self.messages.values()):
            for item in walk(found["components"]) if found["channel_id"] == str(channel) else ():
                if (
                    item.get("type") == 2
                    and not item.get("disabled")
                    and (item.get("label") or "").startswith(label)
                ):
                    return item, found
        return None

    async def choose(self, who: str, message: Json, label: str, *, server: int | None = 0) -> Reply:
        """Choose the first option on a message whose label starts with `label`."""
        for menu in (item for item in walk(message["components"]) if item.get("type") == 3):
            for option in menu["options"]:
                if option["label"].startswith(label):
                    data = {"custom_id": menu["custom_id"], "component_type": 3}
                    data["values"] = [option["value"]]
                    return await self._interact(who, 3, data, server, 0, 30, message)
        raise LookupError(f"no option {label!r}")

    async def fill(self, who: str, opened: Reply, *, server: int | None = 0, **typed: str) -> Reply:
        """Send the form that an earlier press opened, with text for its boxes by their ids."""
        fields = []
        for label in opened.data["components"]:
            key, kind = label["component"]["custom_id"], label["component"]["type"]
            given = {"value": typed.pop(key, "")} if kind == 4 else {"values": []}
            fields.append({"type": 18, "component": {"type": kind, "custom_id": key, **given}})
        if typed:
            raise LookupError(f"the form has no {list(typed)}")
        data = {"custom_id": opened.data["custom_id"], "components": fields}
        return await self._interact(who, 5, data, server, 0, 30, opened.pressed)

    def forget(self) -> None:
        """For a long run: drop finished interactions, and every message but the boards."""
        self.bodies.clear()
        self._replies.clear()
        self._awaiting.clear()
        self.messages = {key: m for key, m in self.messages.items() if is_board(m)}

    def faults(self) -> list[str]:
        """Requests that Discord would reject, and interactions acknowledged late or never."""
        found = [f"unknown route {route}" for route in self.unknown_routes]
        found += [
            "not acknowledged in 3 s"
            for token, reply in self._replies.items()
            if (reply.acknowledged_s or 9) > 3 and token not in self.expired
        ]
        return [*found, *past_limits(self.bodies, self.commands), *against_schema(self.bodies)]

    @staticmethod
    def _named(parent: Json, name: str, line: str) -> Json:
        for child in parent.get("options", []):
            if child["name"] == name:
                return child
        raise LookupError(f"{line}: nothing is called {name!r}")

    def _option_value(self, option: Json, value: Any, data: Json) -> Any:
        resolved = data.setdefault("resolved", {})
        if choices := option.get("choices"):
            for choice in choices:
                if str(value).lower() in (choice["name"].lower(), str(choice["value"]).lower()):
                    return choice["value"]
            raise LookupError(f"{option['name']} has no choice {value!r}")
        match option["type"]:
            case 4:
                return int(value)
            case 5:
                return str(value).lower() == "true"
            case 6 | 9:
                resolved.setdefault("users", {})[str(PEOPLE[value])] = user(value)
                resolved.setdefault("members", {})[str(PEOPLE[value])] = member(value)
                return str(PEOPLE[value])
            case 10:
                return float(value)
            case 11:
                file_id, content = str(next(ids)), Path(value).read_bytes()
                self._files[file_id] = content
                url = f"http://127.0.0.1:{self.port}/files/{file_id}"
                resolved.setdefault("attachments", {})[file_id] = {
                    "id": file_id,
                    "filename": Path(value).name,
                    "size": len(content),
                    "url": url,
                    "proxy_url": url,
                }
                return file_id
        return value

    async def _interact(
        self,
        who: str,
        kind: int,
        data: Json,
        server: int | None,
        room: int,
        timeout: float,
        message: Json | None = None,
    ) -> Reply:
        token = str(next(ids))
        event: Json = {
            "id": token,
            "token": token,
            "application_id": str(APP),
            "type": kind,
            "data": data,
            "version": 1,
            "locale": "en-GB",
            "attachment_size_limit": 10 << 20,
            "app_permissions": BOT,
        }
        if server is None:
            event |= {
                "user": user(who),
                "context": 1,
                "authorizing_integration_owners": {"0": "0"},
                "channel": {"id": str(PEOPLE[who] + 100), "type": 1, "recipients": [user(who)]},
            }
        else:
            guild = str(server_id(server))
            event |= {
                "member": member(who),
                "context": 0,
                "guild_id": guild,
                "channel": channel(server, room),
                "authorizing_integration_owners": {"0": guild},
            }
        if server in self.personal or (server is None and self.group_dm):
            event["authorizing_integration_owners"] = {"1": str(PEOPLE[who])}
        if server is None and self.group_dm:
            event["context"] = 2
            event["channel"] |= {"type": 3, "owner_id": str(PEOPLE[who]), "name": "Friends"}
        event["channel_id"] = event["channel"]["id"]
        if message:
            event["message"] = without_files(message)
        reply = self._replies[token] = Reply(int(event["channel_id"]), message)
        await self._dispatch(
            0 if server is None else self._shard_of(server), "INTERACTION_CREATE", event
        )
        # Python 3.11's wait_for can swallow a cancellation.
        async with asyncio.timeout(timeout):
            await reply.done.wait()
        return reply
