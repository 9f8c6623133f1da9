"""Random faults under play. The tests run short ones, and `benchmarks.faults` long ones."""

import asyncio
import json
import random
import re
import time
from collections import Counter
from contextlib import asynccontextmanager

from rules import Side, format_path
from tests.support.standin import control, until
from tests.support.standin.api import Refused
from tests.support.standin.forks import forking
from tests.support.standin.payloads import PRIVATE
from tests.support.standin.players import Pair, new_people, random_game, version_shown
from tests.support.standin.touching import TouchLog, TouchPair, touch_settings

# The longest that a bot lives after its first step. Every pair clicks about twice in that time.
PLAY_SECONDS = 0.2


class Crowd:
    """A pair in each channel. They click on, whatever happens, and start again after each game.

    With a `touch` log, a third of the pairs play on the touch board, and a third against the pad.
    """

    def __init__(self, discord, seed, touch=None):
        rng = random.Random(seed)
        self._discord, self._rng = discord, rng
        self.pairs = [Pair(discord, channel, random_game(rng)) for channel in discord.channels]
        self.touch = touch
        for number, pair in enumerate(self.pairs if touch else ()):
            if at_page := list(Side)[: number % 3]:
                game = random_game(rng)
                self.pairs[number] = TouchPair(discord, pair.channel, game, touch, at_page)
        self.games = {}
        self.shown = {}
        self.finals = set()
        self.went_back = []
        self.steps_seen = 0
        # A click from before this moment went to a process that is dead.
        self.connected_at = 0.0
        self._invitations = {pair.channel: {} for pair in self.pairs}
        self._check_from, self._counted = 0, set()
        self._wins, self._played, self._points = Counter(), Counter(), Counter()
        discord.api.on_change = self._seen

    def _seen(self, message):
        invitations = self._invitations[int(message["channel_id"])]
        invitations.pop(message["id"], None)
        if control(message, "accept") and not message["flags"] & PRIVATE:
            invitations[message["id"]] = message
        elif found := control(message, "undo"):
            match_id, version = int(found.split(":")[1]), version_shown(message)
            if version < self.shown.get(match_id, 0) or match_id in self.finals:
                self.went_back.append((match_id, version))
            self.steps_seen += version > self.shown.get(match_id, 0)
            self.shown[match_id] = max(version, self.shown.get(match_id, 0))
        elif found := control(message, "rematch"):
            self.finals.add(int(found.split(":")[1]))

    @asynccontextmanager
    async def playing(self):
        tasks = [asyncio.create_task(self._play(pair)) for pair in self.pairs]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            ends = await asyncio.gather(*tasks, return_exceptions=True)
        assert all(isinstance(end, asyncio.CancelledError) for end in ends), ends

    async def _play(self, pair):
        sent = None
        while True:
            await asyncio.sleep(self._rng.uniform(0.01, 0.15))
            recently = max(time.monotonic() - 0.5, self.connected_at)
            if sent and not sent.answer and sent.sent_at > recently:
                continue
            if not pair.board or pair.over:
                # Old invitations are taken up first, so that none is left open.
                pair.board = next(iter(self._invitations[pair.channel].values()), None)
                if pair.board:
                    pair.use(random_game(self._rng))
                    pair.users[Side.FIRST] = int(re.search(r"<@(\d+)>", pair.text)[1])
                else:
                    # New people each time, so that no limit for one person or pair is met.
                    pair.users = new_people()
                    sent = await pair.challenge()
            elif control(pair.board, "accept"):
                sent = await pair.accept()
            elif pair.version is None:
                pair.board = None
            else:
                self.games[pair.match_id] = pair.steps
                sent = await pair.click()

    def check_nothing_is_lost(self, whole=True):
        """Unless `whole`, only the matches from the oldest that was running at the last check."""
        sql = self._discord.sql
        if whole:
            assert sql("PRAGMA integrity_check") == [("ok",)]
            assert sql("PRAGMA foreign_key_check") == []
            self._check_from, self._counted = 0, set()
            self._wins, self._played, self._points = Counter(), Counter(), Counter()
        assert self.went_back == []
        rows = sql("SELECT id, moves, status FROM matches WHERE id >= ?", self._check_from)
        stored = {row[0]: row[1:] for row in rows}
        for match_id in range(self._check_from, max(self.shown, default=0) + 1):
            if match_id in self.shown:
                moves, status = stored[match_id]
                assert len(moves) >= self.shown[match_id]
                assert status == "finished" or match_id not in self.finals
                game = self.games.get(match_id, ())
                assert format_path(step for _, step in game).startswith(moves)
        if self.touch:
            self._check_pages(stored)
        self._check_results(whole)
        running = [match_id for match_id, _, status in rows if status == "playing"]
        self._check_from = min(running, default=max(stored, default=0))

    def _check_pages(self, stored):
        assert not self.touch.faults, self.touch.faults
        for match_id, shown in self.touch.shown.items():
            assert match_id < self._check_from or stored[match_id][0].startswith(shown)
        versions = dict(self._discord.sql("SELECT id, version FROM matches"))
        assert all(versions[match_id] > version for match_id, version in self.touch.played)

    def _check_results(self, whole):
        sql = self._discord.sql
        finished = sql(
            "SELECT id, f.user_id, s.user_id, winner, f.rating_change, s.rating_change, pool "
            "FROM matches JOIN seats f ON f.match_id = id AND f.side = 'first' "
            "JOIN seats s ON s.match_id = id AND s.side = 'second' "
            "WHERE status = 'finished' AND id >= ?",
            self._check_from,
        )
        results = sql("SELECT count(*) FROM results WHERE match_id >= ?", self._check_from)
        assert results == [(2 * len(finished),)]
        wins, played, points, users = self._wins, self._played, self._points, set()
        for match_id, first, second, winner, *changes, _ in filter(lambda row: row[-1], finished):
            users |= {first, second}
            if match_id not in self._counted:
                self._counted.add(match_id)
                wins[first if winner == Side.FIRST else second] += 1
                played.update((first, second))
                points.update(dict(zip((first, second), changes, strict=True)))
        query = "SELECT user_id, wins, losses, points FROM standings WHERE month = 0"
        theirs = "AND user_id IN (SELECT value FROM json_each(?))"
        table = sql(query) if whole else sql(f"{query} {theirs}", json.dumps(list(users)))
        assert {row[0]: (row[1], row[2], round(row[3])) for row in table} == {
            user: (wins[user], played[user] - wins[user], 1500 + points[user]) for user in users
        }

    async def check_boards_catch_up(self, seconds=120):
        """With nobody clicking. Then every match takes a step from its old message."""

        def current():
            rows = self._discord.sql("SELECT id, version, status FROM matches")
            return all(
                self.shown.get(match_id) == version
                if status == "playing"
                else match_id in self.finals
                for match_id, version, status in rows
            )

        await until(current, seconds)
        for pair in self.pairs:
            if pair.board and pair.version is not None:
                self.games[pair.match_id] = pair.steps
                pair.at_page = ()
                await pair.step()
        self.check_nothing_is_lost()

    @property
    def summary(self):
        steps = self._discord.sql("SELECT sum(length(moves)) FROM matches")[0][0]
        summary = f"{steps} steps in {len(self.shown)} matches, {len(self.finals)} finished"
        if self.touch:
            played, again = len(self.touch.played), self.touch.sent_again
            summary += f"; {played} turns by touch, and {again} repeats that were refused"
        return summary


