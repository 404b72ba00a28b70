"""The health endpoint and Prometheus metrics. Nothing imports this unless a port is set."""

import asyncio
import math
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import click
from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from bot.client import Roundkeeper
from bot.storage.database import reason
from cogs.runtime.exchange import Exchange
from rules.service.storage.store import Unavailable

PING_SECONDS = 3
_BUCKETS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10, 30)


class Monitor:
    def __init__(self, bot: Roundkeeper) -> None:
        self._bot = bot
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        ours: dict[str, Any] = {"namespace": "roundkeeper", "registry": registry}
        self._count = Counter(
            "interactions", "Commands and presses, by outcome.", ["command", "outcome"], **ours
        )
        self._seconds = Histogram(
            "interaction_seconds", "From arrival to the last reply.", buckets=_BUCKETS, **ours
        )
        self._database = Gauge("database_up", "Whether the database is usable.", **ours)
        for name, about, read in (
            ("servers", "Servers on this process's shards.", lambda: len(bot.guilds)),
            ("shards_connected", "Shards whose gateway is up.", lambda: len(bot.connected)),
            ("gateway_latency_seconds", "Mean heartbeat time.", lambda: _finite(bot.latency)),
            ("in_flight", "Work under way.", lambda: sum(not t.done() for t in bot.in_flight)),
            ("cache_bytes", "Stored JSON in memory.", lambda: bot.store and bot.store.cached_bytes),
            ("backup_checked_seconds", "When the day last had its backup.", lambda: bot.backed_up),
        ):
            Gauge(name, about, **ours).set_function(read)  # type: ignore[arg-type]

    def meter(self, here: Exchange, task: asyncio.Task[Any]) -> None:
        # Labels come from our own command names, never from what somebody sent.
        command, began = here.interaction.command, time.perf_counter()
        name = command.qualified_name if command else "control"

        def done(_: object) -> None:
            self._count.labels(name, here.outcome).inc()
            self._seconds.observe(time.perf_counter() - began)

        task.add_done_callback(done)

    async def _database_up(self) -> bool:
        if (store := self._bot.store) is None:
            return False
        try:
            await asyncio.wait_for(store.ping(), PING_SECONDS)
        except (Unavailable, TimeoutError):
            return False
        return True

    async def health(self, _: web.Request) -> web.Response:
        bot = self._bot
        shards = bot.shard_ids or range(bot.shard_count or 1)
        checks = {
            "database": await self._database_up(),
            "gateway": bot.connected.issuperset(shards),
            "accepting": not bot.stopping,
        }
        return web.json_response(checks, status=200 if all(checks.values()) else 503)

    async def metrics(self, _: web.Request) -> web.Response:
        self._database.set(await self._database_up())
        return web.Response(
            body=generate_latest(self._registry), headers={"Content-Type": CONTENT_TYPE_LATEST}
        )


def _finite(seconds: float) -> float:
    return seconds if math.isfinite(seconds) else 0


@asynccontextmanager
async def monitor(bot: Roundkeeper, host: str, port: int) -> AsyncIterator[None]:
    watching, app = Monitor(bot), web.Application()
    app.add_routes(
        [
            web.get("/health", watching.health),
            web.get("/healthz", watching.health),
            web.get("/metrics", watching.metrics),
        ]
    )
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise click.ClickException(
                f"Metrics cannot be served on {host}, port {port}: {reason(error)}. "
                "Change ROUNDKEEPER_METRICS_PORT or ROUNDKEEPER_METRICS_HOST."
            ) from None
        bot.meter = watching.meter
        yield
    finally:
        await runner.cleanup()
