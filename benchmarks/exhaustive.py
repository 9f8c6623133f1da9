"""Exact checks that are too slow for the tests: the deepest counts, and every shipped puzzle."""

from collections import Counter

from tqdm import tqdm

from bot.features.puzzles.puzzle_book import book
from rules import Position
from rules.puzzle import Kind, Puzzle
from rules.tactics import Prover
from tests.rules.test_reference import step_sequences

# From CodinGame's referee.
SEVEN_STEPS, SIX_TURNS = 704_404, 1_704_730


def turn_sequences(position: Position, depth: int) -> int:
    return sum(turn_sequences(after, depth - 1) for _, after in position.turns()) if depth else 1


def holds(puzzle: Puzzle) -> bool:
    position = puzzle.game().position
    prover, turns = Prover(position.pitch), puzzle.kind.turns
    if puzzle.kind is Kind.DEFEND:
        reached = map(position.play, prover.turns(position))
        safe = [after for after in reached if not prover.scoring_turn(after)]
        return not prover.scoring_turn(position) and safe == [puzzle.game(puzzle.solution).position]
    quicker = turns > 1 and prover.winning_turn(position, turns - 1)
    return bool(prover.winning_turn(position, turns)) and not quicker


def main() -> None:
    counts = step_sequences(Position.kick_off(), 7), turn_sequences(Position.kick_off(), 6)
    print("{:,} sequences of 7 steps, and {:,} of 6 turns".format(*counts))
    assert counts == (SEVEN_STEPS, SIX_TURNS)
    failed = [puzzle.id for puzzle in tqdm(book(), disable=None) if not holds(puzzle)]
    assert not failed, failed
    kinds = Counter(str(puzzle.kind) for puzzle in book())
    easy = sum(puzzle.easy for puzzle in book())
    print(f"{len(book())} puzzles proven, {easy} of them easy: {dict(kinds)}")


if __name__ == "__main__":
    main()
