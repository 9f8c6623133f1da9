"""Reminders and losses on time, and the gateway events that stop and start the clocks."""

import logging
from functools import partial

from bot.chat.board.pings import ping
from bot.chat.feature import Feature
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core.downtime import Cause, shard_cause
from bot.core.events import ClockRunning
from bot.features.board.views import prompts
from bot.match import alarms
from bot.match.alarms import Reminder

log = logging.getLogger(__name__)
feature = Feature()


@feature.duty
async def run_alarms(services: Services) -> float | None:
    def remind(reminder: Reminder) -> None:
        stored, alarm, user_ids = reminder
        page = partial(prompts.reminder, alarm=alarm, user_ids=user_ids)
        if board := stored.board_of(stored.match.to_move):
            ping(services, stored, board, page)

    services.outages.pauses.check()
    return await alarms.run_alarms(services.app, now(), services.outages.check_connection, remind)


@feature.on(ClockRunning)
def set_alarm(services: Services, clock: ClockRunning) -> None:
    services.scheduler.wake_at(clock.alarm_at, run_alarms, services)


@feature.gateway
async def on_ready(services: Services) -> None:
    if Cause.START_UP in services.app.outage.causes:
        services.scheduler.wake(_start_clocks, services)


async def _start_clocks(services: Services) -> None:
    await alarms.start_after_start_up(services.app, now())
    log.info("ready in %d servers", len(services.client.guilds))


@feature.gateway
async def on_shard_disconnect(services: Services, shard: int) -> None:
    services.app.outage.begin(shard_cause(shard), now())


@feature.gateway
async def on_shard_resumed(services: Services, shard: int) -> None:
    await alarms.end_outage(services.app, shard_cause(shard), now())


@feature.gateway
async def on_shard_connect(services: Services, shard: int) -> None:
    await on_shard_resumed(services, shard)
