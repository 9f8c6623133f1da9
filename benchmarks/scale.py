"""Start-up, a click and the lists, with 100,000 and then 1,000,000 finished matches stored.

One server of 2,000 players holds them all, and the player who asks has played in one of ten.
"""

import argparse
import asyncio
import logging
import os
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks import seeding
from benchmarks.seeding import REGULAR
from bot import create_bot
from storage.schema import migrate
from tests.support import query_plans, released, simulated
from tests.support.standin import StandIn, stand_in, until
from tests.support.standin.players import Pair

REPEATS = 15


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


async def print_plans(database: Path, guild_id: int) -> None:
    """Of what the bot asks for a click, the lists and its timers."""
    os.environ.update(DATABASE_PATH=str(database), ENGINE_WORKERS="0")
    logging.disable(logging.WARNING)  # The measured match has no message in this other Discord.
    bot = create_bot()
    env = simulated.PatientEnv(bot)
    with released.with_id(env.backend, REGULAR):
        user = env.create_user("regular")
    guild = env.create_guild(id=guild_id)
    channel, regular = guild.create_text_channel("pitch"), guild.add_member(user)
    opponent = guild.add_member(env.create_user("opponent"))
    await env.start()
    try:
        statements = await query_plans.trace(bot.app.db)
        board = (await regular.slash(channel, "challenge", first="me")).response
        await opponent.click(board, label="Accept")
        for player in (regular, opponent):
            await player.slash(channel, "move", path="n")
        await env.advance_time(301)
        for name in ("leaderboard", "stats", "history"):
            await regular.slash(channel, name)
    finally:
        await bot.close()
        await env.shutdown()
    env.raise_errors()
    plans = query_plans.plans(database, statements)
    assert plans
    for sql, plan in plans.items():
        print(f"\n{sql[:90]}", *(step for step in plan if "USING" in step), sep="\n    ")
        assert not query_plans.scans(plan), plan


async def run(sizes: list[int], folder: str) -> None:
    game, results = seeding.long_game(), []
    for size in sizes:
        own_folder = Path(tempfile.mkdtemp(dir=folder))
        async with stand_in(own_folder) as discord:
            seeding.finished_matches(discord, size, game)
            migrate(discord.database)  # `benchmarks.upgrade` times this.
            results.append(await measure(discord, Pair(discord, discord.channels[0], game)))
    print("| Median ms |", " | ".join(f"{size:,}" for size in sizes), "| Ratio |")
    print("|---" * (len(sizes) + 2) + "|")
    for name in results[0]:
        cells = " | ".join(f"{each[name]:.1f}" for each in results)
        print(f"| {name} | {cells} | {results[-1][name] / results[0][name]:.2f} |")
    print(f"\nThe file holds {discord.database.stat().st_size / 1e6:.0f} MB.")
    await print_plans(discord.database, discord.guild_of[discord.channels[0]])


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scale", description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[100_000, 1_000_000])
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(run(sorted(parser.parse_args().sizes), folder))


if __name__ == "__main__":
    main()
