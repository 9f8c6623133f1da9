"""Checks that the gateway is alive before a clock rings.

A connection can die without a sound, and discord.py takes over a minute to notice: longer than a
blitz turn. It has no public way to ask, so this file alone uses its internals.
"""

import asyncio
import logging
import time
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from bot.runtime.messages import SEND_ERRORS
from bot.runtime.tasks import now

if TYPE_CHECKING:
    from bot.client import Bot

log = logging.getLogger(__name__)

# A gateway takes 120 messages a minute, so one that spoke this recently is not asked.
_RECENT_SECONDS = 2.0
_ANSWER_SECONDS = 4.0
_RESUMABLE = 4000


async def check(bot: "Bot") -> None:
    """A silent shard begins an outage, and is made to reconnect."""
    await asyncio.gather(*(_check(bot, n, shard._parent.ws) for n, shard in bot.shards.items()))


async def _check(bot: "Bot", shard: int, socket: Any) -> None:
    keeper = getattr(socket, "_keep_alive", None)
    asked = time.perf_counter()
    if not keeper or asked - keeper._last_recv < _RECENT_SECONDS:
        return
    with suppress(TimeoutError, *SEND_ERRORS):
        async with asyncio.timeout(_ANSWER_SECONDS):
            await socket.send_heartbeat(keeper.beat())
            while keeper._last_recv < asked:  # noqa: ASYNC110 - an answer raises no event
                await asyncio.sleep(0.02)
    if keeper._last_recv < asked and bot.shards[shard]._parent.ws is socket:
        log.warning("shard %d is silent: clocks stop until it is back", shard)
        bot.app.outage.begin(f"shard {shard}", now() - (time.perf_counter() - keeper._last_recv))
        bot.tasks.spawn(socket.close(_RESUMABLE), f"closing shard {shard}")
