"""The real bot in simcord's browser preview. The only source that uses simcord's private API.

simcord is built for tests: its clock stands still, and each action waits until the bot has no work
left. A demo needs the opposite, since the computer thinks and deadlines pass while people watch.
"""

import asyncio
import io
import logging
import signal
import tempfile
import threading
import time
import webbrowser
from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager, AsyncExitStack, suppress
from dataclasses import replace
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path
from typing import Any

import simcord
from aiohttp import web
from PIL import Image
from simcord._clock import Clock
from simcord.backend import Backend
from simcord.preview import Preview, _markdown
from simcord.preview._media import MediaInfo, MediaWorker
from simcord.preview._server import PreviewServer

from bot.client import Bot
from bot.config import Config

_WELCOME = """\
## Welcome to paper soccer
This is the real bot in a simulated Discord. Nothing here is kept.
- Press **Accept** below and kick off with an arrow. You play both sides: when the turn passes, \
change seat with **Viewing as**, at the top.
- Type `/rules` to learn the game in a minute, or `/play` to face the computer. \
On a first start, it needs a minute or two to warm up.
- Type `/` for the rest, and send a command with ➤. Player 1 manages the server."""

# Files beside this one, each added to the end of simcord's file of the same name.
_ADDITIONS = ("preview.css", "app.js")

_ANSWER_SECONDS = 3.0
_WATCH_SECONDS = 0.1
# The page draws a deadline such as "in 40 seconds" once, so it is given a new one now and then.
_REPUBLISH_SECONDS = 5.0


class _WallClock(Clock):
    def __init__(self) -> None:
        self._epoch = datetime.now(UTC)

    @property
    def elapsed(self) -> float:  # type: ignore[override]
        return time.time() - self._epoch.timestamp()


class _LiveDiscord(simcord.Env):
    """Leaves the bot's tasks and timers to the real event loop, in real time."""

    def __init__(self, bot: Bot) -> None:
        super().__init__(bot)
        self.backend = Backend(clock=_WallClock())
        self.backend.bot_user.name = "Paper Soccer"

    def _bot_scope(self) -> AbstractContextManager[None]:  # type: ignore[override]
        # This still sends the bot's requests to the simulator, but does not claim its tasks.
        return self.time_context()

    async def _settle_internal(self, *, dispatch: str | None = None, **_: Any) -> None:
        """Wait, as Discord does, only for an interaction's first response."""
        if dispatch == "INTERACTION_CREATE":
            interaction = next(reversed(self.backend.interactions.values()))
            await _until(lambda: interaction.responded, _ANSWER_SECONDS)


class _PlayersPage(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if (name := request.path.removeprefix("/")) in _ADDITIONS:
            response.text = f"{response.text}{files(__name__).joinpath(name).read_text('utf-8')}"
        return response


class _QuickPictures(MediaWorker):
    """simcord starts a process to vet each picture, which a player sees as a lag at every click."""

    async def _decode(self, key: str, blob: bytes, media_time: float | None) -> MediaInfo:
        if not blob.startswith(b"\x89PNG"):
            return await super()._decode(key, blob, media_time)
        width, height = Image.open(io.BytesIO(blob)).size
        return MediaInfo("PNG", width, height, 1, 4 * width * height, blob, "image/png")


def _reuse_markdown_parsers() -> None:
    """simcord builds one for every text at every click, so a long chat would take seconds."""
    build = _markdown._markdown_parser
    parsers: dict[str, Any] = {}

    def reuse(policy: Mapping[str, bool | str], context: Mapping[str, Any]) -> Any:
        if (key := repr((policy, context))) not in parsers:
            parsers[key] = build(policy, context)
        return parsers[key]

    _markdown._markdown_parser = reuse


async def _until(condition: Callable[[], object], seconds: float) -> None:
    loop = asyncio.get_running_loop()
    deadline = loop.time() + seconds
    while not condition() and loop.time() < deadline:  # noqa: ASYNC110 - simcord has no event
        await asyncio.sleep(0.005)


def serve(config: Config, *, open_browser: bool) -> None:
    logging.basicConfig(format="%(levelname)s %(name)s: %(message)s")
    _reuse_markdown_parsers()
    with tempfile.TemporaryDirectory(prefix="paper-soccer-demo-") as folder:
        database = Path(folder, "demo.db")
        bot = Bot(replace(config, token=None, database_path=database, monitor_port=None))
        asyncio.run(_serve(bot, open_browser))


async def _serve(bot: Bot, open_browser: bool) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # On Windows, Ctrl-C cancels this task instead.
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    env = _LiveDiscord(bot)
    async with AsyncExitStack() as stack:
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        await env.start()
        await bot.wait_until_ready()
        preview = await stack.enter_async_context(await _set_the_scene(env, bot))
        live = asyncio.create_task(_keep_live(env, preview))
        stack.callback(live.cancel)
        print(f"Play the demo at {preview.url}\nCtrl-C ends it.", flush=True)
        if open_browser:
            # Some browsers keep the call waiting until they are closed.
            threading.Thread(target=webbrowser.open, args=[preview.url], daemon=True).start()
        ends = [live, *map(asyncio.create_task, (stop.wait(), preview.wait_closed()))]
        done, _ = await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        for task in done:
            task.result()


async def _set_the_scene(env: _LiveDiscord, bot: Bot) -> Preview:
    users = [env.create_user(f"player{n}", global_name=f"Player {n}") for n in (1, 2, 3)]
    guild = env.create_guild("Paper Soccer", owner=users[0])
    channel = guild.create_text_channel("pitch")
    seats = [guild.add_member(user) for user in users]
    await bot.get_partial_messageable(channel.id).send(_WELCOME)
    await seats[1].slash(channel, "challenge", opponent=seats[0], first="opponent")
    preview = env.preview(channel, viewers=seats, layout="channel")
    preview._server, preview._media_worker = _PlayersPage(preview), _QuickPictures()
    return preview


async def _keep_live(env: _LiveDiscord, preview: Preview) -> None:
    """Show what the bot does by itself. The preview publishes only after a viewer's own action."""
    one_at_a_time = asyncio.Lock()
    act = preview._action

    async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with one_at_a_time:
            if isinstance(body, Mapping) and "published_revision" in body:
                # The page may not have fetched the last refresh yet, which would lose its click.
                # Telling a stale click from a fresh one is the bot's job.
                body = {**body, "published_revision": preview._get_page(context_id).revision}
            preview._advance_presentation_time()
            return await act(context_id, body)

    preview._action = act_in_turn  # type: ignore[method-assign]
    published = time.monotonic()
    while True:
        await asyncio.sleep(_WATCH_SECONDS)
        if env.http_requests or time.monotonic() - published > _REPUBLISH_SECONDS:
            async with one_at_a_time:
                if not preview._active:
                    return
                env.http_requests.clear()
                env.backend.transcript.clear()
                await preview.refresh()
            published = time.monotonic()
