"""Every way into a match: a block holds, and nobody is put into a second live match by another."""

import pytest

from tests.support import managing, query_plans, simulated, tournaments
from tests.support.club import Club, buttons, private_text, text
from tests.support.teams import TeamClub
from tests.support.tournaments import READY


@pytest.fixture
async def club(club):
    """Also fails a test whose queries read a whole table."""
    statements = await query_plans.trace(club.env.bot.app.db)
    yield TeamClub(club)
    plans = query_plans.plans(club.database, statements)
    assert {sql: found for sql, plan in plans.items() if (found := query_plans.scans(plan))} == {}


def running(club, user):
    mine = "SELECT 1 FROM {} WHERE user_id = ?1 AND playing"
    return len(club.sql(f"{mine.format('seats')} UNION ALL {mine.format('members')}", user.id))


async def post(club, user, command, channel=None, **options):
    return (await club.slash(user, command, channel, **options)).response


async def test_a_block_outlives_forget_me_without_naming_anyone(club):
    ann, bob = club.ann, club.bob
    await club.block(bob, ann)
    assert text(await club.forget(ann)) == text(await club.forget(club.cat))
    assert club.sql("SELECT id FROM users WHERE id = ?", ann.id) == []
    assert club.sql("SELECT * FROM blocks") == []
    assert "not taking" in private_text(await club.slash(ann, "challenge", opponent=bob))
    await club.slash(bob, "find")
    await club.slash(ann, "find")
    assert running(club, ann) == 0
    assert "**Blocked:** a former player" in text(await post(club, bob, "preferences"))

    assert "Blocked:" not in text(await club.block(bob, ann))
    assert "Resign" in buttons(await club.start())


@pytest.mark.parametrize("by_declining", [True, False])
async def test_a_block_closes_every_challenge_between_the_two(club, by_declining):
    ann, bob = club.ann, club.bob
    between = [await post(club, a, "challenge", opponent=b) for a, b in [(bob, ann), (ann, bob)]]
    last = await post(club, ann, "challenge", opponent=bob, pace="daily")
    other = await post(club, ann, "challenge", opponent=club.cat)
    await (club.press(bob, last, "Decline and block") if by_declining else club.block(bob, ann))
    assert [bool(buttons(each)) for each in (*between, last, other)] == [False, False, False, True]


async def test_a_block_keeps_two_people_off_opposite_teams(club):
    ann, bob, cat, dan, eve = club.ann, club.bob, club.cat, club.dan, club.eve
    await club.block(bob, cat)
    await club.block(ann, eve)
    board = await post(club, ann, "team")
    for user, side in ((ann, "Blue"), (bob, "Blue"), (dan, "Orange"), (club.boss, "Blue")):
        await club.press(user, board, f"Join {side}")
    for user, side in ((cat, "Orange"), (eve, "Blue")):
        refusal = private_text(await club.press(user, board, f"Join {side}"))
        assert refusal == "That team cannot take you just now."
    await club.block(club.boss, dan)
    assert club.boss.mention in private_text(await club.press(ann, board, "Start"))
    assert "🔵 `ann`, `bob`\n-# 🟠 `dan`" in text(board)
    for user, side in ((cat, "Orange"), (club.boss, "Blue")):
        assert private_text(await club.press(user, board, f"Join {side}")) == refusal
    assert "You play for" in private_text(await club.press(cat, board, "Join Blue"))


async def test_a_team_rematch_is_a_lineup_that_people_join_themselves(club):
    ann, bob, cat = club.ann, club.bob, club.cat
    board = await club.teams([ann], [bob, cat], pace="daily")
    await club.slash(ann, "resign")
    await club.block(bob, ann)
    since = len(club.env.http_requests)
    simulated.delete_message(club.env, (await club.press(ann, board, "Rematch")).response)
    lineup = (await club.press(ann, board, "Rematch")).response
    assert "Each team needs someone" in private_text(await club.press(ann, lineup, "Start"))
    assert "cannot take you" in private_text(await club.press(bob, board, "Rematch"))
    assert str(lineup.id) in private_text(await club.press(cat, board, "Rematch"))
    assert "🔵 `cat`\n🟠 `ann`" in text(lineup)
    assert (running(club, cat), club.pinged(since)) == (0, [])
    await club.press(ann, lineup, "Start")
    assert [running(club, each) for each in (ann, bob, cat)] == [1, 0, 1]
    assert "Daily" in text(lineup)


