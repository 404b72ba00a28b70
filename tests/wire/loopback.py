"""Discord's side of the wire: a gateway and a REST API on 127.0.0.1."""

import asyncio
import itertools
import json
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field
from typing import Any, Self

from aiohttp import web

from tests.wire.payloads import (
    APP,
    BOT,
    EPHEMERAL,
    PEOPLE,
    STAMP,
    Json,
    application,
    channel,
    ids,
    member,
    server_id,
    text_of,
    user,
)


@dataclass
class Reply:
    """What one interaction got back."""

    channel: int
    pressed: Json | None = None
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_s: float | None = None
    answered_s: float | None = None
    messages: list[Json] = field(default_factory=list)
    data: Json = field(default_factory=dict)  # Autocomplete choices, or a modal.
    done: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self) -> str:
        return "\n".join(text_of(message) for message in self.messages)

    @property
    def private(self) -> bool:
        return bool(self.messages) and all(m["flags"] & EPHEMERAL for m in self.messages)

    def finish(self) -> None:
        if not self.done.is_set():
            self.answered_s = time.perf_counter() - self.sent_at
            self.done.set()


def is_board(message: Json) -> bool:
    return any(embed.get("title", "").startswith("⚔") for embed in message["embeds"])


def without_files(answer: Any) -> Any:
    """Discord never sends a file's bytes back with its message."""
    if not isinstance(answer, dict):
        return answer
    return {key: without_files(value) for key, value in answer.items() if key != "files"}


