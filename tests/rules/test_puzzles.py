"""The shipped puzzles, and a seeded sample of them proved again with `Position` alone."""

import random
from collections import Counter

import pytest

from bot.features.puzzles.puzzle_book import book
from rules import Game, Position
from rules.puzzle import GRADES, SOLVER, Kind, judge, read_puzzles
from rules.tactics import Prover


def can_score(position):
    """A shortest way to the goal visits no point twice, so one visit to each is enough."""
    side, seen, stack = position.to_move, {position.ball}, [position]
    while stack:
        here = stack.pop()
        for after in map(here.step, here.legal_steps):
            if after.outcome:
                if after.outcome.winner is side:
                    return True
            elif after.to_move is side and after.ball not in seen:
                seen.add(after.ball)
                stack.append(after)
    return False


def live_turns(position):
    return (after for _, after in position.turns() if not after.outcome)


def wins(position, turns):
    return can_score(position) or (
        turns > 1 and any(loses(after, turns - 1) for after in live_turns(position))
    )


def loses(position, turns):
    return not can_score(position) and all(wins(after, turns) for after in live_turns(position))


def sample(kind, count):
    return random.Random(1).sample([each for each in book() if each.kind is kind], count)


def test_there_are_two_thousand_of_every_kind_and_grade():
    assert len(book()) >= 2000
    assert len(book()) % 7 == 0
    kinds, grades = Counter(p.kind for p in book()), Counter(p.grade for p in book())
    assert min(kinds[kind] for kind in Kind) >= 40
    assert min(grades[grade] for grade in GRADES) >= 20


def test_an_easy_puzzle_is_one_short_turn_on_a_nearly_empty_pitch():
    easy = [puzzle for puzzle in book() if puzzle.easy]
    assert len(easy) >= 200
    assert all(p.kind.turns == 1 and len(p.solution) <= 4 and len(p.moves) <= 30 for p in easy)


def test_a_puzzle_bears_on_its_own_game_from_either_end_and_on_no_other():
    puzzle, other = sample(Kind.WIN_IN_2, 2)
    game = puzzle.game(puzzle.solution[:-1])
    start = Position.kick_off(side=puzzle.kicks_off.opponent)
    assert puzzle.bears_on(game)
    assert puzzle.bears_on(Game(start).play((step + 4) % 8 for step in game.steps))
    assert not puzzle.bears_on(game.after_turn(6))
    assert not puzzle.bears_on(other.game())


def test_none_repeats_another_even_in_a_mirror():
    positions = []
    for puzzle in book():
        game = puzzle.game()
        assert game.position.to_move is SOLVER
        mirrored = Game(game.start).play((8 - step) % 8 for step in game.steps)
        positions += {game.position, mirrored.position}
    assert len(positions) == len(set(positions))


def test_every_solution_is_legal_and_ends_as_its_kind_asks():
    for puzzle in book():
        solved = puzzle.game(puzzle.solution)
        assert len(solved.turns) - len(puzzle.game().turns) == 2 * puzzle.kind.turns - 1
        if puzzle.kind is Kind.DEFEND:
            assert not can_score(solved.position)
        else:
            assert solved.outcome.winner is SOLVER


@pytest.mark.parametrize("kind", [Kind.SCORE, Kind.WIN_IN_2, Kind.WIN_IN_3])
def test_a_win_is_forced_and_no_quicker_one_exists(kind):
    for puzzle in sample(kind, 2 if kind is Kind.WIN_IN_3 else 15):
        position = puzzle.game().position
        assert wins(position, kind.turns)
        assert kind is Kind.SCORE or not wins(position, kind.turns - 1)


def test_a_defence_is_the_only_one():
    for puzzle in sample(Kind.DEFEND, 15):
        position = puzzle.game().position
        assert not can_score(position)
        safe = {after for after in live_turns(position) if not can_score(after)}
        assert safe == {puzzle.game(puzzle.solution).position}


def test_the_verdict_on_every_first_turn_agrees_with_the_rules_core():
    for puzzle in sample(Kind.WIN_IN_2, 8):
        position = puzzle.game().position
        for after in live_turns(position):
            verdict = judge(Prover(position.pitch), puzzle.kind, after, 1)
            assert verdict.right == loses(after, 1)


def test_the_prover_lists_the_same_turns_as_the_rules_core():
    rng, position = random.Random(1), Position.kick_off()
    prover = Prover(position.pitch)
    for _ in range(150):
        expected = list(live_turns(position))
        assert set(map(position.play, prover.turns(position))) == set(expected)
        assert bool(prover.scoring_turn(position)) == can_score(position)
        position = rng.choice(expected) if 0 < len(expected) < 200 else Position.kick_off()


@pytest.mark.parametrize("text", ["1 score", "2 score 900 first 0 0", "1 odd 900 first 0 0"])
def test_a_bad_line_is_named(text):
    with pytest.raises(ValueError, match="line 1"):
        read_puzzles(text)
