"""Serves the page and its socket."""

import asyncio
import contextvars
import gzip
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.http import HttpProcessingError

from bot.config import BadConfig, Config
from bot.web.files import read_files
from bot.web.proof import proof
from bot.web.sockets import Sockets

log = logging.getLogger(__name__)
# Anyone can send nonsense to a public address, and it would fill the log.
log.addFilter(
    lambda line: not (line.exc_info and isinstance(line.exc_info[1], HttpProcessingError))
)

_IDLE_SECONDS = 30


class _Site:
    def __init__(self, config: Config, sockets: Sockets) -> None:
        address = urlsplit(config.public_url or "")
        self._origin, self._prefix = f"{address.scheme}://{address.netloc}", address.path
        self._token, self._sockets, self._files = config.token, sockets, read_files()
        # Older Safaris do not count a socket as 'self'.
        socket_origin = self._origin.replace("http", "ws", 1)
        framed_by = "http://127.0.0.1:*" if config.demo else "'none'"
        self._headers = {"X-Content-Type-Options": "nosniff", "Vary": "Accept-Encoding"}
        # A script or a style sheet is bound by its page's, and thirty copies would cost 7 kB.
        self._page_headers = self._headers | {
            "Content-Security-Policy": (
                "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
                f"connect-src 'self' {socket_origin}; base-uri 'none'; form-action 'none'; "
                f"frame-ancestors {framed_by}"
            ),
            "Referrer-Policy": "no-referrer",
            "X-Robots-Tag": "noindex",
        }

    async def answer(self, http: web.BaseRequest) -> web.StreamResponse:
        if http.method not in ("GET", "HEAD"):
            raise web.HTTPMethodNotAllowed(http.method, ["GET", "HEAD"])
        path = http.rel_url.raw_path
        if path == self._prefix:
            raise web.HTTPFound(f"{path}/")
        # Some proxies take the prefix off, and some do not.
        if path.startswith(f"{self._prefix}/"):
            path = path.removeprefix(self._prefix)
        if path == "/socket":
            # The page asks for no subprotocol, and aiohttp would log each one that is.
            headers = http.headers
            if headers.get("Origin") != self._origin or "Sec-WebSocket-Protocol" in headers:
                raise web.HTTPForbidden(text="Open the touch board by its link.")
            return await self._sockets.serve(http)
        if path.startswith("/proof/"):
            answer = proof(self._token, path.removeprefix("/proof/"))
            return web.Response(text=answer, headers=self._headers)
        if not (file := self._files.get(path)):
            raise web.HTTPNotFound
        own = {"Content-Type": file.content_type, "Cache-Control": file.cache_control}
        own |= self._headers if path.endswith((".js", ".css")) else self._page_headers
        if "gzip" not in http.headers.get("Accept-Encoding", ""):
            return web.Response(body=gzip.decompress(file.compressed), headers=own)
        own["Content-Encoding"] = "gzip"
        return web.Response(body=file.compressed, headers=own)


@asynccontextmanager
async def serving(config: Config, sockets: Sockets) -> AsyncIterator[None]:
    answer = _Site(config, sockets).answer
    server = web.Server(answer, access_log=None, logger=log, keepalive_timeout=_IDLE_SECONDS)
    runner = web.ServerRunner(server, shutdown_timeout=0.5)
    await runner.setup()
    host, port = config.web_host, config.web_port
    try:
        try:
            # After a restart, every page comes back at once. For the context, see `Sockets`.
            listening = web.TCPSite(runner, host, port, backlog=1024).start()
            await contextvars.Context().run(asyncio.create_task, listening)
        except (OSError, UnicodeError) as error:
            cause = getattr(error, "strerror", None) or "not a host's name"
            raise BadConfig(
                f"cannot listen on {host}:{port} ({cause}): change WEB_HOST or WEB_PORT"
            ) from error
        yield
    finally:
        sockets.drop_all()
        await runner.cleanup()
