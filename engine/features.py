"""What the net sees: bit planes made by flood fills, and the net's row for each bit."""

from functools import cache
from typing import Any

import numpy as np
import numpy.typing as npt

from engine.board import (
    BALL,
    EAST,
    FRESH,
    LINE_DIRECTIONS,
    SIDE,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    WORDS,
    Board,
    Record,
    words_for,
)
from engine.jit import inlined, inner
from engine.simd import any_bit, count_bits, load, shift_down, shift_up, store, without
from rules import Pitch

# Planes 0 to 3 are the lines that cannot be used: drawn, blocked, or leading to a dead end.
BALL_PLANE = 4
VISITED = 5
CLUSTER = 6  # Points that the ball can bounce off in this turn.
WITHIN_ONE, WITHIN_TWO = 7, 8  # Points that the ball can touch in so many turns.
UNREACHABLE = 9
ODD = 10  # Points with an odd number of usable lines.
NARROW = 11  # Points with exactly two.
ATTACK_ZONE = 12  # Points from which the mover would score in one turn,
DEFENCE_ZONE = 13  # and from which the opponent would.
COUNTS = 14  # One-hot numbers, 16 bits each: exits, turns to each goal, the variant, room left.
MORE_COUNTS = 15  # Safe exits, odd points in the cluster, its size, and lonely exits.
WIDE = 16  # Visited points with at least five usable lines.
CLUSTER_ODD, CLUSTER_NARROW = 17, 18
ATTACK_APPROACH, DEFENCE_APPROACH = 19, 20  # Points one turn further out than each zone.
FATAL = 21  # Exits in the defence zone.
LONELY, PAIRED = 22, 23  # Fresh points with no fresh neighbour, and with exactly one.
PLANES = 24
FAR = 15

# A step's kind has a bit for each of these planes, taken at the point where the step ends.
_KIND_PLANES = (CLUSTER, ODD, NARROW, WIDE, UNREACHABLE, DEFENCE_ZONE, LONELY, PAIRED)
KINDS = 1 << len(_KIND_PLANES)

OPEN, GOAL_IN_REACH, NO_EXIT = range(3)


@inlined
def _both_ways(lines: Any, stride: int) -> Any:
    east, south_west, south, south_east = lines
    return (
        east,
        south_west,
        south,
        south_east,
        shift_up(east, 1),
        shift_up(south_west, stride - 1),
        shift_up(south, stride),
        shift_up(south_east, stride + 1),
    )


@inlined
def _degrees(ways: Any) -> Any:
    """The points with an odd number of ways out, and those with at least two, three and five."""
    odd = one = two = three = four = five = ways[0] ^ ways[0]
    for index in range(8):
        five |= four & ways[index]
        four |= three & ways[index]
        three |= two & ways[index]
        two |= one & ways[index]
        one |= ways[index]
        odd ^= ways[index]
    return odd, two, three, five


@inlined
def _keep_between(lines: Any, points: Any, stride: int) -> Any:
    return (
        lines[0] & points & shift_down(points, 1),
        lines[1] & points & shift_down(points, stride - 1),
        lines[2] & points & shift_down(points, stride),
        lines[3] & points & shift_down(points, stride + 1),
    )


@inlined
def _flood(start: Any, reached: Any, bouncy: Any, ways: Any, stride: int) -> Any:
    """`reached`, with every point that one turn from `start` can touch."""
    front = start
    while True:
        near = (shift_down(front, 1) & ways[0]) | (shift_up(front, 1) & ways[4])
        near |= (shift_down(front, stride - 1) & ways[1]) | (shift_up(front, stride - 1) & ways[5])
        far = (shift_down(front, stride) & ways[2]) | (shift_up(front, stride) & ways[6])
        far |= (shift_down(front, stride + 1) & ways[3]) | (shift_up(front, stride + 1) & ways[7])
        front = (near | far) & without(bouncy, reached)
        reached |= near | far
        if not any_bit(front):
            return reached


