"""Matches against the computer, with its real worker process."""

import asyncio
import json
import os
import random
import signal
import subprocess
import sys

import pytest

from bot.core import engines
from engine import Engine
from rules import Effect, Game, Pitch, Position, format_path
from tests.support import simulated
from tests.support.club import ARROWS, buttons, legal, private_text, text

TURN = {"job": "turn", "position": Position.kick_off().encode(), "level": 5, "ms": 30}


@pytest.fixture
def engine_workers(compiled_engine):
    return 1


def game(club, pitch=None):
    ((moves,),) = club.sql("SELECT moves FROM matches ORDER BY id DESC LIMIT 1")
    return Game.from_notation(moves, pitch or Pitch())


async def play_out(club, board, pitch=None):
    """Click at random, but never into a loss, until the match is over."""
    rng = random.Random(1)
    while "Rematch" not in buttons(board):
        position = game(club, pitch).position
        safe = [step for step in position.legal_steps if position.effect(step) is not Effect.LOSES]
        await club.press(club.ann, board, ARROWS[rng.choice(safe or position.legal_steps)])


@pytest.mark.usefixtures("valid_requests")
async def test_each_level_answers_on_the_same_board(club):
    names = set()
    for level in "12345":
        board = (await club.slash(club.ann, "play", level=level)).response
        before = len(club.env.http_requests)
        await club.press(club.ann, board, "⬆️")
        own_step, reply = club.env.http_requests[before:]
        assert "is thinking" in str(own_step.json)
        assert reply.method == "PATCH"
        assert len(game(club).turns) == 2
        assert f"{club.ann.mention} to move" in text(board)
        names.add(text(board).splitlines()[1])
    assert len(names) == 5


async def test_a_whole_match_stays_off_the_leaderboard_and_offers_a_rematch(club):
    board = (await club.slash(club.ann, "play", level="3")).response
    await play_out(club, board)
    assert "wins" in text(board)
    table = await club.slash(club.ann, "leaderboard")
    assert club.ann.mention not in text(table.response)
    rematch = (await club.press(club.ann, board, "Rematch")).response
    assert len(game(club).turns) == 1  # The kick-off is swapped, so the computer has moved.
    assert legal(rematch)


async def test_stats_show_the_best_level_beaten(club):
    coach = Engine(seed=1)
    for _ in range(5):  # The computer's play is not seeded, so allow it a lucky match.
        board = (await club.slash(club.ann, "play", level="1")).response
        while not game(club).outcome:
            turn = coach.analyse(game(club).position, nodes=1000).turn
            await club.slash(club.ann, "move", path=format_path(turn))
        if f"{club.ann.mention} wins" in text(board):
            break
    shown = text((await club.slash(club.ann, "stats")).response)
    assert "Best level beaten: **1 (Beginner)**" in shown
    assert "Record:" not in shown


async def test_it_plays_a_variant_to_the_end(club):
    options = {"pitch": "6x8", "goal": "4", "crossing": False}
    board = (await club.slash(club.ann, "play", first="me", **options)).response
    await play_out(club, board, Pitch(6, 8, 4, False))
    assert game(club, Pitch(6, 8, 4, False)).outcome


async def test_it_plays_a_series_through(club):
    board = (await club.slash(club.ann, "play", level="4", series="best-of-3")).response
    while "Rematch" not in buttons(board := club.public()[-1]):
        await club.press(club.ann, board, ARROWS[max(map(int, legal(board)), key=lambda n: n % 5)])
    assert "0–2" in text(board)


async def test_challenging_the_bot_starts_at_once(club):
    me = simulated.bot_as_option(club.env)
    board = (await club.slash(club.ann, "challenge", opponent=me, first="opponent")).response
    assert "Accept" not in buttons(board)
    assert len(game(club).turns) == 1

    options = {"opponent": me, "first": "opponent", "thread": True}
    opener = (await club.slash(club.bob, "challenge", **options)).response
    (thread,) = club.channel.threads
    board, ping = club.public(thread)
    assert f"/{thread.id}/{board.id}" in text(opener)
    assert club.bob.mention in ping.content
    assert f"{club.bob.mention} to move" in text(board)
    club.env.inject_error("POST", "/channels/*/threads", status=403, code=50013)
    assert legal((await club.slash(club.cat, "challenge", **options)).followups[0])


