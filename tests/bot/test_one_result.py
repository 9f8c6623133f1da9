"""A result means the same on every screen."""

import pytest

from tests.support import query_plans
from tests.support.club import listed, options, text
from tests.support.managing import about_match, about_player, beat, confirm, forget, panel, void
from tests.support.tournaments import READY, play_round, ready_checks, remove, resign, start


async def said(club, user, command, **options):
    return text((await club.slash(user, command, **options)).response)


async def record(club, user, number):
    replay = (await club.slash(user, "replay", match=str(number))).response
    (file,) = [each for each in replay.attachments if each.filename.endswith(".txt")]
    return text(replay), (await file.read()).decode()


async def kick_off(club, players):
    ((board, *pair),) = ready_checks(club, players)
    for player in pair:
        await club.press(player, board, READY)
    return board, pair


@pytest.mark.parametrize(
    ("moves", "how"), [("0 0", "leaves"), ("", "leaves"), ("0 0", "is forgotten")]
)
async def test_who_wins_the_final_after_a_bye_wins_the_title(club, moves, how):
    overview, players = await start(club, 3, name="Cup")
    await play_round(club, players, how=resign)
    board, pair = await kick_off(club, players)
    assert "`Cup` · Final" in text(board)
    await club.play(board, moves, *pair)
    if how == "leaves":
        question = (await club.press(club.bob, overview, "Leave")).response
        await club.press(club.bob, question, "Leave")
    else:
        await forget(club, club.bob)
    assert f"{club.ann.mention} wins" in text(board)
    assert "did not count" not in text(board)
    assert f"{listed(club.ann)} wins the tournament" in text(overview)
    assert "1 tournament title" in await said(club, club.ann, "stats")


async def test_a_match_that_went_on_after_a_removal_says_that_it_did_not_count(club):
    overview, players = await start(club, 3)
    board, (first, second) = await kick_off(club, players)
    await remove(club, club.cat, overview, first)
    await club.play(board, "0 0 0 0 17", first, second)
    assert f"{first.mention} wins" in text(board)
    assert "did not count in the tournament" in text(board)


async def test_a_forfeit_is_a_result_everywhere_until_it_is_voided(club):
    _, players = await start(club, 3)
    board, (first, second) = await kick_off(club, players)
    await club.play(board, "0", first, second)
    await club.press(second, (await club.press(second, board, "Resign")).response, "Resign")
    statements = await query_plans.trace(club.env.bot.app.db)
    assert "wins by forfeit" in text(board)
    assert "moves no rating" in text(board)
    assert "resignation · by forfeit" in await said(club, first, "history")
    assert "1 win, 0 losses" in await said(club, first, "stats")
    shown, file = await record(club, first, 1)
    assert "wins · resignation · by forfeit" in shown
    assert '[Result "0-1"]' in file
    assert list(options(await panel(club, "Void a result"))) == ["1"]
    question = await about_match(club, "Void a result", 1)
    assert "wins · resignation · by forfeit" in text(question)

    await confirm(club, question)
    assert "Match void" in text(board)
    assert "table stays as it is" in text(board)
    assert (await said(club, first, "history")).count("Match void") == 1
    assert "1 win" not in await said(club, first, "stats")
    shown, file = await record(club, first, 1)
    assert "Match void · a manager's decision" in shown
    assert '[Result "*"]' in file
    plans = query_plans.plans(club.database, statements)
    assert {sql: found for sql, plan in plans.items() if (found := query_plans.scans(plan))} == {}


async def test_a_void_match_keeps_its_place_in_the_history_and_has_no_winner(club):
    await club.win()
    await beat(club, club.ann, club.cat)
    early = await club.start()
    await club.play(early, "0")
    await club.press(club.bob, (await club.press(club.bob, early, "Resign")).response, "Resign")
    await void(club, 1)
    await club.restart()
    given_up, won, voided = (await said(club, club.ann, "history")).splitlines()[1:]
    assert f"Match void · {listed(club.bob)} · ended before both had moved" in given_up
    assert "Won" in won
    assert f"Match void · {listed(club.bob)} · a manager's decision" in voided
    for number in (1, 3):
        shown, file = await record(club, club.ann, number)
        assert "Match void" in shown
        assert "wins" not in shown
        assert '[Event "Void match"]' in file
    await forget(club, club.bob)
    assert club.sql("SELECT DISTINCT user_id FROM voids") == [(club.ann.id,)]


async def test_where_the_leaderboard_and_stats_differ_they_say_why(club):
    await beat(club, club.ann, club.bob)
    assert "rated" not in (await said(club, club.ann, "stats")).lower()
    await beat(club, club.ann, club.bob, rated=False)
    assert "In rated matches: 1 win, 0 losses" in await said(club, club.ann, "stats")

    await confirm(club, await about_player(club, club.ann, "Reset their rating"))
    await beat(club, club.bob, club.ann)
    stats = await said(club, club.ann, "stats")
    assert ":d>: 0 wins, 1 loss\nRecord: **2 wins, 1 loss**" in stats
    assert "reset" not in await said(club, club.bob, "stats")
    for period in ("all", "month"):
        table = await said(club, club.bob, "leaderboard", period=period)
        assert "0 wins, 1 loss 🔄" in table
        assert "🔄 = counted since" in table

    await confirm(club, await panel(club, "Reset the ladder"))
    assert "reset on" in await said(club, club.bob, "stats")
    await beat(club, club.bob, club.ann)
    table = await said(club, club.bob, "leaderboard")
    assert "Counted since a manager's reset" in table
    assert "🔄" not in table


async def test_a_record_names_a_computer_that_plays_at_none_of_its_levels(club):
    await club.win()
    # As the auto level and a match that is played on are stored, which takes no engine here.
    club.sql("UPDATE seats SET kind = 'computer', user_id = NULL WHERE side = 'second'")
    club.sql("UPDATE matches SET strength = 18")
    assert '[Black "Computer (level 1.8)"]' in (await record(club, club.ann, 1))[1]
