"""Paces with a bank of time for the whole game."""

import re

import discord
import pytest

from tests.support import simulated
from tests.support.club import legal, text


def banks(club, board):
    """The mover's is read from the countdown, as a player would."""
    (deadline,) = re.findall(r"<t:(\d+):R>", text(board))
    with club.env.time_context():
        left = int(deadline) - int(discord.utils.utcnow().timestamp())
    running = "{}:{:02}".format(*divmod(left, 60))
    return [bank or running for bank in re.findall(r"⏱️ (?:\*\*(.*?)\*\*|running)", text(board))]


@pytest.mark.parametrize(
    ("pace", "shown", "header"),
    [("3+3", "3:00", "180+3"), ("5+5", "5:00", "300+5"), ("15+10", "15:00", "900+10")],
)
async def test_each_pace_starts_full_and_is_in_the_record(club, pace, shown, header):
    board = await club.start(pace=pace)
    assert banks(club, board) == [shown, shown]
    await club.play(board, "0 0 0 0 17")
    replay = (await club.slash(club.ann, "replay")).response
    assert f'[TimeControl "{header}"]'.encode() in await replay.attachments[1].read()


async def test_a_turn_costs_its_time_and_earns_one_increment(club):
    board = await club.start(pace="3+3")
    for seconds, turn, player in [(10, "2", club.ann), (20, "0", club.bob), (60, "53", club.ann)]:
        await club.env.advance_time(seconds)
        await club.play(board, turn, player)
    assert banks(club, board) == ["1:56", "2:43"]
    edits = sum(request.method == "PATCH" for request in club.env.http_requests)
    await club.env.advance_time(162)
    assert legal(board)
    assert banks(club, board) == ["1:56", "0:01"]
    assert "2:43" not in text(board)
    assert edits == sum(request.method == "PATCH" for request in club.env.http_requests)
    await club.env.advance_time(2)
    assert f"{club.bob.mention} ran out of time" in text(board)


async def test_an_outage_costs_nobody(club):
    board = await club.start(pace="3+3")
    await club.env.advance_time(20)
    await club.restart(downtime=60)
    await club.play(board, "0")
    assert banks(club, board) == ["2:43", "3:00"]
    await club.restart(downtime=3600)
    await club.press(club.bob, board, "⬆️")
    assert banks(club, board) == ["2:43", "3:03"]


async def test_the_time_until_a_board_shows_is_not_charged(club):
    board = await club.start(pace="3+3")
    for method in ("POST", "PATCH"):
        club.env.inject_error(method, "*", status=503, times=None)
    await club.ann.click(board, custom_id="step:1:0:0")
    await club.env.advance_time(95)
    simulated.clear_faults(club.env)
    await club.env.advance_time(10)  # The retry comes 5 seconds into these.
    await club.press(club.bob, board, "⬆️")
    assert banks(club, board) == ["3:03", "2:58"]


async def test_a_takeback_earns_nothing(club):
    board = await club.start(pace="3+3", rated=False)
    await club.play(board, "0")
    await club.env.advance_time(10)
    await club.press(club.bob, (await club.press(club.ann, board, "Takeback")).response, "Accept")
    assert banks(club, board) == ["3:03", "2:50"]


async def test_each_game_of_a_series_starts_full_and_names_the_last_winner(club):
    board = await club.start(pace="3+3", series="best-of-3")
    await club.env.advance_time(30)
    await club.play(board, "0 0 0 0 17")
    following = club.public()[-1]
    assert banks(club, following) == ["3:00", "3:00"]
    assert all(f"{club.ann.mention} wins game 1" in text(each) for each in (board, following))


async def test_a_server_can_make_a_bank_its_default(club):
    panel = (await club.slash(club.boss, "settings")).response
    await club.boss.select(panel, ["5+5"], custom_id="setting:pace")
    assert banks(club, await club.start()) == ["5:00", "5:00"]
