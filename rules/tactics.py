"""Exact answers about short forced wins. Every turn is tried: nothing is estimated or cut off."""

from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from math import inf
from typing import NamedTuple

from rules.pitch import Direction, Pitch, Point, Side
from rules.position import Position

__all__ = ["Path", "Prover", "TooBig"]

Path = tuple[Direction, ...]
# The ball's bit, the free lines, and the points that bounce.
_State = tuple[int, int, int]


class TooBig(Exception):
    """The search ran out of its budget, so it proves nothing."""


class TurnEnd(Enum):
    """How a turn leaves the side that played it."""

    SAFE = auto()  # It has scored, or the opponent cannot.
    ALLOWS_GOAL = auto()
    LOST = auto()  # By a trap or an own goal.


class _Exit(NamedTuple):
    step: Direction
    target: int
    line: int
    # The lines that must be free: its own, and a diagonal that it may not cross.
    needs: int


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (lowest := mask & -mask)
        mask ^= lowest


class _Field:
    """Points as bits. A line is the bit of its earlier end, in the plane of its direction."""

    def __init__(self, pitch: Pitch) -> None:
        self.row = pitch.width + 2
        self.plane = self.row * (pitch.length + 3)
        self.shifts = (1, self.row - 1, self.row, self.row + 1)
        self.outline = sum(map(self.bit, pitch._grid.outline))
        # By their bits in the pitch's own grid.
        lines = {1 << index: self.line(*ends) for index, ends in enumerate(pitch._grid.lines)}
        self.lines, self.crossing = sum(lines.values()), pitch.crossing
        self.goals = {
            side: sum(self.bit(Point(x, y)) for x in range(pitch.width + 1))
            for side, y in ((Side.FIRST, -1), (Side.SECOND, pitch.length + 1))
        }
        self.exits = {
            self.bit(point): [
                _Exit(
                    step,
                    self.bit(way.target),
                    lines[way.line],
                    sum(lines[each] for each in _bits(way.blockers)),
                )
                for step, way in ways.items()
            ]
            for point, ways in pitch._grid.exits.items()
        }
        # Forward steps come last, so that a stack tries them first.
        self.plays = {
            side: {
                ball: sorted(
                    (way for way in ways if way.target in self.exits),
                    key=lambda way: forward * way.step.dy,
                )
                for ball, ways in self.exits.items()
            }
            for side, forward in ((Side.FIRST, -1), (Side.SECOND, 1))
        }

    def bit(self, point: Point) -> int:
        return 1 << (point.y + 1) * self.row + point.x

    def line(self, start: Point, end: Point) -> int:
        low, high = sorted((self.bit(start), self.bit(end)))
        return low << self.plane * self.shifts.index(high.bit_length() - low.bit_length())

    def is_stuck(self, ball: int, free: int) -> bool:
        return not any(free & way.needs == way.needs for way in self.exits[ball])

    def usable(self, free: int) -> int:
        """The free lines, less any diagonal that may not cross a drawn one."""
        if self.crossing:
            return free
        drawn, plane = self.lines ^ free, self.plane
        lefts, rights = drawn >> plane & (1 << plane) - 1, drawn >> 3 * plane
        return free & ~(rights << plane + 1 | lefts << 3 * plane - 1)

    def state(self, position: Position) -> _State:
        ball = self.bit(position.ball)
        free, bouncy = self.lines, self.outline | ball
        for start, end in position.lines:
            free ^= self.line(start, end)
            bouncy |= self.bit(start) | self.bit(end)
        # A line that an earlier game left in a goal gives no bounce there.
        return ball, free, bouncy & ~sum(self.goals.values())


_field = lru_cache(maxsize=16)(_Field)


