import shlex
import sys

import pytest

from benchmarks.arena import BrokenPlayer, Score, command_player, play_match
from rules import Pitch

ENGINE = shlex.join([sys.executable, "-m", "bot", "engine", "--pitch", "6x8", "--level"])


def test_two_commands_play_each_opening_from_both_sides():
    pitch = Pitch(6, 8)
    with (
        command_player(f"{ENGINE} 4", pitch, 1000) as strong,
        command_player(f"{ENGINE} 1", pitch, 1000) as weak,
    ):
        score = play_match((strong, weak), pitch, games=10, seed=1)
    assert score.games == 10
    assert score.wins >= 7


def test_more_than_one_turn_is_refused():
    def greedy(game):
        return game.position.legal_steps[:1] * 2

    with pytest.raises(BrokenPlayer):
        play_match((greedy, greedy), Pitch(), games=1, seed=1)


def test_the_interval_is_wilsons():
    assert Score(wins=50, games=100).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
