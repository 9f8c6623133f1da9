"""Background work, and the one timer that sleeps until the earliest job is due."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVarTuple

import discord

from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

RETRY_SECONDS = 10.0
_LONGEST_RETRY = 300.0
# The loop's clock stops while a machine sleeps, so look at the real one now and then.
_LONGEST_SLEEP = 86_400.0

Arguments = TypeVarTuple("Arguments")
_Key = tuple[Callable[..., Awaitable[float | None]], tuple[Any, ...]]


def now() -> float:
    return discord.utils.utcnow().timestamp()


def retry_time(failing_since: float) -> float:
    """When to try again: soon at first, and less often as a fault drags on."""
    return now() + min(max(RETRY_SECONDS, (now() - failing_since) / 10), _LONGEST_RETRY)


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
    """Runs jobs. A job is a function and its arguments, and never runs twice at once.

    It does what is due, and returns when it is next due, or None. If it raises, it is run again.
    """

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._due: dict[_Key, float] = {}
        self._running: set[_Key] = set()
        self._timer: asyncio.TimerHandle | None = None
        self.stopped = False

    def wake(
        self, job: Callable[[*Arguments], Awaitable[float | None]], *arguments: *Arguments
    ) -> None:
        self.wake_at(0.0, job, *arguments)

    def wake_at(
        self,
        at: float,
        job: Callable[[*Arguments], Awaitable[float | None]],
        *arguments: *Arguments,
    ) -> None:
        """Run the job no later than that."""
        if at < self._due.get((job, arguments), float("inf")):
            self._due[job, arguments] = at
            self._tick()

    def stop(self) -> None:
        self.stopped = True
        self._tick()

    def _tick(self) -> None:
        if self._timer:
            self._timer.cancel()
        if self.stopped:
            return
        time = now()
        for key, at in list(self._due.items()):
            if at <= time and key not in self._running:
                del self._due[key]
                self._running.add(key)
                numbers = [str(each) for each in key[1] if isinstance(each, int)]
                self._tasks.spawn(self._run(key), " ".join([key[0].__name__, *numbers]))
        if waiting := [at for key, at in self._due.items() if key not in self._running]:
            delay = min(min(waiting) - time, _LONGEST_SLEEP)
            self._timer = asyncio.get_running_loop().call_later(delay, self._tick)

    async def _run(self, key: _Key) -> None:
        job, arguments = key
        following: float | None = None
        try:
            following = await job(*arguments)
        except Exception:
            following = now() + RETRY_SECONDS
            raise
        except asyncio.CancelledError:
            self.stopped = True
            raise
        finally:
            self._running.discard(key)
            if following is not None:
                self._due[key] = min(following, self._due.get(key, following))
            self._tick()
