"""Servers and private threads where the commands work, but the bot is not a member."""

import pytest

from tests.support import simulated
from tests.support.club import private_text, text

DAY = 86_400
SERVER = 4 * 10**17


@pytest.fixture
def commands_only(club):
    with simulated.server_without_the_bot(SERVER):
        yield


@pytest.fixture
def thread(club):
    with simulated.lacking("manage_threads"):
        yield simulated.private_thread(club.env, club.channel, club.ann, club.bob, club.cat)


async def times_out_by_tokens_alone(club, channel):
    board = await club.start(channel=channel)
    await club.play(board, "0 0")
    await club.env.advance_time(301)
    assert "ran out of time" in text(board)

    board = await club.start(channel=channel, pace="daily")
    await club.play(board, "0 0")
    await club.env.advance_time(DAY + 1)
    assert [each.path for each in club.env.http_requests if "/channels/" in each.path] == []
    assert "over" in private_text(await club.press(club.ann, board, "⬆️"))
    assert "ran out of time" in text(board)


async def test_such_a_server_is_reached_by_tokens_alone(club, commands_only):
    await times_out_by_tokens_alone(club, club.channel)


async def test_such_a_server_cannot_hold_a_tournament(club, commands_only):
    assert private_text(await club.slash(club.ann, "tournament"))
    assert club.sql("SELECT id FROM tournaments") == []


@pytest.mark.parametrize("marked_removed", [False, True])
async def test_such_a_server_keeps_its_data_while_it_plays(club, commands_only, marked_removed):
    await club.win()
    if marked_removed:  # As version 1.0 left it.
        club.sql("UPDATE chats SET installed = 1, removed_at = ?", club.env.now().timestamp())
    for _ in range(3):
        await club.restart()
        await club.env.advance_time(20 * DAY)
        await club.win()
    assert club.sql("SELECT count(*) FROM matches") == [(4,)]
    assert "4 wins" in text((await club.slash(club.ann, "leaderboard")).response)


async def test_a_private_thread_is_reached_by_tokens_alone(club, thread):
    await times_out_by_tokens_alone(club, thread)


async def test_a_private_threads_match_is_not_shown_to_others_outside_it(club, thread):
    await club.win(channel=thread)
    assert (await club.slash(club.cat, "replay", thread, match="1")).response.attachments

    refusal = (await club.slash(club.boss, "replay", match="1")).response
    assert refusal.ephemeral
    assert not refusal.attachments
    own = (await club.slash(club.ann, "replay", match="1")).response
    assert own.ephemeral
    assert own.attachments
