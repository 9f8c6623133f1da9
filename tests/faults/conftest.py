import time

import pytest

from rules import Game
from tests.support.standin import TOKEN, stand_in
from tests.support.standin.players import Pair

GAME = Game.from_notation("2 2 0 6 6 6 0 0 0 2 07")


@pytest.fixture
def shards():
    return 1


@pytest.fixture
async def discord(tmp_path, shards):
    """Fails the test on a logged error, a request past Discord's limits, or a secret in the log."""
    async with stand_in(tmp_path, servers=2, channels=3, shards=shards) as running:
        yield running
    log = "".join(running.log)
    print(log)  # pytest shows it beside a failure.
    assert running.errors == [], log
    assert running.api.violations == []
    assert TOKEN not in log
    assert "interaction-secret" not in log


@pytest.fixture
def match(discord):
    """Starts a match in that channel, in which both sides have moved."""

    async def start(channel=0, **options):
        pair = await Pair(discord, discord.channels[channel], GAME).start(**options)
        await pair.step(2)
        return pair

    return start


@pytest.fixture
def hurry(discord, match):
    """Brings a match's deadline near, so that a test need not wait for it."""

    async def shorten(pair, seconds):
        other = await match(-1, pace="daily")
        discord.sql(
            "UPDATE matches SET alarm = 'deadline', deadline = ?1, alarm_at = ?1 WHERE id = ?2",
            time.time() + seconds,
            pair.match_id,
        )
        await other.step()  # Its "your turn" makes the bot read its clocks again.

    return shorten
