"""Keeps a worker process running, and talks to it through pipes."""

import asyncio
import contextvars
import logging
import os
import sys
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

log = logging.getLogger(__name__)

_FAILURES_UNTIL_BROKEN = 3
_LONGEST_PAUSE_SECONDS = 120


class Worker:
    """Runs `python -m module`, and replaces the process when it dies or hangs.

    The process sends one message when it is ready, and then one for each request, in order.
    `read` takes one message from its output.

    With `idle_seconds`, a process that has had no request for so long is ended, and the next
    request starts another. One that finds no request as it starts has shown that it works, and is
    ended at once. If it is `asleep`, even the first process waits for a request.
    """

    def __init__(
        self,
        module: str,
        read: Callable[[asyncio.StreamReader], Awaitable[bytes]],
        *,
        start_seconds: float,
        hung_seconds: float,
        idle_seconds: float | None = None,
        asleep: bool = False,
        niceness: int = 0,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self.ready = False
        # It has failed several times in a row, and has not started since. `on_change` tells.
        self.broken = False
        self._module, self._read, self._niceness = module, read, niceness
        self._start_seconds, self._hung_seconds = start_seconds, hung_seconds
        self._idle_seconds = idle_seconds
        self._on_change = on_change
        self._failures = 0
        self._process: asyncio.subprocess.Process | None = None
        self._waiting: deque[tuple[bytes, asyncio.Future[bytes | None]]] = deque()
        self._watchdog: asyncio.TimerHandle | None = None
        self._bedtime: asyncio.TimerHandle | None = None
        self._hung = self._resting = self._closed = False
        self._wanted = asyncio.Event()
        if not asleep:
            self._wanted.set()
        self._loop = asyncio.get_running_loop()
        # In a context of its own: a simulator waits for every task in the bot's, and moves their
        # clocks, while this one never ends and times a real process.
        self._supervisor = contextvars.Context().run(asyncio.create_task, self._supervise())

    @property
    def pid(self) -> int | None:
        return self._process.pid if self._process else None

    def ask(self, request: bytes) -> asyncio.Future[bytes | None]:
        """The answer, or None if the process fails first. It waits for one that is starting."""
        answer: asyncio.Future[bytes | None] = self._loop.create_future()
        if self.broken or self._closed:
            answer.set_result(None)
            return answer
        self._waiting.append((request, answer))
        self._wanted.set()
        self._stay_up()
        if self.ready:
            self._send(request)
        return answer

    def renew(self) -> None:
        """Replace the process with a fresh one, unless it is at work."""
        if self.ready and not self._waiting:
            self._rest()

    async def close(self) -> None:
        if not self._closed:
            self._closed = True
            self._supervisor.cancel()
        await asyncio.wait([self._supervisor])
        self._give_up_waiting()

    async def _supervise(self) -> None:
        while await self._wanted.wait():
            try:
                cause = await self._run_process()
            except OSError as error:
                cause = f"could not be started ({error})"
            if cause is None:
                if not self._waiting and self._idle_seconds is not None:
                    self._wanted.clear()
                continue
            self._failures += 1
            pause = min(2 ** (self._failures - 1) - 1, _LONGEST_PAUSE_SECONDS)
            log.warning("%s %s; starting another in %d s", self._module, cause, pause)
            if self._failures >= _FAILURES_UNTIL_BROKEN:
                self._set_broken(True)
            await asyncio.sleep(pause)

    async def _run_process(self) -> str | None:
        """Serve requests until the process ends. If it failed, say how."""
        process = self._process = await self._start_process()
        assert process.stdout
        self._hung = self._resting = False
        try:
            self._watch(self._start_seconds)
            may_serve = await self._wait_until_ready(process.stdout)
            self._stop_watching()
            if may_serve and (self._waiting or self._idle_seconds is None):
                # Not before, so that it wakes quickly on a busy machine too.
                self._lower_priority()
                self.ready = True
                for request, _ in self._waiting:
                    self._send(request)
            else:
                self._rest()
            self._set_broken(False)
            while True:
                self._deliver(await self._read(process.stdout))
        except (EOFError, ValueError, asyncio.LimitOverrunError):
            pass
        finally:
            self._stop_watching()
            self._stay_up()
            if self.ready:
                self.ready = False
                self._give_up_waiting()
            # One that has closed its output is exiting, and a kill could hide its exit status.
            self._watch(1 if process.stdout.at_eof() else 0)
            hung = self._hung
            await process.communicate()
            self._stop_watching()
        if self._resting:
            return None
        return "hung" if hung else f"ended with status {process.returncode}"

    async def _wait_until_ready(self, output: asyncio.StreamReader) -> bool:
        """False if this process should make way for a fresh one."""
        await self._read(output)
        return True

    async def _start_process(self) -> asyncio.subprocess.Process:
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", self._module),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            # Where the packages are, so that a stray folder of the same name elsewhere is not run.
            cwd=Path(__file__).parents[2],
            env={name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"},
        )

    def _lower_priority(self) -> None:
        if self._niceness and self.pid and sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.pid, min(os.nice(0) + self._niceness, 19))

    def _send(self, request: bytes) -> None:
        assert self._process and self._process.stdin
        if not self._process.stdin.is_closing():  # If it is, the process's end is about to be read.
            self._process.stdin.write(request)
        if not self._watchdog:
            self._watch(self._hung_seconds)

    def _deliver(self, message: bytes) -> None:
        if not self._waiting:
            raise ValueError("an answer to no request")
        self._failures = 0
        self._stop_watching()
        _, answer = self._waiting.popleft()
        if not answer.cancelled():
            answer.set_result(message)
        if self._waiting:
            self._watch(self._hung_seconds)
        elif self._idle_seconds is not None:
            self._bedtime = self._loop.call_later(self._idle_seconds, self._rest)

    def _rest(self) -> None:
        """Requests that come while the process is ending wait for the next one."""
        self.ready, self._resting = False, True
        self._kill()

    def _stay_up(self) -> None:
        if self._bedtime:
            self._bedtime.cancel()

    def _give_up_waiting(self) -> None:
        while self._waiting:
            _, answer = self._waiting.popleft()
            if not answer.cancelled():
                answer.set_result(None)

    def _set_broken(self, broken: bool) -> None:
        if broken == self.broken:
            return
        self.broken = broken
        if broken:
            log.error("%s keeps failing: its own error, if it gave one, is above", self._module)
            self._give_up_waiting()
        else:
            log.info("%s works again", self._module)
        self._loop.call_soon(self._on_change)  # An error there must not end the supervising.

    def _watch(self, seconds: float) -> None:
        self._watchdog = self._loop.call_later(seconds, self._kill)

    def _stop_watching(self) -> None:
        if self._watchdog:
            self._watchdog.cancel()
            self._watchdog = None

    def _kill(self) -> None:
        assert self._process
        self._hung = True
        with suppress(ProcessLookupError):
            self._process.kill()
