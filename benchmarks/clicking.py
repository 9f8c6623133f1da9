"""The load itself: live matches that replay real games, clicked on a fixed schedule."""

import argparse
import asyncio
import csv
import itertools
import random
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks import seeding
from benchmarks.computer_games import COMPUTER_GAMES
from benchmarks.far_boards import FarBoards
from rules import Game
from tests.support.standin import StandIn, control, until
from tests.support.standin.api import Interaction
from tests.support.standin.players import Pair, Strangers

CHANNELS_A_SERVER = 20
# For the computer's games, the review and the vote.
SPARE_CHANNELS = COMPUTER_GAMES + 2


def real_games(path: Path, rng: random.Random) -> Iterator[Game]:
    with path.open(newline="") as file:
        rows = [row["moves"] for row in csv.DictReader(file, delimiter="\t")]
    rng.shuffle(rows)
    return (game for game in map(Game.from_notation, itertools.cycle(rows)) if game.outcome)


class Clicker:
    """Takes the matches in turn. One that has ended is replaced, as its players first met."""

    def __init__(
        self, pairs: list[Pair], games: Iterator[Game], menu_share: float, rng: random.Random
    ) -> None:
        self._pairs, self._games = itertools.cycle(pairs), games
        self._menu_share, self._rng = menu_share, rng
        self._challenges: dict[Pair, Interaction] = {}
        self._meetings: dict[Pair, asyncio.Task[None]] = {}
        self._finding = asyncio.Lock()
        self.has_strangers = any(isinstance(pair, Strangers) for pair in pairs)
        self.far_boards = FarBoards()

    async def act(self) -> Interaction:
        by_menu = self._rng.random() < self._menu_share
        while isinstance(pair := next(self._pairs), Strangers):
            if self._can_move(pair):
                version, sent = pair.version, await pair.click(by_menu=by_menu)
                self.far_boards.follow(pair, version, sent)
                return sent
            await asyncio.sleep(0)
        if (asked := self._challenges.pop(pair, None)) and asked.said:
            pair.board = next((each for each in asked.said if control(each, "accept")), pair.board)
            pair.use(next(self._games))
        if control(pair.board, "accept"):
            return await pair.accept()
        if pair.version is not None:
            return await pair.click(by_menu=by_menu)
        self._challenges[pair] = await pair.challenge()
        return self._challenges[pair]

    def _can_move(self, pair: Strangers) -> bool:
        if pair in self._meetings:
            if not self._meetings[pair].done():
                return False
            self._meetings.pop(pair).result()
        if pair.over:
            self._meetings[pair] = asyncio.create_task(self._meet_again(pair))
        return pair.find_the_mover()

    async def _meet_again(self, pair: Strangers) -> None:
        """Their seeks come on top of the schedule, one pair at a time so that no pairs mix."""
        async with self._finding:
            pair.use(next(self._games))
            await pair.start()


def matches_across(options: argparse.Namespace) -> int:
    return round(options.matches * options.across)


def _channels_in_whole_servers(channels: int) -> int:
    return -(-channels // CHANNELS_A_SERVER) * CHANNELS_A_SERVER


def servers(options: argparse.Namespace) -> int:
    """Strangers have servers of their own, since `/find` would take up others' open challenges."""
    across = matches_across(options)
    ordinary = _channels_in_whole_servers(options.matches - across + SPARE_CHANNELS)
    return (ordinary + 2 * _channels_in_whole_servers(across)) // CHANNELS_A_SERVER


def spare_channels(discord: StandIn, options: argparse.Namespace) -> list[int]:
    return discord.channels[options.matches - matches_across(options) :][:SPARE_CHANNELS]


async def start(
    discord: StandIn, options: argparse.Namespace, games: Iterator[Game], **settings: str
) -> Clicker:
    """With matches at every stage of their games, so that boards are crowded from the start."""
    rng, across = random.Random(options.seed), matches_across(options)
    pairs = [
        Pair(discord, channel, game, rng.randrange(len(game.steps)))
        for channel, game in zip(discord.channels[: options.matches - across], games, strict=False)
    ]
    seeding.running_matches(discord, pairs)
    await discord.start(LOG_LEVEL="INFO", **settings)
    for pair in pairs:
        await until(lambda pair=pair: pair.version == 0, 300)
    apart = _channels_in_whole_servers(across)
    for number, game in zip(range(1, across + 1), games, strict=False):
        channels = discord.channels[-number], discord.channels[-number - apart]
        strangers = await Strangers(discord, channels, game).start()
        seeding.skip_ahead(discord, strangers, rng.randrange(len(game.steps)))
        pairs.insert(rng.randint(0, len(pairs)), strangers)
    return Clicker(pairs, games, options.menu, rng)


async def on_schedule(clicker: Clicker, rate: int, count: int) -> list[Interaction]:
    sent, started = [], time.monotonic()
    for number in range(count):
        due = started + number / rate
        await asyncio.sleep(due - time.monotonic())
        sent.append(await clicker.act())
        sent[-1].sent_at = due  # A generator that falls behind must not hide the wait.
    return sent
