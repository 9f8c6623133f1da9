"""The engine's worker processes, and a bounded, fair queue in front of them."""

import asyncio
import json
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bot.config import NO_ENGINE, engine_installed
from bot.core.refusal import Refusal
from bot.core.workers import Worker
from bot.i18n import N_

log = logging.getLogger(__name__)

QUEUE_LIMIT = 100
# Up to this level the computer plays without the compiled search.
BEGINNER = 1
_SHORTEST_THOUGHT_MS = 20
# After this long a background job stops yielding, so that a busy bot still finishes reviews.
_PATIENCE_SECONDS = 1.0
# The first start compiles the search, which takes minutes on a small machine.
_START_SECONDS = 600.0
_HUNG_SECONDS = 20.0
# Longer than most people think about a turn. Waking takes a second or two.
_IDLE_SECONDS = 60.0
# Clicks come first on a small machine.
_NICENESS = 12
_BUSY = N_("The computer is busy just now. Try again in a moment.")
_BROKEN = N_("The computer cannot start on this bot just now. Tell whoever runs it.")
_WARMING_UP = N_("The computer is still warming up. Try again in a minute or two.")


class EngineUnavailable(Refusal):
    """The queue is full, or the worker keeps failing. Asking again later may work."""

    def __init__(self, text: str = _BUSY) -> None:
        super().__init__(text)


async def _read_line(output: asyncio.StreamReader) -> bytes:
    return await output.readuntil()


async def _ask_twice(worker: Worker, request: dict[str, Any]) -> bytes | None:
    """If the process dies on the job, its replacement gets one try."""
    line = json.dumps(request).encode() + b"\n"
    return await worker.ask(line) or await worker.ask(line)


def _is_beginner(level: float | None) -> bool:
    return level is not None and level <= BEGINNER


class _Searcher(Worker):
    """A process that has compiled keeps the compiler's memory, so a fresh one takes its place."""

    compiling = False
    _last_compiled = False

    async def _wait_until_ready(self, output: asyncio.StreamReader) -> bool:
        compiled = b"compiling" in await _read_line(output)
        if compiled:
            log.info(
                "compiling the engine, which takes a minute or two; the Beginner plays already"
            )
            self._lower_priority()
            self.compiling = True
            try:
                await _read_line(output)
            finally:
                self.compiling = False
        # Twice in a row means that the compiled code cannot be kept on disk, so this one stays.
        stays = compiled and self._last_compiled
        self._last_compiled, self._idle_seconds = compiled, None if stays else _IDLE_SECONDS
        return stays or not compiled


@dataclass(eq=False)
class _Ticket:
    owner: int
    background: bool
    since: float
    round: int
    worker: asyncio.Future[Worker | None]  # None if there will be none.


