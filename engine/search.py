"""Best-first search over single steps, on a graph that merges transpositions.

A node is a position, in the middle of a turn or not, and holds a value for each of its eight
steps. So no turn is ever listed or capped, loops that draw the same lines meet in one node, and a
proof is exact. Values are the mover's: an estimate lies between -1 and 1, a win that takes n more
turns of either side is WIN - n, and such a loss is n - WIN.

Asking the net is most of the work, so a step starts with a guess, made from the net's doubt that it
is the best. The net judges the board behind it only once the search wants to take it.

Boards with the same ball, mover and visited points form a family: they differ only in the ways
that turns went round. The net errs alike on them, so what the search learns about one corrects the
net on the others.
"""

import math
from typing import Any

import numpy as np
import numpy.typing as npt

from engine.board import (
    BALL,
    BOARD_SIZE,
    FRESH,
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
from engine.network import EVALUATOR, evaluate, weigh_steps
from engine.simd import (
    lanes_reaching,
    largest,
    load,
    lowest_bit,
    maximum,
    minimum,
    prefetch,
    square_root,
    store,
    to_floats,
    total,
)

Nodes = npt.NDArray[Any]

WIN = 1000.0
PROVEN = 2.0
ILLEGAL = -2000.0
CAPACITY = 14 << 16  # Of 128 bytes each. They take no memory until they are first used.
TABLE_SIZE = 1 << 21
FAMILIES = 1 << 15

# A judged board's notes: three bits of doubt for each step, then its lesson as seven signed bits.
_DOUBT_BITS, _LESSON_AT, _LESSON_SCALE = 3, 24, 64
_MIXER = 0x2545F4914F6CDD1D
# numba would compile a function once more for each plain number that it is called with.
_ZERO: Any = np.int64(0)
_EIGHT: Any = np.int64(8)

NODE = np.dtype(
    [
        ("value", "f4", 8),
        ("visits", "f4", 8),
        # 0 until the step is judged. Then, until it is followed, the complement of the notes on
        # the board behind it.
        ("child", "i4", 8),
        ("key", "i8"),
        ("doubt", "i1", 8),
        ("family", "i8"),
        ("first_sight", "f4"),  # The value that the net gave.
        ("padding", "f4"),
    ]
)

# `surprise` sums how far the search's values lay above the net's, each times its share of `weight`.
FAMILY = np.dtype([("key", "i8"), ("surprise", "f4"), ("weight", "f4")])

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
        ("families", FAMILY, FAMILIES),
        ("size", "i8"),
        ("evaluations", "i8"),
        ("doubts", "i8"),  # Of the board last judged.
        ("salt", "i8"),
        ("blur", "f8"),  # How much of the net's value gives way to a beginner's hunch.
        ("settings", "f4", 11),
    ]
)

# Indexes into a tree's settings, and the values that tuning chose.
EXPLORATION, GREED, FLOOR, PATIENCE, ROOT_EXPLORATION, HEAD_START = range(6)
# A guess starts HOPE above its board's value and loses DISCOUNT for each unit of doubt. PREJUDICE
# is what doubt costs a step until it is well visited. LESSON is the share of a family's surprise
# that is passed on, and CAUTION the weight of the belief that there is none.
HOPE, DISCOUNT, PREJUDICE, LESSON, CAUTION = range(6, 11)
SETTINGS = (0.17, 0.3, 0.15, 0.11, 0.4, 1.3, 0.02, 0.013, 0.002, 0.7, 0.6)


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


@inlined
def _doubts(tree: Record, geometry: Record, board: Board) -> int:
    """How far each step's appeal falls short of the best. Its square root keeps the top finer."""
    weigh_steps(tree.evaluator, geometry, tree.planes, board)
    appeal = load(tree.evaluator.appeal, 0, 8)
    levels = minimum(square_root((appeal - largest(appeal)) * -9) + 0.5, 7)
    store(tree.evaluator.appeal, 8, levels)
    doubts = 0
    for step in range(8):
        doubts |= int(tree.evaluator.appeal[8 + step]) << _DOUBT_BITS * step
    return doubts


