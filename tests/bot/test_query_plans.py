from tests.support import query_plans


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


async def test_the_check_notices_a_scan(club):
    (plan,) = query_plans.plans(club.database, ["SELECT * FROM matches WHERE moves = '0'"]).values()
    assert query_plans.scans(plan) == ["SCAN matches"]
