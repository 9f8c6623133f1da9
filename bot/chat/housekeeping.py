"""What belongs to no feature: the clocks' start and stop, the daily backup, and stale caches."""

import logging

import discord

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


@feature.gateway
async def on_shard_ready(services: Services, shard: int) -> None:
    """A server whose outage began before the bot connected is simply never announced."""
    for server in services.client.guilds:
        if server.unavailable and server.shard_id == shard:
            await on_guild_unavailable(services, server)


@feature.gateway
async def on_guild_unavailable(services: Services, server: discord.Guild) -> None:
    log.warning("server %d is unavailable: its clocks stop until it is back", server.id)
    services.app.outage.begin_in(server.id, now())
    services.scheduler.wake(follow_servers, services)


@feature.in_a_server("on_guild_available", "on_guild_join", "on_guild_remove")
async def notice_a_return(services: Services, server_id: int) -> None:
    if server_id in services.app.outage.servers:
        services.scheduler.wake(follow_servers, services)


@feature.duty
async def follow_servers(services: Services) -> None:
    def is_unavailable(server_id: int) -> bool:
        server = services.client.get_guild(server_id)
        return bool(server and server.unavailable)

    await lost_time.follow_servers(services.app, is_unavailable, now())