@inlined
def _family_key(geometry: Record, board: Board) -> int:
    key = board[BALL] * 2 + board[SIDE]
    for word in range(geometry.words):
        key = (key ^ (key >> 29)) * _MIXER + board[FRESH + word]
    return int((key ^ (key >> 29)) * _MIXER >> 32)


@inlined
def _lesson(tree: Record, key: int, value: float) -> int:
    """How far the other boards of a family correct the net's value."""
    family = tree.families[key & (FAMILIES - 1)]
    mean = family.surprise / (family.weight + tree.settings[CAUTION]) * (family.key == key)
    lesson = min(max(tree.settings[LESSON] * mean, -1 - value, -0.98), 1 - value, 0.98)
    return int(np.rint(lesson * _LESSON_SCALE))


@inlined
def _teach_family(tree: Record, node: Record, value: float) -> None:
    family = tree.families[node.family & (FAMILIES - 1)]
    if family.key != node.family:
        family.key, family.surprise, family.weight = node.family, 0, 0
    # Later visits count for less, so that one much-searched board does not speak for all.
    weight = np.float32(1) / math.sqrt(total(load(node.visits, 0, 8)) + np.float32(1))
    family.surprise += weight * (min(max(value, -1), 1) - node.first_sight)
    family.weight += weight


@compiled
def judge(tree: Record, geometry: Record, board: Board) -> float:
    """A board's value without search."""
    tree.doubts = 0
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
    value = evaluate(tree.evaluator, tree.planes, geometry.words, board)
    if tree.blur:
        value += tree.blur * (_hunch(geometry, board, tree.salt) - value)
    else:
        tree.doubts = _doubts(tree, geometry, board)
    return value


@inlined
def _find(tree: Record, nodes: Nodes, key: int) -> int:
    index: int = tree.table[key & (TABLE_SIZE - 1)]
    return index if index < tree.size and nodes[index].key == key else 0


@inner
def _add_node(tree: Record, nodes: Nodes, geometry: Record, value: float, notes: int) -> int:
    """Make the node of `tree.board`, guessing its steps from its value and its notes."""
    index: int = tree.size
    tree.size += 1
    node = nodes[index]
    node.key = tree.board[KEY]
    tree.table[node.key & (TABLE_SIZE - 1)] = index
    node.family = _family_key(geometry, tree.board)
    value = min(max(value, -1), 1)
    lesson = ((notes >> _LESSON_AT) ^ 64) - 64
    node.first_sight = value - lesson / _LESSON_SCALE
    spread = math.sqrt(1 - value * value + tree.settings[FLOOR])
    steps = legal_steps(geometry, tree.board)
    for step in range(8):
        doubt = ((notes >> _DOUBT_BITS * step) & 7) ** 2
        guess = value + spread * (tree.settings[HOPE] - tree.settings[DISCOUNT] * doubt)
        node.value[step] = min(max(guess, -1), 1) if steps >> step & 1 else ILLEGAL
        node.visits[step], node.child[step], node.doubt[step] = 0, 0, doubt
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


@inner
def _judge_steps(
    tree: Record, nodes: Nodes, geometry: Record, node: Record, first: int, end: int
) -> None:
    """Replace the guesses for a range of steps from `tree.board`."""
    for step in range(first, end):
        if node.child[step] or node.value[step] == ILLEGAL:
            continue
        copy_board(tree.board, tree.next_board)
        passes = take_step(geometry, tree.next_board, step)
        # A bounce may close a loop that the search has been round the other way.
        known = 0 if passes or tree.blur else _find(tree, nodes, tree.next_board[KEY])
        if known and scorer(geometry, tree.next_board[BALL]) < 0:
            node.value[step], node.child[step] = node_value(tree, nodes[known]), known
            continue
        family = _family_key(geometry, tree.next_board)
        prefetch(tree.families, family & (FAMILIES - 1))
        prefetch(tree.table, tree.next_board[KEY] & (TABLE_SIZE - 1))
        # As a slice it has the type of Python's boards, so `judge` is compiled only once.
        value = judge(tree, geometry, tree.next_board[:])
        lesson = _lesson(tree, family, value) if abs(value) < PROVEN and not tree.blur else 0
        value += lesson / _LESSON_SCALE
        node.value[step] = _one_turn_earlier(value) if passes else value
        node.child[step] = ~(tree.doubts | (lesson & 127) << _LESSON_AT)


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
    prejudice = (
        to_floats(load(node.doubt, 0, 8)) * tree.settings[PREJUDICE] / square_root(visits + 1)
    )
    return _best_lane(values + bonus * tree.settings[EXPLORATION] - prejudice * math.sqrt(spread))


