"""Has a release write a database, and notes the messages that it left in Discord.

The `record_*.py` scripts use that release's code, so their imports stay as they are. Run one in a
checkout of its commit: `PYTHONPATH=. python PATH/TO/record_schema_15.py`.
"""

import asyncio
import dataclasses
import json
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from bot.usecases.puzzle_book import day_of

from bot import create_bot, handlers
from tests.support import simulated
from tests.support.api_limits import walk
from tests.support.club import Club

HERE = Path(__file__).parent
KEPT = ("id", "channel_id", "author_id", "content", "timestamp", "flags", "components")


class Recording(Club):
    """`named` holds the messages that the tests ask for, and `boxes` the open text boxes."""

    # The actions that these scenes need not show.
    left_out = frozenset()

    def __init__(self, env, database):
        super().__init__(env, database)
        self.dan, self.eve, self.fay = map(self.join, ("dan", "eve", "fay"))
        self.named, self.boxes, self.solution = {}, {}, []

    async def scene(self, name):
        await self.env.advance_time(1)
        self.channel = self.guild.create_text_channel(name.replace(" ", "-"))

    async def ask(self, name, user, command, /, **options):
        self.named[name] = (await self.slash(user, command, **options)).response
        return self.named[name]

    async def open(self, name, user, message, label):
        self.named[name] = (await self.press(user, message, label)).response
        return self.named[name]

    async def match(self, name, moves, first=None, second=None, **options):
        await self.scene(name)
        self.named[name] = await self.start(first, second, **options)
        await self.play(self.named[name], moves, first, second)
        return self.named[name]

    @property
    def today(self):
        return day_of(self.env.now().timestamp())

    def lines(self):
        """The world, and then each message."""
        backend = self.env.backend
        messages = [each for channel in backend.messages.values() for each in channel.values()]
        messages = [each for each in messages if not each.system_metadata]
        parts = [part for each in messages for part in walk(each.components)]
        shown = {part["custom_id"].split(":")[0] for part in parts if "custom_id" in part}
        actions = shown | set(self.boxes)
        # Later releases list actions, where earlier ones list their names.
        known = {getattr(a, "name", a) for feature in handlers.features() for a in feature.actions}
        assert known <= actions | self.left_out, known - actions - self.left_out
        for part in parts:
            if "media" in part:
                part["media"] = {"url": part["media"]["url"]}
        yield {
            "seconds": backend.clock.elapsed,
            "bot": backend.bot_user.id,
            "users": {user.name: user.id for user in backend.users.values() if not user.bot},
            "servers": {guild.name: guild.id for guild in backend.guilds.values()},
            "channels": [
                [each.id, each.name, each.guild_id, each.parent_id]
                for each in backend.channels.values()
            ],
            "roles": [
                [role.id, role.name, guild.id, holders(guild, role)]
                for guild in backend.guilds.values()
                for role in guild.roles.values()
                if role.id != guild.id and not role.managed
            ],
            "actions": sorted(actions),
            "boxes": self.boxes,
            "solution": "".join(self.solution),
        }
        names = {message.id: name for name, message in self.named.items()}
        for message in messages:
            fields = dataclasses.asdict(message)
            kept = {key: fields[key] for key in (*KEPT, "interaction_metadata", "webhook_id")}
            yield {"name": names.get(message.id), **kept}


def holders(guild, role):
    return [user_id for user_id, member in guild.members.items() if role.id in member.role_ids]


async def record(recording, database):
    os.environ |= {"DATABASE_PATH": str(database), "ENGINE_WORKERS": "1"}
    env = simulated.PatientEnv(create_bot())
    await env.start()
    club = recording(env, database)
    try:
        await club.scenes()
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
    lines = (json.dumps(each, ensure_ascii=False, separators=",:") for each in club.lines())
    (HERE / club.folder / "discord.jsonl").write_text(
        "".join(f"{line}\n" for line in lines), "utf-8"
    )
    with closing(sqlite3.connect(database)) as connection:
        script = list(connection.iterdump())
        for name in ("application_id", "user_version", "journal_mode"):
            (value,) = connection.execute(f"PRAGMA {name}").fetchone()
            script.append(f"PRAGMA {name} = {value};")
    (HERE / club.folder / "database.sql").write_text("\n".join(script) + "\n", "utf-8")


def main(recording):
    commit = subprocess.check_output(["git", "rev-parse", "HEAD"], text=True)
    uses_the_checkout = Path(handlers.__file__).is_relative_to(Path.cwd())
    if not commit.startswith(recording.commit) or not uses_the_checkout:
        raise SystemExit(f"Run this in a checkout of {recording.commit}, with PYTHONPATH=.")
    subprocess.run([sys.executable, "-m", "engine.worker"], input=b"", check=True)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(record(recording, Path(folder, "bot.db")))