async def test_it_plays_in_a_direct_message(club):
    result = await club.ann.user.slash("play", level="2")
    await club.press(club.ann.user, result.response, "⬆️")
    assert len(game(club).turns) == 2
    assert f"{club.ann.mention} to move" in text(result.response)


async def test_undo_takes_back_the_turn_and_its_reply(club):
    board = (await club.slash(club.ann, "play", level="2")).response
    assert buttons(board)["↩️"]["disabled"]
    await club.press(club.ann, board, "⬆️")
    await club.press(club.ann, board, "↩️")
    assert game(club).notation == ""


async def test_a_level_shows_its_estimated_rating_before_and_after_play(club):
    estimate = "Estimated rating of this level on kurnik.pl: ≈ 1600"
    board = (await club.slash(club.ann, "play", level="3")).response
    assert estimate in text(board)
    await club.press(club.ann, board, "⬆️")
    assert estimate not in text(board)
    await club.slash(club.ann, "resign")
    assert estimate in text(board)


async def test_a_dead_worker_is_replaced(club):
    board = (await club.slash(club.ann, "play", level="2")).response
    (worker,) = (pool := club.env.bot.app.engines).workers
    await pool.ask(1, TURN)
    os.kill(dead := worker.pid, signal.SIGKILL)
    await club.press(club.ann, board, "⬆️")
    assert len(game(club).turns) == 2
    assert worker.pid != dead


async def test_a_reply_owed_at_a_restart_is_played(club, monkeypatch):
    board = (await club.slash(club.ann, "play", level="2")).response
    monkeypatch.setenv("ENGINE_WORKERS", "0")
    await club.restart()
    await club.press(club.ann, board, "⬆️")
    assert "cannot play just now" in text(board)
    assert "switched off" in private_text(await club.slash(club.bob, "play"))
    monkeypatch.setenv("ENGINE_WORKERS", "1")
    await club.restart()
    assert len(game(club).turns) == 2
    assert f"{club.ann.mention} to move" in text(board)


async def test_a_reply_that_a_user_install_could_not_show_comes_at_the_next_command(
    club, monkeypatch
):
    with simulated.group_dm(club.ann):
        board = (await club.slash(club.ann, "play", level="2")).response
        monkeypatch.setenv("ENGINE_WORKERS", "0")
        await club.restart()
        await club.press(club.ann, board, "⬆️")
        monkeypatch.setenv("ENGINE_WORKERS", "1")
        await club.restart()
        (reposted,) = (await club.slash(club.ann, "history")).followups
    assert f"{club.ann.mention} to move" in text(reposted)


@pytest.fixture
async def pool(compiled_engine):
    pool = engines.EnginePool(1)
    yield pool
    await pool.close()


async def test_many_games_earn_no_more_turns_than_one(pool):
    served = []

    async def ask(owner):
        await pool.ask(owner, TURN)
        served.append(owner)

    await asyncio.gather(*map(ask, [1, 1, 1, 1, 1, 2, 3]))
    assert served == [1, 1, 2, 3, 1, 1, 1]


async def test_a_full_queue_refuses_and_the_rest_think_less(pool, monkeypatch):
    (worker,) = pool.workers
    allowed, ask = [], worker.ask
    monkeypatch.setattr(
        worker, "ask", lambda job: allowed.append(json.loads(job)["ms"]) or ask(job)
    )
    crowd = [
        pool.ask(owner, TURN | {"level": 2, "ms": 1200}) for owner in range(engines.QUEUE_LIMIT + 6)
    ]
    answers = await asyncio.gather(*crowd, return_exceptions=True)
    assert sum(isinstance(answer, engines.EngineUnavailable) for answer in answers) == 5
    assert len(allowed) == engines.QUEUE_LIMIT + 1
    assert allowed[0] > 1000
    assert max(allowed[1:50]) < 30


def test_the_bot_process_does_not_import_the_engine(database):
    script = (
        "import sys; from bot import create_bot, cli; create_bot(); cli._parser();"
        "print(sorted({'engine', 'numba', 'llvmlite'} & set(sys.modules)))"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (printed.stdout, printed.returncode) == ("[]\n", 0)
