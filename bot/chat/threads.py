"""Threads under the bot's own messages."""

import logging
from typing import Any, Literal

import discord

from bot.chat.traffic import SEND_ERRORS, describe_error, error_code, in_time, is_passing
from bot.core.delivery import Delivery
from storage.values import Place

log = logging.getLogger(__name__)

_UNKNOWN_MESSAGE, _ALREADY_HAS_A_THREAD = 10008, 160004


async def open_thread(
    client: discord.Client, place: Place, name: str, idle_minutes: Literal[60, 10080] | None = None
) -> int | Delivery:
    """Gives its id, or why there is none. By default it is archived as its channel says."""
    usual = getattr(client.get_channel(place.channel_id), "default_auto_archive_duration", 1440)
    minutes: Any = idle_minutes or usual
    channel = client.get_partial_messageable(place.channel_id, guild_id=place.chat_id)
    message = channel.get_partial_message(place.message_id or 0)
    try:
        thread = await in_time(message.create_thread(name=name, auto_archive_duration=minutes))
    except SEND_ERRORS as error:
        if error_code(error) == _ALREADY_HAS_A_THREAD:
            return message.id  # A thread has the id of the message that it is under.
        log.warning("no thread in channel %d: %s", place.channel_id, describe_error(error))
        if is_passing(error):
            return Delivery.FAILED
        return Delivery.GONE if error_code(error) == _UNKNOWN_MESSAGE else Delivery.REFUSED
    return thread.id
