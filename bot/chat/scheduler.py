"""The one timer, which sleeps until the earliest job is due."""

import asyncio
import itertools
from collections.abc import Awaitable, Callable
from heapq import heappop, heappush
from math import inf
from typing import Any, TypeVarTuple

from bot.chat.tasks import RETRY_SECONDS, Tasks, now

# The loop's clock stops while a machine sleeps, so look at the real one now and then.
_LONGEST_SLEEP = 86_400.0
Arguments = TypeVarTuple("Arguments")
_Key = tuple[Callable[..., Awaitable[float | None]], tuple[Any, ...]]


class Scheduler:
    """Runs jobs. A job is a function and its arguments, and never runs twice at once.

    It does what is due, and returns when it is next due, or None. If it raises or is
    cancelled, it is run again.
    """

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._due: dict[_Key, float] = {}
        # A heap, earliest first. An entry whose time is not its job's in `_due` is skipped.
        self._queue: list[tuple[float, int, _Key]] = []
        self._serials = itertools.count()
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
        if at < self._due.get((job, arguments), inf):
            self._enqueue(at, (job, arguments))

    def stop(self) -> None:
        self.stopped = True
        self._tick()

    def _enqueue(self, at: float, key: _Key) -> None:
        self._due[key] = at
        if key not in self._running:  # Otherwise its end does this.
            heappush(self._queue, (at, next(self._serials), key))
            self._tick()

    def _tick(self) -> None:
        if self._timer:
            self._timer.cancel()
        time = now()
        while self._queue and not self.stopped:
            at, _, key = self._queue[0]
            is_current = self._due.get(key) == at and key not in self._running
            if is_current and at > time:
                delay = min(at - time, _LONGEST_SLEEP)
                self._timer = asyncio.get_running_loop().call_later(delay, self._tick)
                return
            heappop(self._queue)
            if is_current:
                del self._due[key]
                self._running.add(key)
                numbers = [str(each) for each in key[1] if isinstance(each, int)]
                self._tasks.spawn(self._run(key), " ".join([key[0].__name__, *numbers]))

    async def _run(self, key: _Key) -> None:
        job, arguments = key
        following: float | None = None
        try:
            following = await job(*arguments)
        except BaseException:
            following = now() + RETRY_SECONDS
            raise
        finally:
            self._running.discard(key)
            at = min(self._due.get(key, inf), inf if following is None else following)
            if at < inf:
                self._enqueue(at, key)
