"""The engine's own board: bit planes, and the step generator on them.

A point is numbered `(y + 1) * stride + x`, so the goals have rows of their own. A line is a bit at
its lower-numbered end, in one of four planes. A board is a flat array of 64-bit words.
"""

from functools import cache
from typing import Any

import numpy as np
import numpy.typing as npt

from engine.jit import compiled, inlined, inner
from engine.simd import aligned_zeros, load, store
from rules import Direction, Pitch, Point, Position, Side

Board = npt.NDArray[np.int64]
Record = Any  # One element of a structured array: compiled code gets it as a single pointer.

WORDS = 8  # Enough for the 17 x 23 points of the largest pitch.
POINTS = 64 * WORDS
MAX_STEPS = 4 * POINTS

# Where things are in a board. The first four planes hold the lines that are still free.
EAST, SOUTH_WEST, SOUTH, SOUTH_EAST, FRESH = (plane * WORDS for plane in range(5))
BALL, SIDE, KEY = 5 * WORDS, 5 * WORDS + 1, 5 * WORDS + 2
BOARD_SIZE = 6 * WORDS
LINE_DIRECTIONS = (Direction.E, Direction.SW, Direction.S, Direction.SE)

GEOMETRY = np.dtype(
    [
        ("empty", "i8", BOARD_SIZE),
        ("goals", "i8", 2 * WORDS),  # The points that each side attacks.
        ("offset", "i8", 8),  # By direction: from a point to its neighbour,
        ("line", "i8", 8),  # from a point to the line's bit,
        ("crossed", "i8", 8),  # and to the bit of the line that it blocks: itself, if no other.
        ("single", "i8", POINTS * WORDS),  # For each point, a plane with that bit alone.
        ("line_keys", "i8", 4 * POINTS),
        ("ball_keys", "i8", POINTS),
        ("side_key", "i8"),
        ("stride", "i8"),
        ("length", "i8"),
        ("words", "i8"),
        ("crossing", "i8"),
        ("variant", "i8"),
    ]
)


def number(pitch: Pitch, point: Point) -> int:
    return (point.y + 1) * (pitch.width + 1) + point.x


def words_for(pitch: Pitch) -> int:
    """Small pitches, the standard one among them, get code for two-word planes."""
    return 2 if (pitch.width + 1) * (pitch.length + 3) <= 128 else WORDS


def _set(words: Board, bit: int) -> None:
    words.view(np.uint64)[bit >> 6] |= np.uint64(1 << (bit & 63))


