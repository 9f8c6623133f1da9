"""Turns on a fixed schedule at the real bot's touch board, in matches that replay real games.

Each match has two players and a watcher, each with a socket. One that ends has its rematch. First a
few matches play on an idle bot, to time the chat's board. Linux only. The exit status is 1 if it
misses a target.
"""

import argparse
import asyncio
import gc
import itertools
import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import aiohttp
import uvloop

from benchmarks import clicking, seeding
from benchmarks.measuring import percentile, processor_seconds, rates, usage
from bot.web.limits import room_for_sockets
from rules import Game, format_path
from tests.support.standin import StandIn, stand_in, until
from tests.support.standin.players import Pair, new_people, version_shown
from tests.support.standin.touching import Tab, ask_for_link, link_in, new_session, touch_settings

TARGET_P99_MS, TARGET_MEGABYTES, TARGET_CHAT_SECONDS = 50, 70, 2
# As often as a page says that it is there.
HERE_SECONDS = 10
# On the idle bot, a few matches are played as fast as anyone does at 1+1.
IDLE_MATCHES, IDLE_TURNS_A_SECOND, IDLE_SECONDS = 5, 8, 10
SEATED_AT_ONCE, MATCHES_TRIED = 8, 30


class Times:
    def __init__(self) -> None:
        # Seconds from when each turn was due, until the opponent's page and the chat showed it.
        self.to_page: list[float] = []
        self.to_chat: list[float] = []
        self.answers: Counter[str] = Counter()


class Table:
    """One match, and then its rematches."""

    def __init__(self, pair: Pair, game: Game, games: Iterator[Game], times: Times) -> None:
        self.pair, self._games, self._times = pair, games, times
        self.tabs: list[Tab] = []
        self._turns = self._turns_of(game)
        self._match = self._first_match = 0
        # The version that a turn was played from, when it was due, and whose page waits for it.
        self._awaited: tuple[int, float, Tab] | None = None
        # The same for the chat's board, which is followed only in the first match.
        self.unshown: list[tuple[int, float]] = []

    @staticmethod
    def _turns_of(game: Game) -> list[str]:
        return [format_path(turn.steps) for turn in game.turns]

    async def sit_down(self, discord: StandIn, session: aiohttp.ClientSession) -> None:
        self._match = self._first_match = self.pair.match_id
        watcher, _ = new_people().values()
        for user in (*self.pair.users.values(), watcher):
            asked = await ask_for_link(discord, self.pair.board, user)
            link = await until(lambda asked=asked: link_in(asked))
            self.tabs.append(Tab(session, link, self._page_shows, self._answered))
        await until(lambda: all(tab.state for tab in self.tabs))
        discord.api.watchers[self.pair.board["id"]] = self._chat_shows

    async def play(self, due: float) -> bool:
        """False if nobody can move just now."""
        if self._awaited:
            return False
        for tab, other in itertools.permutations(self.tabs[:2]):
            state = tab.state
            if tab.may("rematch") and not other.unanswered:
                await tab.ask("rematch", match=state["match"])
            elif tab.may("turn"):
                if state["match"] != self._match:
                    self._match, self._turns = state["match"], self._turns_of(next(self._games))
                steps = self._turns[len(state["game"]["turns"])]
                self._awaited = state["version"], due, other
                if self._match == self._first_match:
                    self.unshown.append((state["version"], due))
                await tab.ask("turn", match=self._match, version=state["version"], steps=steps)
                return True
        return False

    def _page_shows(self, tab: Tab) -> None:
        if self._awaited and self._awaited[2] is tab and tab.state["version"] > self._awaited[0]:
            self._times.to_page.append(time.monotonic() - self._awaited[1])
            self._awaited = None

    def _answered(self, request: dict[str, Any], answer: dict[str, Any]) -> None:
        if request["type"] != "here":
            self._times.answers[request["type"] if answer["ok"] else answer["text"]] += 1
        if request["type"] == "turn" and not answer["ok"]:
            self._awaited = None

    def _chat_shows(self, board: dict[str, Any]) -> None:
        shown = version_shown(board)
        while self.unshown and (shown is None or self.unshown[0][0] < shown):
            self._times.to_chat.append(time.monotonic() - self.unshown.pop(0)[1])


async def ticks(rate: float) -> AsyncIterator[float]:
    """When each was due, so that a generator that falls behind does not hide the wait."""
    started = time.monotonic()
    for number in itertools.count():
        await asyncio.sleep((due := started + number / rate) - time.monotonic())
        yield due


async def play(tables: list[Table], rate: int, seconds: int) -> int:
    """Gives how many turns were sent. One is left out if the matches tried all wait for the bot."""
    in_turn, clock, sent = itertools.cycle(tables), ticks(rate), 0
    for _ in range(rate * seconds):
        due = await anext(clock)
        for table in itertools.islice(in_turn, MATCHES_TRIED):
            if await table.play(due):
                sent += 1
                break
    return sent


async def stay_present(tables: list[Table]) -> None:
    in_turn = itertools.cycle(tables)
    async for _ in ticks(len(tables) / HERE_SECONDS):
        for tab in next(in_turn).tabs:
            await tab.ask("here", visible=True)


def megabytes(discord: StandIn) -> tuple[float, float]:
    """Resident, in the bot and in its workers."""
    return usage(discord.process.pid)[0], sum(usage(pid)[0] for pid in discord.children())


