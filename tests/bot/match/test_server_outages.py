"""Discord can lose one server for a while, and say so. Its players cannot click meanwhile."""

import re

from tests.support import simulated
from tests.support.club import text
from tests.support.tournaments import WAIT, now, ready_checks, start

TURN = 300


async def go_down(club):
    simulated.emit(club.env, "GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.env.settle()


async def come_back(club):
    simulated.announce_server(club.env, club.guild, after_outage=True)
    await club.env.settle()


def seconds_left(club, message):
    return int(re.search(r"<t:(\d+):R>", text(message))[1]) - now(club)


async def test_its_clocks_stop_and_those_of_other_servers_run_on(club):
    other = club.env.create_guild()
    players = [other.add_member(club.env.create_user(name)) for name in ("dan", "eve")]
    far = await club.start(*players, other.create_text_channel("pitch"))
    await club.play(far, "0 0", *players)
    board = await club.start()
    await club.play(board, "0 0")
    await club.env.advance_time(100)
    await go_down(club)
    await club.env.advance_time(60)
    await come_back(club)
    assert abs(seconds_left(club, board) - (TURN - 100)) < 15
    await go_down(club)
    await club.env.advance_time(2 * TURN)
    assert "ran out of time" in text(far)
    await come_back(club)
    await club.env.advance_time(100)
    assert "ran out of time" not in text(board)
    await club.env.advance_time(TURN)
    assert "ran out of time" in text(board)


async def test_its_time_is_given_back_after_a_restart_too(club):
    board = await club.start()
    await club.play(board, "0 0")
    await go_down(club)
    await club.env.advance_time(2 * TURN)
    await club.restart()
    await club.play(board, "0")
    assert club.moves() == "000"


async def test_a_ready_check_keeps_the_time_that_it_had_left(club):
    _, players = await start(club, 3)
    await club.env.advance_time(100)
    await go_down(club)
    await club.env.advance_time(2 * WAIT)
    await come_back(club)
    ((check, *_),) = ready_checks(club, players)
    assert abs(seconds_left(club, check) - (WAIT - 100)) < 15
    await club.env.advance_time(WAIT - 80)
    assert club.sql("SELECT count(*) FROM fixtures WHERE decision = 'no-show'") == [(1,)]
