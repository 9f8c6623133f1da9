"""The computer player: its five levels, the strengths between, and its verdict on a position."""

import random
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from engine import LEVELS
from engine.beginner import REACH, beginners_turn, require_a_turn
from engine.board import MAX_STEPS, Board, board_of
from engine.search import CAPACITY, PROVEN, WIN
from engine.tree import Tree
from rules import Direction, Position, Side


class _Sight(NamedTuple):
    """How far a level looks: positions searched, trust in hunches, and steps in a turn."""

    nodes: int
    blur: float = 0.0
    reach: int = MAX_STEPS


_SIGHT = {
    1: _Sight(nodes=0, blur=1.0, reach=REACH),  # Only for blending: `beginner` plays level 1.
    2: _Sight(nodes=10, blur=0.5, reach=4),
    3: _Sight(nodes=30, blur=0.45),
    4: _Sight(nodes=500, blur=0.15),
    5: _Sight(nodes=CAPACITY),
}
# About what level 5 searches in a turn of the bot's. Strengths above 4 climb towards it.
_MOST_NODES = 200_000
# The first lines are drawn with a little blur at every level, so that openings vary.
_OPENING_LINES, _OPENING_BLUR = 2, 0.1
_DESCENTS_PER_LOOK_AT_CLOCK = 48
_GRACE_SECONDS = 0.008  # For settling on a turn once the search has stopped.
_NODES_PER_MS = 500  # More than the search makes; only used to leave enough room.
# Searches as quick as the bot's keep to a part of the tree, so the rest never takes memory.
_QUICK_MS, _QUICK_NODES = 1500, 250_000


@dataclass(frozen=True)
class Analysis:
    """What a search found, for the side to move.

    `winner` is None for an estimate. For a proven result, the game ends within `turns` turns,
    counting both sides' and this one; a quicker win may exist.
    """

    turn: tuple[Direction, ...]
    win_chance: float
    winner: Side | None = None
    turns: int | None = None


