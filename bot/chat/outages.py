"""Finds out when players cannot play, and when they can again."""

import asyncio
import logging
from collections.abc import Hashable

import discord

from bot.chat import heartbeat
from bot.chat.pacing import hurry
from bot.chat.pauses import PauseWatch
from bot.chat.scheduler import Scheduler
from bot.chat.tasks import RETRY_SECONDS, Tasks, now, retry_time
from bot.chat.traffic import Traffic
from bot.core import upkeep
from bot.core.app import App
from bot.core.downtime import Cause, shard_cause
from bot.core.events import OutageBegan
from bot.match import lost_time

log = logging.getLogger(__name__)


class Outages:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        app: App,
        traffic: Traffic,
        tasks: Tasks,
        scheduler: Scheduler,
    ) -> None:
        self._client, self._app, self._traffic = client, app, traffic
        self._tasks, self._scheduler = tasks, scheduler
        self._began: dict[Hashable, float] = {}
        self._busy_at = 0.0
        self._checking: asyncio.Task[None] | None = None
        self.pauses = PauseWatch(self._paused)
        traffic.on_ban = lambda: app.outage.begin(Cause.DISCORD, now())
        app.events.listen(OutageBegan, self._wait_for_its_end)

    def turned_someone_away(self) -> None:
        self._busy_at = now()
        self._app.outage.begin(Cause.BUSY, now())

    def request_failed(self) -> None:
        """One failure may be one message's trouble, so Discord is asked whether it is up."""
        self._scheduler.wake(self._check_api, True)

    async def check_connection(self) -> None:
        """Before anyone forfeits: could they have been heard? If not, an outage begins.

        All who ask at the same time share one check.
        """
        self.pauses.check()
        if not self._checking or self._checking.done():
            self._checking = asyncio.create_task(self._check_connection())
            self._tasks.watch(self._checking)
        await asyncio.shield(self._checking)

    async def _check_connection(self) -> None:
        try:
            silent = await heartbeat.reconnect_silent_shards(self._client, self._tasks)
        except Exception:
            log.exception("cannot check the gateway; deadlines go on without that check")
            silent = {}
        for shard, seconds in silent.items():
            log.warning("shard %d is silent: clocks stop until it is back", shard)
            self._app.outage.begin(shard_cause(shard), now() - seconds)
        await self._check_api(False)

    async def _check_api(self, ask: bool) -> None:
        worked_at = self._traffic.worked_at
        if Cause.DISCORD in self._app.outage.causes:
            return
        if not await self._traffic.api_answers(self._client, ask=ask):
            log.warning("Discord's API does not answer: clocks stop until it does")
            self._app.outage.begin(Cause.DISCORD, worked_at)

    def _paused(self, since: float) -> None:
        log.warning("%d seconds passed unseen: clocks get them back", now() - since)
        self._app.outage.begin(Cause.PAUSE, since)

    def _wait_for_its_end(self, began: OutageBegan) -> None:
        """Start-up and a shard's outage end with an event from the gateway instead."""
        self._began[began.cause] = now()
        if began.cause == Cause.PAUSE:
            self._scheduler.wake(self._end_if_over, began.cause)
        elif began.cause in (Cause.BUSY, Cause.STORAGE, Cause.DAMAGE, Cause.DISCORD):
            banned = began.cause == Cause.DISCORD and self._traffic.banned
            at = self._traffic.banned_until if banned else now() + RETRY_SECONDS
            self._scheduler.wake_at(at, self._end_if_over, began.cause)

    async def _end_if_over(self, cause: str) -> float | None:
        if cause == Cause.BUSY and now() < self._busy_at + RETRY_SECONDS:
            return self._busy_at + RETRY_SECONDS
        if cause == Cause.DAMAGE and not await upkeep.database_is_sound(self._app):
            return retry_time(self._began[cause])
        if cause == Cause.DISCORD and self._traffic.banned:
            return self._traffic.banned_until
        if cause == Cause.DISCORD and not await self._traffic.api_answers(self._client, ask=True):
            return retry_time(self._began[cause])
        with hurry(False):  # A click may have noticed the outage, and its end wakes everything.
            await lost_time.end_outage(self._app, cause, now())
        return None
