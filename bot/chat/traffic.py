"""The bot's requests to Discord: each has a time limit, and none is sent during a ban."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from contextvars import ContextVar, copy_context
from dataclasses import dataclass
from typing import Any, TypeVar

import aiohttp
import discord
from aiohttp.connector import Connection
from discord.http import Route

from bot.chat.pacing import GlobalLimit, hurry
from bot.chat.tasks import now

log = logging.getLogger(__name__)

T = TypeVar("T")

# What a request to Discord can raise once discord.py has given up. A timeout is an OSError.
SEND_ERRORS = (discord.HTTPException, aiohttp.ClientError, OSError)
# discord.py sets no limit of its own. This one includes its retries and its waits for rate limits.
_REQUEST_SECONDS = 15.0

_UNSTATED_BAN_SECONDS = 60.0
_RECENT_SECONDS = 2.0
_PROBE_SECONDS = 4.0
_ONE_PIECE_BYTES = 2**18


class Banned(aiohttp.ClientError):
    """The request was not sent."""


@dataclass
class _Request:
    # Discord's last answer made discord.py wait for a rate limit.
    told_to_wait: bool = False
    given_up: bool = False


_request: ContextVar[_Request | None] = ContextVar("request", default=None)
# The event loop keeps no task alive by itself.
_given_up: set[asyncio.Task[Any]] = set()


async def in_time(call: Coroutine[Any, Any, T], seconds: float = _REQUEST_SECONDS) -> T:
    """Await a call to discord.py, or raise `TimeoutError`. Nothing more of it is sent after that.

    Never put `asyncio.timeout` around such a call. discord.py holds a lock while it waits out a
    rate limit, and if it is cancelled then, it never lets go. So here that wait runs to its end.
    """
    request, context = _Request(), copy_context()
    context.run(_request.set, request)
    task = asyncio.create_task(call, context=context)
    try:
        await asyncio.wait([task], timeout=seconds)
        if not task.done():
            raise TimeoutError
        return task.result()
    finally:
        if not task.done():
            request.given_up = True
            _given_up.add(task)
            task.add_done_callback(_forget)
            if not request.told_to_wait:
                task.cancel()


def _forget(task: asyncio.Task[Any]) -> None:
    _given_up.discard(task)
    if not task.cancelled():
        task.exception()  # Its caller has had a `TimeoutError`.


def describe_error(error: Exception) -> str:
    """Without the request's address, which holds an interaction token."""
    if isinstance(error, discord.HTTPException):
        return " ".join(str(error).split())[:200]
    return type(error).__name__


def error_code(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_passing(error: Exception) -> bool:
    """Whether it is trouble at Discord or on the way there, rather than a refusal."""
    return (
        not isinstance(error, discord.HTTPException) or error.status >= 500 or error.status == 429
    )


class Connector(aiohttp.TCPConnector):
    """Sends a message and its picture in one piece. aiohttp would make nine packets of them."""

    def __init__(self) -> None:
        super().__init__(limit=0)  # As discord.py's own.

    async def connect(self, req: aiohttp.ClientRequest, *args: Any, **kwargs: Any) -> Connection:
        size = int(req.headers.get("Content-Length", _ONE_PIECE_BYTES))
        if isinstance(req.body, aiohttp.MultipartWriter) and size < _ONE_PIECE_BYTES:
            await req.update_body(await req.body.as_bytes())
        return await super().connect(req, *args, **kwargs)


class Traffic:
    """Cloudflare bans an address for minutes, and every request meanwhile prolongs the ban."""

    def __init__(self) -> None:
        self.banned_until = 0.0
        self.worked_at = 0.0
        self.on_ban: Callable[[], None] = lambda: None
        self._global_limit = GlobalLimit()
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._before_request)
        self.trace.on_request_end.append(self._after_request)

    @property
    def banned(self) -> bool:
        return now() < self.banned_until

    async def api_answers(self, client: discord.Client, *, ask: bool = False) -> bool:
        """Whether Discord's API is up. Unless told to `ask`, a request that just worked will do."""
        if not ask and not self.banned and now() - self.worked_at < _RECENT_SECONDS:
            return True
        try:
            with hurry(True):  # Or our own queue could pass for an outage.
                await in_time(client.http.request(Route("GET", "/users/@me")), _PROBE_SECONDS)
        except SEND_ERRORS as error:
            return not is_passing(error)
        return True

    async def _before_request(
        self, _session: Any, _context: Any, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if ours := _request.get():
            ours.told_to_wait = False
            if ours.given_up:
                raise TimeoutError
        if "Authorization" in request.headers:  # An interaction's token is exempt.
            await self._global_limit.wait_for_room()
        if self.banned_until and self.banned and str(request.url).startswith(Route.BASE):
            raise Banned

    async def _after_request(
        self, _session: Any, _context: Any, request: aiohttp.TraceRequestEndParams
    ) -> None:
        response = request.response
        if ours := _request.get():
            used_up = response.headers.get("X-RateLimit-Remaining") == "0"
            ours.told_to_wait = used_up or response.status == 429
        if 200 <= response.status < 300:
            self.worked_at = now()
        # Discord's own rate limits come as JSON through its proxy, and discord.py waits them out.
        elif response.status == 429 and not (
            "Via" in response.headers and response.content_type == "application/json"
        ):
            stated = response.headers.get("Retry-After", "").partition(".")[0]
            seconds = int(stated) + 1 if stated.isdecimal() else _UNSTATED_BAN_SECONDS
            if not self.banned:
                log.warning("Cloudflare has banned this address: waiting %d seconds", seconds)
            self.banned_until = max(self.banned_until, now() + seconds)
            self.on_ban()
