"""What a match against the computer offers, and on which terms."""

import pytest

from tests.support import simulated
from tests.support.club import buttons


@pytest.fixture
def engine_workers(compiled_engine):
    return 1


async def test_a_challenge_to_the_bot_is_slow_whatever_pace_is_asked(club):
    me = simulated.bot_as_option(club.env)
    await club.slash(club.ann, "challenge", opponent=me, first="me", pace="blitz")
    ((deadline,),) = club.sql("SELECT deadline FROM matches")
    assert deadline - club.env.now().timestamp() == pytest.approx(3 * 86_400, abs=60)


async def test_nothing_that_needs_the_engine_is_offered_once_it_is_off(club, monkeypatch):
    board = (await club.slash(club.ann, "play", level="1")).response
    await club.press(club.ann, board, "⬆️")
    assert "Hint" in buttons(board)
    monkeypatch.setenv("ENGINE_WORKERS", "0")
    await club.restart()

    board = (await club.slash(club.ann, "board")).response
    playing = set(buttons(board))
    await club.slash(club.ann, "resign")
    assert ("Hint" in playing, set(buttons(board))) == (False, {"Replay"})


async def test_a_match_whose_board_cannot_be_posted_is_removed(club):
    club.env.inject_error("POST", "*", status=503, times=None)
    await club.ann.slash(club.channel, "play")
    assert club.sql("SELECT id FROM matches") == []
