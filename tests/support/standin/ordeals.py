"""Random faults under play. The tests run short ones, and `benchmarks.faults` long ones."""

import asyncio
import random
import re
import time
from collections import Counter
from contextlib import asynccontextmanager

from rules import Side, format_path
from tests.support.standin import control, until
from tests.support.standin.api import Refused
from tests.support.standin.players import Pair, new_people, random_game, version_shown


class Crowd:
    """A pair in each channel. They click on, whatever happens, and start again after each game."""

    def __init__(self, discord, seed):
        rng = random.Random(seed)
        self._discord, self._rng = discord, rng
        self.pairs = [Pair(discord, channel, random_game(rng)) for channel in discord.channels]
        self.games = {}
        self.shown = {}
        self.finals = set()
        self.went_back = []
        discord.api.on_change = self._seen

    def _seen(self, message):
        if found := control(message, "undo"):
            match_id, version = int(found.split(":")[1]), version_shown(message)
            if version < self.shown.get(match_id, 0) or match_id in self.finals:
                self.went_back.append((match_id, version))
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
            if sent and not sent.answer and time.monotonic() - sent.sent_at < 0.5:
                continue
            if not pair.board or pair.over:
                # Old invitations are taken up first, so that none is left open.
                public = self._discord.api.public(pair.channel)
                pair.board = next((each for each in public if control(each, "accept")), None)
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

    def check_nothing_is_lost(self):
        sql = self._discord.sql
        assert sql("PRAGMA integrity_check") == [("ok",)]
        assert sql("PRAGMA foreign_key_check") == []
        assert self.went_back == []
        stored = {row[0]: row[1:] for row in sql("SELECT id, moves, status FROM matches")}
        for match_id, version in self.shown.items():
            moves, status = stored[match_id]
            assert len(moves) >= version
            assert status == "finished" or match_id not in self.finals
            assert format_path(step for _, step in self.games.get(match_id, ())).startswith(moves)
        finished = sql(
            "SELECT first_id, second_id, winner, first_change, second_change, rated FROM matches "
            "WHERE status = 'finished'"
        )
        assert sql("SELECT count(*) FROM results") == [(2 * len(finished),)]
        wins, games, points = Counter(), Counter(), Counter()
        for first, second, winner, *changes, _ in filter(lambda row: row[-1], finished):
            wins[first if winner == Side.FIRST else second] += 1
            games.update((first, second))
            points.update(dict(zip((first, second), changes, strict=True)))
        table = sql("SELECT user_id, wins, losses, points FROM standings WHERE month = 0")
        assert {row[0]: (row[1], row[2], round(row[3])) for row in table} == {
            user: (wins[user], games[user] - wins[user], 1500 + points[user]) for user in games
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
                await pair.step()
        self.check_nothing_is_lost()

    @property
    def summary(self):
        steps = self._discord.sql("SELECT sum(length(moves)) FROM matches")[0][0]
        return f"{steps} steps in {len(self.shown)} matches, {len(self.finals)} finished"


async def kills(discord, count, seed):
    """SIGKILL at random moments: mostly under play, and sometimes during start-up."""
    rng = random.Random(seed)
    crowd = Crowd(discord, seed)
    async with crowd.playing():
        for number in range(count):
            if number % 10 == 9:
                await discord.launch()
            else:
                await discord.start(ready=False)
                steps = sum(crowd.shown.values())
                await until(lambda steps=steps: sum(crowd.shown.values()) > steps)
            await asyncio.sleep(rng.uniform(0, 1))
            await discord.kill()
            crowd.check_nothing_is_lost()
    await discord.start()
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
