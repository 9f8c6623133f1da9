"""The one timer, which sleeps until the earliest job is due."""

import asyncio
import itertools
from collections import defaultdict
from collections.abc import Awaitable, Callable, Hashable
from heapq import heappop, heappush
from math import inf
from typing import Any, TypeVarTuple

from bot.chat.pacing import Line, Work, hurried, hurry
from bot.chat.tasks import RETRY_SECONDS, Tasks, now

# The loop's clock stops while a machine sleeps, so look at the real one now and then.
_LONGEST_SLEEP = 86_400.0
# Nobody waits for a job that their click puts off for longer than this.
_SOON_SECONDS = 3.0
Arguments = TypeVarTuple("Arguments")
_Key = tuple[Callable[..., Awaitable[float | None]], tuple[Any, ...]]


class Scheduler:
    """Runs jobs. A job is a function and its arguments, and never runs twice at once.

    It does what is due, and returns when it is next due, or None. If it raises or is
    cancelled, it is run again. One that is not hurried waits in line: see `pacing`.
    """

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._due: dict[_Key, float] = {}
        # A heap, earliest first. An entry whose time is not its job's in `_due` is skipped.
        self._queue: list[tuple[float, int, _Key]] = []
        self._serials = itertools.count()
        # Also those that wait in line.
        self._running: set[_Key] = set()
        self._hurried: set[_Key] = set()
        self._lines: defaultdict[Hashable, Line] = defaultdict(lambda: Line(tasks))
        self._timer: asyncio.TimerHandle | None = None
        self.stopped = False

    @property
    def idle(self) -> bool:
        return not self._running

    @property
    def next_due(self) -> float:
        return min(self._due.values(), default=inf)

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
        key = job, arguments
        if hurried.get() and at < now() + _SOON_SECONDS:
            self._hurried.add(key)
            self._line_of(key).let_through(key)
        if at < self._due.get(key, inf):
            self._enqueue(at, key)

    def once(self, work: Work, name: str) -> None:
        """For work that can fall due in bulk. It is not repeated, and a shutdown may drop it."""
        if hurried.get() or self.stopped:
            self._tasks.spawn(work, name)
        else:
            self._lines[getattr(work, "__qualname__", None)].join(id(work), work, name)

    def stop(self) -> None:
        self.stopped = True
        for line in self._lines.values():
            line.dismiss()
        self.tick()

    def _line_of(self, key: _Key) -> Line:
        job, arguments = key
        return self._lines[job.__qualname__, *map(type, arguments)]

    def _enqueue(self, at: float, key: _Key) -> None:
        self._due[key] = at
        if key not in self._running:  # Otherwise its end does this.
            heappush(self._queue, (at, next(self._serials), key))
            self.tick()

    def tick(self) -> None:
        """Start what is due, and sleep until the next."""
        if self._timer:
            self._timer.cancel()
        time = now()
        while self._queue and not self.stopped:
            at, _, key = self._queue[0]
            is_current = self._due.get(key) == at and key not in self._running
            if is_current and at > time:
                delay = min(at - time, _LONGEST_SLEEP)
                self._timer = asyncio.get_running_loop().call_later(delay, self.tick)
                return
            heappop(self._queue)
            if is_current:
                del self._due[key]
                self._start(key)

    def _start(self, key: _Key) -> None:
        self._running.add(key)
        name = " ".join([key[0].__name__, *(str(n) for n in key[1] if isinstance(n, int))])
        if key in self._hurried:
            self._tasks.spawn(self._run(key), name)
        else:
            self._line_of(key).join(key, self._run(key), name)

    async def _run(self, key: _Key) -> None:
        job, arguments = key
        following: float | None = None
        is_hurried = key in self._hurried
        self._hurried.discard(key)
        if self._due.get(key, inf) <= now():  # It was woken again while it waited.
            del self._due[key]
        try:
            with hurry(is_hurried):
                following = await job(*arguments)
        except BaseException:
            following = now() + RETRY_SECONDS
            raise
        finally:
            self._running.discard(key)
            at = min(self._due.get(key, inf), inf if following is None else following)
            if at < inf:
                self._enqueue(at, key)
