"""The memory of a search, and the net and pitch that it is set up for."""

import time
from collections.abc import Iterator

import numpy as np

from engine.board import (
    MAX_STEPS,
    Board,
    Record,
    geometry_of,
    legal_steps,
    route_to_goal,
    take_step,
)
from engine.network import Net, net_for
from engine.search import (
    CAPACITY,
    ILLEGAL,
    NODE,
    PROVEN,
    SETTINGS,
    TABLE_SIZE,
    TREE,
    WIN,
    descend,
    grow,
    judge,
    node_value,
)
from engine.simd import aligned_zeros
from rules import Pitch

_MOVED_AT_ONCE = 2048  # So that moving nodes takes no second tree's worth of memory.


class Tree:
    def __init__(self, capacity: int = CAPACITY) -> None:
        self.state: Record = aligned_zeros(1, TREE)[0]
        self.state["settings"] = SETTINGS
        self.nodes = aligned_zeros(capacity, NODE)
        self.pitch: Pitch | None = None
        self.geometry: Record = None

    def use(self, pitch: Pitch, net: Net | None = None) -> None:
        """Switch to a pitch, with its shipped net unless one is given."""
        if pitch != self.pitch or net is not None:
            (net or net_for(pitch)).install(self.state["evaluator"], pitch)
            self.pitch, self.geometry = pitch, geometry_of(pitch)
            self.clear()

    def clear(self) -> None:
        self.state["size"] = 1  # Node 0 stands for "none".
        self.state["families"].view("i8").fill(0)

    def prune(self, board: Board) -> None:
        """Keep only the nodes that the search has reached from a board, and the families."""
        root = grow(self.state, self.nodes, self.geometry, board, 0)
        children, keys = self.nodes["child"], self.nodes["key"]
        whole = self.nodes.view(f"V{NODE.itemsize}")  # Much quicker to copy than field by field.
        reached, walked = np.zeros((2, self.size), bool)
        reached[[0, root]] = walked[0] = True
        while (front := np.flatnonzero(reached ^ walked)).size:
            walked[front] = True
            reached[children[front].clip(0)] = True
        kept, new_index = np.flatnonzero(reached), reached.cumsum(dtype=np.int32) - 1
        for start in range(1, len(kept), _MOVED_AT_ONCE):
            old = kept[start : start + _MOVED_AT_ONCE]
            new = slice(start, start + len(old))
            whole[new] = whole[old]
            moved = children[new].copy()
            children[new] = new_index.take(moved, mode="clip") + moved.clip(max=0)
            self.state["table"][keys[new] & (TABLE_SIZE - 1)] = new_index[old]
        self.state["size"] = len(kept)

    @property
    def size(self) -> int:
        return int(self.state["size"])

    @property
    def room(self) -> int:
        """How many more nodes the search may add, leaving some for finishing the turn."""
        return len(self.nodes) - 4 * MAX_STEPS - self.size

    def grow(self, board: Board, descents: int) -> float:
        """Search a board further, and return its value."""
        root = grow(self.state, self.nodes, self.geometry, board, descents)
        return node_value(self.state, self.nodes[root])

    def decide(self, board: Board, won: bool) -> None:
        """Have the search take a board as won or lost for its mover, whatever it is worth."""
        values = self.nodes[grow(self.state, self.nodes, self.geometry, board, 0)]["value"]
        values[values != ILLEGAL] = WIN - 1 if won else 1 - WIN

    def scoring_turn(self, board: Board) -> list[int]:
        """A short turn that scores, or no steps."""
        count = route_to_goal(self.geometry, board, self.state["route"])
        return [int(step) for step in self.state["route"]["steps"][:count][::-1]]

    def best_turn(self, board: Board, deadline: float) -> list[int]:
        """Follow the best steps to the end of the turn.

        The last steps may be new to the tree and change its mind, so walk until two walks agree,
        or until the deadline.
        """
        root = grow(self.state, self.nodes, self.geometry, board, 0)
        turn: list[int] = []
        for _ in range(200):
            count = descend(self.state, self.nodes, self.geometry, board, root, True)
            before, turn = turn, list(map(int, self.state["path_steps"][:count]))
            if turn == before:
                return turn
            if self.room < -2 * MAX_STEPS or time.perf_counter() > deadline:
                last = self.nodes[self.state["path_nodes"][count - 1]]
                if last["value"][turn[-1]] > -PROVEN:
                    return turn
                break
        return self.best_short_turn(board, 1, least=-PROVEN) or turn

    def best_short_turn(self, board: Board, reach: int, least: float = -WIN) -> list[int]:
        """The best turn of so few steps that is worth more than `least`, or no steps."""
        value, turn = max(self._short_turns(board, reach), default=(least, []))
        return turn if value > least else []

    def _short_turns(self, board: Board, reach: int) -> Iterator[tuple[float, list[int]]]:
        """Without own goals and traps, which even a beginner sees."""
        legal = legal_steps(self.geometry, board)
        for step in (step for step in range(8) if legal >> step & 1):
            after = board.copy()
            if take_step(self.geometry, after, step):
                yield -judge(self.state, self.geometry, after), [step]
            elif reach > 1:
                for value, rest in self._short_turns(after, reach - 1):
                    yield value, [step, *rest]
