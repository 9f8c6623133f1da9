"""Paces whatever falls due together, so that it crowds out no click and trips no rate limit.

Work is hurried if a person waits for it: an interaction, and what that sets off at once. All other
work starts a few at a time, and its requests take the gaps that hurried ones leave.
"""

import asyncio
from collections import defaultdict, deque
from collections.abc import Coroutine, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from typing import Any

from cachetools import TLRUCache

from bot.chat.tasks import Tasks, now

Work = Coroutine[Any, Any, object]

_AT_ONCE = 8
# Work that takes longer is waiting for something, and lets the next in line start.
_PLACE_SECONDS = 2.0
# Discord's global limit is 50 a second. The rest allows for requests that bunch up on their way.
_MOST_A_SECOND, _UNHURRIED_A_SECOND = 45, 40
# A channel takes five edits in five seconds. Half of the global limit is left to other work.
_SLOT_SECONDS, _SLOTS_A_SECOND = 1.1, 20
_SLOTS_BOOKED = 20_000
# With so many booked, slots come half as often: an edit costs as much as several turns.
_CROWD = 400

hurried: ContextVar[bool] = ContextVar("hurried", default=False)


@contextmanager
def hurry(on: bool) -> Iterator[None]:
    """For the work inside, and all that it starts."""
    before = hurried.set(on)
    try:
        yield
    finally:
        hurried.reset(before)


class Line:
    """Unhurried work of one kind. Each kind has its own line, so none holds up another."""

    def __init__(self, tasks: Tasks) -> None:
        self._tasks = tasks
        self._waiting: dict[Hashable, tuple[Work, str]] = {}
        self._places: dict[Work, float] = {}
        self._timer: asyncio.TimerHandle | None = None

    def join(self, key: Hashable, work: Work, name: str) -> None:
        self._waiting[key] = work, name
        self._move_up()

    def let_through(self, key: Hashable) -> None:
        """Somebody has come to wait for it."""
        if waiting := self._waiting.pop(key, None):
            self._tasks.spawn(*waiting)

    def dismiss(self) -> None:
        while self._waiting:
            self._waiting.popitem()[1][0].close()
        self._move_up()

    def _move_up(self) -> None:
        if self._timer:
            self._timer.cancel()
        loop = asyncio.get_running_loop()
        self._places = {work: until for work, until in self._places.items() if until > loop.time()}
        while self._waiting and len(self._places) < _AT_ONCE:
            work, name = self._waiting.pop(next(iter(self._waiting)))
            self._places[work] = loop.time() + _PLACE_SECONDS
            with hurry(False):
                self._tasks.spawn(self._run(work), name)
        if self._waiting:
            self._timer = loop.call_at(min(self._places.values()), self._move_up)

    async def _run(self, work: Work) -> None:
        try:
            await work
        finally:
            self._places.pop(work, None)
            self._move_up()


class Slots:
    """Times for edits that nobody waits for, of messages that may change many times a second.

    Changes that come before a message's slot share its edit, and nothing is drawn until then.
    """

    def __init__(self) -> None:
        self._booked, self._lanes = (
            TLRUCache[Hashable, float](_SLOTS_BOOKED, lambda _, at, __: at, now) for _ in range(2)
        )
        self._next = 0.0

    def book(self, message: Hashable, lane: Hashable) -> float:
        """Messages in one lane share a rate limit."""
        if at := self._booked.get(message):
            return at
        earliest = max(now(), self._next)
        at = self._booked[message] = max(earliest, self._lanes.get(lane, 0.0))
        self._next = earliest + (1 + len(self._booked) / _CROWD) / _SLOTS_A_SECOND
        self._lanes[lane] = at + _SLOT_SECONDS
        return at


class GlobalLimit:
    """discord.py heeds Discord's global limit only once it has been refused for passing it."""

    def __init__(self) -> None:
        self._sent_at = deque([-inf] * _MOST_A_SECOND, _MOST_A_SECOND)
        self._queues: defaultdict[bool, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def wait_for_room(self) -> None:
        loop = asyncio.get_running_loop()
        async with self._queues[hurried.get()]:
            while (seconds := self._room_at() - loop.time()) > 0:  # noqa: ASYNC110 - it is a time
                await asyncio.sleep(seconds)
            self._sent_at.append(loop.time())

    def _room_at(self) -> float:
        if hurried.get():
            return self._sent_at[0] + 1
        return max(
            self._sent_at[-_UNHURRIED_A_SECOND] + 1, self._sent_at[-1] + 1 / _UNHURRIED_A_SECOND
        )
