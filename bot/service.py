"""The bot as a process: logging, signals, and failures to start."""

import asyncio
import gc
import logging
import re
import signal
from contextlib import suppress

from bot.chat.traffic import Connector
from bot.cli.common import Failure
from bot.cli.online.application import invite_link
from bot.cli.online.visit import failures_named
from bot.client import Bot
from bot.config import Config
from storage.errors import StorageDamaged, StorageUnavailable

_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


class _Redacting(logging.Formatter):
    """Works on the finished line, so that tracebacks and other libraries are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record).replace(self._token, "[token]")
        return _INTERACTION_TOKEN.sub(r"\1[token]", line)


def _without_traceback(record: logging.LogRecord) -> bool:
    """Each failed try to connect carries every earlier one's traceback, and would fill a disk."""
    if record.exc_info:
        error = record.exc_info[1]
        record.msg = f"{record.getMessage()} ({type(error).__name__}: {error})"
        record.args = record.exc_info = None
    return True


def serve(config: Config, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    # Only our own loggers go to DEBUG: discord.py's would print what players type.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    for package in ("bot", "storage"):
        logging.getLogger(package).setLevel(config.log_level)
    logging.getLogger("discord.shard").addFilter(_without_traceback)
    try:
        with failures_named(token), asyncio.Runner(loop_factory=_new_loop) as runner:
            runner.run(_serve(config, token))
    except StorageDamaged as error:
        raise Failure(f"{config.database_path} is damaged ({error}): restore a backup") from None
    except StorageUnavailable as error:
        raise Failure(f"cannot use the database {config.database_path}: {error}") from None


def _new_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # It is installed only where it has wheels.
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def _serve(config: Config, token: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with Bot(config, Connector()) as bot:
        stopping = asyncio.create_task(stop.wait())
        starting = asyncio.create_task(bot.login(token))
        await asyncio.wait((starting, stopping), return_when=asyncio.FIRST_COMPLETED)
        if not starting.done():
            # It may be upgrading the database, and must let go of that before the bot closes.
            starting.cancel()
            await asyncio.wait([starting])
            return
        starting.result()
        running = asyncio.create_task(_connect(bot))
        await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()


async def _connect(bot: Bot) -> None:
    # What is loaded by now lives for ever, so the collector need not pause clicks to look at it.
    gc.freeze()
    gc.set_threshold(10_000)
    print(f"Invite the bot to a server: {invite_link(bot.application_id or 0)}", flush=True)
    await bot.connect()
