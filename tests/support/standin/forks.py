"""Starts the bot again and again, each time as a fork of a process that has done its imports.

Imports are most of a start, and touch no data. Each fork runs `launch`, so it stays on loopback.
"""

import asyncio
import os
import runpy
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from tests.support.standin import TOKEN, until

_ROOT = Path(__file__).resolve().parents[3]
_ENDED = "the fork ended with status"


class Forks:
    def __init__(self, discord, parent):
        self._discord, self._parent = discord, parent
        self._statuses = asyncio.Queue()

    def launch(self):
        self._parent.stdin.write(b"launch\n")

    async def kill(self):
        self._parent.stdin.write(b"kill\n")
        status = await self._statuses.get()
        assert status == -signal.SIGKILL, "".join(self._discord.log[-80:])
        await until(lambda: not self._discord.gateway.sockets)

    async def listen(self):
        async for line in self._parent.stdout:
            words, ended, status = line.decode(errors="replace").partition(_ENDED)
            self._discord.log.append(words)
            if ended:
                self._statuses.put_nowait(int(status))
        self._statuses.put_nowait(None)


@asynccontextmanager
async def forking(discord, **settings):
    environment = os.environ | {
        "PYTHONPATH": str(_ROOT),
        "DISCORD_TOKEN": TOKEN,
        "DATABASE_PATH": str(discord.database),
        "ENGINE_WORKERS": "0",
        "LOG_LEVEL": "DEBUG",
        **settings,
    }
    parent = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", __name__, str(discord.port)),
        cwd=discord.database.parent,
        env=environment,
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    forks = Forks(discord, parent)
    listening = asyncio.create_task(forks.listen())
    try:
        yield forks
    finally:
        parent.stdin.close()  # It kills its fork, and ends.
        await parent.wait()
        await listening


def _serve():
    from bot import create_bot

    create_bot()  # Only for what it imports.
    while sys.stdin.readline():
        if not (fork := os.fork()):
            runpy.run_module("tests.support.standin.launch", run_name="__main__")
            sys.exit()
        sys.stdin.readline()
        os.kill(fork, signal.SIGKILL)
        print(_ENDED, os.waitstatus_to_exitcode(os.waitpid(fork, 0)[1]), flush=True)


if __name__ == "__main__":
    _serve()
