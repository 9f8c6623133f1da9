"""The touch board behind Caddy on loopback, and what `doctor` says when that is set up wrong."""

import asyncio
import os
import shutil
import socket
from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from bot.cli.online.address import check_address
from tests.support.club import text
from tests.support.standin import until
from tests.support.touch import free_port

CADDY = shutil.which("caddy")
pytestmark = pytest.mark.skipif(not CADDY, reason="there is no caddy on PATH")

# The first route is the manual's.
CADDYFILE = """{{
    admin off
    auto_https off
}}
http://127.0.0.1:{port} {{
    bind 127.0.0.1
    reverse_proxy /soccer/* 127.0.0.1:{bot}
    handle_path /stripped/* {{
        reverse_proxy 127.0.0.1:{bot}
    }}
    handle_path /no-upgrade/* {{
        reverse_proxy 127.0.0.1:{bot} {{
            header_up -Upgrade
        }}
    }}
    handle_path /no-origin/* {{
        reverse_proxy 127.0.0.1:{bot} {{
            header_up -Origin
        }}
    }}
    reverse_proxy /wrong-port/* 127.0.0.1:{deaf}
    redir /moved/* /soccer/
    respond /blog/* "Welcome to my blog"
}}
"""


@pytest.fixture
def port():
    return free_port()


@pytest.fixture
def deaf():
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield bound.getsockname()[1]


@pytest.fixture
def public_url(public_url, monkeypatch, port):
    monkeypatch.setenv("PUBLIC_URL", address := f"http://127.0.0.1:{port}/soccer")
    return address


@asynccontextmanager
async def caddy(folder, **ports):
    (folder / "Caddyfile").write_text(CADDYFILE.format(**ports))
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(folder))
    process = await asyncio.create_subprocess_exec(CADDY, "run", cwd=folder, env=os.environ | homes)

    def listens():
        assert process.returncode is None
        with socket.socket() as visitor:
            return not visitor.connect_ex(("127.0.0.1", ports["port"]))

    try:
        await until(listens)
        yield
    finally:
        process.kill()
        await process.wait()


async def test_a_match_goes_on_through_caddy_and_doctor_names_each_fault(
    touch, club, tmp_path, port, deaf
):
    config, origin = club.env.bot.config, f"http://127.0.0.1:{port}"
    ports = {"port": port, "bot": config.web_port, "deaf": deaf}

    async def doctor(address=config.public_url, **changes):
        finding = await check_address(replace(config, public_url=address, **changes), address)
        return f"{finding.verdict} {finding.words}"

    board = await club.start(pace="1+1")
    links = [await touch.link(player, board) for player in (club.ann, club.bob)]
    async with caddy(tmp_path, **ports):
        async with touch.session.get(links[0]) as page:
            assert (page.status, page.content_type) == (200, "text/html")
        ann, bob = [await touch.open(link) for link in links]
        await ann.play("0")
        assert (await bob.look())["game"]["turns"] == ["0"]

        for path, verdict, words in [
            ("soccer", "ok", "leads to this bot"),
            ("stripped", "ok", "leads to this bot"),
            ("no-upgrade", "FIX", "lets no WebSocket through"),
            ("no-origin", "FIX", "pass the Origin header"),
            ("wrong-port", "FIX", "cannot reach it (HTTP 502)"),
            ("moved", "FIX", "sends visitors on to '/soccer/'"),
            ("blog", "FIX", "leads to something else"),
        ]:
            said = await doctor(f"{origin}/{path}")
            assert said.startswith(verdict) and words in said, said
        without_tls = await check_address(config, f"https://127.0.0.1:{port}")
        assert "does not speak HTTPS" in without_tls.words
        assert "another bot answers" in await doctor(token="another.bots.token")
        assert "with another PUBLIC_URL" in await doctor(f"http://127.0.0.1:{config.web_port}")
    assert "start your tunnel or proxy" in await doctor()
    assert "the bot is not running" in await doctor(web_port=deaf)

    async with caddy(tmp_path, **ports):
        await (await touch.open(links[1])).play("0")
    await club.env.advance_time(2)
    assert club.moves() == "00"
    assert f"{club.ann.mention} to move" in text(board)
