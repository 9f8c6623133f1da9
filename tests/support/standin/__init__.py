"""A stand-in for Discord on loopback, with the real bot process connected to it."""

import asyncio
import os
import sqlite3
import sys
import time
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

from aiohttp import web

from tests.support.api_limits import walk
from tests.support.standin import payloads
from tests.support.standin.api import Api, Interaction
from tests.support.standin.application import Application
from tests.support.standin.gateway import Gateway

TOKEN = "made-up.token-for.the-stand-in"
_ROOT = Path(__file__).resolve().parents[3]
_OPTION_TYPES = {str: 3, int: 4, bool: 5}


async def until(condition, seconds=60):
    """The condition's value, once it is true. The limit is for a hang, and measures nothing."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110 - it watches another process
            await asyncio.sleep(0.01)
    return value


def text(message):
    parts = (part["content"] for part in walk(message["components"]) if "content" in part)
    return "\n".join([message["content"], *parts]).strip()


def control(message, action):
    """The id of the message's first control for that action, or None."""
    ids = (part.get("custom_id", "") for part in walk(message["components"]))
    return next((each for each in ids if each.startswith(f"{action}:")), None)


def buttons(message):
    """The ids of the message's buttons, by label."""
    found = (part for part in walk(message["components"]) if part.get("type") == 2)
    return {part["label"]: part.get("custom_id") for part in found if part.get("label")}


def menu_values(message):
    return [
        each["value"] for part in walk(message["components"]) for each in part.get("options", [])
    ]


def is_private(message):
    return bool(message["flags"] & payloads.PRIVATE)


class StandIn:
    def __init__(self, folder, servers, channels, shards):
        first = payloads.snowflake()
        guilds = {
            first + (number << 22): [payloads.snowflake() for _ in range(channels)]
            for number in range(servers)
        }
        self.guild_of = {channel: guild for guild in guilds for channel in guilds[guild]}
        self.channels = list(self.guild_of)
        self.gateway = Gateway(guilds, shards)
        self.api = Api(TOKEN, self.gateway)
        self.application = Application(self.api, self.gateway)
        self.database = Path(folder, "bot.db")
        self.port = self.process = self._listening = None
        self.log = []

    async def launch(self, **settings):
        """Start the bot, without waiting for it."""
        environment = os.environ | {
            "PYTHONPATH": str(_ROOT),
            "DISCORD_TOKEN": TOKEN,
            "DATABASE_PATH": str(self.database),
            "ENGINE_WORKERS": "0",
            "LOG_LEVEL": "DEBUG",
            **settings,
        }
        self.process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.support.standin.launch", str(self.port)),
            cwd=self.database.parent,
            env=environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._listening = asyncio.create_task(self._listen(self.process))

    async def start(self, ready=True, **settings):
        """Wait until it has connected and, if `ready`, has resumed its clocks."""
        lines = len(self.log)
        await self.launch(**settings)

        def started():
            assert self.process.returncode is None, "".join(self.log[lines:])
            connected = len(self.gateway.sockets) == self.gateway.shards
            return connected and (not ready or any("ready in" in e for e in self.log[lines:]))

        await until(started)

    async def exited(self):
        status = await self.process.wait()
        await self._listening
        await until(lambda: not self.gateway.sockets)
        return status

    async def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            await self.exited()

    async def _listen(self, process):
        async for line in process.stdout:
            self.log.append(line.decode(errors="replace"))

    def children(self):
        """The module that each of the bot's own processes runs, by process id. Linux only."""
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError, IndexError):  # It ended meanwhile.
                if f"PPid:\t{self.process.pid}\n" in (folder / "status").read_text():
                    found[int(folder.name)] = (folder / "cmdline").read_text().split("\0")[2]
        return found

    @property
    def errors(self):
        return [line for line in self.log if " ERROR bot" in line or " ERROR asyncio" in line]

    async def excuse_errors(self):
        """Stop the bot, for a test in which it is right to log an error."""
        await self.kill()
        self.log[:] = [line.replace(" ERROR bot", " EXCUSED bot") for line in self.log]

    async def send(self, kind, channel, user, data, message=None, age=0.0):
        """An interaction that left its player `age` seconds ago. It does not wait for an answer."""
        guild = self.guild_of[channel]
        payload = payloads.interaction(payloads.snowflake(age), kind, guild, channel, user, data)
        source_id = message and message["id"]
        interaction = Interaction(payload, time.monotonic() - age, source_id, source_id)
        self.api.interactions[payload["token"]] = interaction
        await self.repeat(interaction, message)
        return interaction

    async def repeat(self, interaction, message=None):
        shard = self.gateway.shard_of(int(interaction.payload["guild_id"]))
        payload = interaction.payload | ({"message": message} if message else {})
        await self.gateway.dispatch(shard, "INTERACTION_CREATE", payload)

    async def slash(self, channel, user, name, /, age=0.0, **options):
        given = [
            {"name": k, "type": _OPTION_TYPES[type(v)], "value": v} for k, v in options.items()
        ]
        data = {"id": "1", "type": 1, "name": name, "options": given}
        return await self.send(2, channel, user, data, age=age)

    async def click(self, message, user, custom_id, age=0.0):
        data = {"custom_id": custom_id, "component_type": 2}
        return await self.send(3, int(message["channel_id"]), user, data, message, age)

    async def pick(self, message, user, custom_id, value):
        data = {"custom_id": custom_id, "component_type": 3, "values": [value]}
        return await self.send(3, int(message["channel_id"]), user, data, message)

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.database, timeout=30)) as connection, connection:
            return connection.execute(query, parameters).fetchall()


@asynccontextmanager
async def stand_in(folder, servers=1, channels=4, shards=1):
    discord = StandIn(folder, servers, channels, shards)
    app = web.Application(client_max_size=25 * 2**20)
    app.add_routes([web.get("/gateway", discord.gateway.serve), *discord.api.routes()])
    app.add_routes(discord.application.routes())
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
    discord.port = runner.addresses[0][1]
    discord.gateway.url = f"ws://127.0.0.1:{discord.port}/gateway"
    try:
        yield discord
    finally:
        await discord.kill()
        await runner.cleanup()
