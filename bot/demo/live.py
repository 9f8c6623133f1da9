"""A simulated Discord that runs in real time.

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

from bot.client import Bot

_ANSWER_SECONDS = 3.0


class _WallClock(Clock):
    def __init__(self) -> None:
        self._epoch = datetime.now(UTC)

    @property
    def elapsed(self) -> float:  # type: ignore[override]
        return time.time() - self._epoch.timestamp()


class LiveDiscord(simcord.Env):
    """Leaves the bot's tasks and timers to the real event loop, in real time."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.backend = Backend(clock=_WallClock())
        self.backend.bot_user.name = "Paper Soccer"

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