@cache
def geometry_of(pitch: Pitch) -> Record:
    geometry = aligned_zeros(1, GEOMETRY)[0]
    stride = pitch.width + 1
    geometry["stride"], geometry["length"] = stride, pitch.length
    geometry["words"], geometry["crossing"] = words_for(pitch), pitch.crossing
    geometry["variant"] = (
        (pitch.goal == 4)
        | (not pitch.crossing) << 1
        | 1 << (pitch.width // 2 - 1)
        | 1 << (pitch.length // 2 + 5)
    )
    for plane, forwards in enumerate(LINE_DIRECTIONS):
        offset = forwards.dy * stride + forwards.dx
        both_ways = [forwards, (forwards + 4) % 8]
        geometry["offset"][both_ways] = offset, -offset
        geometry["line"][both_ways] = plane * POINTS, plane * POINTS - offset
        to_crossed = 0 if pitch.crossing else forwards.dx * forwards.dy * (1 - 2 * POINTS)
        geometry["crossed"][both_ways] = geometry["line"][both_ways] + to_crossed
    for point in (Point(x, y) for x in range(stride) for y in range(pitch.length + 1)):
        here = number(pitch, point)
        if not pitch.on_outline(point):
            _set(geometry["empty"][FRESH:], here)
        for step in Position(pitch, point, Side.FIRST).legal_steps:
            _set(geometry["empty"], here + int(geometry["line"][step]))
            if not pitch.in_field(goal := point.towards(step)):
                _set(geometry["goals"][0 if goal.y < 0 else WORDS :], number(pitch, goal))
    for bit in range(POINTS):
        _set(geometry["single"][bit * WORDS :], bit)
    random = np.random.default_rng(0)
    for keys in ("line_keys", "ball_keys", "side_key"):
        geometry[keys] = random.integers(1, 2**63, GEOMETRY[keys].shape)
    return geometry


_DIRECTIONS = {(step.dx, step.dy): int(step) for step in Direction}


def board_of(position: Position) -> Board:
    pitch = position.pitch
    lines = [
        (number(pitch, start), _DIRECTIONS[end.x - start.x, end.y - start.y])
        for start, end in position.lines
    ]
    board = aligned_zeros(BOARD_SIZE, np.int64)
    ball, side = number(pitch, position.ball), int(position.to_move is Side.SECOND)
    set_up(geometry_of(pitch), board, np.array(lines, np.int64).reshape(-1, 2), ball, side)
    return board


@inlined
def has_bit(words: Board, bit: int) -> bool:
    return bool((words[bit >> 6] >> (bit & 63)) & 1)


@inlined
def clear_bit(words: Board, bit: int) -> None:
    words[bit >> 6] &= ~(1 << (bit & 63))


@inlined
def copy_board(source: Board, target: Board) -> None:
    store(target, 0, load(source, 0, BOARD_SIZE))


@inlined
def is_free(geometry: Record, board: Board, point: int, step: int) -> bool:
    bit = point + geometry.line[step]
    return bit >= 0 and has_bit(board, bit)


@inlined
def scorer(geometry: Record, point: int) -> int:
    """The side that wins with the ball on this point, or -1."""
    if point < geometry.stride:
        return 0
    return 1 if point >= geometry.stride * (geometry.length + 2) else -1


@compiled
def legal_steps(geometry: Record, board: Board) -> int:
    """A bit for each direction."""
    steps = 0
    if scorer(geometry, board[BALL]) < 0:
        for step in range(8):
            steps |= is_free(geometry, board, board[BALL], step) << step
    return steps


@compiled
def take_step(geometry: Record, board: Board, step: int) -> bool:
    """Play a legal step in place. Returns whether the turn passed to the other side."""
    start = board[BALL]
    end = start + geometry.offset[step]
    line = start + geometry.line[step]
    clear_bit(board, line)
    clear_bit(board, start + geometry.crossed[step])
    passes = has_bit(board, FRESH * 64 + end)
    clear_bit(board, FRESH * 64 + end)
    board[BALL] = end
    board[SIDE] ^= passes
    moved = geometry.ball_keys[start] ^ geometry.ball_keys[end]
    board[KEY] ^= geometry.line_keys[line] ^ moved ^ geometry.side_key * passes
    return passes


@compiled
def set_up(geometry: Record, board: Board, lines: Board, ball: int, side: int) -> None:
    """Fill a board from rows of (point, direction)."""
    copy_board(geometry.empty, board)
    key = geometry.ball_keys[ball] ^ geometry.side_key * side
    for index in range(len(lines)):
        start, step = lines[index, 0], lines[index, 1]
        board[BALL] = start
        take_step(geometry, board, step)
        clear_bit(board, FRESH * 64 + start)
        key ^= geometry.line_keys[start + geometry.line[step]]
    clear_bit(board, FRESH * 64 + ball)
    board[BALL], board[SIDE], board[KEY] = ball, side, key


ROUTE = np.dtype(
    [
        ("board", "i8", BOARD_SIZE),
        ("steps", "i8", POINTS),
        ("queue", "i8", POINTS),
        ("arrival", "i8", POINTS),
        ("banned", "i8", MAX_STEPS),
        ("untried", "i8", MAX_STEPS),
    ]
)


@inner
def _shortest_route(geometry: Record, route: Record) -> int:
    """Breadth-first search over bounces. Leaves the steps in `route.steps`, last one first."""
    board, queue, arrival = route.board, route.queue, route.arrival
    for point in range(geometry.stride * (geometry.length + 3)):
        arrival[point] = -1
    queue[0], arrival[board[BALL]] = board[BALL], 0
    head, tail = 0, 1
    while head < tail:
        point = queue[head]
        head += 1
        for step in range(8):
            end = point + geometry.offset[step]
            if not is_free(geometry, board, point, step) or arrival[end] >= 0:
                continue
            arrival[end] = step
            if scorer(geometry, end) == board[SIDE]:
                count = 0
                while end != board[BALL]:
                    route.steps[count] = arrival[end]
                    end -= geometry.offset[arrival[end]]
                    count += 1
                return count
            if scorer(geometry, end) < 0 and not has_bit(board, FRESH * 64 + end):
                queue[tail] = end
                tail += 1
    return 0


@compiled
def route_to_goal(geometry: Record, board: Board, route: Record) -> int:
    """The number of steps in a turn that scores, or 0. `route.steps` gets them, last one first.

    Without crossing, the shortest route may cross itself. A legal route then lacks one of those
    two diagonals, so each is banned in turn.
    """
    bans = 0
    while True:
        copy_board(board, route.board)
        for index in range(bans):
            clear_bit(route.board, route.banned[index])
        count = _shortest_route(geometry, route)
        left = count
        while left and is_free(geometry, route.board, route.board[BALL], route.steps[left - 1]):
            left -= 1
            take_step(geometry, route.board, route.steps[left])
        if left:
            point, step = route.board[BALL], route.steps[left - 1]
            route.banned[bans] = point + geometry.line[step]
            route.untried[bans] = point + geometry.crossed[step]
            bans += 1
            continue
        if count:
            return count
        while bans and route.untried[bans - 1] < 0:
            bans -= 1
        if not bans:
            return 0
        route.banned[bans - 1], route.untried[bans - 1] = route.untried[bans - 1], -1
