"""Runs the bot in simcord, and fails on what no test should let pass."""

import logging
from contextlib import asynccontextmanager

from bot import create_bot
from tests.support import api_limits, simulated


def new_env():
    return simulated.PatientEnv(create_bot())


@asynccontextmanager
async def running(env):
    """Fails on any error in the bot, and on any request past Discord's limits."""
    try:
        await env.start()
        yield
    finally:
        await env.bot.close()
        await env.shutdown()
    env.raise_errors()
    for request in env.http_requests:
        api_limits.check_limits(request)


def assert_no_error_is_logged(caplog):
    logged = [*caplog.get_records("setup"), *caplog.get_records("call")]
    errors = [record.getMessage() for record in logged if record.levelno >= logging.ERROR]
    assert errors == [], errors
