"""The net's fast paths, held equal to plain arithmetic, and what the search does with them."""

import random

import numpy as np
import pytest

from engine.board import SIDE, board_of, words_for
from engine.features import PLANES, rows_of
from engine.network import net_for
from engine.search import ILLEGAL, PROVEN, judge
from engine.tree import Tree
from rules import Direction, Game, Pitch, Position, Side

MIDDLE_GAME = Game.from_notation("0 5 0 33 0 65 07 2235 21 63 07 545 0276 35 0 363 02 56").position


def test_the_value_by_differences_is_the_value_from_scratch(positions):
    pitch, tree = positions[0].pitch, Tree(1 << 14)
    tree.use(Pitch(14, 20))  # What a larger pitch leaves behind must not count.
    tree.grow(board_of(Position.kick_off(Pitch(14, 20))), 5)
    tree.use(pitch)
    net = net_for(pitch)
    for position in random.Random(1).sample(positions, 100):
        board = board_of(position)
        value = judge(tree.state, tree.geometry, board)
        if abs(value) < PROVEN:
            planes = tree.state["planes"][: PLANES * words_for(pitch)]
            bits = np.unpackbits(planes.view(np.uint8), bitorder="little").astype(bool)
            rows = rows_of(pitch, net.grid)[0, board[SIDE]][bits]
            hidden = np.maximum(net.first[rows[rows >= 0]].sum(0) + net.first_bias, 0)
            odds = np.maximum(hidden @ net.second + net.second_bias, 0) @ net.last + net.last_bias
            assert value == pytest.approx(np.tanh(odds[0] / 2), abs=0.05)


def test_the_second_side_sees_the_first_sides_board_turned_round():
    tree, chance = Tree(1 << 14), random.Random(1)
    tree.use(Pitch())
    position = Position.kick_off()
    turned = Position(position.pitch, position.ball, Side.SECOND)
    while not position.outcome:
        value = judge(tree.state, tree.geometry, board_of(position))
        doubts = int(tree.state["doubts"])
        assert judge(tree.state, tree.geometry, board_of(turned)) == value
        assert tree.state["doubts"] == doubts >> 12 | (doubts & 0xFFF) << 12
        step = chance.choice(position.legal_steps)
        position, turned = position.step(step), turned.step(Direction((step + 4) % 8))


@pytest.mark.parametrize(("blur", "most_are_guesses"), [(0.0, True), (0.15, False)])
def test_only_the_top_level_leaves_steps_unjudged(blur, most_are_guesses):
    tree = Tree(1 << 15)
    tree.use(Pitch())
    tree.state["blur"] = blur
    tree.grow(board_of(MIDDLE_GAME), 500)
    nodes = tree.nodes[1 : tree.size]
    guesses = nodes["value"][(nodes["child"] == 0) & (nodes["value"] != ILLEGAL)]
    assert len(guesses) > tree.size if most_are_guesses else not len(guesses)
    assert (abs(guesses) <= 1).all()  # So a guess never passes for a proof.


def test_what_one_search_learned_does_not_change_the_next(engine):
    first = engine.analyse(MIDDLE_GAME, nodes=2000)
    engine.analyse(MIDDLE_GAME, ms=20)
    assert engine.analyse(MIDDLE_GAME, nodes=2000) == first
