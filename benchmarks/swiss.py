"""A Swiss of 128: the time to pair it, a whole one through simcord, or a round's rush."""

import argparse
import asyncio
import os
import random
import re
import tempfile
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

from benchmarks.measuring import memory_held
from bot.features.tournaments.matching import cheapest_matching
from rules.swiss import swiss_round
from rules.tournament import Decision, Draw, Format
from tests.support import checked, standin
from tests.support.club import Club, listed, text
from tests.support.tournaments import in_threads, pass_the_timers, ready_checks, resign, start

PLAYERS = 128


def time_pairing(tournaments: int) -> None:
    """The first round's time includes importing the matching library."""
    rng, seconds, lopsided = random.Random(0), [], 0
    for number in range(tournaments):
        draw = Draw(Format.SWISS, PLAYERS - number % 2)
        while not draw.finished:
            began = time.process_time()
            opened = swiss_round(draw, cheapest_matching)
            seconds.append(time.process_time() - began)
            played = [
                each if each.decision else each.awarded(Decision.PLAYED, [rng.choice(each.players)])
                for each in opened
            ]
            draw = replace(draw, fixtures=[*draw.fixtures, *played])
        assert max(Counter(frozenset(each.players) for each in draw.fixtures).values()) == 1
        lopsided = max(lopsided, *map(abs, draw.kick_off_surplus().values()))
    median = sorted(seconds)[len(seconds) // 2]
    print(
        f"{len(seconds)} rounds: median {median:.2f} s of processor, longest {max(seconds):.2f} s"
    )
    print(f"No pairing or bye was repeated. Kick-offs were at most {lopsided} from even.")


async def play(club: Club) -> None:
    """Every match is decided by a resignation, and the bot restarts halfway through each round."""
    overview, players = await start(club, PLAYERS, format="swiss", pace="daily", name="x" * 60)
    met = set()
    while checks := ready_checks(club, players):
        assert len(checks) == PLAYERS // 2
        for number, (check, *pair) in enumerate(checks):
            if number == len(checks) // 2:
                await club.restart(downtime=60)
            if number % 4 == 0:
                await pass_the_timers(club)
            met.add(frozenset(pair))
            await resign(club, check, *pair, winner=min(pair, key=players.index))
        print(f"{len(met)} different pairs have played", flush=True)
    assert len(met) == 7 * PLAYERS // 2
    assert f"{listed(players[0])} wins the tournament" in text(overview)
    print(f"{len(club.public())} messages in the channel, {len(in_threads(club))} in its thread")


async def simulate(database: Path) -> None:
    os.environ.update(DATABASE_PATH=str(database), ENGINE_WORKERS="0")
    env = checked.new_env()
    async with checked.running(env):
        await play(Club(env, database))


async def rush(folder: str) -> None:
    """The real process under the stand-in's rate limits. All 128 say "ready" in two seconds."""
    async with standin.stand_in(folder) as discord:
        await discord.start()
        channel, until = discord.channels[0], standin.until
        asked = await discord.slash(channel, 1, "tournament", format="swiss")
        (overview,) = await until(lambda: asked.said)
        for user in range(1000, 1000 + PLAYERS):
            joined = await discord.click(overview, user, "cup-join:1")
            await until(lambda joined=joined: joined.said)
        began = time.monotonic()
        await discord.click(overview, 1, "cup-start:1")

        def showing(label: str) -> list[dict]:
            return [m for m in discord.api.public(channel) if label in standin.buttons(m)]

        await until(lambda: len(showing("Tournament")) == PLAYERS // 2, 120)
        print(f"64 ready checks were posted in {time.monotonic() - began:.0f} s")
        began, clicks = time.monotonic(), []
        for check in showing("Tournament"):
            ready = standin.control(check, "ready")
            for user in re.findall(r"<@(\d+)>", standin.text(check)):
                clicks.append(await discord.click(check, int(user), ready))
                await asyncio.sleep(2 / PLAYERS)
        await until(lambda: len(showing("Resign")) == PLAYERS // 2, 120)
        slowest = max(each.answered_at - each.sent_at for each in clicks)
        print(f"64 boards showed in {time.monotonic() - began:.1f} s")
        print(f"The slowest click was acknowledged in {slowest:.2f} s")
        print(f"429s: {discord.api.statuses[429]}. Memory: {memory_held(discord)}")
        assert discord.errors == discord.api.violations == []


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=["pair", "play", "rush"], default="pair")
    what = parser.parse_args().what
    with tempfile.TemporaryDirectory() as scratch:
        if what == "pair":
            time_pairing(4)
        else:
            asyncio.run(rush(scratch) if what == "rush" else simulate(Path(scratch) / "bot.db"))
