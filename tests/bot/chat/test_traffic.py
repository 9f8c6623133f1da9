"""The time limit of a request."""

import asyncio
import time

import pytest

from bot.chat.traffic import in_time


async def test_an_answer_that_came_while_the_bot_stalled_is_not_taken_for_a_timeout():
    async def answered_during_a_stall():
        time.sleep(0.02)  # noqa: ASYNC251 - the stall
        await asyncio.sleep(0)
        return "answer"

    assert await in_time(answered_during_a_stall(), 0.01) == "answer"


async def test_a_request_that_hangs_is_stopped():
    never = asyncio.Future()

    async def hang():
        await never

    with pytest.raises(TimeoutError):
        await in_time(hang(), 0.01)
    assert never.cancelled()
