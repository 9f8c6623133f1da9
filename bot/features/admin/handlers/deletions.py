"""Notices that a channel or a role in the settings is deleted, even while the bot is down."""

import asyncio

import discord

from bot.chat.feature import Feature
from bot.chat.services import Services
from bot.chat.tasks import RETRY_SECONDS, now
from bot.chat.traffic import SEND_ERRORS, in_time, is_passing
from bot.features.admin import deletions

feature = Feature()


@feature.duty
async def check_every_server(services: Services) -> None:
    for server in services.client.guilds:
        if again_at := await check(services, server.id):
            services.scheduler.wake_at(again_at, check, services, server.id)
        await asyncio.sleep(0)  # Most checks wait for nothing, and there may be thousands.


async def check(services: Services, chat_id: int) -> float | None:
    server = services.client.get_guild(chat_id)
    if not server or server.unavailable:
        return None
    channels, roles = await deletions.named_in_settings(services.app, chat_id)
    deleted, again_at = [each for each in roles if not server.get_role(each)], None
    # An archived thread is missing from the cache too, so only Discord's word counts.
    for channel_id in [each for each in channels if not server.get_channel_or_thread(each)]:
        try:
            await in_time(server.fetch_channel(channel_id))
        except discord.NotFound:
            deleted.append(channel_id)
        except SEND_ERRORS as error:
            again_at = now() + RETRY_SECONDS if is_passing(error) else again_at
    for deleted_id in deleted:
        await deletions.note_deleted(services.app, chat_id, deleted_id, now())
    return again_at


@feature.in_a_server(
    "on_guild_available",
    "on_guild_join",
    "on_guild_channel_delete",
    "on_raw_thread_delete",
    "on_guild_role_delete",
)
async def check_soon(services: Services, chat_id: int) -> None:
    services.scheduler.wake(check, services, chat_id)
