"""The trainer and the miner, on the smallest runs that show they work."""

import numpy as np

from engine.network import NETS, Net
from engine.puzzles.__main__ import main as mine
from engine.training.__main__ import main as train
from rules.puzzle import SOLVER, Kind, read_puzzles


def test_training_repeats_from_its_seed_and_changes_the_net(tmp_path):
    start = NETS / "standard.npz"
    settings = ["--start", str(start), "--rounds", "1", "--visits", "1", "--memory", "30000"]
    for name in "ab":
        train(["standard", str(tmp_path / f"{name}.npz"), *settings])
    first, again = (Net.read(tmp_path / f"{name}.npz").first for name in "ab")
    assert np.array_equal(first, again)
    assert not np.array_equal(first, Net.read(start).first)


def test_the_weights_are_under_five_megabytes():
    assert 0 < sum(path.stat().st_size for path in NETS.iterdir()) < 5_000_000


def test_the_miner_adds_new_puzzles_to_a_file(tmp_path):
    file = tmp_path / "puzzles.txt"
    for _ in range(2):
        mine([str(file), "--score", "1", "--defend", "0", "--win-2", "0", "--win-3", "0"])
    first, second = read_puzzles(file.read_text())
    assert first.moves != second.moves
    assert second.kind is Kind.SCORE
    assert second.game(second.solution).outcome.winner is SOLVER
    mine([str(file), "--easy", "2", *(f"--{kind}=0" for kind in Kind)])
    assert [puzzle.easy for puzzle in read_puzzles(file.read_text())] == [False, False, True, True]
