"""Makes a message's files, off the event loop.

Pictures go to the drawing process, so that one process alone holds drawing caches. Threads make
other files, and stand in while that process fails or was never started.
"""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from bot.chat.page import Upload
from bot.core.workers import Worker
from rendering import tiles
from rendering.worker import HEADER, is_picture, request

_START_SECONDS = 30.0
_HUNG_SECONDS = 5.0
# How long a picture waits for a process that is starting.
_PATIENCE_SECONDS = 1.5
# After so many pictures its caches are most of the process, and only a crowd gains by them.
_WORN_PICTURES = 500
_QUIET_SECONDS = 20.0


class Painter:
    def __init__(self) -> None:
        self._quick = ThreadPoolExecutor(1, thread_name_prefix="quick pictures")
        self._slow = ThreadPoolExecutor(1, thread_name_prefix="slow pictures")
        self._worker: Worker | None = None
        self._tickets = count(1)
        self._promised: dict[int, asyncio.Future[bytes | None]] = {}
        self._drew_here = False
        self._pictures, self._asked_at = 0, 0.0

    def start_process(self) -> None:
        self._worker = self._worker or Worker(
            "rendering.worker", self._read, start_seconds=_START_SECONDS, hung_seconds=_HUNG_SECONDS
        )

    def renew_if_quiet(self) -> None:
        """Only a process that ends gives all of its memory back."""
        is_quiet = time.monotonic() - self._asked_at > _QUIET_SECONDS and not self._promised
        if self._worker and is_quiet and self._pictures >= _WORN_PICTURES:
            self._pictures = 0
            self._worker.renew()

    async def close(self) -> None:
        for threads in (self._quick, self._slow):
            threads.shutdown(wait=False, cancel_futures=True)
        if self._worker:
            await self._worker.close()

    async def make(self, upload: Upload) -> bytes:
        if self._worker and is_picture(upload.make):
            if file := await self._ask(self._worker, upload):
                if self._drew_here:
                    self._drew_here = False
                    tiles.forget()
                return file
            self._drew_here = True
        threads = self._slow if upload.slow else self._quick
        return await asyncio.get_running_loop().run_in_executor(threads, upload.make)

    async def _ask(self, worker: Worker, upload: Upload) -> bytes | None:
        self._pictures, self._asked_at = self._pictures + 1, time.monotonic()
        ticket = next(self._tickets) if upload.slow else 0
        if ticket:
            self._promised[ticket] = asyncio.get_running_loop().create_future()
        try:
            answer = worker.ask(request(upload.make, ticket))
            file = await asyncio.wait_for(answer, None if worker.ready else _PATIENCE_SECONDS)
            return await self._promised[ticket] if ticket and file is not None else file
        except TimeoutError:
            return None
        finally:
            self._promised.pop(ticket, None)

    async def _read(self, output: asyncio.StreamReader) -> bytes:
        """The next answer. Slow pictures that come before it are handed to whoever waits."""
        try:
            while True:
                ticket, length = HEADER.unpack(await output.readexactly(HEADER.size))
                file = await output.readexactly(length)
                if not ticket:
                    return file
                self._hand_over(ticket, file)
        except BaseException:
            for ticket in self._promised:
                self._hand_over(ticket, None)
            raise

    def _hand_over(self, ticket: int, file: bytes | None) -> None:
        if (promised := self._promised.get(ticket)) and not promised.done():
            promised.set_result(file)
