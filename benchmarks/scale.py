"""Start-up, a click and the lists, with 100,000 and then 1,000,000 finished matches stored.

One server of 2,000 players holds them all, and the player who asks has played in one of ten.
"""

import argparse
import asyncio
import random
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from typing import Any

from bot.usecases import history, ratings, stats
from bot.usecases.app import Actor, App
from bot.usecases.engines import EnginePool
from rules import format_path
from storage import matches
from storage.database import Database
from storage.schema import migrate
from tests.support import query_plans
from tests.support.standin import StandIn, stand_in, until
from tests.support.standin.players import Pair, random_game

PLAYERS, REGULAR = 2000, 1
REPEATS = 15


def store(discord: StandIn, first_id: int, last_id: int, moves: str, winner: str) -> None:
    """Through the same tables and triggers that a real result goes through."""
    values = {"chat": discord.guild_of[discord.channels[0]], "moves": moves, "winner": winner}
    values |= {"a": first_id, "b": last_id, "players": PLAYERS, "regular": REGULAR}
    count = "WITH RECURSIVE n(i) AS (SELECT {} UNION ALL SELECT i + 1 FROM n WHERE i < {})"
    script = [
        "INSERT OR IGNORE INTO chats (id, is_server, installed, locale) VALUES (:chat, 1, 1, 'en')",
        f"{count.format(1, ':players')} INSERT OR IGNORE INTO users (id) SELECT i FROM n",
        "INSERT OR IGNORE INTO standings SELECT :chat, 0, id, 1200 + id % 700, 50, 9, 9 FROM users",
        f"""{count.format(":a", ":b")}
        INSERT INTO matches (chat_id, channel_id, reachable, first_id, second_id, pitch, goal,
            crossing, series, pace, rated, moves, status, winner, termination, board,
            started_at, ended_at)
        SELECT :chat, 1, 1, iif(i % 10, 2 + i % 997, :regular), 1000 + i % 991, '8x10', 2, 1,
            'single', 'normal', 1, :moves, 'finished', :winner, 'goal', 'shown', i, i FROM n""",
        *(
            f"""INSERT INTO results SELECT id, {own}_id, chat_id, {other}_id, NULL,
                winner = '{own}', termination, 1400 + id * 7 % 200, ended_at
            FROM matches WHERE ended_at BETWEEN :a AND :b"""
            for own, other in (("first", "second"), ("second", "first"))
        ),
    ]
    with closing(sqlite3.connect(discord.database)) as connection, connection:
        connection.execute("PRAGMA cache_size = -1000000")
        for sql in script:
            connection.execute(sql, values)


async def measure(discord: StandIn, pair: Pair) -> dict[str, float]:
    """Median milliseconds."""
    times: dict[str, list[float]] = {"Start-up, until connected": []}
    for _ in range(3):
        await discord.kill()
        started = time.monotonic()
        await discord.start(ready=False)
        times["Start-up, until connected"].append(time.monotonic() - started)
    await pair.start()
    for _ in range(REPEATS):
        for name in ("A click", "leaderboard", "stats", "history"):
            if name == "A click":
                sent = await pair.click()
            else:
                sent = await discord.slash(pair.channel, REGULAR, name)
            await until(lambda sent=sent: sent.answer)
            times.setdefault(name if " " in name else f"`/{name}`", []).append(sent.seconds)
    await discord.kill()
    assert not discord.errors, discord.errors
    return {name: 1000 * statistics.median(values) for name, values in times.items()}


async def print_plans(discord: StandIn) -> None:
    db = await Database.open(discord.database)
    statements = await query_plans.trace(db)
    app = App(db, EnginePool(0), print)
    actor = Actor(REGULAR, discord.guild_of[discord.channels[0]], time.time())
    for look_up in (matches.boards_owed, matches.running_clocks, matches.replies_owed):
        await look_up(db)
    await matches.get(db, 1)
    await ratings.leaderboard(app, actor, monthly=False, page=0)
    await stats.profile(app, actor, REGULAR)
    await history.page(app, REGULAR, 0)
    await db.close()
    for sql, plan in query_plans.plans(discord.database, statements).items():
        print(f"\n{sql[:90]}", *(step for step in plan if "USING" in step), sep="\n    ")
        assert not query_plans.scans(plan), plan


async def run(sizes: list[int], folder: str) -> None:
    rng = random.Random(1)
    games = (random_game(rng) for _ in range(1000))
    game = next(game for game in games if len(game.steps) > 60)
    assert game.outcome
    results: list[dict[str, Any]] = []
    async with stand_in(folder) as discord:
        migrate(discord.database)
        for stored, size in zip([0, *sizes], sizes, strict=False):
            store(discord, stored + 1, size, format_path(game.steps), game.outcome.winner)
            results.append(await measure(discord, Pair(discord, discord.channels[0], game)))
        print("| Median ms |", " | ".join(f"{size:,}" for size in sizes), "| Ratio |")
        print("|---" * (len(sizes) + 2) + "|")
        for name in results[0]:
            cells = " | ".join(f"{each[name]:.1f}" for each in results)
            print(f"| {name} | {cells} | {results[-1][name] / results[0][name]:.2f} |")
        print(f"\nThe file holds {discord.database.stat().st_size / 1e6:.0f} MB.")
        await print_plans(discord)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[100_000, 1_000_000])
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(sorted(parser.parse_args().sizes), folder))


if __name__ == "__main__":
    main()
