"""An error that nobody foresaw is logged, is answered in private, and loses nothing."""

import logging

from tests.support.club import private_text


async def test_the_player_is_told_and_can_play_on(club, caplog):
    board = await club.start()
    club.sql(
        "CREATE TRIGGER unforeseen BEFORE UPDATE OF moves ON matches "
        "BEGIN SELECT RAISE(ABORT, 'an inner detail'); END"
    )
    for result in (
        await club.press(club.ann, board, "⬆️"),
        await club.slash(club.ann, "move", path="n"),
    ):
        assert "went wrong" in private_text(result)
        assert "inner detail" not in private_text(result)
    errors = [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert ["inner detail" in str(record.exc_info[1]) for record in errors] == [True, True]
    caplog.clear()

    club.sql("DROP TRIGGER unforeseen")
    await club.play(board, "2")
    assert club.sql("SELECT moves FROM matches") == [("2",)]
