"""What a match against the computer offers, and on which terms."""

import sys

import pytest

from tests.support import simulated
from tests.support.club import buttons, private_text, text
from tests.support.club import options as entries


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
    assert ("Hint" in playing, set(buttons(board))) == (
        False,
        {"Replay", "Explore", "Play a friend"},
    )


@pytest.fixture
def lose_numba(club, monkeypatch):
    async def restart():
        monkeypatch.setitem(sys.modules, "numba", None)
        await club.restart()

    return restart


async def test_without_numba_the_beginner_plays_and_nothing_else_is_offered(club, lose_numba):
    await lose_numba()
    board = (await club.slash(club.ann, "play")).response
    await club.press(club.ann, board, "⬆️")
    assert "Beginner" in text(board)
    assert f"{club.ann.mention} to move" in text(board)
    assert "Hint" not in buttons(board)
    await club.slash(club.ann, "resign")
    assert set(buttons(board)) == {"Rematch", "Replay", "Explore", "Play a friend"}
    await club.press(club.ann, board, "Rematch")
    await club.slash(club.bob, "team", level="1")
    assert club.sql("SELECT count(*) FROM matches") == [(3,)]

    for command, options in [
        ("play", {"level": "2"}),
        ("play", {"level": "auto"}),
        ("team", {"level": "2"}),
        ("review", {}),
    ]:
        refused = await club.slash(club.ann, command, **options)
        assert "can only run the Beginner" in private_text(refused)
    assert "Try it against the computer" in buttons((await club.slash(club.ann, "rules")).response)
    hub = (await club.slash(club.ann, "help")).response
    assert "play-auto" not in entries(hub)
    await club.press(club.ann, hub, "Play")
    assert "Computer" in buttons(hub)


async def test_a_match_at_a_higher_level_waits_once_numba_is_gone(club, lose_numba):
    board = (await club.slash(club.ann, "play", level="2")).response
    await lose_numba()
    await club.press(club.ann, board, "⬆️")
    assert "cannot play just now" in text(board)
    await club.slash(club.ann, "resign")
    assert "Rematch" not in buttons(board)


async def test_a_match_whose_board_cannot_be_posted_is_removed(club):
    club.env.inject_error("POST", "*", status=503, times=None)
    await club.ann.slash(club.channel, "play")
    assert club.sql("SELECT id FROM matches") == []
