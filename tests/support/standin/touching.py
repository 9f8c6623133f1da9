"""Players on the touch board of the real process."""

import asyncio
import itertools
from contextlib import suppress

import aiohttp
from discord.utils import _from_json, _to_json  # With orjson, where that is installed.

from tests.support.api_limits import walk
from tests.support.standin import control
from tests.support.standin.players import Pair
from tests.support.touch import free_port


def touch_settings():
    port = free_port()
    return {"PUBLIC_URL": f"http://127.0.0.1:{port}", "WEB_PORT": str(port)}


def new_session():
    return aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))


async def ask_for_link(discord, board, user):
    return await discord.click(board, user, control(board, "touch"))


def link_in(interaction):
    """None until it has been answered with one."""
    parts = (part for said in interaction.said for part in walk(said["components"]))
    return next((part["url"] for part in parts if "url" in part), None)


class Tab:
    """As the page does, it comes back after a drop, and asks again what was not answered."""

    def __init__(self, session, link, on_state, on_answer):
        self.state, self.unanswered = None, {}
        self._on_state, self._on_answer = on_state, on_answer
        self._socket, self._ids = None, itertools.count()
        self.task = asyncio.create_task(self._keep_open(session, *link.split("/#")))

    def may(self, action):
        """Until an earlier act is answered, the state may be from before it."""
        waiting = any(request["type"] != "here" for request in self.unanswered.values())
        return bool(self.state) and not waiting and action in self.state["me"]["may"]

    async def ask(self, kind, **fields):
        request = {"type": kind, "id": next(self._ids), **fields}
        self.unanswered[request["id"]] = request
        if self._socket is not None:
            with suppress(ConnectionError):
                await self._socket.send_str(_to_json(request))

    async def _keep_open(self, session, address, secret):
        while not session.closed:
            with suppress(aiohttp.ClientError, ConnectionError):
                async with session.ws_connect(f"{address}/socket", origin=address) as socket:
                    await socket.send_json({"type": "open", "link": secret, "language": "en"})
                    async for frame in socket:
                        if frame.type is aiohttp.WSMsgType.TEXT:
                            await self._hear(socket, _from_json(frame.data))
            self._socket = None
            await asyncio.sleep(0.05)

    async def _hear(self, socket, message):
        if message["type"] == "state":
            self.state = message
            self._on_state(self)
        elif message["type"] == "answer":
            self._on_answer(self.unanswered.pop(message["id"]), message)
        elif message["type"] == "opened":
            self._socket = socket
            for request in [*self.unanswered.values()]:
                await socket.send_str(_to_json(request))
            await self.ask("here", visible=True)
        else:
            assert message["retry"], message["reason"]


class TouchLog:
    """What pages were told, for checking against what is stored."""

    def __init__(self):
        self._session, self._tabs = new_session(), []
        # By match: the most steps that a page was shown.
        self.shown = {}
        self.played, self.sent_again, self.faults = set(), 0, []

    def open(self, link):
        self._tabs.append(Tab(self._session, link, self._note_state, self._note_answer))
        return self._tabs[-1]

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for tab in self._tabs:
            tab.task.cancel()
        ends = await asyncio.gather(*(tab.task for tab in self._tabs), return_exceptions=True)
        await self._session.close()
        assert all(isinstance(end, asyncio.CancelledError) for end in ends), ends

    def _note_state(self, tab):
        match_id, moves = tab.state["match"], "".join(tab.state["game"]["turns"])
        before = self.shown.get(match_id, "")
        if not (moves.startswith(before) or before.startswith(moves)):
            self.faults.append(f"match {match_id} showed {before}, and then {moves}")
        self.shown[match_id] = max(before, moves, key=len)

    def _note_answer(self, request, answer):
        if request["type"] != "turn":
            return
        turn = request["match"], request["version"]
        if answer["ok"] and turn in self.played:
            self.faults.append(f"{request} was played twice")
        elif answer["ok"]:
            self.played.add(turn)
        elif answer.get("stale") or "match is over" in answer["text"]:
            self.sent_again += 1
        else:
            self.faults.append(f"{request} was refused: {answer}")


class TouchPair(Pair):
    """Those of the sides `at_page` play there, each with two tabs. Any other uses the pad."""

    def __init__(self, discord, channel, game, log, at_page):
        self._log, self.at_page, self._tabs = log, at_page, {}
        super().__init__(discord, channel, game)

    def use(self, game, head_start=0):
        super().use(game, head_start)
        for tabs in self._tabs.values():
            for tab in tabs:
                tab.task.cancel()
        self._tabs, self._asked = {}, {}

    async def click(self):
        """Gives the interaction, if it took one."""
        for side in self.at_page:
            if side in self._tabs:
                continue
            if not (link := side in self._asked and link_in(self._asked[side])):
                self._asked[side] = await ask_for_link(self.discord, self.board, self.users[side])
                return self._asked[side]
            self._tabs[side] = self._log.open(link), self._log.open(link)
        for side in self.at_page:
            for tab in self._tabs[side]:
                if tab.may("turn"):
                    version = tab.state["version"]
                    steps = self._paths[version] = self.rest_of_turn(version)[1]
                    await tab.ask("turn", match=tab.state["match"], version=version, steps=steps)
        on_the_pad = self.rest_of_turn(self.version)[0] not in self.at_page
        return await super().click() if on_the_pad else None
