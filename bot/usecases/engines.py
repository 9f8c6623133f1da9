"""The engine's worker processes, and a bounded, fair queue in front of them."""

import asyncio
import json
import logging
import os
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from bot.i18n import N_
from bot.usecases.refusal import Refusal
from bot.usecases.workers import worker_command, worker_options

log = logging.getLogger(__name__)

QUEUE_LIMIT = 100
_SHORTEST_THOUGHT_MS = 20
# After this long a background job stops yielding, so that a busy bot still finishes reviews.
_PATIENCE_SECONDS = 1.0
# The first start compiles the search, which takes minutes on a small machine.
_START_SECONDS = 600.0
_HUNG_SECONDS = 20.0


class EngineUnavailable(Refusal):
    """The queue is full, or the worker keeps failing. Asking again later may work."""

    def __init__(self) -> None:
        super().__init__(N_("The computer is busy just now. Try again in a moment."))


class Worker:
    """One `engine.worker` process. `ask` blocks, so it runs on a thread."""

    def __init__(self) -> None:
        self._stopped = False
        self._guard = threading.Lock()
        self._start()

    @property
    def pid(self) -> int:
        return self._process.pid

    def ask(self, request: dict[str, Any]) -> dict[str, Any]:
        for _attempt in range(2):
            try:
                return self._exchange(request)
            except (OSError, ValueError) as error:
                with self._guard:
                    if self._stopped:
                        break
                    log.warning("engine worker %d failed (%s); replacing it", self.pid, error)
                    self._end()
                    self._start()
        raise EngineUnavailable

    def stop(self) -> None:
        with self._guard:
            self._stopped = True
            self._end()

    def _start(self) -> None:
        self._ready = False
        command = worker_command("engine.worker")
        self._process = subprocess.Popen(command, text=True, **worker_options())
        if sys.platform != "win32":
            with suppress(OSError):  # Clicks come first on a small machine.
                os.setpriority(os.PRIO_PROCESS, self.pid, min(os.nice(0) + 12, 19))

    def _end(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:  # Leaving the block closes the pipes and reaps.
            pass

    def _exchange(self, request: dict[str, Any]) -> dict[str, Any]:
        if not self._ready:
            self._ready = bool(self._read(_START_SECONDS))
        assert self._process.stdin
        print(json.dumps(request), file=self._process.stdin, flush=True)
        return self._read(_HUNG_SECONDS)

    def _read(self, seconds: float) -> dict[str, Any]:
        assert self._process.stdout
        watchdog = threading.Timer(seconds, self._process.kill)
        watchdog.start()
        try:
            line = self._process.stdout.readline()
        finally:
            watchdog.cancel()
        if not line:
            raise OSError("it exited")
        answer: dict[str, Any] = json.loads(line)
        return answer


@dataclass(eq=False)
class _Ticket:
    owner: int
    background: bool
    since: float
    round: int
    worker: asyncio.Future[Worker]


class EnginePool:
    def __init__(self, size: int) -> None:
        self.workers = [Worker() for _ in range(size)]
        self._idle = list(self.workers)
        self._queue: list[_Ticket] = []
        self._round = 0
        self._threads = ThreadPoolExecutor(max(size, 1), thread_name_prefix="engine")

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def require(self) -> None:
        if not self.workers:
            raise Refusal("The computer is switched off on this bot. Ask whoever runs it.")

    async def ask(
        self, owner: int, request: dict[str, Any], *, background: bool = False
    ) -> dict[str, Any]:
        """Run one job for a person. A live job's `ms` is shared with those that wait behind it."""
        self.require()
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
            if not ticket.worker.cancelled():
                self._release(ticket.worker.result())
            raise
        if not background:
            request = {**request, "ms": self._share(request["ms"], ticket)}
        job = loop.run_in_executor(self._threads, worker.ask, request)
        # The worker is busy until it answers, even if the asker gives up.
        job.add_done_callback(lambda _: self._release(worker, job))
        answer = await asyncio.shield(job)
        if "error" in answer:
            raise RuntimeError(f"the engine refused {request}: {answer['error']}")
        return answer

    def close(self) -> None:
        for worker in self.workers:
            worker.stop()
        self._threads.shutdown()

    def _share(self, ms: int, ticket: _Ticket) -> int:
        left = ms - (time.monotonic() - ticket.since) * 1000 / 2
        return max(_SHORTEST_THOUGHT_MS, int(left / (1 + self.waiting / len(self.workers))))

    def _release(self, worker: Worker, job: asyncio.Future[Any] | None = None) -> None:
        if job and not job.cancelled():
            job.exception()  # Seen, in case the asker has gone.
        self._idle.append(worker)
        self._dispatch()

    def _dispatch(self) -> None:
        self._queue = [ticket for ticket in self._queue if not ticket.worker.cancelled()]
        now = time.monotonic()
        while self._idle and self._queue:
            ticket = min(
                self._queue,
                key=lambda ticket: (
                    ticket.background and now - ticket.since < _PATIENCE_SECONDS,
                    ticket.round,
                ),
            )
            self._queue.remove(ticket)
            self._round = max(self._round, ticket.round)
            ticket.worker.set_result(self._idle.pop())
