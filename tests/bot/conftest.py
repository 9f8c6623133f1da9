import json

import aiohttp
import pytest
from discord import app_commands

from bot.core import engines
from tests.support import api_limits, checked, databases, simulated
from tests.support.club import Club
from tests.support.touch import Touch, free_port


@pytest.fixture(scope="session")
def commands_translated_once():
    """discord.py asks for every text in 32 locales, which is half the work of starting a bot."""
    translate, known = app_commands.Command.get_translated_payload, {}

    async def remembered(command, tree, translator):
        if command not in known:
            known[command] = json.dumps(await translate(command, tree, translator))
        return json.loads(known[command])

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(app_commands.Command, "get_translated_payload", remembered)
        yield


@pytest.fixture
def engine_workers():
    """Override this in a module whose tests need the computer."""
    return 0


@pytest.fixture
def database(tmp_path, monkeypatch, engine_workers):
    path = tmp_path / "bot.db"
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("DATABASE_PATH", str(path))
    monkeypatch.setenv("ENGINE_WORKERS", str(engine_workers))
    # At its usual low priority, a worker would starve while other tests keep every core busy.
    monkeypatch.setattr(engines, "_NICENESS", 0)
    return path


@pytest.fixture
async def club(database, caplog, commands_translated_once):
    databases.create_if_absent(database)
    env = checked.new_env()
    async with checked.running(env):
        yield Club(env, database)
    checked.assert_no_error_is_logged(caplog)


@pytest.fixture
def valid_requests(club):
    """Also holds every request to Discord's API description, if that file is there."""
    yield
    api_limits.check_schemas(club.env.http_requests)


@pytest.fixture
def public_url(monkeypatch):
    monkeypatch.setenv("WEB_PORT", str(port := free_port()))
    monkeypatch.setenv("PUBLIC_URL", address := f"http://127.0.0.1:{port}")
    simulated.leave_timers_to_advance_time(monkeypatch)
    return address


@pytest.fixture
async def touch(public_url, club):
    """A club with the touch board on. Name it before `club`."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield Touch(club, public_url, session)


@pytest.fixture(scope="session")
def chromium_address(tmp_path_factory):
    pytest.importorskip("playwright", reason="playwright is not installed")
    from tests.support.browser import CHROMIUM, running_chromium

    if not CHROMIUM:
        pytest.skip("there is no chromium on PATH")
    with running_chromium(tmp_path_factory.mktemp("chromium")) as address:
        yield address


@pytest.fixture
async def browser(chromium_address, touch):
    """A club with the touch board on, and Chromium. Name it before `club`."""
    from tests.support.browser import Browser, connected

    async with connected(chromium_address) as chromium:
        yield (browser := Browser(touch, chromium))
        await chromium.close()
    assert browser.errors == []