class Engine:
    """Plays and analyses any pitch. Not for use by two threads at once.

    The first one on a machine compiles the search; later ones load it from a cache.
    """

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)
        self._tree = Tree()
        # Every compiled function is called once here, so that none compiles on a player's time.
        self.analyse(Position.kick_off(), nodes=8)
        self._tree.best_short_turn(board_of(Position.kick_off()), 1)

    def choose(self, position: Position, level: int = 5, ms: float = 1000) -> tuple[Direction, ...]:
        """The rest of the mover's turn, after at most `ms` milliseconds of thought."""
        if level not in LEVELS:
            raise ValueError(f"the level is a number from 1 to 5, not {level!r}")
        return self.choose_at(position, level, ms)

    def choose_at(
        self, position: Position, strength: float, ms: float = 1000
    ) -> tuple[Direction, ...]:
        """As `choose`, at any strength from 0 to 5. A whole number from 1 is that level.

        Under 1, a growing share of its turns are aimless.
        """
        if not 0 <= strength <= LEVELS[-1]:
            raise ValueError(f"the strength is a number from 0 to 5, not {strength!r}")
        if strength <= 1:
            return beginners_turn(position, strength, ms, self._random)
        return self._play(position, ms, self._sight_at(strength))

    def analyse(
        self, position: Position, ms: float | None = None, nodes: int | None = None
    ) -> Analysis:
        """Search at full strength until either limit. With `nodes` alone, the result repeats."""
        if ms is None and nodes is None:
            raise ValueError("an analysis needs a limit: ms or nodes")
        if ms is None:
            self._tree.clear()
        return self._think(position, ms, _Sight(CAPACITY if nodes is None else nodes))

    def _sight_at(self, strength: float) -> _Sight:
        level, part = int(strength), strength % 1
        if not part:
            return _SIGHT[level]
        low, high = _SIGHT[level], _SIGHT[level + 1]
        # Each doubling of the search is worth about as much as the last.
        growth = (min(high.nodes, _MOST_NODES) + 1) / (low.nodes + 1)
        return _Sight(
            nodes=round((low.nodes + 1) * growth**part) - 1,
            blur=low.blur + part * (high.blur - low.blur),
            reach=high.reach if self._random.random() < part else low.reach,
        )

    def _play(self, position: Position, ms: float, sight: _Sight) -> tuple[Direction, ...]:
        if len(position.lines) < _OPENING_LINES:
            sight = sight._replace(blur=max(sight.blur, _OPENING_BLUR))
        return self._think(position, ms, sight).turn

    def _think(self, position: Position, ms: float | None, sight: _Sight) -> Analysis:
        nodes, blur, reach = sight
        require_a_turn(position, ms)
        deadline = float("inf") if ms is None else time.perf_counter() + ms / 1000
        tree = self._tree
        tree.use(position.pitch)
        board = board_of(position)
        # What earlier searches found is kept, unless it is blurred or in the way.
        if blur or tree.state["blur"]:
            tree.clear()
        if ms is not None:
            nodes = min(nodes, self._make_room(board, ms, nodes))
        tree.state["blur"], tree.state["salt"] = blur, self._random.getrandbits(62) | 1

        if steps := tree.scoring_turn(board):
            value = WIN - 1
        else:
            self._search(board, deadline, nodes)
            steps = tree.best_turn(board, deadline + _GRACE_SECONDS)
            if len(steps) > reach and time.perf_counter() < deadline:
                steps = tree.best_short_turn(board, reach) or steps
            value = tree.grow(board, 0)
        turn = _checked(position, steps)
        if abs(value) < PROVEN:
            return Analysis(turn, min(max((value + 1) / 2, 0.001), 0.999))
        winner = position.to_move if value > 0 else position.to_move.opponent
        return Analysis(turn, float(value > 0), winner, round(WIN - abs(value)))

    def _make_room(self, board: Board, ms: float, nodes: int) -> int:
        """How many nodes a search of that length may add."""
        tree = self._tree
        limit = _QUICK_NODES if ms <= _QUICK_MS else tree.size + tree.room
        # By half full at the latest, or many games' short searches would fill it between them.
        needed = max(min(nodes, ms * _NODES_PER_MS), limit / 2)
        if tree.size > 1 and tree.size + needed > limit:
            tree.prune(board)
            if tree.room <= 0:
                tree.clear()
        return limit - tree.size

    def _search(self, board: Board, deadline: float, nodes: int) -> None:
        tree = self._tree
        last_node = tree.size + min(nodes, tree.room)
        while (left := last_node - tree.size) > 0 and time.perf_counter() < deadline:
            if abs(tree.grow(board, min(left // 4 + 1, _DESCENTS_PER_LOOK_AT_CLOCK))) > PROVEN:
                return


def analyse_other_turns(
    engine: Engine, position: Position, barred: Iterable[Position], nodes: int
) -> tuple[Analysis, int]:
    """As `analyse`, as if any turn that reached a barred position lost. Also the nodes it took."""
    tree = engine._tree
    tree.use(position.pitch)
    tree.clear()
    tree.state["blur"] = 0
    for reached in barred:
        if not reached.outcome:
            tree.decide(board_of(reached), won=reached.to_move is not position.to_move)
    found = engine._think(position, None, _Sight(nodes)), tree.size
    tree.clear()  # A later search must not take the barred positions for proven.
    return found


def _checked(position: Position, steps: list[int]) -> tuple[Direction, ...]:
    """The steps, once the rules core agrees that they are exactly the rest of the turn."""
    turn = tuple(map(Direction, steps))
    after = position
    for number, step in enumerate(turn, 1):
        after = after.step(step)
        ended = after.outcome is not None or after.to_move is not position.to_move
        if ended != (number == len(turn)):
            raise RuntimeError(f"{steps} is not one turn in {position.encode()}")
    return turn
