"""Matches from the challenge to the result, with every request checked."""

import pytest

from tests.support.club import (
    FIRST_IS_TRAPPED,
    FIRST_SCORES,
    SECOND_SCORES_OWN_GOAL,
    buttons,
    legal,
    private_text,
    text,
)

pytestmark = pytest.mark.usefixtures("valid_requests")


@pytest.mark.parametrize(
    ("moves", "winner", "how"),
    [
        (FIRST_SCORES, "ann", "Goal!"),
        (SECOND_SCORES_OWN_GOAL, "ann", "scored an own goal"),
        (FIRST_IS_TRAPPED, "bob", "is trapped"),
    ],
)
async def test_a_match_played_to_its_end(club, moves, winner, how):
    board = await club.start()
    await club.play(board, moves)
    winner = getattr(club, winner)
    assert f"{winner.mention} wins" in text(board)
    assert how in text(board)
    assert f"{winner.mention} **1579** (+79)" in text(board)
    assert "**1421** (-79)" in text(board)
    assert list(buttons(board)) == ["Rematch", "Replay", "Explore"]
    assert (await board.attachments[0].read()).startswith(b"\x89PNG")
    final, news = club.public()
    assert (final.id, news.attachments[0].content_type) == (board.id, "image/gif")
    table = text((await club.slash(club.cat, "leaderboard")).response)
    assert f"**1.** 🥇 `{winner.name}` **1579?** · 1 win, 0 losses" in table


async def test_the_resign_button_asks_first(club):
    board = await club.start()
    await club.play(board, "0 0")
    question = (await club.press(club.bob, board, "Resign")).response
    assert question.ephemeral
    await club.press(club.bob, question, "Keep playing")
    assert legal(board)
    question = (await club.press(club.bob, board, "Resign")).response
    await club.press(club.bob, question, "Resign")
    assert f"{club.ann.mention} wins" in text(board)
    assert f"{club.bob.mention} resigned" in text(board)


async def test_resigning_by_command(club):
    board = await club.start()
    await club.play(board, "0 0")
    assert "You resigned" in private_text(await club.slash(club.ann, "resign"))
    assert f"{club.bob.mention} wins" in text(board)


@pytest.mark.parametrize(
    ("pace", "seconds"), [("blitz", 45), ("normal", 300), ("daily", 86_400), ("slow", 259_200)]
)
async def test_running_out_of_time_shows_without_a_click(club, pace, seconds):
    board = await club.start(pace=pace)
    await club.play(board, "0 0")
    await club.env.advance_time(seconds - 1)
    assert legal(board)
    await club.env.advance_time(2)
    assert f"{club.ann.mention} ran out of time" in text(board)
    assert f"{club.bob.mention} wins" in text(board)


async def test_a_restart_midway_keeps_the_old_buttons(club):
    board = await club.start()
    await club.play(board, "0 0 0 0 1")
    await club.restart()
    await club.play(board, "7")
    assert f"{club.ann.mention} wins" in text(board)


async def test_a_match_of_typed_turns(club):
    board = await club.start()
    await club.slash(club.ann, "move", path="N")
    box = await club.press(club.bob, board, "Type a path")
    assert (await club.bob.submit_modal(box, {"path": "up"})).acknowledged
    await club.slash(club.ann, "move", path="⬆️")
    await club.slash(club.bob, "move", path="0")
    offered = await club.ann.autocomplete(club.channel, "move", "path", "ne")
    assert [choice["value"] for choice in offered] == ["1", "13", "14", "16"]
    await club.slash(club.ann, "move", path="ne, nw")
    assert "Goal!" in text(board)