@inlined
def _child(
    tree: Record, nodes: Nodes, geometry: Record, node: Record, step: int, passes: bool
) -> int:
    """The node of `tree.board`, which `step` has just led to."""
    if node.child[step] < 0:
        value, notes = node.value[step] * (1 - 2 * passes), ~node.child[step]
        found = _find(tree, nodes, tree.board[KEY])
        node.child[step] = found or _add_node(tree, nodes, geometry, value, notes)
    return int(node.child[step])


@compiled
def descend(
    tree: Record, nodes: Nodes, geometry: Record, board: Board, root: int, play: bool
) -> int:
    """Walk down from the root, add nodes, and update the values on the way back.

    Exploring, it goes on until a new node starts a turn and its best step is no guess. To `play`,
    it takes the best steps to the end of the root's turn instead. Returns the number of steps,
    which are in `tree.path_steps`.
    """
    copy_board(board, tree.board)
    index, depth, first_new = root, 0, tree.size
    boost = tree.settings[ROOT_EXPLORATION]
    value, is_leaf = 0.0, False
    while True:
        node = nodes[index]
        if play or tree.blur:  # Neither the turn played nor a lower level rests on a guess.
            _judge_steps(tree, nodes, geometry, node, _ZERO, _EIGHT)
        best = largest(load(node.value, 0, 8))
        if best == ILLEGAL or (abs(best) > PROVEN and not play):
            value = node_value(tree, node)
            break
        step = best_step(tree, node) if play else _step_to_explore(tree, node, best, boost)
        if not node.child[step]:
            _judge_steps(tree, nodes, geometry, node, step, step + 1)
            continue
        if is_leaf:
            value = node_value(tree, node)
            break
        passes = take_step(geometry, tree.board, step)
        tree.path_nodes[depth], tree.path_steps[depth] = index, step
        tree.path_passes[depth] = passes
        depth += 1
        if play and passes:
            tree.path_passes[depth - 1], value = False, node.value[step]
            break
        index = _child(tree, nodes, geometry, node, step, passes)
        if passes:
            boost = np.float32(1)
        if play and scorer(geometry, tree.board[BALL]) >= 0:
            value = node.value[step]
            break
        is_leaf = index >= first_new and passes and not play
    for level in range(depth - 1, -1, -1):
        node, step = nodes[tree.path_nodes[level]], tree.path_steps[level]
        if abs(node.value[step]) < PROVEN or abs(value) > PROVEN:
            node.value[step] = _one_turn_earlier(value) if tree.path_passes[level] else value
        node.visits[step] += not play
        value = node_value(tree, node)
        if level and not play:
            _teach_family(tree, node, value)
    return depth


@compiled
def grow(tree: Record, nodes: Nodes, geometry: Record, board: Board, descents: int) -> int:
    """Search a board, stopping early at a proof or a full tree. Returns the board's node."""
    copy_board(board, tree.board)
    root = _find(tree, nodes, board[KEY])
    if not root:
        root = _add_node(tree, nodes, geometry, 0.0, _ZERO)
    _judge_steps(tree, nodes, geometry, nodes[root], _ZERO, _EIGHT)
    for _ in range(descents):
        proven = abs(largest(load(nodes[root].value, 0, 8))) > PROVEN
        if proven or tree.size > len(nodes) - 4 * MAX_STEPS:
            break
        descend(tree, nodes, geometry, board, root, descents < 0)
    return root
