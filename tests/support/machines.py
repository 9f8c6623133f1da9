"""Hypothesis state machines that drive the real bot, with a new database for each life."""

import asyncio
import itertools
import logging
from functools import wraps

from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test

from bot import create_bot
from tests.support import api_limits, databases, simulated
from tests.support.club import Club


def waited_for(step):
    """Hypothesis calls plain functions."""

    @wraps(step)
    def run(self, *args, **kwargs):
        self.step_began = self.env and self.now
        return self.runner.run(step(self, *args, **kwargs))

    return run


class BotMachine(RuleBasedStateMachine):
    def __init__(self, database):
        super().__init__()
        self.runner, self.env = asyncio.Runner(), None
        self.open(database)

    @waited_for
    async def open(self, database):
        databases.create_if_absent(database)
        self.env = simulated.PatientEnv(create_bot())
        await self.env.start()
        self.club = Club(self.env, database)

    def teardown(self):
        with self.runner:
            self.runner.run(self.env.bot.close())
            self.runner.run(self.env.shutdown())
        self.env.raise_errors()
        for request in self.env.http_requests:
            api_limits.check_limits(request)

    @property
    def now(self):
        return self.env.now().timestamp()


def run_lives(machine, database, monkeypatch, caplog, *, lives, steps):
    """The same lives on every run. Any logged error fails them."""
    numbers = itertools.count()

    def new_life():
        path = database.with_name(f"{next(numbers)}.db")
        monkeypatch.setenv("DATABASE_PATH", str(path))
        return machine(path)

    seeded = settings(
        max_examples=lives,
        stateful_step_count=steps,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # Shrinking would start a bot for each try.
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(new_life, settings=seeded)
    assert [each.getMessage() for each in caplog.records if each.levelno >= logging.ERROR] == []
