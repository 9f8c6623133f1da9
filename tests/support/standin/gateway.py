"""Discord's gateway: shards, heartbeats, and resuming with the events that were missed."""

from contextlib import suppress

from aiohttp import WSMsgType, web
from discord.utils import _to_json  # With orjson, where that is installed.

from tests.support.standin import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, HELLO, ACK = 0, 1, 2, 6, 10, 11


class Gateway:
    """While `down` it refuses connections. While `silent` they stay open and carry nothing."""

    def __init__(self, guilds, shards):
        self.guilds, self.shards = guilds, shards
        self.url = ""
        self.down = self.silent = False
        self.refusals = 0
        # Servers in an outage, which are listed at the start and then never announced.
        self.unavailable = set()
        self.sockets = {}
        self._missed = {}
        self._sequence = 0

    def shard_of(self, guild_id):
        return (guild_id >> 22) % self.shards

    async def dispatch(self, shard, event, data):
        self._sequence += 1
        frame = _to_json({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        if shard in self.sockets and not self.silent:
            with suppress(ConnectionError):
                await self.sockets[shard].send_str(frame)
        else:
            self._missed.setdefault(shard, []).append(frame)

    async def announce(self, guild_id):
        guild = payloads.guild(guild_id, self.guilds[guild_id])
        await self.dispatch(self.shard_of(guild_id), "GUILD_CREATE", guild)

    async def drop(self):
        sockets, self.sockets = self.sockets, {}
        for socket in sockets.values():
            await socket.close(code=4000)

    async def serve(self, request):
        if self.down:
            self.refusals += 1
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(compress=False, timeout=0.1)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT and not self.silent:
                    await self._answer(socket, **frame.json())
        finally:
            self.sockets = {n: each for n, each in self.sockets.items() if each is not socket}
        return socket

    async def _answer(self, socket, op, d):
        if op == HEARTBEAT:
            await socket.send_json({"op": ACK})
        elif op == IDENTIFY:
            shard, count = d["shard"]
            assert count == self.shards
            self.sockets[shard], self._missed[shard] = socket, []
            own = [guild_id for guild_id in self.guilds if self.shard_of(guild_id) == shard]
            ready = {
                "user": payloads.user(payloads.BOT_ID),
                "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in own],
                "session_id": str(shard),
                "resume_gateway_url": self.url,
                "shard": d["shard"],
                "application": {"id": str(payloads.BOT_ID), "flags": 0},
            }
            await self.dispatch(shard, "READY", ready)
            for guild_id in own:
                if guild_id not in self.unavailable:
                    await self.announce(guild_id)
        elif op == RESUME:
            shard = int(d["session_id"])
            self.sockets[shard] = socket
            for frame in self._missed.pop(shard, []):
                await socket.send_str(frame)
            await self.dispatch(shard, "RESUMED", {})
