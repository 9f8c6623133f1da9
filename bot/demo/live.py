"""A simulated Discord that runs in real time, and can skip ahead.

simcord is built for tests: its clock stands still, and each action waits until the bot has no work
left. A demo needs the opposite, since the computer thinks and deadlines pass while people watch.
"""

import asyncio
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import UTC, datetime
from typing import Any

import simcord
from simcord._clock import Clock
from simcord.backend import Backend

from bot.chat.tasks import now
from bot.client import Bot
from bot.match.events import BoardsOutdated
from storage import clocks

_ANSWER_SECONDS, _SLOW_ANSWER_SECONDS = 3.0, 20.0
_MOST_STOPS = 100


class _WallClock(Clock):
    def __init__(self) -> None:
        self._epoch = datetime.now(UTC)
        self.skipped = 0.0

    @property
    def elapsed(self) -> float:  # type: ignore[override]
        return time.time() - self._epoch.timestamp() + self.skipped


class LiveDiscord(simcord.Env):
    """Leaves the bot's tasks and timers to the real event loop, in real time."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self._bot, self._wall_clock = bot, _WallClock()
        self.backend = Backend(clock=self._wall_clock)
        self.backend.bot_user.name = "Paper Soccer"
        # Whole skips only, so that the page does not see each stop.
        self.skipped = 0
        self.touch_board = bot.config.public_url

    async def skip(self, seconds: int) -> None:
        """Stop wherever the bot has something due, so that a reminder comes before a forfeit."""
        scheduler, pauses = self._bot.services.scheduler, self._bot.services.outages.pauses
        clock, goal = self._wall_clock, self.skipped + seconds
        with self.time_context():
            while clock.skipped < goal:
                leap = max(scheduler.next_due - now(), seconds / _MOST_STOPS)
                clock.skipped = min(clock.skipped + leap, goal)
                pauses.overlook()
                scheduler.tick()
                await _until(lambda: scheduler.idle, _ANSWER_SECONDS)
            # A touch board counts its clocks down from what it was last told.
            running = [match_id for match_id, _, _ in await clocks.running(self._bot.app.db)]
            self._bot.app.events.announce(BoardsOutdated(running))
        self.skipped = goal

    async def finish_answering(self) -> None:
        """An answer that takes a while comes after the first response."""
        await _until(lambda: not self._bot.services.metrics.in_hand, _SLOW_ANSWER_SECONDS)

    def _bot_scope(self) -> AbstractContextManager[None]:  # type: ignore[override]
        # This still sends the bot's requests to the simulator, but does not claim its tasks.
        return self.time_context()

    async def _settle_internal(self, *, dispatch: str | None = None, **_: Any) -> None:
        """Wait, as Discord does, only for an interaction's first response."""
        if dispatch == "INTERACTION_CREATE":
            interaction = next(reversed(self.backend.interactions.values()))
            await _until(lambda: interaction.responded, _ANSWER_SECONDS)


async def _until(condition: Callable[[], object], seconds: float) -> None:
    loop = asyncio.get_running_loop()
    deadline = loop.time() + seconds
    while not condition() and loop.time() < deadline:  # noqa: ASYNC110 - simcord has no event
        await asyncio.sleep(0.005)
