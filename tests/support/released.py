"""Puts back what a release left behind: its database, and its messages in simcord.

Like `simulated`, it uses simcord's private API.
"""

import copy
import json
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path

from simcord import InteractionResult, ResponseMessage, interactions
from simcord.backend.models import Message

from tests.support.club import Club, buttons

FOLDER = Path(__file__).parents[1] / "bot" / "released"
DOWNTIME = 20


def write_database(path, schema=4):
    script = (FOLDER / f"schema-{schema}" / "database.sql").read_text("utf-8")
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.executescript(script)


@contextmanager
def with_id(backend, snowflake):
    """The user, role or channel that is made inside gets that id."""
    backend.snowflake = lambda: snowflake
    try:
        yield
    finally:
        del backend.snowflake


class UpgradedClub(Club):
    """Make it before the bot starts.

    `now[name]` is a message that stays current, and `then[name]` is as the release left it.
    """

    def __init__(self, env, database, schema):
        self.env, self.database = env, database
        write_database(database, schema)
        lines = (FOLDER / f"schema-{schema}" / "discord.jsonl").read_text("utf-8").splitlines()
        self.world, *messages = map(json.loads, lines)
        backend = env.backend
        assert backend.bot_user.id == self.world["bot"]
        added_at = backend.now_iso()
        # An id holds its time, so every new one is later than the recorded ones.
        backend.clock.advance(self.world["seconds"] + DOWNTIME)
        users = {}
        for name, user_id in self.world["users"].items():
            with with_id(backend, user_id):
                users[name] = env.create_user(name)
        self._members, guilds = {}, {}
        for name, guild_id in self.world["servers"].items():
            guilds[guild_id] = guild = env.create_guild(name, id=guild_id, owner=users["boss"])
            backend.get_guild(guild_id).members[backend.bot_user.id].joined_at = added_at
            self._members[guild_id] = {key: guild.add_member(users[key]) for key in users}
        self.guild = next(iter(guilds.values()))
        vars(self).update(self._members[self.guild.id])
        self.roles = {}
        for role_id, name, guild_id, holders in self.world.get("roles", []):
            with with_id(backend, role_id):
                self.roles[name] = guilds[guild_id].create_role(name, mentionable=True)
            for user_id in holders:
                backend.add_member_role(guild_id, user_id, role_id)
        self._channels = {}
        for channel_id, name, guild_id, parent_id in self.world["channels"]:
            if parent_id:
                backend.create_thread(
                    parent_id, name, self.world["bot"], message_id=channel_id, broadcast=False
                )
                (self._channels[channel_id],) = self._channels[parent_id].threads
            else:
                with with_id(backend, channel_id):
                    self._channels[channel_id] = guilds[guild_id].create_text_channel(name)
        self.channel = next(iter(self._channels.values()))
        self.now, self.then, self._seen = {}, {}, {}
        for fields in messages:
            name = fields.pop("name") or fields["id"]
            message = backend.commit_message(Message(**fields), broadcast=False)
            self.now[name] = ResponseMessage(env, message)
            self.then[name] = ResponseMessage(env, copy.deepcopy(message))
            self._seen[name] = self.snapshot(self.now[name])

    def go_to(self, name):
        """Use that message's channel and server from now on. Gives the message."""
        self.channel = self._channels[self.now[name].channel_id]
        self.guild = self.channel.guild
        vars(self).update(self._members[self.guild.id])
        return self.now[name]

    def member(self, user_id):
        members = self._members[self.guild.id].values()
        return next(each for each in members if each.id == int(user_id))

    def reader(self, name):
        """The one person who sees that message, or `ann` if it is public."""
        if not self.then[name].ephemeral:
            return self.ann
        return self.member(self._seen[name]["interaction_metadata"]["user"]["id"])

    async def use_old(self, user, name, custom_id, values=None):
        """Use a control on the message as the release left it, even if it was redrawn since."""
        return await self.forge(user, self._seen[name], custom_id, values)

    async def press_old(self, user, name, label):
        return await self.use_old(user, name, buttons(self.then[name])[label]["custom_id"])

    async def submit_old(self, user, action, name, **fields):
        """Send the text box that the release opened, from that message or else from a command."""
        rows = [
            {"type": 18, "id": 1, "component": {"type": 4, "id": 2, "custom_id": k, "value": v}}
            for k, v in fields.items()
        ]
        record, payload = interactions.base_payload(
            self.env.backend,
            type=5,
            channel_id=self.channel.id,
            guild_id=self.guild.id,
            user_id=user.id,
            data={"custom_id": self.world["boxes"][action], "components": rows},
        )
        if name:
            payload["message"] = self._seen[name]
            record.source_message_id = self.now[name].id
        self.env.backend.emit("INTERACTION_CREATE", payload)
        await self.env.settle()
        result = InteractionResult(self.env, record)
        assert result.acknowledged
        return result