@inner
def _describe(geometry: Record, board: Board, planes: Board, fresh: Any) -> int:
    stride, words, side = geometry.stride, geometry.words, board[SIDE]
    ball = load(geometry.single, board[BALL] * WORDS, fresh)
    attacked = load(geometry.goals, side * WORDS, fresh)
    defended = load(geometry.goals, (1 - side) * WORDS, fresh)
    stops = fresh | attacked | defended
    bouncy = stops ^ -1
    lines = (
        load(board, EAST, fresh),
        load(board, SOUTH_WEST, fresh),
        load(board, SOUTH, fresh),
        load(board, SOUTH_EAST, fresh),
    )
    # A bounce with no second line traps whoever enters, so its line is as good as drawn.
    for _ in range(2):
        passable = _degrees(_both_ways(lines, stride))[1]
        lines = _keep_between(lines, passable | stops | ball, stride)
    ways = _both_ways(lines, stride)

    reached = _flood(ball, ball, bouncy, ways, stride)
    front = reached & fresh
    exits = count_bits(front)
    verdict = OPEN if exits else NO_EXIT
    if any_bit(reached & attacked):
        verdict = GOAL_IN_REACH
    if verdict == NO_EXIT or (verdict == GOAL_IN_REACH and geometry.crossing):
        return verdict

    cluster, exit_points = reached & bouncy, front
    store(planes, WITHIN_ONE * words, reached)
    turns = to_attacked = to_defended = 0
    while any_bit(front) or not turns:
        to_attacked += not any_bit(reached & attacked)
        to_defended += not any_bit(reached & defended)
        further = _flood(front, reached, bouncy, ways, stride)
        if turns == 0:
            store(planes, WITHIN_TWO * words, further)
        front, reached = without(further, reached) & fresh, further
        turns += 1
    to_attacked = min(to_attacked, FAR - 1) if any_bit(reached & attacked) else FAR
    to_defended = min(to_defended, FAR - 1) if any_bit(reached & defended) else FAR

    odd, two, three, five = _degrees(ways)
    quiet_odd, quiet_two, _, _ = _degrees(_both_ways(_keep_between(lines, fresh, stride), stride))
    narrow, lonely = without(two, three), without(fresh, quiet_odd | quiet_two)
    attack = _flood(attacked, attacked, bouncy, ways, stride)
    defence = _flood(defended, defended, bouncy, ways, stride)
    attack_approach = _flood(attack & fresh, attack, bouncy, ways, stride) ^ attack
    defence_approach = _flood(defence & fresh, defence, bouncy, ways, stride) ^ defence
    for plane in range(4):
        store(planes, plane * words, load(geometry.empty, plane * WORDS, fresh) ^ lines[plane])
    store(planes, BALL_PLANE * words, ball)
    store(planes, VISITED * words, load(geometry.empty, FRESH, fresh) ^ fresh)
    store(planes, UNREACHABLE * words, reached ^ -1)
    store(planes, ODD * words, odd & bouncy)
    store(planes, NARROW * words, narrow)
    store(planes, WIDE * words, five & bouncy)
    store(planes, CLUSTER * words, cluster)
    store(planes, CLUSTER_ODD * words, cluster & odd)
    store(planes, CLUSTER_NARROW * words, cluster & narrow)
    store(planes, ATTACK_ZONE * words, attack)
    store(planes, DEFENCE_ZONE * words, defence)
    store(planes, ATTACK_APPROACH * words, attack_approach)
    store(planes, DEFENCE_APPROACH * words, defence_approach)
    store(planes, FATAL * words, exit_points & defence)
    store(planes, LONELY * words, lonely)
    store(planes, PAIRED * words, without(quiet_odd, quiet_two))
    counts = 1 << min(exits, 15) | 1 << (16 + to_attacked) | 1 << (32 + to_defended)
    store(planes, COUNTS * words, ball ^ ball)
    planes[COUNTS * words] = counts | geometry.variant << 48
    planes[COUNTS * words + 1] = 1 << min(count_bits(reached & fresh), 47)
    store(planes, MORE_COUNTS * words, ball ^ ball)
    planes[MORE_COUNTS * words] = (
        1 << min(count_bits(without(exit_points, defence)), 15)
        | 1 << (16 + min(count_bits(cluster & odd), 15))
        | 1 << (32 + min(count_bits(cluster) // 3, 15))
        | 1 << (48 + min(count_bits(exit_points & lonely), 14))
    )
    return verdict


@inner
def describe(geometry: Record, board: Board, planes: Board) -> int:
    """Fill `planes`, unless the flood fill alone decides the game.

    Without crossing, GOAL_IN_REACH may be wrong, since a fill can cross itself.
    """
    if geometry.words == 2:
        return _describe(geometry, board, planes, load(board, FRESH, 2))
    return _describe(geometry, board, planes, load(board, FRESH, WORDS))


@inlined
def step_kind(geometry: Record, planes: Board, ball: int, step: int) -> int:
    """What a step leads to, as a number under KINDS. Its lowest bit says that it bounces."""
    end = max(ball + geometry.offset[step], 0)
    kind = 0
    for index in range(len(_KIND_PLANES)):
        word = planes[_KIND_PLANES[index] * geometry.words + (end >> 6)]
        kind |= ((word >> (end & 63)) & 1) << index
    return kind


@inlined
def seen_step(step: int, side: int, mirrored: int) -> int:
    """A step's direction for the net, which always attacks north."""
    return ((step + 4 * side) * (1 - 2 * mirrored)) & 7


def _squeeze(count: int, cells: int, exact: int) -> list[int]:
    """Spread coordinates over cells, symmetrically, keeping `exact` at each end and the middle."""
    half, middle = count // 2, cells // 2
    anchors = (0, exact, half - 1, half), (0, exact, middle - 1, middle)
    low = np.rint(np.interp(np.arange(half), *anchors)).astype(int).tolist()
    return [*low, middle, *(cells - 1 - cell for cell in reversed(low))]


@cache
def rows_of(pitch: Pitch, grid: tuple[int, int]) -> npt.NDArray[np.int16]:
    """The first-layer row of each feature bit, by [mirrored, side to move, bit].

    The net always attacks north on a grid of (columns, rows) cells, which neighbouring points of
    a larger pitch share. Bits that mean nothing get -1.
    """
    stride, height, bits = pitch.width + 1, pitch.length + 3, 64 * words_for(pitch)
    column = np.array(_squeeze(stride, grid[0], exact=1))
    row = np.array(_squeeze(height, grid[1], exact=2))
    cells = grid[0] * grid[1]
    y, x = np.divmod(np.arange(stride * height), stride)
    rows = np.full((2, 2, PLANES, bits), -1, np.int16)
    for mirrored, side, plane in np.ndindex(2, 2, PLANES):
        if plane in (COUNTS, MORE_COUNTS):
            rows[mirrored, side, plane, :112] = plane * cells + np.arange(112)
            continue
        dx, dy = (LINE_DIRECTIONS[plane].dx, LINE_DIRECTIONS[plane].dy) if plane < 4 else (0, 0)
        seen_x, seen_y, seen_plane = x, y, plane
        if mirrored != side:
            seen_x, dx = stride - 1 - x, -dx
        if side:
            seen_y, dy = height - 1 - y, -dy
        if (dy, dx) < (0, 0):
            seen_x, seen_y, dx, dy = seen_x + dx, seen_y + dy, -dx, -dy
        if plane < 4:
            seen_plane = [(step.dx, step.dy) for step in LINE_DIRECTIONS].index((dx, dy))
        cell = row[seen_y.clip(0, height - 1)] * grid[0] + column[seen_x.clip(0, stride - 1)]
        rows[mirrored, side, plane, : len(cell)] = seen_plane * cells + cell
    return rows.reshape(2, 2, -1)
