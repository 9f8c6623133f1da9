import json
import logging

import pytest
from discord import app_commands

from bot import create_bot
from bot.core import engines
from tests.support import api_limits, simulated
from tests.support.club import Club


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
    """Fails the test on any logged error, and on any request past Discord's limits."""
    # Under the ten seconds after which duties retry, so that settling does not wait for them.
    env = simulated.PatientEnv(create_bot(), settle_timeout=9)
    await env.start()
    try:
        yield Club(env, database)
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
    for request in env.http_requests:
        api_limits.check_limits(request)
    logged = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [record.getMessage() for record in logged if record.levelno >= logging.ERROR] == []


@pytest.fixture
def valid_requests(club):
    """Also holds every request to Discord's API description, if that file is there."""
    yield
    api_limits.check_schemas(club.env.http_requests)
