import json
import random
from itertools import islice

import pytest

from bot.cli import main
from engine import Engine
from engine.choices import best_turns
from rules import Game, Pitch, parse_path
from rules.tactics import Prover


@pytest.fixture(scope="module")
def engine():
    return Engine()


@pytest.mark.parametrize("pitch", [Pitch(6, 6), Pitch(6, 8, 4, False), Pitch()], ids=str)
def test_the_turns_end_differently_and_short_proofs_hold(engine, pitch):
    chance, proofs = random.Random(2), 0
    for _ in range(4):
        position = Game.new(pitch).position
        while not position.outcome:
            choices = best_turns(engine, position, 2)
            reached = [Game(position).play_turn(parse_path(each.turn)) for each in choices]
            assert not any(game.mid_turn for game in reached)
            assert len({game.position.ball for game in reached}) == len(choices)
            if len(choices) < 3 and len(every := [*islice(position.turns(), 300)]) < 300:
                ends = {after.ball for _, after in every if pitch.in_field(after.ball)}
                assert ends <= {game.position.ball for game in reached}
            chances = [each.win_chance for each in choices]
            assert chances == sorted(chances, reverse=True)
            for each, game in zip(choices, reached, strict=True):
                assert (each.win_in == 1 or each.loss_in == 0) == bool(game.outcome)
                assert (each.win_chance == 1) == bool(each.win_in)
                assert (each.win_chance == 0) == (each.loss_in is not None)
                if each.loss_in == 1:
                    proofs += 1
                    assert Prover(pitch).scoring_turn(game.position)
            position = chance.choice(reached).position
    assert proofs


def test_the_command_prints_a_line_for_each_turn(capsys):
    assert main(["analyse", "0 0 0", "--pitch", "6x8", "--ms", "20"]) == 0
    assert len({json.loads(line)["turn"] for line in capsys.readouterr().out.splitlines()}) == 3
    assert main(["analyse", "0 0 0 0", "--ms", "20"]) == 0
    best = json.loads(capsys.readouterr().out.splitlines()[0])
    assert (best["turn"] in ("17", "71"), best["win_chance"], best["win_in"]) == (True, 1, 1)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["000017"], "game is over"), (["04"], "step 2"), (["-", "--ms", "0"], "--ms is a number")],
)
def test_the_command_names_what_is_wrong(capsys, arguments, cause):
    assert main(["analyse", *arguments]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
