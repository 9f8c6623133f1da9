"""A position, and what one step does to it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from rules.errors import IllegalStep, Obstacle
from rules.pitch import Direction, Pitch, Point, Side


class Termination(StrEnum):
    """Every way that a game ends."""

    GOAL = "goal"
    OWN_GOAL = "own-goal"
    TRAPPED = "trapped"
    RESIGNATION = "resignation"
    TIMEOUT = "timeout"


@dataclass(frozen=True, slots=True)
class Outcome:
    winner: Side
    termination: Termination


class Effect(Enum):
    """What a legal step does for the player who takes it."""

    ENDS_TURN = auto()
    BOUNCES = auto()
    SCORES = auto()
    LOSES = auto()


@dataclass(frozen=True, slots=True)
class Position:
    """The lines, the ball and the side to move. Start from `Position.kick_off`.

    Once the game is over, `to_move` is the side that took the last step.
    """

    pitch: Pitch
    ball: Point
    to_move: Side
    _drawn: int = 0
    outcome: Outcome | None = None

    @classmethod
    def kick_off(cls, pitch: Pitch | None = None, side: Side = Side.FIRST) -> "Position":
        pitch = pitch or Pitch()
        return cls(pitch, pitch.centre, side)

    @property
    def legal_steps(self) -> tuple[Direction, ...]:
        if self.outcome:
            return ()
        exits = self.pitch._grid.exits[self.ball]
        return tuple([step for step, way in exits.items() if not way.blockers & self._drawn])

    @property
    def lines(self) -> tuple[tuple[Point, Point], ...]:
        """The drawn lines, each as its two ends, in no particular order."""
        lines = self.pitch._grid.lines
        bits = reversed(f"{self._drawn:b}")
        return tuple(line for line, bit in zip(lines, bits, strict=False) if bit == "1")

    def step(self, direction: Direction) -> "Position":
        """The position after one step. Raises `IllegalStep`."""
        return self._step(direction, 1)

    def play(self, steps: Iterable[Direction]) -> "Position":
        """The position after any number of steps, by either side. Raises `IllegalStep`."""
        position = self
        for number, direction in enumerate(steps, 1):
            position = position._step(direction, number)
        return position

    def effect(self, direction: Direction) -> Effect:
        after = self.step(direction)
        if after.outcome:
            return Effect.SCORES if after.outcome.winner is self.to_move else Effect.LOSES
        return Effect.BOUNCES if after.to_move is self.to_move else Effect.ENDS_TURN

    def turns(self) -> Iterator[tuple[tuple[Direction, ...], "Position"]]:
        """Each way to finish the turn, with its position. Lazy, since there can be millions."""
        stack: list[tuple[tuple[Direction, ...], Position]] = [((), self)]
        while stack:
            path, position = stack.pop()
            for direction in position.legal_steps:
                after = position.step(direction)
                if after.outcome or after.to_move is not self.to_move:
                    yield (*path, direction), after
                else:
                    stack.append(((*path, direction), after))

    def restart(self, side: Side) -> "Position":
        """A kick-off that keeps the lines, or wipes them if the centre spot has no legal step."""
        kept = Position(self.pitch, self.pitch.centre, side, self._drawn)
        return kept if kept.legal_steps else Position.kick_off(self.pitch, side)

    def encode(self) -> str:
        """One line of text that `decode` reads back."""
        pitch = self.pitch
        crossing = "crossing" if pitch.crossing else "no-crossing"
        ball = f"{self.ball.x},{self.ball.y}"
        return f"{pitch.size} {pitch.goal} {crossing} {ball} {self.to_move} {self._drawn:x}"

    @classmethod
    def decode(cls, text: str) -> "Position":
        try:
            size, goal, crossing, point, side, lines = text.split()
            width, length = map(int, size.split("x"))
            may_cross = {"crossing": True, "no-crossing": False}[crossing]
            pitch = Pitch(width, length, int(goal), may_cross)
            ball, drawn, mover = Point(*map(int, point.split(","))), int(lines, 16), Side(side)
        except (ValueError, KeyError, TypeError) as error:
            raise ValueError(f"{text[:40]!r} is not an encoded position") from error
        known = pitch._grid.lines
        if drawn >> len(known) or not any(ball in line for line in known):
            raise ValueError(f"{text[:40]!r} has a line or the ball off its pitch")
        return cls(pitch, ball, mover, drawn, _judge(pitch, ball, mover, drawn))

    def _step(self, direction: Direction, number: int) -> "Position":
        if self.outcome:
            raise IllegalStep(number, Direction(direction), Obstacle.GAME_OVER)
        pitch, mover = self.pitch, self.to_move
        grid = pitch._grid
        way = grid.exits[self.ball].get(direction)
        if way is None:
            raise IllegalStep(number, Direction(direction), Obstacle.WALL)
        ball, line, blockers = way
        if blockers & self._drawn:
            obstacle = Obstacle.LINE if line & self._drawn else Obstacle.CROSSING
            raise IllegalStep(number, Direction(direction), obstacle)
        drawn = self._drawn | line
        touching = grid.touching.get(ball)
        if touching is None or touching & self._drawn or ball in grid.outline:
            return Position(pitch, ball, mover, drawn, _judge(pitch, ball, mover, drawn))
        # An untouched point always has a free straight line, so the opponent is never trapped.
        return Position(pitch, ball, mover.opponent, drawn)


def _judge(pitch: Pitch, ball: Point, mover: Side, drawn: int) -> Outcome | None:
    exits = pitch._grid.exits.get(ball)
    if exits is None:
        scorer = Side.FIRST if ball.y < 0 else Side.SECOND
        return Outcome(scorer, Termination.GOAL if scorer is mover else Termination.OWN_GOAL)
    for way in exits.values():
        if not way.blockers & drawn:
            return None
    return Outcome(mover.opponent, Termination.TRAPPED)
