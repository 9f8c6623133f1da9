import random
from collections import Counter

import pytest

from rules import Game, Pitch, Position, Side, parse_path
from rules.mistakes import Lead, Mistake, own_puzzles
from rules.puzzle import SOLVER
from rules.tactics import TooBig
from tests.rules.test_puzzles import can_score, loses, wins
from tests.support.real_games import ALLOWS_A_WIN


def found(moves, side, skipped=0):
    game = Game.from_notation(moves)
    return own_puzzles(game, side, [Lead()] * len(game.turns), skipped)


def test_a_missed_goal_is_one_players_puzzle_and_the_allowed_goal_the_others():
    (missed,), (allowed,) = (found("0 0 0 0 2", side) for side in Side)
    assert (missed.mistake, missed.turn, missed.played) == (Mistake.MISSED_GOAL, 5, "2")
    assert missed.game(missed.solution).outcome.winner is SOLVER
    assert (allowed.mistake, allowed.turn, allowed.turned) == (Mistake.ALLOWED_GOAL, 4, True)
    assert (allowed.game().notation, allowed.played) == ("4 4 4", "4")
    assert found("0 0 0 0 2", Side.SECOND, skipped=4) == []
    assert found("0 0 0 0 17", Side.FIRST) == found("0 0 0 0 1", Side.FIRST) == []


def test_a_mirror_image_and_the_other_colour_have_the_same_key():
    (one,), (mirrored,) = found("1 7 0 0 2", Side.FIRST), found("7 1 0 0 6", Side.FIRST)
    game = Game(Position.kick_off(side=Side.SECOND)).play(parse_path("5 3 4 4 6"))
    (turned,) = own_puzzles(game, Side.SECOND, [Lead()] * 5)
    assert one.key == mirrored.key == turned.key != found("0 0 0 0 2", Side.FIRST)[0].key


def test_a_reviews_turn_is_the_solution_only_if_it_is_proven():
    for best, is_taken in (("2", True), ("0", False)):
        leads = [Lead()] * 3 + [Lead(parse_path(best))]
        (puzzle,) = own_puzzles(Game.from_notation("0 0 0 0"), Side.SECOND, leads)
        assert (puzzle.solution == str((int(best) + 4) % 8)) == is_taken


def random_game(chance, start):
    game = Game(start)
    while not game.outcome:
        game = game.play([chance.choice(game.position.legal_steps)])
    return game


def passes(mistake, after):
    """By plain search, which shares nothing with the prover."""
    if after.outcome:
        return after.outcome.winner is SOLVER
    if mistake is Mistake.MISSED_WIN:
        return loses(after, 1)
    if mistake is Mistake.ALLOWED_WIN:
        return not wins(after, 2)
    return mistake is not Mistake.MISSED_GOAL and not can_score(after)


def test_every_puzzle_holds_on_other_pitches_and_kept_lines_whatever_the_review_claims():
    chance, kinds = random.Random(3), Counter()
    for pitch in (Pitch(6, 6), Pitch(6, 6, 4), Pitch(6, 8, crossing=False)) * 5:
        first = random_game(chance, Position.kick_off(pitch))
        for game in (first, random_game(chance, first.position.restart(Side.SECOND))):
            leads = [Lead((), True, True)] * len(game.turns)
            for puzzle in (each for side in Side for each in own_puzzles(game, side, leads)):
                kinds[puzzle.mistake] += 1
                own, real = puzzle.game(), game.after_turn(puzzle.turn - 1).position
                assert own.position.to_move is SOLVER
                assert len(own.position.lines) == len(real.lines)
                solved = puzzle.game(puzzle.solution)
                after = solved.after_turn(puzzle.turn).position
                assert passes(puzzle.mistake, after)
                assert puzzle.judge(after, puzzle.kind.turns - 1).right
                assert not passes(puzzle.mistake, puzzle.game(puzzle.played).position)
                if puzzle.mistake is Mistake.MISSED_WIN:
                    assert solved.outcome.winner is SOLVER
    assert len(kinds) >= 4


def test_what_outgrows_the_budget_is_neither_a_puzzle_nor_judged(monkeypatch):
    game, leads = Game.from_notation(ALLOWS_A_WIN), [Lead()] * 7 + [Lead(allowed_win=True)]
    (puzzle,) = own_puzzles(game, Side.SECOND, leads)
    assert puzzle.mistake is Mistake.ALLOWED_WIN
    assert passes(puzzle.mistake, puzzle.game(puzzle.solution).position)
    assert not passes(puzzle.mistake, puzzle.game(puzzle.played).position)
    monkeypatch.setattr("rules.mistakes.BUDGET", 1)
    assert own_puzzles(game, Side.SECOND, leads) == []
    with pytest.raises(TooBig):
        puzzle.judge(puzzle.game(puzzle.solution).position, 0)
