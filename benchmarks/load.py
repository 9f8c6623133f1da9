"""Clicks on a fixed schedule at the real bot process, in live matches that replay real games.

Each PHASE is CLICKS_A_SECOND:SECONDS, and they run one after another on one process. Linux only.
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
from pathlib import Path

import uvloop

from bot.usecases import referee
from rules import Effect, Game, Side, format_path
from storage import chats
from storage.database import Database
from storage.matches import Pairing
from storage.values import Place, Terms
from tests.support.standin import StandIn, control, stand_in, text, until
from tests.support.standin.api import DEFERRED, THINKING, Interaction
from tests.support.standin.players import Pair

CHANNELS_A_SERVER = 20
COMPUTER_GAMES = 20
SECONDS_TO_THINK = 3


def real_games(path: Path, rng: random.Random) -> Iterator[Game]:
    with path.open(newline="") as file:
        rows = [row["moves"] for row in csv.DictReader(file, delimiter="\t")]
    rng.shuffle(rows)
    return (game for game in map(Game.from_notation, itertools.cycle(rows)) if game.outcome)


async def seat(
    discord: StandIn, games: Iterator[Game], count: int, rng: random.Random
) -> list[Pair]:
    """Matches at every stage of their games, so that boards are crowded from the first click."""
    db, pairs = await Database.open(discord.database), []
    async with db.transaction() as tx:
        for channel, game in zip(discord.channels[:count], games, strict=False):
            pair = Pair(discord, channel, game, rng.randrange(len(game.steps)))
            pair.board = discord.api.post(channel, {"flags": 1 << 15})
            place = Place(discord.guild_of[channel], channel, True, int(pair.board["id"]))
            await chats.ensure(tx, place.chat_id, "en-US", is_server=True, installed=True)
            pairing = Pairing(place, Terms(), *pair.users.values(), rated=True)
            stored = await referee.start(tx, pairing, time.time())
            moves = format_path(game.steps[: pair.head_start])
            await tx.write("UPDATE matches SET moves = ? WHERE id = ?", (moves, stored.id))
            pairs.append(pair)
    await db.close()
    return pairs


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


def percentile(values: list[float], share: float) -> float:
    return sorted(values)[min(int(len(values) * share), len(values) - 1)]


async def phase(discord: StandIn, clicker: Clicker, rate: int, seconds: int) -> None:
    sent, memory = [], []
    processes = [discord.process.pid, *discord.children(), os.getpid()]
    started, before = time.monotonic(), [usage(pid)[1] for pid in processes]
    for number in range(rate * seconds):
        due = started + number / rate
        await asyncio.sleep(due - time.monotonic())
        sent.append(await clicker.act())
        sent[-1].sent_at = due  # A generator that falls behind must not hide the wait.
        if number % (rate * seconds // 5) == 0:
            memory.append(usage(discord.process.pid)[0])
    megabytes = usage(discord.process.pid)[0]
    bot, *workers, own = (usage(pid)[1] - was for pid, was in zip(processes, before, strict=True))
    await asyncio.sleep(3)
    waits = [1000 * each.seconds for each in sent if each.answer]
    refused = [text(said) for each in sent for said in each.said if not said["components"]]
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


async def run(options: argparse.Namespace, folder: str) -> None:
    rng = random.Random(options.seed)
    games = real_games(options.games, rng)
    servers = -(-(options.matches + COMPUTER_GAMES + 1) // CHANNELS_A_SERVER)
    async with stand_in(folder, servers, CHANNELS_A_SERVER) as discord:
        pairs = await seat(discord, games, options.matches, rng)
        await discord.start(ENGINE_WORKERS="1", LOG_LEVEL="INFO")
        for pair in pairs:
            await until(lambda pair=pair: pair.version == 0, 300)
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
        clicker = Clicker(pairs, games)
        for rate, seconds in options.phases:
            await phase(discord, clicker, rate, seconds)
        for task in tasks:
            assert task.cancel(), task.result()
        for child, name in discord.children().items():
            print(f"{name} holds {usage(child)[0]:.0f} MB")
        for name, waits in (("computer replies", replies), ("reviews of 40 turns", reviews)):
            if waits:
                median = percentile(waits, 0.5)
                print(f"{len(waits)} {name}: median {median:.1f} s, longest {max(waits):.1f} s")
        assert not discord.errors and not discord.api.violations, "".join(discord.log[-80:])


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
    parser.add_argument("--engine", action="store_true", help="add 20 computer games and a review")
    parser.add_argument("--seed", type=int, default=1)
    with tempfile.TemporaryDirectory() as folder:
        uvloop.run(run(parser.parse_args(), folder))


if __name__ == "__main__":
    main()
