"""Best-first search over single steps, on a graph that merges transpositions.

A node is a position, in the middle of a turn or not, and holds a value for each of its eight
steps. So no turn is ever listed or capped, loops that draw the same lines meet in one node, and a
proof is exact. Values are the mover's: an estimate lies between -1 and 1, a win that takes n more
turns of either side is WIN - n, and such a loss is n - WIN.
"""

import math
from typing import Any

import numpy as np
import numpy.typing as npt

from engine.board import (
    BALL,
    BOARD_SIZE,
    KEY,
    MAX_STEPS,
    ROUTE,
    SIDE,
    WORDS,
    Board,
    Record,
    copy_board,
    legal_steps,
    route_to_goal,
    scorer,
    take_step,
)
from engine.features import GOAL_IN_REACH, NO_EXIT, PLANES, describe
from engine.jit import compiled, inlined, inner
from engine.network import EVALUATOR, evaluate
from engine.simd import (
    lanes_reaching,
    largest,
    load,
    lowest_bit,
    maximum,
    minimum,
    square_root,
    total,
)

Nodes = npt.NDArray[Any]

WIN = 1000.0
PROVEN = 2.0
ILLEGAL = -2000.0
CAPACITY = 1 << 20
TABLE_SIZE = 1 << 21

NODE = np.dtype(
    [
        ("value", "f4", 8),
        ("visits", "f4", 8),
        ("child", "i4", 8),  # 0 until the step is first followed.
        ("key", "i8"),
        ("padding", "f4", 6),
    ]
)

TREE = np.dtype(
    [
        ("evaluator", EVALUATOR),
        ("board", "i8", BOARD_SIZE),
        ("next_board", "i8", BOARD_SIZE),
        ("planes", "i8", PLANES * WORDS),
        ("route", ROUTE),
        ("path_nodes", "i4", MAX_STEPS),
        ("path_steps", "i1", MAX_STEPS),
        ("path_passes", "i1", MAX_STEPS),
        ("table", "i4", TABLE_SIZE),  # Never wiped: an entry counts only if its node's key agrees.
        ("size", "i8"),
        ("evaluations", "i8"),
        ("salt", "i8"),
        ("blur", "f8"),  # How much of the net's value gives way to a beginner's hunch.
        ("settings", "f4", 6),
    ]
)

# Indexes into a tree's settings, and the values that tuning chose.
EXPLORATION, GREED, FLOOR, PATIENCE, ROOT_EXPLORATION, HEAD_START = range(6)
SETTINGS = (0.12, 0.3, 0.13, 0.13, 0.4, 1.3)


@inlined
def _one_turn_earlier(value: float) -> float:
    """The opponent's value after a turn, as the value of that turn."""
    if abs(value) < PROVEN:
        return -value
    return 1 - value if value > 0 else -1 - value


