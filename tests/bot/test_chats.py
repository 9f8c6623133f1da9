"""Threads, forum posts, and chats where the app is only installed by a user."""

from tests.support import simulated
from tests.support.club import FIRST_SCORES, legal, private_text, text


async def test_a_match_in_a_forum_post(club):
    forum = club.guild.create_forum_channel("games")
    await club.env.settle()
    await club.env.bot.get_channel(forum.id).create_thread(name="friendly", content="Anyone?")
    board = await club.start(channel=forum.threads[0], pace="daily", thread=True)
    await club.play(board, "0 0")
    await club.env.advance_time(86_401)
    assert "ran out of time" in text(board)


async def test_a_group_dm_has_its_own_leaderboard(club, valid_requests):
    with simulated.group_dm(club.ann):
        await club.play(await club.start(), FIRST_SCORES)
        assert club.ann.mention in text((await club.slash(club.ann, "leaderboard")).response)
    assert "No rated matches" in text((await club.slash(club.ann, "leaderboard")).response)


async def test_a_user_install_shows_a_timeout_while_its_token_lives(club):
    with simulated.group_dm(club.ann):
        board = await club.start()
        await club.play(board, "0 0")
        await club.env.advance_time(301)
    assert "ran out of time" in text(board)
    assert club.pinged()[-1] == club.ann.id
    assert not [request for request in club.env.http_requests if "/channels/" in request.path]


async def timed_out_unseen(club):
    board = await club.start(pace="daily")
    await club.play(board, "0 0")
    await club.env.advance_time(86_401)
    assert legal(board)
    assert club.sql("SELECT winner, termination FROM matches") == [("second", "timeout")]
    return board


async def test_a_late_timeout_shows_at_the_next_click(club):
    with simulated.group_dm(club.ann):
        board = await timed_out_unseen(club)
        assert "over" in private_text(await club.press(club.ann, board, "⬆️"))
        assert "ran out of time" in text(board)
        assert not (await club.slash(club.ann, "history")).followups


async def test_a_late_timeout_shows_once_at_the_next_command(club):
    with simulated.group_dm(club.ann):
        await timed_out_unseen(club)
        await club.restart()
        (final,) = (await club.slash(club.ann, "history")).followups
        assert "ran out of time" in text(final)
        assert not final.ephemeral
        assert not (await club.slash(club.ann, "history")).followups


async def test_a_typed_move_reposts_a_board_that_cannot_be_edited(club):
    with simulated.group_dm(club.ann):
        await club.start(pace="daily")
        await club.env.advance_time(3600)
        result = await club.slash(club.ann, "move", path="n")
    assert legal(result.response) == "0123567"
    assert club.pinged()[-1] == club.bob.id


async def test_a_reply_forced_private_starts_nothing_and_says_what_to_change(club):
    with simulated.replies_forced_private(club.env):
        result = await club.slash(club.ann, "challenge", opponent=club.bob)
    assert "Use External Apps" in private_text(result)
    assert club.sql("SELECT * FROM challenges") == []


async def test_nobody_can_be_challenged_in_the_bots_own_dm(club):
    assert "/play" in private_text(await club.ann.user.slash("challenge"))
