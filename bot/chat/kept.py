"""Keeps messages current: boards, lobbies, a tournament's overview.

A change marks a message as behind, and it is edited until it has caught up. An edit holds the
message's lock and reads how things stand then, so an old state never ends up on top.
"""

import asyncio
import itertools
from collections.abc import Collection, Hashable
from typing import NamedTuple, Protocol

from cachetools import TTLCache

from bot.chat.pacing import hurry
from bot.chat.scheduler import Scheduler
from bot.chat.tasks import now, retry_time
from bot.core.app import App
from bot.core.delivery import Delivery
from bot.core.events import OutageEnded

_LONGEST_GAP = 60.0


class Kept(Hashable, Protocol):
    """One message. It is a value, so that two which name the same message are equal."""

    async def redraw(self) -> Delivery:
        """Edit the message to show how things stand."""


class Mark(NamedTuple):
    """A message is behind, at least as far as `version`. Its edits come `gap` seconds apart."""

    serial: int
    version: int
    gap: float


class KeptMessages:
    def __init__(self, app: App, scheduler: Scheduler) -> None:
        self._app, self._scheduler = app, scheduler
        # Each change gives a new mark, so an edit that was overtaken leaves its message behind.
        self.behind: dict[Kept, Mark] = {}
        self._serials = itertools.count()
        self._failing_since: dict[Kept, float] = {}
        self._edited_at: TTLCache[Kept, float] = TTLCache(5000, _LONGEST_GAP, timer=now)
        app.events.listen(OutageEnded, lambda _: self.outdate_many(self._failing_since))

    def lock(self, message: Kept) -> asyncio.Lock:
        return self._app.lock("message", message)

    def outdate(self, message: Kept, *, at: float = 0.0, gap: float = 0.0) -> None:
        """Have it edited, no later than `at` if its gap allows."""
        self.mark(message, gap=gap)
        self.wake(message, at)

    def outdate_many(self, messages: Collection[Kept]) -> None:
        """They wait in line, even if a click caused it."""
        with hurry(False):
            for message in messages:
                self.outdate(message)

    def mark(self, message: Kept, *, version: int = 0, gap: float = 0.0) -> Mark:
        """For a caller that sees to the edit, by `wake`, `catch_up` or an answer of its own."""
        if earlier := self.behind.get(message):
            version = max(version, earlier.version)
        mark = self.behind[message] = Mark(next(self._serials), version, gap)
        return mark

    def wake(self, message: Kept, at: float = 0.0) -> None:
        self._scheduler.wake_at(at, self._keep_current, message)

    async def _keep_current(self, message: Kept) -> None:
        await self.catch_up(message)

    async def catch_up(self, message: Kept) -> Delivery | None:
        """Edit it now. None if it is not behind, or has to wait out its gap."""
        async with self.lock(message):
            if not (mark := self.behind.get(message)):
                return None
            if mark.gap and (due := self._edited_at.get(message, 0.0) + mark.gap) > now():
                self.wake(message, due)
                return None
            delivery = await message.redraw()
            self._edited_at[message] = now()
            self.note(message, mark, delivery)
            return delivery

    def note(self, message: Kept, mark: Mark | None, delivery: Delivery) -> None:
        """Record how an edit went, which began when the message had that mark."""
        if delivery is Delivery.FAILED:
            if message not in self.behind:
                self.mark(message)
            self.wake(message, retry_time(self._failing_since.setdefault(message, now())))
            return
        self._failing_since.pop(message, None)
        if self.behind.get(message) == mark:
            self.behind.pop(message, None)
