"""Self-play games, turned into boards with the values that the net should learn for them."""

import math
from typing import Any

import numpy as np
import numpy.typing as npt

from engine.board import (
    BALL,
    BOARD_SIZE,
    MAX_STEPS,
    SIDE,
    Board,
    Record,
    copy_board,
    take_step,
)
from engine.features import OPEN, PLANES, describe, step_kind
from engine.jit import compiled, inner
from engine.search import ILLEGAL, PROVEN, WIN, Nodes, best_step, grow, node_value
from engine.simd import load, total

Samples = npt.NDArray[Any]

GAME = np.dtype(
    [
        ("board", "i8", BOARD_SIZE),
        ("aside", "i8", BOARD_SIZE),
        ("samples", "i8", MAX_STEPS),  # For each step of the game: the sample before it,
        ("explored", "i1", MAX_STEPS),  # and whether it was not the best.
    ]
)
OPENING_NOISE = 0.35
NOISE = 0.04


def sample_type(words: int) -> np.dtype[Any]:
    return np.dtype(
        [
            ("planes", "i8", PLANES * words),
            ("value", "f4"),
            ("merit", "f4", 8),  # Each step's share of being best: -1 if illegal, 0 if all lose.
            ("kinds", "u1", 8),
            ("ball", "i2"),
            ("side", "i1"),
            ("pitch", "i1"),
        ]
    )


@compiled
def seed_games(seed: int) -> None:
    np.random.seed(seed)


@inner
def _search(tree: Record, nodes: Nodes, geometry: Record, board: Board, visits: int) -> int:
    """Search until the board has this many visits, those of earlier steps included."""
    root = grow(tree, nodes, geometry, board, visits * 0)  # A literal would compile it again.
    missing = visits - int(total(load(nodes[root].visits, 0, 8)))
    return grow(tree, nodes, geometry, board, max(missing, visits // 4))


@inner
def _record(tree: Record, geometry: Record, board: Board, node: Record, sample: Record) -> bool:
    if describe(geometry, board, sample.planes) != OPEN:
        return False
    value = node_value(tree, node)
    sample.value, sample.side, sample.ball = min(max(value, -1), 1), board[SIDE], board[BALL]
    best = best_step(tree, node)
    top, softness = min(node.value[best], 1.1), 0.015 + 0.025 * (1 - sample.value**2)
    whole = 0.0
    for step in range(8):
        gap = min(node.value[step] - top, 0) / softness
        sample.merit[step] = math.exp(max(gap, -20)) + (step == best)
        whole += sample.merit[step]
        sample.kinds[step] = step_kind(geometry, sample.planes, board[BALL], step)
    for step in range(8):
        merit = sample.merit[step] / whole if value > -PROVEN else 0
        sample.merit[step] = -1 if node.value[step] == ILLEGAL else merit
    return True


@inner
def _noisy_step(node: Record, noise: float) -> int:
    """The best step after Gumbel noise on the values."""
    chosen, top = 0, -np.inf
    for step in range(8):
        score = node.value[step] - noise * np.log(-np.log(np.random.random() + 1e-12))
        if score > top:
            chosen, top = step, score
    return chosen


@compiled
def play_game(
    tree: Record,
    nodes: Nodes,
    geometry: Record,
    game: Record,
    visits: int,
    look_ahead: float,
    samples: Samples,
) -> int:
    """Play on from `game.board`, and return the number of samples written.

    A search mostly asks the net about steps that a good player would not take, so each position
    also gives a sample for one step that was not played.
    """
    board = game.board
    count = length = 0
    opening = np.random.randint(0, 14)
    while True:
        if tree.size == 0 or tree.size > len(nodes) // 2:
            tree.size = 1
        node = nodes[_search(tree, nodes, geometry, board, visits)]
        value = node_value(tree, node)
        if abs(value) >= WIN - 1:
            break
        step = best = best_step(tree, node)
        if abs(value) < PROVEN:
            wild = length < opening or np.random.random() < 0.02
            step = _noisy_step(node, OPENING_NOISE if wild else NOISE * (1 - value * value))
        if _record(tree, geometry, board, node, samples[count]):
            game.samples[length] = count
            game.explored[length] = node.value[step] < node.value[best] - 0.05
            count += 1
            length += 1
        for _ in range(4):
            other = np.random.randint(0, 8)
            if other != step and node.value[other] > 2.5 - WIN and node.value[other] < WIN - 1:
                copy_board(board, game.aside)
                take_step(geometry, game.aside, other)
                aside = nodes[_search(tree, nodes, geometry, game.aside, visits // 3)]
                count += _record(tree, geometry, game.aside, aside, samples[count])
                break
        take_step(geometry, board, step)

    later, later_side = min(max(value, -1), 1), board[SIDE]
    for index in range(length - 1, -1, -1):
        sample = samples[game.samples[index]]
        if not game.explored[index] and abs(sample.value) < 1:
            outcome = later if sample.side == later_side else -later
            sample.value += look_ahead * (outcome - sample.value)
        later, later_side = sample.value, sample.side
    return count
