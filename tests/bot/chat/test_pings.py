from tests.support import simulated, tournaments
from tests.support.club import text

HOUR = 3600


def standing(club):
    return [message.content for message in club.public() if message.content]


async def test_one_ping_stands_at_a_time_and_none_at_the_end(club):
    board = await club.start(pace="daily")
    for number, turn in enumerate(["0", "0", "0", "0"]):
        await club.env.advance_time(22 * HOUR)
        (warning,) = standing(club)
        assert "runs out" in warning
        await club.restart()
        players = [club.ann, club.bob][:: -1 if number % 2 else 1]
        await club.play(board, turn, *players)
        (ping,) = standing(club)
        assert f"{players[1].mention}, it is your turn" in ping
    await club.play(board, "17")
    assert standing(club) == []


async def test_a_player_who_looks_away_is_nudged_early_and_once(club):
    board = await club.start()
    await club.play(board, "0 0 0 0")
    since = len(club.env.http_requests)
    await club.env.advance_time(59)
    assert club.pinged(since) == []
    await club.env.advance_time(2)
    assert club.pinged(since) == [club.ann.id]
    await club.env.advance_time(178)
    assert club.pinged(since) == [club.ann.id]
    await club.env.advance_time(2)
    assert club.pinged(since) == [club.ann.id] * 2
    assert len(standing(club)) == 1
    await club.play(board, "2")
    assert standing(club) == []


async def test_a_player_who_is_planning_is_not_nudged(club):
    board = await club.start()
    since = len(club.env.http_requests)
    await club.env.advance_time(50)
    await club.press(club.ann, board, "Plan")
    await club.env.advance_time(59)
    assert club.pinged(since) == []
    await club.env.advance_time(2)
    assert club.pinged(since) == [club.ann.id]


async def test_a_daily_challenge_in_a_group_dm_says_that_it_cannot_remind(club):
    async def invitation(pace):
        return text((await club.slash(club.ann, "challenge", pace=pace)).response)

    assert "No reminders" not in await invitation("daily")
    with simulated.group_dm(club.ann):
        assert "No reminders" in await invitation("daily")
        assert "No reminders" not in await invitation("blitz")


async def test_a_challenge_pings_in_plain_words_and_then_becomes_the_board(club, valid_requests):
    with simulated.group_dm(club.ann):
        asked = await club.slash(club.ann, "challenge", opponent=club.bob, first="me", rated=False)
        message = asked.response
        assert f"{club.bob.mention}, {club.ann.mention} challenges you" in message.content
        assert (club.pinged(), asked.followups) == ([club.bob.id], [])
        await club.press(club.bob, message, "Accept")
    assert f"{club.ann.mention} to move" in text(message)
    assert ([each.id for each in club.public()], standing(club)) == ([message.id], [])


async def test_a_ping_that_nobody_answers_is_gone_when_its_challenge_expires(club):
    message = (await club.slash(club.ann, "challenge", opponent=club.bob)).response
    await club.restart(downtime=86_401)
    assert "expired" in text(message)
    assert standing(club) == []


async def test_a_round_calls_its_players_in_plain_words_with_one_request_a_match(club):
    overview, players = await tournaments.sign_up(club, 4)
    since = len(club.env.http_requests)
    await club.press(club.cat, overview, "Start")
    sent = [r for r in club.env.http_requests[since:] if r.path.endswith("/messages")]
    checks = tournaments.ready_checks(club, players)
    assert len(sent) == len(checks) == 2
    for check, first, second in checks:
        assert all(word in check.content for word in ("🏆", first.mention, second.mention))
        await tournaments.resign(club, check, first, second, winner=first)
        assert not check.content
