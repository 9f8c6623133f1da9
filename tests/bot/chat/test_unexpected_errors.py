"""An error that nobody foresaw is logged, is answered in private, and loses nothing."""

import logging
import re

from bot.chat import dispatch
from tests.support import simulated
from tests.support.club import private_text


async def test_the_player_is_told_and_can_play_on(club, caplog):
    board = await club.start()
    club.sql(
        "CREATE TRIGGER unforeseen BEFORE UPDATE OF moves ON matches "
        "BEGIN SELECT RAISE(ABORT, 'an inner detail'); END"
    )
    references = []
    for result in (
        await club.press(club.ann, board, "⬆️"),
        await club.slash(club.ann, "move", path="n"),
    ):
        references += re.findall(r"went wrong .*reference `(\w{6})`", private_text(result))
        assert "inner detail" not in private_text(result)
    errors = [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert ["inner detail" in str(record.exc_info[1]) for record in errors] == [True, True]
    assert len(set(references)) == 2
    assert all(each in record.getMessage() for each, record in zip(references, errors, strict=True))
    caplog.clear()

    club.sql("DROP TRIGGER unforeseen")
    await club.play(board, "2")
    assert club.sql("SELECT moves FROM matches") == [("2",)]


async def test_a_click_beyond_what_the_bot_can_handle_is_told_so_and_costs_no_time(
    club, monkeypatch
):
    board = await club.start(pace="blitz")
    await club.play(board, "0 0")
    await club.env.advance_time(44)
    monkeypatch.setattr(dispatch, "BUSY_LIMIT", 2)
    seen = club.snapshot(board)
    crowd = [simulated.emit_click(club.env, club.cat, seen, "rules") for _ in range(2)]
    click = simulated.emit_click(club.env, club.ann, seen, "step:1:2:0")
    await club.env.settle()
    assert ["busy" in private_text(each) for each in (*crowd, click)] == [False, False, True]
    assert club.moves() == "00"
    await club.env.advance_time(15)
    await club.play(board, "0")
    assert club.moves() == "000"