async def test_a_member_leaves_a_running_team_and_the_last_one_resigns(club, valid_requests):
    ann, bob, cat = club.ann, club.bob, club.cat
    board = await club.teams([ann, bob], [cat], mode="relay")
    assert "neither team" in private_text(await club.press(club.dan, board, "Leave"))
    assert "plays on" in private_text(await club.press(ann, board, "Leave"))
    assert f"{bob.mention} to move" in text(board)
    assert "`ann`" not in text(board)
    assert "cannot change sides" in private_text(await club.press(ann, board, "Join Orange"))
    await club.play(board, "0 0", bob, cat)
    await club.press(bob, (await club.press(bob, board, "Leave")).response, "Resign")
    assert "Team Orange wins" in text(board)
    assert sorted(club.sql("SELECT user_id FROM results")) == [(bob.id,), (cat.id,)]
    assert club.sql("SELECT * FROM leavers") == []


async def by_a_challenge(club):
    await club.start(club.dan, club.ann)


async def by_a_lineup(club):
    await club.teams([club.dan], [club.ann])


async def by_joining_a_team(club):
    await club.press(club.ann, await club.teams([club.dan], [club.eve]), "Join Blue")


async def by_a_tournament(club):
    _, players = await tournaments.start(club, 2, format="arena")
    ((check, *pair),) = tournaments.ready_checks(club, players)
    for player in pair:
        await club.press(player, check, READY)


@pytest.mark.parametrize("enter", [by_a_challenge, by_a_lineup, by_joining_a_team, by_a_tournament])
async def test_no_earlier_offer_pulls_someone_out_of_a_live_match(club, enter):
    ann, cat, away = club.ann, club.cat, Club(club.env, club.database)
    await club.slash(ann, "challenge", pace="blitz")
    await club.slash(ann, "find", scope="anywhere")
    named, daily = [
        await post(club, ann, "challenge", opponent=cat, pace=pace) for pace in ("normal", "daily")
    ]
    lineup = await post(club, cat, "team")
    await club.press(cat, lineup, "Join Blue")
    await club.press(ann, lineup, "Join Orange")
    await enter(club)

    await away.slash(away.ann, "find", scope="anywhere")
    await club.slash(cat, "find", pace="blitz")
    assert "another live match" in private_text(await club.press(cat, named, "Accept"))
    assert "cannot play just now" in private_text(await club.press(cat, lineup, "Start"))
    await club.press(club.boss, lineup, "Join Orange")
    assert ann.mention in private_text(await club.press(cat, lineup, "Start"))
    assert running(club, ann) == 1
    await club.press(cat, daily, "Accept")
    assert running(club, ann) == 2


async def test_a_second_live_match_is_ones_own_choice_and_an_offer_outlasts_the_first(club):
    ann, cat = club.ann, club.cat
    earlier = await post(club, ann, "challenge", opponent=cat)
    await club.start()
    await club.slash(ann, "resign")
    await club.press(cat, earlier, "Accept")
    chosen, spare = [await post(club, ann, "challenge", opponent=club.dan) for _ in "12"]
    await club.press(club.dan, chosen, "Accept")
    assert running(club, ann) == 2
    assert "another live match" in private_text(await club.press(club.dan, spare, "Accept"))


async def test_a_stranger_who_plays_on_is_asked_for_the_rematch_in_turn(club):
    away = TeamClub(Club(club.env, club.database))
    home, far = [await post(each, each.ann, "find", scope="anywhere") for each in (club, away)]
    await club.slash(club.ann, "resign")
    await club.press(club.ann, home, "Rematch")
    await club.start()
    assert "has been asked" in private_text(await away.press(away.ann, far, "Rematch"))
    assert running(club, club.ann) == 1
    await club.press(club.ann, home, "Rematch")
    assert running(club, away.ann) == 1


