"""The rules against outside counts and real games."""

import csv
import json

import pytest

from rules import Game, IllegalStep, Pitch, Position, format_path


def step_sequences(position, depth):
    if depth == 1:
        return len(position.legal_steps)
    return sum(step_sequences(position.step(step), depth - 1) for step in position.legal_steps)


@pytest.mark.parametrize(
    ("pitch", "counts"),
    [
        (Pitch(), [8, 56, 392, 2720, 17_846, 113_442]),
        (Pitch(crossing=False), [8, 56, 384, 2592, 16_454, 100_342]),
    ],
)
def test_step_counts(pitch, counts):
    start = Position.kick_off(pitch)
    assert [step_sequences(start, depth) for depth in range(1, 7)] == counts


def test_turn_counts():
    level, sequences, distinct = [Position.kick_off()], [], []
    for _ in range(5):
        level = [after for position in level for _, after in position.turns()]
        sequences.append(len(level))
        distinct.append(len(set(level)))
    assert sequences == [8, 56, 512, 5478, 82_434]
    assert distinct == [8, 56, 440, 3710, 35_756]


def test_reference_positions(shared_data):
    cases = [json.loads(line) for line in (shared_data / "positions.jsonl").open()]
    assert len(cases) == 1500
    for case in cases:
        pitch = Pitch.parse(case["pitch"], case["goal"], case["crossing"])
        try:
            position = Game.from_notation(case["moves"], pitch).position
        except IllegalStep as error:
            verdict = {"status": "illegal", "step": error.number}
        else:
            if end := position.outcome:
                verdict = {"status": "over", "winner": end.winner, "reason": end.termination}
            else:
                legal = format_path(position.legal_steps)
                verdict = {"status": "playing", "to_move": position.to_move, "legal": legal}
        assert verdict == case["verdict"], case


def test_real_games(shared_data):
    rows = list(csv.DictReader((shared_data / "kurnik-games.tsv").open(), delimiter="\t"))
    assert len(rows) == 4000
    for row in rows:
        game = Game.from_notation(row["moves"])
        assert game.notation == row["moves"]
        if game.outcome:
            assert (game.outcome.winner, game.outcome.termination) == (row["winner"], row["ending"])
        else:
            assert row["ending"] == ("stopped-mid-turn" if game.mid_turn else "stopped")