class Loopback:
    def __init__(self, servers: int = 1, shards: int = 1) -> None:
        self.servers, self.shards = servers, shards
        self.commands: list[Json] = []
        self.messages: dict[str, Json] = {}
        self.application = application()
        # The methods of all requests, and the statuses with which to fail some, by their last word.
        self.methods: set[str] = set()
        self.failing: dict[str, int] = {}
        self.bodies: list[tuple[str, Any]] = []
        self.unknown_routes: list[str] = []
        self.intents: int | None = None
        self._replies: dict[str, Reply] = {}
        self._sockets: dict[int, web.WebSocketResponse] = {}
        self._files: dict[str, bytes] = {}
        self._sequence = itertools.count(1)
        # Faults to set: servers that removed the bot or are in an outage, and a bad token.
        self.removed: set[int] = set()
        self.outage: set[int] = set()
        self.rejects_token = False
        self.logins_left = 1000
        # The bot's upload speed. A first answer that would take over 3 s to arrive is too late.
        self.bytes_a_second = float("inf")
        # How long ago new messages seem to have been posted.
        self.message_age_s = 0
        # Whether edits are answered as if old messages had used up their ration; and how many were.
        self.edits_capped, self.edits_refused = False, 0
        self.pinned: set[str] = set()
        # By channel, the notices of pins; and the interactions whose result may be posted there.
        self.pin_notices: dict[str, dict[str, Json]] = defaultdict(dict)
        self._awaiting: dict[int, deque[Reply]] = defaultdict(deque)
        # How many times each event is delivered.
        self.deliveries = 1
        # Interactions whose three seconds are up.
        self.expired: set[str] = set()
        # While cleared, a shard that reconnects waits. Otherwise it resumes if `resumable`.
        self.gateway_open = asyncio.Event()
        self.gateway_open.set()
        self.resumable = True
        self._missed: dict[int, list[tuple[str, Json]]] = {}

    async def __aenter__(self) -> Self:
        app = web.Application(client_max_size=25 << 20)
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/gateway/", self._gateway),
                web.get("/files/{id}", self._file),
                web.route("*", "/api/{path:.*}", self._rest),
            ]
        )
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._runner.cleanup()

    def _shard_of(self, server: int) -> int:
        return (server_id(server) >> 22) % self.shards

    async def _dispatch(self, shard: int, name: str, data: Json) -> None:
        if shard in self._missed:
            self._missed[shard].append((name, data))
            return
        for _ in range(self.deliveries):
            await self._sockets[shard].send_json(
                {"op": 0, "s": next(self._sequence), "t": name, "d": data}
            )

    async def drop_gateway(self, shard: int = 0, code: int = 4000) -> None:
        """Close a shard's socket. Events wait until it resumes, and a new login loses them."""
        self._missed[shard] = []
        await self._sockets.pop(shard).close(code=code)

    async def _resume(self, socket: web.WebSocketResponse, shard: int) -> None:
        await self.gateway_open.wait()
        if not (self.resumable and shard in self._missed):
            await socket.send_json({"op": 9, "d": False})
            return
        self._sockets[shard] = socket
        for name, data in [*self._missed.pop(shard), ("RESUMED", {})]:
            await self._dispatch(shard, name, data)

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            packet = json.loads(frame.data) if isinstance(frame.data, str) else {}
            if packet.get("op") == 1:
                await socket.send_json({"op": 11})
            elif packet.get("op") == 6:
                await self._resume(socket, int(packet["d"]["session_id"]))
            elif packet.get("op") == 2:
                await self._identify(socket, packet["d"])
        return socket

    async def _identify(self, socket: web.WebSocketResponse, identify: Json) -> None:
        self.intents = identify.get("intents")
        shard = (identify.get("shard") or [0])[0]
        servers = [n for n in range(self.servers) if self._shard_of(n) == shard]
        servers = [n for n in servers if n not in self.removed]
        self._sockets[shard] = socket
        self._missed.pop(shard, None)
        await self._dispatch(
            shard,
            "READY",
            {
                "v": 10,
                "user": user("Roundkeeper"),
                "session_id": str(shard),
                "shard": [shard, self.shards],
                "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
                "application": {"id": str(APP), "flags": 0},
                "guilds": [{"id": str(server_id(n)), "unavailable": True} for n in servers],
            },
        )
        for n in (n for n in servers if n not in self.outage):
            guild = str(server_id(n))
            await self._dispatch(
                shard,
                "GUILD_CREATE",
                {
                    "id": guild,
                    "name": f"Server {n}",
                    "owner_id": str(PEOPLE["gm"]),
                    "unavailable": False,
                    "member_count": 6,
                    "members": [member("Roundkeeper")],
                    "channels": [channel(n, r) for r in range(3)],
                    "roles": [{"id": guild, "name": "@everyone", "permissions": BOT}],
                },
            )

    async def _file(self, request: web.Request) -> web.Response:
        return web.Response(body=self._files[request.match_info["id"]])

    def _post(self, where: int | str, body: Json, message: Json | None = None) -> Json:
        """Store a new message, or apply an edit to `message`."""
        if message is None:
            message = {
                "id": str(next(ids) - (self.message_age_s * 1000 << 22)),
                "channel_id": str(where),
                "author": user("Roundkeeper"),
                "type": 0,
                "content": "",
                "embeds": [],
                "components": [],
                "attachments": [],
                "mentions": [],
                "mention_roles": [],
                "mention_everyone": False,
                "pinned": False,
                "tts": False,
                "timestamp": STAMP,
                "edited_timestamp": None,
                "flags": body.get("flags") or 0,
            }
            self.messages[message["id"]] = message
        for key, empty in (
            ("content", ""),
            ("embeds", []),
            ("components", []),
            ("files", {}),
            ("allowed_mentions", None),
        ):
            if key in body:
                message[key] = body[key] or empty
        return message

    async def _body(self, request: web.Request) -> Any:
        if request.content_type != "multipart/form-data":
            return await request.json() if request.can_read_body else {}
        form = await request.post()
        files = {
            f.filename: f.file.read().decode("latin-1")
            for f in form.values()
            if isinstance(f, web.FileField)
        }
        body = json.loads(form["payload_json"])
        (body.get("data") or body)["files"] = files
        return body

    def _callback(self, token: str, body: Json) -> tuple[int, Any]:
        reply, kind, data = self._replies[token], body["type"], body.get("data") or {}
        if sum(map(len, data.get("files", {}).values())) > 3 * self.bytes_a_second:
            self.expired.add(token)
        if token in self.expired:
            reply.finish()
            return 404, {"code": 10062, "message": "Unknown interaction"}
        if reply.acknowledged_s is not None:
            return 400, {"code": 40060, "message": "Interaction has already been acknowledged."}
        reply.acknowledged_s = time.perf_counter() - reply.sent_at
        resource: Json = {"type": kind}
        if kind in (4, 5, 7):
            resource["message"] = self._post(
                reply.channel, data, reply.pressed if kind == 7 else None
            )
            reply.messages.append(resource["message"])
        elif kind in (8, 9):
            reply.data = data
        elif kind == 6:
            self._awaiting[reply.channel].append(reply)
        if kind not in (5, 6):
            reply.finish()
        about = {"id": token, "type": 2, "response_message_loading": kind == 5}
        if reply.messages:
            about["response_message_id"] = reply.messages[0]["id"]
        return 200, {"interaction": about, "resource": resource}

    def _webhook(self, method: str, reply: Reply, which: str | None, body: Json) -> tuple[int, Any]:
        original = reply.messages[0] if reply.messages else reply.pressed
        if method == "POST":
            # A first follow-up fills the placeholder.
            placeholder = reply.messages and not reply.done.is_set()
            message = self._post(reply.channel, body, original if placeholder else None)
        else:
            message = original if which == "@original" else self.messages[which]
            if method == "DELETE":
                self.messages.pop(message["id"], None)
                return 204, None
            self._post(reply.channel, body, message)
            if body.get("content") == "Done.":
                self._awaiting[reply.channel].append(reply)
        if method != "GET":
            if all(m is not message for m in reply.messages):
                reply.messages.append(message)
            reply.finish()
        return 200, message

    def _send(self, where: str, body: Json) -> Json:
        """Post in a channel. Unless it is a board, it answers whoever has waited longest."""
        message, waiting = self._post(where, body), self._awaiting[int(where)]
        while waiting and not is_board(message):
            reply = waiting.popleft()
            if not reply.done.is_set() or reply.text == "Done.":
                reply.messages.append(message)
                reply.finish()
                break
        return message

    def _pin(self, where: str, which: str) -> None:
        self.pinned.add(which)
        notice = self.messages.pop(self._post(where, {})["id"]) | {"type": 6}
        self.pin_notices[where][notice["id"]] = notice

    def _asks_for_an_install_that_is_off(self, commands: list[Json]) -> bool:
        allowed = self.application.get("integration_types_config") or {"0": {}}
        return any(
            str(k) not in allowed for c in commands for k in c.get("integration_types") or ()
        )

    def _route(self, method: str, path: list[str], body: Any) -> tuple[str | None, tuple[int, Any]]:
        """The schema that the body must meet, and the status and JSON to answer with."""
        self.methods.add(method)
        if status := self.failing.get(path[-1]):
            return None, (status, {"code": 0, "message": f"{status}: Failed"})
        match method, path:
            case "POST", ["interactions", _, token, "callback"]:
                return "callback", self._callback(token, body)
            case _, ["webhooks", _, token, *rest]:
                schema = {"POST": "followup", "PATCH": "edit_reply"}.get(method)
                return schema, self._webhook(
                    method, self._replies[token], rest[-1] if rest else None, body
                )
            case "POST", ["channels", where, "messages"]:
                return "send", (200, self._send(where, body))
            case "PUT", ["channels", where, "messages", "pins", which]:
                self._pin(where, which)
                return None, (204, None)
            case "GET", ["channels", where, "messages"]:
                return None, (200, list(self.pin_notices[where].values())[::-1])
            case "DELETE", ["channels", where, "messages", which] if (
                which in self.pin_notices[where]
            ):
                del self.pin_notices[where][which]
                return None, (204, None)
            case "PATCH", ["channels", _, "messages", _] if self.edits_capped:
                self.edits_refused += 1
                return "edit", (
                    429,
                    {"code": 30046, "message": "Too many edits", "retry_after": 0.01},
                )
            case _, ["channels", _, "messages", which] if which not in self.messages:
                return None, (404, {"code": 10008, "message": "Unknown Message"})
            case "DELETE", ["channels", _, "messages", which]:
                del self.messages[which]
                self.pinned.discard(which)
                return None, (204, None)
            case _, ["channels", where, "messages", which]:
                return "edit" if method == "PATCH" else None, (
                    200,
                    self._post(where, body, self.messages[which]),
                )
            case "PUT", [*_, "commands"] if self._asks_for_an_install_that_is_off(body):
                return "commands", (400, {"code": 50035, "message": "Invalid Form Body"})
            case "PUT", ["applications", *_, "commands"]:
                self.commands = [
                    {
                        "description": "",
                        **command,
                        "id": str(next(ids)),
                        "version": "1",
                        "application_id": str(APP),
                    }
                    for command in body
                ]
                return "commands", (200, self.commands)
            case "GET", ["applications", *_, "commands"]:
                return None, (200, self.commands)
            case "GET", ["users", "@me"] if self.rejects_token:
                return None, (401, {"code": 0, "message": "401: Unauthorized"})
            case "GET", ["users", "@me"]:
                return None, (200, user("Roundkeeper"))
            case "GET", ["users", who] | ["guilds", _, "members", who] if (
                int(who) not in PEOPLE.values()
            ):
                return None, (404, {"code": 10013, "message": "Unknown User"})
            case "GET", ["users", who]:
                return None, (200, user(next(n for n, i in PEOPLE.items() if i == int(who))))
            case "POST", ["users", "@me", "channels"]:
                name = next(n for n, i in PEOPLE.items() if i == int(body["recipient_id"]))
                return None, (
                    200,
                    {"id": str(PEOPLE[name] + 100), "type": 1, "recipients": [user(name)]},
                )
            case "GET", ["guilds", guild]:
                everyone = {"id": guild, "name": "@everyone", "permissions": BOT}
                return None, (200, {"id": guild, "name": "Server", "roles": [everyone]})
            case "GET", ["guilds", _, "members", who]:
                return None, (200, member(next(n for n, i in PEOPLE.items() if i == int(who))))
            case "GET", [*_, "applications", "@me"]:
                return None, (200, self.application)
            case "GET", ["gateway", *_]:
                limit = {"total": 1000, "remaining": self.logins_left, "max_concurrency": 16}
                limit["reset_after"] = 86_400_000
                return None, (
                    200,
                    {
                        "url": f"ws://127.0.0.1:{self.port}/gateway",
                        "shards": self.shards,
                        "session_start_limit": limit,
                    },
                )
        self.unknown_routes.append(f"{method} /{'/'.join(path)}")
        return None, (404, {"code": 0, "message": "404: Not Found"})

    async def _rest(self, request: web.Request) -> web.Response:
        try:
            body = await self._body(request)
        except ConnectionResetError:
            # The bot was killed part of the way through an upload.
            return web.Response(status=400)
        schema, (status, answer) = self._route(
            request.method, request.match_info["path"].split("/"), body
        )
        if schema:
            self.bodies.append((schema, body))
        if answer is None:
            return web.Response(status=status)
        # discord.py decodes JSON only under this exact content type, and retries a 429 only if
        # it has a Via header.
        return web.Response(
            status=status,
            body=json.dumps(without_files(answer)).encode(),
            content_type="application/json",
            headers={"Via": "1.1 google"},
        )
