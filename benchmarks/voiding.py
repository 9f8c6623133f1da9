"""Clicks while the first of a server's 100,000 matches is voided, with a kill on the way.

Two people keep finishing rated matches meanwhile. At the end, every rating is compared with what
openskill gives for the remaining matches.
"""

import argparse
import asyncio
import statistics
import tempfile
import time
from collections import defaultdict

from openskill.models import PlackettLuce

from benchmarks import seeding
from rules import Game, parse_path
from storage.schema import migrate
from tests.support.standin import StandIn, control, stand_in, until
from tests.support.standin.players import Pair

MANAGER = 5
SHORT_GAME = Game.new().play(parse_path("000017"))


async def play_a_match(discord: StandIn, number: int) -> list[float]:
    """Gives each click's milliseconds. A new pair each time stays under the daily limit."""
    pair = await Pair(discord, discord.channels[number % 4], SHORT_GAME).start()
    times = []
    while not pair.over:
        sent = await pair.click()
        await until(lambda sent=sent: sent.answer)
        times.append(1000 * sent.seconds)
        await asyncio.sleep(0.05)
    return times


async def void_the_first_match(discord: StandIn) -> float:
    """Gives the milliseconds that the manager waited."""
    opened = await discord.slash(discord.channels[0], MANAGER, "admin")
    (panel,) = await until(lambda: opened.said)
    await discord.pick(panel, MANAGER, "admin-pick:void", "1")
    sent = await discord.click(panel, MANAGER, await until(lambda: control(panel, "admin-do")))
    await until(lambda: sent.answer)
    return 1000 * sent.seconds


def check_ratings(discord: StandIn) -> int:
    model = PlackettLuce(mu=1500, sigma=250, beta=125, tau=12)
    ratings = defaultdict(model.rating)
    for pair in discord.sql(
        "SELECT user_id, opponent_id FROM results WHERE won ORDER BY ended_at, match_id"
    ):
        for user_id, (new,) in zip(pair, model.rate([[ratings[p]] for p in pair]), strict=True):
            ratings[user_id] = new
    stored = discord.sql("SELECT user_id, points FROM standings WHERE month = 0")
    assert dict(stored) == {user_id: rating.mu for user_id, rating in ratings.items()}
    assert discord.sql("SELECT status FROM matches WHERE id = 1") == [("void",)]
    return len(stored)


async def run(size: int, folder: str) -> None:
    async with stand_in(folder) as discord:
        seeding.finished_matches(discord, size, seeding.long_game())
        migrate(discord.database)
        await discord.start()
        before = [each for number in range(10) for each in await play_a_match(discord, number)]
        waited = await void_the_first_match(discord)
        during, played = await play_a_match(discord, 0), 0
        assert discord.sql("SELECT 1 FROM recounts"), "it was over before the kill"
        await discord.kill()
        await discord.start()
        started = time.monotonic()
        while discord.sql("SELECT 1 FROM recounts"):
            played += 1
            during += await play_a_match(discord, played)
        seconds = time.monotonic() - started
        await discord.kill()
        assert not discord.errors, discord.errors
        players = check_ratings(discord)
    print("| Clicks | Count | Median ms | Slowest ms |\n|---|---|---|---|")
    for name, times in (("Before", before), ("Meanwhile", during)):
        print(f"| {name} | {len(times)} | {statistics.median(times):.0f} | {max(times):.0f} |")
    print(f"\nThe manager waited {waited:.0f} ms. After the kill it took {seconds:.0f} s.")
    print(f"{played} matches ended meanwhile, and all {players} ratings are right.")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.voiding", description=__doc__)
    parser.add_argument("size", nargs="?", type=int, default=100_000)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(parser.parse_args().size, folder))


if __name__ == "__main__":
    main()
