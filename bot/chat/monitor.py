"""The optional `/health` and `/metrics` endpoints."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import discord
import prometheus_client as prometheus
from aiohttp import web

from bot.config import BadConfig, Config
from bot.core import upkeep
from bot.core.app import App
from storage.errors import StorageUnavailable


class Metrics:
    def __init__(self) -> None:
        # The interactions that are being handled.
        self.in_hand = 0
        self.registry = prometheus.CollectorRegistry()
        self.interactions = prometheus.Histogram(
            "paper_soccer_interaction_seconds",
            "From an interaction's arrival to the end of its handling",
            buckets=(0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10),
            registry=self.registry,
        )
        self.failures = prometheus.Counter(
            "paper_soccer_interaction_failures",
            "Interactions that failed: busy, storage, discord or bug",
            ["cause"],
            registry=self.registry,
        )

    def gauge(self, name: str, meaning: str) -> prometheus.Gauge:
        return prometheus.Gauge(f"paper_soccer_{name}", meaning, registry=self.registry)


@asynccontextmanager
async def monitoring(
    client: discord.Client, config: Config, app: App, metrics: Metrics
) -> AsyncIterator[None]:
    prometheus.ProcessCollector(registry=metrics.registry)
    playing = metrics.gauge("matches_playing", "Matches that are running")
    for name, meaning, read in (
        ("interactions_in_hand", "Interactions being handled", lambda: metrics.in_hand),
        ("engine_queue", "Jobs that wait for the engine", lambda: app.engines.waiting),
        ("gateway_latency_seconds", "The gateway's heartbeat delay", lambda: client.latency),
        ("outage", "1 while players cannot move", lambda: bool(app.outage.causes)),
    ):
        metrics.gauge(name, meaning).set_function(read)

    async def health(_: web.Request) -> web.Response:
        causes = await upkeep.troubles(app)
        body = {"ok": not causes, "waiting_for": causes}
        return web.json_response(body, status=503 if causes else 200)

    async def scrape(_: web.Request) -> web.Response:
        with suppress(StorageUnavailable):  # The other figures matter most just then.
            playing.set(await upkeep.count_playing(app))
        headers = {"Content-Type": prometheus.CONTENT_TYPE_LATEST}
        return web.Response(body=prometheus.generate_latest(metrics.registry), headers=headers)

    site = web.Application()
    site.add_routes([web.get("/health", health), web.get("/metrics", scrape)])
    runner = web.AppRunner(site, access_log=None, shutdown_timeout=0.2)
    await runner.setup()
    host, port = config.monitor_host, config.monitor_port
    try:
        try:
            await web.TCPSite(runner, host, port).start()
        except OSError as error:
            raise BadConfig(
                f"cannot listen on {host}:{port} ({error.strerror}): "
                "change MONITOR_HOST or MONITOR_PORT"
            ) from error
        yield
    finally:
        await runner.cleanup()
