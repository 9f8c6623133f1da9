"""The life of a page's socket: who is let in, and how their requests reach a room."""

import asyncio
import contextvars
from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any

from aiohttp import WSMsgType, web
from cachetools import TTLCache

from bot.core import links
from bot.core.app import App
from bot.i18n import N_, language
from bot.web import limits
from bot.web.answers import attempt
from bot.web.limits import Rate
from bot.web.reader import Malformed, read_fields, read_message, read_number, read_text
from bot.web.rooms import Reply, Request, Rooms, request, requests_in
from bot.web.visitor import NO_LINK, Visitor, encode, greeting, plain
from storage.errors import StorageUnavailable
from storage.links import Link

# Starts work that a shutdown waits for.
Spawn = Callable[[Coroutine[Any, Any, Any], str], asyncio.Task[Any]]

_BUSY = N_("I am very busy just now, and did nothing. Try again in a moment.")
_MALFORMED = N_("The bot did not understand this page. Please reload it.")
_REPLACED = N_("This board is open in too many places. Reload the page to use it here.")
# A proxy may drop a socket that is silent for a minute.
_HEARTBEAT_SECONDS = 45.0
_CLOSING_SECONDS = 1.0


class _TurnedAway(Exception):
    def __init__(self, reason: str, locale: str = "en", *, retry: bool = False) -> None:
        t = language(locale)
        self.message = greeting("closed", t, reason=plain(t(reason)), retry=retry)


