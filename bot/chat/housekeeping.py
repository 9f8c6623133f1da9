"""What belongs to no feature: the clocks' start and stop, the daily backup, and stale caches."""

import logging

from bot.chat.feature import Feature
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.core import upkeep
from bot.core.downtime import Cause, shard_cause
from bot.match import lost_time

feature = Feature()

# A start has boards to redraw, so the copy waits.
_DELAY_SECONDS = 300.0


@feature.gateway
async def on_ready(services: Services) -> None:
    if Cause.START_UP in services.app.outage.causes:
        services.scheduler.wake(_start_clocks, services)
    if services.config.backups_kept:
        services.scheduler.wake_at(now() + _DELAY_SECONDS, copy_database, services)


async def copy_database(services: Services) -> float:
    return await upkeep.copy_database(services.app, services.config.backups_kept, now())


log = logging.getLogger(__name__)


async def _start_clocks(services: Services) -> None:
    await lost_time.start_after_start_up(services.app, now())
    log.info("ready in %d servers", len(services.client.guilds))


@feature.gateway
async def on_shard_disconnect(services: Services, shard: int) -> None:
    services.app.outage.begin(shard_cause(shard), now())


@feature.gateway
async def on_shard_resumed(services: Services, shard: int) -> None:
    await lost_time.end_outage(services.app, shard_cause(shard), now())


@feature.gateway
async def on_shard_connect(services: Services, shard: int) -> None:
    await on_shard_resumed(services, shard)


@feature.in_a_server("on_raw_app_command_permissions_update", "on_guild_available", "on_guild_join")
async def forget_command_permissions(services: Services, server_id: int) -> None:
    await services.command_permissions.forget(server_id)
