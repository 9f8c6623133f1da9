"""Asks the gateway for a heartbeat, to find a connection that has died without a sound.

discord.py takes over a minute to notice that, which is longer than a blitz turn. It has no public
way to ask, so this reads its internals.
"""

import asyncio
import time
from contextlib import suppress
from typing import Any

import discord

from bot.chat.tasks import Tasks
from bot.chat.traffic import SEND_ERRORS

# A gateway takes 120 messages a minute, so one that spoke this recently is not asked.
_RECENT_SECONDS = 2.0
_ANSWER_SECONDS = 4.0
_RESUMABLE = 4000


async def reconnect_silent_shards(
    client: discord.AutoShardedClient, tasks: Tasks
) -> dict[int, float]:
    """Gives the shards that did not answer, each with the seconds since it was last heard."""
    sockets = {number: shard._parent.ws for number, shard in client.shards.items()}
    silences = await asyncio.gather(*map(_silence, sockets.values()))
    silent = {}
    for (number, socket), seconds in zip(sockets.items(), silences, strict=True):
        if seconds and client.shards[number]._parent.ws is socket:
            silent[number] = seconds
            tasks.spawn(socket.close(_RESUMABLE), f"closing shard {number}")
    return silent


async def _silence(socket: Any) -> float:
    keeper = getattr(socket, "_keep_alive", None)
    asked = time.perf_counter()
    if not keeper or asked - keeper._last_recv < _RECENT_SECONDS:
        return 0.0
    with suppress(*SEND_ERRORS):
        async with asyncio.timeout(_ANSWER_SECONDS):
            await socket.send_heartbeat(keeper.beat())
            while keeper._last_recv < asked:  # noqa: ASYNC110 - an answer raises no event
                await asyncio.sleep(0.02)
    return time.perf_counter() - keeper._last_recv if keeper._last_recv < asked else 0.0