class Sockets:
    """A socket waits for ever, so it is read outside the bot's context, which a simulator would
    wait for. All that it sets off is run inside.
    """

    def __init__(
        self, app: App, kinds: Iterable[Rooms], now: Callable[[], float], spawn: Spawn
    ) -> None:
        self._app, self._now, self._spawn = app, now, spawn
        self._in_bot = contextvars.copy_context().run
        self._rooms = {rooms.kind: rooms for rooms in kinds}
        self._requests = {
            kind: requests_in(kind, [self, *self._rooms.values()]) for kind in self._rooms
        }
        self._most = limits.room_for_sockets()
        # Each is oldest first.
        self._transports: dict[asyncio.Transport, None] = {}
        self._unopened: dict[asyncio.Transport, None] = {}
        self._of_person: dict[int, list[Visitor]] = {}
        self._rates: TTLCache[int, Rate] = TTLCache(limits.SOCKETS, 60)
        app.events.listen(links.LinksEnded, self._check_links)

    def drop_all(self) -> None:
        """Each page tries again by itself."""
        self._most = 0
        for transport in self._transports:
            transport.abort()

    async def serve(self, http: web.BaseRequest) -> web.StreamResponse:
        if len(self._transports) >= self._most or not (transport := http.transport):
            raise web.HTTPServiceUnavailable
        socket = web.WebSocketResponse(
            timeout=_CLOSING_SECONDS,
            autoping=False,
            heartbeat=_HEARTBEAT_SECONDS,
            compress=False,
            max_msg_size=limits.MESSAGE_BYTES,
        )
        self._transports[transport] = None
        try:
            with suppress(ConnectionError, TimeoutError):
                await socket.prepare(http)
                try:
                    await self._visit(socket, transport, await self._link_of(socket, transport))
                except _TurnedAway as refusal:
                    await socket.send_str(refusal.message)
        finally:
            del self._transports[transport]
            if transport.get_write_buffer_size():  # It reads nothing, and closing would wait.
                transport.abort()
        return socket

    async def _read_opening(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport
    ) -> tuple[str, str]:
        # The oldest gives way, or silent sockets could keep everyone out.
        if len(self._unopened) >= min(limits.UNOPENED_SOCKETS, self._most // 2):
            oldest = next(iter(self._unopened))
            del self._unopened[oldest]
            oldest.abort()
        self._unopened[transport] = None
        try:
            frame = await socket.receive(limits.OPENING_SECONDS)
            kind, given = read_message(frame.data if frame.type is WSMsgType.TEXT else "")
            if kind != "open":
                raise Malformed
            fields = read_fields(given, {"link": read_text, "language": read_text})
        except Malformed:
            raise _TurnedAway(_MALFORMED) from None
        finally:
            self._unopened.pop(transport, None)
        return fields["link"], fields["language"]

    async def _link_of(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> Link:
        secret, locale = await self._read_opening(socket, transport)
        try:
            link = await links.find(self._app, secret, self._in_bot(self._now))
        except StorageUnavailable:
            raise _TurnedAway(_BUSY, locale, retry=True) from None
        if not link or link.kind not in self._rooms:
            raise _TurnedAway(NO_LINK, locale)
        if not self._within_rate(link.user_id):
            raise _TurnedAway(_BUSY, link.language, retry=True)
        return link

    async def _visit(
        self, socket: web.WebSocketResponse, transport: asyncio.Transport, link: Link
    ) -> None:
        visitor = Visitor(socket, transport.abort, link, self._now)
        own = self._of_person.setdefault(link.user_id, [])
        own.append(visitor)
        entered = False
        try:
            entered = await self._in_bot(self._spawn, self._enter(visitor), "a page's opening")
            await self._listen(socket, visitor)
        finally:
            visitor.closed = True
            own.remove(visitor)
            if not own:
                del self._of_person[link.user_id]
            if entered:
                self._in_bot(self._rooms[link.kind].leave, visitor)

    async def _enter(self, visitor: Visitor) -> bool:
        """The oldest page gives way, since a phone that lost its signal leaves a socket behind."""
        link = visitor.link
        own = [each for each in self._of_person[link.user_id] if not each.closed]
        alike = [each for each in own if each.link.digest == link.digest]
        for old in alike[: -limits.SOCKETS_OF_A_LINK] or own[: -limits.SOCKETS_OF_A_PERSON]:
            old.close(old.t(_REPLACED))
        visitor.send(greeting("opened", visitor.t, room=link.kind))
        answer = await attempt(self._app, visitor, self._rooms[link.kind].enter(visitor))
        if not answer["ok"]:
            visitor.close(str(answer["text"]), retry="retry" in answer)
        return bool(answer["ok"])

    async def _listen(self, socket: web.WebSocketResponse, visitor: Visitor) -> None:
        async for frame in socket:
            if visitor.closed:
                continue
            if not self._within_rate(visitor.link.user_id):
                visitor.close(visitor.t(_BUSY), retry=True)
            elif frame.type is WSMsgType.PONG:
                self._in_bot(visitor.hear_pong, bytes(frame.data))
            elif frame.type is WSMsgType.PING:
                with suppress(ConnectionError):
                    await socket.pong(frame.data)
            else:
                self._take(visitor, frame.data if frame.type is WSMsgType.TEXT else "")

    def _within_rate(self, user_id: int) -> bool:
        time = asyncio.get_running_loop().time()
        if not (rate := self._rates.get(user_id)):
            rate = self._rates[user_id] = Rate(time)
        return rate.allows(time)

    def _take(self, visitor: Visitor, text: str) -> None:
        try:
            kind, given = read_message(text)
            number = read_number(given.pop("id", None))
            if not (wanted := self._requests[visitor.link.kind].get(kind)):
                raise Malformed
            fields = read_fields(given, wanted.fields)
        except Malformed:
            visitor.close(visitor.t(_MALFORMED))
        else:
            answering = self._answer(visitor, number, wanted, fields)
            self._in_bot(self._spawn, answering, f"a page's {kind}")

    async def _answer(
        self, visitor: Visitor, number: int, wanted: Request, fields: dict[str, Any]
    ) -> None:
        if self._now() >= visitor.link.expires_at:
            visitor.close(visitor.t(NO_LINK))
            return
        answer = await attempt(self._app, visitor, wanted.handler(visitor, **fields))
        visitor.send(encode({"type": "answer", "id": number, **answer}))

    @request
    async def here(self, visitor: Visitor, visible: bool) -> Reply:
        visitor.note_visible(visible)
        await self._rooms[visitor.link.kind].notice(visitor)
        return None

    @request
    async def revoke(self, visitor: Visitor) -> Reply:
        await links.revoke(self._app, visitor.link.user_id)
        return None

    def _check_links(self, ended: links.LinksEnded) -> None:
        async def check(visitors: list[Visitor]) -> None:
            for visitor in visitors:
                if not await links.stands(self._app, visitor.link):
                    visitor.close(visitor.t(NO_LINK))

        if visitors := self._of_person.get(ended.user_id):
            self._spawn(check([*visitors]), "closing pages")
