"""Runs `paper-soccer` against the stand-in on the given port, and nowhere else.

The arguments after the port are the command, which is `run` if there are none.
SIGUSR1 sets the bot's clock an hour forward.
"""

import os
import signal
import sys
import warnings
from datetime import timedelta

import aiohttp
import discord
import yarl

from bot.cli import main
from bot.core import engines

LOOPBACK = "127.0.0.1"


def stay_on_loopback(event, arguments):
    if event == "socket.getaddrinfo":
        allowed = (place := arguments[0]) == LOOPBACK
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        ports = sys.argv[1], os.environ.get("WEB_PORT")  # `doctor` visits the bot's own.
        allowed = (place := arguments[1]) in [(LOOPBACK, int(port)) for port in ports if port]
    else:
        return
    if not allowed:
        raise PermissionError(f"the bot under test tried to reach {place}")


async def look_nothing_up(_, host, *args, **kwargs):
    """uvloop looks names up in C, where the audit hook cannot see it."""
    raise PermissionError(f"the bot under test tried to look up {host}")


def jump_an_hour(*_):
    before = discord.utils.utcnow
    discord.utils.utcnow = lambda: before() + timedelta(hours=1)


if __name__ == "__main__":
    address = f"{LOOPBACK}:{int(sys.argv[1])}"
    discord.http.Route.BASE = f"http://{address}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{address}/gateway")
    aiohttp.DefaultResolver.resolve = look_nothing_up
    # At its usual low priority, a worker would starve while other tests keep every core busy.
    if "PYTEST_CURRENT_TEST" in os.environ:
        engines._NICENESS = 0
    sys.addaudithook(stay_on_loopback)
    if sys.platform != "win32":
        signal.signal(signal.SIGUSR1, jump_an_hour)
    warnings.filterwarnings("error", "", DeprecationWarning, r"(bot|rendering|rules|storage)\b")
    sys.exit(main(sys.argv[2:] or ["run"]))
