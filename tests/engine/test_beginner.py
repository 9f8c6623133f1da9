"""The Beginner in plain Python."""

import subprocess
import sys
from functools import cache, partial
from math import inf

from engine import Engine, player
from engine.beginner import Glance
from engine.board import KEY, board_of
from rules import Effect, Game, parse_path


def whim_of_the_search(salt, position):
    return ((int(board_of(position)[KEY]) * salt >> 40) & 1023) / 512 - 1


def test_given_the_same_whims_it_plays_as_the_compiled_search_on_hunches_alone(positions):
    """Which the strengths just above it still are, so the scale has no gap."""
    engine = Engine(seed=1)
    for position in positions[3::17]:
        turn = engine._think(position, 60_000, player._SIGHT[1]).turn
        whim = cache(partial(whim_of_the_search, int(engine._tree.state["salt"])))
        played = Glance(whim).turn(position, deadline=inf)
        if (outcome := position.play(turn).outcome) and outcome.winner is position.to_move:
            assert position.play(played).outcome == outcome  # Any way to the goal will do.
        else:
            assert played == turn


def test_out_of_time_it_plays_a_whole_turn_and_ends_it_if_one_step_can(positions):
    for position in positions[::7]:
        game = Game(position).play_turn(Glance(lambda _: 0).turn(position, deadline=0))
        assert not game.mid_turn
        if Effect.ENDS_TURN in map(position.effect, position.legal_steps):
            assert not game.outcome or game.outcome.winner is position.to_move


def test_it_needs_neither_numba_nor_numpy():
    script = (
        "import sys; sys.modules.update(numba=None, numpy=None); from bot.cli import main;"
        "main(['engine', '--level', '1'])"
    )
    turn = subprocess.check_output([sys.executable, "-c", script], input="go 100 0000\n", text=True)
    assert Game.from_notation("0000").play_turn(parse_path(turn)).turns[-1].complete