async def start(discord: StandIn, options: argparse.Namespace, times: Times) -> list[Table]:
    """With matches at every stage of their games, and their boards drawn."""
    rng = random.Random(options.seed)
    games, tables = clicking.real_games(options.games, rng), []
    for number, channel in enumerate(discord.channels[: options.matches]):
        game = next(games)
        played = game.turns[: 0 if number < IDLE_MATCHES else rng.randrange(len(game.turns))]
        pair = Pair(discord, channel, game, sum(len(turn.steps) for turn in played))
        tables.append(Table(pair, game, games, times))
    seeding.running_matches(discord, [table.pair for table in tables])
    await discord.start(LOG_LEVEL="INFO", **touch_settings())
    for table in tables:
        await until(lambda table=table: table.pair.version == 0, 300)
    # A start draws some boards twice.
    await until(lambda: time.monotonic() - discord.api.global_requests[-1] > 2, 300)
    return tables


async def seat(discord: StandIn, tables: list[Table], session: aiohttp.ClientSession) -> None:
    waiting = iter(tables)

    async def usher() -> None:
        for table in waiting:
            await table.sit_down(discord, session)

    await asyncio.gather(*(usher() for _ in range(SEATED_AT_ONCE)))


async def time_the_chat(tables: list[Table], times: Times) -> bool:
    await play(tables, IDLE_TURNS_A_SECOND, IDLE_SECONDS)
    await until(lambda: not any(table.unshown for table in tables))
    median, longest = percentile(times.to_chat, 0.5), max(times.to_chat)
    print(f"Idle, the chat showed {len(times.to_chat)} turns: ", end="")
    print(f"median {median:.2f} s, longest {longest:.2f} s", flush=True)
    for each in (times.to_page, times.to_chat, times.answers):
        each.clear()
    return longest <= TARGET_CHAT_SECONDS


async def load(
    discord: StandIn, tables: list[Table], times: Times, rate: int, seconds: int
) -> bool:
    def seconds_used() -> list[float]:
        bot = usage(discord.process.pid)[1]
        return [bot, processor_seconds(discord) - bot, usage(os.getpid())[1]]

    before, started = seconds_used(), time.monotonic()
    sent = await play(tables, rate, seconds)
    busy = [(now - was) / seconds for now, was in zip(seconds_used(), before, strict=True)]
    with suppress(TimeoutError):
        await until(lambda: len(times.to_page) == sent, 15)
    waits = [1000 * percentile(times.to_page, share) for share in (0.5, 0.99, 1)]
    print(f"{len(times.to_page)} of {rate * seconds} turns reached the other side: ", end="")
    print("median {:.1f} ms, p99 {:.1f} ms, longest {:.0f} ms".format(*waits))
    print("Processor: bot {:.0%}, workers {:.0%}, this program {:.0%}".format(*busy))
    print(f"Answers: {dict(times.answers)}")
    counted = [at for at in discord.api.global_requests if 0 <= at - started < seconds]
    print(f"Requests against Discord's global limit: {rates(counted, seconds)}")
    still = [time.monotonic() - due for table in tables for _, due in table.unshown]
    print(f"The chat fell at most {max(times.to_chat + still):.1f} s behind")
    return waits[1] <= TARGET_P99_MS and len(times.to_page) == rate * seconds


async def run(options: argparse.Namespace, folder: str) -> bool:
    servers, times = -(-options.matches // clicking.CHANNELS_A_SERVER), Times()
    async with (
        stand_in(folder, servers, clicking.CHANNELS_A_SERVER) as discord,
        new_session() as session,
    ):
        tables = await start(discord, options, times)
        at_rest = megabytes(discord)
        present = asyncio.create_task(stay_present(tables))
        await seat(discord, tables[:IDLE_MATCHES], session)
        met = await time_the_chat(tables[:IDLE_MATCHES], times)
        await seat(discord, tables[IDLE_MATCHES:], session)
        tabs = [tab for table in tables for tab in table.tabs]
        seated = sum(megabytes(discord)) - sum(at_rest)
        print(f"{len(tables)} matches, {len(tabs)} sockets, {seated:.0f} MB added", flush=True)
        gc.disable()  # The generator's own pauses would count as the bot's.
        met &= await load(discord, tables, times, options.rate, options.seconds)
        added = [now - was for now, was in zip(megabytes(discord), at_rest, strict=True)]
        print("Memory added: {:.0f} MB (bot {:.0f}, workers {:.0f})".format(sum(added), *added))
        print(f"Answers of 429 from Discord: {discord.api.statuses[429]}")
        for task in (present, *(tab.task for tab in tabs)):
            assert task.cancel(), task.result()
    assert not discord.errors and not discord.api.violations, "".join(discord.log[-80:])
    # Only the bot's process counts: the drawing process grows as much under clicks on the pad.
    return met and added[0] <= TARGET_MEGABYTES and not discord.api.statuses[429]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.touch", description=__doc__)
    parser.add_argument("games", type=Path, help="kurnik-games.tsv")
    parser.add_argument("--matches", type=int, default=1000)
    parser.add_argument("--rate", type=int, default=150, help="turns a second")
    parser.add_argument("--seconds", type=int, default=45)
    parser.add_argument("--seed", type=int, default=1)
    room_for_sockets()
    with tempfile.TemporaryDirectory() as folder:
        return int(not uvloop.run(run(parser.parse_args(), folder)))


if __name__ == "__main__":
    sys.exit(main())
