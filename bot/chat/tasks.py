"""The time, and work in the background."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

import discord

from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

RETRY_SECONDS = 10.0
_LONGEST_RETRY = 300.0


def now() -> float:
    return discord.utils.utcnow().timestamp()


def retry_time(failing_since: float) -> float:
    """When to try again: soon at first, and less often as a fault drags on."""
    return now() + min(max(RETRY_SECONDS, (now() - failing_since) / 10), _LONGEST_RETRY)


class Tasks:
    """Work that nobody awaits. Its failures are logged, and shutting down waits for it."""

    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, object], name: str) -> asyncio.Task[Any]:
        task = asyncio.create_task(work, name=name)
        self.watch(task)
        task.add_done_callback(_report)
        return task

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