class Prover:
    """Searches positions of one pitch, whose game is not over.

    A side wins in 1 if it can score now. It wins in n if it wins in fewer, or has a turn after
    which every reply loses at once or lets it win in n - 1. `work` counts the positions visited;
    past `budget` the search raises `TooBig`.
    """

    def __init__(self, pitch: Pitch, budget: float = inf) -> None:
        self._field = _field(pitch)
        # Either is empty if there is no goal, and grows with the way to it. Rings are quicker.
        self._way_to = self._rings if pitch.crossing else self._route
        self.budget = budget
        self.work = 0

    def scoring_turn(self, position: Position) -> Path:
        """A shortest turn that scores, or no steps if there is none."""
        state, goal = self._field.state(position), self._field.goals[position.to_move]
        return tuple(way.step for way in self._route(state, goal))

    def turns(self, position: Position) -> Iterator[Path]:
        """One path to each position in which the turn is over and the game is not."""
        return (path for path, _ in self._turns(self._field.state(position), position.to_move))

    def turn_ends(self, position: Position) -> Iterator[TurnEnd]:
        """One for each position that the turn can end in, even if the game ends there too."""
        state, side = self._field.state(position), position.to_move
        goal, own_goal = self._field.goals[side], self._field.goals[side.opponent]
        for _, after in self._turns(state, side, endings_too=True):
            if after[0] & goal:
                yield TurnEnd.SAFE
            elif after[0] & (own_goal | state[2]):  # Only a trap ends a turn on a bounce.
                yield TurnEnd.LOST
            else:
                yield TurnEnd.ALLOWS_GOAL if self._way_to(after, own_goal) else TurnEnd.SAFE

    def winning_turn(self, position: Position, turns: int) -> Path:
        """A turn that wins in that many, or no steps if there is none."""
        if (path := self.scoring_turn(position)) or turns == 1:
            return path
        return self._forcing(self._field.state(position), position.to_move, turns)

    def escape(self, position: Position, turns: int) -> Path:
        """A turn that stops the opponent winning in that many, or no steps if there is none."""
        state, side = self._field.state(position), position.to_move
        return self.scoring_turn(position) or self._escape(state, side, turns)

    def stubborn_turn(self, position: Position, turns: int) -> Path:
        """The turn that puts off a loss in `turns` longest, and then asks for the longest chain.

        Between replies that hold out equally long, it leaves the ball farthest from its own goal.
        """
        side = position.to_move
        attacker, forward = side.opponent, -1 if side is Side.FIRST else 1

        def resistance(turn: tuple[Path, _State]) -> tuple[int, ...]:
            path, state = turn
            lasts = next((n for n in range(1, turns) if self._wins(state, attacker, n)), turns)
            chain = len(self._way_to(state, self._field.goals[attacker]))
            return lasts, chain, forward * sum(step.dy for step in path), -len(path)

        best = max(self._turns(self._field.state(position), side), key=resistance, default=None)
        # With no way out, any turn ends in a trap or an own goal.
        return best[0] if best else next(position.turns())[0]

    def _wins(self, state: _State, side: Side, turns: int) -> bool:
        if self._way_to(state, self._field.goals[side]):
            return True
        return turns > 1 and bool(self._forcing(state, side, turns))

    def _forcing(self, state: _State, side: Side, turns: int) -> Path:
        defender = side.opponent
        goal = self._field.goals[defender]
        for path, after in self._turns(state, side):
            if not self._way_to(after, goal) and not self._escape(after, defender, turns - 1):
                return path
        return ()

    def _escape(self, state: _State, side: Side, turns: int) -> Path:
        attacker = side.opponent
        for path, after in self._turns(state, side):
            if not self._wins(after, attacker, turns):
                return path
        return ()

    def _turns(
        self, state: _State, side: Side, *, endings_too: bool = False
    ) -> Iterator[tuple[Path, _State]]:
        ball, free, bouncy = state
        exits = self._field.exits if endings_too else self._field.plays[side]
        stack: list[tuple[int, int, Path]] = [(ball, free, ())]
        # From one start, the lines drawn also fix where the ball is.
        seen = set()
        while stack:
            ball, free, path = stack.pop()
            self.work += 1
            if self.work > self.budget:
                raise TooBig
            if not ball & bouncy or (endings_too and self._field.is_stuck(ball, free)):
                yield path, (ball, free, bouncy | ball)
                continue
            for step, target, line, needs in exits[ball]:
                if free & needs == needs and (left := free ^ line) not in seen:
                    seen.add(left)
                    stack.append((target, left, (*path, step)))

    def _route(self, state: _State, goal: int, avoided: int = 0) -> list[_Exit]:
        """A shortest legal way into the goal that uses none of the `avoided` lines."""
        ball, free, bouncy = state
        usable = self._field.usable(free) & ~avoided
        rings = self._rings((ball, usable, bouncy), goal)
        route: list[_Exit] = []
        ahead = rings.pop() if rings else 0
        for ring in reversed(rings):
            ahead, way = next(
                (point, way)
                for point in _bits(ring)
                for way in self._field.exits[point]
                if way.target & ahead and way.line & usable
            )
            route.insert(0, way)
        drawn = sum(way.line for way in route)
        for way in route:
            # If it crosses itself, a legal way lacks one of those two lines.
            if crossed := (way.needs ^ way.line) & drawn:
                others = (self._route(state, goal, avoided | line) for line in (way.line, crossed))
                return min(filter(None, others), key=len, default=[])
        return route

    def _rings(self, state: _State, goal: int) -> list[int]:
        """The points 0, 1, 2... bounces away, up to the goal. Empty if it is out of reach.

        No point starts to bounce during a turn, and a shortest path repeats no line, so
        reaching the goal is the same as scoring, where diagonals may cross.
        """
        ring, free, bouncy = state
        plane, (_, left, down, right) = self._field.plane, self._field.shifts
        lefts, downs, rights = free >> plane, free >> 2 * plane, free >> 3 * plane
        rings = []
        while ring:
            rings.append(ring)
            bouncy ^= ring
            reached = (
                (ring & free) << 1
                | (ring >> 1) & free
                | (ring & lefts) << left
                | (ring >> left) & lefts
                | (ring & downs) << down
                | (ring >> down) & downs
                | (ring & rights) << right
                | (ring >> right) & rights
            )
            if reached & goal:
                return [*rings, reached & goal]
            ring = reached & bouncy
        return []