class EnginePool:
    """Workers run only while they are wanted. Make it on the event loop.

    Those that search start once at first, to compile if they must and to show that they work.
    """

    def __init__(self, size: int) -> None:
        self.enabled = size > 0
        if size and not engine_installed():
            log.warning(NO_ENGINE)
            size = 0
        # Every worker that searches keeps failing. This clears by itself when one starts.
        self.broken = False
        # Called when that changes, or whether the Beginner works.
        self.on_change: Callable[[], None] = lambda: None
        self.workers = [
            _Searcher(
                "engine.worker",
                _read_line,
                start_seconds=_START_SECONDS,
                hung_seconds=_HUNG_SECONDS,
                niceness=_NICENESS,
                on_change=self._worker_changed,
            )
            for _ in range(size)
        ]
        # Its turns take milliseconds, so they need no place in the queue.
        self.beginner = Worker(
            "engine.beginner_worker",
            _read_line,
            start_seconds=_HUNG_SECONDS,
            hung_seconds=_HUNG_SECONDS,
            idle_seconds=_IDLE_SECONDS,
            asleep=True,
            on_change=lambda: self.on_change(),
        )
        self._idle: list[Worker] = list(self.workers)
        self._queue: list[_Ticket] = []
        self._round = 0
        self._spare_places = asyncio.Semaphore(size)
        self._wanting_a_place = 0

    @property
    def waiting(self) -> int:
        return len(self._queue)

    @property
    def compiling(self) -> bool:
        return any(worker.compiling for worker in self.workers)

    def works(self, level: float | None = None) -> bool:
        """At that level. With none, at every level, and for hints and reviews."""
        if _is_beginner(level):
            return self.enabled and not self.beginner.broken
        return bool(self.workers) and not self.broken

    def require(self, level: float | None = None) -> None:
        if self.works(level):
            return
        if not self.enabled:
            raise Refusal("The computer is switched off on this bot. Ask whoever runs it.")
        if self.workers or _is_beginner(level):
            raise EngineUnavailable(_BROKEN)
        raise Refusal(
            "This bot's machine can only run the Beginner: "
            "it has no other levels, no hints and no reviews."
        )

    async def ask(
        self, owner: int, request: dict[str, Any], *, background: bool = False
    ) -> dict[str, Any]:
        """Run one job for a person. A live job's `ms` is shared with those that wait behind it."""
        level = request.get("level")
        self.require(level)
        if _is_beginner(level):
            line = await _ask_twice(self.beginner, request)
        elif self.compiling and request["job"] != "turn":  # A board can wait, but a click cannot.
            raise EngineUnavailable(_WARMING_UP)
        else:
            line = await self._search(owner, request, background)
        if line is None:
            raise EngineUnavailable(_BUSY if self.works(level) else _BROKEN)
        answer: dict[str, Any] = json.loads(line)
        if "error" in answer:
            raise RuntimeError(f"the engine refused {request}: {answer['error']}")
        return answer

    async def ask_in_spare_time(self, owner: int, request: dict[str, Any]) -> dict[str, Any]:
        """A background job with an `ms`, which is shared with the others of its kind.

        Only one for each worker is in the queue, so a live turn waits for one of them at most.
        """
        self.require()
        if self._wanting_a_place >= QUEUE_LIMIT:
            raise EngineUnavailable
        since = time.monotonic()
        self._wanting_a_place += 1
        try:
            async with self._spare_places:
                left = request["ms"] - (time.monotonic() - since) * 1000 / 2
                share = left * min(1, len(self.workers) / self._wanting_a_place)
                request = {**request, "ms": max(_SHORTEST_THOUGHT_MS, int(share))}
                return await self.ask(owner, request, background=True)
        finally:
            self._wanting_a_place -= 1

    def wake(self) -> None:
        """A job is likely soon, so have the worker that would take it awake by then."""
        for worker in self._idle[-1:]:
            worker.ask(b'{"job": "wake"}\n')

    async def close(self) -> None:
        self._refuse_queue()
        await asyncio.gather(*(worker.close() for worker in (*self.workers, self.beginner)))

    async def _search(self, owner: int, request: dict[str, Any], background: bool) -> bytes | None:
        if self.waiting >= QUEUE_LIMIT:
            raise EngineUnavailable
        loop = asyncio.get_running_loop()
        # One job for each person in each round, so many games earn no more turns than one.
        last = max([self._round, *(other.round for other in self._queue if other.owner == owner)])
        ticket = _Ticket(owner, background, time.monotonic(), last + 1, loop.create_future())
        self._queue.append(ticket)
        self._dispatch()
        try:
            worker = await ticket.worker
        except asyncio.CancelledError:
            if not ticket.worker.cancelled() and (unused := ticket.worker.result()):
                self._release(unused)
            raise
        if not worker:
            return None
        if not background:
            request = {**request, "ms": self._share(request["ms"], ticket)}
        # The worker is busy until it answers, even if the asker gives up.
        return await asyncio.shield(self._run(worker, request))

    async def _run(self, worker: Worker, request: dict[str, Any]) -> bytes | None:
        try:
            return await _ask_twice(worker, request)
        finally:
            self._release(worker)

    def _worker_changed(self) -> None:
        was_broken, self.broken = self.broken, all(worker.broken for worker in self.workers)
        if self.broken:
            self._refuse_queue()
        self._dispatch()
        if self.broken != was_broken:
            self.on_change()

    def _refuse_queue(self) -> None:
        for ticket in self._queue:
            if not ticket.worker.done():
                ticket.worker.set_result(None)
        self._queue = []

    def _share(self, ms: int, ticket: _Ticket) -> int:
        left = ms - (time.monotonic() - ticket.since) * 1000 / 2
        return max(_SHORTEST_THOUGHT_MS, int(left / (1 + self.waiting / len(self.workers))))

    def _release(self, worker: Worker) -> None:
        self._idle.append(worker)
        self._dispatch()

    def _dispatch(self) -> None:
        self._queue = [ticket for ticket in self._queue if not ticket.worker.cancelled()]
        now = time.monotonic()
        usable = [worker for worker in self._idle if not worker.broken]
        while usable and self._queue:
            ticket = min(
                self._queue,
                key=lambda ticket: (
                    ticket.background and now - ticket.since < _PATIENCE_SECONDS,
                    ticket.round,
                ),
            )
            self._queue.remove(ticket)
            self._round = max(self._round, ticket.round)
            worker = usable.pop()
            self._idle.remove(worker)
            ticket.worker.set_result(worker)
