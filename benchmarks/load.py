"""Clicks on a fixed schedule at the real bot process, in live matches that replay real games.

Each PHASE is CLICKS_A_SECOND:SECONDS, and they run one after another on one process. Linux only.
With --against, two bots take each phase in turns of a few seconds, and their costs are compared.
"""

import argparse
import asyncio
import csv
import gc
import itertools
import os
import random
import tempfile
import time
from collections.abc import Iterator
from contextlib import AsyncExitStack
from pathlib import Path

import uvloop

from benchmarks import seeding
from rules import Effect, Game, Side
from tests.support.standin import StandIn, control, stand_in, text, until
from tests.support.standin.api import DEFERRED, THINKING, Interaction
from tests.support.standin.players import Pair

CHANNELS_A_SERVER = 20
COMPUTER_GAMES = 20
SECONDS_TO_THINK = 3
ROUND_SECONDS = 5


def real_games(path: Path, rng: random.Random) -> Iterator[Game]:
    with path.open(newline="") as file:
        rows = [row["moves"] for row in csv.DictReader(file, delimiter="\t")]
    rng.shuffle(rows)
    return (game for game in map(Game.from_notation, itertools.cycle(rows)) if game.outcome)


class Clicker:
    """Takes the matches in turn. One that has ended is replaced, by a challenge and an accept."""

    def __init__(self, pairs: list[Pair], games: Iterator[Game]) -> None:
        self._pairs, self._games = itertools.cycle(pairs), games
        self._challenges: dict[Pair, Interaction] = {}

    async def act(self) -> Interaction:
        pair = next(self._pairs)
        if (asked := self._challenges.pop(pair, None)) and asked.said:
            pair.board = next((each for each in asked.said if control(each, "accept")), pair.board)
            pair.use(next(self._games))
        if control(pair.board, "accept"):
            return await pair.accept()
        if pair.version is not None:
            return await pair.click()
        self._challenges[pair] = await pair.challenge()
        return self._challenges[pair]


async def start(
    discord: StandIn, options: argparse.Namespace, games: Iterator[Game], **settings: str
) -> Clicker:
    """With matches at every stage of their games, so that boards are crowded from the start."""
    rng = random.Random(options.seed)
    pairs = [
        Pair(discord, channel, game, rng.randrange(len(game.steps)))
        for channel, game in zip(discord.channels[: options.matches], games, strict=False)
    ]
    seeding.running_matches(discord, pairs)
    await discord.start(LOG_LEVEL="INFO", **settings)
    for pair in pairs:
        await until(lambda pair=pair: pair.version == 0, 300)
    return Clicker(pairs, games)


async def play_the_computer(discord: StandIn, channel: int, user: int, waits: list[float]) -> None:
    rng = random.Random(user)
    while True:
        await asyncio.sleep(rng.uniform(0, SECONDS_TO_THINK))
        asked = await discord.slash(channel, user, "play", level="5")
        (board,) = await until(lambda asked=asked: asked.said)
        while undo := control(board, "undo"):
            await asyncio.sleep(rng.uniform(0.5, 1.5) * SECONDS_TO_THINK)
            _, match_id, version = undo.split(":")
            ((moves,),) = discord.sql("SELECT moves FROM matches WHERE id = ?", match_id)
            position = Game.from_notation(moves).position
            step = min(
                position.legal_steps,
                key=lambda step: (position.effect(step) is Effect.LOSES, rng.random()),
            )
            click = await discord.click(board, user, f"step:{match_id}:{version}:{step.value}")
            while control(board, "undo") == undo or "is thinking" in text(board):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            if position.step(step).to_move is Side.SECOND:
                waits.append(time.monotonic() - click.sent_at)


