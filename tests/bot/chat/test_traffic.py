"""The time limit of a request, and how its files are sent."""

import asyncio
import io
import time
import weakref

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer

from bot.chat.messages import message_arguments
from bot.chat.page import Page, Upload
from bot.chat.traffic import Connector, in_time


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


@pytest.mark.parametrize(("size", "in_one_piece"), [(30_000, True), (300_000, False)])
async def test_a_file_arrives_whole_and_a_small_one_is_sent_in_one_piece(size, in_one_piece):
    async def echo(request):
        form = await request.post()
        with form["file"].file as file:
            return web.Response(body=form["words"].encode() + file.read())

    async def note(_session, _context, sent):
        pieces.append(sent.chunk)

    pieces, trace, file = [], aiohttp.TraceConfig(), b"\xff\x00" * (size // 2)
    trace.on_request_chunk_sent.append(note)
    form = aiohttp.FormData({"words": "gól ⚽", "file": io.BytesIO(file)})
    async with (
        RawTestServer(echo) as server,
        aiohttp.ClientSession(connector=Connector(), trace_configs=[trace]) as session,
        session.post(server.make_url("/"), data=form) as answer,
    ):
        assert await answer.read() == "gól ⚽".encode() + file
    assert (len(pieces) == 1) is in_one_piece


def test_a_file_that_was_sent_is_freed_at_once():
    page = Page(content="A board", uploads=[Upload("pitch.png", bytes)])
    (file,) = message_arguments(page, [b"pixels"], edit=True)["attachments"]
    contents = weakref.ref(file.fp)
    file.close()  # As discord.py does after a request.
    del file
    assert contents() is None
