"""Whether the public address leads to this very bot, and lets a WebSocket through."""

import asyncio
import secrets
from urllib.parse import urlsplit

import aiohttp

from bot.cli.common import Finding
from bot.config import Config
from bot.web.proof import proof

_SECONDS = 10.0
_TO_ITSELF = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_BAD_GATEWAY = (502, 503, 504)


class _Fault(Exception):
    """Its words follow the address in a sentence."""


class _Silent(_Fault):
    pass


class _OriginRefused(_Fault):
    pass


async def check_address(config: Config, address: str) -> Finding:
    try:
        await _visit(config, address)
    except _Fault as fault:
        return Finding("FIX", "address", await _blame(config, f"{address} {fault}"))
    return Finding("ok", "address", f"{address} leads to this bot, and a WebSocket passes")


async def _blame(config: Config, symptom: str) -> str:
    """Asking the bot's own port tells a fault of the bot from one on the way to it."""
    host = _TO_ITSELF.get(config.web_host, config.web_host)
    here = f"[{host}]:{config.web_port}" if ":" in host else f"{host}:{config.web_port}"
    try:
        await _visit(config, f"http://{here}")
    except _Silent:
        return (
            f"nothing listens on {here}, so the bot is not running, or was started before "
            "PUBLIC_URL was set: start it, and ask again"
        )
    except _OriginRefused:
        return "the bot was started with another PUBLIC_URL: restart it"
    except _Fault:
        return f"another program or another bot answers on {here}: stop it, or change WEB_PORT"
    return f"the bot answers on {here}, but {symptom}"


async def _visit(config: Config, address: str) -> None:
    try:
        async with asyncio.timeout(_SECONDS), aiohttp.ClientSession() as session:
            await _ask_for_proof(session, address, config.token)
            await _open_socket(session, address, config.public_url or "")
    except aiohttp.ClientConnectorDNSError:
        raise _Silent("has a name that is not known: check its spelling and its DNS") from None
    except aiohttp.ClientConnectorCertificateError:
        raise _Fault("has a certificate that browsers refuse: see your proxy's log") from None
    except aiohttp.ClientSSLError:
        raise _Fault("does not speak HTTPS: see your proxy's log") from None
    except aiohttp.ClientConnectorError:
        raise _Silent("takes no connection: start your tunnel or proxy") from None
    except TimeoutError:
        raise _Fault(
            "does not answer: check your firewall. Some routers hide it from their own network, "
            "so try it on a phone with Wi-Fi off"
        ) from None
    except aiohttp.ClientError:
        raise _Fault("breaks the connection off: see your tunnel's or proxy's log") from None


async def _ask_for_proof(session: aiohttp.ClientSession, address: str, token: str | None) -> None:
    expected = proof(token, nonce := secrets.token_hex()).encode()
    async with session.get(f"{address}/proof/{nonce}", allow_redirects=False) as answer:
        if answer.status in _BAD_GATEWAY:
            raise _Fault(f"cannot reach it (HTTP {answer.status}): point it at that port")
        if "Location" in answer.headers:
            elsewhere = answer.headers["Location"].removesuffix(f"/proof/{nonce}")[:100]
            raise _Fault(f"sends visitors on to {elsewhere!r}: it must lead straight to the bot")
        if answer.status != 200 or await answer.read() != expected:
            raise _Fault(f"leads to something else (HTTP {answer.status}): point it at that port")


async def _open_socket(session: aiohttp.ClientSession, address: str, public_url: str) -> None:
    """An empty link is turned away, and that answer has then come through both ways."""
    origin = "{0.scheme}://{0.netloc}".format(urlsplit(public_url))
    try:
        async with session.ws_connect(f"{address}/socket", origin=origin) as socket:
            await socket.send_json({"type": "open", "link": "", "language": "en"})
            if (await socket.receive()).type is aiohttp.WSMsgType.TEXT:
                return
    except aiohttp.WSServerHandshakeError as error:
        if error.status == 403:
            raise _OriginRefused(
                "has its WebSocket refused: your proxy must pass the Origin header on unchanged"
            ) from None
    raise _Fault("lets no WebSocket through: switch those on in your tunnel or proxy")
