"""The page's copy of the step rules agrees with `rules`."""

import json
import random
from dataclasses import asdict
from itertools import accumulate, product
from pathlib import Path

import pytest

from rules import Effect, Game, Pitch, Position, Termination
from rules.notation import format_path
from rules.pitch import GOALS

pytest.importorskip("deno", reason="deno has no build for this machine")
from tests.support import deno

SIZES = [(6, 6), (6, 8), (8, 10), (8, 12), (10, 14), (12, 16), (16, 20)]
EFFECTS = {
    Effect.ENDS_TURN: "ends",
    Effect.BOUNCES: "bounces",
    Effect.SCORES: "scores",
    Effect.LOSES: "loses",
}


def random_game(rng, start):
    """It seldom ends before it must, and drifts to a goal, where the rules are hardest."""
    position, steps, drift = start, [], rng.choice((-1, 1))
    while legal := position.legal_steps:
        weights = [
            (0.1 if position.step(step).outcome else 1) * (1.6 if step.dy == drift else 1)
            for step in legal
        ]
        steps += rng.choices(legal, weights)
        position = position.step(steps[-1])
    return Game(start).play(steps)


def described(position):
    return [
        position.pitch.point_name(position.ball),
        position.to_move,
        [f"{step:d}{EFFECTS[position.effect(step)]}" for step in position.legal_steps],
        position.outcome and asdict(position.outcome),
    ]


def test_random_games_of_every_variant():
    rng, games = random.Random(1), []
    for size, goal, crossing in product(SIZES, GOALS, (True, False)):
        first = random_game(rng, Position.kick_off(Pitch(*size, goal, crossing)))
        games += [first, random_game(rng, first.position.restart(first.outcome.winner.opponent))]
    endings = {game.outcome.termination for game in games}
    assert endings == {Termination.GOAL, Termination.OWN_GOAL, Termination.TRAPPED}

    given = [
        {
            "pitch": asdict(game.pitch),
            "side": game.start.to_move,
            "kept": game.start.lines,
            "steps": format_path(game.steps),
        }
        for game in games
    ]
    for game, found in zip(
        games, deno.run(Path(__file__).with_name("replay.js"), given), strict=True
    ):
        positions = accumulate(game.steps, Position.step, initial=game.start)
        assert found["positions"] == list(map(described, positions)), game.notation
        turns = [(turn.side, format_path(turn.steps), turn.points) for turn in game.turns]
        assert found["turns"] == json.loads(json.dumps(turns))
