"""The bot's painter, with a real drawing process."""

import asyncio
import os
import signal
from functools import partial

import pytest

from benchmarks.rendering import game_of
from bot.chat.page import Upload
from bot.chat.painter import Painter
from rendering import (
    Look,
    chances_chart_png,
    comparison_png,
    lesson_png,
    rating_chart_png,
    replay_gif,
    tiles,
    tournament_png,
)
from rendering.worker import PitchPicture, request
from rules import Game, Pitch, parse_path
from rules.tournament import Draw, Format

BOARD = Upload("pitch.png", PitchPicture(Game.from_notation("2 0 53"), Look.GREEN))
REPLAY = Upload("replay.gif", partial(replay_gif, [game_of(100, Pitch())]), slow=True)


def tiles_kept():
    return tiles._blend.cache_info().currsize


@pytest.fixture
async def painter():
    painter = Painter()
    painter.start_process()
    await painter._worker.ask(request(BOARD.make))
    tiles.forget()
    yield painter
    await painter.close()


async def test_every_kind_of_picture_is_drawn_in_the_process_and_nothing_is_kept_here(painter):
    makers = [
        partial(comparison_png, Game.new(), parse_path("4"), parse_path("0"), Look.PAPER),
        partial(replay_gif, [Game.from_notation("2 0 53")], Look.PAPER),
        partial(chances_chart_png, [0.5, 0.2], {1: "blunder"}, 1),
        partial(rating_chart_png, [1500, 1520]),
        partial(tournament_png, Draw(Format.KNOCKOUT, 4)),
        lambda: b"a record",
    ]
    lesson = Upload("goal.png", partial(lesson_png, "goal"))
    uploads = [*(Upload("file", make, slow=True) for make in makers), BOARD, lesson]
    files = await asyncio.gather(*map(painter.make, uploads))
    assert tiles_kept() == 0
    assert files == [upload.make() for upload in uploads]


async def test_a_board_overtakes_a_replay_and_an_abandoned_one_is_given_to_nobody(painter):
    chart = Upload("chart.png", partial(rating_chart_png, [1500]), slow=True)
    abandoned, later = (asyncio.create_task(painter.make(each)) for each in (REPLAY, chart))
    await asyncio.sleep(0)
    await painter.make(BOARD)
    assert not abandoned.done()
    abandoned.cancel()
    assert await later == chart.make()


async def test_a_replay_outlives_the_process_and_the_next_one_takes_the_caches_back(painter):
    replay = asyncio.create_task(painter.make(REPLAY))
    await asyncio.sleep(0)
    await painter.make(BOARD)
    os.kill(painter._worker.pid, signal.SIGKILL)
    assert await replay == REPLAY.make()
    assert tiles_kept() > 0
    await painter._worker.ask(request(BOARD.make))
    await painter.make(BOARD)
    assert tiles_kept() == 0


async def test_a_process_that_drew_much_is_replaced_once_nobody_asks(painter, monkeypatch):
    monkeypatch.setattr("bot.chat.painter._WORN_PICTURES", 2)
    monkeypatch.setattr("bot.chat.painter._PATIENCE_SECONDS", None)
    first = painter._worker.pid

    async def process_after_a_look(quiet_seconds):
        monkeypatch.setattr("bot.chat.painter._QUIET_SECONDS", quiet_seconds)
        painter.renew_if_quiet()
        assert await painter.make(BOARD) == expected
        return painter._worker.pid

    expected = await painter.make(BOARD)
    assert await process_after_a_look(-1) == first  # It has drawn too little.
    assert await process_after_a_look(3600) == first  # It was asked just now.
    assert await process_after_a_look(-1) != first
    assert tiles_kept() == 0


async def test_a_picture_that_cannot_be_drawn_raises_its_error_and_spares_the_process(painter):
    process = painter._worker.pid
    for slow in (False, True):
        with pytest.raises(ValueError, match="at least one rating"):
            await painter.make(Upload("chart.png", partial(rating_chart_png, []), slow=slow))
    assert await painter.make(BOARD) == BOARD.make()
    assert painter._worker.pid == process
