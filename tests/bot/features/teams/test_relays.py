"""Teams whose members take the turns in rotation."""

import pytest

from tests.support import simulated
from tests.support.club import private_text, text
from tests.support.teams import HOUR, UP, UP_LEFT, UP_RIGHT, TeamClub


@pytest.fixture
def club(club):
    return TeamClub(club)


async def test_members_rotate_to_the_end_through_a_restart(club, valid_requests):
    ann, bob, cat, dan = club.ann, club.bob, club.cat, club.dan
    board = await club.teams([ann, bob], [cat], mode="relay")
    assert f"This turn is for {ann.mention}" in private_text(await club.press(bob, board, UP))
    await club.press(ann, board, UP)
    await club.press(dan, board, "Join Orange")
    await club.press(cat, board, UP)
    await club.restart()
    assert f"{bob.mention} to move" in text(board)
    assert bob.mention in private_text(await club.slash(ann, "move", path="n"))
    await club.slash(bob, "move", path="n")
    await club.press(dan, board, UP)
    await club.press(ann, board, UP_RIGHT)
    assert f"{ann.mention}: bounce" in text(board)
    assert ann.mention in private_text(await club.press(bob, board, UP_LEFT))
    await club.press(ann, board, UP_LEFT)
    assert "Team Blue wins" in text(board)
    assert "Most turns played: `ann` (2)" in text(board)
    again = (await club.press(bob, board, "Rematch")).response
    await club.press(cat, board, "Rematch")
    await club.press(bob, again, "Start")
    assert f"{cat.mention} to move" in text(again)


async def test_someone_away_is_skipped_and_at_the_last_anyone_may_move(club):
    ann, bob, cat = club.ann, club.bob, club.cat
    board = await club.teams([ann, bob, cat], [club.dan], mode="relay")
    await club.wait(101)
    assert f"{bob.mention} to move" in text(board)
    (ping,) = club.standing_pings()
    assert ping.startswith(f"⚽ {bob.mention}, it is your turn against Team Orange. It passes on")
    assert bob.mention in private_text(await club.press(ann, board, UP))
    await club.wait(52)
    await club.press(bob, board, "Plan")
    await club.wait(15)
    assert f"{bob.mention} to move" in text(board)
    await club.wait(75)
    assert "anyone may move" in text(board)
    await club.press(bob, board, UP)
    await club.press(club.dan, board, UP)
    assert f"{ann.mention} to move" in text(board)
    await club.wait(301)
    assert "Team Blue ran out of time" in text(board)


async def test_a_daily_relay_pings_one_member_and_passes_over_the_forgotten(club):
    ann, bob, cat = club.ann, club.bob, club.cat
    board = await club.teams([ann, bob, cat], [club.dan], mode="relay", pace="daily")
    assert club.pinged() == [ann.id]
    await club.wait(8 * HOUR + 1)
    assert club.pinged() == [ann.id, bob.id]
    assert len(club.standing_pings()) == 1
    await club.press(bob, (await club.slash(bob, "forget-me")).response, "Forget me")
    assert f"{cat.mention} to move" in text(board)


async def test_a_relay_on_banks_skips_in_a_group_dm(club):
    with simulated.group_dm(club.ann):
        board = await club.teams([club.ann, club.bob], [club.cat], mode="relay", pace="3+3")
        await club.wait(31)
        await club.press(club.bob, board, UP)
    assert "👥 2 · ⏱️ **2:3" in text(board)
    assert f"{club.cat.mention} to move" in text(board)
