from tests.support import query_plans
from tests.support.club import Club


async def test_no_query_of_everyday_play_reads_a_whole_table(club):
    statements = await query_plans.trace(club.env.bot.app.db)
    await club.press(club.ann, await club.win(), "Rematch")
    await club.play(await club.start(pace="blitz"), "0 0")
    for command in ("board", "leaderboard", "stats", "history", "replay", "puzzle", "tournament"):
        await club.slash(club.ann, command)
    await club.slash(club.ann, "puzzle", show="table")
    await club.slash(club.ann, "import", text="0 0")
    club.env.bot.wake_duties()
    await club.env.advance_time(601)
    plans = query_plans.plans(club.database, statements)
    assert len(plans) > 40
    assert {sql: found for sql, plan in plans.items() if (found := query_plans.scans(plan))} == {}


async def test_nor_does_finding_or_blocking(club):
    statements = await query_plans.trace(club.env.bot.app.db)
    away = Club(club.env, club.database)
    panel = (await club.slash(club.bob, "preferences")).response
    await club.press(club.bob, panel, "People I have played")
    await club.slash(club.cat, "challenge", opponent=club.bob)
    invitation = (await club.slash(club.cat, "challenge", opponent=club.ann)).response
    await club.press(club.ann, invitation, "Decline and block")
    boards = [(await c.slash(c.ann, "find", scope="anywhere")).response for c in (club, away)]
    await club.env.advance_time(2)
    await club.slash(club.ann, "resign")
    for each, board in zip((club, away), boards, strict=True):
        await club.env.advance_time(2)
        await each.press(each.ann, board, "Rematch")
    await club.slash(club.ann, "leaderboard", scope="anywhere")
    assert club.sql("SELECT pool FROM matches") == [(0,), (0,)]
    plans = query_plans.plans(club.database, statements)
    assert {sql: found for sql, plan in plans.items() if (found := query_plans.scans(plan))} == {}


async def test_the_check_notices_a_scan(club):
    (plan,) = query_plans.plans(club.database, ["SELECT * FROM matches WHERE moves = '0'"]).values()
    assert query_plans.scans(plan) == ["SCAN matches"]
