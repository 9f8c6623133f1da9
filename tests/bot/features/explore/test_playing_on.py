"""A match that is played on from a position, among the other features."""

import pytest

from tests.support.club import buttons, private_text, text
from tests.support.exploring import empty_pitch, type_path


async def play_on(club, path):
    """Ann challenges Bob from there, with the side that is to move. Gives the board."""
    board = await empty_pitch(club, club.ann)
    await type_path(club, club.ann, board, path)
    await club.press(club.ann, board, "Play from here")
    match = (await club.ann.select(board, [club.bob])).response
    await club.press(club.bob, match, "Accept")
    return match


async def test_a_win_that_was_set_up_is_in_the_history_and_in_no_record(club):
    for _ in range(3):
        await club.win()
    record = text((await club.slash(club.ann, "stats")).response)
    assert "3 wins, 0 losses" in record
    since = len(club.public())
    match = await play_on(club, "0 0 0 0")
    await club.play(match, "17")
    await club.env.advance_time(60)
    assert f"{club.ann.mention} wins" in text(match)
    assert not any("in a row" in text(each) for each in club.public()[since:])
    assert text((await club.slash(club.ann, "stats")).response) == record
    assert "#4" in text((await club.slash(club.ann, "history")).response)


async def test_its_players_may_have_a_rematch_but_do_not_become_rivals(club):
    match = await play_on(club, "0 0 0 0")
    await club.play(match, "17")
    panel = (await club.slash(club.bob, "preferences")).response
    await club.press(club.bob, panel, "People I have played")
    assert "not taking" in private_text(await club.slash(club.ann, "challenge", opponent=club.bob))
    assert "Accept" in buttons((await club.press(club.ann, match, "Rematch")).response)


async def test_it_is_void_until_both_have_moved_in_it_and_counts_only_their_turns(club):
    match = await play_on(club, "0 0")
    await club.play(match, "2")
    assert "will be void" in private_text(await club.press(club.ann, match, "Resign"))
    await club.env.advance_time(301)
    assert "Match void" in text(match)

    match = await play_on(club, "0 0")
    await club.play(match, "2 2")
    assert "You lose, but your record" in private_text(await club.press(club.ann, match, "Resign"))
    await club.env.advance_time(301)
    assert "The match took 2 turns" in text(club.public()[-1])


@pytest.mark.parametrize("engine_workers", [1])
async def test_its_review_and_record_give_nobody_the_turns_before_the_position(
    compiled_engine, club
):
    # Orange allows a goal, Blue misses it, and Orange allows another. Ann then has Blue.
    match = await play_on(club, "0 0 0 0 2 4")
    await club.play(match, "2 4")
    await club.slash(club.bob, "resign")
    review = (await club.press(club.bob, match, "Review")).response
    assert "played on from a position" in text(review)
    assert f"{club.ann.mention}: 1 blunder (turn 7)" in text(review)
    assert f"{club.bob.mention}: 1 blunder (turn 8)" in text(review)
    assert f"**Turning point: turn 8**, by 🟠 {club.bob.mention}" in text(review)

    replay = (await club.press(club.bob, match, "Replay")).response
    assert b'[Event "Played on after turn 6"]' in await replay.attachments[1].read()
    viewer = (await club.press(club.bob, replay, "Turn by turn")).response
    assert "**Turn 1 of 8** · 🔵 ⬆️" in text(viewer)


async def test_at_one_minute_its_first_turns_are_free_too(public_url, club):
    panel = (await club.slash(club.boss, "settings")).response
    await club.boss.select(panel, ["1+1"], custom_id="setting:pace")
    match = await play_on(club, "0 0")
    for player in (club.ann, club.bob):
        assert "free minute" in text(match)
        await club.play(match, "2", player)
    assert "free minute" not in text(match)
