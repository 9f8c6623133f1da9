"""Weekly tournaments that all start at one moment, while two people play on."""

import argparse
import asyncio
import random
import sys
import tempfile
import time
from collections import Counter

import uvloop

from benchmarks.clicking import CHANNELS_A_SERVER
from benchmarks.measuring import percentile, rates, refusals
from tests.support.standin import stand_in, until, weekly
from tests.support.standin.players import Pair, random_game

MOST_429S = 50


async def run(count: int, lead: float, folder: str) -> None:
    rng = random.Random(1)
    async with stand_in(folder, count // CHANNELS_A_SERVER + 1, CHANNELS_A_SERVER) as discord:
        await weekly.open_weeklies(discord, discord.channels[:count], time.time())
        starts_at = time.time() + lead
        discord.sql("UPDATE tournaments SET starts_at = ?", starts_at)
        await discord.start(LOG_LEVEL="INFO")
        idle = await Pair(discord, discord.channels[-1], random_game(rng)).start(pace="slow")
        pair = await Pair(discord, discord.channels[-1], random_game(rng)).start()
        assert time.time() < starts_at, "the bot was not ready in time: give a longer --lead"
        await asyncio.sleep(starts_at - time.time())
        # Any outage, however short, would move it.
        deadline = "SELECT deadline FROM matches WHERE id = ?", idle.match_id
        before, began = discord.sql(*deadline), time.monotonic()
        while (done := weekly.started(discord)) < count:
            print(f"{done} have started", end="\r", file=sys.stderr, flush=True)
            if pair.over:
                pair = await Pair(discord, pair.channel, random_game(rng)).start()
            click = await pair.click()
            await until(lambda click=click: click.answer or click.expired)
            await asyncio.sleep(0.5)
        seconds = time.monotonic() - began
        clicks = [each for each in discord.api.interactions.values() if each.sent_at >= began]
        waits = [1000 * each.seconds for each in clicks if each.answer]
        outage = discord.sql(*deadline) != before
        requests = [at for at in discord.api.global_requests if at >= began]
        print(f"{count} tournaments started in {seconds:.0f} s, with {len(requests)} requests:")
        print(f"{rates(requests, seconds)}. {discord.api.statuses[429]} were answered with 429.")
        print("An outage was declared." if outage else "No outage was declared.")
        print(f"{len(clicks)} clicks meanwhile: median {percentile(waits, 0.5):.0f} ms,", end=" ")
        print(f"longest {max(waits):.0f} ms, {len(clicks) - len(waits)} past 3 s.")
        print(f"Refusals: {dict(Counter(refusals(clicks)))}")
        assert not discord.errors and not discord.api.violations, "".join(discord.log[-80:])
        assert discord.api.statuses[429] < MOST_429S and not outage, "".join(discord.log[-80:])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.due_together", description=__doc__)
    parser.add_argument("tournaments", type=int, nargs="?", default=2000)
    parser.add_argument("--lead", type=float, default=60, help="seconds until they start")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        uvloop.run(run(options.tournaments, options.lead, folder))


if __name__ == "__main__":
    main()
