import asyncio

import pytest

from bot.chat import scheduler as module
from bot.chat.scheduler import Scheduler
from bot.chat.tasks import Tasks, now


@pytest.fixture
async def scheduler():
    made = Scheduler(tasks := Tasks())
    yield made
    made.stop()
    await tasks.finish(0)


async def test_a_cancelled_job_stops_nothing_else_and_is_run_again(scheduler, monkeypatch):
    monkeypatch.setattr(module, "RETRY_SECONDS", 0)
    runs, done = [], asyncio.Event()

    async def job():
        runs.append(1)
        if len(runs) == 1:
            raise asyncio.CancelledError
        done.set()

    scheduler.wake(job)
    await done.wait()
    assert not scheduler.stopped


async def test_jobs_run_once_each_at_the_earliest_time_asked_for(scheduler):
    ran, done, start = [], asyncio.Event(), now() + 0.02

    async def job(number):
        ran.append(number)
        if number == 49:
            done.set()

    for number in reversed(range(50)):
        for delay in (60, number / 10_000, 0.01):
            scheduler.wake_at(start + delay, job, number)
    await done.wait()
    assert ran == list(range(50))


async def test_a_wake_does_not_look_at_the_other_jobs(scheduler):
    looks = []

    class Argument:
        def __hash__(self):
            looks.append(self)
            return id(self)

    async def job(_): ...

    for number in range(1000):
        scheduler.wake_at(now() + 60 + number, job, Argument())
    assert len(looks) < 10 * 1000
