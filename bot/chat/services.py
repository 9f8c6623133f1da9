"""Everything that handlers work with, built once the database is open."""

import discord
from cachetools import LRUCache

from bot.chat.board.redraws import Redraws
from bot.chat.board.showing import Boards
from bot.chat.command_permissions import CommandPermissions
from bot.chat.kept import KeptMessages
from bot.chat.lateness import Lateness
from bot.chat.messages import Messages
from bot.chat.monitor import Metrics
from bot.chat.outages import Outages
from bot.chat.painter import Painter
from bot.chat.recent_errors import RecentErrors
from bot.chat.scheduler import Scheduler
from bot.chat.tasks import Tasks
from bot.chat.traffic import Traffic
from bot.config import Config
from bot.core.app import App


class Services:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        config: Config,
        app: App,
        traffic: Traffic,
        painter: Painter,
    ) -> None:
        self.client, self.config, self.app, self.traffic = client, config, app, traffic
        self.tasks = Tasks()
        self.scheduler = Scheduler(self.tasks)
        self.outages = Outages(client, app, traffic, self.tasks, self.scheduler)
        self.messages = Messages(client, painter, self.outages.request_failed)
        self.kept = KeptMessages(app, self.scheduler)
        self.redraws = Redraws(app, self.messages, self.kept, self.scheduler)
        self.boards = Boards(app, self.messages, self.tasks, self.redraws)
        self.command_permissions = CommandPermissions(client, app)
        self.metrics = Metrics()
        self.recent_errors = RecentErrors()
        self.lateness = Lateness()
        # A gateway that resumes can deliver an interaction again.
        self.seen_interactions: LRUCache[int, None] = LRUCache(5000)
