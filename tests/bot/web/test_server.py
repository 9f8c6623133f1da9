"""What the server gives out, and its limits."""

import os
import re
import socket
from urllib.parse import urljoin

import aiohttp
import pytest

from bot import create_bot
from bot.config import BadConfig
from bot.web import limits
from bot.web.proof import proof
from tests.support.touch import Page


@pytest.fixture
def public_url(public_url, monkeypatch, database):
    monkeypatch.setenv("PUBLIC_URL", f"{public_url}/soccer")
    monkeypatch.setenv("DISCORD_TOKEN", "made-up")
    monkeypatch.setattr(limits, "SOCKETS", 12)
    monkeypatch.setattr(limits, "UNOPENED_SOCKETS", 2)
    return f"{public_url}/soccer"


async def last_word(page):
    await page.read_until(lambda _: False)
    return page.closed and (page.closed["reason"], page.closed["retry"])


async def test_the_page_loads_in_two_round_trips_and_nothing_else_is_served(touch):
    get, root = touch.session.get, touch.address.removesuffix("/soccer")
    async with get(touch.address) as response:
        page, headers = await response.text(), response.headers
        assert str(response.url) == f"{touch.address}/"
    assert (headers["Referrer-Policy"], headers["Cache-Control"]) == ("no-referrer", "no-cache")
    assert "default-src 'none'; script-src 'self';" in headers["Content-Security-Policy"]
    named = re.findall(r'(?:href|src)="([^":#]+)"', page)
    assert [name for name in named if name.endswith(".js")]
    for name in named:
        async with get(f"{root}/{name}") as response:  # As from a proxy that strips the prefix.
            assert "immutable" in response.headers["Cache-Control"]
            assert response.headers["Content-Encoding"] == "gzip"
            for module in re.findall(r'^(?:import|}).* from "(.*)";', await response.text(), re.M):
                assert urljoin(name, module) in named
    async with get(f"{root}/", headers={"Accept-Encoding": "identity"}) as response:
        assert await response.text() == page and "Content-Encoding" not in response.headers
    folder = named[0].partition("/")[0]
    for path in (f"{folder}/protocol.js", f"{folder}/..%2ftexts.py", "health", "main.js"):
        assert (await get(f"{touch.address}/{path}")).status == 404
    assert (await touch.session.post(f"{touch.address}/")).status == 405
    answer = await (await get(f"{touch.address}/proof/abc")).text()
    assert answer == proof("made-up", "abc") != proof("another", "abc")

    async with create_bot() as second:
        with pytest.raises(BadConfig, match=r"^cannot listen on .*in use.*WEB_PORT$"):
            await second.setup_hook()


async def test_limits_turn_away_only_the_one_who_passes_them(touch, club):
    board = await club.start()
    link, bob = await touch.link(club.ann, board), await touch.sit(club.bob, board)
    for origin in ("null", "http://127.0.0.1", touch.address):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await touch.connect(origin)
    with socket.create_connection(("127.0.0.1", int(os.environ["WEB_PORT"]))) as stray:
        stray.sendall(b"\x16\x03 not HTTP\r\n\r\n")

    for message in ("{", '{"type":"turn","id":1}', '{"type":"enter","id":1}', b"\0"):
        for page in (await touch.open(link), Page(club.env, await touch.connect())):
            send = page.socket.send_bytes if isinstance(message, bytes) else page.socket.send_str
            await send(message)
            assert "reload" in (await last_word(page))[0]
    page = await touch.open(link)
    await page.send("turn", match=1, version=0, steps="0" * limits.MESSAGE_BYTES)
    await last_word(page)
    assert page.socket.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG

    silent = [Page(club.env, await touch.connect()) for _ in range(limits.UNOPENED_SOCKETS)]
    tabs = [await touch.open(link) for _ in range(limits.SOCKETS_OF_A_LINK + 1)]
    assert await last_word(silent[0]) is None
    assert "too many places" in (await last_word(tabs[0]))[0]
    await silent[1].socket.close()
    watchers = [await touch.sit(club.join(f"fan{n}"), board) for n in range(limits.SOCKETS - 6)]
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        await touch.connect()

    for _ in range(5 * limits.MESSAGES_AT_ONCE):
        await watchers[0].send("here", visible=True)
    await last_word(watchers[0])
    assert len(watchers[0].heard) < 2 * limits.MESSAGES_AT_ONCE
    await tabs[1].play("0")
    await bob.play("0")
