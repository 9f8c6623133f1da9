"""Clicks on a fixed schedule at the real bot process, in live matches that replay real games.

Each PHASE is CLICKS_A_SECOND:SECONDS, and they run one after another on one process. Linux only.
With --against, two bots take each phase in turns of a few seconds, and their costs are compared.
"""

import argparse
import asyncio
import gc
import os
import random
import tempfile
import time
from pathlib import Path

import uvloop

from benchmarks import clicking, voting
from benchmarks.clicking import CHANNELS_A_SERVER, Clicker, on_schedule
from benchmarks.comparing import checkout, compare
from benchmarks.computer_games import COMPUTER_GAMES, first_reply, play_the_computer, review
from benchmarks.measuring import (
    in_all,
    memory_at_rest,
    memory_held,
    percentile,
    processor_seconds,
    rates,
    refusals,
    sample_memory,
    usage,
)
from tests.support.standin import StandIn, stand_in
from tests.support.standin.api import DEFERRED, THINKING


async def phase(discord: StandIn, clicker: Clicker, rate: int, seconds: int) -> list[str]:
    """Prints its row of the table, and gives the lines that go below the table."""
    memory = []

    async def watch_memory() -> None:
        for _ in range(5):
            memory.append(usage(discord.process.pid)[0])
            await asyncio.sleep(seconds / 5)

    def seconds_used() -> list[float]:
        bot = usage(discord.process.pid)[1]
        return [bot, processor_seconds(discord) - bot, usage(os.getpid())[1]]

    before = seconds_used()
    started = time.monotonic()
    sent, _ = await asyncio.gather(on_schedule(clicker, rate, rate * seconds), watch_memory())
    megabytes = usage(discord.process.pid)[0]
    used = [now - was for now, was in zip(seconds_used(), before, strict=True)]
    await asyncio.sleep(3)
    waits = [1000 * each.seconds for each in sent if each.answer]
    refused = refusals(sent)
    cells = [
        rate,
        seconds,
        *(f"{percentile(waits, share):.0f}" for share in (0.5, 0.99, 1)),
        len(sent) - len(waits),
        sum(each.answer in (DEFERRED, THINKING) for each in sent),
        sum("very busy" in words for words in refused),
        sum("very busy" not in words for words in refused),
        " ".join(f"{busy / seconds:.0%}" for busy in used),
        " ".join(f"{each:.0f}" for each in [*memory, megabytes]),
    ]
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    counted = [at for at in discord.api.global_requests if 0 <= at - started < seconds]
    return [
        f"\nAt {rate} clicks a second for {seconds} s:",
        f"Requests against the global limit: {rates(counted, seconds)}.",
        *([clicker.far_boards.report()] if clicker.has_strangers else []),
    ]


async def run(options: argparse.Namespace, folder: str) -> None:
    games = clicking.real_games(options.games, random.Random(options.seed))
    async with stand_in(folder, clicking.servers(options), CHANNELS_A_SERVER) as discord:
        clicker = await clicking.start(discord, options, games, ENGINE_WORKERS="1")
        gc.disable()  # The generator's own pauses would count as the bot's.
        at_first = await memory_at_rest(discord)
        memory: list[dict[str, float]] = []
        replies: list[float] = []
        reviews: list[float] = []
        spare = clicking.spare_channels(discord, options)
        extras = (
            []
            if not options.engine
            else [
                *(
                    play_the_computer(discord, spare[n], n + 1, replies)
                    for n in range(COMPUTER_GAMES)
                ),
                review(discord, spare[-1], games, reviews),
            ]
        )
        tasks = list(map(asyncio.create_task, [*extras, sample_memory(discord, memory)]))
        print("| Clicks a second | Seconds | Median ms | p99 ms | Longest ms | Past 3 s ", end="")
        print("| Deferred | Told busy | Other refusals ", end="")
        print("| CPU: bot, workers, stand-in | Bot's MB, start to end |")
        print("|---" * 11 + "|")
        notes = []
        for rate, seconds in options.phases:
            notes += await phase(discord, clicker, rate, seconds)
        if options.voters:
            load, votes = await asyncio.gather(
                phase(discord, clicker, options.phases[-1][0], voting.SECONDS),
                voting.vote(discord, spare[-2], options.voters),
            )
            notes += [*load, *votes]
        print(*notes, "", sep="\n")
        for task in tasks:
            assert task.cancel(), task.result()
        print(f"The bot's process holds {memory_held(discord)}")
        print(f"At rest before the load: {at_first}")
        print(f"At most under it: {in_all(max(memory, key=lambda each: sum(each.values())))}")
        print(f"At rest after it: {await memory_at_rest(discord)}")
        if options.engine:
            woken = await first_reply(discord, spare[0])
            print(f"Woken, the computer replied at level 5 in {woken:.1f} s")
        for name, waits in (("computer replies", replies), ("reviews of 40 turns", reviews)):
            if waits:
                median = percentile(waits, 0.5)
                print(f"{len(waits)} {name}: median {median:.1f} s, longest {max(waits):.1f} s")
        assert not discord.errors and not discord.api.violations, "".join(discord.log[-80:])


def share(text: str) -> float:
    if not 0 <= float(text) <= 1:
        raise argparse.ArgumentTypeError(f"{text} is not between 0 and 1")
    return float(text)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("games", type=Path, help="kurnik-games.tsv")
    parser.add_argument(
        "phases",
        metavar="PHASE",
        nargs="*",
        type=lambda text: tuple(map(int, text.split(":"))),
        default=[(150, 600)],
    )
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument(
        "--across", metavar="SHARE", type=share, default=0, help="of matches across two servers"
    )
    parser.add_argument(
        "--menu", metavar="SHARE", type=share, default=0, help="of clicks that use the turn menu"
    )
    parser.add_argument(
        "--voters",
        type=int,
        default=0,
        help=f"add {voting.SECONDS} s at the last phase's rate, in which they vote on one board",
    )
    extra = parser.add_mutually_exclusive_group()
    extra.add_argument("--engine", action="store_true", help="add 20 computer games and a review")
    extra.add_argument("--against", metavar="CHECKOUT", type=checkout, help="compare with its bot")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if options.against and (options.across or options.menu or options.voters):
        parser.error("--against compares plain clicks: leave out --across, --menu and --voters")
    with tempfile.TemporaryDirectory() as folder:
        uvloop.run((compare if options.against else run)(options, folder))


if __name__ == "__main__":
    main()