async def test_someone_ready_who_plays_on_is_called_again_in_time(club):
    _, players = await tournaments.start(club, 4)
    check, first, second = tournaments.ready_checks(club, players)[0]
    await club.block(first, second)  # It changes no pairing.
    await club.press(first, check, READY)
    await club.wait(tournaments.WAIT - 30)
    await club.start(club.dan, first)
    since = len(club.env.http_requests)
    await club.press(second, check, READY)
    assert f"{second.mention} is ready" in text(check)
    assert (running(club, first), club.pinged(since)) == (1, [first.id])
    await club.wait(120)
    await club.press(first, check, READY)
    assert "Resign" in buttons(check)


async def test_an_arena_pairs_around_a_block(club):
    ann, bob, dan = club.ann, club.bob, club.dan
    overview, _ = await tournaments.start(club, 2, format="arena")
    ((check, *_),) = tournaments.ready_checks(club, [ann, bob])
    await club.press(bob, check, READY)
    await club.block(bob, ann)
    await club.press(ann, check, READY)
    assert running(club, bob) == 0
    await club.press(dan, overview, "Join")
    ((_, *pair),) = tournaments.ready_checks(club, [ann, bob, dan])
    assert dan in pair


async def test_someone_removed_from_a_sign_up_stays_out_until_it_is_over(club):
    overview, _ = await tournaments.sign_up(club, 2)
    await tournaments.remove(club, club.cat, overview, club.ann)
    assert "cannot come back" in private_text(await club.press(club.ann, overview, "Join"))
    await club.forget(club.ann)
    assert "cannot come back" in private_text(await club.press(club.ann, overview, "Join"))
    await club.wait(15 * 86_400)
    assert club.sql("SELECT user_id, fingerprint FROM removals") == [(None, None)]


@pytest.mark.parametrize("way", ["find", "challenge", "lobby"])
async def test_a_thread_is_opened_however_the_challenge_is_taken(club, way):
    invitation = await post(club, club.ann, "challenge", thread=True)
    result = await club.slash(club.bob, way, club.guild.create_text_channel("hall"))
    if way == "lobby":
        result = await club.press(club.bob, result.response, "Accept")
    board, _ping = simulated.messages(club.env, invitation.id)  # A thread has its message's id.
    assert "Resign" in buttons(board)
    assert str(board.id) in private_text(result)
    assert str(board.id) in text(invitation)


async def test_a_lineup_is_in_the_lobby_and_kept_current_until_it_closes(club, valid_requests):
    ann, bob = club.ann, club.bob
    lobby = await post(club, club.boss, "lobby")
    await club.press(club.boss, lobby, "Keep up to date")
    expiring, abandoned = await post(club, ann, "team"), await post(club, bob, "team")
    await club.press(bob, expiring, "Join Blue")
    await club.wait(3)
    assert "`ann` · 🔵 1 🟠 0" in text(lobby)
    assert buttons(lobby)["Join in"]["url"].endswith(str(expiring.id))
    assert not any(
        r.method == "PATCH" and str(expiring.id) in r.path for r in club.env.http_requests
    )

    await club.restart()
    await club.forget(bob)
    await club.wait(3)
    assert not any("bob" in text(each) for each in (expiring, abandoned, lobby))
    assert not buttons(abandoned)
    await club.wait(3600)
    assert not buttons(expiring)
    assert "Teams forming" not in text(lobby)


async def test_a_bar_takes_a_person_off_a_sign_up(club):
    overview, _ = await tournaments.sign_up(club, 3, format="knockout")
    await managing.confirm(club, await managing.about_player(club, club.ann, "Bar from play"))
    await tournaments.pass_the_timers(club)
    assert "Players: 2 of" in text(overview) and "ann" not in text(overview)
