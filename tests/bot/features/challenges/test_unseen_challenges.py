"""A challenge or tournament that nobody can see does not exist, and counts towards no limit."""

import pytest

from tests.support import simulated
from tests.support.club import buttons, private_text

LIMIT = 10


async def reach_the_limit(club):
    return [(await club.slash(club.ann, "challenge", pace="slow")).response for _ in range(LIMIT)]


@pytest.mark.parametrize(("status", "code"), [(503, 0), (400, 200_000), (404, 10062)])
@pytest.mark.parametrize("command", ["challenge", "tournament"])
async def test_one_that_cannot_be_posted_is_removed(club, command, status, code):
    club.env.inject_error("POST", "*", status=status, code=code, times=None)
    await club.ann.slash(club.channel, command)
    assert club.public() == []
    assert club.sql(f"SELECT id FROM {command}s") == []


@pytest.mark.parametrize("minutes", [0, 20], ids=["token alive", "token dead"])
async def test_a_deleted_challenge_does_not_count(club, minutes):
    invitations = await reach_the_limit(club)
    await club.env.advance_time(minutes * 60)
    simulated.delete_message(club.env, invitations.pop(3))
    assert "Accept" in buttons((await club.slash(club.ann, "challenge")).response)
    assert all("Accept" in buttons(each) for each in invitations)
    assert "limit" in private_text(await club.slash(club.ann, "challenge"))


async def test_the_refusal_at_the_limit_offers_to_withdraw_them_all(club, valid_requests):
    invitations = await reach_the_limit(club)
    bobs = (await club.slash(club.bob, "challenge", opponent=club.ann)).response
    refusal = (await club.slash(club.ann, "challenge")).response
    assert refusal.ephemeral
    await club.press(club.ann, refusal, "Withdraw them all")
    assert club.sql("SELECT challenger_id FROM challenges") == [(club.bob.id,)]
    assert not any(map(buttons, invitations))
    assert "Accept" in buttons(bobs)
    assert "Accept" in buttons((await club.slash(club.ann, "challenge")).response)
