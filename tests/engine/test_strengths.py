"""The strengths between and below the five levels."""

import json

import pytest

from engine import Engine
from engine.worker import answer
from rules import Game, Position, Side

# These searches stop at a number of positions long before this, so their turns repeat.
PATIENT = 60_000


def test_a_whole_number_plays_as_that_level():
    by_level, by_strength = Engine(seed=1), Engine(seed=1)
    for level in (1, 2, 3, 4):
        position = Position.kick_off()
        while not position.outcome:
            turn = by_level.choose(position, level, PATIENT)
            assert by_strength.choose_at(position, float(level), PATIENT) == turn
            position = position.play(turn)


def test_every_strength_plays_one_whole_turn(engine, positions):
    for number, position in enumerate(positions[::5]):
        turn = engine.choose_at(position, number % 51 / 10, ms=1)
        assert turn
        assert not Game(position).play_turn(turn).mid_turn


@pytest.mark.parametrize(("low", "high"), [(0, 0.7), (1.1, 1.9), (2.5, 3.5)])
def test_a_higher_strength_wins_more(low, high):
    engine, wins = Engine(seed=1), 0
    for side in [*Side] * 15:
        position = Position.kick_off()
        while not position.outcome:
            strength = high if position.to_move is side else low
            position = position.play(engine.choose_at(position, strength, PATIENT))
        wins += position.outcome.winner is side
    assert wins >= 20


@pytest.mark.parametrize("level", [-0.1, 5.1, float("nan"), "2", True, None])
def test_the_worker_refuses_a_level_off_the_scale(engine, level):
    request = {"job": "turn", "position": Position.kick_off().encode(), "level": level, "ms": 1}
    assert "from 0 to 5" in answer(engine, json.dumps(request))["error"]