async def review(discord: StandIn, channel: int, games: Iterator[Game], waits: list[float]) -> None:
    for user, game in enumerate((game for game in games if len(game.turns) == 40), 1000):
        asked = await discord.slash(channel, user, "import", text=game.notation)
        (viewer,) = await until(lambda asked=asked: asked.said)
        click = await discord.click(viewer, user, control(viewer, "review-game"))
        await until(lambda c=click: c.said and "Winning chances" in text(c.said[-1]), 600)
        waits.append(time.monotonic() - click.sent_at)


def usage(pid: int) -> tuple[float, float]:
    """Resident megabytes, and processor seconds so far."""
    fields = Path(f"/proc/{pid}/stat").read_text().split()
    ticks = int(fields[13]) + int(fields[14])
    return int(fields[23]) * os.sysconf("SC_PAGE_SIZE") / 1e6, ticks / os.sysconf("SC_CLK_TCK")


def processor_seconds(discord: StandIn) -> float:
    """Of the bot's process and its children, also those that have ended."""
    fields = Path(f"/proc/{discord.process.pid}/stat").read_text().split()
    own = sum(map(int, fields[13:17])) / os.sysconf("SC_CLK_TCK")
    return own + sum(usage(child)[1] for child in discord.children())


def memory_held(discord: StandIn) -> str:
    lines = Path(f"/proc/{discord.process.pid}/status").read_text().splitlines()
    peak = next(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) * 1024 / 1e6
    return f"{usage(discord.process.pid)[0]:.0f} MB, and {peak:.0f} MB at most"


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


async def on_schedule(clicker: Clicker, rate: int, count: int) -> list[Interaction]:
    sent, started = [], time.monotonic()
    for number in range(count):
        due = started + number / rate
        await asyncio.sleep(due - time.monotonic())
        sent.append(await clicker.act())
        sent[-1].sent_at = due  # A generator that falls behind must not hide the wait.
    return sent


def refusals(sent: list[Interaction]) -> list[str]:
    return [text(said) for each in sent for said in each.said if not said["components"]]


