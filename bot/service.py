"""The bot as a process: logging, signals, and failures to start."""

import asyncio
import gc
import logging
import re
import signal
import sys
from contextlib import suppress

import aiohttp
import discord

from bot.cli.common import Failure
from bot.client import Bot
from bot.config import Config

_REJECTED = (
    "Discord rejected DISCORD_TOKEN: reset it on the application's Bot page and copy it again"
)
_INTERACTION_TOKEN = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


class _Redacting(logging.Formatter):
    """Works on the finished line, so that tracebacks and other libraries are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        line = super().format(record).replace(self._token, "[token]")
        return _INTERACTION_TOKEN.sub(r"\1[token]", line)


def serve(config: Config, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    # Only our own loggers go to DEBUG: discord.py's would print what players type.
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    logging.getLogger("bot").setLevel(config.log_level)
    try:
        with asyncio.Runner(loop_factory=_new_loop) as runner:
            runner.run(_serve(Bot(config), token))
    except discord.LoginFailure:
        raise Failure(_REJECTED) from None
    except discord.ConnectionClosed as error:
        raise Failure(_REJECTED if error.code == 4004 else f"Discord hung up: {error}") from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError) as error:
        raise Failure(f"cannot reach Discord: {error}".replace(token, "[token]")) from None


def _new_loop() -> asyncio.AbstractEventLoop:
    if sys.platform == "win32":
        return asyncio.new_event_loop()
    import uvloop

    return uvloop.new_event_loop()


async def _serve(bot: Bot, token: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with bot:
        running = asyncio.create_task(_connect(bot, token))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait((running, stopping), return_when=asyncio.FIRST_COMPLETED)
        if running.done():
            running.result()


async def _connect(bot: Bot, token: str) -> None:
    await bot.login(token)
    # What is loaded by now lives for ever, so the collector need not pause clicks to look at it.
    gc.freeze()
    gc.set_threshold(10_000)
    print(f"Invite the bot to a server: {bot.invite_link}", flush=True)
    await bot.connect()
