"""The news that follows the final board of a match between people."""

import pytest

from tests.support import simulated
from tests.support.club import FIRST_SCORES, buttons, picture, private_text, text


def news(club):
    return [each for each in club.public() if "/channels/" in text(each) and "🏆" in text(each)]


async def win_alone(club, **options):
    """Ann scores long after Bob has left. Gives the board, and who was pinged from then on."""
    board = await club.start(pace="daily", **options)
    await club.play(board, "0 0 0 0")
    await club.env.advance_time(3600)
    since = len(club.env.http_requests)
    await club.play(board, "17")
    return board, since


@pytest.mark.usefixtures("valid_requests")
async def test_the_absent_loser_hears_once_after_the_board_and_can_ask_for_a_rematch(club):
    board, since = await win_alone(club)
    (told,) = news(club)
    assert told.content.startswith(f"{club.bob.mention} 🏆 {club.ann.mention} wins · goal")
    assert told.content.endswith(f"/{board.id}\nThe winning turn had 1 bounce.")
    assert (await picture(told, "goal.gif")).n_frames == 5
    assert [each.filename for each in board.attachments] == ["pitch.png"]
    posts = [r.path for r in club.env.http_requests[since:] if r.method == "POST"]
    assert [path.rpartition("/")[2] for path in posts] == ["callback", "callback", "messages"]
    club.sql("UPDATE boards SET state = 'behind'")
    await club.restart()
    assert (club.pinged(since), len(news(club))) == ([club.bob.id], 1)
    assert "not playing" in private_text(await club.press(club.cat, told, "Rematch"))
    assert "wants a rematch" in text((await club.press(club.bob, told, "Rematch")).response)


async def test_news_that_a_crash_kept_back_comes_after_the_restart(club):
    board = await club.start(pace="daily")
    await club.play(board, "0 0")
    await club.env.bot.close()
    club.sql(
        "UPDATE matches SET status = 'finished', winner = 'first', termination = 'resignation', "
        "ended_at = started_at + 9, alarm = NULL, alarm_at = NULL, version = version + 1"
    )
    since = len(club.env.http_requests)
    await club.restart()
    assert (club.pinged(since), len(news(club))) == ([club.ann.id], 1)


async def test_the_line_says_what_was_most_special_and_nobody_present_is_pinged(club):
    lines = []
    for winner, loser in [(club.ann, club.bob)] + [(club.bob, club.ann)] * 3:
        board = await club.start(winner, loser)
        since = len(club.env.http_requests)
        await club.play(board, FIRST_SCORES, winner, loser)
        assert club.pinged(since) == []
        lines.append(text(news(club)[-1]).splitlines()[1])
    assert lines == [
        "The winning turn had 1 bounce.",
        f"👑 {club.bob.mention} is now first on the leaderboard.",
        f"Head to head, {club.bob.mention} now stands at 2–1.",
        "🔥 That is 3 wins in a row.",
    ]


async def test_without_reminders_or_pictures_there_is_no_ping_and_no_animation(club):
    await club.start(club.bob, club.ann)
    club.sql("UPDATE users SET reminders = 0, text_board = 1")
    _, since = await win_alone(club)
    (told,) = news(club)
    assert (club.pinged(since), told.attachments) == ([], [])
    assert "Rematch" in buttons(told)


async def test_both_hear_of_a_loss_on_time(club):
    board = await club.start(pace="daily")
    await club.play(board, "0 0")
    await club.env.advance_time(86_000)
    since = len(club.env.http_requests)
    await club.env.advance_time(1000)
    (told,) = news(club)
    assert club.pinged(since) == [club.ann.id, club.bob.id]
    assert "wins · out of time" in told.content and not told.attachments


async def test_a_resignation_is_news_only_to_someone_who_is_away(club):
    await club.play(await club.start(), "0 0")
    await club.slash(club.ann, "resign")
    assert news(club) == []
    await club.play(await club.start(pace="daily"), "0 0")
    await club.env.advance_time(3600)
    await club.forget(club.ann)
    (told,) = news(club)
    assert told.content.startswith(f"🏆 {club.bob.mention} wins · resignation")
    assert str(club.ann.id) not in told.content


async def test_a_group_dm_hears_by_the_last_click(club):
    with simulated.group_dm(club.ann):
        _, since = await win_alone(club)
    assert (club.pinged(since), len(news(club))) == ([club.bob.id], 1)