async def phase(discord: StandIn, clicker: Clicker, rate: int, seconds: int) -> None:
    memory = []

    async def watch_memory() -> None:
        for _ in range(5):
            memory.append(usage(discord.process.pid)[0])
            await asyncio.sleep(seconds / 5)

    processes = [discord.process.pid, *discord.children(), os.getpid()]
    before = [usage(pid)[1] for pid in processes]
    sent, _ = await asyncio.gather(on_schedule(clicker, rate, rate * seconds), watch_memory())
    megabytes = usage(discord.process.pid)[0]
    bot, *workers, own = (usage(pid)[1] - was for pid, was in zip(processes, before, strict=True))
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
        " ".join(f"{busy / seconds:.0%}" for busy in (bot, sum(workers), own)),
        " ".join(f"{each:.0f}" for each in [*memory, megabytes]),
    ]
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def servers(options: argparse.Namespace) -> int:
    return -(-(options.matches + COMPUTER_GAMES + 1) // CHANNELS_A_SERVER)


async def compare(options: argparse.Namespace, folder: str) -> None:
    """Both bots get the same clicks. Short turns even out whatever else the machine does."""
    checkouts = {"This checkout": {}, str(options.against): {"PYTHONPATH": str(options.against)}}
    bots: dict[str, tuple[StandIn, Clicker]] = {}
    async with AsyncExitStack() as stack:
        for name, settings in checkouts.items():
            discord = await stack.enter_async_context(
                stand_in(tempfile.mkdtemp(dir=folder), servers(options), CHANNELS_A_SERVER)
            )
            games = real_games(options.games, random.Random(options.seed))
            bots[name] = discord, await start(discord, options, games, **settings)
        gc.disable()
        for rate, seconds in options.phases:
            await compare_phase(bots, rate, seconds)
        for discord, _ in bots.values():
            assert not discord.errors and not discord.api.violations, "".join(discord.log[-80:])


async def compare_phase(bots: dict[str, tuple[StandIn, Clicker]], rate: int, seconds: int) -> None:
    async def one_round(clicker: Clicker, seconds: int) -> list[Interaction]:
        clicks = await on_schedule(clicker, rate, rate * seconds)
        late = time.monotonic() + 3
        await until(lambda: all(each.answer for each in clicks) or time.monotonic() > late)
        return clicks

    for _, clicker in bots.values():
        await one_round(clicker, min(ROUND_SECONDS, seconds))  # To warm up.
    # Counted while a bot waits too, so that work which it puts off is not missed.
    before = {name: processor_seconds(discord) for name, (discord, _) in bots.items()}
    sent: dict[str, list[Interaction]] = {name: [] for name in bots}
    for left in range(seconds, 0, -ROUND_SECONDS):
        for name, (_, clicker) in bots.items():
            sent[name] += await one_round(clicker, min(ROUND_SECONDS, left))
    print(f"\n| {rate} clicks a second for {seconds} s | Processor ms a click | Median ms ", end="")
    print("| p99 ms | Past 3 s | Refused | Bot's process |")
    print("|---" * 7 + "|")
    costs = []
    for name, (discord, _) in bots.items():
        costs.append(1000 * (processor_seconds(discord) - before[name]) / len(sent[name]))
        waits = [1000 * each.seconds for each in sent[name] if each.answer]
        cells = [
            name,
            f"{costs[-1]:.2f}",
            *(f"{percentile(waits, share):.0f}" for share in (0.5, 0.99)),
            len(sent[name]) - len(waits),
            len(refusals(sent[name])),
            memory_held(discord),
        ]
        print("|", " | ".join(map(str, cells)), "|")
    print(f"\nA click costs {costs[0] / costs[1]:.2f} times as much here.", flush=True)


async def run(options: argparse.Namespace, folder: str) -> None:
    games = real_games(options.games, random.Random(options.seed))
    async with stand_in(folder, servers(options), CHANNELS_A_SERVER) as discord:
        clicker = await start(discord, options, games, ENGINE_WORKERS="1")
        gc.disable()  # The generator's own pauses would count as the bot's.
        replies: list[float] = []
        reviews: list[float] = []
        spare = discord.channels[options.matches :]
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
        tasks = list(map(asyncio.create_task, extras))
        print("| Clicks a second | Seconds | Median ms | p99 ms | Longest ms | Past 3 s ", end="")
        print("| Deferred | Told busy | Other refusals ", end="")
        print("| CPU: bot, workers, stand-in | Bot's MB, start to end |")
        print("|---" * 11 + "|")
        for rate, seconds in options.phases:
            await phase(discord, clicker, rate, seconds)
        for task in tasks:
            assert task.cancel(), task.result()
        print(f"The bot's process holds {memory_held(discord)}")
        for child, name in discord.children().items():
            print(f"{name} holds {usage(child)[0]:.0f} MB")
        for name, waits in (("computer replies", replies), ("reviews of 40 turns", reviews)):
            if waits:
                median = percentile(waits, 0.5)
                print(f"{len(waits)} {name}: median {median:.1f} s, longest {max(waits):.1f} s")
        assert not discord.errors and not discord.api.violations, "".join(discord.log[-80:])


def checkout(text: str) -> Path:
    """Without these files, Python would quietly take them from this checkout."""
    path = Path(text).resolve()
    for needed in ("bot/__init__.py", "tests/support/standin/launch.py"):
        if not (path / needed).is_file():
            raise argparse.ArgumentTypeError(f"{path} is no checkout of the bot: it lacks {needed}")
    return path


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
    extra = parser.add_mutually_exclusive_group()
    extra.add_argument("--engine", action="store_true", help="add 20 computer games and a review")
    extra.add_argument("--against", metavar="CHECKOUT", type=checkout, help="compare with its bot")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        uvloop.run((compare if options.against else run)(options, folder))


if __name__ == "__main__":
    main()
