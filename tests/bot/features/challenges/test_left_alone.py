"""The limit on unanswered challenges, blocks, and who may challenge a person."""

from tests.support import simulated
from tests.support.club import Club, buttons, private_text, text


async def challenge(club, challenger=None):
    return await club.slash(challenger or club.ann, "challenge", opponent=club.bob)


async def test_three_unanswered_challenges_are_the_limit_until_an_answer_or_a_day(club):
    club.env.inject_error("POST", "*", status=503, times=None)
    await club.ann.slash(club.channel, "challenge", opponent=club.bob)  # Unseen, so not counted.
    simulated.clear_faults(club.env)
    since = len(club.env.http_requests)
    for _ in range(2):
        await club.press(club.ann, (await challenge(club)).response, "Withdraw")
    last = (await challenge(club)).response
    await club.restart()
    assert "not answered your last 3" in private_text(await challenge(club))
    with simulated.group_dm(club.ann):
        assert "not answered your last 3" in private_text(await challenge(club))
    assert club.pinged(since) == [club.bob.id] * 3

    await club.press(club.bob, last, "Decline")
    assert [(await challenge(club)).response.ephemeral for _ in range(4)] == [False] * 3 + [True]
    await club.env.advance_time(86_401)
    assert "Accept" in buttons((await challenge(club)).response)


async def test_a_block_looks_like_a_decline_and_then_like_a_preference(club, valid_requests):
    declined, blocked = [(await challenge(club)).response for _ in range(2)]
    for other in (club.ann, club.cat):
        assert "someone else" in private_text(await club.press(other, blocked, "Decline and block"))
    await club.press(club.bob, declined, "Decline")
    assert "not told" in private_text(await club.press(club.bob, blocked, "Decline and block"))
    assert text(blocked) == text(declined)
    await club.restart()
    since = len(club.env.http_requests)
    refusal = private_text(await challenge(club))
    assert "You have blocked" in private_text(
        await club.slash(club.bob, "challenge", opponent=club.ann)
    )

    panel = (await club.slash(club.bob, "preferences")).response
    assert "**Blocked:** `ann`" in text(panel)
    await club.press(club.bob, panel, "Unblock everyone")
    await club.press(club.bob, panel, "Nobody")
    assert private_text(await challenge(club)) == refusal
    assert club.pinged(since) == []


async def test_only_people_i_have_played_may_challenge_me(club):
    await club.win()
    panel = (await club.slash(club.bob, "preferences")).response
    await club.press(club.bob, panel, "People I have played")
    assert "not taking" in private_text(await challenge(club, club.cat))
    assert "Accept" in buttons((await challenge(club)).response)


async def test_blocked_people_are_never_paired_here_or_anywhere(club):
    board = await club.win()
    await club.block(club.bob, club.ann)
    assert "not taking" in private_text(await club.press(club.ann, board, "Rematch"))
    for pace, order in (("blitz", (club.ann, club.bob)), ("daily", (club.bob, club.ann))):
        seeks = {user: (await club.slash(user, "find", pace=pace)).response for user in order}
    assert "not taking" in private_text(await club.press(club.ann, seeks[club.bob], "Accept"))
    assert "You have blocked" in private_text(await club.press(club.bob, seeks[club.ann], "Accept"))
    away = Club(club.env, club.database)
    await club.slash(club.bob, "find", scope="anywhere")
    await away.slash(away.guild.add_member(club.ann.user), "find", scope="anywhere")
    assert club.sql("SELECT count(*) FROM matches") == [(1,)]

    await club.block(club.bob, club.ann)  # Choosing her again unblocks her.
    await club.press(club.ann, seeks[club.bob], "Accept")
    assert "Resign" in buttons(seeks[club.bob])


async def test_only_another_real_person_can_be_blocked(club):
    panel = await club.block(club.ann, club.ann)
    for values in (["0"], ["12345"], ["x"], []):
        assert private_text(await club.forge(club.ann, panel, "block", values))
    assert club.sql("SELECT * FROM blocks") == []


async def test_forget_me_takes_waits_blocks_and_counts_with_it(club):
    await challenge(club)
    await club.block(club.ann, club.cat)
    await club.block(club.boss, club.ann)
    seek = (await club.slash(club.ann, "find", scope="anywhere")).response
    await club.press(club.ann, (await club.slash(club.ann, "forget-me")).response, "Forget me")
    assert not buttons(seek)
    for table in ("challenges", "blocks", "unanswered"):
        assert club.sql(f"SELECT * FROM {table}") == []
