import discord

from tests.support import simulated
from tests.support.club import buttons, legal, private_text, text

HOUR = 3600


async def test_a_match_abandoned_before_both_have_moved_is_void(club):
    board = await club.start()
    await club.play(board, "0")
    await club.env.advance_time(301)
    assert "Match void" in text(board)
    assert club.sql("SELECT * FROM standings") == club.sql("SELECT * FROM results") == []


async def test_bounces_and_undos_do_not_wind_the_clock(club):
    board = await club.start()
    await club.play(board, "2 0")
    await club.env.advance_time(200)
    await club.play(board, "5")
    await club.press(club.ann, board, "↩️")
    await club.slash(club.ann, "board")
    await club.env.advance_time(101)
    assert club.sql("SELECT termination FROM matches") == [("timeout",)]


async def test_nobody_loses_on_time_because_the_bot_was_down(club):
    board = await club.start()
    await club.play(board, "0 0")
    await club.restart(downtime=HOUR)
    ((deadline,),) = club.sql("SELECT deadline FROM matches")
    assert f"<t:{int(deadline)}:R>" in text(board)
    await club.env.advance_time(285)
    assert legal(board)
    await club.env.advance_time(16)
    assert "ran out of time" in text(board)


async def test_a_turn_with_time_to_spare_gets_back_the_time_of_a_restart(club):
    board = await club.start(pace="daily")
    await club.play(board, "0 0")
    await club.env.advance_time(2 * HOUR)
    await club.restart(downtime=HOUR)
    await club.env.advance_time(22 * HOUR - 1)
    assert legal(board)
    await club.env.advance_time(2)
    assert "ran out of time" in text(board)


async def test_a_slow_game_notifies_once_a_turn_and_once_before_the_deadline(club):
    board = await club.start(pace="daily")
    ann, bob = club.ann.id, club.bob.id
    assert club.pinged() == [bob, ann]
    since = len(club.env.http_requests)
    await club.play(board, "2 0 5")
    await club.restart()
    assert club.pinged(since) == [bob, ann]
    assert "it is your turn" in text(club.public()[-1])
    await club.env.advance_time(23 * HOUR)
    await club.restart()
    assert club.pinged(since) == [bob, ann, ann]


async def test_reminders_can_be_switched_off(club):
    panel = (await club.slash(club.ann, "preferences")).response
    await club.ann.click(panel, custom_id="prefer:reminders:0")
    assert "Reminders: off" in text(panel)
    board = await club.start(pace="daily")
    await club.play(board, "2 0")
    await club.env.advance_time(25 * HOUR)
    assert club.ann.id not in club.pinged()


async def test_a_goal_that_meets_its_deadline_counts_once(club):
    board = await club.start()
    await club.play(board, "0 0 0 0 1")
    seen, goal = club.snapshot(board), buttons(board)["↖️"]["custom_id"]
    await club.env.advance_time(299.999)
    click = simulated.emit_click(club.env, club.ann, seen, goal)
    await club.env.advance_time(1)
    assert click.acknowledged
    assert "Goal!" in text(board)
    assert club.sql("SELECT sum(wins), sum(losses) FROM standings WHERE month = 0") == [(1, 1)]


async def test_a_goal_after_the_deadline_is_too_late(club):
    board = await club.start()
    await club.play(board, "0 0 0 0 1")
    seen, goal = club.snapshot(board), buttons(board)["↖️"]["custom_id"]
    await club.env.advance_time(300)
    assert "over" in private_text(await club.forge(club.ann, seen, goal))
    assert "ran out of time" in text(board)


async def test_deadlines_go_on_if_discord_pys_internals_change(club, monkeypatch, caplog):
    board = await club.start(pace="blitz")
    await club.play(board, "0 0")
    monkeypatch.setattr(discord.AutoShardedClient, "shards", property(lambda _: {0: object()}))
    await club.env.advance_time(46)
    assert "ran out of time" in text(board)
    assert "cannot check the gateway" in caplog.text
    caplog.clear()
