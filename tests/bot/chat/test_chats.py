"""Threads, forum posts, and chats where the app is only installed by a user."""

from collections import Counter

import pytest

from tests.support import simulated
from tests.support.club import FIRST_SCORES, legal, listed, private_text, text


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
        assert listed(club.ann) in text((await club.slash(club.ann, "leaderboard")).response)
    assert "No rated matches" in text((await club.slash(club.ann, "leaderboard")).response)


async def test_a_user_install_shows_a_timeout_while_its_token_lives(club):
    with simulated.group_dm(club.ann):
        board = await club.start()
        await club.play(board, "0 0")
        await club.env.advance_time(301)
    assert "ran out of time" in text(board)
    assert club.pinged()[-3:] == [club.ann.id, club.ann.id, club.bob.id]  # A warning, and the news.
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
        final, news = (await club.slash(club.ann, "history")).followups
        assert "ran out of time" in text(final) and club.bob.mention in news.content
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


async def test_a_game_of_a_series_that_a_typed_move_ends_stays_visible(club):
    with simulated.group_dm(club.ann):
        await club.play(await club.start(series="best-of-3", pace="daily"), "0 0 0 0")
        await club.env.advance_time(3600)
        before = len(club.env.http_requests)
        await club.slash(club.ann, "move", path="17")
    ending, board, reminder = club.public()[-3:]
    assert "wins game 1" in text(ending)
    assert legal(board) == "01234567"
    assert text(reminder).endswith(str(board.id))
    assert club.pinged(before) == [club.bob.id]


async def test_typed_turns_stay_within_a_tokens_five_follow_ups(club):
    with simulated.group_dm(club.ann):
        await club.start(pace="daily")
        before = len(club.env.http_requests)
        for player, path in zip([club.ann, club.bob] * 4, "22066600", strict=True):
            await club.slash(player, "move", path=path)
    assert club.pinged(before) == [club.bob.id, club.ann.id] * 4
    posts = Counter(r.path for r in club.env.http_requests if r.method == "POST")
    assert max(posts.values()) <= 5


async def test_a_running_board_keeps_its_language_in_a_group_dm(club):
    with simulated.group_dm(club.ann):
        with simulated.speaking("pl"):
            board = (await club.slash(club.ann, "challenge", first="me")).response
        await club.press(club.bob, board, "Przyjmij")
        await club.slash(club.bob, "puzzle")
        await club.press(club.ann, board, "⬆️")
        assert "Ruch ma" in text(board)
        await club.slash(club.bob, "resign")
        assert "to move" in text(await club.start())


async def test_a_timeout_in_an_archived_thread_is_posted(club):
    await club.start(thread=True, pace="slow")
    (thread,) = club.channel.threads
    club.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50083)
    await club.env.advance_time(3 * 86_400 + 1)
    assert "ran out of time" in text(club.public(thread)[-2])


@pytest.mark.parametrize(("command", "options"), [("resign", {}), ("move", {"path": "n"})])
async def test_a_command_asks_before_it_touches_another_channels_match(club, command, options):
    board = await club.start(channel=club.guild.create_text_channel("slow"))
    shown = text(board)
    question = (await club.slash(club.ann, command, **options)).response
    assert "in another channel?" in text(question)
    assert text(board) == shown
    await club.press(club.ann, question, "1")
    assert text(board) != shown
