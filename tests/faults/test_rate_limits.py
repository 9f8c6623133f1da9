"""Discord's rate limits: they are waited out, and the bot does not run into them by itself."""

import asyncio
import time

from tests.support.standin import text, until
from tests.support.standin.api import Refused


async def test_a_global_limit_that_outlasts_a_request_stops_nothing_for_good(discord, match, hurry):
    await discord.start()
    pair = await match(pace="blitz")
    limited = []

    async def limit(request, body):
        if request.path.endswith("/users/@me"):
            discord.api.trouble = None
            limited.append(time.monotonic())
            raise Refused(429, retry_after=6, is_global=True)  # A probe is given 4 seconds.

    discord.api.trouble = limit
    await hurry(pair, 3)
    await until(lambda: limited)
    await asyncio.sleep(6.5)
    assert not [at for at in discord.api.global_requests if at > limited[0]]
    channel = discord.channels[1]
    await discord.slash(channel, 11, "puzzle", post=True)
    await until(
        lambda: any("Puzzle of the day" in text(m) for m in discord.api.public(channel)), 20
    )
    await until(lambda: discord.sql("SELECT deadline > ? FROM matches", time.time())[0][0], 20)
    await pair.step()
