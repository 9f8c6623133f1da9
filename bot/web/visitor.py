"""One open page: whose it is, and what is on its way there."""

import asyncio
import json
import random
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.core import links
from bot.core.app import Actor
from bot.i18n import N_, Language, language
from bot.web import limits
from bot.web.texts import TEXTS
from storage.links import Link

if TYPE_CHECKING:
    from aiohttp.web import WebSocketResponse

NO_LINK = N_(
    "This link has expired, was revoked or is incomplete. For a new one, press **Touch board** "
    "in Discord."
)
# A page says every ten seconds that it is visible.
_PRESENT_SECONDS = 25.0
# A page that has left this many messages unread is dropped.
_MOST_UNSENT = 2 * limits.MESSAGES_AT_ONCE

encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def plain(text: str) -> str:
    """Without the marks that a text has for the chat."""
    return text.replace("**", "").replace("`", "")


def greeting(kind: str, t: Language, **fields: object) -> str:
    texts = {key: t.template(text) for key, text in TEXTS.items()}
    return encode({"type": kind, **fields, "language": t.code, "texts": texts})


class Visitor:
    """`t` speaks their language. They are at the page until `present_until`.

    `subject` is their link's, unless their room has led them on to another.
    """

    def __init__(
        self,
        socket: "WebSocketResponse",
        drop: Callable[[], None],
        link: Link,
        now: Callable[[], float],
    ) -> None:
        self.link, self.t, self.now = link, language(link.language), now
        self.subject = link.subject
        self.present_until = 0.0
        self.closed = False
        self._socket, self._drop = socket, drop
        # A text, the bytes of a ping, or None to close the socket.
        self._unsent: deque[str | bytes | None] | None = None
        self._state: str | None = None
        self._sending: asyncio.Task[None] | None = None
        self._ping: tuple[bytes, float, Callable[[float], None]] | None = None

    @property
    def actor(self) -> Actor:
        return links.owner(self.link, self.now())

    def note_visible(self, visible: bool) -> None:
        self.present_until = self.now() + _PRESENT_SECONDS if visible else 0.0

    def show(self, state: Mapping[str, object]) -> None:
        """Send the room's whole state, in place of one that has yet to be sent."""
        self.show_encoded(encode({"type": "state", **state}))

    def show_encoded(self, state: str) -> None:
        if self.now() >= self.link.expires_at:
            self.close(self.t(NO_LINK))
        elif self._unsent and self._unsent[-1] is self._state:
            self._unsent[-1] = self._state = state
        else:
            self._state = state
            self.send(state)

    def measure_lag(self, then: Callable[[float], None]) -> None:
        """`then` gets the seconds of a round trip. A browser answers without asking its page."""
        self._ping = random.randbytes(4), self.now(), then
        self.send(self._ping[0])

    def hear_pong(self, data: bytes) -> None:
        if self._ping and self._ping[0] == data:
            (_, sent_at, then), self._ping = self._ping, None
            then(max(0.0, self.now() - sent_at))

    def close(self, reason: str, *, retry: bool = False) -> None:
        self.send(greeting("closed", self.t, reason=plain(reason), retry=retry))
        self.send(None)
        self.closed = True

    def send(self, message: str | bytes | None) -> None:
        """Never waits, so a page that reads slowly holds up nobody."""
        if self.closed:
            return
        if self._unsent is None:
            self._unsent = deque()
            self._sending = asyncio.create_task(self._send_all(self._unsent))
        self._unsent.append(message)
        if len(self._unsent) > _MOST_UNSENT:
            self._unsent.clear()
            self._drop()
            self.closed = True

    async def _send_all(self, unsent: deque[str | bytes | None]) -> None:
        with suppress(ConnectionError):
            while unsent:
                message = unsent.popleft()
                if message is None:
                    await self._socket.close(drain=False)
                elif isinstance(message, bytes):
                    await self._socket.ping(message)
                else:
                    await self._socket.send_str(message)
        self._unsent = self._sending = self._state = None
