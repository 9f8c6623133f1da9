import logging

import pytest

from bot import create_bot
from tests.bot.released.checks import kept_rows
from tests.support import api_limits, released, simulated


@pytest.fixture
async def club(database, caplog, schema, commands_translated_once):
    """Fails the test on any logged error, and on any request past Discord's limits."""
    env = simulated.PatientEnv(create_bot(), settle_timeout=9)
    club = released.UpgradedClub(env, database, schema)
    club.rows_before = kept_rows(club)
    try:
        await env.start()
        yield club
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
    for request in env.http_requests:
        api_limits.check_limits(request)
    logged = [*caplog.get_records("setup"), *caplog.get_records("call")]
    assert [record.getMessage() for record in logged if record.levelno >= logging.ERROR] == []
