"""A plain opponent for the arena: alpha-beta over whole turns, judged by distance to the goal.

It deepens while its time lasts. It is compiled like the engine, so that the contest is between
methods and not between languages.
"""

import argparse
import sys
import time

import numba
import numpy as np

from benchmarks.arena import add_rule_flags, pitch_of
from engine.board import (
    BALL,
    BOARD_SIZE,
    KEY,
    MAX_STEPS,
    ROUTE,
    SIDE,
    Board,
    Record,
    board_of,
    geometry_of,
    legal_steps,
    route_to_goal,
    scorer,
    take_step,
)
from engine.protocol import read_request
from rules import Position

WIN, UNKNOWN = 10_000, -30_000
TURNS_TRIED = 200
DEEPEST = 40
# Slots of the search's state.
STEPS_LEFT, BEST_LENGTH = 0, 1


@numba.njit(cache=True)
def search(
    geometry: Record,
    boards: Board,
    at: int,
    depth: int,
    alpha: int,
    beta: int,
    state: Board,
    best: Board,
    route: Record,
) -> int:
    """The value for the mover at `boards[at]`, or UNKNOWN once the budget is spent."""
    side = boards[at][SIDE]
    if route_to_goal(geometry, boards[at], route):
        return WIN + depth
    if not depth:
        row = boards[at][BALL] // geometry.stride - 1 - geometry.length // 2
        return row if side else -row
    value, tried, level = -WIN - depth, 0, 0
    untried, path = [legal_steps(geometry, boards[at])], [0]
    seen = {boards[at][KEY]}
    while level >= 0 and tried < TURNS_TRIED and value < beta:
        if not untried[level]:
            untried.pop()
            path.pop()
            level -= 1
            continue
        for step in (0, 1, 7, 2, 6, 3, 5, 4):  # Forward steps first.
            path[level] = (step + 4 * side) % 8
            if untried[level] >> path[level] & 1:
                break
        untried[level] ^= 1 << path[level]
        state[STEPS_LEFT] -= 1
        if state[STEPS_LEFT] < 0:
            return UNKNOWN
        after = boards[at + level + 1]
        after[:] = boards[at + level]
        passes = take_step(geometry, after, path[level])
        if scorer(geometry, after[BALL]) >= 0 or after[KEY] in seen:
            continue
        seen.add(after[KEY])
        if not passes:
            untried.append(legal_steps(geometry, after))
            path.append(0)
            level += 1
            continue
        tried += 1
        floor = max(alpha, value)
        reply = search(
            geometry, boards, at + level + 1, depth - 1, -beta, -floor, state, best, route
        )
        if reply == UNKNOWN:
            return UNKNOWN
        if -reply > value:
            value = -reply
            if not at:
                state[BEST_LENGTH] = level + 1
                for index in range(level + 1):
                    best[index] = path[index]
    return value


class AlphaBeta:
    def __init__(self) -> None:
        self._boards = np.zeros((MAX_STEPS, BOARD_SIZE), np.int64)
        self._route: Record = np.zeros(1, ROUTE)[0]
        self._steps_a_second = 1e6

    def choose(self, position: Position, ms: int) -> list[int]:
        deadline = time.perf_counter() + ms / 1000
        geometry = geometry_of(position.pitch)
        self._boards[0] = board_of(position)
        if count := route_to_goal(geometry, self._boards[0], self._route):
            return list(self._route["steps"][:count][::-1])
        turn = [int(step) for step in next(position.turns())[0]]
        best: Board = np.zeros(MAX_STEPS, np.int64)
        for depth in range(1, DEEPEST):
            started = time.perf_counter()
            budget = int((deadline - started) * self._steps_a_second) if depth > 1 else 10**6
            state = np.array([budget, 0])
            window = -2 * WIN, 2 * WIN
            value = search(geometry, self._boards, 0, depth, *window, state, best, self._route)
            if (steps := budget - state[STEPS_LEFT]) > 2000:
                self._steps_a_second = steps / (time.perf_counter() - started)
            if value == UNKNOWN or not state[BEST_LENGTH]:
                break
            turn = list(best[: state[BEST_LENGTH]])
            if abs(value) >= WIN:
                break
        return turn


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.alphabeta", description=__doc__)
    add_rule_flags(parser)
    pitch, player = pitch_of(parser.parse_args()), AlphaBeta()
    for line in sys.stdin:
        print(*player.choose(*read_request(pitch, line)), sep="", flush=True)


if __name__ == "__main__":
    main()