@inlined
def _hunch(geometry: Record, board: Board, salt: int) -> float:
    """What a beginner sees: the nearer the goal the better, give or take a few squares."""
    northwards = 1 - 2 * (board[BALL] // geometry.stride - 1) / geometry.length
    whim = (((board[KEY] * salt) >> 40) & 1023) / 512 - 1
    return float(0.6 * northwards * (1 - 2 * board[SIDE]) + 0.3 * whim)


@compiled
def judge(tree: Record, geometry: Record, board: Board) -> float:
    """A board's value without search."""
    winner = scorer(geometry, board[BALL])
    if winner >= 0:
        return WIN - 1 if winner == board[SIDE] else 1 - WIN
    verdict = describe(geometry, board, tree.planes)
    if verdict == NO_EXIT:
        return 1 - WIN
    if verdict == GOAL_IN_REACH and (
        geometry.crossing or route_to_goal(geometry, board, tree.route)
    ):
        return WIN - 1
    tree.evaluations += 1
    value = evaluate(tree.evaluator, tree.planes, geometry.words, board[SIDE])
    if tree.blur:
        value += tree.blur * (_hunch(geometry, board, tree.salt) - value)
    return value


@inlined
def _find(tree: Record, nodes: Nodes, key: int) -> int:
    index: int = tree.table[key & (TABLE_SIZE - 1)]
    return index if index < tree.size and nodes[index].key == key else 0


@inner
def _expand(tree: Record, nodes: Nodes, geometry: Record) -> int:
    """Make the node of `tree.board`."""
    index: int = tree.size
    tree.size += 1
    node = nodes[index]
    node.key = tree.board[KEY]
    tree.table[node.key & (TABLE_SIZE - 1)] = index
    for step in range(8):
        node.value[step], node.visits[step], node.child[step] = ILLEGAL, 0, 0
    steps = legal_steps(geometry, tree.board)
    while steps:
        step = lowest_bit(steps)
        steps &= steps - 1
        copy_board(tree.board, tree.next_board)
        passes = take_step(geometry, tree.next_board, step)
        value = judge(tree, geometry, tree.next_board)
        node.value[step] = _one_turn_earlier(value) if passes else value
    return index


@compiled
def node_value(tree: Record, node: Record) -> float:
    """A blend of the best step's value and the values of the most visited."""
    values, visits = load(node.value, 0, 8), load(node.visits, 0, 8)
    best: float = largest(values)
    if abs(best) > PROVEN:
        return max(best, 1 - WIN)
    unlost = minimum(maximum(values + PROVEN, 0), 1)
    weights = visits * visits * unlost
    mean = (total(weights * values) + best) / (total(weights) + np.float32(1))
    return float(mean + tree.settings[GREED] * (best - mean))


@inlined
def _best_lane(scores: Any) -> int:
    return int(lowest_bit(lanes_reaching(scores, largest(scores))))


@compiled
def best_step(tree: Record, node: Record) -> int:
    """The step to play: a good value that has also stood up to search."""
    values, visits = load(node.value, 0, 8), load(node.visits, 0, 8)
    if abs(largest(values)) > PROVEN:
        return _best_lane(values)
    share = square_root(visits / (total(visits) + 1))
    return _best_lane(values + share * (4 * tree.settings[PATIENCE]))


@inlined
def _step_to_explore(tree: Record, node: Record, best: float, boost: float) -> int:
    values, visits = load(node.value, 0, 8), load(node.visits, 0, 8)
    # Values crowd together near a sure win or loss, so the bonus shrinks with them.
    spread = np.float32(1) - best * best + tree.settings[FLOOR]
    urge = spread * math.log(total(visits) + np.float32(1)) * boost
    bonus = square_root((visits * 0 + urge) / (visits + tree.settings[HEAD_START]))
    return _best_lane(values + bonus * tree.settings[EXPLORATION])


@inlined
def _child(tree: Record, nodes: Nodes, geometry: Record, node: Record, step: int) -> int:
    """The node of `tree.board`, which `step` has just led to."""
    if not node.child[step]:
        found = _find(tree, nodes, tree.board[KEY])
        node.child[step] = found or _expand(tree, nodes, geometry)
    return int(node.child[step])


@compiled
def descend(
    tree: Record, nodes: Nodes, geometry: Record, board: Board, root: int, play: bool
) -> int:
    """Walk down from the root, add nodes, and update the values on the way back.

    Exploring, it goes on until a new node starts a turn. To `play`, it takes the best steps to the
    end of the root's turn instead. Returns the number of steps, which are in `tree.path_steps`.
    """
    copy_board(board, tree.board)
    index, depth, first_new = root, 0, tree.size
    boost = tree.settings[ROOT_EXPLORATION]
    value = 0.0
    while True:
        node = nodes[index]
        best = largest(load(node.value, 0, 8))
        if best == ILLEGAL or (abs(best) > PROVEN and not play):
            value = node_value(tree, node)
            break
        step = best_step(tree, node) if play else _step_to_explore(tree, node, best, boost)
        passes = take_step(geometry, tree.board, step)
        tree.path_nodes[depth], tree.path_steps[depth] = index, step
        tree.path_passes[depth] = passes
        depth += 1
        if play and passes:
            tree.path_passes[depth - 1], value = False, node.value[step]
            break
        index = _child(tree, nodes, geometry, node, step)
        if passes:
            boost = np.float32(1)
        if play and scorer(geometry, tree.board[BALL]) >= 0:
            value = node.value[step]
            break
        if index >= first_new and passes and not play:
            value = node_value(tree, nodes[index])
            break
    for level in range(depth - 1, -1, -1):
        node, step = nodes[tree.path_nodes[level]], tree.path_steps[level]
        if abs(node.value[step]) < PROVEN or abs(value) > PROVEN:
            node.value[step] = _one_turn_earlier(value) if tree.path_passes[level] else value
        node.visits[step] += not play
        value = node_value(tree, node)
    return depth


@compiled
def grow(tree: Record, nodes: Nodes, geometry: Record, board: Board, descents: int) -> int:
    """Search a board, stopping early at a proof or a full tree. Returns the board's node."""
    root = _find(tree, nodes, board[KEY])
    if not root:
        copy_board(board, tree.board)
        root = _expand(tree, nodes, geometry)
    for _ in range(descents):
        proven = abs(largest(load(nodes[root].value, 0, 8))) > PROVEN
        if proven or tree.size > len(nodes) - 4 * MAX_STEPS:
            break
        descend(tree, nodes, geometry, board, root, descents < 0)
    return root
