"""The touch board, as a page sees it. Ask for the fixture `touch` in place of `club`."""

import asyncio
import itertools
import socket
from urllib.parse import urlsplit

import aiohttp

from tests.support.api_limits import walk


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def link_in(result):
    """The address of the link button in a private answer."""
    answers = [each for each in (result.response, *result.followups) if each and each.ephemeral]
    (url,) = [part["url"] for each in answers for part in walk(each.components) if "url" in part]
    return url


class Touch:
    """Opens pages of a club's bot."""

    def __init__(self, club, address, session):
        self.club, self.address, self.session = club, address, session

    async def link(self, user, board):
        return link_in(await self.club.press(user, board, "Touch board"))

    async def sit(self, user, board):
        return await self.open(await self.link(user, board))

    async def wish_to_be_asked(self, user):
        panel = (await self.club.slash(user, "preferences")).response
        await self.club.forge(user, panel, "confirm-when:every-turn")

    async def connect(self, origin=None, **options):
        origin = origin or "{0.scheme}://{0.netloc}".format(urlsplit(self.address))
        return await self.session.ws_connect(f"{self.address}/socket", origin=origin, **options)

    async def open(self, link, *, language="en", visible=True):
        page = Page(self.club.env, await self.connect(autoping=False))
        opening = {"type": "open", "link": link.partition("#")[2], "language": language}
        await page.socket.send_json(opening)
        await page.read_until(lambda message: message["type"] == "state")
        if not page.closed:
            await page.show(visible)
        return page


class Page:
    """It reads only when told to. `heard` is every message, and `state` the newest state."""

    def __init__(self, env, socket):
        self.env, self.socket = env, socket
        self.heard, self.state, self.closed, self.visible = [], None, None, False
        # The server's newest ping. `pong` answers it.
        self.ping = None
        self._ids = itertools.count()

    async def read_until(self, wanted):
        """Gives that message, or None if the socket closes first."""
        async with asyncio.timeout(60):
            async for frame in self.socket:
                if frame.type is aiohttp.WSMsgType.PING:
                    self.ping = frame.data
                    continue
                self.heard.append(message := frame.json())
                if message["type"] == "state":
                    self.state = message
                elif message["type"] == "closed":
                    self.closed = message
                if wanted(message):
                    return message
        return None

    async def send(self, kind, **fields):
        """Gives the request's id, and does not wait."""
        await self.socket.send_json({"type": kind, "id": (number := next(self._ids)), **fields})
        return number

    async def answer_to(self, number):
        return await self.read_until(lambda message: message.get("id") == number)

    async def ask(self, kind, **fields):
        """Gives the answer, once the bot has done all that follows from it."""
        answer = await self.answer_to(await self.send(kind, **fields))
        await self.env.settle()
        return answer

    async def show(self, visible):
        self.visible = visible
        await self.ask("here", visible=visible)

    async def look(self):
        """The state, after all that was on its way."""
        await self.show(self.visible)
        return self.state

    async def pong(self):
        await self.socket.pong(self.ping)
        await self.look()

    async def act(self, kind, **fields):
        """A request in a match, which names what the page shows."""
        state = await self.look()
        version = {} if kind in ("resign", "rematch") else {"version": state["version"]}
        answer = await self.ask(kind, **{"match": state["match"], **version, **fields})
        await self.look()
        return answer

    async def play(self, steps):
        answer = await self.act("turn", steps=steps)
        assert answer["ok"], answer
