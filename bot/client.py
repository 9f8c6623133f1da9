"""The Discord client: it opens the database, gathers the features, and shuts down in order."""

import asyncio
import logging
import math
from contextlib import AsyncExitStack, suppress
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot import handlers
from bot.config import Config
from bot.runtime.boards import Boards
from bot.runtime.call import Call
from bot.runtime.command_sync import sync_if_changed
from bot.runtime.express import Express
from bot.runtime.feature import refuse_command, route
from bot.runtime.messages import Messages
from bot.runtime.monitor import Metrics, monitoring
from bot.runtime.painter import Painter
from bot.runtime.places import PERMISSIONS
from bot.runtime.tasks import RETRY_SECONDS, Scheduler, Tasks, now
from bot.usecases.app import App
from bot.usecases.engines import EnginePool
from storage.database import Database, StorageUnavailable
from storage.matches import StoredMatch

log = logging.getLogger(__name__)

# Service managers allow a few seconds between SIGTERM and SIGKILL.
_FINISH_SECONDS = 2.5
_CONTROLS = (discord.InteractionType.component, discord.InteractionType.modal_submit)

# The bot has no use for voice, so its missing libraries are not worth a warning.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Bot(discord.AutoShardedClient):
    app: App

    def __init__(self, config: Config) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=1,
        )
        self.config = config
        self.closing = False
        self.calls_in_hand = 0
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.tree.error(refuse_command)
        self._features = handlers.features()
        for feature in self._features:
            for command in feature.commands:
                self.tree.add_command(command)
        self._actions = {name: a for f in self._features for name, a in f.actions.items()}
        duties = {name: d for f in self._features for name, d in f.duties.items()}
        self.metrics = Metrics()
        self.tasks = Tasks()
        self.scheduler = Scheduler(self.tasks, {n: partial(d, self) for n, d in duties.items()})
        self._painter = Painter()
        self.messages = Messages(self, self._painter)
        self.boards = Boards(self)
        # Only with a real connection: a simulator stands in for discord.py's requests alone.
        self.express: Express | None = None
        # Whatever is entered here is closed last, in reverse order.
        self.resources = AsyncExitStack()
        self._shutdown: asyncio.Task[None] | None = None

    @property
    def invite_link(self) -> str:
        permissions = discord.Permissions(**dict.fromkeys(PERMISSIONS, True))
        return discord.utils.oauth_url(self.application_id or 0, permissions=permissions)

    async def setup_hook(self) -> None:
        db = await Database.open(self.config.database_path)
        self.resources.push_async_callback(db.close)
        self.resources.push_async_callback(self._keep_books)
        engines = EnginePool(self.config.engine_workers)
        self.resources.push_async_callback(engines.close)
        self.app = App(db, engines, self._match_changed)
        self.app.outage.begin("start-up", -math.inf)
        db.on_fault = self._storage_failed
        if self.config.monitor_port:
            await self.resources.enter_async_context(monitoring(self))
        await sync_if_changed(self.tree, db)

    async def connect(self, *, reconnect: bool = True) -> None:
        # Discord says how many shards to use. A simulator, which never connects, needs the 1.
        self.shard_count = None  # type: ignore[assignment]
        self._painter.start_process()
        self.express = Express(self.http.user_agent)
        self.resources.push_async_callback(self.express.close)
        await super().connect(reconnect=reconnect)

    async def close(self) -> None:
        self.closing = True
        self._shutdown = self._shutdown or asyncio.create_task(self._shut_down())
        await asyncio.shield(self._shutdown)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in _CONTROLS:
            call = Call(interaction)
            await call.run(partial(route, call, self._actions))

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        super().dispatch(event, *args, **kwargs)
        if not self.closing:
            for feature in self._features:
                for listener in feature.listeners.get(f"on_{event}", ()):
                    self.tasks.spawn(listener(self, *args), listener.__name__)

    def _match_changed(self, stored: StoredMatch) -> None:
        for feature in self._features:
            for watcher in feature.watchers:
                watcher(self, stored)

    def _storage_failed(self) -> None:
        self.app.outage.begin("storage", now())
        self.scheduler.wake("resume_after_storage_fault", now() + RETRY_SECONDS)

    async def _keep_books(self) -> None:
        with suppress(StorageUnavailable):  # The next start redraws a few more boards.
            await self.boards.keep_books()

    async def _shut_down(self) -> None:
        self.scheduler.stop()
        await self.tasks.finish(_FINISH_SECONDS)
        await self._painter.close()
        await self.resources.aclose()
        await super().close()
