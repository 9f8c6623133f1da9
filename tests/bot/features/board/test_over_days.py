"""Finishing a live match later, and getting from a daily match's ping to its pad."""

import pytest

from tests.support.club import ARROWS, buttons, private_text, text


@pytest.mark.usefixtures("valid_requests")
async def test_two_agree_to_finish_later(club):
    board = await club.start(pace="3+3", rated=False)
    await club.play(board, "0 0")
    before = club.snapshot(board), buttons(board)[ARROWS[0]]["custom_id"]
    assert "not playing" in private_text(await club.press(club.cat, board, "Finish later"))
    await club.press(club.bob, board, "Finish later")
    await club.forge(club.ann, *before)
    assert club.moves() == "000" and f"{club.bob.mention} offers to finish later" in text(board)
    assert "your own offer" in private_text(await club.press(club.bob, board, "Accept"))
    await club.restart()
    since = len(club.env.http_requests)
    await club.press(club.ann, board, "Accept")
    assert "24 hours a turn" in text(board) and "⏱️" not in text(board)
    assert not {"Accept", "Finish later", "Keep playing"} & set(buttons(board))
    assert club.pinged(since) == [club.bob.id]
    await club.env.advance_time(80_000)
    await club.play(board, "0 17", club.bob, club.ann)
    assert f"{club.ann.mention} wins" in text(board)


async def test_an_offer_that_was_withdrawn_cannot_be_accepted(club):
    board = await club.start()
    await club.press(club.ann, board, "Finish later")
    offered = club.snapshot(board), buttons(board)["Accept"]["custom_id"]
    await club.press(club.ann, board, "Keep playing")
    assert "no longer stands" in private_text(await club.forge(club.bob, *offered))
    assert club.sql("SELECT pace, later_asked_by FROM matches") == [("normal", None)]


@pytest.mark.usefixtures("valid_requests")
async def test_each_ping_becomes_the_only_board(club):
    await club.start(pace="daily")
    for mover, other in [(club.ann, club.bob), (club.bob, club.ann)] * 2:
        await club.env.advance_time(3600)
        _, ping = club.public()
        assert mover.mention in ping.content
        assert "not your turn" in private_text(await club.press(other, ping, "Play here"))
        tap = club.snapshot(ping), buttons(ping)["Play here"]["custom_id"]
        await club.press(mover, ping, "Play here")
        await club.forge(mover, *tap)
        assert [each.id for each in club.public()] == [ping.id]
        await club.play(ping, "0", mover)
    assert club.moves() == "0000"


async def test_a_ping_brings_back_a_board_after_a_restart_or_a_repost(club):
    await club.start(pace="daily")
    ping = club.public()[-1]
    await club.slash(club.ann, "board")
    await club.restart()
    await club.press(club.ann, ping, "Play here")
    await club.play(ping, "0")
    assert [each.id for each in club.public() if ARROWS[0] in buttons(each)] == [ping.id]
