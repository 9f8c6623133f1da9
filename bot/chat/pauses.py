"""Notices time in which the bot was not running."""

import asyncio
import time
from collections.abc import Callable

from bot.chat.tasks import now

_TICK_SECONDS = 1.0
_PAUSE_SECONDS = 3.0


class PauseWatch:
    """Reports time that passed while the bot was not running, with when that began.

    A machine that sleeps, or whose clock jumps, shows as the wall clock running ahead of the
    monotonic one. A stopped process shows only as a missed tick.
    """

    def __init__(self, on_pause: Callable[[float], None]) -> None:
        self._on_pause = on_pause
        self._seen: tuple[float, float] | None = None
        self._ticker: asyncio.TimerHandle | None = None

    def start_ticking(self) -> None:
        """Only with a real connection: a simulator's time moves in leaps."""
        self.check()
        self._ticker = asyncio.get_running_loop().call_later(_TICK_SECONDS, self.start_ticking)

    def stop(self) -> None:
        if self._ticker:
            self._ticker.cancel()

    def overlook(self) -> None:
        """The clock was moved on purpose, so the time since the last check counts as played."""
        self._seen = None

    def check(self) -> None:
        """Call this before trusting the time to end a match."""
        wall, monotonic = now(), time.monotonic()
        last, self._seen = self._seen, (wall, monotonic)
        if last:
            missed = wall - last[0] - (0 if self._ticker else monotonic - last[1])
            if missed > _PAUSE_SECONDS:
                self._on_pause(wall - missed)
