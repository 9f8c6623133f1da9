"""The real bot in simcord's browser preview. The only package that uses simcord's private API."""

import asyncio
import logging
import signal
import socket
import tempfile
import threading
import webbrowser
from contextlib import AsyncExitStack, suppress
from dataclasses import replace
from pathlib import Path

from bot.client import Bot
from bot.config import Config
from bot.demo.live import LiveDiscord
from bot.demo.preview import PlayersPreview
from bot.demo.scene import set_the_scene
from bot.demo.speed import reuse_markdown_parsers
from bot.demo.turns import Turns

_LOOPBACK = "127.0.0.1"


def serve(config: Config, *, open_browser: bool) -> None:
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    reuse_markdown_parsers()
    with tempfile.TemporaryDirectory(prefix="paper-soccer-demo-") as folder:
        path = Path(folder, "demo.db")
        config = replace(config, token=None, database_path=path, monitor_port=None, backups_kept=0)
        asyncio.run(_serve(Bot(_with_touch_board(config)), open_browser))


def _with_touch_board(config: Config) -> Config:
    """On loopback and a free port, whatever the operator has set for the real bot."""
    with socket.create_server((_LOOPBACK, 0)) as free:
        port = free.getsockname()[1]
    address = f"http://{_LOOPBACK}:{port}"
    return replace(config, public_url=address, web_host=_LOOPBACK, web_port=port, demo=True)


async def _serve(bot: Bot, open_browser: bool) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    env = LiveDiscord(bot)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        await env.start()
        await bot.wait_until_ready()
        preview = PlayersPreview(env, await set_the_scene(env, bot), Turns(bot.app))
        await stack.enter_async_context(preview)
        live = asyncio.create_task(preview.keep_live())
        stack.callback(live.cancel)
        print(f"Play the demo at {preview.url}\nCtrl-C ends it.", flush=True)
        if open_browser:
            # Some browsers keep the call waiting until they are closed.
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        ends = [live, *map(asyncio.create_task, (stop.wait(), preview.wait_closed()))]
        done, _ = await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()
