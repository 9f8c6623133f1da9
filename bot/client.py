"""The Discord client: it opens the database, wires up the features, and shuts down in order."""

import asyncio
import contextvars
import logging
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any

import aiohttp
import discord
import yarl
from discord import app_commands

from bot import features
from bot.chat import dispatch, housekeeping
from bot.chat.command_sync import sync_if_changed
from bot.chat.feature import actions_by_name, features_in
from bot.chat.monitor import monitoring
from bot.chat.pacing import hurry
from bot.chat.painter import Painter
from bot.chat.services import Services
from bot.chat.tasks import now
from bot.chat.traffic import Traffic
from bot.config import Config
from bot.core import memory, upkeep
from bot.core.app import App
from bot.core.downtime import Cause
from bot.core.engines import EnginePool
from bot.core.events import ComputerChanged, OutageEnded
from bot.match import lost_time
from bot.web.rooms import ROOMS
from storage.database import Database
from storage.errors import StorageUnavailable

log = logging.getLogger(__name__)

# Service managers allow a few seconds between SIGTERM and SIGKILL.
_FINISH_SECONDS = 2.5
_WATCH_SECONDS = 30.0
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# The bot has no use for voice, so its missing libraries are not worth a warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Bot(discord.AutoShardedClient):
    services: Services

    def __init__(self, config: Config, connector: aiohttp.BaseConnector | None = None) -> None:
        self._traffic = Traffic()
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=1,
            connector=connector,
            http_trace=self._traffic.trace,
        )
        self.config = config
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.tree.error(dispatch.refuse_command)
        self._features = [housekeeping.feature, *features_in(features)]
        self.actions = actions_by_name(self._features)
        self._gateway_listeners: dict[str, list[Any]] = {}
        for feature in self._features:
            for command in feature.commands:
                self.tree.add_command(command)
            for event, listener in feature.gateway_listeners:
                self._gateway_listeners.setdefault(event, []).append(listener)
        self._painter = Painter()
        # Whatever is entered here is closed in reverse order.
        self._resources = AsyncExitStack()
        self._shutdown: asyncio.Task[None] | None = None
        self._shard_failed: dict[int, bool] = {}

    @property
    def app(self) -> App:
        return self.services.app

    async def setup_hook(self) -> None:
        # A simulator keeps its own time in the context, and `close` may be called from outside it.
        self._context = contextvars.copy_context()
        db = await Database.open(self.config.database_path)
        self._resources.push_async_callback(db.close)
        engines = EnginePool(self.config.engine_workers)
        self._resources.push_async_callback(engines.close)
        self._resources.push_async_callback(self._painter.close)
        app = App(db, engines, bool(self.config.public_url), self.config.demo)
        services = self.services = Services(self, self.config, app, self._traffic, self._painter)
        self._resources.enter_context(services.recent_errors.listening())
        self._resources.push_async_callback(self._finish_work)
        db.on_fault = lambda: app.outage.begin(Cause.DAMAGE if db.damaged else Cause.STORAGE, now())
        db.on_busy = services.outages.turned_someone_away
        engines.on_change = lambda: app.events.announce(ComputerChanged())
        for feature in self._features:
            for hook, function, order in feature.hooks:
                app.hooks.add(hook, function, order)
            for kind, listener in feature.listeners:
                app.events.listen(kind, partial(listener, services))
        app.events.listen(OutageEnded, lambda _: self.wake_duties())
        await lost_time.stop_for_start_up(app, now())
        if self.config.monitor_port:
            await self._resources.enter_async_context(
                monitoring(self, self.config, app, services.metrics)
            )
        if self.config.public_url:
            await self._serve_touch_board()
        if again_at := await sync_if_changed(self.tree, app):
            services.scheduler.wake_at(again_at, sync_if_changed, self.tree, app)

    async def _serve_touch_board(self) -> None:
        # Neither is loaded where it is off.
        from bot.web.server import serving
        from bot.web.sockets import Sockets

        kinds = [rooms(self.services) for rooms in self.app.hooks[ROOMS]]
        with hurry(True):  # A person waits for whatever their page asks.
            sockets = Sockets(self.app, kinds, now, self.services.tasks.spawn)
        await self._resources.enter_async_context(serving(self.config, sockets))

    async def connect(self, *, reconnect: bool = True) -> None:
        """A simulator never connects, so what needs real time or a real process starts here."""
        self.shard_count = None  # type: ignore[assignment]  # Discord says how many to use.
        self._painter.start_process()
        self.services.outages.pauses.start_ticking()
        self.services.scheduler.wake_at(now() + _WATCH_SECONDS, self._watch)
        await super().connect(reconnect=reconnect)

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        """discord.py retries by calling this again from its error handler. A loop does it instead.

        Otherwise each try would log all earlier ones, and a long outage would overflow the stack.
        """
        if shard_id in self._shard_failed:
            self._shard_failed[shard_id] = True
            return
        while self._shard_failed.get(shard_id, True):
            self._shard_failed[shard_id] = False
            await super().launch_shard(gateway, shard_id, initial=initial)
        del self._shard_failed[shard_id]

    async def close(self) -> None:
        self._shutdown = self._shutdown or asyncio.create_task(self._shut_down())
        await asyncio.shield(self._shutdown)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CONTROLS:
            await dispatch.route(interaction, self.actions)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        super().dispatch(event, *args, **kwargs)
        for listener in self._gateway_listeners.get(f"on_{event}", ()):
            if not self._shutdown:
                self.services.tasks.spawn(listener(self.services, *args), f"on_{event}")

    def wake_duties(self) -> None:
        for feature in self._features:
            for duty in feature.duties:
                self.services.scheduler.wake(duty, self.services)

    async def _watch(self) -> float:
        """Free memory, notice damage while nobody plays, and leave a trace for after a crash."""
        self._painter.renew_if_quiet()
        memory.give_back_freed()
        if await upkeep.database_is_sound(self.app):
            await lost_time.note_running(self.app, now())
        return now() + _WATCH_SECONDS

    async def _finish_work(self) -> None:
        services = self.services
        services.outages.pauses.stop()
        services.scheduler.stop()
        stopped_at = self._context.run(now)
        await services.tasks.finish(_FINISH_SECONDS)
        with suppress(StorageUnavailable):  # The next start then redraws and gives back more.
            await services.redraws.record_shown()
            await lost_time.note_running(self.app, stopped_at)

    async def _shut_down(self) -> None:
        if hasattr(self, "services"):
            self.services.scheduler.stop()
        await self._resources.aclose()
        await super().close()
