"""The cost of a click in this checkout, beside its cost in another."""

import argparse
import gc
import random
import tempfile
import time
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import geometric_mean

from benchmarks.clicking import CHANNELS_A_SERVER, Clicker, on_schedule, real_games, servers, start
from benchmarks.measuring import memory_held, percentile, processor_seconds, refusals, usage
from tests.support.standin import StandIn, stand_in, until
from tests.support.standin.api import Interaction

ROUND_SECONDS = 5
HERE = "This checkout"


def checkout(text: str) -> Path:
    """Without these files, Python would quietly take them from this checkout."""
    path = Path(text).resolve()
    for needed in ("bot/__init__.py", "tests/support/standin/launch.py"):
        if not (path / needed).is_file():
            raise argparse.ArgumentTypeError(f"{path} is no checkout of the bot: it lacks {needed}")
    return path


async def compare(options: argparse.Namespace, folder: str) -> None:
    """Once in each order: of two equal bots, the one that starts first can cost 5% more."""
    checkouts = {HERE: {}, str(options.against): {"PYTHONPATH": str(options.against)}}
    orders = checkouts, dict(reversed(checkouts.items()))
    ratios = [await compare_in_order(order, options, folder) for order in orders]
    print()
    for (rate, _), both in zip(options.phases, zip(*ratios, strict=True), strict=True):
        print(f"At {rate} a second, a click costs {geometric_mean(both):.2f} times as much here.")


async def compare_in_order(
    checkouts: dict[str, dict[str, str]], options: argparse.Namespace, folder: str
) -> list[float]:
    """Both bots get the same clicks. Short turns even out whatever else the machine does."""
    bots: dict[str, tuple[StandIn, Clicker]] = {}
    async with AsyncExitStack() as stack:
        for name, settings in checkouts.items():
            discord = await stack.enter_async_context(
                stand_in(tempfile.mkdtemp(dir=folder), servers(options), CHANNELS_A_SERVER)
            )
            games = real_games(options.games, random.Random(options.seed))
            bots[name] = discord, await start(discord, options, games, **settings)
        gc.disable()
        ratios = [await compare_phase(bots, rate, seconds) for rate, seconds in options.phases]
        for discord, _ in bots.values():
            assert not discord.errors, "".join(discord.log[-80:])
        # An older checkout may rely on more than the stand-in allows.
        assert not bots[HERE][0].api.violations
    return ratios


async def compare_phase(bots: dict[str, tuple[StandIn, Clicker]], rate: int, seconds: int) -> float:
    async def one_round(clicker: Clicker, seconds: int) -> list[Interaction]:
        clicks = await on_schedule(clicker, rate, rate * seconds)
        late = time.monotonic() + 3
        await until(lambda: all(each.answer for each in clicks) or time.monotonic() > late)
        return clicks

    for _, clicker in bots.values():
        await one_round(clicker, min(ROUND_SECONDS, seconds))  # To warm up.
    # Counted while a bot waits too, so that work which it puts off is not missed.
    before = {name: processor_seconds(discord) for name, (discord, _) in bots.items()}
    own_before = {name: usage(discord.process.pid)[1] for name, (discord, _) in bots.items()}
    sent: dict[str, list[Interaction]] = {name: [] for name in bots}
    for left in range(seconds, 0, -ROUND_SECONDS):
        for name, (_, clicker) in bots.items():
            sent[name] += await one_round(clicker, min(ROUND_SECONDS, left))
    print(f"\n| {rate} clicks a second for {seconds} s | Processor ms a click ", end="")
    print("| Without its workers | Median ms | p99 ms | Past 3 s | Refused | Bot's process |")
    print("|---" * 8 + "|")
    costs = {}
    for name, (discord, _) in bots.items():
        costs[name] = 1000 * (processor_seconds(discord) - before[name]) / len(sent[name])
        own = 1000 * (usage(discord.process.pid)[1] - own_before[name]) / len(sent[name])
        waits = [1000 * each.seconds for each in sent[name] if each.answer]
        cells = [
            name,
            f"{costs[name]:.2f}",
            f"{own:.2f}",
            *(f"{percentile(waits, share):.0f}" for share in (0.5, 0.99)),
            len(sent[name]) - len(waits),
            len(refusals(sent[name])),
            memory_held(discord),
        ]
        print("|", " | ".join(map(str, cells)), "|")
    here, (there,) = costs.pop(HERE), costs.values()
    return here / there
