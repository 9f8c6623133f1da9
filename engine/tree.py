"""The memory of a search, and the net and pitch that it is set up for."""

from engine.board import MAX_STEPS, Board, Record, geometry_of, route_to_goal, take_step
from engine.network import Net, net_for
from engine.search import (
    CAPACITY,
    NODE,
    PROVEN,
    SETTINGS,
    TREE,
    descend,
    grow,
    node_value,
)
from engine.simd import aligned_zeros
from rules import Pitch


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

    def scoring_turn(self, board: Board) -> list[int]:
        """A short turn that scores, or no steps."""
        count = route_to_goal(self.geometry, board, self.state["route"])
        return [int(step) for step in self.state["route"]["steps"][:count][::-1]]

    def best_turn(self, board: Board) -> list[int]:
        """Follow the best steps to the end of the turn.

        The last steps may be new to the tree and change its mind, so walk until two walks agree.
        """
        root = grow(self.state, self.nodes, self.geometry, board, 0)
        turn: list[int] = []
        for _ in range(200):
            count = descend(self.state, self.nodes, self.geometry, board, root, True)
            before, turn = turn, list(map(int, self.state["path_steps"][:count]))
            if turn == before:
                return turn
            if self.room < -2 * MAX_STEPS:
                break
        return self._safe_step(board, root) or turn

    def _safe_step(self, board: Board, root: int) -> list[int]:
        """The best turn of a single step that is not known to lose, or no steps."""
        values = self.nodes[root]["value"]
        for step in values.argsort()[::-1].tolist():
            if values[step] > -PROVEN and take_step(self.geometry, board.copy(), step):
                return [step]
        return []
