"""Background work, and the one timer that sleeps until the earliest duty is due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

import discord

from storage.database import StorageUnavailable

log = logging.getLogger(__name__)

RETRY_SECONDS = 10.0
# The loop's clock stops while a machine sleeps, so look at the real one now and then.
_LONGEST_SLEEP = 86_400.0


def now() -> float:
    return discord.utils.utcnow().timestamp()


class Tasks:
    """Work that nobody awaits. Its failures are logged, and shutting down waits for it."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, object], name: str) -> None:
        task = asyncio.create_task(work, name=name)
        self.watch(task)
        task.add_done_callback(_report)

    def watch(self, task: asyncio.Task[Any]) -> None:
        self._running.add(task)
        task.add_done_callback(self._running.discard)

    async def finish(self, seconds: float) -> None:
        """Give what is in hand that long, and cancel the rest."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while self._running and (left := deadline - loop.time()) > 0:
            await asyncio.wait(self._running, timeout=left)
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)


def _report(task: asyncio.Task[Any]) -> None:
    error = None if task.cancelled() else task.exception()
    if isinstance(error, StorageUnavailable):
        log.warning("%s: the database is unavailable: %s", task.get_name(), error)
    elif error:
        log.error("%s failed", task.get_name(), exc_info=error)


class Scheduler:
    """Runs duties. Each does what is due, and returns when it is next due, or None."""

    def __init__(self, tasks: Tasks, duties: dict[str, Callable[[], Awaitable[float | None]]]):
        self._tasks = tasks
        self._duties = duties
        self._due: dict[str, float] = {}
        self._running: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None
        self._stopped = False

    def wake(self, duty: str, at: float = 0.0) -> None:
        """Run the duty no later than `at`; by default, now."""
        if at < self._due.get(duty, float("inf")):
            self._due[duty] = at
            self._tick()

    def wake_all(self) -> None:
        for duty in self._duties:
            self.wake(duty)

    def stop(self) -> None:
        self._stopped = True
        self._tick()

    def _tick(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self._stopped:
            return
        time = now()
        for duty, at in list(self._due.items()):
            if at <= time and duty not in self._running:
                del self._due[duty]
                self._running.add(duty)
                self._tasks.spawn(self._run(duty), duty)
        if waiting := [at for duty, at in self._due.items() if duty not in self._running]:
            delay = min(min(waiting) - time, _LONGEST_SLEEP)
            self._timer = asyncio.get_running_loop().call_later(delay, self._tick)

    async def _run(self, duty: str) -> None:
        following: float | None = None
        try:
            following = await self._duties[duty]()
        except Exception:
            following = now() + RETRY_SECONDS
            raise
        except asyncio.CancelledError:
            self._stopped = True
            raise
        finally:
            self._running.discard(duty)
            if following is not None:
                self._due[duty] = min(following, self._due.get(duty, following))
            self._tick()