async def kills(discord, count, seed, on_kill=lambda number: None):
    """SIGKILL at random moments: mostly under play, and sometimes during start-up."""
    rng, settings = random.Random(seed), touch_settings()
    crowd = Crowd(discord, seed, TouchLog())
    start_up_seconds = 0.0
    async with forking(discord, **settings) as forks, crowd.touch, crowd.playing():
        for number in range(1, count + 1):
            launched_at = time.monotonic()
            forks.launch()
            if number % 10:
                await until(lambda: discord.gateway.sockets)
                crowd.connected_at = time.monotonic()
                start_up_seconds = crowd.connected_at - launched_at
                await until(lambda steps=crowd.steps_seen: crowd.steps_seen > steps)
            await asyncio.sleep(rng.uniform(0, PLAY_SECONDS if number % 10 else start_up_seconds))
            await forks.kill()
            # What is lost stays lost, so the whole file can be checked ever more rarely.
            crowd.check_nothing_is_lost(whole=number.bit_count() == 1)
            on_kill(number)
    await discord.start(**settings)
    await crowd.check_boards_catch_up()
    return crowd


async def storm(discord, seconds, seed, delay=10):
    """429s, 5xx, slow replies, a dropped gateway and repeated interactions, all at once."""
    rng = random.Random(seed)
    crowd = Crowd(discord, seed)
    slow = set()

    async def trouble(request, body):
        dice = rng.random()
        if dice < 0.03:
            raise Refused(429, retry_after=rng.uniform(0.1, 1))
        if dice < 0.06:
            raise Refused(rng.choice([500, 502, 503, 504]))
        if dice < 0.07:
            slow.add(request.path)
            await asyncio.sleep(delay)
            slow.discard(request.path)

    await discord.start()
    discord.api.trouble = trouble
    async with crowd.playing():
        for second in range(seconds):
            await asyncio.sleep(1)
            if second % 30 == 2:
                await discord.gateway.drop()
            for interaction in list(discord.api.interactions.values())[-3:]:
                if interaction.payload["type"] == 3:
                    await discord.repeat(interaction, discord.api.messages[interaction.source_id])
    discord.api.trouble = None
    await until(lambda: not slow and discord.gateway.sockets)
    await crowd.check_boards_catch_up()
    return crowd
