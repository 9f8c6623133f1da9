"""Discord's rate limits: they are waited out, and the bot does not run into them by itself."""

import asyncio
import time

from tests.support.standin import stand_in, text, until, weekly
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


async def test_tournaments_that_start_together_trip_no_limit_and_hold_up_no_player(tmp_path):
    count = 50
    async with stand_in(tmp_path, servers=1, channels=count + 1) as discord:
        await weekly.open_weeklies(discord, discord.channels[:count], time.time())
        await discord.start()
        await until(lambda: weekly.started(discord))
        await discord.slash(discord.channels[-1], 11, "puzzle", post=True)
        await until(lambda: discord.sql("SELECT 1 FROM puzzle_posts WHERE posted_day"))
        assert weekly.started(discord) < count
        await until(lambda: weekly.started(discord) == count)
        assert discord.api.statuses[429] == 0
        assert not [line for line in discord.log if "clocks stop" in line] and not discord.errors


async def test_all_who_are_due_together_share_one_probe(tmp_path):
    async with stand_in(tmp_path, servers=1, channels=20) as discord:
        probes = []

        async def answer_slowly(request, body):
            if request.path.endswith("/users/@me") and discord.gateway.sockets:
                probes.append(request)
                await asyncio.sleep(0.5)

        discord.api.trouble = answer_slowly
        await weekly.open_weeklies(discord, discord.channels, time.time())
        await discord.start()
        await until(lambda: weekly.started(discord) == len(discord.channels))
        assert len(probes) == 1
