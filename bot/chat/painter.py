"""Makes a message's files, off the event loop.

Pitches go to a process. On a thread, passing the interpreter's lock to and fro costs a busy bot
more than the drawing does. The thread stands in whenever the process is not ready.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from bot.chat.page import Upload
from bot.core.workers import Worker
from rendering.worker import LENGTH_BYTES, PitchPicture

_START_SECONDS = 30.0
_HUNG_SECONDS = 5.0


async def _read_png(output: asyncio.StreamReader) -> bytes:
    return await output.readexactly(int.from_bytes(await output.readexactly(LENGTH_BYTES)))


class Painter:
    def __init__(self) -> None:
        self._quick = ThreadPoolExecutor(1, thread_name_prefix="quick pictures")
        self._slow = ThreadPoolExecutor(1, thread_name_prefix="slow pictures")
        self._worker: Worker | None = None

    def start_process(self) -> None:
        self._worker = self._worker or Worker(
            "rendering.worker", _read_png, start_seconds=_START_SECONDS, hung_seconds=_HUNG_SECONDS
        )

    async def close(self) -> None:
        for threads in (self._quick, self._slow):
            threads.shutdown(wait=False, cancel_futures=True)
        if self._worker:
            await self._worker.close()

    async def make(self, upload: Upload) -> bytes:
        png = None
        if self._worker and self._worker.ready and isinstance(upload.make, PitchPicture):
            png = await self._worker.ask(upload.make.encode())
        threads = self._slow if upload.slow else self._quick
        return png or await asyncio.get_running_loop().run_in_executor(threads, upload.make)
