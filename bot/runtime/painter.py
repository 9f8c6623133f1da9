"""Makes a message's files, off the event loop.

Boards go to a process. On a thread, passing the interpreter's lock to and fro costs a busy bot more
than the drawing does. The thread stands in until the process is started, and if it fails.
"""

import asyncio
import logging
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from bot.usecases.workers import worker_command, worker_options
from bot.views.page import Upload
from rendering.worker import LENGTH_BYTES, Board

log = logging.getLogger(__name__)

_RESTART_SECONDS = _HUNG_SECONDS = 5.0


def _kill(process: asyncio.subprocess.Process) -> None:
    with suppress(ProcessLookupError):
        process.kill()


class Painter:
    def __init__(self) -> None:
        self._boards = ThreadPoolExecutor(1, thread_name_prefix="boards")
        self._slow = ThreadPoolExecutor(1, thread_name_prefix="pictures")
        self._process: asyncio.subprocess.Process | None = None
        self._waiting: deque[asyncio.Future[bytes | None]] = deque()
        self._keeper: asyncio.Task[None] | None = None

    def start_process(self) -> None:
        self._keeper = self._keeper or asyncio.create_task(self._keep_process())

    async def close(self) -> None:
        for threads in (self._boards, self._slow):
            threads.shutdown(wait=False, cancel_futures=True)
        if self._keeper:
            self._keeper.cancel()
            await asyncio.wait([self._keeper])

    async def make(self, upload: Upload) -> bytes:
        loop = asyncio.get_running_loop()
        process = self._process
        if process and process.stdin and isinstance(upload.make, Board):
            answer: asyncio.Future[bytes | None] = loop.create_future()
            process.stdin.write(upload.make.encode())
            self._waiting.append(answer)
            watchdog = loop.call_later(_HUNG_SECONDS, _kill, process)
            answer.add_done_callback(lambda _: watchdog.cancel())
            if png := await answer:
                return png
        return await loop.run_in_executor(self._slow if upload.slow else self._boards, upload.make)

    async def _keep_process(self) -> None:
        while True:
            try:
                await self._serve()
            except (OSError, EOFError, NotImplementedError) as error:
                log.warning("the drawing process failed (%r); replacing it", error)
            await asyncio.sleep(_RESTART_SECONDS)

    async def _serve(self) -> None:
        process = await asyncio.create_subprocess_exec(
            *worker_command("rendering.worker"), **worker_options()
        )
        assert process.stdout
        self._process = process
        try:
            while True:
                length = int.from_bytes(await process.stdout.readexactly(LENGTH_BYTES))
                self._answer(await process.stdout.readexactly(length))
        finally:
            self._process = None
            while self._waiting:
                self._answer(None)
            _kill(process)
            await process.communicate()

    def _answer(self, png: bytes | None) -> None:
        if not (answer := self._waiting.popleft()).cancelled():
            answer.set_result(png)
