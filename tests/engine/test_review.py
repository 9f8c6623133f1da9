import json
from itertools import pairwise

import pytest

from bot.cli import main
from engine import Engine
from engine.review import review, verdicts
from engine.study import HOPELESS, Study
from rules import Game, Outcome, Side, Termination, parse_path
from rules.tactics import Prover
from tests.support.real_games import COMEBACK, QUIET_LOSS, SLOW_LOSS, THROWN_AWAY, UNSEEN_LOSS


@pytest.fixture(scope="module")
def reviewed():
    """Each turn of a few weak games, with the position before it and its verdict."""
    engine, turns = Engine(1), []
    for level, opening in zip([1, 1, 2, 2], ["", "", "", UNSEEN_LOSS], strict=True):
        game = Game.from_notation(opening)
        while not game.outcome:
            game = game.play_turn(engine.choose(game.position, level))
        for number, verdict in enumerate(review(engine, game)):
            turns.append((game.after_turn(number), game.turns[number], verdict))
    return turns


def test_no_turn_is_blamed_in_a_lost_position(reviewed):
    lost = [verdict for _, _, verdict in reviewed if verdict.chance_before < HOPELESS]
    assert lost
    assert not any(verdict.label for verdict in lost)


def test_a_blamed_turn_has_a_different_whole_turn_to_show(reviewed):
    blamed = [each for each in reviewed if each[2].label]
    assert blamed
    for before, turn, verdict in blamed:
        better = before.play_turn(parse_path(verdict.best))
        assert not better.mid_turn
        assert better.position != before.play_turn(turn.steps).position


def test_a_short_forced_win_is_real(reviewed):
    claims = [(before, v) for before, _, v in reviewed if v.had_win_in in (1, 2)]
    assert {verdict.had_win_in for _, verdict in claims} == {1, 2}
    for before, verdict in claims:
        after = before.position.play(parse_path(verdict.best))
        if verdict.had_win_in == 1:
            assert after.outcome == Outcome(before.position.to_move, Termination.GOAL)
        else:
            assert not Prover(before.pitch).escape(after, 1)


def test_each_turn_starts_from_the_chance_that_the_last_one_left(reviewed):
    for (_, _, earlier), (before, _, later) in pairwise(reviewed):
        if before.turns:
            assert later.chance_before == pytest.approx(1 - earlier.win_chance)
            assert later.chance_before >= later.win_chance


def test_a_goal_that_was_allowed_comes_with_its_path(reviewed):
    allowed = [each for each in reviewed if each[2].label and each[2].allowed_win_in == 1]
    assert allowed
    for before, turn, verdict in allowed:
        end = before.play_turn(turn.steps).play_turn(parse_path(verdict.reply))
        assert verdict.allowed == "goal"
        assert end.outcome == Outcome(turn.side.opponent, Termination.GOAL)


@pytest.mark.parametrize(("moves", "turn"), [(UNSEEN_LOSS, 23), (THROWN_AWAY, 55), (COMEBACK, 45)])
def test_a_loss_that_a_later_turn_proves_is_blamed_where_it_began(moves, turn):
    engine, game = Engine(), Game.from_notation(moves)
    found = review(engine, game)
    assert found[turn - 1].win_chance < HOPELESS
    own = range(2 - turn % 2, turn + 1, 2)
    last_hope = max(number for number in own if found[number - 1].chance_before >= 0.3)
    blamed = found[last_hope - 1]
    assert blamed.label
    better = game.after_turn(last_hope - 1).play_turn(parse_path(blamed.best))
    assert 1 - engine.analyse(better.position, nodes=100_000).win_chance > blamed.win_chance + 0.15


def test_a_forced_win_is_played_out_to_its_end(reviewed):
    lines = [each for each in reviewed if each[2].after_reply]
    assert lines
    for before, turn, verdict in lines:
        end = before.play(turn.steps).play(parse_path(verdict.reply + verdict.after_reply))
        assert end.outcome.winner is turn.side.opponent
        assert len(end.turns) - len(before.turns) <= 2 * verdict.allowed_win_in


def test_a_short_turn_is_shown_where_it_is_about_as_good():
    game = Game.from_notation("1 7 1 2 7 13 50 5021463 65 03 67 42414 75 05 0 3630225 03 01 001")
    engine, study = Engine(), Study(game, Side.SECOND)
    while study.advance(engine):
        pass
    assert len(study.options[18].turn) >= 7
    assert verdicts(engine, study)[18].best == "35"


@pytest.mark.parametrize(
    ("arguments", "turn", "reason"),
    [
        ([SLOW_LOSS], 43, "allowed_win_in"),
        ([QUIET_LOSS], 23, "fact"),
        (["0 1 1 1 1"], 5, "label"),
        (["0 1", "--winner", "first"], 2, None),
    ],
)
def test_a_lost_game_has_one_turning_point_with_a_better_turn(capsys, arguments, turn, reason):
    assert main(["review", *arguments]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    (line,) = [each for each in lines if each["turning_point"]]
    assert line["turn"] == turn
    assert line[reason] if reason else not (line["fact"] or line["label"])
    game = Game.from_notation(arguments[0])
    before, after = game.after_turn(turn - 1), game.after_turn(turn)
    better = before.play_turn(parse_path(line["best"]))
    assert not better.mid_turn
    assert better.position != after.position
    if after.outcome:
        assert not line["reply"]
    else:
        assert not after.play_turn(parse_path(line["reply"])).mid_turn


def test_the_winner_has_to_fit_the_moves(capsys):
    assert main(["review", "0 1 1 1 1", "--winner", "first"]) != 0
    assert "the moves end in a win for second" in capsys.readouterr().err


def test_a_turn_that_was_given_up_half_way_gets_a_whole_better_one():
    game = Game.from_notation("0 0 0 0 1")
    assert game.mid_turn
    last = review(Engine(), game)[-1]
    assert (last.win_chance, last.best, last.label) == (1, "17", None)


def test_the_command_prints_a_verdict_for_each_turn(capsys):
    assert main(["review", "0 0 0 0 2"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["turn"] for line in lines] == [1, 2, 3, 4, 5]
    assert (lines[3]["win_chance"], lines[4]["label"]) == (0, "blunder")
    assert lines[4]["best"] in ("17", "71")
    assert not any(line["turning_point"] for line in lines)
