import json
import random

import pytest

from bot.cli import main
from engine import Engine
from engine.review import HOPELESS, review
from rules import Game, parse_path
from rules.tactics import Prover


@pytest.fixture(scope="module")
def reviewed():
    """Each turn of a few weak games, with the position before it and its verdict."""
    engine, turns = Engine(1), []
    for level in random.Random(1).choices([1, 2], k=3):
        game = Game.new()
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
    claims = [(before, v.had_win_in) for before, _, v in reviewed if v.had_win_in in (1, 2)]
    assert {turns for _, turns in claims} == {1, 2}
    for before, turns in claims:
        assert Prover(before.pitch).winning_turn(before.position, turns)


def test_the_command_prints_a_verdict_for_each_turn(capsys):
    assert main(["review", "0 0 0 0 2"]) == 0
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [line["turn"] for line in lines] == [1, 2, 3, 4, 5]
    assert (lines[3]["win_chance"], lines[4]["label"]) == (0, "blunder")
    assert lines[4]["best"] in ("17", "71")
