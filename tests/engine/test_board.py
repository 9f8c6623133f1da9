"""The engine's own step generator and flood fills, held equal to the rules core."""

from itertools import islice

from engine.board import SIDE, board_of, geometry_of, legal_steps, take_step
from engine.search import PROVEN, WIN, judge
from engine.tree import Tree
from rules import Side

TURNS_LISTED = 300


def test_legal_steps_and_what_each_one_does(positions):
    geometry = geometry_of(positions[0].pitch)
    for position in positions:
        board = board_of(position)
        assert legal_steps(geometry, board) == sum(1 << step for step in position.legal_steps)
        for step in position.legal_steps:
            after, moved = position.step(step), board.copy()
            passes = take_step(geometry, moved, int(step))
            if after.outcome:
                assert not legal_steps(geometry, moved)
            else:
                assert passes == (after.to_move is not position.to_move)
                assert (moved == board_of(after)).all()
                assert moved[SIDE] == (after.to_move is Side.SECOND)


def test_goals_and_traps_are_seen_exactly(positions):
    tree = Tree(1 << 14)
    tree.use(positions[0].pitch)
    checked = 0
    for position in positions[::3]:
        ends = [after for _, after in islice(position.turns(), TURNS_LISTED)]
        board = board_of(position)
        value, route = judge(tree.state, tree.geometry, board), tree.scoring_turn(board)
        scores = any(end.outcome and end.outcome.winner is position.to_move for end in ends)
        if route:
            assert position.play(route).outcome.winner is position.to_move
        assert (value == WIN - 1) == bool(route)
        assert route or not scores
        if value < -PROVEN:
            assert all(end.outcome for end in ends)
        checked += len(ends) < TURNS_LISTED
    assert checked > 50
